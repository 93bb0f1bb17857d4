//! A limit on how often a program may disturb the user.

use std::time::{Duration, Instant};

/// Allows a burst, and after that one event each interval.
#[derive(Debug)]
pub(super) struct Limiter {
    burst: u32,
    interval: Duration,
    /// When the whole burst is available again.
    rested: Option<Instant>,
}

impl Limiter {
    pub const fn new(burst: u32, interval: Duration) -> Self {
        Self { burst, interval, rested: None }
    }

    /// Whether one more event may happen, which then counts.
    pub fn allow(&mut self, now: Instant) -> bool {
        let rested = self.rested.map_or(now, |rested| rested.max(now)) + self.interval;
        let allowed = rested <= now + self.interval * self.burst;
        if allowed {
            self.rested = Some(rested);
        }
        allowed
    }
}
