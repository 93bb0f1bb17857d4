//! Cells that hold several characters. Their text lives in one string for the row.

use super::Row;
use crate::grid::Cell;

/// Below this size the text of overwritten clusters is not worth collecting.
const TOLERATED_BYTES: usize = 256;

impl Row {
    /// Adds `character` to the text at `column`, unless that would pass [`Cell::MAX_CLUSTER_BYTES`].
    pub fn extend_cluster(&mut self, column: usize, character: char) {
        let cell = self.cells[column];
        let held = cell.cluster_bytes();
        if held.as_ref().is_some_and(|held| held.len() + character.len_utf8() > Cell::MAX_CLUSTER_BYTES) {
            return;
        }
        let mut start = self.clusters.len();
        match held {
            Some(held) if held.end == start => start = held.start,
            Some(held) => self.clusters.extend_from_within(held),
            None => self.clusters.push(cell.char().unwrap_or(' ')),
        }
        self.clusters.push(character);
        self.refer_to_cluster(column, start);
        self.collect_clusters(start);
    }

    /// Makes the narrow character at `column` wide, over the cell after it, or the wide one narrow.
    pub fn toggle_width(&mut self, column: usize) {
        let next = column + 1;
        if self.cell(next) == Cell::WIDE_TAIL {
            self.blank(next..next + 1, self.fill);
            return self.trim();
        }
        self.split_at(next + 1);
        self.paint(next..next + 1, self.pen(column));
        self.cells[next] = Cell::WIDE_TAIL;
        self.len = self.len.max(next + 1);
    }

    /// Makes the cell at `column` hold `text`. Until that cell is in use, nothing may be collected.
    pub(super) fn set_cluster(&mut self, column: usize, text: &str) {
        let start = self.clusters.len();
        self.clusters.push_str(text);
        self.refer_to_cluster(column, start);
    }

    fn refer_to_cluster(&mut self, column: usize, start: usize) {
        self.cells[column] = Cell::cluster(start..self.clusters.len());
        self.cell_bits |= self.cells[column].0;
    }

    /// Drops the text that no cell refers to, if the string has grown past a power of two since it had
    /// `former_len` bytes and is mostly waste. That bounds it at four times the text in use.
    pub(super) fn collect_clusters(&mut self, former_len: usize) {
        if self.clusters.len() < TOLERATED_BYTES
            || former_len.checked_ilog2() == self.clusters.len().checked_ilog2()
        {
            return;
        }
        let in_use: usize =
            self.cells().iter().filter_map(|cell| cell.cluster_bytes()).map(|bytes| bytes.len()).sum();
        if in_use * 2 > self.clusters.len() {
            return;
        }
        let former = std::mem::take(&mut self.clusters);
        for column in 0..self.len {
            if let Some(bytes) = self.cells[column].cluster_bytes() {
                self.set_cluster(column, &former[bytes]);
            }
        }
    }
}
