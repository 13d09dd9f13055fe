//! Reads a .NET project, with `Directory.Build.props` and the other files that it imports.

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::Node;

use super::compile_items::{Action, CompileItems};
use super::{Build, Output, Project, Scope, SharedFiles};
use crate::configuration::Malformed;
use crate::configuration::launches::{Launch, LaunchKind};
use crate::configuration::source::{Source, parse_xml, text_of};
use crate::configuration::variables::Variables;
use crate::link::ImplicitImport;
use crate::paths;

/// How many files one project may import, which also bounds the recursion.
const MAX_IMPORTS: usize = 64;

const BASE_USINGS: &str = "System System.Collections.Generic System.IO System.Linq \
                           System.Net.Http System.Threading System.Threading.Tasks";
const HOSTING_USINGS: &str = "Microsoft.Extensions.Configuration \
                              Microsoft.Extensions.DependencyInjection \
                              Microsoft.Extensions.Hosting Microsoft.Extensions.Logging";
const WEB_USINGS: &str = "System.Net.Http.Json Microsoft.AspNetCore.Builder \
                          Microsoft.AspNetCore.Hosting Microsoft.AspNetCore.Http \
                          Microsoft.AspNetCore.Routing";
const FORMS_USINGS: &str = "System.Drawing System.Windows.Forms";

/// Packages and assemblies that only a project of tests refers to, in lower case.
const TEST_PACKAGES: &[&str] = &[
    "microsoft.net.test.sdk",
    "microsoft.visualstudio.qualitytools.unittestframework",
    "mstest",
    "mstest.testframework",
    "nunit",
    "nunit.framework",
    "tunit",
    "xunit",
    "xunit.v3",
];

/// The state of one project's evaluation. Names of properties are in lower case, because MSBuild
/// ignores their case.
struct Evaluation<'s, 'a> {
    shared: &'s mut SharedFiles<'a>,
    imported: BTreeSet<String>,
    properties: Variables,
    /// Properties whose value or condition could not be evaluated, as they are written.
    unknown: BTreeMap<String, String>,
    /// The `<Using>` items so far.
    usings: Vec<ImplicitImport>,
    removed_usings: Vec<String>,
    compile_items: CompileItems,
    folder: String,
    project: Project,
}

pub(super) fn read(source: &Source, shared: &mut SharedFiles) -> Result<Build, Malformed> {
    let document = parse_xml(source.text)?;
    let root = document.root_element();
    let mut evaluation = Evaluation {
        shared,
        imported: BTreeSet::new(),
        properties: Variables::default(),
        unknown: BTreeMap::new(),
        usings: Vec::new(),
        removed_usings: Vec::new(),
        compile_items: CompileItems::default(),
        folder: source.folder().to_owned(),
        project: Project::default(),
    };
    let name = paths::file_name(source.path);
    let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    evaluation.properties.set("msbuildprojectname", name);
    evaluation.import_nearest(source.path, "Directory.Build.props");
    evaluation.evaluate(source.path, root);
    evaluation.import_nearest(source.path, "Directory.Build.targets");

    let assembly = evaluation.properties.get("assemblyname").unwrap_or(name);
    let launch = launch(source, root, assembly);
    let namespace = evaluation.properties.get("rootnamespace").unwrap_or(name);
    evaluation.project.root_namespace = namespace.to_owned();
    let project = evaluation.finish(root.attribute("Sdk").unwrap_or_default());
    Ok(Build::of_one(source, project, launch))
}

impl Evaluation<'_, '_> {
    fn import_nearest(&mut self, path: &str, name: &str) {
        if let Some(nearest) = self.shared.nearest(path, name) {
            self.import(nearest);
        }
    }

    fn import(&mut self, path: String) {
        if self.imported.len() < MAX_IMPORTS
            && self.imported.insert(path.clone())
            && let Some(text) = self.shared.text(&path)
            && let Ok(document) = parse_xml(&text)
        {
            self.evaluate(&path, document.root_element());
        }
    }

    fn evaluate(&mut self, path: &str, root: Node) {
        for group in root.children() {
            let holds = self.condition(group);
            let children = group.children().filter(Node::is_element);
            match group.tag_name().name() {
                _ if holds == Some(false) => {}
                "PropertyGroup" => children.for_each(|property| self.set(property, holds)),
                "ItemGroup" => children.for_each(|item| self.add_item(path, item, holds)),
                "Choose" | "Target" => (group.descendants())
                    .filter(|item| item.has_tag_name("Compile"))
                    .for_each(|item| self.add_item(path, item, None)),
                "Import" if holds == Some(true) => self.follow(path, group),
                _ => {}
            }
        }
    }

