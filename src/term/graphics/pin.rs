//! Pinning a placement's strips to the rows at the cursor, and dropping the strips that it hides for good.

use std::ops::Range;
use std::sync::Arc;

use super::Area;
use super::gallery::{Gallery, IN_TEXT, Label, Placement, PlacementKey};
use super::layout::Layout;
use super::shown::strips;
use crate::grid::{Cell, ImageStrip, Mark, MarkKind, Point, Row, Style};
use crate::image::{Animation, Blend, Region};
use crate::term::Terminal;
use crate::term::sequences::Modes;

/// What becomes of the cells that an image lies on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Beneath {
    /// They stay as they are, and neither writing nor erasing them touches the image.
    Kept,
    /// Their text is erased, and earlier images show through.
    TextErased,
    /// Their text and earlier images are erased.
    Erased,
}

/// What the cursor does while an image is pinned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Motion {
    /// It stays, and the image is cut off at the bottom of the screen.
    Stay,
    /// It goes down to the image's last row, scrolling as need be.
    Down,
    /// It then also goes to the right of the image.
    Past,
}

impl Terminal {
    /// Shows at the cursor an image that stands in for text, and that no program can refer to again.
    pub(super) fn show_inline(&mut self, image: Animation, layout: Layout, beneath: Beneath, motion: Motion) {
        let gallery = &mut self.graphics.gallery;
        let image =
            gallery.add_image(image, Label { alternate: self.alternate, inline: true, ..Label::default() });
        let key = gallery.add_placement(Placement::new(image, layout, IN_TEXT));
        self.pin_strips(key, beneath, motion);
    }

    pub(super) fn pin_strips(&mut self, key: PlacementKey, beneath: Beneath, motion: Motion) {
        let size = self.graphics.gallery.placements[&key].layout.size;
        let (Point { row: top, column }, screen) = (self.cursor.at, self.size());
        let (columns, fill) =
            (column..screen.columns.min(column + size.columns), self.cursor.pen.style.erased());
        let mut cover = Cover { key, opaque: (beneath == Beneath::Erased).then_some(true) };
        for index in 0..size.rows {
            let screen_row = match motion {
                Motion::Stay => Some(top + index).filter(|row| *row < screen.rows),
                _ => (index == 0 || self.step_down()).then_some(self.cursor.at.row),
            };
            let Some(row) = screen_row.map(|row| self.screen.grid.row_mut(row)) else { break };
            if beneath != Beneath::Kept {
                erase_text(row, columns.clone(), fill);
            }
            let (width, erasable) = (size.columns as u16, beneath != Beneath::Kept);
            let strip = ImageStrip { placement: key, row: index as u16, column: 0, width, erasable };
            cover.drop_hidden(&mut self.graphics.gallery, row, column, strip);
            if beneath == Beneath::Erased {
                row.erase(columns.clone(), fill);
            }
            row.add_mark(Mark { column, kind: MarkKind::Image(strip) });
        }
        if motion == Motion::Past {
            self.cursor.move_to_column(columns.end.min(screen.columns - 1));
            self.cursor.pending_wrap = columns.end == screen.columns && self.modes.contains(Modes::AUTO_WRAP);
        }
    }

    /// Empties `rows` of all but kitty's placements, which only clearing the whole screen removes.
    pub(in crate::term) fn clear_rows_beneath_images(&mut self, rows: Range<usize>) {
        let mut kept = Vec::new();
        if !self.graphics.gallery.placements.is_empty() {
            for row in rows.clone() {
                kept.extend(
                    strips(self.grid().row(row))
                        .filter(|(_, strip)| !strip.erasable)
                        .map(|pinned| (row, pinned)),
                );
            }
        }
        self.clear_rows(rows);
        for (row, (column, strip)) in kept {
            self.screen.grid.row_mut(row).add_mark(Mark { column, kind: MarkKind::Image(strip) });
        }
    }

