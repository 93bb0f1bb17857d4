//! Erasing, shifting, copying and restyling a row's cells.

use std::ops::Range;

use super::Row;
use crate::grid::{Cell, Extra, Flags, Pen, Style};

impl Row {
    /// Blanks the cells from `column` to the edge in `fill`, and ends the line here.
    #[inline]
    pub fn erase_from(&mut self, column: usize, fill: Style) {
        if column < self.len {
            self.split_at(column);
            self.len = column;
        } else if fill != self.fill {
            self.pad_to(column);
        }
        (self.fill, self.wrapped) = (fill, false);
        self.cut_images(column..usize::MAX);
    }

    /// Blanks `columns` in `fill`.
    pub fn erase(&mut self, columns: Range<usize>, fill: Style) {
        self.cut_images(columns.clone());
        // Cells past the end may be right already, and are better left out of the text.
        let end = if fill == self.fill { columns.end.min(self.len) } else { columns.end };
        if columns.start < end {
            self.prepare(columns.start..end);
            self.blank(columns.start..end, fill);
        }
    }

    pub(super) fn blank(&mut self, columns: Range<usize>, fill: Style) {
        self.cells[columns.clone()].fill(Cell::BLANK);
        self.len = self.len.max(columns.end);
        self.paint(columns, Pen { style: fill, extra: Extra::default() });
    }

    /// Moves the cells of `columns` right by `count`, dropping those pushed out and blanking the gap.
    pub fn shift_right(&mut self, columns: Range<usize>, count: usize, fill: Style) {
        let count = count.min(columns.len());
        let (start, end) = (columns.start, columns.end);
        self.shift(columns, start..end - count, start + count, start..start + count, fill);
    }

    /// Moves the cells of `columns` left by `count`, dropping those pushed out and blanking the gap.
    pub fn shift_left(&mut self, columns: Range<usize>, count: usize, fill: Style) {
        let count = count.min(columns.len());
        let (start, end) = (columns.start, columns.end);
        self.shift(columns, start + count..end, start, end - count..end, fill);
    }

    fn shift(
        &mut self,
        columns: Range<usize>,
        kept: Range<usize>,
        to: usize,
        gap: Range<usize>,
        fill: Style,
    ) {
        self.cut_images(columns.clone());
        self.pad_to(columns.end);
        for edge in [columns.start, kept.start, kept.end, columns.end] {
            self.split_at(edge);
        }
        self.cells.copy_within(kept.clone(), to);
        self.styles.copy_within(kept.clone(), to);
        if self.styled_end > 0 {
            self.styled_end = self.styled_end.max(columns.end);
        }
        if !self.extras.is_empty() {
            self.extras.copy_within(kept, to);
        }
        self.blank(gap, fill);
        self.trim();
    }

    /// Takes trailing blanks that look like the fill out of use, unless the line runs through them.
    pub fn trim(&mut self) {
        while !self.wrapped
            && self.len > 0
            && (self.cells[self.len - 1], self.styles[self.len - 1]) == (Cell::BLANK, self.fill)
        {
            self.len -= 1;
        }
    }

    /// Overwrites the cells from `column` on with `columns` of `source`. Cut wide characters become blanks.
    pub fn copy_cells(&mut self, column: usize, source: &Row, columns: Range<usize>) {
        let used = columns.start.min(source.len)..columns.end.min(source.len);
        let target = column..column + used.len();
        if !used.is_empty() {
            self.prepare(target.clone());
            self.cells[target.clone()].copy_from_slice(&source.cells[used.clone()]);
            self.cell_bits |= source.cell_bits;
            if source.cell(used.start) == Cell::WIDE_TAIL {
                self.cells[target.start] = Cell::BLANK;
            }
            if source.cell(used.end) == Cell::WIDE_TAIL {
                self.cells[target.end - 1] = Cell::BLANK;
            }
            self.len = self.len.max(target.end);
            self.time = self.time.max(source.time);
            self.copy_pens(target.clone(), source, used);
            self.adopt_clusters(target.clone(), source);
        }
        self.erase(target.end..column + columns.len(), source.fill);
    }

    fn copy_pens(&mut self, target: Range<usize>, source: &Row, columns: Range<usize>) {
        if columns.start >= source.styled_end {
            return self.paint(target, Pen::default());
        }
        self.styles[target.clone()].copy_from_slice(&source.styles[columns.clone()]);
        self.styled_end = self.styled_end.max(target.end);
        if !source.extras.is_empty()
            && source.styles[columns.clone()].iter().any(|style| style.flags().contains(Flags::EXTRA))
        {
            self.extras.resize(self.cells.len(), Extra::default());
            self.extras[target].copy_from_slice(&source.extras[columns]);
        }
    }

    /// Brings over the text of the cluster cells in `columns`, which still refer to `source`'s.
    fn adopt_clusters(&mut self, columns: Range<usize>, source: &Row) {
        if source.clusters.is_empty() {
            return;
        }
        let former_len = self.clusters.len();
        for column in columns {
            if let Some(bytes) = self.cells[column].cluster_bytes() {
                self.set_cluster(column, &source.clusters[bytes]);
            }
        }
        self.collect_clusters(former_len);
    }

    /// Becomes equal to `source`, reusing this row's memory.
    pub fn copy_from(&mut self, source: &Row) {
        self.clear(source.fill);
        self.reserve(source.len);
        self.cells[..source.len].copy_from_slice(source.cells());
        self.copy_pens(0..source.len, source, 0..source.len);
        (self.len, self.cell_bits, self.wrapped, self.time) =
            (source.len, source.cell_bits, source.wrapped, source.time);
        self.clusters.push_str(&source.clusters);
        self.marks.extend_from_slice(&source.marks);
    }

    /// Changes the attributes of `columns`. `change` must leave [`Flags::EXTRA`] as it is.
    pub fn restyle(&mut self, columns: Range<usize>, change: impl Fn(Style) -> Style) {
        self.pad_to(columns.end);
        self.styled_end = self.styled_end.max(columns.end);
        self.styles[columns]
            .chunk_by_mut(|left, right| left == right)
            .for_each(|run| run.fill(change(run[0])));
    }

    /// Ends a line that reflow has laid out here, of which `last` was the last row.
    pub(in crate::grid) fn end_like(&mut self, last: &Row) {
        self.fill = last.fill;
        self.time = self.time.max(last.time);
    }
}
