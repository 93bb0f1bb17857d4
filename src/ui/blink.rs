//! The clock that cursors and text blink by.

use std::time::{Duration, Instant};

/// Blinking stops, in its visible phase, this long after the last key or output: an idle window never wakes.
const IDLE_AFTER: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug)]
pub(super) struct Blink {
    /// When a visible phase began.
    origin: Instant,
    until: Instant,
}

impl Blink {
    /// Starts a visible phase, so that the cursor never vanishes under the user's typing.
    pub fn starting(now: Instant) -> Self {
        Self { origin: now, until: now + IDLE_AFTER }
    }

    /// Keeps blinking, in the same rhythm.
    pub fn prolong(&mut self, now: Instant) {
        self.until = now + IDLE_AFTER;
    }

    pub fn is_on(&self, now: Instant, interval: Duration) -> bool {
        now >= self.until || self.phase(now, interval).is_multiple_of(2)
    }

    /// When [`Self::is_on`] may next change.
    pub fn deadline(&self, now: Instant, interval: Duration) -> Option<Instant> {
        let next = self.origin + interval.mul_f64((self.phase(now, interval) + 1) as f64);
        (now < self.until).then_some(next.min(self.until))
    }

    fn phase(&self, now: Instant, interval: Duration) -> u128 {
        now.saturating_duration_since(self.origin).as_nanos() / interval.as_nanos().max(1)
    }
}
