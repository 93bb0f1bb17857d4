//! The real program in a real window, on X11 and on Wayland.

mod clipboard;
mod desktop;
mod display;
mod keyboard;
mod mouse;
mod process;
mod programs;

/// `printf` formats that fill the screen with one colour.
const FILL_RED: &str = r"\033[48;2;255;0;0m\033[2J";
const FILL_GREEN: &str = r"\033[48;2;0;255;0m\033[2J";
