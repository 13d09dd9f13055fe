//! Finds the type or namespace that a name means at a place in a file.

use std::cmp::Reverse;
use std::iter::successors;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::hierarchy::MAX_ANCESTORS;
use super::program::{Container, File, NamespaceId, Origin, Program, qualify};
use super::scopes::ScopeView;
use super::ty::{ClassId, Generic, Head, MemberKey, Primitive, Ty, variable};
use crate::ir::{
    Id, Language, MethodId, Modifier, ScopeId, TypeId, TypeParameter, TypeRef, TypeRefId,
};

/// Type arguments nested deeper than this are unknown.
const MAX_DEPTH: usize = 16;

/// The place from which a name is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Context {
    pub scope: ScopeId,
    pub ty: Option<TypeId>,
    /// The innermost method, where one declares type parameters or classes.
    method: Option<MethodId>,
}

#[derive(Clone, Debug)]
pub enum Found {
    Type(Ty),
    Namespace(NamespaceId),
}

/// The number of type arguments that a name is written with, where that has to match.
type Arity = Option<usize>;

/// Resolves the names of one file, and remembers the answers.
pub struct Resolver<'p, 'a> {
    program: &'p Program<'a>,
    file: &'p File<'a>,
    /// An alias's own target cannot use aliases.
    sees_aliases: bool,
    written: FxHashMap<(Context, TypeRefId), Ty>,
    simple: FxHashMap<(Context, &'a str, Arity), Option<Found>>,
}

impl<'p, 'a> Resolver<'p, 'a> {
    pub fn new(program: &'p Program<'a>, file: &'p File<'a>) -> Self {
        Self {
            program,
            file,
            sees_aliases: true,
            written: FxHashMap::default(),
            simple: FxHashMap::default(),
        }
    }

    pub fn type_context(&self, id: TypeId) -> Context {
        Context {
            scope: self.file.lowered.types[id].scope,
            ty: Some(id),
            method: None,
        }
    }

    /// The context of each method. Those that declare no type share that of their class.
    pub fn method_contexts(&self) -> Vec<Context> {
        let lowered = self.file.lowered;
        let mut has_classes = vec![false; lowered.methods.len()];
        for declaration in lowered.types.rows() {
            if let Some(method) = declaration.enclosing_method {
                has_classes[method.index()] |= !lowered.strings[declaration.header.name].is_empty();
            }
        }
        let mut contexts: Vec<Context> = Vec::with_capacity(lowered.methods.len());
        for (id, method) in lowered.methods.iter() {
            let outer = (method.enclosing_method).and_then(|outer| contexts.get(outer.index()));
            let mut context = outer.copied().unwrap_or(self.type_context(method.owner));
            if has_classes[id.index()] || !method.type_parameters.is_empty() {
                context.method = Some(id);
            }
            contexts.push(context);
        }
        contexts
    }

    /// The context around a type's declaration.
    fn around(&self, id: TypeId) -> Context {
        let declaration = &self.file.lowered.types[id];
        Context {
            scope: declaration.scope,
            ty: declaration.outer,
            method: declaration.enclosing_method,
        }
    }

    /// A supertype without its arguments. The members of the type itself are not in scope there.
    pub fn supertype_head(&mut self, id: TypeId, written: TypeRefId) -> Ty {
        let lowered = self.file.lowered;
        match &lowered.type_refs[written] {
            TypeRef::Named(path, arguments) => {
                self.type_at(self.around(id), &lowered.strings[*path], arguments.len())
            }
            _ => Ty::UNKNOWN,
        }
    }

    pub fn supertype(&mut self, id: TypeId, written: TypeRefId) -> Ty {
        let head = self.supertype_head(id, written);
        match &self.file.lowered.type_refs[written] {
            TypeRef::Named(_, arguments) => self.apply(self.type_context(id), head, arguments, 0),
            _ => head,
        }
    }

    pub fn resolve(&mut self, context: Context, written: TypeRefId) -> Ty {
        if let Some(ty) = self.written.get(&(context, written)) {
            return ty.clone();
        }
        let ty = self.resolve_nested(context, written, 0);
        self.written.insert((context, written), ty.clone());
        ty
    }

