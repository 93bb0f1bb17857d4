//! Key events, in terms that belong to no window system.

bitflags::bitflags! {
    /// Held modifiers and locks. The bits are those that xterm and kitty send, less one.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
    pub struct Modifiers: u8 {
        /// Shift.
        const SHIFT = 1;
        /// Alt. AltGr is not Alt: it only selects a character.
        const ALT = 2;
        /// Control.
        const CTRL = 4;
        /// The logo key.
        const SUPER = 8;
        /// Caps Lock, where the window system tells.
        const CAPS_LOCK = 64;
        /// Num Lock, where the window system tells.
        const NUM_LOCK = 128;
    }
}

impl Modifiers {
    /// The modifiers that are held down, as opposed to locked.
    pub fn held(self) -> Self {
        self - Self::CAPS_LOCK - Self::NUM_LOCK
    }
}

/// What a key means in the active layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    /// A key that types a character. The space bar is `Char(' ')`.
    Char(char),
    /// A key with a function.
    Named(NamedKey),
    /// A dead key, or one that has no encoding. Only its text, if any, reaches the program.
    Other,
}

/// A key that types no character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names are those on the keys")]
pub enum NamedKey {
    Escape,
    Enter,
    Tab,
    Backspace,
    Insert,
    Delete,
    Left,
    Right,
    Up,
    Down,
    PageUp,
    PageDown,
    Home,
    End,
    /// The keypad's 5 with Num Lock off.
    Begin,
    /// F1 to F35.
    F(u8),
    CapsLock,
    ScrollLock,
    NumLock,
    PrintScreen,
    Pause,
    Menu,
    Copy,
    Paste,
    MediaPlay,
    MediaPause,
    MediaPlayPause,
    MediaStop,
    MediaFastForward,
    MediaRewind,
    MediaTrackNext,
    MediaTrackPrevious,
    MediaRecord,
    VolumeDown,
    VolumeUp,
    VolumeMute,
    Shift,
    Control,
    Alt,
    Super,
    Hyper,
    Meta,
    AltGr,
}

/// Which of several keys with the same meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Location {
    /// The only one, or the left one of a pair.
    #[default]
    Standard,
    /// The right one of a pair.
    Right,
    /// The one on the numeric keypad.
    Keypad,
}

/// What happened to a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyState {
    /// It went down.
    #[default]
    Press,
    /// It is held, and repeats.
    Repeat,
    /// It came up.
    Release,
}

/// One press, repeat or release.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyEvent {
    /// The key with Shift, AltGr and the locks applied, but not Ctrl: `C` for Ctrl+Shift+C.
    pub key: Key,
    /// The key with no modifier applied: `c` for Ctrl+Shift+C, and Cyrillic `с` on a Russian layout.
    pub unshifted: Key,
    /// The character that a US keyboard has, unshifted, in this key's place.
    pub base: Option<char>,
    /// Where the key is.
    pub location: Location,
    /// What the key types, with dead keys and compose applied, but not Ctrl.
    pub text: Option<String>,
    /// The modifiers. For a modifier key, whether they include its own change does not matter.
    pub modifiers: Modifiers,
    /// Press, repeat or release.
    pub state: KeyState,
}

impl KeyEvent {
    /// Whether this is Shift, Ctrl, a lock or the like, which by itself does not count as typing.
    pub fn is_modifier(&self) -> bool {
        use NamedKey::*;
        matches!(
            self.key,
            Key::Named(
                Shift | Control | Alt | Super | Hyper | Meta | AltGr | CapsLock | NumLock | ScrollLock
            )
        )
    }

    /// The ASCII character that stands in for a key of a non-Latin layout, so that Ctrl+С interrupts on a
    /// Russian keyboard. Latin layouts keep their own letters, wherever those are.
    pub(super) fn latin_stand_in(&self) -> Option<char> {
        match self.unshifted {
            Key::Char(character) if !character.is_ascii() => self.base,
            _ => None,
        }
    }
}

/// The keys of a US keyboard that are not letters, and what Shift makes of each.
const US_PLAIN: &[u8; 21] = b"`1234567890-=[]\\;',./";
const US_SHIFTED: &[u8; 21] = b"~!@#$%^&*()_+{}|:\"<>?";

/// What a US keyboard's key types with Shift.
pub(super) fn us_shifted(character: char) -> char {
    let place = US_PLAIN.iter().position(|&plain| char::from(plain) == character);
    place.map_or(character.to_ascii_uppercase(), |place| US_SHIFTED[place].into())
}

/// The key of a US keyboard that types a character.
pub(super) fn us_unshifted(character: char) -> char {
    let place = US_SHIFTED.iter().position(|&shifted| char::from(shifted) == character);
    place.map_or(character.to_ascii_lowercase(), |place| US_PLAIN[place].into())
}
