//! Image formats. Each decoder asks the budget before it takes memory for pixels.

mod gif;
mod inflate;
mod jpeg;
mod png;
mod stream;
mod tiff;

pub use stream::{Format, StreamDecoder};

use super::{Animation, Budget, Error, Sink};

/// Decodes a PNG, JPEG, GIF or uncompressed TIFF file. An animation starts at `now`, in milliseconds.
pub fn decode_file(data: &[u8], budget: &mut Budget, now: u64) -> Result<Animation, Error> {
    match data {
        [0x89, b'P', b'N', b'G', ..] => {
            let mut decoder = png::PngDecoder::new();
            decoder.push(data, budget)?;
            decoder.finish().map(Animation::from)
        }
        [0xff, 0xd8, ..] => jpeg::decode(data, budget).map(Animation::from),
        [b'G', b'I', b'F', ..] => gif::decode(data, budget, now),
        _ => tiff::decode(data, budget).map(Animation::from),
    }
}
