//! Laying rows out again at another width. Screen and history both go through this.

use std::ops::ControlFlow;

use super::{Cell, Mark, Position, Row, Style};

/// Turns a sequence of rows of any widths into rows of one width.
pub(super) struct Rewrap {
    columns: usize,
    /// The row being filled, and where it starts.
    row: Row,
    start: Position,
}

impl Rewrap {
    /// The first row pushed starts at `start`.
    pub fn new(columns: usize, start: Position) -> Self {
        Self { columns, row: Row::new(columns), start }
    }

    /// Takes the next row, and hands each row that it completes to `visit`.
    pub fn push(
        &mut self,
        source: &mut Row,
        visit: &mut impl FnMut(Position, &Row) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        source.trim();
        let mut marks = source.marks();
        let mut from = 0;
        loop {
            let mut to = source.len().min(from + self.columns.saturating_sub(self.row.len()));
            if to > from && source.cell(to) == Cell::WIDE_TAIL {
                // A wide character moves down whole, or overhangs where it could never fit.
                to = if self.row.is_empty() && to == from + 1 { to + 1 } else { to - 1 };
            }
            let column = self.row.len();
            self.row.copy_cells(column, source, from..to);
            let done = to == source.len();
            let here = if done { marks.len() } else { marks.partition_point(|mark| mark.column < to) };
            for mark in marks.split_off(..here).unwrap_or_default() {
                self.row.add_mark(Mark { column: column + mark.column - from, ..*mark });
            }
            if done {
                break;
            }
            self.finish(visit)?;
            from = to;
        }
        if source.wrapped() {
            return ControlFlow::Continue(());
        }
        self.row.end_like(source);
        self.emit(visit)
    }

    /// Hands over the row being filled, whose line goes on.
    pub fn finish(&mut self, visit: &mut impl FnMut(Position, &Row) -> ControlFlow<()>) -> ControlFlow<()> {
        if self.row.is_empty() {
            return ControlFlow::Continue(());
        }
        self.row.wrap_after(self.row.len());
        self.emit(visit)
    }

    fn emit(&mut self, visit: &mut impl FnMut(Position, &Row) -> ControlFlow<()>) -> ControlFlow<()> {
        visit(self.start, &self.row)?;
        self.start = self.row.next_start(self.start);
        self.row.clear(Style::DEFAULT);
        ControlFlow::Continue(())
    }
}
