//! The rows that one file or one library entity gives, and what replacing them changes.

use crate::database::packing::{pack_with, unpack};
use crate::link::emit::relations::RELATIONS;

/// Each relation that has rows, by its position in [`RELATIONS`], with those rows packed.
#[derive(Debug, Default)]
pub struct Part(Vec<(usize, Vec<u8>)>);

/// The rows of replaced parts, and those of their replacements, for each relation.
pub struct Replaced(pub Vec<[Vec<u32>; 2]>);

pub fn width(relation: usize) -> usize {
    RELATIONS[relation].1.len()
}

impl Part {
    pub fn new(relations: &[Vec<u32>]) -> Self {
        let filled = relations.iter().enumerate().filter(|it| !it.1.is_empty());
        let pack = |(relation, rows): (usize, &Vec<u32>)| {
            let mut bytes = pack_with(rows, width(relation));
            bytes.shrink_to_fit();
            (relation, bytes)
        };
        Self(filled.map(pack).collect())
    }

    pub fn rows(&self, relation: usize) -> Vec<u32> {
        unpack(self.packed(relation))
    }

    fn packed(&self, relation: usize) -> &[u8] {
        let found = self.0.binary_search_by_key(&relation, |it| it.0);
        found.map_or(&[], |position| &self.0[position].1)
    }
}

impl Replaced {
    pub fn new() -> Self {
        Self(vec![Default::default(); RELATIONS.len()])
    }

    pub fn replace(&mut self, old: &mut Part, new: Part) {
        for (relation, [before, after]) in self.0.iter_mut().enumerate() {
            if old.packed(relation) != new.packed(relation) {
                before.extend(old.rows(relation));
                after.extend(new.rows(relation));
            }
        }
        *old = new;
    }
}

/// The distinct rows that only `before` has, and those that only `after` has.
pub fn difference(before: &[u32], after: &[u32], width: usize) -> [Vec<u32>; 2] {
    let sides = [before, after].into_iter().enumerate();
    let rows = sides.flat_map(|(side, rows)| rows.chunks_exact(width).map(move |row| (row, side)));
    let mut rows = Vec::from_iter(rows);
    rows.sort();
    let mut only = [Vec::new(), Vec::new()];
    for same in rows.chunk_by(|one, other| one.0 == other.0) {
        let (row, side) = same[0];
        if same.iter().all(|it| it.1 == side) {
            only[side].extend_from_slice(row);
        }
    }
    only
}