    fn resolve_nested(&mut self, context: Context, written: TypeRefId, depth: usize) -> Ty {
        let lowered = self.file.lowered;
        match &lowered.type_refs[written] {
            _ if depth > MAX_DEPTH => Ty::UNKNOWN,
            TypeRef::Named(path, arguments) => {
                let head = self.type_at(context, &lowered.strings[*path], arguments.len());
                self.apply(context, head, arguments, depth)
            }
            TypeRef::Array(element) => {
                let element = self.resolve_nested(context, *element, depth + 1);
                Ty::array(self.file.unit.language, element)
            }
            TypeRef::Tuple(parts) => Ty::tuple(parts.iter().map(|&(name, part)| {
                let name = name.map(|name| &lowered.strings[name]);
                (name, self.resolve_nested(context, part, depth + 1))
            })),
            TypeRef::Unknown => Ty::UNKNOWN,
        }
    }

    fn apply(&mut self, context: Context, ty: Ty, arguments: &[TypeRefId], depth: usize) -> Ty {
        if arguments.is_empty() {
            return ty;
        }
        let arguments = arguments.iter();
        let arguments = arguments.map(|&written| self.resolve_nested(context, written, depth + 1));
        let arguments = arguments.collect();
        self.program.instantiate(ty.head, arguments)
    }

    /// The type with a dotted name, which is unresolved where there is none.
    pub fn type_at(&mut self, context: Context, path: &'a str, arity: usize) -> Ty {
        if self.file.unit.language == Language::Java
            && let Some(primitive) = Primitive::from_keyword(path)
        {
            return Head::Primitive(primitive).into();
        }
        match self.find(context, path, arity) {
            Some(Found::Type(ty)) => ty,
            _ if path == "void" || path == "System.Void" => Ty::UNKNOWN,
            _ => self.unresolved(context, path),
        }
    }

    /// What a dotted name means.
    pub fn find(&mut self, context: Context, path: &'a str, arity: usize) -> Option<Found> {
        let Some((first, rest)) = path.split_once('.') else {
            return self.simple_name(context, path, Some(arity));
        };
        let root = Found::Namespace(NamespaceId::root(self.file.unit.language));
        // A keyword such as `int` is written out in full, whatever `System` means here.
        self.simple_name(context, first, None)
            .and_then(|start| self.follow(start, rest, Some(arity)))
            .or_else(|| self.follow(root, path, Some(arity)))
    }

    fn unresolved(&mut self, context: Context, path: &'a str) -> Ty {
        let qualified = path.split_once('.').and_then(|(first, rest)| {
            Some(match self.simple_name(context, first, None)? {
                Found::Namespace(id) => qualify(self.program.namespace(id).name, rest),
                Found::Type(ty) => qualify(&self.program.type_name(ty.head), rest),
            })
        });
        let language = self.file.unit.language;
        let name = qualified.as_deref().unwrap_or(path);
        let head = self.program.unresolved.named(language, name);
        if let Head::Unresolved(id) = head
            && qualified.is_none()
            && !path.starts_with(char::is_lowercase)
        {
            self.file.unqualified.add(id, context.scope);
        }
        head.into()
    }

    /// The scopes around a context, innermost first.
    pub fn views(&self, context: Context) -> impl Iterator<Item = &'p ScopeView<'a>> + use<'p, 'a> {
        self.file.views(context.scope)
    }

    /// The classes around a context, innermost first.
    pub fn classes(&self, context: Context) -> impl Iterator<Item = ClassId> + use<'p, 'a> {
        let file = self.file;
        successors(context.ty, |&id| file.lowered.types[id].outer).map(|id| file.class(id))
    }

