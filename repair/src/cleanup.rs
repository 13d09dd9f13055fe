//! Adds one statement: to a cleanup method, before a field is overwritten, or on a dropped result.

use tree_sitter::Node;

use crate::Outcome;
use crate::draft::{Marks, Step};
use crate::layout::Writer;
use crate::naming::is_dropped;
use crate::scope::takes_declaration;
use crate::syntax::{
    Source, ancestors, assignment, children, descendants, is_block, statement_of, statements,
};

/// Makes a `call` such as `socket.close` in the cleanup method at the place.
pub(crate) fn release(source: &Source, marks: &Marks, call: &str) -> Outcome {
    let cleanup = source.node(&marks.place)?;
    add_to_cleanup(source, cleanup, |out| {
        release_field(source, out, call, marks.may_be_null)
    })
}

/// Repeats the site's registration in the cleanup method, with `undo` for its method's name.
pub(crate) fn unsubscribe(source: &Source, marks: &Marks, undo: &str) -> Outcome {
    let (site, cleanup) = (source.node(&marks.site)?, source.node(&marks.place)?);
    let statement = statement_of(site)?;
    let expression = children(statement)
        .next()
        .filter(|_| statement.kind() == "expression_statement");
    let expression = expression.ok_or("the registration is not a statement of its own")?;
    let function = expression
        .child_by_field_name("function")
        .unwrap_or(expression);
    let (word, replacement) = match expression.kind() {
        "assignment_expression" => (expression.child_by_field_name("operator"), "-="),
        _ => (function.child_by_field_name("name"), undo),
    };
    let word = word.ok_or("the registration is not a plain call")?;
    let before = &source.text[statement.start_byte()..word.start_byte()];
    let after = &source.text[word.end_byte()..statement.end_byte()];
    add_to_cleanup(source, cleanup, |out| {
        out.line(&format!("{before}{replacement}{after}"))
    })
}

/// Makes a `call` such as `socket.close` before the statement of the place, a store.
pub(crate) fn before_overwrite(source: &Source, marks: &Marks, call: &str) -> Outcome {
    let tail = source.tail(source.node(&marks.place)?)?;
    let (_, value) = assignment(tail.first).ok_or("the store is not a statement of its own")?;
    if source
        .names(value)
        .contains(call.split('.').next().unwrap_or(call))
    {
        return Err("the new value is made from the old one");
    }
    let row = source.rows(tail.first)?.start;
    let mut out = Writer::at(source, tail.first);
    release_field(source, &mut out, call, true);
    Ok(out.replace(row..row))
}

/// Calls `method` on the site, whose result is dropped.
pub(crate) fn at_once(source: &Source, marks: &Marks, method: &str) -> Outcome<Step> {
    let site = source.node(&marks.site)?;
    let is_void = |it: Node| {
        let result = it.parent().and_then(|it| it.child_by_field_name("returns"));
        it.kind() == "arrow_expression_clause" && result.is_some_and(|it| source.of(it) == "void")
    };
    let start = match site.parent().is_some_and(is_void) {
        true => site.start_byte(),
        false if is_dropped(source, site) => statement_of(site)?.start_byte(),
        false => return Err("its result is not simply dropped"),
    };
    let (before, end) = (start..site.start_byte(), site.end_byte());
    let splices = match (marks.may_be_null, has_null_conditionals(source)) {
        (false, _) => vec![(before, String::new()), (end..end, format!(".{method}()"))],
        (true, true) => vec![(before, String::new()), (end..end, format!("?.{method}()"))],
        (true, false) if source.dialect.is_java() => return Err("its result may be null"),
        (true, false) => {
            let rest = end..statement_of(site)?.end_byte();
            vec![(before, "using (".to_owned()), (rest, ") { }".to_owned())]
        }
    };
    Ok(splices.into())
}

fn has_null_conditionals(source: &Source) -> bool {
    let is_since_six = |it: Node| {
        [
            "conditional_access_expression",
            "arrow_expression_clause",
            "interpolated_string_expression",
        ]
        .contains(&it.kind())
    };
    takes_declaration(source) || descendants(source.root()).any(is_since_six)
}

fn release_field(source: &Source, out: &mut Writer, call: &str, may_be_null: bool) {
    let (field, method) = call.rsplit_once('.').unwrap_or(("this", call));
    let qualified = format!("this.{field}");
    let plain = source.text.matches(field).count().saturating_sub(1);
    // A constructor writes `this.` where it has to, and so does not show the habit.
    let field = match 2 * source.text.matches(&qualified).count() > plain {
        true => &qualified,
        false => field,
    };
    write_release(source, out, field, method, may_be_null);
}

