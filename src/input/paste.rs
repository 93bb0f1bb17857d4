//! Pasted text, made safe to hand to a program.

use crate::term::InputModes;

/// Opens a bracketed paste (mode 2004).
pub const PASTE_START: &[u8] = b"\x1b[200~";
/// Closes a bracketed paste.
pub const PASTE_END: &[u8] = b"\x1b[201~";

/// Text that is ready to paste.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paste {
    /// The text, with no control but tab and CR. Having no ESC, it cannot close its own bracket.
    pub text: String,
    /// Whether it goes between [`PASTE_START`] and [`PASTE_END`].
    pub bracketed: bool,
}

impl Paste {
    /// Drops the controls from `text`, and turns each line end into the CR that the Enter key sends.
    pub fn new(text: &str, modes: &InputModes) -> Self {
        let mut text = text.replace("\r\n", "\r").replace('\n', "\r");
        text.retain(|character| !character.is_control() || matches!(character, '\t' | '\r'));
        Self { text, bracketed: modes.bracketed_paste }
    }

    /// Whether a shell would run some of it at once, so that the user should be asked first.
    pub fn needs_confirmation(&self) -> bool {
        !self.bracketed && self.text.contains('\r')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paste_keeps_only_text_tabs_and_line_ends() {
        for bracketed_paste in [false, true] {
            let modes = InputModes { bracketed_paste, ..InputModes::default() };
            let paste = Paste::new("a\tü\r\nb\n\x1b[201~\u{9b}201~\x03\x7f\0c\r", &modes);
            assert_eq!(paste.text, "a\tü\rb\r[201~201~c\r");
            assert_eq!(paste.needs_confirmation(), !bracketed_paste);
            assert!(!Paste::new("one line", &modes).needs_confirmation());
        }
    }
}
