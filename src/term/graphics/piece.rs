//! What a snapshot tells of the images that show.

use std::sync::Arc;

use crate::image::Pixels;

/// A cell whose text starts with this character shows a part of an image, and no glyph.
pub const IMAGE_PLACEHOLDER: char = '\u{10eeee}';

/// A rectangle, measured from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    /// The left edge.
    pub left: f32,
    /// The top edge.
    pub top: f32,
    /// The right edge.
    pub right: f32,
    /// The bottom edge.
    pub bottom: f32,
}

/// Where an image is drawn, in the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ImageLayer {
    /// Over the default background, and under any other.
    UnderBackgrounds,
    /// Over all backgrounds.
    UnderText,
    /// Over text too.
    OverText,
}

/// A part of an image that lies within one row of the view.
#[derive(Clone, Debug, PartialEq)]
pub struct ImagePiece {
    /// The whole picture.
    pub pixels: Arc<Pixels>,
    /// The part that shows, in its pixels. Filtering should read past these edges, so that pieces join.
    pub source: Area,
    /// The row of the view.
    pub row: usize,
    /// Where the part goes: in cells, from the row's top left corner. It lies within the row.
    pub place: Area,
    /// What it covers.
    pub layer: ImageLayer,
}

impl Area {
    pub(super) fn contains(&self, other: &Self) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && self.right >= other.right
            && self.bottom >= other.bottom
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && self.top < other.bottom
            && self.right > other.left
            && self.bottom > other.top
    }
}

impl ImageLayer {
    /// Where kitty's protocol puts a z-index.
    pub(super) fn of(z: i32) -> Self {
        match z {
            0.. => Self::OverText,
            _ if z < i32::MIN / 2 => Self::UnderBackgrounds,
            _ => Self::UnderText,
        }
    }
}
