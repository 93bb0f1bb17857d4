//! Reading a session's terminal from another thread, and sleeping until it changes.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::session::Session;
use super::shared::Shared;
use crate::term::Terminal;

/// A view of a [`Session`]'s terminal. The child is hung up on only once this is gone too, so keep it briefly.
pub struct Observer(Arc<Shared>);

/// Why a wait ended without what it was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unseen {
    /// The deadline passed.
    TimedOut,
    /// The session was dropped.
    Closed,
}

impl Session {
    /// A view of the terminal for another thread.
    pub fn observer(&self) -> Observer {
        Observer(Arc::clone(&self.shared))
    }
}

impl Observer {
    /// Looks at the terminal. Output waits meanwhile.
    pub fn read<T>(&self, read: impl FnOnce(&Terminal) -> T) -> T {
        read(&self.0.lock_screen().terminal)
    }

    /// Tries `is_seen` now, and after every change, the session's last included.
    pub fn wait(&self, deadline: Instant, mut is_seen: impl FnMut(&Terminal) -> bool) -> Result<(), Unseen> {
        let mut screen = self.0.lock_screen();
        while !is_seen(&screen.terminal) {
            if self.0.closing.load(Ordering::Acquire) {
                return Err(Unseen::Closed);
            } else if Instant::now() >= deadline {
                return Err(Unseen::TimedOut);
            }
            self.0.changed.wait_until(&mut screen, deadline);
        }
        Ok(())
    }
}
