//! Semi-naive evaluation of a recursive stratum.
//!
//! A new tuple needs a premise that the last round added. So each recursive rule has a *version*
//! for each of its recursive atoms, which starts from that atom's delta. Nothing derived in a round
//! is visible before it ends, which makes the round of a tuple the least height of a proof of it
//! within its stratum.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::budget::{self, Runaway};
use super::error::EvalError;
use super::stratum::{Derived, Evaluator, Task};
use crate::Value;
use crate::plan::{self, Catalog, Plan, Request};
use crate::program::{RelationId, Stratum};
use crate::rule::{Rule, RuleId, Test};
use crate::storage::{Growing, Table, Window};

/// A version is planned again when a relation that it reads has grown by this factor.
const REPLAN_GROWTH: usize = 3;

/// Between rounds, less work than this stays on one thread.
const SHARED_ROWS: usize = 2048;

/// A counter adds one tuple a round, and would be slow to reach the tuple limit. So that limit also
/// bounds the rounds.
const TUPLES_PER_ROUND: usize = 20;
const FEWEST_ROUNDS: usize = 10_000;

pub(super) struct Fixpoint<'a> {
    evaluator: &'a Evaluator<'a>,
    ids: &'a [RelationId],
    /// A relation's *slot* is its position here, and in `ids`.
    relations: Vec<Growing>,
    versions: Vec<Version>,
    /// For each slot, the versions that start from its delta.
    triggers: Vec<Vec<usize>>,
    base_rules: Vec<RuleId>,
    /// What each rule has taken so far.
    steps: FxHashMap<RuleId, u64>,
}

struct Version {
    rule: RuleId,
    head: usize,
    /// The condition that reads the delta, and its slot.
    delta: (usize, usize),
    /// The slots that the rule reads, each with its size when the plan was made.
    reads: Vec<(usize, usize)>,
    plan: Option<Plan>,
}

impl<'a> Fixpoint<'a> {
    pub fn new(evaluator: &'a Evaluator<'a>, stratum: &'a Stratum) -> Self {
        let (program, ids) = (evaluator.program, &stratum.relations[..]);
        let mut fixpoint = Fixpoint {
            evaluator,
            ids,
            relations: ids
                .iter()
                .map(|&id| Growing::new(program.relation(id).arity()))
                .collect(),
            versions: Vec::new(),
            triggers: vec![Vec::new(); ids.len()],
            base_rules: Vec::new(),
            steps: FxHashMap::default(),
        };
        for (head, &id) in ids.iter().enumerate() {
            for (id, rule) in program
                .rules_of(id)
                .filter(|(_, rule)| !evaluator.is_dead(rule))
            {
                fixpoint.add_rule(id, rule, head);
            }
        }
        fixpoint
    }

    fn add_rule(&mut self, id: RuleId, rule: &Rule, head: usize) {
        let mut recursive_atoms = Vec::new();
        for (index, condition) in rule.body.iter().enumerate() {
            if let Test::Present(atom) = &condition.test {
                recursive_atoms.extend(
                    self.ids
                        .binary_search(&atom.relation)
                        .map(|slot| (index, slot)),
                );
            }
        }
        if recursive_atoms.is_empty() {
            self.base_rules.push(id);
        }
        for &delta in &recursive_atoms {
            let reads = recursive_atoms.iter().map(|&(_, slot)| (slot, 0)).collect();
            self.triggers[delta.1].push(self.versions.len());
            self.versions.push(Version {
                rule: id,
                head,
                delta,
                reads,
                plan: None,
            });
        }
    }

    pub fn run(mut self) -> Result<Vec<Table>, EvalError> {
        for (relation, &id) in self.relations.iter_mut().zip(self.ids) {
            relation.advance(0, vec![self.evaluator.load(id)?]);
        }
        // Round 1 is the one round in which recursive rules do not run, so the input stays part of
        // its delta.
        let base = self.evaluator.run_once(&self.base_rules)?;
        self.end_round(1, base)?;
        self.relations.iter_mut().for_each(Growing::renew_all);
        let round_limit =
            (self.evaluator.options.tuple_limit / TUPLES_PER_ROUND).max(FEWEST_ROUNDS);
        for round in 2u32.. {
            let due = self.prepare_round();
            if due.is_empty() {
                break;
            }
            let tasks: Vec<Task> = due
                .iter()
                .filter_map(|&version| self.task(version))
                .collect();
            let derived = self.evaluator.run_all(&tasks, &self.relations)?;
            let busy = derived.iter().find(|derived| !derived.batches.is_empty());
            if let Some(busy) = busy.filter(|_| round as usize > round_limit) {
                return Err(self
                    .evaluator
                    .runaway(busy.rule, Runaway::Rounds(round_limit)));
            }
            self.end_round(round, derived)?;
        }
        let rows: usize = self.relations.iter().map(Growing::len).sum();
        let cost = self.steps.values().sum::<u64>() + rows as u64;
        let freeze = |relation: Growing| {
            let mut table = relation.freeze();
            table.cost = cost;
            table
        };
        Ok(self.relations.into_par_iter().map(freeze).collect())
    }

