//! Turns a conjunction into nested loops over indexes.
//!
//! [`estimate`] predicts what one condition costs, [`order`] searches for the cheapest order of all
//! of them, and [`build`] writes that order out as [`Step`]s.

mod build;
mod estimate;
mod order;

use std::fmt::Write;
use std::sync::Arc;

pub(crate) use self::build::{Request, Seeds, plan};
use crate::Value;
use crate::operator::{Aggregator, Comparison, Functor};
use crate::program::{Kind, Program, RelationId};
use crate::rule::Constant;
use crate::source::Span;
use crate::storage::{Growing, Index, Statistics, Table, TableCell, Window};

/// A position among a machine's values: first the rule's variables, then its constants.
pub(crate) type Register = usize;

/// Columns, each with the register that it is compared with or stored in.
pub(crate) type Pairs = Vec<(usize, Register)>;

/// The relations that a plan can read.
pub(crate) struct Catalog<'a> {
    pub tables: &'a [TableCell],
    /// The relations of the stratum under evaluation, in ascending order.
    pub growing_ids: &'a [RelationId],
    pub growing: &'a mut [Growing],
    /// The symbol for each of the program's strings.
    pub strings: &'a [Value],
}

impl<'a> Catalog<'a> {
    pub fn of_tables(tables: &'a [TableCell], strings: &'a [Value]) -> Self {
        Self {
            tables,
            growing_ids: &[],
            growing: &mut [],
            strings,
        }
    }

    fn slot(&self, relation: RelationId) -> Option<usize> {
        self.growing_ids.binary_search(&relation).ok()
    }

    fn table(&self, relation: RelationId) -> &'a Arc<Table> {
        self.tables[relation.index()]
            .get()
            .expect("a stratum runs after all that it reads")
    }

    /// A relation's size now, and its statistics, which may date from when it was half that.
    fn statistics(&self, relation: RelationId) -> (usize, &Statistics) {
        match self.slot(relation) {
            Some(slot) => (self.growing[slot].len(), self.growing[slot].statistics()),
            None => (
                self.table(relation).len(),
                self.table(relation).statistics(),
            ),
        }
    }

    pub fn value(&self, constant: Constant) -> Value {
        match constant {
            Constant::Number(number) => number as Value,
            Constant::Text(text) => self.strings[text as usize],
        }
    }
}

#[derive(Debug)]
pub(crate) struct Plan {
    /// Each runs inside the loops of those before it. The last is [`Step::Emit`].
    pub steps: Vec<Step>,
    /// The registers at the start.
    pub registers: Vec<Value>,
    /// The growing relations' indexes that it probes, by slot and number.
    pub indexes: Vec<(usize, usize)>,
    /// Roughly the number of rows that it will visit.
    pub cost: f64,
    pub aggregates: usize,
    /// The conditions in the chosen order, for people.
    notes: Vec<Note>,
}

#[derive(Debug)]
struct Note {
    span: Span,
    method: &'static str,
    is_distinct: bool,
    rows: f64,
}

impl Plan {
    /// The number of values in each row that it emits.
    pub fn width(&self) -> usize {
        match self.steps.last() {
            Some(Step::Emit(registers)) => registers.len(),
            _ => unreachable!("a plan ends by emitting"),
        }
    }

    /// One line for each condition: how it runs, its text, and the rows expected after it.
    pub fn describe(&self, program: &Program) -> String {
        let mut text = String::new();
        for Note {
            span,
            method,
            is_distinct,
            rows,
        } in &self.notes
        {
            let condition = program
                .text(*span)
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            let distinct = if *is_distinct { " distinct" } else { "" };
            let _ = writeln!(text, "{method:<9} {condition}  ~{rows:.0}{distinct}");
        }
        text
    }
}

#[derive(Debug)]
pub(crate) enum Step {
    /// Loops over matching rows.
    Scan(Scan),
    /// Goes on only if no row matches.
    Absent(Scan),
    /// Goes on only if two registers are equal, or only if they are not.
    Same(Register, Register, bool),
    Compare(Comparison, Code, Code),
    Store(Destination, Code),
    Range(Destination, Vec<Code>),
    Aggregate(Box<Aggregation>),
    Never,
    /// Ends a plan: outputs these registers as a row.
    Emit(Vec<Register>),
    /// Ends an aggregate's body: adds a value, once for each combination of values in the listed
    /// registers.
    Fold(Aggregator, Code, Option<Vec<Register>>),
}

/// Where a computed value goes. If the register has a value already, the two must agree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Destination {
    pub register: Register,
    pub is_bound: bool,
}

#[derive(Debug)]
pub(crate) struct Aggregation {
    /// Numbers it within its plan.
    pub id: usize,
    pub aggregator: Aggregator,
    pub inputs: Vec<Register>,
    pub body: Vec<Step>,
    pub result: Destination,
}

#[derive(Debug)]
pub(crate) struct Scan {
    pub source: Source,
    /// What to look up. Empty for a pass over all rows.
    pub key: Pairs,
    pub stores: Pairs,
    /// Tested after the stores, so that a variable repeated in the atom is just another check.
    pub checks: Pairs,
    /// For a proof: only rows from before this round match.
    pub before_round: Option<u32>,
    /// A register with the latest round of the rows matched so far, and one for that with this row.
    pub height: Option<(Register, Register)>,
    pub stop: Stop,
    /// Roughly the rows that later steps visit for each row here.
    pub work: f64,
}

#[derive(Debug)]
pub(crate) enum Source {
    Table {
        table: Arc<Table>,
        index: Arc<Index>,
    },
    /// A table as it is when the plan runs. The index knows only its sorted rows.
    Patched {
        relation: RelationId,
        index: Arc<Index>,
    },
    /// The rows that the plan is given when it runs.
    Seeds { width: usize },
    Growing {
        slot: usize,
        index: Option<usize>,
        window: Window,
    },
    /// The distinct rows that these steps emit.
    Stage(Vec<Step>),
    /// The key is a whole row of a growing relation.
    Member { slot: usize },
}

/// When a loop may end early, because going on could only repeat output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Never,
    /// It binds nothing, so one matching row is as good as all.
    AtFirstMatch,
    /// The output is already bound, so what remains only asks whether a solution exists.
    AtFirstSolution,
}

/// An expression over registers.
#[derive(Debug)]
pub(crate) struct Code {
    pub kind: Kind,
    pub operation: Operation,
}

#[derive(Debug)]
pub(crate) enum Operation {
    Load(Register),
    Call(Functor, Vec<Code>),
}
