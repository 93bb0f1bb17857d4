//! Placing text.
//!
//! All of it goes through [`Terminal::place`], by the run. Only characters that may join a cluster, and text
//! under another character set, are looked at one by one.

use std::ops::Range;

use super::Modes;
use crate::grid::{Cell, Content, Point, Row, Run};
use crate::term::Terminal;
use crate::unicode::{self, Properties};

/// REP repeats at most this often: more than a row of the widest screen.
const MAX_REPEAT: usize = 8192;
/// Text is decoded into this many cells at a time.
const BATCH: usize = 256;

/// A run that can be cut where a row ends.
trait Divisible: Run {
    /// The longest start that fits `room` cells with no character cut, and the rest.
    fn divide(self, room: usize) -> (Self, Self);
}

impl Divisible for &[u8] {
    #[inline(always)]
    fn divide(self, room: usize) -> (Self, Self) {
        self.split_at(room.min(self.len()))
    }
}

impl Divisible for &[Cell] {
    #[inline(always)]
    fn divide(self, room: usize) -> (Self, Self) {
        self.split_at(room.min(self.len()) - usize::from(self.get(room) == Some(&Cell::WIDE_TAIL)))
    }
}

impl Terminal {
    #[inline(always)]
    pub(super) fn print_ascii(&mut self, text: &[u8]) {
        if self.cursor.charsets.is_plain() {
            self.last_printed = text.last().map(|byte| char::from(*byte));
            self.place(text);
        } else {
            text.iter().for_each(|byte| self.print_character(char::from(*byte)));
        }
    }

    #[inline(always)]
    pub(super) fn print_text(&mut self, text: &str) {
        let mut characters = text.chars();
        while !characters.as_str().is_empty() {
            let mut special = None;
            if self.cursor.charsets.is_plain()
                && self.last_printed.is_none_or(|last| Properties::of(last).is_plain())
            {
                let (mut cells, mut len) = ([Cell::BLANK; BATCH + 1], 0);
                while len < BATCH
                    && let Some(character) = characters.next()
                {
                    let properties = Properties::of(character);
                    if !properties.is_plain() {
                        special = Some(character);
                        break;
                    }
                    cells[len..len + 2].copy_from_slice(&[character.into(), Cell::WIDE_TAIL]);
                    len += properties.width();
                    self.last_printed = Some(character);
                }
                self.place(&cells[..len]);
            } else {
                special = characters.next();
            }
            if let Some(character) = special {
                self.print_character(character);
            }
        }
    }

    /// REP.
    pub(super) fn repeat(&mut self, count: usize) {
        if let Some(character) = self.last_printed.filter(|character| Properties::of(*character).is_plain()) {
            let cells = [character.into(), Cell::WIDE_TAIL];
            self.place_cells(&cells[..Properties::of(character).width()].repeat(count.min(MAX_REPEAT)));
        }
    }

    /// Writes `run` at the cursor, wrapping as often as it takes.
    #[inline(always)]
    fn place(&mut self, mut run: impl Divisible) {
        while run.width() > 0 {
            if self.cursor.pending_wrap && self.modes.contains(Modes::AUTO_WRAP) {
                self.wrap(self.cursor.at.column + 1);
            }
            let (mut limit, Point { row, column }) = (self.right_limit(), self.cursor.at);
            let (mut fitting, mut rest) = run.divide(limit - column);
            if fitting.width() == 0 {
                if self.make_room_for_wide() {
                    continue;
                }
                (fitting, rest) = run.divide(2);
                if self.size().columns > 1 {
                    // No row has room for it, and unlike on a screen of one column it would cover other text.
                    run = rest;
                    continue;
                }
                limit = 1;
            }
            if self.modes.contains(Modes::INSERT) {
                self.insert_characters(fitting.width());
            }
            self.screen.grid.row_mut(row).write(column, fitting, self.cursor.pen, self.clock_seconds);
            let end = column + fitting.width();
            (self.cursor.at.column, self.cursor.pending_wrap) = (end.min(limit - 1), end >= limit);
            run = rest;
        }
    }

