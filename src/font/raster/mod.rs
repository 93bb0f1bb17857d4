//! A face's glyph to pixels.

mod colr;
mod outline;
mod path;
mod sdf;

use super::face::{Face, Kind, OpenType, Synthesis, strike_bitmap};
use super::glyph::{FaceGlyph, Fit};
use super::{Bitmap, Format, Metrics, Mode};
use crate::config::{Hinting, Subpixel};
use outline::Outlines;
use path::Path;

/// No bitmap is made that is wider or taller. A damaged font can state any size.
const MAX_SIDE: u32 = 4096;
/// The slope of a synthesized italic: about 12 degrees.
const SLANT: f32 = 0.21;
/// A distance field has at least this many texels to the em, which keeps corners sharp as it is enlarged.
const FIELD_EM: f32 = 40.0;
/// Spreads each subpixel over its neighbours so that the three colours stay in balance, in 256ths.
const LCD_FILTER: [u32; 5] = [8, 77, 86, 77, 8];

pub struct Rasterizer {
    outlines: Outlines,
    subpixel: Subpixel,
    /// A distance field's texels to a pixel, and its reach in texels.
    field: (u8, u8),
}

impl Rasterizer {
    pub fn new(hinting: Hinting, subpixel: Subpixel) -> Self {
        Self { outlines: Outlines::new(hinting), subpixel, field: (1, 1) }
    }

    /// Prepares for another size, with fields that reach past an outline `outline` pixels wide.
    pub fn resize(&mut self, metrics: &Metrics, outline: f32) {
        let scale = (FIELD_EM / metrics.size).ceil().clamp(1.0, 4.0);
        self.field = (scale as u8, ((outline + 1.5) * scale).ceil().max(4.0) as u8);
    }

    pub fn has_subpixels(&self) -> bool {
        matches!(self.subpixel, Subpixel::Rgb | Subpixel::Bgr)
    }

    pub fn glyph(&mut self, face: &Face, glyph: FaceGlyph, metrics: &Metrics, mode: Mode) -> Option<Bitmap> {
        let font = match &face.kind {
            Kind::Scalable(font) => font,
            Kind::Pixel(font) => {
                let (bitmap, times) = font.bitmap(glyph.id, metrics.size)?;
                let bitmap = restyled(bitmap, face.synthesis());
                let mut bitmap =
                    (bitmap.width.max(bitmap.height) * times <= MAX_SIDE).then(|| bitmap.magnified(times))?;
                bitmap.top += metrics.baseline as i32;
                return Some(self.pixels(bitmap, mode));
            }
        };
        let fraction = |part: u8| f32::from(part) / f32::from(Fit::WHOLE);
        let (phase, stretch, size, hinted) = match glyph.fit {
            Fit::Cells(columns) => return emoji(font, glyph.id, columns, metrics),
            Fit::Pen { phase, width } => (phase, fraction(width), metrics.size, true),
            Fit::Shrunk { phase, size } => (phase, 1.0, metrics.size * fraction(size), false),
        };
        let mut path = self.outlines.get(font, glyph, size, hinted)?;
        let Synthesis { bold, italic } = face.synthesis();
        if bold {
            // Upward only by whole pixels, to keep what hinting aligned.
            path.embolden((size / 44.0).max(0.3), (size / 64.0).floor());
        }
        // Slanting about the middle of the letters keeps them over their cell.
        let (slant, pivot) = if italic { (SLANT, size * 0.3) } else { (0.0, 0.0) };
        let origin = (f32::from(phase) / f32::from(Fit::PHASES), metrics.baseline as f32);
        path.map(|x, y| (origin.0 + x * stretch + (y - pivot) * slant, origin.1 - y));

        // Where contours overlap, as those of variable fonts do, a pixel's coverage is counted twice.
        let samples = if font.font.axes().is_empty() || size > 48.0 { 1 } else { 4 };
        match mode {
            Mode::Lcd if self.has_subpixels() => Some(self.lcd(path, samples)?.trimmed()),
            Mode::Grey | Mode::Lcd => Some(path.coverage(1, 0, samples)?.trimmed()),
            Mode::Sdf => {
                let scale = f32::from(self.field.0);
                path.map(|x, y| (x * scale, y * scale));
                Some(sdf::field(&path.coverage(1, 0, 1)?.trimmed(), self.field.0, self.field.1))
            }
        }
    }

