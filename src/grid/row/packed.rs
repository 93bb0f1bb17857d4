//! A row's compact form in history.
//!
//! Its bytes are the cells, at one, two or four bytes each; the runs of styles; the runs of extras; and the
//! cluster text. A run is its first column and its value. Cells before the first run have the default.

use bytemuck::{Pod, bytes_of, pod_read_unaligned};

use super::{CHUNK, Row};
use crate::grid::{Cell, Extra, Flags, Position, Style};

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
    /// Appends the row's bytes to `out`.
    #[inline(always)]
    pub(in crate::grid) fn pack(&self, out: &mut Vec<u8>) -> PackedRow {
        let cell_bytes = match self.cell_bits {
            ..=0xff => self.pack_cells(out, |cell| cell.0 as u8),
            0x100..=0xffff => self.pack_cells(out, |cell| cell.0 as u16),
            _ => self.pack_cells(out, |cell| cell.0),
        };
        let (mut style_runs, mut extra_runs) = (0, 0);
        if self.styled_end > 0 || self.fill != Style::DEFAULT {
            (style_runs, extra_runs) = self.pack_pens(out);
        }
        if !self.clusters.is_empty() {
            out.extend_from_slice(self.clusters.as_bytes());
        }
        let (end, len) = (out.len() as u32, self.len as u16);
        PackedRow { end, time: self.time, len, style_runs, extra_runs, cell_bytes, wrapped: self.wrapped }
    }

    #[inline(always)]
    fn pack_cells<T: Pod>(&self, out: &mut Vec<u8>, narrow: impl Fn(Cell) -> T) -> u8 {
        let end = out.len() + self.len * size_of::<T>();
        for chunk in self.cells[..self.len.next_multiple_of(CHUNK)].as_chunks::<CHUNK>().0 {
            let narrowed: [T; CHUNK] = std::array::from_fn(|index| narrow(chunk[index]));
            out.extend_from_slice(bytemuck::cast_slice(&narrowed));
        }
        out.truncate(end);
        size_of::<T>() as u8
    }

    fn pack_pens(&self, out: &mut Vec<u8>) -> (u16, u16) {
        let style_runs = pack_runs(self.styles().iter().copied().chain([self.fill]), out);
        let has_extras =
            !self.extras.is_empty() && self.styles().iter().any(|style| style.flags().contains(Flags::EXTRA));
        let extra_runs =
            if has_extras { pack_runs((0..self.len).map(|column| self.extra(column)), out) } else { 0 };
        (style_runs, extra_runs)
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

#[inline(always)]
fn pack_runs<T: Pod + Default + PartialEq>(values: impl Iterator<Item = T>, out: &mut Vec<u8>) -> u16 {
    let (mut current, mut runs) = (T::default(), 0);
    values.enumerate().for_each(|(column, value)| {
        if value != current {
            let mut run = [0; RUN_BYTES];
            run[..2].copy_from_slice(&(column as u16).to_ne_bytes());
            run[2..].copy_from_slice(bytes_of(&value));
            out.extend_from_slice(&run);
            (current, runs) = (value, runs + 1);
        }
    });
    runs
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
