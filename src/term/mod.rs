//! What sequences mean, and what the user sees of the result. There is no I/O, clock or thread here.

mod commands;
mod event;
mod graphics;
mod input_modes;
mod links;
mod options;
mod palette;
mod reply;
mod resize;
mod sequences;
mod snapshot;
mod synchronized;
pub mod text;
mod view;

use std::path::{Path, PathBuf};

pub use commands::Command;
use cursor_icon::CursorIcon;
pub use event::{Clipboard, Event};
use fearless_simd::{Level, dispatch};
use graphics::Graphics;
pub use graphics::{Area, IMAGE_PLACEHOLDER, ImageLayer, ImagePiece};
pub use input_modes::{InputModes, KittyFlags, MouseEncoding, MouseTracking};
use links::Links;
pub use options::Options;
pub use palette::Palette;
use reply::Replies;
pub use sequences::CursorShape;
use sequences::{
    Batch, Colors, Cursor, CursorStyle, Dispatch, KeyboardStack, KnownRenditions, Margins, Modes, OpenString,
    Recovery, Settings, Shell, Tabs, Titles,
};
pub use snapshot::{Snapshot, SnapshotCursor, SnapshotRow};
use synchronized::Synchronized;
pub use view::Scroll;
use view::View;

use crate::grid::{Grid, Point, Position, Size};
use crate::vt::Parser;

/// The cell size, in pixels, that is reported to programs until [`Terminal::set_cell_size`] gives another.
pub const DEFAULT_CELL_SIZE: (usize, usize) = (10, 20);

/// What the primary and the alternate screen each have their own of.
#[derive(Debug)]
struct Screen {
    grid: Grid,
    saved_cursor: Option<Cursor>,
    keyboard: KeyboardStack,
}

impl Screen {
    fn new(size: Size, history_limit: usize) -> Self {
        Self { grid: Grid::new(size, history_limit), saved_cursor: None, keyboard: KeyboardStack::default() }
    }
}

/// A terminal: output goes in, and snapshots, replies and events come out.
pub struct Terminal {
    /// Absent only while it is running.
    parser: Option<Box<Parser>>,
    options: Options,
    /// The screen that shows, and the one that does not.
    screen: Screen,
    other_screen: Screen,
    alternate: bool,
    cursor: Cursor,
    cursor_style: CursorStyle,
    margins: Margins,
    modes: Modes,
    settings: Settings,
    tabs: Tabs,
    /// LF acts as CR LF, whatever the modes.
    translates_newlines: bool,
    /// The last character printed, which REP repeats.
    last_printed: Option<char>,
    batch: Batch,
    renditions: KnownRenditions,
    colors: Colors,
    titles: Titles,
    links: Links,
    graphics: Box<Graphics>,
    string: OpenString,
    shell: Shell,
    recovery: Box<Recovery>,
    working_directory: Option<(String, PathBuf)>,
    pointer: Option<CursorIcon>,
    view: View,
    synchronized: Synchronized,
    replies: Replies,
    events: Vec<Event>,
    cell_size: (usize, usize),
    /// Unix time, in milliseconds and, for rows, in seconds.
    clock: u64,
    clock_seconds: u32,
    screen_switches: u64,
    feeds: u64,
}

impl Terminal {
    /// A blank terminal.
    pub fn new(size: Size, options: Options) -> Self {
        Self {
            parser: None,
            screen: Screen::new(size, options.scrollback_lines),
            other_screen: Screen::new(size, 0),
            alternate: false,
            cursor: Cursor::default(),
            cursor_style: CursorStyle::default(),
            margins: Margins::whole(size),
            modes: Modes::default(),
            settings: Settings::default(),
            tabs: Tabs::default(),
            translates_newlines: false,
            last_printed: None,
            batch: Batch::default(),
            renditions: KnownRenditions::default(),
            colors: Colors::new(&options.palette),
            titles: Titles::default(),
            links: Links::default(),
            graphics: Box::new(Graphics::new(options.image_quota_bytes)),
            string: OpenString::default(),
            shell: Shell::default(),
            recovery: Box::default(),
            working_directory: None,
            pointer: None,
            view: View::default(),
            synchronized: Synchronized::default(),
            replies: Replies::default(),
            events: Vec::new(),
            cell_size: DEFAULT_CELL_SIZE,
            clock: 0,
            clock_seconds: 0,
            screen_switches: 0,
            feeds: 0,
            options,
        }
    }

