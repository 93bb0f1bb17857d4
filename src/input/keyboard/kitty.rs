//! kitty's keyboard protocol: <https://sw.kovidgoyal.net/kitty/keyboard-protocol/>.

use super::{function_key, printable_text, xterm};
use crate::input::key::{Key, KeyEvent, KeyState, Location, Modifiers, NamedKey};
use crate::term::{InputModes, KittyFlags};

pub(super) fn encode(event: &KeyEvent, modes: &InputModes) -> Option<String> {
    let flags = modes.kitty;
    let is_release = event.state == KeyState::Release;
    if is_release && !flags.contains(KittyFlags::EVENT_TYPES) {
        return None;
    }
    let is_chord = event.modifiers.intersects(Modifiers::CTRL | Modifiers::ALT | Modifiers::SUPER);
    let text = printable_text(event).filter(|_| !is_chord && !is_release);
    if !flags.contains(KittyFlags::ALL_KEYS) {
        let is_composing = matches!(event.key, Key::Char(_)) && !is_chord && !is_release;
        if text.is_some() || is_composing || event.is_modifier() {
            return text.map(String::from);
        }
        if keeps_legacy_form(event, flags) {
            return xterm::encode(event, modes).filter(|_| !is_release);
        }
    }
    let Some((number, last)) = key_code(event, flags) else {
        return text.map(|text| encode_text(text, flags));
    };
    let key = match alternates(event, number).filter(|_| flags.contains(KittyFlags::ALTERNATE_KEYS)) {
        Some(alternates) => format!("{number}:{alternates}"),
        None => number.to_string(),
    };
    let modifiers = u32::from(modifiers_after(event).bits()) + 1;
    let modifiers = match event.state {
        KeyState::Repeat if flags.contains(KittyFlags::EVENT_TYPES) => format!("{modifiers}:2"),
        KeyState::Release => format!("{modifiers}:3"),
        _ if modifiers == 1 => String::new(),
        _ => modifiers.to_string(),
    };
    let text =
        text.filter(|_| flags.contains(KittyFlags::ASSOCIATED_TEXT)).map(code_points).unwrap_or_default();
    let parameters = format!("{key};{modifiers};{text}");
    let parameters = parameters.trim_end_matches(';');
    Some(format!("\x1b[{}{last}", if parameters == "1" { "" } else { parameters }))
}

/// Text that belongs to no key is reported as key 0, where there is a field for it.
pub(super) fn encode_text(text: &str, flags: KittyFlags) -> String {
    if flags.contains(KittyFlags::ALL_KEYS | KittyFlags::ASSOCIATED_TEXT) && !text.is_empty() {
        format!("\x1b[0;;{}u", code_points(text))
    } else {
        text.into()
    }
}

fn code_points(text: &str) -> String {
    text.chars().map(|character| u32::from(character).to_string()).collect::<Vec<_>>().join(":")
}

fn keeps_legacy_form(event: &KeyEvent, flags: KittyFlags) -> bool {
    let disambiguate = flags.contains(KittyFlags::DISAMBIGUATE);
    let is_plain = event.modifiers.held().is_empty();
    match event.key {
        // So that `reset` can still be typed after a program has died with the protocol on.
        Key::Named(NamedKey::Enter | NamedKey::Tab | NamedKey::Backspace) => {
            is_plain && !(disambiguate && event.location == Location::Keypad)
        }
        Key::Named(NamedKey::Escape) => is_plain && !disambiguate && event.state == KeyState::Press,
        Key::Char(_) => {
            let is_lost = event.modifiers.contains(Modifiers::SUPER)
                || event.modifiers.contains(Modifiers::CTRL | Modifiers::SHIFT);
            !disambiguate && !is_lost && event.state == KeyState::Press
        }
        _ => false,
    }
}

/// A modifier key's own report shows the state after it has moved.
fn modifiers_after(event: &KeyEvent) -> Modifiers {
    let own = match event.key {
        Key::Named(NamedKey::Shift) => Modifiers::SHIFT,
        Key::Named(NamedKey::Control) => Modifiers::CTRL,
        Key::Named(NamedKey::Alt) => Modifiers::ALT,
        Key::Named(NamedKey::Super) => Modifiers::SUPER,
        _ => Modifiers::empty(),
    };
    if event.state == KeyState::Release { event.modifiers - own } else { event.modifiers | own }
}

