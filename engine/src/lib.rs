//! A run-time Datalog engine with proofs, in Soufflé's dialect.
//!
//! ```
//! use seep_engine::{Compiler, Database, NoFacts, NoIncludes, Options, Source, Symbols};
//!
//! let rules = "
//!     .decl edge, path(from: number, to: number)
//!     edge(1, 2). edge(2, 3).
//!     path(from, to) :- edge(from, to).
//!     path(from, to) :- path(from, via), edge(via, to).";
//! let program = Compiler::new(&NoIncludes).source(Source::new("paths.dl", rules)).compile()?;
//! let path = program.relation_named("path").unwrap();
//!
//! let mut database = Database::new(program, Symbols::new(), Options::default());
//! database.evaluate(&[path], &NoFacts)?;
//! assert!(database.table(path).unwrap().contains(&[1, 3]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Its job |
//! | --- | --- |
//! | `syntax` | text to a syntax tree |
//! | `compile` | names, types, safety and strata; the result is a [`Program`] of plain `rule`s |
//! | `storage` | rows, indexes and statistics |
//! | `plan` | the order of a rule's conditions, and the index for each |
//! | `eval` | runs plans, round by round and stratum by stratum, in a [`Database`] |
//! | `update` | keeps the tables right when the input changes |
//! | `proof` | why a tuple holds, or why not |
//! | `souffle` | Soufflé's fact files, and a program as one flat file |

mod bits;
mod compile;
mod diagnostic;
mod eval;
mod operator;
mod plan;
mod program;
mod proof;
mod rule;
pub mod souffle;
mod source;
mod storage;
mod symbols;
mod syntax;
mod update;

pub use compile::{Compiler, Overlays};
pub use diagnostic::{Diagnostic, Diagnostics};
pub use eval::{Database, EvalError, FactError, Facts, NoFacts, Options, RuleProfile};
pub use program::{Column, Definition, Kind, Outline, Program, Relation, RelationId, Type, TypeId};
pub use proof::{Binding, Cause, Derivation, Failure, Premise, Proof, Tuple};
pub use source::{FileId, NoIncludes, Resolver, Source, Span};
pub use storage::{Rows, Table};
pub use symbols::Symbols;
pub use update::Change;

/// One cell of a row: the id of a symbol, or the bits of an `i32`.
pub type Value = u32;
