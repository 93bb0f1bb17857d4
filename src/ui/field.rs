//! A one-line text field, as in the search bar and the command palette.

use unicode_segmentation::UnicodeSegmentation;

use super::paint::{Ink, Painter, printable};
use crate::input::{Chord, Key, KeyEvent, Modifiers, NamedKey};
use crate::render::Rect;

/// In characters. It keeps an accidental paste of a whole file from becoming the query.
const LONGEST: usize = 1000;

/// The letter of a key that is held with Ctrl alone, on any layout.
pub(super) fn control_letter(event: &KeyEvent) -> Option<char> {
    Chord::candidates(event).find_map(|chord| match chord.key {
        Key::Char(letter) if letter.is_ascii() && chord.modifiers == Modifiers::CTRL => Some(letter),
        _ => None,
    })
}

/// What a key types, unless it is held as a command.
pub(super) fn typed_text(event: &KeyEvent) -> Option<&str> {
    let is_command = event.modifiers.intersects(Modifiers::CTRL | Modifiers::ALT | Modifiers::SUPER);
    event.text.as_deref().filter(|text| !is_command && !text.contains(char::is_control))
}

/// Whether a key backs out of a mode or a panel.
pub(super) fn is_cancel(event: &KeyEvent) -> bool {
    event.key == Key::Named(NamedKey::Escape) || matches!(control_letter(event), Some('c' | 'g' | '['))
}

#[derive(Debug, Default)]
pub(super) struct Field {
    text: String,
    /// A byte of `text`, between clusters.
    caret: usize,
}

impl Field {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Inserts the first line of `text` at the caret.
    pub fn insert(&mut self, text: &str) {
        let room = LONGEST.saturating_sub(self.text.chars().count());
        let text = printable(text.lines().next().unwrap_or_default(), room);
        self.text.insert_str(self.caret, &text);
        self.caret += text.len();
    }

    /// Types, deletes or moves, with readline's keys too. Returns whether the text changed.
    pub fn edit(&mut self, event: &KeyEvent) -> bool {
        let (before, after) = self.text.split_at(self.caret);
        let by_word = event.modifiers.intersects(Modifiers::CTRL | Modifiers::ALT);
        let word_start =
            before.trim_end().trim_end_matches(|character: char| !character.is_whitespace()).len();
        let word_end =
            self.text.len() - after.trim_start().trim_start_matches(|c: char| !c.is_whitespace()).len();
        let (left, right) = if by_word {
            (word_start, word_end)
        } else {
            let (previous, next) = (before.graphemes(true).next_back(), after.graphemes(true).next());
            (self.caret - previous.map_or(0, str::len), self.caret + next.map_or(0, str::len))
        };
        let length = self.text.len();
        match (event.key, control_letter(event)) {
            (Key::Named(NamedKey::Left), _) => self.caret = left,
            (Key::Named(NamedKey::Right), _) => self.caret = right,
            (Key::Named(NamedKey::Home), _) | (_, Some('a')) => self.caret = 0,
            (Key::Named(NamedKey::End), _) | (_, Some('e')) => self.caret = length,
            (Key::Named(NamedKey::Backspace), _) | (_, Some('w')) => self.delete_to(left),
            (Key::Named(NamedKey::Delete), _) => self.delete_to(right),
            (_, Some('u')) => self.delete_to(0),
            (_, Some('k')) => self.delete_to(length),
            _ => self.insert(typed_text(event).unwrap_or_default()),
        }
        self.text.len() != length
    }

    fn delete_to(&mut self, byte: usize) {
        self.text.replace_range(byte.min(self.caret)..byte.max(self.caret), "");
        self.caret = byte.min(self.caret);
    }

    /// Draws the text with an input method's `preedit` in it, and returns where the caret is. A field
    /// without the keyboard has no preedit, and shows no caret.
    pub fn paint(&self, painter: &mut Painter, area: Rect, placeholder: &str, preedit: Option<&str>) -> Rect {
        let (has_keyboard, preedit) = (preedit.is_some(), preedit.unwrap_or_default());
        let (colors, geometry) = (painter.colors, painter.geometry);
        let (before, after) = self.text.split_at(self.caret);
        let (preedit_x, caret_x) = (painter.width(before), painter.width(&format!("{before}{preedit}")));
        let caret_width = geometry.pixels(1.5);
        let x = area.x - (caret_x + caret_width - area.width).max(0);
        if self.text.is_empty() && preedit.is_empty() {
            painter.text(area, placeholder, Ink::new(colors.muted));
        }
        painter.clipped_text(x, area, format!("{before}{preedit}{after}"), Ink::new(colors.text));
        let caret = Rect::new(
            x + caret_x,
            area.y + (area.height - geometry.rows(1)) / 2,
            caret_width,
            geometry.rows(1),
        );
        let underline = Rect::new(x + preedit_x, caret.bottom(), caret_x - preedit_x, geometry.hairline());
        painter.fill(underline.intersection(area), colors.text);
        if has_keyboard {
            painter.fill(caret, colors.accent);
        }
        caret
    }
}
