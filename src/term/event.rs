//! What a program asks of the world outside the grid.

use std::time::Duration;

use super::Terminal;

/// The most events that wait at once. Past it, the oldest is dropped.
const MAX_EVENTS: usize = 32;

/// One of the desktop's two clipboards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clipboard {
    /// The one that copy and paste use.
    Clipboard,
    /// The one that selecting and the middle button use.
    Primary,
}

/// A request, or news, for whoever owns the terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// BEL.
    Bell,
    /// OSC 52: put text on a clipboard.
    Copy(Clipboard, String),
    /// OSC 9, 99 or 777. Both parts are free of controls, and either may be empty.
    Notification {
        /// The heading.
        title: String,
        /// The text.
        body: String,
    },
    /// OSC 133: a command has ended.
    CommandEnded {
        /// Its exit status, if the shell gave one.
        status: Option<i32>,
        /// How long it ran.
        duration: Duration,
    },
    /// Something was refused that the user may want to allow.
    Notice(&'static str),
}

impl Terminal {
    /// The events since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Queues `event` in place of any that it makes pointless.
    pub(super) fn emit(&mut self, event: Event) {
        self.events.retain(|queued| match (queued, &event) {
            (Event::Copy(former, _), Event::Copy(clipboard, _)) => former != clipboard,
            _ => *queued != event,
        });
        if self.events.len() == MAX_EVENTS {
            self.events.remove(0);
        }
        self.events.push(event);
    }
}
