//! The symbols and patterns that running rules share.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use regex::Regex;
use rustc_hash::FxHashMap;

use crate::Value;
use crate::operator::compile_pattern;
use crate::symbols::Symbols;

/// A rule that keeps lengthening a string would exhaust memory long before the tuple limit.
pub(crate) const MAX_CREATED_BYTES: usize = 256 << 20;

/// The database's symbols, which are read without a lock, and those created since, which are
/// numbered after them.
///
/// Ids must not depend on timing, so the scheduler lets only one rule create symbols at a time, in
/// a fixed order.
pub(crate) struct Strings<'a> {
    existing: &'a Symbols,
    created: RwLock<Symbols>,
    patterns: &'a Patterns,
}

/// Regular expressions, compiled once for a database.
pub(crate) type Patterns = Mutex<FxHashMap<String, Option<Arc<Regex>>>>;

impl<'a> Strings<'a> {
    pub fn new(existing: &'a Symbols, patterns: &'a Patterns) -> Self {
        Self {
            existing,
            created: RwLock::default(),
            patterns,
        }
    }

    pub fn text(&self, id: Value) -> Cow<'a, str> {
        match id.checked_sub(self.existing.len() as Value) {
            None => Cow::Borrowed(self.existing.text(id)),
            Some(id) => Cow::Owned(
                self.created
                    .read()
                    .unwrap_or_else(PoisonError::into_inner)
                    .text(id)
                    .to_owned(),
            ),
        }
    }

    /// `None` once too much text has been created.
    pub fn intern(&self, text: &str) -> Option<Value> {
        self.existing.find(text).or_else(|| {
            let mut created = self.created.write().unwrap_or_else(PoisonError::into_inner);
            let has_room = created.bytes() + text.len() <= MAX_CREATED_BYTES;
            has_room.then(|| created.intern(text) + self.existing.len() as Value)
        })
    }

    /// `None` if it is not a regular expression.
    pub fn pattern(&self, pattern: &str) -> Option<Arc<Regex>> {
        let mut patterns = self.patterns.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = patterns.get(pattern) {
            return known.clone();
        }
        let compiled = compile_pattern(pattern).ok().map(Arc::new);
        patterns.insert(pattern.to_owned(), compiled.clone());
        compiled
    }

    pub fn into_created(self) -> Symbols {
        self.created
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
