//! The rows that have left the screen, packed into blocks.
//!
//! Rows stay as wide as they were. Readers lay them out at the present width, a block at a time, so a
//! resize costs the same at any depth. The limit counts rows as they were stored: narrowing loses none.

mod block;

use std::collections::VecDeque;
use std::ops::ControlFlow;

use block::Block;
use fearless_simd::Simd;

use super::{MarkKind, Position, Row};

/// History may take this much memory for each row of its limit, on average, and never needs to take less
/// than the floor. Text takes a twentieth of it; only a flood of huge clusters or marks gets near.
const BYTES_A_ROW: usize = 2 << 10;
const BYTES_FLOOR: usize = 32 << 20;

#[derive(Debug, Default)]
pub(super) struct History {
    /// Closed blocks, oldest first, each allocated at its exact size.
    closed: VecDeque<Block>,
    closed_memory: usize,
    /// The block being filled. It keeps its buffers, which therefore stay in the cache.
    open: Block,
    /// Where the next row starts: the top of the screen.
    end: Position,
    /// The rows kept. The oldest block may hold more before them, which count as gone.
    len: usize,
    limit: usize,
}

impl History {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn end(&self) -> Position {
        self.end
    }

    pub fn set_limit(&mut self, limit: usize) {
        (self.limit, self.len) = (limit, self.len.min(limit));
        self.evict();
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.evict();
    }

    /// Stores `row`, which has left a screen `columns` wide.
    #[inline(always)]
    pub fn push(&mut self, simd: impl Simd, row: &Row, columns: usize) {
        let start = self.end;
        self.end = row.next_start(start);
        if self.limit == 0 {
            return;
        }
        if self.open.rows.is_empty() {
            (self.open.start, self.open.columns) = (start, columns);
        } else if self.open.columns != columns {
            self.open.columns = 0;
        }
        self.len = self.limit.min(self.len + 1);
        if self.open.push(simd, row, start) {
            self.close_open();
        }
    }

    #[cold]
    fn close_open(&mut self) {
        self.closed_memory += self.open.memory();
        self.closed.push_back(self.open.sealed());
        self.restart_open();
        self.evict();
    }

    fn restart_open(&mut self) {
        self.open.first_row = self.rows_ever();
        self.open.truncate(0);
    }

    /// Frees the blocks that hold no kept row, and then the oldest while memory is over budget.
    fn evict(&mut self) {
        let budget = self.limit.saturating_mul(BYTES_A_ROW).max(BYTES_FLOOR);
        while let Some(oldest) = self.closed.front() {
            let newer_rows = (self.rows_ever() - oldest.first_row) as usize - oldest.rows.len();
            if newer_rows < self.len && self.closed_memory <= budget {
                break;
            }
            self.len = self.len.min(newer_rows);
            self.closed_memory -= oldest.memory();
            self.closed.pop_front();
        }
        if self.len == 0 {
            self.restart_open();
        }
    }

    /// Takes back the stored rows of the last line, as far as they lie in the last block.
    pub fn pop_line(&mut self) -> Vec<Row> {
        if self.open.rows.is_empty()
            && let Some(last) = self.closed.pop_back()
        {
            self.closed_memory -= last.memory();
            self.open = last;
        }
        let stored = self.open.rows.len();
        let first = self.open.line_origin(stored.saturating_sub(1)).max(stored.saturating_sub(self.len));
        let mut rows = Vec::new();
        for (index, start) in self.open.starts().enumerate().skip(first) {
            self.end = self.end.min(start);
            self.open.unpack(index, start, rows.push_mut(Row::default()));
        }
        self.open.truncate(first);
        self.len -= rows.len();
        rows
    }

    /// Ends the last line, if it was to go on at the top of the screen.
    pub fn end_line(&mut self) {
        if self.end.offset > 0 {
            let block = if self.open.rows.is_empty() { self.closed.back_mut() } else { Some(&mut self.open) };
            if let Some(row) = block.and_then(|block| block.rows.last_mut()) {
                row.wrapped = false;
            }
            self.end = self.end.after_row(0, false);
        }
    }

