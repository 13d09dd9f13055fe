//! What one rule may spend. Work and memory are counted, not measured, so a rule is stopped on
//! every machine or on none.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use super::Options;

/// What any rule may spend, for each tuple of the tuple limit.
const STEPS_PER_TUPLE: u64 = 5;
const VALUES_PER_TUPLE: usize = 6;

/// What it may spend on top, for each row of the relations that it reads.
const STEPS_PER_ROW_READ: u64 = 1000;
const VALUES_PER_ROW_READ: usize = 16;

/// Why a rule was stopped, with the limit where that varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Runaway {
    Tuples,
    Rounds(usize),
    Steps(u64),
    Values(usize),
    Text,
}

/// The work and memory of a rule, which all threads that run it share. Both only grow, so whether
/// they pass their limits does not depend on timing.
pub(crate) struct Budget {
    step_limit: u64,
    value_limit: usize,
    /// The rows that were looked at.
    steps: AtomicU64,
    /// The most values that each buffer has held, summed.
    values: AtomicUsize,
}

impl Budget {
    /// `steps` are those of the rule's earlier rounds. A tuple limit below the default does not
    /// lower these limits.
    pub fn new(tuple_limit: usize, rows_read: usize, steps: u64) -> Self {
        let tuples = tuple_limit.max(Options::TUPLE_LIMIT);
        Self {
            step_limit: STEPS_PER_TUPLE * tuples as u64 + STEPS_PER_ROW_READ * rows_read as u64,
            value_limit: value_limit(tuple_limit)
                .saturating_add(VALUES_PER_ROW_READ.saturating_mul(rows_read)),
            steps: AtomicU64::new(steps),
            values: AtomicUsize::new(0),
        }
    }

    /// The budget of work that can be done in another way if it takes more than some steps.
    pub fn of_steps(step_limit: u64) -> Self {
        Self {
            step_limit,
            ..Self::new(0, 0, 0)
        }
    }

    pub fn steps(&self) -> u64 {
        self.steps.load(Ordering::Relaxed)
    }

    pub fn spend_steps(&self, steps: u64) -> Result<(), Runaway> {
        let total = self.steps.fetch_add(steps, Ordering::Relaxed) + steps;
        (total <= self.step_limit)
            .then_some(())
            .ok_or(Runaway::Steps(self.step_limit))
    }

    pub fn spend_values(&self, values: usize) -> Result<(), Runaway> {
        let total = self.values.fetch_add(values, Ordering::Relaxed) + values;
        (total <= self.value_limit)
            .then_some(())
            .ok_or(Runaway::Values(self.value_limit))
    }
}

/// How many values a relation may hold, however wide it is.
pub(super) fn value_limit(tuple_limit: usize) -> usize {
    VALUES_PER_TUPLE.saturating_mul(tuple_limit.max(Options::TUPLE_LIMIT))
}
