//! What each control, sequence and string does, one file a family. This file says which is which.
//!
//! `docs/sequences.md` lists them all.

mod batch;
mod capabilities;
mod charset;
mod colors;
mod cursor;
mod edit;
mod keyboard;
mod margins;
mod modes;
mod notify;
mod osc;
mod print;
mod prompt;
mod recovery;
mod rectangle;
mod report;
mod reset;
mod scroll;
mod sgr;
mod shell;
mod status;
mod string;
mod tabs;
mod title;

pub(super) use batch::Batch;
pub(super) use colors::Colors;
pub use cursor::CursorShape;
pub(super) use cursor::{Cursor, CursorStyle};
use edit::Protection;
use fearless_simd::Simd;
pub(super) use keyboard::KeyboardStack;
pub(super) use margins::Margins;
pub(super) use modes::{Modes, Settings};
pub(super) use recovery::Recovery;
pub(super) use sgr::KnownRenditions;
pub(super) use shell::Shell;
pub(super) use string::OpenString;
pub(super) use tabs::Tabs;
pub(super) use title::Titles;

use super::{Event, Terminal};
use crate::vt::{Handler, Sequence, Spelling, StringKind, Terminator};

/// Keeps the parser's entry points out of the terminal's own interface.
pub(super) struct Dispatch<'a, S>(pub &'a mut Terminal, pub S);

// What nearly all output consists of is inlined into the scanner, and so compiled for each kind of CPU.
impl<S: Simd> Handler for Dispatch<'_, S> {
    #[inline(always)]
    fn ascii(&mut self, input: &[u8], len: usize) {
        self.0.print_ascii(self.1, input, len);
    }

    #[inline(always)]
    fn text(&mut self, codes: &[u32], len: usize) {
        self.0.print_text(self.1, codes, len);
    }

    #[inline(always)]
    fn control(&mut self, byte: u8) {
        match byte {
            b'\r' => self.0.carriage_return(),
            b'\n' | 0x0b | 0x0c => self.0.line_feed(self.1, byte == b'\n' && self.0.translates_newlines),
            _ => self.0.other_control(byte),
        }
    }

    fn escape(&mut self, intermediate: u8, last: u8) {
        self.0.escape(intermediate, last);
    }

    #[inline(always)]
    fn csi(&mut self, sequence: &Sequence) {
        match (sequence.marker, sequence.intermediate, sequence.last) {
            (0, 0, b'm') => self.0.select_graphic_rendition(sequence),
            _ if sequence.has_subparameters() => {}
            (0, 0, _) => self.0.plain_csi(sequence),
            _ => self.0.private_csi(sequence),
        }
    }

    #[inline(always)]
    fn repeat_sgr(&mut self, spelling: Spelling) -> bool {
        self.0.repeat_rendition(spelling)
    }

    fn string_start(&mut self, kind: StringKind) {
        self.0.open_string(kind);
    }

    fn string_data(&mut self, data: &str) {
        self.0.extend_string(data);
    }

    fn string_end(&mut self, terminator: Terminator) {
        self.0.close_string(terminator);
    }
}

impl Terminal {
    fn other_control(&mut self, byte: u8) {
        match byte {
            0x07 => self.emit(Event::Bell),
            0x08 => self.cursor_back(1),
            b'\t' => self.tab_forward(1),
            0x0e => self.cursor.charsets.lock(1),
            0x0f => self.cursor.charsets.lock(0),
            _ => {}
        }
    }

    fn escape(&mut self, intermediate: u8, last: u8) {
        match (intermediate, last) {
            (0, b'6') => self.back_index(),
            (0, b'7') => self.save_cursor(),
            (0, b'8') => self.restore_cursor(),
            (0, b'9') => self.forward_index(),
            (0, b'=' | b'>') => self.modes.set(Modes::APPLICATION_KEYPAD, last == b'='),
            (0, b'D') => self.index(),
            (0, b'E') => self.next_line(),
            (0, b'H') => self.tabs.set(self.cursor.at.column, true),
            (0, b'M') => self.reverse_index(),
            (0, b'N') => self.cursor.charsets.shift_once(2),
            (0, b'O') => self.cursor.charsets.shift_once(3),
            (0, b'V' | b'W') => self.protect(Protection::Iso, last == b'V'),
            (0, b'Z') => self.report_attributes(0),
            (0, b'c') => self.reset(),
            (0, b'n') => self.cursor.charsets.lock(2),
            (0, b'o') => self.cursor.charsets.lock(3),
            (b'#', b'8') => self.alignment_pattern(),
            (b'('..=b'+', _) => self.cursor.charsets.designate(usize::from(intermediate - b'('), last),
            _ => {}
        }
    }

