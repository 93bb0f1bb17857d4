//! What the tests need of a display server.

use super::image::Image;

/// Pixels from the screen's top left corner, or a width and a height.
pub type Point = (i32, i32);

pub const SCREEN: Point = (1400, 1000);

#[derive(Clone, Copy, Debug)]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// A window, as the display server sees it.
#[derive(Clone, Debug)]
pub struct Toplevel {
    pub id: u32,
    pub pid: u32,
    pub title: String,
    /// `WM_CLASS` on X11, and the app id on Wayland.
    pub class: String,
    pub origin: Point,
    pub size: Point,
    pub urgent: bool,
}

/// Keys have X keysym names, such as `ctrl`, `a`, `plus`, `Return` and `Page_Up`.
pub trait Server {
    /// The visible windows, oldest first.
    fn toplevels(&self) -> Vec<Toplevel>;
    fn focus(&self, id: u32);
    fn resize(&self, id: u32, size: Point);
    /// Asks the window to close, as its close button would.
    fn close(&self, id: u32);
    fn capture(&self, origin: Point, size: Point) -> Image;
    fn set_key(&self, name: &str, down: bool);
    /// Taps each of `chords`, such as `ctrl+shift+c`.
    fn tap_chords(&self, chords: &[&str]);
    /// Types `text`; a newline is the Enter key.
    fn type_text(&self, text: &str);
    fn move_pointer(&self, to: Point);
    fn set_button(&self, button: Button, down: bool);
    /// Turns the wheel by whole notches; positive is up.
    fn turn_wheel(&self, notches: i32);
    /// Ends the server with no warning to its clients.
    fn kill(&mut self);
}