    /// Finds the versions that can derive something, and readies their plans and indexes.
    fn prepare_round(&mut self) -> Vec<usize> {
        let changed = self
            .relations
            .iter()
            .zip(&self.triggers)
            .filter(|(relation, _)| !relation.window(Window::Delta).is_empty());
        let has_rows = |&version: &usize| {
            self.versions[version]
                .reads
                .iter()
                .all(|&(slot, _)| self.relations[slot].len() > 0)
        };
        let due: Vec<usize> = changed
            .flat_map(|(_, versions)| versions)
            .copied()
            .filter(has_rows)
            .collect();
        for &version in &due {
            self.prepare_version(version);
        }
        if self.relations.iter().map(Growing::unindexed).sum::<usize>() < SHARED_ROWS {
            self.relations.iter_mut().for_each(Growing::update_indexes);
        } else {
            self.relations
                .par_iter_mut()
                .for_each(Growing::update_indexes);
        }
        due
    }

    fn prepare_version(&mut self, version: usize) {
        let Version {
            rule,
            delta,
            reads,
            plan,
            ..
        } = &mut self.versions[version];
        if reads
            .iter()
            .any(|&(slot, planned_for)| self.relations[slot].len() > REPLAN_GROWTH * planned_for)
        {
            for (slot, planned_for) in reads {
                self.relations[*slot].refresh_statistics();
                *planned_for = self.relations[*slot].len().max(8);
            }
            let Evaluator {
                program,
                tables,
                constants,
                ..
            } = *self.evaluator;
            let mut catalog = Catalog {
                tables,
                growing_ids: self.ids,
                growing: &mut self.relations,
                strings: constants,
            };
            *plan = Some(plan::plan(
                &Request {
                    delta: Some(delta.0),
                    ..Request::derive(program.rule(*rule))
                },
                &mut catalog,
            ));
        }
        for &(slot, index) in plan.iter().flat_map(|plan| &plan.indexes) {
            self.relations[slot].want_index(index);
        }
    }

    fn task(&self, version: usize) -> Option<Task<'_>> {
        let Version {
            rule,
            head,
            delta,
            reads,
            plan,
        } = &self.versions[version];
        let cost = 4.0 * self.relations[delta.1].window(Window::Delta).len() as f64;
        Some(Task {
            rule: *rule,
            plan: plan.as_ref()?,
            cost,
            head: Some(&self.relations[*head]),
            growing_rows: reads
                .iter()
                .map(|&(slot, _)| self.relations[slot].len())
                .sum(),
            steps: self.steps.get(rule).copied().unwrap_or(0),
        })
    }

    fn end_round(&mut self, round: u32, derived: Vec<Derived>) -> Result<(), EvalError> {
        let mut batches: Vec<Vec<Vec<Value>>> = vec![Vec::new(); self.relations.len()];
        for derived in &derived {
            *self.steps.entry(derived.rule).or_default() += derived.steps;
        }
        // For each slot, the most values from one rule, and that rule.
        let mut largest = vec![None; self.relations.len()];
        for derived in derived
            .into_iter()
            .filter(|derived| !derived.batches.is_empty())
        {
            let head = self.evaluator.program.rule(derived.rule).head.relation;
            let slot = self.ids.partition_point(|&id| id < head);
            largest[slot] = largest[slot].max(Some((derived.values(), derived.rule)));
            batches[slot].extend(derived.batches);
        }
        let advance = |(relation, batches): (&mut Growing, _)| relation.advance(round, batches);
        if batches.iter().flatten().map(Vec::len).sum::<usize>() < SHARED_ROWS {
            self.relations.iter_mut().zip(batches).for_each(advance);
        } else {
            self.relations.par_iter_mut().zip(batches).for_each(advance);
        }
        let tuple_limit = self.evaluator.options.tuple_limit;
        let value_limit = budget::value_limit(tuple_limit);
        for (relation, largest) in self.relations.iter().zip(largest) {
            let Some((_, rule)) = largest else { continue };
            if relation.derived() > tuple_limit {
                return Err(self.evaluator.runaway(rule, Runaway::Tuples));
            }
            if relation.derived() * relation.width() > value_limit {
                return Err(self.evaluator.runaway(rule, Runaway::Values(value_limit)));
            }
        }
        Ok(())
    }
}
