//! Things pinned to the text, which follow it through scrolling, history and reflow.

/// Something pinned to a column of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// May lie past the row's text and, after narrowing, past the screen's edge.
    pub column: usize,
    /// What is there.
    pub kind: MarkKind,
}

/// What a [`Mark`] stands for. Times are Unix milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    /// A prompt starts.
    Prompt,
    /// The prompt ends and the command line starts.
    Input,
    /// The command starts running.
    Output {
        /// When it started.
        time: u64,
    },
    /// The command has ended.
    End {
        /// When it ended.
        time: u64,
        /// Its exit status, if the shell gave one.
        status: Option<i32>,
    },
    /// One row's share of an image.
    Image(ImageStrip),
}

/// The part of a placed image that lies on one row, from its mark's column rightwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageStrip {
    /// Which placement, in the terminal's image store.
    pub placement: u32,
    /// Which row of the placement.
    pub row: u16,
    /// The placement's column at which the strip starts.
    pub column: u16,
    /// The strip's width in cells.
    pub width: u16,
    /// Whether the strip stands in for text, so that erasing those cells cuts it.
    pub erasable: bool,
}
