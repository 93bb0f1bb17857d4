//! Where each tile of an image lies in the texture array.

use std::sync::Arc;

use etagere::{AllocId, AtlasAllocator, size2};
use rustc_hash::FxHashMap;

use super::geometry::Rect;
use crate::image::{Pixel, Pixels};

/// The width and height of a layer.
pub const LAYER_SIDE: i32 = 512;
/// The most that a tile holds. Around that lies one texel of its neighbours, so that filtering leaves no seam.
pub const TILE_SIDE: i32 = LAYER_SIDE - 2;
/// What GL ES 3.0 promises. That is 256 MiB, and eight 4K screens.
const MOST_LAYERS: usize = 256;

/// A tile's place in the array.
#[derive(Clone, Copy)]
pub struct Slot {
    pub layer: u8,
    /// With the border.
    pub texels: Rect,
}

struct Tile {
    pixels: Arc<Pixels>,
    slot: Slot,
    allocation: AllocId,
    is_uploaded: bool,
}

/// Only tiles that have shown are held. Small ones share a layer.
#[derive(Default)]
pub struct Tiles {
    layers: Vec<AtlasAllocator>,
    /// By the picture's id, and the tile's column and row.
    tiles: FxHashMap<(u64, i32, i32), Tile>,
    overflowed: bool,
}

impl Tiles {
    /// How many layers the array must have.
    pub fn layers(&self) -> usize {
        self.layers.len()
    }

    /// Whether a tile found no room since the last call.
    pub fn take_overflow(&mut self) -> bool {
        std::mem::take(&mut self.overflowed)
    }

    /// Frees the tiles of all other pictures.
    pub fn retain(&mut self, is_wanted: impl Fn(u64) -> bool) {
        for (_, tile) in self.tiles.extract_if(|(id, ..), _| !is_wanted(*id)) {
            self.layers[usize::from(tile.slot.layer)].deallocate(tile.allocation);
        }
        while self.layers.pop_if(|layer| layer.is_empty()).is_some() {}
    }

    /// A tile's place, and whether the texture has yet to get it.
    pub fn slot(&mut self, pixels: &Arc<Pixels>, column: i32, row: i32) -> Option<(Slot, bool)> {
        let key = (pixels.id(), column, row);
        if let Some(tile) = self.tiles.get(&key) {
            return Some((tile.slot, !tile.is_uploaded));
        }
        if self.overflowed {
            return None;
        }
        let length = |whole: usize, index: i32| (whole as i32 - index * TILE_SIDE).min(TILE_SIDE) + 2;
        let size = size2(length(pixels.width(), column), length(pixels.height(), row));
        let (layer, allocation) = (0..MOST_LAYERS)
            .find_map(|layer| {
                if layer == self.layers.len() {
                    self.layers.push(AtlasAllocator::new(size2(LAYER_SIDE, LAYER_SIDE)));
                }
                Some((layer as u8, self.layers[layer].allocate(size)?))
            })
            .or_else(|| {
                self.overflowed = true;
                None
            })?;
        let corner = allocation.rectangle.min;
        let slot = Slot { layer, texels: Rect::new(corner.x, corner.y, size.width, size.height) };
        self.tiles.insert(
            key,
            Tile { pixels: pixels.clone(), slot, allocation: allocation.id, is_uploaded: false },
        );
        Some((slot, true))
    }

    /// Hands over the tiles added since the last call, or `all` of them for a new texture.
    pub fn take_uploads(&mut self, all: bool, mut upload: impl FnMut(Slot, &[Pixel])) {
        let mut texels = Vec::new();
        for (&(_, column, row), tile) in self.tiles.iter_mut().filter(|(_, tile)| all || !tile.is_uploaded) {
            let part = Rect { x: column * TILE_SIDE - 1, y: row * TILE_SIDE - 1, ..tile.slot.texels };
            copy_with_border(&tile.pixels, part, &mut texels);
            upload(tile.slot, &texels);
            tile.is_uploaded = true;
        }
    }
}

/// Copies `part`, whose outermost texels may lie outside the picture and then repeat its edge.
fn copy_with_border(pixels: &Pixels, part: Rect, texels: &mut Vec<Pixel>) {
    let (width, height) = (pixels.width(), pixels.height());
    let (left, right) = ((part.x + 1) as usize, (part.right() - 1) as usize);
    texels.clear();
    for y in part.y..part.bottom() {
        let row = &pixels.data()[y.clamp(0, height as i32 - 1) as usize * width..][..width];
        texels.push(row[left.saturating_sub(1)]);
        texels.extend(&row[left..right]);
        texels.push(row[right.min(width - 1)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_array_has_a_cap_and_freed_slots_are_used_again() {
        // Over half a layer's side, so no two share one.
        let picture = || Arc::new(Pixels::new(260, vec![[0; 4]; 260 * 260]));
        let (mut tiles, first) = (Tiles::default(), picture());
        tiles.slot(&first, 0, 0).unwrap();
        let placed = (0..MOST_LAYERS + 9).filter(|_| tiles.slot(&picture(), 0, 0).is_some()).count();
        assert_eq!((placed, tiles.layers(), tiles.take_overflow()), (MOST_LAYERS - 1, MOST_LAYERS, true));
        tiles.retain(|id| id != first.id());
        assert_eq!(tiles.slot(&picture(), 0, 0).map(|(slot, _)| slot.layer), Some(0));
    }
}
