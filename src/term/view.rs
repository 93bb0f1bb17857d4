//! Which rows the user is looking at: scrolling back, and folding.

use std::ops::{ControlFlow, Range};

use super::Terminal;
use crate::grid::{Position, Row};

/// A move of the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scroll {
    /// By rows: down, towards the newest output, if positive.
    Rows(isize),
    /// To the oldest row.
    Top,
    /// To the newest output, and stay with it.
    Bottom,
    /// So that the row with this position is at the top, or as near as can be.
    To(Position),
    /// So that this position shows, unfolding it if need be. If it did not show, it comes to the middle.
    Reveal(Position),
    /// To a share of the way through history, from 0 at the top to 1 at the bottom.
    Fraction(f64),
}

/// All of it concerns the primary screen: the alternate one has no history and no folds.
#[derive(Debug, Default)]
pub(super) struct View {
    /// A place in the top row, while the view is scrolled back.
    top: Option<Position>,
    /// The hidden lines, in order and apart.
    folds: Vec<Range<u64>>,
}

impl View {
    pub fn follow_output(&mut self) {
        self.top = None;
    }

    /// Drops the folds that reach `line`, because the text from there on is gone.
    pub fn forget_folds_from(&mut self, line: u64) {
        self.folds.truncate(self.folds.partition_point(|fold| fold.end <= line));
    }
}

impl Terminal {
    /// Moves the view. It then stays on the same text while output arrives, unless it is at the bottom.
    pub fn scroll_view(&mut self, scroll: Scroll) {
        if self.alternate {
            return;
        }
        let top = match scroll {
            Scroll::Rows(rows) => self.step_shown(self.view_top(), rows),
            Scroll::Top => self.grid().start(),
            Scroll::Bottom => return self.view.follow_output(),
            Scroll::To(position) => position,
            Scroll::Reveal(position) => {
                self.unfold(position.line);
                let top = self.view_top();
                let last = self.step_shown(top, self.size().rows as isize - 1);
                if (top..=last).contains(&self.grid().step(position, 0)) {
                    return;
                }
                self.step_shown(position, -(self.size().rows as isize / 2))
            }
            Scroll::Fraction(share) => {
                self.grid().history_position((share * self.grid().history_len() as f64).round() as usize)
            }
        };
        self.view.top = Some(top).filter(|top| *top < self.live_top());
    }

    /// Whether the view has left the newest output.
    pub fn is_scrolled_back(&self) -> bool {
        self.view_top() < self.live_top()
    }

    /// A place in the view's top row.
    pub fn view_top(&self) -> Position {
        let live = self.live_top();
        self.view.top.filter(|_| !self.alternate).map_or(live, |top| top.max(self.grid().start()).min(live))
    }

    /// Hides `lines`, as far as they lie above the cursor's, in place of any folds that they overlap.
    pub fn fold(&mut self, lines: Range<u64>) {
        let oldest = self.grid().start().line;
        let lines = lines.start.max(oldest + 1)..lines.end.min(self.cursor_position().line);
        if !self.alternate && !lines.is_empty() {
            let folds = &mut self.view.folds;
            folds.drain(..folds.partition_point(|fold| fold.start <= oldest));
            let touching = folds.partition_point(|fold| fold.end < lines.start)
                ..folds.partition_point(|fold| fold.start <= lines.end);
            folds.splice(touching, [lines]);
        }
    }

    /// Shows the fold that holds `line` again, and says whether there was one.
    pub fn unfold(&mut self, line: u64) -> bool {
        let is_folded = self.fold_at(line).is_some();
        if is_folded {
            self.view.folds.remove(self.view.folds.partition_point(|fold| fold.end <= line));
        }
        is_folded
    }

    /// The fold that holds `line`. A fold ends when the line before it, which stands for it, leaves history.
    pub fn fold_at(&self, line: u64) -> Option<Range<u64>> {
        let folds = &self.view.folds;
        let fold = folds.get(folds.partition_point(|fold| fold.end <= line))?;
        (!self.alternate && fold.contains(&line) && fold.start > self.grid().start().line)
            .then(|| fold.clone())
    }

    /// Like [`crate::grid::Grid::step`], but over the rows that are not folded away.
    pub fn step_shown(&self, position: Position, rows: isize) -> Position {
        let grid = self.grid();
        let mut here = grid.step(self.before_fold(position), 0);
        let mut left = rows.unsigned_abs();
        let mut from = here;
        'skip_fold: while left > 0 {
            let starts: Box<dyn Iterator<Item = Position>> = match rows {
                0.. => Box::new(grid.row_starts_after(from)),
                _ => Box::new(grid.row_starts_back(from).filter(move |start| *start < from)),
            };
            for start in starts.take(left) {
                if let Some(fold) = self.fold_at(start.line) {
                    from = end_of_line(if rows > 0 { fold.end } else { fold.start } - 1);
                    continue 'skip_fold;
                }
                (here, left) = (start, left - 1);
            }
            break;
        }
        here
    }

    /// Visits the rows that are not folded away, from the view's top. With each comes the number of lines
    /// folded away after it.
    pub(super) fn shown_rows(&self, mut visit: impl FnMut(Position, &Row, u64) -> ControlFlow<()>) {
        let mut next = Some(self.before_fold(self.view_top()));
        while let Some(from) = next.take() {
            self.grid().rows_from(from, |start, row| {
                let fold = self.fold_at(row.next_start(start).line);
                visit(start, row, fold.as_ref().map_or(0, |fold| fold.end - fold.start))?;
                next = fold.map(|fold| Position::line_start(fold.end));
                if next.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
    }

    /// The top of the view when it is at the bottom. History fills the room that folds leave on a full screen.
    fn live_top(&self) -> Position {
        let (top, last_row) = (self.grid().screen_start(), self.size().rows - 1);
        if self.alternate || self.view.folds.last().is_none_or(|fold| fold.end <= top.line) {
            top
        } else if self.cursor.at.row == last_row {
            self.step_shown(self.cursor_position(), -(last_row as isize))
        } else {
            self.step_shown(top, 0)
        }
    }

    fn before_fold(&self, position: Position) -> Position {
        self.fold_at(position.line).map_or(position, |fold| end_of_line(fold.start - 1))
    }
}

fn end_of_line(line: u64) -> Position {
    Position { line, offset: usize::MAX }
}
