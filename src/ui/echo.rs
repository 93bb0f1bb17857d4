//! Putting a key's echo ahead of the other panes' output.
//!
//! A flood beside the pane that is typed in always has a frame to draw, and a large one. The echo would wait
//! behind it. So after a key the other panes stand still, until one frame has been drawn without them.

use std::time::{Duration, Instant};

/// Ample for a local program to answer, and less than a refresh, so the pause does not show.
const PATIENCE: Duration = Duration::from_millis(10);

#[derive(Debug, Default)]
pub(super) struct Echo {
    awaited_until: Option<Instant>,
}

impl Echo {
    /// Further keys do not prolong the wait, or typing could hold the other panes up for good.
    pub fn expect(&mut self, now: Instant) {
        self.awaited_until.get_or_insert(now + PATIENCE);
    }

    /// Whether the other panes stand still.
    pub fn is_awaited(&self) -> bool {
        self.awaited_until.is_some()
    }

    pub fn note_frame(&mut self, now: Instant) {
        self.awaited_until = self.awaited_until.map(|_| now);
    }

    /// Ends a wait that is over, and says whether there was one.
    pub fn expire(&mut self, now: Instant) -> bool {
        self.awaited_until.take_if(|until| *until <= now).is_some()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.awaited_until
    }
}
