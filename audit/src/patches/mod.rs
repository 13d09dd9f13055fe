//! Checked repairs. Rules say which repair and where, `seep-repair` edits the text, and an audit of
//! the patched text in memory decides whether there is a patch. Nothing is written.

mod check;
mod draft;
mod sequel;
mod trial;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use seep_extractor::Snapshot;

use check::{Checker, patched};
use draft::Draft;
use sequel::Sequel;
use trial::{Files, Trials};

use crate::common::error::Result;
use crate::facts::Session;
use crate::finding::{Finding, Patch, Replacement};
use crate::verdicts::Verdicts;

/// An edit waits for the next round if it touches the lines of another, or is a second choice.
const MOST_ROUNDS: usize = 32;

const CROWDED: &str = "other patches change the same lines: apply those, and ask again";

const WITH_NEIGHBOUR: &str = "Repaired with its neighbour";

/// The patch of each finding by its id, or why it has none.
pub type Patches = BTreeMap<String, Result<Patch, String>>;

/// One patch for several findings.
#[derive(Debug, Default)]
pub struct Combined {
    /// What `git apply` takes, in the files' own encodings.
    pub diff: Vec<u8>,
    /// By id, the repair that a finding gets, or why it gets none.
    pub outcomes: BTreeMap<String, Result<String, String>>,
}

/// A patch for each of some findings, which applies without the others.
///
/// A live session is itself used for the checks. It ends on its own code, but the numbers of its
/// entities may have changed, so its verdicts must be read again.
pub fn each(session: &mut Session, verdicts: &Verdicts, ids: &BTreeSet<String>) -> Result<Patches> {
    let mut patches = Patches::new();
    let mut waiting = Vec::new();
    for (id, drafts) in drafts(session, verdicts, ids)? {
        waiting.extend(drafts.iter().cloned());
        patches.insert(id, Err(drafts.err().unwrap_or(CROWDED.to_owned())));
    }
    let mut trials = Trials::new(session);
    let (original, files) = (trials.original().clone(), Files::new());
    let mut checker = Checker::new(&mut trials, &files, verdicts);
    for _ in 0..MOST_ROUNDS {
        let checked = checker.check(take_disjoint(&mut waiting))?;
        for (draft, reason) in checked.failed {
            patches.insert(draft.finding.id.clone(), Err(reason));
        }
        for draft in checked.passed {
            waiting.retain(|drafts| {
                drafts
                    .front()
                    .is_some_and(|it| it.finding.id != draft.finding.id)
            });
            patches.insert(draft.finding.id.clone(), Ok(patch_of(&original, draft)));
        }
    }
    trials.end()?;
    Ok(patches)
}

/// One patch that repairs as many of some findings as can be. Like [`each`], it may renumber a live
/// session's entities.
pub fn together(
    session: &mut Session,
    verdicts: &Verdicts,
    ids: &BTreeSet<String>,
) -> Result<Combined> {
    let (mut outcomes, mut files) = (BTreeMap::new(), Files::new());
    let (mut trials, mut latest) = (Trials::new(session), None);
    // By its present id, the id that a finding had at first, and how many of its repairs have failed.
    let mut open = BTreeMap::from_iter(ids.iter().map(|id| (id.clone(), (id.clone(), 0))));
    for _ in 0..MOST_ROUNDS {
        let verdicts: &Verdicts = latest.as_ref().unwrap_or(verdicts);
        let mut waiting = Vec::new();
        for (id, drafts) in drafts(trials.session(), verdicts, &open.keys().cloned().collect())? {
            let (first_id, failed) = open[&id].clone();
            if failed == 0 {
                let reason = drafts.as_ref().err().map_or(CROWDED, |it| it);
                outcomes.insert(first_id, Err(reason.to_owned()));
            }
            waiting.extend(drafts.map(|mut it| it.split_off(it.len().min(failed))));
        }
        let taken = take_disjoint(&mut waiting);
        if taken.is_empty() {
            break;
        }
        let checked = Checker::new(&mut trials, &files, verdicts).check(taken)?;
        for (draft, reason) in checked.failed {
            if let Some((first_id, failed)) = open.get_mut(&draft.finding.id) {
                outcomes.insert(first_id.clone(), Err(reason));
                *failed += 1;
            }
        }
        for draft in &checked.passed {
            let repaired = open.remove(&draft.finding.id);
            outcomes
                .extend(repaired.map(|(first_id, _)| (first_id, Ok(draft.description.clone()))));
        }
        let next_files = patched(trials.original(), &files, &checked.passed);
        let next = trials.audit(&next_files)?;
        let sequel = Sequel::new(trials.original(), (&files, verdicts), (&next_files, &next));
        for (id, (first_id, failed)) in std::mem::take(&mut open) {
            match sequel.of(&id) {
                Some(now) if now.is_reported() => {
                    _ = open.insert(now.id.clone(), (first_id, failed))
                }
                Some(_) => _ = outcomes.insert(first_id, Ok(WITH_NEIGHBOUR.to_owned())),
                None => {}
            }
        }
        (files, latest) = (next_files, Some(next));
    }
    let diff = diff(trials.original(), &files);
    trials.end()?;
    Ok(Combined { diff, outcomes })
}

