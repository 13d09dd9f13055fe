//! How long work tells its caller what it is doing.

use std::time::{Duration, Instant};

use miette::Diagnostic;
use seep_extractor::Progress;

/// The time that one part of a run took.
#[derive(Clone, Copy, Debug)]
pub struct Phase {
    /// What was done.
    pub name: &'static str,
    /// How long it took, by the wall clock.
    pub time: Duration,
}

/// Hears of progress and warnings. Nothing that it does can change a result.
pub trait Observer: Sync {
    /// A stage starts, with its number of steps where that is known.
    fn stage(&self, name: &'static str, steps: Option<usize>);

    /// A step of the current stage is done.
    fn step(&self);

    /// An extraction has come this far.
    fn extraction(&self, progress: Progress);

    /// Something in the user's files is suspect, and the work goes on.
    fn warning(&self, warning: &dyn Diagnostic);

    /// Something is worth knowing that is no result.
    fn note(&self, line: &str);

    /// A phase that no session records has ended.
    fn phase(&self, phase: Phase);
}

impl dyn Observer + '_ {
    /// Does some work as a phase.
    pub fn timed<T>(&self, name: &'static str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        let time = start.elapsed();
        self.phase(Phase { name, time });
        result
    }
}

/// Says nothing, as a server must, whose output belongs to its protocol.
pub struct Silent;

impl Observer for Silent {
    fn stage(&self, _: &'static str, _: Option<usize>) {}
    fn step(&self) {}
    fn extraction(&self, _: Progress) {}
    fn warning(&self, _: &dyn Diagnostic) {}
    fn note(&self, _: &str) {}
    fn phase(&self, _: Phase) {}
}
