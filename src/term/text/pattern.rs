//! Finding text: what the user searches for, and the URLs, paths and hashes in plain output.

use std::fmt::Write;
use std::ops::Range;
use std::sync::LazyLock;

use regex_automata::meta::{BuildError, Regex};
use regex_automata::util::syntax;

use super::Passage;
use crate::grid::Position;

/// Keeps compiling short enough to happen at every keystroke.
const COMPILED_SIZE_LIMIT: usize = 2 << 20;

/// What a URL cannot hold: spaces, quotes, box drawing, CJK punctuation, and invisible formatting.
const NOT_IN_URL: &str = r#"\s<>"`{}|\\^\u{2500}-\u{259f}\u{3000}-\u{303f}\u{ff01}-\u{ff0f}\u{ff1a}-\u{ff1f}\u{2018}-\u{201f}\u{2026}\u{ab}\u{bb}\p{Cf}"#;

/// Something to look for within a line.
#[derive(Clone, Debug)]
pub struct Pattern {
    regex: Regex,
    /// Shortens a match to what is meant, perhaps to nothing: the part that a regular expression cannot say.
    trim: fn(&str) -> &str,
}

/// Why a pattern cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    /// It is not a regular expression.
    #[error("invalid pattern")]
    Invalid,
    /// It would take too long to compile and to run.
    #[error("pattern too large")]
    TooLarge,
}

impl From<BuildError> for PatternError {
    fn from(error: BuildError) -> Self {
        if error.syntax_error().is_some() { Self::Invalid } else { Self::TooLarge }
    }
}

impl Pattern {
    /// A regular expression, taken as it is.
    pub fn regex(source: &str) -> Result<Self, PatternError> {
        Self::compile(source, false)
    }

    /// What the user typed to search for. It ignores case unless it has a capital letter.
    pub fn query(query: &str, is_regex: bool) -> Result<Self, PatternError> {
        if is_regex {
            return Self::compile(query, !has_capital_outside_escapes(query));
        }
        let mut source = String::new();
        query.chars().for_each(|character| _ = write!(source, r"\x{{{:x}}}", u32::from(character)));
        Self::compile(&source, !query.contains(char::is_uppercase))
    }

    /// URLs, without the punctuation of the sentence around them: brackets count only in pairs.
    pub fn urls() -> &'static Self {
        static URLS: LazyLock<Pattern> = LazyLock::new(|| {
            let schemes = "(?:https?|ftps?|sftp|file|ssh|git|gemini|gopher|ircs?|ipfs)://|mailto:|magnet:";
            let plain = format!(r"[^()\[\]{NOT_IN_URL}]");
            let url = format!(r"(?i-u:\b(?:{schemes}))(?:{plain}|\({plain}*\)|\[{plain}*\])+");
            Pattern::built_in(&url, trim_url)
        });
        &URLS
    }

    /// Anything with a slash or a file extension, with the line and column that compilers add.
    pub fn paths() -> &'static Self {
        static PATHS: LazyLock<Pattern> = LazyLock::new(|| {
            let name = r"[\w.~+@%\-]";
            let path = format!(r"(?:[a-z]+:)?{name}*(?:/+{name}+)+/?|{name}+\.[A-Za-z][A-Za-z0-9]*");
            Pattern::built_in(&format!("(?:{path})(?::[0-9]+){{0,2}}"), trim_path)
        });
        &PATHS
    }

    /// UUIDs, and hexadecimal numbers as long as an abbreviated commit or longer.
    pub fn hashes() -> &'static Self {
        static HASHES: LazyLock<Pattern> = LazyLock::new(|| {
            let uuid = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
            Pattern::built_in(&format!(r"(?i-u:\b(?:{uuid}|[0-9a-f]{{7,}})\b)"), |hash| hash)
        });
        &HASHES
    }

    fn built_in(source: &str, trim: fn(&str) -> &str) -> Self {
        Self { trim, ..Self::regex(source).expect("the built-in patterns are valid") }
    }

    fn compile(source: &str, ignore_case: bool) -> Result<Self, PatternError> {
        let regex = Regex::builder()
            .configure(Regex::config().nfa_size_limit(Some(COMPILED_SIZE_LIMIT)))
            .syntax(syntax::Config::new().case_insensitive(ignore_case))
            .build(source)?;
        Ok(Self { regex, trim: |text| text })
    }

    /// The bytes of each match in `passage`, in order. None is empty, and none spans lines.
    pub fn find_bytes(&self, passage: &Passage) -> impl Iterator<Item = Range<usize>> {
        passage.lines().flat_map(move |(byte, line)| {
            let matches = self.regex.find_iter(line).map(move |found| {
                let start = byte + found.start();
                start..start + (self.trim)(&line[found.range()]).len()
            });
            matches.filter(|bytes| !bytes.is_empty())
        })
    }

    /// The cells and the text of each match in `passage`, in order.
    pub fn find<'a>(&'a self, passage: &'a Passage) -> impl Iterator<Item = (Range<Position>, &'a str)> {
        self.find_bytes(passage).map(|bytes| (passage.cells(bytes.clone()), &passage.text()[bytes]))
    }
}

/// `\S` and `\W` name classes; they do not ask for case to matter.
fn has_capital_outside_escapes(regex: &str) -> bool {
    let mut characters = regex.chars();
    while let Some(character) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if character.is_uppercase() {
            return true;
        }
    }
    false
}

fn trim_url(url: &str) -> &str {
    let url = url.trim_end_matches(['.', ',', ':', ';', '!', '?', '\'']);
    if url.contains(':') && !url.ends_with("://") { url } else { "" }
}

/// The pattern takes URLs whole only so that their tails do not pass for paths.
fn trim_path(path: &str) -> &str {
    if path.contains("://") { "" } else { path.trim_end_matches('.') }
}
