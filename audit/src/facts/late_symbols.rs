//! The symbols that edits bring, which the extractor and the engine each number in their own way.

use seep_engine::{Database, Kind, Relation, Value};

pub(super) struct LateSymbols {
    /// Both agree on the symbols before this one.
    first: usize,
    /// The engine's number for each of the extractor's from there on.
    numbers: Vec<Value>,
}

impl LateSymbols {
    pub(super) fn after(first: usize) -> Self {
        let numbers = Vec::new();
        Self { first, numbers }
    }

    pub(super) fn catch_up(&mut self, facts: &seep_extractor::Database, engine: &mut Database) {
        let new = facts.symbols().skip(self.first + self.numbers.len());
        self.numbers.extend(new.map(|text| engine.intern(text)));
    }

    /// The extractor's rows, as the engine must see them.
    pub(super) fn translate(&self, relation: &Relation, mut rows: Vec<Value>) -> Vec<Value> {
        for (position, column) in relation.columns.iter().enumerate() {
            if column.kind != Kind::Symbol || self.numbers.is_empty() {
                continue;
            }
            for cell in rows.iter_mut().skip(position).step_by(relation.arity()) {
                if let Some(late) = (*cell as usize).checked_sub(self.first) {
                    *cell = self.numbers[late];
                }
            }
        }
        rows
    }
}
