//! Changing the screen's size, with or without reflow.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch};

use super::rewrap::Rewrap;
use super::{Grid, Point, Position, Row, Size, Style};

impl Grid {
    /// Rewraps the screen to `size` and loses nothing: rows that no longer fit go into history, and come back
    /// from it if the screen was full and now has room. Rows down to `used_row` are kept even if blank.
    pub fn reflow(&mut self, size: Size, used_row: usize) {
        let last_used = self.rows.iter().rposition(|row| !row.is_empty() || !row.marks().is_empty());
        let used = last_used.unwrap_or(0).max(used_row) + 1;
        let was_full = used == self.rows.len();
        let mut fills = self.rows.range(used..).map(|row| row.fill()).collect::<Vec<_>>().into_iter();
        let mut rows: Vec<_> = self.rows.drain(..).take(used).map(|row| *row).collect();
        if self.history.end().offset > 0 {
            rows.splice(0..0, self.history.pop_line());
        }
        let same_width = self.columns == size.columns;
        self.columns = size.columns;
        self.rows = self.lay_out(rows, same_width);
        while was_full && self.rows.len() < size.rows && self.history.len() > 0 {
            let line = self.history.pop_line();
            self.lay_out(line, false).into_iter().rev().for_each(|row| self.rows.push_front(row));
        }
        for row in self.rows.drain(..self.rows.len().saturating_sub(size.rows)) {
            dispatch!(Level::new(), simd => self.history.push(simd, &row, size.columns));
        }
        // Blank rows keep their background, and new ones below them continue it.
        let mut fill = Style::DEFAULT;
        while self.rows.len() < size.rows {
            fill = fills.next().unwrap_or(fill);
            self.rows.push_back_mut(Box::new(Row::new(size.columns))).clear(fill);
        }
    }

    /// Lays out `rows` at the present width. With `keep_empty`, so that a change of height alone moves no
    /// text, an empty row that ends a wrapped line stays a row.
    fn lay_out(&self, rows: Vec<Row>, keep_empty: bool) -> VecDeque<Box<Row>> {
        let mut laid_out = VecDeque::new();
        let mut keep = |_: Position, row: &Row| {
            laid_out.push_back_mut(Box::new(Row::new(self.columns))).copy_from(row);
            ControlFlow::Continue(())
        };
        let mut rewrap = Rewrap::new(self.columns, Position::default());
        for mut row in rows {
            if keep_empty && row.is_empty() {
                let _ = rewrap.finish(&mut keep);
            }
            let _ = rewrap.push(&mut row, &mut keep);
        }
        let _ = rewrap.finish(&mut keep);
        laid_out
    }

    /// Cuts or pads the screen to `size`, for programs that redraw it anyway. Rows go from the top only as far
    /// as needed to keep `point`, which is moved to match.
    pub fn crop(&mut self, size: Size, point: &mut Point) {
        let dropped = (point.row + 1).saturating_sub(size.rows);
        self.rows.drain(..dropped);
        self.rows.resize_with(size.rows, Box::default);
        for row in &mut self.rows {
            let mut former = std::mem::replace(&mut **row, Row::new(size.columns));
            former.erase_from(former.len().min(size.columns), Style::DEFAULT);
            row.copy_from(&former);
        }
        self.columns = size.columns;
        self.disturbances += 1;
        *point = Point { row: point.row - dropped, column: point.column.min(size.columns - 1) };
    }
}
