//! Underlines, cursors, and the box for a character that no font has.

use std::f32::consts::TAU;

use super::canvas::{Canvas, polyline};
use crate::font::{Bitmap, Decoration, Metrics};

/// Every pattern repeats a whole number of times in a cell, so that it runs on unbroken into the next.
pub fn decoration(decoration: Decoration, columns: u8, metrics: &Metrics) -> Bitmap {
    let mut canvas = Canvas::new(columns, metrics);
    let Canvas { width, height, stroke, .. } = canvas;
    let (cell, underline) = (metrics.cell_width as i32, metrics.underline as i32);
    let line = |top: i32| top..top + stroke;
    let cells = (0..width).step_by(cell as usize);
    // A cursor has to be found at a glance, so it is thicker than an underline.
    let cursor = ((metrics.size / 9.0).round() as i32).max(1);
    match decoration {
        Decoration::Underline => canvas.rect(0..width, line(underline)),
        Decoration::DoubleUnderline => {
            let top = underline.min(height - 3 * stroke);
            canvas.rect(0..width, line(top));
            canvas.rect(0..width, line(top + 2 * stroke));
        }
        Decoration::CurlyUnderline => wave(&mut canvas, metrics),
        Decoration::DottedUnderline => {
            // Of the counts that leave dots apart, prefer one that spaces them exactly evenly.
            let most = (cell / (2 * stroke)).max(1);
            let count = (most * 2 / 3 + 1..=most).rev().find(|count| cell % count == 0).unwrap_or(most);
            for x in cells.flat_map(|start| (0..count).map(move |dot| start + dot * cell / count)) {
                canvas.rect(line(x), line(underline));
            }
        }
        Decoration::DashedUnderline => {
            let gap = (cell / 3).max(1);
            cells.for_each(|x| canvas.rect(x + gap / 2..x + cell - (gap + 1) / 2, line(underline)));
        }
        Decoration::Strikethrough => canvas.rect(0..width, line(metrics.strikethrough as i32)),
        Decoration::Overline => canvas.rect(0..width, line(0)),
        Decoration::BlockCursor => canvas.rect(0..width, 0..height),
        Decoration::BarCursor => canvas.rect(0..cursor, 0..height),
        Decoration::UnderlineCursor => canvas.rect(0..width, height - cursor..height),
        Decoration::HollowCursor => canvas.frame(0..width, 0..height),
    }
    canvas.into()
}

fn wave(canvas: &mut Canvas, metrics: &Metrics) {
    const STEPS: i32 = 24;
    let (period, half_stroke) = (metrics.cell_width as f32, metrics.stroke as f32 / 2.0);
    // Crests and troughs lie on whole rows, which keeps a small wave crisp.
    let swing = (period / 4.5).round().max(1.0);
    let trough =
        (metrics.underline as f32 + swing + half_stroke).min(metrics.cell_height as f32 - half_stroke);
    let periods = canvas.width / metrics.cell_width as i32;
    // Starting and ending outside the canvas gives its edges the same ink as its middle.
    let turns = (-STEPS / 2..=periods * STEPS + STEPS / 2).map(|step| step as f32 / STEPS as f32);
    canvas.line(&polyline(
        turns.map(|turn| (turn * period, trough - swing * (1.0 - (turn * TAU).cos()) / 2.0)),
    ));
}

pub fn missing(columns: u8, metrics: &Metrics) -> Bitmap {
    let mut canvas = Canvas::new(columns, metrics);
    let baseline = metrics.baseline as i32;
    canvas.frame(canvas.stroke..canvas.width - canvas.stroke, baseline - metrics.cap_height as i32..baseline);
    canvas.into()
}
