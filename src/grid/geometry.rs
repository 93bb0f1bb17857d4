//! Sizes, places on the screen, and places in the text.

use std::fmt;
use std::str::FromStr;

/// A screen's size in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// Cells across.
    pub columns: usize,
    /// Cells down.
    pub rows: usize,
}

impl Size {
    /// The largest screen: an 8K display with cells of 2 by 3 pixels fits.
    pub const MAX: Self = Self { columns: 4096, rows: 2048 };

    /// The nearest size from 1x1 to [`Self::MAX`].
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { columns: columns.clamp(1, Self::MAX.columns), rows: rows.clamp(1, Self::MAX.rows) }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}x{}", self.columns, self.rows)
    }
}

impl FromStr for Size {
    type Err = String;

    /// Reads `COLSxROWS`.
    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |(columns, rows): (&str, &str)| {
            Some(Self { columns: columns.trim().parse().ok()?, rows: rows.trim().parse().ok()? })
        };
        text.split_once(['x', 'X'])
            .and_then(parse)
            .filter(|size| *size == Self::new(size.columns, size.rows))
            .ok_or_else(|| format!("a size is COLSxROWS, from 1x1 to {}", Self::MAX))
    }
}

/// A cell of the screen or of the view, counted from zero at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Rows from the top.
    pub row: usize,
    /// Cells from the left.
    pub column: usize,
}

/// A place in the text, which neither scrolling nor reflow changes.
///
/// Column `c` of a row that starts at `p` is `p.plus(c)`. On a line's last row that may lie past the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The logical line: rows joined where they wrapped. Numbers only grow.
    pub line: u64,
    /// Cells from the line's start.
    pub offset: usize,
}

impl Position {
    /// The start of a line.
    pub const fn line_start(line: u64) -> Self {
        Self { line, offset: 0 }
    }

    /// The place `cells` further along the same line.
    #[inline]
    pub const fn plus(self, cells: usize) -> Self {
        Self { line: self.line, offset: self.offset.saturating_add(cells) }
    }

    /// Where the next row starts, after a row of `len` cells that starts here.
    #[inline]
    pub const fn after_row(self, len: usize, wrapped: bool) -> Self {
        // Arithmetic, since whether a row wraps is hard to predict.
        Self { line: self.line + !wrapped as u64, offset: self.plus(len).offset * wrapped as usize }
    }
}
