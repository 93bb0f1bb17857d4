//! A glyph's pixels, and the ways in which they are cut and scaled.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};

/// Checked before any memory is taken: a small file can state any size.
const MAX_PNG_PIXELS: u64 = 8192 * 8192;

/// What a bitmap's bytes mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// One byte of linear coverage a pixel.
    #[default]
    Mask,
    /// Linear coverage of the red, green and blue subpixels, then of the whole pixel.
    Lcd,
    /// Premultiplied sRGB red, green, blue and alpha.
    Color,
    /// One byte a texel: `(byte / 255 - 0.5) * 2 * spread` is the distance in texels, positive inside.
    Sdf {
        /// Texels to a pixel. The bitmap's size and place are in texels.
        scale: u8,
        /// The greatest distance held, in texels; also the margin around the ink.
        spread: u8,
    },
}

impl Format {
    /// Bytes a pixel.
    pub fn channels(self) -> usize {
        match self {
            Self::Mask | Self::Sdf { .. } => 1,
            Self::Lcd | Self::Color => 4,
        }
    }
}

/// A rasterized glyph. One with no ink has no width and no height.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmap {
    /// What `data` means.
    pub format: Format,
    /// From the cell's left edge to the bitmap's.
    pub left: i32,
    /// From the cell's top edge down to the bitmap's.
    pub top: i32,
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// The rows, from the top down, with no padding.
    pub data: Vec<u8>,
}

impl Bitmap {
    /// A bitmap with no ink yet, at the cell's corner.
    pub(super) fn blank(format: Format, width: u32, height: u32) -> Self {
        let data = vec![0; width as usize * height as usize * format.channels()];
        Self { format, left: 0, top: 0, width, height, data }
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.data.is_empty()
    }

    /// Decodes a PNG to [`Format::Color`], but with straight alpha until [`Self::premultiplied`]:
    /// a packed BMFont page keeps unrelated glyphs in each channel.
    pub(super) fn from_png(bytes: &[u8]) -> Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info()?;
        let (width, height) = reader.info().size();
        ensure!(
            u64::from(width) * u64::from(height) <= MAX_PNG_PIXELS,
            "{width}x{height} pixels is too large"
        );
        let mut data = vec![0; reader.output_buffer_size().context("too large")?];
        if reader.next_frame(&mut data)?.color_type == png::ColorType::GrayscaleAlpha {
            data = data.chunks_exact(2).flat_map(|pixel| [pixel[0], pixel[0], pixel[0], pixel[1]]).collect();
        }
        Ok(Self { format: Format::Color, left: 0, top: 0, width, height, data })
    }

    pub(super) fn premultiplied(mut self) -> Self {
        for pixel in self.data.as_chunks_mut().0 {
            *pixel = crate::image::premultiplied(*pixel);
        }
        self
    }

    pub(super) fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.data.chunks_exact((self.width as usize * self.format.channels()).max(1))
    }

    /// A part, which keeps its place. `None` if it reaches outside.
    pub(super) fn cropped(&self, x: u32, y: u32, width: u32, height: u32) -> Option<Self> {
        if x + width > self.width || y + height > self.height {
            return None;
        }
        let bytes = x as usize * self.format.channels()..(x + width) as usize * self.format.channels();
        let rows: Vec<_> =
            self.rows().skip(y as usize).take(height as usize).map(|row| &row[bytes.clone()]).collect();
        let (left, top) = (self.left + x as i32, self.top + y as i32);
        Some(Self { format: self.format, left, top, width, height, data: rows.concat() })
    }

    /// Without the empty rows and columns around the ink, which would cost atlas space and fill rate.
    pub(super) fn trimmed(&self) -> Self {
        let channels = self.format.channels();
        let (mut left, mut right, mut top, mut bottom) = (u32::MAX, 0, u32::MAX, 0);
        for (y, row) in (0..).zip(self.rows()) {
            let inked = |byte: &u8| *byte != 0;
            if let (Some(first), Some(last)) = (row.iter().position(inked), row.iter().rposition(inked)) {
                (left, right) =
                    (left.min((first / channels) as u32), right.max((last / channels) as u32 + 1));
                (top, bottom) = (top.min(y), y + 1);
            }
        }
        if bottom == 0 {
            return Self::default();
        }
        self.cropped(left, top, right - left, bottom - top).unwrap_or_default()
    }

    /// With each pixel, and the distance from the origin, repeated `times` over.
    pub(super) fn magnified(self, times: u32) -> Self {
        let mut data = Vec::with_capacity(self.data.len() * (times * times) as usize);
        for row in self.rows() {
            let start = data.len();
            data.extend(
                row.chunks_exact(self.format.channels()).flat_map(|pixel| pixel.repeat(times as usize)),
            );
            let line = start..data.len();
            (1..times).for_each(|_| data.extend_from_within(line.clone()));
        }
        let (left, top) = (self.left * times as i32, self.top * times as i32);
        Self { left, top, width: self.width * times, height: self.height * times, data, ..self }
    }

    /// At another size: averaged by area when reducing, and interpolated when enlarging.
    pub(super) fn resized(&self, width: u32, height: u32) -> Self {
        let channels = self.format.channels();
        let stride = self.width as usize * channels;
        let across = footprints(self.width, width);
        let mut data = Vec::with_capacity((width * height) as usize * channels);
        let mut line = vec![0.0; stride];
        for rows in footprints(self.height, height) {
            line.fill(0.0);
            for (y, weight) in rows {
                for (sum, &byte) in line.iter_mut().zip(&self.data[y * stride..]) {
                    *sum += f32::from(byte) * weight;
                }
            }
            for columns in &across {
                data.extend((0..channels).map(|channel| {
                    let sum: f32 =
                        columns.iter().map(|&(x, weight)| line[x * channels + channel] * weight).sum();
                    (sum + 0.5) as u8
                }));
            }
        }
        Self { format: self.format, left: 0, top: 0, width, height, data }
    }
}

/// For each of `to` pixels, which of `from` pixels it takes, and how much of each.
fn footprints(from: u32, to: u32) -> Vec<Vec<(usize, f32)>> {
    let step = from as f32 / to as f32;
    let footprint = |index: u32| {
        let (middle, reach) = ((index as f32 + 0.5) * step, step.max(1.0) / 2.0);
        let (start, end) = ((middle - reach).max(0.0), (middle + reach).min(from as f32));
        let share = |pixel: usize| (end.min(pixel as f32 + 1.0) - start.max(pixel as f32)) / (end - start);
        (start as usize..end.ceil() as usize).map(|pixel| (pixel, share(pixel))).collect()
    };
    (0..to).map(footprint).collect()
}
