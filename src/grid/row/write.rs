//! Putting text into a row. This is the engine's innermost path.

use std::ops::Range;

use super::{CHUNK, Row};
use crate::grid::{Cell, Extra, Flags, Pen, Style};

/// A stretch of cells for [`Row::write`]: printable ASCII, or whole characters with their wide tails.
pub trait Run: Copy {
    /// How many cells it fills.
    fn width(self) -> usize;
    /// Fills `cells`, which is that long, and returns every bit used apart from those of ASCII.
    fn store(self, cells: &mut [Cell]) -> u32;
}

impl Run for &[u8] {
    #[inline(always)]
    fn width(self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn store(self, cells: &mut [Cell]) -> u32 {
        map_chunks(self, cells, |byte| Cell(byte.into()));
        0
    }
}

impl Run for &[Cell] {
    #[inline(always)]
    fn width(self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn store(self, cells: &mut [Cell]) -> u32 {
        let mut bits = 0;
        map_chunks(self, cells, |cell| {
            bits |= cell.0;
            cell
        });
        bits
    }
}

/// Maps `from` onto `to`, which is as long, by fixed-size pieces that overlap rather than leave a remainder.
#[inline(always)]
fn map_chunks<A: Copy, B>(from: &[A], to: &mut [B], mut map: impl FnMut(A) -> B) {
    let len = from.len();
    let to = &mut to[..len];
    macro_rules! piece {
        ($at:expr, $size:expr) => {{
            let source: [A; $size] = from[$at..][..$size].try_into().expect("the slice has that length");
            to[$at..][..$size].iter_mut().zip(source).for_each(|(to, from)| *to = map(from));
        }};
    }
    if len > CHUNK {
        for at in (0..len - CHUNK).step_by(CHUNK) {
            piece!(at, CHUNK);
        }
        piece!(len - CHUNK, CHUNK);
    } else if len >= 4 {
        let inner = (len - 4).min(4);
        for at in [0, inner, len - 4 - inner, len - 4] {
            piece!(at, 4);
        }
    } else if len > 0 {
        for at in [0, len / 2, len - 1] {
            piece!(at, 1);
        }
    }
}

impl Row {
    /// Overwrites the cells from `column` on with `run`, which must fit and not be empty.
    #[inline(always)]
    pub fn write(&mut self, column: usize, run: impl Run, pen: Pen, time: u32) {
        let end = column + run.width();
        if column != self.len {
            self.prepare(column..end);
        }
        self.cell_bits |= run.store(&mut self.cells[column..end]);
        self.paint(column..end, pen);
        self.len = self.len.max(end);
        self.time = time;
    }

    /// Readies `columns` to be overwritten: fills the gap before them and blanks wide characters they cut.
    #[inline]
    pub(super) fn prepare(&mut self, columns: Range<usize>) {
        if columns.start > self.len {
            self.pad_to(columns.start);
        } else {
            self.split_at(columns.start);
            self.split_at(columns.end);
        }
    }

    /// Blanks the wide character, if any, whose halves lie either side of the boundary before `column`.
    #[inline]
    pub(super) fn split_at(&mut self, column: usize) {
        if self.cell(column) == Cell::WIDE_TAIL {
            self.cells[column - 1..=column].fill(Cell::BLANK);
        }
    }

    /// Brings the blank cells before `column` into use.
    pub(super) fn pad_to(&mut self, column: usize) {
        if column > self.len {
            self.cells[self.len..column].fill(Cell::BLANK);
            self.paint(self.len..column, Pen { style: self.fill, extra: Extra::default() });
            self.len = column;
        }
    }

    /// Sets the style and extra of `columns`.
    #[inline(always)]
    pub(super) fn paint(&mut self, columns: Range<usize>, pen: Pen) {
        if pen.style == Style::DEFAULT && columns.start >= self.styled_end {
            return;
        }
        let styles = &mut self.styles[columns.clone()];
        map_chunks(&vec![(); styles.len()], styles, |()| pen.style);
        self.styled_end = self.styled_end.max(columns.end);
        if pen.style.flags().contains(Flags::EXTRA) {
            self.paint_extra(columns, pen.extra);
        }
    }

    #[cold]
    pub(super) fn paint_extra(&mut self, columns: Range<usize>, extra: Extra) {
        self.extras.resize(self.cells.len(), Extra::default());
        self.extras[columns].fill(extra);
    }

    /// Notes that the line goes on in the next row after `len` cells of this one.
    #[inline]
    pub fn wrap_after(&mut self, len: usize) {
        if self.len != len {
            self.pad_to(len);
            // Only a screen one column wide has a character that overhangs; it stays whole.
            if len > 1 {
                self.split_at(len);
                self.len = len;
            }
        }
        self.wrapped = len > 0;
    }

    /// Ends the line with this row.
    pub fn unwrap(&mut self) {
        self.wrapped = false;
    }

    /// Empties the row, marks included, leaving blanks in `fill`.
    #[inline(always)]
    pub fn clear(&mut self, fill: Style) {
        if self.styled_end > 0 {
            self.styles[..self.styled_end].fill(Style::DEFAULT);
        }
        (self.len, self.styled_end, self.cell_bits, self.time) = (0, 0, 0, 0);
        (self.fill, self.wrapped) = (fill, false);
        self.clusters.clear();
        self.marks.clear();
    }
}
