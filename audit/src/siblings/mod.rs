//! From one site or one fix to all others of its kind.
//!
//! The files under `queries/siblings/` hold the judgement: what counts as a repair, what a site
//! teaches, and which sites share it. This module feeds them facts and reads their rows.

mod fix;
mod neighbourhood;
mod pattern;
mod repairs;
mod site;
pub mod text;

use rustc_hash::FxHashSet;
use seep_engine::Value;
use seep_extractor::Role;
use seep_extractor::facts::Entity;
use serde::{Deserialize, Serialize};

pub use fix::{Fix, FixedSite, Reach, Refusal, Unconfirmed};
pub use pattern::{Pattern, quoted};

use crate::common::error::Result;
use crate::facts::{DESCRIBING, Session};
use crate::finding::Place;
use crate::rules::pack::is_fixture;

/// Whether a sibling shares the defect. The most urgent is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It does.
    Affected,
    /// Something that the facts do not show decides.
    Unknown,
    /// It has a guard.
    Guarded,
}

impl Status {
    /// Every status, in order.
    pub const ALL: [Status; 3] = [Status::Affected, Status::Unknown, Status::Guarded];

    /// How it is spelt.
    pub fn as_str(self) -> &'static str {
        ["affected", "unknown", "guarded"][self as usize]
    }
}

/// A site with the structure of a pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sibling {
    /// Where it is.
    #[serde(flatten)]
    pub place: Place,
    /// Whether it shares the defect.
    pub status: Status,
    /// The defect, the guard, or what is open.
    pub reason: String,
    /// The step of the search that first reaches it, such as "same class".
    pub nearness: String,
    /// The qualified name of the declaration around it.
    pub member: Option<String>,
    /// What its file is for.
    pub role: Role,
    /// The guard, or the step at which things go wrong, where that is on another line.
    pub witness: Option<Place>,
}

/// The outcome of one search. JSON is this model as it stands.
#[derive(Clone, Debug, Serialize)]
pub struct Search {
    /// The pattern, as a query.
    pub query: String,
    /// The commit that the pattern was learned from, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// The siblings, the best first.
    pub siblings: Vec<Sibling>,
}

/// The outcome of one search in many repositories. JSON is this model as it stands.
#[derive(Clone, Debug, Serialize)]
pub struct Survey {
    /// The pattern, as a query.
    pub query: String,
    /// The commit that the pattern was learned from, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// Each repository, in the order of the list.
    pub repositories: Vec<Searched>,
}

/// One repository of a [`Survey`].
#[derive(Clone, Debug, Serialize)]
pub struct Searched {
    /// Its line in the list.
    pub repository: String,
    /// Its siblings, the best first.
    pub siblings: Vec<Sibling>,
    /// Why it could not be searched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl Session {
    /// The siblings of each pattern: by status, then production code before the rest, then the
    /// nearest and the surest first. All patterns are evaluated together.
    pub fn siblings(&mut self, patterns: &[&Pattern]) -> Result<Vec<Vec<Sibling>>> {
        if patterns.is_empty() {
            return Ok(Vec::new());
        }
        self.add_sources(patterns.iter().map(|pattern| pattern.source()))?;
        self.evaluate(&[DESCRIBING, &["ranked_sibling"]].concat())?;
        Ok(patterns.iter().map(|it| self.ranked(it.name())).collect())
    }

    fn ranked(&self, pattern: &str) -> Vec<Sibling> {
        let name = self.find_symbol(pattern);
        let rows = name
            .iter()
            .flat_map(|&it| self.rows("ranked_sibling", &[it]));
        let mut ranked: Vec<_> = rows.filter_map(|row| self.sibling(row)).collect();
        ranked.sort_by_cached_key(|(rank, sibling)| {
            let is_secondary = sibling.role != Role::Production;
            let written = (sibling.place.clone(), sibling.reason.clone());
            (sibling.status, is_secondary, *rank, written)
        });
        // Lowering copies a `finally`. The most urgent copy stands for all.
        let mut seen = FxHashSet::default();
        let siblings = ranked.into_iter().map(|(_, sibling)| sibling);
        siblings
            .filter(|it| seen.insert(it.place.clone()))
            .collect()
    }

    fn sibling(&self, row: &[Value]) -> Option<([i32; 2], Sibling)> {
        let &[_, site, status, step, nearness, doubt, reason, witness] = row else {
            return None;
        };
        let site = Entity(site);
        let place = self.place(site).filter(|it| !is_fixture(&it.path))?;
        let is_elsewhere = |other: &Place| (&other.path, other.line) != (&place.path, place.line);
        let sibling = Sibling {
            status: (Status::ALL.into_iter()).find(|it| it.as_str() == self.symbol(status))?,
            reason: self.symbol(reason).to_owned(),
            nearness: self.symbol(nearness).to_owned(),
            member: self.member(site).map(str::to_owned),
            role: self.role_of(site)?,
            witness: self.place(Entity(witness)).filter(is_elsewhere),
            place,
        };
        let is_shown = self.snapshot().in_scope(&sibling.place.path);
        is_shown.then_some(([step as i32, doubt as i32], sibling))
    }
}
