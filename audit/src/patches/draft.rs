//! From the rows of `repaired_by` to an edit of one file.

use std::collections::VecDeque;

use seep_engine::Value;
use seep_extractor::facts::Entity;
use seep_extractor::text;
use seep_repair::{Dialect, Edit, Outcome, Repair, Span};

use crate::facts::Session;
use crate::finding::{Finding, Place};

/// The relations to evaluate before [`Draft::all_of`].
pub(super) const RELATIONS: &[&str] = &[
    "repaired_by",
    "repair_shape",
    "repair_obstacle",
    "repair_note",
    "module_runtime",
    "module_language",
];

const NO_SHAPE: &str = "no repair is known for this kind of finding";

/// A repair that has not been checked.
#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub(super) finding: &'a Finding,
    pub(super) description: String,
    /// In the order of their lines.
    pub(super) edits: Vec<Edit>,
    /// Whether it declares a variable, under a name that its member does not have yet.
    adds_name: bool,
}

impl<'a> Draft<'a> {
    /// Those of a finding's repairs that its text allows, the best first, or why there is none.
    pub(super) fn all_of(
        session: &Session,
        finding: &'a Finding,
    ) -> Result<VecDeque<Draft<'a>>, String> {
        let key = session.key_of(finding).ok_or(NO_SHAPE)?;
        let obstacles = session.rows("repair_obstacle", &key);
        let obstacle = obstacles.map(|row| session.symbol(row[2])).min();
        let offer = |row: &[Value]| {
            let shape = session.rows("repair_shape", &row[2..3]).next()?;
            let [name, text, description] = [row[2], row[4], shape[2]].map(|it| session.symbol(it));
            Some((
                shape[1],
                session.place(Entity(row[3]))?,
                name,
                text,
                description,
            ))
        };
        let mut offers = Vec::from_iter(session.rows("repaired_by", &key).filter_map(offer));
        offers.sort();
        let (path, noted) = (&finding.place.path, notes(session, finding, key[1]));
        let (mut drafts, mut refusal) = (VecDeque::new(), None);
        for (_, place, shape, text, description) in offers {
            let repair = Repair {
                shape,
                place: span(&place),
                text,
                ..noted.clone()
            };
            let outcome = match place.path == *path {
                true => edits(session, finding, &repair),
                false => Err("its repair belongs in another file"),
            };
            match outcome {
                Ok(edits) if drafts.iter().any(|it: &Draft| it.edits == edits) => {}
                Ok(edits) => drafts.push_back(Draft {
                    finding,
                    description: description.to_owned(),
                    edits,
                    adds_name: shape.starts_with("name-"),
                }),
                Err(reason) => refusal = refusal.or(Some(reason)),
            }
        }
        match drafts.is_empty() {
            true => Err(refusal.or(obstacle).unwrap_or(NO_SHAPE).to_owned()),
            false => Ok(drafts),
        }
    }

    pub(super) fn path(&self) -> &'a str {
        &self.finding.place.path
    }

    /// Whether two drafts touch the same lines, add at the same place, or may choose the same
    /// name. They may share an import.
    pub(super) fn overlaps(&self, other: &Draft) -> bool {
        let is_clash = |(one, two): (&Edit, &Edit)| {
            let is_shared = one == two && self.edits.last() != Some(one);
            one.lines.start <= two.lines.end && two.lines.start <= one.lines.end && !is_shared
        };
        let mut pairs =
            (self.edits.iter()).flat_map(|one| other.edits.iter().map(move |two| (one, two)));
        let is_rival =
            self.adds_name && other.adds_name && self.finding.member == other.finding.member;
        self.path() == other.path() && (is_rival || pairs.any(is_clash))
    }
}

/// What all of a finding's repairs have in common.
fn notes<'s>(session: &'s Session, finding: &Finding, site: Value) -> Repair<'s> {
    let noted = |role: &str| {
        let rows = session
            .find_symbol(role)
            .map(|role| session.rows("repair_note", &[site, role]));
        rows.into_iter().flatten().map(|row| Entity(row[2]))
    };
    let spans = |role: &str| {
        let places = noted(role).filter_map(|it| session.place(it));
        let in_file = places.filter(|it| it.path == finding.place.path);
        in_file.map(|it| span(&it)).collect()
    };
    Repair {
        site: span(&finding.place),
        uses: spans("use"),
        releases: spans("release"),
        inert: spans("inert"),
        may_be_null: noted("null").next().is_some(),
        neighbours: noted("neighbour")
            .filter_map(|it| session.member(it))
            .collect(),
        ..Repair::default()
    }
}

