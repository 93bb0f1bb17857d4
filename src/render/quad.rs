//! The one instance type.

use bytemuck::{Pod, Zeroable};

use super::geometry::Rect;

/// Steps of [`Quad::source`] to a texel of the atlas, whose largest size must fit an `i16`.
pub const ATLAS_STEPS: i32 = 4;
/// The same for the layers that hold images, which are smaller and may be enlarged far more.
pub const IMAGE_STEPS: i32 = 32;

/// How the fragment shader reads a quad's source. The numbers are those of `shaders/quad.frag`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Coverage of each channel, from the nearest texel of the atlas. A solid quad reads one white texel.
    Coverage,
    /// Premultiplied colour from the atlas.
    Color,
    /// A distance field from the atlas.
    Distance {
        /// The texel value on the edge of the ink.
        edge: u8,
        /// Half pixels of distance from a texel value of 0 to one of 255.
        span: u8,
    },
    /// Premultiplied colour from a layer of the image array.
    Image { layer: u8 },
}

/// A rectangle of whole pixels, filled from a texture and multiplied by a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// Left, top, right and bottom, in pixels.
    pub place: [i16; 4],
    /// The same edges in the texture, in [`ATLAS_STEPS`] or [`IMAGE_STEPS`].
    pub source: [i16; 4],
    /// Premultiplied.
    pub color: [u8; 4],
    /// The number of a [`Kind`], then its fields.
    pub kind: [u8; 4],
}

const _: () = assert!(size_of::<Quad>() == 24);

impl Quad {
    /// Edges beyond an `i16` are clamped, which only distorts what reaches far outside any window.
    #[inline]
    pub fn new(place: Rect, source: [i32; 4], color: [u8; 4], kind: Kind) -> Self {
        let kind = match kind {
            Kind::Coverage => [0; 4],
            Kind::Color => [1, 0, 0, 0],
            Kind::Distance { edge, span } => [2, edge, span, 0],
            Kind::Image { layer } => [3, layer, 0, 0],
        };
        Self { place: narrow(place.edges()), source: narrow(source), color, kind }
    }

    #[inline]
    pub fn area(&self) -> Rect {
        let [left, top, right, bottom] = self.place.map(i32::from);
        Rect::from_edges(left, top, right, bottom)
    }

    #[inline]
    pub fn offset(self, x: i32, y: i32) -> Self {
        let by = narrow([x, y, x, y]);
        Self { place: std::array::from_fn(|edge| self.place[edge].saturating_add(by[edge])), ..self }
    }

    /// With the part of its source in the atlas in which filtering reads nothing from the sprites around.
    pub fn between_centres(self) -> Self {
        let ([left, top, right, bottom], half) = (self.source, ATLAS_STEPS as i16 / 2);
        Self { source: [left + half, top + half, right - half, bottom - half], ..self }
    }

    /// Stretched over another place.
    pub fn moved_to(self, place: Rect) -> Self {
        Self { place: narrow(place.edges()), ..self }
    }

    /// The part inside `clip`. Its pixels are exactly the same unless the quad is scaled.
    #[inline]
    pub fn clipped(self, clip: Rect) -> Option<Self> {
        let (whole, part) = (self.area(), self.area().intersection(clip));
        if part.is_empty() || part == whole {
            return (!part.is_empty()).then_some(self);
        }
        let [left, top, right, bottom] = self.source.map(i32::from);
        let across = |x: i32| left + (right - left) * (x - whole.x) / whole.width;
        let down = |y: i32| top + (bottom - top) * (y - whole.y) / whole.height;
        let source = [across(part.x), down(part.y), across(part.right()), down(part.bottom())];
        Some(Self { place: narrow(part.edges()), source: narrow(source), ..self })
    }
}

#[inline]
fn narrow(edges: [i32; 4]) -> [i16; 4] {
    edges.map(|edge| edge.clamp(i16::MIN.into(), i16::MAX.into()) as i16)
}

/// The smallest rectangle around `quads`.
pub fn bounds(quads: &[Quad]) -> Rect {
    // With the far edges inverted, one vector minimum does all four.
    let flip = |[left, top, right, bottom]: [i16; 4]| [left, top, !right, !bottom];
    let least = |one: [i16; 4], other: [i16; 4]| std::array::from_fn(|edge| one[edge].min(other[edge]));
    let edges = quads.iter().map(|quad| flip(quad.place)).reduce(least).map(flip).unwrap_or_default();
    let [left, top, right, bottom] = edges.map(i32::from);
    Rect::from_edges(left, top, right, bottom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipping_moves_the_source_with_the_edges() {
        let quad = Quad::new(Rect::new(10, 20, 8, 6), [400, 40, 432, 64], [9; 4], Kind::Coverage);
        let part = quad.clipped(Rect::from_edges(13, 0, 99, 25)).unwrap();
        assert_eq!((part.place, part.source), ([13, 20, 18, 25], [412, 40, 432, 60]));
        assert_eq!(quad.clipped(Rect::new(0, 0, 99, 99)), Some(quad));
        assert_eq!(quad.clipped(Rect::new(18, 0, 99, 99)), None);
    }
}
