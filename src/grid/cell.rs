//! The text of one cell, in four bytes.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

/// A character, a reference into the row's cluster text, or one of two markers.
///
/// The markers take the values of control characters, which are never stored. That keeps most rows'
/// values small enough for history to store in one or two bytes a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Cell(pub(super) u32);

impl Cell {
    /// Never written, or erased.
    pub const BLANK: Self = Self(0);
    /// The right half of the wide character before it.
    pub const WIDE_TAIL: Self = Self(1);
    /// The most bytes of UTF-8 that one cell holds.
    pub const MAX_CLUSTER_BYTES: usize = 127;

    const CLUSTER: u32 = 1 << 31;
    const LENGTH_AT: u32 = 24;

    /// The character, if the cell holds exactly one.
    #[inline]
    pub fn char(self) -> Option<char> {
        char::from_u32(self.0).filter(|_| self.0 > Self::WIDE_TAIL.0)
    }

    /// The cell for a printable character, given as its code point.
    #[inline]
    pub fn from_code(code: u32) -> Self {
        debug_assert!(char::from_u32(code).is_some_and(|character| !character.is_control()));
        Self(code)
    }

    pub(super) fn cluster(bytes: Range<usize>) -> Self {
        debug_assert!(bytes.len() <= Self::MAX_CLUSTER_BYTES && bytes.start < 1 << Self::LENGTH_AT);
        Self(Self::CLUSTER | (bytes.len() as u32) << Self::LENGTH_AT | bytes.start as u32)
    }

    #[inline]
    pub(super) fn cluster_bytes(self) -> Option<Range<usize>> {
        let start = (self.0 % (1 << Self::LENGTH_AT)) as usize;
        let length = ((self.0 & !Self::CLUSTER) >> Self::LENGTH_AT) as usize;
        (self.0 & Self::CLUSTER != 0).then_some(start..start + length)
    }
}

impl From<char> for Cell {
    #[inline]
    fn from(character: char) -> Self {
        Self(character.into())
    }
}

impl From<u8> for Cell {
    /// A cell of printable ASCII.
    #[inline]
    fn from(byte: u8) -> Self {
        Self(byte.into())
    }
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content<'a> {
    /// Nothing.
    Blank,
    /// One character.
    Char(char),
    /// Several characters that show as one.
    Cluster(&'a str),
    /// The right half of the cell before.
    WideTail,
}

impl<'a> Content<'a> {
    /// The text as it is copied: a space for a blank, and nothing for a wide character's right half.
    #[inline]
    pub fn as_str(self, buffer: &'a mut [u8; 4]) -> &'a str {
        match self {
            Self::Blank => " ",
            Self::Char(character) => character.encode_utf8(buffer),
            Self::Cluster(text) => text,
            Self::WideTail => "",
        }
    }
}
