//! Reading Alacritty's files.

mod bindings;
mod colors;

use std::io;
use std::path::Path;

use serde_json::{Map, Value};

pub(super) use colors::translate_colors;

use super::check::check;
use super::document::{Document, Setting};
use super::load::{cannot_read, locate};
use super::problem::Problem;

/// As deep as Alacritty follows imports.
const MAX_IMPORT_DEPTH: usize = 5;

/// Settings that carry over under a name of quadrat's. Those before Alacritty 0.14 are here too.
const RENAMED: &[(&str, &str)] = &[
    ("window.dimensions.columns", "window.columns"),
    ("window.dimensions.lines", "window.rows"),
    ("window.opacity", "window.opacity"),
    ("window.padding.x", "window.padding"),
    ("scrolling.history", "scrollback.lines"),
    ("scrolling.multiplier", "mouse.scroll_lines"),
    ("font.size", "font.size"),
    ("font.normal.family", "font.family"),
    ("font.bold.family", "font.bold"),
    ("font.italic.family", "font.italic"),
    ("font.bold_italic.family", "font.bold_italic"),
    ("font.glyph_offset.y", "font.baseline"),
    ("cursor.blink_interval", "cursor.blink_interval_ms"),
    ("selection.semantic_escape_chars", "selection.word_separators"),
    ("selection.save_to_clipboard", "selection.copy_on_select"),
    ("mouse.hide_when_typing", "mouse.hide_while_typing"),
    ("hints.alphabet", "hints.alphabet"),
    ("terminal.shell", "shell.program"),
    ("terminal.shell.program", "shell.program"),
    ("terminal.shell.args", "shell.args"),
    ("shell", "shell.program"),
    ("shell.program", "shell.program"),
    ("shell.args", "shell.args"),
    ("general.working_directory", "shell.working_directory"),
    ("working_directory", "shell.working_directory"),
];

/// An `alacritty.toml` in quadrat's terms.
pub struct Import {
    merged: Value,
    /// What could not be carried over.
    pub left_out: Vec<Problem>,
    /// Faults in the files' syntax, and imports that could not be read.
    pub problems: Vec<Problem>,
}

impl Import {
    /// Translates a file and those that it imports.
    pub fn read(path: &Path) -> io::Result<Self> {
        let mut import =
            Self { merged: Value::Object(Map::new()), left_out: Vec::new(), problems: Vec::new() };
        import.add_file(path, 0)?;
        Ok(import)
    }

    /// The equivalent `quadrat.toml`.
    pub fn to_toml(&self) -> Result<String, toml::ser::Error> {
        toml::to_string(&self.merged)
    }

    fn add_file(&mut self, path: &Path, depth: usize) -> io::Result<()> {
        if depth > MAX_IMPORT_DEPTH {
            return Err(io::Error::other("imports nest too deeply"));
        }
        let Document { origin, settings, problems } = Document::read(path)?;
        self.problems.extend(problems);
        let (imports, settings): (Vec<_>, _) =
            settings.into_iter().partition(|setting| matches!(&*setting.key(), "import" | "general.import"));
        for import in imports {
            for name in import.value.as_array().into_iter().flatten().filter_map(Value::as_str) {
                let inner = locate(name, path.parent().unwrap_or(path));
                if let Err(error) = self.add_file(&inner, depth + 1) {
                    self.problems.push(import.problem(&origin, cannot_read(&inner, &error)));
                    // A loop of imports would otherwise be walked once for each way around it.
                    if error.kind() == io::ErrorKind::Other && depth > 0 {
                        return Err(error);
                    }
                }
            }
        }
        let (settings, dropped) = translate_colors(settings);
        self.left_out.extend(dropped.iter().map(|setting| setting.problem(&origin, NO_EQUIVALENT.into())));
        for setting in settings {
            for translated in self.translate(&setting) {
                let checked = translated.and_then(|mut ours| match check(&mut ours, &origin) {
                    Ok(()) => Ok(ours),
                    Err(problem) => Err(problem.message),
                });
                match checked {
                    Ok(ours) => ours.store(&mut self.merged),
                    Err(message) => self.left_out.push(setting.problem(&origin, message)),
                }
            }
        }
        Ok(())
    }

    /// The settings that one of Alacritty's becomes, or why it does not.
    fn translate(&self, setting: &Setting) -> Vec<Result<Setting, String>> {
        let (key, value) = (setting.key(), &setting.value);
        let word = value.as_str().unwrap_or_default().to_lowercase();
        let (ours, value): (_, Value) = match (key.as_str(), word.as_str()) {
            _ if value.as_object().is_some_and(Map::is_empty) => return Vec::new(),
            ("keyboard.bindings", _) => return bindings::translate(setting),
            // These are what quadrat does anyway.
            ("general.live_config_reload" | "live_config_reload", _) if value == true => return Vec::new(),
            ("window.dimensions.columns" | "window.dimensions.lines", _) if value == 0 => return Vec::new(),
            ("window.padding.y", _) if *value == self.merged["window"]["padding"] => return Vec::new(),
            ("general.working_directory" | "working_directory", "none")
            | ("font.normal.style", "regular")
            | ("font.bold.style", "bold")
            | ("font.italic.style", "italic")
            | ("font.bold_italic.style", "bold italic") => return Vec::new(),
            ("env.term", _) if word.starts_with("alacritty") => {
                return vec![Err("quadrat sets TERM itself".into())];
            }
            ("window.decorations", _) => ("window.decorations", (word != "none").into()),
            ("cursor.style" | "cursor.style.shape", "beam") => ("cursor.shape", "bar".into()),
            ("cursor.style" | "cursor.style.shape", _) => ("cursor.shape", word.into()),
            ("cursor.style.blinking", _) => ("cursor.blink", matches!(&*word, "on" | "always").into()),
            ("window.startup_mode", _) => ("window.startup_mode", word.replace("simple", "").into()),
            ("bell.duration", _) => ("bell.visual", (value != 0).into()),
            ("terminal.osc52", "disabled") => ("terminal.clipboard_write", false.into()),
            ("terminal.osc52", "onlycopy") => ("terminal.clipboard_write", true.into()),
            _ if key.starts_with("colors.") || key.starts_with("env.") => return vec![Ok(setting.clone())],
            _ => match RENAMED.iter().find(|(theirs, _)| *theirs == key) {
                Some((_, ours)) => (*ours, value.clone()),
                None => return vec![Err(NO_EQUIVALENT.into())],
            },
        };
        vec![Ok(setting.rewritten(ours, value))]
    }
}

const NO_EQUIVALENT: &str = "quadrat has no such setting";
