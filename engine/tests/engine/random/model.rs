//! Random programs that are safe and stratified by construction.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use fastrand::Rng;

const RELATIONS: usize = 7;
pub const INPUTS: usize = 3;

/// Close together and far apart, so that both kinds of directory are used.
const DOMAINS: [[i32; 6]; 2] = [[0, 1, 2, 3, 4, 5], [-70_000, -1, 0, 2, 900_001, i32::MAX]];

pub type Rows = BTreeSet<Vec<i32>>;

#[derive(Clone, Copy)]
pub enum Term {
    Variable(usize),
    Number(i32),
    Any,
}

pub struct Atom {
    pub relation: usize,
    pub terms: Vec<Term>,
}

pub enum Literal {
    Holds(Atom),
    Absent(Atom),
    Compare(Term, &'static str, Term),
    /// `variable = (left + right) % 4`
    Sum(usize, Term, Term),
    /// `variable = name target : atom`, where the target is local.
    Aggregate {
        variable: usize,
        name: &'static str,
        target: usize,
        atom: Atom,
    },
}

pub struct Rule {
    pub head: Atom,
    /// Each literal's inputs are bound by those before it.
    pub body: Vec<Literal>,
    /// The order in which the literals are written.
    pub written: Vec<usize>,
    pub variables: usize,
}

pub struct Model {
    pub arities: Vec<usize>,
    /// A rule reads its own level only positively, and never a higher one.
    pub levels: Vec<usize>,
    pub input: Vec<Rows>,
    pub rules: Vec<Rule>,
    pub domain: [i32; 6],
}

impl Model {
    pub fn new(seed: u64) -> Model {
        let random = &mut Rng::with_seed(seed);
        let domain = DOMAINS[random.usize(..2)];
        let arities: Vec<usize> = (0..RELATIONS)
            .map(|_| [0, 1, 1, 2, 2, 2, 3, 3][random.usize(..8)])
            .collect();
        let levels = (0..RELATIONS)
            .map(|relation| {
                if relation < INPUTS - 1 {
                    0
                } else {
                    random.usize(1..3)
                }
            })
            .collect();
        let rows = |(relation, &arity): (usize, &usize)| {
            let count = if relation < INPUTS {
                random.usize(..=[1, 8, 24, 80][arity])
            } else {
                0
            };
            (0..count)
                .map(|_| (0..arity).map(|_| domain[random.usize(..6)]).collect())
                .collect()
        };
        let input = arities.iter().enumerate().map(rows).collect();
        let mut model = Model {
            arities,
            levels,
            input,
            rules: Vec::new(),
            domain,
        };
        model.rules = (0..random.usize(8..18))
            .map(|_| Writer::rule(&model, random))
            .collect();
        model
    }

    /// Rule `n` is on line `n + 1`.
    pub fn text(&self) -> String {
        let mut text: String = self.rules.iter().map(|rule| format!("{rule}\n")).collect();
        for (relation, &arity) in self.arities.iter().enumerate() {
            let columns = joined((0..arity).map(|column| format!("c{column}: number")));
            text += &format!(".decl r{relation}({columns})\n");
        }
        text + &format!(
            ".input {}\n",
            joined((0..INPUTS).map(|relation| format!("r{relation}")))
        )
    }
}

struct Writer<'a> {
    model: &'a Model,
    random: &'a mut Rng,
    level: usize,
    bound: Vec<usize>,
    variables: usize,
}

