//! Gives a stopped job its modes and its screen back when it returns to the foreground.
//!
//! The kernel is asked who is in front, since only it knows what an alias or a key binding has done. It sends
//! no news of a change, but shells name the job just before they resume it, so looking shortly after output is
//! enough. None of this costs anything unless the terminal keeps a job's state.

use std::time::Duration;

use rustix::event::Timespec;
use rustix::process::{Pid, test_kill_process_group};

use super::child::Child;
use super::shared::Shared;
use crate::term::Terminal;

/// After output, the pauses between looks double from the first to the last. Then the thread sleeps for good.
const FIRST_PAUSE: Duration = Duration::from_millis(1);
const LAST_PAUSE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Jobs {
    next_pause: Option<Duration>,
    /// The stopped job that was in front at the last look.
    seen: Option<u32>,
}

impl Jobs {
    /// Feeds `bytes`, resuming a job between the line on which the shell names it and its own output.
    pub fn feed(&mut self, terminal: &mut Terminal, mut bytes: &[u8], child: &Child) {
        if let Some(job) = job_in_front(terminal, child) {
            while !has_named_job(terminal)
                && let Some(newline) = memchr::memchr(b'\n', bytes)
            {
                terminal.feed(bytes.split_off(..=newline).unwrap_or_default());
            }
            if has_named_job(terminal) {
                terminal.resume_job(job);
            }
        }
        terminal.feed(bytes);
        *self = Self { next_pause: terminal.stopped_jobs().next().map(|_| FIRST_PAUSE), seen: None };
    }

    /// Catches a job that prints nothing. Called when all output has been read; returns when to call again.
    pub fn look(&mut self, shared: &Shared) -> Option<Timespec> {
        let pause = self.next_pause.take()?;
        let mut screen = shared.lock_screen();
        let terminal = &mut screen.terminal;
        terminal.retain_stopped_jobs(is_alive);
        let job = job_in_front(terminal, &shared.child);
        // If it was in front at the last look, all that the shell had to say has been read since.
        if let Some(job) = job.filter(|_| has_named_job(terminal) || job == self.seen) {
            shared.contain(&mut screen, |terminal| terminal.resume_job(job));
            shared.send_replies(&mut screen.terminal);
            shared.wake();
            return None;
        }
        *self = Self { next_pause: (pause < LAST_PAUSE).then_some(2 * pause), seen: job };
        pause.try_into().ok()
    }
}

fn job_in_front(terminal: &Terminal, child: &Child) -> Option<u32> {
    terminal.stopped_jobs().next()?;
    let group = rustix::termios::tcgetpgrp(&child.master).ok()?.as_raw_pid().cast_unsigned();
    terminal.stopped_jobs().find(|job| *job == group)
}

/// Whether a command runs, and has printed a line.
fn has_named_job(terminal: &Terminal) -> bool {
    let running = terminal.last_command().filter(|command| command.end.is_none());
    running.and_then(|command| command.output).is_some_and(|at| at.line < terminal.cursor_position().line)
}

fn is_alive(job: u32) -> bool {
    let group = i32::try_from(job).ok().and_then(Pid::from_raw);
    group.is_some_and(|group| test_kill_process_group(group) != Err(rustix::io::Errno::SRCH))
}
