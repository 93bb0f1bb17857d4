//! A stretch of the grid as one string, with the way back from its bytes to positions.

use std::ops::{ControlFlow, Range};

use crate::grid::{Content, Grid, Position, Row};

/// How many cells of a line are read on either side of the part that is asked for. Words, links and
/// matches up to this long are whole wherever they lie, and an endless line costs no more than a short one.
const CONTEXT: usize = 4096;

/// A copy of some text, so that it can be examined without the terminal's lock.
#[derive(Clone, Debug, Default)]
pub struct Passage {
    /// Lines without their trailing blanks, each ended by a newline unless it was cut off.
    text: String,
    /// In order of both byte and position; each reaches to the next. The first starts at byte zero.
    pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug)]
struct Piece {
    byte: usize,
    position: Position,
    /// The cells of the one character that the piece holds; zero for a run of ASCII, a cell to a byte.
    width: usize,
}

impl Passage {
    /// Copies `range`, and what surrounds it in its first and last line.
    pub fn read(grid: &Grid, range: Range<Position>) -> Self {
        let from = Position { line: range.start.line, offset: range.start.offset.saturating_sub(CONTEXT) };
        let until = range.end.plus(CONTEXT);
        let mut passage = Self::default();
        grid.rows_from(from, |start, row| {
            if start > until {
                return ControlFlow::Break(());
            }
            passage.push_row(start, row);
            ControlFlow::Continue(())
        });
        passage
    }

    /// Copies what surrounds `position` in its line.
    pub fn around(grid: &Grid, position: Position) -> Self {
        Self::read(grid, position..position)
    }

    fn push_row(&mut self, start: Position, row: &Row) {
        self.push_piece(start, 0);
        if row.is_ascii() {
            row.push_text(0..row.len(), &mut self.text);
        } else {
            (0..row.len()).for_each(|column| self.push_cell(start.plus(column), row, column));
        }
        if !row.wrapped() {
            self.text.truncate(self.text.trim_end_matches(' ').len());
            while self.pieces.last().is_some_and(|piece| piece.byte > self.text.len()) {
                self.pieces.pop();
            }
            self.text.push('\n');
        }
    }

    fn push_cell(&mut self, position: Position, row: &Row, column: usize) {
        match row.content(column) {
            Content::WideTail => {}
            Content::Blank => self.text.push(' '),
            Content::Char(character) if character.is_ascii() => self.text.push(character),
            content => {
                let width = row.span(column).len();
                self.push_piece(position, width);
                self.text.push_str(content.as_str(&mut [0; 4]));
                self.push_piece(position.plus(width), 0);
            }
        }
    }

    fn push_piece(&mut self, position: Position, width: usize) {
        let byte = self.text.len();
        self.pieces.pop_if(|last| last.byte == byte);
        self.pieces.push(Piece { byte, position, width });
    }

    /// All the text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each line without its newline, and the byte at which it starts.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.text
            .split_terminator('\n')
            .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)))
    }

    /// The cells that show `bytes`, which must not be empty. A newline has the cell after its line's text.
    pub fn cells(&self, bytes: Range<usize>) -> Range<Position> {
        self.cells_of_byte(bytes.start).start..self.cells_of_byte(bytes.end - 1).end
    }

    fn cells_of_byte(&self, byte: usize) -> Range<Position> {
        let piece = self.pieces[self.pieces.partition_point(|piece| piece.byte <= byte) - 1];
        let start = piece.position.plus(if piece.width == 0 { byte - piece.byte } else { 0 });
        start..start.plus(piece.width.max(1))
    }

    /// The first byte of the character at `position`: the newline past the end of a line's text, and the
    /// nearer end for a position outside the passage.
    pub fn byte_at(&self, position: Position) -> usize {
        let next = self.pieces.partition_point(|piece| piece.position <= position);
        let Some(piece) = next.checked_sub(1).map(|index| self.pieces[index]) else { return 0 };
        if piece.position.line < position.line {
            return self.text.len();
        }
        let cells = if piece.width == 0 { position.offset - piece.position.offset } else { 0 };
        let end = self.pieces.get(next).map_or(self.text.len(), |next| next.byte);
        let last = end - usize::from(self.text[..end].ends_with('\n') && end > piece.byte);
        piece.byte.saturating_add(cells).min(last)
    }
}
