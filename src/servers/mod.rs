//! The servers for editors and for coding agents. Both only read.

pub mod lsp;
pub mod mcp;

use std::panic::{AssertUnwindSafe, catch_unwind};

use seep_audit::workspace::Workspace;
use seep_audit::{Observer, Setup, Silent, Style};
use seep_extractor::Snapshot;

use crate::failure::{Failure, Outcome};

/// Makes the first audit.
type Opener = fn(Snapshot, Setup, &dyn Observer) -> seep_audit::Result<Workspace>;

/// The last audit, which follows the files as they change.
struct Latest {
    setup: Setup,
    open: Opener,
    workspace: Option<Workspace>,
}

impl Latest {
    fn new(setup: Setup, open: Opener) -> Latest {
        Latest {
            setup,
            open,
            workspace: None,
        }
    }

    /// The audit of a snapshot.
    fn of(&mut self, snapshot: Snapshot) -> Outcome<&mut Workspace> {
        let workspace = match self.workspace.take() {
            Some(last) => last.update(snapshot, &Silent)?,
            None => (self.open)(snapshot, self.setup.clone(), &Silent)?,
        };
        Ok(self.workspace.insert(workspace))
    }

    /// Does some work, and gives any failure as text, so that none ends a server.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Latest) -> Outcome<T>) -> Result<T, String> {
        match catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(outcome) => outcome.map_err(|it| Style::default().diagnostic(&it).trim().to_owned()),
            Err(_) => {
                self.workspace = None;
                Err("seep stopped on a fault of its own".to_owned())
            }
        }
    }
}

fn broken_protocol(error: impl ToString) -> Failure {
    Failure::refused(
        error.to_string(),
        "this command is for an editor or an agent to start",
    )
}
