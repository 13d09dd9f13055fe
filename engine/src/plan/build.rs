//! Writes an ordered conjunction out as steps over registers.

use std::sync::Arc;

use super::estimate::AtomModel;
use super::order::Search;
use super::{
    Aggregation, Catalog, Code, Destination, Note, Operation, Pairs, Plan, Register, Scan, Source,
    Step, Stop,
};
use crate::Value;
use crate::bits::Bits;
use crate::operator::Comparison;
use crate::program::{Kind, RelationId};
use crate::rule::{
    Aggregate, Atom, Condition, Constant, Expression, Node, Rule, Term, Test, VariableId,
};
use crate::storage::Window;

/// What to plan.
pub(crate) struct Request<'a> {
    pub rule: &'a Rule,
    /// All or some of the rule's body.
    pub conditions: Vec<&'a Condition>,
    /// Variables whose values are known beforehand.
    pub given: &'a [(VariableId, Value)],
    /// The row to output for each solution.
    pub output: &'a [Term],
    /// Whether one solution is enough.
    pub wants_one: bool,
    /// The condition that reads only the last round. Growing atoms before it read only the older
    /// rounds.
    pub delta: Option<usize>,
    /// For a proof: these complete relations are read only as they were before this round.
    pub horizon: Option<(&'a [RelationId], u32)>,
    /// Whether the first condition reads rows that are given when the plan runs. Such a plan is
    /// kept while tables change, so it relies on none of their contents.
    pub seeds: Option<Seeds<'a>>,
}

/// What a plan starts from.
#[derive(Clone, Copy)]
pub(crate) enum Seeds<'a> {
    /// Rows like those of the atom's relation.
    Rows,
    /// Values for the atom's terms, of which nothing is known.
    Values,
    /// Heads. Each output row ends with the latest round among its premises in these relations.
    Heads(&'a [RelationId]),
}

impl<'a> Request<'a> {
    /// Asks for every head that the rule derives.
    pub fn derive(rule: &'a Rule) -> Self {
        let conditions = rule.body.iter().collect();
        Self {
            rule,
            conditions,
            given: &[],
            output: &rule.head.terms,
            wants_one: false,
            delta: None,
            horizon: None,
            seeds: None,
        }
    }
}

pub(crate) fn plan(request: &Request, catalog: &mut Catalog) -> Plan {
    let mut registers = vec![0; request.rule.variables.len()];
    request
        .given
        .iter()
        .for_each(|&(variable, value)| registers[variable] = value);
    let plan = Plan {
        steps: Vec::new(),
        registers,
        indexes: Vec::new(),
        cost: 0.0,
        aggregates: 0,
        notes: Vec::new(),
    };
    let mut builder = Builder {
        request,
        catalog,
        plan,
        height: None,
    };
    if let Some(Seeds::Heads(_)) = request.seeds {
        builder.height = Some(builder.register(Term::Any));
    }
    let variable = |term: &Term| match term {
        Term::Variable(variable) => Some(*variable),
        _ => None,
    };
    let needed = request.output.iter().filter_map(variable).collect();
    let (mut steps, cost) = builder.conjunction(&Goal {
        conditions: &request.conditions,
        bound: request
            .given
            .iter()
            .map(|&(variable, _)| variable)
            .collect(),
        needed,
        enumerated: if request.wants_one {
            Bits::default()
        } else {
            needed
        },
        delta: request.seeds.map(|_| 0).or(request.delta),
        may_stage: !request.wants_one && builder.height.is_none(),
    });
    steps.push(builder.emit(request.output));
    Plan {
        steps,
        cost,
        ..builder.plan
    }
}

/// A conjunction, and what is wanted from it.
struct Goal<'a> {
    conditions: &'a [&'a Condition],
    bound: Bits,
    /// The variables that must have values at the end.
    needed: Bits,
    /// The variables of which every combination of values must be found.
    enumerated: Bits,
    delta: Option<usize>,
    /// Whether to drop repeats midway. That finishes all earlier loops first, which suits only a
    /// goal that runs once and in full.
    may_stage: bool,
}

