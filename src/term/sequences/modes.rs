//! ANSI and DEC private modes: setting, saving and reporting them.

use std::collections::BTreeMap;

use super::notify::Draft;
use super::{Margins, Protection};
use crate::term::reply::reply;
use crate::term::{InputModes, MouseEncoding, MouseTracking, Terminal};
use crate::vt::Sequence;

bitflags::bitflags! {
    /// The modes that are nothing but a bit.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(in crate::term) struct Modes: u32 {
        const INSERT = 1;
        const NEWLINE = 1 << 1;
        const APPLICATION_CURSOR = 1 << 2;
        const REVERSE_VIDEO = 1 << 3;
        const AUTO_WRAP = 1 << 4;
        const CURSOR_VISIBLE = 1 << 5;
        const ALLOW_COLUMN_SWITCH = 1 << 6;
        const REVERSE_WRAP = 1 << 7;
        const APPLICATION_KEYPAD = 1 << 8;
        const BACKSPACE_SENDS_BS = 1 << 9;
        const SIDE_MARGINS = 1 << 10;
        const TAB_WRAPS = 1 << 11;
        const FOCUS_REPORTS = 1 << 12;
        const ALTERNATE_SCROLL = 1 << 13;
        const REVERSE_WRAP_ANYWHERE = 1 << 14;
        const BRACKETED_PASTE = 1 << 15;
        const GRAPHEME_CLUSTERS = 1 << 16;
        const THEME_REPORTS = 1 << 17;
        const RESIZE_REPORTS = 1 << 18;
        const SIXEL_DISPLAY = 1 << 19;
        const SIXEL_PRIVATE_COLORS = 1 << 20;
        const SIXEL_CURSOR_RIGHT = 1 << 21;
    }
}

impl Default for Modes {
    fn default() -> Self {
        Self::AUTO_WRAP
            | Self::CURSOR_VISIBLE
            | Self::ALTERNATE_SCROLL
            | Self::GRAPHEME_CLUSTERS
            | Self::SIXEL_PRIVATE_COLORS
    }
}

/// What programs set that has more than two values.
#[derive(Clone, Debug, Default)]
pub(in crate::term) struct Settings {
    pub(super) mouse_tracking: MouseTracking,
    pub(super) mouse_encoding: MouseEncoding,
    pub(super) modify_other_keys: u8,
    pub(super) protection: Protection,
    /// DECSACE's parameter.
    pub(super) restyle_extent: usize,
    /// DECSCL's first parameter, once given. A VT200 has no DECRQM, and a VT300 no side margins.
    pub(super) conformance: Option<usize>,
    pub(super) notification: Draft,
    /// XTSAVE's values, for known modes only.
    saved_modes: BTreeMap<u16, bool>,
}

/// Where a mode's state lives.
#[derive(Clone, Copy)]
enum Mode {
    Flag(Modes),
    Tracking(MouseTracking),
    Encoding(MouseEncoding),
    Origin,
    CursorBlink,
    ColumnSwitch,
    /// 47, 1047 or 1049.
    AlternateScreen(u16),
    SaveCursor,
    Synchronized,
    /// Known, but always on or always off.
    Fixed(bool),
}

