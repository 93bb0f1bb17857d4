//! The separators of powerline prompts.

use super::canvas::{Canvas, arc, polyline};

/// They come in fours: solid and thin pointing right, then the same pointing left.
pub fn separator(canvas: &mut Canvas, code: u32) {
    let (width, height) = canvas.size();
    let is_thin = code % 2 == 1;
    // A thin curve or point keeps its whole thickness inside the cell.
    let inset = if is_thin { canvas.stroke as f32 / 2.0 } else { 0.0 };
    let (reach, middle) = (width - inset, height / 2.0);
    let (mut edge, corner): (Vec<_>, _) = match code & !3 {
        0xe0b0 => (vec![(0.0, 0.0), (reach, middle), (0.0, height)], None),
        0xe0b4 => (arc((0.0, middle), (reach, middle - inset), -1.0, 1.0).collect(), None),
        0xe0b8 => (vec![(0.0, 0.0), (width, height)], Some((0.0, height))),
        _ => (vec![(width, 0.0), (0.0, height)], Some((0.0, 0.0))),
    };
    if is_thin {
        canvas.line(&polyline(edge));
    } else {
        edge.extend(corner);
        canvas.fill(&polyline(edge));
    }
    if code & 2 != 0 {
        canvas.mirror();
    }
}
