//! The clipboard and the primary selection. Both mean waiting for other programs, so a thread does it.

mod x11;

use std::sync::mpsc::{self, Sender};
use std::{io, mem, thread};

use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use super::mailbox::{Mailbox, Message};
use crate::term::Clipboard;

enum Job {
    Write(Clipboard, String),
    Read(Clipboard, WindowId),
}

/// Jobs are done in order, so a paste sees the copy before it.
pub struct Clipboards(Sender<Job>);

impl Clipboards {
    pub fn new(event_loop: &ActiveEventLoop, mailbox: Mailbox) -> io::Result<Self> {
        let mut backend = match event_loop.display_handle().map(|handle| handle.as_raw()) {
            Ok(RawDisplayHandle::Wayland(handle)) => {
                mem::forget(event_loop.owned_display_handle());
                // SAFETY: the handle that was just leaked keeps the connection open for good.
                Backend::Wayland(unsafe { smithay_clipboard::Clipboard::new(handle.display.as_ptr()) })
            }
            _ => Backend::X11(x11::Selections::default()),
        };
        let (sender, jobs) = mpsc::channel();
        thread::Builder::new().name("clipboard".into()).spawn(move || {
            for job in jobs {
                match job {
                    Job::Write(which, text) => backend.write(which, text),
                    Job::Read(which, window) => mailbox.post(Message::Pasted(window, backend.read(which))),
                }
            }
        })?;
        Ok(Self(sender))
    }

    pub fn write(&self, which: Clipboard, text: String) {
        let _ = self.0.send(Job::Write(which, text));
    }

    /// The answer comes as [`Message::Pasted`].
    pub fn read(&self, which: Clipboard, window: WindowId) {
        let _ = self.0.send(Job::Read(which, window));
    }
}

enum Backend {
    Wayland(smithay_clipboard::Clipboard),
    X11(x11::Selections),
}

impl Backend {
    fn write(&mut self, which: Clipboard, text: String) {
        match (self, which) {
            (Self::Wayland(wayland), Clipboard::Clipboard) => wayland.store(text),
            (Self::Wayland(wayland), Clipboard::Primary) => wayland.store_primary(text),
            (Self::X11(x11), _) => {
                x11.write(which, text).unwrap_or_else(|error| eprintln!("quadrat: cannot copy: {error}"));
            }
        }
    }

    /// Empty when no text is on offer.
    fn read(&mut self, which: Clipboard) -> anyhow::Result<String> {
        match (self, which) {
            // The crate's errors all amount to that.
            (Self::Wayland(wayland), Clipboard::Clipboard) => Ok(wayland.load().unwrap_or_default()),
            (Self::Wayland(wayland), Clipboard::Primary) => Ok(wayland.load_primary().unwrap_or_default()),
            (Self::X11(_), _) => x11::read(which),
        }
    }
}
