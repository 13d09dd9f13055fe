//! Predicts how many rows an atom visits and yields, and picks the columns to look up.

use smallvec::SmallVec;

use super::Catalog;
use crate::Value;
use crate::bits::Bits;
use crate::rule::{Atom, Term, VariableId};
use crate::storage::{Columns, Index};

/// Walking this many rows is about as cheap as a more exact look-up.
const SHORT_RUN: f64 = 12.0;

/// The size that is assumed for rows that do not exist yet.
const UNKNOWN_ROWS: f64 = 10_000.0;

/// An atom, with the statistics of the columns that matter to it.
pub(super) struct AtomModel {
    rows: f64,
    /// The share of rows that have its constants.
    share: f64,
    constants: SmallVec<[(usize, Value); 4]>,
    columns: SmallVec<[ColumnModel; 4]>,
    is_growing: bool,
}

struct ColumnModel {
    position: usize,
    /// `None` for a constant.
    variable: Option<VariableId>,
    distinct: f64,
    group: f64,
}

impl ColumnModel {
    /// The chance that a bound value occurs here at all. It errs high, since rules tend to probe
    /// for what is there.
    fn chance_of_any(&self, domains: &[f64]) -> f64 {
        self.variable.map_or(1.0, |variable| {
            (self.distinct / domains[variable]).min(1.0).sqrt()
        })
    }
}

/// What probing an atom costs and yields, for each row that reaches it.
pub(super) struct Estimate {
    pub cost: f64,
    pub rows: f64,
    /// Paid once.
    pub index_cost: f64,
}

impl AtomModel {
    /// `fixed` gives the value of a variable that is known before the plan runs. Only `live`
    /// variables matter.
    pub fn new(
        atom: &Atom,
        live: Bits,
        fixed: &dyn Fn(VariableId) -> Option<Value>,
        catalog: &Catalog,
    ) -> Self {
        let (rows, statistics) = catalog.statistics(atom.relation);
        let rows = rows.max(1) as f64;
        let mut constants: SmallVec<[(usize, Value); 4]> = SmallVec::new();
        let mut columns = SmallVec::new();
        for (position, term) in atom.terms.iter().enumerate() {
            let (variable, value) = match *term {
                Term::Constant(constant) => (None, Some(catalog.value(constant))),
                Term::Variable(variable) if live.contains(variable) => {
                    (Some(variable), fixed(variable))
                }
                _ => continue,
            };
            columns.push(if let Some(value) = value {
                constants.push((position, value));
                let group = rows * statistics.share_with(&[(position, value)]);
                ColumnModel {
                    position,
                    variable: None,
                    distinct: 1.0,
                    group,
                }
            } else {
                let spread = statistics.spread(position);
                ColumnModel {
                    position,
                    variable,
                    distinct: spread.distinct,
                    group: spread.group,
                }
            });
        }
        Self {
            rows,
            share: statistics.share_with(&constants),
            constants,
            columns,
            is_growing: catalog.slot(atom.relation).is_some(),
        }
    }

    /// An atom that only supplies values for its variables, each of them seldom repeated.
    pub fn of_values(atom: &Atom) -> Self {
        let column = |(position, term): (usize, &Term)| match *term {
            Term::Variable(variable) => Some(ColumnModel {
                position,
                variable: Some(variable),
                distinct: UNKNOWN_ROWS,
                group: 1.0,
            }),
            _ => None,
        };
        Self {
            rows: UNKNOWN_ROWS,
            share: 1.0,
            constants: SmallVec::new(),
            columns: atom.terms.iter().enumerate().filter_map(column).collect(),
            is_growing: false,
        }
    }

    /// Replaces the estimate for rare constants by their exact count.
    pub fn count_constants(mut self, atom: &Atom, catalog: &Catalog) -> Self {
        let is_complete = !self.is_growing;
        if let Some(count) = is_complete
            .then(|| catalog.table(atom.relation).count_rare(&self.constants))
            .flatten()
        {
            self.share = count as f64 / self.rows;
        }
        self
    }

