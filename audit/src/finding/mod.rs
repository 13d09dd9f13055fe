//! A finding: the record that each stage adds to, and that reports show.

mod evidence;
mod place;
mod standing;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use seep_extractor::Role;
use seep_extractor::facts::Entity;
use serde::{Deserialize, Serialize};

pub use evidence::{
    CallPath, EarlierFix, Growth, Link, Mention, Patch, Replacement, TOPICS, Trace, UNKNOWN,
};
pub use place::Place;
pub(crate) use standing::Key;
pub use standing::{Change, Judgement, Remark, Review};

use crate::common::vocabulary::{Classification, Confidence, Severity};

/// A candidate with its verdict. Non-issues are findings too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// A hash of the rule, the member, the subject and an ordinal. Moving lines does not change it.
    pub id: String,
    /// The id of its rule.
    pub rule: String,
    /// Its rule's title.
    pub title: String,
    /// Its rule's category.
    pub category: String,
    /// Its rule's memory domain.
    pub domain: Option<String>,
    /// The verdict.
    pub classification: Classification,
    /// How bad it is.
    pub severity: Severity,
    /// How direct its evidence is.
    pub confidence: Confidence,
    /// The expression that acquires, registers, inserts or allocates.
    #[serde(flatten)]
    pub place: Place,
    /// What its file is for.
    pub role: Role,
    /// The qualified name of the declaration around it.
    pub member: Option<String>,
    /// The variable, field or call concerned.
    pub subject: String,
    /// One concrete sentence.
    pub message: String,
    /// How often the site is reached.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frequency: Option<String>,
    /// The proof that dismisses a non-issue.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
    /// The places that a reader should see, in source order and those in its own file first.
    pub evidence: Vec<Evidence>,
    /// The other sites that share its root cause.
    pub also_at: Vec<MergedSite>,
    /// What the facts do not show.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assumptions: Vec<Assumption>,
    /// The inputs of its severity, where its rule goes by the table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub harm: Option<Harm>,
    /// Why its severity is no higher.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub severity_reasons: Vec<String>,
    /// Its rule's sentences about it, by topic.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub details: BTreeMap<String, String>,
    /// The qualified names of the types whose instances pile up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub retains: Vec<String>,
    /// The nearest other findings of its rule, in its file or on the same API.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub siblings: Vec<MergedSite>,
    /// With `--history`, the past leak fixes in its file, the newest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_fixes: Vec<EarlierFix>,
    /// In pull-request mode, what the change does to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
    /// In pull-request mode, what an introduced finding was before the change, if it was there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub was: Option<String>,
    /// Whether its file is one that git does not track yet.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub untracked: bool,
    /// For an actionable finding, how control reaches it and what holds its memory.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
    /// With `--issues`, those that name its class, member or file.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub issues: Vec<Mention>,
    /// What histograms, heap dumps or recordings show of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub observed: Vec<Growth>,
    /// Its checked repair, where patches were asked for and it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patch: Option<Patch>,
    /// The comment, pragma or annotation that suppresses it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suppression: Option<Remark>,
    /// A person's judgement of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review: Option<Review>,
    /// With `--baseline`, whether it was there already.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_baseline: bool,
    /// Its entities in the session that found it. A finding read from a file has none.
    #[serde(skip)]
    pub anchor: Option<Anchor>,
}

/// Where a finding is among the facts of one session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anchor {
    /// The `site` of its rows.
    pub site: Entity,
    /// The file of that site.
    pub file: Entity,
    /// Its root cause, where its rule names one.
    pub cause: Option<Entity>,
    /// The first and last line of the method that the site is written in, if it is in one.
    pub method_lines: Option<[u32; 2]>,
}

/// A place that a reader should see.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Evidence {
    /// Where it is.
    #[serde(flatten)]
    pub place: Place,
    /// What happens there.
    pub note: String,
}

/// A site that was merged into another's finding.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MergedSite {
    /// Where it is.
    #[serde(flatten)]
    pub place: Place,
    /// The id that it would have alone.
    pub id: String,
    /// The variable, field or call concerned.
    pub subject: String,
}

