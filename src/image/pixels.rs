//! A decoded picture.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

static LAST_ID: AtomicU64 = AtomicU64::new(0);

/// Opacity is tested for this many pixels at once, with no branch among them.
const OPACITY_RUN: usize = 256;

/// Red, green, blue and alpha, in sRGB, with the colours multiplied by alpha.
pub type Pixel = [u8; 4];

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// The left edge.
    pub x: usize,
    /// The top edge.
    pub y: usize,
    /// Pixels across.
    pub width: usize,
    /// Pixels down.
    pub height: usize,
}

/// How one picture is put onto another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// In front of it.
    Over,
    /// Behind it.
    Under,
    /// In its place.
    Replace,
}

/// A picture of at least one pixel.
#[derive(Clone)]
pub struct Pixels {
    id: u64,
    width: usize,
    /// Row after row from the top, with no padding.
    data: Vec<Pixel>,
}

impl Pixels {
    /// A picture from whole rows of `width` pixels.
    pub fn new(width: usize, mut data: Vec<Pixel>) -> Self {
        assert!(!data.is_empty() && data.len().is_multiple_of(width));
        // The quota counts pixels, so no more than those may be held.
        data.shrink_to_fit();
        Self { id: new_id(), width, data }
    }

    /// A picture from whole rows of what [`append_pixels`] takes.
    pub(super) fn from_channels(width: usize, channels: usize, bytes: &[u8]) -> Self {
        let mut data = Vec::new();
        append_pixels(&mut data, channels, bytes);
        Self::new(width, data)
    }

    /// Names this content among all that the process ever makes: an edit changes it.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Pixels across.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Pixels down.
    pub fn height(&self) -> usize {
        self.data.len() / self.width
    }

    /// All of the picture.
    pub fn region(&self) -> Region {
        Region { x: 0, y: 0, width: self.width, height: self.height() }
    }

    /// The pixels, row after row from the top.
    pub fn data(&self) -> &[Pixel] {
        &self.data
    }

    /// Whether nothing shows through.
    pub fn is_opaque(&self) -> bool {
        self.data.chunks(OPACITY_RUN).all(all_opaque)
    }

    /// A copy of `region`, which must lie within the picture and not be empty.
    pub fn cropped(&self, region: Region) -> Self {
        Self::new(region.width, self.rows(region).flatten().copied().collect())
    }

    /// Puts `region` of `source`, which must lie within it, at `x` and `y`. What overhangs is left out.
    pub fn compose(&mut self, (x, y): (usize, usize), source: &Self, region: Region, blend: Blend) {
        self.id = new_id();
        let rows = self.data.chunks_mut(self.width).skip(y);
        for (row, source) in rows.zip(source.rows(region)) {
            let pairs = row.get_mut(x..).unwrap_or_default().iter_mut().zip(source);
            match blend {
                Blend::Over => pairs.for_each(|(pixel, source)| *pixel = over(*source, *pixel)),
                Blend::Under => pairs.for_each(|(pixel, source)| *pixel = over(*pixel, *source)),
                Blend::Replace => pairs.for_each(|(pixel, source)| *pixel = *source),
            }
        }
    }

    fn rows(&self, Region { x, y, width, height }: Region) -> impl Iterator<Item = &[Pixel]> {
        self.data.chunks(self.width).skip(y).take(height).map(move |row| &row[x..x + width])
    }

    /// The picture at half the size, rounded up, each pixel the mean of four. Bilinear filtering alone skips
    /// pixels when it shrinks by more than that.
    pub fn halved(&self) -> Self {
        let width = self.width.div_ceil(2);
        let mut data = Vec::with_capacity(width * self.height().div_ceil(2));
        for rows in self.data.chunks(2 * self.width) {
            let (upper, lower) = (&rows[..self.width], &rows[rows.len() - self.width..]);
            let ((upper_pairs, upper_odd), (lower_pairs, lower_odd)) = (upper.as_chunks(), lower.as_chunks());
            data.extend(upper_pairs.iter().zip(lower_pairs).map(|(&[a, b], &[c, d])| mean([a, b, c, d])));
            data.extend(upper_odd.iter().zip(lower_odd).map(|(&a, &b)| mean([a, a, b, b])));
        }
        Self::new(width, data)
    }
}