    /// Moves the cursor to the next row, scrolling as need be, and says whether there was one.
    pub(super) fn step_down(&mut self) -> bool {
        let before = self.cursor.at;
        self.index();
        // Between side margins only text scrolls, and strips stay.
        let scrolled =
            before.row + 1 == self.margins.rows.end && self.margins.columns.len() == self.size().columns;
        scrolled || self.cursor.at != before
    }
}

/// Blanks the cells that have text. That also cuts the strips that the text was hiding.
fn erase_text(row: &mut Row, columns: Range<usize>, fill: Style) {
    let (mut from, end) = (columns.start, columns.end.min(row.len()));
    while let Some(start) = (from..end).find(|column| row.cell(*column) != Cell::BLANK) {
        from = (start..end).find(|column| row.cell(*column) == Cell::BLANK).unwrap_or(end);
        row.erase(start..from, fill);
    }
}

/// A new placement, as something that covers older ones. This is what keeps a video from piling up its frames.
struct Cover {
    key: PlacementKey,
    /// Found out only if it matters.
    opaque: Option<bool>,
}

impl Cover {
    /// Drops from `row` the strips whose placement is gone, and those that `strip` makes needless at `column`.
    /// An image with an id is left alone either way: a program may yet move it or take it away.
    fn drop_hidden(&mut self, gallery: &mut Gallery, row: &mut Row, column: usize, strip: ImageStrip) {
        retain_strips(row, |_, old| gallery.placements.contains_key(&old.placement));
        let new = &gallery.placements[&self.key];
        let (image, layout, z) = (new.image, new.layout, new.z);
        let Some((_, place)) = areas(new, column, strip).filter(|_| gallery.id_of(image) == 0) else {
            return;
        };
        let mut covered: Vec<_> = strips(row)
            .filter_map(|(at, old)| {
                let placement = &gallery.placements[&old.placement];
                let (source, old_place) = areas(placement, at, old)?;
                (placement.z == z && gallery.id_of(placement.image) == 0 && place.overlaps(&old_place))
                    .then_some((at, old, source, old_place))
            })
            .collect();
        let Some(topmost) = covered.iter().map(|(_, old, ..)| old.placement).max() else { return };
        covered.retain(|(_, old, _, old_place)| old.erasable == strip.erasable && place.contains(old_place));

        let is_opaque = || gallery.store.image(image).is_some_and(|image| image.first().is_opaque());
        if !*self.opaque.get_or_insert_with(is_opaque) {
            // Only a frame of the same film can be merged into the new one, pixel for pixel.
            let former = &gallery.placements[&topmost];
            let still = gallery.store.image(former.image).filter(|image| image.frame_count() == 1);
            let Some(pixels) =
                still.filter(|_| former.layout == layout).map(|image| Arc::clone(image.first()))
            else {
                return;
            };
            covered.retain(|(at, old, ..)| {
                (old.placement, old.row, *at) == (topmost, strip.row, column + usize::from(old.column))
            });
            gallery.store.edit(image, |image| {
                for (_, _, source, _) in &covered {
                    let (region, new) = (whole_pixels(source, pixels.region()), image.frame_mut(0)?);
                    new.compose((region.x, region.y), &pixels, region, Blend::Under);
                }
                Some(())
            });
        }
        retain_strips(row, |at, old| !covered.iter().any(|hidden| (hidden.0, hidden.1) == (at, old)));
    }
}

fn areas(placement: &Placement, column: usize, strip: ImageStrip) -> Option<(Area, Area)> {
    let first = usize::from(strip.column);
    placement.layout.slice(strip.row.into(), first..first + usize::from(strip.width), column)
}

fn whole_pixels(area: &Area, bounds: Region) -> Region {
    let [x, right] = [area.left, area.right].map(|x| bounds.width.min(x.round() as usize));
    let [y, bottom] = [area.top, area.bottom].map(|y| bounds.height.min(y.round() as usize));
    Region { x, y, width: right - x, height: bottom - y }
}

fn retain_strips(row: &mut Row, keep: impl Fn(usize, ImageStrip) -> bool) {
    row.retain_marks(|mark| !matches!(mark.kind, MarkKind::Image(strip) if !keep(mark.column, strip)));
}
