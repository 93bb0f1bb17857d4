//! An outline that can be distorted and filled.

use skrifa::outline::OutlinePen;
use swash::zeno::{Bounds, Mask, Point, Verb};

use super::MAX_SIDE;
use crate::font::{Bitmap, Format};

#[derive(Default)]
pub struct Path {
    pub points: Vec<Point>,
    pub verbs: Vec<Verb>,
}

impl Path {
    pub fn map(&mut self, transform: impl Fn(f32, f32) -> (f32, f32)) {
        for point in &mut self.points {
            *point = transform(point.x, point.y).into();
        }
    }

    /// Moves every edge outward, by `x` sideways and by `y` up and down.
    pub fn embolden(&mut self, x: f32, y: f32) {
        let mut contours = Vec::new();
        let mut end = 0;
        for verb in &self.verbs {
            if *verb == Verb::MoveTo {
                contours.push(end..end);
            }
            end += match verb {
                Verb::MoveTo | Verb::LineTo => 1,
                Verb::QuadTo => 2,
                Verb::CurveTo => 3,
                Verb::Close => 0,
            };
            if let Some(contour) = contours.last_mut() {
                contour.end = end;
            }
        }
        let original = self.points.clone();
        let twice_area = |points: &[Point]| -> f32 {
            points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| a.cross(*b)).sum()
        };
        // TrueType and CFF wind their outer contours in opposite ways.
        let outward =
            contours.iter().map(|contour| twice_area(&original[contour.clone()])).sum::<f32>().signum();
        for contour in contours {
            let points = &original[contour.clone()];
            for (index, (moved, &point)) in self.points[contour].iter_mut().zip(points).enumerate() {
                let mut others =
                    points[index..].iter().chain(&points[..index]).filter(|&&other| other != point);
                let (Some(&next), Some(&previous)) = (others.next(), others.next_back()) else { continue };
                let (into, out) = ((point - previous).normalize(), (next - point).normalize());
                // The mitre of the two edges, limited at sharp corners.
                let mitre = (into + out) * (outward / (1.0 + into.dot(out)).max(0.5));
                *moved = Point::new(point.x + mitre.y * x, point.y - mitre.x * y);
            }
        }
    }

    /// Fills the path with `across` columns to a pixel and `margin` pixels spare at each side. Each
    /// column's coverage is the mean of `samples` by `samples` parts. `left` is in pixels.
    pub fn coverage(mut self, across: u32, margin: u32, samples: u32) -> Option<Bitmap> {
        let Bounds { min, max } = Bounds::from_points(&self.points);
        let (left, top) = (min.x.floor() - margin as f32, min.y.floor());
        let (width, height) = ((max.x.ceil() + margin as f32 - left) as u32, (max.y.ceil() - top) as u32);
        if !(1..=MAX_SIDE / samples).contains(&width) || !(1..=MAX_SIDE / samples).contains(&height) {
            return None;
        }
        self.map(|x, y| ((x - left) * (across * samples) as f32, (y - top) * samples as f32));
        let mut fine = Bitmap::blank(Format::Mask, width * across * samples, height * samples);
        Mask::new((&self.points[..], &self.verbs[..]))
            .size(fine.width, fine.height)
            .render_into(&mut fine.data, None);
        let mask = if samples > 1 { fine.resized(width * across, height) } else { fine };
        Some(Bitmap { left: left as i32, top: top as i32, ..mask })
    }

    fn push(&mut self, verb: Verb, points: &[(f32, f32)]) {
        self.verbs.push(verb);
        self.points.extend(points.iter().copied().map(Point::from));
    }
}

impl OutlinePen for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.push(Verb::MoveTo, &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.push(Verb::LineTo, &[(x, y)]);
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.push(Verb::QuadTo, &[(x0, y0), (x, y)]);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.push(Verb::CurveTo, &[(x0, y0), (x1, y1), (x, y)]);
    }

    fn close(&mut self) {
        self.push(Verb::Close, &[]);
    }
}
