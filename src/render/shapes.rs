//! Turns the interface's rectangles and labels into quads.

use super::atlas::Atlas;
use super::brush::{Brush, Ink};
use super::frame::Quads;
use super::geometry::Rect;
use super::quad::Quad;
use super::scene::{Label, Shape};
use crate::grid::Rgb;

/// Keeps a mistaken radius from filling the atlas.
const LARGEST_RADIUS: u32 = 256;

/// The quads of `shapes`, over a window of the given background. `brush` must not zoom.
pub fn quads(shapes: &[Shape], background: Rgb, brush: &mut Brush) -> Quads {
    let mut quads = Vec::new();
    for (index, shape) in shapes.iter().enumerate() {
        match shape {
            Shape::Rect { area, color, radius } => {
                let radius = (*radius.min(&LARGEST_RADIUS) as i32).min(area.width / 2).min(area.height / 2);
                add_rectangle(*area, radius, color.premultiplied(), brush.atlas, &mut quads);
            }
            Shape::Label(label) => {
                let behind = color_at(label.x, label.y + brush.look.cell.1 / 2, &shapes[..index], background);
                add_label(label, behind, brush, &mut quads);
            }
        }
    }
    Quads::drain(&mut quads)
}

/// The nearest rectangle under a point, as it would look on the window's background.
fn color_at(x: i32, y: i32, shapes: &[Shape], background: Rgb) -> Rgb {
    let covering = shapes.iter().rev().find_map(|shape| match shape {
        Shape::Rect { area, color, .. } if area.contains(x, y) => Some(color),
        _ => None,
    });
    covering.map_or(background, |color| background.mixed(color.rgb, color.alpha))
}

/// The pieces do not overlap, so a translucent colour comes out even.
fn add_rectangle(area: Rect, radius: i32, color: [u8; 4], atlas: &mut Atlas, quads: &mut Vec<Quad>) {
    let Some(disc) = (radius > 0).then(|| atlas.disc(radius)).flatten() else {
        return quads.extend((!area.is_empty()).then(|| atlas.solid(area, color)));
    };
    let top = Rect { height: radius, ..area.inset(radius, 0) };
    let bands = [top, area.inset(0, radius), top.offset(0, area.height - radius)];
    quads.extend(bands.into_iter().filter(|band| !band.is_empty()).map(|band| atlas.solid(band, color)));
    for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let (x, y) = (area.x + right * (area.width - 2 * radius), area.y + down * (area.height - 2 * radius));
        let whole = Quad { color, ..disc.quad }.offset(x, y);
        quads.extend(whole.clipped(Rect::new(x + right * radius, y + down * radius, radius, radius)));
    }
}

fn add_label(label: &Label, behind: Rgb, brush: &mut Brush, quads: &mut Vec<Quad>) {
    let (mut glyphs, ink) = (Vec::new(), Ink::on(label.color, behind));
    // A pixel of slack, lest a label measured to fit lose its end to rounding.
    brush.fonts.shape_label(&label.text, label.bold, (label.clip.right() - label.x + 1) as f32, &mut glyphs);
    quads.extend(
        glyphs
            .iter()
            .filter_map(|glyph| brush.glyph(glyph, ink)?.offset(label.x, label.y).clipped(label.clip)),
    );
}
