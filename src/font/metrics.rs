//! The size of a cell, and where its lines go.

use super::face::Face;
use crate::config;

const PIXELS_PER_POINT: f32 = 96.0 / 72.0;
/// Keeps a cell within the smallest texture that GL promises.
const MAX_SIZE: f32 = 1000.0;
const MAX_CELL: f32 = 2000.0;

/// The cell's measurements, in pixels. Vertical ones count down from the cell's top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metrics {
    /// Pixels to the em.
    pub size: f32,
    /// The cell's width.
    pub cell_width: u32,
    /// The cell's height.
    pub cell_height: u32,
    /// The first row below the letters that do not descend.
    pub baseline: u32,
    /// The height of a capital letter.
    pub cap_height: u32,
    /// The thickness of underlines and light box lines.
    pub stroke: u32,
    /// The underline's first row.
    pub underline: u32,
    /// The strikethrough's first row.
    pub strikethrough: u32,
}

impl Metrics {
    pub(super) fn new(face: &Face, config: &config::Font, points: f32, scale: f32) -> Self {
        let line = face.line((points * scale * PIXELS_PER_POINT).clamp(1.0, MAX_SIZE));
        let whole = |pixels: f32| (pixels.round().min(MAX_CELL) as u32).max(1);
        let cell_width = whole(line.advance * config.cell_width);
        let mut cell_height = whole((line.ascent + line.descent + line.gap) * config.cell_height);

        let leading = cell_height as f32 - (line.ascent + line.descent);
        let ascent = line.ascent + leading / 2.0;
        // Rounding can push an underscore at the very bottom of the line into the row below.
        let underscore = face.glyph('_').and_then(|id| face.ink(id, line.size));
        if let Some(ink) = underscore.filter(|_| config.cell_height >= 1.0) {
            let depth = (ink.height - ink.top).min(line.descent + 1.0);
            cell_height = cell_height.max(whole(ascent.round() + depth.ceil()));
        }
        let baseline = whole(ascent - config.baseline * scale).min(cell_height);
        // Fonts state anything from a hairline to a slab here; the size is the better guide.
        let stroke = whole(line.size / 15.0).min(cell_height);
        let lowest = cell_height - stroke;
        let gap = line.underline.unwrap_or(0.0).clamp(line.size / 14.0, line.size / 8.0);
        let x_height = line.x_height.unwrap_or(line.size * 0.54);
        Self {
            size: line.size,
            cell_width,
            cell_height,
            baseline,
            cap_height: whole(line.cap_height.unwrap_or(line.size * 0.72)),
            stroke,
            underline: (baseline + whole(gap)).min(lowest),
            strikethrough: baseline.saturating_sub(whole((x_height + stroke as f32) / 2.0)).min(lowest),
        }
    }

    /// The width of `columns` cells.
    pub(super) fn span(&self, columns: impl Into<u32>) -> f32 {
        (columns.into() * self.cell_width) as f32
    }
}