    fn plain_csi(&mut self, sequence: &Sequence) {
        let (first, count) = (sequence.get(0), sequence.get_or(0, 1));
        let here = self.cursor_from_origin();
        match sequence.last {
            b'@' => self.insert_characters(count),
            b'A' => self.cursor_up(count),
            b'B' => self.cursor_down(count),
            b'C' => self.cursor_forward(count),
            b'D' => self.cursor_back(count),
            b'E' => self.lines_down(count),
            b'F' => self.lines_up(count),
            b'G' | b'`' => self.go_to(here.row, count - 1),
            b'H' | b'f' => self.go_to(count - 1, sequence.get_or(1, 1) - 1),
            b'I' => self.tab_forward(count),
            b'J' => self.erase_in_display(first, false),
            b'K' => self.erase_in_line(first, false),
            b'L' => self.insert_lines(count),
            b'M' => self.delete_lines(count),
            b'P' => self.delete_characters(count),
            b'S' => self.scroll_up(count),
            // With more parameters it starts highlight mouse tracking.
            b'T' if sequence.values().len() == 1 => self.scroll_down(count),
            b'X' => self.erase_characters(count),
            b'Z' => self.tab_back(count),
            b'^' => self.scroll_down(count),
            b'a' => self.go_to(here.row, here.column + count),
            b'b' => self.repeat(count),
            b'c' if first == 0 => self.report_attributes(0),
            b'd' => self.go_to(count - 1, here.column),
            b'e' => self.go_to(here.row + count, here.column),
            b'g' => self.clear_tabs(first),
            b'h' | b'l' => self.set_modes(sequence, sequence.last == b'h'),
            b'n' => self.report_status(first),
            b'r' => self.set_vertical_margins(sequence),
            b's' if self.modes.contains(Modes::SIDE_MARGINS) => self.set_side_margins(sequence),
            b's' => self.save_cursor(),
            b't' => self.window_operation(sequence),
            b'u' => self.restore_cursor(),
            _ => {}
        }
    }

    fn private_csi(&mut self, sequence: &Sequence) {
        let (first, count) = (sequence.get(0), sequence.get_or(0, 1));
        match (sequence.marker, sequence.intermediate, sequence.last) {
            (b'?', 0, b'h' | b'l') => self.set_modes(sequence, sequence.last == b'h'),
            (b'?', 0, b'J') => self.erase_in_display(first, true),
            (b'?', 0, b'K') => self.erase_in_line(first, true),
            (b'?', 0, b'S') => self.report_graphics_limits(sequence),
            (b'?', 0, b'W') if first == 5 => self.tabs = Tabs::default(),
            (b'?', 0, b'n') => self.report_private_status(sequence),
            (b'?', 0, b'r') => self.restore_modes(sequence),
            (b'?', 0, b's') => self.save_modes(sequence),
            (b'>' | b'=', 0, b'c') if first == 0 => self.report_attributes(sequence.marker),
            (b'>', 0, b'q') if first == 0 => self.report_version(),
            (b'>' | b'?', 0, b'm') | (b'>', 0, b'n') => self.modify_other_keys(sequence),
            (b'<'..=b'?', 0, b'u') => self.kitty_keyboard(sequence),
            (0 | b'?', b'$', b'p') => self.report_mode(sequence),
            (0, b' ', b'@') => self.scroll_left(count),
            (0, b' ', b'A') => self.scroll_right(count),
            (0, b' ', b'q') => self.set_cursor_style(first),
            (0, b'!', b'p') => self.soft_reset(),
            (0, b'"', b'p') => self.set_conformance(first),
            (0, b'"', b'q') => self.protect(Protection::Dec, first == 1),
            (0, b'$', b'r' | b't') => self.restyle_rectangle(sequence, sequence.last == b't'),
            (0, b'$', b'v') => self.copy_rectangle(sequence),
            (0, b'$', b'x') => self.fill_rectangle(sequence),
            (0, b'$', b'z' | b'{') => self.erase_rectangle(sequence, sequence.last == b'{'),
            (0, b'\'', b'}') => self.insert_columns(count),
            (0, b'\'', b'~') => self.delete_columns(count),
            (0, b'*', b'x') => self.settings.restyle_extent = first.min(2),
            (0, b'*', b'y') => self.report_checksum(sequence),
            _ => {}
        }
    }
}
