//! What is wrong with a configuration, and where.

use std::fmt;

/// One mistake. It displays as `FILE:LINE: KEY: MESSAGE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The file, or the `-o` option.
    pub origin: String,
    /// The line, from 1.
    pub line: Option<usize>,
    /// The dotted key.
    pub key: Option<String>,
    /// The cause, and a remedy where there is an obvious one.
    pub message: String,
}

/// Tells of `problems` on standard error, for a program that carries on without what they concern.
pub fn warn_of(problems: &[impl fmt::Display]) {
    problems.iter().for_each(|problem| eprintln!("quadrat: {problem}"));
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.origin)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        if let Some(key) = &self.key {
            write!(f, ": {key}")?;
        }
        write!(f, ": {}", self.message)
    }
}

/// The candidate that `word` is likeliest to be a slip for.
pub(super) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored = candidates.into_iter().map(|candidate| (strsim::jaro_winkler(&word, candidate), candidate));
    scored
        .filter(|(score, _)| *score > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// Says that `word` is no known `kind` of thing, and suggests the nearest.
pub(super) fn unknown<'a>(kind: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    match nearest(word, known) {
        Some(nearest) => format!("unknown {kind} `{word}`; did you mean `{nearest}`?"),
        None => format!("unknown {kind} `{word}`"),
    }
}
