//! The tools, each as the type of its arguments.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use seep_audit::siblings::quoted;
use seep_audit::verdicts::target::Target;
use seep_audit::why::Detail;
use seep_audit::words::suggest;
use seep_audit::workspace::{Filter, Kind, Row, Workspace};
use seep_audit::{Answer, Severity, Style};
use seep_engine::Source;
use serde::Deserialize;
use serde_json::json;

use super::{Question, answers};
use crate::failure::{Failure, Outcome};

/// How many findings and rules a summary names.
const MOST_NAMED: usize = 10;

/// Audit the repository as it is now. Gives the counts by verdict and by rule, and the worst
/// findings in production code.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Audit {}

/// List findings, the worst first. Findings that a review or a suppression has settled are left
/// out.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Findings {
    /// "reported" (the default), "confirmed", "plausible", "non-issue" or "undecided".
    verdict: Option<String>,
    /// The least severity: "cosmetic", "info", "low" (the default), "medium", "high" or "critical".
    severity: Option<String>,
    /// A rule's id or a category.
    rule: Option<String>,
    /// A part of a path.
    path: Option<String>,
    /// Whether to list test and tooling code too.
    #[serde(default)]
    include_tests: bool,
    /// The `next_offset` of an earlier answer.
    #[serde(default)]
    offset: usize,
    /// The most to list.
    limit: Option<usize>,
}

/// The short proof of a verdict, what an undecided candidate lacks, or why a line has no candidate.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Why {
    /// A finding's id, or FILE:LINE.
    target: String,
    /// Whether to show the conditions of the rules that derive the verdict.
    #[serde(default)]
    outline: bool,
    /// Where to go on, as an earlier answer says.
    #[serde(default)]
    offset: usize,
}

/// The other sites with the same pattern as a finding, each as affected, guarded or unknown.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Siblings {
    /// A finding's id, or FILE:LINE.
    target: String,
    /// The `next_offset` of an earlier answer.
    #[serde(default)]
    offset: usize,
}

/// The calls that may run the method around a place, and how often each caller runs.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Callers {
    /// A finding's id, or FILE:LINE.
    target: String,
    /// The `next_offset` of an earlier answer.
    #[serde(default)]
    offset: usize,
}

/// Ask a Datalog question about the code, in Soufflé's syntax. `schema` lists the relations.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Query {
    /// Conditions such as `call(site, "close"), step(site, method)`, or rules of which the last is
    /// the answer, or the name of a built-in query.
    query: String,
    /// The `next_offset` of an earlier answer.
    #[serde(default)]
    offset: usize,
    /// The most rows to give.
    limit: Option<usize>,
}

/// The relations that a query can use.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Schema {
    /// A relation's name, or a word to search for. With none, all are listed.
    name: Option<String>,
    /// Where to go on, as an earlier answer says.
    #[serde(default)]
    offset: usize,
}

/// A checked patch for some findings, as `git apply` takes it. Nothing is written.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Fix {
    /// Findings by id or by FILE:LINE. With none, every open one in production code.
    #[serde(default)]
    targets: Vec<String>,
    /// Where to go on, as an earlier answer says.
    #[serde(default)]
    offset: usize,
}

fn target(text: &str) -> Outcome<Target> {
    text.parse()
        .map_err(|reason: String| Failure::refused(format!("`{text}` is no target"), reason))
}

fn word<T>(
    given: Option<String>,
    parse: fn(&str) -> Option<T>,
    words: &[&str],
) -> Outcome<Option<T>> {
    let unknown = |it: &str| Failure::refused(format!("unknown word `{it}`"), suggest(it, words));
    given
        .map(|it| parse(&it).ok_or_else(|| unknown(&it)))
        .transpose()
}

impl Question for Audit {
    fn answer(self, workspace: &mut Workspace) -> Outcome<String> {
        let list = |kind| {
            let (severity, rule, path, includes_tests) = (Severity::Low, None, None, false);
            workspace.list(&Filter {
                kind,
                severity,
                rule,
                path,
                includes_tests,
            })
        };
        let reported = list(Kind::Reported);
        let tally = |key: fn(&Row) -> &String| {
            let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
            reported
                .iter()
                .for_each(|row| *counts.entry(key(row)).or_default() += 1);
            counts
        };
        let (session, worst) = (workspace.session(), reported.iter().take(MOST_NAMED));
        let unread = session
            .inventory()
            .iter()
            .filter(|it| it.limitation.is_some());
        let summary = json!({
            "repository": session.snapshot().identity().name,
            "commit": session.snapshot().identity().commit,
            "files": session.inventory().len(),
            "files_not_fully_assessed": unread.count(),
            "actionable": reported.len(),
            "by_verdict": tally(|row| &row.verdict),
            "by_rule": tally(|row| &row.rule),
            "undecided": list(Kind::Undecided).len(),
            "non_issues": list(Kind::NonIssue).len(),
            "worst": worst.collect::<Vec<_>>(),
        });
        Ok(answers::text(&summary.to_string(), 0))
    }
}

