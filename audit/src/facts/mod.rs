//! The first stage: a revision's facts, and whatever the rules derive from them.

mod entities;
mod late_symbols;
pub mod profile;
mod session;
pub(crate) mod unread;

pub use session::{DESCRIBING, Session, Subject, is_entity, relation_named};
