//! Follows a change through a recursive stratum, in the order of its rounds.
//!
//! Rows in a cycle would keep each other for ever. So every row has a derivation whose premises are
//! from earlier rounds than its own, and a suspect stays only if it still has one. Otherwise it
//! goes, and comes back in a later round if it has any derivation at all. What a round decides is
//! final, since it rests on earlier rounds alone.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::questions::Question;
use super::{Change, TooCostly, Update};
use crate::Value;
use crate::program::RelationId;
use crate::storage::sort::sort_distinct;

#[derive(Default)]
struct Work {
    /// The rows to look at in each round.
    due: BTreeMap<(u32, RelationId), Vec<Value>>,
    /// The rows that have been put or taken, each with whether it held at the start.
    touched: BTreeMap<RelationId, FxHashMap<Box<[Value]>, bool>>,
}

impl Work {
    fn schedule(&mut self, round: u32, relation: RelationId, row: &[Value]) {
        let due = self.due.entry((round, relation)).or_default();
        due.extend_from_slice(row);
    }

    fn touch(&mut self, relation: RelationId, row: &[Value], held: bool) {
        let touched = self.touched.entry(relation).or_default();
        touched.entry(row.into()).or_insert(held);
    }
}

impl Update<'_> {
    /// Leaves each table with the rows that it had, and with the rounds that it is to have.
    pub(super) fn follow_rounds(
        &mut self,
        input: Vec<Change>,
        suspects: BTreeMap<RelationId, Vec<Value>>,
    ) -> Result<Vec<Change>, TooCostly> {
        let mut work = Work::default();
        let outcome = self.settle(input, suspects, &mut work);
        let changes = work.touched.into_iter().map(|(relation, touched)| {
            let (mut removed, mut added) = (Vec::new(), Vec::new());
            for (row, held) in touched {
                match (held, self.holds(relation, &row)) {
                    (true, false) => {
                        self.table_mut(relation).put(&row, None);
                        removed.extend(row);
                    }
                    (false, true) => {
                        self.table_mut(relation).take(&row);
                        added.extend(row);
                    }
                    _ => {}
                }
            }
            Change {
                relation,
                removed,
                added,
            }
        });
        let changes = changes.collect();
        outcome.map(|()| changes)
    }

    fn settle(
        &mut self,
        input: Vec<Change>,
        suspects: BTreeMap<RelationId, Vec<Value>>,
        work: &mut Work,
    ) -> Result<(), TooCostly> {
        for change in input {
            let relation = change.relation;
            self.withdraw(relation, &change.removed, 0, work)?;
            self.admit(relation, &change.added, 0, work)?;
            self.suspect(relation, &change.removed, 0, work);
        }
        for (relation, rows) in suspects {
            self.suspect(relation, &rows, 0, work);
        }
        while let Some(((round, relation), rows)) = work.due.pop_first() {
            let width = self.table(relation).width();
            let rows = sort_distinct(rows, width);
            let is_open =
                |row: &&[Value]| self.round_of(relation, row).is_none_or(|it| it == round);
            let rows = rows.chunks_exact(width).filter(is_open);
            let now = self.support(relation, rows.flatten().copied().collect(), round)?;
            let [lost, gained] =
                [(&now.underived, true), (&now.derived, false)].map(|(rows, held)| {
                    let rows = rows.chunks_exact(width);
                    let changed = rows.filter(|row| self.holds(relation, row) == held);
                    changed.flatten().copied().collect::<Vec<Value>>()
                });
            self.withdraw(relation, &lost, round, work)?;
            self.admit(relation, &gained, round, work)?;
            let later = self.support(relation, now.underived, u32::MAX)?;
            for (row, due) in later.derived.chunks_exact(width).zip(later.rounds) {
                work.schedule(due.max(round + 1), relation, row);
            }
        }
        Ok(())
    }

    fn withdraw(
        &mut self,
        relation: RelationId,
        rows: &[Value],
        round: u32,
        work: &mut Work,
    ) -> Result<(), TooCostly> {
        for (head, rows) in self.consequences(relation, rows)? {
            for row in rows.chunks_exact(self.table(head).width()) {
                if let Some(own) = self.round_of(head, row).filter(|&own| own > round) {
                    work.schedule(own, head, row);
                }
            }
        }
        for row in rows.chunks_exact(self.table(relation).width()) {
            work.touch(relation, row, self.holds(relation, row));
            self.table_mut(relation).take(row);
        }
        Ok(())
    }

    fn admit(
        &mut self,
        relation: RelationId,
        rows: &[Value],
        round: u32,
        work: &mut Work,
    ) -> Result<(), TooCostly> {
        for row in rows.chunks_exact(self.table(relation).width()) {
            work.touch(relation, row, self.holds(relation, row));
            self.table_mut(relation).put(row, Some(round));
        }
        for (head, rows) in self.consequences(relation, rows)? {
            for row in rows.chunks_exact(self.table(head).width()) {
                if !self.holds(head, row) {
                    work.schedule(round + 1, head, row);
                }
            }
        }
        Ok(())
    }

    /// A row that holds is looked at in its own round, and any other as soon as can be.
    fn suspect(&self, relation: RelationId, rows: &[Value], after: u32, work: &mut Work) {
        for row in rows.chunks_exact(self.table(relation).width()) {
            let round = self.round_of(relation, row).unwrap_or(after + 1);
            if round > after {
                work.schedule(round, relation, row);
            }
        }
    }

    /// What the stratum's own rules derive from some of its rows.
    fn consequences(
        &mut self,
        relation: RelationId,
        rows: &[Value],
    ) -> Result<Vec<(RelationId, Vec<Value>)>, TooCostly> {
        let (program, mut heads) = (self.program, Vec::new());
        for position in 0..self.questions.readers_of(relation).len() {
            let reader = self.questions.readers_of(relation)[position];
            if program.stratum_of(reader.head) == program.stratum_of(relation) {
                let rows = self.ask(reader.rule, Question::Heads(reader.atom), rows)?;
                heads.push((reader.head, rows));
            }
        }
        Ok(heads)
    }

    fn round_of(&self, relation: RelationId, row: &[Value]) -> Option<u32> {
        let table = self.table(relation);
        table.round(table.id_of(&row[..table.arity()])?)
    }
}
