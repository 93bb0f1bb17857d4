//! Tab stops.

use super::Modes;
use crate::grid::Size;
use crate::term::Terminal;

const WORD: usize = u64::BITS as usize;

/// A bit for each column of the widest screen, so that stops outlast resizes.
#[derive(Debug)]
pub(in crate::term) struct Tabs([u64; Size::MAX.columns / WORD]);

impl Default for Tabs {
    /// Every eighth column.
    fn default() -> Self {
        Self([0x0101_0101_0101_0101; _])
    }
}

impl Tabs {
    pub fn set(&mut self, column: usize, on: bool) {
        let word = &mut self.0[column / WORD];
        *word = *word & !(1 << (column % WORD)) | u64::from(on) << (column % WORD);
    }

    fn has(&self, column: usize) -> bool {
        self.0[column / WORD] >> (column % WORD) & 1 != 0
    }
}

impl Terminal {
    /// HT and CHT. As in xterm, a wrap that is pending stays so, unless mode 41 is set.
    pub(super) fn tab_forward(&mut self, count: usize) {
        if self.cursor.pending_wrap && self.modes.contains(Modes::AUTO_WRAP | Modes::TAB_WRAPS) {
            self.next_line();
        }
        let (column, last) = (self.cursor.at.column, self.right_limit() - 1);
        if column < last {
            self.cursor.move_to_column(
                (column + 1..last).filter(|column| self.tabs.has(*column)).nth(count - 1).unwrap_or(last),
            );
        }
    }

    /// CBT.
    pub(super) fn tab_back(&mut self, count: usize) {
        let first = self.addressable().columns.start;
        let mut stops = (first..self.cursor.at.column).rev().filter(|column| self.tabs.has(*column));
        self.cursor.move_to_column(stops.nth(count - 1).unwrap_or(first));
    }

    /// TBC.
    pub(super) fn clear_tabs(&mut self, which: usize) {
        match which {
            0 => self.tabs.set(self.cursor.at.column, false),
            3 => self.tabs.0.fill(0),
            _ => {}
        }
    }
}
