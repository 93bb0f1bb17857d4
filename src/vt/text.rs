//! Finding where a run of text ends, and decoding it, a vector at a time.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u32x16};

/// The most characters that are handed over at once.
pub const MAX_TEXT: usize = 256;

const DEL: u8 = 0x7f;
const LANES: usize = 32;

/// The length of the run at the start of `bytes` that has no C0 control or DEL, and whether it is all ASCII.
#[inline(always)]
pub(super) fn text_run<S: Simd>(simd: S, bytes: &[u8]) -> (usize, bool) {
    let (mut len, mut high) = (0, 0);
    while let Some(chunk) = bytes[len..].first_chunk::<LANES>() {
        let chunk = u8x32::from_slice(simd, chunk);
        let controls = (chunk.simd_lt(b' ') | chunk.simd_eq(DEL)).to_bitmask();
        let before_control = controls.wrapping_sub(1) & !controls;
        high |= chunk.simd_gt(DEL).to_bitmask() & before_control;
        if controls != 0 {
            return (len + controls.trailing_zeros() as usize, high == 0);
        }
        len += LANES;
    }
    let rest = &bytes[len..];
    let rest = &rest[..rest.iter().position(u8::is_ascii_control).unwrap_or(rest.len())];
    (len + rest.len(), high == 0 && rest.is_ascii())
}

/// Decodes UTF-8 that is known to be valid.
pub(super) struct Codes([u32; MAX_TEXT + 16]);

impl Default for Codes {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Codes {
    /// The characters that start in the first `len` bytes of `input`, where `len` is at most [`MAX_TEXT`].
    ///
    /// Every byte is decoded as if a character started there, and the results for those where none does are dropped.
    /// So no branch depends on the text.
    #[inline(always)]
    pub fn decode<S: Simd>(&mut self, simd: S, input: &[u8], len: usize) -> &[u32] {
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
        &self.0[..count]
    }
}

/// Sixteen bytes, one in each lane.
#[inline(always)]
pub fn widen_bytes<S: Simd>(simd: S, bytes: &[u8]) -> u32x16<S> {
    let (low, high) = u8x16::from_slice(simd, bytes).widen();
    let (low, high) = low.combine(high).widen();
    low.combine(high)
}
