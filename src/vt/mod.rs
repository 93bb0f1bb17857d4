//! Bytes to events. There is no screen state here.
//!
//! Bytes are decoded first, so everything after sees valid UTF-8. A scanner then takes text runs, controls,
//! string payloads and complete plain CSI sequences itself, and leaves split, odd and malformed sequences to
//! vte. Both call the same [`Handler`], so what a sequence means is written once.

mod adapter;
mod decoder;
mod payload;
mod scanner;
mod search;
mod sequence;
#[cfg(test)]
mod tests;

use decoder::Decoder;
use fearless_simd::{Level, dispatch};
pub use payload::Payload;
use scanner::Scanner;
pub use sequence::Sequence;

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
    /// Printable ASCII.
    fn ascii(&mut self, text: &[u8]);
    /// Text with no C0 control or DEL in it.
    fn text(&mut self, text: &str);
    /// A C0 control other than ESC.
    fn control(&mut self, byte: u8);
    /// An escape sequence. `intermediate` is zero if it has none.
    fn escape(&mut self, intermediate: u8, last: u8);
    /// A control sequence.
    fn csi(&mut self, sequence: &Sequence);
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
    /// Parses `bytes`. The scanner, with all that `handler` inlines into it, is compiled for each generation of
    /// vector instructions, and this CPU's is chosen here.
    pub fn feed(&mut self, bytes: &[u8], handler: &mut impl Handler) {
        let level = Level::new();
        self.decoder
            .decode(bytes, &mut |text| dispatch!(level, simd => self.scanner.scan(simd, text, handler)));
    }
}
