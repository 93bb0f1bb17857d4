//! Draws a [`Scene`] with one instanced call. `docs/rendering.md` explains the design.
//!
//! [`Renderer::prepare`] turns the scene into a frame, an ordered list of quads, and compares it with the last
//! one. [`Renderer::draw`] sends the quads that touch the damage. Only `gpu` calls GL.

mod atlas;
mod brush;
mod color;
mod damage;
mod debug;
mod frame;
mod geometry;
mod gpu;
mod headless;
mod images;
mod offscreen;
mod pane;
mod picture;
mod preedit;
mod quad;
mod renderer;
mod row;
mod scene;
mod shapes;
mod tiles;

pub use color::to_byte;
pub use geometry::{Rect, Rgba};
pub use headless::{Api, Headless};
pub use offscreen::{Offscreen, snapshot_to_png};
pub use picture::Picture;
pub use renderer::{Renderer, Stats};
pub use scene::{Cursor, Highlight, Label, Look, Pane, Preedit, Scene, Shape};
