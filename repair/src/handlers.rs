//! Releases a resource in a `finally` or a `catch` clause.

use tree_sitter::Node;

use crate::cleanup::write_release;
use crate::draft::Marks;
use crate::layout::Writer;
use crate::scope::extent;
use crate::syntax::{
    Source, Tail, ancestors, assignment, children, declaration, descendants, holds_statements,
    is_block, is_plain_return,
};
use crate::{Dialect, Outcome};

/// Moves the statement of the place, a release, into a `finally` around all that comes before it.
pub(crate) fn finally(source: &Source, marks: &Marks) -> Outcome {
    let release = source.node(&marks.place)?;
    let tail = tail_with(source, source.node(&marks.site)?, marks.place.end)?;
    let position = tail.position(release).filter(|&it| it > 0);
    let position = position.filter(|&it| is_release(source, tail.rest[it], release));
    let position = position.ok_or("its release is not a later statement of the same block")?;
    let text = source.of(tail.rest[position]);
    let is_guarded = text.starts_with("if") || text.contains("?.") || !text.ends_with("();");
    let call = text.trim_end_matches("();").rsplit_once('.');
    let unguarded = call.filter(|_| marks.may_be_null && !is_guarded);
    let result = match (
        check_wrapping(source, &tail, position),
        &tail.rest[position + 1..],
    ) {
        (Ok(()), _) => None,
        (Err(_), &[last]) if is_plain_return(last) => {
            check_wrapping(source, &tail, tail.rest.len())?;
            Some(source.rows(last)?)
        }
        (Err(reason), _) => return Err(reason),
    };
    let needed = source.names(tail.rest[position]);
    for statement in &tail.rest[..position] {
        let set = &source.declared(*statement) | &source.assigned(*statement);
        if !set.is_disjoint(&needed) {
            return Err("its release needs a value that is set later");
        }
    }
    let (start, release) = (
        source.rows(tail.first)?.end,
        source.rows(tail.rest[position])?,
    );
    let end = source.rows(tail.rest[position - 1])?.end;
    let start = source.without_leading_blanks(start..end).start;
    let mut out = Writer::at(source, tail.first);
    let last = result.map_or(release.end, |rows| rows.end);
    let is_joined = last == release.end && out.join_finally(&tail.rest[..position], start..end);
    if !is_joined {
        out.open("try");
        out.indented(start..end);
        out.indented(release.end..last);
        out.reopen("finally");
    }
    match unguarded {
        Some((holder, method)) => write_release(source, &mut out, holder, method, true),
        None => out.indented(end..release.end),
    }
    out.close();
    Ok(out.replace(start..last))
}

/// Whether a statement is that call, alone or under a test for null.
fn is_release(source: &Source, statement: Node, call: Node) -> bool {
    let is_statement = |it: &Node| it.kind().ends_with("statement");
    let inner: Vec<Node> = descendants(statement).filter(is_statement).collect();
    let condition = statement.child_by_field_name("condition");
    let is_null_test = condition.is_some_and(|it| {
        let test = source.of(it).trim_matches(['(', ')']);
        source.names(it).len() == 1 && (test.ends_with("!= null") || test.starts_with("null !="))
    });
    let last = inner
        .last()
        .filter(|it| it.kind() == "expression_statement");
    last.is_some_and(|it| it.byte_range().contains(&call.start_byte()))
        && (inner.len() == 1 || inner.len() == 2 && is_null_test)
}

/// Calls `method` on the variable `name` in a `finally` around all that needs the resource.
pub(crate) fn new_finally(source: &Source, marks: &Marks, name: &str, method: &str) -> Outcome {
    // A checked exception that is handled at the site may not be handled outside its `try`.
    let may_leave_try = !source.dialect.is_java() || method != "close";
    around_uses(source, marks, name, may_leave_try, |out| {
        write_release(source, out, name, method, marks.may_be_null);
    })
}

/// Like [`new_finally`], for a Java `close` whose exception nothing there would handle.
pub(crate) fn quiet_finally(source: &Source, marks: &Marks, name: &str) -> Outcome {
    let ignored = source.fresh_name(source.node(&marks.site)?, &["ignored"]);
    around_uses(source, marks, name, true, |out| {
        out.open("try");
        write_release(source, out, name, "close", marks.may_be_null);
        out.reopen(&format!("catch (Exception {ignored})"));
        out.line("// Nothing is lost if it fails to close.");
        out.close();
    })
}

fn around_uses(
    source: &Source,
    marks: &Marks,
    name: &str,
    may_leave_try: bool,
    release: impl FnOnce(&mut Writer),
) -> Outcome {
    let site = source.node(&marks.site)?;
    let last_use = marks.uses.iter().map(|it| it.end).max();
    let tail = tail_with(source, site, last_use.unwrap_or_default())?;
    let inside = extent(source, marks, &tail, name)?;
    let mut around = ancestors(site).take_while(|it| *it != tail.block);
    let leaves_try = !may_leave_try && around.any(|it| it.kind().starts_with("try_"));
    let sets_it =
        source.declared(tail.first).contains(name) || source.assigned(tail.first).contains(name);
    if leaves_try || !sets_it || !inside.iter().any(|it| source.names(*it).contains(name)) {
        return Err("no one block has both its acquisition and all its uses");
    }
    check_wrapping(source, &tail, inside.len())?;
    let lines = source.rows(tail.first)?.end..source.rows(inside[inside.len() - 1])?.end;
    let lines = source.without_leading_blanks(lines);
    let mut out = Writer::at(source, tail.first);
    if !out.join_finally(inside, lines.clone()) {
        out.open("try");
        out.indented(lines.clone());
        out.reopen("finally");
    }
    release(&mut out);
    out.close();
    Ok(out.replace(lines))
}

