//! Facts about what the repository mentions but does not declare.

use super::declarations::{self, last_part, type_row};
use super::relations::Relation as R;
use super::rows::{External, Rows, TypeKey};
use crate::facts::Entity;
use crate::link::program::{Origin, Program, qualify};
use crate::link::ty::{Generic, Head, MemberKey, UnresolvedId};

pub fn describe<'a>(rows: &mut Rows<'a>, entity: Entity, external: External<'a>) {
    let program = rows.program;
    match external {
        External::Type(key) => describe_type(rows, entity, key),
        External::Method(class, index) => {
            let method = program.method(MemberKey::Library(class, index));
            declarations::method(rows, entity, method, method.name);
        }
        External::Field(class, index) => {
            let field = &program.library_members(class).fields[usize::from(index)];
            declarations::field(rows, entity, field);
        }
        External::LooseField(key, name) => {
            let (owner, owner_name) = (rows.type_key(key), name_of(program, key));
            rows.add(R::Field, (entity, owner, name, "field"));
            rows.add(
                R::ShortName,
                (entity, &*qualify(last_part(&owner_name), name)),
            );
            rows.add(R::QualifiedName, (entity, &*qualify(&owner_name, name)));
        }
    }
}

fn describe_type(rows: &mut Rows, entity: Entity, key: TypeKey) {
    let program = rows.program;
    let TypeKey(head, dimensions) = key;
    let kind = match head {
        _ if dimensions > 0 => "array",
        Head::Class(class) => return declarations::class(rows, entity, class),
        Head::Primitive(_) => "primitive",
        Head::Tuple => "tuple",
        Head::Variable(..) => "parameter",
        Head::Unknown | Head::Null | Head::Unresolved(_) | Head::Array(_) => "unknown",
    };
    let name = name_of(program, key);
    type_row(
        rows,
        entity,
        &name,
        last_part(&name),
        kind,
        origin(program, head),
    );
    match head {
        _ if dimensions > 0 => {
            let element = rows.type_key(TypeKey(head, dimensions - 1));
            rows.add(R::ArrayOf, (entity, element));
        }
        Head::Variable(generic, position) => {
            let parameter = program.type_parameters(generic).get(usize::from(position));
            for bound in parameter
                .into_iter()
                .flat_map(|parameter| &parameter.bounds)
            {
                rows.add_type(R::Extends, entity, bound);
            }
        }
        _ => {}
    }
}

fn name_of<'a>(program: &'a Program<'a>, TypeKey(head, dimensions): TypeKey) -> String {
    let element = match head {
        Head::Variable(generic, position) => (program.type_parameters(generic))
            .get(usize::from(position))
            .map_or("?", |parameter| parameter.name)
            .into(),
        _ => program.type_name(head),
    };
    element.into_owned() + &"[]".repeat(dimensions.into())
}

fn origin(program: &Program, head: Head) -> &'static str {
    match head {
        Head::Class(class) | Head::Variable(Generic::Class(class), _) => {
            match program.class(class).origin {
                Origin::Source(_) => "source",
                Origin::Library(_) => "library",
            }
        }
        Head::Variable(Generic::Method(MemberKey::Source(_)), _) => "source",
        Head::Variable(..) | Head::Primitive(_) | Head::Tuple | Head::Array(_) => "library",
        Head::Unknown | Head::Null | Head::Unresolved(_) => "unresolved",
    }
}

/// A name that an unresolved type may have.
pub fn guessed_name(program: &Program, id: UnresolvedId, namespace: &str) -> String {
    qualify(namespace, &program.unresolved.name(id))
}