impl Mode {
    #[inline]
    fn find(private: bool, number: u16) -> Option<Self> {
        Some(match (private, number) {
            (false, 4) => Self::Flag(Modes::INSERT),
            (false, 20) => Self::Flag(Modes::NEWLINE),
            (false, 12) => Self::Fixed(true),
            (false, 1..=3 | 5 | 7 | 10 | 11 | 13..=19) => Self::Fixed(false),
            (false, _) => return None,
            (_, 1) => Self::Flag(Modes::APPLICATION_CURSOR),
            (_, 2 | 8 | 1036) => Self::Fixed(true),
            (_, 3) => Self::ColumnSwitch,
            (_, 4 | 18 | 19 | 42 | 60 | 1034) => Self::Fixed(false),
            (_, 5) => Self::Flag(Modes::REVERSE_VIDEO),
            (_, 6) => Self::Origin,
            (_, 7) => Self::Flag(Modes::AUTO_WRAP),
            (_, 9) => Self::Tracking(MouseTracking::X10),
            (_, 12) => Self::CursorBlink,
            (_, 25) => Self::Flag(Modes::CURSOR_VISIBLE),
            (_, 40) => Self::Flag(Modes::ALLOW_COLUMN_SWITCH),
            (_, 41) => Self::Flag(Modes::TAB_WRAPS),
            (_, 45) => Self::Flag(Modes::REVERSE_WRAP),
            (_, 47 | 1047 | 1049) => Self::AlternateScreen(number),
            (_, 66) => Self::Flag(Modes::APPLICATION_KEYPAD),
            (_, 67) => Self::Flag(Modes::BACKSPACE_SENDS_BS),
            (_, 69) => Self::Flag(Modes::SIDE_MARGINS),
            (_, 80) => Self::Flag(Modes::SIXEL_DISPLAY),
            (_, 1000) => Self::Tracking(MouseTracking::Normal),
            (_, 1002) => Self::Tracking(MouseTracking::Button),
            (_, 1003) => Self::Tracking(MouseTracking::Any),
            (_, 1004) => Self::Flag(Modes::FOCUS_REPORTS),
            (_, 1005) => Self::Encoding(MouseEncoding::Utf8),
            (_, 1006) => Self::Encoding(MouseEncoding::Sgr),
            (_, 1007) => Self::Flag(Modes::ALTERNATE_SCROLL),
            (_, 1015) => Self::Encoding(MouseEncoding::Urxvt),
            (_, 1016) => Self::Encoding(MouseEncoding::SgrPixels),
            (_, 1045) => Self::Flag(Modes::REVERSE_WRAP_ANYWHERE),
            (_, 1048) => Self::SaveCursor,
            (_, 1070) => Self::Flag(Modes::SIXEL_PRIVATE_COLORS),
            (_, 2004) => Self::Flag(Modes::BRACKETED_PASTE),
            (_, 2026) => Self::Synchronized,
            (_, 2027) => Self::Flag(Modes::GRAPHEME_CLUSTERS),
            (_, 2031) => Self::Flag(Modes::THEME_REPORTS),
            (_, 2048) => Self::Flag(Modes::RESIZE_REPORTS),
            (_, 8452) => Self::Flag(Modes::SIXEL_CURSOR_RIGHT),
            _ => return None,
        })
    }
}

impl Terminal {
    /// How the program wants input to be encoded.
    pub fn input_modes(&self) -> InputModes {
        InputModes {
            application_cursor: self.modes.contains(Modes::APPLICATION_CURSOR),
            application_keypad: self.modes.contains(Modes::APPLICATION_KEYPAD),
            backspace_sends_bs: self.modes.contains(Modes::BACKSPACE_SENDS_BS),
            newline: self.modes.contains(Modes::NEWLINE),
            modify_other_keys: self.settings.modify_other_keys,
            kitty: self.screen.keyboard.flags(),
            bracketed_paste: self.modes.contains(Modes::BRACKETED_PASTE),
            focus_reports: self.modes.contains(Modes::FOCUS_REPORTS),
            mouse_tracking: self.settings.mouse_tracking,
            mouse_encoding: self.settings.mouse_encoding,
            alternate_scroll: self.modes.contains(Modes::ALTERNATE_SCROLL),
            alternate_screen: self.alternate,
        }
    }

    /// SM, RM, DECSET and DECRST.
    pub(super) fn set_modes(&mut self, sequence: &Sequence, on: bool) {
        for mode in sequence.values().iter().filter_map(|number| Mode::find(sequence.marker == b'?', *number))
        {
            self.set_mode(mode, on);
        }
    }

    /// XTSAVE.
    pub(super) fn save_modes(&mut self, sequence: &Sequence) {
        for number in sequence.values() {
            if let Some(mode) = Mode::find(true, *number) {
                self.settings.saved_modes.insert(*number, self.is_set(mode));
            }
        }
    }

    /// XTRESTORE.
    pub(super) fn restore_modes(&mut self, sequence: &Sequence) {
        for number in sequence.values() {
            if let (Some(mode), Some(&on)) =
                (Mode::find(true, *number), self.settings.saved_modes.get(number))
                && on != self.is_set(mode)
            {
                self.set_mode(mode, on);
            }
        }
    }

