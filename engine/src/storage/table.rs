//! A complete relation.

use std::ops::Range;
use std::slice::ChunksExact;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::patch::Patch;
use super::sort::sort_distinct;
use super::{Columns, Index, RowIds, Statistics};
use crate::Value;

/// The rows of an evaluated relation: distinct, and sorted by their values as unsigned numbers.
#[derive(Debug)]
pub struct Table {
    arity: usize,
    values: Vec<Value>,
    /// The round in which each row appeared. Empty if all were input, or all came from one round of
    /// rules.
    rounds: Vec<u32>,
    primary: Arc<Index>,
    secondary: Mutex<Vec<Arc<Index>>>,
    statistics: OnceLock<Statistics>,
    patch: Patch,
    /// The rows that were looked at and written to derive its stratum.
    pub(crate) cost: u64,
}

impl Table {
    /// Takes rows in any order, with repeats.
    pub(crate) fn new(arity: usize, values: Vec<Value>) -> Self {
        Self::from_sorted(arity, sort_distinct(values, arity.max(1)), Vec::new())
    }

    pub(super) fn from_sorted(arity: usize, mut values: Vec<Value>, rounds: Vec<u32>) -> Self {
        values.shrink_to_fit();
        let primary = Arc::new(Index::new(Columns::new()));
        Self {
            arity,
            values,
            rounds,
            primary,
            secondary: Mutex::default(),
            statistics: OnceLock::new(),
            patch: Patch::default(),
            cost: 0,
        }
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.ids().end - self.patch.gone_count
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of columns.
    pub fn arity(&self) -> usize {
        self.arity
    }

    /// All rows.
    pub fn rows(&self) -> Rows<'_> {
        self.rows_with(&[])
    }

