//! Pixel rectangles and translucent colours.

use crate::grid::Rgb;
use crate::image::premultiplied;

/// A rectangle of physical pixels, measured from the window's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// Zero or less in an empty rectangle.
    pub width: i32,
    /// Zero or less in an empty rectangle.
    pub height: i32,
}

impl Rect {
    /// A rectangle from its corner and size.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// A rectangle from its four edges.
    pub const fn from_edges(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self::new(left, top, right - left, bottom - top)
    }

    /// The first column of pixels past the rectangle.
    pub const fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row of pixels past the rectangle.
    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// Left, top, right and bottom.
    pub const fn edges(self) -> [i32; 4] {
        [self.x, self.y, self.right(), self.bottom()]
    }

    /// Whether it covers no pixel.
    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Whether it covers the pixel at `x`, `y`.
    pub const fn contains(self, x: i32, y: i32) -> bool {
        self.x <= x && x < self.right() && self.y <= y && y < self.bottom()
    }

    /// Whether it covers all of `other`.
    pub fn covers(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    /// The pixels in both.
    pub fn intersection(self, other: Self) -> Self {
        let (left, top) = (self.x.max(other.x), self.y.max(other.y));
        Self::from_edges(left, top, self.right().min(other.right()), self.bottom().min(other.bottom()))
    }

    /// The smallest rectangle around both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (left, top) = (self.x.min(other.x), self.y.min(other.y));
        Self::from_edges(left, top, self.right().max(other.right()), self.bottom().max(other.bottom()))
    }

    /// Smaller by `x` at the left and at the right, and by `y` at the top and at the bottom.
    pub const fn inset(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)
    }

    /// Moved right by `x` and down by `y`.
    pub const fn offset(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.width, self.height)
    }
}

/// A colour with an opacity, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgba {
    /// The colour.
    pub rgb: Rgb,
    /// 255 is opaque.
    pub alpha: u8,
}

impl Rgba {
    /// The four channels, with alpha multiplied in.
    #[inline]
    pub(super) fn premultiplied(self) -> [u8; 4] {
        premultiplied([self.rgb.r, self.rgb.g, self.rgb.b, self.alpha])
    }
}

impl From<Rgb> for Rgba {
    fn from(rgb: Rgb) -> Self {
        Self { rgb, alpha: u8::MAX }
    }
}
