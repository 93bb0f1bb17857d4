//! A program running on a pseudo-terminal.

use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitStatus;
use std::sync::{Arc, OnceLock};
use std::thread;

use portable_pty::{PtySize, native_pty_system};
use rustix::event::{EventfdFlags, eventfd};
use rustix::fs::{Mode, OFlags};
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, QueueSelector, SpecialCodeIndex};

use super::launch::Launch;
use super::process::reset_inheritance;
use crate::grid::Size;
use crate::term::DEFAULT_CELL_SIZE;

/// A running program and the pseudo-terminal that controls it.
///
/// Dropping it closes the terminal, so the kernel sends the program SIGHUP, and nothing is typed into it.
/// A thread reaps the program whenever it ends.
pub struct Child {
    /// Non-blocking.
    pub(super) master: File,
    /// Held open so that reading the master never fails, whatever the program closes and reopens.
    slave: OwnedFd,
    pub(super) id: u32,
    pub(super) alarm: Arc<Alarm>,
}

/// Interrupts the I/O thread's wait, and carries the news that the program has ended.
pub(super) struct Alarm {
    pub(super) event: OwnedFd,
    pub(super) exit_code: OnceLock<u8>,
}

impl Alarm {
    pub(super) fn ring(&self) {
        // Fails only when the counter is full, and then it is ringing already.
        let _ = rustix::io::write(&self.event, &1u64.to_ne_bytes());
    }

    pub(super) fn silence(&self) {
        // Fails only when it is silent already.
        let _ = rustix::io::read(&self.event, &mut [0; 8]);
    }
}

impl Child {
    /// Starts `launch` on a new pseudo-terminal. The error names the program or directory at fault.
    pub fn spawn(launch: &Launch, size: Size) -> io::Result<Self> {
        let mut command = launch.command()?;
        let (master, slave) = open_pty()
            .map_err(|error| io::Error::other(format!("cannot open a pseudo-terminal: {error:#}")))?;
        // The true size of a cell follows within moments; image viewers give up on zero.
        let (cell_width, cell_height) = DEFAULT_CELL_SIZE;
        termios::tcsetwinsize(&master, window_size(size, cell_width as u16, cell_height as u16))?;
        let alarm = Arc::new(Alarm {
            event: eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?,
            exit_code: OnceLock::new(),
        });

        // portable-pty's own spawn reports a failed exec as success, and leaves ignored signals ignored.
        command.stdin(slave.try_clone()?).stdout(slave.try_clone()?).stderr(slave.try_clone()?);
        // SAFETY: the closure runs between fork and exec, and only makes system calls: no lock, no
        // allocation. Resetting SIGCHLD installs no handler; were it ignored, exit statuses would be lost.
        unsafe {
            libc::signal(libc::SIGCHLD, libc::SIG_DFL);
            command.pre_exec(|| {
                reset_inheritance()?;
                Ok(rustix::process::ioctl_tiocsctty(rustix::stdio::stdin())?)
            });
        }
        let mut process = command.spawn().map_err(|error| {
            io::Error::new(error.kind(), format!("cannot run {}: {error}", command.get_program().display()))
        })?;

        let child = Self { master, slave, id: process.id(), alarm: Arc::clone(&alarm) };
        thread::Builder::new().name("reaper".into()).spawn(move || {
            alarm.exit_code.get_or_init(|| process.wait().map_or(1, exit_code));
            alarm.ring();
        })?;
        Ok(child)
    }

    /// Tells the program its size; the kernel sends SIGWINCH if that has changed.
    pub(super) fn resize(&self, size: Size, cell_width: u16, cell_height: u16) {
        // Cannot fail on an open master.
        let _ = termios::tcsetwinsize(&self.master, window_size(size, cell_width, cell_height));
    }

    /// If the kernel would answer `key` with SIGINT and by discarding unread input, discards that input now.
    /// Otherwise the key would wait behind input that the program may never read.
    pub(super) fn clear_way_for_signal(&self, key: &[u8]) -> bool {
        termios::tcgetattr(&self.master).is_ok_and(|modes| {
            key == [modes.special_codes[SpecialCodeIndex::VINTR]]
                && modes.local_modes & (LocalModes::ISIG | LocalModes::NOFLSH) == LocalModes::ISIG
                && termios::tcflush(&self.slave, QueueSelector::IFlush).is_ok()
        })
    }
}

/// Returns master and slave as plain descriptors: portable-pty's writer types a newline when it is dropped.
fn open_pty() -> anyhow::Result<(File, OwnedFd)> {
    let pair = native_pty_system().openpty(PtySize::default())?;
    let (Some(master), Some(name)) = (pair.master.as_raw_fd(), pair.master.tty_name()) else {
        anyhow::bail!("it has no device");
    };
    // SAFETY: `pair` keeps the descriptor open until this function returns.
    let master = unsafe { BorrowedFd::borrow_raw(master) }.try_clone_to_owned()?;
    let slave = rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?;
    rustix::io::ioctl_fionbio(&master, true)?;

    // So that erasing in a line that the kernel edits removes a whole character.
    let mut modes = termios::tcgetattr(&slave)?;
    modes.input_modes |= InputModes::IUTF8;
    termios::tcsetattr(&slave, OptionalActions::Now, &modes)?;
    Ok((master.into(), slave))
}

fn window_size(size: Size, cell_width: u16, cell_height: u16) -> termios::Winsize {
    let columns = u16::try_from(size.columns).unwrap_or(u16::MAX);
    let rows = u16::try_from(size.rows).unwrap_or(u16::MAX);
    termios::Winsize {
        ws_col: columns,
        ws_row: rows,
        ws_xpixel: columns.saturating_mul(cell_width),
        ws_ypixel: rows.saturating_mul(cell_height),
    }
}

/// As shells report it: 128 plus the signal's number for a program that was killed.
fn exit_code(status: ExitStatus) -> u8 {
    status.code().or(status.signal().map(|signal| 128 + signal)).map_or(1, |code| code as u8)
}
