//! Rows and labels to placed glyphs.
//!
//! A row is cut into pieces that are shaped alone and cached: words of ASCII, where ligatures form; words
//! of a joining script; and single clusters. Most words skip both the shaper and the cache, because
//! `rules` shows that the font would leave them as they are.

mod ascii;
mod cache;
mod cluster;
mod flow;
mod line;
mod rules;
mod script;

use std::ops::Range;

use super::collection::{Collection, Pending};
use super::glyph::Picture;
use super::{FontStyle, Glyph, GlyphKey, Metrics, contain, drawn};
use crate::grid::Content;
use ascii::Ascii;
use cache::Cache;
use line::{Line, Text};

/// More than fits across any display.
const MAX_LABEL_BYTES: usize = 8192;

/// Which of the layouts a piece of text gets.
#[derive(Clone, Copy)]
enum Piece {
    Word,
    /// With whether a blank follows, into which an icon may spread.
    Cluster {
        columns: u8,
        spare: bool,
    },
    Joined {
        columns: u16,
    },
    Label,
}

pub struct Shaper {
    pub collection: Collection,
    pub metrics: Metrics,
    /// By [`FontStyle::index`], made on first use.
    ascii: [Option<Box<Ascii>>; 4],
    cache: Cache,
    /// The text of the piece in hand, and then its key in the cache.
    key: Vec<u8>,
}

impl Shaper {
    pub fn new(collection: Collection, metrics: Metrics) -> Self {
        let mut shaper =
            Self { collection, metrics, ascii: Default::default(), cache: Cache::default(), key: Vec::new() };
        // The first frame needs this, and fonts load while something else is being waited for.
        shaper.prepare(FontStyle::REGULAR);
        shaper
    }

    pub fn resize(&mut self, metrics: Metrics) {
        self.metrics = metrics;
        self.ascii = Default::default();
        self.cache = Cache::default();
        self.collection.renew_generation();
    }

    #[inline]
    fn prepare(&mut self, style: FontStyle) {
        self.ascii[style.index()]
            .get_or_insert_with(|| Ascii::new(&mut self.collection, style, &self.metrics));
    }

    pub fn text(&mut self, text: &str, style: FontStyle, glyphs: &mut Vec<Glyph>) -> usize {
        let text = Text::new(text, style);
        self.line(&text, None, glyphs);
        text.len()
    }

    pub fn line(&mut self, line: &impl Line, cursor: Option<usize>, glyphs: &mut Vec<Glyph>) {
        let length = line.len().min(u16::MAX.into());
        let cursor = cursor.map(|column| column - usize::from(line.is_tail(column) && column > 0));
        let mut column = 0;
        while column < length {
            // No piece reaches into or out of the cursor's cell.
            let limit = match cursor {
                Some(cursor) if cursor > column => cursor.min(length),
                Some(cursor) if cursor == column => column + 1,
                _ => length,
            };
            column = match line.ascii(column) {
                Some(b' ') => column + 1,
                Some(_) => self.word(line, column, limit, glyphs),
                None => self.other(line, column, limit, glyphs),
            };
        }
    }

    /// Shapes the word of ASCII that starts at `start`, and returns the column after it.
    #[inline]
    fn word(&mut self, line: &impl Line, start: usize, limit: usize, glyphs: &mut Vec<Glyph>) -> usize {
        let style = line.style(start);
        self.prepare(style);
        let Some(ascii) = &self.ascii[style.index()] else { return start + 1 };
        let first = glyphs.len();
        self.key.clear();
        self.key.push(b' ');
        let mut end = start;
        while end < limit
            && let Some(byte) = line.ascii(end)
            && let Some(glyph) = ascii.plain(byte)
            && line.style(end) == style
        {
            glyphs.push(Glyph { column: end as u16, ..glyph });
            self.key.push(byte);
            end += 1;
        }
        if end == start {
            return self.other(line, start, limit, glyphs);
        }
        // The font's rules may look at the spaces around a word.
        self.key.push(b' ');
        if ascii.may_change(&self.key) {
            glyphs.truncate(first);
            ascii.generalize(&mut self.key);
            self.piece(Piece::Word, style, start, glyphs);
            let Some(ascii) = &self.ascii[style.index()] else { return end };
            for glyph in &mut glyphs[first..] {
                ascii.restore(glyph, line.ascii(glyph.column.into()).unwrap_or(b' '));
            }
        }
        end
    }

