//! Selections, and copying text out of the grid.

use std::ops::{ControlFlow, Range};

use crate::grid::{Grid, Position, Row};

/// Selected text. It is made of positions, so it follows that text through scrolling and reflow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    /// The cells from the first to the last, in reading order.
    pub range: Range<Position>,
    /// For a block: the columns that are selected in each row that `range` touches.
    pub block: Option<Range<usize>>,
}

impl Selection {
    /// The text in `range`.
    pub fn new(range: Range<Position>) -> Self {
        Self { range, block: None }
    }

    /// Every line, down to the last one that has text.
    pub fn all(grid: &Grid) -> Self {
        let last = grid.screen_rows().filter(|(_, row)| !row.text().is_empty()).last();
        Self::new(grid.start()..last.map_or(grid.screen_start(), |(start, row)| start.plus(row.len())))
    }

    /// Whether no cell is selected.
    pub fn is_empty(&self) -> bool {
        self.range.is_empty() || self.block.as_ref().is_some_and(Range::is_empty)
    }

    /// The selected columns of `row`, which starts at `start`. They may reach far past its text.
    pub fn columns(&self, start: Position, row: &Row) -> Option<Range<usize>> {
        let columns = columns_in_row(&self.range, start, row)?;
        Some(self.block.clone().map_or(columns, |block| whole_characters(block, row)))
    }

    /// The selected text. Wrapped rows join into one line, except in a block; lines lose trailing blanks.
    pub fn text(&self, grid: &Grid) -> String {
        let mut text = String::new();
        let mut line_ended = false;
        grid.rows_from(self.range.start, |start, row| {
            if start > self.range.end || (start == self.range.end && self.block.is_some()) {
                return ControlFlow::Break(());
            }
            if line_ended {
                text.push('\n');
            }
            let columns = self.columns(start, row).unwrap_or(0..0);
            line_ended = self.block.is_some() || !row.wrapped();
            let reaches_end = self.block.is_some() || columns.end >= row.len();
            row.push_text(columns, &mut text);
            if line_ended && reaches_end {
                text.truncate(text.trim_end_matches(' ').len());
            }
            ControlFlow::Continue(())
        });
        text
    }
}

/// The columns that `range` covers in `row`, which starts at `start`, never splitting a wide character.
/// They reach far past the text if the range goes on in the next row.
pub fn columns_in_row(range: &Range<Position>, start: Position, row: &Row) -> Option<Range<usize>> {
    let next = row.next_start(start);
    if range.is_empty() || range.end <= start || range.start >= next {
        return None;
    }
    let first = if range.start > start { range.start.offset - start.offset } else { 0 };
    let end = if range.end < next { range.end.offset - start.offset } else { usize::MAX };
    Some(whole_characters(first..end, row))
}

fn whole_characters(columns: Range<usize>, row: &Row) -> Range<usize> {
    let start = if columns.start < row.len() { row.span(columns.start).start } else { columns.start };
    let ends_in_text = (1..=row.len()).contains(&columns.end);
    start..if ends_in_text { row.span(columns.end - 1).end } else { columns.end }
}
