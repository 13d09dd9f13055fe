//! The measurements on one repository.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use seep_extractor::Snapshot;
use seep_extractor::ir::Language;
use tempfile::TempDir;

use crate::measure::{self, Cost};
use crate::{Result, editor, floor};

/// One join over `allocation`.
const QUERY: &str =
    r#"allocation(site, "java.lang.Thread", method), method(method, _, _, "constructor")"#;

/// PMD's rules for leaks.
const PMD_RULES: &str = "category/java/errorprone.xml/CloseResource,\
    category/java/bestpractices.xml/AvoidStringBufferField,\
    category/java/bestpractices.xml/DoubleBraceInitialization";

/// The programs to run, and how often.
pub struct Tools {
    pub seep: PathBuf,
    pub floor: PathBuf,
    pub pmd: Option<PathBuf>,
    pub runs: u32,
}

/// Measures one repository, and prints a table.
pub fn report(path: &Path, tools: &Tools) -> Result<()> {
    let scratch = TempDir::new()?;
    let cache = scratch.path().join("cache");
    let seep = |arguments: &[&str], repository: &Path| {
        let mut command = Command::new(&tools.seep);
        command.args(arguments).arg(repository);
        measure::once(command.env("SEEP_CACHE_DIR", &cache))
    };
    let audit = |repository: &Path| seep(&["audit", "--format", "json"], repository);

    let floor = measure::best(tools.runs, || {
        measure::once(Command::new(&tools.floor).arg("--floor").arg(path))
    })?;
    let lines: u64 = floor.stdout.trim().parse()?;
    println!("\n{}: {lines} lines of Java and C#\n", path.display());
    println!("| Measure | CPU s | × floor | Wall ÷ CPU | Peak MB | CPU µs a line | Bytes a line |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let row = |name: &str, cost: &Cost| print_row(name, cost, &floor, lines);
    row("Parse floor", &floor);

    let cold = measure::best(tools.runs, || {
        if cache.exists() {
            fs::remove_dir_all(&cache)?;
        }
        audit(path)
    })?;
    row("Cold audit", &cold);
    let query = measure::best(tools.runs, || seep(&["query", "-e", QUERY, "--repo"], path))?;
    row("Query on stored facts", &query);

    let snapshot = Snapshot::open(path, None)?;
    if snapshot.repository().is_none() {
        return Ok(());
    }
    let copy = scratch.path().join("copy");
    let mut clone = Command::new("git");
    measure::once(
        clone
            .args(["clone", "--quiet", "--shared"])
            .arg(path)
            .arg(&copy),
    )?;
    audit(&copy)?;
    let is_source = |path: &&str| floor::language(path).is_some();
    let sources = snapshot.paths().filter(is_source);
    let written = sources.filter(|path| !path.to_lowercase().contains("test"));
    let code = |path: &&str| {
        fs::read_to_string(copy.join(path)).map_or(0, |text| editor::places(&text).count())
    };
    if let Some(changed) = written.max_by_key(code) {
        println!("| Edits go to `{changed}` | | | | | | |");
        let warm = measure::best(tools.runs, || {
            let mut file = OpenOptions::new().append(true).open(copy.join(changed))?;
            writeln!(file, "// changed")?;
            audit(&copy)
        })?;
        row("Audit after one file changed", &warm);
        let mut server = Command::new(&tools.seep);
        server.arg("lsp").env("SEEP_CACHE_DIR", &cache);
        let save = editor::save(&mut server, &copy, changed)?;
        row("Save in `seep lsp`", &save);
    }

    let is_java = |path: &str| floor::language(path) == Some(Language::Java);
    if let Some(pmd) = tools.pmd.as_ref().filter(|_| snapshot.paths().any(is_java)) {
        let mut command = Command::new(pmd);
        command.args([
            "check",
            "--no-cache",
            "--no-progress",
            "--rulesets",
            PMD_RULES,
        ]);
        command.args(["--no-fail-on-violation", "--no-fail-on-error", "--dir"]);
        // Without a class path, PMD mistakes some types for the JDK's and ends with an error.
        let cost = measure::once_despite_errors(command.arg(&copy))?;
        row("PMD, three leak rules", &cost);
    }
    Ok(())
}

fn print_row(name: &str, cost: &Cost, floor: &Cost, lines: u64) {
    let cpu = cost.cpu.as_secs_f64();
    let lines = lines.max(1);
    println!(
        "| {name} | {cpu:.2} | {:.2} | {:.2} | {} | {:.1} | {} |",
        cpu / floor.cpu.as_secs_f64(),
        cost.wall.as_secs_f64() / cpu,
        cost.peak_bytes / 1_000_000,
        cpu * 1e6 / lines as f64,
        cost.peak_bytes / lines,
    );
}
