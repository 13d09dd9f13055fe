//! Evaluates one stratum: loads its input and runs the rules that read only earlier strata.

use std::time::Instant;

use rayon::prelude::*;

use super::budget::{Budget, Runaway};
use super::error::EvalError;
use super::fixpoint::Fixpoint;
use super::machine::{self, Context};
use super::output::Sink;
use super::profile::Profiler;
use super::strings::Strings;
use super::{Facts, Options};
use crate::Value;
use crate::plan::{self, Catalog, Plan, Request};
use crate::program::{Program, RelationId, Stratum};
use crate::rule::{Rule, RuleId, Test};
use crate::storage::{Growing, Table, TableCell};

/// Rules that together visit fewer rows than this stay on one thread.
const PARALLEL_COST: f64 = 4096.0;

/// All that a stratum reads.
pub(crate) struct Evaluator<'a> {
    pub program: &'a Program,
    pub tables: &'a [TableCell],
    /// The symbol for each of the program's strings.
    pub constants: &'a [Value],
    pub strings: &'a Strings<'a>,
    pub facts: &'a dyn Facts,
    pub options: &'a Options,
    pub profiler: &'a Profiler,
}

/// A plan that is about to run.
pub(super) struct Task<'a> {
    pub rule: RuleId,
    pub plan: &'a Plan,
    pub cost: f64,
    /// Its head, if that is growing.
    pub head: Option<&'a Growing>,
    /// The rows of the growing relations that it reads.
    pub growing_rows: usize,
    /// The steps that its rule took in earlier rounds.
    pub steps: u64,
}

/// What one task emitted.
pub(super) struct Derived {
    pub rule: RuleId,
    pub batches: Vec<Vec<Value>>,
    pub steps: u64,
}

impl Derived {
    pub fn values(&self) -> usize {
        self.batches.iter().map(Vec::len).sum()
    }
}

impl Evaluator<'_> {
    /// The tables of the stratum's relations, in its order.
    pub fn evaluate(&self, stratum: &Stratum) -> Result<Vec<Table>, EvalError> {
        let id = stratum.relations[0];
        let relation = self.program.relation(id);
        if self.program.keeps_rounds(stratum) {
            return Fixpoint::new(self, stratum).run();
        }
        if !relation.has_rules() {
            return Ok(vec![Table::new(relation.arity(), self.load(id)?)]);
        }
        let derived = self.run_once(&relation.rules)?;
        let steps: u64 = derived.iter().map(|derived| derived.steps).sum();
        let largest = derived
            .iter()
            .max_by_key(|derived| derived.values())
            .map(|derived| derived.rule);
        let mut batches: Vec<Vec<Value>> = derived
            .into_iter()
            .flat_map(|derived| derived.batches)
            .collect();
        let values = if batches.len() == 1 {
            batches.remove(0)
        } else {
            batches.concat()
        };
        drop(batches);
        let mut table = Table::new(relation.arity(), values);
        table.cost = steps + table.len() as u64;
        match largest {
            Some(rule) if table.len() > self.options.tuple_limit => {
                Err(self.runaway(rule, Runaway::Tuples))
            }
            _ => Ok(vec![table]),
        }
    }

    pub(super) fn load(&self, id: RelationId) -> Result<Vec<Value>, EvalError> {
        let relation = self.program.relation(id);
        if !relation.is_input() {
            return Ok(Vec::new());
        }
        let failure = |source| EvalError::Facts {
            relation: relation.name.clone(),
            source,
        };
        let values = self.facts.load(relation).map_err(failure)?;
        match relation.arity() {
            0 => Ok(vec![0; values.len().min(1)]),
            arity if values.len() % arity == 0 => Ok(values),
            arity => Err(failure(
                format!("{} values do not make rows of {arity}", values.len()).into(),
            )),
        }
    }

    /// Whether a rule reads a complete relation that is empty, and so can derive nothing.
    pub fn is_dead(&self, rule: &Rule) -> bool {
        rule.body.iter().any(|condition| match &condition.test {
            Test::Present(atom) => self.tables[atom.relation.index()]
                .get()
                .is_some_and(|table| table.is_empty()),
            _ => false,
        })
    }

    /// Runs rules that read only complete relations.
    pub(super) fn run_once(&self, rules: &[RuleId]) -> Result<Vec<Derived>, EvalError> {
        let mut catalog = Catalog::of_tables(self.tables, self.constants);
        let live = rules
            .iter()
            .map(|&id| (id, self.program.rule(id)))
            .filter(|(_, rule)| !self.is_dead(rule));
        let plans: Vec<(RuleId, Plan)> = live
            .map(|(id, rule)| (id, plan::plan(&Request::derive(rule), &mut catalog)))
            .collect();
        let tasks: Vec<Task> = plans
            .iter()
            .map(|(rule, plan)| Task {
                rule: *rule,
                plan,
                cost: plan.cost,
                head: None,
                growing_rows: 0,
                steps: 0,
            })
            .collect();
        self.run_all(&tasks, &[])
    }

    pub(super) fn run_all(
        &self,
        tasks: &[Task],
        growing: &[Growing],
    ) -> Result<Vec<Derived>, EvalError> {
        let run = |task: &Task| self.run(task, growing);
        if tasks.len() < 2 || tasks.iter().map(|task| task.cost).sum::<f64>() < PARALLEL_COST {
            return tasks.iter().map(run).collect();
        }
        let (in_order, in_any_order): (Vec<&Task>, Vec<&Task>) = tasks
            .iter()
            .partition(|task| self.program.rule(task.rule).creates_symbols);
        let (first, second): (Vec<_>, Vec<_>) = rayon::join(
            || in_order.into_iter().map(run).collect(),
            || {
                in_any_order
                    .into_par_iter()
                    .with_max_len(1)
                    .map(run)
                    .collect()
            },
        );
        first.into_iter().chain(second).collect()
    }

    fn run(&self, task: &Task, growing: &[Growing]) -> Result<Derived, EvalError> {
        let rule = self.program.rule(task.rule);
        let width = rule.head.terms.len().max(1);
        let atoms = rule.atoms().into_iter();
        let tables = atoms.filter_map(|(atom, _)| self.tables[atom.relation.index()].get());
        let rows_read = task.growing_rows + tables.map(|table| table.len()).sum::<usize>();
        let budget = Budget::new(self.options.tuple_limit, rows_read, task.steps);
        let sink = Sink::new(&budget, width, self.options.tuple_limit, task.head);
        let started = self.options.profile.then(Instant::now);
        let batches = machine::run(
            task.plan,
            Context {
                growing,
                ..Context::new(self.strings, self.tables)
            },
            &sink,
            !rule.creates_symbols,
        );
        let derived = Derived {
            rule: task.rule,
            batches: batches.map_err(|why| self.runaway(task.rule, why))?,
            steps: budget.steps() - task.steps,
        };
        if let Some(started) = started {
            self.profiler.record(
                self.program,
                (task.rule, task.plan),
                started.elapsed(),
                derived.values() / width,
                derived.steps,
            );
        }
        Ok(derived)
    }

    pub(super) fn runaway(&self, rule: RuleId, why: Runaway) -> EvalError {
        EvalError::runaway(
            self.program,
            self.program.rule(rule),
            why,
            self.options.tuple_limit,
        )
    }
}
