//! The rules and settings in force for one repository, compiled.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use seep_engine::{Compiler, Diagnostic, Overlays, Program, Source};
use seep_extractor::{Cache, Snapshot};

use crate::common::error::{Error, Mistake, Result};
use crate::common::hash;
use crate::common::observer::Observer;
use crate::common::vocabulary::Origin;
use crate::rules::config::{self, Config};
use crate::rules::pack::{self, Pack, PackFile, Rule, advice_for_unknown, is_named};
use crate::rules::taxonomy::Taxonomy;

/// What the command line says about rules and settings, whatever the repository.
#[derive(Clone, Default)]
pub struct Setup {
    /// The built-in files, and any that the caller has added.
    pub pack: Pack,
    /// Folders or files of the user's own rules and models.
    pub rule_folders: Vec<PathBuf>,
    /// A settings file to use in place of the repository's.
    pub config: Option<PathBuf>,
    /// Whether to ignore the repository's `.seep` folder and `seep.toml`.
    pub isolated: bool,
    /// The rules and categories to run. With none, all that are not switched off run.
    pub only: Vec<String>,
    /// A limit on derived rows that outranks the settings file's.
    pub tuple_limit: Option<usize>,
    /// Jars, assemblies and package caches, besides those that the settings name.
    pub libraries: Vec<PathBuf>,
    /// Where facts are kept between runs.
    pub cache: Option<Cache>,
    /// Whether to time each Datalog rule.
    pub profile: bool,
}

impl Setup {
    /// Gathers and compiles the rules for a repository, or for none.
    pub fn rulebook(&self, snapshot: Option<&Snapshot>) -> Result<Rulebook> {
        let snapshot = snapshot.filter(|_| !self.isolated);
        let config = self.read_config(snapshot)?;
        let pack = self.gather(snapshot)?;
        config.check(&pack)?;
        let selected = select(&pack, &config, &self.only)?;
        let (sources, program) = compile_selected(&pack, &config, &selected)?;
        let taxonomy = Taxonomy::of(&program)?;
        pack.files().try_for_each(|file| taxonomy.check(file))?;
        Ok(Rulebook(Arc::new(Contents {
            setup: self.clone(),
            pack,
            config,
            selected,
            sources,
            program,
            taxonomy,
        })))
    }

    /// Like [`Setup::rulebook`], and passes on the warnings about the user's own rules.
    pub fn compile(
        &self,
        snapshot: Option<&Snapshot>,
        observer: &dyn Observer,
    ) -> Result<Rulebook> {
        let rulebook = observer.timed("compile rules", || self.rulebook(snapshot))?;
        let warnings = rulebook.warnings(rulebook.program());
        warnings.for_each(|warning| observer.warning(warning));
        Ok(rulebook)
    }

    fn read_config(&self, snapshot: Option<&Snapshot>) -> Result<Config> {
        let source = match (&self.config, snapshot) {
            (Some(path), _) => Some(pack::read_source(path)?),
            (None, Some(snapshot)) => pack::repository_file(snapshot, config::FILE_NAME)?,
            (None, None) => None,
        };
        source.map_or_else(|| Ok(Config::default()), Config::parse)
    }

    fn gather(&self, snapshot: Option<&Snapshot>) -> Result<Pack> {
        let mut pack = self.pack.clone();
        if let Some(snapshot) = snapshot {
            pack.add(pack::repository_sources(snapshot)?, Origin::Repository)?;
        }
        for folder in &self.rule_folders {
            let mut sources = pack::read_folder(folder)?;
            if sources.is_empty() {
                let message = format!("`{}` holds no rule files", folder.display());
                return Err(Error::refused(message, "their names end in `.dl`"));
            }
            // `--rules .seep` names again, by other paths, files that are already loaded.
            sources.retain(|new| !pack.files().any(|file| file.source.text == new.text));
            pack.add(sources, Origin::User)?;
        }
        Ok(pack)
    }
}

