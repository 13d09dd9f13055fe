//! Resolves names across files, with no build, and states the result as facts.
//!
//! `program` freezes a table of all classes. Against it, `body` types each file's steps, in
//! parallel, and `emit` writes the rows. What cannot be resolved keeps the best name that is known.
//! `live` keeps the rows file by file, so that an edit replaces only its own.

mod body;
mod constants;
mod conversions;
mod emit;
mod hierarchy;
mod known;
mod library;
pub(crate) mod live;
mod lookup;
mod members;
mod names;
mod overloads;
mod program;
mod scopes;
mod third_party;
mod ty;
mod unresolved;

use crate::facts::{Entity, Facts};
use crate::ir::{Language, LoweredFile};
use crate::signatures::Pack;

/// An import that a build file adds to each source file, with the dotted name that it imports.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ImplicitImport {
    /// The types of a namespace.
    Namespace(String),
    /// The static members of a type.
    StaticMembers(String),
    /// Another name for a type or a namespace.
    Alias {
        /// The new name.
        name: String,
        /// What it stands for.
        target: String,
    },
}

/// One lowered source file, with what its place in the repository says about it.
#[derive(Clone, Copy, Debug)]
pub struct Unit<'a> {
    /// The file.
    pub file: Entity,
    /// Its language.
    pub language: Language,
    /// The folder of the nearest build file above it.
    pub module: &'a str,
    /// What its build file imports for it.
    pub implicit_imports: &'a [ImplicitImport],
    /// What it says.
    pub lowered: &'a LoweredFile,
}

/// Links `units`, which are in path order, and adds their facts. New entities are numbered from
/// `first_free`. The types of the `given` libraries come before those of the embedded ones.
pub fn link(units: &[Unit], given: &[&'static Pack], first_free: Entity, facts: &mut Facts) {
    let program = program::Program::new(units, given, first_free);
    emit::emit(&program, facts);
}
