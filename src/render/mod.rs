//! Drawing.

mod geometry;
mod scene;

pub use geometry::{Rect, Rgba};
pub use scene::{Cursor, Highlight, Label, Look, Pane, Preedit, Scene, Shape};
