//! The I/O thread: reads the child's output into the terminal, and writes input that had to wait.

use std::io::{ErrorKind, Read};
use std::sync::atomic::Ordering;

use parking_lot::MutexGuard;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::cadence::Cadence;
use super::jobs::Jobs;
use super::shared::Shared;

/// The most that is parsed in one hold of the lock.
const READ_SIZE: usize = 64 << 10;
/// More than the kernel buffers. Once this much has followed the child's end, it is a background job's.
const DRAIN_LIMIT: usize = 1 << 20;

pub(super) fn run(shared: &Shared) {
    let mut buffer = vec![0; READ_SIZE];
    let mut read_since_exit = 0;
    let (mut jobs, mut cadence) = (Jobs::default(), Cadence::default());
    while !shared.closing.load(Ordering::Acquire) {
        // Sampled before the read, so that an empty read proves that nothing of the child's is left.
        let draining =
            shared.child.alarm.exit_code.get().is_some() && !shared.drained.load(Ordering::Relaxed);
        let (count, readable) = match (&shared.child.master).read(&mut buffer) {
            Ok(count) => (count, count > 0),
            Err(error) => (0, matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)),
        };
        let answered = count > 0 && parse(shared, &mut jobs, &buffer[..count]);
        if draining {
            read_since_exit += count;
            if count == 0 || read_since_exit > DRAIN_LIMIT {
                shared.drained.store(true, Ordering::Release);
                shared.wake();
            }
        }
        let mut outbox = shared.outbox.lock();
        outbox.flush(&shared.child.master);
        let writing = !outbox.is_empty();
        drop(outbox);
        if count > 0 {
            cadence.linger(&shared.child.master, count, answered);
        } else if writing || !cadence.nap() {
            wait(shared, readable, writing, jobs.look(shared));
        }
    }
}

/// Returns whether the output asked a question.
fn parse(shared: &Shared, jobs: &mut Jobs, bytes: &[u8]) -> bool {
    let mut screen = shared.lock_screen();
    shared.contain(&mut screen, |terminal| jobs.feed(terminal, bytes, &shared.child));
    let answered = shared.send_replies(&mut screen.terminal);
    if let Some(tap) = &mut screen.tap {
        tap.output(bytes);
    }
    // Hands the lock straight to a waiting thread; otherwise this one would win it back during a flood.
    MutexGuard::unlock_fair(screen);
    shared.wake();
    answered
}

/// Sleeps until there is something to do. A master that has failed is left out, since it would never block.
fn wait(shared: &Shared, readable: bool, writing: bool, timeout: Option<Timespec>) {
    let interest = if writing { PollFlags::IN | PollFlags::OUT } else { PollFlags::IN };
    let mut sources =
        [PollFd::new(&shared.child.alarm.event, PollFlags::IN), PollFd::new(&shared.child.master, interest)];
    // After an interruption the caller simply looks again.
    let _ = poll(&mut sources[..1 + usize::from(readable)], timeout.as_ref());
    if !sources[0].revents().is_empty() {
        shared.child.alarm.silence();
    }
}
