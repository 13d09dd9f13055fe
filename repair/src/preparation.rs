//! Changes that mean nothing, and that give a repair the statement it needs.

use crate::Outcome;
use crate::draft::{Marks, Step};
use crate::layout::{Style, margin};
use crate::syntax::{
    Source, ancestors, assignment, declarator, descendants, holds_statements, statement_of,
};

/// Puts braces around the statement of the place, if it is the bare body of an `if` or a loop.
pub(crate) fn add_braces(source: &Source, marks: &Marks) -> Outcome<Step> {
    const OWNERS: [&str; 5] = ["if_", "for_", "foreach_", "enhanced_for_", "while_"];
    let statement = statement_of(source.node(&marks.place)?)?;
    let Some(owner) = statement.parent().filter(|it| !holds_statements(*it)) else {
        return Ok(Step::default());
    };
    let mut before = std::iter::successors(statement.prev_sibling(), |it| it.prev_sibling());
    let heading = before.find(|it| !it.is_extra());
    let heading = heading.filter(|_| OWNERS.iter().any(|it| owner.kind().starts_with(it)));
    let is_chained = statement.kind() == "if_statement";
    let heading = heading.filter(|it| !is_chained && source.of(*it).ends_with([')', 'e']));
    let heading = heading.ok_or("its statement is not directly in a block")?;
    let trailer = source.trailer(statement);
    if !trailer.is_empty() && !trailer.trim_start().starts_with("//") {
        return Err("a statement shares its line with other code");
    }
    let style = Style::around(source, statement);
    let outer = margin(source.lines[heading.end_position().row]);
    let outer = outer.get(..margin(source.lines[owner.start_position().row]).len());
    let outer = outer.ok_or("its statement is not directly in a block")?;
    let opening = match style.has_lone_braces {
        true => format!("\n{outer}{{"),
        false => " {".to_owned(),
    };
    let (start, end) = (heading.end_byte(), statement.end_byte() + trailer.len());
    let opening = match heading.end_position().row == statement.start_position().row {
        true => (
            start..statement.start_byte(),
            format!("{opening}\n{outer}{}", style.step),
        ),
        false => (start..start, opening),
    };
    let next = statement.next_sibling().filter(|it| it.kind() == "else");
    let closing = match next.filter(|_| !style.has_lone_braces && trailer.is_empty()) {
        Some(next) => (end..next.start_byte(), format!("\n{outer}}} ")),
        None => (end..end, format!("\n{outer}}}")),
    };
    Ok(vec![opening, closing].into())
}

/// Declares a variable where it gets its value, if it is declared earlier for no reason.
pub(crate) fn move_declaration(source: &Source, marks: &Marks) -> Outcome<Step> {
    let tail = source.tail(source.node(&marks.place)?)?;
    let splices = || {
        let (target, value) = assignment(tail.first)?;
        let name = source.of(target);
        let earlier = ancestors(tail.first).flat_map(|it| {
            std::iter::successors(it.prev_named_sibling(), |it| it.prev_named_sibling())
        });
        let mut earlier = earlier.filter_map(|it| Some((it, declarator(it)?)));
        let (declaration, (declared, initial)) = earlier.find(|it| source.of(it.1.0) == name)?;
        let mentions = descendants(declaration.parent()?).filter(|it| *it != declared);
        let mut mentions =
            mentions.filter(|it| it.kind() == "identifier" && source.of(*it) == name);
        let inside = value.end_byte()..tail.block.end_byte();
        let is_needless = initial.is_none_or(|it| source.of(it) == "null")
            && mentions.all(|it| it == target || inside.contains(&it.start_byte()))
            && source.trailer(declaration).is_empty();
        let rows = source.rows(declaration).ok().filter(|_| is_needless)?;
        let written = source.text[declaration.start_byte()..declared.start_byte()].trim_end();
        let at = tail.first.start_byte();
        Some(vec![
            (source.bytes(rows), String::new()),
            (at..at, format!("{written} ")),
        ])
    };
    Ok(splices().unwrap_or_default().into())
}