impl Goal<'_> {
    /// The variables that join or are wanted. Any other acts as `_`.
    fn live(&self) -> Bits {
        let (mut seen, mut live) = (Bits::default(), self.bound | self.needed);
        for condition in self.conditions {
            let Test::Present(atom) = &condition.test else {
                live |= condition.variables;
                continue;
            };
            for term in &atom.terms {
                match *term {
                    Term::Variable(variable) if seen.contains(variable) => live.insert(variable),
                    Term::Variable(variable) => seen.insert(variable),
                    _ => {}
                }
            }
        }
        live
    }

    /// The constant that an equation ties a variable to. Equations with constants always run first.
    fn constant(&self, variable: VariableId) -> Option<Constant> {
        self.conditions
            .iter()
            .find_map(|condition| match condition.assignment(Bits::default())? {
                (
                    target,
                    Expression {
                        node: Node::Constant(constant),
                        ..
                    },
                ) if target == variable => Some(*constant),
                _ => None,
            })
    }

    fn window(&self, condition: usize) -> Window {
        match self.delta {
            Some(delta) if condition == delta => Window::Delta,
            Some(delta) if condition < delta => Window::Old,
            _ => Window::All,
        }
    }
}

struct Builder<'a, 'c> {
    request: &'a Request<'a>,
    catalog: &'a mut Catalog<'c>,
    plan: Plan,
    /// Where the latest round of the premises so far is, if that is asked for.
    height: Option<Register>,
}

impl Builder<'_, '_> {
    fn conjunction(&mut self, goal: &Goal) -> (Vec<Step>, f64) {
        let live = goal.live();
        let models = self.models(goal, live);
        let is_hopeless = |model: &AtomModel| model.matching_rows() == 0.0;
        if models.iter().flatten().any(is_hopeless) {
            return (vec![Step::Never], 0.0);
        }
        let search = Search {
            conditions: goal.conditions,
            models: &models,
            variables: self.request.rule.variables.len(),
            needed: goal.may_stage.then_some(goal.needed),
        };
        let order = search.run(goal.bound, goal.delta);
        let total = order.last().map_or(0.0, |last| last.cost + last.rows);
        let mut bound = goal.bound;
        let mut steps = Vec::with_capacity(order.len() + 1);
        for (position, placed) in order.iter().enumerate() {
            let stage_end = order[position..]
                .iter()
                .find_map(|later| Some((later.distinct_on?, later.cost)));
            let (enumerated, cost) = stage_end.unwrap_or((goal.enumerated, total));
            let condition = goal.conditions[placed.condition];
            let mut step = match (&condition.test, &models[placed.condition]) {
                (Test::Present(atom), Some(model)) => {
                    Step::Scan(self.scan(atom, model, bound, live, goal.window(placed.condition)))
                }
                (Test::Absent(atom), Some(model)) => {
                    Step::Absent(self.scan(atom, model, bound, live, Window::All))
                }
                _ => self.computation(condition, bound),
            };
            if let Step::Scan(scan) = &mut step {
                scan.work = (cost - placed.cost) / placed.rows;
                if scan.stop == Stop::Never && enumerated.is_subset(bound) {
                    scan.stop = Stop::AtFirstSolution;
                }
            }
            self.plan.notes.push(Note {
                span: condition.span,
                method: method(&step),
                is_distinct: placed.distinct_on.is_some(),
                rows: placed.rows,
            });
            steps.push(step);
            bound |= condition.variables;
            if let Some(kept) = placed.distinct_on {
                steps = vec![self.stage(steps, kept, (total - placed.cost) / placed.rows)];
            }
        }
        (steps, total)
    }

    /// A loop over the distinct values that `steps` find for some variables.
    fn stage(&mut self, mut steps: Vec<Step>, kept: Bits, work: f64) -> Step {
        steps.push(self.emit(&kept.iter().map(Term::Variable).collect::<Vec<_>>()));
        let (key, checks, stores) = (
            Pairs::new(),
            Pairs::new(),
            kept.iter().enumerate().collect(),
        );
        Step::Scan(Scan {
            source: Source::Stage(steps),
            key,
            stores,
            checks,
            before_round: None,
            height: None,
            stop: Stop::Never,
            work,
        })
    }