    fn follow(&mut self, path: &str, import: Node) {
        let written = import.attribute("Project").unwrap_or_default();
        if written.contains("FileAbove") {
            // The usual way to reach the file of the same name further up.
            self.import_nearest(paths::folder(path), paths::file_name(path));
            return;
        }
        let relative = written.trim_start_matches("$(MSBuildThisFileDirectory)");
        if let Some(imported) = paths::join(paths::folder(path), relative) {
            self.import(imported);
        }
    }

    /// Whether an element's condition holds, if it is a comparison of known values.
    fn condition(&self, element: Node) -> Option<bool> {
        let Some(condition) = element.attribute("Condition") else {
            return Some(true);
        };
        if condition.trim_start().starts_with("Exists(") && element.has_attribute("Project") {
            return Some(true);
        }
        let (left, right) = condition.split_once("==").or(condition.split_once("!="))?;
        let [left, right] = [left, right].map(|side| side.trim().trim_matches('\''));
        if left.contains('\'') || right.contains('\'') {
            return None;
        }
        let equal = (self.expand(left)?).eq_ignore_ascii_case(&self.expand(right)?);
        Some(equal == condition.contains("=="))
    }

    fn expand(&self, text: &str) -> Option<String> {
        Some(self.properties.expand(&with_lower_case_names(text))?.text)
    }

    fn set(&mut self, property: Node, group_holds: Option<bool>) {
        let name = property.tag_name().name().to_ascii_lowercase();
        let written = text_of(property);
        let holds = match property.attribute("Condition") {
            Some(condition) if self.is_default(&name, condition) => Some(true),
            _ => self.condition(property),
        };
        match (group_holds.and(holds), self.expand(written)) {
            (Some(true), Some(value)) => {
                self.properties.set(&name, &value);
                self.unknown.remove(&name);
            }
            (Some(true), None) => {
                self.properties.forget(&name);
                self.unknown.insert(name, written.to_owned());
            }
            _ if holds == Some(false) => {}
            _ => drop(self.unknown.insert(name, written.to_owned())),
        }
    }

    /// Whether a condition is the idiom that sets a property only if nothing else has.
    fn is_default(&self, name: &str, condition: &str) -> bool {
        let is_unset = self.properties.get(name).is_none() && !self.unknown.contains_key(name);
        is_unset && (condition.replace(' ', "")).eq_ignore_ascii_case(&format!("'$({name})'==''"))
    }

    /// An item under a condition that cannot be told belongs to some configuration of the project.
    fn add_item(&mut self, path: &str, item: Node, group_holds: Option<bool>) {
        let holds = self.condition(item);
        let certain = group_holds.and(holds).is_some();
        let list = |name| item.attribute(name).into_iter().flat_map(split_list);
        match item.tag_name().name() {
            _ if holds == Some(false) => {}
            "Compile" => {
                list("Include").for_each(|written| self.compile(Action::Include, path, written));
                (list("Remove").filter(|_| certain))
                    .for_each(|written| self.compile(Action::Remove, path, written));
            }
            "Using" => {
                self.usings
                    .extend(list("Include").map(|name| using(item, name)));
                self.removed_usings
                    .extend(list("Remove").map(str::to_owned));
            }
            "PackageReference" | "FrameworkReference" | "Reference" => {
                list("Include").for_each(|written| self.add_dependency(written, certain));
            }
            "ProjectReference" => list("Include").for_each(|written| self.add_reference(written)),
            _ => {}
        }
    }

    /// Adds a `<Compile>` item that is written in the file at `path`.
    fn compile(&mut self, action: Action, path: &str, written: &str) {
        let (folder, pattern) = match written.strip_prefix("$(MSBuildThisFileDirectory)") {
            Some(rest) => (paths::folder(path), rest),
            None => (&*self.folder, written),
        };
        match self.expand(pattern).filter(|list| !list.contains("@(")) {
            Some(list) => {
                split_list(&list).for_each(|one| self.compile_items.add(action, folder, one))
            }
            None if action == Action::Include => {
                self.compile_items.include_unknown(folder, pattern)
            }
            None => {}
        }
    }

    fn add_dependency(&mut self, written: &str, certain: bool) {
        let Some(name) = self.expand(written.split(',').next().unwrap_or(written)) else {
            (self.project.unevaluated).insert(("dependency", written.to_owned()));
            return;
        };
        if certain && TEST_PACKAGES.contains(&name.to_ascii_lowercase().as_str()) {
            self.project.is_test = Some(true);
        }
        self.project.dependencies.insert((name, Scope::Main));
    }

    fn add_reference(&mut self, written: &str) {
        match (self.expand(written)).and_then(|relative| paths::join(&self.folder, &relative)) {
            Some(path) => (self.project.references).insert(paths::folder(&path).to_owned()),
            None => (self.project.unevaluated).insert(("dependency", written.to_owned())),
        };
    }

    fn flag(&self, name: &str) -> Option<bool> {
        let value = self.properties.get(name)?.to_ascii_lowercase();
        Some(value == "true" || value == "enable")
    }

