//! Moving, saving and styling the cursor.

use super::Modes;
use super::charset::Charsets;
use crate::grid::{Extra, Pen, Point};
use crate::term::Terminal;

/// What the cursor looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CursorShape {
    /// The whole cell.
    #[default]
    Block,
    /// A line under the cell.
    Underline,
    /// A line at the cell's left.
    Bar,
}

/// What a program has chosen; the user's settings give the rest.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::term) struct CursorStyle {
    pub shape: Option<CursorShape>,
    pub blinking: Option<bool>,
}

/// All that DECSC saves.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::term) struct Cursor {
    /// Always on the screen.
    pub at: Point,
    /// The cell at the cursor was the last of its row to be written, so the next character wraps.
    pub pending_wrap: bool,
    pub pen: Pen,
    pub(super) charsets: Charsets,
    pub(super) origin_mode: bool,
}

impl Cursor {
    #[inline]
    pub fn move_to(&mut self, point: Point) {
        (self.at, self.pending_wrap) = (point, false);
    }

    /// Moves past text that ends before column `end`, in a row that ends before `limit`.
    #[inline(always)]
    pub(super) fn advance_to(&mut self, end: usize, limit: usize) {
        (self.at.column, self.pending_wrap) = (end.min(limit - 1), end >= limit);
    }

    #[inline]
    pub fn move_to_row(&mut self, row: usize) {
        (self.at.row, self.pending_wrap) = (row, false);
    }

    #[inline]
    pub fn move_to_column(&mut self, column: usize) {
        (self.at.column, self.pending_wrap) = (column, false);
    }
}

impl Terminal {
    /// CUP, counted from zero at the origin.
    #[inline]
    pub(super) fn go_to(&mut self, row: usize, column: usize) {
        let area = self.addressable();
        let row = (area.rows.start + row).min(area.rows.end - 1);
        self.cursor.move_to(Point { row, column: (area.columns.start + column).min(area.columns.end - 1) });
    }

    /// The cursor as [`Self::go_to`] counts.
    #[inline]
    pub(super) fn cursor_from_origin(&self) -> Point {
        let (area, Point { row, column }) = (self.addressable(), self.cursor.at);
        Point { row: row.saturating_sub(area.rows.start), column: column.saturating_sub(area.columns.start) }
    }

    /// The first column that the cursor can reach leftwards: a margin stops it only from within.
    #[inline]
    pub(super) fn left_limit(&self) -> usize {
        let margin = self.margins.columns.start;
        if self.cursor.at.column >= margin { margin } else { 0 }
    }

    /// The column after the last that the cursor can reach rightwards.
    #[inline]
    pub(super) fn right_limit(&self) -> usize {
        let margin = self.margins.columns.end;
        if self.cursor.at.column < margin { margin } else { self.size().columns }
    }

    #[inline]
    pub(super) fn carriage_return(&mut self) {
        self.cursor.move_to_column(if self.cursor.origin_mode {
            self.margins.columns.start
        } else {
            self.left_limit()
        });
    }

    /// CUU.
    pub(super) fn cursor_up(&mut self, count: usize) {
        let (row, margin) = (self.cursor.at.row, self.margins.rows.start);
        self.cursor.move_to_row(row.saturating_sub(count).max(if row >= margin { margin } else { 0 }));
    }

    /// CUD.
    #[inline]
    pub(super) fn cursor_down(&mut self, count: usize) {
        let (row, margin) = (self.cursor.at.row, self.margins.rows.end);
        self.cursor.move_to_row((row + count).min(if row < margin { margin } else { self.size().rows } - 1));
    }

    /// CUF.
    pub(super) fn cursor_forward(&mut self, count: usize) {
        self.cursor.move_to_column((self.cursor.at.column + count).min(self.right_limit() - 1));
    }

    /// CUB and BS. Mode 45 lets them go back along a wrapped line, and mode 1045 round the whole region.
    pub(super) fn cursor_back(&mut self, mut count: usize) {
        let anywhere = self.modes.contains(Modes::AUTO_WRAP | Modes::REVERSE_WRAP_ANYWHERE);
        let wraps = anywhere || self.modes.contains(Modes::AUTO_WRAP | Modes::REVERSE_WRAP);
        count -= usize::from(wraps && self.cursor.pending_wrap);
        let (left, Point { mut row, mut column }) = (self.left_limit(), self.cursor.at);
        while wraps && count > column - left {
            row = match row.checked_sub(1) {
                _ if anywhere && row == self.margins.rows.start => self.margins.rows.end - 1,
                Some(above) if anywhere || self.grid().row(above).wrapped() => above,
                _ => break,
            };
            count -= column - left + 1;
            column = self.margins.columns.end - 1;
        }
        self.cursor.move_to(Point { row, column: column.saturating_sub(count).max(left) });
    }

    /// CNL.
    pub(super) fn lines_down(&mut self, count: usize) {
        self.cursor_down(count);
        self.carriage_return();
    }

    /// CPL.
    pub(super) fn lines_up(&mut self, count: usize) {
        self.cursor_up(count);
        self.carriage_return();
    }

    /// DECSC.
    pub(super) fn save_cursor(&mut self) {
        self.screen.saved_cursor = Some(self.cursor);
    }

    /// DECRC. A hyperlink is not a rendition: whichever is open stays so.
    pub(super) fn restore_cursor(&mut self) {
        let link = self.cursor.pen.extra().link();
        self.cursor = self.screen.saved_cursor.unwrap_or_default();
        let pen = self.cursor.pen;
        self.cursor.pen = Pen::new(pen.style, Extra::new(pen.extra().underline_color(), link));
    }

    /// DECSCUSR.
    pub(super) fn set_cursor_style(&mut self, number: usize) {
        let shape = match number {
            0 => None,
            1 | 2 => Some(CursorShape::Block),
            3 | 4 => Some(CursorShape::Underline),
            5 | 6 => Some(CursorShape::Bar),
            _ => return,
        };
        self.cursor_style = CursorStyle { shape, blinking: shape.map(|_| number % 2 == 1) };
    }

    /// The cursor's shape, and whether it blinks.
    pub(in crate::term) fn cursor_look(&self) -> (CursorShape, bool) {
        let CursorStyle { shape, blinking } = self.cursor_style;
        (shape.unwrap_or(self.options.cursor_shape), blinking.unwrap_or(self.options.cursor_blink))
    }
}