    fn emit(&mut self, row: &[Term]) -> Step {
        let row = if row.is_empty() { &[Term::Any] } else { row };
        let height = self.height;
        let cells = row.iter().map(|&term| self.register(term));
        Step::Emit(cells.chain(height).collect())
    }

    fn models(&self, goal: &Goal, live: Bits) -> Vec<Option<AtomModel>> {
        let fixed = |variable| {
            goal.constant(variable)
                .map(|constant| self.catalog.value(constant))
        };
        let model = |(position, condition): (usize, &&Condition)| {
            let (Test::Present(atom) | Test::Absent(atom)) = &condition.test else {
                return None;
            };
            let model = || AtomModel::new(atom, live, &fixed, self.catalog);
            Some(match (self.request.seeds, &condition.test) {
                (Some(Seeds::Values), _) if goal.delta == Some(position) => {
                    AtomModel::of_values(atom)
                }
                (None, Test::Present(_)) => model().count_constants(atom, self.catalog),
                _ => model(),
            })
        };
        goal.conditions.iter().enumerate().map(model).collect()
    }

    fn register(&mut self, term: Term) -> Register {
        let value = match term {
            Term::Variable(variable) => return variable,
            Term::Constant(constant) => self.catalog.value(constant),
            Term::Any => 0,
        };
        self.plan.registers.push(value);
        self.plan.registers.len() - 1
    }

    fn scan(
        &mut self,
        atom: &Atom,
        model: &AtomModel,
        mut bound: Bits,
        live: Bits,
        window: Window,
    ) -> Scan {
        let key_columns = if window == Window::Delta {
            Default::default()
        } else {
            model.key(bound).0
        };
        let key: Pairs = key_columns
            .iter()
            .map(|&column| (column, self.register(atom.terms[column])))
            .collect();
        let source = self.source(atom, &key_columns, window);
        // A look-up is exact only in its leading column.
        let exact = match source {
            Source::Member { .. } => &key_columns[..],
            Source::Growing { .. } if key.len() > 1 => &[],
            Source::Patched { .. } => &[],
            _ => &key_columns[..key.len().min(1)],
        };
        let (mut stores, mut checks) = (Pairs::new(), Pairs::new());
        for (column, &term) in atom.terms.iter().enumerate() {
            match term {
                Term::Any => {}
                Term::Variable(variable) if !live.contains(variable) => {}
                Term::Variable(variable) if !bound.contains(variable) => {
                    bound.insert(variable);
                    stores.push((column, variable));
                }
                _ if exact.contains(&column) => {}
                _ => checks.push((column, self.register(term))),
            }
        }
        let stop = if stores.is_empty() {
            Stop::AtFirstMatch
        } else {
            Stop::Never
        };
        let horizon = self
            .request
            .horizon
            .filter(|(relations, _)| relations.contains(&atom.relation));
        let is_measured = match (self.request.seeds, &source) {
            (Some(Seeds::Heads(own)), Source::Patched { relation, .. }) => own.contains(relation),
            _ => false,
        };
        let height = self.height.filter(|_| is_measured).map(|before| {
            let after = self.register(Term::Any);
            (before, *self.height.insert(after))
        });
        Scan {
            source,
            key,
            stores,
            checks,
            before_round: horizon.map(|(_, round)| round),
            height,
            stop,
            work: 1.0,
        }
    }

    fn source(&mut self, atom: &Atom, key: &[usize], window: Window) -> Source {
        let is_seeded = self.request.seeds.is_some();
        if is_seeded && window == Window::Delta {
            let width = atom.terms.len().max(1);
            return Source::Seeds { width };
        }
        let Some(slot) = self.catalog.slot(atom.relation) else {
            let (relation, table) = (atom.relation, self.catalog.table(atom.relation));
            let index = table.index(key);
            return match is_seeded || table.is_patched() {
                true => Source::Patched { relation, index },
                false => Source::Table {
                    table: Arc::clone(table),
                    index,
                },
            };
        };
        if key.is_empty() {
            return Source::Growing {
                slot,
                index: None,
                window,
            };
        }
        if key.len() == atom.terms.len() {
            return Source::Member { slot };
        }
        let index = self.catalog.growing[slot].index(key);
        self.plan.indexes.push((slot, index));
        Source::Growing {
            slot,
            index: Some(index),
            window,
        }
    }

