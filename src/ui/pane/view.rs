//! What a pane last showed and where: the way between pixels, cells and positions.

use std::ops::Range;

use crate::grid::{Point, Position};
use crate::render::{Highlight, Look, Rect};
use crate::term::Snapshot;
use crate::term::text::columns_in_row;
use crate::ui::event::Pixel;

#[derive(Debug, Default)]
pub struct View {
    pub snapshot: Snapshot,
    /// The pane with its padding.
    pub area: Rect,
    /// The cells.
    pub grid: Rect,
    /// A cell's width and height.
    pub cell: (i32, i32),
    /// How many pixels of the top row are scrolled out of sight.
    pub offset: i32,
}

impl View {
    /// The cell at `at`, or the nearest.
    pub fn point_at(&self, at: Pixel) -> Point {
        let (x, y) = self.inside(at);
        let last_row = self.snapshot.rows.len() - 1;
        Point {
            row: (((y + self.offset) / self.cell.1) as usize).min(last_row),
            column: (x / self.cell.0) as usize,
        }
    }

    /// The pixel of the grid at `at`, or the nearest, measured from its corner.
    pub fn inside(&self, at: Pixel) -> (i32, i32) {
        let clamp = |value: i32, start: i32, length: i32| value.saturating_sub(start).clamp(0, length - 1);
        (clamp(at.x, self.grid.x, self.grid.width), clamp(at.y, self.grid.y, self.grid.height))
    }

    /// The position of a cell. A wrapped row may end early, and what lies past it belongs to the next.
    pub fn position_of(&self, point: Point) -> Position {
        let shown = &self.snapshot.rows[point.row];
        shown.start.plus(point.column).min(shown.row.next_start(shown.start))
    }

    pub fn position_at(&self, at: Pixel) -> Position {
        self.position_of(self.point_at(at))
    }

    /// The pixels of `count` cells from `point` on.
    pub fn cells(&self, point: Point, count: usize) -> Rect {
        let (width, height) = self.cell;
        let y = self.grid.y + point.row as i32 * height - self.offset;
        Rect::new(self.grid.x + point.column as i32 * width, y, count as i32 * width, height)
    }

    /// The pane's area, less the padding above and below the cells.
    pub fn beside_rows(&self) -> Rect {
        Rect { y: self.grid.y, height: self.grid.height, ..self.area }.intersection(self.area)
    }

    /// The stretches of text that show: one, unless there are folds between.
    pub fn stretches(&self) -> impl Iterator<Item = Range<Position>> {
        self.snapshot.rows.split_inclusive(|shown| shown.folded_lines > 0).map(|rows| {
            let last = &rows[rows.len() - 1];
            rows[0].start..last.start.plus(last.row.len())
        })
    }

    /// Gives `look` to those of `cells` that show.
    pub fn highlights(&self, cells: Range<Position>, look: Look) -> impl Iterator<Item = Highlight> {
        let rows = &self.snapshot.rows;
        let first = rows.partition_point(|shown| shown.start <= cells.start).saturating_sub(1);
        (first..rows.partition_point(|shown| shown.start < cells.end)).filter_map(move |row| {
            let columns = columns_in_row(&cells, rows[row].start, &rows[row].row)?;
            Some(self.highlight(row, columns, look))
        })
    }

    pub fn highlight(&self, row: usize, columns: Range<usize>, look: Look) -> Highlight {
        let width = self.snapshot.size.columns;
        Highlight { row, columns: columns.start.min(width)..columns.end.min(width), look }
    }
}
