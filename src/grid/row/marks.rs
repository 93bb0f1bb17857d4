//! Pinning marks to a row, and cutting the images among them.

use std::ops::Range;

use super::Row;
use crate::grid::{ImageStrip, Mark, MarkKind};

/// The most marks on one row: a row of thumbnails fits. Past it, the leftmost is dropped.
const MAX_MARKS: usize = 256;

impl Row {
    /// Pins `mark`, after those already at its column.
    pub fn add_mark(&mut self, mark: Mark) {
        if self.marks.len() == MAX_MARKS {
            self.marks.remove(0);
        }
        let index = self.marks.partition_point(|other| other.column <= mark.column);
        self.marks.insert(index, mark);
    }

    /// Drops the marks that `keep` refuses.
    pub fn retain_marks(&mut self, keep: impl FnMut(&Mark) -> bool) {
        self.marks.retain(keep);
    }

    /// Removes `columns` from the image strips that stand in for text.
    #[inline]
    pub(super) fn cut_images(&mut self, columns: Range<usize>) {
        if !self.marks.is_empty() && !columns.is_empty() {
            for mark in std::mem::take(&mut self.marks) {
                remains(mark, &columns).into_iter().flatten().for_each(|piece| self.add_mark(piece));
            }
        }
    }
}

/// What is left of `mark` on either side of `erased`.
fn remains(mark: Mark, erased: &Range<usize>) -> [Option<Mark>; 2] {
    let MarkKind::Image(strip @ ImageStrip { erasable: true, .. }) = mark.kind else {
        return [Some(mark), None];
    };
    let end = mark.column + usize::from(strip.width);
    [mark.column..end.min(erased.start), mark.column.max(erased.end)..end].map(|columns| {
        (!columns.is_empty()).then(|| {
            let column = strip.column.saturating_add((columns.start - mark.column) as u16);
            let kind = MarkKind::Image(ImageStrip { column, width: columns.len() as u16, ..strip });
            Mark { column: columns.start, kind }
        })
    })
}
