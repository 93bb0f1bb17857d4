//! The child process, its pseudo-terminal, and the thread that carries bytes between them and a terminal.
//!
//! A [`Launch`] says what to run, a [`Child`] is that program running, and a [`Session`] joins it to a
//! [`Terminal`](crate::term::Terminal). The steps are apart so that a shell can start before there is a
//! window to show it in: until then its output waits in the kernel.

mod cadence;
mod child;
mod integration;
mod jobs;
mod launch;
mod observer;
mod outbox;
mod process;
mod pump;
mod session;
mod shared;
#[cfg(test)]
mod tests;

pub use child::Child;
pub use launch::Launch;
pub use observer::{Observer, Unseen};
pub use outbox::{PASTE_LIMIT, PasteTooLarge};
pub use process::{Process, spawn_detached};
pub use session::{Session, TerminalGuard};
pub use shared::{Tap, Waker};