    /// Where the dotted `path` leads from a namespace or type.
    pub fn follow(&self, start: Found, path: &'a str, arity: Arity) -> Option<Found> {
        let (qualifier, last) = path.rsplit_once('.').unwrap_or(("", path));
        let mut parts = qualifier.split('.').filter(|part| !part.is_empty());
        let outer = parts.try_fold(start, |outer, part| self.inside(&outer, part, None))?;
        self.inside(&outer, last, arity)
    }

    /// The type or namespace of this name directly inside another.
    pub fn inside(&self, outer: &Found, name: &'a str, arity: Arity) -> Option<Found> {
        match outer {
            Found::Namespace(id) => (self.pick(Container::Namespace(*id), name, arity))
                .map(found_class)
                .or_else(|| (self.program.inner_namespace(*id, name)).map(Found::Namespace)),
            Found::Type(ty) => self.nested(ty.class()?, name, arity).map(found_class),
        }
    }

    fn simple_name(&mut self, context: Context, name: &'a str, arity: Arity) -> Option<Found> {
        if let Some(found) = self.simple.get(&(context, name, arity)) {
            return found.clone();
        }
        let root = NamespaceId::root(self.file.unit.language);
        let found = (self.in_declarations(context, name, arity).map(Found::Type))
            .or_else(|| {
                (self.views(context)).find_map(|view| self.in_view(context, view, name, arity))
            })
            .or_else(|| {
                self.program
                    .inner_namespace(root, name)
                    .map(Found::Namespace)
            });
        self.simple.insert((context, name, arity), found.clone());
        found
    }

    /// A type parameter, local class or nested class of the declarations around a context.
    fn in_declarations(&self, mut context: Context, name: &'a str, arity: Arity) -> Option<Ty> {
        let lowered = self.file.lowered;
        let parameter = |parameters: &[TypeParameter], generic| {
            let named = |parameter: &TypeParameter| &lowered.strings[parameter.name] == name;
            let position = parameters.iter().position(named)?;
            Some(variable(generic, position))
        };
        loop {
            for id in successors(context.method, |&id| lowered.methods[id].enclosing_method) {
                let entity = self.file.method_entity(id);
                let generic = Generic::Method(MemberKey::Source(entity));
                if let Some(ty) = parameter(&lowered.methods[id].type_parameters, generic) {
                    return Some(ty);
                }
                if let Some(local) = self.pick(Container::Method(entity), name, arity) {
                    return Some(Head::Class(local).into());
                }
            }
            let id = context.ty?;
            let class = self.file.class(id);
            if let Some(ty) = parameter(&lowered.types[id].type_parameters, Generic::Class(class)) {
                return Some(ty);
            }
            if let Some(nested) = self.nested(class, name, arity) {
                return Some(Head::Class(nested).into());
            }
            context = self.around(id);
        }
    }

    fn in_view(
        &self,
        context: Context,
        view: &ScopeView<'a>,
        name: &'a str,
        arity: Arity,
    ) -> Option<Found> {
        if let Some(found) = view.names.get(name) {
            return Some(found.clone());
        }
        let nested_in = |owner: Head| self.inside(&Found::Type(owner.into()), name, arity);
        let own = |&id: &NamespaceId| match self.file.unit.language {
            Language::Java => (self.pick(Container::Namespace(id), name, arity)).map(found_class),
            Language::CSharp => self.inside(&Found::Namespace(id), name, arity),
        };
        let (innermost, outer) = view.own.split_at(view.own.len().min(1));
        let mut single_statics = view
            .static_members
            .iter()
            .filter(|(member, _)| *member == name);
        (single_statics.find_map(|&(_, owner)| nested_in(owner)))
            .or_else(|| self.alias(context, view, name, arity))
            .or_else(|| innermost.iter().find_map(own))
            .or_else(|| self.imported(view, name, arity).map(found_class))
            .or_else(|| view.static_types.iter().find_map(|&owner| nested_in(owner)))
            .or_else(|| outer.iter().find_map(own))
    }

    /// A type among all that are imported. Where two have the name, one is out of reach, which the
    /// order of preference settles.
    fn imported(&self, view: &ScopeView<'a>, name: &'a str, arity: Arity) -> Option<ClassId> {
        let containers = view.imported.iter();
        self.best(
            containers.flat_map(|&container| self.program.classes_named(container, name)),
            arity,
        )
    }

