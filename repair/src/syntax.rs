//! Statements, and the names that they use.

use std::collections::BTreeSet;

use tree_sitter::{Node, Parser, Tree};

use crate::draft::Bytes;
use crate::{Dialect, Outcome};

/// A parsed file.
pub(crate) struct Source<'a> {
    pub(crate) text: &'a str,
    pub(crate) lines: Vec<&'a str>,
    pub(crate) dialect: Dialect,
    tree: Tree,
}

/// A statement, with those that follow it in its block.
pub(crate) struct Tail<'a> {
    pub(crate) block: Node<'a>,
    pub(crate) first: Node<'a>,
    pub(crate) rest: Vec<Node<'a>>,
}

impl<'a> Source<'a> {
    pub(crate) fn parse(text: &'a str, dialect: Dialect) -> Outcome<Source<'a>> {
        let grammar = match dialect.is_java() {
            true => tree_sitter_java::LANGUAGE,
            false => tree_sitter_c_sharp::LANGUAGE,
        };
        let mut parser = Parser::new();
        let tree =
            (parser.set_language(&grammar.into()).ok()).and_then(|()| parser.parse(text, None));
        Ok(Source {
            text,
            lines: text.split('\n').collect(),
            dialect,
            tree: tree.ok_or("its file does not parse")?,
        })
    }

    pub(crate) fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    /// The smallest node that covers some bytes.
    pub(crate) fn node(&self, bytes: &Bytes) -> Outcome<Node<'_>> {
        let node = self
            .root()
            .named_descendant_for_byte_range(bytes.start, bytes.end);
        node.ok_or("its place is not in the file")
    }

    pub(crate) fn of(&self, node: Node) -> &'a str {
        &self.text[node.byte_range()]
    }

    /// Each identifier in a node.
    pub(crate) fn names(&self, node: Node) -> BTreeSet<&'a str> {
        let identifiers = descendants(node).filter(|it| it.kind() == "identifier");
        identifiers.map(|it| self.of(it)).collect()
    }

    /// The variables that a statement declares for those after it.
    pub(crate) fn declared(&self, statement: Node) -> BTreeSet<&'a str> {
        let is_own = |node: &Node| {
            !ancestors(*node)
                .take_while(|it| *it != statement)
                .any(is_block)
        };
        let declarations = descendants(statement).filter(|it| {
            let kind = it.kind();
            kind == "variable_declarator"
                || kind == "declaration_expression"
                || kind.ends_with("pattern")
                || kind == "instanceof_expression"
        });
        let has_own_scope = ["for", "using_", "try", "fixed"]
            .iter()
            .any(|it| statement.kind().starts_with(it));
        let declarations = declarations.filter(is_own).filter(|_| !has_own_scope);
        let names = declarations.flat_map(|it| match it.child_by_field_name("name") {
            Some(name) => self.names(name),
            None if it.kind().ends_with("pattern") => self.names(it),
            None => BTreeSet::new(),
        });
        names.collect()
    }

    /// The variables and fields that a statement assigns.
    pub(crate) fn assigned(&self, statement: Node) -> BTreeSet<&'a str> {
        let assignments = descendants(statement).filter(|it| it.kind() == "assignment_expression");
        let targets = assignments.filter_map(|it| it.child_by_field_name("left"));
        targets
            .filter(|it| it.kind() == "identifier")
            .map(|it| self.of(it))
            .collect()
    }

    /// Some statements do not set a variable, and give no callee the means to.
    pub(crate) fn check_unchanged(&self, statements: &[Node], name: &str) -> Outcome<()> {
        let is_lent = |it: Node| {
            let words = self
                .of(it)
                .split_once(' ')
                .filter(|_| it.kind() == "argument");
            words.is_some_and(|(mode, lent)| ["ref", "out"].contains(&mode) && lent == name)
        };
        let sets = |it: &Node| self.assigned(*it).contains(name) || descendants(*it).any(is_lent);
        match statements.iter().any(sets) {
            true => Err("its variable is given another value"),
            false => Ok(()),
        }
    }

    /// Whether a statement is of the form `using var name = value;`.
    pub(crate) fn is_using_declaration(&self, statement: Node) -> bool {
        let text = self.of(statement);
        statement.kind() == "local_declaration_statement"
            && text.trim_start_matches("await ").starts_with("using ")
    }

    /// The first of some names that the member around a node does not use, or else a numbered one.
    pub(crate) fn fresh_name(&self, node: Node, wanted: &[impl AsRef<str>]) -> String {
        let taken = ancestors(node).filter(|it| is_block(*it)).last();
        let taken = self.names(taken.and_then(|body| body.parent()).unwrap_or(self.root()));
        let numbered = (2..).map(|number| format!("{}{number}", wanted[0].as_ref()));
        let mut names = wanted
            .iter()
            .map(|it| it.as_ref().to_owned())
            .chain(numbered);
        names
            .find(|name| !taken.contains(name.as_str()))
            .unwrap_or_default()
    }

    /// The statement of a block that a node is in, if nothing makes it unsafe to move.
    pub(crate) fn tail<'t>(&self, node: Node<'t>) -> Outcome<Tail<'t>> {
        let first = statement_of(node)?;
        let block = first.parent().filter(|it| holds_statements(*it));
        let block = block.ok_or("its statement is not directly in a block")?;
        if block.has_error() {
            return Err("its block has syntax that does not parse");
        }
        let rest: Vec<Node> = statements(block)
            .skip_while(|it| *it != first)
            .skip(1)
            .collect();
        if rest.iter().any(|it| it.kind() == "labeled_statement") && !self.dialect.is_java() {
            return Err("a `goto` may enter its block");
        }
        Ok(Tail { block, first, rest })
    }
}

