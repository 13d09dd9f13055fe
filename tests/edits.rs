//! An audit that follows edits gives what a new audit gives.

mod support;

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;
use seep_audit::rules::pack::read_folder;
use seep_audit::workspace::Workspace;
use seep_audit::{Pack, Setup, Silent};
use seep_extractor::Snapshot;
use support::{Project, checkout};

/// A repository that is being edited, with its audit.
struct Edited {
    project: Project,
    setup: Setup,
    workspace: Option<Workspace>,
}

impl Edited {
    fn new(project: Project) -> Edited {
        let built_in = |folder| {
            let mut sources = read_folder(&checkout(folder)).unwrap();
            let root = checkout("").display().to_string();
            (sources.iter_mut())
                .for_each(|it| it.name = it.name.replace(&root, "").replace('\\', "/"));
            sources
        };
        let setup = Setup {
            pack: Pack::built_in(built_in("rules"), built_in("queries")).unwrap(),
            ..Setup::default()
        };
        let snapshot = Snapshot::open_plain(&project.root()).unwrap();
        let workspace = Workspace::open_for_edits(snapshot, setup.clone(), &Silent).unwrap();
        Edited {
            project,
            setup,
            workspace: Some(workspace),
        }
    }

    fn text(&self, path: &str) -> String {
        fs::read_to_string(self.project.root().join(path)).unwrap()
    }

    fn follow(&mut self) {
        let snapshot = Snapshot::open_plain(&self.project.root()).unwrap();
        self.workspace = Some(
            self.workspace
                .take()
                .unwrap()
                .update(snapshot, &Silent)
                .unwrap(),
        );
    }

    /// Compares each verdict, whole, with that of a new audit, and gives them.
    #[track_caller]
    fn check(&mut self) -> BTreeSet<String> {
        self.follow();
        let snapshot = Snapshot::open_plain(&self.project.root()).unwrap();
        let fresh = verdicts(&Workspace::open(snapshot, self.setup.clone(), &Silent).unwrap());
        let followed = verdicts(self.workspace.as_ref().unwrap());
        let differing = Vec::from_iter(followed.symmetric_difference(&fresh));
        assert!(differing.is_empty(), "{differing:#?}");
        followed
    }

    /// Makes an edit that must change some verdict.
    #[track_caller]
    fn replace(&mut self, path: &str, old: &str, new: &str) {
        let before = verdicts(self.workspace.as_ref().unwrap());
        self.project.write(path, self.text(path).replace(old, new));
        assert_ne!(self.check(), before);
    }
}

fn verdicts(workspace: &Workspace) -> BTreeSet<String> {
    let verdicts = workspace.verdicts();
    let findings = verdicts.findings.iter().map(serde_json::to_string);
    let undecided = verdicts.undecided.iter().map(serde_json::to_string);
    findings.chain(undecided).map(Result::unwrap).collect()
}

#[test]
fn random_edits_of_the_rules_own_fixtures() {
    let project = Project::new(&[]);
    let mut paths = Vec::new();
    for category in [
        "cleanup",
        "collections",
        "executors",
        "listeners",
        "sockets-streams",
    ] {
        for rule in fs::read_dir(checkout("tests/rules").join(category)).unwrap() {
            for file in fs::read_dir(rule.unwrap().path())
                .unwrap()
                .map(Result::unwrap)
            {
                let path = format!("{category}/{}", file.file_name().display());
                if path.ends_with(".java") || path.ends_with(".cs") {
                    project.write(&path, fs::read(file.path()).unwrap());
                    paths.push(path);
                }
            }
        }
    }
    paths.sort();
    let (mut edited, mut random) = (Edited::new(project), Rng::with_seed(17));
    let mut outcomes = BTreeSet::new();
    for round in 1..=40 {
        let path = random.choice(&paths).unwrap();
        let mut lines = Vec::from_iter(edited.text(path).lines().map(str::to_owned));
        let is_code = |&row: &usize| lines[row].contains(';') && !lines[row].contains("import ");
        let at = random
            .choice(Vec::from_iter((0..lines.len()).filter(is_code)))
            .unwrap();
        let (line, code) = (
            lines[at].clone(),
            lines[at].split("//").next().unwrap().to_owned(),
        );
        lines[at] = match random.u8(..5) {
            0 => String::new(),
            1 => format!("{line}\n{line}"),
            2 => format!("if (flag{round}) {{\n{line}\n}}"),
            3 if path.ends_with(".java") => format!("later(() -> {{ {code} }});"),
            3 => format!("Later(() => {{ {code} }});"),
            _ => line.replacen('(', "Other(", 1),
        };
        edited.project.write(path, lines.join("\n"));
        match round % 8 {
            0 => _ = outcomes.insert(edited.check()),
            _ => edited.follow(),
        }
    }
    assert_eq!(outcomes.len(), 5);
}

