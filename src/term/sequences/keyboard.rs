//! Choosing a keyboard protocol: kitty's flags and xterm's modifyOtherKeys.

use crate::term::reply::reply;
use crate::term::{KittyFlags, Terminal};
use crate::vt::Sequence;

/// Past this depth, a push drops the oldest entry.
const MAX_DEPTH: usize = 16;
/// modifyOtherKeys, among xterm's key modifier resources.
const OTHER_KEYS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::term) struct KeyboardStack {
    current: KittyFlags,
    below: Vec<KittyFlags>,
}

impl KeyboardStack {
    pub fn flags(&self) -> KittyFlags {
        self.current
    }
}

impl Terminal {
    pub(super) fn kitty_keyboard(&mut self, sequence: &Sequence) {
        let KeyboardStack { current, below } = &mut self.screen.keyboard;
        let flags = KittyFlags::from_bits_truncate(sequence.get(0) as u8);
        match (sequence.marker, sequence.get_or(1, 1)) {
            (b'?', _) => reply!(self, "\x1b[?", usize::from(current.bits()), "u"),
            (b'>', _) => {
                if below.len() == MAX_DEPTH {
                    below.remove(0);
                }
                below.push(std::mem::replace(current, flags));
            }
            (b'<', _) => (0..sequence.get_or(0, 1).min(MAX_DEPTH + 1))
                .for_each(|_| *current = below.pop().unwrap_or_default()),
            (_, 1) => *current = flags,
            (_, 2) => *current |= flags,
            (_, 3) => *current -= flags,
            _ => {}
        }
    }

    /// XTMODKEYS and XTQMODKEYS.
    pub(super) fn modify_other_keys(&mut self, sequence: &Sequence) {
        let level = &mut self.settings.modify_other_keys;
        match (sequence.marker, sequence.last, sequence.get(0)) {
            (b'?', _, OTHER_KEYS) => reply!(self, "\x1b[>4;", usize::from(*level), "m"),
            (b'>', b'm', OTHER_KEYS) => *level = sequence.get(1).min(2) as u8,
            (b'>', b'n', OTHER_KEYS) => *level = 0,
            (b'>', b'm', 0) if sequence.values().len() == 1 => *level = 0,
            _ => {}
        }
    }
}
