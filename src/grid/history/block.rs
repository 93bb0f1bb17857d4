//! A few hundred packed rows, which can be laid out at any width without their neighbours.

use std::ops::ControlFlow;

use fearless_simd::Simd;

use crate::grid::rewrap::Rewrap;
use crate::grid::row::PackedRow;
use crate::grid::{Mark, MarkKind, Position, Row};

/// A block closes at the first end of a line past either size. Small blocks keep look-ups short; large
/// ones keep allocation rare.
const ROWS: usize = 256;
const BYTES: usize = 64 << 10;
/// A line that takes a block to this many times those sizes is cut, so that no layout takes long.
const LONGEST: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Block {
    /// Where the first row starts.
    pub start: Position,
    /// How many rows were stored before the first, ever.
    pub first_row: u64,
    /// The width at which all rows were stored; zero once it has differed.
    pub columns: usize,
    pub rows: Vec<PackedRow>,
    /// The rows' bytes and then, in the block being filled, room for more.
    bytes: Vec<u8>,
    /// In order, each with the index of its row.
    marks: Vec<(usize, Position, MarkKind)>,
}

impl Block {
    /// Stores `row`, which starts at `start`, and says whether the block is now full.
    #[inline(always)]
    pub fn push(&mut self, simd: impl Simd, row: &Row, start: Position) -> bool {
        if !row.marks().is_empty() {
            let index = self.rows.len();
            self.marks.extend(row.marks().iter().map(|mark| (index, start.plus(mark.column), mark.kind)));
        }
        let used = self.used_bytes();
        if self.bytes.len() < used + row.packing_room() {
            self.bytes.resize(used + row.packing_room(), 0);
        }
        self.rows.push(row.pack(simd, &mut self.bytes, used));
        let reaches = |times| self.rows.len() >= ROWS * times || used >= BYTES * times;
        reaches(1) && (!row.wrapped() || reaches(LONGEST))
    }

    /// Drops the rows from `len` on.
    pub fn truncate(&mut self, len: usize) {
        self.rows.truncate(len);
        self.marks.truncate(self.marks.partition_point(|(index, ..)| *index < len));
    }

    /// A copy that takes no more memory than it needs.
    pub fn sealed(&self) -> Self {
        Self {
            rows: self.rows.clone(),
            bytes: self.bytes[..self.used_bytes()].to_vec(),
            marks: self.marks.clone(),
            ..*self
        }
    }

    #[inline(always)]
    fn used_bytes(&self) -> usize {
        self.rows.last().map_or(0, |row| row.end as usize)
    }

    pub fn memory(&self) -> usize {
        self.used_bytes() + size_of_val(&self.rows[..]) + size_of_val(&self.marks[..])
    }

    /// Where each stored row starts.
    pub fn starts(&self) -> impl Iterator<Item = Position> {
        self.rows.iter().scan(self.start, |start, row| Some(std::mem::replace(start, row.next_start(*start))))
    }

    /// The index of the stored row that holds `position`, or of the first.
    pub fn index_of(&self, position: Position) -> usize {
        self.starts().take_while(|start| *start <= position).count().saturating_sub(1)
    }

    pub fn marks(&self) -> impl DoubleEndedIterator<Item = (Position, MarkKind)> {
        self.marks.iter().map(|(_, position, kind)| (*position, *kind))
    }

    /// Unpacks the stored row at `index`, which starts at `start`.
    pub fn unpack(&self, index: usize, start: Position, row: &mut Row) {
        let from = index.checked_sub(1).map_or(0, |before| self.rows[before].end);
        row.unpack(&self.rows[index], &self.bytes[from as usize..self.rows[index].end as usize]);
        let marks = &self.marks[self.marks.partition_point(|(other, ..)| *other < index)..];
        for (_, position, kind) in marks.iter().take_while(|(other, ..)| *other == index) {
            row.add_mark(Mark { column: position.offset - start.offset, kind: *kind });
        }
    }

    /// Visits the rows as they are laid out at `columns`, from the start of the stored row at `first`.
    pub fn lay_out(
        &self,
        first: usize,
        columns: usize,
        visit: &mut impl FnMut(Position, &Row) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (mut row, mut rewrap) = (Row::new(columns), None);
        for (index, start) in self.starts().enumerate().skip(first) {
            self.unpack(index, start, &mut row);
            if self.columns == columns {
                visit(start, &row)?;
            } else {
                rewrap.get_or_insert_with(|| Rewrap::new(columns, start)).push(&mut row, visit)?;
            }
        }
        rewrap.map_or(ControlFlow::Continue(()), |mut rewrap| rewrap.finish(visit))
    }

    /// The latest stored row, from `index` back, at whose start a row of the layout at `columns` starts too.
    pub fn layout_origin(&self, index: usize, columns: usize) -> usize {
        if self.columns == columns { index } else { self.line_origin(index) }
    }

    /// The first stored row, in this block, of the line that the one at `index` is part of.
    pub fn line_origin(&self, index: usize) -> usize {
        self.rows[..index].iter().rposition(|row| !row.wrapped).map_or(0, |last| last + 1)
    }

    /// Where the rows of the layout at `columns` start, from the stored row at `first` on.
    pub fn layout_starts(&self, first: usize, columns: usize) -> Vec<Position> {
        if self.columns == columns {
            return self.starts().skip(first).collect();
        }
        let mut starts = Vec::new();
        let _ = self.lay_out(first, columns, &mut |start, _| {
            starts.push(start);
            ControlFlow::Continue(())
        });
        starts
    }
}
