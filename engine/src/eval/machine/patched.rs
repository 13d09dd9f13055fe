//! Scans a table that has changed since it was sorted, or that may yet change.

use super::{Machine, Outcome, SHORT_RUN};
use crate::plan::{Scan, Step, Stop};
use crate::program::RelationId;
use crate::storage::{Index, RowIds, Table};

impl Machine<'_> {
    /// Runs `rest` for each matching row.
    #[inline(never)]
    pub(super) fn scan_patched(
        &mut self,
        scan: &Scan,
        (relation, index): (RelationId, &Index),
        rest: &[Step],
    ) -> Outcome {
        let table = self.context.tables[relation.index()]
            .get()
            .expect("a plan reads only complete tables");
        let key = scan.key.iter();
        let key = key.map(|&(column, register)| (column, self.registers[register]));
        let mut sorted = match key.clone().next() {
            Some((_, value)) => index.find(table, value),
            None => RowIds::Run(0..table.sorted_len()),
        };
        for (column, value) in key.clone().skip(1) {
            if sorted.len() > SHORT_RUN {
                sorted = sorted.narrow(value, |row| table.value(row, column));
            }
        }
        let enough = match scan.stop {
            Stop::Never if !rest.is_empty() => Outcome::Stopped,
            _ => Outcome::Solved,
        };
        let mut outcome = Outcome::Nothing;
        for ids in [sorted, table.added_with(key)] {
            for position in 0..ids.len() {
                if self.is_spent() {
                    return Outcome::Stopped;
                }
                if self.accepts_patched(scan, table, ids.get(position)) {
                    outcome = outcome.max(self.run(rest));
                    if outcome >= enough {
                        return outcome;
                    }
                }
            }
        }
        outcome
    }

    #[inline(always)]
    fn accepts_patched(&mut self, scan: &Scan, table: &Table, id: usize) -> bool {
        if table.is_gone(id) || !self.matches(scan, table.row(id)) {
            return false;
        }
        if let Some((before, after)) = scan.height {
            let round = table.round(id).unwrap_or_default();
            self.registers[after] = self.registers[before].max(round);
            return round < self.context.horizon;
        }
        (scan.before_round).is_none_or(|round| table.round(id) < Some(round))
    }
}
