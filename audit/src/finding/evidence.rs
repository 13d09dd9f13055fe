//! What supports a finding besides its verdict: calls, run-time growth and earlier fixes.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Place;
use crate::common::words::{counted, grouped, name, size};

/// The text of a field that the facts do not give.
pub const UNKNOWN: &str = "unknown";

/// The keys that the `details` of every actionable finding has.
pub const TOPICS: &[&str] = &[
    "trigger",
    "accumulates",
    "root",
    "collectable",
    "persistence",
    "estimate",
    "creator",
    "releaser",
    "shortfall",
    "remedy",
    "fix",
    "test",
    "test-effort",
    "runtime-check",
];

/// How control reaches a finding, and what holds its memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trace {
    /// "triggerable", "config-gated", "theoretical", "unreachable" or "unknown".
    pub reachability: String,
    /// The ground for that.
    pub reachability_reason: String,
    /// Each flag with its ground.
    pub flags: BTreeMap<String, String>,
    /// The calls that lead to the site and, for a race, those that lead to its other side.
    pub call_paths: Vec<CallPath>,
    /// The way from a root to the field that holds the memory, where there is such a field.
    pub retention: Vec<Link>,
}

/// One shortest chain of calls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallPath {
    /// What its entry point serves. It has none if it starts where the known calls end.
    pub serves: Option<String>,
    /// The documentation of the type in which it starts.
    pub context: Option<String>,
    /// Each call, the outermost first, and last the step that is reached.
    pub steps: Vec<Link>,
}

/// One place of a chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// Where it is.
    #[serde(flatten)]
    pub place: Place,
    /// The declaration that it is, or is in.
    pub name: String,
    /// What it is, or does.
    pub note: String,
}

/// What was seen of a running program: a type that keeps growing in histograms, a field in heap
/// dumps, or the old-object samples of a type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Growth {
    /// The qualified name of the type, or of the field.
    #[serde(rename = "type")]
    pub name: String,
    /// Its instances in each histogram.
    pub instances: Vec<u64>,
    /// What the field retains in the last heap dump.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retained_bytes: Option<u64>,
    /// The same in each earlier dump that lists the field.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_bytes: Vec<Option<u64>>,
    /// The entries of the field's largest collection, where they can be counted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entries: Option<u64>,
    /// The kind of a root, and each field from there to this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub root_path: Vec<String>,
    /// How many old-object samples of a recording are of the type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub samples: Option<usize>,
}

/// An issue or a pull request that names a finding's class, member or file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mention {
    /// Its number.
    pub number: u64,
    /// Its title.
    pub title: String,
    /// Its address, if the list has it.
    pub url: Option<String>,
    /// "open", "closed" or "merged", if the list says.
    pub state: Option<String>,
}

impl fmt::Display for Mention {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = self.state.as_ref().map(|it| format!(" ({it})"));
        write!(
            formatter,
            "#{}{} {}",
            self.number,
            state.unwrap_or_default(),
            self.title
        )
    }
}

impl Growth {
    pub(crate) fn gain(&self) -> u64 {
        let [first, last] = [self.instances.first(), self.instances.last()];
        last.unwrap_or(&0).saturating_sub(*first.unwrap_or(&0))
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(bytes) = self.retained_bytes {
            let earlier = self
                .earlier_bytes
                .iter()
                .map(|it| it.map_or("next to nothing".to_owned(), size));
            let sizes: Vec<String> = earlier.chain([size(bytes)]).collect();
            write!(
                formatter,
                "{} retains {}",
                name(&self.name),
                sizes.join(" → ")
            )?;
            if let Some(entries) = self.entries {
                write!(formatter, ", entries: {}", grouped(entries as usize))?;
            }
            return write!(
                formatter,
                ", by way of {}",
                name(&self.root_path.join(" → "))
            );
        }
        if let Some(samples) = self.samples {
            return write!(
                formatter,
                "{}: {}",
                name(&self.name),
                counted(samples, "old-object sample")
            );
        }
        let counts = self.instances.iter();
        let counts: Vec<String> = counts.map(|&it| grouped(it as usize)).collect();
        let name = name(&self.name);
        write!(formatter, "{name}: {} instances", counts.join(" → "))
    }
}

/// A fix that a finding cites.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EarlierFix {
    /// Its commit.
    pub commit: String,
    /// The day of that commit, in UTC.
    pub date: String,
    /// The first line of its message.
    pub subject: String,
    /// The issues and pull requests that its message names.
    pub references: Vec<String>,
}

impl fmt::Display for EarlierFix {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let commit = self.commit.get(..10).unwrap_or(&self.commit);
        write!(formatter, "{commit} ({}) {}", self.date, self.subject)?;
        let mut others = self
            .references
            .iter()
            .filter(|it| !self.subject.contains(*it));
        others.try_for_each(|reference| write!(formatter, ", {reference}"))
    }
}

/// A repair of a finding's file, which an audit of the patched text has shown to end it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    /// What it does.
    pub description: String,
    /// What it changes in the finding's file, in the order of the lines.
    pub replacements: Vec<Replacement>,
    /// The same as a unified diff, for reading. `seep fix` prints one that applies.
    pub diff: String,
}

/// Whole lines that replace others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replacement {
    /// The first line that it replaces, or the one before which it inserts.
    pub line: u32,
    /// How many lines it replaces.
    pub removed_lines: u32,
    /// The lines that it puts there, with the file's line ends.
    pub text: String,
}
