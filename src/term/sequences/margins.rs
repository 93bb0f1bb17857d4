//! The scrolling region.

use std::ops::Range;

use crate::grid::{Point, Size};
use crate::term::Terminal;
use crate::vt::Sequence;

/// Neither range is empty, and both lie on the screen.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::term) struct Margins {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Margins {
    pub fn whole(size: Size) -> Self {
        Self { rows: 0..size.rows, columns: 0..size.columns }
    }

    pub fn contains(&self, point: Point) -> bool {
        self.rows.contains(&point.row) && self.columns.contains(&point.column)
    }

    pub fn check(&self, size: Size) {
        assert!(!self.rows.is_empty() && self.rows.end <= size.rows, "{self:?} in {size}");
        assert!(!self.columns.is_empty() && self.columns.end <= size.columns, "{self:?} in {size}");
    }
}

impl Terminal {
    /// DECSTBM.
    pub(super) fn set_vertical_margins(&mut self, sequence: &Sequence) {
        if let Some(rows) = margin_range(sequence, self.size().rows) {
            self.margins.rows = rows;
            self.go_to(0, 0);
        }
    }

    /// DECSLRM.
    pub(super) fn set_side_margins(&mut self, sequence: &Sequence) {
        if let Some(columns) = margin_range(sequence, self.size().columns) {
            self.margins.columns = columns;
            self.go_to(0, 0);
        }
    }

    #[inline]
    pub(super) fn is_full_width(&self) -> bool {
        self.margins.columns == (0..self.size().columns)
    }

    /// The area that addresses count from and are confined to.
    #[inline]
    pub(super) fn addressable(&self) -> Margins {
        if self.cursor.origin_mode { self.margins.clone() } else { Margins::whole(self.size()) }
    }
}

fn margin_range(sequence: &Sequence, limit: usize) -> Option<Range<usize>> {
    Some(sequence.get_or(0, 1) - 1..sequence.get_or(1, limit).min(limit)).filter(|range| range.len() >= 2)
}
