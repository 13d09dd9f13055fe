//! One file's findings in the protocol's terms: lines from 0, and columns in UTF-16.

use std::collections::HashMap;
use std::path::PathBuf;

use lsp_types::{
    CodeAction, CodeActionKind, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity,
    Hover, HoverContents, Location, MarkupContent, MarkupKind, NumberOrString, Position, Range,
    TextEdit, WorkspaceEdit,
};
use seep_audit::finding::Replacement;
use seep_audit::patches::Patches;
use seep_audit::verdicts::target::Target;
use seep_audit::why::Detail;
use seep_audit::workspace::Workspace;
use seep_audit::{Finding, Place, Severity};
use url::Url;

/// An audited file that the editor has open.
pub(super) struct Document<'a> {
    workspace: &'a Workspace,
    address: &'a str,
    path: String,
    text: String,
}

/// The file or folder at an address, with links followed.
pub(super) fn path_of(address: &str) -> Option<PathBuf> {
    Url::parse(address)
        .ok()?
        .to_file_path()
        .ok()?
        .canonicalize()
        .ok()
}

impl<'a> Document<'a> {
    pub(super) fn new(workspace: &'a Workspace, address: &'a str) -> Option<Document<'a>> {
        let (snapshot, file) = (workspace.session().snapshot(), path_of(address)?);
        let inside = file
            .strip_prefix(snapshot.root().canonicalize().ok()?)
            .ok()?;
        let path = inside.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
        let text = snapshot.text(&path)?;
        Some(Document {
            workspace,
            address,
            path,
            text,
        })
    }

    pub(super) fn has_text(&self, typed: &str) -> bool {
        typed
            .trim_start_matches('\u{feff}')
            .trim_end()
            .lines()
            .eq(self.text.trim_end().lines())
    }

    fn findings(&self) -> impl Iterator<Item = &'a Finding> {
        self.workspace
            .open_sites()
            .filter(|it| it.place.path == self.path)
    }

    pub(super) fn findings_on(&self, range: Range) -> impl Iterator<Item = &'a Finding> {
        let (first, last) = (
            range.start.line.saturating_add(1),
            range.end.line.saturating_add(1),
        );
        self.findings()
            .filter(move |it| it.place.line <= last && first <= it.place.end_line)
    }

    pub(super) fn diagnostics(&self) -> Vec<Diagnostic> {
        self.findings().map(|it| self.diagnostic(it)).collect()
    }

    fn diagnostic(&self, finding: &Finding) -> Diagnostic {
        let snapshot = self.workspace.session().snapshot();
        let related = finding.evidence.iter().filter_map(|evidence| {
            let Place { path, .. } = &evidence.place;
            let address = Url::from_file_path(snapshot.root().join(path)).ok()?;
            let range = range_of(&evidence.place, &snapshot.text(path)?);
            Some(DiagnosticRelatedInformation {
                location: Location::new(address.as_str().parse().ok()?, range),
                message: evidence.note.clone(),
            })
        });
        Diagnostic {
            range: range_of(&finding.place, &self.text),
            severity: Some(match finding.severity {
                Severity::Critical | Severity::High => DiagnosticSeverity::ERROR,
                Severity::Medium => DiagnosticSeverity::WARNING,
                _ => DiagnosticSeverity::INFORMATION,
            }),
            code: Some(NumberOrString::String(finding.rule.clone())),
            source: Some("seep".to_owned()),
            message: format!("{} ({})", finding.message, finding.verdict()),
            related_information: Some(related.collect()),
            data: Some(serde_json::json!({ "id": finding.id })),
            ..Diagnostic::default()
        }
    }

    /// The short proof of each verdict on a line. It is plain text, so code stays text.
    pub(super) fn hover(&self, position: Position) -> Option<Hover> {
        let (path, line) = (self.path.clone(), position.line.checked_add(1)?);
        let briefs = self
            .workspace
            .explainer(Detail::Brief)
            .briefs(&Target::Line { path, line });
        let texts: Vec<String> = briefs.ok()?.iter().map(ToString::to_string).collect();
        let contents = HoverContents::Markup(MarkupContent {
            kind: MarkupKind::PlainText,
            value: texts.join("\n"),
        });
        (!texts.is_empty()).then_some(Hover {
            contents,
            range: None,
        })
    }

    /// For each finding in a range: its patch, if it has one, and a suppression.
    pub(super) fn actions(&self, range: Range, patches: &Patches) -> Vec<CodeAction> {
        let bytes = self
            .workspace
            .session()
            .snapshot()
            .content(&self.path)
            .unwrap_or_default();
        let end = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
        let mut actions = Vec::new();
        for finding in self.findings_on(range) {
            let action = |title: String, replacements: &[Replacement]| {
                let edits = replacements.iter().map(text_edit).collect();
                Some(CodeAction {
                    title,
                    kind: Some(CodeActionKind::QUICKFIX),
                    diagnostics: Some(vec![self.diagnostic(finding)]),
                    edit: Some(WorkspaceEdit::new(HashMap::from([(
                        self.address.parse().ok()?,
                        edits,
                    )]))),
                    ..CodeAction::default()
                })
            };
            if let Some(Ok(patch)) = patches.get(&finding.id) {
                let title = patch.description.replace('`', "");
                actions.extend(action(title, &patch.replacements));
            }
            let (rule, line) = (&finding.rule, finding.place.line);
            let code = self.text.lines().nth(line as usize - 1).unwrap_or_default();
            let margin = &code[..code.len() - code.trim_start().len()];
            let comment = Replacement {
                line,
                removed_lines: 0,
                text: format!("{margin}// seep-ignore {rule}: reviewed{end}"),
            };
            actions.extend(action(format!("Suppress {rule} here"), &[comment]));
        }
        actions
    }
}

fn text_edit(replacement: &Replacement) -> TextEdit {
    let first = replacement.line - 1;
    let [start, end] = [first, first + replacement.removed_lines].map(|it| Position::new(it, 0));
    TextEdit::new(Range::new(start, end), replacement.text.clone())
}

fn range_of(place: &Place, text: &str) -> Range {
    let position = |line: u32, column: u32| {
        let line = line.saturating_sub(1);
        let code = text.lines().nth(line as usize).unwrap_or_default();
        let before = code.chars().take(column.saturating_sub(1) as usize);
        Position::new(line, before.map(|it| it.len_utf16() as u32).sum())
    };
    Range::new(
        position(place.line, place.column),
        position(place.end_line, place.end_column),
    )
}
