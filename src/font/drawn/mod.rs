//! Symbols and lines that are drawn to the cell and not taken from a font, so that they join without a gap.

mod blocks;
mod canvas;
mod decoration;
mod lines;
mod powerline;

pub use decoration::{decoration, missing};

use super::{Bitmap, Metrics};
use canvas::Canvas;

type Draw = fn(&mut Canvas, u32);

#[inline]
fn painter(character: char) -> Option<Draw> {
    Some(match u32::from(character) {
        0x23ba..=0x23bd => lines::scan_line,
        0x2500..=0x257f => lines::box_drawing,
        0x2580..=0x259f => blocks::block,
        0x2800..=0x28ff => blocks::braille,
        0xe0b0..=0xe0bf => powerline::separator,
        0x1cd00..=0x1cde5 | 0x1cea0 | 0x1cea3 | 0x1cea8 | 0x1ceab | 0x1fbe6 | 0x1fbe7 => blocks::octant,
        0x1fb00..=0x1fb3b => blocks::sextant,
        0x1fb70..=0x1fb8b => blocks::eighths,
        _ => return None,
    })
}

#[inline]
pub fn is_symbol(character: char) -> bool {
    painter(character).is_some()
}

pub fn symbol(character: char, metrics: &Metrics) -> Bitmap {
    let mut canvas = Canvas::new(1, metrics);
    if let Some(draw) = painter(character) {
        draw(&mut canvas, character.into());
    }
    canvas.into()
}
