//! States what the linker found as facts.
//!
//! Files write their rows in parallel. Symbols and library entities are then numbered in path
//! order, so the result does not depend on the threads.

mod captures;
pub mod closures;
mod control;
mod declarations;
pub mod externals;
mod flow;
mod overrides;
pub mod relations;
pub mod rows;
mod values;
mod words;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::relations::{RELATIONS, Relation};
use self::rows::{EXTERNAL, External, Rows, TypeKey};
use super::body::Bodies;
use super::program::{File, Program};
use super::ty::Head;
use crate::facts::{Entity, Facts, Symbols};

/// How many files have rows of their own at one time.
const BATCH: usize = 64;

/// The relations that have about one row for each step, or somewhat fewer.
const PER_STEP: [Relation; 11] = [
    Relation::Step,
    Relation::Location,
    Relation::Extent,
    Relation::ValueType,
    Relation::Next,
    Relation::Block,
    Relation::OnThrow,
    Relation::Call,
    Relation::CallTarget,
    Relation::CallOwner,
    Relation::Argument,
];

pub fn emit<'a>(program: &'a Program<'a>, facts: &mut Facts) {
    let mut output = Output {
        symbols: &mut facts.symbols,
        relations: (RELATIONS.iter())
            .map(|(name, _)| facts.relations.remove(name).unwrap_or_default())
            .collect(),
        first_external: program.first_free,
        externals: Vec::new(),
        entities: FxHashMap::default(),
    };
    let steps = program.files.iter().map(|file| file.lowered.steps.len());
    reserve(&mut output.relations, steps.sum());
    for files in program.files.chunks(BATCH) {
        let rows = files.par_iter().map(|file| file_rows(program, file));
        output.absorb(rows.collect());
    }
    // Describing one library entity may mention more.
    let mut described = 0;
    while described < output.externals.len() {
        let mut rows = Rows::new(program);
        for (index, &external) in output.externals.iter().enumerate().skip(described) {
            externals::describe(
                &mut rows,
                Entity(program.first_free + index as u32),
                external,
            );
        }
        described = output.externals.len();
        output.absorb(vec![rows]);
    }
    output.absorb(vec![guessed_names(program, &output.entities)]);
    let mut relations = output.relations;
    closures::close(&mut relations);
    for ((name, _), rows) in RELATIONS.iter().zip(relations) {
        if !rows.is_empty() {
            facts.relations.insert(name, rows);
        }
    }
}

/// The names that the unresolved types among some externals may have.
fn guessed_names<'a>(program: &'a Program<'a>, known: &FxHashMap<External, u32>) -> Rows<'a> {
    let guesses = program.files.iter().flat_map(File::guesses);
    let entity = |id| known.get(&External::Type(TypeKey(Head::Unresolved(id), 0)));
    let mut guesses: Vec<_> = (FxHashSet::from_iter(guesses).into_iter())
        .filter_map(|(id, namespace)| Some((*entity(id)?, namespace, id)))
        .collect();
    guesses.sort_unstable_by_key(|&(entity, namespace, _)| (entity, namespace));
    let mut rows = Rows::new(program);
    for (entity, namespace, id) in guesses {
        let name = externals::guessed_name(program, id, namespace);
        rows.add(Relation::TypeName, (Entity(entity), &*name));
    }
    rows
}

/// All that one file says.
pub fn file_rows<'a>(program: &'a Program<'a>, file: &'a File<'a>) -> Rows<'a> {
    let mut rows = Rows::new(program);
    reserve(&mut rows.relations, file.lowered.steps.len());
    declarations::emit(&mut rows, file);
    values::emit(&mut rows, &mut Bodies::read(program, file));
    rows
}

/// Makes room in the largest relations. Pages that stay unused cost nothing, whereas growing
/// by doubling touches every page twice.
fn reserve(relations: &mut [Vec<u32>], steps: usize) {
    for relation in PER_STEP {
        let columns = RELATIONS[relation as usize].1.len();
        relations[relation as usize].reserve(columns * steps);
    }
}

struct Output<'o, 'a> {
    symbols: &'o mut Symbols,
    relations: Vec<Vec<u32>>,
    first_external: u32,
    externals: Vec<External<'a>>,
    entities: FxHashMap<External<'a>, u32>,
}

/// The final numbers of the symbols and externals of one [`Rows`].
struct Numbering {
    symbols: Vec<u32>,
    externals: Vec<u32>,
}

impl<'a> Output<'_, 'a> {
    fn absorb(&mut self, batch: Vec<Rows<'a>>) {
        let numberings: Vec<Numbering> = batch.iter().map(|rows| self.number(rows)).collect();
        (self.relations.par_iter_mut().enumerate()).for_each(|(relation, cells)| {
            for (rows, numbering) in batch.iter().zip(&numberings) {
                let start = cells.len();
                cells.extend_from_slice(&rows.relations[relation]);
                numbering.apply(RELATIONS[relation].1.as_bytes(), &mut cells[start..]);
            }
        });
    }

    fn number(&mut self, rows: &Rows<'a>) -> Numbering {
        let entity = |&external: &External<'a>| {
            *self.entities.entry(external).or_insert_with(|| {
                self.externals.push(external);
                self.first_external + self.externals.len() as u32 - 1
            })
        };
        Numbering {
            externals: rows.externals.iter().map(entity).collect(),
            symbols: (rows.symbols.iter().map(|text| self.symbols.intern(text).0)).collect(),
        }
    }
}

impl Numbering {
    fn apply(&self, columns: &[u8], cells: &mut [u32]) {
        for (column, kind) in columns.iter().enumerate() {
            let cells = cells.iter_mut().skip(column).step_by(columns.len());
            match kind {
                b's' => cells.for_each(|cell| *cell = self.symbols[*cell as usize]),
                b'e' => (cells.filter(|cell| **cell >= EXTERNAL))
                    .for_each(|cell| *cell = self.externals[(*cell - EXTERNAL) as usize]),
                _ => {}
            }
        }
    }
}
