//! Audits of patched text, each at the cost of the edit and not of the repository.

use std::collections::BTreeMap;

use seep_extractor::Snapshot;

use crate::common::error::Result;
use crate::facts::{Session, Subject};
use crate::verdicts::Verdicts;

/// The new bytes of some files.
pub(super) type Files = BTreeMap<String, Vec<u8>>;

/// A live session serves itself. For any other, a live one is opened when it is first needed.
pub(super) struct Trials<'a> {
    given: &'a mut Session,
    own: Option<Session>,
    original: Snapshot,
    has_moved: bool,
}

impl<'a> Trials<'a> {
    pub(super) fn new(given: &'a mut Session) -> Trials<'a> {
        Trials {
            original: given.snapshot().clone(),
            given,
            own: None,
            has_moved: false,
        }
    }

    /// The code with no patch.
    pub(super) fn original(&self) -> &Snapshot {
        &self.original
    }

    /// The session of the last audit.
    pub(super) fn session(&mut self) -> &mut Session {
        self.own.as_mut().unwrap_or(self.given)
    }

    pub(super) fn audit(&mut self, files: &Files) -> Result<Verdicts> {
        let snapshot = self.original.with_contents(files);
        if self.own.is_none() && !self.given.facts().is_live() {
            let mut subject = Subject::new(snapshot, self.given.rulebook().clone());
            subject.options.live = true;
            self.own = Some(Session::open(subject, &|_| {})?);
        } else {
            self.has_moved |= self.own.is_none();
            self.session().update(snapshot)?;
        }
        self.session().verdicts()
    }

    /// Puts the given session back on its own code.
    pub(super) fn end(self) -> Result<()> {
        match self.has_moved {
            true => self.given.update(self.original),
            false => Ok(()),
        }
    }
}