/// A pack with its settings applied and its program compiled. It is cheap to clone, and one
/// serves any number of sessions.
#[derive(Clone)]
pub struct Rulebook(Arc<Contents>);

struct Contents {
    setup: Setup,
    pack: Pack,
    config: Config,
    selected: BTreeSet<String>,
    sources: Vec<Source>,
    program: Program,
    taxonomy: Taxonomy,
}

impl Rulebook {
    /// What it was made from.
    pub fn setup(&self) -> &Setup {
        &self.0.setup
    }

    /// Every file, those of rules that do not run too.
    pub fn pack(&self) -> &Pack {
        &self.0.pack
    }

    /// The settings.
    pub fn config(&self) -> &Config {
        &self.0.config
    }

    /// The compiled files.
    pub fn program(&self) -> &Program {
        &self.0.program
    }

    /// The categories and memory domains.
    pub fn taxonomy(&self) -> &Taxonomy {
        &self.0.taxonomy
    }

    /// The rules that run, by id.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.pack().rules().filter(|rule| self.runs(&rule.id))
    }

    /// Whether a rule runs.
    pub fn runs(&self, id: &str) -> bool {
        self.0.selected.contains(id)
    }

    /// Compiles the program with more files: first plain ones, then a query if there is one.
    /// They may include the pack's files and queries, and the query may include files on disk.
    pub fn compile_with(&self, extra: &[Source], query: Option<&Source>) -> Result<Program> {
        let sources = self.0.sources.iter().chain(extra);
        let program = compile(self.pack(), sources, query)?;
        let is_trusted = |name: &str| {
            let is_extra = extra.iter().any(|source| source.name == name);
            is_extra || is_built_in(self.pack(), name)
        };
        check_inputs(&program, is_trusted)?;
        Ok(program)
    }

    /// A program's warnings about files that are not built in.
    pub fn warnings<'a>(&self, program: &'a Program) -> impl Iterator<Item = &'a Diagnostic> {
        let is_shown = |name| !is_built_in(self.pack(), name);
        let warnings = program.warnings().iter();
        warnings.filter(move |warning| warning.file().is_none_or(is_shown))
    }

    /// Whether another state of the repository has the same rules and settings. Nothing is compiled.
    pub fn applies_to(&self, snapshot: &Snapshot) -> bool {
        let setup = self.setup();
        let snapshot = Some(snapshot).filter(|_| !setup.isolated);
        fn files(pack: &Pack) -> impl Iterator<Item = (&str, &str)> {
            (pack.files()).map(|file| (&*file.source.name, &*file.source.text))
        }
        (setup.read_config(snapshot)).is_ok_and(|config| config.hash() == self.config().hash())
            && (setup.gather(snapshot)).is_ok_and(|pack| files(&pack).eq(files(self.pack())))
    }

    /// A SHA-256 of the Datalog that runs, in hexadecimal. It does not depend on where the files are.
    pub fn hash(&self) -> String {
        let ids = self.0.selected.iter().map(String::as_str);
        hash(self.0.sources.iter().map(|source| &*source.text).chain(ids))
    }
}

fn is_built_in(pack: &Pack, name: &str) -> bool {
    match pack.file(name) {
        Some(file) => file.origin == Origin::BuiltIn,
        None => pack.queries().iter().any(|query| query.name == name),
    }
}

/// A rule that `--only` names by its id runs even if the settings switch it off.
fn select(pack: &Pack, config: &Config, only: &[String]) -> Result<BTreeSet<String>> {
    for name in only {
        if let Some(help) = advice_for_unknown(pack, name) {
            let message = format!("no rule has the id or category `{name}`");
            return Err(Error::refused(message, help));
        }
    }
    let runs = |rule: &&Rule| {
        let is_wanted = only.is_empty() || only.iter().any(|name| is_named(rule, name));
        only.contains(&rule.id) || is_wanted && !config.switches_off(rule)
    };
    let rules = pack.rules().filter(runs);
    Ok(rules.map(|rule| rule.id.clone()).collect())
}

