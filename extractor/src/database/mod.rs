//! The facts of one snapshot, from which each relation loads on its own.

pub(crate) mod packing;
mod store;

use std::sync::OnceLock;

pub(crate) use store::Store;

use crate::facts::Change;
use crate::pipeline::{self, Live};
use crate::{Builds, Error, FileRecord, Options, Progress, Snapshot};

/// The facts and the inventory of a snapshot, whether just extracted or found in the cache.
#[derive(Debug)]
pub struct Database(Contents);

#[derive(Debug)]
enum Contents {
    Fixed(Box<Fixed>),
    Live(Box<Live>),
}

#[derive(Debug)]
struct Fixed {
    store: Store,
    snapshot: Snapshot,
    options: Options,
    /// Rows are checked only when they are read, so damage may show late. Then they come from
    /// a second extraction.
    rebuilt: OnceLock<Option<Store>>,
}

impl Database {
    pub(crate) fn new(store: Store, snapshot: &Snapshot, options: &Options) -> Self {
        Self(Contents::Fixed(Box::new(Fixed {
            store,
            snapshot: snapshot.clone(),
            options: options.clone(),
            rebuilt: OnceLock::new(),
        })))
    }

    pub(crate) fn live(live: Live) -> Self {
        Self(Contents::Live(Box::new(live)))
    }

    /// Whether it keeps what [`Database::update`] needs to follow an edit.
    pub fn is_live(&self) -> bool {
        matches!(self.0, Contents::Live(_))
    }

    /// Becomes the facts of another state of the repository, and tells how they have changed.
    /// Symbols and unchanged entities keep their numbers.
    ///
    /// `None` means that all facts are new, with new numbers. That is so where a path or a build
    /// has changed, where a file has grown by much, and for facts that were not yet live.
    pub fn update(
        &mut self,
        snapshot: &Snapshot,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Option<Vec<Change>>, Error> {
        match &mut self.0 {
            Contents::Live(live) => live.update(snapshot, progress),
            Contents::Fixed(fixed) => {
                *self = Self::live(Live::new(snapshot, &fixed.options, progress)?);
                Ok(None)
            }
        }
    }

    /// A relation's rows, end to end. One that has none, or does not exist, is empty.
    pub fn relation(&self, name: &str) -> Result<Vec<u32>, Error> {
        match &self.0 {
            Contents::Fixed(fixed) => fixed.relation(name),
            Contents::Live(live) => Ok(live.relation(name)),
        }
    }

    /// The relations that have rows, in alphabetical order.
    pub fn relation_names(&self) -> Box<dyn Iterator<Item = &str> + '_> {
        match &self.0 {
            Contents::Fixed(it) => Box::new(it.store.catalogue.sections.keys().map(String::as_str)),
            Contents::Live(live) => Box::new(live.relation_names().into_iter()),
        }
    }

    /// The strings that symbol columns refer to by position. They are distinct.
    pub fn symbols(&self) -> Box<dyn ExactSizeIterator<Item = &str> + '_> {
        match &self.0 {
            Contents::Fixed(fixed) => Box::new(fixed.store.catalogue.symbols()),
            Contents::Live(live) => Box::new(live.facts.symbols.iter()),
        }
    }

    /// One record for each path of the snapshot. A record's position is the file's id.
    pub fn inventory(&self) -> &[FileRecord] {
        match &self.0 {
            Contents::Fixed(fixed) => fixed.store.inventory(),
            Contents::Live(live) => live.inventory(),
        }
    }

    /// The build systems and target runtimes that the build files name.
    pub fn builds(&self) -> &Builds {
        match &self.0 {
            Contents::Fixed(fixed) => &fixed.store.catalogue.builds,
            Contents::Live(live) => live.builds(),
        }
    }
}

impl Fixed {
    fn relation(&self, name: &str) -> Result<Vec<u32>, Error> {
        let Some(&section) = self.store.catalogue.sections.get(name) else {
            return Ok(Vec::new());
        };
        (self.store.read(section))
            .or_else(|| self.rebuilt()?.read(section))
            .ok_or(Error::StoredFactsLost)
    }

    fn rebuilt(&self) -> Option<&Store> {
        let rebuild = || {
            let store = pipeline::build(&self.snapshot, &self.options, &|_| {}).ok()?;
            (store.catalogue == self.store.catalogue).then_some(store)
        };
        self.rebuilt.get_or_init(rebuild).as_ref()
    }
}
