//! As much of TIFF as terminals meet: the uncompressed RGB that chafa sends, and the Exif data in a JPEG.

use crate::image::{Budget, Error, Pixels};

const WIDTH: usize = 256;
const HEIGHT: usize = 257;
const BITS_A_CHANNEL: usize = 258;
const COMPRESSION: usize = 259;
const COLOR_MODEL: usize = 262;
const STRIP_OFFSETS: usize = 273;
const ORIENTATION: usize = 274;
const CHANNELS: usize = 277;
const ROWS_A_STRIP: usize = 278;
const PLANES: usize = 284;
const ALPHA_KIND: usize = 338;

const ENTRY_BYTES: usize = 12;

/// A file, of which only the first directory is read.
struct Tiff<'a> {
    data: &'a [u8],
    big_endian: bool,
}

impl<'a> Tiff<'a> {
    fn new(data: &'a [u8]) -> Option<Self> {
        let big_endian = data.starts_with(b"MM\0*");
        (big_endian || data.starts_with(b"II*\0")).then_some(Self { data, big_endian })
    }

    fn number(&self, at: usize, size: usize) -> Option<usize> {
        let bytes = self.data.get(at..)?.get(..size)?.iter();
        let append = |number, byte: &u8| number << 8 | usize::from(*byte);
        Some(if self.big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    }

    /// The values of a field of whole numbers.
    fn values(&self, tag: usize) -> Option<impl Iterator<Item = usize>> {
        let directory = self.number(4, 4)?;
        let mut entries = (0..self.number(directory, 2)?).map(|index| directory + 2 + index * ENTRY_BYTES);
        let entry = entries.find(|entry| self.number(*entry, 2) == Some(tag))?;
        let size = match self.number(entry + 2, 2)? {
            3 => 2,
            4 => 4,
            _ => return None,
        };
        let count = self.number(entry + 4, 4)?;
        let first = if count <= 4 / size { entry + 8 } else { self.number(entry + 8, 4)? };
        Some((0..count).map_while(move |index| self.number(first + index * size, size)))
    }

    fn value(&self, tag: usize) -> Option<usize> {
        self.values(tag)?.next()
    }
}

pub(super) fn orientation(exif: &[u8]) -> Option<usize> {
    Tiff::new(exif)?.value(ORIENTATION)
}

pub(super) fn decode(data: &[u8], budget: &mut Budget) -> Result<Pixels, Error> {
    let tiff = Tiff::new(data).ok_or(Error::Malformed)?;
    let field = |tag| tiff.value(tag).unwrap_or(1);
    let (width, height, channels) = (field(WIDTH), field(HEIGHT), field(CHANNELS));
    // Eight bits, no compression, RGB, interleaved.
    if [BITS_A_CHANNEL, COMPRESSION, COLOR_MODEL, PLANES].map(field) != [8, 1, 2, 1]
        || !matches!(channels, 3 | 4)
    {
        return Err(Error::Malformed);
    }
    let len = budget.claim(width, height)? * channels;
    let strip_len = tiff.value(ROWS_A_STRIP).unwrap_or(height).clamp(1, height) * width * channels;
    let mut offsets = tiff.values(STRIP_OFFSETS).ok_or(Error::Malformed)?;
    let mut bytes = Vec::with_capacity(len.min(data.len()));
    while bytes.len() < len {
        let strip =
            offsets.next().and_then(|offset| data.get(offset..)?.get(..strip_len.min(len - bytes.len())));
        bytes.extend_from_slice(strip.ok_or(Error::Incomplete)?);
    }
    Ok(if channels == 4 && tiff.value(ALPHA_KIND) == Some(1) {
        // Alpha is multiplied in already.
        Pixels::new(width, bytes.as_chunks().0.to_vec())
    } else {
        Pixels::from_channels(width, channels, &bytes)
    })
}
