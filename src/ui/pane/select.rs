//! A pane's selection: making it, keeping it true, and showing it.

use std::ops::Range;

use super::view::View;
use crate::config::Theme;
use crate::grid::{Grid, Position};
use crate::render::{Highlight, Look};
use crate::term::Terminal;
use crate::term::text::{Selection, word_at};
use crate::ui::event::Pixel;

/// What a selection grows by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Cell,
    Word,
    Line,
    Block,
}

/// One end of a selection: all of it is selected.
#[derive(Clone, Debug)]
pub struct End {
    cells: Range<Position>,
    /// Only a block has use for these.
    columns: Range<usize>,
}

impl End {
    /// The end that the pointer at `at` makes. A cell counts once the pointer has passed its middle.
    pub fn under_pointer(at: Pixel, unit: Unit, view: &View, grid: &Grid, separators: &str) -> Self {
        let mut point = view.point_at(at);
        if matches!(unit, Unit::Cell | Unit::Block) {
            let span = view.snapshot.rows[point.row].row.span(point.column);
            let middle = view.grid.x + (span.start + span.end) as i32 * view.cell.0 / 2;
            point.column = if at.x < middle { span.start } else { span.end };
        }
        let position = view.position_of(point);
        let cells = match unit {
            Unit::Cell => position..position,
            Unit::Word => word_at(grid, position, separators),
            Unit::Line => whole_line(position),
            Unit::Block => view.snapshot.rows[point.row].start..view.snapshot.rows[point.row].start.plus(1),
        };
        Self { cells, columns: point.column..point.column }
    }

    /// The end that a cursor on the cell at `position` makes.
    pub fn under_cursor(position: Position, unit: Unit, grid: &Grid) -> Self {
        let column = position.offset.saturating_sub(grid.step(position, 0).offset);
        let cells = if unit == Unit::Line { whole_line(position) } else { position..position.plus(1) };
        Self { cells, columns: column..column + 1 }
    }
}

fn whole_line(position: Position) -> Range<Position> {
    Position::line_start(position.line)..position.plus(usize::MAX)
}

#[derive(Debug, Default)]
pub struct Selector {
    /// The end that stays while the other moves.
    anchor: Option<(Unit, End)>,
    selection: Option<Selection>,
    /// The terminal's epoch and its grid's disturbances, when last seen.
    seen: (u64, u64),
}

impl Selector {
    pub fn selection(&self) -> Option<&Selection> {
        self.selection.as_ref()
    }

    pub fn unit(&self) -> Option<Unit> {
        self.anchor.as_ref().map(|(unit, _)| *unit)
    }

    pub fn clear(&mut self) {
        (self.anchor, self.selection) = (None, None);
    }

    pub fn set(&mut self, selection: Selection) {
        let start = selection.range.start;
        self.anchor = Some((Unit::Cell, End { cells: start..start, columns: 0..0 }));
        self.selection = Some(selection).filter(|selection| !selection.is_empty());
    }

    pub fn begin(&mut self, unit: Unit, end: End) {
        self.anchor = Some((unit, end.clone()));
        self.extend(&end);
    }

    /// Selects from the anchor to `end`.
    pub fn extend(&mut self, end: &End) {
        let Some((unit, anchor)) = &self.anchor else { return };
        let range = anchor.cells.start.min(end.cells.start)..anchor.cells.end.max(end.cells.end);
        let columns = anchor.columns.start.min(end.columns.start)..anchor.columns.end.max(end.columns.end);
        let selection = Selection { range, block: (*unit == Unit::Block).then_some(columns) };
        self.selection = Some(selection).filter(|selection| !selection.is_empty());
    }

    /// Before extending to `position`: if that lies outside the selection, keeps all of it.
    pub fn anchor_opposite(&mut self, position: Position) {
        if let (Some((_, anchor)), Some(Selection { range, block: None })) =
            (&mut self.anchor, &self.selection)
        {
            if position < range.start {
                anchor.cells = range.end..range.end;
            } else if position >= range.end {
                anchor.cells = range.start..range.start;
            }
        }
    }

    /// Drops a selection whose text has gone or been replaced, so that nothing else is copied in its place.
    pub fn follow(&mut self, terminal: &Terminal) {
        let grid = terminal.grid();
        let (epoch, disturbances) =
            std::mem::replace(&mut self.seen, (terminal.epoch(), grid.disturbances()));
        if epoch != terminal.epoch() {
            self.clear();
        }
        let disturbed = disturbances != grid.disturbances();
        self.selection.take_if(|Selection { range, .. }| {
            range.end <= grid.start() || (disturbed && range.end > grid.screen_start())
        });
    }

    pub fn highlights(&self, view: &View, theme: &Theme) -> impl Iterator<Item = Highlight> {
        let look =
            Look::Colors { foreground: theme.selection_foreground, background: theme.selection_background };
        self.selection.iter().flat_map(move |selection| {
            view.snapshot.rows.iter().enumerate().filter_map(move |(row, shown)| {
                Some(view.highlight(row, selection.columns(shown.start, &shown.row)?, look))
            })
        })
    }
}
