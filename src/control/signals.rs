//! Ending in good order when asked to, so that the socket is removed and the recording complete.

use std::sync::{Arc, OnceLock};
use std::{io, mem, ptr, thread};

use libc::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ, c_int};

use super::desk::{self, Desk};

/// The signal that closed the windows, once there has been one.
pub(super) struct Signals(Arc<OnceLock<c_int>>);

impl Signals {
    pub fn catch(desk: Desk) -> io::Result<Self> {
        // A recording that outgrows the limit on files is then a failed write, and not the end of every pane.
        signal_hook::flag::register(SIGXFSZ, Arc::default())?;
        let wanted = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|signal| !is_ignored(*signal));
        let mut signals = signal_hook::iterator::Signals::new(wanted)?;
        let first = Arc::new(OnceLock::new());
        let caught = Self(Arc::clone(&first));
        thread::Builder::new().name("signals".into()).spawn(move || {
            for signal in &mut signals {
                first.get_or_init(|| signal);
                desk.post(desk::quit);
            }
        })?;
        Ok(caught)
    }

    /// As shells report a program that a signal ended.
    pub fn exit_status(&self) -> Option<u8> {
        self.0.get().map(|signal| 128 + *signal as u8)
    }
}

/// Whether `nohup`, or a script's `&`, has asked that the process outlive `signal`.
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
