//! The one way to answer a program.
//!
//! A reply reaches the child as if typed. So it is built only from this program's own literals and from
//! numbers: no text that the output chose can get into one.

use std::io::Write;

/// Replies that nobody has collected may take this much. Past it, further ones are dropped whole.
const MAX_QUEUED_BYTES: usize = 1 << 20;

/// A piece of a reply.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Literal(&'static str),
    Number(usize),
    /// Four hexadecimal digits, in lower case.
    Hex(u16),
    /// Four hexadecimal digits, in upper case.
    UpperHex(u16),
    /// A literal, as two hexadecimal digits a byte.
    HexLiteral(&'static str),
}

impl From<&'static str> for Part {
    fn from(literal: &'static str) -> Self {
        Self::Literal(literal)
    }
}

impl From<usize> for Part {
    fn from(number: usize) -> Self {
        Self::Number(number)
    }
}

#[derive(Debug, Default)]
pub(super) struct Replies(Vec<u8>);

impl Replies {
    pub fn send(&mut self, parts: &[Part]) {
        let out = &mut self.0;
        if out.len() < MAX_QUEUED_BYTES {
            let written = parts.iter().try_for_each(|part| match *part {
                Part::Literal(literal) => out.write_all(literal.as_bytes()),
                Part::Number(number) => write!(out, "{number}"),
                Part::Hex(number) => write!(out, "{number:04x}"),
                Part::UpperHex(number) => write!(out, "{number:04X}"),
                Part::HexLiteral(literal) => literal.bytes().try_for_each(|byte| write!(out, "{byte:02X}")),
            });
            written.expect("a vector takes all writes");
        }
    }

    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.0)
    }
}

/// Queues one reply, made of literals, numbers and [`Part`]s.
macro_rules! reply {
    ($terminal:expr, $($part:expr),+ $(,)?) => {{
        let parts = [$($crate::term::reply::Part::from($part)),+];
        $terminal.replies.send(&parts)
    }};
}
pub(super) use reply;
