//! What has become of each finding after some edits.
//!
//! An id does not tell. A new variable gives its site another id, and the next site of the same
//! kind then takes the old one.

use std::collections::BTreeMap;

use seep_extractor::{Change, Snapshot};

use super::trial::Files;
use crate::finding::{Finding, Undecided};
use crate::verdicts::Verdicts;
use crate::verdicts::pairing::{Moves, Side, pair};

/// Some patched files, with the verdicts on the code that has them.
type State<'a> = (&'a Files, &'a Verdicts);

pub(super) struct Sequel<'a> {
    before: &'a Verdicts,
    after: &'a Verdicts,
    /// By the earlier id, the later finding, for those in edited files.
    partners: BTreeMap<String, Option<Finding>>,
}

impl<'a> Sequel<'a> {
    pub(super) fn new(original: &Snapshot, before: State<'a>, after: State<'a>) -> Sequel<'a> {
        let is_edited = |path: &String| before.0.get(path) != after.0.get(path);
        let [(old, old_code), (new, new_code)] = [before, after].map(|(files, verdicts)| {
            let edited = verdicts
                .findings
                .iter()
                .filter(|it| is_edited(&it.place.path));
            (
                Vec::from_iter(edited.cloned()),
                original.with_contents(files),
            )
        });
        let change = |path: &String| Change {
            old: Some(path.clone()),
            new: Some(path.clone()),
        };
        let changes = Vec::from_iter(after.0.keys().map(change));
        let side = |findings, snapshot| Side { findings, snapshot };
        let pairs = pair(
            side(&old, &old_code),
            side(&new, &new_code),
            &changes,
            Moves::WithTheirCode,
        );
        let mut partners = BTreeMap::from_iter(old.iter().map(|it| (it.id.clone(), None)));
        for (finding, earlier) in new.into_iter().zip(pairs) {
            partners.extend(earlier.map(|earlier| (old[earlier].id.clone(), Some(finding))));
        }
        Sequel {
            before: before.1,
            after: after.1,
            partners,
        }
    }

    /// The finding that an earlier one now is.
    pub(super) fn of(&self, id: &str) -> Option<&Finding> {
        match self.partners.get(id) {
            Some(partner) => partner.as_ref(),
            None => self.after.findings.iter().find(|it| it.id == id),
        }
    }

    /// Whether a finding has become a non-issue.
    pub(super) fn is_ended(&self, id: &str) -> bool {
        let Some(finding) = self.before.findings.iter().find(|it| it.id == id) else {
            return false;
        };
        if let Some(now) = self.of(id) {
            return !now.is_reported();
        }
        // Another rule has the proof.
        let proofs = |verdicts: &Verdicts| {
            let near = verdicts
                .findings
                .iter()
                .filter(|it| member(it) == member(finding));
            near.filter(|it| !it.is_reported()).count()
        };
        let is_near = |it: &&Undecided| it.place.path == finding.place.path;
        let gaps = |verdicts: &Verdicts| verdicts.undecided.iter().filter(is_near).count();
        proofs(self.after) > proofs(self.before) && gaps(self.after) <= gaps(self.before)
    }
}

/// The declaration that a finding is in.
pub(super) fn member(finding: &Finding) -> (&str, Option<&str>) {
    (&finding.place.path, finding.member.as_deref())
}
