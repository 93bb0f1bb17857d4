//! The keys of a command. Each is a letter, whose meaning depends on the action.

/// The keys whose values are letters, and those whose numbers may be negative.
const LETTERS: &[u8] = b"atod";
const SIGNED: &[u8] = b"zHV";

/// A key that is left out is zero. Unknown keys are accepted, as later versions of the protocol add some.
#[derive(Clone, Debug)]
pub(super) struct Keys {
    values: [u32; (b'z' - b'A' + 1) as usize],
    malformed: bool,
}

impl Keys {
    /// Reads `key=value` pairs between commas.
    pub fn parse(text: &str) -> Self {
        let mut keys = Self { values: [0; _], malformed: false };
        for pair in text.split(',').filter(|pair| !pair.is_empty()) {
            match parse_pair(pair) {
                Some((key, value)) => keys.set(key, value),
                None => keys.malformed = true,
            }
        }
        keys
    }

    pub fn is_malformed(&self) -> bool {
        self.malformed
    }

    pub fn set(&mut self, key: u8, value: u32) {
        self.values[usize::from(key - b'A')] = value;
    }

    pub fn get(&self, key: u8) -> u32 {
        self.values[usize::from(key - b'A')]
    }

    pub fn size(&self, key: u8) -> usize {
        self.get(key) as usize
    }

    /// A size, unless it is left out or zero.
    pub fn given(&self, key: u8) -> Option<usize> {
        Some(self.size(key)).filter(|size| *size != 0)
    }

    /// A number that counts from one, as an index.
    pub fn index(&self, key: u8) -> Option<usize> {
        self.size(key).checked_sub(1)
    }

    pub fn signed(&self, key: u8) -> i32 {
        self.get(key).cast_signed()
    }

    pub fn letter(&self, key: u8, default: u8) -> u8 {
        self.given(key).map_or(default, |letter| letter as u8)
    }

    pub fn action(&self) -> u8 {
        self.letter(b'a', b't')
    }
}

fn parse_pair(pair: &str) -> Option<(u8, u32)> {
    let value = match *pair.as_bytes() {
        [key, b'=', letter] if LETTERS.contains(&key) => letter.into(),
        [key, b'=', ..] if SIGNED.contains(&key) => pair[2..].parse::<i32>().ok()?.cast_unsigned(),
        [key, b'=', ..] if key.is_ascii_alphabetic() && !LETTERS.contains(&key) => pair[2..].parse().ok()?,
        _ => return None,
    };
    Some((pair.as_bytes()[0], value))
}
