//! Audits a repository: [`pipeline::audit`] takes a request and returns a [`Report`].
//!
//! The modules are listed in order, and each uses only those above it.

// What the stages work with.
pub mod common;

pub mod output;

pub mod rules;

pub mod finding;

// The stages of an audit. Evidence draws on `siblings` and `history`, which are commands too.
pub mod facts;

pub mod verdicts;

pub mod triage;

pub mod patches;

pub mod diff;

pub mod siblings;

pub mod history;

pub mod evidence;

pub mod report;

pub mod format;

// The stages as one call, with the checks on its result.
pub mod verify;

pub mod pipeline;

// The other commands.
pub mod batch;
pub mod fixtures;
pub mod query;
pub mod why;

pub mod workspace;

pub use common::error::{Error, Mistake, Result};
pub use common::observer::{Observer, Phase, Silent};
pub use common::style::Style;
pub use common::vocabulary::{Classification, Confidence, Disposition, Severity};
pub use common::words;
pub use facts::{Session, Subject, relation_named};
pub use finding::{Finding, Place};
pub use query::answer::Answer;
pub use report::Report;
pub use rules::pack::{Pack, Rule};
pub use rules::rulebook::{Rulebook, Setup};
pub use verdicts::Verdicts;