/// Gives each open, actionable finding its patch, if it has one.
pub(crate) fn attach(session: &mut Session, verdicts: &mut Verdicts) -> Result<()> {
    let snapshot = session.snapshot();
    let is_wanted =
        |it: &&Finding| it.is_actionable() && !it.is_settled() && snapshot.in_scope(&it.place.path);
    let ids = verdicts
        .findings
        .iter()
        .filter(is_wanted)
        .map(|it| it.id.clone())
        .collect();
    let mut patches = each(session, verdicts, &ids)?;
    for finding in &mut verdicts.findings {
        finding.patch = patches.remove(&finding.id).and_then(Result::ok);
    }
    Ok(())
}

/// A finding's drafts, the best first, or why it has none.
type Drafts<'a> = Result<VecDeque<Draft<'a>>, String>;

/// By id, those of the reported findings among some ids.
fn drafts<'a>(
    session: &mut Session,
    verdicts: &'a Verdicts,
    ids: &BTreeSet<String>,
) -> Result<Vec<(String, Drafts<'a>)>> {
    session.evaluate(draft::RELATIONS)?;
    let findings = verdicts.findings.iter();
    let wanted = findings.filter(|it| it.is_reported() && ids.contains(&it.id));
    Ok((wanted.map(|it| (it.id.clone(), Draft::all_of(session, it)))).collect())
}

/// The next draft of each finding, unless it overlaps that of an earlier one.
fn take_disjoint<'a>(waiting: &mut [VecDeque<Draft<'a>>]) -> Vec<Draft<'a>> {
    let mut taken: Vec<Draft> = Vec::new();
    for drafts in waiting {
        let is_free = |draft: &mut Draft| {
            let latest = taken.iter().rev();
            let mut in_file = latest.take_while(|it| it.path() == draft.path());
            !in_file.any(|it| it.overlaps(draft))
        };
        let free = drafts.pop_front_if(is_free);
        taken.extend(free);
    }
    taken
}

fn patch_of(original: &Snapshot, draft: Draft) -> Patch {
    let files = patched(original, &Files::new(), std::slice::from_ref(&draft));
    let diff = diff(original, &files);
    let has_crlf = diff.windows(2).any(|pair| pair == b"\r\n");
    let end = if has_crlf { "\r\n" } else { "\n" };
    let replacement = |edit: &seep_repair::Edit| Replacement {
        line: edit.lines.start as u32 + 1,
        removed_lines: edit.lines.len() as u32,
        text: edit.inserted.iter().flat_map(|line| [line, end]).collect(),
    };
    Patch {
        replacements: draft.edits.iter().map(replacement).collect(),
        description: draft.description,
        diff: seep_extractor::text::decode(&diff).unwrap_or_default(),
    }
}

fn diff(original: &Snapshot, files: &Files) -> Vec<u8> {
    let of_file = |(path, new): (&String, &Vec<u8>)| {
        let old = original.content(path).unwrap_or_default();
        let mut options = diffy::DiffOptions::new();
        options.set_original_filename(format!("a/{path}"));
        options.set_modified_filename(format!("b/{path}"));
        options.create_patch_bytes(&old, new).to_bytes()
    };
    files.iter().flat_map(of_file).collect()
}
