//! xterm's "PC-style" keys and its modifyOtherKeys. Alt is sent as a leading ESC.

use super::{function_key, printable_text};
use crate::input::key::{Key, KeyEvent, Location, Modifiers, NamedKey, us_shifted};
use crate::term::InputModes;

/// The sequence for a press or a repeat.
pub(super) fn encode(event: &KeyEvent, modes: &InputModes) -> Option<String> {
    use NamedKey::*;
    let modifiers = event.modifiers.held();
    if let Some(last) = application_keypad(event).filter(|_| modes.application_keypad) {
        let parameter = if modifiers.is_empty() { String::new() } else { parameter(modifiers).to_string() };
        return Some(format!("\x1bO{parameter}{last}"));
    }
    match event.key {
        Key::Named(key @ (Enter | Tab | Backspace | Escape)) => Some(control_key(key, modifiers, modes)),
        Key::Named(key) => named_key(key, modifiers, modes),
        Key::Char(character) => character_key(character, event, modes),
        Key::Other => printable_text(event).map(String::from),
    }
}

fn parameter(modifiers: Modifiers) -> u8 {
    modifiers.bits() + 1
}

fn with_alt(modifiers: Modifiers, text: &str) -> String {
    if modifiers.contains(Modifiers::ALT) { format!("\x1b{text}") } else { text.into() }
}

fn other_key(character: char, modifiers: Modifiers) -> String {
    format!("\x1b[27;{};{}~", parameter(modifiers), u32::from(character))
}

/// Num Lock overrides the application keypad. A keypad that types digits has it on, so those never count.
fn application_keypad(event: &KeyEvent) -> Option<char> {
    if event.location != Location::Keypad || event.modifiers.contains(Modifiers::NUM_LOCK) {
        return None;
    }
    match event.key {
        Key::Named(NamedKey::Enter) => Some('M'),
        Key::Char('*') => Some('j'),
        Key::Char('+') => Some('k'),
        Key::Char('-') => Some('m'),
        Key::Char('/') => Some('o'),
        Key::Char('=') => Some('X'),
        _ => None,
    }
}

fn named_key(key: NamedKey, modifiers: Modifiers, modes: &InputModes) -> Option<String> {
    let (number, last) = match key {
        // terminfo's xterm names F13 to F24 as the shifted function keys, and those after as Ctrl with them.
        NamedKey::F(n @ 13..=24) => {
            return named_key(NamedKey::F(n - 12), modifiers | Modifiers::SHIFT, modes);
        }
        NamedKey::F(n @ 25..) => return named_key(NamedKey::F(n - 24), modifiers | Modifiers::CTRL, modes),
        NamedKey::Menu => (29, '~'),
        _ => function_key(key)?,
    };
    Some(match last {
        _ if !modifiers.is_empty() => format!("\x1b[{number};{}{last}", parameter(modifiers)),
        '~' => format!("\x1b[{number}~"),
        _ if modes.application_cursor || matches!(key, NamedKey::F(_)) => format!("\x1bO{last}"),
        _ => format!("\x1b[{last}"),
    })
}

/// Enter, Tab, Backspace and Escape.
fn control_key(key: NamedKey, modifiers: Modifiers, modes: &InputModes) -> String {
    let (shift, ctrl) = (modifiers.contains(Modifiers::SHIFT), modifiers.contains(Modifiers::CTRL));
    let code = match key {
        NamedKey::Enter => '\r',
        NamedKey::Tab => '\t',
        NamedKey::Backspace if modes.backspace_sends_bs != ctrl => '\x08',
        NamedKey::Backspace => '\x7f',
        _ => '\x1b',
    };
    let is_other_key = match (key, modes.modify_other_keys) {
        // tmux takes extended keys from any terminal, but asks for them only from a few that it knows by name.
        // Full-screen programs skip a sequence that they do not know, whereas a shell would type it out.
        (NamedKey::Enter, 0) => modes.alternate_screen && modifiers == Modifiers::SHIFT,
        (_, 0) => false,
        (NamedKey::Enter, 1) => shift || ctrl,
        (NamedKey::Tab, 1) => ctrl && !shift,
        (_, 1) => false,
        (NamedKey::Tab, _) if modifiers == Modifiers::SHIFT => false,
        (NamedKey::Backspace, _) if modifiers == Modifiers::CTRL => false,
        _ => !modifiers.is_empty(),
    };
    match key {
        _ if is_other_key => other_key(code, modifiers),
        NamedKey::Tab if shift => "\x1b[Z".into(),
        NamedKey::Enter if modes.newline => with_alt(modifiers, "\r\n"),
        _ => with_alt(modifiers, &code.to_string()),
    }
}

fn character_key(character: char, event: &KeyEvent, modes: &InputModes) -> Option<String> {
    let modifiers = event.modifiers.held();
    let (shift, ctrl) = (modifiers.contains(Modifiers::SHIFT), modifiers.contains(Modifiers::CTRL));
    let text = printable_text(event);
    let character = match event.latin_stand_in() {
        Some(base) if ctrl && !character.is_ascii() && shift => us_shifted(base),
        Some(base) if ctrl && !character.is_ascii() => base,
        _ => character,
    };
    let control = control_code(character).filter(|_| ctrl && event.location != Location::Keypad);
    let is_other_key = match modes.modify_other_keys {
        0 => false,
        _ if event.location == Location::Keypad => false,
        1 => ctrl && (control.is_none() || character == '?'),
        // Text that a dead key went into is more than this key, so it stays text.
        _ if modifiers == Modifiers::SHIFT => {
            matches!(character, ' ' | '@'..='~') && text.is_some_and(|text| text.chars().eq([character]))
        }
        _ => !modifiers.is_empty(),
    };
    match (control, text) {
        _ if is_other_key => Some(other_key(character, modifiers)),
        (Some(code), _) => Some(with_alt(modifiers, &code.to_string())),
        (None, Some(text)) => Some(with_alt(modifiers, text)),
        // A key with no text is in the middle of a compose sequence.
        (None, None) => None,
    }
}

/// What Ctrl makes of a character.
fn control_code(character: char) -> Option<char> {
    let code = match u8::try_from(character).ok()? {
        byte @ b'@'..=b'~' => byte & 0x1f,
        b' ' | b'2' => 0,
        byte @ b'3'..=b'7' => byte - b'3' + 0x1b,
        b'/' => 0x1f,
        b'8' | b'?' => 0x7f,
        _ => return None,
    };
    Some(code.into())
}
