//! A row's compact form in history.
//!
//! Its bytes are the cells, at one, two or four bytes each; the runs of styles; the runs of extras; and the
//! cluster text. A run is its first column and its value. Cells before the first run have the default.

use bytemuck::{Pod, bytes_of, cast_slice, pod_read_unaligned};
use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u64x8};

use super::{CHUNK, Row, RunItem, STRIDE};
use crate::grid::{Cell, Extra, Position, Style};

const RUN_BYTES: usize = size_of::<u16>() + size_of::<Style>();

/// The fixed-size part of a packed row. Marks are kept apart.
#[derive(Clone, Copy, Debug)]
pub(in crate::grid) struct PackedRow {
    /// Where the row's bytes end among its block's.
    pub end: u32,
    time: u32,
    len: u16,
    style_runs: u16,
    extra_runs: u16,
    cell_bytes: u8,
    pub wrapped: bool,
}

impl PackedRow {
    /// Where the next row starts, if this one starts at `start`.
    pub fn next_start(&self, start: Position) -> Position {
        start.after_row(self.len.into(), self.wrapped)
    }
}

impl Row {
    /// The most that [`Self::pack`] may write.
    #[inline(always)]
    pub(in crate::grid) fn packing_room(&self) -> usize {
        (self.len + CHUNK) * (size_of::<Cell>() + 2 * RUN_BYTES) + self.clusters.len()
    }

    /// Writes the row's bytes at `start` of `out`, which must have [`Self::packing_room`] there.
    #[inline(always)]
    pub(in crate::grid) fn pack(&self, simd: impl Simd, out: &mut [u8], start: usize) -> PackedRow {
        let cell_bytes = self.pack_cells(simd, &mut out[start..]);
        let mut end = start + self.len * cell_bytes;
        let (mut style_runs, mut extra_runs) = (0, 0);
        if self.styled_end > 0 || self.fill != Style::DEFAULT {
            style_runs = self.pack_styles(simd, out[end..].as_chunks_mut().0);
            end += style_runs * RUN_BYTES;
            if !self.extras.is_empty() {
                extra_runs = self.pack_extras(out[end..].as_chunks_mut().0);
                end += extra_runs * RUN_BYTES;
            }
        }
        if !self.clusters.is_empty() {
            out[end..][..self.clusters.len()].copy_from_slice(self.clusters.as_bytes());
            end += self.clusters.len();
        }
        PackedRow {
            end: end as u32,
            time: self.time,
            len: self.len as u16,
            style_runs: style_runs as u16,
            extra_runs: extra_runs as u16,
            cell_bytes: cell_bytes as u8,
            wrapped: self.wrapped,
        }
    }

    /// Returns how many bytes each cell took.
    #[inline(always)]
    fn pack_cells<S: Simd>(&self, simd: S, out: &mut [u8]) -> usize {
        if self.cell_bits > 0xffff {
            out[..size_of_val(self.cells())].copy_from_slice(cast_slice(self.cells()));
            return 4;
        }
        if self.cell_bits > 0xff {
            let chunks = self.cells[..self.len.next_multiple_of(CHUNK)].as_chunks().0;
            for (chunk, out) in chunks.iter().zip(out.as_chunks_mut().0) {
                narrowed(simd, chunk).to_bytes().store_array(out);
            }
            return 2;
        }
        if self.len <= CHUNK {
            pack_bytes::<S, CHUNK>(simd, &self.cells, out);
        } else {
            for stride in 0..self.len.div_ceil(STRIDE) {
                pack_bytes::<S, STRIDE>(simd, &self.cells[stride * STRIDE..], &mut out[stride * STRIDE..]);
            }
        }
        1
    }

    /// Returns how many runs there are. The last is that of the fill.
    #[inline(always)]
    fn pack_styles<S: Simd>(&self, simd: S, runs: &mut [[u8; RUN_BYTES]]) -> usize {
        runs[0] = run(0, self.style(0));
        let mut count = 1;
        // Finding many cells' changes at once leaves one unpredictable branch for the lot.
        for at in (1..self.len).step_by(CHUNK) {
            let styles: &[u64] = cast_slice(&self.styles[at - 1..][..=CHUNK]);
            let mut changes = 0;
            for part in (0..CHUNK).step_by(8) {
                let before = u64x8::from_slice(simd, &styles[part..part + 8]);
                changes |=
                    before.simd_ne(u64x8::from_slice(simd, &styles[part + 1..part + 9])).to_bitmask() << part;
            }
            changes &= (1 << (self.len - at).min(CHUNK)) - 1;
            while changes != 0 {
                let index = changes.trailing_zeros() as usize;
                runs[count] = run(at + index, styles[index + 1]);
                (count, changes) = (count + 1, changes & (changes - 1));
            }
        }
        runs[count] = run(self.len, self.fill);
        count + 1
    }

