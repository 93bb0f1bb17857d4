//! Key combinations as people write them, such as `ctrl+shift+c`.

use std::fmt;
use std::str::FromStr;

use super::key::{Key, KeyEvent, KeyState, Location, Modifiers, NamedKey, us_shifted, us_unshifted};

/// A key and the modifiers held with it. Letters are in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Chord {
    /// The key.
    pub key: Key,
    /// The modifiers, without locks.
    pub modifiers: Modifiers,
}

/// The first name of each modifier and key is the one that is displayed.
const MODIFIER_NAMES: &[(&[&str], Modifiers)] = &[
    (&["ctrl", "control"], Modifiers::CTRL),
    (&["alt", "option", "meta"], Modifiers::ALT),
    (&["shift"], Modifiers::SHIFT),
    (&["super", "cmd", "command", "logo", "win"], Modifiers::SUPER),
];

const KEY_NAMES: &[(&[&str], Key)] = &[
    (&["escape", "esc"], Key::Named(NamedKey::Escape)),
    (&["enter", "return"], Key::Named(NamedKey::Enter)),
    (&["tab"], Key::Named(NamedKey::Tab)),
    (&["backspace", "back"], Key::Named(NamedKey::Backspace)),
    (&["insert", "ins"], Key::Named(NamedKey::Insert)),
    (&["delete", "del"], Key::Named(NamedKey::Delete)),
    (&["left", "arrowleft"], Key::Named(NamedKey::Left)),
    (&["right", "arrowright"], Key::Named(NamedKey::Right)),
    (&["up", "arrowup"], Key::Named(NamedKey::Up)),
    (&["down", "arrowdown"], Key::Named(NamedKey::Down)),
    (&["pageup", "pgup"], Key::Named(NamedKey::PageUp)),
    (&["pagedown", "pgdn"], Key::Named(NamedKey::PageDown)),
    (&["home"], Key::Named(NamedKey::Home)),
    (&["end"], Key::Named(NamedKey::End)),
    (&["printscreen"], Key::Named(NamedKey::PrintScreen)),
    (&["scrolllock"], Key::Named(NamedKey::ScrollLock)),
    (&["pause"], Key::Named(NamedKey::Pause)),
    (&["menu", "contextmenu"], Key::Named(NamedKey::Menu)),
    (&["copy"], Key::Named(NamedKey::Copy)),
    (&["paste"], Key::Named(NamedKey::Paste)),
    (&["space"], Key::Char(' ')),
    (&["plus"], Key::Char('+')),
    (&["minus"], Key::Char('-')),
    (&["=", "equal", "equals"], Key::Char('=')),
    (&[",", "comma"], Key::Char(',')),
    (&[".", "period"], Key::Char('.')),
    (&["/", "slash"], Key::Char('/')),
    (&["\\", "backslash"], Key::Char('\\')),
    (&[";", "semicolon"], Key::Char(';')),
    (&["'", "apostrophe"], Key::Char('\'')),
    (&["`", "grave"], Key::Char('`')),
    (&["[", "bracketleft"], Key::Char('[')),
    (&["]", "bracketright"], Key::Char(']')),
];

impl Chord {
    /// The chords that a key event can stand for, likeliest first:
    ///
    /// 1. the key as labelled, with all its modifiers;
    /// 2. the symbol that it types, with or without the Shift that was needed to type it, so that
    ///    `ctrl+plus` works wherever a layout keeps its plus;
    /// 3. the key in that place on a US keyboard, for a key that is not ASCII and for the digits, which
    ///    French keyboards keep under Shift.
    pub fn candidates(event: &KeyEvent) -> impl Iterator<Item = Chord> {
        let modifiers = event.modifiers.held();
        let shift = modifiers.contains(Modifiers::SHIFT);
        let symbol = match event.key {
            Key::Char(typed) if event.key != event.unshifted && !typed.is_alphabetic() => Some(event.key),
            _ => None,
        };
        // Without Shift, only AltGr or Num Lock can have changed the character, and the label no longer holds.
        let relabelled = !shift && lower_case(event.key) != lower_case(event.unshifted);
        let label =
            if relabelled || event.location == Location::Keypad { event.key } else { event.unshifted };
        let place = event.latin_stand_in().or(event.base.filter(char::is_ascii_digit));
        let place = place.filter(|_| !relabelled && event.location != Location::Keypad);
        [
            Some((lower_case(label), modifiers)),
            symbol.map(|key| (key, modifiers)),
            symbol.map(|key| (key, modifiers - Modifiers::SHIFT)),
            place.map(|base| (Key::Char(base), modifiers)),
        ]
        .into_iter()
        .flatten()
        .map(|(key, modifiers)| Chord { key, modifiers })
    }

