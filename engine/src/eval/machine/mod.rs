//! Runs a plan.

mod patched;

use std::cmp::Ordering;
use std::sync::Arc;

use rayon::prelude::*;
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::budget::Runaway;
use super::output::{Output, Sink};
use super::strings::Strings;
use crate::Value;
use crate::operator::Aggregator;
use crate::plan::{Aggregation, Code, Destination, Plan, Register, Scan, Source, Step, Stop};
use crate::storage::sort::sort_distinct;
use crate::storage::{Growing, RowIds, TableCell};

/// A loop is split between threads into parts of about this many visited rows.
const WORK_PER_PART: f64 = 16_384.0;
const MAX_PARTS: usize = 32;
const ROWS_PER_PART: usize = 8;

/// Checking each row of a run this short is quicker than bisecting it.
const SHORT_RUN: usize = 8;

/// A machine tells the shared budget of its work after this many steps.
const STEPS_PER_REPORT: u64 = 1 << 14;

/// An aggregate's remembered results are forgotten at this many.
const MAX_MEMOS: usize = 1 << 22;

/// A remembered solution takes the room of this many values, besides its own.
const VALUES_PER_KEY: usize = 12;

type Key = SmallVec<[Value; 4]>;

/// What a running plan reads besides the tables that it holds.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub strings: &'a Strings<'a>,
    pub tables: &'a [TableCell],
    pub growing: &'a [Growing],
    /// The rows that a seeded plan starts from.
    pub seeds: &'a [Value],
    /// A scan that measures height accepts only rows from before this round.
    pub horizon: u32,
}

impl<'a> Context<'a> {
    pub fn new(strings: &'a Strings<'a>, tables: &'a [TableCell]) -> Self {
        Self {
            strings,
            tables,
            growing: &[],
            seeds: &[],
            horizon: u32::MAX,
        }
    }
}

/// Runs a plan, and returns what it emitted, with repeats. How loops are split never depends on the
/// number of threads.
pub(crate) fn run(
    plan: &Plan,
    context: Context,
    sink: &Sink,
    may_split: bool,
) -> Result<Vec<Vec<Value>>, Runaway> {
    let mut machine = Machine::new(
        context,
        plan.registers.clone(),
        Output::new(sink),
        plan.aggregates,
    );
    machine.may_split = may_split;
    machine.run(&plan.steps);
    machine.finish().map(Output::into_batches)
}

/// How the steps inside a loop ended.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Nothing,
    Solved,
    Stopped,
}

#[derive(Default)]
struct Accumulator {
    value: Option<Value>,
    seen: FxHashSet<Key>,
}

pub(super) struct Machine<'a> {
    pub context: Context<'a>,
    pub registers: Vec<Value>,
    pub patterns: FxHashMap<String, Option<Arc<Regex>>>,
    output: Output<'a>,
    accumulator: Accumulator,
    /// Each aggregate's results so far, by its inputs.
    memos: Vec<FxHashMap<Key, Option<Value>>>,
    may_split: bool,
    /// The rows looked at since the last report to the budget.
    steps: u64,
    /// The most solutions that an aggregate has had to remember.
    most_seen: usize,
    runaway: Option<Runaway>,
}

/// The rows that a scan must look at.
struct Candidates<'r> {
    values: &'r [Value],
    width: usize,
    ids: RowIds<'r>,
}

impl<'a> Machine<'a> {
    fn new(
        context: Context<'a>,
        registers: Vec<Value>,
        output: Output<'a>,
        aggregates: usize,
    ) -> Self {
        Self {
            context,
            registers,
            patterns: FxHashMap::default(),
            output,
            accumulator: Accumulator::default(),
            memos: vec![FxHashMap::default(); aggregates],
            may_split: false,
            steps: 0,
            most_seen: 0,
            runaway: None,
        }
    }

