//! The window title and its stack.

use crate::term::Terminal;

/// Titles and notifications are cut to this many characters.
const MAX_CHARACTERS: usize = 1024;
/// Past this depth, a push drops the oldest title.
const MAX_DEPTH: usize = 32;

#[derive(Debug, Default)]
pub(in crate::term) struct Titles {
    current: String,
    below: Vec<String>,
}

impl Titles {
    pub fn set(&mut self, text: &str) {
        self.current = displayable(text);
    }

    pub fn push(&mut self) {
        if self.below.len() == MAX_DEPTH {
            self.below.remove(0);
        }
        self.below.push(self.current.clone());
    }

    pub fn pop(&mut self) {
        if let Some(title) = self.below.pop() {
            self.current = title;
        }
    }
}

impl Terminal {
    /// The title that a program set, free of controls; empty if none has.
    pub fn title(&self) -> &str {
        &self.titles.current
    }
}

/// Whether `character` is a control, or would make the text around it show in another order.
pub(super) fn is_deceptive(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A program's text, made fit to show outside the grid.
pub(super) fn displayable(text: &str) -> String {
    text.chars().filter(|character| !is_deceptive(*character)).take(MAX_CHARACTERS).collect()
}
