//! Input that waits for the child to read it.

use std::collections::VecDeque;
use std::io::{self, Write};

use crate::input::{PASTE_END, PASTE_START};

/// The most input that a paste may leave waiting. Keys have as much room again.
pub const PASTE_LIMIT: usize = 256 << 20;
/// The most that may wait in replies. A program that asks for more without reading is not listening.
const REPLY_LIMIT: usize = 1 << 20;

/// A paste was refused, because too much input would be waiting for the program.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("more than {} MiB would be waiting for the program", PASTE_LIMIT >> 20)]
pub struct PasteTooLarge;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Keys,
    Replies,
    Paste { bracketed: bool },
}

struct Message {
    kind: Kind,
    bytes: Vec<u8>,
    /// Less than the length of `bytes`.
    sent: usize,
}

/// Messages leave whole and in order, so nothing ever lands inside a paste.
#[derive(Default)]
pub(super) struct Outbox {
    messages: VecDeque<Message>,
    /// The total length of the queued messages that are replies, and of the rest.
    reply_bytes: usize,
    input_bytes: usize,
}

impl Outbox {
    pub(super) fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    pub(super) fn push_keys(&mut self, bytes: &[u8]) {
        if self.input_bytes + bytes.len() <= 2 * PASTE_LIMIT {
            self.push(Kind::Keys, bytes.to_vec());
        }
    }

    pub(super) fn push_replies(&mut self, bytes: Vec<u8>) {
        if self.reply_bytes < REPLY_LIMIT {
            self.push(Kind::Replies, bytes);
        }
    }

    pub(super) fn push_paste(&mut self, mut text: Vec<u8>, bracketed: bool) -> Result<(), PasteTooLarge> {
        if self.input_bytes + text.len() > PASTE_LIMIT {
            return Err(PasteTooLarge);
        }
        if bracketed {
            text = [PASTE_START, &text, PASTE_END].concat();
        }
        self.push(Kind::Paste { bracketed }, text);
        Ok(())
    }

    /// Drops what is unsent of every paste. One that has begun ends on a whole character, and is closed.
    pub(super) fn cancel_pastes(&mut self) {
        for message in std::mem::take(self).messages {
            match message.kind {
                Kind::Paste { .. } if message.sent == 0 => {}
                Kind::Paste { bracketed } => self.push(Kind::Keys, message.shortest_ending(bracketed)),
                kind => self.push(kind, message.bytes[message.sent..].to_vec()),
            }
        }
    }

    pub(super) fn cancel_replies(&mut self) {
        self.messages.retain(|message| message.kind != Kind::Replies);
        self.reply_bytes = 0;
    }

    /// Writes as much as `pty` takes without blocking.
    pub(super) fn flush(&mut self, mut pty: impl Write) {
        while let Some(message) = self.messages.front_mut() {
            match pty.write(&message.bytes[message.sent..]) {
                Ok(count) => message.sent += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return,
                // No one is left to read it.
                Err(_) => return *self = Self::default(),
            }
            let (kind, length) = (message.kind, message.bytes.len());
            if message.sent < length {
                return;
            }
            self.messages.pop_front();
            *self.total_for(kind) -= length;
        }
    }

    fn push(&mut self, kind: Kind, bytes: Vec<u8>) {
        if !bytes.is_empty() {
            *self.total_for(kind) += bytes.len();
            self.messages.push_back(Message { kind, bytes, sent: 0 });
        }
    }

    fn total_for(&mut self, kind: Kind) -> &mut usize {
        if kind == Kind::Replies { &mut self.reply_bytes } else { &mut self.input_bytes }
    }
}

impl Message {
    /// The least that must follow the part of a paste that has been sent.
    fn shortest_ending(&self, bracketed: bool) -> Vec<u8> {
        let (open, close) = if bracketed { (PASTE_START, PASTE_END) } else { Default::default() };
        let text_end = self.bytes.len() - close.len();
        if self.sent >= text_end {
            return self.bytes[self.sent..].to_vec();
        }
        let from = self.sent.max(open.len());
        let continuation = self.bytes[from..text_end].iter().take_while(|&&byte| byte & 0xC0 == 0x80).count();
        [&self.bytes[self.sent..from + continuation], close].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a reader with room for `room` bytes gets.
    fn take(outbox: &mut Outbox, room: usize) -> Vec<u8> {
        let mut buffer = vec![0; room];
        let mut cursor = io::Cursor::new(&mut buffer[..]);
        outbox.flush(&mut cursor);
        let length = cursor.position() as usize;
        buffer[..length].to_vec()
    }

    #[test]
    fn keys_and_replies_wait_for_the_end_of_a_paste() {
        let mut outbox = Outbox::default();
        outbox.push_paste(b"pasted".to_vec(), true).unwrap();
        assert_eq!(take(&mut outbox, 8), b"\x1b[200~pa");
        outbox.push_replies(b"\x1b[0n".to_vec());
        outbox.push_keys(b"k");
        assert_eq!(take(&mut outbox, 99), b"sted\x1b[201~\x1b[0nk");
        assert!(outbox.is_empty());
    }

    #[test]
    fn a_paste_cancelled_anywhere_is_whole_characters_in_whole_brackets() {
        let text = "aé漢😀z";
        for cut in 1..=text.len() + 12 {
            let mut outbox = Outbox::default();
            outbox.push_paste(text.into(), true).unwrap();
            outbox.push_keys(b"k");
            outbox.push_paste(b"never begun".to_vec(), true).unwrap();
            let mut received = take(&mut outbox, cut);
            outbox.cancel_pastes();
            received.extend(take(&mut outbox, 99));

            let received = String::from_utf8(received).unwrap();
            let inside = received.strip_prefix("\x1b[200~").unwrap().strip_suffix("\x1b[201~k").unwrap();
            assert_eq!(inside, &text[..text.ceil_char_boundary(cut.saturating_sub(6))]);
        }
    }

    #[test]
    fn unread_replies_stop_at_the_limit_and_keys_still_pass() {
        let mut outbox = Outbox::default();
        for _ in 0..10 * REPLY_LIMIT / 1024 {
            outbox.push_replies(vec![b'r'; 1024]);
        }
        outbox.push_keys(b"k");
        let received = take(&mut outbox, 2 * REPLY_LIMIT);
        assert_eq!((received.len(), received.last()), (REPLY_LIMIT + 1, Some(&b'k')));

        outbox.push_replies(b"again".to_vec());
        assert_eq!(take(&mut outbox, 99), b"again");
    }

    #[test]
    fn an_oversized_paste_is_refused_whole() {
        let mut outbox = Outbox::default();
        assert_eq!(outbox.push_paste(vec![0; PASTE_LIMIT + 1], true), Err(PasteTooLarge));
        assert!(outbox.is_empty());
    }
}
