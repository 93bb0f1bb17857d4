//! Cells, rows, the screen and its history, reflow, and positions that outlast all of those.
//!
//! The grid knows nothing of escape sequences or of a cursor.

mod cell;
mod color;
mod geometry;
mod history;
mod mark;
mod read;
mod resize;
mod rewrap;
mod row;
mod style;

use std::collections::VecDeque;
use std::ops::Range;

pub use cell::{Cell, Content};
pub use color::{Color, Rgb};
use fearless_simd::Simd;
pub use geometry::{Point, Position, Size};
use history::History;
pub use mark::{ImageStrip, Mark, MarkKind};
pub use row::{Row, Run, RunItem};
pub use style::{Extra, Flags, LinkId, Pen, PenChange, Style, Underline};

/// A screen of rows, and the history above it.
#[derive(Debug)]
pub struct Grid {
    /// Top to bottom, never empty. Boxed, so that scrolling moves pointers.
    rows: VecDeque<Box<Row>>,
    columns: usize,
    history: History,
    disturbances: u64,
}

impl Grid {
    /// A blank screen whose history keeps `history_limit` rows.
    pub fn new(size: Size, history_limit: usize) -> Self {
        let rows = (0..size.rows).map(|_| Box::new(Row::new(size.columns))).collect();
        let mut grid = Self { rows, columns: size.columns, history: History::default(), disturbances: 0 };
        grid.set_history_limit(history_limit);
        grid
    }

    /// The screen's size.
    #[inline]
    pub fn size(&self) -> Size {
        Size { columns: self.columns, rows: self.rows.len() }
    }

    /// A row of the screen, from the top.
    #[inline]
    pub fn row(&self, index: usize) -> &Row {
        &self.rows[index]
    }

    /// A row of the screen, to change.
    #[inline]
    pub fn row_mut(&mut self, index: usize) -> &mut Row {
        &mut self.rows[index]
    }

    /// A count that grows whenever text on the screen moves or goes in a way that positions do not follow.
    pub fn disturbances(&self) -> u64 {
        self.disturbances
    }

    /// Changes how many rows history keeps.
    pub fn set_history_limit(&mut self, rows: usize) {
        self.history.set_limit(rows);
    }

    /// Forgets all history.
    pub fn clear_history(&mut self) {
        self.history.clear();
    }

    /// Empties whole rows.
    pub fn clear_rows(&mut self, rows: Range<usize>, fill: Style) {
        if !rows.is_empty() {
            self.start_line_at(rows.start);
            self.disturbances += u64::from(rows.len() == self.rows.len());
            self.rows.range_mut(rows).for_each(|row| row.clear(fill));
        }
    }

    /// Makes the row at `index` the first of its line.
    pub fn start_line_at(&mut self, index: usize) {
        match index.checked_sub(1) {
            Some(above) => self.rows[above].unwrap(),
            None => self.history.end_line(),
        }
    }

    /// Moves the top row into history, and brings in a blank one at `bottom`.
    #[inline(always)]
    pub fn scroll_into_history(&mut self, simd: impl Simd, bottom: usize, fill: Style) {
        let mut row = self.rows.pop_front().expect("a screen has rows");
        self.history.push(simd, &row, self.columns);
        row.clear(fill);
        if bottom == self.rows.len() {
            self.rows.push_back(row);
        } else {
            self.rows.insert(bottom, row);
        }
    }

    /// Moves `rows` up by `count`, dropping those pushed out.
    pub fn scroll_up(&mut self, rows: Range<usize>, count: usize, fill: Style) {
        self.start_line_at(rows.start);
        self.rotate(rows.start, rows.end - 1, count.min(rows.len()), fill);
    }

    /// Moves `rows` down by `count`, dropping those pushed out.
    pub fn scroll_down(&mut self, rows: Range<usize>, count: usize, fill: Style) {
        self.start_line_at(rows.start);
        self.rotate(rows.end - 1, rows.start, count.min(rows.len()), fill);
        self.rows[rows.end - 1].unwrap();
    }

    fn rotate(&mut self, from: usize, to: usize, count: usize, fill: Style) {
        self.disturbances += 1;
        for _ in 0..count {
            let mut row = self.rows.remove(from).expect("the region is on the screen");
            row.clear(fill);
            self.rows.insert(to, row);
        }
    }

    /// Panics if an invariant of the screen or its history is broken.
    pub fn check(&self) {
        let mut expected = self.start();
        self.rows_from(expected, |start, row| {
            assert_eq!(start, expected, "rows follow one another");
            row.check(self.columns);
            expected = row.next_start(start);
            std::ops::ControlFlow::Continue(())
        });
    }
}
