//! Receiving base64 as it arrives.

use std::sync::LazyLock;

use base64::Engine;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use base64::engine::Simd;
use base64::engine::general_purpose::PAD_INDIFFERENT;

use super::Error;

// Some encoders leave stray bits in the last character.
const CONFIG: base64::engine::GeneralPurposeConfig = PAD_INDIFFERENT.with_decode_allow_trailing_bits(true);
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
static BASE64: LazyLock<Simd> = LazyLock::new(|| Simd::standard(CONFIG));
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
static BASE64: LazyLock<base64::engine::GeneralPurpose> =
    LazyLock::new(|| base64::engine::GeneralPurpose::new(&base64::alphabet::STANDARD, CONFIG));

/// Characters in a group, which makes three bytes.
const GROUP: usize = 4;

/// Data that is arriving as base64, cut anywhere. Padding may end any part of it, or be left out.
#[derive(Debug)]
pub struct Transfer {
    /// After an error, the rest is thrown away as it comes.
    data: Result<Vec<u8>, Error>,
    limit: usize,
    /// The characters of an unfinished group.
    group: Vec<u8>,
}

impl Transfer {
    /// A transfer of at most `limit` bytes.
    pub fn new(limit: usize) -> Self {
        Self { data: Ok(Vec::new()), limit, group: Vec::new() }
    }

    /// A transfer that is expected to bring `len` bytes, and may bring no more.
    pub fn sized(len: usize) -> Self {
        // The decoder wants room for a whole last group.
        Self { data: Ok(Vec::with_capacity(len + GROUP)), ..Self::new(len) }
    }

    /// A transfer that has failed before it began.
    pub fn refused(error: Error) -> Self {
        Self { data: Err(error), ..Self::new(0) }
    }

    /// Takes more text.
    pub fn push(&mut self, mut text: &[u8]) {
        while self.data.is_ok() {
            let Some(padding) = memchr::memchr(b'=', text) else { return self.push_unpadded(text) };
            self.push_unpadded(&text[..padding]);
            self.end_group();
            text = &text[padding + 1..];
        }
    }

    /// The data.
    pub fn finish(mut self) -> Result<Vec<u8>, Error> {
        self.end_group();
        self.data
    }

    fn push_unpadded(&mut self, mut text: &[u8]) {
        if !self.group.is_empty() {
            let (head, rest) = text.split_at(text.len().min(GROUP - self.group.len()));
            self.group.extend_from_slice(head);
            if self.group.len() == GROUP {
                self.end_group();
            }
            text = rest;
        }
        let (groups, rest) = text.as_chunks::<GROUP>();
        decode(&mut self.data, groups.as_flattened(), self.limit);
        self.group.extend_from_slice(rest);
    }

    fn end_group(&mut self) {
        decode(&mut self.data, &self.group, self.limit);
        self.group.clear();
    }
}

fn decode(data: &mut Result<Vec<u8>, Error>, text: &[u8], limit: usize) {
    let Ok(bytes) = data else { return };
    // What fits is decoded first, so that the error is the same wherever the text was cut.
    let (fitting, surplus) = text.split_at(text.len().min((limit - bytes.len()).div_ceil(3) * GROUP));
    if !fitting.is_empty() && BASE64.decode_vec(fitting, bytes).is_err() {
        *data = Err(Error::Malformed);
    } else if bytes.len() > limit || !surplus.is_empty() {
        *data = Err(Error::TooLarge);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `text` gives, which must not depend on how it is cut.
    fn received(text: &str, limit: usize) -> Result<Vec<u8>, Error> {
        let by_size = |size| {
            let mut transfer = Transfer::new(limit);
            text.as_bytes().chunks(size).for_each(|part| transfer.push(part));
            transfer.finish()
        };
        (1..text.len()).for_each(|size| assert_eq!(by_size(size), by_size(text.len()), "in parts of {size}"));
        by_size(text.len())
    }

    #[test]
    fn padding_may_be_anywhere_or_nowhere() {
        for text in ["cXVhZHJhdA==", "cXVhZHJhdA", "cQ==dWE=ZHJhdA"] {
            assert_eq!(received(text, 7).as_deref(), Ok(&b"quadrat"[..]));
        }
    }

    #[test]
    fn the_first_fault_is_reported() {
        assert_eq!(received("cXVhZHJhdA==", 6), Err(Error::TooLarge));
        assert_eq!(received("cXVhZHJh!!!!", 4), Err(Error::TooLarge));
        assert_eq!(received("cX!hZHJhdA==", 6), Err(Error::Malformed));
        assert_eq!(received("cXVhZ", 9), Err(Error::Malformed));
    }
}
