//! A compiled program, and what callers can learn about it.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::compile::names::{InstanceId, Viewer, is_private};
use crate::compile::schema::Schema;
use crate::diagnostic::Diagnostic;
use crate::rule::{Condition, Rule, RuleId, Test};
use crate::source::{FileId, Source, Span};
use crate::symbols::Symbols;
use crate::syntax::Dialect;

/// A relation of a program, numbered in order of declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RelationId(pub(crate) u32);

impl RelationId {
    /// The relation's position in [`Program::relations`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A type of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub(crate) u32);

impl TypeId {
    /// The type's position in [`Program::types`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How to read a [`Value`](crate::Value).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The id of a string.
    Symbol,
    /// The bits of an `i32`.
    Number,
}

impl Kind {
    pub(crate) fn type_id(self) -> TypeId {
        TypeId(self as u32)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Kind::Symbol => "symbol",
            Kind::Number => "number",
        }
    }
}

/// A built-in or declared type.
#[derive(Clone, Debug)]
pub struct Type {
    /// Its name.
    pub name: String,
    /// How its values are stored.
    pub kind: Kind,
    /// The `///` comment above its declaration.
    pub doc: String,
    /// Its name in its declaration, unless it is built in.
    pub span: Option<Span>,
    /// What it is made of.
    pub definition: Definition,
    /// Whether a component declares it, so that each instance has its own.
    pub is_in_instance: bool,
}

/// A public component, instance or member of a component, as it is written.
#[derive(Clone, Debug)]
pub struct Outline {
    /// Its name, with no qualifier.
    pub name: String,
    /// Its declaration on one line, without a component's body.
    pub declaration: String,
    /// The `///` comment above its declaration.
    pub doc: String,
    /// Its name in its declaration.
    pub span: Span,
    /// What a component declares, leaving out what it inherits.
    pub members: Vec<Outline>,
}

/// What a type is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Definition {
    /// `symbol` or `number`.
    BuiltIn,
    /// `.type A <: B`
    Subtype(TypeId),
    /// `.type A = B | C`. An alias is a union of one.
    Union(Vec<TypeId>),
}

/// A column of a relation.
#[derive(Clone, Debug)]
pub struct Column {
    /// Its name.
    pub name: String,
    /// Its declared type.
    pub type_id: TypeId,
    /// The name of that type.
    pub type_name: String,
    /// How its values are stored.
    pub kind: Kind,
}

/// The parameters of one `.input` or `.output` directive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Channel {
    pub filename: Option<String>,
    pub delimiter: String,
    pub has_header: bool,
    pub is_standard_output: bool,
}

impl Channel {
    pub fn file_name(&self, relation: &Relation, extension: &str) -> String {
        self.filename
            .clone()
            .unwrap_or_else(|| format!("{}.{extension}", relation.name))
    }
}

/// A declared relation.
#[derive(Clone, Debug)]
pub struct Relation {
    /// Its name, after those of its instances. Private relations of different files may share one.
    pub name: String,
    /// Its columns.
    pub columns: Vec<Column>,
    /// The `///` comment above its declaration.
    pub doc: String,
    /// Its name in its declaration.
    pub span: Span,
    pub(crate) instance: InstanceId,
    pub(crate) inputs: Vec<Channel>,
    pub(crate) outputs: Vec<Channel>,
    pub(crate) prints_size: bool,
    /// Whether a query's rule declared it, so that its column types come from its rules.
    pub(crate) is_inferred: bool,
    pub(crate) rules: Vec<RuleId>,
}

impl Relation {
    /// The number of columns.
    pub fn arity(&self) -> usize {
        self.columns.len()
    }

    /// Whether it is marked `.input`.
    pub fn is_input(&self) -> bool {
        !self.inputs.is_empty()
    }

    /// Whether it is marked `.output`.
    pub fn is_output(&self) -> bool {
        !self.outputs.is_empty()
    }

