//! The state that a session's two threads share.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::child::Child;
use super::outbox::Outbox;
use crate::grid::Size;
use crate::term::Terminal;

/// Called from the I/O thread when there is something new to show. It must not block.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Sees what the terminal sees, in the same order. It is called with the terminal locked.
pub trait Tap: Send {
    /// The child wrote `bytes`, which may end anywhere.
    fn output(&mut self, bytes: &[u8]);
    /// The grid has a new size.
    fn resize(&mut self, size: Size);
}

/// What the fair lock guards.
pub(super) struct Screen {
    pub(super) terminal: Terminal,
    pub(super) tap: Option<Box<dyn Tap>>,
    /// In pixels, as last told to the child.
    pub(super) cell_size: (u16, u16),
}

/// `screen` is always locked before `outbox`.
pub(super) struct Shared {
    pub(super) child: Child,
    pub(super) screen: Mutex<Screen>,
    /// Wakes observers after `screen` or `closing` has changed. Without any, it costs one load.
    pub(super) changed: Condvar,
    pub(super) outbox: Mutex<Outbox>,
    pub(super) waker: Waker,
    /// The waker has been called, and its owner has not looked yet.
    pub(super) woken: AtomicBool,
    /// The child has ended, and all that it wrote has been parsed.
    pub(super) drained: AtomicBool,
    /// The terminal panicked and was replaced.
    pub(super) faulted: AtomicBool,
    /// The session is being dropped.
    pub(super) closing: AtomicBool,
}

impl Shared {
    pub(super) fn lock_screen(&self) -> MutexGuard<'_, Screen> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let mut screen = self.screen.lock();
        screen.terminal.set_clock(now.as_millis() as u64);
        screen
    }

    pub(super) fn wake(&self) {
        self.changed.notify_all();
        if !self.woken.swap(true, Ordering::AcqRel) {
            (self.waker)();
        }
    }

    /// Queues input and writes it from the calling thread, which spares a key a trip through the I/O thread.
    /// That thread takes over only what the child has no room for.
    pub(super) fn send<T>(&self, queue: impl FnOnce(&mut Outbox) -> T) -> T {
        let mut outbox = self.outbox.lock();
        let was_empty = outbox.is_empty();
        let result = queue(&mut outbox);
        outbox.flush(&self.child.master);
        if was_empty && !outbox.is_empty() {
            self.child.alarm.ring();
        }
        result
    }

    /// Returns whether there were any.
    pub(super) fn send_replies(&self, terminal: &mut Terminal) -> bool {
        let replies = terminal.take_replies();
        let any = !replies.is_empty();
        if any {
            self.send(|outbox| outbox.push_replies(replies));
        }
        any
    }

    /// Runs `work`. If it panics, the terminal may be in any state, so a blank one takes its place: the
    /// pane loses its text, and no program is lost.
    pub(super) fn contain(&self, screen: &mut Screen, work: impl FnOnce(&mut Terminal)) {
        let size = screen.terminal.size();
        if catch_unwind(AssertUnwindSafe(|| work(&mut screen.terminal))).is_err() {
            screen.terminal = Terminal::new(size, screen.terminal.options().clone());
            screen.terminal.set_cell_size(screen.cell_size.0.into(), screen.cell_size.1.into());
            self.faulted.store(true, Ordering::Release);
            self.wake();
        }
    }
}