pub(crate) fn write_release(
    source: &Source,
    out: &mut Writer,
    holder: &str,
    method: &str,
    may_be_null: bool,
) {
    if !may_be_null {
        return out.line(&format!("{holder}.{method}();"));
    }
    if !source.dialect.is_java() && has_null_conditionals(source) {
        return out.line(&format!("{holder}?.{method}();"));
    }
    out.open(&format!("if ({holder} != null)"));
    out.line(&format!("{holder}.{method}();"));
    out.close();
}

fn add_to_cleanup(source: &Source, cleanup: Node, write: impl FnOnce(&mut Writer)) -> Outcome {
    let method = ancestors(cleanup).find(|it| it.kind() == "method_declaration");
    let method = method.ok_or("its cleanup is no method")?;
    let mut neighbours = method.parent().into_iter().flat_map(children);
    let pattern = neighbours.find_map(|it| Some((it, disposing_flag(source, it)?)));
    let pattern = pattern.filter(|_| name_of(source, method) == Some("Dispose"));
    let body = pattern
        .map_or(method, |it| it.0)
        .child_by_field_name("body");
    let body = body.filter(|it| is_block(*it) && !it.has_error());
    let body = body.ok_or("its cleanup has no block to add to")?;
    let flag = pattern.map(|it| it.1);
    let managed = flag.and_then(|flag| descendants(body).find_map(|it| under(source, it, flag)));
    let leaves_early = |flag: &str| source.of(body).contains(&format!("!{flag}"));
    let flag = flag.filter(|flag| managed.is_none() && !leaves_early(flag));

    let block = managed.unwrap_or_else(|| guarded_once(source, body).unwrap_or(body));
    let last = statements(block).rfind(|it| !is_epilogue(source, *it));
    let row = match last {
        Some(statement) => source.rows(statement)?.end,
        None if block.start_position().row < block.end_position().row => {
            block.start_position().row + 1
        }
        None => return Err("its cleanup is written on one line"),
    };
    let mut out = Writer::inside(source, block);
    flag.inspect(|flag| out.open(&format!("if ({flag})")));
    write(&mut out);
    flag.inspect(|_| out.close());
    Ok(out.replace(row..row))
}

fn name_of<'a>(source: &Source<'a>, declaration: Node) -> Option<&'a str> {
    Some(source.of(declaration.child_by_field_name("name")?))
}

/// The parameter of a `Dispose(bool)`, which is false when the finalizer calls it.
fn disposing_flag<'a>(source: &Source<'a>, method: Node) -> Option<&'a str> {
    let parameter = children(method.child_by_field_name("parameters")?).next()?;
    let is_flag = source.of(parameter.child_by_field_name("type")?) == "bool";
    name_of(source, parameter).filter(|_| is_flag && name_of(source, method) == Some("Dispose"))
}

/// The block of an `if` on the flag, and at most on its being the first call.
fn under<'t>(source: &Source, statement: Node<'t>, flag: &str) -> Option<Node<'t>> {
    let condition = source.of(statement.child_by_field_name("condition")?);
    let is_first_time = |it: &str| it.starts_with('!') && it.to_lowercase().ends_with("disposed");
    let others = condition
        .split("&&")
        .map(str::trim)
        .filter(|it| !is_first_time(it));
    let is_on_flag = others.eq([flag]);
    statement
        .child_by_field_name("consequence")
        .filter(|it| is_on_flag && is_block(*it))
}

/// The block of the one `if (!disposed)` that has all that a cleanup does.
fn guarded_once<'t>(source: &Source, body: Node<'t>) -> Option<Node<'t>> {
    let work = Vec::from_iter(statements(body).filter(|it| !is_epilogue(source, *it)));
    let [only] = work[..] else { return None };
    let condition = source
        .of(only.child_by_field_name("condition")?)
        .to_lowercase();
    let flag = condition.trim_matches(['(', ')']).strip_prefix('!')?;
    let is_once = (flag.ends_with("disposed") || flag.ends_with("closed")) && !flag.contains(' ');
    only.child_by_field_name("consequence")
        .filter(|it| is_once && is_block(*it))
}

/// A statement that ends a cleanup by custom, and stays last.
fn is_epilogue(source: &Source, statement: Node) -> bool {
    let text = source.of(statement);
    let starts = ["base.", "await base.", "super.", "GC.", "return"];
    starts.iter().any(|it| text.starts_with(it))
        || text.ends_with("= true;") && assignment(statement).is_some()
}