impl Question for Findings {
    fn answer(self, workspace: &mut Workspace) -> Outcome<String> {
        let rules = workspace.session().rulebook().rules();
        let names: Vec<&str> = rules.flat_map(|it| [&*it.id, &*it.category]).collect();
        if let Some(rule) = self.rule.as_deref().filter(|it| !names.contains(it)) {
            let help = seep_audit::words::suggest_or(rule, names, "`audit` names the rules");
            return Err(Failure::refused(
                format!("no rule has the id or category `{rule}`"),
                help,
            ));
        }
        let rows = workspace.list(&Filter {
            kind: word(self.verdict, Kind::parse, Kind::WORDS)?.unwrap_or(Kind::Reported),
            severity: word(self.severity, Severity::parse, Severity::WORDS)?
                .unwrap_or(Severity::Low),
            rule: self.rule,
            path: self.path,
            includes_tests: self.include_tests,
        });
        Ok(answers::list(&rows, self.offset, self.limit))
    }
}

impl Question for Why {
    fn answer(self, workspace: &mut Workspace) -> Outcome<String> {
        let target = target(&self.target)?.resolve(workspace.session().snapshot())?;
        let detail = if self.outline {
            Detail::Outline
        } else {
            Detail::Brief
        };
        // A query may have taken the place of what the proofs are read from.
        workspace.session_mut().verdicts()?;
        Ok(answers::text(
            &workspace.explainer(detail).explain(&target)?,
            self.offset,
        ))
    }
}

impl Question for Siblings {
    fn answer(self, workspace: &mut Workspace) -> Outcome<String> {
        Ok(answers::list(
            &workspace.siblings(&target(&self.target)?)?,
            self.offset,
            None,
        ))
    }
}

impl Question for Callers {
    fn answer(self, workspace: &mut Workspace) -> Outcome<String> {
        let (path, line) = match target(&self.target)?.resolve(workspace.session().snapshot())? {
            Target::Line { path, line } => (path, line),
            id => {
                let place = &id.select(&workspace.verdicts().findings)?[0].place;
                (place.path.clone(), place.line)
            }
        };
        let fact = Source::new("target", format!("at({}, {line}).", quoted(&path)));
        rows(workspace, "callers", &[fact], self.offset, None)
    }
}

impl Question for Query {
    fn answer(self, workspace: &mut Workspace) -> Outcome<String> {
        rows(workspace, &self.query, &[], self.offset, self.limit)
    }
}

fn rows(
    workspace: &mut Workspace,
    query: &str,
    facts: &[Source],
    offset: usize,
    limit: Option<usize>,
) -> Outcome<String> {
    let session = workspace.session_mut();
    let named = session.rulebook().pack().named_query(query.trim());
    let query = named.map_or_else(|| Source::new("query", query), |it| it.source.clone());
    let program = session.rulebook().compile_with(facts, Some(&query))?;
    crate::commands::query::require_answers(&program)?;
    let relations = session.answer(program)?;
    let mut rows = Vec::new();
    for &relation in &relations {
        let answer = Answer::new(session, relation);
        let serde_json::Value::Array(own) = json!(answer) else {
            continue;
        };
        rows.extend(own.into_iter().map(|row| match relations.len() {
            1 => row,
            _ => json!({ &answer.relation: row }),
        }));
    }
    Ok(answers::list(&rows, offset, limit))
}

impl Question for Schema {
    fn answer(self, workspace: &mut Workspace) -> Outcome<String> {
        let (program, style) = (workspace.session().rulebook().program(), Style::default());
        let text = crate::commands::schema::describe(program, self.name.as_deref(), style)?;
        Ok(answers::text(&text, self.offset))
    }
}

impl Question for Fix {
    fn answer(self, workspace: &mut Workspace) -> Outcome<String> {
        let targets = self.targets.iter().map(|text| target(text));
        let wanted = workspace.to_repair(&targets.collect::<Outcome<Vec<_>>>()?, false)?;
        let ids: BTreeSet<String> = wanted.iter().map(|it| it.id.clone()).collect();
        let combined = workspace.patch(&ids)?;
        // `git apply` skips the text before the first file.
        let lines = combined.outcomes.iter().map(|(id, outcome)| match outcome {
            Ok(repair) => format!("{id} is patched: {repair}\n"),
            Err(reason) => format!("{id} has no patch: {reason}\n"),
        });
        let diff = str::from_utf8(&combined.diff).map_err(|_| {
            Failure::refused(
                "a patched file is not in UTF-8",
                "`seep fix` prints the patch",
            )
        })?;
        Ok(answers::text(
            &(lines.collect::<String>() + diff),
            self.offset,
        ))
    }
}