    /// Shapes what is at `start` and is not a word of ASCII, and returns the column after it.
    #[inline]
    fn other(&mut self, line: &impl Line, start: usize, limit: usize, glyphs: &mut Vec<Glyph>) -> usize {
        let Some(first) = line.first_character(start) else { return start + 1 };
        let is_alone = matches!(line.content(start), Content::Char(_));
        if is_alone && drawn::is_symbol(first) {
            let key = GlyphKey::new(Picture::Symbol(first));
            glyphs.push(Glyph { key, column: start as u16, columns: 1, x: 0, y: 0 });
            return start + 1;
        }
        let style = line.style(start);
        let mut end = line.after(start);
        if let Some(script) = script::joining(first) {
            let joins = |column| line.first_character(column).and_then(script::joining) == Some(script);
            while end < limit && line.style(end) == style && joins(end) {
                end = line.after(end);
            }
            self.cells(line, start..end, Piece::Joined { columns: (end - start) as u16 }, glyphs);
            return end;
        }
        let columns = (end - start) as u8;
        let spare = columns == 1 && line.is_blank(end);
        let key =
            u32::from(first) << 8 | u32::from(columns << 3 | u8::from(spare) << 2 | style.index() as u8);
        if is_alone && let Some(glyph) = self.cache.character(key) {
            glyphs.push(Glyph { column: start as u16, ..glyph });
            return end;
        }
        let before = glyphs.len();
        self.cells(line, start..end, Piece::Cluster { columns, spare }, glyphs);
        if is_alone && let [glyph] = glyphs[before..] {
            self.cache.insert_character(key, glyph);
        }
        end
    }

    fn cells(&mut self, line: &impl Line, columns: Range<usize>, piece: Piece, glyphs: &mut Vec<Glyph>) {
        self.key.clear();
        for column in columns.clone() {
            self.key.extend(line.content(column).as_str(&mut [0; 4]).as_bytes());
        }
        self.piece(piece, line.style(columns.start), columns.start, glyphs);
    }

    pub fn label(&mut self, text: &str, style: FontStyle, max_width: f32, glyphs: &mut Vec<Glyph>) -> f32 {
        let text = &text[..text.floor_char_boundary(MAX_LABEL_BYTES)];
        let first = glyphs.len();
        let mut attempt = |text: &str, ending: &str| {
            glyphs.truncate(first);
            self.key.clear();
            self.key.extend(text.bytes().chain(ending.bytes()));
            self.piece(Piece::Label, style, 0, glyphs)
        };
        let width = attempt(text, "");
        // Allows for the rounding of a width that was measured and then handed back.
        let fits = |width: f32| width <= max_width + 0.5;
        if fits(width) {
            return width;
        }
        let mut end = 0;
        let starts = crate::unicode::clusters(text).map(|(cluster, _)| {
            end += cluster.len();
            end - cluster.len()
        });
        let prefixes: Vec<_> = starts.map(|start| text[..start].trim_end()).collect();
        match prefixes.partition_point(|prefix| fits(attempt(prefix, "…"))) {
            0 => attempt("", ""),
            count => attempt(prefixes[count - 1], "…"),
        }
    }

    /// Appends the glyphs of the text in `self.key`, from `column` on. Returns the width of a label.
    fn piece(&mut self, piece: Piece, style: FontStyle, column: usize, glyphs: &mut Vec<Glyph>) -> f32 {
        let length = self.key.len();
        let (kind, [low, high]) = match piece {
            Piece::Word => (0, [0, 0]),
            Piece::Cluster { columns, spare } => (1, [columns, spare.into()]),
            Piece::Joined { columns } => (2, columns.to_le_bytes()),
            Piece::Label => (3, [0, 0]),
        };
        self.key.extend([kind, style.index() as u8, low, high]);
        let moved = |glyph: &Glyph| Glyph { column: glyph.column.saturating_add(column as u16), ..*glyph };
        if let Some((known, width)) = self.cache.get(&self.key) {
            glyphs.extend(known.iter().map(moved));
            return width;
        }
        let text = String::from_utf8_lossy(&self.key[..length]);
        let (fonts, metrics) = (&mut self.collection, &self.metrics);
        let lay_out = || -> Result<_, Pending> {
            Ok(match piece {
                Piece::Word => (ascii::word(fonts, &text, style, metrics), 0.0),
                Piece::Cluster { columns, spare } => {
                    (cluster::place(fonts, &text, style, columns, spare, metrics)?, 0.0)
                }
                Piece::Joined { columns } => (flow::joined(fonts, &text, style, columns, metrics)?, 0.0),
                Piece::Label => flow::label(fonts, &text, style, metrics)?,
            })
        };
        match contain(lay_out).unwrap_or(Ok((Vec::new(), 0.0))) {
            Ok((placed, width)) => {
                self.cache.insert(&self.key, &placed, width);
                glyphs.extend(placed.iter().map(moved));
                width
            }
            Err(Pending) => metrics.span(crate::unicode::text_width(&text) as u32),
        }
    }
}
