//! Bytes to events. There is no screen state here.
//!
//! Bytes are decoded first, so everything after sees valid UTF-8. A scanner then takes text runs, controls,
//! string payloads, short escapes and complete plain CSI sequences itself, and leaves split, odd and malformed
//! sequences to vte. Both call the same [`Handler`], so what a sequence means is written once.

mod adapter;
mod decoder;
mod payload;
mod plain_csi;
mod scanner;
mod sequence;
mod spelling;
#[cfg(test)]
mod tests;
mod text;

use decoder::Decoder;
use fearless_simd::Simd;
pub use payload::Payload;
use scanner::Scanner;
pub use sequence::Sequence;
pub use spelling::Spelling;
pub use text::{MAX_TEXT, widen_bytes};

/// What opened a control string.
#[derive(Clone, Copy, Debug)]
pub enum StringKind<'a> {
    /// Operating system command.
    Osc,
    /// Device control string, with its header.
    Dcs(&'a Sequence),
    /// Application program command.
    Apc,
}

/// What closed a control string.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Terminator {
    /// `ESC \`.
    #[default]
    St,
    /// BEL, which closes only an OSC.
    Bell,
    /// CAN, SUB or another escape sequence cut it short; it is to have no effect.
    Cancelled,
}

/// Receives what the parser finds. Text and string data may be cut between any two characters.
pub trait Handler {
    /// The first `len` bytes of `input` are printable ASCII. The rest is there so that it can be read in vectors.
    fn ascii(&mut self, input: &[u8], len: usize);
    /// The first `len` of `codes` are at most [`MAX_TEXT`] characters, none a C0 control or DEL. Sixteen or more
    /// values follow, for the same reason.
    fn text(&mut self, codes: &[u32], len: usize);
    /// A C0 control other than ESC.
    fn control(&mut self, byte: u8);
    /// An escape sequence. `intermediate` is zero if it has none.
    fn escape(&mut self, intermediate: u8, last: u8);
    /// A control sequence.
    fn csi(&mut self, sequence: &Sequence);
    /// An SGR that has not been parsed yet. A handler that remembers what this [`Sequence::spelling`] does may do
    /// that and return true; otherwise [`Self::csi`] follows.
    fn repeat_sgr(&mut self, _spelling: Spelling) -> bool {
        false
    }
    /// A control string opens. It always ends before anything else is reported.
    fn string_start(&mut self, kind: StringKind);
    /// More of the open string, without the C0 controls that were in it.
    fn string_data(&mut self, data: &str);
    /// The open string ends.
    fn string_end(&mut self, terminator: Terminator);
}

/// A streaming parser. Where one call's input ends never changes the result.
#[derive(Default)]
pub struct Parser {
    decoder: Decoder,
    scanner: Scanner,
}

impl Parser {
    /// Parses `bytes`. The scanner, with all that `handler` inlines into it, is compiled for the vector
    /// instructions that `simd` stands for.
    pub fn feed(&mut self, simd: impl Simd, bytes: &[u8], handler: &mut impl Handler) {
        self.decoder.decode(bytes, &mut |text| {
            simd.vectorize(
                #[inline(always)]
                || self.scanner.scan(simd, text, handler),
            )
        });
    }
}
