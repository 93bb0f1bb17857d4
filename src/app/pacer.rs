//! When the next frame may be drawn.
//!
//! Output is parsed as fast as it comes, whatever is decided here. Frames follow at once after a quiet
//! spell or a key, and otherwise at most once a refresh.

use std::time::{Duration, Instant};

const DEFAULT_REFRESH: Duration = Duration::from_micros(16_667);
/// Frames that a key may have ahead of their turn: one for what the window does, and one for the echo.
const FRAMES_PER_KEY: u8 = 2;
/// How long a key keeps that right. An echo that takes longer finds the window at rest anyway.
const KEY_GRACE: Duration = Duration::from_millis(30);
/// The pause after news that changed no pixel, such as a hidden pane's.
const GLANCE: Duration = Duration::from_millis(3);
/// How often titles and exits are looked at while a compositor withholds frames.
const WITHHELD: Duration = Duration::from_millis(50);
/// Software GL takes its time from the cores that write and read the output, so its frames are this many
/// times their cost apart,
const SOFTWARE_SPACING: u32 = 12;
/// but not so far that scrolling stops looking like motion.
const SLOWEST: Duration = Duration::from_millis(36);

pub struct Pacer {
    refresh: Duration,
    software: bool,
    has_drawn: bool,
    next_turn: Instant,
    withheld_until: Instant,
    early_frames: u8,
    early_until: Instant,
}

impl Pacer {
    /// With no refresh rate of its own, which suits a compositor that says when to draw.
    pub fn new(software: bool, now: Instant) -> Self {
        Self {
            refresh: Duration::ZERO,
            software,
            has_drawn: false,
            next_turn: now,
            withheld_until: now,
            early_frames: 0,
            early_until: now,
        }
    }

    /// Virtual displays report no rate, or zero.
    pub fn set_refresh_rate(&mut self, millihertz: Option<u32>) {
        let period = millihertz.and_then(|rate| Duration::from_secs(1000).checked_div(rate));
        self.refresh = period.unwrap_or(DEFAULT_REFRESH).min(SLOWEST);
    }

    /// The user is waiting to see the effect of a key.
    pub fn hurry(&mut self, now: Instant) {
        (self.early_frames, self.early_until) = (FRAMES_PER_KEY, now + KEY_GRACE);
    }

    pub fn is_hurried(&self, now: Instant) -> bool {
        self.early_frames > 0 && now < self.early_until
    }

    /// The earliest time at which to look at news that is waiting at `now`.
    pub fn turn(&self, now: Instant) -> Instant {
        if self.is_hurried(now) { now } else { self.next_turn.max(self.withheld_until).max(now) }
    }

    /// A turn found nothing to draw.
    pub fn glanced(&mut self, now: Instant) {
        (self.next_turn, self.withheld_until) = (self.next_turn.max(now + GLANCE), now);
    }

    /// A turn left its frame until the compositor asks for it.
    pub fn deferred(&mut self, now: Instant) {
        self.withheld_until = now + WITHHELD;
    }

    /// A frame began at `start`, and took `cost`.
    pub fn drew(&mut self, start: Instant, cost: Duration) {
        self.withheld_until = start;
        self.early_frames = self.early_frames.saturating_sub(1);
        // The first frame pays for compiling shaders, which says nothing about the next.
        let spacing = if std::mem::replace(&mut self.has_drawn, true) && self.software {
            cost * SOFTWARE_SPACING
        } else {
            Duration::ZERO
        };
        let interval = spacing.clamp(self.refresh, SLOWEST);
        // Counting from when the turn was due keeps a late timer from adding up to a missed refresh.
        let on_schedule = self.next_turn <= start && start < self.next_turn + interval / 2;
        self.next_turn = if on_schedule { self.next_turn } else { start } + interval;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frames in a simulated second of endless output, with timers that fire late.
    fn frames_in_a_flood(software: bool, millihertz: u32, cost: Duration) -> usize {
        let start = Instant::now();
        let mut pacer = Pacer::new(software, start);
        pacer.set_refresh_rate(Some(millihertz));
        let (mut now, mut frames) = (start, 0);
        while now < start + Duration::from_secs(2) {
            now = pacer.turn(now) + Duration::from_micros(700);
            pacer.drew(now, cost);
            frames += usize::from(now > start + Duration::from_secs(1));
            now += cost;
        }
        frames
    }

    #[test]
    fn a_gpu_shows_every_refresh_of_a_flood() {
        for hertz in [60, 144, 240] {
            let frames = frames_in_a_flood(false, hertz * 1000, Duration::from_millis(2));
            assert!(frames.abs_diff(hertz as usize) <= 1, "{frames} frames at {hertz} Hz");
        }
    }

    #[test]
    fn software_gl_slows_down_only_for_costly_frames() {
        assert!((27..=29).contains(&frames_in_a_flood(true, 60_000, Duration::from_millis(10))));
        assert!((59..=61).contains(&frames_in_a_flood(true, 0, Duration::from_micros(500))));
    }

    #[test]
    fn a_key_and_its_echo_do_not_wait_for_a_turn() {
        let now = Instant::now();
        let mut pacer = Pacer::new(false, now);
        pacer.set_refresh_rate(None);
        pacer.drew(now, Duration::ZERO);
        pacer.hurry(now);
        pacer.glanced(now);
        for _ in 0..FRAMES_PER_KEY {
            assert_eq!(pacer.turn(now), now);
            pacer.drew(now, Duration::ZERO);
        }
        assert!(pacer.turn(now) > now);
    }
}
