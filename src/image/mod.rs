//! Images as pixels: decoding them within limits, and keeping them under a quota.
//!
//! Nothing here knows of cells or of escape sequences.

mod animation;
mod budget;
mod decode;
pub mod local;
mod pixels;
mod sixel;
mod store;
mod transfer;

pub use animation::{Animation, Playback};
pub use budget::Budget;
use budget::MAX_DATA_BYTES;
pub use decode::{Format, StreamDecoder, decode_file};
pub use pixels::{Blend, Pixel, Pixels, Region, premultiplied};
pub use sixel::{Sixel, SixelDecoder, SixelPalette};
pub use store::{ImageKey, Store};
pub use transfer::{Collector, Sink, Transfer};

/// Why an image was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// It passes a limit.
    TooLarge,
    /// Its data is damaged, or in no known format.
    Malformed,
    /// It has fewer pixels than was declared.
    Incomplete,
    /// Its file or shared memory gave no image. The cause is withheld.
    Unreadable,
}
