//! Gives a variable to a resource that is part of a larger expression.

use tree_sitter::Node;

use crate::draft::{Draft, Marks, Step};
use crate::layout::{LINE, Style, margin, unwrapped};
use crate::preparation::add_braces;
use crate::syntax::{Source, ancestors, children, descendants, statement_of};
use crate::{Edit, Outcome, Repair};

const REORDERS: &str = "to name it first would change the order in which its statement runs";

/// A variable for a value.
struct Variable {
    name: String,
    /// Such as `var stream = `.
    heading: String,
    import: Option<Edit>,
}

/// Declares a variable of the type `qualified` for the place, just before its statement, and gives
/// its name. The place is then the variable's initial value.
pub(crate) fn name(draft: &mut Draft, qualified: &str, repair: &Repair) -> Outcome<String> {
    draft.change(add_braces)?;
    let mut named = None;
    draft.change(|source, marks| {
        let value = value_at(source, marks)?;
        let statement = source.tail(value)?.first;
        check_order(marks, statement, value)?;
        let variable = Variable::new(source, value, qualified, repair);
        let start = source.bytes(source.rows(statement)?).start;
        let heading = format!("{}{}", margin(&source.text[start..]), variable.heading);
        let (code, room) = (source.of(value), LINE.saturating_sub(heading.len() + 1));
        let code = unwrapped(code, room).unwrap_or(code.to_owned());
        let initial = start + heading.len()..start + heading.len() + code.len();
        named = Some((variable.name.clone(), initial));
        let (whole, own) = (statement.byte_range(), value.byte_range());
        let (before, after) = (whole.start..own.start, own.end..whole.end);
        let rest = [&source.text[before], &variable.name, &source.text[after]].concat();
        let room = LINE.saturating_sub(statement.start_position().column);
        let replaced = match unwrapped(&rest, room).filter(|it| *it != rest) {
            Some(line) if !statement.kind().starts_with("if_") => (whole, line),
            _ => (own, variable.name),
        };
        Ok(Step {
            splices: vec![(start..start, format!("{heading}{code};\n")), replaced],
            import: variable.import,
        })
    })?;
    let (name, initial) = named.ok_or(REORDERS)?;
    draft.marks.uses.push(draft.marks.place.clone());
    (draft.marks.site, draft.marks.place) = (initial.clone(), initial);
    Ok(name)
}

/// Where the place is in the heading of a scope statement, makes it a resource of that statement.
pub(crate) fn join_scope(source: &Source, marks: &Marks, repair: &Repair) -> Outcome<Step> {
    let value = value_at(source, marks)?;
    let statement = statement_of(value)?;
    let resource = ancestors(value).take_while(|it| *it != statement);
    let resource = resource.filter(|it| it.kind() == "resource").last();
    let is_stacked = statement.kind() == "using_statement";
    let Some(later) = resource.or(is_stacked.then_some(statement)) else {
        return Ok(Step::default());
    };
    check_order(marks, later, value)?;
    if marks.uses.iter().any(|it| it.end > statement.end_byte()) {
        return Err("it is used after the scope that it is opened for");
    }
    let variable = Variable::new(source, value, repair.text, repair);
    let declaration = format!("{}{}", variable.heading, source.of(value));
    let (start, outer) = (later.start_position(), statement.start_position());
    let before = &source.lines[start.row][..start.column];
    let text = match (is_stacked, before.trim().is_empty()) {
        (true, true) => format!("using ({declaration})\n{before}"),
        (true, false) => return Err("a statement shares its line with other code"),
        (false, true) => format!("{declaration};\n{before}"),
        (false, false) => {
            let step = Style::around(source, statement).step.repeat(2);
            format!("{declaration};\n{}{step}", margin(source.lines[outer.row]))
        }
    };
    let at = later.start_byte();
    Ok(Step {
        splices: vec![(at..at, text), (value.byte_range(), variable.name)],
        import: variable.import,
    })
}

/// The place, with the `await` that gives its result.
fn value_at<'t>(source: &'t Source, marks: &Marks) -> Outcome<Node<'t>> {
    let value = source.node(&marks.place)?;
    let is_configured = |it: &Node| {
        let rest = &source.text[value.end_byte()..it.end_byte()];
        let rest = rest.trim_start().strip_prefix(".ConfigureAwait(");
        it.end_byte() == value.end_byte() || rest.is_some_and(|it| !it.contains(['(', '.']))
    };
    let awaited = ancestors(value)
        .take(4)
        .find(|it| it.kind() == "await_expression");
    let is_direct = |it: &Node| children(*it).all(|it| it.start_byte() == value.start_byte());
    let value = awaited
        .filter(is_direct)
        .filter(is_configured)
        .unwrap_or(value);
    match is_dropped(source, value) || value.kind().starts_with("implicit_object") {
        true => Err("nothing uses it, so it may be there for what it starts"),
        false => Ok(value),
    }
}

/// Whether a statement does nothing with a value but compute it.
pub(crate) fn is_dropped(source: &Source, value: Node) -> bool {
    statement_of(value).is_ok_and(|statement| {
        let text = source.of(statement).trim_end_matches(';').trim_end();
        text.strip_prefix("_ = ").unwrap_or(text) == source.of(value)
    })
}

