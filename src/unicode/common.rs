//! Widths of the commonest characters, sixteen at a time.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};

/// Plain characters of one cell: Latin, Cyrillic, quotes and dashes, and boxes and blocks.
const NARROW: [RangeInclusive<u32>; 5] =
    [0x20..=0x7e, 0xae..=0x2ff, 0x3a3..=0x482, 0x2010..=0x2027, 0x2500..=0x25fc];
/// Plain characters of two: CJK punctuation, kana, ideographs, Hangul syllables and full-width forms.
const WIDE: [RangeInclusive<u32>; 6] =
    [0x3000..=0x3029, 0x3041..=0x3096, 0x309b..=0x30ff, 0x4e00..=0xa48c, 0xac00..=0xd7a3, 0xff01..=0xff60];

/// A bit for each of `codes` that is known to be plain, and one for each of those that is wide. The rest are
/// for [`Properties`](super::Properties) to judge.
#[inline(always)]
pub fn common_widths<S: Simd>(codes: u32x16<S>) -> (u64, u64) {
    let wide = within(codes, WIDE);
    ((within(codes, NARROW) | wide).to_bitmask(), wide.to_bitmask())
}

#[inline(always)]
fn within<S: Simd, const N: usize>(codes: u32x16<S>, ranges: [RangeInclusive<u32>; N]) -> mask32x16<S> {
    let mut found = mask32x16::splat(codes.token(), false);
    for range in ranges {
        found |= (codes - *range.start()).simd_le(range.end() - range.start());
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::unicode::Properties;

    #[test]
    fn the_ranges_agree_with_the_table() {
        for (ranges, width) in [(&NARROW[..], 1), (&WIDE[..], 2)] {
            for code in ranges.iter().cloned().flatten() {
                let properties = Properties::of_code(code);
                assert!(properties.is_plain() && properties.width() == width, "U+{code:04X}");
            }
        }
    }
}