impl Tail<'_> {
    /// The position in `rest` of the statement that a node is in.
    pub(crate) fn position(&self, node: Node) -> Option<usize> {
        let range = node.byte_range();
        (self.rest.iter())
            .position(|it| it.start_byte() <= range.start && range.end <= it.end_byte())
    }
}

/// The innermost statement that a node is in, unless a lambda comes first.
pub(crate) fn statement_of(node: Node) -> Outcome<Node> {
    let is_statement = |it: &Node| {
        it.kind().ends_with("statement")
            || it.kind() == "local_variable_declaration"
            || it.kind() == "switch_expression" && it.parent().is_some_and(holds_statements)
    };
    let stops = |it: &Node| is_statement(it) || it.kind().contains("lambda");
    let statement = ancestors(node).find(stops).filter(is_statement);
    statement.ok_or("it is not in a statement of its own")
}

/// The name and the initial value of the one variable that a statement declares.
pub(crate) fn declaration(statement: Node) -> Option<(Node, Node)> {
    let (name, value) = declarator(statement)?;
    Some((name, value?))
}

/// Like [`declaration`], for a variable that may have no initial value.
pub(crate) fn declarator(statement: Node) -> Option<(Node, Option<Node>)> {
    let holder = match statement.kind() {
        "local_variable_declaration" => statement,
        "local_declaration_statement" => {
            children(statement).find(|it| it.kind() == "variable_declaration")?
        }
        _ => return None,
    };
    let declarators = children(holder).filter(|it| it.kind() == "variable_declarator");
    let [declarator] = declarators.collect::<Vec<_>>()[..] else {
        return None;
    };
    let name = declarator.child_by_field_name("name")?;
    Some((name, children(declarator).last().filter(|it| *it != name)))
}

/// The two sides of a statement that is one assignment.
pub(crate) fn assignment(statement: Node) -> Option<(Node, Node)> {
    let expression = children(statement)
        .next()
        .filter(|it| it.kind() == "assignment_expression")?;
    let side = |name| expression.child_by_field_name(name);
    side("left")
        .zip(side("right"))
        .filter(|_| statement.kind() == "expression_statement")
}

/// A `return` that runs no code, so that a release may as well come after it.
pub(crate) fn is_plain_return(statement: Node) -> bool {
    let is_plain = |it: Node| it.kind() == "identifier" || it.kind().contains("literal");
    let is_constant = |it: Node| matches!(it.kind(), "true" | "false");
    statement.kind() == "return_statement"
        && children(statement).all(|it| is_plain(it) || is_constant(it))
}

pub(crate) fn is_block(node: Node) -> bool {
    matches!(node.kind(), "block" | "constructor_body")
}

/// A block, or a case of a `switch`.
pub(crate) fn holds_statements(node: Node) -> bool {
    is_block(node)
        || matches!(
            node.kind(),
            "switch_section" | "switch_block_statement_group"
        )
}

/// The named children of a node, comments aside.
pub(crate) fn children(node: Node) -> impl DoubleEndedIterator<Item = Node> {
    let all: Vec<Node> = node.named_children(&mut node.walk()).collect();
    all.into_iter().filter(|it| !it.kind().ends_with("comment"))
}

/// The statements of a block.
pub(crate) fn statements(block: Node) -> impl DoubleEndedIterator<Item = Node> {
    children(block).filter(|it| !it.is_extra())
}

/// A node, then each one around it.
pub(crate) fn ancestors(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(Some(node), Node::parent)
}

/// A node and all inside it, in the order in which they are written.
pub(crate) fn descendants(node: Node) -> impl Iterator<Item = Node> {
    let mut pending = vec![node];
    std::iter::from_fn(move || {
        let next = pending.pop()?;
        pending.extend(children(next).rev());
        Some(next)
    })
}
