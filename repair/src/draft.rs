//! A file's text as a repair changes it step by step, with the places that the repair speaks of.

use std::ops::Range;

use crate::syntax::Source;
use crate::{Dialect, Edit, Outcome, Position, Repair, Span};

pub(crate) type Bytes = Range<usize>;

/// The places of a [`Repair`], in the text as it now is.
#[derive(Clone)]
pub(crate) struct Marks {
    pub(crate) site: Bytes,
    pub(crate) place: Bytes,
    pub(crate) uses: Vec<Bytes>,
    pub(crate) releases: Vec<Bytes>,
    /// Whether it had any releases before the repair.
    pub(crate) was_released: bool,
    pub(crate) inert: Vec<Bytes>,
    pub(crate) may_be_null: bool,
    /// Whether the scope must be a statement, even where a `using` declaration would compile.
    pub(crate) needs_block: bool,
}

/// Text that replaces some bytes.
pub(crate) type Splice = (Bytes, String);

/// What one step does. Its splices do not overlap, and are in order.
#[derive(Default)]
pub(crate) struct Step {
    pub(crate) splices: Vec<Splice>,
    pub(crate) import: Option<Edit>,
}

#[derive(Clone)]
pub(crate) struct Draft {
    pub(crate) text: String,
    pub(crate) dialect: Dialect,
    pub(crate) marks: Marks,
    import: Option<Edit>,
}

impl Draft {
    pub(crate) fn new(text: &str, dialect: Dialect, repair: &Repair) -> Outcome<Draft> {
        let starts = line_starts(text);
        let offset = |(line, column): Position| {
            let start = *starts.get(line.checked_sub(1)? as usize)?;
            let before = text[start..]
                .chars()
                .take(column.saturating_sub(1) as usize);
            Some(start + before.map(char::len_utf8).sum::<usize>())
        };
        let bytes = |span: &Span| {
            let ends = offset(span.start).zip(offset(span.end));
            (ends.map(|(start, end)| start..end)).ok_or("its place is not in the file")
        };
        let marks = Marks {
            site: bytes(&repair.site)?,
            place: bytes(&repair.place)?,
            uses: repair.uses.iter().map(bytes).collect::<Outcome<_>>()?,
            releases: repair.releases.iter().map(bytes).collect::<Outcome<_>>()?,
            inert: repair.inert.iter().map(bytes).collect::<Outcome<_>>()?,
            may_be_null: repair.may_be_null,
            was_released: !repair.releases.is_empty(),
            needs_block: false,
        };
        Ok(Draft {
            text: text.to_owned(),
            dialect,
            marks,
            import: None,
        })
    }

    /// Takes a step that keeps the marks right, and tells whether it changed anything.
    pub(crate) fn change(
        &mut self,
        step: impl FnOnce(&Source, &Marks) -> Outcome<Step>,
    ) -> Outcome<bool> {
        let Step { splices, import } =
            step(&Source::parse(&self.text, self.dialect)?, &self.marks)?;
        self.import = self.import.take().or(import);
        for (old, new) in splices.iter().rev() {
            self.text.replace_range(old.clone(), new);
            let marks = &mut self.marks;
            let others = marks.uses.iter_mut().chain(&mut marks.inert);
            let is_gone = |it: &Bytes| old.start <= it.start && it.end <= old.end;
            marks.releases.retain(|it| !is_gone(it));
            let others = others.chain(&mut marks.releases);
            for mark in others.chain([&mut marks.site, &mut marks.place]) {
                let moved = |at: usize| at + new.len() - old.len();
                *mark = match (old.end <= mark.start, mark.end <= old.start) {
                    (true, _) => moved(mark.start)..moved(mark.end),
                    (_, true) => mark.clone(),
                    _ => mark.start.min(old.start)..moved(mark.end.max(old.end)),
                };
            }
        }
        Ok(!splices.is_empty())
    }

    /// Takes the last step, which replaces whole lines.
    pub(crate) fn edit(&mut self, step: impl FnOnce(&Source, &Marks) -> Outcome) -> Outcome<()> {
        let edit = step(&Source::parse(&self.text, self.dialect)?, &self.marks)?;
        let mut lines: Vec<&str> = self.text.split('\n').collect();
        lines.splice(edit.lines, edit.inserted.iter().map(String::as_str));
        self.text = lines.join("\n");
        Ok(())
    }

    /// The import, and the lines in which the text now differs from the original.
    pub(crate) fn finish(self, original: &str) -> Outcome<Vec<Edit>> {
        let [old, new] = [original, &self.text].map(|it| Vec::from_iter(it.split('\n')));
        let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
        let kept = ends.take_while(|(a, b)| a == b).count();
        let inserted = new[start..new.len() - kept].iter();
        let edit = Edit {
            lines: start..old.len() - kept,
            inserted: inserted.map(|&line| line.to_owned()).collect(),
        };
        check_conditionals(&old[edit.lines.clone()])?;
        Ok(self.import.into_iter().chain([edit]).collect())
    }
}

impl From<Vec<Splice>> for Step {
    fn from(splices: Vec<Splice>) -> Step {
        let import = None;
        Step { splices, import }
    }
}

/// The lines that change start and end in the same branch of any `#if`.
fn check_conditionals(lines: &[&str]) -> Outcome<()> {
    let mut directives = lines
        .iter()
        .filter_map(|it| it.trim_start().strip_prefix('#'));
    let depth = directives.try_fold(0u32, |depth, directive| match directive.trim_start() {
        it if it.starts_with("if") => Some(depth + 1),
        it if it.starts_with("endif") => depth.checked_sub(1),
        it if it.starts_with("el") => Some(depth).filter(|&it| it > 0),
        _ => Some(depth),
    });
    (depth == Some(0))
        .then_some(())
        .ok_or("the edit would cross an `#if`")
}

pub(crate) fn line_starts(text: &str) -> Vec<usize> {
    let later = text.match_indices('\n').map(|(at, _)| at + 1);
    std::iter::once(0).chain(later).collect()
}
