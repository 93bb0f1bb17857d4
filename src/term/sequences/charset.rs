//! The character sets G0 to G3, which stand other characters in for ASCII.

/// DEC Special Graphics, from `_` to `~`.
const LINE_DRAWING: [char; 32] = [
    ' ', '◆', '▒', '␉', '␌', '␍', '␊', '°', '±', '␤', '␋', '┘', '┐', '┌', '└', '┼', '⎺', '⎻', '─', '⎼', '⎽',
    '├', '┤', '┴', '┬', '│', '≤', '≥', 'π', '≠', '£', '·',
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Charset {
    #[default]
    Ascii,
    LineDrawing,
    British,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Charsets {
    designated: [Charset; 4],
    locked: u8,
    /// The set for the next character: the locked one, unless a single shift has chosen another.
    next: Charset,
    shifted: bool,
}

impl Charsets {
    pub fn designate(&mut self, slot: usize, name: u8) {
        self.designated[slot] = match name {
            b'0' | b'2' => Charset::LineDrawing,
            b'A' => Charset::British,
            _ => Charset::Ascii,
        };
        self.lock(self.locked);
    }

    pub fn lock(&mut self, slot: u8) {
        (self.locked, self.next, self.shifted) = (slot, self.designated[usize::from(slot)], false);
    }

    pub fn shift_once(&mut self, slot: usize) {
        (self.next, self.shifted) = (self.designated[slot], true);
    }

    /// Whether text may skip [`Self::translate`].
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.next == Charset::Ascii && !self.shifted
    }

    pub fn translate(&mut self, character: char) -> char {
        let charset = self.next;
        self.lock(self.locked);
        match (charset, character) {
            (Charset::LineDrawing, '_'..='~') => LINE_DRAWING[character as usize - '_' as usize],
            (Charset::British, '#') => '£',
            _ => character,
        }
    }
}
