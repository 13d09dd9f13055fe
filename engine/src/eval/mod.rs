//! Evaluation: a [`Database`] runs the strata that a request needs, and keeps their tables.

pub(crate) mod budget;
mod error;
mod fixpoint;
mod functors;
pub(crate) mod machine;
pub(crate) mod output;
pub(crate) mod profile;
mod reuse;
mod schedule;
pub(crate) mod stratum;
pub(crate) mod strings;

pub use self::error::EvalError;
use self::profile::Profiler;
pub use self::profile::RuleProfile;
use self::stratum::Evaluator;
use self::strings::{Patterns, Strings};
use crate::Value;
use crate::program::{Kind, Program, Relation, RelationId};
use crate::proof::Tuple;
use crate::storage::{Table, TableCell};
use crate::symbols::Symbols;
use crate::update::{Change, Questions, Update};

/// Why a source of [`Facts`] failed.
pub type FactError = Box<dyn std::error::Error + Send + Sync>;

/// Supplies the `.input` relations.
pub trait Facts: Sync {
    /// The rows of a relation, end to end, in any order and with any repeats. A nullary relation
    /// holds if the result is not empty. This is called only for relations that are needed, once
    /// for each, and from any thread.
    fn load(&self, relation: &Relation) -> Result<Vec<Value>, FactError>;
}

impl<F: Fn(&Relation) -> Result<Vec<Value>, FactError> + Sync> Facts for F {
    fn load(&self, relation: &Relation) -> Result<Vec<Value>, FactError> {
        self(relation)
    }
}

/// [`Facts`] in which every relation is empty.
#[derive(Clone, Copy, Debug)]
pub struct NoFacts;

impl Facts for NoFacts {
    fn load(&self, _relation: &Relation) -> Result<Vec<Value>, FactError> {
        Ok(Vec::new())
    }
}

/// Settings of a [`Database`].
#[derive(Clone, Debug)]
pub struct Options {
    /// Evaluation stops when rules derive more than this many tuples for one relation. Above its
    /// default it also raises what a rule may spend in work and memory.
    pub tuple_limit: usize,
    /// Whether to collect [`Database::profile`].
    pub profile: bool,
}

impl Options {
    /// The default [`tuple_limit`](Self::tuple_limit).
    pub const TUPLE_LIMIT: usize = 20_000_000;
}

impl Default for Options {
    fn default() -> Self {
        Self {
            tuple_limit: Self::TUPLE_LIMIT,
            profile: false,
        }
    }
}

/// A program, and the relations of it that have been evaluated so far.
#[derive(Debug)]
pub struct Database {
    program: Program,
    symbols: Symbols,
    /// The symbol for each of the program's strings.
    pub(crate) constants: Vec<Value>,
    pub(crate) tables: Vec<TableCell>,
    pub(crate) patterns: Patterns,
    options: Options,
    profiler: Profiler,
    /// Made for the first update, and kept for the later ones.
    questions: Option<Questions>,
}

impl Database {
    /// A database in which nothing is evaluated yet. `symbols` gives meaning to the symbol columns
    /// of the input.
    pub fn new(program: Program, mut symbols: Symbols, mut options: Options) -> Self {
        // Rows are numbered with 32 bits.
        options.tuple_limit = options.tuple_limit.min(i32::MAX as usize);
        let constants = intern_all(&program.0.strings, &mut symbols);
        let tables = vec![TableCell::new(); program.0.schema.relations.len()];
        Self {
            program,
            symbols,
            constants,
            tables,
            patterns: Patterns::default(),
            options,
            profiler: Profiler::default(),
            questions: None,
        }
    }