    #[cold]
    fn pack_extras(&self, runs: &mut [[u8; RUN_BYTES]]) -> usize {
        let (mut current, mut count) = (Extra::default(), 0);
        for column in 0..self.len {
            if self.extra(column) != current {
                current = self.extra(column);
                runs[count] = run(column, current);
                count += 1;
            }
        }
        count
    }

    /// Becomes the row that was packed to `packed` and `bytes`, without its marks.
    pub(in crate::grid) fn unpack(&mut self, packed: &PackedRow, bytes: &[u8]) {
        self.clear(Style::DEFAULT);
        (self.len, self.wrapped, self.time) = (packed.len.into(), packed.wrapped, packed.time);
        self.reserve(self.len);
        let (cells, bytes) = bytes.split_at(self.len * usize::from(packed.cell_bytes));
        let (styles, bytes) = bytes.split_at(RUN_BYTES * usize::from(packed.style_runs));
        let (extras, clusters) = bytes.split_at(RUN_BYTES * usize::from(packed.extra_runs));
        match packed.cell_bytes {
            1 => self.unpack_cells(cells, |[byte]| byte.into()),
            2 => self.unpack_cells(cells, |bytes| u16::from_ne_bytes(bytes).into()),
            _ => self.unpack_cells(cells, u32::from_ne_bytes),
        }
        if !styles.is_empty() {
            self.fill = unpack_runs(styles, &mut self.styles[..self.len]);
            self.styled_end = self.len;
        }
        if !extras.is_empty() {
            self.paint_extra(0..self.len, Extra::default());
            unpack_runs(extras, &mut self.extras[..self.len]);
        }
        self.clusters.push_str(str::from_utf8(clusters).expect("packed from a string"));
    }

    fn unpack_cells<const BYTES: usize>(&mut self, bytes: &[u8], widen: impl Fn([u8; BYTES]) -> u32) {
        let mut bits = 0;
        for (cell, bytes) in self.cells.iter_mut().zip(bytes.as_chunks().0) {
            *cell = Cell(widen(*bytes));
            bits |= cell.0;
        }
        self.cell_bits = bits;
    }
}

/// Stores the first `LEN` cells as a byte each.
#[inline(always)]
fn pack_bytes<S: Simd, const LEN: usize>(simd: S, cells: &[Cell], out: &mut [u8]) {
    for (chunk, out) in cells[..LEN].as_chunks().0.iter().zip(out[..LEN].as_chunks_mut().0) {
        let (low, high) = narrowed(simd, chunk).split();
        low.narrow(high).store_array(out);
    }
}

/// Cells in use must fit 16 bits; what becomes of the others does not matter.
#[inline(always)]
fn narrowed<S: Simd>(simd: S, chunk: &[Cell; CHUNK]) -> u16x32<S> {
    let [low, high] = Cell::load(simd, chunk);
    low.narrow(high)
}

#[inline(always)]
fn run(column: usize, value: impl Pod) -> [u8; RUN_BYTES] {
    let mut run = [0; RUN_BYTES];
    run[..2].copy_from_slice(&(column as u16).to_ne_bytes());
    run[2..].copy_from_slice(bytes_of(&value));
    run
}

/// Fills `plane` from its first run on, and returns the last run's value.
fn unpack_runs<T: Pod + Default>(bytes: &[u8], plane: &mut [T]) -> T {
    let runs = bytes.as_chunks::<RUN_BYTES>().0;
    let mut end = plane.len();
    for [low, high, value @ ..] in runs.iter().rev() {
        let start = usize::from(u16::from_ne_bytes([*low, *high]));
        plane[start..end].fill(pod_read_unaligned(value));
        end = start;
    }
    runs.last().map_or_else(T::default, |run| pod_read_unaligned(&run[2..]))
}
