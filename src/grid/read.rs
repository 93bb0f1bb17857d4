//! Reading history and screen as one sequence of rows at the present width.

use std::ops::{ControlFlow, Range};

use super::{Grid, MarkKind, Point, Position, Row};

impl Grid {
    /// Where the oldest kept row starts.
    pub fn start(&self) -> Position {
        self.history.position_of_row(0)
    }

    /// Where the screen's top row starts.
    pub fn screen_start(&self) -> Position {
        self.history.end()
    }

    /// Where a row after the screen's last would start.
    pub fn end(&self) -> Position {
        self.rows.iter().fold(self.screen_start(), |start, row| row.next_start(start))
    }

    /// How many rows history holds, counted at the widths that they had when they left the screen.
    pub fn history_len(&self) -> usize {
        self.history.len()
    }

    /// How many of [`Self::history_len`] lie above `position`. Takes no longer in a deep history.
    pub fn history_above(&self, position: Position) -> usize {
        self.history.rows_before(position)
    }

    /// The position that has `rows` of history above it: the inverse of [`Self::history_above`].
    pub fn history_position(&self, rows: usize) -> Position {
        self.history.position_of_row(rows)
    }

    /// The screen's rows, each with where it starts.
    pub fn screen_rows(&self) -> impl Iterator<Item = (Position, &Row)> {
        self.rows.iter().scan(self.screen_start(), |start, row| {
            Some((std::mem::replace(start, row.next_start(*start)), &**row))
        })
    }

    /// The position of a cell of the screen.
    pub fn position_of(&self, point: Point) -> Position {
        let (start, _) = self.screen_rows().nth(point.row).expect("the point is on the screen");
        start.plus(point.column)
    }

    /// The cell of the screen at `position`, unless that is above or below it. The column may lie past the edge.
    pub fn point_of(&self, position: Position) -> Option<Point> {
        let (row, (start, _)) =
            self.screen_rows().enumerate().find(|(_, (start, row))| row.next_start(*start) > position)?;
        (start <= position).then(|| Point { row, column: position.offset - start.offset })
    }

    /// Visits each row with where it starts, from the one that holds `position`, or the oldest if that is
    /// gone, until the screen ends or `visit` breaks.
    pub fn rows_from(&self, position: Position, mut visit: impl FnMut(Position, &Row) -> ControlFlow<()>) {
        if self.history.rows_from(position, self.columns, &mut visit).is_continue() {
            let mut rows = self.screen_rows().skip_while(|(start, row)| row.next_start(*start) <= position);
            let _ = rows.try_for_each(|(start, row)| visit(start, row));
        }
    }

    /// Where rows start, from the one that holds `position` back to the oldest.
    pub fn row_starts_back(&self, position: Position) -> impl Iterator<Item = Position> {
        let on_screen: Vec<_> =
            self.screen_rows().map(|(start, _)| start).take_while(|start| *start <= position).collect();
        on_screen.into_iter().rev().chain(self.history.starts_back(position, self.columns))
    }

    /// Where the rows after the one that holds `position` start.
    pub fn row_starts_after(&self, position: Position) -> impl Iterator<Item = Position> {
        let on_screen = self.screen_rows().map(|(start, _)| start).filter(move |start| *start > position);
        self.history.starts_after(position, self.columns).chain(on_screen)
    }

    /// The start of the row that lies `rows` below the one that holds `position`, or above it if negative.
    /// Stops at the oldest and the last row. The cost grows with the distance.
    pub fn step(&self, position: Position, rows: isize) -> Position {
        let position = position.max(self.start());
        let below = self.row_starts_after(position).take(rows.max(0).unsigned_abs()).last();
        below
            .or_else(|| self.row_starts_back(position).take(rows.min(0).unsigned_abs() + 1).last())
            .unwrap_or(position)
    }

    /// The marks in `range`, in order. Only the blocks of history that the iterator reaches are read.
    pub fn marks(&self, range: Range<Position>) -> impl DoubleEndedIterator<Item = (Position, MarkKind)> {
        let on_screen: Vec<_> = self
            .screen_rows()
            .flat_map(|(start, row)| row.marks().iter().map(move |mark| (start.plus(mark.column), mark.kind)))
            .collect();
        self.history
            .marks(range.start, range.end)
            .chain(on_screen)
            .filter(move |(position, _)| range.contains(position))
    }
}
