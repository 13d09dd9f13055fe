//! Finds values that satisfy some of a rule's conditions, over complete relations.

use super::{Binding, Tuple};
use crate::Value;
use crate::bits::Bits;
use crate::eval::Database;
use crate::eval::budget::Budget;
use crate::eval::machine::{self, Context};
use crate::eval::output::Sink;
use crate::eval::strings::Strings;
use crate::plan::{self, Catalog, Request};
use crate::program::{Kind, RelationId};
use crate::rule::{Atom, Condition, Rule, Term, VariableId};
use crate::storage::RowIds;

/// With more solutions than this, the first one found is used instead of the least.
const MAX_COMPARED: usize = 100_000;

/// A value for some of a rule's variables.
pub(super) type Assignment = Vec<Option<Value>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    Least,
    Any,
}

pub(super) struct Solver<'a> {
    database: &'a Database,
    strings: Strings<'a>,
    /// These relations are read only as they were before this round.
    horizon: Option<(&'a [RelationId], u32)>,
}

impl<'a> Solver<'a> {
    pub fn new(database: &'a Database, horizon: Option<(&'a [RelationId], u32)>) -> Self {
        Self {
            database,
            strings: Strings::new(database.symbols(), &database.patterns),
            horizon,
        }
    }

    fn catalog(&self) -> Catalog<'a> {
        Catalog::of_tables(&self.database.tables, &self.database.constants)
    }

    /// The values that make a rule's head match a pattern, if any do.
    pub fn unify_head(&self, rule: &Rule, pattern: &[Option<Value>]) -> Option<Assignment> {
        let mut assignment = vec![None; rule.variables.len()];
        for (term, wanted) in rule.head.terms.iter().zip(pattern) {
            let Some(wanted) = *wanted else { continue };
            let value = match *term {
                Term::Constant(constant) => self.catalog().value(constant),
                Term::Variable(variable) => *assignment[variable].get_or_insert(wanted),
                Term::Any => wanted,
            };
            if value != wanted {
                return None;
            }
        }
        Some(assignment)
    }

    /// Extends `given` to the variables of `conditions` so that they all hold.
    pub fn solve(
        &self,
        rule: &Rule,
        conditions: &[&Condition],
        given: &Assignment,
        choice: Choice,
    ) -> Option<Assignment> {
        let known: Vec<(VariableId, Value)> = assigned(given).collect();
        let variables = conditions
            .iter()
            .fold(Bits::default(), |all, condition| all | condition.variables);
        let output: Vec<Term> = variables.iter().map(Term::Variable).collect();
        let request = Request {
            rule,
            conditions: conditions.to_vec(),
            given: &known,
            output: &output,
            wants_one: choice == Choice::Any,
            delta: None,
            horizon: self.horizon,
            seeds: None,
        };
        let plan = plan::plan(&request, &mut self.catalog());
        let width = output.len().max(1);
        // What evaluation could afford, a proof of one of its rows can.
        let budget = Budget::new(i32::MAX as usize, 0, 0);
        let sink = Sink::new(&budget, width, MAX_COMPARED, None);
        let context = Context::new(&self.strings, &self.database.tables);
        let batches = match machine::run(&plan, context, &sink, false) {
            Ok(batches) => batches,
            Err(_) if choice == Choice::Least => {
                return self.solve(rule, conditions, given, Choice::Any);
            }
            Err(_) => return None,
        };
        let least = batches
            .iter()
            .flat_map(|batch| batch.chunks_exact(width))
            .min()?;
        let mut solution = given.clone();
        variables
            .iter()
            .zip(least)
            .for_each(|(variable, &value)| solution[variable] = Some(value));
        Some(solution)
    }

    pub fn pattern(&self, atom: &Atom, assignment: &Assignment) -> Vec<Option<Value>> {
        let value = |term: &Term| match *term {
            Term::Variable(variable) => assignment[variable],
            Term::Constant(constant) => Some(self.catalog().value(constant)),
            Term::Any => None,
        };
        atom.terms.iter().map(value).collect()
    }

    /// The first row within the horizon that matches an atom.
    pub fn first_match(&self, atom: &Atom, assignment: &Assignment) -> Option<Tuple> {
        let table = self.database.table(atom.relation)?;
        let pattern = self.pattern(atom, assignment);
        if let Some(values) = pattern.iter().copied().collect::<Option<Vec<Value>>>() {
            return table.contains(&values).then_some(Tuple {
                relation: atom.relation,
                values,
            });
        }
        let known: Vec<(usize, Value)> = assigned(&pattern).collect();
        let group =
            |&(column, _): &(usize, Value)| table.statistics().spread(column).group as usize;
        let lookup = known
            .iter()
            .copied()
            .min_by_key(group)
            .map(|(column, value)| (table.index(&[column]), value));
        let ids = match &lookup {
            Some((index, value)) => index.find(table, *value),
            None => RowIds::Run(0..table.sorted_len()),
        };
        let horizon = self
            .horizon
            .filter(|(relations, _)| relations.contains(&atom.relation));
        let matches = |&id: &usize| {
            (known.iter()).all(|&(column, value)| table.row(id)[column] == value)
                && !table.is_gone(id)
                && horizon.is_none_or(|(_, round)| table.round(id) < Some(round))
        };
        let added = table.added_with(known.iter().copied());
        let id = ids.iter().chain(added.iter()).find(matches)?;
        let values = table.row(id)[..table.arity()].to_vec();
        Some(Tuple {
            relation: atom.relation,
            values,
        })
    }

    pub fn bindings(&self, rule: &Rule, assignment: &Assignment) -> Vec<Binding> {
        let mut named: Vec<(VariableId, Value)> = assigned(assignment).collect();
        named.sort_by_key(|&(variable, _)| rule.variables[variable].span);
        let binding = |(variable, value): (VariableId, Value)| {
            let variable = &rule.variables[variable];
            let name = variable.name.clone().filter(|name| name != "_")?;
            let text = match variable.kind {
                Kind::Symbol => self.strings.text(value).into_owned(),
                Kind::Number => (value as i32).to_string(),
            };
            Some(Binding {
                name,
                kind: variable.kind,
                type_id: variable.type_id,
                value,
                text,
            })
        };
        named.into_iter().filter_map(binding).collect()
    }
}

/// The positions that have a value, with it.
pub(super) fn assigned(values: &[Option<Value>]) -> impl Iterator<Item = (usize, Value)> {
    values
        .iter()
        .enumerate()
        .filter_map(|(position, value)| Some((position, (*value)?)))
}