    /// Whether it is marked `.printsize`.
    pub fn prints_size(&self) -> bool {
        self.prints_size
    }

    /// Whether only its own file or instance can name it.
    pub fn is_private(&self) -> bool {
        is_private(&self.name)
    }

    /// Whether a component declares it, so that each instance has its own.
    pub fn is_in_instance(&self) -> bool {
        self.instance != InstanceId::TOP
    }

    /// Whether the program has a rule or an inline fact for it.
    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
    }
}

/// Relations that depend on each other, and so are evaluated together.
#[derive(Debug)]
pub(crate) struct Stratum {
    pub relations: Vec<RelationId>,
    /// The earlier strata that it reads.
    pub dependencies: Vec<usize>,
    pub is_recursive: bool,
    pub creates_symbols: bool,
}

#[derive(Debug)]
pub(crate) struct Compiled {
    pub files: Vec<Source>,
    pub dialects: Vec<(FileId, Dialect)>,
    pub outlines: Vec<Outline>,
    pub private_names: FxHashSet<(String, FileId)>,
    /// The names that both an overlay and another file declare.
    pub hidden_names: FxHashSet<String>,
    pub schema: Schema,
    pub rules: Vec<Rule>,
    pub strings: Symbols,
    /// Each comes after all that it reads.
    pub strata: Vec<Stratum>,
    pub stratum_of: Vec<usize>,
    pub answers: Vec<RelationId>,
    pub warnings: Vec<Diagnostic>,
}

/// A checked, stratified set of rules. Clones share one copy.
#[derive(Clone, Debug)]
pub struct Program(pub(crate) Arc<Compiled>);

impl Program {
    /// What looks like a mistake but does not stop evaluation.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// Whether the two are clones of one program.
    pub fn is_same(&self, other: &Program) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The public relation with this name.
    pub fn relation_named(&self, name: &str) -> Option<RelationId> {
        self.0.schema.find(name, InstanceId::TOP, Viewer::Outside)
    }

    /// A relation's declaration.
    pub fn relation(&self, id: RelationId) -> &Relation {
        self.0.schema.relation(id)
    }

    /// All relations, private ones too, in order of declaration.
    pub fn relations(&self) -> impl Iterator<Item = (RelationId, &Relation)> {
        (0..).map(RelationId).zip(&self.0.schema.relations)
    }

    /// The public components and instances at the top level, in order of declaration.
    pub fn outlines(&self) -> &[Outline] {
        &self.0.outlines
    }

    /// The relations marked `.output`.
    pub fn outputs(&self) -> Vec<RelationId> {
        self.relations()
            .filter(|(_, relation)| relation.is_output())
            .map(|(id, _)| id)
            .collect()
    }

    /// What the queries ask for: each one's `.output` relations, or else the head of its last rule.
    pub fn answers(&self) -> Vec<RelationId> {
        self.0.answers.clone()
    }

    /// All types, the built-in ones first.
    pub fn types(&self) -> &[Type] {
        self.0.schema.types.all()
    }

    /// A type's declaration.
    pub fn type_of(&self, id: TypeId) -> &Type {
        self.0.schema.types.get(id)
    }

    /// The type with this name.
    pub fn type_named(&self, name: &str) -> Option<TypeId> {
        self.0.schema.types.find(name, &self.0.schema.instances)
    }

    /// Whether every value of `sub` is a value of `of`.
    pub fn is_subtype(&self, sub: TypeId, of: TypeId) -> bool {
        let types = &self.0.schema.types;
        types.fits(types.members(sub), of)
    }

    /// All files, in load order.
    pub fn files(&self) -> &[Source] {
        &self.0.files
    }

    /// One file.
    pub fn file(&self, id: FileId) -> &Source {
        &self.0.files[id.index()]
    }

    /// The text of a span.
    pub fn text(&self, span: Span) -> &str {
        self.file(span.file)
            .text
            .get(span.range())
            .unwrap_or_default()
    }

