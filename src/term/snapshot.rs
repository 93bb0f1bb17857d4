//! A copy of what shows, so that drawing needs no lock.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::sequences::Modes;
use super::{CursorShape, ImagePiece, Palette, Terminal};
use crate::grid::{Point, Position, Row, Size};

/// Shared by all snapshots, so that a revision names one content wherever it turns up.
static LAST_REVISION: AtomicU64 = AtomicU64::new(0);

/// One row of the view.
#[derive(Clone, Debug, Default)]
pub struct SnapshotRow {
    /// Its cells.
    pub row: Row,
    /// Where it starts in the text.
    pub start: Position,
    /// Changes exactly when `row` does. Rows with the same revision are equal.
    pub revision: u64,
    /// How many lines are folded away after it.
    pub folded_lines: u64,
}

/// The cursor, where it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SnapshotCursor {
    /// Its cell of the view. That may be either half of a wide character.
    pub at: Point,
    /// Its shape.
    pub shape: CursorShape,
    /// Whether it should blink.
    pub blinking: bool,
}

/// What the view shows. Keep one for each terminal: updating it copies only the rows that changed.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// The screen's size.
    pub size: Size,
    /// The view's rows and, while it is scrolled back, the one below them, for scrolling by less than a row.
    pub rows: Vec<SnapshotRow>,
    /// Absent while it is hidden or out of view.
    pub cursor: Option<SnapshotCursor>,
    /// The colours, with the default two swapped under reverse video.
    pub palette: Palette,
    /// How many rows of history lie above the view.
    pub history_above: usize,
    /// How many rows of history there are.
    pub history_len: usize,
    /// Whether the view has left the newest output.
    pub scrolled_back: bool,
    /// The images that show, in the order of drawing. They can change while the rows' revisions do not.
    pub images: Vec<ImagePiece>,
    /// How long after this snapshot an animation among them shows its next frame.
    pub next_image_frame: Option<Duration>,
}

impl Default for Snapshot {
    /// One blank cell.
    fn default() -> Self {
        Self {
            size: Size::new(1, 1),
            rows: vec![SnapshotRow::default()],
            cursor: None,
            palette: Palette::default(),
            history_above: 0,
            history_len: 0,
            scrolled_back: false,
            images: Vec::new(),
            next_image_frame: None,
        }
    }
}

impl Snapshot {
    /// The position of a cell of the view, or of the nearest row's.
    pub fn position_of(&self, point: Point) -> Position {
        self.rows[point.row.min(self.rows.len() - 1)].start.plus(point.column)
    }

    /// The cell of the view at `position`, if it shows. The column may lie past the edge.
    pub fn point_of(&self, position: Position) -> Option<Point> {
        let row = self.rows.partition_point(|row| row.start <= position).checked_sub(1)?;
        let SnapshotRow { row: cells, start, .. } = &self.rows[row];
        (cells.next_start(*start) > position).then(|| Point { row, column: position.offset - start.offset })
    }

    /// Rows are compared, not marked dirty as they are written: that costs the parser nothing, and cannot miss one.
    fn set_row(&mut self, index: usize, start: Position, row: &Row, folded_lines: u64) {
        if index == self.rows.len() {
            self.rows.push(SnapshotRow::default());
        }
        let held = &mut self.rows[index];
        (held.start, held.folded_lines) = (start, folded_lines);
        if held.row != *row {
            held.row.copy_from(row);
            held.revision = LAST_REVISION.fetch_add(1, Ordering::Relaxed) + 1;
        }
    }

    /// Becomes equal to `source`, keeping the revisions of the rows that are so already.
    pub(super) fn update_from(&mut self, mut source: Snapshot) {
        for (index, row) in source.rows.iter().enumerate() {
            self.set_row(index, row.start, &row.row, row.folded_lines);
        }
        self.rows.truncate(source.rows.len());
        source.rows = std::mem::take(&mut self.rows);
        *self = source;
    }
}

impl Terminal {
    /// Makes `snapshot` show the terminal as it is, whether or not an update is in progress.
    pub fn capture(&self, snapshot: &mut Snapshot) {
        let size = self.size();
        snapshot.size = size;
        snapshot.scrolled_back = self.is_scrolled_back();
        let wanted = size.rows + usize::from(snapshot.scrolled_back);
        let mut taken = 0;
        self.shown_rows(|start, row, folded_lines| {
            snapshot.set_row(taken, start, row, folded_lines);
            taken += 1;
            if taken < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        // Folds can leave too few rows.
        for (index, line) in (taken..wanted).zip(self.grid().end().line + 1..) {
            snapshot.set_row(index, Position::line_start(line), &Row::default(), 0);
        }
        snapshot.rows.truncate(wanted);

        let Point { row, column } = self.cursor.at;
        let cursor_row = self.grid().position_of(Point { row, column: 0 });
        let shown_row = snapshot.rows.iter().position(|row| row.start == cursor_row);
        snapshot.cursor = shown_row.filter(|_| self.modes.contains(Modes::CURSOR_VISIBLE)).map(|row| {
            let (shape, blinking) = self.cursor_look();
            SnapshotCursor { at: Point { row, column }, shape, blinking }
        });
        snapshot.palette.clone_from(self.palette());
        if self.modes.contains(Modes::REVERSE_VIDEO) {
            std::mem::swap(&mut snapshot.palette.foreground, &mut snapshot.palette.background);
        }
        snapshot.history_len = self.grid().history_len();
        snapshot.history_above = self.grid().history_above(snapshot.rows[0].start);
        self.capture_images(snapshot);
    }
}