    /// The rows that have its constants. Zero is certain, not an estimate.
    pub fn matching_rows(&self) -> f64 {
        self.rows * self.share
    }

    fn known(&self, bound: Bits) -> impl Iterator<Item = &ColumnModel> + Clone {
        self.columns.iter().filter(move |column| {
            column
                .variable
                .is_none_or(|variable| bound.contains(variable))
        })
    }

    /// The columns to look up, and the rows that this finds, or `None` if that is exactly the
    /// matching rows.
    ///
    /// One selective column is preferred to an exact key, since more rules can share its index.
    pub fn key(&self, bound: Bits) -> (Columns, Option<f64>) {
        let known = self.known(bound);
        let Some(best) = known
            .clone()
            .min_by(|left, right| left.group.total_cmp(&right.group))
        else {
            return (Columns::new(), Some(self.rows));
        };
        let all: Columns = known.clone().map(|column| column.position).collect();
        if !self.is_growing {
            let prefix: Columns = (0..)
                .take_while(|position| all.contains(position))
                .collect();
            if prefix.len() == all.len() {
                return (prefix, None);
            }
            if let Some(first) = known
                .clone()
                .find(|column| column.position == 0 && column.group <= SHORT_RUN)
            {
                return (prefix, Some(first.group));
            }
        }
        if all.len() > 1 && best.group <= SHORT_RUN && !self.is_growing {
            return (Columns::from_slice(&[best.position]), Some(best.group));
        }
        let lead = if self.is_growing {
            all[0]
        } else {
            best.position
        };
        (
            std::iter::once(lead)
                .chain(all.into_iter().filter(|&position| position != lead))
                .collect(),
            None,
        )
    }

    /// `domains` holds the number of distinct values of each bound variable.
    pub fn estimate(&self, bound: Bits, domains: &[f64]) -> Estimate {
        let matches = self.matches(bound, domains);
        let (key, visited) = self.key(bound);
        let needs_index = if self.is_growing {
            !key.is_empty()
        } else {
            !Index::columns_for(&key).is_empty()
        };
        let binds = self.known(bound).count() < self.columns.len();
        let visited = visited.unwrap_or(matches);
        let visited = if binds {
            visited
        } else {
            visited / matches.max(1.0)
        };
        let found = if binds {
            matches
        } else {
            matches.min(self.chance_of_any(bound, domains))
        };
        Estimate {
            cost: if needs_index {
                1.5 + 0.7 * visited
            } else {
                1.0 + 0.3 * visited
            },
            rows: found,
            // Whether the index exists already depends on timing, and a plan must not. So each user
            // pays a part.
            index_cost: if needs_index {
                self.rows * if self.is_growing { 2.0 } else { 0.1 }
            } else {
                0.0
            },
        }
    }

    fn chance_of_any(&self, bound: Bits, domains: &[f64]) -> f64 {
        self.known(bound)
            .map(|column| column.chance_of_any(domains))
            .fold(1.0, f64::min)
    }

    /// Columns of real relations are far from independent, so each further restriction counts for
    /// less.
    fn matches(&self, bound: Bits, domains: &[f64]) -> f64 {
        let mut shares: SmallVec<[f64; 4]> = SmallVec::new();
        for column in self.known(bound) {
            if column.variable.is_some() {
                shares.push((column.group / self.rows).min(1.0) * column.chance_of_any(domains));
            }
        }
        shares.push(self.share);
        shares.sort_unstable_by(f64::total_cmp);
        self.rows
            * shares
                .iter()
                .rev()
                .fold(1.0, |weaker: f64, share| share * weaker.sqrt())
    }

    pub fn narrow_domains(&self, domains: &mut [f64]) {
        for column in &self.columns {
            if let Some(variable) = column.variable {
                domains[variable] = domains[variable]
                    .min(column.distinct)
                    .min(self.matching_rows().max(1.0));
            }
        }
    }
}
