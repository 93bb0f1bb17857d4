//! Putting a command together from its strings: the keys of the first, and the data of all.

use super::keys::Keys;
use super::load::Data;
use crate::image::Budget;

/// Every key at its longest fits.
const MAX_KEYS_BYTES: usize = 1 << 10;
/// The keys that tell one transfer from another. Later chunks leave them out, or repeat them.
const IDENTIFYING: &[u8] = b"aiIsvf";

/// How far the open string has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stage {
    #[default]
    Keys,
    Data {
        is_last: bool,
    },
    /// It is no graphics command.
    Ignored,
}

#[derive(Debug, Default)]
pub(in crate::term::graphics) struct Receiver {
    stage: Stage,
    /// The open string, up to its data.
    head: String,
    /// It lasts from chunk to chunk.
    command: Option<Box<(Keys, Data)>>,
}

impl Receiver {
    pub fn push(&mut self, mut data: &str, budget: &mut Budget) {
        if self.stage == Stage::Keys {
            let (head, rest) = data.split_once(';').map_or((data, None), |(head, rest)| (head, Some(rest)));
            if self.head.len() + head.len() > MAX_KEYS_BYTES {
                self.stage = Stage::Ignored;
                return;
            }
            self.head.push_str(head);
            let Some(rest) = rest else { return };
            self.end_keys(budget);
            data = rest;
        }
        if let (Stage::Data { .. }, Some(command)) = (self.stage, &mut self.command) {
            command.1.push(data, budget);
        }
    }

    /// Ends the string, and gives the command if that is now whole.
    pub(super) fn close(&mut self, cancelled: bool, budget: &Budget) -> Option<(Keys, Data)> {
        if self.stage == Stage::Keys {
            self.end_keys(budget);
        }
        self.head.clear();
        match std::mem::take(&mut self.stage) {
            Stage::Data { is_last } if is_last || cancelled => {
                self.command.take().filter(|_| !cancelled).map(|command| *command)
            }
            _ => None,
        }
    }

    fn end_keys(&mut self, budget: &Budget) {
        let Some(keys) = self.head.strip_prefix('G').map(Keys::parse) else {
            self.stage = Stage::Ignored;
            return;
        };
        // Only data that is sent directly comes in chunks.
        let has_more = keys.get(b'm') == 1 && keys.letter(b't', b'd') == b'd';
        self.stage = Stage::Data { is_last: !has_more };
        match &mut self.command {
            Some(command) if continues(&command.0, &keys) => {
                command.0.set(b'q', keys.get(b'q').max(command.0.get(b'q')))
            }
            // Anything else abandons an unfinished transfer, whose sender was probably interrupted.
            command => {
                let data = Data::new(&keys, budget);
                *command = Some(Box::new((keys, data)));
            }
        }
    }
}

fn continues(first: &Keys, next: &Keys) -> bool {
    let transmits = |keys: &Keys| matches!(keys.action(), b't' | b'T');
    IDENTIFYING.iter().all(|&key| {
        next.get(key) == 0
            || next.get(key) == first.get(key)
            || (key == b'a' && transmits(first) && transmits(next))
    })
}
