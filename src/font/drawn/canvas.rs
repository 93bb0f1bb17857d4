//! A mask the size of a cell or two, to draw on.

use std::ops::Range;

use swash::zeno::{Cap, Command, Fill, Mask, PathBuilder, Stroke, Style};

use crate::font::{Bitmap, Format, Metrics};

pub struct Canvas {
    pub width: i32,
    pub height: i32,
    /// The thickness of a light line.
    pub stroke: i32,
    mask: Bitmap,
}

impl Canvas {
    pub fn new(columns: u8, metrics: &Metrics) -> Self {
        let mask = Bitmap::blank(Format::Mask, metrics.cell_width * u32::from(columns), metrics.cell_height);
        Self { width: mask.width as i32, height: mask.height as i32, stroke: metrics.stroke as i32, mask }
    }

    pub fn size(&self) -> (f32, f32) {
        (self.width as f32, self.height as f32)
    }

    /// Sets a rectangle, or as much of it as is on the canvas, to `coverage`.
    pub fn shade(&mut self, columns: Range<i32>, rows: Range<i32>, coverage: u8) {
        for y in rows.start.max(0)..rows.end.min(self.height) {
            for x in columns.start.max(0)..columns.end.min(self.width) {
                self.mask.data[(y * self.width + x) as usize] = coverage;
            }
        }
    }

    pub fn rect(&mut self, columns: Range<i32>, rows: Range<i32>) {
        self.shade(columns, rows, u8::MAX);
    }

    /// Draws the border of a rectangle, on its inside.
    pub fn frame(&mut self, columns: Range<i32>, rows: Range<i32>) {
        let inner = |range: &Range<i32>| range.start + self.stroke..range.end - self.stroke;
        let hole = (inner(&columns), inner(&rows));
        self.rect(columns, rows);
        self.shade(hole.0, hole.1, 0);
    }

    pub fn fill(&mut self, path: &[Command]) {
        self.paint(path, Fill::NonZero.into());
    }

    /// Draws a light line along `path`.
    pub fn line(&mut self, path: &[Command]) {
        self.paint(path, Stroke::new(self.stroke as f32).cap(Cap::Square).into());
    }

    fn paint(&mut self, path: &[Command], style: Style) {
        let mut painted = vec![0; self.mask.data.len()];
        Mask::new(path).style(style).size(self.mask.width, self.mask.height).render_into(&mut painted, None);
        for (pixel, painted) in self.mask.data.iter_mut().zip(painted) {
            *pixel = painted.max(*pixel);
        }
    }

    pub fn mirror(&mut self) {
        self.mask.data.chunks_exact_mut(self.width as usize).for_each(<[u8]>::reverse);
    }
}

impl From<Canvas> for Bitmap {
    fn from(canvas: Canvas) -> Self {
        canvas.mask
    }
}

/// Straight lines through `points`.
pub fn polyline(points: impl IntoIterator<Item = (f32, f32)>) -> Vec<Command> {
    let mut path = Vec::new();
    for point in points {
        if path.is_empty() {
            path.move_to(point);
        } else {
            path.line_to(point);
        }
    }
    path
}

/// Points along an ellipse, between two angles in quarter turns clockwise from the right.
pub fn arc(centre: (f32, f32), radii: (f32, f32), from: f32, to: f32) -> impl Iterator<Item = (f32, f32)> {
    const STEPS: u8 = 48;
    (0..=STEPS).map(move |step| {
        let quarters = from + (to - from) * f32::from(step) / f32::from(STEPS);
        let (sine, cosine) = (quarters * std::f32::consts::FRAC_PI_2).sin_cos();
        (centre.0 + radii.0 * cosine, centre.1 + radii.1 * sine)
    })
}
