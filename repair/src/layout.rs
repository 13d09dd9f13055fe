//! Writes new lines with the indentation and the braces of the block that they go into.

use std::ops::Range;

use tree_sitter::Node;

use crate::draft::{Bytes, line_starts};
use crate::syntax::{Source, ancestors, descendants, is_block, statements};
use crate::{Edit, Outcome};

/// A line of this many characters is too long for no project.
pub(crate) const LINE: usize = 100;

/// How the code around a node is laid out.
pub(crate) struct Style<'a> {
    /// One level of indentation.
    pub(crate) step: &'a str,
    /// Whether an opening brace has a line of its own.
    pub(crate) has_lone_braces: bool,
}

/// Lines in the making.
pub(crate) struct Writer<'a> {
    pub(crate) source: &'a Source<'a>,
    pub(crate) style: Style<'a>,
    /// It has all the lines that may be copied.
    block: Node<'a>,
    margin: String,
    pub(crate) lines: Vec<String>,
}

impl<'a> Style<'a> {
    pub(crate) fn around(source: &Source<'a>, node: Node) -> Style<'a> {
        let blocks = || ancestors(node).filter(|it| is_block(*it));
        let outer = |block: Node| margin(source.lines[block.end_position().row]);
        let others = descendants(source.root()).filter(|it| is_block(*it));
        let step = blocks().chain(others).find_map(|block| {
            let inner = margin(source.lines[statements(block).next()?.start_position().row]);
            inner.strip_prefix(outer(block)).filter(|it| !it.is_empty())
        });
        let has_tabs = blocks().any(|it| outer(it).starts_with('\t'));
        let is_bare = |it: &Node| it.parent().is_some_and(is_block);
        let opening = blocks()
            .find(|it| !is_bare(it))
            .map(|it| source.lines[it.start_position().row]);
        Style {
            step: step.unwrap_or(if has_tabs { "\t" } else { "    " }),
            has_lone_braces: opening.is_some_and(|it| it.trim_start().starts_with('{')),
        }
    }
}

impl<'a> Writer<'a> {
    /// A writer of statements beside one.
    pub(crate) fn at(source: &'a Source, statement: Node<'a>) -> Writer<'a> {
        Writer {
            source,
            style: Style::around(source, statement),
            block: statement.parent().unwrap_or(statement),
            margin: margin(source.lines[statement.start_position().row]).to_owned(),
            lines: Vec::new(),
        }
    }

