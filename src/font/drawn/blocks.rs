//! Blocks, shades, mosaics and braille.

use std::ops::Range;

use super::canvas::{Canvas, arc, polyline};

/// Octant patterns that are encoded away from the main run, with their code points.
const STRAY_OCTANTS: [(u8, u32); 10] = [
    (0x01, 0x1cea8),
    (0x02, 0x1ceab),
    (0x03, 0x1fb82),
    (0x14, 0x1fbe6),
    (0x28, 0x1fbe7),
    (0x3f, 0x1fb85),
    (0x40, 0x1cea3),
    (0x80, 0x1cea0),
    (0xc0, 0x2582),
    (0xfc, 0x2586),
];

pub fn block(canvas: &mut Canvas, code: u32) {
    let nth = |first: u32| (code - first) as i32;
    match code {
        0x2580 => part(canvas, 0..8, 0..4),
        0x2581..=0x2588 => part(canvas, 0..8, 7 - nth(0x2581)..8),
        0x2589..=0x258f => part(canvas, 0..7 - nth(0x2589), 0..8),
        0x2590 => part(canvas, 4..8, 0..8),
        // An even tint: a pattern of dots would shimmer, and break where a cell's size is odd.
        0x2591..=0x2593 => canvas.shade(0..canvas.width, 0..canvas.height, 64 * (nth(0x2590) as u8)),
        0x2594 => part(canvas, 0..8, 0..1),
        0x2595 => part(canvas, 7..8, 0..8),
        _ => mosaic(canvas, 2, [4, 8, 1, 13, 9, 7, 11, 2, 6, 14][nth(0x2596) as usize]),
    }
}

/// The bars and edges in eighths, from the symbols for legacy computing.
pub fn eighths(canvas: &mut Canvas, code: u32) {
    let nth = |first: u32| (code - first) as i32;
    let depth = |first: u32| [2, 3, 5, 6, 7][nth(first) as usize];
    let (columns, rows): (&[i32], &[i32]) = match code {
        0x1fb70..=0x1fb75 => (&[nth(0x1fb70) + 1], &[]),
        0x1fb76..=0x1fb7b => (&[], &[nth(0x1fb76) + 1]),
        0x1fb7c => (&[0], &[7]),
        0x1fb7d => (&[0], &[0]),
        0x1fb7e => (&[7], &[0]),
        0x1fb7f => (&[7], &[7]),
        0x1fb80 => (&[], &[0, 7]),
        0x1fb81 => (&[], &[0, 2, 4, 7]),
        0x1fb82..=0x1fb86 => return part(canvas, 0..8, 0..depth(0x1fb82)),
        _ => return part(canvas, 8 - depth(0x1fb87)..8, 0..8),
    };
    columns.iter().for_each(|&x| part(canvas, x..x + 1, 0..8));
    rows.iter().for_each(|&y| part(canvas, 0..8, y..y + 1));
}

pub fn sextant(canvas: &mut Canvas, code: u32) {
    // The two half blocks were already encoded.
    let mut patterns = (1..63).filter(|&pattern| pattern != 0b010101 && pattern != 0b101010);
    mosaic(canvas, 3, patterns.nth(code as usize - 0x1fb00).unwrap_or(0));
}

pub fn octant(canvas: &mut Canvas, code: u32) {
    let is_quadrants = |pattern: u8| pattern & 0x33 == pattern >> 2 & 0x33;
    let is_stray = |pattern: u8| STRAY_OCTANTS.iter().any(|stray| stray.0 == pattern);
    let mut run = (0..=u8::MAX).filter(|&pattern| !is_quadrants(pattern) && !is_stray(pattern));
    let stray = STRAY_OCTANTS.iter().find(|stray| stray.1 == code).map(|stray| stray.0);
    mosaic(canvas, 4, stray.or_else(|| run.nth(code as usize - 0x1cd00)).unwrap_or(0));
}

pub fn braille(canvas: &mut Canvas, code: u32) {
    // The column and row of each bit.
    const DOTS: [(i32, i32); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let (width, height) = (canvas.width, canvas.height);
    let size = (((width as f32 / 2.0).min(height as f32 / 4.0) * 0.55).round() as i32).max(1);
    for (_, (column, row)) in DOTS.into_iter().enumerate().filter(|(bit, _)| code >> bit & 1 != 0) {
        // Evenly spaced across cells, as plots need, and on whole pixels.
        let (x, y) =
            ((width * (2 * column + 1) - 2 * size + 2) / 4, (height * (2 * row + 1) - 4 * size + 4) / 8);
        if size < 4 {
            canvas.rect(x..x + size, y..y + size);
        } else {
            let radius = size as f32 / 2.0;
            canvas.fill(&polyline(arc((x as f32 + radius, y as f32 + radius), (radius, radius), 0.0, 4.0)));
        }
    }
}

/// Fills the set bits of a grid two wide, counted from the top left.
fn mosaic(canvas: &mut Canvas, rows: i32, pattern: u8) {
    for bit in (0..2 * rows).filter(|bit| pattern >> bit & 1 != 0) {
        let (x, y) = (bit % 2, bit / 2);
        canvas.rect(pixels(x..x + 1, 2, canvas.width), pixels(y..y + 1, rows, canvas.height));
    }
}

/// Fills a rectangle given in eighths of the cell.
fn part(canvas: &mut Canvas, columns: Range<i32>, rows: Range<i32>) {
    canvas.rect(pixels(columns, 8, canvas.width), pixels(rows, 8, canvas.height));
}

/// Equal fractions round alike, so that a shape and its complement tile the cell. Never empty.
fn pixels(parts: Range<i32>, of: i32, extent: i32) -> Range<i32> {
    let edge = |part: i32| (2 * part * extent + of) / (2 * of);
    let start = edge(parts.start).min(extent - 1);
    start..edge(parts.end).max(start + 1)
}
