//! What the imports of each package or namespace scope bring into view.

use std::iter::successors;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::ImplicitImport;
use super::names::{Found, Resolver};
use super::program::{Container, File, NamespaceId, Program, library};
use super::ty::Head;
use crate::ir::{Import, ImportKind, Language, Scope, ScopeId, TypeRefId};

/// One scope, with its imports resolved.
#[derive(Default)]
pub struct ScopeView<'a> {
    pub parent: Option<ScopeId>,
    /// The namespaces that the scope opens, innermost first: `namespace A.B` opens both.
    pub own: Vec<NamespaceId>,
    /// Types imported one by one, and the aliases of a build file, by simple name.
    pub names: FxHashMap<&'a str, Found>,
    /// Aliases, with the file that declares each.
    pub aliases: FxHashMap<&'a str, (usize, TypeRefId)>,
    /// Namespaces, and Java classes, whose types are all imported.
    pub imported: Vec<Container>,
    /// Static members imported one by one, with their types.
    pub static_members: Vec<(&'a str, Head)>,
    /// Types whose static members are all imported.
    pub static_types: Vec<Head>,
    /// Imported namespaces that may hold types which are not known.
    pub open: Vec<&'a str>,
}

/// The views of each file's scopes.
pub fn views<'a>(program: &Program<'a>) -> Vec<Vec<ScopeView<'a>>> {
    let mut globals: FxHashMap<&str, Vec<(&File<'a>, &'a Import)>> = FxHashMap::default();
    for file in &program.files {
        let scopes = file.lowered.scopes.rows().iter();
        for import in scopes.flat_map(|scope| &scope.imports) {
            if import.global {
                let imports = globals.entry(file.unit.module).or_default();
                imports.push((file, import));
            }
        }
    }
    let view_file = |file: &File<'a>| {
        let globals = match file.unit.language {
            Language::Java => None,
            Language::CSharp => globals.get(file.unit.module),
        };
        let scopes = file.lowered.scopes.rows().iter();
        scopes
            .map(|scope| view(program, file, scope, globals.map_or(&[], |all| all)))
            .collect()
    };
    program.files.par_iter().map(view_file).collect()
}

fn view<'a>(
    program: &Program<'a>,
    file: &File<'a>,
    scope: &'a Scope,
    globals: &[(&File<'a>, &'a Import)],
) -> ScopeView<'a> {
    let language = file.unit.language;
    let root = NamespaceId::root(language);
    let namespace_of =
        |scope: &Scope| program.namespace_at(root, &file.lowered.strings[scope.namespace]);
    let outwards = || successors(namespace_of(scope), |&id| program.namespace(id).parent);
    let stop = (scope.parent).and_then(|parent| namespace_of(&file.lowered.scopes[parent]));
    let (own, starts) = match language {
        Language::Java => (outwards().take(1).collect(), vec![root]),
        Language::CSharp => (
            outwards().take_while(|&id| Some(id) != stop).collect(),
            outwards().collect(),
        ),
    };
    let mut builder = Builder {
        program,
        resolver: Resolver::new(program, file),
        language,
        starts,
        view: ScopeView {
            parent: scope.parent,
            own,
            ..ScopeView::default()
        },
    };
    for import in scope.imports.iter().filter(|import| !import.global) {
        builder.import(file, import);
    }
    if scope.parent.is_none() {
        for (home, import) in globals {
            builder.import(home, import);
        }
        for import in file.unit.implicit_imports {
            builder.import_implicit(import);
        }
        if language == Language::Java {
            builder.import_all("java.lang");
        }
    }
    builder.view
}

struct Builder<'p, 'a> {
    program: &'p Program<'a>,
    resolver: Resolver<'p, 'a>,
    language: Language,
    /// The namespaces that an imported path may be relative to.
    starts: Vec<NamespaceId>,
    view: ScopeView<'a>,
}

impl<'a> Builder<'_, 'a> {
    fn import(&mut self, home: &File<'a>, import: &Import) {
        let strings = &home.lowered.strings;
        match import.kind {
            ImportKind::Type(path) => {
                let path = &strings[path];
                let simple_name = path.rsplit('.').next().unwrap_or(path);
                let found = Found::Type(self.ty(path).into());
                self.view.names.insert(simple_name, found);
            }
            ImportKind::Namespace(path) => self.import_all(&strings[path]),
            ImportKind::StaticMember(path) => {
                if let Some((owner, member)) = strings[path].rsplit_once('.') {
                    self.view.static_members.push((member, self.ty(owner)));
                }
            }
            ImportKind::StaticMembers(path) => self.import_statics(&strings[path]),
            ImportKind::Module(name) => {
                for package in library(self.language).module_packages(&strings[name]) {
                    self.import_all(package);
                }
            }
            ImportKind::Alias(name, target) => {
                self.view
                    .aliases
                    .insert(&strings[name], (home.index, target));
            }
        }
    }

    fn import_implicit(&mut self, import: &'a ImplicitImport) {
        match import {
            ImplicitImport::Namespace(path) => self.import_all(path),
            ImplicitImport::StaticMembers(path) => self.import_statics(path),
            ImplicitImport::Alias { name, target } => {
                let path = target.split('<').next().unwrap_or(target);
                let found = self.find(path);
                let found = found.unwrap_or_else(|| Found::Type(self.ty(path).into()));
                self.view.names.insert(name, found);
            }
        }
    }

    fn import_statics(&mut self, path: &'a str) {
        let owner = self.ty(path);
        if !self.view.static_types.contains(&owner) {
            self.view.static_types.push(owner);
        }
    }

    fn import_all(&mut self, path: &'a str) {
        let container = match self.find(path) {
            Some(Found::Namespace(id)) if self.program.namespace(id).has_types => {
                Some(Container::Namespace(id))
            }
            Some(Found::Type(ty)) => ty.class().map(Container::Class),
            _ => None,
        };
        // Packages add types to a library's namespaces, though none may to `java.*`.
        let is_shared = library(self.language).has_types(path) && !path.starts_with("java.");
        let is_partial = match container {
            Some(Container::Namespace(id)) => self.program.namespace(id).is_shared,
            Some(Container::Class(class)) => self.program.is_third_party(class),
            _ => true,
        };
        if is_partial || is_shared {
            self.view.open.push(path);
        }
        if let Some(container) = container.filter(|new| !self.view.imported.contains(new)) {
            self.view.imported.push(container);
        }
    }

    fn find(&self, path: &'a str) -> Option<Found> {
        let mut starts = self.starts.iter();
        starts.find_map(|&start| self.resolver.follow(Found::Namespace(start), path, None))
    }

    fn ty(&self, path: &'a str) -> Head {
        match self.find(path) {
            Some(Found::Type(ty)) => ty.head,
            _ => self.program.unresolved.named(self.language, path),
        }
    }
}
