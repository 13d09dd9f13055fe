//! The library and unresolved entities, which exist for as long as something mentions them.

use rustc_hash::FxHashMap;

use super::names::Names;
use super::part::{Part, Replaced};
use crate::facts::{Entity, Symbols};
use crate::link::emit::externals::describe;
use crate::link::emit::relations::RELATIONS;
use crate::link::emit::rows::{EXTERNAL, External, Rows};

/// Each that has ever been mentioned keeps its number.
#[derive(Debug, Default)]
pub struct Externals {
    pub first: u32,
    numbers: FxHashMap<String, u32>,
    entries: Vec<Entry>,
}

#[derive(Debug, Default)]
struct Entry {
    part: Part,
    mentions: Vec<u32>,
    exists: bool,
}

/// Gives the rows of one link their lasting numbers.
pub struct Numbering<'n, 'a> {
    pub names: Names<'n, 'a>,
    pub externals: &'n mut Externals,
    pub symbols: &'n mut Symbols,
    /// The number of each external of this link, and whether any rows mention it.
    met: FxHashMap<External<'a>, (u32, bool)>,
    undescribed: Vec<External<'a>>,
}

/// The lasting numbers for one [`Rows`].
pub struct Numbered {
    symbols: Vec<u32>,
    pub mentions: Vec<u32>,
}

impl Externals {
    pub fn exists(&self, number: u32) -> bool {
        self.entries[(number - self.first) as usize].exists
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.entries.iter().map(|entry| &entry.part)
    }

    /// Drops those to which no chain of mentions leads from these.
    pub fn keep(&mut self, mentioned: impl Iterator<Item = u32>, replaced: &mut Replaced) {
        (self.entries.iter_mut()).for_each(|entry| entry.exists = false);
        let mut pending = Vec::from_iter(mentioned);
        while let Some(number) = pending.pop() {
            let entry = &mut self.entries[(number - self.first) as usize];
            if !std::mem::replace(&mut entry.exists, true) {
                pending.extend(&entry.mentions);
            }
        }
        for entry in &mut self.entries {
            if !entry.exists && !std::mem::take(&mut entry.mentions).is_empty() {
                replaced.replace(&mut entry.part, Part::default());
            }
        }
    }
}

impl<'n, 'a> Numbering<'n, 'a> {
    pub fn new(
        names: Names<'n, 'a>,
        externals: &'n mut Externals,
        symbols: &'n mut Symbols,
    ) -> Self {
        Self {
            names,
            externals,
            symbols,
            met: FxHashMap::default(),
            undescribed: Vec::new(),
        }
    }

    /// The number of an external, which does not make it exist.
    pub fn external(&mut self, external: External<'a>) -> u32 {
        self.meet(external).0
    }

    fn meet(&mut self, external: External<'a>) -> &mut (u32, bool) {
        let Externals {
            first,
            numbers,
            entries,
        } = self.externals;
        self.met.entry(external).or_insert_with(|| {
            let name = self.names.external(external);
            let number = numbers.entry(name).or_insert_with(|| {
                entries.push(Entry::default());
                *first + entries.len() as u32 - 1
            });
            (*number, false)
        })
    }

    pub fn number(&mut self, rows: &Rows<'a>) -> Numbered {
        let mention = |&external: &External<'a>| {
            let (number, is_mentioned) = self.meet(external);
            let (number, is_known) = (*number, std::mem::replace(is_mentioned, true));
            self.undescribed.extend((!is_known).then_some(external));
            number
        };
        Numbered {
            mentions: rows.externals.iter().map(mention).collect(),
            symbols: (rows.symbols.iter().map(|text| self.symbols.intern(text).0)).collect(),
        }
    }

    /// Describes anew each external that the rows so far mention, and those that this mentions.
    pub fn describe(&mut self, replaced: &mut impl FnMut(&mut Part, Part)) {
        while !self.undescribed.is_empty() {
            for external in std::mem::take(&mut self.undescribed) {
                let mut rows = Rows::new(self.names.program);
                let entity = rows.external(external);
                describe(&mut rows, entity, external);
                let numbered = self.number(&rows);
                let part = numbered.part(rows, self.names);
                let position = numbered.mentions[0] - self.externals.first;
                let entry = &mut self.externals.entries[position as usize];
                entry.mentions = numbered.mentions;
                replaced(&mut entry.part, part);
            }
        }
    }
}

impl Numbered {
    pub fn part(&self, mut rows: Rows, names: Names) -> Part {
        // Nearly all source entities in a file's rows are its own.
        let mut near: Option<(u32, &[u32])> = None;
        let mut source = |cell: u32| {
            let own = near.and_then(|(first, of)| of.get(cell.wrapping_sub(first) as usize));
            own.copied().unwrap_or_else(|| {
                let number = names.number(Entity(cell));
                if number >= names.numbers[0].room.start {
                    let file = names.program.file_of(Entity(cell));
                    near = Some((file.entities().start, &names.numbers[file.index].of));
                }
                number
            })
        };
        for (cells, (_, columns)) in rows.relations.iter_mut().zip(RELATIONS) {
            for (column, kind) in columns.bytes().enumerate() {
                for cell in cells.iter_mut().skip(column).step_by(columns.len()) {
                    *cell = match kind {
                        b's' => self.symbols[*cell as usize],
                        b'e' if *cell >= EXTERNAL => self.mentions[(*cell - EXTERNAL) as usize],
                        b'e' => source(*cell),
                        _ => *cell,
                    };
                }
            }
        }
        Part::new(&rows.relations)
    }
}
