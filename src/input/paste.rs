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
        let mut clean = String::with_capacity(text.len());
        let mut rest = text;
        while let Some(at) = next_suspect(rest.as_bytes()) {
            let (run, mut after) = (&rest[..at], rest[at..].chars());
            clean.push_str(run);
            match after.next() {
                Some('\r') if after.as_str().starts_with('\n') => {}
                Some('\r' | '\n') => clean.push('\r'),
                character => {
                    clean.extend(character.filter(|&character| character == '\t' || !character.is_control()))
                }
            }
            rest = after.as_str();
        }
        clean.push_str(rest);
        Self { text: clean, bracketed: modes.bracketed_paste }
    }

    /// Whether a shell would run some of it at once, so that the user should be asked first.
    pub fn needs_confirmation(&self) -> bool {
        !self.bracketed && self.text.contains('\r')
    }
}

/// The first byte that may begin a control: C0, DEL, or the lead byte of C1.
fn next_suspect(bytes: &[u8]) -> Option<usize> {
    let is_suspect = |&byte: &u8| (byte < 0x20) | (byte == 0x7f) | (byte == 0xc2);
    // With no early exit inside a block, the compiler tests all of its bytes at once.
    let is_clean = |block: &&[u8; 16]| !block.iter().fold(false, |found, byte| found | is_suspect(byte));
    let skipped = 16 * bytes.as_chunks().0.iter().take_while(is_clean).count();
    bytes[skipped..].iter().position(is_suspect).map(|at| skipped + at)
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

    #[test]
    fn controls_are_found_at_every_offset() {
        for length in 0..40 {
            let run = "x".repeat(length);
            let paste = Paste::new(&format!("{run}\x1b{run}£\u{85}{run}\r\n{run}"), &InputModes::default());
            assert_eq!(paste.text, format!("{run}{run}£{run}\r{run}"));
        }
    }
}
