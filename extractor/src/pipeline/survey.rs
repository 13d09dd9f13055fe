//! All that is known of a snapshot before any name is resolved.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::records::{self, Classifier};
use super::scan::{Scan, Scanner};
use super::{Options, Progress, components};
use crate::configuration::Configuration;
use crate::facts::{Entity, Facts};
use crate::inventory::{Format, Modules, Overrides};
use crate::ir::Language;
use crate::signatures::Pack;
use crate::{Builds, FileRecord, Limitation, Snapshot, libraries, link};

#[derive(Default)]
pub(super) struct Survey {
    /// For each path.
    pub scans: Vec<(Format, Scan)>,
    pub inventory: Vec<FileRecord>,
    pub builds: Builds,
    pub given: Option<&'static Pack>,
    configuration: Configuration,
}

impl Survey {
    /// `known` has the scans that need not be made again, by the position of their path.
    pub fn new(
        snapshot: &Snapshot,
        options: &Options,
        overrides: &Overrides,
        known: Vec<Option<(Format, Scan)>>,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Self {
        let mut scans = scan_all(snapshot, options, known, progress);
        progress(Progress::Linking);
        let formats = (snapshot.paths().zip(&scans))
            .map(|(path, &(format, _))| (!options.skips(path)).then_some(format));
        let configuration = Configuration::read(snapshot, formats);
        components::lower_all(snapshot, options, &configuration, &mut scans);
        leave_out_uncompiled(snapshot, &configuration, &mut scans);
        let inventory = take_inventory(snapshot, &configuration, overrides, &scans);
        let (found, mut builds) = (libraries::list(&options.libraries), configuration.builds());
        let given = libraries::load(&found, &configuration.packages(), options.cache.as_ref());
        let (given, files) = given.unzip();
        builds.libraries = files.unwrap_or_default();
        Self {
            scans,
            inventory,
            builds,
            given,
            configuration,
        }
    }

    /// The facts that need no linking, and the first entity that they leave free.
    pub fn facts(&self) -> (Facts, Entity) {
        let mut facts = Facts::default();
        for (file, record) in (0..).map(Entity).zip(&self.inventory) {
            state_file(file, record, &mut facts);
        }
        let first_setting = Entity(self.inventory.len() as u32);
        let first_free = self.configuration.state(first_setting, &mut facts);
        (facts, first_free)
    }

    pub fn units(&self) -> Vec<link::Unit<'_>> {
        let files = (0..).map(Entity).zip(&self.inventory).zip(&self.scans);
        let units = files.filter_map(|((file, record), (format, scan))| {
            let language = format.language()?;
            Some(link::Unit {
                file,
                language,
                module: &record.module,
                implicit_imports: match language {
                    Language::CSharp => self.configuration.implicit_imports(&record.module),
                    Language::Java => &[],
                },
                lowered: scan.lowered.as_ref()?,
            })
        });
        units.collect()
    }

    /// Frees the lowered files.
    pub fn into_records(self) -> (Vec<FileRecord>, Builds) {
        (self.inventory, self.builds)
    }
}

fn scan_all(
    snapshot: &Snapshot,
    options: &Options,
    mut known: Vec<Option<(Format, Scan)>>,
    progress: &(dyn Fn(Progress) + Sync),
) -> Vec<(Format, Scan)> {
    let scanner = Scanner::new(snapshot, options);
    let total = snapshot.entries().len();
    known.resize_with(total, || None);
    let finished = Mutex::new(0);
    // Files differ widely in cost, so no thread may hoard a long run of them.
    let entries = snapshot.entries().par_iter().zip(known).with_max_len(16);
    let scans = entries.map(|(entry, known)| {
        if let Some(known) = known {
            return known;
        }
        let format = Format::of(&entry.path);
        let is_skipped = options.skips(&entry.path) || components::is_component(&entry.path);
        let read_as = if is_skipped { Format::UNKNOWN } else { format };
        let scan = scanner.scan(&entry.content, read_as);
        let mut done = finished.lock().unwrap_or_else(PoisonError::into_inner);
        *done += 1;
        progress(Progress::Reading { done: *done, total });
        (records::corrected(format, &scan), scan)
    });
    scans.collect()
}

/// A file that no project compiles adds nothing to the program, not even a part of a class.
fn leave_out_uncompiled(
    snapshot: &Snapshot,
    configuration: &Configuration,
    scans: &mut [(Format, Scan)],
) {
    let modules = Modules::find(snapshot.paths());
    for (path, (_, scan)) in snapshot.paths().zip(scans) {
        if path.ends_with(".cs") && configuration.leaves_out(modules.of(path), path) {
            (scan.lowered, scan.limitation) = (None, Some(Limitation::NotCompiled));
        }
    }
}

fn take_inventory(
    snapshot: &Snapshot,
    configuration: &Configuration,
    overrides: &Overrides,
    scans: &[(Format, Scan)],
) -> Vec<FileRecord> {
    let classifier = Classifier {
        modules: Modules::find(snapshot.paths()),
        configuration,
        overrides,
    };
    let files = snapshot.entries().par_iter().zip(scans).enumerate();
    let records = files.map(|(file, (entry, (format, scan)))| {
        classifier.record(Entity(file as u32), &entry.path, *format, scan)
    });
    records.collect()
}

fn state_file(file: Entity, record: &FileRecord, facts: &mut Facts) {
    let texts = [
        &record.path,
        &record.language,
        record.role.name(),
        &record.module,
    ];
    let [path, language, role, module] = texts.map(|text| facts.symbols.intern(text).0);
    facts.add("file", &[file.0, path, language]);
    facts.add("file_role", &[file.0, role]);
    facts.add("file_module", &[file.0, module]);
}
