//! Changes one table, and finds the suspects of the later strata that read it.

use rustc_hash::FxHashMap;

use super::questions::{Question, Reader};
use super::{Change, TooCostly, Update};
use crate::Value;
use crate::bits::Bits;
use crate::rule::Usage;
use crate::storage::sort::sort_distinct;

/// A change as an atom sees it that ignores some columns. Where a row only moves to another line,
/// say, most atoms see none.
struct View {
    removed: Vec<Value>,
    added: Vec<Value>,
}

impl Update<'_> {
    pub(super) fn apply(&mut self, change: Change) {
        let relation = change.relation;
        let width = self.table(relation).width();
        let [removed, added] =
            [(change.removed, true), (change.added, false)].map(|(rows, held)| {
                let rows = rows.chunks_exact(width);
                let real = rows.filter(|row| self.holds(relation, row) == held);
                real.flatten().copied().collect::<Vec<Value>>()
            });
        if removed.is_empty() && added.is_empty() {
            return;
        }
        let stratum = self.program.stratum_of(relation);
        let mut views: FxHashMap<Bits, View> = FxHashMap::default();
        let mut readers = self.questions.readers_of(relation).to_vec();
        readers.retain(|reader| {
            let is_evaluated = self.tables[reader.head.index()].get().is_some();
            is_evaluated && self.program.stratum_of(reader.head) != stratum
        });
        for reader in &readers {
            let view = || View::new(&removed, &added, width, reader.ignored);
            views.entry(reader.ignored).or_insert_with(view);
        }
        let mut groups: Vec<Option<Vec<Value>>> = vec![None; readers.len()];
        for is_done in [false, true] {
            if is_done {
                let table = self.table_mut(relation);
                (removed.chunks_exact(width)).for_each(|row| table.take(row));
                (added.chunks_exact(width)).for_each(|row| table.put(row, None));
                table.tidy();
            }
            for (reader, groups) in readers.iter().zip(&mut groups) {
                if let Ok(heads) = self.suspects(reader, &views[&reader.ignored], groups, is_done)
                    && !heads.is_empty()
                {
                    let suspects = &mut self.pending(reader.head).suspects;
                    suspects.entry(reader.head).or_default().extend(heads);
                }
            }
        }
    }

    /// The heads that a rule derives through the changing rows, before the change or after it.
    fn suspects(
        &mut self,
        reader: &Reader,
        view: &View,
        groups: &mut Option<Vec<Value>>,
        is_done: bool,
    ) -> Result<Vec<Value>, TooCostly> {
        let seeds = match (reader.usage, is_done) {
            (Usage::Positive, false) | (Usage::Negated, true) => &view.removed,
            (Usage::Positive, true) | (Usage::Negated, false) => &view.added,
            (Usage::Aggregated, _) => match groups {
                Some(groups) => groups,
                None => {
                    let rows = [&view.removed[..], &view.added].concat();
                    groups.insert(self.ask(reader.rule, Question::Groups(reader.atom), &rows)?)
                }
            },
        };
        self.ask(reader.rule, Question::Heads(reader.atom), seeds)
    }
}

impl View {
    fn new(removed: &[Value], added: &[Value], width: usize, ignored: Bits) -> Self {
        let [removed, added] = [removed, added].map(|rows| {
            let mut rows = rows.to_vec();
            for column in ignored.iter() {
                let cells = rows.iter_mut().skip(column).step_by(width);
                cells.for_each(|cell| *cell = 0);
            }
            sort_distinct(rows, width)
        });
        Self {
            removed: without(&removed, &added, width),
            added: without(&added, &removed, width),
        }
    }
}

/// Those of some sorted rows that are not among other sorted rows.
pub(super) fn without(rows: &[Value], others: &[Value], width: usize) -> Vec<Value> {
    let mut others = others.chunks_exact(width).peekable();
    let is_kept = |row: &&[Value]| {
        while others.next_if(|other| other < row).is_some() {}
        others.peek() != Some(row)
    };
    let kept = rows.chunks_exact(width).filter(is_kept);
    kept.flatten().copied().collect()
}
