//! Synchronized output (mode 2026): parsing goes on, but a half-drawn update is not shown.

use std::time::Duration;

use super::{Snapshot, Terminal};

/// An update that lasts longer shows as it is: its program may have died.
const TIMEOUT_MS: u64 = 1000;

#[derive(Debug, Default)]
pub(super) struct Synchronized {
    /// When the update in progress began.
    since: Option<u64>,
    /// A snapshot was withheld, so one is to be taken where the update ends. Otherwise a program that begins
    /// the next update at once would never show.
    wanted: bool,
    finished: Option<Box<Snapshot>>,
}

impl Terminal {
    /// Brings `snapshot` up to date. During a synchronized update it gets the last finished one, or stays as it is.
    pub fn snapshot(&mut self, snapshot: &mut Snapshot) {
        let finished = self.synchronized.finished.take();
        self.synchronized.wanted = self.synchronized_for().is_some() && snapshot.size == self.size();
        if !self.synchronized.wanted {
            self.capture(snapshot);
        } else if let Some(finished) = finished.filter(|finished| finished.size == self.size()) {
            snapshot.update_from(*finished);
        }
    }

    /// How much longer the synchronized update in progress may withhold snapshots.
    pub fn synchronized_for(&self) -> Option<Duration> {
        let elapsed = self.clock.abs_diff(self.synchronized.since?);
        (elapsed < TIMEOUT_MS).then(|| Duration::from_millis(TIMEOUT_MS - elapsed))
    }

    pub(super) fn begin_update(&mut self) {
        // Beginning again does not extend the time, or output could freeze the window for good.
        self.synchronized.since.get_or_insert(self.clock);
    }

    /// Ends the synchronized update in progress, as when its program has gone.
    pub fn end_update(&mut self) {
        if self.synchronized.since.take().is_some() && std::mem::take(&mut self.synchronized.wanted) {
            let mut finished = Box::default();
            self.capture(&mut finished);
            self.synchronized.finished = Some(finished);
        }
    }
}