    fn alias(
        &self,
        context: Context,
        view: &ScopeView<'a>,
        name: &'a str,
        arity: Arity,
    ) -> Option<Found> {
        let &(home, target) = view.aliases.get(name)?;
        if !self.sees_aliases || arity.is_some_and(|arity| arity > 0) {
            return None;
        }
        let is_local = home == self.file.index && view.parent.is_some();
        let context = Context {
            scope: if is_local { context.scope } else { ScopeId(0) },
            ty: None,
            method: None,
        };
        let home = &self.program.files[home];
        let mut resolver = Resolver::new(self.program, home);
        resolver.sees_aliases = false;
        if let TypeRef::Named(path, arguments) = &home.lowered.type_refs[target]
            && let Some(namespace @ Found::Namespace(_)) =
                resolver.find(context, &home.lowered.strings[*path], arguments.len())
        {
            return Some(namespace);
        }
        Some(Found::Type(resolver.resolve(context, target)))
    }

    /// A class nested in `class` or in one of its ancestors.
    fn nested(&self, class: ClassId, name: &'a str, arity: Arity) -> Option<ClassId> {
        if !self.program.nested_names.contains(name) {
            return None;
        }
        let mut seen: SmallVec<[ClassId; 16]> = smallvec![class];
        let mut next = 0;
        while next < seen.len().min(MAX_ANCESTORS) {
            let is_visible = |&found: &ClassId| {
                next == 0 || !self.program.class(found).modifiers.has(Modifier::Private)
            };
            let found = self.pick(Container::Class(seen[next]), name, arity);
            if let Some(found) = found.filter(is_visible) {
                return Some(found);
            }
            for parent in self.parents(seen[next]) {
                if !seen.contains(&parent) {
                    seen.push(parent);
                }
            }
            next += 1;
        }
        None
    }

    /// The supertypes that pass their nested types on. A C# class gets none from its interfaces.
    fn parents(&self, id: ClassId) -> SmallVec<[ClassId; 4]> {
        let class = self.program.class(id);
        let mut parents: SmallVec<[ClassId; 4]> = match class.origin {
            Origin::Source(_) => class.parents.iter().copied().collect(),
            Origin::Library(found) => self
                .program
                .library_parents(class.language, found)
                .collect(),
        };
        if class.language == Language::CSharp && !self.program.is_interface(id) {
            parents.retain(|parent| !self.program.is_interface(*parent));
        }
        parents
    }

    fn pick(&self, container: Container, name: &'a str, arity: Arity) -> Option<ClassId> {
        self.best(self.program.classes_named(container, name), arity)
    }

    /// Of several classes with one name, the one that this file most likely means.
    fn best(&self, classes: impl Iterator<Item = ClassId>, arity: Arity) -> Option<ClassId> {
        let arity = arity.filter(|_| self.file.unit.language == Language::CSharp);
        let mut fitting = classes
            .filter(|&id| arity.is_none_or(|arity| self.program.class(id).arity == arity))
            .peekable();
        let first = fitting.next()?;
        if fitting.peek().is_none() {
            return Some(first);
        }
        std::iter::once(first).chain(fitting).min_by_key(|&id| {
            let class = self.program.class(id);
            let Origin::Source(parts) = &class.origin else {
                return (
                    self.program.is_third_party(id),
                    class.arity,
                    2,
                    Reverse(0),
                    0,
                );
            };
            let (home, here) = (&self.program.files[parts[0].0], self.file);
            let folders = home.unit.module.split('/').zip(here.unit.module.split('/'));
            let shared = folders.take_while(|(left, right)| left == right).count();
            let elsewhere = usize::from(home.unit.module != here.unit.module);
            let apart = home.index.abs_diff(here.index);
            (false, class.arity, elsewhere, Reverse(shared), apart)
        })
    }
}

fn found_class(class: ClassId) -> Found {
    Found::Type(Head::Class(class).into())
}