    /// The rows that start with these values. The first is found in constant time, the others by
    /// bisection.
    pub fn rows_with(&self, prefix: &[Value]) -> Rows<'_> {
        let ids = self.sorted_with(prefix);
        let values = &self.values[ids.get(0) * self.width()..][..ids.len() * self.width()];
        let added = self.added_with(prefix.iter().copied().enumerate());
        let is_wanted = |&id: &usize| !self.is_gone(id) && self.row(id).starts_with(prefix);
        let is_whole = self.patch.gone_count == 0 || ids.iter().all(|id| !self.is_gone(id));
        let rows = if is_whole && added.len() == 0 {
            Listed::Sorted(values.chunks_exact(self.width()))
        } else {
            let ids = ids.iter().chain(added.iter()).filter(is_wanted);
            let mut rows: Vec<&[Value]> = ids.map(|id| self.row(id)).collect();
            rows.sort();
            Listed::Merged(rows.into_iter())
        };
        Rows {
            rows,
            arity: self.arity,
        }
    }

    /// Whether this is one of the rows.
    pub fn contains(&self, row: &[Value]) -> bool {
        self.id_of(row).is_some()
    }

    pub(crate) fn id_of(&self, row: &[Value]) -> Option<usize> {
        self.place_of(row).filter(|&id| !self.is_gone(id))
    }

    /// The id that a row has, or had before it went.
    fn place_of(&self, row: &[Value]) -> Option<usize> {
        if row.len() != self.arity {
            return None;
        }
        self.sorted_with(row).iter().next().or_else(|| {
            let added = self.added_with(row.iter().copied().enumerate());
            added.iter().find(|&id| self.row(id).starts_with(row))
        })
    }

    fn sorted_with(&self, prefix: &[Value]) -> RowIds<'_> {
        let mut ids = match prefix.first() {
            _ if prefix.len() > self.arity => return RowIds::NONE,
            Some(&first) => self.primary.find(self, first),
            None => RowIds::Run(0..self.sorted_len()),
        };
        for (column, &value) in prefix.iter().enumerate().skip(1) {
            ids = ids.narrow(value, |row| self.value(row, column));
        }
        ids
    }

    /// Added rows, among which are all that have these values in these columns.
    #[inline]
    pub(crate) fn added_with(&self, key: impl Iterator<Item = (usize, Value)>) -> RowIds<'_> {
        if self.patch.values.is_empty() {
            return RowIds::NONE;
        }
        let all = || RowIds::Run(self.sorted_len()..self.ids().end);
        self.patch.find(key).map_or_else(all, RowIds::List)
    }

    /// Makes a row present, with the round that it has if the table keeps rounds.
    pub(crate) fn put(&mut self, row: &[Value], round: Option<u32>) {
        let id = self.place_of(&row[..self.arity]).unwrap_or_else(|| {
            let id = self.ids().end;
            self.patch.add(id, row);
            self.rounds.extend(round);
            id
        });
        self.patch.set_gone(id, false);
        if let Some(round) = round {
            self.rounds[id] = round;
        }
    }

    /// Makes a row absent. If it is put back with no round, it has the one that it had.
    pub(crate) fn take(&mut self, row: &[Value]) {
        if let Some(id) = self.place_of(&row[..self.arity]) {
            self.patch.set_gone(id, true);
        }
    }

    /// Frees the added rows that have gone again, once they outnumber the others.
    pub(crate) fn tidy(&mut self) {
        let added = self.sorted_len()..self.ids().end;
        let kept = added.clone().filter(|&id| !self.is_gone(id));
        if 2 * kept.clone().count() >= added.len() {
            return;
        }
        let kept: Vec<_> = (kept.map(|id| (self.row(id).to_vec(), self.round(id)))).collect();
        self.rounds.truncate(added.start);
        self.patch.forget_added(added);
        kept.iter().for_each(|(row, round)| self.put(row, *round));
    }

    pub(crate) fn is_patched(&self) -> bool {
        !self.patch.is_empty()
    }

    /// The ids of all rows, also of those that have gone.
    pub(crate) fn ids(&self) -> Range<usize> {
        0..(self.values.len() + self.patch.values.len()) / self.width()
    }

    #[inline]
    pub(crate) fn is_gone(&self, id: usize) -> bool {
        self.patch.is_gone(id)
    }

    #[inline]
    pub(crate) fn row(&self, id: usize) -> &[Value] {
        let start = id * self.width();
        match start.checked_sub(self.values.len()) {
            None => &self.values[start..][..self.width()],
            Some(start) => &self.patch.values[start..][..self.width()],
        }
    }

    /// The number of rows that the indexes know.
    pub(crate) fn sorted_len(&self) -> usize {
        self.values.len() / self.width()
    }

    pub(crate) fn width(&self) -> usize {
        self.arity.max(1)
    }

    /// The sorted rows.
    pub(crate) fn values(&self) -> &[Value] {
        &self.values
    }

    #[inline]
    pub(crate) fn value(&self, row: usize, column: usize) -> Value {
        self.values[row * self.width() + column]
    }

    /// Round 0 holds the input. Inline facts, and rules that read only earlier strata, make round
    /// 1.
    pub(crate) fn round(&self, row: usize) -> Option<u32> {
        self.rounds.get(row).copied()
    }

    /// The shared index that orders rows by these columns.
    pub(crate) fn index(&self, key: &[usize]) -> Arc<Index> {
        let columns = Index::columns_for(key);
        if columns.is_empty() {
            return Arc::clone(&self.primary);
        }
        let mut indexes = self
            .secondary
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = indexes.iter().find(|index| index.columns[..] == *columns) {
            return Arc::clone(index);
        }
        let index = Arc::new(Index::new(columns.into()));
        indexes.push(Arc::clone(&index));
        index
    }

    /// How many rows have all these values in these columns, if one of them is too rare for the
    /// sample. Rules start from rare constants, so the index that this builds is seldom wasted.
    pub(crate) fn count_rare(&self, constants: &[(usize, Value)]) -> Option<usize> {
        let share = |constant: &(usize, Value)| self.statistics().share_with(&[*constant]);
        let rarest = constants
            .iter()
            .min_by(|left, right| share(left).total_cmp(&share(right)))?;
        if self.is_patched() || self.statistics().has_sampled(*rarest) {
            return None;
        }
        let index = self.index(&[rarest.0]);
        let ids = index.find(self, rarest.1);
        let matches = |&row: &usize| {
            constants
                .iter()
                .all(|&(column, value)| self.value(row, column) == value)
        };
        Some(ids.iter().filter(matches).count())
    }

    pub(crate) fn statistics(&self) -> &Statistics {
        self.statistics
            .get_or_init(|| Statistics::new(&self.values, self.width()))
    }
}

/// Some rows of a [`Table`], in order.
#[derive(Clone, Debug)]
pub struct Rows<'a> {
    rows: Listed<'a>,
    arity: usize,
}

#[derive(Clone, Debug)]
enum Listed<'a> {
    Sorted(ChunksExact<'a, Value>),
    Merged(std::vec::IntoIter<&'a [Value]>),
}

impl<'a> Iterator for Rows<'a> {
    type Item = &'a [Value];

    fn next(&mut self) -> Option<&'a [Value]> {
        let row = match &mut self.rows {
            Listed::Sorted(rows) => rows.next(),
            Listed::Merged(rows) => rows.next(),
        };
        row.map(|row| &row[..self.arity])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.rows {
            Listed::Sorted(rows) => rows.size_hint(),
            Listed::Merged(rows) => rows.size_hint(),
        }
    }
}

impl ExactSizeIterator for Rows<'_> {}
