//! Time and tuples for each rule.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::plan::Plan;
use crate::program::{Program, RelationId};
use crate::rule::RuleId;
use crate::source::Span;

/// What one rule cost, over all its alternatives and rounds.
#[derive(Clone, Debug)]
pub struct RuleProfile {
    /// The rule's text.
    pub rule: Span,
    /// Its head.
    pub relation: RelationId,
    /// The time it ran, including the indexes that it was the first to need. Exact only on one
    /// thread.
    pub time: Duration,
    /// The tuples that it derived, counting repeats.
    pub tuples: u64,
    /// The rows that it looked at.
    pub steps: u64,
    /// The plan of its slowest run: a line for each condition, with the number of rows expected
    /// after it.
    pub plan: String,
}

#[derive(Debug, Default)]
pub(crate) struct Profiler {
    /// Each with the time of its slowest run.
    rules: Mutex<FxHashMap<(Span, RelationId), (RuleProfile, Duration)>>,
}

impl Profiler {
    pub fn record(
        &self,
        program: &Program,
        (rule, plan): (RuleId, &Plan),
        time: Duration,
        tuples: usize,
        steps: u64,
    ) {
        let rule = program.rule(rule);
        if rule.body.is_empty() {
            return;
        }
        let (rule, relation) = (rule.span, rule.head.relation);
        let empty = RuleProfile {
            rule,
            relation,
            time: Duration::ZERO,
            tuples: 0,
            steps: 0,
            plan: String::new(),
        };
        let mut rules = self.rules.lock().unwrap_or_else(PoisonError::into_inner);
        let (profile, slowest) = rules
            .entry((rule, relation))
            .or_insert((empty, Duration::ZERO));
        profile.time += time;
        profile.tuples += tuples as u64;
        profile.steps += steps;
        if time >= *slowest {
            (*slowest, profile.plan) = (time, plan.describe(program));
        }
    }

    pub fn slowest_first(&self) -> Vec<RuleProfile> {
        let rules = self.rules.lock().unwrap_or_else(PoisonError::into_inner);
        let mut profiles: Vec<RuleProfile> =
            rules.values().map(|(profile, _)| profile.clone()).collect();
        profiles.sort_by_key(|profile| (std::cmp::Reverse(profile.time), profile.rule));
        profiles
    }
}
