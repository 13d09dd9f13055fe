//! One revision's facts under one rulebook.

use std::time::Instant;

use seep_engine::{
    Change, Database, FactError, Facts, Options, Program, Relation, RelationId, Source, Symbols,
    Table, TypeId, Value,
};
use seep_extractor::{FileRecord, Progress, Snapshot};

use super::late_symbols::LateSymbols;
use crate::common::error::{Error, Result};
use crate::common::observer::{Observer, Phase};
use crate::common::words::suggest_or;
use crate::rules::rulebook::Rulebook;

/// The relations to evaluate before [`Session::place`], [`Session::name`] and their like.
pub const DESCRIBING: &[&str] = &[
    "location",
    "extent",
    "last_line",
    "step",
    "enclosed_by",
    "short_name",
    "qualified_name",
    "variable",
    "call",
    "call_owner",
    "creation",
    "array_creation",
    "field_read",
    "field_write",
    "constant",
    "lambda",
    "this",
    "exit",
    "returns",
    "throws",
    "setting",
    "launch",
];

/// A snapshot, its facts, a rulebook, and whatever has been derived so far.
///
/// Nothing is derived or even loaded until [`Session::evaluate`] asks for it, and nothing is
/// derived twice.
pub struct Session {
    snapshot: Snapshot,
    facts: seep_extractor::Database,
    rulebook: Rulebook,
    database: Database,
    late: LateSymbols,
    extra: Vec<Source>,
    phases: Vec<Phase>,
}

/// What a session is opened on. It is cheap to make: no source is read yet.
#[derive(Clone)]
pub struct Subject {
    /// What is audited.
    pub snapshot: Snapshot,
    /// The rules and settings.
    pub rulebook: Rulebook,
    /// How to extract facts.
    pub options: seep_extractor::Options,
}

impl Subject {
    /// A snapshot with the roles, limits and cache that a rulebook asks for.
    pub fn new(snapshot: Snapshot, rulebook: Rulebook) -> Subject {
        let mut options = rulebook.config().extractor_options();
        options.cache.clone_from(&rulebook.setup().cache);
        options.libraries.clone_from(&rulebook.setup().libraries);
        (options.libraries).extend(rulebook.config().libraries(snapshot.root()));
        Subject {
            snapshot,
            rulebook,
            options,
        }
    }
}

impl Session {
    /// Extracts a subject's facts, or finds them in the cache.
    pub fn open(subject: Subject, progress: &(dyn Fn(Progress) + Sync)) -> Result<Session> {
        let Subject {
            snapshot,
            rulebook,
            options,
        } = subject;
        let start = Instant::now();
        let facts = seep_extractor::extract(&snapshot, &options, progress)?;
        let (database, late) = unevaluated(&facts, &rulebook);
        let mut session = Session {
            snapshot,
            facts,
            rulebook,
            database,
            late,
            extra: Vec::new(),
            phases: Vec::new(),
        };
        session.record("extract facts", start);
        Ok(session)
    }

    /// Like [`Session::open`], for an observer of the whole run.
    pub fn open_observed(subject: Subject, observer: &dyn Observer) -> Result<Session> {
        observer.stage("Listing files", None);
        Session::open(subject, &|progress| observer.extraction(progress))
    }

    /// Moves to another state of the repository. What has been derived follows the edits, at a cost
    /// that depends on how far their effects reach. Added files and the last query are dropped.
    /// After an error the session is of no further use.
    pub fn update(&mut self, snapshot: Snapshot) -> Result<()> {
        let start = Instant::now();
        let changes = self.facts.update(&snapshot, &|_| {})?;
        self.snapshot = snapshot;
        self.extra.clear();
        self.record("extract facts", start);
        let Some(changes) = changes else {
            (self.database, self.late) = unevaluated(&self.facts, &self.rulebook);
            return Ok(());
        };
        let (start, program) = (Instant::now(), self.rulebook.program());
        if !self.database.program().is_same(program) {
            self.database.replace_program(program.clone());
        }
        self.late.catch_up(&self.facts, &mut self.database);
        let changes = changes.into_iter().filter_map(|change| {
            let relation = program.relation_named(change.relation)?;
            let translated = |rows| self.late.translate(program.relation(relation), rows);
            Some(Change {
                relation,
                removed: translated(change.removed),
                added: translated(change.added),
            })
        });
        let changes = changes.collect();
        self.database
            .update(changes, &input(&self.facts, &self.late))?;
        self.record("evaluate rules", start);
        Ok(())
    }

    /// What is audited.
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// The facts as they were extracted.
    pub fn facts(&self) -> &seep_extractor::Database {
        &self.facts
    }

    /// Every tracked path. A file's entity is its position here.
    pub fn inventory(&self) -> &[FileRecord] {
        self.facts.inventory()
    }

    /// The rules and settings in force.
    pub fn rulebook(&self) -> &Rulebook {
        &self.rulebook
    }

    /// The engine's database, for proofs and profiles.
    pub fn database(&self) -> &Database {
        &self.database
    }

