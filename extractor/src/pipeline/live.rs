//! The facts of a snapshot that is being edited.

use std::collections::BTreeSet;
use std::fmt;

use super::scan::Scan;
use super::survey::Survey;
use super::{Options, Progress, components, with_large_stacks};
use crate::cache::Key;
use crate::facts::{Change, Entity, Facts};
use crate::inventory::{Format, Overrides};
use crate::link::live::{Input, Linked, Outgrown};
use crate::{Builds, Error, FileRecord, Limitation, Snapshot};

pub(crate) struct Live {
    snapshot: Snapshot,
    options: Options,
    survey: Survey,
    /// The symbols, and the rows that are not the linker's.
    pub(crate) facts: Facts,
    linked: Linked,
    /// A hash of all that the facts depend on besides the lowered files.
    frame: Key,
    /// The paths that have outgrown their numbers before.
    growing: BTreeSet<String>,
}

impl Live {
    pub(crate) fn new(
        snapshot: &Snapshot,
        options: &Options,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Self, Error> {
        let mut live = Self {
            snapshot: snapshot.subset(|_| false),
            options: options.clone(),
            survey: Survey::default(),
            facts: Facts::default(),
            linked: Linked::default(),
            frame: Key(0),
            growing: BTreeSet::new(),
        };
        live.update(snapshot, progress)?;
        options.cache.iter().for_each(|cache| cache.enforce_limit());
        Ok(live)
    }

    /// How the facts have changed, or `None` if all are new, with new numbers.
    pub(crate) fn update(
        &mut self,
        snapshot: &Snapshot,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Option<Vec<Change>>, Error> {
        let options = self.options.clone();
        let overrides = Overrides::new(&options.roles)?;
        with_large_stacks(snapshot, &options, || {
            let scans = std::mem::take(&mut self.survey.scans);
            let mut old = Vec::from_iter(scans.into_iter().map(Some));
            let known = self.take_unchanged(snapshot, &mut old);
            self.survey = Survey::new(snapshot, &options, &overrides, known, progress);
            self.snapshot = snapshot.clone();
            self.link(&old)
        })
    }

    /// A component depends on other files, and a file that no project compiles has lost its code.
    fn take_unchanged(
        &self,
        snapshot: &Snapshot,
        old: &mut [Option<(Format, Scan)>],
    ) -> Vec<Option<(Format, Scan)>> {
        let entries = self.snapshot.entries();
        let lasts = |(_, scan): &mut (Format, Scan)| {
            !matches!(
                scan.limitation,
                Some(Limitation::NotCompiled | Limitation::Unreadable { .. })
            )
        };
        let known = snapshot.entries().iter().map(|entry| {
            let position = entries
                .binary_search_by(|it| it.path.cmp(&entry.path))
                .ok()?;
            let is_same = entries[position] == *entry && !components::is_component(&entry.path);
            old[position].take_if(|scan| is_same && lasts(scan))
        });
        known.collect()
    }

    /// `replaced` has the earlier scan of each path that was scanned again.
    fn link(&mut self, replaced: &[Option<(Format, Scan)>]) -> Option<Vec<Change>> {
        let (units, (mut facts, first_free)) = (self.survey.units(), self.survey.facts());
        let given = self.survey.given.as_slice();
        let input = Input {
            units: &units,
            given,
            first_free,
        };
        let frame = Key::of(&(
            (&facts.relations, Vec::from_iter(facts.symbols.iter())),
            Vec::from_iter(units.iter().map(|it| (it.file, it.implicit_imports))),
            self.survey.given.map(std::ptr::from_ref),
        ));
        if std::mem::replace(&mut self.frame, frame) == frame {
            let is_edited = |&position: &usize| {
                let unit = &units[position];
                let old = replaced[unit.file.0 as usize].as_ref();
                old.is_some_and(|(_, scan)| scan.lowered.as_ref() != Some(unit.lowered))
            };
            let edited = Vec::from_iter((0..units.len()).filter(is_edited));
            if edited.is_empty() {
                return Some(Vec::new());
            }
            match self.linked.update(input, &edited, &mut self.facts.symbols) {
                Ok(changes) => return Some(changes),
                Err(Outgrown(unit)) => {
                    let record = &self.survey.inventory[units[unit].file.0 as usize];
                    self.growing.insert(record.path.clone());
                }
            }
        }
        let files = (0..).map(Entity).zip(&self.survey.inventory);
        let growing = files.filter(|(_, record)| self.growing.contains(&record.path));
        let growing = growing.map(|(file, _)| file).collect();
        self.linked = Linked::default();
        self.linked = Linked::new(input, &growing, &mut facts.symbols);
        self.facts = facts;
        None
    }

    pub(crate) fn relation(&self, name: &str) -> Vec<u32> {
        let mut rows = self.linked.relation(name).unwrap_or_default();
        rows.extend(self.facts.relations.get(name).into_iter().flatten());
        rows
    }

    pub(crate) fn relation_names(&self) -> BTreeSet<&str> {
        let names = Linked::relation_names().chain(self.facts.relations.keys().copied());
        names
            .filter(|name| !self.relation(name).is_empty())
            .collect()
    }

    pub(crate) fn inventory(&self) -> &[FileRecord] {
        &self.survey.inventory
    }

    pub(crate) fn builds(&self) -> &Builds {
        &self.survey.builds
    }
}

impl fmt::Debug for Live {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "the live facts of {}", self.snapshot.root().display())
    }
}
