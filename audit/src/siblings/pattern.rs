//! A pattern as the lines of a Datalog query.

use std::collections::BTreeSet;
use std::fmt::Write;

use seep_engine::{Kind, Relation, Source, Value};

use crate::common::error::Result;
use crate::common::words::printable;
use crate::facts::Session;

/// What `queries/siblings/lessons.dl` calls the relations whose rows become lines.
const LEARNED: &str = "learned_";
const MODEL: &str = "model_";
const LESSONS: &str = "queries/siblings/lessons.dl";

/// The structure that siblings share, by names alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    name: String,
    origin: String,
    files: BTreeSet<String>,
    lines: BTreeSet<String>,
    models: BTreeSet<String>,
}

impl Pattern {
    /// A pattern with no lines yet. `origin` says where it comes from, for a comment.
    pub(super) fn new(name: String, origin: String) -> Pattern {
        Pattern {
            name,
            origin,
            files: BTreeSet::new(),
            lines: BTreeSet::new(),
            models: BTreeSet::new(),
        }
    }

    /// What its lines call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it has nothing to search for.
    pub(super) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Includes a file under `queries/siblings`.
    pub(super) fn include(&mut self, file: &str) {
        self.files.insert(file.to_owned());
    }

    /// Adds a line whose columns, after the pattern's name, are already Datalog constants.
    pub(super) fn add(&mut self, relation: &str, columns: &[String]) {
        let name = quoted(&self.name);
        (self.lines).insert(format!("{relation}({name}, {}).", columns.join(", ")));
    }

    /// Adds what `lessons.dl` derives in a session that includes it.
    pub(super) fn learn(&mut self, session: &mut Session) -> Result<()> {
        let program = session.program();
        let is_lesson = |relation: &Relation| {
            program.file(relation.span.file).name == LESSONS
                && [LEARNED, MODEL]
                    .iter()
                    .any(|it| relation.name.starts_with(it))
        };
        let lessons = program.relations().filter(|(_, it)| is_lesson(it));
        let ids: Vec<_> = lessons.map(|(id, _)| id).collect();
        session.evaluate_ids(&ids)?;
        session.evaluate(&["needed_file"])?;
        for row in session.rows("needed_file", &[]) {
            self.include(session.symbol(row[0]));
        }
        for relation in ids.into_iter().map(|id| session.program().relation(id)) {
            for row in session.rows(&relation.name, &[]) {
                let columns = constants(session, relation, row);
                if let Some(name) = relation.name.strip_prefix(LEARNED) {
                    self.add(name, &columns);
                } else if let Some(name) = relation.name.strip_prefix(MODEL) {
                    (self.models).insert(format!("{name}({}).", columns.join(", ")));
                }
            }
        }
        Ok(())
    }

    /// A query that `seep query` runs as it stands.
    pub fn query(&self) -> String {
        self.text() + "\n.output sibling\n"
    }

    /// Its lines as a file to add to a session.
    pub(super) fn source(&self) -> Source {
        Source::new(format!("pattern {}", self.name), self.text())
    }

    fn text(&self) -> String {
        let mut text = format!("// Siblings of {}\n", printable(&self.origin));
        text += "// `queries/siblings/pattern.dl` says what each line means.\n\n";
        for file in &self.files {
            let _ = writeln!(text, "#include \"queries/siblings/{file}\"");
        }
        let sections = [
            ("", &self.lines),
            ("// What no model knew.\n", &self.models),
        ];
        for (comment, lines) in sections.into_iter().filter(|(_, it)| !it.is_empty()) {
            text += &format!("\n{comment}");
            text.extend(lines.iter().map(|line| format!("{line}\n")));
        }
        text
    }
}

/// The values of a row as Datalog writes them.
fn constants(session: &Session, relation: &Relation, row: &[Value]) -> Vec<String> {
    let columns = relation.columns.iter().zip(row);
    columns
        .map(|(column, &value)| match column.kind {
            Kind::Symbol => quoted(session.symbol(value)),
            Kind::Number => (value as i32).to_string(),
        })
        .collect()
}

/// A text as a Datalog string.
pub fn quoted(text: &str) -> String {
    let escaped = printable(text).replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{escaped}\"")
}
