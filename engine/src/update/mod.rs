//! Keeps evaluated tables right when the input changes.
//!
//! Tables change in place, one at a time, in the order of the strata. Just before a table changes,
//! each rule that reads it tells which of its heads rest on what is about to change, and just
//! after, which heads it can newly derive. Those heads are *suspects*. Whatever differs between the
//! old input and the new one differs across one of these single changes, so no head is missed.
//! When its own stratum's turn comes, a suspect is kept if the rules still derive it.

mod questions;
mod readers;
mod recursion;
mod redo;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use self::questions::Questions;
use crate::Value;
use crate::eval::profile::Profiler;
use crate::eval::strings::Strings;
use crate::eval::{EvalError, Facts, Options};
use crate::program::{Program, RelationId};
use crate::storage::sort::sort_distinct;
use crate::storage::{Table, TableCell};

/// Planning a rule anew costs about as much as looking at this many rows.
const STEPS_PER_PLAN: u64 = 1000;

/// How the rows of one relation change. A nullary relation's row is one zero.
#[derive(Clone, Debug)]
pub struct Change {
    /// The relation.
    pub relation: RelationId,
    /// The rows that it loses, end to end.
    pub removed: Vec<Value>,
    /// The rows that it gains, none of which is among those that it loses.
    pub added: Vec<Value>,
}

pub(crate) struct Update<'a> {
    pub program: &'a Program,
    pub tables: &'a mut [TableCell],
    pub constants: &'a [Value],
    pub strings: &'a Strings<'a>,
    pub facts: &'a dyn Facts,
    pub options: &'a Options,
    pub profiler: &'a Profiler,
    pub questions: &'a mut Questions,
    /// The strata that a change has reached, and that have not had their turn.
    pub strata: BTreeMap<usize, Pending>,
}

#[derive(Default)]
pub(crate) struct Pending {
    input: Vec<Change>,
    suspects: BTreeMap<RelationId, Vec<Value>>,
    /// The rows that may still be looked at on its behalf. `None` once they have run out.
    allowance: Option<u64>,
}

/// Following a change into a stratum has cost more than deriving that stratum again would.
struct TooCostly;

impl Update<'_> {
    pub fn run(mut self, changes: Vec<Change>) -> Result<(), EvalError> {
        for change in changes {
            if self.tables[change.relation.index()].get().is_some() {
                self.pending(change.relation).input.push(change);
            }
        }
        while let Some((&index, _)) = self.strata.first_key_value() {
            let changes = match self.follow(index) {
                Ok(changes) if self.is_within_limit(&changes) => changes,
                _ => self.redo(index)?,
            };
            self.strata.remove(&index);
            changes.into_iter().for_each(|change| self.apply(change));
        }
        Ok(())
    }

    /// How a stratum's tables must change. Their rows are left as they were.
    fn follow(&mut self, index: usize) -> Result<Vec<Change>, TooCostly> {
        let stratum = &self.program.0.strata[index];
        let relation = stratum.relations[0];
        let pending = self.pending(relation);
        pending.allowance.ok_or(TooCostly)?;
        let input = std::mem::take(&mut pending.input);
        let mut suspects = std::mem::take(&mut pending.suspects);
        if self.program.keeps_rounds(stratum) {
            return self.follow_rounds(input, suspects);
        }
        let Some(suspects) = suspects.remove(&relation) else {
            return Ok(input);
        };
        let width = self.table(relation).width();
        let suspects = sort_distinct(suspects, width);
        let support = self.support(relation, suspects, u32::MAX)?;
        let change = Change {
            relation,
            removed: support.underived,
            added: support.derived,
        };
        Ok(vec![change])
    }

    /// Only a whole evaluation can name the rule that passes the limit.
    fn is_within_limit(&self, changes: &[Change]) -> bool {
        changes.iter().all(|change| {
            let table = self.table(change.relation);
            let rows = table.len() + change.added.len() / table.width();
            rows <= self.options.tuple_limit || !self.program.relation(change.relation).has_rules()
        })
    }

    fn pending(&mut self, relation: RelationId) -> &mut Pending {
        let (program, index) = (self.program, self.program.stratum_of(relation));
        let cost = self.table(relation).cost;
        self.strata.entry(index).or_insert_with(|| {
            let relations = program.0.strata[index].relations.iter();
            let rules: usize = relations.map(|&id| program.relation(id).rules.len()).sum();
            Pending {
                allowance: Some(cost + STEPS_PER_PLAN * rules as u64),
                ..Pending::default()
            }
        })
    }

    fn table(&self, relation: RelationId) -> &Table {
        self.tables[relation.index()]
            .get()
            .expect("only evaluated relations change")
    }

    fn table_mut(&mut self, relation: RelationId) -> &mut Table {
        let table = self.tables[relation.index()].get_mut();
        (table.and_then(Arc::get_mut)).expect("no plan that is kept holds a table")
    }

    fn holds(&self, relation: RelationId, row: &[Value]) -> bool {
        let table = self.table(relation);
        table.contains(&row[..table.arity()])
    }
}
