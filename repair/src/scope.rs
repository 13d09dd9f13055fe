//! Puts a local variable under try-with-resources or `using`.

use std::ops::Range;

use tree_sitter::Node;

use crate::draft::{Draft, Marks, Step};
use crate::layout::{Writer, margin};
use crate::syntax::{
    Source, Tail, declaration, declarator, descendants, is_block, is_plain_return,
};
use crate::{Dialect, Edit, Outcome, releases};

/// A value of one of these types needs nothing of the resource that it was read from.
const PLAIN_TYPES: [&str; 10] = [
    "String", "bool", "boolean", "byte", "char", "double", "float", "int", "long", "string",
];

/// The place is in the initial value of the variable `name`.
pub(crate) fn put_under(draft: &mut Draft, name: &str) -> Outcome<()> {
    draft.change(|source, marks| {
        let tail = source.tail(source.node(&marks.place)?)?;
        let declared = declaration(tail.first).filter(|(it, _)| source.of(*it) == name);
        declared.ok_or("its variable is not declared where it is acquired")?;
        source.check_unchanged(&tail.rest, name)?;
        match is_declaration(source, marks, &tail) {
            true => Ok(Step::default()),
            false => Ok(declare_results_first(source, marks, &tail, name).unwrap_or_default()),
        }
    })?;
    releases::remove(draft, name)?;
    draft.edit(|source, marks| of_variable(source, marks, name))
}

/// Whether the scope is to be a `using` declaration, which lasts to the end of its block.
pub(crate) fn is_declaration(source: &Source, marks: &Marks, tail: &Tail) -> bool {
    takes_declaration(source) && is_block(tail.block) && !marks.needs_block
}

/// Declares before the scope the few variables that get their values in it and are used after it,
/// so that the scope can end with the last use of the resource.
fn declare_results_first(source: &Source, marks: &Marks, tail: &Tail, name: &str) -> Option<Step> {
    let needs_it = |it: &Node| source.names(*it).contains(name) || has_use(marks, *it);
    let (inside, after) = tail
        .rest
        .split_at(tail.rest.iter().rposition(needs_it)? + 1);
    let is_used_later = |name: &str| after.iter().any(|it| source.names(*it).contains(name));
    let results = inside
        .iter()
        .filter(|it| source.declared(**it).into_iter().any(is_used_later));
    let is_released = |it: &Node| {
        marks
            .releases
            .iter()
            .any(|at| it.byte_range().contains(&at.start))
    };
    let has_known_end = inside.last().is_some_and(is_released);
    let (mut declarations, mut splices) = (String::new(), Vec::new());
    for &statement in results {
        let (variable, value) = declaration(statement)?;
        let written = statement.start_byte()..variable.start_byte();
        let ty = source.text[written.clone()]
            .trim_start_matches("final ")
            .trim_end();
        let is_plain = PLAIN_TYPES.contains(&ty.trim_end_matches("[]"));
        let is_written = ty != "var"
            && !ty.contains(['@', '\n'])
            && !ty.starts_with("using ")
            && !ty.starts_with("const ");
        let splits = is_written && needs_it(&statement) && !source.of(value).starts_with('{');
        (splits && (is_plain || has_known_end)).then_some(())?;
        let outer = margin(source.lines[statement.start_position().row]);
        declarations += &format!(
            "{outer}{};\n",
            &source.text[written.start..variable.end_byte()]
        );
        splices.push((written, String::new()));
    }
    let is_worth_it =
        (1..=2).contains(&splices.len()) && !after.iter().all(|it| is_plain_return(*it));
    let start = source.bytes(source.rows(tail.first).ok()?).start;
    splices.insert(0, (start..start, declarations));
    is_worth_it.then(|| splices.into())
}

fn has_use(marks: &Marks, statement: Node) -> bool {
    let touches =
        |it: &Range<usize>| it.start < statement.end_byte() && statement.start_byte() <= it.end;
    marks.uses.iter().any(touches)
}

/// Whether a variable is declared, before a statement of its block, with a type that holds only data.
fn is_plain_variable(source: &Source, name: &str, before: Node) -> bool {
    let earlier = std::iter::successors(before.prev_named_sibling(), |it| it.prev_named_sibling());
    let mut declarations = earlier.filter_map(|it| Some((it, declarator(it)?.0)));
    declarations.any(|(statement, variable)| {
        let ty = &source.text[statement.start_byte()..variable.start_byte()];
        let ty = ty
            .trim_start_matches("final ")
            .trim_end()
            .trim_end_matches("[]");
        source.of(variable) == name && PLAIN_TYPES.contains(&ty)
    })
}

