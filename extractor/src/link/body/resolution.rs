//! Decides whether a name in an expression is a member, a type or a namespace.

use super::{Bodies, Meaning};
use crate::ir::{Language, MethodKind, Op, Place, StepId, TypeKind, TypeRef, TypeRefId};
use crate::link::known::Known;
use crate::link::lookup::Member;
use crate::link::names::Found;
use crate::link::overloads::Candidates;
use crate::link::program::qualify;
use crate::link::ty::{Head, Ty};

/// An unknown package name is looked for in at most this many parts of a dotted name.
const MAX_PATH: usize = 12;

/// A member with the object or type that it is taken from.
pub struct Site<'a> {
    pub name: &'a str,
    pub owner: Ty,
    pub receiver: Option<StepId>,
    pub member: Option<Member<'a>>,
}

/// What a name or a member access stands for.
pub enum Resolved<'a> {
    Member(Site<'a>),
    /// Something that is neither read nor written.
    Other(Meaning, Ty),
    /// The `Value` of a nullable, which the linker does not tell from its content.
    Content(StepId),
}

impl<'a> Bodies<'a> {
    pub(super) fn resolve_place(&mut self, step: StepId, place: Place) -> Resolved<'a> {
        match place {
            Place::Name(name, as_type) => self.resolve_name(step, self.text(name), as_type),
            Place::Member(target, name, as_type) => {
                self.resolve_member(step, target, self.text(name), as_type)
            }
            Place::Backing(name) => self.resolve_backing(step, self.text(name)),
            Place::Index(..) => Resolved::Other(Meaning::Silent, Ty::UNKNOWN),
        }
    }

    fn resolve_backing(&mut self, step: StepId, name: &'a str) -> Resolved<'a> {
        let owner = self.own_type(step);
        let slot = owner
            .class()
            .and_then(|class| self.program.slot(class, name));
        let field = slot.and_then(|slot| slot.backing.or(slot.field));
        let member = field.map(|field| Member::Field(owner.clone(), field));
        site(name, owner, self.this(step), member)
    }

    fn resolve_name(
        &mut self,
        step: StepId,
        name: &'a str,
        as_type: Option<TypeRefId>,
    ) -> Resolved<'a> {
        let context = self.context(step);
        let is_target = self.value(step).user.is_some();
        if let Some(written) = as_type.filter(|_| is_target) {
            return Resolved::Other(Meaning::Type, self.written(step, written));
        }
        let found = (self.program).member_in_scope(&self.resolver, self.language, context, name);
        // A method group has no members, so a type of the same name is what is meant.
        let is_meant =
            |(_, member): &(Ty, Member)| !is_target || !matches!(member, Member::Methods);
        if let Some((owner, member)) = found.filter(is_meant) {
            return site(name, owner, self.this(step), Some(member));
        }
        let (singles, all) = self.program.static_imports(&self.resolver, context, name);
        let may_be_type = is_target || self.may_be_pattern(step);
        if may_be_type && let Some(found) = self.resolver.find(context, name, 0) {
            return other(found);
        }
        if is_target {
            if is_type_name(name, self.language) {
                return Resolved::Other(Meaning::Type, self.resolver.type_at(context, name, 0));
            }
            if singles.is_empty() && self.leads_to_type(step) {
                return self.unknown(Meaning::Path, "", name);
            }
        }
        match self.unresolved_imports(step, &singles, &all).first() {
            Some(owner) => site(name, owner.clone(), None, None),
            None => site(name, self.own_type(step), self.this(step), None),
        }
    }

    /// Whether a name that stands alone could be a type, as in a C# pattern. One that is assigned is
    /// a member, also where an unknown base class has it and a known type shares its name.
    fn may_be_pattern(&self, step: StepId) -> bool {
        self.language == Language::CSharp && !matches!(self.lowered.steps[step].op, Op::Write(..))
    }

    fn resolve_member(
        &mut self,
        step: StepId,
        target: StepId,
        name: &'a str,
        as_type: Option<TypeRefId>,
    ) -> Resolved<'a> {
        let owner = self.ty(target).clone();
        let is_target = self.value(step).user.is_some();
        if let Some(written) = as_type.filter(|_| is_target) {
            return self.generic_member_type(step, target, name, written);
        }
        let receiver = match self.value(target).meaning {
            Meaning::Namespace(id) => {
                let found = self.resolver.inside(&Found::Namespace(id), name, Some(0));
                let path = self.program.namespace(id).name;
                return found.map_or_else(|| self.inside_unknown(step, path, name), other);
            }
            Meaning::Path => {
                return self.inside_unknown(step, &self.program.type_name(owner.head), name);
            }
            Meaning::Type => None,
            _ => Some(target),
        };
        if let Some(position) = owner.part_named(name) {
            return Resolved::Other(Meaning::Part(position as u32), owner.argument(position));
        }
        let member = self.program.member(self.language, &owner, name);
        if member.is_none() && (is_target || self.may_be_pattern(step)) {
            if let Some(found) = self
                .resolver
                .inside(&Found::Type(owner.clone()), name, Some(0))
            {
                self.reread_as_type(target);
                return other(found);
            }
            if receiver.is_none()
                && self.language == Language::Java
                && is_type_name(name, self.language)
            {
                return self.unknown(Meaning::Type, &self.program.type_name(owner.head), name);
            }
        }
        if member.as_ref().is_some_and(Member::is_static) {
            self.reread_as_type(target);
        }
        let member = member.or_else(|| self.extension_member(step, receiver?, name));
        match (member, self.as_nullable(&owner)) {
            (None, Some(_)) if name == "Value" => Resolved::Content(target),
            (None, Some(nullable)) => site(
                name,
                owner,
                receiver,
                self.program.member(self.language, &nullable, name),
            ),
            (member, _) => site(name, owner, receiver, member),
        }
    }

    /// An extension property, or a group of extension methods, that takes this receiver.
    fn extension_member(&self, step: StepId, receiver: StepId, name: &str) -> Option<Member<'a>> {
        let found = self
            .extensions_on(step, receiver, name)
            .into_iter()
            .next()?;
        Some(match found.method.kind {
            MethodKind::Accessor => Member::Extension(found.method),
            _ => Member::Methods,
        })
    }

    /// The extension members of this name whose first parameter takes the receiver.
    pub(super) fn extensions_on(
        &self,
        step: StepId,
        receiver: StepId,
        name: &str,
    ) -> Candidates<'a> {
        let ty = self.ty(receiver);
        if self.language == Language::Java || self.program.is_open(ty) {
            return Candidates::new();
        }
        let mut found = (self.program).extension_members(&self.resolver, self.context(step), name);
        found.retain(|found| {
            self.program
                .receiver_cost(ty, &found.method.parameters[0].ty)
                .is_some()
        });
        found
    }

    /// `A.B<T>` before a dot. The lowering may give the last name alone or the whole path.
    fn generic_member_type(
        &mut self,
        step: StepId,
        target: StepId,
        name: &'a str,
        written: TypeRefId,
    ) -> Resolved<'a> {
        let TypeRef::Named(_, arguments) = &self.lowered.type_refs[written] else {
            return Resolved::Other(Meaning::Type, Ty::UNKNOWN);
        };
        let outer = match self.value(target).meaning {
            Meaning::Namespace(id) => Found::Namespace(id),
            _ => Found::Type(self.ty(target).clone()),
        };
        let ty = match self.resolver.inside(&outer, name, Some(arguments.len())) {
            Some(Found::Type(ty)) => {
                let arguments = arguments
                    .iter()
                    .map(|&argument| self.written(step, argument));
                Ty::new(ty.head, arguments)
            }
            _ => self.written(step, written),
        };
        Resolved::Other(Meaning::Type, ty)
    }

    /// Nullable marks are dropped, so any struct may be one.
    pub(super) fn as_nullable(&self, ty: &Ty) -> Option<Ty> {
        let is_struct = matches!(
            self.program.kind(ty),
            Some(TypeKind::Struct | TypeKind::Enum)
        ) || matches!(ty.head, Head::Tuple | Head::Variable(..));
        (is_struct && self.language == Language::CSharp)
            .then(|| Ty::new(self.known(Known::Nullable).head, [ty.clone()]))
    }

    /// In `Color.Red`, where a property is named `Color` like its type, the property is not read.
    pub(super) fn reread_as_type(&mut self, target: StepId) {
        let Op::Read(Place::Name(name, _)) = self.lowered.steps[target].op else {
            return;
        };
        let class = self
            .ty(target)
            .class()
            .map(|class| self.program.class(class));
        if class.is_some_and(|class| class.simple_name == self.text(name)) {
            self.value_mut(target).meaning = Meaning::Type;
        }
    }

    /// A name inside a namespace that has no known type of that name.
    fn inside_unknown(&self, step: StepId, path: &str, name: &str) -> Resolved<'a> {
        let is_namespace = match self.language {
            Language::Java => !name.starts_with(char::is_uppercase),
            Language::CSharp => {
                let read = self
                    .value(step)
                    .user
                    .filter(|&user| self.member_name(user).is_some());
                read.is_some_and(|read| self.value(read).user.is_some())
            }
        };
        let meaning = if is_namespace {
            Meaning::Path
        } else {
            Meaning::Type
        };
        self.unknown(meaning, path, name)
    }

    fn unknown(&self, meaning: Meaning, path: &str, name: &str) -> Resolved<'a> {
        let head = (self.program.unresolved).named(self.language, &qualify(path, name));
        Resolved::Other(meaning, head.into())
    }

    fn member_name(&self, step: StepId) -> Option<&'a str> {
        match self.lowered.steps[step].op {
            Op::Read(Place::Member(_, name, _)) => Some(self.text(name)),
            _ => None,
        }
    }

    /// Whether a step starts a Java name of the form `io.vendor.Type.member`.
    fn leads_to_type(&self, step: StepId) -> bool {
        let user = |&step: &StepId| self.value(step).user;
        let chain = std::iter::successors(user(&step), user).take(MAX_PATH);
        let mut names = chain.map_while(|step| Some((step, self.member_name(step)?)));
        self.language == Language::Java
            && names.any(|(step, name)| is_type_name(name, self.language) && user(&step).is_some())
    }

    /// The unresolved types that a bare name may have been imported from.
    pub(super) fn unresolved_imports(
        &self,
        step: StepId,
        singles: &[Head],
        all: &[Head],
    ) -> Vec<Ty> {
        let may_be_inherited = || {
            let mut classes = self.resolver.classes(self.context(step));
            classes.any(|class| self.program.ancestry(class).is_open)
        };
        let heads = match singles {
            [] if all.is_empty() || may_be_inherited() => &[],
            [] => all,
            _ => singles,
        };
        let types = heads.iter().map(|&head| Ty::from(head));
        types.filter(|ty| self.program.is_open(ty)).collect()
    }
}

fn site<'a>(
    name: &'a str,
    owner: Ty,
    receiver: Option<StepId>,
    member: Option<Member<'a>>,
) -> Resolved<'a> {
    let receiver = receiver.filter(|_| !member.as_ref().is_some_and(Member::is_static));
    Resolved::Member(Site {
        name,
        owner,
        receiver,
        member,
    })
}

fn other<'a>(found: Found) -> Resolved<'a> {
    match found {
        Found::Type(ty) => Resolved::Other(Meaning::Type, ty),
        Found::Namespace(id) => Resolved::Other(Meaning::Namespace(id), Ty::UNKNOWN),
    }
}

/// Whether a name is spelled as types are. In Java, one in capitals alone is a constant.
fn is_type_name(name: &str, language: Language) -> bool {
    name.starts_with(char::is_uppercase)
        && (language == Language::CSharp || name.contains(char::is_lowercase))
}