/// What decides a severity.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Harm {
    /// What is lost.
    pub loses: String,
    /// How often.
    pub recurs: String,
    /// Who can cause it.
    pub caused_by: String,
}

impl fmt::Display for Harm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Harm {
            loses,
            recurs,
            caused_by,
        } = self;
        write!(
            formatter,
            "{loses}, {recurs}; who can cause it: {caused_by}"
        )
    }
}

/// Something that a plausible finding rests on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Assumption {
    /// "reachability", "cardinality", "ownership", "lifetime" or "trust".
    pub kind: String,
    /// What is assumed.
    pub text: String,
}

/// A candidate that its rule could neither report nor prove harmless: a gap in coverage.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Undecided {
    /// Where it is.
    #[serde(flatten)]
    pub place: Place,
    /// The id of its rule.
    pub rule: String,
    /// Its rule's category.
    pub category: String,
    /// The variable, field or call concerned.
    pub subject: String,
    /// What is missing for a verdict, where its rule says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missing: Option<String>,
}

impl Finding {
    /// Whether it is confirmed or plausible, at any severity.
    pub fn is_reported(&self) -> bool {
        self.classification != Classification::NonIssue
    }

    /// Whether it is confirmed or plausible, and `low` or worse.
    pub fn is_actionable(&self) -> bool {
        self.is_reported() && self.severity >= Severity::Low
    }

    /// Whether it is at the audited revision, and not one that a pull request fixes.
    pub fn is_present(&self) -> bool {
        self.change != Some(Change::Fixed)
    }

    /// The review of it, unless its evidence has changed since.
    pub fn current_review(&self) -> Option<&Review> {
        self.review.as_ref().filter(|review| !review.stale)
    }

    /// Replaces the rules' severity with that of its review, if that gives one.
    pub(crate) fn take_reviewed_severity(&mut self) {
        let given = self.current_review().and_then(|review| review.severity);
        self.severity = given.unwrap_or(self.severity);
    }

    /// Whether a suppression or a review has closed it.
    pub fn is_settled(&self) -> bool {
        let closes = |review: &Review| review.verdict != Judgement::Confirmed;
        self.suppression.is_some() || self.current_review().is_some_and(closes)
    }

    /// Whether it is neither settled nor in the baseline.
    pub fn is_open(&self) -> bool {
        !self.is_settled() && !self.in_baseline
    }

    /// Whether a person or a measurement has spoken of it, which keeps it in view at any severity.
    pub fn is_noted(&self) -> bool {
        self.review.is_some() || !self.observed.is_empty()
    }

    /// Its id, and those of the sites that are merged into it.
    pub fn ids(&self) -> impl Iterator<Item = &String> {
        let merged = self.also_at.iter().map(|site| &site.id);
        std::iter::once(&self.id).chain(merged)
    }

    /// Every place that it cites.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        let evidence = self.evidence.iter().map(|it| &it.place);
        let sites = self.also_at.iter().chain(&self.siblings);
        let links = self.trace.iter().flat_map(|trace| {
            let calls = trace.call_paths.iter().flat_map(|path| &path.steps);
            calls.chain(&trace.retention)
        });
        (std::iter::once(&self.place).chain(evidence))
            .chain(sites.map(|it| &it.place))
            .chain(links.map(|it| &it.place))
    }

    /// A key that sorts what a heap dump shows first, then the worst, production code before tests, and equals by place.
    pub fn priority(&self) -> impl Ord + use<'_> {
        let weight = (
            self.is_reported(),
            self.observed
                .iter()
                .filter_map(|it| it.retained_bytes)
                .max(),
            self.severity,
            !self.role.is_auxiliary(),
            self.classification,
            self.confidence,
        );
        (Reverse(weight), &self.place, &self.rule, &self.id)
    }

    /// The language of its file, if that is Java or C#.
    pub fn language(&self) -> Option<&'static str> {
        match self.place.path.rsplit('.').next() {
            Some("java") => Some("java"),
            Some("cs" | "razor") => Some("csharp"),
            _ => None,
        }
    }

    /// Its verdict in the words of a fixture: "confirmed high", "non-issue released".
    pub fn verdict(&self) -> String {
        let detail = self.proof.as_deref().unwrap_or(self.severity.as_str());
        format!("{} {detail}", self.classification)
    }
}
