//! The table of every file, namespace and class, frozen before any body is read.
//!
//! What is costly (signatures, members, ancestors) is filled in on first use. Each of those reads
//! only the ones before it in that list, so no two threads can wait for each other.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::hierarchy::Ancestry;
use super::known::{Known, KnownTypes};
use super::library::LibraryClass;
use super::members::{Declared, Shape, Slot, slot_name};
use super::names::Resolver;
use super::overloads::Candidate;
use super::scopes::{self, ScopeView};
use super::ty::{ClassId, Primitive, Ty};
use super::unresolved::{Unqualified, UnresolvedTypes};
use super::{Unit, third_party};
use crate::facts::Entity;
use crate::ir::{
    FieldId, Id, Language, LoweredFile, MethodId, MethodKind, Mode, Modifier, Modifiers, ScopeId,
    StepId, TypeDecl, TypeId, TypeKind,
};
use crate::signatures::{self, Library, LibraryTypeId, Pack, TypeHeader};

/// A supertype's name may be a nested type that is itself inherited, so supertypes are resolved
/// again with what the round before found, at most this often.
const SUPERTYPE_ROUNDS: usize = 4;

/// A package or namespace of one language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamespaceId(u32);

impl NamespaceId {
    pub fn root(language: Language) -> Self {
        Self(language as u32)
    }
}

#[derive(Default)]
pub struct Namespace<'a> {
    pub name: &'a str,
    pub parent: Option<NamespaceId>,
    pub has_types: bool,
    /// Whether a third-party library has types in it, and so may have some that are not known.
    pub is_shared: bool,
}

/// What a class is declared in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Container {
    Namespace(NamespaceId),
    Class(ClassId),
    Method(Entity),
}

/// A unit with its entities, which are its types, fields, methods and steps in that order.
pub struct File<'a> {
    pub index: usize,
    pub unit: Unit<'a>,
    pub lowered: &'a LoweredFile,
    first: u32,
    /// The class of each declared type.
    pub classes: Vec<ClassId>,
    pub scopes: Vec<ScopeView<'a>>,
    pub declared: OnceLock<Declared<'a>>,
    pub unqualified: Unqualified,
}

impl<'a> File<'a> {
    /// A scope and those around it, innermost first.
    pub fn views(&self, scope: ScopeId) -> impl Iterator<Item = &ScopeView<'a>> {
        let outer = |view: &&ScopeView| self.scopes.get(view.parent?.index());
        std::iter::successors(self.scopes.get(scope.index()), outer)
    }

    /// The numbers of all its entities.
    pub fn entities(&self) -> Range<u32> {
        self.first..self.step_entity(self.lowered.steps.next_id()).0
    }

    pub fn type_entity(&self, id: TypeId) -> Entity {
        Entity(self.first + id.0)
    }

    pub fn field_entity(&self, id: FieldId) -> Entity {
        Entity(self.first + self.lowered.types.len() as u32 + id.0)
    }

    pub fn method_entity(&self, id: MethodId) -> Entity {
        Entity(self.field_entity(self.lowered.fields.next_id()).0 + id.0)
    }

    pub fn step_entity(&self, id: StepId) -> Entity {
        Entity(self.method_entity(self.lowered.methods.next_id()).0 + id.0)
    }

    pub fn class(&self, id: TypeId) -> ClassId {
        self.classes[id.index()]
    }
}

pub enum Origin {
    /// The file and declaration of each part.
    Source(Vec<(usize, TypeId)>),
    Library(LibraryClass),
}

pub struct Class<'a> {
    pub origin: Origin,
    pub language: Language,
    pub name: Cow<'a, str>,
    pub simple_name: &'a str,
    pub namespace: NamespaceId,
    pub outer: Option<ClassId>,
    pub kind: TypeKind,
    pub modifiers: Modifiers,
    pub arity: usize,
    pub primitive: Option<Primitive>,
    /// For a source class, the supertypes in which inherited nested types are looked up.
    pub parents: Vec<ClassId>,
    pub details: Details<'a>,
}

/// The parts of a class that are worked out on first use.
#[derive(Default)]
pub struct Details<'a> {
    pub shape: OnceLock<Shape<'a>>,
    pub library_members: OnceLock<Declared<'a>>,
    pub slots: OnceLock<FxHashMap<&'a str, Slot<'a>>>,
    pub ancestry: OnceLock<Ancestry>,
    pub function: OnceLock<Option<Candidate<'a>>>,
}

