//! Placing an image: at the cursor, for placeholders, or relative to another.

use super::{Failure, Keys, NO_IMAGE};
use crate::grid::Size;
use crate::image::{ImageKey, Region};
use crate::term::Terminal;
use crate::term::graphics::gallery::{Anchor, IN_TEXT, Placement};
use crate::term::graphics::layout::{Extent, Layout, complete, fit};
use crate::term::graphics::pin::{Beneath, Motion};

/// The most placements above a relative one.
const MAX_ANCESTORS: usize = 32;

impl Terminal {
    pub(super) fn place_image(&mut self, image: ImageKey, keys: &Keys) -> Result<(), Failure> {
        let gallery = &self.graphics.gallery;
        let whole = gallery.store.image(image).ok_or(NO_IMAGE)?.first().region();
        let source = crop(whole, keys).ok_or(Failure("EINVAL:the source rectangle is outside the image"))?;
        let id = if gallery.id_of(image) == 0 { 0 } else { keys.get(b'p') };
        let mut placement = Placement {
            id,
            ..Placement::new(image, stretched(source, keys, self.cell_size), keys.signed(b'z'))
        };
        match (keys.get(b'U') != 0, keys.get(b'P') != 0) {
            (true, true) => return Err(Failure("EINVAL:a virtual placement cannot be relative")),
            (true, false) => {
                let layout = centered(source, keys, self.cell_size);
                placement = Placement { layout, z: IN_TEXT, anchor: Anchor::Placeholders, ..placement };
            }
            (false, true) => placement.anchor = self.anchor_to_parent(&placement, keys)?,
            (false, false) => {}
        }
        let is_pinned = matches!(placement.anchor, Anchor::Rows { .. });
        let key = self.graphics.gallery.add_placement(placement);
        if is_pinned {
            self.pin_strips(
                key,
                Beneath::Kept,
                if keys.get(b'C') == 1 { Motion::Stay } else { Motion::Past },
            );
        }
        Ok(())
    }

    fn anchor_to_parent(&self, child: &Placement, keys: &Keys) -> Result<Anchor, Failure> {
        let gallery = &self.graphics.gallery;
        let image = gallery.with_id(self.alternate, keys.get(b'P'));
        let parent = image
            .and_then(|image| gallery.placements_of(image, keys.get(b'Q')).next())
            .ok_or(Failure("ENOPARENT:there is no such parent"))?;
        let replaced = gallery.namesake(child.image, child.id);
        for (depth, ancestor) in
            std::iter::successors(Some(parent), |key| gallery.placements[key].parent()).enumerate()
        {
            if Some(ancestor) == replaced {
                return Err(Failure("ECYCLE:the placement would be its own ancestor"));
            } else if depth == MAX_ANCESTORS {
                return Err(Failure("ETOODEEP:the placement has too many ancestors"));
            }
        }
        Ok(Anchor::Parent { parent, columns: keys.signed(b'H') as isize, rows: keys.signed(b'V') as isize })
    }
}

/// The part of the image that is to show, unless that is nothing.
fn crop(whole: Region, keys: &Keys) -> Option<Region> {
    let (x, y) = (keys.size(b'x'), keys.size(b'y'));
    let (width, height) = (whole.width.saturating_sub(x), whole.height.saturating_sub(y));
    let (width, height) =
        (keys.given(b'w').unwrap_or(width).min(width), keys.given(b'h').unwrap_or(height).min(height));
    (width > 0 && height > 0).then_some(Region { x, y, width, height })
}

/// The sides, in pixels, of the columns and rows that were asked for.
fn asked_sides(keys: &Keys, cell: Extent) -> (Option<usize>, Option<usize>) {
    (
        keys.given(b'c').map(|columns| columns.min(Size::MAX.columns) * cell.0),
        keys.given(b'r').map(|rows| rows.min(Size::MAX.rows) * cell.1),
    )
}

/// Fills the cells asked for, from an offset in the first.
fn stretched(source: Region, keys: &Keys, cell: Extent) -> Layout {
    let offset = (keys.size(b'X').min(cell.0 - 1), keys.size(b'Y').min(cell.1 - 1));
    let (width, height) = asked_sides(keys, cell);
    let (width, height) = (width.map(|width| width - offset.0), height.map(|height| height - offset.1));
    Layout::new(source, offset, complete((source.width, source.height), width, height), cell)
}

/// Keeps the image's proportions, in the middle of the cells asked for.
fn centered(source: Region, keys: &Keys, cell: Extent) -> Layout {
    let ((width, height), natural) = (asked_sides(keys, cell), (source.width, source.height));
    let wanted = complete(natural, width, height);
    let bounds = (wanted.0.next_multiple_of(cell.0), wanted.1.next_multiple_of(cell.1));
    let extent = fit(natural, wanted);
    Layout::new(source, ((bounds.0 - extent.0) / 2, (bounds.1 - extent.1) / 2), extent, cell)
}
