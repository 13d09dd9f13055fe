//! How relations are stored.
//!
//! Rows lie end to end in one vector. A [`Table`] is complete, sorted and shared; a [`Growing`]
//! relation belongs to the stratum that is deriving it. Later changes to a table are kept beside
//! its sorted rows. A row is never narrower than one value: a nullary relation stores a zero.

mod directory;
mod growing;
mod index;
mod patch;
mod row_set;
pub(crate) mod sort;
mod statistics;
mod table;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

pub(crate) use growing::{Growing, Window};
pub(crate) use index::Index;
pub(crate) use statistics::Statistics;
pub use table::{Rows, Table};

/// Where a relation's table is put once it is complete.
pub(crate) type TableCell = OnceLock<Arc<Table>>;

/// Positions of columns.
pub(crate) type Columns = SmallVec<[usize; 4]>;

/// The numbers of the rows that a look-up found.
#[derive(Clone, Debug)]
pub(crate) enum RowIds<'a> {
    Run(Range<usize>),
    List(&'a [u32]),
}

impl RowIds<'_> {
    pub const NONE: Self = RowIds::Run(0..0);

    pub fn len(&self) -> usize {
        match self {
            RowIds::Run(run) => run.len(),
            RowIds::List(list) => list.len(),
        }
    }

    pub fn slice(&self, part: Range<usize>) -> Self {
        match self {
            RowIds::Run(run) => RowIds::Run(run.start + part.start..run.start + part.end),
            RowIds::List(list) => RowIds::List(&list[part]),
        }
    }

    #[inline]
    pub fn get(&self, position: usize) -> usize {
        match self {
            RowIds::Run(run) => run.start + position,
            RowIds::List(list) => list[position] as usize,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).map(|position| self.get(position))
    }

    /// Those for which `read` gives `wanted`. It must give ascending values.
    pub fn narrow(&self, wanted: u32, read: impl Fn(usize) -> u32) -> Self {
        let start = partition_point(0..self.len(), |position| read(self.get(position)) < wanted);
        let end = partition_point(start..self.len(), |position| {
            read(self.get(position)) == wanted
        });
        self.slice(start..end)
    }
}

fn partition_point(mut range: Range<usize>, is_before: impl Fn(usize) -> bool) -> usize {
    while !range.is_empty() {
        let middle = range.start + range.len() / 2;
        if is_before(middle) {
            range.start = middle + 1;
        } else {
            range.end = middle;
        }
    }
    range.start
}

/// Evaluates `$fixed` with the constant `$n` equal to a common row width, or else `$other`.
macro_rules! with_width {
    ($width:expr, $n:ident => $fixed:expr, _ => $other:expr) => {
        with_width!(@arms $width, $n, $fixed, $other, 1 2 3 4 5 6)
    };
    (@arms $width:expr, $n:ident, $fixed:expr, $other:expr, $($size:literal)*) => {
        match $width {
            $($size => {
                const $n: usize = $size;
                $fixed
            })*
            _ => $other,
        }
    };
}
use with_width;
