//! What an update asks of a rule, each with a plan that starts from a few rows.

use std::time::Instant;

use rustc_hash::FxHashMap;

use super::readers::without;
use super::{TooCostly, Update};
use crate::Value;
use crate::bits::Bits;
use crate::eval::budget::Budget;
use crate::eval::machine::{self, Context};
use crate::eval::output::Sink;
use crate::plan::{self, Catalog, Plan, Request, Seeds};
use crate::program::{Program, RelationId};
use crate::rule::{Aggregate, Atom, Condition, Rule, RuleId, Term, Test, Usage};
use crate::storage::sort::sort_distinct;

/// The readers of each relation, and the plans that have been needed so far.
#[derive(Debug)]
pub(crate) struct Questions {
    readers: Vec<Vec<Reader>>,
    plans: FxHashMap<(RuleId, Question), Plan>,
}

/// One atom of a rule's body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reader {
    pub rule: RuleId,
    pub head: RelationId,
    /// Its position in [`Rule::atoms`].
    pub atom: usize,
    pub usage: Usage,
    /// The columns in which it has `_`.
    pub ignored: Bits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Question {
    /// From rows for an atom, or from groups if it is in an aggregate: the heads that follow.
    Heads(usize),
    /// From rows for an atom in an aggregate: the values from outside for which they may count.
    Groups(usize),
    /// From heads: those that are derived, each with the latest round of its premises.
    Support,
}

/// Some heads, sorted, by whether a rule derives them.
pub(super) struct Support {
    pub derived: Vec<Value>,
    /// The round that each derived one would have.
    pub rounds: Vec<u32>,
    pub underived: Vec<Value>,
}

impl Questions {
    pub fn new(program: &Program) -> Self {
        let mut readers = vec![Vec::new(); program.relations().count()];
        for (id, rule) in program.0.rules.iter().enumerate() {
            for (position, (atom, usage)) in rule.atoms().into_iter().enumerate() {
                let columns = 0..atom.terms.len().min(Bits::CAPACITY);
                readers[atom.relation.index()].push(Reader {
                    rule: id,
                    head: rule.head.relation,
                    atom: position,
                    usage,
                    ignored: columns.filter(|&it| atom.terms[it] == Term::Any).collect(),
                });
            }
        }
        let plans = FxHashMap::default();
        Self { readers, plans }
    }

    pub(super) fn readers_of(&self, relation: RelationId) -> &[Reader] {
        &self.readers[relation.index()]
    }
}

impl Update<'_> {
    /// Which of some sorted heads follow from rows of their stratum that are from before a round.
    pub(super) fn support(
        &mut self,
        relation: RelationId,
        mut open: Vec<Value>,
        horizon: u32,
    ) -> Result<Support, TooCostly> {
        let width = self.table(relation).width();
        let (mut derived, mut rounds) = (Vec::new(), Vec::new());
        for (rule, _) in self.program.rules_of(relation) {
            let found = self.ask_before(rule, Question::Support, &open, horizon)?;
            let start = derived.len();
            for row in found.chunks_exact(width + 1) {
                if !derived[start..].ends_with(&row[..width]) {
                    derived.extend_from_slice(&row[..width]);
                    rounds.push(row[width] + 1);
                }
            }
            if derived.len() > start {
                open = without(&open, &derived[start..], width);
            }
        }
        Ok(Support {
            derived,
            rounds,
            underived: open,
        })
    }

    /// The distinct rows of the answer, sorted.
    pub(super) fn ask(
        &mut self,
        rule: RuleId,
        question: Question,
        seeds: &[Value],
    ) -> Result<Vec<Value>, TooCostly> {
        self.ask_before(rule, question, seeds, u32::MAX)
    }

    fn ask_before(
        &mut self,
        id: RuleId,
        question: Question,
        seeds: &[Value],
        horizon: u32,
    ) -> Result<Vec<Value>, TooCostly> {
        let rule = self.program.rule(id);
        if seeds.is_empty() || !self.may_answer(rule, question, seeds) {
            return Ok(Vec::new());
        }
        let started = self.options.profile.then(Instant::now);
        let head = rule.head.relation;
        let allowance = self.pending(head).allowance.take().ok_or(TooCostly)?;
        let mut catalog = Catalog::of_tables(self.tables, self.constants);
        let plan = (self.questions.plans.entry((id, question)))
            .or_insert_with(|| plan_for(self.program, rule, question, &mut catalog));
        let width = plan.width();
        let budget = Budget::of_steps(allowance);
        let sink = Sink::new(&budget, width, self.options.tuple_limit, None);
        let context = Context {
            seeds,
            horizon,
            ..Context::new(self.strings, self.tables)
        };
        let batches = machine::run(plan, context, &sink, false).map_err(|_| TooCostly)?;
        let rows = sort_distinct(batches.concat(), width);
        if let Some(started) = started {
            let (time, tuples) = (started.elapsed(), rows.len() / width);
            (self.profiler).record(self.program, (id, plan), time, tuples, budget.steps());
        }
        let spent = budget.steps() + (rows.len() / width) as u64;
        self.pending(head).allowance = Some(allowance.checked_sub(spent).ok_or(TooCostly)?);
        Ok(rows)
    }

    /// Spares most rules their plan: a seed must have the atom's constants, and the body must not
    /// need a row of an empty table.
    fn may_answer(&self, rule: &Rule, question: Question, seeds: &[Value]) -> bool {
        let catalog = Catalog::of_tables(self.tables, self.constants);
        let has_constants = |atom: &Atom| {
            seeds.chunks_exact(atom.terms.len().max(1)).any(|row| {
                atom.terms.iter().zip(row).all(|(term, &cell)| match *term {
                    Term::Constant(constant) => catalog.value(constant) == cell,
                    _ => true,
                })
            })
        };
        let is_empty = |condition: &Condition| match &condition.test {
            Test::Present(atom) => self.table(atom.relation).is_empty(),
            _ => false,
        };
        match question {
            Question::Support => has_constants(&rule.head) && !rule.body.iter().any(is_empty),
            Question::Groups(position) => has_constants(rule.atoms()[position].0),
            Question::Heads(_) if rule.body.iter().any(is_empty) => false,
            Question::Heads(position) => match rule.atoms()[position] {
                (_, Usage::Aggregated) => true,
                (atom, _) => has_constants(atom),
            },
        }
    }
}

