//! The view of the atlas, with the last frame's figures.

use super::brush::Brush;
use super::frame::{Batch, Quads};
use super::geometry::Rect;
use super::quad::{ATLAS_STEPS, Kind, Quad};
use super::renderer::Stats;
use super::scene::{Label, Shape};
use super::shapes;
use crate::grid::Rgb;

const BACKDROP: Rgb = Rgb::from_hex(0x101018);
const UNUSED_TEXELS: Rgb = Rgb::from_hex(0x283048);
const TEXT: Rgb = Rgb::from_hex(0xffffff);

/// Covers `window`. The atlas is at its own size where that fits.
pub fn batches(window: Rect, stats: Stats, brush: &mut Brush) -> [Batch; 2] {
    let (margin, line_height) = brush.look.cell;
    let milliseconds = (stats.prepare_time + stats.draw_time).as_secs_f64() * 1000.0;
    let lines = [
        format!("frame {milliseconds:.2} ms, {} instances, {} draw call", stats.instances, stats.draw_calls),
        format!("atlas {0}x{0}, {1} glyphs", stats.atlas_side, stats.glyphs),
    ];
    let rectangle = |area, color: Rgb| Shape::Rect { area, color: color.into(), radius: 0 };
    let labels = (0..).zip(lines).map(|(line, text)| {
        let (x, y) = (margin, margin + line * line_height);
        Shape::Label(Label { text, x, y, color: TEXT, bold: false, clip: window })
    });
    let figures: Vec<_> = [rectangle(window, BACKDROP)].into_iter().chain(labels).collect();
    let figures = shapes::quads(&figures, BACKDROP, brush);

    // Only now is the atlas's size settled.
    let (top, texels) = (2 * (margin + line_height), brush.atlas.side());
    let side = texels.min(window.width - 2 * margin).min(window.height - top - margin).max(1);
    let (place, source) =
        (Rect::new(margin, top, side, side), [0, 0, texels, texels].map(|edge| edge * ATLAS_STEPS));
    let backing = brush.atlas.solid(place, super::color::opaque(UNUSED_TEXELS));
    let atlas = Quads::drain(&mut vec![backing, Quad::new(place, source, [u8::MAX; 4], Kind::Color)]);
    [figures, atlas].map(|quads| Batch { quads, origin: (0, 0), clip: window })
}
