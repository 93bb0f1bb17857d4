//! What happens inside a window. `real_window` drives one by keyboard and mouse; the rest needs no display.

mod commands;
mod copy_mode;
mod links;
mod messages;
mod pane;
mod real_window;
mod rig;
mod search;
mod selection;
mod tabs;
mod text;