    /// The event of pressing this chord on a US keyboard.
    pub fn press(self) -> KeyEvent {
        let mut event = KeyEvent {
            key: self.key,
            unshifted: self.key,
            base: None,
            location: Location::Standard,
            text: None,
            modifiers: self.modifiers,
            state: KeyState::Press,
        };
        if let Key::Char(character) = self.key {
            let plain = us_unshifted(character);
            if plain != character {
                event.modifiers |= Modifiers::SHIFT;
            }
            let typed = if event.modifiers.contains(Modifiers::SHIFT) { us_shifted(plain) } else { plain };
            event.key = Key::Char(typed);
            event.unshifted = Key::Char(plain);
            event.base = plain.is_ascii().then_some(plain);
            event.text = Some(typed.into());
        }
        event
    }
}

fn lower_case(key: Key) -> Key {
    match key {
        Key::Char(character) => Key::Char(character.to_lowercase().next().unwrap_or(character)),
        _ => key,
    }
}

fn named<T: Copy>(table: &[(&[&str], T)], name: &str) -> Option<T> {
    table.iter().find(|(names, _)| names.contains(&name)).map(|&(_, value)| value)
}

fn parse_key(text: &str) -> Result<Key, String> {
    let mut characters = text.chars();
    if let (Some(character), None) = (characters.next(), characters.next()) {
        return Ok(lower_case(Key::Char(character)));
    }
    let name = text.to_lowercase().replace(['_', '-'], "");
    if let Some(number @ 1..=35) = name.strip_prefix('f').and_then(|digits| digits.parse().ok()) {
        return Ok(Key::Named(NamedKey::F(number)));
    }
    named(KEY_NAMES, &name).ok_or_else(|| {
        let known = KEY_NAMES.iter().flat_map(|(names, _)| *names);
        match known.filter(|known| strsim::osa_distance(known, &name) == 1).max_by_key(|known| known.len()) {
            Some(nearest) => format!("unknown key `{text}`; did you mean `{nearest}`?"),
            None => {
                format!("unknown key `{text}`; expected a character or a name, as in `ctrl+a` or `shift+f5`")
            }
        }
    })
}

impl FromStr for Chord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut modifiers = Modifiers::empty();
        let mut rest = text.trim();
        // A plus that comes first is the key itself, as in `ctrl++`.
        while let Some((name, after)) = rest.split_once('+').filter(|(name, _)| !name.is_empty()) {
            modifiers |= named(MODIFIER_NAMES, &name.trim().to_lowercase())
                .ok_or_else(|| format!("unknown modifier `{name}`; expected ctrl, alt, shift or super"))?;
            rest = after.trim();
        }
        Ok(Chord { key: parse_key(rest)?, modifiers })
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (names, _) in MODIFIER_NAMES.iter().filter(|(_, modifier)| self.modifiers.contains(*modifier)) {
            write!(f, "{}+", names[0])?;
        }
        match (KEY_NAMES.iter().find(|(_, key)| *key == self.key), self.key) {
            (Some((names, _)), _) => f.write_str(names[0]),
            (None, Key::Char(character)) => write!(f, "{character}"),
            (None, Key::Named(NamedKey::F(number))) => write!(f, "f{number}"),
            (None, key) => write!(f, "{key:?}"),
        }
    }
}
