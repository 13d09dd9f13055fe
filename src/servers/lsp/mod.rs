//! The language server: diagnostics on open and on save, proofs on hover, and code actions.
//!
//! It audits the files as they are saved. Its verdicts are those of `seep audit`.

mod document;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Notification as Kind, PublishDiagnostics, ShowMessage,
};
use lsp_types::request::{CodeActionRequest, HoverRequest, Request as _};
use lsp_types::{
    CodeAction, CodeActionParams, Hover, HoverParams, InitializeParams, MessageType,
    PublishDiagnosticsParams, ShowMessageParams, Uri,
};
use seep_audit::Setup;
use seep_audit::patches::Patches;
use seep_audit::workspace::Workspace;
use seep_extractor::Snapshot;
use serde_json::{Value, json};

use super::{Latest, broken_protocol};
use crate::failure::{Outcome, Status};
use document::{Document, path_of};

struct Server {
    connection: Connection,
    latest: Latest,
    /// The folder that the editor has open, or else that of the first file.
    root: Option<PathBuf>,
    /// The text of each open file as the editor has it, by its address.
    open: BTreeMap<String, String>,
    /// Whether something was opened or saved since diagnostics were last sent.
    is_behind: bool,
    patches: Patches,
    last_error: Option<String>,
}

/// Serves until the editor leaves.
pub fn serve(setup: Setup) -> Outcome {
    let (connection, threads) = Connection::stdio();
    let capabilities = json!({
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "hoverProvider": true,
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
    });
    let parameters = connection
        .initialize(capabilities)
        .map_err(broken_protocol)?;
    let folders = serde_json::from_value::<InitializeParams>(parameters.clone());
    let folders = folders
        .ok()
        .and_then(|it| it.workspace_folders)
        .unwrap_or_default();
    let folder = folders.first().map(|it| it.uri.as_str());
    let server = Server {
        connection,
        latest: Latest::new(setup, Workspace::open_for_edits),
        root: folder.or(parameters["rootUri"].as_str()).and_then(path_of),
        open: BTreeMap::new(),
        is_behind: false,
        patches: Patches::new(),
        last_error: None,
    };
    server.run()?;
    threads.join()?;
    Ok(Status::Done)
}

impl Server {
    fn run(mut self) -> Outcome<()> {
        while let Ok(message) = self.connection.receiver.recv() {
            match message {
                Message::Request(request) => {
                    if self
                        .connection
                        .handle_shutdown(&request)
                        .map_err(broken_protocol)?
                    {
                        break;
                    }
                    self.catch_up();
                    let response = self.respond(request);
                    self.send(response.into());
                }
                Message::Notification(notice) if notice.method == "exit" => break,
                Message::Notification(notice) => drop(self.take_note(notice)),
                Message::Response(_) => {}
            }
            // Saving many files at once costs one audit.
            if self.connection.receiver.is_empty() {
                self.catch_up();
            }
        }
        Ok(())
    }

    fn take_note(&mut self, notice: Notification) -> Option<()> {
        let parameters = &notice.params;
        let address = || Some(parameters["textDocument"]["uri"].as_str()?.to_owned());
        match notice.method.as_str() {
            DidOpenTextDocument::METHOD => {
                let text = parameters["textDocument"]["text"].as_str()?;
                let file = path_of(&address()?)?;
                self.root.get_or_insert(file.parent()?.to_owned());
                self.open.insert(address()?, text.to_owned());
                self.is_behind = true;
            }
            DidChangeTextDocument::METHOD => {
                let text = parameters["contentChanges"].as_array()?.last()?["text"].as_str()?;
                *self.open.get_mut(&address()?)? = text.to_owned();
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => self.is_behind = true,
            DidCloseTextDocument::METHOD => {
                self.open.remove(&address()?);
                self.publish(&address()?, Vec::new());
            }
            _ => {}
        }
        Some(())
    }

    /// Audits the files as they are now, and sends the diagnostics of each open one.
    fn catch_up(&mut self) {
        let Some(root) = self
            .root
            .clone()
            .filter(|_| std::mem::take(&mut self.is_behind))
        else {
            return;
        };
        self.patches.clear();
        let outcome = self
            .latest
            .attempt(|it| it.of(Snapshot::open(&root, None)?).map(drop));
        if let Err(error) = &outcome {
            self.latest.workspace = None;
            if self.last_error.as_ref() != Some(error) {
                let (typ, message) = (MessageType::ERROR, format!("seep cannot audit: {error}"));
                self.notify::<ShowMessage>(ShowMessageParams { typ, message });
            }
        }
        self.last_error = outcome.err();
        for address in self.open.keys() {
            let document = self.document(address);
            self.publish(
                address,
                document.map(|it| it.diagnostics()).unwrap_or_default(),
            );
        }
    }

    fn respond(&mut self, request: Request) -> Response {
        let Request { id, method, params } = request;
        let result = match method.as_str() {
            HoverRequest::METHOD => serde_json::from_value(params).map(|it| json!(self.hover(&it))),
            CodeActionRequest::METHOD => {
                serde_json::from_value(params).map(|it| json!(self.actions(&it)))
            }
            _ => {
                let message = format!("seep does not answer `{method}`");
                return Response::new_err(id, ErrorCode::MethodNotFound as i32, message);
            }
        };
        match result {
            Ok(value) => Response::new_ok::<Value>(id, value),
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }

    fn hover(&self, parameters: &HoverParams) -> Option<Hover> {
        let at = &parameters.text_document_position_params;
        self.saved(&at.text_document.uri)?.hover(at.position)
    }

    fn actions(&mut self, parameters: &CodeActionParams) -> Option<Vec<CodeAction>> {
        let (address, range) = (&parameters.text_document.uri, parameters.range);
        let document = self.saved(address)?;
        let ids = document.findings_on(range).map(|it| it.id.clone());
        let unchecked: BTreeSet<String> = ids.filter(|id| !self.patches.contains_key(id)).collect();
        let checked = self.latest.attempt(|latest| match &mut latest.workspace {
            Some(workspace) if !unchecked.is_empty() => Ok(workspace.patches(&unchecked)?),
            _ => Ok(Patches::new()),
        });
        if checked.is_err() {
            (self.latest.workspace, self.is_behind) = (None, true);
        }
        self.patches.extend(checked.unwrap_or_default());
        Some(self.saved(address)?.actions(range, &self.patches))
    }

    fn document<'a>(&'a self, address: &'a str) -> Option<Document<'a>> {
        Document::new(self.latest.workspace.as_ref()?, address)
    }

    /// A document whose text in the editor is the one that was audited, so that places agree.
    fn saved<'a>(&'a self, address: &'a Uri) -> Option<Document<'a>> {
        let typed = self.open.get(address.as_str())?;
        self.document(address.as_str())
            .filter(|it| it.has_text(typed))
    }

    fn publish(&self, address: &str, diagnostics: Vec<lsp_types::Diagnostic>) {
        if let Ok(uri) = address.parse() {
            let parameters = PublishDiagnosticsParams::new(uri, diagnostics, None);
            self.notify::<PublishDiagnostics>(parameters);
        }
    }

    fn notify<N: Kind>(&self, parameters: N::Params) {
        self.send(Notification::new(N::METHOD.to_owned(), parameters).into());
    }

    /// An editor that has gone also ends the stream of requests, and so the server.
    fn send(&self, message: Message) {
        let _ = self.connection.sender.send(message);
    }
}
