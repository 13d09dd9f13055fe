//! From a snapshot to its facts: scan each file in parallel, take the inventory, link, store.

mod components;
mod live;
mod records;
mod scan;
mod survey;

use std::path::PathBuf;

pub(crate) use live::Live;
use survey::Survey;

use crate::cache::Key;
use crate::database::Store;
use crate::inventory::Overrides;
use crate::{Cache, Database, Error, FileRecord, Limitation, Role, Snapshot};
use crate::{libraries, link, lower, paths};

/// Lowering recurses as deep as its limit on nesting allows.
const STACK_BYTES_PER_LEVEL: usize = 32 << 10;
const MIN_STACK_BYTES: usize = 16 << 20;
const MAX_STACK_BYTES: usize = 1 << 30;

/// How to extract.
#[derive(Clone, Debug)]
pub struct Options {
    /// Where results are kept between runs. The default is nowhere.
    pub cache: Option<Cache>,
    /// Whether the linked facts are cached too, and not only each file's lowered form.
    pub store: bool,
    /// Whether the facts are to follow edits. Then they are linked anew and never stored, and the
    /// lowered files stay in memory for [`Database::update`].
    pub live: bool,
    /// A larger source file is not parsed.
    pub max_file_bytes: u64,
    /// How much one file may ask of the lowering.
    pub limits: lower::Limits,
    /// Path patterns, as in `.gitignore`, with the role that each gives. The last match wins.
    pub roles: Vec<(String, Role)>,
    /// Folders whose files are listed, and neither lowered nor read as configuration.
    pub skipped: Vec<String>,
    /// Jars, assemblies, and folders or package caches that hold them.
    pub libraries: Vec<PathBuf>,
}

impl Options {
    fn skips(&self, path: &str) -> bool {
        let mut folders = self.skipped.iter();
        folders.any(|folder| paths::below(folder.trim_end_matches('/'), path).is_some())
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            cache: None,
            store: true,
            live: false,
            max_file_bytes: 4 << 20,
            limits: lower::Limits::default(),
            roles: Vec::new(),
            skipped: Vec::new(),
            libraries: Vec::new(),
        }
    }
}

/// How far an extraction is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Files are being read and lowered.
    Reading {
        /// How many are finished.
        done: usize,
        /// How many there are.
        total: usize,
    },
    /// Names are being resolved across files.
    Linking,
    /// The facts are being packed and written to the cache.
    Storing,
}

/// The facts of a snapshot: the stored ones if nothing that they depend on has changed, in which
/// case `progress` is never called. The work takes as many threads as the caller's rayon pool has.
pub fn extract(
    snapshot: &Snapshot,
    options: &Options,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Database, Error> {
    if options.live {
        return Live::new(snapshot, options, progress).map(Database::live);
    }
    let cache = options.cache.as_ref().filter(|_| options.store);
    let store = match cache.and_then(|cache| Store::load(cache, key(snapshot, options))) {
        Some(stored) => stored,
        None => build(snapshot, options, progress)?,
    };
    Ok(Database::new(store, snapshot, options))
}

fn key(snapshot: &Snapshot, options: &Options) -> Key {
    let version = (env!("SEEP_EXTRACTION_HASH"), scan::version());
    let limits = (options.max_file_bytes, options.limits);
    let paths = (&options.roles, &options.skipped);
    let binaries = libraries::list(&options.libraries);
    Key::of(&(version, limits, paths, binaries, snapshot.entries()))
}

/// Extracts the facts, whether or not they are stored, and stores them.
pub(crate) fn build(
    snapshot: &Snapshot,
    options: &Options,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Store, Error> {
    let overrides = Overrides::new(&options.roles)?;
    let store = with_large_stacks(snapshot, options, || {
        let survey = Survey::new(snapshot, options, &overrides, Vec::new(), progress);
        let (mut facts, first_free) = survey.facts();
        link::link(
            &survey.units(),
            survey.given.as_slice(),
            first_free,
            &mut facts,
        );
        let (inventory, builds) = survey.into_records();
        progress(Progress::Storing);
        Store::new(facts, inventory, builds)
    })?;
    if let Some(cache) = &options.cache {
        // The key must describe what was read, and a read that failed may work next time.
        if options.store && snapshot.is_current() && !store.inventory().iter().any(is_unreadable) {
            store.save(cache, key(snapshot, options));
        }
        cache.enforce_limit();
    }
    Ok(store)
}

fn is_unreadable(record: &FileRecord) -> bool {
    matches!(record.limitation, Some(Limitation::Unreadable { .. }))
}

/// Runs parallel work on a pool of its own.
fn with_large_stacks<T: Send>(
    snapshot: &Snapshot,
    options: &Options,
    work: impl FnOnce() -> T + Send,
) -> Result<T, Error> {
    let threads = rayon::current_num_threads().min(snapshot.entries().len().max(1));
    let stack = (options.limits.nesting as usize).saturating_mul(STACK_BYTES_PER_LEVEL);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(stack.clamp(MIN_STACK_BYTES, MAX_STACK_BYTES))
        .build()
        .map_err(|error| Error::Threads {
            reason: error.to_string(),
        })?;
    // A rayon worker that waited for the pool itself would take up other jobs meanwhile, and one
    // of those might wait for this very extraction.
    let outcome = std::thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
    Ok(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}