    fn rows_ever(&self) -> u64 {
        self.open.first_row + self.open.rows.len() as u64
    }

    fn block_count(&self) -> usize {
        self.closed.len() + usize::from(!self.open.rows.is_empty())
    }

    /// A block, and the index of its first kept row.
    fn block(&self, number: usize) -> (&Block, usize) {
        let block = self.closed.get(number).unwrap_or(&self.open);
        let gone = (self.rows_ever() - self.len as u64).saturating_sub(block.first_row);
        (block, block.rows.len().min(gone as usize))
    }

    /// The number of the last block that `reached` accepts, or of the first.
    fn find_block(&self, reached: impl Fn(&Block) -> bool) -> usize {
        if !self.open.rows.is_empty() && reached(&self.open) {
            return self.closed.len();
        }
        self.closed.partition_point(reached).saturating_sub(1)
    }

    /// Where the kept row at `index` starts; past the last, the top of the screen.
    pub fn position_of_row(&self, index: usize) -> Position {
        let row = self.rows_ever() - self.len.saturating_sub(index) as u64;
        let (block, _) = self.block(self.find_block(|block| block.first_row <= row));
        block.starts().nth((row - block.first_row) as usize).unwrap_or(self.end)
    }

    /// How many kept rows lie before the one that holds `position`.
    pub fn rows_before(&self, position: Position) -> usize {
        if position >= self.end {
            return self.len;
        }
        let (block, _) = self.block(self.find_block(|block| block.start <= position));
        let from_end = self.rows_ever() - block.first_row - block.index_of(position) as u64;
        self.len.saturating_sub(from_end as usize)
    }

    /// Visits the rows at `columns`, from the one that holds `position` or the oldest.
    pub fn rows_from(
        &self,
        position: Position,
        columns: usize,
        visit: &mut impl FnMut(Position, &Row) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if position >= self.end {
            return ControlFlow::Continue(());
        }
        (self.find_block(|block| block.start <= position)..self.block_count()).try_for_each(|number| {
            let (block, kept) = self.block(number);
            let first = block.layout_origin(block.index_of(position), columns).max(kept);
            block.lay_out(first, columns, &mut |start, row| {
                if row.next_start(start) > position { visit(start, row) } else { ControlFlow::Continue(()) }
            })
        })
    }

    /// The starts of the rows at `columns`, from the one that holds `position` back to the oldest.
    pub fn starts_back(&self, position: Position, columns: usize) -> impl Iterator<Item = Position> {
        let blocks = (0..=self.find_block(|block| block.start <= position)).rev();
        blocks
            .flat_map(move |number| self.layout_starts(number, columns).rev())
            .filter(move |start| *start <= position)
    }

    /// The starts of the rows at `columns` that lie after `position`.
    pub fn starts_after(&self, position: Position, columns: usize) -> impl Iterator<Item = Position> {
        let first =
            if position < self.end { self.find_block(|block| block.start <= position) } else { usize::MAX };
        (first..self.block_count())
            .flat_map(move |number| self.layout_starts(number, columns))
            .filter(move |start| *start > position)
    }

    fn layout_starts(
        &self,
        number: usize,
        columns: usize,
    ) -> impl DoubleEndedIterator<Item = Position> + use<> {
        let (block, kept) = self.block(number);
        block.layout_starts(kept, columns).into_iter()
    }

    /// The marks of the kept rows in the blocks that may hold `first` to `last`, in order.
    pub fn marks(
        &self,
        first: Position,
        last: Position,
    ) -> impl DoubleEndedIterator<Item = (Position, MarkKind)> {
        let oldest = self.position_of_row(0);
        let blocks =
            self.find_block(|block| block.start < first)..=self.find_block(|block| block.start <= last);
        blocks
            .flat_map(|number| self.block(number).0.marks())
            .filter(move |(position, _)| *position >= oldest)
    }
}
