//! Turns one glyph into one quad: pixel for pixel, or scaled from a distance field.

use super::atlas::{Atlas, Sprite};
use super::color::{Tone, opaque};
use super::geometry::Rect;
use super::quad::{ATLAS_STEPS, Kind, Quad};
use crate::font::{Decoration, Fonts, Format, Glyph, GlyphKey, Mode};
use crate::grid::Rgb;

/// How all text of a frame is drawn. When it changes, every quad is made again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextLook {
    /// Width and height before zooming.
    pub cell: (i32, i32),
    pub zoom: f32,
    /// [`Mode::Grey`] or [`Mode::Lcd`].
    pub mode: Mode,
    pub minimum_contrast: f32,
    /// Width in pixels, and colour.
    pub outline: Option<(f32, Rgb)>,
}

impl TextLook {
    pub fn is_zoomed(&self) -> bool {
        self.zoom != 1.0
    }

    /// From the grid's left edge to a column's.
    #[inline]
    pub fn left(&self, column: usize) -> i32 {
        self.zoomed(column as i32 * self.cell.0)
    }

    /// From the grid's top edge to a row's.
    pub fn top(&self, row: usize) -> i32 {
        self.zoomed(row as i32 * self.cell.1)
    }

    #[inline]
    fn zoomed(&self, length: i32) -> i32 {
        if self.is_zoomed() { (length as f32 * self.zoom).round() as i32 } else { length }
    }
}

/// What a glyph is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    pub color: Rgb,
    pub tone: Tone,
    /// The opacity of a glyph that has colours of its own.
    pub color_alpha: u8,
}

impl Ink {
    /// With no correction for gamma: for lines, and for symbols that must match the backgrounds beside them.
    pub fn plain(color: Rgb) -> Self {
        Self { color, tone: Tone::NEUTRAL, color_alpha: u8::MAX }
    }

    pub fn on(color: Rgb, background: Rgb) -> Self {
        Self { tone: Tone::of(color, background), ..Self::plain(color) }
    }
}

/// Makes quads whose places are measured from a row's top left corner.
pub struct Brush<'a> {
    pub fonts: &'a mut Fonts,
    pub atlas: &'a mut Atlas,
    pub look: TextLook,
    /// The row's height, which zooming rounds differently from row to row.
    pub row_height: i32,
}

impl Brush<'_> {
    /// The rectangle of the cells from `start` up to `end`.
    #[inline]
    pub fn cells(&self, start: usize, end: usize) -> Rect {
        Rect::from_edges(self.look.left(start), 0, self.look.left(end), self.row_height)
    }

    #[inline(always)]
    pub fn glyph(&mut self, glyph: &Glyph, ink: Ink) -> Option<Quad> {
        if self.look.is_zoomed() {
            return self.zoomed_glyph(glyph, ink);
        }
        let sprite = self.atlas.glyph(self.fonts, glyph.key, self.look.mode, ink.tone)?;
        Some(self.unzoomed(glyph, &sprite, ink))
    }

    /// A line or cursor over `columns` cells.
    pub fn decoration(
        &mut self,
        decoration: Decoration,
        column: usize,
        columns: usize,
        color: Rgb,
    ) -> Option<Quad> {
        let key = GlyphKey::decoration(decoration, columns as u8);
        self.glyph(
            &Glyph { key, column: column as u16, columns: columns as u16, x: 0, y: 0 },
            Ink::plain(color),
        )
    }

    /// The glyph made `width` pixels bolder all round. Only outlines from a font can be.
    pub fn outline(&mut self, glyph: &Glyph, width: f32, color: Rgb) -> Option<Quad> {
        let sprite = self.atlas.glyph(self.fonts, glyph.key, Mode::Sdf, Tone::NEUTRAL)?;
        self.distance_field(glyph, &sprite, width, color)
    }

    #[inline]
    fn pen(&self, glyph: &Glyph) -> i32 {
        i32::from(glyph.column) * self.look.cell.0 + i32::from(glyph.x)
    }

    #[inline]
    fn unzoomed(&self, glyph: &Glyph, sprite: &Sprite, ink: Ink) -> Quad {
        let color = if sprite.format == Format::Color { [ink.color_alpha; 4] } else { opaque(ink.color) };
        Quad { color, ..sprite.quad }.offset(self.pen(glyph), glyph.y.into())
    }

    #[inline(never)]
    fn zoomed_glyph(&mut self, glyph: &Glyph, ink: Ink) -> Option<Quad> {
        let mode = if glyph.key.is_drawn() { self.look.mode } else { Mode::Sdf };
        let sprite = self.atlas.glyph(self.fonts, glyph.key, mode, Tone::NEUTRAL)?;
        if matches!(sprite.format, Format::Sdf { .. }) {
            return self.distance_field(glyph, &sprite, ink.tone.growth() / self.look.zoom, ink.color);
        }
        // Edges round as the cells' do, so that drawn symbols still join.
        let quad = self.unzoomed(glyph, &sprite, ink);
        let (place, cell_height) = (quad.area(), self.look.cell.1);
        let down = |y: i32| (y * self.row_height + cell_height / 2).div_euclid(cell_height);
        let (left, top) = (self.look.zoomed(place.x), down(place.y));
        let (right, bottom) = (self.look.zoomed(place.right()), down(place.bottom()));
        let place = Rect::from_edges(left, top, right.max(left + 1), bottom.max(top + 1));
        Some(if sprite.format == Format::Color { quad.between_centres() } else { quad }.moved_to(place))
    }

    /// The quad covers whole pixels, and its source takes up the fractions, so that text glides as it zooms.
    fn distance_field(&self, glyph: &Glyph, sprite: &Sprite, growth: f32, color: Rgb) -> Option<Quad> {
        let Format::Sdf { scale, spread } = sprite.format else { return None };
        let (zoom, scale, spread) = (self.look.zoom, f32::from(scale), f32::from(spread));
        let (pixels_a_texel, steps) = (zoom / scale, ATLAS_STEPS as f32);
        // From the centre of the first texel to that of the last, lest filtering read the sprites around.
        let axis = |pen: i32, ink: i32, length: i32, start: i16| {
            let origin = pen as f32 * zoom + ink as f32 * pixels_a_texel;
            let [from, to] = [0.5, length as f32 - 0.5].map(|centre| origin + centre * pixels_a_texel);
            let source =
                |pixel: f32| i32::from(start) + ((pixel - origin) / pixels_a_texel * steps).round() as i32;
            ([from.ceil() as i32, to.floor() as i32], [from.ceil(), to.floor()].map(source))
        };
        let (ink, source) = (sprite.quad.area(), sprite.quad.source);
        let ([left, right], across) = axis(self.pen(glyph), ink.x, ink.width, source[0]);
        let ([top, bottom], down) = axis(glyph.y.into(), ink.y, ink.height, source[1]);
        // The field must reach half a pixel past the edge, or its whole square would be tinted.
        let growth = growth.min(spread / scale - 0.5 / zoom);
        let edge = (127.5 * (1.0 - growth * scale / spread)).round() as u8;
        let span = (4.0 * spread / scale * zoom).round() as u8;
        let (place, source) =
            (Rect::from_edges(left, top, right, bottom), [across[0], down[0], across[1], down[1]]);
        (!place.is_empty()).then(|| Quad::new(place, source, opaque(color), Kind::Distance { edge, span }))
    }
}
