//! One pane's part of a frame, remade only for the rows that changed.

use super::brush::Brush;
use super::color::to_byte;
use super::frame::{Batch, Quads};
use super::geometry::Rect;
use super::images::Images;
use super::preedit;
use super::row::{PaneLook, RowBuilder, RowQuads, RowState};
use super::scene::{Cursor, Highlight, Pane};
use crate::font::Decoration;
use crate::grid::Point;
use crate::term::{CursorShape, ImageLayer};

/// A pane's rows as they were last drawn.
#[derive(Default)]
pub struct PaneCache {
    look: Option<PaneLook>,
    rows: Vec<(RowState, RowQuads)>,
}

impl PaneCache {
    /// Brings the rows up to date, and returns how many were made again.
    pub fn update(
        &mut self,
        pane: &Pane,
        blink_on: bool,
        builder: &mut RowBuilder,
        brush: &mut Brush,
    ) -> usize {
        let (snapshot, text) = (pane.snapshot, brush.look);
        let fitting = |length: i32, cell: i32| (length as f32 / (cell as f32 * text.zoom)).ceil() as usize;
        let look = PaneLook {
            palette: snapshot.palette.clone(),
            cursor_text: pane.cursor_text,
            dim: to_byte(pane.dim),
            columns: snapshot.size.columns.min(fitting(pane.area.right() - pane.grid.x, text.cell.0)),
        };
        let height = pane.area.bottom() - pane.grid.y + pane.scroll_offset;
        let shown = shown_rows(pane).min(fitting(height, text.cell.1));
        self.rows.truncate(if self.look.as_ref() == Some(&look) { shown } else { 0 });
        let look = self.look.insert(look);

        let mut highlights: Vec<&Highlight> = pane.highlights.iter().collect();
        highlights.sort_by_key(|highlight| highlight.row);
        let mut highlights = highlights.into_iter().peekable();
        let cursor = cursor_of(pane);
        let mut remade = 0;
        for (index, row) in snapshot.rows[..shown].iter().enumerate() {
            let cursor = cursor.filter(|(at, _)| at.row == index);
            let in_row = std::iter::from_fn(|| highlights.next_if(|highlight| highlight.row == index));
            let state = RowState {
                revision: row.revision,
                height: text.top(index + 1) - text.top(index),
                highlights: in_row.map(|highlight| (highlight.columns.clone(), highlight.look)).collect(),
                cursor_column: cursor.map(|(at, _)| at.column),
                cursor: cursor.and_then(|(_, shape)| shape),
                hides_blinking: !blink_on
                    && self.rows.get(index).is_none_or(|(known, quads)| {
                        quads.has_blinking_text || known.revision != row.revision
                    }),
            };
            if self.rows.get(index).is_some_and(|(known, _)| *known == state) {
                continue;
            }
            brush.row_height = state.height;
            let quads = builder.build(&row.row, &state, look, brush);
            let made = (RowState { hides_blinking: !blink_on && quads.has_blinking_text, ..state }, quads);
            match self.rows.get_mut(index) {
                Some(known) => *known = made,
                None => self.rows.push(made),
            }
            remade += 1;
        }
        remade
    }

    /// Appends the pane's layers from the bottom up, as the same number of batches whatever they hold.
    pub fn add_batches(&self, pane: &Pane, images: &mut Images, brush: &mut Brush, batches: &mut Vec<Batch>) {
        let text = brush.look;
        let (x, y) = (pane.grid.x, pane.grid.y - pane.scroll_offset);
        let clip = match pane.scroll_offset {
            0 => pane.area,
            _ => Rect { y: pane.grid.y, height: pane.grid.height, ..pane.area }.intersection(pane.area),
        };
        let rows = |layer: fn(&RowQuads) -> &Quads| {
            let batch = move |(row, quads)| Batch { quads, origin: (x, y + text.top(row)), clip };
            self.rows.iter().map(move |(_, quads)| layer(quads).clone()).enumerate().map(batch)
        };
        let mut image_layer = |layer| {
            let pieces = pane.snapshot.images.iter();
            let pieces = pieces.filter(|piece| piece.layer == layer && piece.row < self.rows.len());
            Batch { quads: images.quads(pieces, &text, (x, y), !to_byte(pane.dim)), origin: (0, 0), clip }
        };
        batches.push(image_layer(ImageLayer::UnderBackgrounds));
        batches.extend(rows(|row| &row.backgrounds));
        batches.push(image_layer(ImageLayer::UnderText));
        if text.outline.is_some() {
            batches.extend(rows(|row| &row.outlines));
        }
        batches.extend(rows(|row| &row.ink));
        batches.push(image_layer(ImageLayer::OverText));
        let composing = pane.preedit.as_ref().zip(pane.snapshot.cursor).map(|(preedit, cursor)| {
            brush.row_height = text.top(cursor.at.row + 1) - text.top(cursor.at.row);
            let quads = preedit::quads(preedit, cursor.at.column, pane.snapshot, brush);
            Batch { quads, origin: (x, y + text.top(cursor.at.row)), clip }
        });
        batches.push(composing.unwrap_or_default());
    }
}

/// The row below the view shows only while the others are moved up.
fn shown_rows(pane: &Pane) -> usize {
    pane.snapshot.rows.len().min(pane.snapshot.size.rows + usize::from(pane.scroll_offset != 0))
}

/// Where the cursor is, and what is drawn there.
fn cursor_of(pane: &Pane) -> Option<(Point, Option<Decoration>)> {
    let drawn = |shape| match shape {
        CursorShape::Block => Decoration::BlockCursor,
        CursorShape::Bar => Decoration::BarCursor,
        CursorShape::Underline => Decoration::UnderlineCursor,
    };
    let own = pane.snapshot.cursor;
    match pane.cursor {
        Cursor::At { row, column, shape } => Some((Point { row, column }, Some(drawn(shape)))),
        _ if pane.preedit.is_some() => own.map(|own| (own.at, None)),
        Cursor::Hidden => own.map(|own| (own.at, None)),
        Cursor::Focused => own.map(|own| (own.at, Some(drawn(own.shape)))),
        Cursor::Unfocused => own.map(|own| (own.at, Some(Decoration::HollowCursor))),
    }
}