fn of_variable(source: &Source, marks: &Marks, name: &str) -> Outcome {
    let tail = source.tail(source.node(&marks.place)?)?;
    let heading = source.of(tail.first).trim_end_matches(';').trim_end();
    if heading.starts_with("using ") || heading.starts_with("await ") {
        return Err("its variable has a scope already");
    }
    // A resource is final anyway, and style checkers object to the word unless the file has it.
    let says_final = |it: Node| it.kind() == "resource" && source.of(it).starts_with("final ");
    let plain = heading.strip_prefix("final ");
    let heading = plain
        .filter(|_| !descendants(source.root()).any(says_final))
        .unwrap_or(heading);
    let inside = extent(source, marks, &tail, name)?;
    let (rows, trailer) = (source.rows(tail.first)?, source.trailer(tail.first));
    let mut out = Writer::at(source, tail.first);
    if is_declaration(source, marks, &tail) {
        out.line(&format!("using {heading};{trailer}"));
        return Ok(out.replace(rows));
    }
    if let Some(edit) = join_try(source, &tail, heading).filter(|_| inside.len() == tail.rest.len())
    {
        return Ok(edit);
    }
    let end = inside
        .last()
        .map_or(Ok(rows.clone()), |it| source.rows(*it))?
        .end;
    out.open_scope(&match source.dialect {
        Dialect::OldJava => return Err("its project's Java has no try-with-resources"),
        Dialect::Java => format!("try ({heading})"),
        Dialect::OldCSharp | Dialect::CSharp => format!("using ({heading})"),
    });
    out.comment(trailer);
    out.indented(rows.end..end);
    out.close();
    Ok(out.replace(rows.start..end))
}

/// Where the declaration starts the body of a Java `try`, makes it a resource of that statement.
fn join_try(source: &Source, tail: &Tail, heading: &str) -> Option<Edit> {
    let statement = tail
        .block
        .parent()
        .filter(|it| it.kind().starts_with("try_"))?;
    let (row, rows) = (
        tail.block.start_position().row,
        source.rows(tail.first).ok()?,
    );
    let start = source.lines[row].trim_end().strip_suffix('{')?.trim_end();
    let is_blank = |row: &usize| source.lines[*row].trim().is_empty();
    let is_first = source.dialect == Dialect::Java
        && source.trailer(tail.first).is_empty()
        && (row + 1..rows.start).all(|it| is_blank(&it));
    let mut out = Writer::at(source, tail.first);
    let heading = match start.strip_suffix(')') {
        Some(start) => {
            let outer = margin(source.lines[statement.start_position().row]);
            let (start, step) = (start.trim_end_matches(';'), out.style.step.repeat(2));
            format!("{start};\n{outer}{step}{heading}) {{")
        }
        None if start.ends_with("try") => format!("{start} ({heading}) {{"),
        None => return None,
    };
    out.lines.extend(heading.split('\n').map(str::to_owned));
    let end = (rows.end..source.lines.len()).find(|it| !is_blank(it))?;
    is_first.then(|| out.replace(row..end))
}

/// The statements that must run before a release: up to the last that needs the resource, or that
/// names a variable which one of them declares or sets.
pub(crate) fn extent<'r, 't>(
    source: &Source,
    marks: &Marks,
    tail: &'r Tail<'t>,
    name: &str,
) -> Outcome<&'r [Node<'t>]> {
    if marks.uses.iter().any(|it| it.end > tail.block.end_byte()) {
        return Err("it is used after its block");
    }
    let (mut live, mut end) = (std::collections::BTreeSet::from([name]), 0);
    for (index, statement) in tail.rest.iter().enumerate() {
        if !source.names(*statement).is_disjoint(&live) || has_use(marks, *statement) {
            for taken in &tail.rest[end..=index] {
                live.extend(source.declared(*taken));
            }
            // What is read from the resource may go on needing it, up to its release if it has one.
            let assigned = source.assigned(*statement).into_iter();
            let may_need_it =
                |it: &&str| !marks.was_released && !is_plain_variable(source, it, tail.first);
            live.extend(assigned.filter(may_need_it));
            end = index + 1;
        }
    }
    let (inside, after) = tail.rest.split_at(end);
    let is_tied = |it: &Node| {
        it.kind() == "local_function_statement"
            || !after.is_empty() && source.is_using_declaration(*it)
    };
    match inside.iter().any(is_tied) && !is_declaration(source, marks, tail) {
        true => Err("what is declared before its release is used after it"),
        false => Ok(inside),
    }
}

/// Whether the project's version of C#, or the file itself, shows that `using var` compiles.
pub(crate) fn takes_declaration(source: &Source) -> bool {
    const SINCE_EIGHT: [&str; 6] = [
        "collection_expression",
        "file_scoped_namespace_declaration",
        "implicit_object_creation_expression",
        "range_expression",
        "record_declaration",
        "switch_expression",
    ];
    let is_modern = |it: Node| SINCE_EIGHT.contains(&it.kind()) || source.is_using_declaration(it);
    source.dialect == Dialect::CSharp
        || source.dialect == Dialect::OldCSharp && descendants(source.root()).any(is_modern)
}