/// The site's statement in the innermost block that reaches as far as an offset.
fn tail_with<'t>(source: &Source, site: Node<'t>, offset: usize) -> Outcome<Tail<'t>> {
    let within = ancestors(site).take_while(|it| !it.kind().contains("lambda"));
    let reaches = |it: Node| holds_statements(it) && offset <= it.end_byte();
    let first = within
        .into_iter()
        .find(|it| it.parent().is_some_and(reaches));
    source.tail(first.ok_or("it is not in a statement of its own")?)
}

/// Makes a `call` such as `socket.close` if anything up to the place, a hand-over, throws. Where the
/// place is the site itself, a constructor has stored it, and the rest of the block counts.
pub(crate) fn on_failure(source: &Source, marks: &Marks, call: &str) -> Outcome {
    let (site, hand_over) = (source.node(&marks.site)?, source.node(&marks.place)?);
    let (name, method) = call.rsplit_once('.').unwrap_or_default();
    let tail = source.tail(site)?;
    let holder = declaration(tail.first).or(assignment(tail.first));
    let holder = holder.map(|(target, _)| source.of(target));
    let holder = holder.filter(|it| it.strip_prefix("this.").unwrap_or(it) == name);
    let holder = holder.ok_or("no variable of its own holds it")?;
    let is_return = ancestors(hand_over).any(|it| it.kind() == "return_statement");
    let is_direct = |&it: &usize| is_return || !descendants(tail.rest[it]).any(is_block);
    let end = match hand_over == site {
        true => Some(tail.rest.len()),
        false => tail.position(hand_over).filter(is_direct).map(|it| it + 1),
    };
    let mut end = (end.filter(|&it| it > 0)).ok_or("it is handed over in another block")?;
    if let [last] = tail.rest[end..]
        && is_plain_return(last)
        && check_wrapping(source, &tail, end).is_err()
    {
        end += 1;
    }
    check_wrapping(source, &tail, end)?;
    let wrapped = &tail.rest[..end];
    source.check_unchanged(wrapped, holder)?;
    let mut inner = wrapped.iter().flat_map(|it| descendants(*it));
    if inner.any(|it| it.kind() == "yield_statement") {
        return Err("a `yield` cannot stand in a `try` with a `catch`");
    }
    let lines = source.rows(tail.first)?.end..source.rows(wrapped[end - 1])?.end;
    let lines = source.without_leading_blanks(lines);
    let release = |out: &mut Writer| write_release(source, out, holder, method, marks.may_be_null);
    let mut out = Writer::at(source, tail.first);
    out.open("try");
    out.indented(lines.clone());
    match source.dialect {
        Dialect::OldJava => return Err("its project's Java cannot rethrow any exception"),
        Dialect::Java => {
            let failure = source.fresh_name(site, &["failure"]);
            out.reopen(&format!("catch (Throwable {failure})"));
            if method == "close" {
                let second = source.fresh_name(site, &["suppressed"]);
                out.open("try");
                release(&mut out);
                out.reopen(&format!("catch (Exception {second})"));
                out.line(&format!("{failure}.addSuppressed({second});"));
                out.close();
            } else {
                release(&mut out);
            }
            out.line(&format!("throw {failure};"));
        }
        Dialect::OldCSharp | Dialect::CSharp => {
            out.reopen("catch");
            release(&mut out);
            out.line("throw;");
        }
    }
    out.close();
    Ok(out.replace(lines))
}

/// The first `count` statements after the site can go into a block of their own.
fn check_wrapping(source: &Source, tail: &Tail, count: usize) -> Outcome<()> {
    let (inside, after) = tail.rest.split_at(count);
    let is_used_later = |name: &str| after.iter().any(|it| source.names(*it).contains(name));
    let is_tied = |it: &Node| {
        it.kind() == "local_function_statement"
            || source.is_using_declaration(*it) && !after.is_empty()
            || source.declared(*it).into_iter().any(is_used_later)
    };
    match inside.iter().any(is_tied) {
        true => Err("what is declared before its release is used after it"),
        false => Ok(()),
    }
}

impl Writer<'_> {
    /// Starts a `finally` on the statements themselves, if they are one `try` that has none.
    fn join_finally(&mut self, statements: &[Node], rows: std::ops::Range<usize>) -> bool {
        let is_open_try = |it: &Node| {
            it.kind().starts_with("try_")
                && children(*it).all(|clause| clause.kind() != "finally_clause")
                && self.source.lines[it.end_position().row].trim() == "}"
        };
        if !matches!(statements, [only] if is_open_try(only)) {
            return false;
        }
        self.copy(rows.start..rows.end - 1);
        self.deepen();
        self.reopen("finally");
        true
    }
}
