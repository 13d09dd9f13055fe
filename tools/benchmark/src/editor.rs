//! What one save costs a running language server.

use std::cell::Cell;
use std::fs;
use std::io::BufReader;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use url::Url;
use wait4::Wait4;

use crate::Result;
use crate::measure::Cost;

/// The first saves also build plans and indexes, and count like the others.
const SAVES: u32 = 20;

/// The mean over some saves of a file: a session that has them, less one that has none. Each save
/// adds a leak to a method in the middle of the file, and must get one more diagnostic.
pub fn save(server: &mut Command, root: &Path, file: &str) -> Result<Cost> {
    let idle = session(server, root, file, 0)?;
    let busy = session(server, root, file, SAVES)?;
    Ok(Cost {
        cpu: busy.cpu.saturating_sub(idle.cpu) / SAVES,
        wall: busy.wall.saturating_sub(idle.wall) / SAVES,
        ..busy
    })
}

/// Where a statement can be added to a method: between a call and an `if`.
pub fn places(text: &str) -> impl Iterator<Item = usize> {
    let starts = text.match_indices('\n').map(|(at, _)| at + 1);
    starts.filter(|&start| {
        let line = text[start..].lines().next().unwrap_or_default();
        line.trim_start().starts_with("if (") && text[..start].trim_end().ends_with(");")
    })
}

fn leak(file: &str, number: u32) -> String {
    match file.ends_with(".java") {
        true => format!("new java.io.FileInputStream(\"{number}\").read();\n"),
        false => format!("System.IO.File.OpenRead(\"{number}\").ReadByte();\n"),
    }
}

fn session(server: &mut Command, root: &Path, file: &str, saves: u32) -> Result<Cost> {
    let start = Instant::now();
    let mut child = server
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = child.stdin.take().ok_or("the server has no input")?;
    let mut output = BufReader::new(child.stdout.take().ok_or("the server has no output")?);
    let diagnostics = Cell::new(0);
    // Sends a message, and with an id waits for its answer.
    let mut send = |id: Option<i32>, method: &str, parameters: Value| -> Result<()> {
        let Some(id) = id else {
            let notice = Notification::new(method.to_owned(), parameters);
            return Ok(Message::from(notice).write(&mut input)?);
        };
        Message::from(Request::new(id.into(), method.to_owned(), parameters)).write(&mut input)?;
        loop {
            match Message::read(&mut output)?.ok_or("the server ended")? {
                Message::Response(_) => return Ok(()),
                Message::Notification(it) if it.method == "window/showMessage" => {
                    return Err(it.params.to_string().into());
                }
                Message::Notification(it) => {
                    diagnostics.set(it.params["diagnostics"].as_array().map_or(0, Vec::len));
                }
                Message::Request(_) => {}
            }
        }
    };
    let address = |path: &Path| Url::from_file_path(path).map_err(|()| "a path is not absolute");
    let path = root.join(file);
    let mut text = fs::read_to_string(&path)?;
    let document = json!({ "uri": address(&path)?.as_str(), "text": text });
    let at = json!({ "textDocument": document, "position": { "line": 0, "character": 0 } });
    let folder = json!({ "capabilities": {}, "rootUri": address(root)?.as_str() });
    send(Some(0), "initialize", folder)?;
    send(None, "initialized", json!({}))?;
    send(None, "textDocument/didOpen", at.clone())?;
    // The server sends the diagnostics that it owes before it answers.
    send(Some(0), "textDocument/hover", at.clone())?;
    let middle = places(&text).min_by_key(|start| start.abs_diff(text.len() / 2));
    let place = middle.ok_or("no method has a place for another statement")?;
    for number in 0..saves {
        let before = diagnostics.get();
        text.insert_str(place, &leak(file, number));
        fs::write(&path, &text)?;
        send(None, "textDocument/didSave", at.clone())?;
        send(Some(0), "textDocument/hover", at.clone())?;
        if diagnostics.get() <= before {
            return Err(format!("save {number} of {file} gave no new diagnostic").into());
        }
    }
    send(Some(0), "shutdown", Value::Null)?;
    send(None, "exit", Value::Null)?;
    drop(input);
    let usage = child.wait4()?.rusage;
    Ok(Cost {
        cpu: usage.utime + usage.stime,
        wall: start.elapsed(),
        peak_bytes: usage.maxrss,
        stdout: String::new(),
    })
}
