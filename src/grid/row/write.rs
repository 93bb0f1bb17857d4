//! Putting text into a row. This is the engine's innermost path.

use std::ops::Range;

use bytemuck::{Pod, cast, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, mask64x8, u32x16, u64x8};

use super::run::{Run, RunItem};
use super::{CHUNK, Row, STRIDE};
use crate::grid::{Cell, Extra, Flags, Pen, Style};

/// The first chunk of a plane, as the lanes of vectors.
#[inline(always)]
fn lanes<T: Pod, Lane: Pod, const LANES: usize>(plane: &mut [T]) -> &mut [[Lane; LANES]] {
    cast_slice_mut(&mut plane[..CHUNK]).as_chunks_mut().0
}

impl Row {
    /// Overwrites the cells from `column` on with `run`, which must fit and not be empty.
    ///
    /// A short run is blended in as a whole chunk, and a long one goes by chunks that overlap, so that runs of
    /// different lengths take the same branches.
    #[inline(always)]
    pub fn write<S: Simd>(&mut self, simd: S, column: usize, run: Run<impl RunItem>, pen: Pen, time: u32) {
        let end = column + run.width();
        if column != self.len {
            self.prepare(column..end);
        }
        let paints = self.note_pen(column..end, pen);
        let style = u64x8::splat(simd, cast::<Style, u64>(pen.style));
        let (cells, styles) = (&mut self.cells[column..], &mut self.styles[column..]);
        let mut bits = u32x16::splat(simd, 0);
        if run.width() <= CHUNK {
            let written = (1 << run.width()) - 1;
            for (part, (old, new)) in lanes(cells).iter_mut().zip(run.first_chunk(simd)).enumerate() {
                let mask = mask32x16::from_bitmask(simd, written >> (16 * part));
                mask.select(new, u32x16::load_array_ref(simd, old)).store_array(old);
                bits |= mask.select(new, u32x16::splat(simd, 0));
            }
            if paints {
                for (part, old) in lanes(styles).iter_mut().enumerate() {
                    let mask = mask64x8::from_bitmask(simd, written >> (8 * part));
                    mask.select(style, u64x8::load_array_ref(simd, old)).store_array(old);
                }
            }
        } else {
            for stride in 0..run.width().div_ceil(STRIDE) {
                for chunk in 0..STRIDE / CHUNK {
                    let at = (stride * STRIDE + chunk * CHUNK).min(run.width() - CHUNK);
                    for (old, new) in lanes(&mut cells[at..]).iter_mut().zip(run.chunk(simd, at)) {
                        new.store_array(old);
                        bits |= new;
                    }
                    if paints {
                        lanes(&mut styles[at..]).iter_mut().for_each(|old| style.store_array(old));
                    }
                }
            }
        }
        if run.is_unicode() {
            self.cell_bits |= bits.to_array().into_iter().fold(0, |all, lane| all | lane);
        }
        self.len = self.len.max(end);
        self.time = time;
    }

    /// Readies `columns` to be overwritten: fills the gap before them and blanks wide characters they cut.
    #[inline]
    pub(super) fn prepare(&mut self, columns: Range<usize>) {
        if columns.start > self.len {
            self.pad_to(columns.start);
        } else {
            self.split_at(columns.start);
            self.split_at(columns.end);
        }
    }

    /// Blanks the wide character, if any, whose halves lie either side of the boundary before `column`.
    #[inline]
    pub(super) fn split_at(&mut self, column: usize) {
        if self.cell(column) == Cell::WIDE_TAIL {
            self.cells[column - 1..=column].fill(Cell::BLANK);
        }
    }

    /// Brings the blank cells before `column` into use.
    pub(super) fn pad_to(&mut self, column: usize) {
        if column > self.len {
            self.cells[self.len..column].fill(Cell::BLANK);
            self.paint(self.len..column, Pen { style: self.fill, extra: Extra::default() });
            self.len = column;
        }
    }

    /// Sets the style and extra of `columns`.
    pub(super) fn paint(&mut self, columns: Range<usize>, pen: Pen) {
        if self.note_pen(columns.clone(), pen) {
            self.styles[columns].fill(pen.style);
        }
    }

    /// Does all of painting `columns` but for writing the style plane, and says whether that is needed.
    #[inline(always)]
    fn note_pen(&mut self, columns: Range<usize>, pen: Pen) -> bool {
        if (pen.style == Style::DEFAULT) & (self.styled_end == 0) {
            return false;
        }
        self.styled_end = self.styled_end.max(columns.end);
        if pen.style.flags().contains(Flags::EXTRA) {
            self.paint_extra(columns, pen.extra);
        }
        true
    }

    #[cold]
    pub(super) fn paint_extra(&mut self, columns: Range<usize>, extra: Extra) {
        self.extras.resize(self.cells.len(), Extra::default());
        self.extras[columns].fill(extra);
    }

    /// Notes that the line goes on in the next row after `len` cells of this one.
    #[inline]
    pub fn wrap_after(&mut self, len: usize) {
        if self.len != len {
            self.pad_to(len);
            // Only a screen one column wide has a character that overhangs; it stays whole.
            if len > 1 {
                self.split_at(len);
                self.len = len;
            }
        }
        self.wrapped = len > 0;
    }

    /// Ends the line with this row.
    pub fn unwrap(&mut self) {
        self.wrapped = false;
    }

    /// Empties the row, marks included, leaving blanks in `fill`.
    #[inline(always)]
    pub fn clear(&mut self, fill: Style) {
        if self.styled_end > 0 {
            self.styles[..self.styled_end].fill(Style::DEFAULT);
        }
        (self.len, self.styled_end, self.cell_bits, self.time) = (0, 0, 0, 0);
        (self.fill, self.wrapped) = (fill, false);
        self.extras.clear();
        self.clusters.clear();
        self.marks.clear();
    }
}
