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

/// REP repeats at most this often: more than a row of the widest screen.
const MAX_REPEAT: usize = 8192;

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
    pub(super) fn print_text(&mut self, simd: impl Simd, codes: &[u32], len: usize) {
        let mut at = 0;
        while at < len {
            if self.cursor.charsets.is_plain() && self.starts_cell(Properties::of_code(codes[at])) {
                let mut batch = std::mem::take(&mut self.batch);
                let (count, run) = batch.lay_out(simd, &codes[at..], len - at);
                self.place(simd, run);
                self.batch = batch;
                at += count;
                self.last_printed = char::from_u32(codes[at - 1]);
            }
            if let Some(character) = codes[..len].get(at).and_then(|code| char::from_u32(*code)) {
                self.print_character(character);
            }
            at += 1;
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

    /// Writes `run`, which is not empty, at the cursor.
    #[inline(always)]
    fn place(&mut self, simd: impl Simd, run: Run<impl RunItem>) {
        let end = self.cursor.at.column + run.width();
        if end < self.margins.columns.end && !self.cursor.pending_wrap && !self.modes.contains(Modes::INSERT)
        {
            self.write_at_cursor(simd, run);
            self.cursor.at.column = end;
        } else {
            self.place_apart(simd, run);
        }
    }

    #[inline(always)]
    fn write_at_cursor(&mut self, simd: impl Simd, run: Run<impl RunItem>) {
        let Point { row, column } = self.cursor.at;
        self.screen.grid.row_mut(row).write(simd, column, run, self.cursor.pen, self.clock_seconds);
    }

    /// Keeps [`Self::place_wrapping`] out of the scanner's loop, whose registers it would take.
    #[inline(never)]
    fn place_apart(&mut self, simd: impl Simd, run: Run<impl RunItem>) {
        simd.vectorize(
            #[inline(always)]
            || self.place_wrapping(simd, run),
        );
    }

    /// Writes `run` at the cursor in any mode, wrapping as often as it takes.
    #[inline(always)]
    fn place_wrapping(&mut self, simd: impl Simd, mut run: Run<impl RunItem>) {
        // A wide character has met the last cell of a row.
        let mut no_room = false;
        while run.width() > 0 {
            let wraps = self.modes.contains(Modes::AUTO_WRAP);
            if wraps && (self.cursor.pending_wrap || no_room) {
                self.wrap(simd, self.cursor.at.column + usize::from(self.cursor.pending_wrap));
            }
            let (mut limit, column) = (self.right_limit(), self.cursor.at.column);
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
            self.write_at_cursor(simd, fitting);
            self.cursor.advance_to(column + fitting.width(), limit);
            run = rest;
        }
    }

    /// For the paths that have no vector instructions at hand. `cells` may be empty.
    fn place_cells(&mut self, cells: &[Cell]) {
        dispatch!(Level::new(), simd => self.place_apart(simd, cells.into()));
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
        if !starts_cell && let Some(span) = self.previous_character() {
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
