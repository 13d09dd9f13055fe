//! Linked facts that follow edits.
//!
//! The rows are kept file by file, under numbers that last. After an edit the table of classes is
//! built again, which is cheap since its details are worked out on first use. Then the edited files
//! are linked. The others are linked too only if what they can see of those has changed.

mod externals;
mod names;
mod numbers;
mod part;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use self::externals::{Externals, Numbering};
use self::names::Names;
use self::numbers::Numbers;
use self::part::{Part, Replaced, difference, width};
use super::Unit;
use super::emit::externals::guessed_name;
use super::emit::relations::{RELATIONS, Relation};
use super::emit::rows::{External, TypeKey};
use super::emit::{closures, file_rows};
use super::program::{File, Program};
use super::ty::Head;
use crate::cache::Key;
use crate::facts::{Change, Entity, Symbols};
use crate::signatures::Pack;

/// How many files have unpacked rows at one time.
const BATCH: usize = 64;

/// Several parts can state the same row of these, as the files of a partial class do.
const SHARED: [Relation; 4] = [
    Relation::Modifier,
    Relation::Annotation,
    Relation::AnnotationArgument,
    Relation::Summary,
];

/// These are worked out from the rows of all parts.
const DERIVED: [Relation; 3] = [Relation::Subtype, Relation::Overrides, Relation::TypeName];

/// What to link.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub units: &'a [Unit<'a>],
    pub given: &'a [&'static Pack],
    pub first_free: Entity,
}

#[derive(Debug, Default)]
pub struct Linked {
    /// For each unit.
    numbers: Vec<Numbers>,
    files: Vec<LinkedFile>,
    externals: Externals,
    /// The addresses of the third-party libraries in the table of classes.
    libraries: Vec<usize>,
    /// How many files guess each name for an unresolved type.
    guesses: BTreeMap<[u32; 2], u32>,
    derived: [Vec<u32>; DERIVED.len()],
}

#[derive(Debug, Default)]
struct LinkedFile {
    part: Part,
    mentions: Vec<u32>,
    guesses: Vec<[u32; 2]>,
    outside_view: u128,
}

/// A unit, by its position, has more entities than it has room for.
pub struct Outgrown(pub usize);

impl Linked {
    pub fn new(input: Input, growing: &BTreeSet<Entity>, symbols: &mut Symbols) -> Self {
        let (mut linked, mut next) = (Self::default(), input.first_free.0);
        for unit in input.units {
            let numbers = Numbers::new(unit.lowered, next, growing.contains(&unit.file));
            next = numbers.room.end;
            linked.numbers.push(numbers);
            linked.files.push(LinkedFile::default());
        }
        linked.externals.first = next;
        let program = Program::new(input.units, input.given, input.first_free);
        linked.libraries = libraries(&program);
        let all = Vec::from_iter(&program.files);
        linked.link(&program, &all, symbols, |old, new| *old = new);
        linked.drop_unmentioned(&mut Replaced::new());
        linked.derived = DERIVED.map(|relation| linked.derive(relation));
        linked
    }

    /// Follows edits of some units, which are given by their positions. After an error it is of no
    /// further use.
    pub fn update(
        &mut self,
        input: Input,
        edited: &[usize],
        symbols: &mut Symbols,
    ) -> Result<Vec<Change>, Outgrown> {
        for &unit in edited {
            let numbers = self.numbers[unit].edited(input.units[unit].lowered);
            self.numbers[unit] = numbers.ok_or(Outgrown(unit))?;
        }
        let program = &Program::new(input.units, input.given, input.first_free);
        let numbers = &self.numbers;
        let looks_the_same = |&unit: &usize| {
            let view = Names { program, numbers }.outside_view(&program.files[unit]);
            view.0 == self.files[unit].outside_view
        };
        let files = match self.libraries == libraries(program) && edited.iter().all(looks_the_same)
        {
            true => edited.iter().map(|&unit| &program.files[unit]).collect(),
            false => Vec::from_iter(&program.files),
        };
        self.libraries = libraries(program);
        let mut replaced = Replaced::new();
        self.link(program, &files, symbols, |old, new| {
            replaced.replace(old, new)
        });
        self.drop_unmentioned(&mut replaced);
        Ok(self.changes(replaced))
    }

    /// A relation's rows, if it is one of the linker's.
    pub fn relation(&self, name: &str) -> Option<Vec<u32>> {
        let relation = RELATIONS.iter().position(|it| it.0 == name)?;
        Some(
            match DERIVED.iter().position(|&it| it as usize == relation) {
                Some(position) => self.derived[position].clone(),
                None => self.stated(relation),
            },
        )
    }

