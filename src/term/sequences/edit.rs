//! Erasing, inserting and deleting characters, and protecting them from erasure.

use std::ops::Range;

use crate::grid::{Flags, Point, Row, Style};
use crate::term::Terminal;

/// Which standard last protected cells. That decides which erasures spare them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Protection {
    #[default]
    None,
    /// DECSCA: only selective erasure spares them.
    Dec,
    /// SPA: all erasure spares them.
    Iso,
}

impl Terminal {
    /// DECSCA, SPA and EPA.
    pub(super) fn protect(&mut self, protection: Protection, on: bool) {
        self.cursor.pen.style = self.cursor.pen.style.with_flags(Flags::PROTECTED, on);
        self.settings.protection = protection;
    }

    #[inline]
    fn spares_protected(&self, selective: bool) -> bool {
        self.settings.protection == Protection::Iso
            || (selective && self.settings.protection == Protection::Dec)
    }

    /// EL and DECSEL.
    pub(super) fn erase_in_line(&mut self, part: usize, selective: bool) {
        let (Point { row, column }, end) = (self.cursor.at, self.size().columns);
        let columns = match part {
            // fish 3 erases after filling a row of its prompt, and means to keep that row.
            0 if self.cursor.pending_wrap && self.is_at_prompt() => return,
            0 => column..end,
            1 => 0..column + 1,
            2 => 0..end,
            _ => return,
        };
        self.erase_cells(row, columns, self.spares_protected(selective));
        self.cursor.pending_wrap = false;
    }

    /// ED and DECSED.
    pub(super) fn erase_in_display(&mut self, part: usize, selective: bool) {
        let (row, size) = (self.cursor.at.row, self.size());
        let whole_rows = match part {
            0 => row + 1..size.rows,
            1 => 0..row,
            2 => 0..size.rows,
            3 => return self.clear_history(),
            _ => return,
        };
        if part < 2 {
            self.erase_in_line(part, selective);
        }
        self.cursor.pending_wrap = false;
        if self.spares_protected(selective) {
            whole_rows.for_each(|row| self.erase_cells(row, 0..size.columns, true));
        } else if part < 2 {
            self.clear_rows_beneath_images(whole_rows);
        } else {
            self.clear_rows(whole_rows);
            self.sweep_images();
        }
    }

    /// Empties whole rows, and with them goes all that was pinned there.
    pub(in crate::term) fn clear_rows(&mut self, rows: Range<usize>) {
        if !rows.is_empty() && !self.alternate {
            self.view.forget_folds_from(self.grid().position_of(Point { row: rows.start, column: 0 }).line);
        }
        self.screen.grid.clear_rows(rows, self.fill());
    }

    /// ECH.
    pub(super) fn erase_characters(&mut self, count: usize) {
        let Point { row, column } = self.cursor.at;
        self.erase_cells(
            row,
            column..(column + count).min(self.size().columns),
            self.spares_protected(false),
        );
        self.cursor.pending_wrap = false;
    }

    #[inline]
    pub(super) fn erase_cells(&mut self, row: usize, columns: Range<usize>, spare_protected: bool) {
        let (fill, edge) = (self.fill(), self.size().columns);
        let row = self.screen.grid.row_mut(row);
        if spare_protected {
            for column in columns {
                if !row.style(column).flags().contains(Flags::PROTECTED) {
                    row.erase(column..column + 1, fill);
                }
            }
        } else if columns.end == edge {
            row.erase_from(columns.start, fill);
        } else {
            row.erase(columns, fill);
        }
    }

    /// ICH.
    pub(super) fn insert_characters(&mut self, count: usize) {
        self.shift_characters(count, Row::shift_right);
    }

    /// DCH.
    pub(super) fn delete_characters(&mut self, count: usize) {
        self.shift_characters(count, Row::shift_left);
    }

    fn shift_characters(&mut self, count: usize, shift: fn(&mut Row, Range<usize>, usize, Style)) {
        let (Point { row, column }, fill) = (self.cursor.at, self.fill());
        if self.margins.columns.contains(&column) {
            shift(self.screen.grid.row_mut(row), column..self.margins.columns.end, count, fill);
            self.cursor.pending_wrap = false;
        }
    }
}
