//! Finding where a run of text ends, a vector at a time.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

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
