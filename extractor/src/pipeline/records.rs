//! Joins what a file's name, place and bytes say into its row of the inventory.

use super::scan::Scan;
use crate::configuration::Configuration;
use crate::facts::Entity;
use crate::inventory::{Format, Modules, Nature, Overrides, Place, is_generated_name};
use crate::ir::Language;
use crate::{FileRecord, Limitation, Role, paths};

pub(super) struct Classifier<'a> {
    pub(super) modules: Modules<'a>,
    pub(super) configuration: &'a Configuration,
    pub(super) overrides: &'a Overrides,
}

impl Classifier<'_> {
    pub(super) fn record(
        &self,
        file: Entity,
        path: &str,
        format: Format,
        scan: &Scan,
    ) -> FileRecord {
        let module = self.modules.of(path);
        let place = Place::new(path, format, package(format, scan), &self.modules);
        let component = self.component(path, &place, scan);
        let is_test = || format.is_source() && place.role() == Role::Test;
        let role = match self.overrides.role(path) {
            Some(role) => role,
            None if format.nature == Nature::Binary => Role::Binary,
            None if component.is_some() && !is_test() => Role::Vendored,
            None if self.is_generated(path, &place, scan) => Role::Generated,
            None if self.is_in_test_project(module, format) => Role::Test,
            None => place.role(),
        };
        let limitation = (scan.limitation.clone())
            .or_else(|| self.configuration.limitation(file))
            .or_else(|| no_extractor(format));
        FileRecord {
            path: path.to_owned(),
            language: format.name.to_owned(),
            module: module.to_owned(),
            role,
            lines: scan.lines,
            generator: (scan.generated.as_ref()).and_then(|mark| mark.generator.clone()),
            component: component.filter(|_| role == Role::Vendored),
            limitation,
        }
    }

    /// The vendored component that a file belongs to.
    fn component(&self, path: &str, place: &Place, scan: &Scan) -> Option<String> {
        if scan.limitation == Some(Limitation::Submodule) {
            return Some(path.to_owned());
        }
        match self.configuration.marks.is_vendored(path) {
            Some(false) => None,
            Some(true) => (place.vendored_component()).or(Some(paths::folder(path).to_owned())),
            None => place.vendored_component(),
        }
    }

    fn is_generated(&self, path: &str, place: &Place, scan: &Scan) -> bool {
        (self.configuration.marks.is_generated(path)).unwrap_or_else(|| {
            scan.generated.is_some() || is_generated_name(path) || place.is_in_generated_folder()
        })
    }

    /// A project at the root shares its folder with all else, so only its own source counts.
    fn is_in_test_project(&self, module: &str, format: Format) -> bool {
        let belongs = match module {
            paths::ROOT => format.language() == Some(Language::CSharp),
            _ => format.nature != Nature::Prose,
        };
        belongs && self.configuration.is_test_module(module)
    }
}

/// The package that a Java file declares.
fn package(format: Format, scan: &Scan) -> Option<&str> {
    let lowered = scan.lowered.as_ref()?;
    let (_, file) = lowered.scopes.iter().next()?;
    (format.language() == Some(Language::Java)).then(|| &lowered.strings[file.namespace])
}

fn no_extractor(format: Format) -> Option<Limitation> {
    matches!(format.nature, Nature::Code | Nature::Script).then(|| Limitation::NoExtractor {
        language: format.name.to_owned(),
    })
}

/// A file's format, where its bytes know better than its name.
pub(super) fn corrected(format: Format, scan: &Scan) -> Format {
    if scan.binary {
        Format::BINARY
    } else if scan.shell_script && format == Format::UNKNOWN {
        Format::SHELL
    } else {
        format
    }
}
