//! Laying a run of plain characters out as cells.

use bytemuck::{cast, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};

use crate::grid::{Cell, Run};
use crate::unicode::{Properties, common_widths};
use crate::vt::MAX_TEXT;

const LANES: usize = 16;
/// Room for the most text that comes at once, all wide, with slack to write and read it by vectors.
const ROOM: usize = 3 * MAX_TEXT;

/// Kept only to spare allocating it.
#[derive(Default)]
pub(in crate::term) struct Batch(Vec<Cell>);

impl Batch {
    /// The number of plain characters that the first `len` of `codes` start with, and their cells. `codes` must
    /// have a vector's slack.
    #[inline(always)]
    pub(super) fn lay_out<S: Simd>(&mut self, simd: S, codes: &[u32], len: usize) -> (usize, Run<'_, Cell>) {
        self.0.resize(ROOM, Cell::BLANK);
        let tails = u32x16::splat(simd, cast::<Cell, u32>(Cell::WIDE_TAIL));
        let (mut count, mut width) = (0, 0);
        while count < len {
            let (chunk, taken) = (u32x16::from_slice(simd, &codes[count..][..LANES]), LANES.min(len - count));
            let (own, (known, wide)) = ((1 << taken) - 1, common_widths(chunk));
            if known & own != own {
                let (more, end) = look_up(&codes[count..len], &mut self.0, width);
                (count, width) = (count + more, end);
                break;
            }
            count += taken;
            if wide & own == 0 {
                chunk.store_slice(cast_slice_mut(&mut self.0[width..][..LANES]));
                width += taken;
                continue;
            }
            // Every character gets a tail, and those of narrow ones are squeezed out.
            for (half, pairs) in [chunk.zip_low(tails), chunk.zip_high(tails)].into_iter().enumerate() {
                let kept =
                    spread((own >> (8 * half)) as u8) | spread(((own & wide) >> (8 * half)) as u8) << 1;
                let cells = cast_slice_mut(&mut self.0[width..][..LANES]);
                pairs.compress(mask32x16::from_bitmask(simd, kept)).store_slice(cells);
                width += kept.count_ones() as usize;
            }
        }
        (count, Run::new(&self.0, width))
    }
}

/// Moves each bit to twice its place.
#[inline(always)]
fn spread(bits: u8) -> u64 {
    let bits = u64::from(bits);
    let bits = (bits | bits << 4) & 0x0f0f;
    let bits = (bits | bits << 2) & 0x3333;
    (bits | bits << 1) & 0x5555
}

/// Goes on from `width` a character at a time. Returns how many were plain, and the width with them.
// Inlined, its variables would not stay in registers.
#[inline(never)]
fn look_up(codes: &[u32], cells: &mut [Cell], mut width: usize) -> (usize, usize) {
    let cells = &mut cells[..ROOM];
    for (count, code) in codes.iter().enumerate() {
        let properties = Properties::of_code(*code);
        if !properties.is_plain() {
            return (count, width);
        }
        cells[width % (2 * MAX_TEXT)..][..2].copy_from_slice(&[Cell::from_code(*code), Cell::WIDE_TAIL]);
        width += properties.width();
    }
    (codes.len(), width)
}
