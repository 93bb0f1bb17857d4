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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn focus_is_reported_only_when_asked_for() {
        let asked = InputModes { focus_reports: true, ..InputModes::default() };
        assert_eq!(
            [true, false].map(|focused| encode_focus(focused, &asked).unwrap()),
            [b"\x1b[I", b"\x1b[O"]
        );
        assert_eq!(encode_focus(true, &InputModes::default()), None);
    }
}
