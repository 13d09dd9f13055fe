//! Edits Java and C# text so that a resource is released.
//!
//! Rules decide which repair is safe, and where. This crate knows only syntax: it makes the edit in
//! the file's own layout, or says what about the text is in the way.

mod cleanup;
mod draft;
mod handlers;
mod layout;
mod naming;
mod preparation;
mod releases;
mod scope;
mod syntax;

use std::ops::Range;

use draft::Draft;

/// The language of a file, with what its projects allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Java 6 or older, with no try-with-resources.
    OldJava,
    /// Java 7 or later.
    Java,
    /// C#, of a version that is not known to have `using` declarations.
    OldCSharp,
    /// C# 8 or later.
    CSharp,
}

impl Dialect {
    fn is_java(self) -> bool {
        matches!(self, Dialect::OldJava | Dialect::Java)
    }
}

/// A line and a column in characters, both from 1.
pub type Position = (u32, u32);

/// Where an expression or a declaration is.
pub type Span = Range<Position>;

/// One way to end a leak. `site` is the expression that acquires or registers.
#[derive(Clone, Debug, Default)]
pub struct Repair<'a> {
    /// One of the shapes in `rules/schema/findings.dl`.
    pub shape: &'a str,
    /// The finding's own place.
    pub site: Span,
    /// The other place that the shape speaks of.
    pub place: Span,
    /// The name that the shape speaks of.
    pub text: &'a str,
    /// What needs the resource, so that a release must come after it.
    pub uses: Vec<Span>,
    /// What releases it so far.
    pub releases: Vec<Span>,
    /// The calls that may as well run after the acquisition as before it.
    pub inert: Vec<Span>,
    /// Whether the variable that holds the resource may be null.
    pub may_be_null: bool,
    /// The types that the file's Java package declares, which need no import.
    pub neighbours: Vec<&'a str>,
}

/// Whole lines that replace others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The lines that go, counted from 0. For an insertion the range is empty.
    pub lines: Range<usize>,
    /// The lines that come, without line ends.
    pub inserted: Vec<String>,
}

/// An edit, or what is in its way.
pub type Outcome<T = Edit> = Result<T, &'static str>;

/// The edits for a repair, in text whose lines end in line feeds. The last is the repair itself,
/// and one before it adds an import.
pub fn edits(text: &str, dialect: Dialect, repair: &Repair) -> Outcome<Vec<Edit>> {
    let mut draft = Draft::new(text, dialect, repair)?;
    let (holder, method) = repair.text.rsplit_once('.').unwrap_or_default();
    match repair.shape {
        "scope" | "scope-as-well" => {
            draft.change(preparation::add_braces)?;
            draft.change(preparation::move_declaration)?;
            let mut in_block = draft.clone();
            in_block.marks.needs_block = true;
            scope::put_under(&mut draft, repair.text)?;
            if !draft.marks.releases.is_empty() && repair.shape == "scope" {
                draft = in_block;
                scope::put_under(&mut draft, repair.text)?;
                let is_once = draft.marks.releases.is_empty();
                is_once
                    .then_some(())
                    .ok_or("a scope would release it for a second time")?;
            }
        }
        "name-and-scope" => {
            if !draft.change(|source, marks| naming::join_scope(source, marks, repair))? {
                let name = naming::name(&mut draft, repair.text, repair)?;
                scope::put_under(&mut draft, &name)?;
            }
        }
        "new-finally" => {
            draft.edit(|source, marks| handlers::new_finally(source, marks, holder, method))?;
        }
        "quiet-finally" => {
            draft.edit(|source, marks| handlers::quiet_finally(source, marks, repair.text))?;
        }
        "name-and-finally" => {
            let name = naming::name(&mut draft, holder, repair)?;
            draft.edit(|source, marks| handlers::new_finally(source, marks, &name, method))?;
        }
        "finally" => draft.edit(handlers::finally)?,
        "on-failure" => {
            draft.edit(|source, marks| handlers::on_failure(source, marks, repair.text))?
        }
        "in-cleanup" => draft.edit(|source, marks| cleanup::release(source, marks, repair.text))?,
        "unsubscribe" => {
            draft.edit(|source, marks| cleanup::unsubscribe(source, marks, repair.text))?
        }
        "before-overwrite" => {
            draft.change(preparation::add_braces)?;
            draft.edit(|source, marks| cleanup::before_overwrite(source, marks, repair.text))?;
        }
        "at-once" => {
            _ = draft.change(|source, marks| cleanup::at_once(source, marks, repair.text))?
        }
        _ => return Err("its rule names a shape of repair that does not exist"),
    }
    draft.finish(text)
}
