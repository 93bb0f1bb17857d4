//! Turns one row of cells into quads.

use std::ops::Range;

use super::brush::{Brush, Ink, TextLook};
use super::color::{opaque, with_contrast};
use super::frame::Quads;
use super::geometry::Rect;
use super::quad::Quad;
use super::scene::Look;
use crate::font::{Decoration, Glyph};
use crate::grid::{Color, Flags, Rgb, Row, Underline};
use crate::term::Palette;

/// How far faint text moves towards its background, in 255ths.
const FAINT: u8 = 100;
/// Whatever the colours around it, the cursor stands out at least this much, and so does the text under it.
const CURSOR_CONTRAST: f32 = 1.5;
/// Text that keeps its colour under a highlight has at least this much: the colour suited another background.
const HIGHLIGHT_CONTRAST: f32 = 3.0;

/// What colours a whole pane.
#[derive(Clone, Debug, PartialEq)]
pub struct PaneLook {
    pub palette: Palette,
    pub cursor_text: Option<Rgb>,
    /// How far everything fades into the background, in 255ths.
    pub dim: u8,
    /// The columns that can show.
    pub columns: usize,
}

/// All that a row's quads depend on, besides the pane's look and the frame's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowState {
    pub revision: u64,
    pub height: i32,
    pub highlights: Vec<(Range<usize>, Look)>,
    /// Ligatures break here, also while a blinking cursor is off, so that they do not blink with it.
    pub cursor_column: Option<usize>,
    pub cursor: Option<Decoration>,
    pub hides_blinking: bool,
}

/// A row's quads, in layers. Each layer is drawn for all rows before the next, so ink may overhang freely.
#[derive(Clone, Default)]
pub struct RowQuads {
    pub backgrounds: Quads,
    pub outlines: Quads,
    pub ink: Quads,
    pub has_blinking_text: bool,
}

/// The look of neighbouring cells, with everything resolved.
#[derive(Clone, Copy)]
struct Run {
    start: usize,
    end: usize,
    /// `None` where the pane's own shows, which may be translucent.
    background: Option<Rgb>,
    /// `None` for hidden text.
    text: Option<Ink>,
    /// For box drawing and the like, which is part of a picture rather than something to read.
    symbols: Ink,
    underline: Option<(Decoration, Rgb)>,
    flags: Flags,
    /// Whether the background is a block cursor.
    is_cursor: bool,
}

/// What highlights and the cursor do to one cell.
#[derive(Clone, Copy, Default, PartialEq)]
struct Overlay {
    colors: Option<Look>,
    underline: bool,
    under_block: bool,
}

/// Buffers that are kept from row to row.
#[derive(Default)]
pub struct RowBuilder {
    overlays: Vec<Overlay>,
    runs: Vec<Run>,
    glyphs: Vec<Glyph>,
    backgrounds: Vec<Quad>,
    /// The cells of a row with no background of its own, which all such rows of that shape share.
    bare: Option<((usize, TextLook, i32), Quads)>,
    outlines: Vec<Quad>,
    ink: Vec<Quad>,
}

impl RowBuilder {
    pub fn build(&mut self, row: &Row, state: &RowState, pane: &PaneLook, brush: &mut Brush) -> RowQuads {
        let cursor = state.cursor.zip(state.cursor_column.map(|column| row.span(column)));
        self.lay_overlays(state, cursor.clone(), pane.columns);
        self.find_runs(row, state, pane, brush.look.minimum_contrast);
        let backgrounds = self.paint_backgrounds(pane, brush);
        self.paint_lines(brush, |run| run.underline);
        self.glyphs.clear();
        brush.fonts.shape_row(row, state.cursor_column, &mut self.glyphs);
        self.paint_glyphs(brush);
        for (flag, line) in
            [(Flags::STRIKE, Decoration::Strikethrough), (Flags::OVERLINE, Decoration::Overline)]
        {
            self.paint_lines(brush, |run| Some((line, run.text.filter(|_| run.flags.contains(flag))?.color)));
        }
        if let Some((shape, cells)) = cursor.filter(|(shape, _)| *shape != Decoration::BlockCursor) {
            let (text, background) = cell_colors(row, cells.start, pane, Overlay::default());
            let color = cursor_color(text, background.unwrap_or(pane.palette.background), &pane.palette);
            self.ink.extend(brush.decoration(shape, cells.start, cells.len(), pane.dimmed(color)));
        }
        RowQuads {
            backgrounds,
            outlines: Quads::drain(&mut self.outlines),
            ink: Quads::drain(&mut self.ink),
            has_blinking_text: self.runs.iter().any(|run| run.flags.contains(Flags::BLINK)),
        }
    }

