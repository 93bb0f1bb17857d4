//! Fonts stored as pixels, which stay exact because they are magnified only by whole numbers.

use harfrust::Font;
use harfrust::font::glyph::bitmap::{BitmapGlyph, Origin, Pixels, Strike};
use skrifa::raw::TableProvider;

use super::bmfont::BmFont;
use super::{Ink, Line, Run, Shaped, Shaping, compose, is_ignorable, nominal};
use crate::font::{Bitmap, Format};

pub enum PixelFont {
    /// A bitmap-only OpenType font, with a strike for each of several sizes.
    Strikes(Font),
    Baked(BmFont),
}

impl PixelFont {
    pub fn glyph(&self, character: char) -> Option<u16> {
        match self {
            Self::Strikes(font) => nominal(font, character),
            Self::Baked(font) => font.glyph(character),
        }
    }

    pub fn line(&self, size: f32) -> Line {
        let (em, ascent, descent, times) = match self {
            Self::Strikes(font) => strike(font, size).map_or((1, 1, 0, 1), |(strike, times)| {
                let (ascent, descent) = strike_extent(font, strike.ppem());
                (strike.ppem().into(), ascent, descent, times)
            }),
            Self::Baked(font) => (font.size, font.base, font.line_height - font.base, times(font.size, size)),
        };
        let pixels = |length: i32| (length * times as i32) as f32;
        let sample = ('0'..='~').find_map(|character| self.glyph(character));
        let height = |letter| Some(self.ink(self.glyph(letter)?, size)?.top);
        Line {
            size: pixels(em),
            advance: sample.map_or(0.0, |id| self.advance(id, size)),
            ascent: pixels(ascent),
            descent: pixels(descent),
            gap: 0.0,
            underline: None,
            x_height: height('x'),
            cap_height: height('H'),
        }
    }

    pub fn advance(&self, id: u16, size: f32) -> f32 {
        let advance = match self {
            Self::Strikes(font) => strike(font, size)
                .and_then(|(strike, times)| Some(strike.get(id.into())?.h_advance()? as f32 * times as f32)),
            Self::Baked(font) => {
                font.advance(id).map(|advance| advance as f32 * times(font.size, size) as f32)
            }
        };
        advance.unwrap_or(0.0)
    }

    /// A glyph as stored, placed from its origin on the baseline, and how many times to magnify it.
    pub fn bitmap(&self, id: u16, size: f32) -> Option<(Bitmap, u32)> {
        match self {
            Self::Strikes(font) => {
                let (strike, times) = strike(font, size)?;
                Some((strike_bitmap(&strike.get(id.into())?)?, times))
            }
            Self::Baked(font) => Some((font.bitmap(id)?, times(font.size, size))),
        }
    }

    pub fn ink(&self, id: u16, size: f32) -> Option<Ink> {
        let (bitmap, times) = self.bitmap(id, size)?;
        let (bitmap, times) = (bitmap.trimmed(), times as f32);
        Some(Ink {
            left: bitmap.left as f32 * times,
            top: -bitmap.top as f32 * times,
            width: bitmap.width as f32 * times,
            height: bitmap.height as f32 * times,
        })
    }

    /// These fonts have no shaping rules: a glyph for each character, marks struck over their base.
    pub fn shape(&self, run: Run, size: f32) -> Vec<Shaped> {
        let mut glyphs: Vec<Shaped> = Vec::new();
        let mut base = None;
        for (cluster, character) in run.text.char_indices().filter(|&(_, character)| !is_ignorable(character))
        {
            let merged =
                base.and_then(|base| compose(base, character)).and_then(|c| Some((c, self.glyph(c)?)));
            match (glyphs.last_mut(), merged, self.glyph(character)) {
                (Some(last), Some((merged, id)), _) => (last.id, base) = (id, Some(merged)),
                (Some(&mut last), None, Some(id))
                    if crate::unicode::Properties::of(character).width() == 0 =>
                {
                    glyphs.push(Shaped { id, advance: 0.0, x: -self.advance(id, size), ..last });
                    base = None;
                }
                (last, _, Some(id)) => {
                    if let (Self::Baked(font), Some(last), Shaping::Label) = (self, last, run.shaping) {
                        last.advance += font.kerning(last.id, id) as f32 * times(font.size, size) as f32;
                    }
                    glyphs.push(Shaped { id, cluster, advance: self.advance(id, size), x: 0.0, y: 0.0 });
                    base = Some(character);
                }
                _ => base = None,
            }
        }
        glyphs
    }
}

/// The whole number of times that `em` pixels come nearest to `size`.
fn times(em: i32, size: f32) -> u32 {
    ((size / em as f32).round() as u32).max(1)
}

/// The strike and magnification that come nearest to `size`. Of equals, the one least magnified.
fn strike(font: &Font, size: f32) -> Option<(Strike<'_>, u32)> {
    let choices = font.bitmap_strikes().iter().filter(|strike| strike.ppem() > 0).map(|strike| {
        let times = times(strike.ppem().into(), size);
        (strike, times)
    });
    choices.min_by_key(|(strike, times)| {
        (((f32::from(strike.ppem()) * *times as f32 - size).abs() * 64.0) as u32, *times)
    })
}

/// A strike's ascent and descent.
fn strike_extent(font: &Font, ppem: u16) -> (i32, i32) {
    let stated = font.tables().eblc().ok().and_then(|eblc| {
        let line = eblc.bitmap_sizes().iter().find(|size| u16::from(size.ppem_y()) == ppem)?.hori();
        Some((i32::from(line.ascender()), i32::from(line.descender()).abs()))
    });
    let ppem = i32::from(ppem);
    stated.filter(|(ascent, descent)| ascent + descent > 0).unwrap_or((ppem - ppem / 5, ppem / 5))
}

/// Decodes a glyph of a strike, placed from its origin on the baseline.
pub fn strike_bitmap(glyph: &BitmapGlyph) -> Option<Bitmap> {
    let mut bitmap = match glyph.pixels() {
        Pixels::Png(png) => Bitmap::from_png(png).ok()?.premultiplied(),
        Pixels::Bgra(pixels) => {
            let data = pixels.data().chunks_exact(4).flat_map(|bgra| [bgra[2], bgra[1], bgra[0], bgra[3]]);
            Bitmap { data: data.collect(), ..Bitmap::blank(Format::Color, pixels.width(), pixels.height()) }
        }
        Pixels::Mask(mask) => {
            let mut bitmap = Bitmap::blank(Format::Mask, mask.width(), mask.height());
            mask.decode_into(&mut bitmap.data).then_some(bitmap)?
        }
    };
    bitmap.left = glyph.inner_x_bearing();
    bitmap.top = match glyph.origin() {
        Origin::TopLeft => -glyph.inner_y_bearing(),
        Origin::BottomLeft => -glyph.inner_y_bearing() - bitmap.height as i32,
    };
    Some(bitmap)
}
