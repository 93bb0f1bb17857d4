//! Answers to questions about the terminal: what it is, its state and its size.

use super::Modes;
use crate::grid::{Point, Size};
use crate::term::Terminal;
use crate::term::reply::reply;
use crate::vt::Sequence;

impl Terminal {
    /// DA1, DA2 and DA3, told apart by their marker.
    pub(super) fn report_attributes(&mut self, marker: u8) {
        let answer = match marker {
            // A VT420 with sixel, selective erase, horizontal scrolling, colour, rectangular editing and OSC 52.
            0 => "\x1b[?64;4;6;21;22;28;52c",
            // Programs take the second number for xterm's patch level, and choose features by it.
            b'>' => "\x1b[>41;390;0c",
            _ => "\x1bP!|00000000\x1b\\",
        };
        reply!(self, answer);
    }

    /// XTVERSION.
    pub(super) fn report_version(&mut self) {
        reply!(self, "\x1bP>|quadrat ", env!("CARGO_PKG_VERSION"), "\x1b\\");
    }

    /// DSR.
    pub(super) fn report_status(&mut self, question: usize) {
        let Point { row, column } = self.cursor_from_origin();
        match question {
            5 => reply!(self, "\x1b[0n"),
            6 => reply!(self, "\x1b[", row + 1, ";", column + 1, "R"),
            _ => {}
        }
    }

    /// DECDSR. There is no printer, locator, macro or second session.
    pub(super) fn report_private_status(&mut self, sequence: &Sequence) {
        let Point { row, column } = self.cursor_from_origin();
        match sequence.get(0) {
            6 => reply!(self, "\x1b[?", row + 1, ";", column + 1, ";1R"),
            15 => reply!(self, "\x1b[?13n"),
            25 => reply!(self, "\x1b[?21n"),
            26 => reply!(self, "\x1b[?27;1;0;0n"),
            53 | 55 => reply!(self, "\x1b[?53n"),
            56 => reply!(self, "\x1b[?57;0n"),
            62 => reply!(self, "\x1b[0*{"),
            63 => reply!(self, "\x1bP", sequence.get(1), "!~0000\x1b\\"),
            75 => reply!(self, "\x1b[?70n"),
            85 => reply!(self, "\x1b[?83n"),
            996 => self.report_theme(),
            _ => {}
        }
    }

    pub(super) fn report_theme(&mut self) {
        reply!(self, if self.options.palette.background.is_dark() { "\x1b[?997;1n" } else { "\x1b[?997;2n" });
    }

    /// XTWINOPS. Nothing moves or resizes the window, and neither its title nor its place is told.
    pub(super) fn window_operation(&mut self, sequence: &Sequence) {
        let (Size { columns, rows }, (width, height)) = (self.size(), self.cell_size);
        match sequence.get(0) {
            11 => reply!(self, "\x1b[1t"),
            14 => reply!(self, "\x1b[4;", rows * height, ";", columns * width, "t"),
            15 => reply!(self, "\x1b[5;", rows * height, ";", columns * width, "t"),
            16 => reply!(self, "\x1b[6;", height, ";", width, "t"),
            18 => reply!(self, "\x1b[8;", rows, ";", columns, "t"),
            19 => reply!(self, "\x1b[9;", rows, ";", columns, "t"),
            22 if sequence.get(1) != 1 => self.titles.push(),
            23 if sequence.get(1) != 1 => self.titles.pop(),
            _ => {}
        }
    }

    /// Tells the size to a program that has set mode 2048.
    pub(in crate::term) fn report_resize(&mut self) {
        let (Size { columns, rows }, (width, height)) = (self.size(), self.cell_size);
        if self.modes.contains(Modes::RESIZE_REPORTS) {
            reply!(self, "\x1b[48;", rows, ";", columns, ";", rows * height, ";", columns * width, "t");
        }
    }
}