    /// A writer of statements directly in a block.
    pub(crate) fn inside(source: &'a Source, block: Node<'a>) -> Writer<'a> {
        let mut writer = Writer::at(source, block);
        writer.margin = margin(source.lines[block.end_position().row]).to_owned();
        writer.deepen();
        writer
    }

    /// The edit that puts its lines in the place of some rows.
    pub(crate) fn replace(self, lines: Range<usize>) -> Edit {
        let inserted = self.lines;
        Edit { lines, inserted }
    }

    pub(crate) fn deepen(&mut self) {
        self.margin += self.style.step;
    }

    /// Adds lines of the file as they are.
    pub(crate) fn copy(&mut self, rows: Range<usize>) {
        let lines = self.source.lines[rows].iter();
        self.lines.extend(lines.map(|&line| line.to_owned()));
    }

    /// Adds a statement. Its further lines, if it has any, keep their own margins.
    pub(crate) fn line(&mut self, text: &str) {
        let text = format!("{}{text}", self.margin);
        self.lines.extend(text.split('\n').map(str::to_owned));
    }

    /// Starts a block under a heading such as `try`.
    pub(crate) fn open(&mut self, heading: &str) {
        match self.style.has_lone_braces {
            true => [heading, "{"].iter().for_each(|it| self.line(it)),
            false => self.line(&format!("{heading} {{")),
        }
        self.deepen();
    }

    /// Like [`Writer::open`], for a heading that declares a variable. One that would be the longest
    /// line of its file is wrapped.
    pub(crate) fn open_scope(&mut self, heading: &str) {
        let longest = self
            .source
            .lines
            .iter()
            .map(|it| it.len())
            .fold(LINE, usize::max);
        let is_long = !heading.contains('\n') && self.margin.len() + heading.len() + 2 > longest;
        let wrapped = format!(" =\n{}{}", self.margin, self.style.step.repeat(2));
        self.open(&heading.replacen(" = ", &wrapped, usize::from(is_long)));
    }

    /// Ends a block, and starts one under a heading such as `finally`.
    pub(crate) fn reopen(&mut self, heading: &str) {
        self.close();
        match self.style.has_lone_braces {
            true => self.open(heading),
            false => {
                self.lines.pop();
                self.open(&format!("}} {heading}"));
            }
        }
    }

    pub(crate) fn close(&mut self) {
        self.margin
            .truncate(self.margin.len() - self.style.step.len());
        self.line("}");
    }

    /// Adds a comment to the end of the last line that is no lone brace.
    pub(crate) fn comment(&mut self, comment: &str) {
        if let Some(line) = self.lines.iter_mut().rfind(|it| it.trim() != "{") {
            *line += comment;
        }
    }

    /// Adds lines of the file, one step deeper. Blank lines at either end are left out, and lines
    /// that start inside a string stay as they are.
    pub(crate) fn indented(&mut self, mut rows: Range<usize>) {
        let is_blank = |row: usize| self.source.lines[row].trim().is_empty();
        rows.start = rows.clone().find(|&row| !is_blank(row)).unwrap_or(rows.end);
        rows.end = rows
            .clone()
            .rfind(|&row| !is_blank(row))
            .map_or(rows.start, |row| row + 1);
        let strings = descendants(self.block).filter(|it| it.kind().contains("string"));
        let fixed = strings.map(|it| it.start_position().row + 1..it.end_position().row + 1);
        let fixed: Vec<Range<usize>> = fixed.filter(|it| !it.is_empty()).collect();
        for row in rows {
            let line = self.source.lines[row];
            let stays =
                is_blank(row) || line.starts_with('#') || fixed.iter().any(|it| it.contains(&row));
            let (margin, text) = line.split_at(margin(line).len());
            self.lines.push(match stays {
                true => line.to_owned(),
                false if self.style.step == "\t" && line.starts_with(' ') => format!("    {line}"),
                false if self.style.step == "\t" => format!("\t{line}"),
                false => format!("{margin}{}{text}", self.style.step),
            });
        }
    }
}

pub(crate) fn margin(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Code that was wrapped, on one line, if it then has at most `room` characters.
pub(crate) fn unwrapped(code: &str, room: usize) -> Option<String> {
    let mut line = String::new();
    for piece in code.lines().map(str::trim) {
        let is_tight = line.is_empty() || line.ends_with('(') || piece.starts_with(['.', ')', ',']);
        line.extend([if is_tight { "" } else { " " }, piece]);
    }
    let is_plain = !["//", "{", "\"\"\"", "@\"", "#"]
        .iter()
        .any(|it| code.contains(it));
    (is_plain && line.chars().count() <= room).then_some(line)
}

impl<'a> Source<'a> {
    /// Some rows without the blank ones at their start.
    pub(crate) fn without_leading_blanks(&self, rows: Range<usize>) -> Range<usize> {
        let first = rows.clone().find(|&row| !self.lines[row].trim().is_empty());
        first.unwrap_or(rows.end)..rows.end
    }

    /// The lines of a statement, if it has them to itself.
    pub(crate) fn rows(&self, statement: Node) -> Outcome<Range<usize>> {
        let (start, end) = (statement.start_position(), statement.end_position());
        let after = self.trailer(statement).trim_start();
        let is_alone = self.lines[start.row][..start.column].trim().is_empty()
            && (after.is_empty() || after.starts_with("//"));
        is_alone
            .then_some(start.row..end.row + 1)
            .ok_or("a statement shares its line with other code")
    }

    /// Where some whole lines are, with their line ends.
    pub(crate) fn bytes(&self, rows: Range<usize>) -> Bytes {
        let starts = line_starts(self.text);
        let start = |row: usize| starts.get(row).copied().unwrap_or(self.text.len());
        start(rows.start)..start(rows.end)
    }

    /// What follows a statement on its last line.
    pub(crate) fn trailer(&self, statement: Node) -> &'a str {
        let end = statement.end_position();
        self.lines[end.row][end.column..].trim_end()
    }
}
