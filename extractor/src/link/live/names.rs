//! Names for the linker's things that mean the same in each link, as its own ids do not.

use super::numbers::Numbers;
use crate::cache::Key;
use crate::facts::Entity;
use crate::ir::{Id, MethodKind, TypeId};
use crate::link::emit::rows::{External, TypeKey};
use crate::link::members::TypeParameter;
use crate::link::program::{File, Origin, Program};
use crate::link::ty::{ClassId, Generic, Head, MemberKey, Ty};

#[derive(Clone, Copy)]
pub struct Names<'n, 'a> {
    pub program: &'a Program<'a>,
    /// For each of its files.
    pub numbers: &'n [Numbers],
}

impl<'a> Names<'_, 'a> {
    /// The lasting number of a file, a setting or a source entity.
    pub fn number(self, entity: Entity) -> u32 {
        if (self.program.files.first()).is_none_or(|it| entity.0 < it.entities().start) {
            return entity.0;
        }
        let file = self.program.file_of(entity);
        self.numbers[file.index].of[(entity.0 - file.entities().start) as usize]
    }

    pub fn external(self, external: External) -> String {
        let ty = |TypeKey(head, dimensions)| format!("{}[{dimensions}", self.head(head));
        match external {
            External::Type(key) => ty(key),
            External::Method(class, index) => format!("{} method {index}", self.class(class)),
            External::Field(class, index) => format!("{} field {index}", self.class(class)),
            External::LooseField(key, name) => format!("{} has {name}", ty(key)),
        }
    }

    /// A hash of all that other files can learn from one. While it stays, so do their rows.
    pub fn outside_view(self, file: &'a File<'a>) -> Key {
        let (program, lowered) = (self.program, file.lowered);
        let mut text = format!("{}", lowered.is_component);
        let mut line = |line: std::fmt::Arguments| text += &format!("{line}\n");
        for scope in lowered.scopes.rows() {
            line(format_args!("{}", &lowered.strings[scope.namespace]));
            if scope.imports.iter().any(|import| import.global) {
                line(format_args!("{lowered:?}"));
            }
        }
        let is_local = |id: TypeId| {
            let mut around = std::iter::successors(Some(id), |&id| lowered.types[id].outer);
            around.any(|id| lowered.types[id].enclosing_method.is_some())
        };
        for (id, declaration) in lowered.types.iter().filter(|&(id, _)| !is_local(id)) {
            let (class, shape) = (file.class(id), program.shape(file.class(id)));
            line(format_args!(
                "{:?}",
                (
                    (self.class(class), &program.class(class).name),
                    (declaration.kind, declaration.header.modifiers),
                    self.type_parameters(&shape.type_parameters),
                    self.types(&shape.supertypes),
                )
            ));
        }
        let declared = program.declared(file);
        for (id, declaration) in lowered.fields.iter().filter(|it| !is_local(it.1.owner)) {
            let field = &declared.fields[id.index()];
            line(format_args!(
                "{:?}",
                (
                    (self.member(field.key), self.class(field.owner), field.name),
                    (field.kind, field.modifiers, self.ty(&field.ty)),
                    declaration.property.map(|name| &lowered.strings[name]),
                    program.integer(field),
                )
            ));
        }
        for (declaration, method) in lowered.methods.rows().iter().zip(&declared.methods) {
            let is_inner = matches!(method.kind, MethodKind::Lambda | MethodKind::LocalFunction);
            if is_inner || is_local(declaration.owner) {
                continue;
            }
            let parameters = method.parameters.iter();
            let parameters = parameters.map(|it| (it.name, self.ty(&it.ty), it.mode, it.optional));
            line(format_args!(
                "{:?}",
                (
                    (
                        self.member(method.key),
                        self.class(method.owner),
                        method.name
                    ),
                    (method.kind, method.modifiers, Vec::from_iter(parameters)),
                    self.type_parameters(&method.type_parameters),
                    method.result.as_ref().map(|ty| self.ty(ty)),
                    self.types(&method.throws),
                )
            ));
        }
        Key::of(&text)
    }

    fn type_parameters(self, parameters: &[TypeParameter]) -> Vec<String> {
        let spell = |it: &TypeParameter| format!("{}: {}", it.name, self.types(&it.bounds));
        parameters.iter().map(spell).collect()
    }

    fn types(self, types: &[Ty]) -> String {
        Vec::from_iter(types.iter().map(|ty| self.ty(ty))).join(",")
    }

    fn ty(self, ty: &Ty) -> String {
        let (head, arguments) = (self.head(ty.head), self.types(ty.arguments()));
        format!("{head}<{arguments}>{:?}", ty.part_names())
    }

    fn head(self, head: Head) -> String {
        match head {
            Head::Class(class) => self.class(class),
            Head::Unresolved(id) => {
                let unresolved = &self.program.unresolved;
                format!("{:?}", (unresolved.language(id), unresolved.name(id)))
            }
            Head::Variable(Generic::Class(class), at) => format!("{}#{at}", self.class(class)),
            Head::Variable(Generic::Method(key), at) => format!("{}#{at}", self.member(key)),
            Head::Unknown | Head::Null | Head::Primitive(_) | Head::Array(_) | Head::Tuple => {
                format!("{head:?}")
            }
        }
    }

    fn member(self, key: MemberKey) -> String {
        match key {
            MemberKey::Source(entity) => self.number(entity).to_string(),
            MemberKey::Library(class, index) => format!("{}.{index}", self.class(class)),
        }
    }

    fn class(self, class: ClassId) -> String {
        match &self.program.class(class).origin {
            Origin::Source(parts) => {
                let (file, id) = parts[0];
                self.numbers[file].of[id.index()].to_string()
            }
            // A library is never freed, so its address is its name.
            Origin::Library(found) => format!("{:p}/{}", found.library, found.id.index()),
        }
    }
}