    /// The 1-based line on which a span starts.
    pub fn line(&self, span: Span) -> usize {
        self.file(span.file).line(span.start)
    }

    /// The `.input` relations that evaluating `wanted` would load.
    pub fn inputs_of(&self, wanted: &[RelationId]) -> Vec<RelationId> {
        let needed = self.needed_strata(wanted);
        let is_loaded =
            |id: RelationId| self.relation(id).is_input() && needed[self.stratum_of(id)];
        self.relations()
            .map(|(id, _)| id)
            .filter(|&id| is_loaded(id))
            .collect()
    }

    /// The relation of its own file without whose rows a relation has none, if other files' rules
    /// add those. That is how a library is asked about a few things, and not about all.
    pub fn request_of(&self, id: RelationId) -> Option<RelationId> {
        let file = self.relation(id).span.file;
        let here = self.relations().filter(|(_, it)| it.span.file == file);
        let here: Vec<RelationId> = here.map(|(id, _)| id).collect();
        let is_request = |&other: &RelationId| {
            let mut rules = self.rules_of(other);
            rules.any(|(_, rule)| rule.span.file != file && !rule.body.is_empty())
        };
        let mut requests = here.iter().copied().filter(is_request);
        requests.find(|&it| it != id && self.needing(it, &here).contains(&id))
    }

    /// Those of some relations that are empty wherever `request` is.
    fn needing(&self, request: RelationId, among: &[RelationId]) -> FxHashSet<RelationId> {
        let derived = among.iter().filter(|&&id| self.relation(id).has_rules());
        let mut needing: FxHashSet<RelationId> = derived.copied().collect();
        loop {
            let is_needing = |condition: &Condition| match &condition.test {
                Test::Present(atom) => needing.contains(&atom.relation),
                _ => false,
            };
            let can_do_without = |&&id: &&RelationId| {
                let mut rules = self.rules_of(id);
                id != request && rules.any(|(_, rule)| !rule.body.iter().any(is_needing))
            };
            let Some(&free) = needing.iter().find(can_do_without) else {
                return needing;
            };
            needing.remove(&free);
        }
    }

    /// The relations that the rules of a file read, and those that they derive.
    pub fn read_and_derived_in(&self, file: FileId) -> [Vec<RelationId>; 2] {
        let rules = self.0.rules.iter().filter(|rule| rule.span.file == file);
        let atoms = rules.clone().flat_map(|rule| rule.atoms());
        let read = atoms.map(|(atom, _)| atom.relation).collect();
        [read, rules.map(|rule| rule.head.relation).collect()]
    }

    /// For each stratum, whether `wanted` depends on it.
    pub(crate) fn needed_strata(&self, wanted: &[RelationId]) -> Vec<bool> {
        let mut needed = vec![false; self.0.strata.len()];
        for &id in wanted {
            needed[self.stratum_of(id)] = true;
        }
        for (index, stratum) in self.0.strata.iter().enumerate().rev() {
            if needed[index] {
                stratum
                    .dependencies
                    .iter()
                    .for_each(|&dependency| needed[dependency] = true);
            }
        }
        needed
    }

    /// Whether a stratum's rows have rounds. Proofs need them where it is recursive, and to tell
    /// input from what rules added.
    pub(crate) fn keeps_rounds(&self, stratum: &Stratum) -> bool {
        let relation = self.relation(stratum.relations[0]);
        stratum.is_recursive || (relation.is_input() && relation.has_rules())
    }

    pub(crate) fn stratum_of(&self, id: RelationId) -> usize {
        self.0.stratum_of[id.index()]
    }

    pub(crate) fn rule(&self, id: RuleId) -> &Rule {
        &self.0.rules[id]
    }

    /// The rules and facts of a relation, in written order.
    pub(crate) fn rules_of(&self, id: RelationId) -> impl Iterator<Item = (RuleId, &Rule)> {
        self.relation(id)
            .rules
            .iter()
            .map(|&rule| (rule, self.rule(rule)))
    }
}
