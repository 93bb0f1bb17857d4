//! What a [`Workspace`](super::Workspace) is told, and what it asks for in return.

use std::ffi::OsString;
use std::ops::Range;
use std::path::PathBuf;

use cursor_icon::CursorIcon;

use crate::input::{KeyEvent, Modifiers, MouseButton};
use crate::render::Rect;
use crate::term::Clipboard;

/// Names a pane. No two panes of a process have the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PaneId(pub u64);

/// How a window's first pane starts.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// A program and its arguments, in place of the configured shell.
    pub command: Option<Vec<OsString>>,
    /// A directory, in place of the configured one.
    pub directory: Option<PathBuf>,
    /// The title until a program sets one.
    pub title: Option<String>,
    /// Whether the pane stays after its program ends.
    pub hold: bool,
    /// The control socket, which the programs in all of the window's panes are told of.
    pub socket: Option<PathBuf>,
}

/// The sizes that everything is laid out by, in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    /// The window's width.
    pub width: u32,
    /// The window's height.
    pub height: u32,
    /// A cell's width.
    pub cell_width: u32,
    /// A cell's height.
    pub cell_height: u32,
    /// Physical pixels to a logical one.
    pub scale: f32,
}

impl Geometry {
    pub(super) fn window(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// The physical length of a logical one.
    pub(super) fn pixels(&self, logical: f32) -> i32 {
        (logical * self.scale).round() as i32
    }

    /// The width of the thinnest line.
    pub(super) fn hairline(&self) -> i32 {
        (self.scale as i32).max(1)
    }

    /// The width of `count` cells.
    pub(super) fn columns(&self, count: usize) -> i32 {
        count as i32 * self.cell_width.max(1) as i32
    }

    /// The height of `count` cells.
    pub(super) fn rows(&self, count: usize) -> i32 {
        count as i32 * self.cell_height.max(1) as i32
    }

    /// The height of a line of interface: a tab, a button or an entry of a menu.
    pub(super) fn line(&self) -> i32 {
        self.rows(1) + 2 * self.pixels(4.0)
    }

    /// The space between a panel's edge and its content, and between the parts of that.
    pub(super) fn gap(&self) -> i32 {
        self.pixels(8.0)
    }
}

/// Something that the user did.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A key went down, repeated or came up.
    Key(KeyEvent),
    /// The held modifiers changed.
    Modifiers(Modifiers),
    /// An input method's unfinished text changed. It is empty when there is none.
    Preedit {
        /// The text so far.
        text: String,
        /// The bytes of `text` that the input method's cursor covers.
        cursor: Option<Range<usize>>,
    },
    /// An input method finished some text.
    Commit(String),
    /// The pointer moved. During a drag it may be outside the window.
    PointerMoved {
        /// Physical pixels from the window's left edge.
        x: f32,
        /// Physical pixels from the window's top edge.
        y: f32,
    },
    /// The pointer left the window.
    PointerLeft,
    /// A button went down or came up.
    Button {
        /// Which one.
        button: MouseButton,
        /// Whether it went down.
        pressed: bool,
    },
    /// The wheel turned, or fingers moved on a touchpad.
    Wheel(Wheel),
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// The answer to [`Request::ReadClipboard`].
    Paste(String),
    /// A file was dropped on the window.
    DroppedFile(PathBuf),
    /// The window manager's close button was pressed.
    CloseRequested,
}

/// A scrolling motion. Positive is up, towards history, and left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "`x` and `y` are the axes")]
pub enum Wheel {
    /// In notches of a wheel, perhaps fractions of one.
    Lines { x: f32, y: f32 },
    /// In physical pixels.
    Pixels { x: f32, y: f32 },
}

/// Something that only the window's owner can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Set the window's title.
    Title(String),
    /// Put text on a clipboard.
    Copy(Clipboard, String),
    /// Read a clipboard, and answer with [`Input::Paste`].
    ReadClipboard(Clipboard),
    /// Give the pointer this shape, or hide it.
    Pointer(Option<CursorIcon>),
    /// Tell the input method where text is being typed.
    ImeArea(Rect),
    /// Run `links.opener` with this target as its last argument.
    Open(String),
    /// Show a desktop notification. Both parts are plain text.
    Notify {
        /// Its heading.
        title: String,
        /// The rest.
        body: String,
    },
    /// Ask for the user's attention.
    Urgent,
    /// Enter or leave full screen.
    ToggleFullscreen,
    /// Use this font size, in points, and give the new [`Geometry`] before the next frame.
    FontSize(f32),
    /// Open another window.
    NewWindow {
        /// Where its shell starts.
        directory: Option<PathBuf>,
    },
    /// Read the configuration again.
    ReloadConfig,
    /// Close the window.
    Close {
        /// The exit status of its last program, or zero if the user closed it.
        status: u8,
    },
}

/// A pixel of the window, or beyond it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pixel {
    pub x: i32,
    pub y: i32,
}

impl Pixel {
    pub fn is_in(self, area: Rect) -> bool {
        area.contains(self.x, self.y)
    }
}
