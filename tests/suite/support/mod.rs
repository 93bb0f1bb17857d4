//! Runs the real program on a private display server, types and clicks into it, and reads its pixels.
//!
//! ```ignore
//! on_both_displays(|desktop| {
//!     let window = desktop.shell(r"read line; printf '\033[41m\033[2J'; sleep 600");
//!     desktop.type_text("hello\n");
//!     desktop.wait_for_pixels("a red screen", |image| image.pixel(window.cell(3, 5)) != BLACK);
//! });
//! ```
//!
//! Nothing here sleeps for a fixed time: every step waits for a condition, and fails after [`PATIENCE`].

mod desktop;
mod image;
mod keymap;
mod process;
mod sandbox;
mod seat;
mod server;
mod sway;
mod xvfb;

pub use desktop::{COLUMNS, Desktop, ROWS, Selection, Window, on_both_displays};
pub use image::{BLACK, BLUE, Color, GREEN, Image, RED, WHITE};
pub use process::{PATIENCE, Running, finish, wait_for, wait_until};
pub use sandbox::{QUADRAT, Sandbox};
pub use server::{Button, Point};
