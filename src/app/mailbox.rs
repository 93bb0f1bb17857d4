//! How other threads reach the event loop.

use std::sync::{Arc, OnceLock};

use winit::event_loop::EventLoopProxy;
use winit::window::WindowId;

use crate::config::{Appearance, Loaded};

pub enum Message {
    /// Some window has marked itself as having news.
    Wake,
    /// The configuration's files have changed.
    Config(Box<Loaded>),
    /// The desktop has told its preference for light or dark.
    Appearance(Appearance),
    /// A clipboard has been read for a window.
    Pasted(WindowId, anyhow::Result<String>),
}

/// Exists before the event loop does, because the shell starts first. Until [`Mailbox::connect`], messages
/// are dropped: only wake-ups are sent that early, and a new window looks at everything anyway.
#[derive(Clone, Default)]
pub struct Mailbox(Arc<OnceLock<EventLoopProxy<Message>>>);

impl Mailbox {
    pub fn connect(&self, proxy: EventLoopProxy<Message>) {
        self.0.get_or_init(|| proxy);
    }

    pub fn post(&self, message: Message) {
        // Fails only once the event loop has ended.
        let _ = self.0.get().map(|proxy| proxy.send_event(message));
    }
}
