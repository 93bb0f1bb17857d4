//! From a command's data to pixels.

use super::{Failure, Keys};
use crate::image::local::{self, Medium};
use crate::image::{Budget, Collector, Error, Format, Pixels, Sink, StreamDecoder, Transfer};
use crate::term::{Event, Terminal};

/// The longest name of a file.
const MAX_NAME_BYTES: usize = 4096;

/// A command's data: the image itself, or the name of what holds it.
#[derive(Debug)]
pub(super) enum Data {
    Direct(Transfer<StreamDecoder>),
    Named(Transfer<Collector>),
}

impl Data {
    /// Sizes are checked here, before any of the data is kept.
    pub fn new(keys: &Keys, budget: &Budget) -> Self {
        match keys.letter(b't', b'd') {
            b'd' => Self::Direct(Transfer::new(decoder(keys, budget))),
            _ => Self::Named(Transfer::new(Ok(Collector::new(MAX_NAME_BYTES)))),
        }
    }

    pub fn push(&mut self, text: &str, budget: &mut Budget) {
        match self {
            Self::Direct(transfer) => transfer.push(text.as_bytes(), budget),
            Self::Named(transfer) => transfer.push(text.as_bytes(), budget),
        }
    }
}

impl Terminal {
    pub(super) fn load_pixels(&mut self, keys: &Keys, data: Data) -> Result<Pixels, Failure> {
        let budget = &mut self.graphics.budget;
        let name = match data {
            Data::Direct(transfer) => return Ok(transfer.finish(budget)?.finish()?),
            Data::Named(transfer) => transfer.finish(budget)?.bytes,
        };
        let medium = match keys.letter(b't', b'd') {
            b'f' => Medium::File,
            b't' => Medium::TemporaryFile,
            b's' => Medium::SharedMemory,
            _ => return Err(Failure("EINVAL:there is no such medium")),
        };
        if self.options.local_image_files {
            // One answer for every failure, or it would tell what the file holds.
            return load_local(keys, medium, &name, budget).map_err(|_| Error::Unreadable.into());
        }
        // A program that only asks will send its image directly instead.
        if keys.action() != b'q' {
            self.emit(Event::Notice(
                "A program sent an image as a file. To allow that, set images.local_files = true.",
            ));
        }
        Err(Error::Unreadable.into())
    }
}

fn load_local(keys: &Keys, medium: Medium, name: &[u8], budget: &mut Budget) -> Result<Pixels, Error> {
    let mut decoder = decoder(keys, budget)?;
    // Shared memory may have been rounded up to whole pages.
    let declared = match format(keys)? {
        Format::Raw { channels, width, height } if keys.get(b'o') == 0 => Some(channels * width * height),
        _ => None,
    };
    let len = keys.given(b'S').into_iter().chain(declared).min();
    decoder.push(&local::read(medium, name, keys.get(b'O').into(), len)?, budget)?;
    decoder.finish()
}

fn format(keys: &Keys) -> Result<Format, Error> {
    let raw = |channels| Format::Raw { channels, width: keys.size(b's'), height: keys.size(b'v') };
    match keys.get(b'f') {
        24 => Ok(raw(3)),
        0 | 32 => Ok(raw(4)),
        100 => Ok(Format::Png),
        _ => Err(Error::Malformed),
    }
}

fn decoder(keys: &Keys, budget: &Budget) -> Result<StreamDecoder, Error> {
    match keys.letter(b'o', 0) {
        compression @ (0 | b'z') => StreamDecoder::new(format(keys)?, compression != 0, budget),
        _ => Err(Error::Malformed),
    }
}
