//! Turns the visible pieces of images into quads.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::brush::TextLook;
use super::frame::Quads;
use super::geometry::Rect;
use super::quad::{IMAGE_STEPS, Kind, Quad};
use super::scene::Pane;
use super::tiles::{TILE_SIDE, Tiles};
use crate::image::Pixels;
use crate::term::ImagePiece;

/// The images that show.
#[derive(Default)]
pub struct Images {
    pub tiles: Tiles,
    /// By a picture's id: it at half its size, a quarter and so on, as far as was needed.
    reductions: FxHashMap<u64, Vec<Arc<Pixels>>>,
    /// Where new tiles show. Their quads may equal those of the tiles whose slots they took.
    pub damage: Rect,
}

impl Images {
    /// Forgets the pictures that none of `panes` shows, so that the next frame of a video takes their place.
    pub fn retain(&mut self, panes: &[Pane]) {
        let pieces = panes.iter().flat_map(|pane| &pane.snapshot.images);
        let mut shown: FxHashSet<_> = pieces.map(|piece| piece.pixels.id()).collect();
        self.reductions.retain(|id, _| shown.contains(id));
        shown.extend(self.reductions.values().flatten().map(|reduced| reduced.id()));
        self.tiles.retain(|id| shown.contains(&id));
    }

    /// The quads of `pieces`, measured from the window's corner, for a grid that starts at `origin`.
    pub fn quads<'a>(
        &mut self,
        pieces: impl Iterator<Item = &'a ImagePiece>,
        look: &TextLook,
        origin: (i32, i32),
        alpha: u8,
    ) -> Quads {
        let mut quads = Vec::new();
        let (cell_width, cell_height) = (look.cell.0 as f32 * look.zoom, look.cell.1 as f32 * look.zoom);
        for ImagePiece { pixels, source, row, place, .. } in pieces {
            let shrinkage = (source.right - source.left) * (source.bottom - source.top)
                / ((place.right - place.left) * cell_width * (place.bottom - place.top) * cell_height);
            let (pixels, factor) = self.reduced(pixels, shrinkage.sqrt());
            let (top, height) = (origin.1 + look.top(*row), (look.top(row + 1) - look.top(*row)) as f32);
            let across = Axis {
                pixels: [place.left, place.right].map(|edge| origin.0 + (edge * cell_width).round() as i32),
                texels: [source.left, source.right].map(|edge| edge / factor),
            };
            let down = Axis {
                pixels: [place.top, place.bottom].map(|edge| top + (edge * height).round() as i32),
                texels: [source.top, source.bottom].map(|edge| edge / factor),
            };
            for (row, vertical) in down.tiles(pixels.height()) {
                for (column, horizontal) in across.tiles(pixels.width()) {
                    let Some((slot, is_new)) = self.tiles.slot(&pixels, column, row) else { continue };
                    let ([left, right], [top, bottom]) = (horizontal.pixels, vertical.pixels);
                    let place = Rect::from_edges(left, top, right, bottom);
                    let ([left, right], [top, bottom]) =
                        (horizontal.steps(slot.texels.x), vertical.steps(slot.texels.y));
                    quads.push(Quad::new(
                        place,
                        [left, top, right, bottom],
                        [alpha; 4],
                        Kind::Image { layer: slot.layer },
                    ));
                    if is_new {
                        self.damage = self.damage.union(place);
                    }
                }
            }
        }
        Quads::drain(&mut quads)
    }

    /// The picture halved until bilinear filtering skips none of its pixels, and by how much it was divided.
    fn reduced(&mut self, whole: &Arc<Pixels>, shrinkage: f32) -> (Arc<Pixels>, f32) {
        let (mut pixels, mut factor, mut level) = (whole.clone(), 1.0, 0);
        // A little over 2, so that rounding does not part the pieces of a picture at exactly half its size.
        while shrinkage / factor > 2.01 && pixels.data().len() > 1 {
            let known = self.reductions.entry(whole.id()).or_default();
            if level == known.len() {
                known.push(Arc::new(pixels.halved()));
            }
            (pixels, factor, level) = (known[level].clone(), factor * 2.0, level + 1);
        }
        (pixels, factor)
    }
}

/// Maps a stretch of a picture to a stretch of the window, in one direction.
#[derive(Clone, Copy)]
struct Axis {
    pixels: [i32; 2],
    texels: [f32; 2],
}

impl Axis {
    /// Each tile that shows of a picture `length` texels long, and its part, in texels from its own start.
    /// A pixel belongs to the tile that its centre falls in.
    fn tiles(self, length: usize) -> impl Iterator<Item = (i32, Self)> {
        let Self { pixels: [start, end], texels: [from, to] } = self;
        let texels_a_pixel = (to - from) / (end - start) as f32;
        let tile_at = |texel: f32| (texel as i32).clamp(0, length as i32 - 1) / TILE_SIDE;
        let (first, last) = (tile_at(from), tile_at(to));
        let edge = move |tile: i32| match tile {
            _ if tile <= first => start,
            _ if tile > last => end,
            _ => end.min(
                start.saturating_add((((tile * TILE_SIDE) as f32 - from) / texels_a_pixel).round() as i32),
            ),
        };
        (first..=last).filter(move |&tile| edge(tile) < edge(tile + 1)).map(move |tile| {
            let pixels = [edge(tile), edge(tile + 1)];
            let texel_at =
                |pixel: i32| from - (tile * TILE_SIDE) as f32 + (pixel - start) as f32 * texels_a_pixel;
            (tile, Self { pixels, texels: pixels.map(texel_at) })
        })
    }

    /// The texels as a quad holds them, for a tile whose border starts at `slot`.
    fn steps(self, slot: i32) -> [i32; 2] {
        self.texels.map(|texel| ((texel + (slot + 1) as f32) * IMAGE_STEPS as f32).round() as i32)
    }
}
