//! Relations of 32-bit values, and the strings that some of those values stand for.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// A file, type, field, method or step. A file's id is its position in path order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Entity(pub u32);

/// A string in [`Symbols`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(pub u32);

/// Interned strings, numbered in the order in which they were first seen.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    buffer: String,
    ends: Vec<usize>,
    table: HashTable<Symbol>,
}

impl Symbols {
    /// The symbol of a string, which is added if it is new.
    pub fn intern(&mut self, text: &str) -> Symbol {
        if let Some(symbol) = self.find(text) {
            return symbol;
        }
        let symbol = Symbol(self.ends.len() as u32);
        self.buffer.push_str(text);
        self.ends.push(self.buffer.len());
        let (buffer, ends) = (&self.buffer, &self.ends);
        self.table
            .insert_unique(FxBuildHasher.hash_one(text), symbol, |&known| {
                FxBuildHasher.hash_one(slice(buffer, ends, known))
            });
        symbol
    }

    /// The symbol of a string that was interned.
    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.table
            .find(FxBuildHasher.hash_one(text), |&known| {
                self.text(known) == text
            })
            .copied()
    }

    /// The string of a symbol.
    pub fn text(&self, symbol: Symbol) -> &str {
        slice(&self.buffer, &self.ends, symbol)
    }

    /// The strings, in symbol order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.ends.len()).map(|index| self.text(Symbol(index as u32)))
    }
}

fn slice<'a>(buffer: &'a str, ends: &[usize], symbol: Symbol) -> &'a str {
    let index = symbol.0 as usize;
    let start = index.checked_sub(1).map_or(0, |before| ends[before]);
    &buffer[start..ends[index]]
}

/// The facts of one revision. `rules/schema/` declares each relation and its columns.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// The strings that symbol columns refer to.
    pub symbols: Symbols,
    /// Each relation's rows, end to end. A relation with no rows may be absent.
    pub relations: BTreeMap<&'static str, Vec<u32>>,
}

impl Facts {
    /// Appends a row to a relation.
    pub fn add(&mut self, relation: &'static str, row: &[u32]) {
        self.relations
            .entry(relation)
            .or_default()
            .extend_from_slice(row);
    }
}

/// How the rows of one relation have changed. A row that it gains may have been there already.
#[derive(Clone, Debug)]
pub struct Change {
    /// Its name.
    pub relation: &'static str,
    /// The rows that it has lost, end to end.
    pub removed: Vec<u32>,
    /// The rows that it has gained.
    pub added: Vec<u32>,
}