#[derive(Default)]
pub struct Program<'a> {
    pub files: Vec<File<'a>>,
    classes: Vec<Class<'a>>,
    namespaces: Vec<Namespace<'a>>,
    inner_namespaces: FxHashMap<(NamespaceId, &'a str), NamespaceId>,
    named: FxHashMap<(Container, &'a str), SmallVec<[ClassId; 2]>>,
    /// The simple name of every nested class, to spare most names a walk through supertypes.
    pub nested_names: FxHashSet<&'a str>,
    /// For each language, the class that each type of its platform stands for.
    library_classes: [Vec<ClassId>; 2],
    /// The third-party packages and namespaces that the table has.
    pub third_party: Vec<&'static Library>,
    /// The source and third-party classes that declare an extension method of each name.
    pub extensions: FxHashMap<&'a str, Vec<ClassId>>,
    known: KnownTypes,
    pub unresolved: UnresolvedTypes,
    /// The entity after those of the last file.
    pub first_free: u32,
}

pub fn library(language: Language) -> &'static Library {
    match language {
        Language::Java => signatures::jdk(),
        Language::CSharp => signatures::dotnet(),
    }
}

impl<'a> Program<'a> {
    pub fn new(units: &[Unit<'a>], given: &[&'static Pack], first_free: Entity) -> Self {
        let mut program = Self {
            namespaces: vec![Namespace::default(), Namespace::default()],
            first_free: first_free.0,
            ..Self::default()
        };
        for &unit in units {
            program.add_file(unit);
        }
        for language in [Language::Java, Language::CSharp] {
            if units.iter().any(|unit| unit.language == language) {
                program.add_libraries(units, language, given);
            }
        }
        program.known = KnownTypes::new(&program);
        let views = scopes::views(&program);
        for (file, scopes) in program.files.iter_mut().zip(views) {
            file.scopes = scopes;
        }
        program.find_parents();
        program
    }