    /// Leaves `overlays` empty for the usual row, which has none.
    fn lay_overlays(&mut self, state: &RowState, cursor: Option<(Decoration, Range<usize>)>, columns: usize) {
        self.overlays.clear();
        let mut edit = |cells: &Range<usize>, edit: &dyn Fn(&mut Overlay)| {
            self.overlays.resize(columns, Overlay::default());
            self.overlays.iter_mut().take(cells.end).skip(cells.start).for_each(edit);
        };
        for (cells, look) in &state.highlights {
            match look {
                Look::Underline => edit(cells, &|overlay| overlay.underline = true),
                _ => edit(cells, &|overlay| overlay.colors = Some(*look)),
            }
        }
        if let Some((Decoration::BlockCursor, cells)) = &cursor {
            edit(cells, &|overlay| overlay.under_block = true);
        }
    }

    fn find_runs(&mut self, row: &Row, state: &RowState, pane: &PaneLook, minimum_contrast: f32) {
        self.runs.clear();
        let overlay = |column: usize| self.overlays.get(column).copied().unwrap_or_default();
        // Past its text, a row with no overlays is all alike.
        let varied = if self.overlays.is_empty() { pane.columns.min(row.len() + 1) } else { pane.columns };
        let mut start = 0;
        while start < pane.columns {
            let (style, overlaid) = (row.style(start), overlay(start));
            let is_simple = self.overlays.is_empty() && !style.flags().contains(Flags::EXTRA);
            let differs = |&column: &usize| {
                row.style(column) != style
                    || !is_simple && (overlay(column) != overlaid || row.extra(column) != row.extra(start))
            };
            let end = (start + 1..varied).find(differs).unwrap_or(pane.columns);
            self.runs.push(Run::resolve(row, start..end, state, pane, overlaid, minimum_contrast));
            start = end;
        }
    }

    /// Gives every cell its quad. Where the pane's own background shows, that collapses to no area.
    fn paint_backgrounds(&mut self, pane: &PaneLook, brush: &Brush) -> Quads {
        let shape = (pane.columns, brush.look, brush.row_height);
        let is_bare = self.runs.iter().all(|run| run.background.is_none());
        if let Some((_, quads)) = self.bare.as_ref().filter(|(known, _)| is_bare && *known == shape) {
            return quads.clone();
        }
        for run in &self.runs {
            let color = run.background.map(opaque);
            let quad = |column: usize| {
                let cell = brush.cells(column, column + usize::from(color.is_some()));
                brush.atlas.solid(cell, color.unwrap_or_default())
            };
            // An image under the text must not hide the cursor.
            let layer = if run.is_cursor { &mut self.ink } else { &mut self.backgrounds };
            layer.extend((run.start..run.end).map(quad));
        }
        let quads = Quads::drain(&mut self.backgrounds);
        if is_bare {
            self.bare = Some((shape, quads.clone()));
        }
        quads
    }

    fn paint_lines(&mut self, brush: &mut Brush, line_of: impl Fn(&Run) -> Option<(Decoration, Rgb)>) {
        for run in &self.runs {
            if let Some((line, color)) = line_of(run) {
                self.ink.extend(
                    (run.start..run.end).filter_map(|column| brush.decoration(line, column, 1, color)),
                );
            }
        }
    }

    fn paint_glyphs(&mut self, brush: &mut Brush) {
        // Glyphs come nearly in order, so each one's run is a step or two from the last one's.
        let mut first = 0;
        for glyph in &self.glyphs {
            let start = usize::from(glyph.column);
            let end = start + usize::from(glyph.columns.max(1));
            while first > 0 && self.runs[first - 1].end > start {
                first -= 1;
            }
            while self.runs.get(first).is_some_and(|run| run.end <= start) {
                first += 1;
            }
            match &self.runs[first..] {
                [run, ..] if end <= run.end && brush.look.outline.is_none() => {
                    if let Some(ink) = run.ink_for(glyph)
                        && let Some(quad) = brush.glyph(glyph, ink)
                    {
                        self.ink.push(quad);
                    }
                }
                runs => {
                    for run in runs.iter().take_while(|run| run.start < end) {
                        let [ink, outline] = run.pieces_of(glyph, start..end, brush);
                        self.ink.extend(ink);
                        self.outlines.extend(outline);
                    }
                }
            }
        }
    }
}

impl Run {
    #[inline]
    fn ink_for(&self, glyph: &Glyph) -> Option<Ink> {
        self.text.map(|text| if glyph.key.is_drawn() { self.symbols } else { text })
    }

