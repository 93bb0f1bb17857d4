//! How a program wants keys, the mouse and pastes to be encoded.

bitflags::bitflags! {
    /// The enhancements of kitty's keyboard protocol.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct KittyFlags: u8 {
        /// Disambiguate escape codes.
        const DISAMBIGUATE = 1;
        /// Report repeats and releases.
        const EVENT_TYPES = 1 << 1;
        /// Report shifted and base-layout keys.
        const ALTERNATE_KEYS = 1 << 2;
        /// Report all keys as escape codes.
        const ALL_KEYS = 1 << 3;
        /// Report the text that a key makes.
        const ASSOCIATED_TEXT = 1 << 4;
    }
}

/// Which mouse events are reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MouseTracking {
    /// None.
    #[default]
    Off,
    /// Mode 9: presses.
    X10,
    /// Mode 1000: presses and releases.
    Normal,
    /// Mode 1002: drags too.
    Button,
    /// Mode 1003: all motion too.
    Any,
}

/// How mouse events are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MouseEncoding {
    /// Three bytes.
    #[default]
    Default,
    /// Mode 1005.
    Utf8,
    /// Mode 1006.
    Sgr,
    /// Mode 1015.
    Urxvt,
    /// Mode 1016.
    SgrPixels,
}

/// All that the input encoders need to know of the terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputModes {
    /// DECCKM.
    pub application_cursor: bool,
    /// DECKPAM.
    pub application_keypad: bool,
    /// DECBKM.
    pub backspace_sends_bs: bool,
    /// LNM: Enter sends CR LF.
    pub newline: bool,
    /// xterm's modifyOtherKeys: 0, 1 or 2.
    pub modify_other_keys: u8,
    /// kitty's keyboard protocol.
    pub kitty: KittyFlags,
    /// Mode 2004.
    pub bracketed_paste: bool,
    /// Mode 1004.
    pub focus_reports: bool,
    /// Modes 9 and 1000 to 1003.
    pub mouse_tracking: MouseTracking,
    /// Modes 1005, 1006, 1015 and 1016.
    pub mouse_encoding: MouseEncoding,
    /// Mode 1007: on the alternate screen, the wheel sends arrow keys.
    pub alternate_scroll: bool,
    /// Whether the alternate screen shows.
    pub alternate_screen: bool,
}
