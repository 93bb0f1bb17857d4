//! From files and options to a [`Config`].

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::{env, fs, io, path};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::alacritty;
use super::check::check;
use super::document::{Document, Setting};
use super::problem::{Problem, unknown};
use super::schema::{Colors, Config, ThemeChoice};
use super::theme::{Theme, ThemeColors};
use super::themes::BuiltInTheme;

/// Bounds the work when files include each other many times over.
const MAX_FILES: usize = 256;

/// Settings that may be paths, in which `~`, `./` and `../` are expanded.
const PATH_KEYS: &[&str] = &[
    "font.family",
    "font.bold",
    "font.italic",
    "font.bold_italic",
    "font.fallback",
    "shell.program",
    "shell.working_directory",
    "control.socket",
];

/// Where the settings come from.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Source {
    /// Read this configuration instead of $XDG_CONFIG_HOME/quadrat/quadrat.toml
    #[arg(long = "config", value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Override one setting, as in -o font.size=14
    #[arg(short = 'o', long = "option", value_name = "KEY=VALUE")]
    pub overrides: Vec<String>,
}

/// The outcome of loading, which never fails: a setting with a problem keeps its default.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    /// The settings.
    pub config: Config,
    /// What was wrong.
    pub problems: Vec<Problem>,
    /// The absolute paths of the files that the settings depend on, whether they exist or not.
    pub files: Vec<PathBuf>,
}

impl Source {
    /// The file that is read first.
    pub fn path(&self) -> Option<PathBuf> {
        self.file.clone().or_else(|| {
            let xdg = env::var_os("XDG_CONFIG_HOME").map(PathBuf::from).filter(|base| base.is_absolute());
            Some(xdg.or_else(|| Some(env::home_dir()?.join(".config")))?.join("quadrat/quadrat.toml"))
        })
    }

    /// Reads the file, what it includes, and the overrides.
    pub fn load(&self) -> Loaded {
        let mut loader = Loader::default();
        if let Some(path) = self.path()
            && let Err(error) = loader.apply_file(&path)
            && (self.file.is_some() || error.kind() != io::ErrorKind::NotFound)
        {
            let (origin, message) = (path.display().to_string(), format!("cannot be read: {error}"));
            loader.problems.push(Problem { origin, line: None, key: None, message });
        }
        for option in &self.overrides {
            loader.apply(Document::from_option(option), Path::new(""));
        }
        loader.finish()
    }
}

impl Theme {
    /// A theme by itself, given its name or path. The error is its first problem.
    pub fn load(name: &str) -> Result<Self, String> {
        let mut loader = Loader::default();
        let colors = loader.theme(name, Path::new(""))?;
        loader
            .problems
            .first()
            .map_or_else(|| Ok(Self::layered([&colors])), |problem| Err(problem.to_string()))
    }
}

#[derive(Default)]
struct Loader {
    /// The settings so far, each of which passed its check.
    merged: Value,
    /// The colours of each theme that a setting has named.
    themes: BTreeMap<String, Colors>,
    problems: Vec<Problem>,
    files: Vec<PathBuf>,
    /// The files whose includes are being read.
    open: Vec<PathBuf>,
}

impl Loader {
    fn read(&mut self, path: &Path) -> io::Result<Document> {
        if self.files.len() == MAX_FILES {
            return Err(io::Error::other(format!("a configuration can have only {MAX_FILES} files")));
        }
        self.files.push(path::absolute(path)?);
        Document::read(path)
    }

    fn apply_file(&mut self, path: &Path) -> io::Result<()> {
        let document = self.read(path)?;
        let identity = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        if self.open.contains(&identity) {
            return Err(io::Error::other("it includes itself"));
        }
        self.open.push(identity);
        self.apply(document, path.parent().unwrap_or(path));
        self.open.pop();
        Ok(())
    }

    /// The settings of a document that pass their checks.
    fn checked(&mut self, document: Document) -> Vec<Setting> {
        self.problems.extend(document.problems);
        let (mut settings, _) = alacritty::translate_colors(document.settings);
        settings.retain_mut(|setting| {
            check(setting, &document.origin).map_err(|problem| self.problems.push(problem)).is_ok()
        });
        settings
    }

