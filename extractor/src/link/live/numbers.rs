//! Numbers for source entities that outlast an edit.
//!
//! Rules rely on the order of entities, and on a method's steps having no gap between them. Both
//! hold here as in a plain link, but room is left after each declaration and each body.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ir::{Id, LoweredFile};
use crate::link::program::member_name;

/// Unused numbers cost two bits in each index, so there are few.
const AFTER_DECLARATION: u32 = 3;
const AFTER_BODY: u32 = 8;
const AFTER_FILE: u32 = 128;

/// A file that has once outgrown its room is probably being written.
const AFTER_GROWING_FILE: u32 = 1 << 16;

/// The numbers of one file's entities.
#[derive(Debug)]
pub struct Numbers {
    /// By an entity's position among the file's types, fields, methods and steps.
    pub of: Vec<u32>,
    /// What no other file uses.
    pub room: Range<u32>,
    starts: FxHashMap<Name, u32>,
}

/// A hash of what a run is called, and how many before it are called the same.
type Name = (u64, u32);

/// One declaration, or the steps of one body.
struct Run {
    name: Name,
    length: u32,
    spare: u32,
}

impl Numbers {
    pub fn new(lowered: &LoweredFile, first: u32, is_growing: bool) -> Self {
        let runs = runs(lowered);
        let mut starts = FxHashMap::default();
        let mut next = first;
        for run in &runs {
            starts.insert(run.name, next);
            next += run.length + run.spare;
        }
        let spare = if is_growing {
            AFTER_GROWING_FILE
        } else {
            AFTER_FILE + (next - first) / 8
        };
        Self::place(&runs, &starts, first..next + spare)
    }

    /// The numbers after an edit, or `None` if the file has outgrown its room. A run stays where it
    /// was, unless those before it have grown into its place.
    pub fn edited(&self, lowered: &LoweredFile) -> Option<Self> {
        let edited = Self::place(&runs(lowered), &self.starts, self.room.clone());
        let fits = edited.of.last().is_none_or(|last| self.room.contains(last));
        fits.then_some(edited)
    }

    fn place(runs: &[Run], wanted: &FxHashMap<Name, u32>, room: Range<u32>) -> Self {
        let (mut of, mut starts, mut next) = (Vec::new(), FxHashMap::default(), room.start);
        for run in runs {
            let start = wanted.get(&run.name).map_or(next, |&old| old.max(next));
            starts.insert(run.name, start);
            next = start + run.length;
            of.extend(start..next);
        }
        Self { of, room, starts }
    }
}

/// A file's runs, in the order of their entities.
fn runs(lowered: &LoweredFile) -> Vec<Run> {
    let mut seen: FxHashMap<u64, u32> = FxHashMap::default();
    let mut run = |name: [&str; 4], length: usize, spare| {
        let hash = FxBuildHasher.hash_one(name);
        let count = seen.entry(hash).and_modify(|it| *it += 1).or_default();
        Run {
            name: (hash, *count),
            length: length as u32,
            spare,
        }
    };
    let strings = &lowered.strings;
    let type_name = |id| &strings[lowered.types[id].header.name];
    let method_name = |kind, id| {
        let method: &crate::ir::MethodDecl = &lowered.methods[id];
        let names = (&strings[method.header.name], member_name(lowered, id));
        [kind, type_name(method.owner), names.0, names.1]
    };
    let mut runs = Vec::new();
    for (id, _) in lowered.types.iter() {
        runs.push(run(["type", type_name(id), "", ""], 1, AFTER_DECLARATION));
    }
    for field in lowered.fields.rows() {
        let name = [
            "field",
            type_name(field.owner),
            &strings[field.header.name],
            "",
        ];
        runs.push(run(name, 1, AFTER_DECLARATION));
    }
    let mut bodies = Vec::new();
    for (id, method) in lowered.methods.iter() {
        runs.push(run(method_name("method", id), 1, AFTER_DECLARATION));
        if !method.steps.is_empty() {
            bodies.push((method.steps.start.index(), method_name("body", id)));
        }
    }
    bodies.push((0, ["steps of no method", "", "", ""]));
    bodies.sort_by_key(|&(start, [kind, ..])| (start, kind == "body"));
    let ends = bodies.iter().skip(1).map(|&(start, _)| start);
    for (&(start, name), end) in bodies.iter().zip(ends.chain([lowered.steps.len()])) {
        runs.push(run(name, end - start, AFTER_BODY));
    }
    runs
}
