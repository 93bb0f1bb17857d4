//! A row of the grid and a plain string, seen alike as cells.

use crate::font::FontStyle;
use crate::grid::{Cell, Content, Flags, Row};
use crate::unicode;

pub trait Line {
    /// Cells from here on are blank.
    fn len(&self) -> usize;

    fn content(&self, column: usize) -> Content<'_>;

    fn style(&self, column: usize) -> FontStyle;

    /// The cell's character if it is ASCII, with a space for a blank.
    fn ascii(&self, column: usize) -> Option<u8> {
        match self.content(column) {
            Content::Blank => Some(b' '),
            Content::Char(character) if character.is_ascii() => Some(character as u8),
            _ => None,
        }
    }

    fn first_character(&self, column: usize) -> Option<char> {
        match self.content(column) {
            Content::Char(character) => Some(character),
            Content::Cluster(text) => text.chars().next(),
            Content::Blank | Content::WideTail => None,
        }
    }

    /// The column after the character at `column`.
    fn after(&self, column: usize) -> usize {
        column + 1 + usize::from(self.is_tail(column + 1))
    }

    fn is_blank(&self, column: usize) -> bool {
        matches!(self.content(column), Content::Blank | Content::Char(' ' | '\u{a0}' | '\u{2002}'))
    }

    fn is_tail(&self, column: usize) -> bool {
        self.content(column) == Content::WideTail
    }
}

impl Line for Row {
    #[inline]
    fn len(&self) -> usize {
        self.len()
    }

    #[inline]
    fn content(&self, column: usize) -> Content<'_> {
        self.content(column)
    }

    #[inline]
    fn style(&self, column: usize) -> FontStyle {
        let flags = self.style(column).flags();
        FontStyle { bold: flags.contains(Flags::BOLD), italic: flags.contains(Flags::ITALIC) }
    }

    #[inline]
    fn ascii(&self, column: usize) -> Option<u8> {
        match self.cell(column) {
            Cell::BLANK => Some(b' '),
            cell => cell.char().filter(char::is_ascii).map(|character| character as u8),
        }
    }

    #[inline]
    fn is_tail(&self, column: usize) -> bool {
        self.cell(column) == Cell::WIDE_TAIL
    }
}

pub struct Text<'a> {
    cells: Vec<Content<'a>>,
    style: FontStyle,
}

impl<'a> Text<'a> {
    pub fn new(text: &'a str, style: FontStyle) -> Self {
        let mut cells = Vec::new();
        for (cluster, width) in unicode::clusters(text) {
            let content = cluster.parse().map_or(Content::Cluster(cluster), Content::Char);
            cells.extend([content, Content::WideTail].into_iter().take(width));
        }
        Self { cells, style }
    }
}

impl Line for Text<'_> {
    fn len(&self) -> usize {
        self.cells.len()
    }

    fn content(&self, column: usize) -> Content<'_> {
        self.cells.get(column).copied().unwrap_or(Content::Blank)
    }

    fn style(&self, _: usize) -> FontStyle {
        self.style
    }
}
