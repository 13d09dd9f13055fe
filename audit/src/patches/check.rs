//! Audits patched text in memory, and keeps the edits that do their job and nothing else.

use std::collections::{BTreeMap, BTreeSet};

use seep_extractor::Snapshot;

use super::draft::{Draft, apply};
use super::sequel::{Sequel, member};
use super::trial::{Files, Trials};
use crate::common::error::Result;
use crate::facts::Session;
use crate::finding::Finding;
use crate::verdicts::Verdicts;

/// Checks drafts for some code: the original with `files`, which has `verdicts`.
pub(super) struct Checker<'c, 's> {
    trials: &'c mut Trials<'s>,
    files: &'c Files,
    verdicts: &'c Verdicts,
    /// The paths that are not read in full even without a patch.
    limited: BTreeSet<String>,
}

/// What became of some drafts.
#[derive(Default)]
pub(super) struct Checked<'a> {
    pub(super) passed: Vec<Draft<'a>>,
    pub(super) failed: Vec<(Draft<'a>, String)>,
}

/// Some changed files, after some drafts.
pub(super) fn patched(original: &Snapshot, files: &Files, drafts: &[Draft]) -> Files {
    let mut edits: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for draft in drafts {
        edits.entry(draft.path()).or_default().extend(&draft.edits);
    }
    let changed = edits.into_iter().filter_map(|(path, edits)| {
        let bytes = files
            .get(path)
            .cloned()
            .or_else(|| original.content(path))?;
        Some((path.to_owned(), apply(&bytes, &edits)?))
    });
    files.clone().into_iter().chain(changed).collect()
}

impl<'c, 's> Checker<'c, 's> {
    /// The last audit of `trials` must be that of `files`.
    pub(super) fn new(
        trials: &'c mut Trials<'s>,
        files: &'c Files,
        verdicts: &'c Verdicts,
    ) -> Self {
        Checker {
            limited: limited(trials.session()),
            trials,
            files,
            verdicts,
        }
    }

    /// Checks drafts that do not overlap. They are tried together, and apart only to find the one
    /// to blame.
    pub(super) fn check<'a>(&mut self, drafts: Vec<Draft<'a>>) -> Result<Checked<'a>> {
        if drafts.is_empty() {
            return Ok(Checked::default());
        }
        let files = patched(self.trials.original(), self.files, &drafts);
        let after = self.trials.audit(&files)?;
        let original = self.trials.original();
        let sequel = Sequel::new(original, (self.files, self.verdicts), (&files, &after));
        let broken = &limited(self.trials.session()) - &self.limited;
        let reported = self.verdicts.findings.iter().filter(|it| it.is_reported());
        let known: BTreeSet<&str> = reported.clone().map(|it| it.id.as_str()).collect();
        // A leak that changes only its rule, as its neighbour is repaired, is no new leak.
        let is_new = |new: &&Finding| {
            let is_same = |old: &Finding| site(old) == site(new) && old.severity >= new.severity;
            new.is_actionable()
                && !known.contains(new.id.as_str())
                && !reported.clone().any(is_same)
        };
        let new: Vec<&Finding> = after.findings.iter().filter(is_new).collect();
        let fault = |draft: &Draft| {
            if broken.contains(draft.path()) {
                return Some("the patched file does not parse".to_owned());
            }
            match sequel.is_ended(&draft.finding.id) {
                true => None,
                false => Some("the edit is not enough to prove that the leak is gone".to_owned()),
            }
        };
        let mut checked = Checked::default();
        if let [only] = &drafts[..] {
            match fault(only).or(new.first().map(|it| causes(it))) {
                Some(reason) => checked.failed.push((only.clone(), reason)),
                None => checked.passed = drafts,
            }
            return Ok(checked);
        }
        let is_suspect = |draft: &Draft| {
            fault(draft).is_some() || new.iter().any(|it| member(it) == member(draft.finding))
        };
        // A draft that fails with no other near it would fail alone too, and needs no further audit.
        let plain_fault = |draft: &Draft| {
            let is_near = |other: &&Draft| match broken.contains(draft.path()) {
                true => other.path() == draft.path(),
                false => member(other.finding) == member(draft.finding),
            };
            fault(draft).filter(|_| drafts.iter().filter(is_near).count() == 1)
        };
        let (suspects, rest): (Vec<Draft>, Vec<Draft>) =
            drafts.iter().cloned().partition(is_suspect);
        let parts: Vec<Vec<Draft>> = match (suspects.is_empty(), new.is_empty()) {
            (true, true) => {
                checked.passed = rest;
                return Ok(checked);
            }
            (true, false) => rest
                .chunks(rest.len().div_ceil(2))
                .map(<[_]>::to_vec)
                .collect(),
            (false, _) => {
                let mut parts = Vec::new();
                for draft in suspects {
                    match plain_fault(&draft) {
                        Some(reason) => checked.failed.push((draft, reason)),
                        None => parts.push(vec![draft]),
                    }
                }
                parts.push(rest);
                parts
            }
        };
        for part in parts {
            let part = self.check(part)?;
            checked.passed.extend(part.passed);
            checked.failed.extend(part.failed);
        }
        Ok(checked)
    }
}

fn limited(session: &Session) -> BTreeSet<String> {
    let files = session
        .inventory()
        .iter()
        .filter(|it| it.limitation.is_some());
    files.map(|it| it.path.clone()).collect()
}

fn site(finding: &Finding) -> impl Eq + use<'_> {
    (member(finding), &finding.subject)
}

fn causes(new: &Finding) -> String {
    format!("the edit would cause `{}` in {}", new.rule, new.place.path)
}