    /// DECRQM.
    pub(super) fn report_mode(&mut self, sequence: &Sequence) {
        if self.conformance() < 63 {
            return;
        }
        let (private, number) = (sequence.marker == b'?', sequence.get(0));
        let state = match Mode::find(private, number as u16) {
            None => 0,
            Some(Mode::Fixed(on)) => 4 - usize::from(on),
            Some(mode) => 2 - usize::from(self.is_set(mode)),
        };
        reply!(self, if private { "\x1b[?" } else { "\x1b[" }, number, ";", state, "$y");
    }

    fn is_set(&self, mode: Mode) -> bool {
        match mode {
            Mode::Flag(flag) => self.modes.contains(flag),
            Mode::Tracking(tracking) => self.settings.mouse_tracking == tracking,
            Mode::Encoding(encoding) => self.settings.mouse_encoding == encoding,
            Mode::Origin => self.cursor.origin_mode,
            Mode::CursorBlink => self.cursor_look().1,
            Mode::ColumnSwitch => false,
            Mode::AlternateScreen(_) => self.alternate,
            Mode::SaveCursor => self.screen.saved_cursor.is_some(),
            Mode::Synchronized => self.synchronized_for().is_some(),
            Mode::Fixed(on) => on,
        }
    }

    fn set_mode(&mut self, mode: Mode, on: bool) {
        match mode {
            Mode::Flag(Modes::SIDE_MARGINS) if self.conformance() < 64 => {}
            Mode::Flag(flag) => {
                self.modes.set(flag, on);
                if flag == Modes::SIDE_MARGINS && !on {
                    self.margins.columns = 0..self.size().columns;
                } else if flag == Modes::RESIZE_REPORTS {
                    self.report_resize();
                }
            }
            Mode::Tracking(tracking) => {
                self.settings.mouse_tracking = if on { tracking } else { MouseTracking::Off }
            }
            Mode::Encoding(encoding) if on => self.settings.mouse_encoding = encoding,
            Mode::Encoding(_) if self.is_set(mode) => self.settings.mouse_encoding = MouseEncoding::Default,
            Mode::Origin => {
                self.cursor.origin_mode = on;
                self.go_to(0, 0);
            }
            // terminfo's `cnorm` resets this mode, which is no reason to overrule the user's setting.
            Mode::CursorBlink => {
                self.cursor_style.blinking =
                    if on { Some(true) } else { self.cursor_style.shape.map(|_| false) }
            }
            Mode::ColumnSwitch => self.switch_columns(),
            Mode::AlternateScreen(number) => self.set_alternate_screen(number, on),
            Mode::SaveCursor if on => self.save_cursor(),
            Mode::SaveCursor => self.restore_cursor(),
            Mode::Synchronized if on => self.begin_update(),
            Mode::Synchronized => self.end_update(),
            Mode::Encoding(_) | Mode::Fixed(_) => {}
        }
    }

    /// DECCOLM does all that it would, but for resizing the window.
    fn switch_columns(&mut self) {
        if self.modes.contains(Modes::ALLOW_COLUMN_SWITCH) {
            self.margins = Margins::whole(self.size());
            self.go_to(0, 0);
            self.clear_rows(0..self.size().rows);
        }
    }

    /// Mode 47 only switches. 1047 also clears on leaving; 1049 clears on entering, and keeps the cursor.
    pub(super) fn set_alternate_screen(&mut self, number: u16, on: bool) {
        let all_rows = 0..self.size().rows;
        match (number, on) {
            (1049, true) => {
                self.save_cursor();
                self.show_screen(true);
                self.clear_rows(all_rows);
            }
            (1049, false) => {
                self.show_screen(false);
                self.restore_cursor();
            }
            (1047, false) if self.alternate => {
                self.clear_rows(all_rows);
                self.show_screen(false);
            }
            _ => self.show_screen(on),
        }
    }

    pub(super) fn show_screen(&mut self, alternate: bool) {
        if std::mem::replace(&mut self.alternate, alternate) != alternate {
            std::mem::swap(&mut self.screen, &mut self.other_screen);
            self.screen_switches += 1;
            self.view.follow_output();
        }
    }
}
