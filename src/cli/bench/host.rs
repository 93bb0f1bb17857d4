//! Timing whichever terminal the command runs in.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::termios::{self, LocalModes, OptionalActions, OutputModes, QueueSelector, Termios};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::grid::Size;

/// How long a terminal may neither read nor answer.
const PATIENCE: Duration = Duration::from_secs(10);
/// The same, once the user wants out.
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(2);
/// A signal that comes just before a wait is noticed this late.
const POLL_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };

/// Ends any sequence that was cut short, and undoes what a workload or a user's file may have left on.
const TIDY: &str = "\x18\x1b\\\x1b[?2026l\x1b[?1049l\x1b[!p\x1b[?7h\x1b[?25h\x1b[r\x1b[m\
                    \x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1004l\x1b[?2004l\x1b[=0u\x1b[>4;0m";
const CLEAR: &str = "\x1b[H\x1b[2J";

/// The run was ended by this signal.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted(pub u8);

/// The controlling terminal, which is put back as it was when this is dropped.
pub struct Host {
    tty: File,
    saved: Termios,
    signal: Arc<AtomicUsize>,
    patience: Duration,
    /// The latest of what the terminal has sent.
    heard: Vec<u8>,
    /// How many times [`Self::synchronize`] has asked.
    questions: usize,
}

impl Host {
    pub fn open() -> anyhow::Result<Self> {
        let tty = File::options().read(true).write(true).custom_flags(libc::O_NONBLOCK).open("/dev/tty");
        let tty = tty.context("there is no terminal to measure; --engine and --frames need none")?;
        let signal = Arc::default();
        for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        let saved = termios::tcgetattr(&tty)?;
        let mut modes = saved.clone();
        modes.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        // To translate line ends, the kernel splits each write at them, which would be slower than the terminal.
        modes.output_modes -= OutputModes::OPOST;
        // Stopping here would hand the shell a terminal in this state.
        modes.special_codes[termios::SpecialCodeIndex::VSUSP] = 0;
        termios::tcsetattr(&tty, OptionalActions::Now, &modes)?;
        let mut host = Self { tty, saved, signal, patience: PATIENCE, heard: Vec::new(), questions: 0 };
        let size = host.size()?;
        ensure!(size.columns >= 20 && size.rows >= 5, "the terminal is {size}, and must be at least 20x5");
        host.synchronize()?;
        Ok(host)
    }

    pub fn size(&self) -> io::Result<Size> {
        let size = termios::tcgetwinsize(&self.tty)?;
        Ok(Size::new(size.ws_col.into(), size.ws_row.into()))
    }

    /// Shows `text` on a clear screen.
    pub fn show(&mut self, text: &str) -> anyhow::Result<()> {
        self.write(format!("{CLEAR}{}", text.replace('\n', "\r\n")).as_bytes())
    }

    /// Writes everything. It also reads, or a terminal that has been asked many questions could block on its answers.
    pub fn write(&mut self, mut bytes: &[u8]) -> anyhow::Result<()> {
        while !bytes.is_empty() {
            self.check_signal()?;
            match self.tty.write(bytes) {
                Ok(count) => bytes = &bytes[count..],
                Err(error) if is_transient(&error) => self.wait(PollFlags::OUT, Instant::now())?,
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// Returns once the terminal has processed all that was written.
    ///
    /// It asks for the cursor's position at two unlikely places, different each time, so that the answers to a
    /// file's own questions, or to an interrupted one, are not mistaken for these.
    pub fn synchronize(&mut self) -> anyhow::Result<()> {
        self.questions += 1;
        let column = 2 + self.questions % 16;
        self.heard.clear();
        self.write(format!("{TIDY}\x1b[4;19H\x1b[6n\x1b[2;{column}H\x1b[6n").as_bytes())?;
        let (answer, since) = (format!("\x1b[4;19R\x1b[2;{column}R"), Instant::now());
        while memchr::memmem::find(&self.heard, answer.as_bytes()).is_none() {
            self.wait(PollFlags::empty(), since)?;
        }
        Ok(())
    }

    /// Waits until there is something to hear or the terminal is ready for `also`.
    fn wait(&mut self, also: PollFlags, since: Instant) -> anyhow::Result<()> {
        let events = loop {
            self.check_signal()?;
            ensure!(
                since.elapsed() < self.patience,
                "the terminal does not answer a request for the cursor's position"
            );
            let mut polled = [PollFd::new(&self.tty, PollFlags::IN | also)];
            if poll(&mut polled, Some(&POLL_INTERVAL)).is_ok_and(|ready| ready > 0) {
                break polled[0].revents();
            }
        };
        if events != PollFlags::OUT {
            let mut buffer = [0; 4096];
            // Enough is kept for an answer that arrives in pieces.
            self.heard.drain(..self.heard.len().saturating_sub(64));
            match self.tty.read(&mut buffer) {
                Ok(0) => bail!("the terminal has closed"),
                Ok(count) => self.heard.extend(&buffer[..count]),
                Err(error) if is_transient(&error) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    fn check_signal(&self) -> Result<(), Interrupted> {
        match self.signal.swap(0, Ordering::Relaxed) {
            0 => Ok(()),
            number => Err(Interrupted(number as u8)),
        }
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}

impl Drop for Host {
    fn drop(&mut self) {
        self.patience = PATIENCE_AT_EXIT;
        // Answers still on their way must not reach the shell. If the terminal has gone, there is nothing to restore.
        if self.questions > 0 {
            let _ = self.synchronize().and_then(|()| self.show(""));
        }
        let _ = termios::tcflush(&self.tty, QueueSelector::IFlush);
        let _ = termios::tcsetattr(&self.tty, OptionalActions::Now, &self.saved);
    }
}