    /// The rulebook's program, with the added files and the last query.
    pub fn program(&self) -> &Program {
        self.database.program()
    }

    /// Adds Datalog files to the program for the rest of the session. One replaces an earlier
    /// one of the same name. What was derived stays, unless the new text changes its definition.
    pub fn add_sources(&mut self, sources: impl IntoIterator<Item = Source>) -> Result<()> {
        let mut extra = self.extra.clone();
        for source in sources {
            extra.retain(|known| known.name != source.name);
            extra.push(source);
        }
        let program = self.rulebook.compile_with(&extra, None)?;
        self.extra = extra;
        self.database.replace_program(program);
        Ok(())
    }

    /// Evaluates a query in place of the last one, and returns the relations that answer it.
    pub fn ask(&mut self, query: &Source) -> Result<Vec<RelationId>> {
        let program = self.rulebook.compile_with(&self.extra, Some(query))?;
        self.answer(program)
    }

    /// Like [`Session::ask`], for a program from [`Rulebook::compile_with`].
    pub fn answer(&mut self, program: Program) -> Result<Vec<RelationId>> {
        let answers = program.answers();
        self.database.replace_program(program);
        self.evaluate_ids(&answers)?;
        let program = self.program();
        let mut columns = answers.iter().flat_map(|&id| &program.relation(id).columns);
        if columns.any(|column| is_entity(program, column.type_id)) {
            self.evaluate(DESCRIBING)?;
        }
        Ok(answers)
    }

    /// Derives relations by name, with all that they depend on.
    pub fn evaluate(&mut self, names: &[&str]) -> Result<()> {
        let ids = names.iter().map(|name| self.relation(name));
        self.evaluate_ids(&ids.collect::<Result<Vec<_>>>()?)
    }

    /// Derives relations, with all that they depend on.
    pub fn evaluate_ids(&mut self, wanted: &[RelationId]) -> Result<()> {
        let start = Instant::now();
        self.database
            .evaluate(wanted, &input(&self.facts, &self.late))?;
        self.record("evaluate rules", start);
        Ok(())
    }

    /// A public relation, by name.
    pub fn relation(&self, name: &str) -> Result<RelationId> {
        relation_named(self.program(), name)
    }

    /// The rows of an evaluated relation that start with a prefix. One that is not declared, or
    /// not evaluated yet, has none.
    pub fn rows<'a>(
        &'a self,
        name: &str,
        prefix: &[Value],
    ) -> impl Iterator<Item = &'a [Value]> + use<'a> {
        let rows = self.table(name).map(|table| table.rows_with(prefix));
        rows.into_iter().flatten()
    }

    /// An evaluated relation.
    pub fn table(&self, name: &str) -> Option<&Table> {
        self.database.table_named(name)
    }

    /// The text of a symbol.
    pub fn symbol(&self, value: Value) -> &str {
        self.database.symbol(value)
    }

    /// The symbol of a text that the facts or the program mention.
    pub fn find_symbol(&self, text: &str) -> Option<Value> {
        self.database.symbols().find(text)
    }

    /// Adds the time since `start` to a phase.
    pub fn record(&mut self, name: &'static str, start: Instant) {
        let time = start.elapsed();
        match self.phases.iter_mut().find(|phase| phase.name == name) {
            Some(phase) => phase.time += time,
            None => self.phases.push(Phase { name, time }),
        }
    }

    /// Where the time went so far.
    pub fn phases(&self) -> &[Phase] {
        &self.phases
    }
}

/// A public relation of a program, or an error with a suggestion.
pub fn relation_named(program: &Program, name: &str) -> Result<RelationId> {
    program.relation_named(name).ok_or_else(|| {
        let relations = program.relations().map(|(_, relation)| relation);
        let public = relations.filter(|relation| !relation.is_private());
        let names = public.map(|relation| relation.name.as_str());
        let help = suggest_or(name, names, "`seep schema` lists them");
        Error::refused(format!("there is no relation `{name}`"), help)
    })
}

fn unevaluated(facts: &seep_extractor::Database, rulebook: &Rulebook) -> (Database, LateSymbols) {
    let symbols = Symbols::from_strings(facts.symbols());
    let late = LateSymbols::after(symbols.len());
    let program = rulebook.program().clone();
    (Database::new(program, symbols, limits(rulebook)), late)
}

fn input(facts: &seep_extractor::Database, late: &LateSymbols) -> impl Facts {
    |relation: &Relation| -> Result<Vec<Value>, FactError> {
        Ok(late.translate(relation, facts.relation(&relation.name)?))
    }
}

fn limits(rulebook: &Rulebook) -> Options {
    let setup = rulebook.setup();
    let mut options = Options {
        profile: setup.profile,
        ..Options::default()
    };
    if let Some(limit) = setup.tuple_limit.or(rulebook.config().tuple_limit()) {
        options.tuple_limit = limit;
    }
    options
}

/// Whether the values of a type are entities.
pub fn is_entity(program: &Program, type_id: TypeId) -> bool {
    let entity = program.type_named("Entity");
    entity.is_some_and(|entity| program.is_subtype(type_id, entity))
}
