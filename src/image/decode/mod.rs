//! Image files and zlib streams. Each decoder asks the budget before it takes memory for pixels.

mod gif;
mod jpeg;
mod png;
mod tiff;

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

pub use self::png::decode_png;
use super::{Animation, Budget, Error};

/// Decodes a PNG, JPEG, GIF or uncompressed TIFF file. An animation starts at `now`, in milliseconds.
pub fn decode_file(data: &[u8], budget: &mut Budget, now: u64) -> Result<Animation, Error> {
    match data {
        [0x89, b'P', b'N', b'G', ..] => decode_png(data, budget).map(Animation::from),
        [0xff, 0xd8, ..] => jpeg::decode(data, budget).map(Animation::from),
        [b'G', b'I', b'F', ..] => gif::decode(data, budget, now),
        _ => tiff::decode(data, budget).map(Animation::from),
    }
}

/// Inflates a zlib stream, and stops as soon as that makes more than `limit` bytes.
pub fn inflate(data: &[u8], limit: usize) -> Result<Vec<u8>, Error> {
    decompress_to_vec_zlib_with_limit(data, limit).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Error::TooLarge,
        _ => Error::Malformed,
    })
}
