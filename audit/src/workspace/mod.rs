//! An audit that stays in memory and answers questions: for the servers, `fix` and `findings`.

mod listing;

use std::collections::BTreeSet;

use seep_extractor::Snapshot;

pub use listing::{Filter, Kind, Page, Row};

use crate::common::error::{Error, Result};
use crate::common::observer::Observer;
use crate::common::style::Style;
use crate::evidence;
use crate::facts::{Session, Subject};
use crate::finding::Finding;
use crate::patches::{self, Combined, Patches};
use crate::rules::rulebook::Setup;
use crate::siblings::{Pattern, Sibling};
use crate::triage::{Judged, Reviews};
use crate::verdicts::Verdicts;
use crate::verdicts::target::Target;
use crate::why::{Detail, Explainer};

/// The verdicts on one state of a repository, with suppressions and reviews applied.
pub struct Workspace {
    judged: Judged,
    reviews: Reviews,
}

impl Workspace {
    /// Audits a snapshot.
    pub fn open(snapshot: Snapshot, setup: Setup, observer: &dyn Observer) -> Result<Workspace> {
        Workspace::audit(snapshot, &setup, false, observer)
    }

    /// Like [`Workspace::open`], and takes longer so that the first [`Workspace::update`] is as
    /// quick as the later ones.
    pub fn open_for_edits(
        snapshot: Snapshot,
        setup: Setup,
        observer: &dyn Observer,
    ) -> Result<Workspace> {
        Workspace::audit(snapshot, &setup, true, observer)
    }

    /// The audit of another state of the repository. It does again only what the edits affect, and
    /// its verdicts are those of a new audit.
    pub fn update(self, snapshot: Snapshot, observer: &dyn Observer) -> Result<Workspace> {
        let rulebook = self.session().rulebook().clone();
        if !rulebook.applies_to(&snapshot) {
            drop(self);
            return Workspace::audit(snapshot, rulebook.setup(), true, observer);
        }
        let reviews = reviews_of(&snapshot, rulebook.setup())?;
        if self.session().snapshot().has_same_files(&snapshot)
            && reviews.hash() == self.reviews.hash()
        {
            return Ok(self);
        }
        let mut session = self.judged.session;
        session.update(snapshot)?;
        Workspace::of(session, reviews, observer)
    }

    fn audit(
        snapshot: Snapshot,
        setup: &Setup,
        is_live: bool,
        observer: &dyn Observer,
    ) -> Result<Workspace> {
        let rulebook = setup.compile(Some(&snapshot), observer)?;
        let reviews = reviews_of(&snapshot, setup)?;
        let mut subject = Subject::new(snapshot, rulebook);
        subject.options.live = is_live;
        Workspace::of(
            Session::open_observed(subject, observer)?,
            reviews,
            observer,
        )
    }

    fn of(session: Session, reviews: Reviews, observer: &dyn Observer) -> Result<Workspace> {
        let mut judged = Judged::of(session, &reviews, observer)?;
        finish(&mut judged)?;
        Ok(Workspace { judged, reviews })
    }

    /// Its facts.
    pub fn session(&self) -> &Session {
        &self.judged.session
    }

    /// Its facts, for a query.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.judged.session
    }

    /// Its verdicts, site by site.
    pub fn verdicts(&self) -> &Verdicts {
        &self.judged.verdicts
    }

    /// The actionable sites that nobody has settled.
    pub fn open_sites(&self) -> impl Iterator<Item = &Finding> {
        let findings = self.verdicts().findings.iter();
        let in_scope = |it: &&Finding| self.session().snapshot().in_scope(&it.place.path);
        findings
            .filter(|it| it.is_actionable() && !it.is_settled())
            .filter(in_scope)
    }

    /// The findings at some targets or, with no target, every open one.
    pub fn to_repair(&self, targets: &[Target], includes_tests: bool) -> Result<Vec<&Finding>> {
        if targets.is_empty() {
            let is_counted = |it: &&Finding| includes_tests || !it.role.is_auxiliary();
            return Ok(self.open_sites().filter(is_counted).collect());
        }
        let mut found = Vec::new();
        for target in targets {
            found.extend(self.reported_at(target)?);
        }
        Ok(found)
    }

    /// The confirmed and plausible findings at a target. To have none is an error.
    fn reported_at(&self, target: &Target) -> Result<Vec<&Finding>> {
        let mut found = target
            .resolve(self.session().snapshot())?
            .select(&self.verdicts().findings)?;
        found.retain(|it| it.is_reported());
        match found.is_empty() {
            true => Err(Error::refused(
                format!("nothing is reported at `{target}`"),
                "`seep why` says what the rules make of it",
            )),
            false => Ok(found),
        }
    }

    /// What explains its verdicts in plain text.
    pub fn explainer(&self, detail: Detail) -> Explainer<'_> {
        Explainer {
            session: self.session(),
            verdicts: self.verdicts(),
            detail,
            style: Style::default(),
        }
    }

    /// The sites that are like the one at a target.
    pub fn siblings(&mut self, target: &Target) -> Result<Vec<Sibling>> {
        let Judged {
            session, verdicts, ..
        } = &mut self.judged;
        let target = target.resolve(session.snapshot())?;
        let pattern = Pattern::of_target(session, verdicts, &target)?;
        Ok(session.siblings(&[&pattern])?.concat())
    }

    /// One patch for some findings.
    pub fn patch(&mut self, ids: &BTreeSet<String>) -> Result<Combined> {
        let Judged {
            session, verdicts, ..
        } = &mut self.judged;
        let combined = patches::together(session, verdicts, ids)?;
        self.read_again().map(|()| combined)
    }

    /// A patch of its own for each of some findings.
    pub fn patches(&mut self, ids: &BTreeSet<String>) -> Result<Patches> {
        let Judged {
            session, verdicts, ..
        } = &mut self.judged;
        let patches = patches::each(session, verdicts, ids)?;
        self.read_again().map(|()| patches)
    }

    /// To check a patch, a live session moves to the patched code and back.
    fn read_again(&mut self) -> Result<()> {
        if self.session().facts().is_live() {
            self.judged.read_again(&self.reviews)?;
            finish(&mut self.judged)?;
        }
        Ok(())
    }
}

fn finish(
    Judged {
        session, verdicts, ..
    }: &mut Judged,
) -> Result<()> {
    (verdicts.findings.iter_mut()).for_each(Finding::take_reviewed_severity);
    evidence::attach_traces(session, &mut verdicts.findings)
}

fn reviews_of(snapshot: &Snapshot, setup: &Setup) -> Result<Reviews> {
    match setup.isolated {
        true => Ok(Reviews::default()),
        false => Reviews::of(snapshot),
    }
}
