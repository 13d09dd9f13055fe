//! What build files say about their modules.

mod ant;
mod compile_items;
mod gradle;
mod maven;
mod msbuild;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::launches::Launch;
use super::source::Source;
use super::{Malformed, add_row};
use crate::facts::Facts;
use crate::link::ImplicitImport;
use crate::{LibraryFile, Snapshot};

/// What the build files say about the repository as a whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Builds {
    /// The build systems in use, such as `Maven`, sorted.
    pub systems: Vec<String>,
    /// The runtimes that are targeted, such as `Java 17` or `net8.0`, sorted.
    pub runtimes: Vec<String>,
    /// The jars and assemblies that were supplied, and that the build files do not rule out.
    pub libraries: Vec<LibraryFile>,
}

impl Builds {
    pub(super) fn new<'a>(
        systems: impl Iterator<Item = &'a str>,
        projects: impl Iterator<Item = &'a Project>,
    ) -> Self {
        let systems: BTreeSet<_> = systems.map(str::to_owned).collect();
        let runtimes: BTreeSet<_> = projects.flat_map(|project| &project.runtimes).collect();
        Self {
            systems: systems.into_iter().collect(),
            runtimes: runtimes.into_iter().cloned().collect(),
            libraries: Vec::new(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Ant,
    Gradle,
    Maven,
    MsBuild,
}

/// What one build file says.
#[derive(Default)]
pub(super) struct Build {
    /// By module.
    pub(super) projects: BTreeMap<String, Project>,
    /// The options that it gives to the program's runtime.
    pub(super) launch: Option<Launch>,
}

#[derive(Default)]
pub(super) struct Project {
    output: Option<Output>,
    pub(super) is_test: Option<bool>,
    runtimes: BTreeSet<String>,
    /// The versions of C# that it asks for.
    languages: BTreeSet<String>,
    dependencies: BTreeSet<(String, Scope)>,
    /// The modules of the same repository that it depends on.
    references: BTreeSet<String>,
    pub(super) implicit_imports: Vec<ImplicitImport>,
    /// The namespace of a Razor component in its folder.
    pub(super) root_namespace: String,
    /// Those of each .NET project in its folder.
    pub(super) compile_items: Vec<compile_items::CompileItems>,
    /// What a value would have told, and the value as it is written.
    unevaluated: BTreeSet<(&'static str, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Output {
    Executable,
    Library,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    Main,
    Test,
}

/// Files that many projects import, each read once.
pub(super) struct SharedFiles<'a> {
    snapshot: &'a Snapshot,
    texts: BTreeMap<String, Option<Rc<str>>>,
}

impl Kind {
    pub(super) fn of(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        match (name.as_str(), name.rsplit('.').next()) {
            ("build.xml", _) => Some(Self::Ant),
            ("build.gradle" | "build.gradle.kts", _) => Some(Self::Gradle),
            ("pom.xml", _) => Some(Self::Maven),
            (_, Some("csproj" | "fsproj" | "vbproj")) => Some(Self::MsBuild),
            _ => None,
        }
    }

    pub(super) fn system(self) -> &'static str {
        match self {
            Self::Ant => "Ant",
            Self::Gradle => "Gradle",
            Self::Maven => "Maven",
            Self::MsBuild => "MSBuild",
        }
    }

    /// `None` for a file that only has the name of a build file.
    pub(super) fn read(
        self,
        source: &Source,
        shared: &mut SharedFiles,
    ) -> Result<Option<Build>, Malformed> {
        match self {
            Self::Ant => ant::read(source),
            Self::Gradle => Ok(Some(gradle::read(source))),
            Self::Maven => maven::read(source, shared).map(Some),
            Self::MsBuild => msbuild::read(source, shared).map(Some),
        }
    }
}

impl Build {
    fn of_one(source: &Source, project: Project, launch: Option<Launch>) -> Self {
        Self {
            projects: BTreeMap::from([(source.folder().to_owned(), project)]),
            launch,
        }
    }
}

impl Project {
    /// Joins two projects of one folder. Their code is taken to be as exposed as either makes it.
    pub(super) fn merge(&mut self, other: Self) {
        self.output = self.output.max(other.output);
        self.is_test = [self.is_test, other.is_test].into_iter().flatten().min();
        self.runtimes.extend(other.runtimes);
        self.languages.extend(other.languages);
        self.dependencies.extend(other.dependencies);
        self.references.extend(other.references);
        self.unevaluated.extend(other.unevaluated);
        self.compile_items.extend(other.compile_items);
        if self.root_namespace.is_empty() {
            self.root_namespace = other.root_namespace;
        }
        self.implicit_imports.extend(other.implicit_imports);
        self.implicit_imports.sort();
        self.implicit_imports.dedup();
    }

    /// The names of the packages that it depends on.
    pub(super) fn packages(&self) -> impl Iterator<Item = &str> {
        self.dependencies.iter().map(|(name, _)| name.as_str())
    }

    /// Notes a target such as `17`, `1.8` or `VERSION_11`, or that `written` was not evaluated.
    fn target_java(&mut self, version: Option<&str>, written: &str) {
        let release = version.and_then(|version| {
            let digits = version.rsplit("VERSION_").next()?.replace('_', ".");
            digits
                .strip_prefix("1.")
                .unwrap_or(&digits)
                .parse::<u16>()
                .ok()
        });
        match release {
            Some(release) => self.runtimes.insert(format!("Java {release}")),
            None => self.unevaluated.insert(("runtime", written.to_owned())),
        };
    }

    pub(super) fn state(&self, module: &str, facts: &mut Facts) {
        let mut add = |relation, texts: &[&str]| {
            add_row(facts, relation, &[], &[&[module], texts].concat());
        };
        match self.output {
            Some(Output::Executable) => add("module_output", &["executable"]),
            Some(Output::Library) => add("module_output", &["library"]),
            None => {}
        }
        if self.is_test == Some(true) {
            add("test_module", &[]);
        }
        for runtime in &self.runtimes {
            add("module_runtime", &[runtime]);
        }
        for version in &self.languages {
            add("module_language", &[version]);
        }
        for (name, scope) in &self.dependencies {
            let scope = if *scope == Scope::Test {
                "test"
            } else {
                "main"
            };
            add("module_dependency", &[name, scope]);
        }
        for other in &self.references {
            add("module_reference", &[other]);
        }
        for import in &self.implicit_imports {
            if let ImplicitImport::Namespace(namespace) = import {
                add("module_import", &[namespace]);
            }
        }
        for (topic, text) in &self.unevaluated {
            add("module_unevaluated", &[topic, text]);
        }
    }
}

impl<'a> SharedFiles<'a> {
    pub(super) fn new(snapshot: &'a Snapshot) -> Self {
        Self {
            snapshot,
            texts: BTreeMap::new(),
        }
    }

    fn text(&mut self, path: &str) -> Option<Rc<str>> {
        let read = || self.snapshot.text(path).map(Rc::from);
        self.texts
            .entry(path.to_owned())
            .or_insert_with(read)
            .clone()
    }

    /// The path of the nearest file of a name in the folders above a path.
    fn nearest(&self, path: &str, name: &str) -> Option<String> {
        (crate::paths::folders_above(path).filter_map(|folder| crate::paths::join(folder, name)))
            .find(|candidate| self.snapshot.contains(candidate))
    }
}
