//! winit's key events in the terms of [`crate::input`].

use winit::event::ElementState;
use winit::keyboard::{self, KeyCode, KeyLocation, ModifiersState, NativeKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::platform::scancode::PhysicalKeyExtScancode;

use crate::input::{Key, KeyEvent, KeyState, Location, Modifiers, NamedKey};

/// The rows of a US keyboard, each with the Linux input code of its first key.
const US_ROWS: [(u32, &str); 4] =
    [(2, "1234567890-="), (16, "qwertyuiop[]"), (30, "asdfghjkl;'`"), (43, "\\zxcvbnm,./")];

/// Keysyms that winit has no name for.
const KEYPAD_BEGIN: u32 = 0xFF9D;
const META_LEFT: u32 = 0xFFE7;
const META_RIGHT: u32 = 0xFFE8;

/// The modifiers and locks. winit does not report the locks, but they show in the keys that they change.
pub struct Keyboard {
    held: Modifiers,
    /// As the last digit key of the keypad showed it, and as its own key has changed it since.
    num_lock: bool,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self { held: Modifiers::empty(), num_lock: true }
    }
}

impl Keyboard {
    pub fn set_modifiers(&mut self, state: ModifiersState) -> Modifiers {
        self.held.set(Modifiers::SHIFT, state.shift_key());
        self.held.set(Modifiers::ALT, state.alt_key());
        self.held.set(Modifiers::CTRL, state.control_key());
        self.held.set(Modifiers::SUPER, state.super_key());
        self.held
    }

    pub fn translate(&mut self, event: &winit::event::KeyEvent) -> KeyEvent {
        let (key, unshifted) = (key(&event.logical_key), key(&event.key_without_modifiers()));
        let location = match event.location {
            KeyLocation::Standard | KeyLocation::Left => Location::Standard,
            KeyLocation::Right => Location::Right,
            KeyLocation::Numpad => Location::Keypad,
        };
        let shifted = self.held.contains(Modifiers::SHIFT);
        if location == Location::Keypad
            && !shifted
            && matches!(unshifted, Key::Named(name) if name != NamedKey::Enter)
        {
            self.num_lock = key != unshifted;
        }
        if key == Key::Named(NamedKey::NumLock) && event.state.is_pressed() && !event.repeat {
            self.num_lock = !self.num_lock;
        }
        let mut modifiers = self.held;
        modifiers.set(Modifiers::NUM_LOCK, self.num_lock && location == Location::Keypad);
        modifiers.set(Modifiers::CAPS_LOCK, shows_caps_lock(key, unshifted, shifted));
        KeyEvent {
            key,
            unshifted,
            base: us_character(event.physical_key),
            location,
            text: event.text.as_deref().map(String::from),
            modifiers,
            state: match (event.state, event.repeat) {
                (ElementState::Released, _) => KeyState::Release,
                (ElementState::Pressed, true) => KeyState::Repeat,
                (ElementState::Pressed, false) => KeyState::Press,
            },
        }
    }
}

fn shows_caps_lock(key: Key, unshifted: Key, shifted: bool) -> bool {
    let (Key::Char(typed), Key::Char(plain)) = (key, unshifted) else { return false };
    plain.is_lowercase() && if shifted { typed == plain } else { plain.to_uppercase().eq([typed]) }
}

fn us_character(key: PhysicalKey) -> Option<char> {
    if key == KeyCode::Space {
        return Some(' ');
    }
    let code = key.to_scancode()?;
    US_ROWS.iter().find_map(|&(first, row)| row.chars().nth(code.checked_sub(first)? as usize))
}

fn key(key: &keyboard::Key) -> Key {
    match key {
        keyboard::Key::Character(text) => text.parse().map_or(Key::Other, Key::Char),
        keyboard::Key::Named(keyboard::NamedKey::Space) => Key::Char(' '),
        keyboard::Key::Named(name) => named(*name).map_or(Key::Other, Key::Named),
        keyboard::Key::Unidentified(NativeKey::Xkb(KEYPAD_BEGIN)) => Key::Named(NamedKey::Begin),
        // What Shift makes of Alt.
        keyboard::Key::Unidentified(NativeKey::Xkb(META_LEFT | META_RIGHT)) => Key::Named(NamedKey::Meta),
        keyboard::Key::Unidentified(_) | keyboard::Key::Dead(_) => Key::Other,
    }
}

fn named(name: keyboard::NamedKey) -> Option<NamedKey> {
    use keyboard::NamedKey::*;
    Some(match name {
        Escape => NamedKey::Escape,
        Enter => NamedKey::Enter,
        Tab => NamedKey::Tab,
        Backspace => NamedKey::Backspace,
        Insert => NamedKey::Insert,
        Delete => NamedKey::Delete,
        ArrowLeft => NamedKey::Left,
        ArrowRight => NamedKey::Right,
        ArrowUp => NamedKey::Up,
        ArrowDown => NamedKey::Down,
        PageUp => NamedKey::PageUp,
        PageDown => NamedKey::PageDown,
        Home => NamedKey::Home,
        End => NamedKey::End,
        CapsLock => NamedKey::CapsLock,
        ScrollLock => NamedKey::ScrollLock,
        NumLock => NamedKey::NumLock,
        PrintScreen => NamedKey::PrintScreen,
        Pause => NamedKey::Pause,
        ContextMenu => NamedKey::Menu,
        Copy => NamedKey::Copy,
        Paste => NamedKey::Paste,
        MediaPlay => NamedKey::MediaPlay,
        MediaPause => NamedKey::MediaPause,
        MediaPlayPause => NamedKey::MediaPlayPause,
        MediaStop => NamedKey::MediaStop,
        MediaFastForward => NamedKey::MediaFastForward,
        MediaRewind => NamedKey::MediaRewind,
        MediaTrackNext => NamedKey::MediaTrackNext,
        MediaTrackPrevious => NamedKey::MediaTrackPrevious,
        MediaRecord => NamedKey::MediaRecord,
        AudioVolumeDown => NamedKey::VolumeDown,
        AudioVolumeUp => NamedKey::VolumeUp,
        AudioVolumeMute => NamedKey::VolumeMute,
        Shift => NamedKey::Shift,
        Control => NamedKey::Control,
        Alt => NamedKey::Alt,
        Super => NamedKey::Super,
        Hyper => NamedKey::Hyper,
        Meta => NamedKey::Meta,
        AltGraph => NamedKey::AltGr,
        // winit declares these in order.
        _ if (F1..=F35).contains(&name) => NamedKey::F((name as usize - F1 as usize + 1) as u8),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn function_keys_keep_their_numbers() {
        use keyboard::NamedKey::{F1, F12, F20, F35};
        assert_eq!([F1, F12, F20, F35].map(named), [1, 12, 20, 35].map(|number| Some(NamedKey::F(number))));
    }

    #[test]
    fn caps_lock_shows_in_letters_alone() {
        let locked = |typed, plain, shifted| shows_caps_lock(Key::Char(typed), Key::Char(plain), shifted);
        assert!(locked('Ж', 'ж', false) && locked('a', 'a', true));
        assert!(!locked('A', 'a', true) && !locked('@', 'q', false) && !locked('1', '1', false));
    }
}