/// A value can be computed before its statement if it runs exactly once, and all that runs before
/// it is inert.
fn check_order(marks: &Marks, statement: Node, value: Node) -> Outcome<()> {
    const ONCE: [&str; 12] = [
        "expression_",
        "return_",
        "throw_",
        "local_",
        "if_",
        "foreach_",
        "enhanced_for_",
        "switch_",
        "using_",
        "resource",
        "try_with",
        "lock_",
    ];
    const BRANCHING: [&str; 6] = [
        "conditional",
        "ternary",
        "binary",
        "switch",
        "query",
        "case",
    ];
    const ACTING: [&str; 7] = [
        "invocation",
        "creation",
        "assignment",
        "update",
        "postfix",
        "prefix",
        "await",
    ];
    let is_a = |node: Node, words: &[&str]| words.iter().any(|word| node.kind().contains(word));
    // The first part of a branching expression always runs.
    let may_skip = |it: Node| {
        let is_first = children(it)
            .next()
            .is_some_and(|it| it.end_byte() >= value.end_byte());
        is_a(it, &BRANCHING) && !is_first
    };
    let acts_before = |it: Node| {
        it.end_byte() <= value.start_byte()
            && (is_a(it, &ACTING) && !marks.inert.contains(&it.byte_range())
                || it.kind() == "variable_declarator"
                || it.kind() == "resource")
    };
    let declares = |it: Node| it.kind() == "declaration_expression";
    let mut around = ancestors(value).skip(1).take_while(|it| *it != statement);
    let is_safe = ONCE.iter().any(|it| statement.kind().starts_with(it))
        && !around.any(may_skip)
        && !descendants(statement).any(acts_before)
        && !descendants(value).any(declares);
    is_safe.then_some(()).ok_or(REORDERS)
}

impl Variable {
    fn new(source: &Source, value: Node, qualified: &str, repair: &Repair) -> Variable {
        let name = source.fresh_name(value, &names_for(qualified));
        let (written, import) = match source.dialect.is_java() {
            true => java_type(source, value, qualified, repair),
            false => ("var", None),
        };
        let heading = format!("{written} {name} = ");
        Variable {
            name,
            heading,
            import,
        }
    }
}

/// Names for a variable of a type, the shortest first: `stream`, `inputStream`, `fileInputStream`.
fn names_for(qualified: &str) -> Vec<String> {
    const KEYWORDS: [&str; 9] = [
        "base", "class", "event", "lock", "object", "operator", "package", "string", "switch",
    ];
    let simple = qualified.rsplit('.').next().unwrap_or(qualified);
    let starts_word = |&(at, _): &(usize, &str)| simple[at + 1..].starts_with(char::is_lowercase);
    let starts = simple.rmatch_indices(|it: char| it.is_ascii_uppercase());
    let names = starts
        .filter(starts_word)
        .map(|(at, first)| first.to_lowercase() + &simple[at + 1..]);
    let names = names.filter(|it| !KEYWORDS.contains(&it.as_str()));
    let mut names = Vec::from_iter(names);
    if names.is_empty() {
        let lower = simple.to_lowercase();
        names.push(if KEYWORDS.contains(&lower.as_str()) {
            "resource".to_owned()
        } else {
            lower
        });
    }
    names
}

/// How to write a type in a Java file, with the import that this takes.
fn java_type<'a>(
    source: &Source<'a>,
    value: Node,
    qualified: &'a str,
    repair: &Repair,
) -> (&'a str, Option<Edit>) {
    if let Some(created) = value.child_by_field_name("type") {
        return (source.of(created), None);
    }
    let (package, simple) = qualified.rsplit_once('.').unwrap_or(("", qualified));
    let imports = children(source.root()).filter(|it| it.kind() == "import_declaration");
    let imports: Vec<Node> = imports
        .filter(|it| !source.of(*it).contains(" static "))
        .collect();
    let (line, all) = (
        format!("import {qualified};"),
        format!("import {package}.*;"),
    );
    if package.is_empty()
        || imports.iter().any(|it| source.of(*it) == line)
        || repair.neighbours.contains(&qualified)
    {
        return (simple, None);
    }
    let is_taken = repair
        .neighbours
        .iter()
        .any(|it| it.rsplit('.').next() == Some(simple))
        || imports
            .iter()
            .any(|it| source.of(*it).ends_with(&format!(".{simple};")));
    if !is_taken && (package == "java.lang" || imports.iter().any(|it| source.of(*it) == all)) {
        return (simple, None);
    }
    let is_mentioned = |it: Node| it.kind().ends_with("identifier") && source.of(it) == simple;
    // It goes in order among the imports that start most like it.
    let likeness = |it: &Node| {
        let pairs = source.of(*it).split('.').zip(line.split('.'));
        pairs.take_while(|(one, other)| one == other).count()
    };
    let most = imports.iter().map(likeness).max();
    let alike = || imports.iter().filter(|it| Some(likeness(it)) == most);
    let row = match alike().find(|it| source.of(**it) > line.as_str()) {
        Some(later) => Some(later.start_position().row),
        None => alike().next_back().map(|last| last.end_position().row + 1),
    };
    match row.filter(|_| !is_taken && !descendants(source.root()).any(is_mentioned)) {
        Some(row) => {
            let (lines, inserted) = (row..row, vec![line]);
            (simple, Some(Edit { lines, inserted }))
        }
        None => (qualified, None),
    }
}
