//! The engine, tested through its public interface. Each module covers one feature.

mod against_crepe;
mod aggregates;
mod arithmetic;
mod components;
mod diagnostics;
mod disjunction;
mod files;
mod includes;
mod language_page;
mod limits;
mod negation;
mod planning;
mod proofs;
mod queries;
mod random;
mod recursion;
mod strings;
mod support;
mod types;
mod updates;
mod workloads;
