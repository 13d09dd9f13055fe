//! SARIF 2.1.0, within what GitHub code scanning accepts.
//!
//! GitHub does not read suppressions, so findings that are settled or need no action are left out.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::links::encoded;
use super::markdown::{is_web_address, prose};
use super::outline;
use crate::common::vocabulary::{Confidence, Severity};
use crate::common::words::{counted, printable, shortened};
use crate::finding::{CallPath, Change, Finding, Place};
use crate::report::Report;
use crate::rules::pack::Rule;

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

/// GitHub's limits.
const MOST_RESULTS: usize = 25_000;
const LONGEST_DESCRIPTION: usize = 1024;

/// Each is linked from the message, which has to stay readable.
const MOST_MERGED: usize = 20;

/// Writes a report.
pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let findings = report.at_least(Severity::Low);
    let mut findings: Vec<&Finding> = findings.filter(|it| !it.is_settled()).collect();
    let mut notifications = Vec::new();
    if findings.len() > MOST_RESULTS {
        let left_out = counted(findings.split_off(MOST_RESULTS).len(), "finding");
        let text = format!("The last {left_out} did not fit. The JSON report has all.");
        notifications.push(json!({ "level": "warning", "message": { "text": text } }));
    }
    for (label, text) in outline::change(report) {
        let text = plain(&format!("{label}: {text}."));
        notifications.push(json!({ "level": "warning", "message": { "text": text } }));
    }
    let results: Vec<Value> = findings.iter().map(|it| result(report, it)).collect();
    let run = json!({
        "tool": { "driver": {
            "name": "seep",
            "semanticVersion": report.identity.seep_version,
            "rules": report.rules.iter().map(rule).collect::<Vec<_>>(),
        }},
        "invocations": [{
            "executionSuccessful": true,
            "toolExecutionNotifications": notifications,
        }],
        "columnKind": "unicodeCodePoints",
        "results": results,
        "properties": {
            "commit": report.identity.repository.commit,
            "rulesHash": report.identity.rules_hash,
        },
    });
    let log = json!({ "$schema": SCHEMA, "version": "2.1.0", "runs": [run] });
    super::json::write(&log, out)
}

fn rule(rule: &Rule) -> Value {
    let harm = rule.harm.as_ref().unwrap_or(&rule.title);
    let (mut text, mut markdown) = (harm.clone(), prose(harm));
    let advice = [
        ("Remedy", &rule.remedy),
        ("Test", &rule.test),
        ("At run time", &rule.runtime_check),
    ];
    for (label, advice) in advice {
        if let Some(advice) = advice {
            text += &format!("\n\n{label}: {advice}");
            markdown += &format!("\n\n**{label}:** {}", prose(advice));
        }
    }
    for source in rule.sources.iter().filter(|it| is_web_address(&it.url)) {
        text += &format!("\n\n{}: {}", source.title, source.url);
        let (title, claim) = (prose(&source.title), prose(&source.claim));
        markdown += &format!("\n\n[{title}](<{}>): {claim}", source.url);
    }
    let description =
        |text: &str| json!({ "text": shortened(&literal(text), LONGEST_DESCRIPTION) });
    json!({
        "id": rule.id,
        "shortDescription": description(&rule.title),
        "fullDescription": description(harm),
        "help": { "text": literal(&text), "markdown": literal(&markdown) },
        "properties": { "tags": ["reliability", format!("seep/{}", rule.category)] },
    })
}

