//! Receiving base64 as it arrives.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::GeneralPurposeConfig;
use base64::engine::general_purpose::PAD_INDIFFERENT;

use super::{Budget, Error};

// Some encoders leave stray bits in the last character.
const CONFIG: GeneralPurposeConfig = PAD_INDIFFERENT.with_decode_allow_trailing_bits(true);
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
static BASE64: LazyLock<base64::engine::Simd> = LazyLock::new(|| base64::engine::Simd::standard(CONFIG));
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
static BASE64: LazyLock<base64::engine::GeneralPurpose> =
    LazyLock::new(|| base64::engine::GeneralPurpose::new(&base64::alphabet::STANDARD, CONFIG));

/// Characters in a group, which makes three bytes.
const GROUP: usize = 4;

/// Takes data that is cut anywhere.
pub trait Sink {
    /// Takes more. After an error it is given nothing further.
    fn push(&mut self, bytes: &[u8], budget: &mut Budget) -> Result<(), Error>;
}

/// A sink that just keeps the data.
#[derive(Debug)]
pub struct Collector {
    /// The data so far.
    pub bytes: Vec<u8>,
    limit: usize,
}

impl Collector {
    /// A collector of at most `limit` bytes.
    pub fn new(limit: usize) -> Self {
        Self { bytes: Vec::new(), limit }
    }
}

impl Sink for Collector {
    fn push(&mut self, bytes: &[u8], _: &mut Budget) -> Result<(), Error> {
        if self.bytes.len() + bytes.len() > self.limit {
            return Err(Error::TooLarge);
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }
}

/// Data that is arriving as base64, cut anywhere. Padding may end any part of it, or be left out.
#[derive(Debug)]
pub struct Transfer<S> {
    /// After an error, the rest is thrown away as it comes.
    sink: Result<S, Error>,
    /// The characters of an unfinished group.
    group: Vec<u8>,
    decoded: Vec<u8>,
}

impl<S: Sink> Transfer<S> {
    /// A transfer into `sink`, or one that has failed before it began.
    pub fn new(sink: Result<S, Error>) -> Self {
        Self { sink, group: Vec::new(), decoded: Vec::new() }
    }

    /// Takes more text.
    pub fn push(&mut self, mut text: &[u8], budget: &mut Budget) {
        while let Some(padding) = memchr::memchr(b'=', text) {
            self.push_unpadded(&text[..padding], budget);
            self.end_group(budget);
            text = &text[padding + 1..];
        }
        self.push_unpadded(text, budget);
    }

    /// The sink, which has now had all the data.
    pub fn finish(mut self, budget: &mut Budget) -> Result<S, Error> {
        self.end_group(budget);
        self.sink
    }

    fn push_unpadded(&mut self, mut text: &[u8], budget: &mut Budget) {
        if !self.group.is_empty() {
            let (head, rest) = text.split_at(text.len().min(GROUP - self.group.len()));
            self.group.extend_from_slice(head);
            if self.group.len() == GROUP {
                self.end_group(budget);
            }
            text = rest;
        }
        let (groups, rest) = text.as_chunks::<GROUP>();
        self.decode(groups.as_flattened(), budget);
        self.group.extend_from_slice(rest);
    }

    fn end_group(&mut self, budget: &mut Budget) {
        let mut group = std::mem::take(&mut self.group);
        self.decode(&group, budget);
        group.clear();
        self.group = group;
    }

    /// Bad base64 outranks the sink's own error, so that the outcome is the same wherever the text was cut.
    fn decode(&mut self, text: &[u8], budget: &mut Budget) {
        if text.is_empty() {
            return;
        }
        self.decoded.clear();
        if BASE64.decode_vec(text, &mut self.decoded).is_err() {
            self.sink = Err(Error::Malformed);
        } else if let Ok(sink) = &mut self.sink
            && let Err(error) = sink.push(&self.decoded, budget)
        {
            self.sink = Err(error);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `text` gives, which must not depend on how it is cut.
    fn received(text: &str, limit: usize) -> Result<Vec<u8>, Error> {
        let by_size = |size| {
            let (mut transfer, mut budget) = (Transfer::new(Ok(Collector::new(limit))), Budget::new(0));
            text.as_bytes().chunks(size).for_each(|part| transfer.push(part, &mut budget));
            transfer.finish(&mut budget).map(|collector| collector.bytes)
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
    fn faults_are_reported() {
        assert_eq!(received("cXVhZHJhdA==", 6), Err(Error::TooLarge));
        assert_eq!(received("cXVhZHJh!!!!", 4), Err(Error::Malformed));
        assert_eq!(received("cX!hZHJhdA==", 6), Err(Error::Malformed));
        assert_eq!(received("cXVhZ", 9), Err(Error::Malformed));
    }
}
