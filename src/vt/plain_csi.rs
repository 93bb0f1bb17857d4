//! Reading a complete, plain control sequence in a few vector operations.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32, u8x64, u64x4};

use super::Sequence;

/// A longer sequence, or one this near the end of a read, is left to vte.
const WINDOW: usize = 64;

/// The bytes of a short sequence, padded with zeros. No sequence has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spelling([u64; 3]);

impl Spelling {
    /// A hash of all of it.
    #[inline(always)]
    pub fn hash(self) -> u8 {
        let [first, second, third] = self.0;
        let folded = first ^ second.rotate_left(29) ^ third.rotate_left(12);
        (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8
    }
}

/// What follows `CSI` in a sequence that is an optional marker, digits and separators, and a final byte.
pub(super) struct PlainCsi<'a> {
    /// With room to read a number's four bytes from any place.
    window: &'a [u8; WINDOW + 4],
    /// The index of the final byte.
    end: usize,
    marked: bool,
}

impl<'a> PlainCsi<'a> {
    #[inline(always)]
    pub fn find<S: Simd>(simd: S, bytes: &'a [u8]) -> Option<Self> {
        let window = bytes.first_chunk::<{ WINDOW + 4 }>()?;
        let marked = matches!(window[0], b'<'..=b'?');
        let parameters =
            (u8x64::from_slice(simd, &window[..WINDOW]) - b'0').simd_le(b';' - b'0').to_bitmask();
        let end = (parameters | u64::from(marked)).trailing_ones() as usize;
        (end < WINDOW && matches!(window[end], b'@'..=b'~')).then_some(Self { window, end, marked })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.end + 1
    }

    #[inline(always)]
    pub fn sgr_spelling<S: Simd>(&self, simd: S) -> Option<Spelling> {
        if self.window[self.end] != b'm' || self.len() > size_of::<Spelling>() {
            return None;
        }
        let own = mask8x32::from_bitmask(simd, (1 << self.len()) - 1);
        let bytes = own.select(u8x32::from_slice(simd, &self.window[..32]), u8x32::splat(simd, 0));
        let [first, second, third, _] = bytes.bitcast::<u64x4<S>>().to_array();
        Some(Spelling([first, second, third]))
    }

    /// Fails if a number has more than four digits, or there are too many. No branch depends on a number's length.
    #[inline(always)]
    pub fn parse<S: Simd>(&self, simd: S, sequence: &mut Sequence) -> Option<()> {
        let Self { window, end, marked } = *self;
        let digits = (u8x64::from_slice(simd, &window[..WINDOW]) - b'0').simd_lt(10).to_bitmask();
        // The byte after each number.
        let mut stops = !(digits | u64::from(marked)) & (u64::MAX >> (WINDOW - 1 - end));
        let (mut start, mut len, mut colons) = (usize::from(marked), 0, 0);
        while stops != 0 {
            let stop = stops.trailing_zeros() as usize;
            let spare_digits = 4usize.checked_sub(stop - start)?;
            let text = u64::from(u32::from_le_bytes(*window[start % WINDOW..].first_chunk()?));
            *sequence.values.get_mut(len)? = four_digits((text << (8 * spare_digits)) as u32);
            (start, len) = (stop + 1, len + 1);
            colons |= u64::from(window[stop] == b':') << len;
            stops &= stops - 1;
        }
        (sequence.len, sequence.colons) = (len, colons);
        (sequence.marker, sequence.intermediate, sequence.last) =
            (if marked { window[0] } else { 0 }, 0, window[end]);
        Some(())
    }
}

/// The value of four digits, the most significant in the lowest byte. A zero byte counts as the digit zero.
#[inline(always)]
fn four_digits(text: u32) -> u16 {
    let digits = text & 0x0f0f_0f0f;
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff;
    (pairs.wrapping_mul(100 << 16 | 1) >> 16) as u16
}