    fn apply(&mut self, document: Document, directory: &Path) {
        let origin = document.origin.clone();
        let (includes, settings): (Vec<_>, _) =
            self.checked(document).into_iter().partition(|setting| setting.path == ["include"]);
        for include in includes {
            for name in include.value.as_array().into_iter().flatten().filter_map(Value::as_str) {
                let path = locate(name, directory);
                if let Err(error) = self.apply_file(&path) {
                    self.problems.push(include.problem(&origin, cannot_read(&path, &error)));
                }
            }
        }
        for mut setting in settings {
            if PATH_KEYS.contains(&setting.key().as_str()) {
                expand_paths(&mut setting.value, directory);
            }
            if let ("theme", Value::String(name)) = (setting.path[0].as_str(), &setting.value) {
                match self.theme(name, directory) {
                    Ok(colors) => _ = self.themes.insert(name.clone(), colors),
                    Err(message) => {
                        self.problems.push(setting.problem(&origin, message));
                        continue;
                    }
                }
            }
            setting.store(&mut self.merged);
        }
    }

    /// A theme is a configuration file of which only the colours count.
    fn theme(&mut self, name: &str, directory: &Path) -> Result<Colors, String> {
        let mut document = if let Some(theme) = BuiltInTheme::find(name) {
            Document::parse(theme.text, name.into())
        } else if name.contains(['/', '.']) {
            let path = locate(name, directory);
            let document = self.read(&path).map_err(|error| cannot_read(&path, &error))?;
            if document.problems.is_empty() && !document.settings.iter().any(is_color) {
                return Err(format!("{} has no `colors` table", path.display()));
            }
            document
        } else {
            return Err(unknown("theme", name, BuiltInTheme::ALL.iter().map(|theme| theme.name)));
        };
        document.settings.retain(is_color);
        let mut merged = Value::Null;
        self.checked(document).iter().for_each(|setting| setting.store(&mut merged));
        Ok(into_config(merged).colors)
    }

    fn finish(mut self) -> Loaded {
        let mut config = into_config(self.merged.take());
        let (light, dark) = match &config.theme {
            ThemeChoice::One(name) => (name, name),
            ThemeChoice::Pair { light, dark } => (light, dark),
        };
        // Half of a pair may be a default, which no setting named.
        let mut colors = |name: &String| match self.themes.get(name) {
            Some(colors) => colors.clone(),
            None if config.follows_desktop() => self.theme(name, Path::new("")).unwrap_or_default(),
            None => Colors::default(),
        };
        config.theme_colors = ThemeColors { light: colors(light), dark: colors(dark) };
        // Every key of a misspelt table reports that table.
        let mut seen = HashSet::new();
        self.problems.retain(|problem| seen.insert(problem.to_string()));
        Loaded { config, problems: self.problems, files: self.files }
    }
}

fn is_color(setting: &Setting) -> bool {
    setting.path[0].eq_ignore_ascii_case("colors")
}

fn into_config(merged: Value) -> Config {
    let table = if merged.is_null() { Value::Object(Map::new()) } else { merged };
    // Settings that are valid one by one are valid together.
    Config::deserialize(table).unwrap_or_default()
}

pub(super) fn cannot_read(path: &Path, error: &io::Error) -> String {
    format!("cannot read {}: {error}", path.display())
}

/// A path that may start with `~`, or be relative to `directory`.
pub(super) fn locate(name: &str, directory: &Path) -> PathBuf {
    match (Path::new(name).strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => directory.join(name),
    }
}

fn expand_paths(value: &mut Value, directory: &Path) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| expand_paths(item, directory)),
        Value::String(name) if ["~", ".", ".."].iter().any(|start| Path::new(name).starts_with(start)) => {
            let path = locate(name, directory);
            *name = path::absolute(&path).unwrap_or(path).to_string_lossy().into();
        }
        _ => {}
    }
}
