//! Removes the releases of a variable that a scope is about to make needless.

use tree_sitter::Node;

use crate::Outcome;
use crate::draft::{Bytes, Draft, Marks, Splice};
use crate::layout::margin;
use crate::scope::{extent, is_declaration};
use crate::syntax::{
    Source, ancestors, children, descendants, is_block, is_plain_return, statements,
};

/// Removes each release of the variable `name` after which its scope would end with nothing done.
pub(crate) fn remove(draft: &mut Draft, name: &str) -> Outcome<()> {
    let source = Source::parse(&draft.text, draft.dialect)?;
    let tail = source.tail(source.node(&draft.marks.place)?)?;
    let inside = extent(&source, &draft.marks, &tail, name)?;
    let remover = Remover {
        source: &source,
        marks: &draft.marks,
        name,
    };
    // A declaration's scope lasts to the end of the block.
    let scope = match is_declaration(&source, &draft.marks, &tail) {
        true => &tail.rest[..],
        false => inside,
    };
    let mut splices = remover.at_end(scope);
    let blocks = scope
        .iter()
        .flat_map(|it| descendants(*it))
        .filter(|it| is_block(*it));
    for block in blocks {
        let body = Vec::from_iter(statements(block));
        if let [.., release, exit] = body[..]
            && leaves_at_once(exit)
            && !is_in_handled_code(block, tail.block)
        {
            splices.extend(remover.statement(release));
        }
    }
    splices.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    splices.dedup_by(|later, earlier| later.0.start < earlier.0.end);
    // The scope must not end earlier than the release that it replaces.
    let is_kept = |it: &&Node| {
        !splices
            .iter()
            .any(|(bytes, _)| bytes.contains(&it.start_byte()))
    };
    let last = inside.last().map_or(0, Node::end_byte);
    let starts = inside
        .iter()
        .rev()
        .filter(is_kept)
        .map(Node::start_byte)
        .take(1);
    let unwrapped = splices
        .iter()
        .filter(|it| !it.1.is_empty())
        .map(|it| it.0.clone());
    let kept: Vec<Bytes> = starts
        .map(|at| at..at)
        .chain(unwrapped.filter(|it| it.end <= last))
        .collect();
    draft.marks.uses.extend(kept);
    draft.change(|_, _| Ok(splices.into())).map(drop)
}

struct Remover<'a> {
    source: &'a Source<'a>,
    marks: &'a Marks,
    name: &'a str,
}

impl Remover<'_> {
    /// Removes a release that is the last thing that some statements do.
    fn at_end(&self, statements: &[Node]) -> Vec<Splice> {
        let Some(&last) = statements.iter().rfind(|it| !is_plain_return(**it)) else {
            return Vec::new();
        };
        let clause = children(last).find(|it| it.kind() == "finally_clause");
        match clause {
            Some(clause) => self.in_finally(last, clause).unwrap_or_default(),
            None => Vec::from_iter(self.statement(last)),
        }
    }

    /// A `finally` that is left empty goes, and so does a `try` that then has no clause.
    fn in_finally(&self, statement: Node, clause: Node) -> Option<Vec<Splice>> {
        let source = self.source;
        let body = Vec::from_iter(statements(children(clause).next()?));
        let release = self.statement(*body.last()?)?;
        if body.len() > 1 {
            return Some(vec![release]);
        }
        let before = clause.prev_named_sibling()?;
        if statement.kind() != "try_statement" || !is_block(before) {
            return Some(vec![(before.end_byte()..clause.end_byte(), String::new())]);
        }
        let rows = before.start_position().row + 1..before.end_position().row;
        let outer = margin(source.lines[statement.start_position().row]);
        let inner = margin(source.lines[statements(before).next()?.start_position().row]);
        let has_text_block = |it: Node| {
            it.kind().contains("string") && it.start_position().row < it.end_position().row
        };
        let opening = source.lines[rows.start - 1].trim_end();
        let is_plain = opening.ends_with('{') && !descendants(before).any(has_text_block);
        source
            .rows(statement)
            .ok()
            .filter(|_| is_plain && !rows.is_empty())?;
        let lines = source.lines[rows]
            .iter()
            .map(|line| match line.strip_prefix(inner) {
                Some(code) => format!("{outer}{code}"),
                None => (*line).to_owned(),
            });
        let text = Vec::from_iter(lines).join("\n");
        Some(vec![(statement.byte_range(), text.trim().to_owned())])
    }

    /// Removes a statement that only releases the variable, with a comment that only says so.
    fn statement(&self, statement: Node) -> Option<Splice> {
        let source = self.source;
        let words: String = source.of(statement).split_whitespace().collect();
        let name = self.name;
        let guards = [format!("if({name}!=null)"), format!("if(null!={name})")];
        let call = guards
            .iter()
            .find_map(|it| words.strip_prefix(it))
            .unwrap_or(&words);
        let call = call.trim_matches(['{', '}']);
        let method = call.strip_prefix(name).map(|it| it.trim_start_matches('?'));
        let is_own =
            method.is_some_and(|it| [".close();", ".Close();", ".Dispose();"].contains(&it));
        let is_marked = self
            .marks
            .releases
            .iter()
            .any(|it| statement.byte_range().contains(&it.start));
        let mut rows = source
            .rows(statement)
            .ok()
            .filter(|_| is_marked && is_own)?;
        let above = source.lines[rows.start - 1].trim().to_lowercase();
        let says_so = ["close", "release", "dispose", "clean"]
            .iter()
            .any(|it| above.contains(it));
        let stands_alone = !source.lines[rows.start.saturating_sub(2)]
            .trim()
            .starts_with("//");
        rows.start -= usize::from(above.starts_with("//") && says_so && stands_alone);
        let is_blank = |row: usize| source.lines[row].trim().is_empty();
        let is_last = is_blank(rows.end) || source.lines[rows.end].trim().starts_with('}');
        while is_last && is_blank(rows.start - 1) {
            rows.start -= 1;
        }
        Some((source.bytes(rows), String::new()))
    }
}

/// A `return` or a `throw` that calls nothing, a constructor aside.
fn leaves_at_once(statement: Node) -> bool {
    let calls = descendants(statement).any(|it| it.kind().contains("invocation"));
    is_plain_return(statement) || statement.kind() == "throw_statement" && !calls
}

/// Whether a `catch`, a `finally` or a lambda lies between a block and the scope's own.
fn is_in_handled_code(block: Node, scope: Node) -> bool {
    let mut around = ancestors(block).take_while(|it| *it != scope);
    around.any(|it| {
        let kind = it.kind();
        kind.starts_with("try_")
            || kind.contains("lambda")
            || kind.contains("function")
            || kind == "class_body"
    })
}
