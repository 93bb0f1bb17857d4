//! Deleting placements. A capital letter also frees the images that are left with none.

use std::collections::BTreeSet;

use super::{Failure, Keys};
use crate::image::ImageKey;
use crate::term::Terminal;
use crate::term::graphics::gallery::{Anchor, PlacementKey};
use crate::term::graphics::shown::Span;

impl Terminal {
    pub(super) fn delete_images(&mut self, keys: &Keys) -> Result<(), Failure> {
        let (what, gallery) = (keys.letter(b'd', b'a'), &self.graphics.gallery);
        let (free, what) = (what.is_ascii_uppercase(), what.to_ascii_lowercase());
        let mut images: Vec<ImageKey> = match what {
            b'i' | b'n' | b'f' => self.named_image(keys).into_iter().collect(),
            b'r' => gallery.with_ids(self.alternate, keys.get(b'x')..=keys.get(b'y')),
            _ => Vec::new(),
        };
        let placement_id = if what == b'r' { 0 } else { keys.get(b'p') };
        let placements: BTreeSet<PlacementKey> = match what {
            b'i' | b'n' | b'r' => {
                images.iter().flat_map(|image| gallery.placements_of(*image, placement_id)).collect()
            }
            b'a' | b'c' | b'p' | b'q' | b'x' | b'y' | b'z' => self.placements_at(what, keys),
            b'f' => {
                images.into_iter().for_each(|image| self.delete_frame(image, keys, free));
                return Ok(());
            }
            _ => return Err(Failure("EINVAL:there is no such deletion")),
        };
        images.extend(placements.iter().map(|key| gallery.placements[key].image));
        placements.into_iter().for_each(|key| self.graphics.gallery.remove_placement(key, free));
        if free {
            // A placement that the grid has erased is not to keep its image.
            if images.iter().any(|image| {
                self.graphics.gallery.store.label(*image).is_some_and(|label| !label.placements.is_empty())
            }) {
                self.sweep_images();
            }
            images.into_iter().for_each(|image| self.graphics.gallery.remove_if_unplaced(image));
        }
        Ok(())
    }

    /// The placements that a deletion by place or depth picks. Those that stand in for text are never among them.
    fn placements_at(&self, what: u8, keys: &Keys) -> BTreeSet<PlacementKey> {
        let (gallery, cursor) = (&self.graphics.gallery, self.cursor.at);
        let rows = self.grid().screen_rows().map(|(_, row)| row);
        let in_column = |span: &Span| keys.index(b'x').is_some_and(|column| span.columns.contains(&column));
        let in_row = |span: &Span| keys.index(b'y') == Some(span.row);
        let at_depth = |key: &PlacementKey| gallery.placements[key].z == keys.signed(b'z');
        let picks = |span: &Span| match what {
            b'c' => span.row == cursor.row && span.columns.contains(&cursor.column),
            b'p' => in_column(span) && in_row(span),
            b'q' => in_column(span) && in_row(span) && at_depth(&span.placement),
            b'x' => in_column(span),
            b'y' => in_row(span),
            _ => true,
        };
        let mut picked: BTreeSet<_> = match what {
            b'z' => gallery.placements.keys().copied().filter(at_depth).collect(),
            _ => self.spans(rows).iter().filter(|span| picks(span)).map(|span| span.placement).collect(),
        };
        picked.retain(|key| {
            let placement = &gallery.placements[key];
            let label = gallery.store.label(placement.image);
            placement.anchor != Anchor::Placeholders
                && label.is_some_and(|label| label.alternate == self.alternate && !label.inline)
        });
        picked
    }
}