    /// This run's part of a glyph that covers `columns`, and of its outline. A ligature is cut where its cells'
    /// looks differ, and its outer pieces keep their overhang.
    #[inline(never)]
    fn pieces_of(&self, glyph: &Glyph, columns: Range<usize>, brush: &mut Brush) -> [Option<Quad>; 2] {
        let Some(ink) = self.ink_for(glyph) else { return [None; 2] };
        let outline = brush.look.outline.filter(|_| self.background.is_none() && !glyph.key.is_drawn());
        let outline = outline.and_then(|(width, color)| brush.outline(glyph, width, color));
        let cells = brush.cells(self.start, self.end);
        [brush.glyph(glyph, ink), outline].map(|quad| {
            let area = quad?.area();
            let left = if self.start > columns.start { cells.x } else { area.x };
            let right = if self.end < columns.end { cells.right() } else { area.right() };
            quad?.clipped(Rect::from_edges(left, area.y, right, area.bottom()))
        })
    }

    #[inline]
    fn resolve(
        row: &Row,
        Range { start, end }: Range<usize>,
        state: &RowState,
        pane: &PaneLook,
        overlay: Overlay,
        minimum_contrast: f32,
    ) -> Self {
        let (style, palette) = (row.style(start), &pane.palette);
        let flags = style.flags();
        let (mut text, mut background) = cell_colors(row, start, pane, overlay);
        if overlay.under_block {
            let behind = background.unwrap_or(palette.background);
            background = Some(cursor_color(text, behind, palette));
            text = with_contrast(
                pane.cursor_text.unwrap_or(behind),
                background.unwrap_or(behind),
                CURSOR_CONTRAST,
            );
        }
        let behind = background.unwrap_or(palette.background);
        let readable = pane.dimmed(with_contrast(text, behind, minimum_contrast));
        let is_hidden = flags.contains(Flags::HIDDEN) || flags.contains(Flags::BLINK) && state.hides_blinking;
        let underline = match style.underline() {
            Underline::None => overlay.underline.then_some(Decoration::Underline),
            Underline::Single => Some(Decoration::Underline),
            Underline::Double => Some(Decoration::DoubleUnderline),
            Underline::Curly => Some(Decoration::CurlyUnderline),
            Underline::Dotted => Some(Decoration::DottedUnderline),
            Underline::Dashed => Some(Decoration::DashedUnderline),
        };
        let underline_color = || match row.extra(start).underline_color() {
            Color::Default => readable,
            color => pane.dimmed(palette.resolve(color, text)),
        };
        Self {
            start,
            end,
            background: background.map(|color| pane.dimmed(color)),
            text: (!is_hidden)
                .then(|| Ink { color_alpha: !pane.dim, ..Ink::on(readable, pane.dimmed(behind)) }),
            symbols: Ink::plain(pane.dimmed(text)),
            underline: underline.filter(|_| !is_hidden).map(|line| (line, underline_color())),
            flags,
            is_cursor: overlay.under_block,
        }
    }
}

impl PaneLook {
    #[inline]
    fn dimmed(&self, color: Rgb) -> Rgb {
        if self.dim == 0 { color } else { color.mixed(self.palette.background, self.dim) }
    }
}

/// A cell's text and background, after its attributes and any highlight.
#[inline(always)]
fn cell_colors(row: &Row, column: usize, pane: &PaneLook, overlay: Overlay) -> (Rgb, Option<Rgb>) {
    let (style, palette) = (row.style(column), &pane.palette);
    let mut text = palette.resolve(style.foreground(), palette.foreground);
    let behind = palette.resolve(style.background(), palette.background);
    let mut background = (style.background() != Color::Default).then_some(behind);
    if style.flags().contains(Flags::DIM) {
        text = text.mixed(behind, FAINT);
    }
    match overlay.colors {
        // Inverse text is often in the background's colour, which a selection's may be close to.
        Some(Look::Colors { foreground, background }) => {
            let text = foreground.unwrap_or_else(|| with_contrast(text, background, HIGHLIGHT_CONTRAST));
            return (text, Some(background));
        }
        look if style.flags().contains(Flags::INVERSE) != (look == Some(Look::Inverse)) => {
            (text, background) = (behind, Some(text));
        }
        _ => {}
    }
    (text, background)
}

fn cursor_color(text: Rgb, background: Rgb, palette: &Palette) -> Rgb {
    with_contrast(palette.cursor.unwrap_or(text), background, CURSOR_CONTRAST)
}
