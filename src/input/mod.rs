//! Keys, mouse, focus and pastes as the bytes that a program reads. Every function here is pure.

mod chord;
mod key;
mod keyboard;
mod mouse;
mod paste;

pub use chord::Chord;
pub use key::{Key, KeyEvent, KeyState, Location, Modifiers, NamedKey};
pub use keyboard::{encode_key, encode_text};
pub use mouse::{MouseAction, MouseButton, MouseEvent, encode_alternate_scroll, encode_mouse};
pub use paste::{PASTE_END, PASTE_START, Paste};

use crate::term::InputModes;

/// The report of gaining or losing the keyboard focus, if the program asked for those (mode 1004).
pub fn encode_focus(focused: bool, modes: &InputModes) -> Option<&'static [u8]> {
    modes.focus_reports.then_some(if focused { b"\x1b[I" } else { b"\x1b[O" })
}
