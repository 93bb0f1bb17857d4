//! Where each glyph lies in the texture, and what has yet to be uploaded to it.

use etagere::{BucketedAtlasAllocator, size2};
use rustc_hash::FxHashMap;

use super::color::{Tone, to_byte};
use super::geometry::Rect;
use super::quad::{ATLAS_STEPS, Kind, Quad};
use crate::font::{Bitmap, Fonts, Format, GlyphKey, Mode};
use crate::image::Pixel;

/// Holds a few hundred glyphs of the usual size, in 256 KiB.
const FIRST_SIDE: i32 = 256;
/// 64 MiB, and twice the pixels of a 4K screen, so that one screenful always fits.
const LARGEST_SIDE: i32 = 4096;

/// A picture in the atlas.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub format: Format,
    /// Draws it in white, a texel to a pixel, placed from the cell's corner.
    pub quad: Quad,
}

/// Grows by doubling. At its largest it is emptied and refilled with what shows, which costs one screenful
/// of rasterizing for at least one screenful of new glyphs, and nothing for each use of a glyph.
pub struct Atlas {
    allocator: BucketedAtlasAllocator,
    largest_side: i32,
    /// `None` for what has no ink, or could never fit.
    sprites: FxHashMap<(GlyphKey, Mode, Tone), Option<Sprite>>,
    /// By radius.
    discs: FxHashMap<i32, Sprite>,
    /// The centre of a white texel, as a quad holds it.
    white: [i32; 4],
    /// The places of the pictures not yet uploaded, whose texels follow one another in `new_texels`.
    new_places: Vec<Rect>,
    new_texels: Vec<Pixel>,
    overflowed: bool,
}

impl Atlas {
    pub fn new(max_texture_side: i32) -> Self {
        let mut atlas = Self {
            allocator: BucketedAtlasAllocator::new(size2(FIRST_SIDE, FIRST_SIDE)),
            largest_side: LARGEST_SIDE.min(max_texture_side),
            sprites: FxHashMap::default(),
            discs: FxHashMap::default(),
            white: [0; 4],
            new_places: Vec::new(),
            new_texels: Vec::new(),
            overflowed: false,
        };
        let dot = Bitmap { width: 1, height: 1, data: vec![u8::MAX], ..Bitmap::default() };
        let dot = atlas.insert(&dot, Tone::NEUTRAL).expect("an empty atlas has room");
        atlas.white = dot.quad.between_centres().source.map(i32::from);
        atlas
    }

    /// Evicts everything. Quads made before this must not be drawn after it.
    pub fn clear(&mut self) {
        *self = Self::new(self.largest_side);
    }

    /// The width and height that the texture must have.
    pub fn side(&self) -> i32 {
        self.allocator.size().width
    }

    /// How many glyphs it knows.
    pub fn count(&self) -> usize {
        self.sprites.len()
    }

    /// Whether a picture found no room since the last call.
    pub fn take_overflow(&mut self) -> bool {
        std::mem::take(&mut self.overflowed)
    }

    /// Hands over each picture added since the last call.
    pub fn take_uploads(&mut self, mut upload: impl FnMut(Rect, &[Pixel])) {
        let mut rest = &std::mem::take(&mut self.new_texels)[..];
        for place in self.new_places.drain(..) {
            let texels;
            (texels, rest) = rest.split_at((place.width * place.height) as usize);
            upload(place, texels);
        }
    }

    /// A quad of one colour.
    #[inline]
    pub fn solid(&self, place: Rect, color: [u8; 4]) -> Quad {
        Quad::new(place, self.white, color, Kind::Coverage)
    }

    /// A glyph, rasterized now if it is new.
    #[inline(always)]
    pub fn glyph(&mut self, fonts: &mut Fonts, key: GlyphKey, mode: Mode, tone: Tone) -> Option<Sprite> {
        match self.sprites.get(&(key, mode, tone)) {
            Some(known) => *known,
            None => self.add_glyph(fonts, key, mode, tone),
        }
    }

    #[cold]
    fn add_glyph(&mut self, fonts: &mut Fonts, key: GlyphKey, mode: Mode, tone: Tone) -> Option<Sprite> {
        // A colour glyph is the same in every mode and tone, so it is also filed under the plainest.
        let plainest = (key, Mode::Grey, Tone::NEUTRAL);
        let is_color = |sprite: &Sprite| sprite.format == Format::Color;
        let mut sprite = self.sprites.get(&plainest).copied().flatten().filter(is_color);
        if sprite.is_none() && !self.overflowed {
            sprite = self.insert(&fonts.rasterize(key, mode), tone);
        }
        if sprite.as_ref().is_some_and(is_color) {
            self.sprites.insert(plainest, sprite);
        }
        if !self.overflowed {
            self.sprites.insert((key, mode, tone), sprite);
        }
        sprite
    }

    /// A filled circle, whose quarters are the corners of rounded rectangles.
    pub fn disc(&mut self, radius: i32) -> Option<Sprite> {
        if let Some(known) = self.discs.get(&radius) {
            return Some(*known);
        }
        let from_centre = || (-radius..radius).map(|pixel| pixel as f32 + 0.5);
        let coverage = |x: f32, y: f32| to_byte((radius as f32 + 0.5 - x.hypot(y)).clamp(0.0, 1.0));
        let data = from_centre().flat_map(|y| from_centre().map(move |x| coverage(x, y))).collect();
        let side = 2 * radius as u32;
        let sprite =
            self.insert(&Bitmap { width: side, height: side, data, ..Bitmap::default() }, Tone::NEUTRAL)?;
        self.discs.insert(radius, sprite);
        Some(sprite)
    }

    fn insert(&mut self, bitmap: &Bitmap, tone: Tone) -> Option<Sprite> {
        let ink = Rect::new(bitmap.left, bitmap.top, bitmap.width as i32, bitmap.height as i32);
        // Past half the side, a picture might find no room even in an atlas that holds little else.
        if ink.is_empty() || ink.width > self.largest_side || ink.height > self.largest_side / 2 {
            return None;
        }
        let corner = loop {
            match self.allocator.allocate(size2(ink.width, ink.height)) {
                Some(allocation) => break allocation.rectangle.min,
                None if self.side() * 2 <= self.largest_side => {
                    self.allocator.grow(self.allocator.size() * 2)
                }
                None => {
                    self.overflowed = true;
                    return None;
                }
            }
        };
        let place = Rect { x: corner.x, y: corner.y, ..ink };
        self.new_places.push(place);
        let curve = tone.curve();
        let corrected = |coverage: u8| curve[usize::from(coverage)];
        let (bytes, texels) = (bitmap.data.iter(), bitmap.data.as_chunks().0);
        match bitmap.format {
            Format::Mask => self.new_texels.extend(bytes.map(|&coverage| [corrected(coverage); 4])),
            Format::Lcd => self.new_texels.extend(texels.iter().map(|texel| texel.map(corrected))),
            Format::Color => self.new_texels.extend(texels),
            Format::Sdf { .. } => self.new_texels.extend(bytes.map(|&distance| [distance; 4])),
        }
        let kind = if bitmap.format == Format::Color { Kind::Color } else { Kind::Coverage };
        let source = place.edges().map(|edge| edge * ATLAS_STEPS);
        Some(Sprite { format: bitmap.format, quad: Quad::new(ink, source, [u8::MAX; 4], kind) })
    }
}
