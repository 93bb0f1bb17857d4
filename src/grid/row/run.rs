//! A stretch of text on its way into a row.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::CHUNK;
use crate::grid::Cell;
use crate::vt::widen_bytes;

/// What a [`Run`] is made of: bytes of printable ASCII, or cells.
pub trait RunItem: Copy + Default + Into<Cell> {
    /// Whether it can be other than ASCII.
    const UNICODE: bool;

    /// A chunk of items as cells.
    fn load<S: Simd>(simd: S, items: &[Self; CHUNK]) -> [u32x16<S>; 2];
}

impl RunItem for u8 {
    const UNICODE: bool = false;

    #[inline(always)]
    fn load<S: Simd>(simd: S, items: &[Self; CHUNK]) -> [u32x16<S>; 2] {
        [widen_bytes(simd, &items[..16]), widen_bytes(simd, &items[16..])]
    }
}

impl RunItem for Cell {
    const UNICODE: bool = true;

    #[inline(always)]
    fn load<S: Simd>(simd: S, items: &[Self; CHUNK]) -> [u32x16<S>; 2] {
        let (low, high) = bytemuck::cast_slice(items).split_at(16);
        [u32x16::from_slice(simd, low), u32x16::from_slice(simd, high)]
    }
}

/// Whole characters, one item a cell. It may be the start of a longer slice, which lets it be read by whole chunks.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a, T> {
    items: &'a [T],
    width: usize,
}

impl<'a, T: RunItem> Run<'a, T> {
    /// The first `width` of `items`.
    #[inline(always)]
    pub fn new(items: &'a [T], width: usize) -> Self {
        Self { items, width }
    }

    /// How many cells it fills.
    #[inline(always)]
    pub fn width(self) -> usize {
        self.width
    }

    /// The longest start that fits `room` cells with no character cut, and the rest.
    #[inline(always)]
    pub fn divide(self, room: usize) -> (Self, Self) {
        let cuts = T::UNICODE && room < self.width && self.items[room].into() == Cell::WIDE_TAIL;
        let width = self.width.min(room) - usize::from(cuts);
        (Self::new(self.items, width), Self::new(&self.items[width..], self.width - width))
    }

    #[inline(always)]
    pub(super) fn is_unicode(self) -> bool {
        T::UNICODE
    }

    /// The first chunk of cells, of which those past the run's end mean nothing.
    #[inline(always)]
    pub(super) fn first_chunk<S: Simd>(self, simd: S) -> [u32x16<S>; 2] {
        match self.items.first_chunk() {
            Some(items) => T::load(simd, items),
            None => T::load(simd, &pad(self.items)),
        }
    }

    /// The chunk of cells from `at`, which must lie within the run.
    #[inline(always)]
    pub(super) fn chunk<S: Simd>(self, simd: S, at: usize) -> [u32x16<S>; 2] {
        T::load(simd, self.items[at..].first_chunk().expect("the chunk lies within the run"))
    }
}

impl<'a> From<&'a [Cell]> for Run<'a, Cell> {
    fn from(cells: &'a [Cell]) -> Self {
        Self::new(cells, cells.len())
    }
}

#[cold]
fn pad<T: RunItem>(items: &[T]) -> [T; CHUNK] {
    let mut padded = [T::default(); CHUNK];
    padded[..items.len()].copy_from_slice(items);
    padded
}