    /// Finishes a glyph that began as pixels.
    pub fn pixels(&self, bitmap: Bitmap, mode: Mode) -> Bitmap {
        let bitmap = bitmap.trimmed();
        if mode == Mode::Sdf && bitmap.format == Format::Mask {
            sdf::field(&bitmap.magnified(self.field.0.into()), self.field.0, self.field.1)
        } else {
            bitmap
        }
    }

    fn lcd(&self, path: Path, samples: u32) -> Option<Bitmap> {
        // The margin of a pixel holds what the filter spreads.
        let subpixels = path.coverage(3, 1, samples)?;
        let mut data = Vec::with_capacity(subpixels.data.len() / 3 * 4);
        for row in subpixels.rows() {
            let filtered = |at: usize| {
                let taps = LCD_FILTER.iter().zip(0..).filter_map(|(weight, tap)| {
                    Some(weight * u32::from(*row.get((at + tap).checked_sub(2)?)?))
                });
                ((taps.sum::<u32>() + 128) / 256) as u8
            };
            for at in (0..row.len()).step_by(3) {
                let [left, middle, right] = [at, at + 1, at + 2].map(filtered);
                let (red, blue) = if self.subpixel == Subpixel::Bgr { (right, left) } else { (left, right) };
                data.extend([
                    red,
                    middle,
                    blue,
                    ((u16::from(left) + u16::from(middle) + u16::from(right) + 1) / 3) as u8,
                ]);
            }
        }
        Some(Bitmap { format: Format::Lcd, width: subpixels.width / 3, data, ..subpixels })
    }
}

/// A colour glyph, as large as fits in `columns` cells and centred in them.
fn emoji(font: &OpenType, id: u16, columns: u8, metrics: &Metrics) -> Option<Bitmap> {
    let room = (metrics.span(columns), metrics.cell_height as f32);
    let mut bitmap = colr::paint(font, id, room).or_else(|| {
        // Reducing a strike well above the size wanted is sharper than reducing one just above it.
        let stored =
            strike_bitmap(&font.font.bitmap_strikes().select_bitmap(id.into(), Some(room.1 * 2.0))?)?;
        let scale = (room.0 / stored.width as f32).min(room.1 / stored.height as f32);
        let [width, height] =
            [stored.width, stored.height].map(|side| ((side as f32 * scale).round() as u32).max(1));
        (!stored.is_empty()).then(|| stored.resized(width, height))
    })?;
    bitmap.left = (room.0 as i32 - bitmap.width as i32) / 2;
    bitmap.top = (room.1 as i32 - bitmap.height as i32) / 2;
    Some(bitmap.trimmed())
}

/// Makes a mask bold by striking it twice, and italic by shifting its rows, so that its pixels stay whole.
fn restyled(mask: Bitmap, Synthesis { bold, italic }: Synthesis) -> Bitmap {
    if mask.format != Format::Mask || mask.is_empty() || !(bold || italic) {
        return mask;
    }
    let shift =
        |row: u32| if italic { (-(mask.top + row as i32) as f32 * SLANT).round() as i32 - 1 } else { 0 };
    let least = shift(mask.height - 1);
    let width = mask.width + (shift(0) - least) as u32 + u32::from(bold);
    let mut result =
        Bitmap { left: mask.left + least, top: mask.top, ..Bitmap::blank(Format::Mask, width, mask.height) };
    for ((y, from), to) in (0..).zip(mask.rows()).zip(result.data.chunks_exact_mut(width as usize)) {
        for strike in 0..=usize::from(bold) {
            for (to, from) in to[(shift(y) - least) as usize + strike..].iter_mut().zip(from) {
                *to = to.saturating_add(*from);
            }
        }
    }
    result
}
