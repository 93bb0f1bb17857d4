//! A child joined to a terminal.

use std::io;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::child::Child;
use super::outbox::PasteTooLarge;
use super::process::{Process, descendant_in_group};
use super::pump;
use super::shared::{Screen, Shared, Tap, Waker};
use crate::grid::Size;
use crate::term::Terminal;

/// A [`Child`], its [`Terminal`], and the thread between them. No method waits for the child.
///
/// Dropping it hangs up on the child.
pub struct Session {
    pub(super) shared: Arc<Shared>,
    pump: Option<JoinHandle<()>>,
}

impl Session {
    /// Begins to parse `child`'s output into `terminal`.
    pub fn start(
        child: Child,
        terminal: Terminal,
        waker: Waker,
        tap: Option<Box<dyn Tap>>,
    ) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            child,
            screen: Mutex::new(Screen { terminal, tap, cell_size: (0, 0) }),
            changed: Condvar::new(),
            outbox: Mutex::default(),
            waker,
            woken: AtomicBool::new(false),
            drained: AtomicBool::new(false),
            faulted: AtomicBool::new(false),
            closing: AtomicBool::new(false),
        });
        let pump = thread::Builder::new().name("pty".into()).spawn({
            let shared = Arc::clone(&shared);
            move || pump::run(&shared)
        })?;
        Ok(Self { shared, pump: Some(pump) })
    }

    /// Whether anything has happened since the last call. The waker stays silent until this is called, so
    /// call it before looking at the terminal, and only as often as there is use for news.
    pub fn take_wake(&self) -> bool {
        self.shared.woken.swap(false, Ordering::AcqRel)
    }

    /// Locks the terminal, and tells it the time. Output waits meanwhile, so copy what is needed and let go.
    pub fn lock(&self) -> TerminalGuard<'_> {
        TerminalGuard { shared: &self.shared, screen: self.shared.lock_screen() }
    }

    /// Sends keys, or anything else that the user caused, after all that is already queued.
    pub fn write(&self, bytes: &[u8]) {
        self.shared.send(|outbox| outbox.push_keys(bytes));
    }

    /// Sends Ctrl+C, encoded as `key`, first dropping the rest of any paste and closing its bracket.
    pub fn interrupt(&self, key: &[u8]) {
        self.shared.send(|outbox| {
            if !outbox.is_empty() && self.shared.child.clear_way_for_signal(key) {
                outbox.cancel_replies();
            }
            outbox.cancel_pastes();
            outbox.push_keys(key);
        });
    }

    /// Sends `text`, which is already sanitized, as one piece that nothing else can land inside.
    pub fn paste(&self, text: Vec<u8>, bracketed: bool) -> Result<(), PasteTooLarge> {
        self.shared.send(|outbox| outbox.push_paste(text, bracketed))
    }

    /// Resizes the terminal and tells the child. Cell sizes are in pixels.
    pub fn resize(&self, size: Size, cell_width: u16, cell_height: u16) {
        let screen = &mut *self.lock().screen;
        let regridded = screen.terminal.size() != size;
        if !regridded && screen.cell_size == (cell_width, cell_height) {
            return;
        }
        screen.cell_size = (cell_width, cell_height);
        self.shared.contain(screen, |terminal| {
            terminal.set_cell_size(cell_width.into(), cell_height.into());
            terminal.resize(size);
        });
        let size = screen.terminal.size();
        self.shared.child.resize(size, cell_width, cell_height);
        self.shared.changed.notify_all();
        if let Some(tap) = screen.tap.as_mut().filter(|_| regridded) {
            tap.resize(size);
        }
    }

    /// The child's exit status, or 128 plus the signal that killed it, once all its output has been parsed.
    pub fn exit_code(&self) -> Option<u8> {
        self.shared
            .child
            .alarm
            .exit_code
            .get()
            .copied()
            .filter(|_| self.shared.drained.load(Ordering::Acquire))
    }

    /// Whether, since the last call, the terminal panicked and was replaced by a blank one.
    pub fn take_fault(&self) -> bool {
        self.shared.faulted.swap(false, Ordering::AcqRel)
    }

    /// The job that has the keyboard, or else the child. `None` once the child has ended.
    pub fn foreground(&self) -> Option<Process> {
        let child = &self.shared.child;
        if child.alarm.exit_code.get().is_some() {
            return None;
        }
        let leader = rustix::termios::tcgetpgrp(&child.master).ok()?.as_raw_pid().cast_unsigned();
        // The first program of a pipeline leads it, and may have ended before the others.
        Process::inspect(leader, leader == child.id)
            .or_else(|| Process::inspect(descendant_in_group(child.id, leader).unwrap_or(child.id), false))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.shared.closing.store(true, Ordering::Release);
        self.shared.child.alarm.ring();
        // Takes at most one read's parsing, and lets the tap finish before the process can exit.
        let _ = self.pump.take().map(JoinHandle::join);
        self.shared.screen.lock().tap = None;
        self.shared.changed.notify_all();
    }
}

/// The locked terminal. Whatever it answers meanwhile is sent to the child on release.
pub struct TerminalGuard<'a> {
    shared: &'a Shared,
    screen: MutexGuard<'a, Screen>,
}

impl Deref for TerminalGuard<'_> {
    type Target = Terminal;

    fn deref(&self) -> &Terminal {
        &self.screen.terminal
    }
}

impl DerefMut for TerminalGuard<'_> {
    fn deref_mut(&mut self) -> &mut Terminal {
        &mut self.screen.terminal
    }
}

impl Drop for TerminalGuard<'_> {
    fn drop(&mut self) {
        self.shared.send_replies(&mut self.screen.terminal);
    }
}
