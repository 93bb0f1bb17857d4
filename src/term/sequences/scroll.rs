//! Line feeds, and moving whole lines and columns within the margins.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::Modes;
use crate::grid::{Row, Style};
use crate::term::Terminal;

impl Terminal {
    /// The style of erased cells: the current background.
    #[inline]
    pub(super) fn fill(&self) -> Style {
        self.cursor.pen.style.erased()
    }

    /// LF, VT and FF.
    #[inline(always)]
    pub(super) fn line_feed(&mut self, simd: impl Simd, with_return: bool) {
        self.index_with(simd);
        if with_return || self.modes.contains(Modes::NEWLINE) {
            self.carriage_return();
        }
    }

    /// IND.
    pub(in crate::term) fn index(&mut self) {
        dispatch!(Level::new(), simd => self.index_with(simd));
    }

    #[inline(always)]
    pub(super) fn index_with(&mut self, simd: impl Simd) {
        let row = self.cursor.at.row;
        self.cursor.pending_wrap = false;
        if row + 1 != self.margins.rows.end {
            self.cursor_down(1);
        } else if self.region_feeds_history() {
            self.screen.grid.scroll_into_history(simd, row, self.fill());
        } else if self.margins.contains(self.cursor.at) {
            self.scroll_up(1);
        }
    }

    /// NEL.
    pub(super) fn next_line(&mut self) {
        self.index();
        self.carriage_return();
    }

    /// RI.
    pub(super) fn reverse_index(&mut self) {
        if self.cursor.at.row != self.margins.rows.start {
            self.cursor_up(1);
        } else if self.margins.contains(self.cursor.at) {
            self.cursor.pending_wrap = false;
            self.scroll_down(1);
        }
    }

    /// DECFI.
    pub(super) fn forward_index(&mut self) {
        if self.cursor.at.column + 1 == self.margins.columns.end {
            self.scroll_left(1)
        } else {
            self.cursor_forward(1)
        }
    }

    /// DECBI.
    pub(super) fn back_index(&mut self) {
        match self.cursor.at.column {
            column if column == self.margins.columns.start => self.scroll_right(1),
            column => self.cursor.move_to_column(column.saturating_sub(1)),
        }
    }

    #[inline]
    fn region_feeds_history(&self) -> bool {
        self.margins.rows.start == 0 && self.is_full_width()
    }

    /// SU.
    pub(super) fn scroll_up(&mut self, count: usize) {
        let (rows, fill) = (self.margins.rows.clone(), self.fill());
        if self.region_feeds_history() {
            for _ in 0..count.min(rows.len()) {
                dispatch!(Level::new(), simd => self.screen.grid.scroll_into_history(simd, rows.end - 1, fill));
            }
        } else {
            self.move_rows_up(rows, count);
        }
    }

    /// SD.
    pub(super) fn scroll_down(&mut self, count: usize) {
        self.move_rows_down(self.margins.rows.clone(), count);
    }

    /// IL.
    pub(super) fn insert_lines(&mut self, count: usize) {
        if self.margins.contains(self.cursor.at) {
            self.move_rows_down(self.cursor.at.row..self.margins.rows.end, count);
            self.carriage_return();
        }
    }

    /// DL.
    pub(super) fn delete_lines(&mut self, count: usize) {
        if self.margins.contains(self.cursor.at) {
            self.move_rows_up(self.cursor.at.row..self.margins.rows.end, count);
            self.carriage_return();
        }
    }

    fn move_rows_up(&mut self, rows: Range<usize>, count: usize) {
        if self.is_full_width() {
            self.screen.grid.scroll_up(rows, count, self.fill());
        } else {
            for row in rows.clone() {
                self.move_between_margins(Some(row + count).filter(|source| rows.contains(source)), row);
            }
        }
    }

    fn move_rows_down(&mut self, rows: Range<usize>, count: usize) {
        if self.is_full_width() {
            self.screen.grid.scroll_down(rows, count, self.fill());
        } else {
            for row in rows.clone().rev() {
                self.move_between_margins(row.checked_sub(count).filter(|source| rows.contains(source)), row);
            }
        }
    }

    /// Gives `target` the cells that `source` has between the side margins, or blanks.
    fn move_between_margins(&mut self, source: Option<usize>, target: usize) {
        let (columns, fill, grid) = (self.margins.columns.clone(), self.fill(), &mut self.screen.grid);
        let Some(source) = source else { return grid.row_mut(target).erase(columns, fill) };
        let lifted = std::mem::take(grid.row_mut(source));
        grid.row_mut(target).copy_cells(columns.start, &lifted, columns);
        *grid.row_mut(source) = lifted;
    }

    /// SL.
    pub(super) fn scroll_left(&mut self, count: usize) {
        self.shift_columns(self.margins.columns.start, count, Row::shift_left);
    }

    /// SR.
    pub(super) fn scroll_right(&mut self, count: usize) {
        self.shift_columns(self.margins.columns.start, count, Row::shift_right);
    }

    /// DECIC.
    pub(super) fn insert_columns(&mut self, count: usize) {
        self.shift_columns(self.cursor.at.column, count, Row::shift_right);
    }

    /// DECDC.
    pub(super) fn delete_columns(&mut self, count: usize) {
        self.shift_columns(self.cursor.at.column, count, Row::shift_left);
    }

    fn shift_columns(&mut self, from: usize, count: usize, shift: fn(&mut Row, Range<usize>, usize, Style)) {
        if self.margins.contains(self.cursor.at) {
            let fill = self.fill();
            for row in self.margins.rows.clone() {
                shift(self.screen.grid.row_mut(row), from..self.margins.columns.end, count, fill);
            }
        }
    }
}
