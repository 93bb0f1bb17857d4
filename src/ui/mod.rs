//! Everything inside one window, with no display: a window and headless mode run this same code.
//!
//! A [`Workspace`] takes [`Input`] and the time. It gives a [`Scene`](crate::render::Scene), a queue of
//! [`Request`]s, and the moment at which it next needs attention. It only routes: each feature is a file
//! with its own state, under `pane`, `tabs` or `overlay`.

mod blink;
mod context;
mod echo;
mod event;
mod field;
mod limiter;
mod notices;
mod overlay;
mod paint;
mod pane;
mod pipe;
mod tabs;
mod workspace;
mod zoom;

pub use event::{Geometry, Input, Launch, PaneId, Request, Wheel};
pub use paint::Measure;
pub use workspace::{Placement, Workspace};

pub use crate::pty::Waker;
pub use crate::term::Clipboard;