fn span(place: &Place) -> Span {
    (place.line, place.column)..(place.end_line, place.end_column)
}

/// The language level of a file's module or, where that names none, of all modules.
fn dialect(session: &Session, finding: &Finding) -> Outcome<Dialect> {
    let module = session
        .module_of(finding)
        .and_then(|it| session.find_symbol(it));
    let stated = |relation| {
        let rows = module
            .into_iter()
            .flat_map(|it| session.rows(relation, &[it]));
        Vec::from_iter(rows.map(|row| session.symbol(row[1])))
    };
    let (mut runtimes, versions) = (stated("module_runtime"), stated("module_language"));
    if runtimes.is_empty() {
        runtimes.extend(session.facts().builds().runtimes.iter().map(String::as_str));
    }
    let (java, dotnet): (Vec<&str>, Vec<&str>) =
        runtimes.iter().partition(|it| it.starts_with("Java "));
    let is_before_7 = |it: &&str| it["Java ".len()..].parse().is_ok_and(|it: u32| it < 7);
    let has_csharp_8 = |it: &&str| {
        let version = it
            .strip_prefix("net")
            .filter(|it| it.contains('.'))
            .unwrap_or_default();
        version.starts_with(|it: char| it.is_ascii_digit()) || version.starts_with("coreapp3")
    };
    let is_8 = |it: &&str| {
        it.starts_with("latest") || *it == "preview" || it.parse().is_ok_and(|it: f32| it >= 8.0)
    };
    let is_modern = match versions.is_empty() || versions == ["default"] {
        true => !dotnet.is_empty() && dotnet.iter().all(has_csharp_8),
        false => versions.iter().all(is_8),
    };
    Ok(match finding.place.path.rsplit('.').next() {
        Some("java") if java.iter().any(is_before_7) => Dialect::OldJava,
        Some("java") => Dialect::Java,
        Some("cs") if is_modern => Dialect::CSharp,
        Some("cs") => Dialect::OldCSharp,
        _ => return Err("only .java and .cs files are edited"),
    })
}

fn edits(session: &Session, finding: &Finding, repair: &Repair) -> Outcome<Vec<Edit>> {
    let bytes = session.snapshot().content(&finding.place.path);
    let bytes = bytes.ok_or("its file cannot be read")?;
    let text = text::decode(&bytes).ok_or("its file cannot be read")?;
    let edits = seep_repair::edits(&text, dialect(session, finding)?, repair)?;
    // Writing the old lines back has to give the same bytes, or the new ones would be wrong too.
    let lines = Vec::from_iter(text.split('\n').map(str::to_owned));
    let keeps_bytes = |edit: &Edit| {
        let unchanged = Edit {
            lines: edit.lines.clone(),
            inserted: lines[edit.lines.clone()].to_vec(),
        };
        apply(&bytes, &[&unchanged]).is_some_and(|it| it == bytes)
            && apply(&bytes, &[edit]).is_some()
    };
    match lines.len() == bytes.split(|&it| it == b'\n').count() && edits.iter().all(keeps_bytes) {
        true => Ok(edits),
        false => Err("its file is UTF-16, or mixes line ends or encodings where it would change"),
    }
}

/// A file's bytes after some edits that do not overlap, in its own encoding and line ends.
pub(super) fn apply(bytes: &[u8], edits: &[&Edit]) -> Option<Vec<u8>> {
    let lines: Vec<&[u8]> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
    let mut edits = edits.to_vec();
    edits.sort_by_key(|edit| edit.lines.start);
    edits.dedup();
    let (mut patched, mut copied) = (Vec::new(), 0);
    for edit in edits {
        patched.extend(lines.get(copied..edit.lines.start)?.concat());
        let end = if lines.get(edit.lines.start)?.ends_with(b"\r\n") {
            "\r\n"
        } else {
            "\n"
        };
        let inserted: String = edit.inserted.iter().flat_map(|line| [line, end]).collect();
        patched.extend(text::encode_like(bytes, &inserted)?);
        copied = edit.lines.end;
    }
    patched.extend(lines.get(copied..)?.concat());
    Some(patched)
}