fn compile_selected(
    pack: &Pack,
    config: &Config,
    selected: &BTreeSet<String>,
) -> Result<(Vec<Source>, Program)> {
    let attempt = |keep: &dyn Fn(&PackFile) -> bool| {
        let files = pack.files().filter(|file| keep(file));
        let mut sources: Vec<Source> = files.map(|file| file.source.clone()).collect();
        sources.extend(config.severity_rules(pack));
        sources.push(header_facts(pack, selected));
        let program = compile(pack, &sources, None)?;
        check_inputs(&program, |name| is_built_in(pack, name))?;
        Ok((sources, program))
    };
    let runs =
        |file: &PackFile| (file.rule.as_ref()).is_none_or(|rule| selected.contains(&rule.id));
    match attempt(&runs) {
        // A rule that runs may use a relation that is declared in one that does not.
        Err(_) if !pack.files().all(runs) => attempt(&|_| true),
        outcome => outcome,
    }
}

/// The rows of `rule_header` and `rule_runs`.
fn header_facts(pack: &Pack, selected: &BTreeSet<String>) -> Source {
    let mut text = String::new();
    for rule in pack.rules() {
        let id = &rule.id;
        let domain = rule.domain.iter().map(|name| ("domain", name));
        let suppressions = rule
            .suppressed_by
            .iter()
            .map(|name| ("suppressed-by", name));
        for (key, value) in domain
            .chain(suppressions)
            .chain([("category", &rule.category)])
        {
            let value = value.replace('\\', "\\\\").replace('"', "\\\"");
            text += &format!("rule_header(\"{id}\", \"{key}\", \"{value}\").\n");
        }
        if selected.contains(id) {
            text += &format!("rule_runs(\"{id}\").\n");
        }
    }
    Source::new("rule headers", text)
}

fn compile<'a>(
    pack: &Pack,
    sources: impl IntoIterator<Item = &'a Source>,
    query: Option<&Source>,
) -> Result<Program> {
    let resolver = |from: &str, path: &str| {
        if let Some(source) = pack.resolve(from, path) {
            return Ok(source.clone());
        }
        if query.is_none() || pack.resolve("", from).is_some() {
            return Err("a rule file can include only other rule files".to_owned());
        }
        let name = pack::beside(from, path);
        let text = seep_extractor::text::read(Path::new(&name));
        Ok(Source::new(name, text.map_err(|error| error.to_string())?))
    };
    let sources = Vec::from_iter(sources);
    // A source that is in no pack is one that seep has written, and speaks of the built-in names.
    let is_the_users = |name: &str| match pack.file(name) {
        Some(file) => file.origin != Origin::BuiltIn,
        None => !is_built_in(pack, name) && sources.iter().all(|it| it.name != name),
    };
    let mut compiler = Compiler::new(&resolver).overlays(Overlays {
        includes: &is_the_users,
        reserves: &pack::reserved::is_reserved,
    });
    for &source in &sources {
        compiler = compiler.source(source.clone());
    }
    if let Some(query) = query {
        compiler = compiler.query(query.clone());
    }
    Ok(compiler.compile()?)
}

/// Nothing would fill a relation of the user's that is marked `.input`, so it is refused.
fn check_inputs(program: &Program, is_trusted: impl Fn(&str) -> bool) -> Result<()> {
    for (_, relation) in program.relations() {
        let file = program.file(relation.span.file);
        if relation.is_input() && !is_trusted(&file.name) {
            let span = relation.span.start as usize..relation.span.end as usize;
            let message = format!(
                "`{}` is marked `.input`, but rules read no files",
                relation.name
            );
            let help = "write its rows as facts, or run the program with `seep eval`";
            return Err(Mistake::new(file, span, message).with_help(help).into());
        }
    }
    Ok(())
}