    fn computation(&mut self, condition: &Condition, bound: Bits) -> Step {
        let destination = |register| Destination {
            register,
            is_bound: bound.contains(register),
        };
        if let Some((variable, value)) = condition.assignment(bound) {
            return Step::Store(destination(variable), self.code(value));
        }
        match &condition.test {
            Test::Compare(comparison, [left, right]) => {
                comparison_step(*comparison, self.code(left), self.code(right))
            }
            Test::Range(result, bounds) => Step::Range(
                destination(*result),
                bounds.iter().map(|bound| self.code(bound)).collect(),
            ),
            Test::Aggregate(aggregate) => {
                self.aggregation(aggregate, destination(aggregate.result))
            }
            Test::Never | Test::Present(_) | Test::Absent(_) => Step::Never,
        }
    }

    fn aggregation(&mut self, aggregate: &Aggregate, result: Destination) -> Step {
        let Aggregate {
            aggregator,
            inputs,
            counted,
            ..
        } = *aggregate;
        let mut needed = aggregate
            .target
            .as_ref()
            .map(Expression::variables)
            .unwrap_or_default();
        if !aggregator.selects() {
            needed |= counted;
        }
        let conditions: Vec<&Condition> = aggregate.body.iter().collect();
        let goal = Goal {
            conditions: &conditions,
            bound: inputs,
            needed,
            enumerated: needed,
            delta: None,
            may_stage: false,
        };
        let (mut body, _) = self.conjunction(&goal);
        let target = match &aggregate.target {
            Some(target) => self.code(target),
            None => Code {
                kind: Kind::Number,
                operation: self.load(Constant::Number(1)),
            },
        };
        // Only a `_` in an atom that binds something can lead to the same solution twice.
        let has_wildcard = |condition: &Condition| match &condition.test {
            Test::Present(atom) => atom.terms.contains(&Term::Any),
            _ => false,
        };
        let may_repeat = !aggregator.selects() && aggregate.body.iter().any(has_wildcard);
        body.push(Step::Fold(
            aggregator,
            target,
            may_repeat.then(|| counted.iter().collect()),
        ));
        self.plan.aggregates += 1;
        let id = self.plan.aggregates - 1;
        Step::Aggregate(Box::new(Aggregation {
            id,
            aggregator,
            inputs: inputs.iter().collect(),
            body,
            result,
        }))
    }

    fn load(&mut self, constant: Constant) -> Operation {
        Operation::Load(self.register(Term::Constant(constant)))
    }

    fn code(&mut self, expression: &Expression) -> Code {
        let operation = match &expression.node {
            Node::Variable(variable) => Operation::Load(*variable),
            Node::Constant(constant) => self.load(*constant),
            Node::Call(functor, arguments) => Operation::Call(
                *functor,
                arguments
                    .iter()
                    .map(|argument| self.code(argument))
                    .collect(),
            ),
            Node::Cast(inner, _) => return self.code(inner),
        };
        Code {
            kind: expression.kind,
            operation,
        }
    }
}

fn comparison_step(comparison: Comparison, left: Code, right: Code) -> Step {
    match (comparison, &left.operation, &right.operation) {
        (
            Comparison::Equal | Comparison::NotEqual,
            &Operation::Load(left),
            &Operation::Load(right),
        ) => Step::Same(left, right, comparison == Comparison::Equal),
        _ => Step::Compare(comparison, left, right),
    }
}

fn method(step: &Step) -> &'static str {
    match step {
        Step::Scan(Scan {
            source:
                Source::Growing {
                    window: Window::Delta,
                    ..
                },
            ..
        }) => "delta",
        Step::Scan(scan) if scan.stop == Stop::AtFirstMatch => "exists",
        Step::Scan(scan) if scan.key.is_empty() => "scan",
        Step::Scan(_) => "look up",
        Step::Absent(_) => "absent",
        Step::Store(..) | Step::Range(..) => "compute",
        Step::Aggregate(_) => "aggregate",
        _ => "test",
    }
}
