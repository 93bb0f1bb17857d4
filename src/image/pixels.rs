//! A decoded picture.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

static LAST_ID: AtomicU64 = AtomicU64::new(0);

/// Red, green, blue and alpha, in sRGB, with the colours multiplied by alpha.
pub type Pixel = [u8; 4];

/// A picture of at least one pixel. It never changes: an edit makes another, with another id.
pub struct Pixels {
    id: u64,
    width: usize,
    /// Row after row from the top, with no padding.
    data: Vec<Pixel>,
}

impl Pixels {
    /// A picture from whole rows of `width` pixels.
    pub fn new(width: usize, data: Vec<Pixel>) -> Self {
        assert!(!data.is_empty() && data.len().is_multiple_of(width));
        Self { id: LAST_ID.fetch_add(1, Ordering::Relaxed) + 1, width, data }
    }

    /// Names this picture among all that the process ever makes.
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

    /// The pixels, row after row from the top.
    pub fn data(&self) -> &[Pixel] {
        &self.data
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
