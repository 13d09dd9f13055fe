//! Puts a local variable under try-with-resources or `using`.

use std::ops::Range;

use tree_sitter::Node;

use crate::draft::Marks;
use crate::layout::{Writer, margin};
use crate::syntax::{Source, Tail, declaration, descendants, is_block};
use crate::{Dialect, Edit, Outcome};

/// The place is in the initial value of the variable `name`.
pub(crate) fn of_variable(source: &Source, marks: &Marks, name: &str) -> Outcome {
    let tail = source.tail(source.node(&marks.place)?)?;
    let declared = declaration(tail.first).filter(|(it, _)| source.of(*it) == name);
    declared.ok_or("its variable is not declared where it is acquired")?;
    source.check_unchanged(&tail.rest, name)?;
    let heading = source.of(tail.first).trim_end_matches(';').trim_end();
    if heading.starts_with("using ") || heading.starts_with("await ") {
        return Err("its variable has a scope already");
    }
    // A resource is final anyway, and style checkers object to the word.
    let heading = heading.strip_prefix("final ").unwrap_or(heading);
    let inside = extent(source, marks, &tail, name)?;
    let (rows, trailer) = (source.rows(tail.first)?, source.trailer(tail.first));
    let mut out = Writer::at(source, tail.first);
    if takes_declaration(source) && is_block(tail.block) {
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
    out.open(&match source.dialect {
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
        let has_use =
            |it: &Range<usize>| it.start < statement.end_byte() && statement.start_byte() <= it.end;
        if !source.names(*statement).is_disjoint(&live) || marks.uses.iter().any(has_use) {
            for taken in &tail.rest[end..=index] {
                live.extend(source.declared(*taken));
            }
            live.extend(source.assigned(*statement));
            end = index + 1;
        }
    }
    let (inside, after) = tail.rest.split_at(end);
    let is_tied = |it: &Node| {
        it.kind() == "local_function_statement"
            || !after.is_empty() && source.is_using_declaration(*it)
    };
    match inside.iter().any(is_tied) && !takes_declaration(source) {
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
