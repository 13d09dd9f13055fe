//! What has changed in a table since it was sorted.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Value;

/// Rows that were added, and marks on those that have gone. The sorted rows and their indexes stay
/// as they are, so a change costs the same in a table of any size.
#[derive(Debug, Default)]
pub(super) struct Patch {
    /// The added rows in order of arrival. Their ids follow those of the sorted rows.
    pub values: Vec<Value>,
    /// For each column, the ids of the added rows by their value there.
    by_column: Vec<FxHashMap<Value, SmallVec<[u32; 2]>>>,
    /// A bit for each id, as far as the last that has gone.
    gone: Vec<u64>,
    pub gone_count: usize,
}

impl Patch {
    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.gone_count == 0
    }

    #[inline]
    pub fn is_gone(&self, id: usize) -> bool {
        (self.gone.get(id / 64)).is_some_and(|word| word & (1 << (id % 64)) != 0)
    }

    pub fn set_gone(&mut self, id: usize, is_gone: bool) {
        if self.is_gone(id) == is_gone {
            return;
        }
        if self.gone.len() <= id / 64 {
            self.gone.resize(id / 64 + 1, 0);
        }
        self.gone[id / 64] ^= 1 << (id % 64);
        match is_gone {
            true => self.gone_count += 1,
            false => self.gone_count -= 1,
        }
    }

    pub fn add(&mut self, id: usize, row: &[Value]) {
        self.values.extend_from_slice(row);
        self.by_column.resize_with(row.len(), FxHashMap::default);
        for (ids, &value) in self.by_column.iter_mut().zip(row) {
            ids.entry(value).or_default().push(id as u32);
        }
    }

    /// The ids of added rows that have the rarest of some values. `None` if no value is given.
    #[inline]
    pub fn find(&self, key: impl Iterator<Item = (usize, Value)>) -> Option<&[u32]> {
        let mut fewest: Option<&[u32]> = None;
        for (column, value) in key {
            let Some(ids) = self.by_column.get(column).and_then(|it| it.get(&value)) else {
                return Some(&[]);
            };
            if fewest.is_none_or(|it| ids.len() < it.len()) {
                fewest = Some(ids);
            }
        }
        fewest
    }

    /// Forgets the added rows, which have these ids.
    pub fn forget_added(&mut self, ids: std::ops::Range<usize>) {
        ids.for_each(|id| self.set_gone(id, false));
        self.values = Vec::new();
        self.by_column = Vec::new();
    }
}
