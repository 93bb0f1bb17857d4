//! Moving through history: by wheel, by touchpad to the pixel, and by scrollbar.

use super::view::View;
use crate::render::Rect;
use crate::term::{Scroll, Terminal};
use crate::ui::context::Context;
use crate::ui::event::Pixel;
use crate::ui::paint::{Painter, translucent};

/// Adds up fractions of a step, and gives out the whole ones.
#[derive(Debug, Default)]
pub struct Steps(f32);

impl Steps {
    pub fn add(&mut self, steps: f32) -> i32 {
        // Turning back takes effect at once. The limit keeps a wild device from flooding the program.
        let sum = (steps + if self.0 * steps < 0.0 { 0.0 } else { self.0 }).clamp(-1000.0, 1000.0);
        self.0 = sum.fract();
        sum as i32
    }
}

/// Scrolls down by `pixels`, or up if negative.
pub fn by_pixels(terminal: &mut Terminal, view: &mut View, pixels: i32) {
    let (from, total) = (terminal.view_top(), view.offset + pixels);
    let rows = total.div_euclid(view.cell.1) as isize;
    let hits_top = rows < 0 && terminal.step_shown(from, rows) == terminal.step_shown(from, rows + 1);
    if rows != 0 {
        terminal.scroll_view(Scroll::Rows(rows));
    }
    view.offset = if hits_top || !terminal.is_scrolled_back() { 0 } else { total.rem_euclid(view.cell.1) };
}

/// It lies over the pane's right edge, and shows only while the view is scrolled back or the pointer is on
/// it: output at the bottom never repaints it.
pub struct Scrollbar {
    track: Rect,
    thumb: Rect,
}

impl Scrollbar {
    /// The scrollbar of a view that has history.
    pub fn of(view: &View, context: &Context) -> Option<Self> {
        let (snapshot, geometry) = (&view.snapshot, &context.geometry);
        if snapshot.history_len == 0 || !context.config.scrollback.scrollbar {
            return None;
        }
        let width = geometry.pixels(11.0);
        let track = Rect { x: view.area.right() - width, width, ..view.area };
        let shown = snapshot.size.rows as f64 / (snapshot.size.rows + snapshot.history_len) as f64;
        let height = ((f64::from(track.height) * shown) as i32).max(geometry.pixels(28.0)).min(track.height);
        let above = snapshot.history_above as f64 + f64::from(view.offset) / f64::from(view.cell.1);
        let share = if snapshot.scrolled_back { (above / snapshot.history_len as f64).min(1.0) } else { 1.0 };
        let y = track.y + (f64::from(track.height - height) * share).round() as i32;
        Some(Self { track, thumb: Rect { y, height, ..track } })
    }

    pub fn contains(&self, at: Pixel) -> bool {
        at.is_in(self.track)
    }

    /// How far below the thumb's top a press at `at` holds it. A press beside the thumb takes its middle.
    pub fn grip(&self, at: Pixel) -> i32 {
        if at.is_in(self.thumb) { at.y - self.thumb.y } else { self.thumb.height / 2 }
    }

    /// Where a press at `at` takes the view: nowhere, if it is on the thumb.
    pub fn jump(&self, at: Pixel) -> Option<Scroll> {
        (!at.is_in(self.thumb)).then(|| self.dragged(at, self.grip(at)))
    }

    /// Where the view goes when the thumb, held at `grip`, is dragged to `at`.
    pub fn dragged(&self, at: Pixel, grip: i32) -> Scroll {
        let travel = (self.track.height - self.thumb.height).max(1);
        match f64::from(at.y - grip - self.track.y) / f64::from(travel) {
            1.0.. => Scroll::Bottom,
            share => Scroll::Fraction(share.max(0.0)),
        }
    }

    pub fn paint(&self, painter: &mut Painter, in_use: bool) {
        let geometry = painter.geometry;
        let (margin, width) = (geometry.pixels(2.0), geometry.pixels(if in_use { 7.0 } else { 4.0 }));
        let thumb = Rect { x: self.thumb.right() - margin - width, width, ..self.thumb.inset(0, margin) };
        if in_use {
            painter.fill(self.track, translucent(painter.colors.text, 0.06));
        }
        painter.rounded(thumb, translucent(painter.colors.text, if in_use { 0.55 } else { 0.35 }), width);
    }
}
