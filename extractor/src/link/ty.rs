//! Types with their arguments, as the linker reasons about them.

use std::sync::Arc;

use crate::facts::Entity;
use crate::ir::Language;

/// The most names that one type may be made of. Substitution can double a type at each call of a
/// chain, so a larger one loses its arguments.
const MAX_SIZE: usize = 64;

/// A class, interface, struct, enum or delegate, from source or from a library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassId(pub u32);

impl ClassId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A type that is known by name alone. Threads race for these numbers, so nothing may be ordered
/// by them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnresolvedId(pub u32);

/// The identity of a method or a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemberKey {
    Source(Entity),
    /// By its position among the methods, or the fields, of a library class.
    Library(ClassId, u16),
}

/// What declares a type parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Generic {
    Class(ClassId),
    Method(MemberKey),
}

/// Java's primitives, narrowest first. Boxes and C#'s numeric structs rank as the nearest of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

impl Primitive {
    const KEYWORDS: [(Self, &'static str); 8] = [
        (Self::Boolean, "boolean"),
        (Self::Byte, "byte"),
        (Self::Short, "short"),
        (Self::Char, "char"),
        (Self::Int, "int"),
        (Self::Long, "long"),
        (Self::Float, "float"),
        (Self::Double, "double"),
    ];

    pub fn from_keyword(keyword: &str) -> Option<Self> {
        let found = Self::KEYWORDS.iter().find(|(_, known)| *known == keyword);
        found.map(|&(primitive, _)| primitive)
    }

    pub fn keyword(self) -> &'static str {
        Self::KEYWORDS[self as usize].1
    }

    /// The primitive that the class with this qualified name boxes or stands for.
    pub fn of_class(name: &str) -> Option<Self> {
        Some(match name {
            "java.lang.Boolean" | "System.Boolean" => Self::Boolean,
            "java.lang.Byte" | "System.Byte" | "System.SByte" => Self::Byte,
            "java.lang.Short" | "System.Int16" | "System.UInt16" => Self::Short,
            "java.lang.Character" | "System.Char" => Self::Char,
            "java.lang.Integer" | "System.Int32" | "System.UInt32" => Self::Int,
            "java.lang.Long" | "System.Int64" | "System.UInt64" => Self::Long,
            "java.lang.Float" | "System.Single" => Self::Float,
            "java.lang.Double" | "System.Double" | "System.Decimal" => Self::Double,
            _ => return None,
        })
    }
}

/// A type without its arguments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Head {
    #[default]
    Unknown,
    Null,
    Class(ClassId),
    Unresolved(UnresolvedId),
    Primitive(Primitive),
    /// Its one argument is the element type.
    Array(Language),
    Tuple,
    Variable(Generic, u8),
}

/// A type. Arguments that are left out are unknown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ty {
    pub head: Head,
    parts: Option<Arc<Parts>>,
}

#[derive(Debug, PartialEq)]
struct Parts {
    types: Box<[Ty]>,
    /// The names of a tuple's parts.
    names: Option<Arc<[Option<Box<str>>]>>,
    size: usize,
    has_variables: bool,
}

impl From<Head> for Ty {
    fn from(head: Head) -> Self {
        Self { head, parts: None }
    }
}

impl Ty {
    pub const UNKNOWN: Self = Self {
        head: Head::Unknown,
        parts: None,
    };

    pub fn new(head: Head, arguments: impl IntoIterator<Item = Ty>) -> Self {
        Self::with_names(head, arguments.into_iter().collect(), None)
    }

    pub fn array(language: Language, element: Ty) -> Self {
        Self::new(Head::Array(language), [element])
    }

    pub fn tuple<'n>(parts: impl Iterator<Item = (Option<&'n str>, Ty)>) -> Self {
        let (names, types): (Vec<_>, Vec<_>) =
            parts.map(|(name, ty)| (name.map(Box::from), ty)).unzip();
        Self::with_names(Head::Tuple, types.into(), Some(names.into()))
    }

    fn with_names(head: Head, types: Box<[Ty]>, names: Option<Arc<[Option<Box<str>>]>>) -> Self {
        let size = 1 + types.iter().map(Ty::size).sum::<usize>();
        if types.is_empty() || size > MAX_SIZE {
            return head.into();
        }
        let has_variables = types.iter().any(Ty::has_variables);
        let parts = Some(Arc::new(Parts {
            types,
            names,
            size,
            has_variables,
        }));
        Self { head, parts }
    }

    fn size(&self) -> usize {
        self.parts.as_ref().map_or(1, |parts| parts.size)
    }

    pub fn has_variables(&self) -> bool {
        matches!(self.head, Head::Variable(..))
            || self.parts.as_ref().is_some_and(|parts| parts.has_variables)
    }

    pub fn mentions(&self, head: Head) -> bool {
        self.head == head
            || self
                .arguments()
                .iter()
                .any(|argument| argument.mentions(head))
    }

    /// Whether there is anything to say about it.
    pub fn is_known(&self) -> bool {
        !matches!(self.head, Head::Unknown | Head::Null)
    }

    pub fn class(&self) -> Option<ClassId> {
        match self.head {
            Head::Class(class) => Some(class),
            _ => None,
        }
    }

    pub fn arguments(&self) -> &[Ty] {
        self.parts.as_ref().map_or(&[], |parts| &parts.types)
    }

    pub fn argument(&self, position: usize) -> Ty {
        self.arguments().get(position).cloned().unwrap_or_default()
    }

    pub fn is_array(&self) -> bool {
        matches!(self.head, Head::Array(_))
    }

    /// The names that a tuple's parts are given.
    pub fn part_names(&self) -> &[Option<Box<str>>] {
        let names = self.parts.as_ref().and_then(|parts| parts.names.as_deref());
        names.unwrap_or_default()
    }

    /// The position of the tuple part with this name, given or of the form `Item1`.
    pub fn part_named(&self, name: &str) -> Option<usize> {
        if self.head != Head::Tuple {
            return None;
        }
        (self.part_names().iter())
            .position(|given| given.as_deref() == Some(name))
            .or_else(|| {
                let ordinal: u16 = name.strip_prefix("Item")?.parse().ok()?;
                usize::from(ordinal).checked_sub(1)
            })
    }

    /// Replaces each type parameter of `generic` with what `argument` gives for its position.
    pub fn substitute(&self, generic: Generic, argument: &impl Fn(usize) -> Ty) -> Ty {
        match (self.head, &self.parts) {
            (Head::Variable(owner, position), _) if owner == generic => argument(position.into()),
            (head, Some(parts)) if parts.has_variables => {
                let types = parts.types.iter();
                let types = types.map(|ty| ty.substitute(generic, argument));
                Self::with_names(head, types.collect(), parts.names.clone())
            }
            _ => self.clone(),
        }
    }

    /// This type, written inside the class of `instance`, with the arguments of `instance` put in.
    pub fn within(&self, instance: &Ty) -> Ty {
        match instance.head {
            Head::Class(class) => self.substitute(Generic::Class(class), &|i| instance.argument(i)),
            _ => self.clone(),
        }
    }
}

/// The type parameter of `generic` at a position.
pub fn variable(generic: Generic, position: usize) -> Ty {
    u8::try_from(position).map_or(Ty::UNKNOWN, |i| Head::Variable(generic, i).into())
}
