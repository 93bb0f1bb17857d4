//! From a command's data to pixels.

use super::{Failure, Keys};
use crate::image::local::{self, Medium};
use crate::image::{Budget, Error, MAX_DATA_BYTES, Pixels, Transfer, decode_png, inflate};
use crate::term::{Event, Terminal};

/// The longest name of a file.
const MAX_NAME_BYTES: usize = 4096;

#[derive(Clone, Copy)]
enum Format {
    /// RGB or RGBA, with the bytes that the declared size makes.
    Raw {
        channels: usize,
        len: usize,
    },
    Png,
}

impl Format {
    fn of(keys: &Keys, budget: &Budget) -> Result<Self, Error> {
        let channels = match keys.get(b'f') {
            24 => 3,
            0 | 32 => 4,
            100 => return Ok(Self::Png),
            _ => return Err(Error::Malformed),
        };
        let len = budget.check(keys.size(b's'), keys.size(b'v'))? * channels;
        if len > MAX_DATA_BYTES { Err(Error::TooLarge) } else { Ok(Self::Raw { channels, len }) }
    }

    /// The length of the data as it is sent, where that is known.
    fn sent_len(self, keys: &Keys) -> Option<usize> {
        match self {
            Self::Raw { len, .. } if keys.get(b'o') == 0 => Some(len),
            _ => None,
        }
    }
}

/// Somewhere for a command's data to go. Sizes are checked here, before any of it is kept.
pub(super) fn transfer_for(keys: &Keys, budget: &Budget) -> Transfer {
    if keys.letter(b't', b'd') != b'd' {
        return Transfer::new(MAX_NAME_BYTES);
    }
    match Format::of(keys, budget) {
        Ok(format) => format.sent_len(keys).map_or_else(|| Transfer::new(MAX_DATA_BYTES), Transfer::sized),
        Err(error) => Transfer::refused(error),
    }
}

impl Terminal {
    pub(super) fn load_pixels(&mut self, keys: &Keys, transfer: Transfer) -> Result<Pixels, Failure> {
        let budget = &mut self.graphics.budget;
        let format = Format::of(keys, budget)?;
        let medium = match keys.letter(b't', b'd') {
            b'd' => return Ok(decode(keys, format, transfer.finish()?, budget)?),
            b'f' => Medium::File,
            b't' => Medium::TemporaryFile,
            b's' => Medium::SharedMemory,
            _ => return Err(Failure("EINVAL:there is no such medium")),
        };
        if !self.options.local_image_files {
            // A program that only asks will send its image directly instead.
            if keys.action() != b'q' {
                self.emit(Event::Notice(
                    "A program sent an image as a file. To allow that, set images.local_files = true.",
                ));
            }
            return Err(Error::Unreadable.into());
        }
        let len = keys.given(b'S').into_iter().chain(format.sent_len(keys)).min();
        let data = transfer.finish().and_then(|name| local::read(medium, &name, keys.get(b'O').into(), len));
        // One answer for every failure, or it would tell what the file holds.
        Ok(data.and_then(|data| decode(keys, format, data, budget)).map_err(|_| Error::Unreadable)?)
    }
}

fn decode(keys: &Keys, format: Format, mut data: Vec<u8>, budget: &mut Budget) -> Result<Pixels, Error> {
    match (keys.letter(b'o', 0), format) {
        (0, _) => {}
        (b'z', Format::Raw { len, .. }) => data = inflate(&data, len)?,
        (b'z', Format::Png) => data = inflate(&data, MAX_DATA_BYTES)?,
        _ => return Err(Error::Malformed),
    }
    match format {
        Format::Png => decode_png(&data, budget),
        Format::Raw { len, .. } if data.len() != len => Err(Error::Incomplete),
        Format::Raw { channels, .. } => Ok(Pixels::from_channels(keys.size(b's'), channels, data)),
    }
}
