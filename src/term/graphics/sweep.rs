//! Freeing the placements whose strips are all gone.
//!
//! The grid drops strips without telling anyone. So now and then the screens are searched for those that are
//! left, along with the history that has come since the last search.

use rustc_hash::FxHashSet;

use super::Graphics;
use super::gallery::Anchor;
use super::shown::strips;
use crate::grid::{MarkKind, Position};
use crate::term::Terminal;

/// A sweep is due after this many placements or this much memory: each frame of a video, but not each icon.
const PLACEMENTS_A_SWEEP: usize = 64;
const BYTES_A_SWEEP: usize = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct Sweeper {
    /// History has been searched up to here.
    searched: Position,
    /// What the gallery held after the last sweep.
    placements: usize,
    bytes: usize,
}

impl Terminal {
    /// Frees what is no longer needed, and only then what does not fit.
    pub(super) fn tidy_images(&mut self) {
        let Graphics { gallery, sweeper, .. } = &mut *self.graphics;
        sweeper.placements = sweeper.placements.min(gallery.placements.len());
        sweeper.bytes = sweeper.bytes.min(gallery.store.bytes());
        if gallery.placements.len() >= sweeper.placements + PLACEMENTS_A_SWEEP
            || gallery.store.bytes() >= sweeper.bytes + BYTES_A_SWEEP
        {
            self.sweep_images();
        }
        self.graphics.gallery.evict(self.graphics.budget.quota_bytes());
    }

    /// Also to be called after a resize, which can bring searched rows back to the screen.
    pub(in crate::term) fn sweep_images(&mut self) {
        let Graphics { gallery, sweeper, .. } = &mut *self.graphics;
        let primary = if self.alternate { &self.other_screen.grid } else { &self.screen.grid };
        let new_history =
            std::mem::replace(&mut sweeper.searched, primary.screen_start())..primary.screen_start();
        if gallery.placements.is_empty() {
            return;
        }
        for (position, kind) in primary.marks(new_history) {
            if let MarkKind::Image(strip) = kind
                && let Some(placement) = gallery.placements.get_mut(&strip.placement)
            {
                placement.anchor = Anchor::Rows { history_line: Some(position.line) };
            }
        }
        let rows =
            [&self.screen, &self.other_screen].into_iter().flat_map(|screen| screen.grid.screen_rows());
        let on_screen: FxHashSet<_> =
            rows.flat_map(|(_, row)| strips(row)).map(|(_, strip)| strip.placement).collect();
        let oldest_line = (primary.history_len() > 0).then(|| primary.start().line);
        let is_gone = |anchor: Anchor| match anchor {
            Anchor::Rows { history_line } => oldest_line.is_none() || history_line < oldest_line,
            _ => false,
        };
        let gone = gallery
            .placements
            .iter()
            .filter(|(key, placement)| is_gone(placement.anchor) && !on_screen.contains(*key));
        for key in gone.map(|(key, _)| *key).collect::<Vec<_>>() {
            gallery.remove_placement(key, false);
        }
        (sweeper.placements, sweeper.bytes) = (gallery.placements.len(), gallery.store.bytes());
    }
}