    fn finish(mut self, sdk: &str) -> Project {
        let by_package = self.project.is_test.is_some() || sdk.starts_with("MSTest.Sdk");
        self.project.is_test = self.flag("istestproject").or(Some(by_package));
        self.project.output = self.output(sdk);
        self.project.implicit_imports = self.implicit_imports(sdk);
        let frameworks = [
            "targetframework",
            "targetframeworks",
            "targetframeworkversion",
        ];
        let known = frameworks.iter().find_map(|name| self.properties.get(name));
        let runtimes = known.into_iter().flat_map(split_list).map(framework_name);
        self.project.runtimes.extend(runtimes);
        let language = self.properties.get("langversion");
        (self.project.languages).extend(language.map(str::to_ascii_lowercase));
        let topics = frameworks.map(|name| (name, "runtime")).into_iter();
        for (name, topic) in topics.chain([("outputtype", "output"), ("implicitusings", "import")])
        {
            let written = self.unknown.remove(name);
            (self.project.unevaluated).extend(written.map(|written| (topic, written)));
        }
        self.project.compile_items = vec![self.compile_items];
        self.project
    }

    fn output(&self, sdk: &str) -> Option<Output> {
        let is_program = match self.properties.get("outputtype") {
            _ if self.unknown.contains_key("outputtype") => return None,
            Some(output) => output.to_ascii_lowercase().ends_with("exe"),
            None => [".Web", ".Worker", ".BlazorWebAssembly"]
                .iter()
                .any(|end| sdk.ends_with(end)),
        };
        Some(if is_program {
            Output::Executable
        } else {
            Output::Library
        })
    }

    fn implicit_imports(&self, sdk: &str) -> Vec<ImplicitImport> {
        let from_sdk = [
            (true, BASE_USINGS),
            (
                sdk.ends_with(".Web") || sdk.ends_with(".Worker"),
                HOSTING_USINGS,
            ),
            (sdk.ends_with(".Web"), WEB_USINGS),
            (self.flag("usewindowsforms") == Some(true), FORMS_USINGS),
        ];
        let enabled = self.flag("implicitusings") == Some(true);
        let implied = (from_sdk.into_iter())
            .filter(|&(applies, _)| applies && enabled)
            .flat_map(|(_, namespaces)| namespaces.split(' ').map(str::to_owned))
            .map(ImplicitImport::Namespace);
        let evaluated = |mut import: ImplicitImport| {
            let (ImplicitImport::Namespace(path)
            | ImplicitImport::StaticMembers(path)
            | ImplicitImport::Alias { target: path, .. }) = &mut import;
            *path = self.expand(path)?.trim_start_matches("global::").to_owned();
            (!self.removed_usings.contains(path)).then_some(import)
        };
        let all = implied.chain(self.usings.iter().cloned());
        all.filter_map(evaluated).collect()
    }
}

/// What a `<Using>` item imports. Its metadata may be attributes or elements.
fn using(item: Node, written: &str) -> ImplicitImport {
    let metadata = |name| {
        let element = item.children().find(|child| child.has_tag_name(name));
        item.attribute(name).or(element.map(text_of))
    };
    let target = written.to_owned();
    match (metadata("Alias"), metadata("Static")) {
        (Some(name), _) => ImplicitImport::Alias {
            name: name.to_owned(),
            target,
        },
        (_, Some(flag)) if flag.eq_ignore_ascii_case("true") => {
            ImplicitImport::StaticMembers(target)
        }
        _ => ImplicitImport::Namespace(target),
    }
}

/// The options that the project writes into its `runtimeconfig.json`.
fn launch(source: &Source, root: Node, assembly: &str) -> Option<Launch> {
    let mut launch = Launch::of_file(source, LaunchKind::Build);
    launch.known_as = format!("{assembly}.dll");
    for item in root.descendants() {
        if item.tag_name().name() == "RuntimeHostConfigurationOption"
            && let (Some(name), Some(value)) = (item.attribute("Include"), item.attribute("Value"))
        {
            let line = root.document().text_pos_at(item.range().start).row;
            launch.add_runtime_property(source, line, name, value);
        }
    }
    launch.if_it_has_options()
}

fn split_list(list: &str) -> impl Iterator<Item = &str> {
    (list.split(';').map(str::trim)).filter(|part| !part.is_empty())
}

/// Older projects write `v4.7.2` for `net472`.
fn framework_name(written: &str) -> String {
    match written.strip_prefix('v') {
        Some(version) => format!("net{}", version.replace('.', "")),
        None => written.to_ascii_lowercase(),
    }
}

fn with_lower_case_names(text: &str) -> String {
    let (mut in_name, mut previous) = (false, ' ');
    let letters = text.chars().map(|letter| {
        in_name = (in_name || (previous, letter) == ('$', '(')) && letter != ')';
        previous = letter;
        if in_name {
            letter.to_ascii_lowercase()
        } else {
            letter
        }
    });
    letters.collect()
}
