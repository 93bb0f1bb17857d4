//! What the user, not the program, decides.

use super::{CursorShape, Palette};

/// The settings that the terminal core obeys.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// How many rows history keeps.
    pub scrollback_lines: usize,
    /// The colours that a program has not changed.
    pub palette: Palette,
    /// The cursor's shape until a program sets another.
    pub cursor_shape: CursorShape,
    /// Whether the cursor blinks until a program says otherwise.
    pub cursor_blink: bool,
    /// Whether DECRQCRA answers, which lets a program read the screen.
    pub screen_readback: bool,
    /// Whether OSC 52 may set the clipboard.
    pub clipboard_write: bool,
    /// Whether images may be sent as names of files and shared memory.
    pub local_image_files: bool,
    /// The memory that decoded images may take.
    pub image_quota_bytes: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            scrollback_lines: 100_000,
            palette: Palette::default(),
            cursor_shape: CursorShape::Block,
            cursor_blink: false,
            screen_readback: false,
            clipboard_write: true,
            local_image_files: false,
            image_quota_bytes: 320 << 20,
        }
    }
}
