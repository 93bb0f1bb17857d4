//! zlib, inflated a little at a time, so that it stops soon after it has made too much.

use fdeflate::Decompressor;

use crate::image::Error;

/// How far back a stream may refer.
const WINDOW_BYTES: usize = 32 << 10;
const BUFFER_BYTES: usize = 4 * WINDOW_BYTES;

pub(super) struct Inflater {
    decompressor: Box<Decompressor>,
    /// The latest output, up to `len`.
    buffer: Vec<u8>,
    len: usize,
}

impl Inflater {
    pub fn new() -> Self {
        Self { decompressor: Box::default(), buffer: vec![0; BUFFER_BYTES], len: 0 }
    }

    pub fn has_ended(&self) -> bool {
        self.decompressor.is_done()
    }

    /// Inflates `bytes`, and hands what they make to `take`.
    pub fn push(
        &mut self,
        mut bytes: &[u8],
        mut take: impl FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        loop {
            if self.len > BUFFER_BYTES - WINDOW_BYTES {
                self.buffer.copy_within(self.len - WINDOW_BYTES..self.len, 0);
                self.len = WINDOW_BYTES;
            }
            let step = self.decompressor.read(bytes, &mut self.buffer, self.len, false);
            let (consumed, written) = step.map_err(|_| Error::Malformed)?;
            if consumed + written == 0 {
                return Ok(());
            }
            take(&self.buffer[self.len..][..written])?;
            (bytes, self.len) = (&bytes[consumed..], self.len + written);
        }
    }
}