    fn finish(mut self) -> Result<Output<'a>, Runaway> {
        self.runaway.map_or(Ok(()), Err)?;
        self.output.sink.budget.spend_steps(self.steps)?;
        self.output.settle()?;
        Ok(self.output)
    }

    /// Counts one step, and tells whether the budget is spent.
    #[inline(always)]
    fn is_spent(&mut self) -> bool {
        self.steps += 1;
        self.steps >= STEPS_PER_REPORT && self.report() == Outcome::Stopped
    }

    #[cold]
    fn report(&mut self) -> Outcome {
        let steps = std::mem::take(&mut self.steps);
        let spent = self.output.sink.budget.spend_steps(steps);
        self.stop_on(spent, Outcome::Nothing)
    }

    pub fn give_up<T>(&mut self, why: Runaway) -> Option<T> {
        self.runaway = Some(why);
        None
    }

    #[inline]
    fn stop_on(&mut self, result: Result<(), Runaway>, otherwise: Outcome) -> Outcome {
        let Err(why) = result else { return otherwise };
        self.runaway = Some(why);
        Outcome::Stopped
    }

    fn run(&mut self, mut steps: &[Step]) -> Outcome {
        while let [step, rest @ ..] = steps {
            let passes = match step {
                Step::Scan(scan) if scan.stop == Stop::AtFirstMatch => self.has_match(scan),
                Step::Scan(scan) => return self.scan(scan, rest),
                Step::Absent(scan) => !self.has_match(scan),
                Step::Same(left, right, wanted) => {
                    (self.registers[*left] == self.registers[*right]) == *wanted
                }
                Step::Emit(registers) => return self.emit(registers),
                Step::Range(destination, bounds) => return self.range(*destination, bounds, rest),
                Step::Fold(aggregator, target, counted) => {
                    return self.fold(*aggregator, target, counted.as_deref());
                }
                _ => self.compute(step).unwrap_or(false),
            };
            if !passes {
                return if self.runaway.is_some() {
                    Outcome::Stopped
                } else {
                    Outcome::Nothing
                };
            }
            steps = rest;
        }
        Outcome::Solved
    }

    #[inline]
    fn emit(&mut self, registers: &[Register]) -> Outcome {
        let pushed = self
            .output
            .push(registers.iter().map(|&register| self.registers[register]));
        self.stop_on(pushed, Outcome::Solved)
    }

    #[inline(never)]
    fn compute(&mut self, step: &Step) -> Option<bool> {
        let (destination, value) = match step {
            Step::Compare(comparison, left, right) => {
                return self.compare(*comparison, left, right);
            }
            Step::Store(destination, code) => (*destination, self.value(code)?),
            Step::Aggregate(aggregation) => (aggregation.result, self.aggregate(aggregation)?),
            _ => return None,
        };
        Some(self.store(destination, value))
    }

    fn store(&mut self, destination: Destination, value: Value) -> bool {
        let register = &mut self.registers[destination.register];
        if !destination.is_bound {
            *register = value;
        }
        *register == value
    }

    fn key(&self, registers: impl Iterator<Item = Register>) -> Key {
        registers.map(|register| self.registers[register]).collect()
    }

    #[inline(always)]
    fn candidates<'r>(&self, scan: &'r Scan) -> Candidates<'r>
    where
        'a: 'r,
    {
        match &scan.source {
            Source::Table { table, index } => {
                let mut ids = match scan.key.first() {
                    Some(&(_, register)) => index.find(table, self.registers[register]),
                    None => RowIds::Run(0..table.sorted_len()),
                };
                for &(column, register) in scan.key.iter().skip(1) {
                    if ids.len() > SHORT_RUN {
                        ids = ids.narrow(self.registers[register], |row| table.value(row, column));
                    }
                }
                Candidates {
                    values: table.values(),
                    width: table.width(),
                    ids,
                }
            }
            Source::Growing {
                slot,
                index,
                window,
            } => {
                let relation = &self.context.growing[*slot];
                let key = scan
                    .key
                    .iter()
                    .map(|&(_, register)| self.registers[register]);
                let ids = match index {
                    Some(index) => relation.find(*index, key, *window),
                    None => RowIds::Run(relation.window(*window)),
                };
                Candidates {
                    values: relation.values(),
                    width: relation.width(),
                    ids,
                }
            }
            &Source::Seeds { width } => Candidates {
                values: self.context.seeds,
                width,
                ids: RowIds::Run(0..self.context.seeds.len() / width),
            },
            Source::Stage(_) | Source::Patched { .. } => unreachable!("it is run, not probed"),
            Source::Member { slot } => {
                let row = self.key(scan.key.iter().map(|&(_, register)| register));
                let found = usize::from(self.context.growing[*slot].contains(&row));
                Candidates {
                    values: &[],
                    width: 0,
                    ids: RowIds::Run(0..found),
                }
            }
        }
    }

    #[inline(always)]
    fn accepts(&mut self, scan: &Scan, candidates: &Candidates, position: usize) -> bool {
        let id = candidates.ids.get(position);
        self.matches(scan, &candidates.values[id * candidates.width..])
            && scan
                .before_round
                .is_none_or(|round| is_before(&scan.source, id, round))
    }

    /// Stores a row's columns, and tells whether it matches.
    #[inline(always)]
    fn matches(&mut self, scan: &Scan, row: &[Value]) -> bool {
        for &(column, register) in &scan.stores {
            self.registers[register] = row[column];
        }
        scan.checks
            .iter()
            .all(|&(column, register)| row[column] == self.registers[register])
    }

    fn has_match(&mut self, scan: &Scan) -> bool {
        if let Source::Patched { relation, index } = &scan.source {
            return self.scan_patched(scan, (*relation, index), &[]) == Outcome::Solved;
        }
        let candidates = self.candidates(scan);
        let count = candidates.ids.len();
        let found = (0..count).position(|position| self.accepts(scan, &candidates, position));
        self.steps += found.unwrap_or(count) as u64;
        found.is_some()
    }

    fn scan(&mut self, scan: &Scan, rest: &[Step]) -> Outcome {
        match &scan.source {
            Source::Stage(steps) => self.stage(steps, scan, rest),
            Source::Patched { relation, index } => {
                self.scan_patched(scan, (*relation, index), rest)
            }
            _ => self.each_or_split(scan, &self.candidates(scan), rest),
        }
    }

    #[inline(never)]
    fn stage(&mut self, steps: &[Step], scan: &Scan, rest: &[Step]) -> Outcome {
        let width = scan.stores.len().max(1);
        let sink = self.output.stage_sink(width);
        let mut machine = Machine::new(
            self.context,
            self.registers.clone(),
            Output::new(&sink),
            self.memos.len(),
        );
        machine.may_split = self.may_split;
        machine.run(steps);
        let values = match machine.finish() {
            Ok(output) => sort_distinct(output.into_batches().concat(), width),
            Err(why) => return self.stop_on(Err(why), Outcome::Stopped),
        };
        let ids = RowIds::Run(0..values.len() / width);
        self.each_or_split(
            scan,
            &Candidates {
                values: &values,
                width,
                ids,
            },
            rest,
        )
    }

    #[inline(always)]
    fn each_or_split(&mut self, scan: &Scan, candidates: &Candidates, rest: &[Step]) -> Outcome {
        if self.may_split && scan.stop == Stop::Never && candidates.ids.len() >= 2 * ROWS_PER_PART {
            let count = candidates.ids.len();
            let parts = (count as f64 * (1.0 + scan.work) / WORK_PER_PART) as usize;
            if parts > 1 {
                return self.split(
                    scan,
                    candidates,
                    parts.min(MAX_PARTS).min(count / ROWS_PER_PART),
                    rest,
                );
            }
        }
        self.each(scan, candidates, rest)
    }

    #[inline(always)]
    fn each(&mut self, scan: &Scan, candidates: &Candidates, rest: &[Step]) -> Outcome {
        let enough = if scan.stop == Stop::Never {
            Outcome::Stopped
        } else {
            Outcome::Solved
        };
        let mut outcome = Outcome::Nothing;
        for position in 0..candidates.ids.len() {
            if self.is_spent() {
                return Outcome::Stopped;
            }
            if self.accepts(scan, candidates, position) {
                outcome = outcome.max(match rest {
                    [Step::Emit(registers)] => self.emit(registers),
                    _ => self.run(rest),
                });
                if outcome >= enough {
                    break;
                }
            }
        }
        outcome
    }

    #[inline(never)]
    fn split(
        &mut self,
        scan: &Scan,
        candidates: &Candidates,
        parts: usize,
        rest: &[Step],
    ) -> Outcome {
        // The first rows build the indexes. Meanwhile other threads can find other work, instead of
        // waiting for them.
        let (first, all) = (candidates.ids.len() / (2 * MAX_PARTS), candidates.ids.len());
        let ids = candidates.ids.slice(0..first);
        if self.each(scan, &Candidates { ids, ..*candidates }, rest) == Outcome::Stopped {
            return Outcome::Stopped;
        }
        let boundary = |part: usize| first + part * (all - first) / parts;
        let run_part = |part: usize| {
            let ids = candidates.ids.slice(boundary(part)..boundary(part + 1));
            let mut machine = Machine::new(
                self.context,
                self.registers.clone(),
                self.output.sibling(),
                self.memos.len(),
            );
            machine.each(scan, &Candidates { ids, ..*candidates }, rest);
            machine.finish()
        };
        let outputs: Result<Vec<Output>, Runaway> = (0..parts)
            .into_par_iter()
            .with_max_len(1)
            .map(run_part)
            .collect();
        let absorbed = outputs.and_then(|outputs| self.output.absorb(outputs));
        // Only a loop that never stops early is split, and so do those around it: none needs to
        // know of a solution.
        self.stop_on(absorbed, Outcome::Nothing)
    }

    #[inline(never)]
    fn range(&mut self, destination: Destination, bounds: &[Code], rest: &[Step]) -> Outcome {
        let bounds: Option<Vec<i64>> = bounds
            .iter()
            .map(|bound| self.number(bound).map(i64::from))
            .collect();
        let (from, to, step) = match bounds.as_deref() {
            Some(&[from, to]) => (from, to, if from <= to { 1 } else { -1 }),
            Some(&[from, to, 0]) => (from, from + i64::from(from != to), 1),
            Some(&[from, to, step]) => (from, to, step),
            _ => return Outcome::Nothing,
        };
        let is_before_end = |value: i64| (to - value).signum() == step.signum();
        if destination.is_bound {
            let value = i64::from(self.registers[destination.register] as i32);
            let is_reached =
                (value - from) % step == 0 && (value - from) / step >= 0 && is_before_end(value);
            return if is_reached {
                self.run(rest)
            } else {
                Outcome::Nothing
            };
        }
        let mut outcome = Outcome::Nothing;
        let mut value = from;
        while is_before_end(value) && outcome != Outcome::Stopped {
            if self.is_spent() {
                return Outcome::Stopped;
            }
            self.registers[destination.register] = value as Value;
            outcome = outcome.max(self.run(rest));
            value += step;
        }
        outcome
    }

    fn aggregate(&mut self, aggregation: &Aggregation) -> Option<Value> {
        let inputs = self.key(aggregation.inputs.iter().copied());
        if let Some(&known) = self.memos[aggregation.id].get(&inputs) {
            return known;
        }
        let start = Accumulator {
            value: (!aggregation.aggregator.selects()).then_some(0),
            ..Accumulator::default()
        };
        let outer = std::mem::replace(&mut self.accumulator, start);
        let may_split = std::mem::take(&mut self.may_split);
        self.run(&aggregation.body);
        self.may_split = may_split;
        let result = std::mem::replace(&mut self.accumulator, outer).value;
        let memos = &mut self.memos[aggregation.id];
        if memos.len() == MAX_MEMOS {
            memos.clear();
        }
        memos.insert(inputs, result);
        result.filter(|_| self.runaway.is_none())
    }

    #[inline(never)]
    fn fold(
        &mut self,
        aggregator: Aggregator,
        target: &Code,
        counted: Option<&[Register]>,
    ) -> Outcome {
        let Some(value) = self.value(target) else {
            return Outcome::Nothing;
        };
        if let Some(counted) = counted {
            let solution = self.key(counted.iter().copied());
            if !self.accumulator.seen.insert(solution) {
                return Outcome::Solved;
            }
            if self.accumulator.seen.len() > self.most_seen {
                self.most_seen += 1;
                let budget = self.output.sink.budget;
                if let Err(why) = budget.spend_values(VALUES_PER_KEY + counted.len()) {
                    return self.stop_on(Err(why), Outcome::Stopped);
                }
            }
        }
        self.accumulator.value = Some(match (aggregator, self.accumulator.value) {
            (Aggregator::Count | Aggregator::Sum, Some(total)) => total.wrapping_add(value),
            (Aggregator::Min, Some(best))
                if self.order(target.kind, best, value) == Ordering::Less =>
            {
                best
            }
            (Aggregator::Max, Some(best))
                if self.order(target.kind, best, value) == Ordering::Greater =>
            {
                best
            }
            _ => value,
        });
        Outcome::Solved
    }
}

#[cold]
fn is_before(source: &Source, row: usize, round: u32) -> bool {
    matches!(source, Source::Table { table, .. } if table.round(row) < Some(round))
}
