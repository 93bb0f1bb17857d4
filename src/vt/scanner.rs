//! Splits text into runs, controls, sequences and strings.
//!
//! vte is given one sequence at a time, from its ESC to the byte that must end it. So it never sees text or a
//! string's payload, and its own state between sequences does not matter.

use fearless_simd::Simd;

use super::adapter::Adapter;
use super::plain_csi::PlainCsi;
use super::text::{Codes, MAX_TEXT, text_run};
use super::{Handler, Sequence, Spelling, StringKind, Terminator};

const BEL: u8 = 0x07;
const CAN: u8 = 0x18;
const SUB: u8 = 0x1a;
const ESC: u8 = 0x1b;
const DEL: u8 = 0x7f;

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Ground,
    /// After ESC.
    Escape,
    /// vte is parsing a sequence that this byte opened.
    Delegated(u8),
    String(Open),
    /// After ESC within a string.
    StringEscape(Open),
}

#[derive(Clone, Copy, PartialEq)]
enum Open {
    Osc,
    DcsOrApc,
    /// SOS, PM, or a DCS with a malformed header. The handler does not hear of these.
    Ignored,
}

#[derive(Default)]
pub(super) struct Scanner {
    state: State,
    sequence: Sequence,
    codes: Codes,
    vte: vte::Parser,
}

impl Scanner {
    #[inline(always)]
    pub fn scan(&mut self, simd: impl Simd, text: &str, handler: &mut impl Handler) {
        let mut at = 0;
        while at < text.len() {
            at = match self.state {
                State::Ground => self.ground(simd, text, at, handler),
                State::String(open) => self.string(simd, open, text, at, handler),
                State::Escape => self.escape(text.as_bytes(), at, handler),
                State::Delegated(opener) => self.delegated(opener, text.as_bytes(), at, handler),
                State::StringEscape(open) if text.as_bytes()[at] == b'\\' => {
                    self.close(open, Terminator::St, State::Ground, handler);
                    at + 1
                }
                State::StringEscape(open) => {
                    self.close(open, Terminator::Cancelled, State::Escape, handler);
                    at
                }
            };
        }
    }

    /// Each state's function consumes input from `at`, and returns where the next is to go on.
    #[inline(always)]
    fn ground(&mut self, simd: impl Simd, text: &str, mut at: usize, handler: &mut impl Handler) -> usize {
        let bytes = text.as_bytes();
        while let Some(&byte) = bytes.get(at) {
            if byte >= b' ' && byte != DEL {
                let (len, is_ascii) = text_run(simd, &bytes[at..]);
                if is_ascii {
                    handler.ascii(&bytes[at..], len);
                } else {
                    for start in (at..at + len).step_by(MAX_TEXT) {
                        let (codes, count) =
                            self.codes.decode(simd, &bytes[start..], MAX_TEXT.min(at + len - start));
                        handler.text(codes, count);
                    }
                }
                at += len;
            } else if byte != ESC {
                if byte != DEL {
                    handler.control(byte);
                }
                at += 1;
            } else if let [b'[', rest @ ..] = &bytes[at + 1..]
                && let Some(len) = self.plain_csi(simd, rest, handler)
            {
                at += 2 + len;
            } else if let [intermediate @ b' '..=b'/', last @ b'0'..DEL, ..] = bytes[at + 1..] {
                // With this terminal's terminfo, every reset of the pen also designates a character set.
                handler.escape(intermediate, last);
                at += 3;
            } else {
                self.state = State::Escape;
                return at + 1;
            }
        }
        at
    }

    /// Handles the sequence that follows `CSI` in `bytes` and returns its length, unless it is one for vte.
    #[inline(always)]
    fn plain_csi(&mut self, simd: impl Simd, bytes: &[u8], handler: &mut impl Handler) -> Option<usize> {
        let spelling = Spelling::read(bytes);
        if let Some((spelling, len)) = spelling
            && handler.repeat_sgr(spelling)
        {
            return Some(len);
        }
        let csi = PlainCsi::find(simd, bytes)?;
        csi.parse(simd, &mut self.sequence)?;
        self.sequence.spelling = spelling.map(|(spelling, _)| spelling);
        handler.csi(&self.sequence);
        Some(csi.len())
    }

    #[inline(never)]
    fn escape(&mut self, bytes: &[u8], at: usize, handler: &mut impl Handler) -> usize {
        match bytes[at] {
            ESC | DEL.. => {}
            byte @ ..b' ' => {
                handler.control(byte);
                if matches!(byte, CAN | SUB) {
                    self.state = State::Ground;
                }
            }
            b']' => {
                handler.string_start(StringKind::Osc);
                self.state = State::String(Open::Osc);
            }
            b'_' => {
                handler.string_start(StringKind::Apc);
                self.state = State::String(Open::DcsOrApc);
            }
            b'X' | b'^' => self.state = State::String(Open::Ignored),
            opener => {
                self.vte.advance(&mut Adapter { handler, hooked: false }, &[ESC, opener]);
                let goes_on = matches!(opener, b'[' | b'P' | b' '..=b'/');
                self.state = if goes_on { State::Delegated(opener) } else { State::Ground };
            }
        }
        at + 1
    }

    #[inline(never)]
    fn delegated(&mut self, opener: u8, bytes: &[u8], at: usize, handler: &mut impl Handler) -> usize {
        let lowest_final = if matches!(opener, b'[' | b'P') { b'@' } else { b'0' };
        let ends = |byte: &u8| matches!(*byte, CAN | SUB | ESC) || (lowest_final..DEL).contains(byte);
        let last = bytes[at..].iter().position(ends).map(|len| at + len);
        let end = last.map_or(bytes.len(), |last| last + 1);
        let mut adapter = Adapter { handler, hooked: false };
        self.vte.advance(&mut adapter, &bytes[at..end]);
        self.state = match last.map(|last| bytes[last]) {
            None => self.state,
            Some(ESC) => State::Escape,
            Some(CAN | SUB) => State::Ground,
            Some(_) if adapter.hooked => State::String(Open::DcsOrApc),
            Some(_) if opener == b'P' => State::String(Open::Ignored),
            Some(_) => State::Ground,
        };
        end
    }

    #[inline(always)]
    fn string(
        &mut self,
        simd: impl Simd,
        open: Open,
        text: &str,
        at: usize,
        handler: &mut impl Handler,
    ) -> usize {
        let end = at + text_run(simd, &text.as_bytes()[at..]).0;
        if end > at && open != Open::Ignored {
            handler.string_data(&text[at..end]);
        }
        match text.as_bytes().get(end) {
            Some(&ESC) => self.state = State::StringEscape(open),
            Some(&BEL) if open == Open::Osc => self.close(open, Terminator::Bell, State::Ground, handler),
            Some(&(CAN | SUB)) => {
                self.close(open, Terminator::Cancelled, State::Ground, handler);
                return end;
            }
            _ => {}
        }
        end + 1
    }

    #[inline(never)]
    fn close(&mut self, open: Open, terminator: Terminator, next: State, handler: &mut impl Handler) {
        if open != Open::Ignored {
            handler.string_end(terminator);
        }
        self.state = next;
    }
}
