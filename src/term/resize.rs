//! Resizing: the primary screen reflows and the cursors follow their text; the alternate one is cropped.

use super::sequences::{Cursor, Margins};
use super::{Screen, Terminal};
use crate::grid::{Grid, Point, Position, Size, Style};

impl Terminal {
    /// Changes the screen's size.
    pub fn resize(&mut self, size: Size) {
        if size == self.size() {
            return;
        }
        if self.alternate {
            crop(&mut self.screen, size, Some(&mut self.cursor));
            reflow(&mut self.other_screen, size, None);
        } else {
            if size.columns != self.size().columns {
                self.hold_prompt(size.columns);
            }
            reflow(&mut self.screen, size, Some(&mut self.cursor));
            crop(&mut self.other_screen, size, None);
        }
        self.margins = Margins::whole(size);
        self.sweep_images();
        self.report_resize();
    }

    /// A cell's width and height in pixels.
    pub fn cell_size(&self) -> (usize, usize) {
        self.cell_size
    }

    /// Tells the size of a cell in pixels, which programs ask for and images are fitted to.
    pub fn set_cell_size(&mut self, width: usize, height: usize) {
        let size = (width.max(1), height.max(1));
        if std::mem::replace(&mut self.cell_size, size) != size {
            self.report_resize();
        }
    }

    /// After a resize a shell goes up by as many rows as its prompt had, and draws it again. Had those rows
    /// reflowed, it would leave a copy behind or overwrite output. So they are cut to fit instead.
    fn hold_prompt(&mut self, columns: usize) {
        let Some(first) = self.redrawn_prompt_row() else { return };
        for index in first..self.size().rows {
            let row = self.screen.grid.row_mut(index);
            row.erase_from(row.len().min(columns), Style::DEFAULT);
        }
        self.cursor.at.column = self.cursor.at.column.min(columns - 1);
        self.cursor.pending_wrap = false;
    }
}

pub(super) fn crop(screen: &mut Screen, size: Size, cursor: Option<&mut Cursor>) {
    let mut point = cursor.as_ref().map_or_else(Point::default, |cursor| cursor.at);
    screen.grid.crop(size, &mut point);
    if let Some(cursor) = cursor {
        cursor.move_to(point);
    }
    if let Some(saved) = &mut screen.saved_cursor {
        saved.move_to(Point {
            row: saved.at.row.min(size.rows - 1),
            column: saved.at.column.min(size.columns - 1),
        });
    }
}

fn reflow(screen: &mut Screen, size: Size, cursor: Option<&mut Cursor>) {
    let Screen { grid, saved_cursor, .. } = screen;
    // Behind the alternate screen, the saved cursor is the one that will come back.
    let used_row = cursor.as_deref().or(saved_cursor.as_ref()).map_or(0, |cursor| cursor.at.row);
    let cursors: Vec<_> =
        cursor.into_iter().chain(saved_cursor).map(|cursor| (next_cell(grid, cursor), cursor)).collect();
    grid.reflow(size, used_row);
    for (position, cursor) in cursors {
        let last = Point { row: size.rows - 1, column: 0 };
        let at = grid.point_of(position).unwrap_or(if position < grid.screen_start() {
            Point::default()
        } else {
            last
        });
        cursor.move_to(Point { row: at.row, column: at.column.min(size.columns - 1) });
        cursor.pending_wrap = at.column >= size.columns && grid.row(at.row).len() >= size.columns;
    }
}

/// Where the cursor will write next.
fn next_cell(grid: &Grid, cursor: &Cursor) -> Position {
    grid.position_of(cursor.at).plus(cursor.pending_wrap.into())
}
