//! Derives a stratum again from nothing, where following a change would cost more.

use super::{Change, Update};
use crate::eval::EvalError;
use crate::eval::stratum::Evaluator;
use crate::program::RelationId;
use crate::storage::Table;

impl Update<'_> {
    /// Leaves each table with the rows that it had, and with the rounds that it is to have.
    pub(super) fn redo(&mut self, index: usize) -> Result<Vec<Change>, EvalError> {
        let stratum = &self.program.0.strata[index];
        // A rule is skipped if a complete table that it reads is empty, so its own must not be.
        let own = stratum.relations.iter();
        let old: Vec<_> = own.map(|id| self.tables[id.index()].take()).collect();
        let evaluator = Evaluator {
            program: self.program,
            tables: self.tables,
            constants: self.constants,
            strings: self.strings,
            facts: self.facts,
            options: self.options,
            profiler: self.profiler,
        };
        let new = evaluator.evaluate(stratum)?;
        for (id, table) in stratum.relations.iter().zip(old) {
            self.tables[id.index()] = table.map(Into::into).unwrap_or_default();
        }
        let tables = stratum.relations.iter().zip(new);
        Ok((tables.map(|(&id, new)| self.difference(id, &new))).collect())
    }

    fn difference(&mut self, relation: RelationId, new: &Table) -> Change {
        let (old, arity) = (self.table_mut(relation), new.arity());
        old.cost = new.cost;
        let held = old.ids().filter(|&id| !old.is_gone(id));
        let removed = (held.map(|id| old.row(id))).filter(|row| !new.contains(&row[..arity]));
        let (removed, mut added) = (removed.flatten().copied().collect(), Vec::new());
        for id in new.ids() {
            let (row, round) = (new.row(id), new.round(id));
            let is_new = !old.contains(&row[..arity]);
            if round.is_some() {
                old.put(row, round);
            }
            if is_new {
                old.take(row);
                added.extend_from_slice(row);
            }
        }
        Change {
            relation,
            removed,
            added,
        }
    }
}