fn plan_for(program: &Program, rule: &Rule, question: Question, catalog: &mut Catalog) -> Plan {
    let mut conditions: Vec<&Condition> = rule.body.iter().collect();
    let mut output = rule.head.terms.clone();
    let (atom, terms, seeds) = match question {
        Question::Support => {
            let stratum = &program.0.strata[program.stratum_of(rule.head.relation)];
            let seeds = Seeds::Heads(&stratum.relations);
            (&rule.head, rule.head.terms.clone(), seeds)
        }
        Question::Heads(position) => match rule.atoms()[position] {
            (atom, Usage::Aggregated) => (atom, grouping(rule, atom).1, Seeds::Values),
            (atom, _) => {
                let is_seeded =
                    |test: &Test| matches!(test, Test::Present(it) if std::ptr::eq(it, atom));
                conditions.retain(|condition| !is_seeded(&condition.test));
                (atom, atom.terms.clone(), Seeds::Rows)
            }
        },
        Question::Groups(position) => {
            let atom = rule.atoms()[position].0;
            (conditions, output) = grouping(rule, atom);
            (atom, atom.terms.clone(), Seeds::Rows)
        }
    };
    let seed = Atom {
        relation: atom.relation,
        term_spans: vec![atom.span; terms.len()],
        terms,
        span: atom.span,
    };
    let seed = Condition::new(Test::Present(seed), atom.span);
    conditions.insert(0, &seed);
    let request = Request {
        conditions,
        output: &output,
        seeds: Some(seeds),
        ..Request::derive(rule)
    };
    plan::plan(&request, catalog)
}

/// For an atom in an aggregate: the atoms that lead from it to variables from outside, and those
/// variables. The atom's own relation is left out, so the answer is the same before and after that
/// relation changes.
fn grouping<'a>(rule: &'a Rule, atom: &Atom) -> (Vec<&'a Condition>, Vec<Term>) {
    let around = aggregates_around(&rule.body, atom).unwrap_or_default();
    let is_other = |condition: &&Condition| match &condition.test {
        Test::Present(other) => other.relation != atom.relation,
        _ => false,
    };
    let bodies = around.iter().flat_map(|aggregate| &aggregate.body);
    let mut others: Vec<&Condition> = bodies.filter(is_other).collect();
    let (mut joined, mut bound) = (Vec::new(), atom.variables());
    while let Some(next) = others
        .iter()
        .position(|it| !(it.variables & bound).is_empty())
    {
        bound |= others[next].variables;
        joined.push(others.swap_remove(next));
    }
    let inputs = around.last().map(|it| it.inputs).unwrap_or_default();
    (
        joined,
        (inputs & bound).iter().map(Term::Variable).collect(),
    )
}

/// The aggregates that an atom is in, the innermost first.
fn aggregates_around<'a>(body: &'a [Condition], atom: &Atom) -> Option<Vec<&'a Aggregate>> {
    body.iter().find_map(|condition| match &condition.test {
        Test::Present(it) | Test::Absent(it) => std::ptr::eq(it, atom).then(Vec::new),
        Test::Aggregate(aggregate) => {
            let mut around = aggregates_around(&aggregate.body, atom)?;
            around.push(aggregate);
            Some(around)
        }
        _ => None,
    })
}