    /// Evaluates these relations and all that they depend on, except for what is evaluated already.
    pub fn evaluate(&mut self, wanted: &[RelationId], facts: &dyn Facts) -> Result<(), EvalError> {
        let strings = Strings::new(&self.symbols, &self.patterns);
        let Self {
            program,
            tables,
            constants,
            options,
            profiler,
            ..
        } = &*self;
        let evaluator = Evaluator {
            program,
            tables,
            constants,
            strings: &strings,
            facts,
            options,
            profiler,
        };
        let result = schedule::run(&evaluator, wanted);
        intern_all(&strings.into_created(), &mut self.symbols);
        result
    }

    /// Changes the input, and with it every relation that has been evaluated. The work follows the
    /// size of the change, and not that of the tables. `facts` must give the input as it is after
    /// the change. After an error the database is of no further use.
    pub fn update(&mut self, changes: Vec<Change>, facts: &dyn Facts) -> Result<(), EvalError> {
        let strings = Strings::new(&self.symbols, &self.patterns);
        let questions = (self.questions).get_or_insert_with(|| Questions::new(&self.program));
        let update = Update {
            program: &self.program,
            tables: &mut self.tables,
            constants: &self.constants,
            strings: &strings,
            facts,
            options: &self.options,
            profiler: &self.profiler,
            questions,
            strata: Default::default(),
        };
        let result = update.run(changes);
        intern_all(&strings.into_created(), &mut self.symbols);
        result
    }

    /// The symbol of a text, which is added if it is new.
    pub fn intern(&mut self, text: &str) -> Value {
        self.symbols.intern(text)
    }

    /// Switches to another program over the same facts, and keeps each relation whose definition is
    /// the same in both.
    pub fn replace_program(&mut self, program: Program) {
        self.tables = reuse::unchanged_tables(&self.program, &self.tables, &program);
        self.constants = intern_all(&program.0.strings, &mut self.symbols);
        self.profiler = Profiler::default();
        self.questions = None;
        self.program = program;
    }

    /// The program.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The symbols of the input, the rules and all that was derived.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The text of a symbol, or `""` if there is no such symbol.
    pub fn symbol(&self, value: Value) -> &str {
        self.symbols.text(value)
    }

    /// The rows of a relation, once it is evaluated.
    pub fn table(&self, id: RelationId) -> Option<&Table> {
        Some(self.tables.get(id.index())?.get()?)
    }

    /// The rows of the public relation with this name, once it is evaluated.
    pub fn table_named(&self, name: &str) -> Option<&Table> {
        self.table(self.program.relation_named(name)?)
    }

    /// A symbol's text, without quotes, or a number in decimal.
    pub fn format_value(&self, kind: Kind, value: Value) -> String {
        match kind {
            Kind::Symbol => self.symbol(value).to_owned(),
            Kind::Number => (value as i32).to_string(),
        }
    }

    /// A tuple as it would be written in a rule, with `_` for each `None`.
    pub fn format_pattern(&self, relation: RelationId, pattern: &[Option<Value>]) -> String {
        let relation = self.program.relation(relation);
        let cells = relation.columns.iter().zip(pattern).map(|(column, value)| {
            match (column.kind, *value) {
                (_, None) => "_".to_owned(),
                (Kind::Symbol, Some(value)) => format!("{:?}", self.symbol(value)),
                (Kind::Number, Some(value)) => self.format_value(Kind::Number, value),
            }
        });
        format!(
            "{}({})",
            relation.name,
            cells.collect::<Vec<_>>().join(", ")
        )
    }

    /// A tuple as it would be written in a rule.
    pub fn format_tuple(&self, tuple: &Tuple) -> String {
        let pattern: Vec<Option<Value>> = tuple.values.iter().copied().map(Some).collect();
        self.format_pattern(tuple.relation, &pattern)
    }

    /// What each rule has cost, slowest first. Empty unless [`Options::profile`] is set.
    pub fn profile(&self) -> Vec<RuleProfile> {
        self.profiler.slowest_first()
    }
}

fn intern_all(strings: &Symbols, into: &mut Symbols) -> Vec<Value> {
    (0..strings.len() as Value)
        .map(|id| into.intern(strings.text(id)))
        .collect()
}
