//! The text that an input method is composing, laid over the cursor's row.

use super::brush::{Brush, Ink};
use super::color::opaque;
use super::frame::Quads;
use super::scene::Preedit;
use crate::font::{Decoration, FontStyle, Glyph};
use crate::term::Snapshot;
use crate::unicode::text_width;

/// Starts at the cursor, or further left if it would not fit. If it is wider than the row, its caret shows.
pub fn quads(preedit: &Preedit, cursor_column: usize, snapshot: &Snapshot, brush: &mut Brush) -> Quads {
    let (text, background) = (snapshot.palette.foreground, snapshot.palette.background);
    let (columns, mut glyphs) = (snapshot.size.columns, Vec::new());
    let width = brush.fonts.shape_text(&preedit.text, FontStyle::REGULAR, &mut glyphs);
    let cells_before = |byte: usize| preedit.text.get(..byte).map_or(width, text_width);
    let marked = preedit.cursor.as_ref().map(|bytes| cells_before(bytes.start)..cells_before(bytes.end));
    let skipped = marked.as_ref().map_or(width, |cells| cells.end).saturating_sub(columns);
    let start = cursor_column.min(columns.saturating_sub(width));
    let column_of = |cell: usize| start + cell.saturating_sub(skipped).min(columns);

    let mut quads = vec![brush.atlas.solid(brush.cells(start, column_of(width)), opaque(background))];
    let selected = marked.clone().unwrap_or_default();
    if !selected.is_empty() {
        quads.push(
            brush.atlas.solid(brush.cells(column_of(selected.start), column_of(selected.end)), opaque(text)),
        );
    }
    quads.extend(
        (start..column_of(width)).filter_map(|at| brush.decoration(Decoration::Underline, at, 1, text)),
    );
    for glyph in glyphs.iter().filter(|glyph| (skipped..skipped + columns).contains(&glyph.column.into())) {
        let cell = usize::from(glyph.column);
        let ink =
            if selected.contains(&cell) { Ink::on(background, text) } else { Ink::on(text, background) };
        quads.extend(brush.glyph(&Glyph { column: column_of(cell) as u16, ..*glyph }, ink));
    }
    if let Some(caret) = marked.filter(|cells| cells.is_empty()) {
        quads.extend(brush.decoration(Decoration::BarCursor, column_of(caret.start), 1, text));
    }
    Quads::drain(&mut quads)
}