fn result(report: &Report, finding: &Finding) -> Value {
    let mut text = format!("{}.", plain(&finding.message));
    for assumption in &finding.assumptions {
        text += &format!(" Assumes: {}.", plain(&assumption.text));
    }
    // A related location is shown only where the message links to it.
    let evidence = finding.evidence.iter().map(|it| (&it.place, &*it.note));
    let merged = finding.also_at.iter().take(MOST_MERGED);
    let merged = merged.map(|it| (&it.place, "the same cause, at another site"));
    let mut related = Vec::new();
    for (id, (place, note)) in (1..).zip(evidence.chain(merged)) {
        text += &format!("\n[{}]({id})", plain(note));
        let mut location = noted(place, note);
        location["id"] = json!(id);
        related.push(location);
    }
    let mut result = json!({
        "ruleId": finding.rule,
        "level": level(finding),
        "message": { "text": text },
        "locations": [location(&finding.place)],
        "relatedLocations": related,
        "codeFlows": code_flows(finding),
        "partialFingerprints": { "seepFindingId/v1": finding.id },
        "properties": {
            "classification": finding.classification,
            "severity": finding.severity,
            "confidence": finding.confidence,
            "reachability": outline::reachability(finding),
        },
    });
    if let Some(patch) = &finding.patch {
        let replacements = patch.replacements.iter().map(|it| {
            let (start, end) = (it.line, it.line + it.removed_lines);
            json!({
                "deletedRegion": { "startLine": start, "startColumn": 1, "endLine": end, "endColumn": 1 },
                "insertedContent": { "text": it.text },
            })
        });
        result["fixes"] = json!([{
            "description": { "text": plain(&patch.description) },
            "artifactChanges": [{
                "artifactLocation": { "uri": encoded(&finding.place.path), "uriBaseId": "%SRCROOT%" },
                "replacements": Vec::from_iter(replacements),
            }],
        }]);
    }
    if let Some(index) = report.rules.iter().position(|it| it.id == finding.rule) {
        result["ruleIndex"] = json!(index);
    }
    let is_compared = report.comparison.is_some() || report.triage.baseline_hash.is_some();
    if is_compared && finding.change != Some(Change::Unknown) {
        let is_old = finding.in_baseline || finding.change == Some(Change::Existing);
        result["baselineState"] = json!(if is_old { "unchanged" } else { "new" });
    }
    result
}

fn level(finding: &Finding) -> &'static str {
    match (finding.severity, finding.confidence) {
        (Severity::High | Severity::Critical, Confidence::High) => "error",
        (Severity::Medium | Severity::High | Severity::Critical, _) => "warning",
        _ => "note",
    }
}

/// The calls that lead to the site, with a thread for each side of a race, and the way from the
/// root. A chain of one place explains nothing, and is left out.
fn code_flows(finding: &Finding) -> Vec<Value> {
    let Some(trace) = &finding.trace else {
        return Vec::new();
    };
    let step = |place: &Place, note: String| json!({ "location": noted(place, &note) });
    let thread = |path: &CallPath| {
        let steps = path.steps.iter();
        let steps = steps.map(|it| step(&it.place, format!("{}: {}", it.name, it.note)));
        json!({ "locations": steps.collect::<Vec<_>>() })
    };
    let mut flows = Vec::new();
    if trace
        .call_paths
        .iter()
        .map(|it| it.steps.len())
        .sum::<usize>()
        > 1
    {
        let start = trace.call_paths.first().and_then(|it| it.serves.as_deref());
        let text = format!("Calls from {}", start.unwrap_or("no known entry point"));
        let threads: Vec<Value> = trace.call_paths.iter().map(thread).collect();
        flows.push(json!({ "message": { "text": plain(&text) }, "threadFlows": threads }));
    }
    if !trace.retention.is_empty() {
        let links = trace.retention.iter();
        let links = links.map(|it| step(&it.place, format!("{}: {}", it.name, it.note)));
        let steps: Vec<Value> = links
            .chain([step(&finding.place, finding.message.clone())])
            .collect();
        flows.push(json!({
            "message": { "text": "What holds the memory" },
            "threadFlows": [{ "locations": steps }],
        }));
    }
    flows
}

fn location(place: &Place) -> Value {
    json!({ "physicalLocation": {
        "artifactLocation": { "uri": encoded(&place.path), "uriBaseId": "%SRCROOT%" },
        "region": {
            "startLine": place.line,
            "startColumn": place.column.max(1),
            "endLine": place.end_line,
            "endColumn": place.end_column.max(1),
        },
    }})
}

fn noted(place: &Place, note: &str) -> Value {
    let mut location = location(place);
    location["message"] = json!({ "text": plain(note) });
    location
}

/// In any message, single braces would mark a placeholder.
fn literal(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

/// In the message of a result, brackets would also mark a link.
fn plain(text: &str) -> String {
    let text = literal(&printable(text)).replace('\\', "\\\\");
    text.replace('[', "\\[").replace(']', "\\]")
}
