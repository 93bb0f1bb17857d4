//! One row of cells: its planes, and how to read them.

mod clusters;
mod edit;
mod marks;
mod packed;
mod run;
mod write;

use std::ops::Range;

pub(super) use packed::PackedRow;
pub use run::{Run, RunItem};

use super::{Cell, Content, Extra, Flags, Mark, Pen, Position, Style};

/// Writing and packing go by chunks of this many cells, in vectors.
const CHUNK: usize = 32;
/// Past one chunk they go by strides of this many. Doing some cells twice, or in vain, costs less than the
/// mispredicted branch that would stop at the right chunk.
const STRIDE: usize = 4 * CHUNK;

/// A row of cells. It knows its used length, so clearing one costs little.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The text plane, with a stride of slack past the last column. Only `..len` has meaning. There, every
    /// wide tail directly follows a cell with text.
    cells: Vec<Cell>,
    /// The style plane, as long as `cells`. Only `..len` has meaning.
    styles: Vec<Style>,
    /// Cells in use. At most the columns, but for a wide character on a screen one column wide.
    len: usize,
    /// `styles[styled_end..]` is all default, so unstyled text leaves that plane alone.
    styled_end: usize,
    /// Has every bit that any cell in use has, apart from those of ASCII.
    cell_bits: u32,
    /// The style of the blank cells past `len`.
    fill: Style,
    /// The line goes on in the next row. A wrapped row is never empty.
    wrapped: bool,
    time: u32,
    /// Empty until needed, then as long as `cells`. Has meaning where the style has [`Flags::EXTRA`].
    extras: Vec<Extra>,
    /// The text that cluster cells refer to, among that of overwritten ones.
    clusters: String,
    /// In order of column.
    marks: Vec<Mark>,
}

impl Row {
    /// An empty row with room for `columns` cells.
    pub fn new(columns: usize) -> Self {
        let mut row = Self::default();
        row.reserve(columns);
        row
    }

    /// How many cells are in use. The rest are blank, in the style of [`Self::fill`].
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether no cell is in use.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The cells in use.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells[..self.len]
    }

    /// The styles of the cells in use.
    #[inline]
    pub fn styles(&self) -> &[Style] {
        &self.styles[..self.len]
    }

    /// The style of the cells past [`Self::len`]: at most a background.
    #[inline]
    pub fn fill(&self) -> Style {
        self.fill
    }

    /// Whether the line goes on in the next row.
    #[inline]
    pub fn wrapped(&self) -> bool {
        self.wrapped
    }

    /// When text was last written here, in Unix seconds; zero if never.
    pub fn time(&self) -> u32 {
        self.time
    }

    /// What is pinned to this row, in order of column.
    #[inline]
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// Where the next row starts, if this one starts at `start`.
    #[inline]
    pub fn next_start(&self, start: Position) -> Position {
        start.after_row(self.len, self.wrapped)
    }

    /// The cell at any column.
    #[inline]
    pub fn cell(&self, column: usize) -> Cell {
        if column < self.len { self.cells[column] } else { Cell::BLANK }
    }

    /// The text at any column.
    #[inline]
    pub fn content(&self, column: usize) -> Content<'_> {
        let cell = self.cell(column);
        match (cell.char(), cell.cluster_bytes()) {
            (Some(character), _) => Content::Char(character),
            (_, Some(bytes)) => Content::Cluster(&self.clusters[bytes]),
            _ if cell == Cell::WIDE_TAIL => Content::WideTail,
            _ => Content::Blank,
        }
    }

    /// The columns of the character that covers `column`: two for either half of a wide one.
    #[inline]
    pub fn span(&self, column: usize) -> Range<usize> {
        let start = column - usize::from(self.cell(column) == Cell::WIDE_TAIL);
        start..start + 1 + usize::from(self.cell(start + 1) == Cell::WIDE_TAIL)
    }

    /// The style at any column.
    #[inline]
    pub fn style(&self, column: usize) -> Style {
        if column < self.len { self.styles[column] } else { self.fill }
    }

    /// The underline colour and link at any column.
    #[inline]
    pub fn extra(&self, column: usize) -> Extra {
        if self.style(column).flags().contains(Flags::EXTRA) { self.extras[column] } else { Extra::default() }
    }

    /// The style and extra at any column.
    #[inline]
    pub fn pen(&self, column: usize) -> Pen {
        Pen { style: self.style(column), extra: self.extra(column) }
    }

    /// Whether every cell in use is blank or ASCII, so that columns and bytes of text agree. May say no
    /// of a row that once held other text.
    #[inline]
    pub fn is_ascii(&self) -> bool {
        self.cell_bits < 0x80
    }

    /// Appends the text of those of `columns` that are in use: blanks as spaces, a wide character once.
    pub fn push_text(&self, columns: Range<usize>, text: &mut String) {
        let columns = columns.start.min(self.len)..columns.end.min(self.len);
        if self.is_ascii() {
            let cells = self.cells.get(columns).unwrap_or_default();
            text.extend(cells.iter().map(|cell| char::from((cell.0 as u8 & 0x7f).max(b' '))));
        } else {
            columns.for_each(|column| text.push_str(self.content(column).as_str(&mut [0; 4])));
        }
    }

    /// The row's text, without trailing blanks.
    pub fn text(&self) -> String {
        let mut text = String::new();
        self.push_text(0..self.len, &mut text);
        text.truncate(text.trim_end_matches(' ').len());
        text
    }

    /// Panics if an invariant is broken.
    pub(super) fn check(&self, columns: usize) {
        assert!(self.len <= columns.max(2), "{} cells in {columns} columns", self.len);
        assert!(!(self.wrapped && self.is_empty()), "an empty row wraps");
        assert!(self.styles[self.styled_end..].iter().all(|style| *style == Style::DEFAULT));
        assert!(self.marks.is_sorted_by_key(|mark| mark.column));
        assert_eq!(self.fill, self.fill.erased());
        for (column, cell) in self.cells().iter().enumerate() {
            assert_eq!(cell.0 & !0x7f & !self.cell_bits, 0, "unnoted bits at {column}");
            let pen = self.pen(column);
            assert_eq!(pen, Pen::new(pen.style, pen.extra), "a stale extra at {column}");
            if self.content(column) == Content::WideTail {
                assert!(
                    column > 0 && self.cells[column - 1].0 > Cell::WIDE_TAIL.0,
                    "a lone tail at {column}"
                );
            }
        }
    }

    /// Makes room for `columns` cells.
    #[inline]
    fn reserve(&mut self, columns: usize) {
        let capacity = columns.max(2) + STRIDE;
        if self.cells.len() < capacity {
            self.cells.resize(capacity, Cell::BLANK);
            self.styles.resize(capacity, Style::DEFAULT);
            if !self.extras.is_empty() {
                self.extras.resize(capacity, Extra::default());
            }
        }
    }
}

impl PartialEq for Row {
    /// Equal rows look the same. Rows that look the same may differ in how they hold clusters.
    fn eq(&self, other: &Self) -> bool {
        let bytes = |row| {
            (bytemuck::cast_slice::<_, u8>(Self::cells(row)), bytemuck::cast_slice::<_, u8>(row.styles()))
        };
        (self.fill, self.wrapped, self.time) == (other.fill, other.wrapped, other.time)
            && bytes(self) == bytes(other)
            && self.clusters == other.clusters
            && self.marks == other.marks
            && (self.extras.is_empty()
                || (0..self.len).all(|column| self.extra(column) == other.extra(column)))
    }
}
