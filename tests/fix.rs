//! `seep fix`: each shape of repair, the layout that it keeps, and when there is no patch.

mod support;

use std::fs;
use std::process::Command;

use support::leaky::{self, NOTES};
use support::{Project, Run, assert_mentions, checkout, dotnet};

/// With it, patches use `using` declarations.
const MODERN_PROJECT: &str =
    "<Project><PropertyGroup><LangVersion>latest</LangVersion></PropertyGroup></Project>";

/// A work tree with the files of a folder of `tests`.
fn copy_of(folder: &str) -> Project {
    let project = Project::committed(&[]);
    for entry in fs::read_dir(checkout("tests").join(folder)).unwrap() {
        let entry = entry.unwrap();
        let name = entry.file_name();
        project.write(name.to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    project.commit("Add the sources");
    project
}

/// Applies the patch for every finding, and returns what seep said about it.
fn repair(project: &Project) -> String {
    let run = project.seep(&["fix", "-o", "../all.patch"]);
    assert_eq!(run.code, 0, "{}", run.stderr);
    assert_eq!(project.git(&["status", "--porcelain"]), "");
    project.git(&["apply", "../all.patch"]);
    run.stderr
}

#[test]
fn each_shape_ends_its_leak() {
    let project = copy_of("fix");
    insta::assert_snapshot!(project.seep(&["fix"]).success());
    assert_mentions(&repair(&project), &["repairs 35 of 35"]);
    project.seep(&["audit", "--fail-on", "low"]).success();
}

#[test]
fn a_patch_keeps_the_encoding_the_line_ends_and_the_tabs() {
    let project = Project::committed(&[]);
    let text = NOTES.replace("    ", "\t").replace('\n', "\r\n");
    let text = text.replacen("in.read();", "in.read(); // café, déjà lu, très bien", 1);
    let latin: Vec<u8> = text.chars().map(|it| it as u8).collect();
    project.write("Notes.java", latin);
    project.commit("Add notes");
    repair(&project);
    let bytes = fs::read(project.root().join("Notes.java")).unwrap();
    let text: String = bytes.into_iter().map(char::from).collect();
    let expected = "\t\ttry (FileInputStream in = new FileInputStream(name)) {\r\n\
                    \t\t\treturn in.read(); // café, déjà lu, très bien\r\n\t\t}\r\n";
    assert!(text.contains(expected), "{text:?}");
}

#[test]
fn what_a_release_would_break_gets_a_reason_and_no_patch() {
    let project = copy_of("unfixed");
    let run = project.seep(&["fix"]);
    let mut marks = 0;
    for name in ["Later.cs", "Later.java"] {
        let text = fs::read_to_string(project.root().join(name)).unwrap();
        for (line, code) in (1..).zip(text.lines()) {
            let Some((_, reason)) = code.split_once("// no patch: ") else {
                continue;
            };
            let place = format!(" {name}:{line}: ");
            let said = run.stderr.lines().find(|it| it.contains(&place));
            assert_mentions(said.unwrap_or(&place), &["no patch", reason]);
            marks += 1;
        }
    }
    assert!(marks > 10);
    assert_eq!(run.stdout, "");
    assert_eq!(project.seep(&["fix", "Later.java:12"]).code, 1);
}

#[test]
fn a_call_that_does_the_work_and_then_closes_stays_where_it_is() {
    let code = "import java.io.*;
public class Bundle {
    public void load(String name, String encoding) throws IOException {
        InputStream in = new FileInputStream(name);
        new File(name + encoding).createNewFile();
        parse(in);
    }
    private void parse(InputStream in) throws IOException {
        try (InputStream source = in) { source.read(); }
    }
}
";
    let patch = Project::new(&[("Bundle.java", code)])
        .seep(&["fix"])
        .success();
    assert_mentions(&patch, &["try (InputStream in"]);
    assert!(!patch.contains("finally"), "{patch}");
}

#[test]
fn a_project_decides_the_form_of_using() {
    let code = "public class Notes {
    public int First(string name)
    {
        var file = System.IO.File.OpenRead(name);
        return file.ReadByte();
    }
}
";
    for (framework, version, form) in [
        ("net8.0", "", "using var"),
        ("net48", "", "using (var"),
        ("net48", "<LangVersion>Latest</LangVersion>", "using var"),
        ("net8.0", "<LangVersion>7.3</LangVersion>", "using (var"),
    ] {
        let build = format!(
            "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup>{version}\
             <TargetFramework>{framework}</TargetFramework></PropertyGroup></Project>"
        );
        let project = Project::new(&[("Notes.csproj", &build), ("Notes.cs", code)]);
        assert_mentions(&project.seep(&["fix"]).success(), &[form]);
    }
}

#[test]
fn sarif_and_html_carry_the_patch() {
    let project = leaky::project();
    let sarif = project.seep(&["audit", "--format", "sarif"]).json();
    let results = sarif["runs"][0]["results"].as_array().unwrap();
    let is_it = |it: &&serde_json::Value| it["ruleId"] == "resource-not-released";
    let fixes = results.iter().find(is_it).unwrap()["fixes"].to_string();
    assert_mentions(&fixes, &["try (FileInputStream in", "src/Notes.java"]);
    let html = project.seep(&["audit", "--format", "html"]).success();
    assert!(html.contains("+        try (FileInputStream in"));
}

#[test]
#[ignore = "needs a JDK and .NET: .ci/run runs it"]
fn each_patched_idiom_compiles() {
    for (folder, is_modern) in [("fix", false), ("fix", true), ("idioms", false)] {
        let project = copy_of(folder);
        if is_modern {
            project.write("Modern.csproj", MODERN_PROJECT);
            project.commit("Ask for a recent C#");
        }
        repair(&project);
        if is_modern {
            fs::remove_file(project.root().join("Modern.csproj")).unwrap();
        }
        let changed = project.git(&["diff", "--name-only"]);
        let java = changed.lines().filter(|it| it.ends_with(".java"));
        let mut javac = Command::new("javac");
        javac.args(["-d", "../classes"]).current_dir(project.root());
        Run::of(javac.args(java)).success();
        assert!(changed.contains(".cs"), "{changed}");
        dotnet::build(&project.root(), "Patched");
    }
}

#[test]
fn a_cleanup_that_a_restart_runs_gets_no_release() {
    let code = "import java.util.concurrent.*;
public class Store {
    private final ExecutorService writers = Executors.newFixedThreadPool(1);
    private final ExecutorService reloads = Executors.newFixedThreadPool(1);
    public void write(Runnable job) { writers.execute(job); }
    public void reload() { reloads.execute(this::restart); }
    private void restart() { shutdown(); }
    public void shutdown() {
        writers.shutdown();
    }
}
";
    let patch = |code: &str| {
        Project::new(&[("Store.java", code)])
            .seep(&["fix"])
            .success()
    };
    assert_eq!(patch(code), "");
    let never_restarted = code.replace("{ shutdown(); }", "{}");
    assert_mentions(&patch(&never_restarted), &["reloads.shutdown();"]);
}