/// The shifted key and the base layout key, where they differ from the key itself.
fn alternates(event: &KeyEvent, number: u32) -> Option<String> {
    let (Key::Char(typed), false) = (event.key, event.location == Location::Keypad) else {
        return None;
    };
    let different = |character: char| Some(u32::from(character)).filter(|&code| code != number);
    let shifted = different(typed).filter(|_| event.modifiers.contains(Modifiers::SHIFT));
    match (shifted, event.base.and_then(different)) {
        (Some(shifted), Some(base)) => Some(format!("{shifted}:{base}")),
        (Some(shifted), None) => Some(shifted.to_string()),
        (None, base) => base.map(|base| format!(":{base}")),
    }
}

/// The key's number and the sequence's final byte.
fn key_code(event: &KeyEvent, flags: KittyFlags) -> Option<(u32, char)> {
    let tells_keypad = flags.intersects(KittyFlags::DISAMBIGUATE | KittyFlags::ALL_KEYS);
    if let Some(number) =
        keypad_code(event.key).filter(|_| tells_keypad && event.location == Location::Keypad)
    {
        return Some((number, 'u'));
    }
    match (event.key, event.unshifted) {
        // The usual form of F3 would look like a cursor position report.
        (Key::Named(NamedKey::F(3)), _) => Some((13, '~')),
        (Key::Named(key), _) => function_key(key).or_else(|| Some((named_code(key, event.location)?, 'u'))),
        (Key::Char(_), Key::Char(character)) | (Key::Char(character), _) => {
            Some((character.to_lowercase().next()?.into(), 'u'))
        }
        (Key::Other, _) => None,
    }
}

fn keypad_code(key: Key) -> Option<u32> {
    Some(match key {
        Key::Char(digit @ '0'..='9') => 57399 + digit.to_digit(10)?,
        Key::Char('.') => 57409,
        Key::Char('/') => 57410,
        Key::Char('*') => 57411,
        Key::Char('-') => 57412,
        Key::Char('+') => 57413,
        Key::Named(NamedKey::Enter) => 57414,
        Key::Char('=') => 57415,
        Key::Char(',') => 57416,
        Key::Named(NamedKey::Left) => 57417,
        Key::Named(NamedKey::Right) => 57418,
        Key::Named(NamedKey::Up) => 57419,
        Key::Named(NamedKey::Down) => 57420,
        Key::Named(NamedKey::PageUp) => 57421,
        Key::Named(NamedKey::PageDown) => 57422,
        Key::Named(NamedKey::Home) => 57423,
        Key::Named(NamedKey::End) => 57424,
        Key::Named(NamedKey::Insert) => 57425,
        Key::Named(NamedKey::Delete) => 57426,
        _ => return None,
    })
}

fn named_code(key: NamedKey, location: Location) -> Option<u32> {
    use NamedKey::*;
    let side = if location == Location::Right { 6 } else { 0 };
    Some(match key {
        Tab => 9,
        Enter => 13,
        Escape => 27,
        Backspace => 127,
        CapsLock => 57358,
        ScrollLock => 57359,
        NumLock => 57360,
        PrintScreen => 57361,
        Pause => 57362,
        Menu => 57363,
        F(number @ 13..=35) => 57376 + u32::from(number - 13),
        MediaPlay => 57428,
        MediaPause => 57429,
        MediaPlayPause => 57430,
        MediaStop => 57432,
        MediaFastForward => 57433,
        MediaRewind => 57434,
        MediaTrackNext => 57435,
        MediaTrackPrevious => 57436,
        MediaRecord => 57437,
        VolumeDown => 57438,
        VolumeUp => 57439,
        VolumeMute => 57440,
        Shift => 57441 + side,
        Control => 57442 + side,
        Alt => 57443 + side,
        Super => 57444 + side,
        Hyper => 57445 + side,
        Meta => 57446 + side,
        AltGr => 57453,
        _ => return None,
    })
}
