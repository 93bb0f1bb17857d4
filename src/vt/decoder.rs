//! Bytes to valid UTF-8, across reads. Each maximal invalid subpart becomes one U+FFFD.

const REPLACEMENT: &str = "\u{fffd}";
/// After an invalid byte, this much is decoded in one go: where one is, there tend to be more.
const LOSSY_STRETCH: usize = 512;

#[derive(Default)]
pub(super) struct Decoder {
    /// The start of a character that the last call ended within.
    partial: Vec<u8>,
    repaired: String,
}

impl Decoder {
    pub fn decode(&mut self, mut bytes: &[u8], sink: &mut dyn FnMut(&str)) {
        while !bytes.is_empty() {
            if self.partial.is_empty() {
                let valid = valid_prefix(bytes);
                sink(valid);
                bytes = &bytes[valid.len()..];
            }
            // A waiting character needs three more bytes at most, but those may start another.
            let wanted = if self.partial.is_empty() { LOSSY_STRETCH } else { 1 };
            let stretch;
            (stretch, bytes) = bytes.split_at(wanted.min(bytes.len()));
            self.repair(stretch);
            sink(&self.repaired);
        }
    }

    /// Decodes what waits and then `bytes` into `repaired`, leaving an unfinished last character waiting.
    fn repair(&mut self, bytes: &[u8]) {
        self.partial.extend_from_slice(bytes);
        self.repaired.clear();
        let mut decoded = 0;
        for chunk in self.partial.utf8_chunks() {
            self.repaired.push_str(chunk.valid());
            decoded += chunk.valid().len();
            let invalid = chunk.invalid();
            let may_go_on = decoded + invalid.len() == self.partial.len()
                && str::from_utf8(invalid).err().is_none_or(|error| error.error_len().is_none());
            if !may_go_on {
                self.repaired.push_str(REPLACEMENT);
                decoded += invalid.len();
            }
        }
        self.partial.drain(..decoded);
    }
}

/// A prefix of `bytes` that is valid: the longest, but for a last character that a read may have cut.
fn valid_prefix(bytes: &[u8]) -> &str {
    let last_start = bytes.iter().rev().take(3).position(|byte| *byte >= 0xc0);
    let mut bytes = &bytes[..last_start.map_or(bytes.len(), |from_end| bytes.len() - 1 - from_end)];
    loop {
        match simdutf8::compat::from_utf8(bytes) {
            Ok(text) => return text,
            Err(error) => bytes = &bytes[..error.valid_up_to()],
        }
    }
}
