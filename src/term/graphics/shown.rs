//! Reading back from rows which parts of which placements show.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::gallery::{Anchor, Gallery, PlacementKey};
use super::kitty::placeholder_spans;
use super::{ImageLayer, ImagePiece};
use crate::grid::{Cell, ImageStrip, MarkKind, Row, Size};
use crate::term::{Snapshot, Terminal};

/// How many times over images may cover one row. Past it the lowest are left out, so that a pile of them
/// cannot stall the drawing.
const MAX_OVERDRAW: usize = 16;

/// Neighbouring cells of one row that show neighbouring cells of a placement.
#[derive(Clone, Debug)]
pub(super) struct Span {
    pub placement: PlacementKey,
    pub row: usize,
    pub columns: Range<usize>,
    /// The placement's row and column that the first cell shows.
    pub from: (usize, usize),
}

/// A row's strips, each with its column.
pub(super) fn strips(row: &Row) -> impl Iterator<Item = (usize, ImageStrip)> {
    row.marks().iter().filter_map(|mark| match mark.kind {
        MarkKind::Image(strip) => Some((mark.column, strip)),
        _ => None,
    })
}

impl Terminal {
    /// Lists the images on the snapshot's rows.
    pub(in crate::term) fn capture_images(&self, snapshot: &mut Snapshot) {
        let gallery = &self.graphics.gallery;
        snapshot.images.clear();
        let mut spans = self.spans(snapshot.rows.iter().map(|row| &row.row));
        // Topmost first.
        spans.sort_by_cached_key(|span| {
            let placement = &gallery.placements[&span.placement];
            std::cmp::Reverse((placement.z, gallery.id_of(placement.image), span.placement))
        });
        let mut room = vec![
            MAX_OVERDRAW * snapshot.size.columns;
            if spans.is_empty() { 0 } else { snapshot.rows.len() }
        ];
        let mut next_frame = None;
        for spans in spans.chunk_by(|one, other| one.placement == other.placement) {
            let placement = &gallery.placements[&spans[0].placement];
            let Some(image) = gallery.store.image(placement.image) else { continue };
            let (pixels, wait) = image.shown(self.clock);
            next_frame = next_frame.into_iter().chain(wait).min();
            for Span { row, columns, from, .. } in spans.iter().rev().cloned() {
                if let Some((source, place)) =
                    placement.layout.slice(from.0, from.1..from.1 + columns.len(), columns.start)
                    && let Some(left) = room[row].checked_sub(columns.len())
                {
                    room[row] = left;
                    let layer = ImageLayer::of(placement.z);
                    snapshot.images.push(ImagePiece {
                        pixels: Arc::clone(pixels),
                        source,
                        row,
                        place,
                        layer,
                    });
                }
            }
        }
        snapshot.images.reverse();
        snapshot.next_image_frame = next_frame.map(Duration::from_millis);
    }

    /// All that shows on `rows`, within the screen's columns.
    pub(super) fn spans<'a>(&self, rows: impl Iterator<Item = &'a Row>) -> Vec<Span> {
        let (gallery, mut spans) = (&self.graphics.gallery, Vec::new());
        if gallery.placements.is_empty() {
            return spans;
        }
        let mut size = Size { rows: 0, ..self.size() };
        for (index, row) in rows.enumerate() {
            for (column, strip) in
                strips(row).filter(|(_, strip)| gallery.placements.contains_key(&strip.placement))
            {
                let mut columns = column..size.columns.min(column + usize::from(strip.width));
                // Text that was written later takes the place of an erasable strip.
                let shows = |column: &usize| !strip.erasable || row.cell(*column) == Cell::BLANK;
                while let Some(start) = columns.find(shows) {
                    let end = columns.find(|column| !shows(column)).unwrap_or(columns.end);
                    let from = (strip.row.into(), usize::from(strip.column) + start - column);
                    spans.push(Span { placement: strip.placement, row: index, columns: start..end, from });
                }
            }
            placeholder_spans(gallery, self.alternate, row, index, &mut spans);
            size.rows += 1;
        }
        add_children(gallery, size, &mut spans);
        spans
    }
}

/// Adds the placements that are anchored, directly or not, to those in `spans`.
fn add_children(gallery: &Gallery, view: Size, spans: &mut Vec<Span>) {
    let mut corners = BTreeMap::new();
    for span in spans.iter() {
        let placement = &gallery.placements[&span.placement];
        if !placement.children.is_empty() {
            let from = if placement.anchor == Anchor::Placeholders { (0, 0) } else { span.from };
            let (top, left) =
                (span.row as isize - from.0 as isize, span.columns.start as isize - from.1 as isize);
            let corner = corners.entry(span.placement).or_insert((top, left));
            *corner = (top.min(corner.0), left.min(corner.1));
        }
    }
    // No more spans than there could be cells to show them in.
    let limit = spans.len() + MAX_OVERDRAW * view.rows * view.columns;
    while let Some((parent, corner)) = corners.pop_last().filter(|_| spans.len() < limit) {
        for &key in gallery.placements[&parent].children.iter().rev() {
            let child = &gallery.placements[&key];
            let Anchor::Parent { columns, rows, .. } = child.anchor else { continue };
            let (top, left) = (corner.0 + rows, corner.1 + columns);
            corners.insert(key, (top, left));
            let within = |start: isize, len: usize, edge: usize| {
                let [start, end] =
                    [start, start + len as isize].map(|at| at.clamp(0, edge as isize) as usize);
                start..end
            };
            let columns = within(left, child.layout.size.columns, view.columns);
            if !columns.is_empty() && spans.len() < limit {
                spans.extend(within(top, child.layout.size.rows, view.rows).map(|row| {
                    let from = ((row as isize - top) as usize, (columns.start as isize - left) as usize);
                    Span { placement: key, row, columns: columns.clone(), from }
                }));
            }
        }
    }
}
