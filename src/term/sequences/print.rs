//! Placing text.
//!
//! All of it goes through [`Terminal::place`], by the run. Only characters that may join a cluster, and text
//! under another character set, are looked at one by one.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::Modes;
use crate::grid::{Cell, Content, Point, Row, Run, RunItem};
use crate::term::Terminal;
use crate::unicode::{self, Properties};
use crate::vt::MAX_TEXT;

/// REP repeats at most this often: more than a row of the widest screen.
const MAX_REPEAT: usize = 8192;
/// Room for the most text that comes at once, all wide, with slack to read it by chunks.
const BATCH: usize = 3 * MAX_TEXT;

impl Terminal {
    #[inline(always)]
    pub(super) fn print_ascii(&mut self, simd: impl Simd, input: &[u8], len: usize) {
        if self.cursor.charsets.is_plain() {
            self.last_printed = Some(input[len - 1].into());
            self.place(simd, Run::new(input, len));
        } else {
            input[..len].iter().for_each(|byte| self.print_character(char::from(*byte)));
        }
    }

    #[inline(always)]
    pub(super) fn print_text(&mut self, simd: impl Simd, mut codes: &[u32]) {
        while let Some(first) = codes.first() {
            if self.cursor.charsets.is_plain() && self.starts_cell(Properties::of_code(*first)) {
                let mut cells = std::mem::take(&mut self.batch);
                let (count, width) = plain_cells(codes, &mut cells);
                self.place(simd, Run::new(&cells, width));
                self.batch = cells;
                if let Some(last) = codes.split_off(..count).and_then(<[u32]>::last) {
                    self.last_printed = char::from_u32(*last);
                }
            }
            if let Some(character) = codes.split_off_first().and_then(|code| char::from_u32(*code)) {
                self.print_character(character);
            }
        }
    }

    /// Whether `next` is plain, and cannot join the last character printed.
    #[inline(always)]
    fn starts_cell(&self, next: Properties) -> bool {
        next.is_plain() && self.last_printed.is_none_or(|last| !Properties::of(last).may_hold(next))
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
    fn place(&mut self, simd: impl Simd, mut run: Run<impl RunItem>) {
        // A wide character has met the last cell of a row.
        let mut no_room = false;
        while run.width() > 0 {
            let wraps = self.modes.contains(Modes::AUTO_WRAP);
            if wraps && (self.cursor.pending_wrap || no_room) {
                self.wrap(simd, self.cursor.at.column + usize::from(self.cursor.pending_wrap));
            }
            let (mut limit, Point { row, column }) = (self.right_limit(), self.cursor.at);
            let (mut fitting, mut rest) = run.divide(limit - column);
            no_room = fitting.width() == 0;
            if no_room {
                if wraps && self.margins.columns.len() >= 2 {
                    continue;
                }
                no_room = false;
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
            self.screen.grid.row_mut(row).write(simd, column, fitting, self.cursor.pen, self.clock_seconds);
            self.cursor.advance_to(column + fitting.width(), limit);
            run = rest;
        }
    }

    /// A copy of [`Self::place`] for the paths that are not worth inlining it into.
    #[inline(never)]
    fn place_cells(&mut self, cells: &[Cell]) {
        dispatch!(Level::new(), simd => self.place(simd, cells.into()));
    }

    /// Goes on to the next row, after `len` cells of this one.
    #[inline(always)]
    fn wrap(&mut self, simd: impl Simd, len: usize) {
        let row = self.cursor.at.row;
        // On the screen's last row, below the region, the text goes on in the same row.
        let moves = row + 1 < self.size().rows || row + 1 == self.margins.rows.end;
        if moves && self.is_full_width() {
            self.screen.grid.row_mut(row).wrap_after(len);
        }
        self.index_with(simd);
        self.cursor.move_to_column(self.margins.columns.start);
    }

    #[inline(never)]
    fn print_character(&mut self, character: char) {
        if character.is_control() {
            return;
        }
        let character = self.cursor.charsets.translate(character);
        let properties = Properties::of(character);
        let clustering = self.modes.contains(Modes::GRAPHEME_CLUSTERS);
        let starts_cell = self.starts_cell(properties);
        self.last_printed = Some(character);
        let own_width = if clustering { properties.width() } else { properties.unclustered_width() };
        if let Some(span) = self.previous_character().filter(|_| !starts_cell) {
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
        if span.start + width <= limit && !self.modes.contains(Modes::INSERT) {
            row.toggle_width(span.start);
            return self.cursor.advance_to(span.start + width, limit);
        }
        // It is placed again, as if it had come at this width: on the next row, or pushing other text along.
        let mut lifted = Row::new(2);
        lifted.copy_cells(0, row, span.clone());
        lifted.toggle_width(0);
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

/// Lays the plain characters at the start of `codes` out in `cells`, and returns their number and their width.
// Inlined, its variables would not stay in registers.
#[inline(never)]
fn plain_cells(codes: &[u32], cells: &mut Vec<Cell>) -> (usize, usize) {
    cells.resize(BATCH, Cell::BLANK);
    let cells = &mut cells[..BATCH];
    let mut width = 0;
    for (count, code) in codes.iter().enumerate() {
        let properties = Properties::of_code(*code);
        if !properties.is_plain() {
            return (count, width);
        }
        cells[width % (2 * MAX_TEXT)..][..2].copy_from_slice(&[Cell::from_code(*code), Cell::WIDE_TAIL]);
        width += properties.width();
    }
    (codes.len(), width)
}
