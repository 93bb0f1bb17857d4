//! Changing the font's size: the text glides there as distance fields, then settles on hinted glyphs.

use std::time::{Duration, Instant};

const GLIDE: Duration = Duration::from_millis(90);
/// Longer than the pause between a wheel's notches or a key's repeats, so that a run of them rasterizes,
/// and resizes the programs, only once.
const SETTLE: Duration = Duration::from_millis(180);
const FRAME: Duration = Duration::from_millis(8);
/// Each step is this many times the last.
const STEP: f32 = 1.1;
const SMALLEST: f32 = 4.0;
const LARGEST: f32 = 200.0;

/// Sizes are in points.
#[derive(Debug)]
pub(super) struct Zoom {
    /// The size that the fonts have.
    settled: f32,
    glide: Option<Glide>,
}

#[derive(Clone, Copy, Debug)]
struct Glide {
    from: f32,
    to: f32,
    started: Instant,
}

impl Zoom {
    pub fn new(size: f32) -> Self {
        Self { settled: size, glide: None }
    }

    pub fn settled(&self) -> f32 {
        self.settled
    }

    /// Heads for a size that is `steps` larger than the one it was heading for.
    pub fn step(&mut self, steps: f32, now: Instant) {
        let size = self.glide.map_or(self.settled, |glide| glide.to);
        self.glide_to((size * STEP.powf(steps)).clamp(SMALLEST.min(size), LARGEST.max(size)), now);
    }

    pub fn glide_to(&mut self, size: f32, now: Instant) {
        self.glide = Some(Glide { from: self.settled * self.factor(now), to: size, started: now });
    }

    /// How much larger than the fonts' size the text is drawn.
    pub fn factor(&self, now: Instant) -> f32 {
        self.glide.map_or(1.0, |Glide { from, to, started }| {
            let left = 1.0 - now.saturating_duration_since(started).div_duration_f32(GLIDE).min(1.0);
            (to + (from - to) * left * left) / self.settled
        })
    }

    /// The size that the fonts should take, once the time for that has come.
    pub fn settle(&mut self, now: Instant) -> Option<f32> {
        self.settled = self.glide.take_if(|glide| now >= glide.started + SETTLE)?.to;
        Some(self.settled)
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        self.glide.map(|glide| if now < glide.started + GLIDE { now + FRAME } else { glide.started + SETTLE })
    }
}