const SOURCES: &str = "import java.io.*;
class Sources {
    static final int SIZE = 16;
    static InputStream open(String name) throws IOException { return new FileInputStream(name); }
}
";

const USER: &str = "import java.io.*;
public class User {
    public int first(String name) throws IOException {
        return Sources.open(name).read();
    }
}
";

#[test]
fn an_edit_changes_the_verdicts_in_other_files() {
    let mut edited = Edited::new(Project::new(&[
        ("Sources.java", SOURCES),
        ("User.java", USER),
    ]));
    let (file, memory) = (
        "new FileInputStream(name)",
        "new ByteArrayInputStream(null)",
    );
    edited.replace("Sources.java", file, memory);
    edited.replace("Sources.java", memory, file);
    // What other files can see of it changes.
    edited.replace("Sources.java", " open(", " load(");
    edited.replace("Sources.java", " load(", " open(");

    // Files come and go.
    fs::remove_file(edited.project.root().join("Sources.java")).unwrap();
    let without = edited.check();
    edited.project.write("lib/Sources.java", SOURCES);
    assert_ne!(edited.check(), without);
}

#[test]
fn a_file_may_outgrow_the_room_that_its_numbers_have() {
    let mut edited = Edited::new(Project::new(&[("A.java", SOURCES), ("User.java", USER)]));
    let (start, filler) = ("{ return new", "name = name.trim();\n".repeat(400));
    edited.replace(
        "A.java",
        start,
        &format!("{{ {filler} new FileReader(name); return new"),
    );
    edited.replace("A.java", "new FileReader(name);", &filler);
}

#[test]
fn the_parts_of_a_partial_class_can_say_the_same() {
    let first = "[Singleton] public static partial class Cache {
        static readonly System.Collections.Generic.List<object> Seen = new();
    }";
    let second = "[Singleton] public static partial class Cache {
        public static void Add(object it) { Seen.Add(it); }
    }";
    let mut edited = Edited::new(Project::new(&[("A.cs", first), ("B.cs", second)]));
    edited.project.write(
        "B.cs",
        second.replace("[Singleton] public static partial", "partial"),
    );
    edited.check();
    let session = edited.workspace.as_mut().unwrap().session_mut();
    session.evaluate(&["annotation"]).unwrap();
    let names = session
        .rows("annotation", &[])
        .map(|row| session.symbol(row[1]));
    assert_eq!(Vec::from_iter(names), ["Singleton"]);
}

#[test]
fn checking_a_patch_leaves_the_verdicts_as_they_were() {
    let mut edited = Edited::new(Project::new(&[
        ("Sources.java", SOURCES),
        ("User.java", USER),
    ]));
    let before = edited.check();
    let workspace = edited.workspace.as_mut().unwrap();
    let ids = workspace.open_sites().map(|it| it.id.clone()).collect();
    let patches = workspace.patches(&ids).unwrap();
    assert!(patches.values().any(Result::is_ok), "{patches:?}");
    assert_eq!(verdicts(workspace), before);
    assert_eq!(workspace.patches(&ids).unwrap(), patches);
}
