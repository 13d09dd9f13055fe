//! The types that are known by name alone, shared between threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::program::File;
use super::ty::{Head, UnresolvedId};
use crate::ir::{Language, ScopeId};

struct UnresolvedType {
    language: Language,
    /// The fullest name that is known.
    name: Arc<str>,
}

#[derive(Default)]
pub struct UnresolvedTypes(Mutex<Table>);

#[derive(Default)]
struct Table {
    types: Vec<UnresolvedType>,
    ids: [FxHashMap<Arc<str>, UnresolvedId>; 2],
}

/// The unresolved types that one file names with no namespace, each with the scope in which it does.
#[derive(Default)]
pub struct Unqualified(Mutex<FxHashSet<(UnresolvedId, ScopeId)>>);

impl Unqualified {
    pub fn add(&self, id: UnresolvedId, scope: ScopeId) {
        lock(&self.0).insert((id, scope));
    }
}

impl<'a> File<'a> {
    /// Each unresolved type that has been named here, with a namespace that it may be in.
    pub fn guesses(&self) -> Vec<(UnresolvedId, &'a str)> {
        let mut guesses = Vec::new();
        for &(id, scope) in lock(&self.unqualified.0).iter() {
            let open = self.views(scope).flat_map(|view| &view.open);
            guesses.extend(open.map(|&namespace| (id, namespace)));
        }
        guesses
    }
}

impl UnresolvedTypes {
    /// The type with this name.
    pub fn named(&self, language: Language, name: &str) -> Head {
        let table = &mut *lock(&self.0);
        let ids = &mut table.ids[language as usize];
        Head::Unresolved(ids.get(name).copied().unwrap_or_else(|| {
            let id = UnresolvedId(table.types.len() as u32);
            let name: Arc<str> = name.into();
            ids.insert(name.clone(), id);
            table.types.push(UnresolvedType { language, name });
            id
        }))
    }

    pub fn name(&self, id: UnresolvedId) -> Arc<str> {
        lock(&self.0).types[id.0 as usize].name.clone()
    }

    pub fn language(&self, id: UnresolvedId) -> Language {
        lock(&self.0).types[id.0 as usize].language
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
