//! Soft and hard reset.

use super::{
    Colors, Cursor, CursorStyle, KeyboardStack, Margins, Modes, Protection, Settings, Shell, Tabs, Titles,
};
use crate::term::Terminal;

const VT400: usize = 64;

impl Terminal {
    /// RIS: all goes back to how it began, but for history, which is the user's.
    pub fn reset(&mut self) {
        self.cursor = Cursor::default();
        for alternate in [true, false] {
            self.show_screen(alternate);
            self.clear_rows(0..self.size().rows);
            (self.screen.saved_cursor, self.screen.keyboard) = (None, KeyboardStack::default());
        }
        self.cursor_style = CursorStyle::default();
        self.margins = Margins::whole(self.size());
        self.modes = Modes::default();
        self.settings = Settings::default();
        self.tabs = Tabs::default();
        self.last_printed = None;
        self.colors = Colors::new(&self.options.palette);
        self.titles = Titles::default();
        self.shell = Shell::default();
        self.pointer = None;
        self.reset_graphics();
        self.end_update();
    }

    /// DECSTR. As in xterm, and unlike on a VT420, it leaves wrapping on.
    pub(super) fn soft_reset(&mut self) {
        self.cursor = Cursor { at: self.cursor.at, ..Cursor::default() };
        self.screen.saved_cursor = None;
        self.cursor_style = CursorStyle::default();
        self.margins = Margins::whole(self.size());
        self.modes |= Modes::AUTO_WRAP | Modes::CURSOR_VISIBLE;
        self.modes -= Modes::INSERT
            | Modes::APPLICATION_CURSOR
            | Modes::APPLICATION_KEYPAD
            | Modes::REVERSE_WRAP
            | Modes::REVERSE_WRAP_ANYWHERE
            | Modes::SIDE_MARGINS;
        (self.settings.protection, self.settings.modify_other_keys) = (Protection::None, 0);
    }

    /// DECSCL.
    pub(super) fn set_conformance(&mut self, level: usize) {
        if (61..=65).contains(&level) {
            self.soft_reset();
            self.settings.conformance = Some(level.min(VT400));
        }
    }

    /// The level that DECSCL has set.
    pub(super) fn conformance(&self) -> usize {
        self.settings.conformance.unwrap_or(VT400)
    }
}
