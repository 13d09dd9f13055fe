//! Reads the signatures of libraries into the linker's form.

use std::sync::OnceLock;

use super::members::{Declared, Field, Initializer, Method, Parameter, Shape, TypeParameter};
use super::program::{Container, NamespaceId, Origin, Program};
use super::ty::{ClassId, Generic, Head, MemberKey, Primitive, Ty, variable};
use crate::ir::{FieldKind, Language};
use crate::signatures::{self, Library, LibraryTypeId, Signature};

/// A type of some library.
#[derive(Clone, Copy)]
pub struct LibraryClass {
    pub library: &'static Library,
    pub id: LibraryTypeId,
}

impl Program<'_> {
    /// Whether a class is of a library other than the JDK and .NET. The repository may use another
    /// version, so the class may have members and supertypes that are not known.
    pub fn is_third_party(&self, class: ClassId) -> bool {
        matches!(self.class(class).origin, Origin::Library(found) if found.library.is_third_party())
    }

    /// The direct supertypes of a library's class, as far as they are known.
    pub fn library_parents(
        &self,
        language: Language,
        class: LibraryClass,
    ) -> impl Iterator<Item = ClassId> {
        let supertypes = class.library.get(class.id).supertypes.iter();
        supertypes.filter_map(move |supertype| match supertype {
            Signature::Named(id, _) => Some(self.library_class(language, *id)),
            Signature::Qualified(name, _) => self.qualified_class(language, name),
            _ => None,
        })
    }

    fn qualified_class(&self, language: Language, spelling: &'static str) -> Option<ClassId> {
        let mut container = Container::Namespace(NamespaceId::root(language));
        let mut parts = spelling.split('.').peekable();
        while let Some(part) = parts.next() {
            let (name, arity) = split_arity(part);
            let class = (self.classes_named(container, name))
                .find(|&class| language == Language::Java || self.class(class).arity == arity);
            container = match container {
                _ if parts.peek().is_none() => return class,
                Container::Namespace(outer) if class.is_none() => {
                    Container::Namespace(self.inner_namespace(outer, name)?)
                }
                _ => Container::Class(class?),
            };
        }
        None
    }
}

/// Turns ``List`1`` into `List` and 1.
fn split_arity(part: &str) -> (&str, usize) {
    let (name, count) = part.split_once('`').unwrap_or((part, ""));
    (name, count.parse().unwrap_or(0))
}

/// Translates the signatures of one library class.
#[derive(Clone, Copy)]
pub struct LibraryReader<'a> {
    program: &'a Program<'a>,
    class: ClassId,
    language: Language,
    ty: &'static signatures::LibraryType,
    method: Option<(MemberKey, &'static signatures::Method)>,
}

impl<'a> LibraryReader<'a> {
    pub fn new(program: &'a Program<'a>, class: ClassId, origin: LibraryClass) -> Self {
        let language = program.class(class).language;
        Self {
            program,
            class,
            language,
            ty: origin.library.get(origin.id),
            method: None,
        }
    }

    pub fn shape(self) -> Shape<'a> {
        Shape {
            type_parameters: self.type_parameters(&self.ty.type_parameters),
            supertypes: self.types(&self.ty.supertypes),
        }
    }

    pub fn members(self) -> Declared<'a> {
        let keys = || (0..u16::MAX).map(|index| MemberKey::Library(self.class, index));
        let fields = keys().zip(&self.ty.fields).map(|(key, field)| Field {
            key,
            owner: self.class,
            name: field.name,
            kind: FieldKind::Field,
            modifiers: field.modifiers,
            ty: self.translate(&field.ty),
            initializer: field.constant.map_or(Initializer::None, Initializer::Value),
            integer: OnceLock::new(),
        });
        let methods = keys().zip(&self.ty.methods);
        let methods = methods.map(|(key, method)| self.method(key, method));
        Declared::new(fields.collect(), methods.collect())
    }

    fn method(mut self, key: MemberKey, method: &'static signatures::Method) -> Method<'a> {
        self.method = Some((key, method));
        let parameters = method.parameters.iter().map(|parameter| Parameter {
            name: parameter.name,
            ty: self.translate(&parameter.ty),
            mode: parameter.mode,
            optional: parameter.optional,
        });
        Method {
            key,
            owner: self.class,
            name: method.name,
            kind: method.kind,
            modifiers: method.modifiers,
            type_parameters: self.type_parameters(&method.type_parameters),
            parameters: parameters.collect(),
            result: (method.return_type.as_ref()).map(|result| self.translate(result)),
            throws: self.types(&method.throws),
        }
    }

    fn type_parameters(self, parameters: &[signatures::TypeParameter]) -> Vec<TypeParameter<'a>> {
        let translate = |parameter: &signatures::TypeParameter| TypeParameter {
            name: parameter.name,
            bounds: self.types(&parameter.bounds),
        };
        parameters.iter().map(translate).collect()
    }

    fn types(self, signatures: &[Signature]) -> Vec<Ty> {
        signatures.iter().map(|ty| self.translate(ty)).collect()
    }

    fn unresolved(self, spelling: &str) -> Head {
        let parts: Vec<_> = spelling
            .split('.')
            .map(|part| split_arity(part).0)
            .collect();
        (self.program.unresolved).named(self.language, &parts.join("."))
    }

    fn translate(self, signature: &Signature) -> Ty {
        match signature {
            Signature::Named(id, arguments) => {
                let head = Head::Class(self.program.library_class(self.language, *id));
                self.program.instantiate(head, self.types(arguments))
            }
            Signature::Qualified(spelling, arguments) => {
                let class = self.program.qualified_class(self.language, spelling);
                let head = class.map_or_else(|| self.unresolved(spelling), Head::Class);
                self.program.instantiate(head, self.types(arguments))
            }
            Signature::Variable(name) => {
                let find = |generic, parameters: &[signatures::TypeParameter]| {
                    let position = parameters.iter().position(|known| known.name == *name)?;
                    Some(variable(generic, position))
                };
                (self.method)
                    .and_then(|(key, method)| find(Generic::Method(key), &method.type_parameters))
                    .or_else(|| find(Generic::Class(self.class), &self.ty.type_parameters))
                    .unwrap_or_default()
            }
            Signature::Array(element) => Ty::array(self.language, self.translate(element)),
            Signature::Primitive(keyword) => Primitive::from_keyword(keyword)
                .map_or(Head::Unknown, Head::Primitive)
                .into(),
            Signature::Unknown => Ty::UNKNOWN,
        }
    }
}
