//! What a frame shows: panes of cells, then interface shapes. All lengths are physical pixels.

use std::ops::Range;

use super::geometry::{Rect, Rgba};
use crate::grid::Rgb;
use crate::term::{CursorShape, Snapshot};

/// Everything in one window. Build it afresh for each frame: the renderer finds what changed.
pub struct Scene<'a> {
    /// The window's width.
    pub width: u32,
    /// The window's height.
    pub height: u32,
    /// Fills the window behind the panes; subject to the configured opacity.
    pub background: Rgb,
    /// The visible panes, which must not overlap.
    pub panes: Vec<Pane<'a>>,
    /// Drawn over the panes, in order.
    pub shapes: Vec<Shape>,
    /// Scales the panes' cells about each grid's origin. Anything but 1 draws distance fields.
    pub zoom: f32,
    /// False during the phase in which blinking text is hidden.
    pub blink_on: bool,
    /// Covers the window with the atlas and the last frame's figures.
    pub show_atlas: bool,
}

impl Scene<'_> {
    /// An empty window.
    pub fn new(width: u32, height: u32, background: Rgb) -> Self {
        let (panes, shapes) = (Vec::new(), Vec::new());
        Self { width, height, background, panes, shapes, zoom: 1.0, blink_on: true, show_atlas: false }
    }
}

/// One terminal's cells, and what is laid over them.
pub struct Pane<'a> {
    /// Names the pane from frame to frame, so that its unchanged rows are reused.
    pub id: u64,
    /// The cells and their palette.
    pub snapshot: &'a Snapshot,
    /// The pane with its padding: filled with the terminal's background, and nothing leaves it.
    pub area: Rect,
    /// Where the cells go, inside `area`. The first cell is at its top left corner.
    pub grid: Rect,
    /// Moves the rows up by part of a row, for smooth scrolling; they are then cut off at `grid`.
    pub scroll_offset: i32,
    /// Later ones win where they overlap.
    pub highlights: Vec<Highlight>,
    /// How to draw the snapshot's cursor, or another in its place.
    pub cursor: Cursor,
    /// The colour of text under a block cursor; without one, the cell's background.
    pub cursor_text: Option<Rgb>,
    /// Text being composed by an input method, shown at the cursor.
    pub preedit: Option<Preedit>,
    /// How far the pane fades into its background, from 0 (not at all) to 1.
    pub dim: f32,
}

impl<'a> Pane<'a> {
    /// A pane with a focused cursor and nothing laid over it.
    pub fn new(id: u64, snapshot: &'a Snapshot, area: Rect, grid: Rect) -> Self {
        let (highlights, cursor) = (Vec::new(), Cursor::Focused);
        let (cursor_text, preedit) = (None, None);
        Self {
            id,
            snapshot,
            area,
            grid,
            scroll_offset: 0,
            highlights,
            cursor,
            cursor_text,
            preedit,
            dim: 0.0,
        }
    }
}

/// How a pane's cursor is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    /// Not at all, as in the off phase of a blink.
    Hidden,
    /// Where and how the snapshot says.
    Focused,
    /// Where the snapshot says, as a hollow block.
    Unfocused,
    /// Somewhere else, as in copy mode, whether or not the terminal shows its own.
    At {
        /// The row of the snapshot.
        row: usize,
        /// The column.
        column: usize,
        /// Its shape.
        shape: CursorShape,
    },
}

/// A change to the look of some cells in one row: a selection, a match, a hovered link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Highlight {
    /// The row of the snapshot.
    pub row: usize,
    /// The cells; may reach past the row's text.
    pub columns: Range<usize>,
    /// What happens to them.
    pub look: Look,
}

/// What a highlight does to its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Replaces the background, and the text's colour if one is given.
    Colors {
        /// The text's colour.
        foreground: Option<Rgb>,
        /// The cells' colour.
        background: Rgb,
    },
    /// Swaps each cell's two colours.
    Inverse,
    /// Adds a single underline.
    Underline,
}

/// Text that an input method is composing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preedit {
    /// The text so far.
    pub text: String,
    /// The bytes of `text` that the input method's cursor covers; empty for a caret.
    pub cursor: Option<Range<usize>>,
}

/// A piece of interface.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A filled rectangle.
    Rect {
        /// Where it is.
        area: Rect,
        /// Its colour, blended over what is below.
        color: Rgba,
        /// The radius of its corners; 0 for square ones.
        radius: u32,
    },
    /// One line of text.
    Label(Label),
}

/// One line of interface text.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The text.
    pub text: String,
    /// The left edge of the text.
    pub x: i32,
    /// The top of the line, which is one cell high.
    pub y: i32,
    /// The text's colour.
    pub color: Rgb,
    /// Whether to use the bold face.
    pub bold: bool,
    /// Nothing is drawn outside this. Text that would pass its right edge ends in an ellipsis.
    pub clip: Rect,
}
