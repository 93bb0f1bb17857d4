//! Finding where a run of text ends, and decoding it, a vector at a time.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64, u32x16};

/// The most characters that are handed over at once.
pub const MAX_TEXT: usize = 256;

const DEL: u8 = 0x7f;

/// The length of the run at the start of `bytes` that has no C0 control or DEL, and whether it is all ASCII.
#[inline(always)]
pub(super) fn text_run<S: Simd>(simd: S, bytes: &[u8]) -> (usize, bool) {
    // Between sequences, runs are short.
    if let Some(chunk) = bytes.first_chunk::<32>() {
        let (controls, high) = classify(u8x32::from_slice(simd, chunk));
        if controls != 0 {
            return (controls.trailing_zeros() as usize, high.trailing_zeros() > controls.trailing_zeros());
        }
    }
    // Others are mostly lines. Taking a whole one at a time makes the end of this loop predictable.
    let (mut len, mut is_ascii) = (0, true);
    while let Some(chunk) = bytes[len..].first_chunk::<128>() {
        let (first, second) = (
            classify(u8x64::from_slice(simd, &chunk[..64])),
            classify(u8x64::from_slice(simd, &chunk[64..])),
        );
        if first.0 | second.0 == 0 {
            (len, is_ascii) = (len + chunk.len(), is_ascii & (first.1 | second.1 == 0));
            continue;
        }
        let lowest = |first: u64, second: u64| {
            (u128::from(second) << 64 | u128::from(first)).trailing_zeros() as usize
        };
        let taken = lowest(first.0, second.0);
        return (len + taken, is_ascii & (lowest(first.1, second.1) > taken));
    }
    let rest = &bytes[len..];
    let rest = &rest[..rest.iter().position(u8::is_ascii_control).unwrap_or(rest.len())];
    (len + rest.len(), is_ascii && rest.is_ascii())
}

/// A bit for each byte that is a control, and one for each that is not ASCII.
#[inline(always)]
fn classify<S: Simd, V: SimdBase<S, Element = u8>>(bytes: V) -> (u64, u64) {
    let splat = |byte| V::splat(bytes.token(), byte);
    (
        (bytes.simd_lt(splat(b' ')) | bytes.simd_eq(splat(DEL))).to_bitmask(),
        bytes.simd_gt(splat(DEL)).to_bitmask(),
    )
}

/// Decodes UTF-8 that is known to be valid.
pub(super) struct Codes([u32; MAX_TEXT + 16]);

impl Default for Codes {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Codes {
    /// The characters that start in the first `len` bytes of `input`, with slack after them, and their number.
    /// `len` is at most [`MAX_TEXT`].
    ///
    /// Every byte is decoded as if a character started there, and the results for those where none does are dropped.
    /// So no branch depends on the text.
    #[inline(always)]
    pub fn decode<S: Simd>(&mut self, simd: S, input: &[u8], len: usize) -> (&[u32], usize) {
        let mut count = 0;
        for at in (0..len).step_by(16) {
            let mut padded;
            let window = match input[at..].first_chunk::<19>() {
                Some(window) => window,
                None => {
                    padded = [0; 19];
                    padded[..input.len() - at].copy_from_slice(&input[at..]);
                    &padded
                }
            };
            let first = widen_bytes(simd, &window[..16]);
            let two = first << 6 | widen_bytes(simd, &window[1..17]) & 0x3f;
            let three = two << 6 | widen_bytes(simd, &window[2..18]) & 0x3f;
            let four = three << 6 | widen_bytes(simd, &window[3..]) & 0x3f;
            let long = first.simd_lt(0xf0).select(three & 0xffff, four & 0x1f_ffff);
            let codes = first.simd_lt(0x80).select(first, first.simd_lt(0xe0).select(two & 0x7ff, long));
            let starts = (first & 0xc0).simd_ne(0x80);
            codes.compress(starts).store_slice(&mut self.0[count..count + 16]);
            count += (starts.to_bitmask() & ((1 << (len - at).min(16)) - 1)).count_ones() as usize;
        }
        (&self.0, count)
    }
}

/// Sixteen bytes, one in each lane.
#[inline(always)]
pub fn widen_bytes<S: Simd>(simd: S, bytes: &[u8]) -> u32x16<S> {
    let (low, high) = u8x16::from_slice(simd, bytes).widen();
    let (low, high) = low.combine(high).widen();
    low.combine(high)
}
