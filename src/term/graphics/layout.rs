//! How an image lies on cells.

use std::ops::Range;

use super::Area;
use crate::grid::Size;
use crate::image::Region;

/// A width and a height, or a distance across and one down, in pixels.
pub(super) type Extent = (usize, usize);

/// Which part of an image goes where. It is fixed in cells, so an image grows and shrinks with the font.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layout {
    /// In the image's pixels.
    source: Area,
    /// In cells, from the corner of the first.
    place: Area,
    /// The cells that it touches, as far as the largest screen has them.
    pub size: Size,
}

impl Layout {
    /// Shows `source` at the size `extent`, moved from the first cell's corner by `offset`.
    pub fn new(source: Region, offset: Extent, extent: Extent, cell: Extent) -> Self {
        let end = (offset.0 + extent.0.max(1), offset.1 + extent.1.max(1));
        let area = |start: Extent, end: Extent, unit: Extent| Area {
            left: start.0 as f32 / unit.0 as f32,
            top: start.1 as f32 / unit.1 as f32,
            right: end.0 as f32 / unit.0 as f32,
            bottom: end.1 as f32 / unit.1 as f32,
        };
        Self {
            source: area((source.x, source.y), (source.x + source.width, source.y + source.height), (1, 1)),
            place: area(offset, end, cell),
            size: Size::new(end.0.div_ceil(cell.0), end.1.div_ceil(cell.1)),
        }
    }

    /// What shows on `columns` of the layout's `row`, if anything: its area in the image, and its area in the
    /// screen's row when the first of those columns is at `screen_column`.
    pub fn slice(&self, row: usize, columns: Range<usize>, screen_column: usize) -> Option<(Area, Area)> {
        let (Self { source, place, .. }, row) = (self, row as f32);
        let (left, right) = (place.left.max(columns.start as f32), place.right.min(columns.end as f32));
        let (top, bottom) = (place.top.max(row), place.bottom.min(row + 1.0));
        let across = |x: f32| {
            source.left + (x - place.left) * (source.right - source.left) / (place.right - place.left)
        };
        let down =
            |y: f32| source.top + (y - place.top) * (source.bottom - source.top) / (place.bottom - place.top);
        let shift = screen_column as f32 - columns.start as f32;
        (left < right && top < bottom).then(|| {
            (
                Area { left: across(left), top: down(top), right: across(right), bottom: down(bottom) },
                Area { left: left + shift, top: top - row, right: right + shift, bottom: bottom - row },
            )
        })
    }
}

/// The largest size within `bounds` that has the proportions of `extent`.
pub(super) fn fit(extent: Extent, bounds: Extent) -> Extent {
    (scale(extent.0, bounds.1, extent.1).min(bounds.0), scale(extent.1, bounds.0, extent.0).min(bounds.1))
}

/// The size that has the sides that are given, and otherwise the proportions of `extent`.
pub(super) fn complete(extent: Extent, width: Option<usize>, height: Option<usize>) -> Extent {
    match (width, height) {
        (Some(width), Some(height)) => (width, height),
        (Some(width), None) => (width, scale(extent.1, width, extent.0)),
        (None, Some(height)) => (scale(extent.0, height, extent.1), height),
        (None, None) => extent,
    }
}

fn scale(length: usize, numerator: usize, denominator: usize) -> usize {
    (length.saturating_mul(numerator).saturating_add(denominator / 2) / denominator).max(1)
}