impl Writer<'_> {
    fn rule(model: &Model, random: &mut Rng) -> Rule {
        let relation = random.usize(INPUTS - 1..RELATIONS);
        let mut writer = Writer {
            model,
            random,
            level: model.levels[relation],
            bound: Vec::new(),
            variables: 0,
        };
        let mut body: Vec<Literal> = (0..writer.random.usize(1..4))
            .map(|_| writer.positive())
            .collect();
        body.extend((0..writer.random.usize(..3)).map(|_| writer.other()));
        let terms = (0..model.arities[relation])
            .map(|_| writer.known())
            .collect();
        let mut written: Vec<usize> = (0..body.len()).collect();
        writer.random.shuffle(&mut written);
        Rule {
            head: Atom { relation, terms },
            body,
            written,
            variables: writer.variables,
        }
    }

    fn fresh(&mut self) -> usize {
        self.variables += 1;
        self.variables - 1
    }

    fn bind(&mut self) -> usize {
        let variable = self.fresh();
        self.bound.push(variable);
        variable
    }

    fn known(&mut self) -> Term {
        match self.random.choice(&self.bound) {
            Some(&variable) if self.random.u8(..8) > 0 => Term::Variable(variable),
            _ => Term::Number(self.model.domain[self.random.usize(..6)]),
        }
    }

    fn atom(&mut self, below: usize, mut term: impl FnMut(&mut Self) -> Term) -> Atom {
        let allowed: Vec<usize> = (0..RELATIONS)
            .filter(|&relation| self.model.levels[relation] < below)
            .collect();
        let relation = allowed[self.random.usize(..allowed.len())];
        Atom {
            relation,
            terms: (0..self.model.arities[relation])
                .map(|_| term(self))
                .collect(),
        }
    }

    fn positive(&mut self) -> Literal {
        Literal::Holds(
            self.atom(self.level + 1, |writer| match writer.random.u8(..8) {
                0 => Term::Any,
                _ if writer.random.usize(..4) >= writer.bound.len() => {
                    Term::Variable(writer.bind())
                }
                _ => writer.known(),
            }),
        )
    }

    fn other(&mut self) -> Literal {
        let known_or_any = |writer: &mut Self| {
            if writer.random.u8(..3) == 0 {
                Term::Any
            } else {
                writer.known()
            }
        };
        match self.random.u8(..4) {
            0 => Literal::Absent(self.atom(self.level, known_or_any)),
            1 => Literal::Compare(
                self.known(),
                ["=", "!=", "<", ">="][self.random.usize(..4)],
                self.known(),
            ),
            2 => {
                let (left, right) = (self.known(), self.known());
                Literal::Sum(self.bind(), left, right)
            }
            _ => {
                let mut atom = self.atom(self.level, known_or_any);
                // A repeated variable would change what `_` counts.
                atom.terms
                    .iter_mut()
                    .skip(2)
                    .for_each(|term| *term = Term::Any);
                let target = self.fresh();
                let name = match atom.terms.first_mut() {
                    Some(first) => {
                        *first = Term::Variable(target);
                        ["count", "sum", "min", "max"][self.random.usize(..4)]
                    }
                    None => "count",
                };
                Literal::Aggregate {
                    variable: self.bind(),
                    name,
                    target,
                    atom,
                }
            }
        }
    }
}

fn joined(items: impl Iterator<Item = impl Display>) -> String {
    items
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(", ")
}

impl Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Term::Variable(variable) => write!(out, "v{variable}"),
            Term::Number(number) => write!(out, "{number}"),
            Term::Any => write!(out, "_"),
        }
    }
}

impl Display for Atom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "r{}({})", self.relation, joined(self.terms.iter()))
    }
}

impl Display for Literal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Literal::Holds(atom) => write!(out, "{atom}"),
            Literal::Absent(atom) => write!(out, "!{atom}"),
            Literal::Compare(left, operator, right) => write!(out, "{left} {operator} {right}"),
            Literal::Sum(variable, left, right) => {
                write!(out, "v{variable} = ({left} + {right}) % 4")
            }
            Literal::Aggregate {
                variable,
                name: "count",
                atom,
                ..
            } => write!(out, "v{variable} = count : {atom}"),
            Literal::Aggregate {
                variable,
                name,
                target,
                atom,
            } => write!(out, "v{variable} = {name} v{target} : {atom}"),
        }
    }
}

impl Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{} :- {}.",
            self.head,
            joined(self.written.iter().map(|&literal| &self.body[literal]))
        )
    }
}