    pub fn class(&self, id: ClassId) -> &Class<'a> {
        &self.classes[id.index()]
    }

    pub fn namespace(&self, id: NamespaceId) -> &Namespace<'a> {
        &self.namespaces[id.0 as usize]
    }

    pub fn inner_namespace(&self, outer: NamespaceId, name: &'a str) -> Option<NamespaceId> {
        self.inner_namespaces.get(&(outer, name)).copied()
    }

    /// The namespace that a dotted path leads to from `start`.
    pub fn namespace_at(&self, start: NamespaceId, path: &'a str) -> Option<NamespaceId> {
        let mut parts = path.split('.').filter(|part| !part.is_empty());
        parts.try_fold(start, |outer, part| self.inner_namespace(outer, part))
    }

    /// Every class of this name directly in a container, those from source first.
    pub fn classes_named(
        &self,
        container: Container,
        name: &'a str,
    ) -> impl Iterator<Item = ClassId> {
        let found = self.named.get(&(container, name));
        found.into_iter().flatten().copied()
    }

    pub fn library_class(&self, language: Language, id: LibraryTypeId) -> ClassId {
        self.library_classes[language as usize][id.index()]
    }

    pub fn known(&self, language: Language, known: Known) -> Ty {
        self.known.get(language, known).into()
    }

    pub fn is(&self, ty: &Ty, known: Known) -> bool {
        let language = ty.class().map(|class| self.class(class).language);
        language.is_some_and(|language| self.known.get(language, known) == ty.head)
    }

    /// The file and declaration of a source method.
    pub fn source_method(&self, entity: Entity) -> (&File<'a>, MethodId) {
        let file = self.file_of(entity);
        (file, MethodId(entity.0 - file.method_entity(MethodId(0)).0))
    }

    /// The file and declaration of a source field.
    pub fn source_field(&self, entity: Entity) -> (&File<'a>, FieldId) {
        let file = self.file_of(entity);
        (file, FieldId(entity.0 - file.field_entity(FieldId(0)).0))
    }

    /// The file of a source entity.
    pub fn file_of(&self, entity: Entity) -> &File<'a> {
        &self.files[self.files.partition_point(|file| file.first <= entity.0) - 1]
    }

    fn add_namespace(&mut self, language: Language, path: &'a str) -> NamespaceId {
        let mut current = NamespaceId::root(language);
        let mut end = 0;
        for part in path.split('.') {
            end += part.len();
            if !part.is_empty() {
                let next = NamespaceId(self.namespaces.len() as u32);
                let inner = *self.inner_namespaces.entry((current, part)).or_insert(next);
                if inner == next {
                    self.namespaces.push(Namespace {
                        name: &path[..end],
                        parent: Some(current),
                        ..Namespace::default()
                    });
                }
                current = inner;
            }
            end += 1;
        }
        current
    }

    fn add_file(&mut self, unit: Unit<'a>) {
        let lowered = unit.lowered;
        let mut file = File {
            index: self.files.len(),
            unit,
            lowered,
            first: self.first_free,
            classes: Vec::with_capacity(lowered.types.len()),
            scopes: Vec::new(),
            declared: OnceLock::new(),
            unqualified: Unqualified::default(),
        };
        self.first_free = file.entities().end;
        let namespaces: Vec<_> = (lowered.scopes.rows().iter())
            .map(|scope| self.add_namespace(unit.language, &lowered.strings[scope.namespace]))
            .collect();
        for (id, declaration) in lowered.types.iter() {
            let class = self.add_source_class(&file, id, namespaces[declaration.scope.index()]);
            file.classes.push(class);
        }
        for method in lowered.methods.rows() {
            if (method.parameters.first()).is_some_and(|first| first.mode == Mode::This) {
                let name = slot_name(&lowered.strings[method.header.name], method.kind);
                let classes = self.extensions.entry(name).or_default();
                if classes.last() != Some(&file.class(method.owner)) {
                    classes.push(file.class(method.owner));
                }
            }
        }
        self.files.push(file);
    }

    fn add_source_class(&mut self, file: &File<'a>, id: TypeId, namespace: NamespaceId) -> ClassId {
        let declaration = &file.lowered.types[id];
        let simple_name = &file.lowered.strings[declaration.header.name];
        let outer = declaration.outer.map(|outer| file.class(outer));
        let container = match (declaration.enclosing_method, outer) {
            (Some(method), _) => Container::Method(file.method_entity(method)),
            (None, Some(outer)) => Container::Class(outer),
            (None, None) => Container::Namespace(namespace),
        };
        if let Some(whole) = self.earlier_part(file, declaration, container) {
            if let Origin::Source(parts) = &mut self.classes[whole.index()].origin {
                // A class is where its first part is, and a component's has no name to point at.
                match self.files.get(parts[0].0) {
                    Some(first) if first.lowered.is_component => parts.insert(0, (file.index, id)),
                    _ => parts.push((file.index, id)),
                }
            }
            return whole;
        }
        let prefix = match outer {
            Some(outer) => &self.class(outer).name,
            None => self.namespace(namespace).name,
        };
        let last = match declaration.enclosing_method {
            Some(method) if simple_name.is_empty() => member_name(file.lowered, method),
            _ => simple_name,
        };
        let name = qualify(prefix, last);
        let class = Class {
            origin: Origin::Source(vec![(file.index, id)]),
            language: file.unit.language,
            primitive: Primitive::of_class(&name),
            name: name.into(),
            simple_name,
            namespace,
            outer,
            kind: declaration.kind,
            modifiers: declaration.header.modifiers,
            arity: declaration.type_parameters.len(),
            parents: Vec::new(),
            details: Details::default(),
        };
        self.add_class(container, class)
    }

    /// The class that a partial declaration, or one under `#else`, continues.
    fn earlier_part(&self, file: &File<'a>, part: &TypeDecl, within: Container) -> Option<ClassId> {
        let partial = part.header.modifiers.has(Modifier::Partial);
        let variant = part.header.modifiers.has(Modifier::Variant);
        if !partial && !variant || part.kind == TypeKind::Anonymous {
            return None;
        }
        let name = &file.lowered.strings[part.header.name];
        self.classes_named(within, name).find(|&id| {
            let class = self.class(id);
            let Origin::Source(parts) = &class.origin else {
                return false;
            };
            let same_whole = |&(home, _): &(usize, TypeId)| {
                home == file.index
                    || partial
                        && class.modifiers.has(Modifier::Partial)
                        && self.files[home].unit.module == file.unit.module
            };
            class.arity == part.type_parameters.len() && parts.last().is_some_and(same_whole)
        })
    }

    fn add_class(&mut self, container: Container, class: Class<'a>) -> ClassId {
        let id = ClassId(self.classes.len() as u32);
        match container {
            Container::Namespace(namespace) => {
                self.namespaces[namespace.0 as usize].has_types = true;
            }
            Container::Class(_) => {
                self.nested_names.insert(class.simple_name);
            }
            Container::Method(_) => {}
        }
        if !class.simple_name.is_empty() {
            let key = (container, class.simple_name);
            self.named.entry(key).or_default().push(id);
        }
        self.classes.push(class);
        id
    }

    /// Adds the types of the platform, and those of other libraries that the repository can reach.
    fn add_libraries(&mut self, units: &[Unit], language: Language, given: &[&'static Pack]) {
        let embedded = signatures::embedded();
        // Where the repository is the library itself, another version of it would only mislead.
        let is_wanted = |pack: &'static Pack, library: &'static Library| {
            let is_declared = |id| self.declares(language, library.header(id));
            !std::ptr::eq(pack, embedded) || !library.ids().any(is_declared)
        };
        let packs = [given, &[embedded]].concat();
        let others = third_party::reachable(units, language, &packs, is_wanted);
        self.library_classes[language as usize] = self.add_library(language, library(language));
        self.third_party.extend(&others);
        for other in others {
            let first_new = self.classes.len();
            let classes = self.add_library(language, other);
            for (name, owners) in other.all_extensions() {
                let owners = owners.iter().map(|owner| classes[owner.index()]);
                let new = owners.filter(|class| class.index() >= first_new);
                self.extensions.entry(name).or_default().extend(new);
            }
        }
    }

    /// Whether the table has a top-level class of this name.
    fn declares(&self, language: Language, header: &TypeHeader) -> bool {
        let namespace = self.namespace_at(NamespaceId::root(language), header.namespace);
        let container = namespace.filter(|_| header.outer.is_none());
        container.is_some_and(|id| {
            (self.named).contains_key(&(Container::Namespace(id), header.simple_name))
        })
    }

    /// Adds a library's types, and gives the class that each stands for. One that the repository
    /// or an earlier library declares too is theirs.
    fn add_library(&mut self, language: Language, library: &'static Library) -> Vec<ClassId> {
        let mut classes: Vec<ClassId> = Vec::with_capacity(library.len());
        let mut latest = ("", NamespaceId::root(language));
        for id in library.ids() {
            let header = library.header(id);
            if header.namespace != latest.0 {
                latest = (
                    header.namespace,
                    self.add_namespace(language, header.namespace),
                );
            }
            // Android has its own copies of `java.*` types, but no library may add to those.
            self.namespaces[latest.1.0 as usize].is_shared |=
                library.is_third_party() && !header.namespace.starts_with("java.");
            // Name order puts an outer type before those inside it.
            let outer = (header.outer).and_then(|outer| classes.get(outer.index()).copied());
            let container = outer.map_or(Container::Namespace(latest.1), Container::Class);
            let replacement = (self.classes_named(container, header.simple_name)).find(|&class| {
                language == Language::Java || self.class(class).arity == header.arity
            });
            classes.push(replacement.unwrap_or_else(|| {
                let class = Class {
                    origin: Origin::Library(LibraryClass { library, id }),
                    language,
                    name: header.name.into(),
                    simple_name: header.simple_name,
                    namespace: latest.1,
                    outer,
                    kind: header.kind,
                    modifiers: header.modifiers,
                    arity: header.arity,
                    primitive: Primitive::of_class(header.name),
                    parents: Vec::new(),
                    details: Details::default(),
                };
                self.add_class(container, class)
            }));
        }
        classes
    }

    fn find_parents(&mut self) {
        for round in 0..SUPERTYPE_ROUNDS {
            let changed: Vec<(usize, Vec<ClassId>)> = (self.classes.par_iter().enumerate())
                .filter(|(_, class)| round == 0 || class.outer.is_some())
                .filter_map(|(index, class)| {
                    let parents = self.written_parents(class);
                    (parents != class.parents).then_some((index, parents))
                })
                .collect();
            if changed.is_empty() {
                break;
            }
            for (index, parents) in changed {
                self.classes[index].parents = parents;
            }
        }
    }

    fn written_parents(&self, class: &Class<'a>) -> Vec<ClassId> {
        let Origin::Source(parts) = &class.origin else {
            return Vec::new();
        };
        let mut parents = Vec::new();
        for &(file, id) in parts {
            let file = &self.files[file];
            let mut resolver = Resolver::new(self, file);
            for &written in &file.lowered.types[id].supertypes {
                parents.extend(resolver.supertype_head(id, written).class());
            }
        }
        parents
    }
}

/// The name of a method, or for a lambda that of the member around it.
pub fn member_name(lowered: &LoweredFile, mut method: MethodId) -> &str {
    while let Some(outer) = lowered.methods[method].enclosing_method
        && lowered.methods[method].kind == MethodKind::Lambda
    {
        method = outer;
    }
    &lowered.strings[lowered.methods[method].header.name]
}

/// `prefix.name`, or the name alone in the global namespace.
pub fn qualify(prefix: &str, name: &str) -> String {
    if prefix.is_empty() {
        name.to_owned()
    } else {
        [prefix, name].join(".")
    }
}