/// Appends grey, grey and alpha, RGB or RGBA, by the number of `channels`. Alpha is not yet multiplied in.
pub(super) fn append_pixels(pixels: &mut Vec<Pixel>, channels: usize, bytes: &[u8]) {
    match channels {
        1 => pixels.extend(bytes.iter().map(|&grey| [grey, grey, grey, u8::MAX])),
        2 => pixels.extend(
            bytes.as_chunks().0.iter().map(|&[grey, alpha]| premultiplied([grey, grey, grey, alpha])),
        ),
        3 => pixels.extend(bytes.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX])),
        _ => {
            pixels.reserve(bytes.len() / size_of::<Pixel>());
            for run in bytes.as_chunks().0.chunks(OPACITY_RUN) {
                if all_opaque(run) {
                    pixels.extend_from_slice(run);
                } else {
                    pixels.extend(run.iter().copied().map(premultiplied));
                }
            }
        }
    }
}

fn new_id() -> u64 {
    LAST_ID.fetch_add(1, Ordering::Relaxed) + 1
}

fn all_opaque(pixels: &[Pixel]) -> bool {
    pixels.iter().fold(u32::MAX, |all, pixel| all & u32::from_le_bytes(*pixel)) >> 24 == 0xff
}

/// `value * share / 255`, rounded, in a form that vectorizes.
fn scaled(value: u8, share: u8) -> u8 {
    let product = u16::from(value) * u16::from(share) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// The pixel for red, green, blue and an alpha that is not yet multiplied in.
pub fn premultiplied([red, green, blue, alpha]: [u8; 4]) -> Pixel {
    [scaled(red, alpha), scaled(green, alpha), scaled(blue, alpha), alpha]
}

fn over(front: Pixel, back: Pixel) -> Pixel {
    std::array::from_fn(|channel| front[channel].saturating_add(scaled(back[channel], !front[3])))
}

fn mean(pixels: [Pixel; 4]) -> Pixel {
    std::array::from_fn(|channel| {
        ((pixels.iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>() + 2) / 4) as u8
    })
}

impl PartialEq for Pixels {
    /// Whether the two are the same picture, which is not whether they look alike.
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Pixels {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Pixels #{} ({}x{})", self.id, self.width, self.height())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scaling_rounds_to_the_nearest() {
        for (value, share) in (0..=255).flat_map(|value| (0..=255).map(move |share| (value, share))) {
            assert_eq!(scaled(value, share), (f64::from(value) * f64::from(share) / 255.0).round() as u8);
        }
    }

    #[test]
    fn halving_takes_no_colour_from_clear_pixels_and_keeps_an_odd_edge() {
        let pixels = Pixels::from_channels(3, 4, &[200, 0, 0, 255, 0, 255, 0, 0, 1, 2, 3, 255]);
        assert_eq!(pixels.halved().data(), [[100, 0, 0, 128], [1, 2, 3, 255]]);
    }

    #[test]
    fn composing_clips_and_changes_the_id() {
        let (mut canvas, patch) =
            (Pixels::new(2, vec![[0, 0, 200, 255]; 2]), Pixels::new(2, vec![[128, 0, 0, 128]; 4]));
        let former = canvas.id();
        canvas.compose((1, 0), &patch, patch.region(), Blend::Over);
        canvas.compose((9, 0), &patch, patch.region(), Blend::Replace);
        assert_eq!(canvas.data(), [[0, 0, 200, 255], [128, 0, 100, 255]]);
        assert_ne!(canvas.id(), former);
    }
}
