//! Raw pixels or PNG, perhaps compressed, decoded as they arrive.
//!
//! A PTY holds only a few pages. Were an image decoded after its last byte, the sender would stand idle
//! meanwhile, and the terminal would be locked for all that time.

use std::fmt;

use super::inflate::Inflater;
use super::png::PngDecoder;
use crate::image::pixels::append_pixels;
use crate::image::{Budget, Error, MAX_DATA_BYTES, Pixel, Pixels, Sink};

/// How a stream's pixels are laid down.
#[derive(Clone, Copy, Debug)]
pub enum Format {
    /// Row after row, with no padding.
    Raw {
        /// Three for RGB, four for RGBA.
        channels: usize,
        /// Pixels across.
        width: usize,
        /// Pixels down.
        height: usize,
    },
    /// A PNG file.
    Png,
}

/// A sink that makes a picture.
pub struct StreamDecoder {
    inflater: Option<Inflater>,
    picture: Picture,
}

impl StreamDecoder {
    /// A decoder for `format`, within zlib if `compressed`.
    pub fn new(format: Format, compressed: bool, budget: &Budget) -> Result<Self, Error> {
        let picture = match format {
            Format::Png => Picture::Png(PngDecoder::new()),
            Format::Raw { channels, width, height } => {
                let count = budget.check(width, height)?;
                if count * size_of::<Pixel>() > MAX_DATA_BYTES {
                    return Err(Error::TooLarge);
                }
                let pixels = Vec::with_capacity(count);
                Picture::Raw(RawDecoder {
                    channels,
                    width,
                    missing: count * channels,
                    partial: Vec::new(),
                    pixels,
                })
            }
        };
        Ok(Self { inflater: compressed.then(Inflater::new), picture })
    }

    /// The picture.
    pub fn finish(self) -> Result<Pixels, Error> {
        match self.picture {
            _ if self.inflater.is_some_and(|inflater| !inflater.has_ended()) => Err(Error::Malformed),
            Picture::Png(decoder) => decoder.finish(),
            Picture::Raw(RawDecoder { missing: 0, width, pixels, .. }) => Ok(Pixels::new(width, pixels)),
            Picture::Raw(_) => Err(Error::Incomplete),
        }
    }
}

impl Sink for StreamDecoder {
    fn push(&mut self, bytes: &[u8], budget: &mut Budget) -> Result<(), Error> {
        let mut take = |bytes: &[u8]| match &mut self.picture {
            Picture::Raw(decoder) => decoder.push(bytes),
            Picture::Png(decoder) => decoder.push(bytes, budget),
        };
        match &mut self.inflater {
            Some(inflater) => inflater.push(bytes, take),
            None => take(bytes),
        }
    }
}

impl fmt::Debug for StreamDecoder {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("StreamDecoder").finish_non_exhaustive()
    }
}

enum Picture {
    Raw(RawDecoder),
    Png(PngDecoder),
}

struct RawDecoder {
    channels: usize,
    width: usize,
    /// How many bytes are yet to come.
    missing: usize,
    /// The first channels of a pixel that was cut.
    partial: Vec<u8>,
    pixels: Vec<Pixel>,
}

impl RawDecoder {
    fn push(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.missing = self.missing.checked_sub(bytes.len()).ok_or(Error::TooLarge)?;
        let (head, bytes) = bytes.split_at(bytes.len().min(self.channels - self.partial.len()));
        self.partial.extend_from_slice(head);
        if self.partial.len() == self.channels {
            let (whole, rest) = bytes.split_at(bytes.len() - bytes.len() % self.channels);
            append_pixels(&mut self.pixels, self.channels, &self.partial);
            append_pixels(&mut self.pixels, self.channels, whole);
            rest.clone_into(&mut self.partial);
        }
        Ok(())
    }
}
