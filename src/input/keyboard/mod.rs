//! Keys to bytes, in whichever protocol the program asked for.

mod kitty;
#[cfg(test)]
mod tests;
mod xterm;

use super::key::{KeyEvent, KeyState, NamedKey};
use crate::term::{InputModes, KittyFlags};

/// The bytes that a key sends; empty if it sends none.
pub fn encode_key(event: &KeyEvent, modes: &InputModes) -> Vec<u8> {
    // The other two flags only add to reports that one of these causes.
    let reporting = KittyFlags::DISAMBIGUATE | KittyFlags::EVENT_TYPES | KittyFlags::ALL_KEYS;
    let sequence = if modes.kitty.intersects(reporting) {
        kitty::encode(event, modes)
    } else if event.state == KeyState::Release {
        None
    } else {
        xterm::encode(event, modes)
    };
    sequence.unwrap_or_default().into_bytes()
}

/// The bytes for text that came from no key, such as an input method's.
pub fn encode_text(text: &str, modes: &InputModes) -> Vec<u8> {
    kitty::encode_text(&text.replace(char::is_control, ""), modes.kitty).into_bytes()
}

/// What a key types, unless that is a control.
fn printable_text(event: &KeyEvent) -> Option<&str> {
    event.text.as_deref().filter(|text| !text.is_empty() && !text.contains(char::is_control))
}

/// The parameter and final byte of the keys that both protocols take from the VT220 and xterm.
fn function_key(key: NamedKey) -> Option<(u32, char)> {
    Some(match key {
        NamedKey::Up => (1, 'A'),
        NamedKey::Down => (1, 'B'),
        NamedKey::Right => (1, 'C'),
        NamedKey::Left => (1, 'D'),
        NamedKey::Begin => (1, 'E'),
        NamedKey::End => (1, 'F'),
        NamedKey::Home => (1, 'H'),
        NamedKey::Insert => (2, '~'),
        NamedKey::Delete => (3, '~'),
        NamedKey::PageUp => (5, '~'),
        NamedKey::PageDown => (6, '~'),
        NamedKey::F(number @ 1..=4) => (1, char::from(b'O' + number)),
        NamedKey::F(number @ 5..=12) => ([15, 17, 18, 19, 20, 21, 23, 24][usize::from(number - 5)], '~'),
        _ => return None,
    })
}
