//! Reading a complete, plain control sequence in a few vector operations.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::Sequence;

/// A longer sequence, or one this near the end of a read, is left to vte.
const WINDOW: usize = 64;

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
