//! How the I/O thread waits between reads.
//!
//! The kernel passes output on in a worker thread, which a writer wakes at every line and which in turn wakes
//! a sleeping reader. In a flood those wake-ups cost more than the copying and the parsing, so the reader
//! stays out of their way. Whatever has been read is parsed, and answered, first.

use std::fs::File;
use std::time::{Duration, Instant};
use std::{hint, thread};

/// This much output, with no pause and no question in it, is a flood.
const FLOOD_BYTES: usize = 16 << 10;
/// About what the kernel holds ready for one read. A smaller read means that the writer is the slower.
const FULL_READ: usize = 4000;
/// Spinning is in proportion to what was just read, so a trickle costs next to nothing,
const SPIN_PER_BYTE: Duration = Duration::from_nanos(10);
/// and ends about when sleeping and being woken would have been as cheap.
const LONGEST_SPIN: Duration = Duration::from_micros(20);
/// With the timer's slack, about the time in which a writer of lines fills the next read.
const NAP: Duration = Duration::from_micros(30);

#[derive(Default)]
pub(super) struct Cadence {
    /// Bytes read since the last pause or question.
    streak: usize,
    napped: bool,
}

impl Cadence {
    /// After a read of `count` bytes, spins briefly for more, if more is likely to be on its way.
    pub fn linger(&mut self, master: &File, count: usize, answered: bool) {
        *self = Self { streak: if answered { 0 } else { self.streak.saturating_add(count) }, napped: false };
        if self.streak < FLOOD_BYTES || count >= FULL_READ {
            let deadline = Instant::now() + LONGEST_SPIN.min(SPIN_PER_BYTE * count as u32);
            // Unlike a read or a poll that finds nothing, this does not sleep until the worker has run.
            while rustix::io::ioctl_fionread(master) == Ok(0) && Instant::now() < deadline {
                hint::spin_loop();
            }
        }
    }

    /// After a read that found nothing. In a flood, lets output gather with nobody to wake and returns true,
    /// unless the last nap brought none.
    pub fn nap(&mut self) -> bool {
        if self.napped {
            *self = Self::default();
        } else if self.streak >= FLOOD_BYTES {
            self.napped = true;
            thread::sleep(NAP);
        }
        self.napped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_flood_naps_and_only_once_for_nothing() {
        let (mut cadence, master) = (Cadence::default(), tempfile::tempfile().unwrap());
        let mut naps_after = |count, answered| {
            cadence.linger(&master, count, answered);
            (0..3).filter(|_| cadence.nap()).count()
        };
        assert_eq!(naps_after(1, false), 0);
        assert_eq!(naps_after(FLOOD_BYTES, false), 1);
        assert_eq!(naps_after(1, false), 0);
        assert_eq!(naps_after(FLOOD_BYTES, true), 0);
    }
}
