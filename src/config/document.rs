//! A TOML file as a flat list of settings, each of which knows its line.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::problem::Problem;

/// A hundred times the commented default file.
const MAX_FILE_BYTES: u64 = 1 << 20;

/// One value that is not a table with something in it.
#[derive(Clone, Debug)]
pub(super) struct Setting {
    /// The parts of its dotted key.
    pub path: Vec<String>,
    /// The line of each part of `path`; empty for an option.
    pub lines: Vec<usize>,
    pub value: Value,
}

impl Setting {
    /// The dotted key, in lower case.
    pub fn key(&self) -> String {
        self.path.join(".").to_lowercase()
    }

    fn line(&self) -> Option<usize> {
        self.lines.last().copied()
    }

    /// The same place in the file, saying something else.
    pub fn rewritten(&self, key: &str, value: Value) -> Self {
        let path = key.split('.').map(String::from).collect();
        Self { path, lines: self.line().into_iter().collect(), value }
    }

    /// A problem with the first `depth` parts of the key.
    pub fn problem_at(&self, depth: usize, origin: &str, message: String) -> Problem {
        let line = self.lines.get(depth - 1).copied().or(self.line());
        Problem { origin: origin.into(), line, key: Some(self.path[..depth].join(".")), message }
    }

    pub fn problem(&self, origin: &str, message: String) -> Problem {
        self.problem_at(self.path.len(), origin, message)
    }

    /// Puts the value in its place under `root`, replacing whatever is in the way.
    pub fn store(&self, root: &mut Value) {
        if self.value.as_object().is_some_and(Map::is_empty) {
            return;
        }
        let place = self.path.iter().fold(root, |table, part| {
            if !table.is_object() {
                *table = Value::Null;
            }
            &mut table[part]
        });
        *place = self.value.clone();
    }
}

/// The settings that could be made out in some text, and the faults in its syntax.
pub(super) struct Document {
    /// The file or option, as problems name it.
    pub origin: String,
    pub settings: Vec<Setting>,
    pub problems: Vec<Problem>,
}

impl Document {
    pub fn read(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        if File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
            return Err(io::Error::other("it is larger than 1 MiB"));
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let mut document = Self::parse(&text, path.display().to_string());
        if is_malformed {
            let line = text.lines().position(|line| line.contains('\u{fffd}')).map(|index| index + 1);
            let message = "this is not UTF-8; save the file in that encoding".into();
            document
                .problems
                .insert(0, Problem { origin: document.origin.clone(), line, key: None, message });
        }
        Ok(document)
    }

    /// Leaves out only the lines that have a fault. The first often causes the rest, so it alone is reported.
    pub fn parse(text: &str, origin: String) -> Self {
        let (settings, faults) = parse_lines(text);
        let Some((line, message)) = faults.first().cloned() else {
            return Self { origin, settings, problems: Vec::new() };
        };
        let key =
            settings.iter().find(|setting| setting.line() == line).map(|setting| setting.path.join("."));
        // The parser's own recovery can lose the rest of the file. A header has to stay, for the keys under it.
        let is_kept = |number, text: &str| Some(number) != line || text.trim_start().starts_with('[');
        let rest =
            (1..).zip(text.lines()).map(|(number, text)| if is_kept(number, text) { text } else { "" });
        let (mut settings, faults) = parse_lines(&rest.collect::<Vec<_>>().join("\n"));
        settings.retain(|setting| faults.binary_search_by_key(&setting.line(), |(line, _)| *line).is_err());
        Self { problems: vec![Problem { origin: origin.clone(), line, key, message }], origin, settings }
    }

    /// Reads `KEY=VALUE`. A value that is not TOML is a string, since shells eat quotation marks.
    pub fn from_option(option: &str) -> Self {
        let mut document = Self::parse(option, format!("-o {option}"));
        match option.split_once('=') {
            _ if document.problems.is_empty() && !document.settings.is_empty() => {
                document.settings.iter_mut().for_each(|setting| setting.lines.clear());
            }
            Some((key, value)) => {
                let path = key.split('.').map(|part| part.trim().trim_matches('"').into()).collect();
                let parsed = ValueDeserializer::parse(value.trim()).and_then(Value::deserialize);
                document.settings =
                    vec![Setting { path, lines: Vec::new(), value: parsed.unwrap_or(value.into()) }];
                document.problems.clear();
            }
            None => {
                let (origin, message) = (document.origin.clone(), "expected KEY=VALUE".into());
                document.problems = vec![Problem { origin, line: None, key: None, message }];
            }
        }
        document
    }
}

/// The settings, and the line and message of each fault, both in the order of the text.
fn parse_lines(text: &str) -> (Vec<Setting>, Vec<(Option<usize>, String)>) {
    let line_ends: Vec<_> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let line_of = |offset: usize| line_ends.partition_point(|&end| end < offset) + 1;
    let (table, mut errors) = DeTable::parse_recoverable(text);
    let mut settings = Vec::new();
    flatten(table.into_inner(), &[], &mut settings, &mut errors, &line_of);
    settings.sort_by_key(Setting::line);
    let fault =
        |error: &toml::de::Error| (error.span().map(|span| line_of(span.start)), error.message().into());
    let mut faults: Vec<_> = errors.iter().map(fault).collect();
    faults.sort_by_key(|(line, _)| *line);
    (settings, faults)
}

/// The parser limits how deeply tables nest.
fn flatten(
    table: DeTable,
    parents: &[(String, usize)],
    settings: &mut Vec<Setting>,
    errors: &mut Vec<toml::de::Error>,
    line_of: &impl Fn(usize) -> usize,
) {
    for (key, value) in table {
        let parts = [parents, &[(key.get_ref().to_string(), line_of(key.span().start))]].concat();
        let span = value.span();
        match value.into_inner() {
            DeValue::Table(inner) if !inner.is_empty() => flatten(inner, &parts, settings, errors, line_of),
            leaf => {
                let parsed = Value::deserialize(ValueDeserializer::from(toml::Spanned::new(span, leaf)));
                let value = parsed.map_err(|error| errors.push(error)).unwrap_or_default();
                let (path, lines) = parts.into_iter().unzip();
                settings.push(Setting { path, lines, value });
            }
        }
    }
}