    /// A copy of [`Self::place`] for the paths that are not worth inlining it into.
    #[inline(never)]
    fn place_cells(&mut self, cells: &[Cell]) {
        self.place(cells);
    }

    /// Goes on to the next row, after `len` cells of this one.
    #[inline(always)]
    fn wrap(&mut self, len: usize) {
        let row = self.cursor.at.row;
        // On the screen's last row, below the region, the text goes on in the same row.
        let moves = row + 1 < self.size().rows || row + 1 == self.margins.rows.end;
        if moves && self.is_full_width() {
            self.screen.grid.row_mut(row).wrap_after(len);
        }
        self.index();
        self.cursor.move_to_column(self.margins.columns.start);
    }

    /// With one cell left for a wide character, moves to where it fits, if there is such a place.
    #[cold]
    fn make_room_for_wide(&mut self) -> bool {
        let column = self.cursor.at.column;
        let possible = self.modes.contains(Modes::AUTO_WRAP) && self.margins.columns.len() >= 2;
        if possible {
            self.wrap(column);
        }
        possible
    }

    #[inline(never)]
    fn print_character(&mut self, character: char) {
        if character.is_control() {
            return;
        }
        let character = self.cursor.charsets.translate(character);
        let properties = Properties::of(character);
        let clustering = self.modes.contains(Modes::GRAPHEME_CLUSTERS);
        let follows_plain =
            self.last_printed.replace(character).is_none_or(|last| Properties::of(last).is_plain());
        let own_width = if clustering { properties.width() } else { properties.unclustered_width() };
        if let Some(span) = self.previous_character().filter(|_| !(follows_plain && properties.is_plain())) {
            let mut buffer = [0; 4];
            let cluster = self.grid().row(self.cursor.at.row).content(span.start).as_str(&mut buffer);
            if clustering && unicode::joins(cluster, character) {
                let width = unicode::joined_width(cluster, span.len(), character);
                return self.join(span, character, width);
            } else if own_width == 0 {
                return self.join(span.clone(), character, span.len());
            }
        }
        // A mark with nothing to join is dropped, unless it takes room of its own.
        let width = own_width.max(properties.unclustered_width());
        self.place_cells(&[character.into(), Cell::WIDE_TAIL][..width]);
    }

    /// The columns of the character that ends where the cursor will write next.
    fn previous_character(&self) -> Option<Range<usize>> {
        let Point { row, column } = self.cursor.at;
        let row = self.grid().row(row);
        let span = row.span((column + usize::from(self.cursor.pending_wrap)).checked_sub(1)?);
        (row.content(span.start) != Content::Blank).then_some(span)
    }

    /// Adds `character` to the cell at `span`, which is then `width` cells wide.
    fn join(&mut self, span: Range<usize>, character: char, width: usize) {
        let (limit, wraps) = (self.right_limit(), self.modes.contains(Modes::AUTO_WRAP));
        let fits_a_row = self.margins.columns.len() >= 2 || self.size().columns == 1;
        let row = self.screen.grid.row_mut(self.cursor.at.row);
        row.extend_cluster(span.start, character);
        if width == span.len() || (span.start + width > limit && !(wraps && fits_a_row)) {
            return;
        }
        // It is placed again, as if it had come at this width, which may take it to the next row.
        let mut lifted = Row::new(2);
        lifted.copy_cells(0, row, span.clone());
        lifted.set_width(0, width);
        row.erase(span.clone(), row.fill());
        row.trim();
        self.cursor.move_to_column(span.start);
        if self.modes.contains(Modes::INSERT) {
            self.delete_characters(span.len());
        }
        self.place_cells(&[' '.into(), Cell::WIDE_TAIL][..width]);
        if let Some(placed) = self.previous_character() {
            self.screen.grid.row_mut(self.cursor.at.row).copy_cells(placed.start, &lifted, 0..placed.len());
        }
    }
}
