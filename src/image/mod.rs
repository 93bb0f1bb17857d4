//! Images as pixels: decoding them within limits, and keeping them under a quota.
//!
//! Nothing here knows of cells or of escape sequences.

mod pixels;

pub use pixels::{Pixel, Pixels};
