//! The picture that sixels are painted on, which grows as they arrive.
//!
//! A band is six rows high and is gone over once for each colour. It is kept column by column, so that
//! painting a sixel is one masked vector store with no branch on its bits, and turned into rows when it ends.

use crate::image::budget::MAX_SIDE;
use crate::image::{Error, Pixel, Pixels};

pub(super) const BAND_ROWS: usize = 6;
/// The most pixels in one sixel image: a 5K screen fits.
pub(super) const MAX_PIXELS: usize = 1 << 24;

/// One column of a band, padded to the size of a vector.
pub(super) type Column = [u32; 8];

/// For each sixel, all ones in the rows that it paints.
static MASKS: [Column; 64] = {
    let mut masks = [[0; 8]; 64];
    let mut index = 0;
    while index < 64 * BAND_ROWS {
        let (bits, row) = (index / BAND_ROWS, index % BAND_ROWS);
        masks[bits][row] = if bits >> row & 1 == 1 { u32::MAX } else { 0 };
        index += 1;
    }
    masks
};

/// Paints the rows of `column` that `bits` names.
#[inline(always)]
pub(super) fn paint(column: &mut Column, bits: u8, color: u32) {
    let mask = &MASKS[usize::from(bits % 64)];
    *column = std::array::from_fn(|row| column[row] & !mask[row] | color & mask[row]);
}

#[derive(Debug, Default)]
pub(super) struct Canvas {
    /// The band being painted, as wide as the picture is so far.
    pub band: Vec<Column>,
    /// The band is clear from here on.
    pub reach: usize,
    /// The band's first row.
    pub top: usize,
    /// As declared or painted so far.
    height: usize,
    max_pixels: usize,
    /// The finished bands, as far as the last that had paint, in rows of `stride` pixels.
    rows: Vec<Pixel>,
    stride: usize,
}

impl Canvas {
    pub fn new(max_pixels: usize) -> Self {
        Self { max_pixels: max_pixels.min(MAX_PIXELS), ..Self::default() }
    }

    /// How many pixels have been written.
    pub fn written(&self) -> usize {
        self.rows.len()
    }

    /// Makes the picture at least this large.
    pub fn grow(&mut self, width: usize, height: usize) -> Result<(), Error> {
        let (width, height) = (self.band.len().max(width), self.height.max(height));
        if width.max(height) > MAX_SIDE || width * height > self.max_pixels {
            return Err(Error::TooLarge);
        }
        self.band.resize(width, Column::default());
        self.height = height;
        Ok(())
    }

    pub fn next_band(&mut self) -> Result<(), Error> {
        self.end_band()?;
        self.top += BAND_ROWS;
        if self.top > MAX_SIDE + BAND_ROWS { Err(Error::TooLarge) } else { Ok(()) }
    }

    /// Moves the band's paint into the rows.
    fn end_band(&mut self) -> Result<(), Error> {
        let (width, reach) = (self.band.len(), std::mem::take(&mut self.reach));
        let painted = self.band[..reach]
            .iter()
            .fold(Column::default(), |any, column| std::array::from_fn(|row| any[row] | column[row]));
        let Some(last) = painted.iter().rposition(|row| *row != 0) else { return Ok(()) };
        self.grow(0, self.top + last + 1)?;
        if self.stride < width {
            // By more than is needed, or a picture that widens with each band is copied as often.
            self.set_stride(width.max(self.stride + self.stride / 4));
        }
        self.rows.reserve(self.height * self.stride - self.rows.len());
        self.rows.resize(self.top * self.stride, Pixel::default());
        for row in 0..=last {
            self.rows.extend(self.band[..reach].iter().map(|column| column[row].to_ne_bytes()));
            self.rows.resize((self.top + row + 1) * self.stride, Pixel::default());
        }
        self.band[..reach].fill(Column::default());
        Ok(())
    }

    /// Ends the last band, and gives the picture its full size. It is clear wherever it was not painted.
    pub fn complete(&mut self) -> Result<(), Error> {
        self.end_band()?;
        self.set_stride(self.band.len());
        self.rows.resize(self.height * self.stride, Pixel::default());
        Ok(())
    }

    /// The completed picture, unless it has no size.
    pub fn into_pixels(self) -> Option<Pixels> {
        (!self.rows.is_empty()).then(|| Pixels::new(self.stride, self.rows))
    }

    /// In place, so that memory does not double.
    fn set_stride(&mut self, stride: usize) {
        let former = std::mem::replace(&mut self.stride, stride);
        let count = self.rows.len().checked_div(former).unwrap_or(0);
        if stride < former {
            (0..count)
                .for_each(|row| self.rows.copy_within(row * former..row * former + stride, row * stride));
        }
        self.rows.resize(count * stride, Pixel::default());
        if stride > former {
            for row in (0..count).rev() {
                self.rows.copy_within(row * former..(row + 1) * former, row * stride);
                self.rows[row * stride + former..(row + 1) * stride].fill(Pixel::default());
            }
        }
    }
}