    pub fn relation_names() -> impl Iterator<Item = &'static str> {
        RELATIONS.iter().map(|it| it.0)
    }

    fn link<'a>(
        &mut self,
        program: &'a Program<'a>,
        files: &[&'a File<'a>],
        symbols: &mut Symbols,
        mut replace: impl FnMut(&mut Part, Part),
    ) {
        let numbers = &self.numbers;
        let names = Names { program, numbers };
        let mut numbering = Numbering::new(names, &mut self.externals, symbols);
        for files in files.chunks(BATCH) {
            let rows = files.par_iter().map(|file| file_rows(program, file));
            let rows: Vec<_> = rows.collect();
            let numbered = Vec::from_iter(rows.iter().map(|rows| numbering.number(rows)));
            let finished = (files, rows, numbered).into_par_iter();
            let finished = finished.map(|(file, rows, numbered)| {
                let part = numbered.part(rows, names);
                (
                    file.index,
                    part,
                    numbered.mentions,
                    names.outside_view(file),
                )
            });
            for (index, part, mentions, Key(view)) in finished.collect::<Vec<_>>() {
                let linked = &mut self.files[index];
                replace(&mut linked.part, part);
                (linked.mentions, linked.outside_view) = (mentions, view);
            }
        }
        numbering.describe(&mut replace);
        for file in files {
            let guesses = file.guesses().into_iter();
            let guesses = guesses.map(|(id, namespace)| (guessed_name(program, id, namespace), id));
            let mut guesses = Vec::from_iter(guesses);
            guesses.sort_unstable_by(|one, other| one.0.cmp(&other.0));
            let number = |(name, id): (String, _)| {
                let entity = numbering.external(External::Type(TypeKey(Head::Unresolved(id), 0)));
                [entity, numbering.symbols.intern(&name).0]
            };
            let new = Vec::from_iter(guesses.into_iter().map(number));
            (new.iter()).for_each(|&row| *self.guesses.entry(row).or_default() += 1);
            for row in std::mem::replace(&mut self.files[file.index].guesses, new) {
                self.guesses.entry(row).and_modify(|count| *count -= 1);
            }
        }
    }

    fn drop_unmentioned(&mut self, replaced: &mut Replaced) {
        let mentioned = self.files.iter().flat_map(|file| &file.mentions);
        self.externals.keep(mentioned.copied(), replaced);
    }

    fn changes(&mut self, Replaced(replaced): Replaced) -> Vec<Change> {
        let sides = replaced.par_iter().enumerate();
        let sides = sides.map(|(relation, [old, new])| difference(old, new, width(relation)));
        let mut changed: Vec<[Vec<u32>; 2]> = sides.collect();
        for relation in SHARED.map(|it| it as usize) {
            let removed = &mut changed[relation][0];
            let mut lost = FxHashSet::from_iter(removed.chunks_exact(width(relation)));
            if !lost.is_empty() {
                let stated = self.stated(relation);
                (stated.chunks_exact(width(relation))).for_each(|row| _ = lost.remove(row));
                *removed = lost.into_iter().flatten().copied().collect();
            }
        }
        let has_changed = |it: Relation| changed[it as usize].iter().any(|rows| !rows.is_empty());
        let is_outdated = DERIVED.map(|relation| match relation {
            Relation::Subtype => has_changed(Relation::Extends) || has_changed(Relation::Type),
            Relation::Overrides => has_changed(relation),
            _ => true,
        });
        for (position, relation) in DERIVED.into_iter().enumerate() {
            if is_outdated[position] {
                let new = self.derive(relation);
                changed[relation as usize] = difference(&self.derived[position], &new, 2);
                self.derived[position] = new;
            }
        }
        let changes = RELATIONS.iter().zip(changed);
        let changes = changes.map(|(&(relation, _), [removed, added])| Change {
            relation,
            removed,
            added,
        });
        (changes.filter(|it| !it.removed.is_empty() || !it.added.is_empty())).collect()
    }

    fn derive(&self, relation: Relation) -> Vec<u32> {
        let stated = |relation: Relation| self.stated(relation as usize);
        match relation {
            Relation::Subtype => {
                closures::subtypes(&stated(Relation::Extends), &stated(Relation::Type))
            }
            Relation::Overrides => closures::overrides(&stated(relation)),
            _ => {
                let guesses = self.guesses.iter();
                let guesses =
                    guesses.filter(|&(row, &count)| count > 0 && self.externals.exists(row[0]));
                let mut rows = stated(relation);
                rows.extend(guesses.flat_map(|(row, _)| row));
                rows
            }
        }
    }

    /// A relation's rows in all parts.
    fn stated(&self, relation: usize) -> Vec<u32> {
        let files = self.files.iter().map(|file| &file.part);
        let mut rows = Vec::new();
        (files.chain(self.externals.parts())).for_each(|part| rows.extend(part.rows(relation)));
        rows
    }
}

fn libraries(program: &Program) -> Vec<usize> {
    let libraries = program.third_party.iter();
    libraries.map(|&it| std::ptr::from_ref(it).addr()).collect()
}