    /// Takes the child's output. Where one call's bytes end never changes the result.
    pub fn feed(&mut self, bytes: &[u8]) {
        let mut parser = self.parser.take().unwrap_or_default();
        dispatch!(Level::new(), simd => parser.feed(simd, bytes, &mut Dispatch(self, simd)));
        self.parser = Some(parser);
        self.feeds += 1;
    }

    /// Makes LF act as CR LF, for output that has not been through a PTY, which would have done that.
    pub fn set_newline_translation(&mut self, on: bool) {
        self.translates_newlines = on;
    }

    /// The bytes to write to the child, since the last call. Resizing and changing options can add some too.
    pub fn take_replies(&mut self) -> Vec<u8> {
        self.replies.take()
    }

    /// Tells the time, in Unix milliseconds. Call it before feeding and before taking a snapshot.
    pub fn set_clock(&mut self, unix_ms: u64) {
        (self.clock, self.clock_seconds) = (unix_ms, (unix_ms / 1000) as u32);
    }

    /// The user's settings.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Applies the user's settings. What a program has set for itself stays.
    pub fn set_options(&mut self, options: Options) {
        self.primary_mut().grid.set_history_limit(options.scrollback_lines);
        self.graphics.set_quota(options.image_quota_bytes);
        let former = std::mem::replace(&mut self.options, options);
        if former.palette != self.options.palette {
            self.rebase_colors();
        }
    }

    /// The screen's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.screen.grid.size()
    }

    /// The screen that shows, with its history.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.screen.grid
    }

    /// The cursor's cell on the screen.
    pub fn cursor(&self) -> Point {
        self.cursor.at
    }

    /// The cursor's place in the text.
    pub fn cursor_position(&self) -> Position {
        self.grid().position_of(self.cursor.at)
    }

    /// The host and directory that the shell last reported with OSC 7. The host may be empty.
    pub fn working_directory(&self) -> Option<(&str, &Path)> {
        self.working_directory.as_ref().map(|(host, path)| (host.as_str(), path.as_path()))
    }

    /// The mouse pointer that a program asked for with OSC 22.
    pub fn pointer(&self) -> Option<CursorIcon> {
        self.pointer
    }

    /// A count that grows whenever all positions stop meaning what they did: when the other screen shows.
    pub fn epoch(&self) -> u64 {
        self.screen_switches
    }

    /// A count that grows with every call of [`Self::feed`].
    pub fn feeds(&self) -> u64 {
        self.feeds
    }

    /// Forgets the primary screen's history.
    pub fn clear_history(&mut self) {
        self.primary_mut().grid.clear_history();
        self.sweep_images();
        self.view.follow_output();
    }

    /// Panics if an invariant is broken. For tests.
    pub fn check(&self) {
        let size = self.size();
        assert_eq!(size, self.other_screen.grid.size());
        self.margins.check(size);
        for screen in [&self.screen, &self.other_screen] {
            screen.grid.check();
            for cursor in screen.saved_cursor.iter().chain([&self.cursor]) {
                assert!(
                    cursor.at.row < size.rows && cursor.at.column < size.columns,
                    "{:?} in {size}",
                    cursor.at
                );
            }
        }
    }

    fn primary_mut(&mut self) -> &mut Screen {
        if self.alternate { &mut self.other_screen } else { &mut self.screen }
    }
}
