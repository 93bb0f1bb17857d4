//! Copy mode: a cursor of the user's own, which moves and selects with vi's keys.

use std::ops::ControlFlow;

use super::select::{End, Selector, Unit};
use super::view::View;
use crate::grid::{Grid, Position, Row};
use crate::input::{Key, KeyEvent, Modifiers, NamedKey};
use crate::render::Cursor;
use crate::term::text::{Direction, Passage, WordMotion};
use crate::term::{CursorShape, Scroll, Terminal};
use crate::ui::field::{control_letter, is_cancel, typed_text};

/// Keeps a stray run of digits from holding the terminal's lock.
const LARGEST_COUNT: usize = 999;

/// What a key asks of the pane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Stay,
    Leave,
    /// Copy the selection and leave.
    Yank,
    Search(Direction),
    /// Go to the next match, against the search's direction if true.
    NextMatch(bool),
}

#[derive(Debug)]
pub struct CopyMode {
    cursor: Position,
    /// The column that vertical motions aim for, across shorter rows.
    goal: Option<usize>,
    /// Where the selection began.
    visual: Option<(Unit, Position)>,
    count: usize,
    /// The first key of a two-key command.
    prefix: Option<char>,
    /// The last of `f`, `F`, `t` and `T`, with its character.
    last_find: Option<(char, char)>,
}

impl CopyMode {
    /// Starts at the terminal's cursor, or at the bottom of a view that is scrolled back.
    pub fn new(terminal: &Terminal) -> Self {
        let bottom = terminal.step_shown(terminal.view_top(), terminal.size().rows as isize - 1);
        let cursor = if terminal.is_scrolled_back() { bottom } else { terminal.cursor_position() };
        Self { cursor, goal: None, visual: None, count: 0, prefix: None, last_find: None }
    }

    pub fn position(&self) -> Position {
        self.cursor
    }

    pub fn name(&self) -> &'static str {
        match self.visual {
            None => "COPY",
            Some((Unit::Line, _)) => "VISUAL LINE",
            Some((Unit::Block, _)) => "VISUAL BLOCK",
            Some(_) => "VISUAL",
        }
    }

    pub fn cursor(&self, view: &View) -> Cursor {
        view.snapshot.point_of(self.cursor).map_or(Cursor::Hidden, |point| {
            let column = point.column.min(view.snapshot.size.columns - 1);
            Cursor::At { row: point.row, column, shape: CursorShape::Block }
        })
    }

    pub fn key(&mut self, event: &KeyEvent, terminal: &mut Terminal, selector: &mut Selector) -> Outcome {
        self.cursor = self.cursor.clamp(terminal.grid().start(), terminal.grid().end());
        if is_cancel(event) {
            let was_busy = self.prefix.take().is_some() || std::mem::take(&mut self.count) > 0;
            if !was_busy && self.visual.take().is_none() {
                return Outcome::Leave;
            }
            self.place(self.cursor, terminal, selector);
            return Outcome::Stay;
        }
        let is_argument = self.prefix.is_some_and(|prefix| "fFtT".contains(prefix));
        let key =
            if is_argument { typed_text(event).and_then(|text| text.chars().next()) } else { vi_key(event) };
        let Some(key) = key else { return Outcome::Stay };
        if let Some(digit) = key.to_digit(10).filter(|digit| !is_argument && (*digit > 0 || self.count > 0)) {
            self.count = (self.count * 10 + digit as usize).min(LARGEST_COUNT);
            return Outcome::Stay;
        }
        let outcome = self.command(key, terminal, selector.selection().is_some());
        if self.prefix.is_none() {
            self.count = 0;
        }
        // What the mouse has selected is still there to yank.
        if outcome != Outcome::Yank || self.visual.is_some() {
            self.settle(terminal, selector);
        }
        outcome
    }

    fn command(&mut self, key: char, terminal: &mut Terminal, has_selection: bool) -> Outcome {
        match (self.prefix.take(), key) {
            (Some(find @ ('f' | 'F' | 't' | 'T')), _) => {
                self.last_find = Some((find, key));
                self.repeat(';', terminal);
            }
            (Some('g'), 'g') => self.cursor = terminal.grid().start(),
            (Some('y'), 'y') | (None, 'Y') => {
                self.visual = Some((Unit::Line, self.visual.map_or(self.cursor, |(_, anchor)| anchor)));
                return Outcome::Yank;
            }
            (Some(_), _) => {}
            (None, 'y' | '\r') if has_selection => return Outcome::Yank,
            (None, 'f' | 'F' | 't' | 'T' | 'g' | 'y') => self.prefix = Some(key),
            (None, 'q' | 'i' | '\r') => return Outcome::Leave,
            (None, '/') => return Outcome::Search(Direction::Newer),
            (None, '?') => return Outcome::Search(Direction::Older),
            (None, 'n' | 'N') => return Outcome::NextMatch(key == 'N'),
            (None, 'v' | ' ') => self.toggle_visual(Unit::Cell),
            (None, 'V') => self.toggle_visual(Unit::Line),
            (None, CTRL_V) => self.toggle_visual(Unit::Block),
            (None, 'o') if let Some((_, anchor)) = &mut self.visual => {
                std::mem::swap(anchor, &mut self.cursor)
            }
            (None, _) => self.repeat(key, terminal),
        }
        Outcome::Stay
    }

    fn toggle_visual(&mut self, unit: Unit) {
        self.visual = match self.visual {
            Some((former, _)) if former == unit => None,
            former => Some((unit, former.map_or(self.cursor, |(_, anchor)| anchor))),
        };
    }

    /// Makes the motion of `key` as many times as the count says.
    fn repeat(&mut self, key: char, terminal: &mut Terminal) {
        let (count, page) = (self.count.max(1) as isize, terminal.size().rows as isize);
        let (rows, scrolls) = match key {
            'j' => (count, false),
            'k' => (-count, false),
            CTRL_E => (count, true),
            CTRL_Y => (-count, true),
            CTRL_D => ((page + 1) / 2, true),
            CTRL_U => (-(page + 1) / 2, true),
            CTRL_F => (page * count, true),
            CTRL_B => (-page * count, true),
            _ => {
                self.goal = None;
                for _ in 0..count {
                    self.cursor = self.motion(key, terminal).unwrap_or(self.cursor);
                }
                return;
            }
        };
        let column = self.cursor.offset.saturating_sub(terminal.grid().step(self.cursor, 0).offset);
        let goal = *self.goal.get_or_insert(column);
        let (start, row) = row_at(terminal.grid(), terminal.step_shown(self.cursor, rows));
        let last = if row.wrapped() { row.len() } else { terminal.size().columns } - 1;
        self.cursor = start.plus(row.span(goal.min(last)).start);
        if scrolls {
            terminal.scroll_view(Scroll::Rows(rows));
        }
    }

    fn motion(&self, key: char, terminal: &Terminal) -> Option<Position> {
        let (grid, here) = (terminal.grid(), self.cursor);
        let in_view = |row: usize| Some(terminal.step_shown(terminal.view_top(), row as isize));
        match key {
            'h' => {
                let left = Position { offset: here.offset.checked_sub(1)?, ..here };
                let (start, row) = row_at(grid, left);
                Some(start.plus(row.span(left.offset.checked_sub(start.offset)?).start))
            }
            'l' => {
                let (start, row) = row_at(grid, here);
                let column = row.span(here.offset.checked_sub(start.offset)?).end;
                (row.wrapped() || column < terminal.size().columns).then(|| start.plus(column))
            }
            'w' | 'W' => WordMotion::NextStart.apply(grid, here, key == 'W'),
            'e' | 'E' => WordMotion::NextEnd.apply(grid, here, key == 'E'),
            'b' | 'B' => WordMotion::PreviousStart.apply(grid, here, key == 'B'),
            '0' => Some(Position::line_start(here.line).max(grid.start())),
            '^' => in_line(grid, Position::line_start(here.line), |line, _| line.find(|c| c != ' ')),
            '$' => in_line(grid, here.plus(usize::MAX), |line, _| line.len().checked_sub(1)),
            'G' => Some(grid.step(terminal.cursor_position(), 0)),
            'H' => in_view(0),
            'M' => in_view((terminal.size().rows - 1) / 2),
            'L' => in_view(terminal.size().rows - 1),
            '[' => terminal.prompts(grid.start()..here).next_back(),
            ']' => terminal.prompts(here.plus(1)..grid.end()).next(),
            '%' => in_line(grid, here, matching_bracket),
            ';' | ',' => {
                let (find, wanted) = self.last_find?;
                let (forwards, stops_short) = (find.is_lowercase() == (key == ';'), "tT".contains(find));
                in_line(grid, here, |line, byte| find_character(line, byte, wanted, forwards, stops_short))
            }
            _ => None,
        }
    }

    /// Puts the cursor at `position`, as a click or a search does.
    pub fn place(&mut self, position: Position, terminal: &mut Terminal, selector: &mut Selector) {
        (self.cursor, self.goal) = (position, None);
        self.settle(terminal, selector);
    }

    /// Scrolls as little as it takes to show the cursor, and selects up to it.
    fn settle(&self, terminal: &mut Terminal, selector: &mut Selector) {
        terminal.unfold(self.cursor.line);
        let highest = terminal.step_shown(self.cursor, 1 - terminal.size().rows as isize);
        let top = terminal.view_top().clamp(highest, self.cursor.max(highest));
        if top != terminal.view_top() {
            terminal.scroll_view(Scroll::To(top));
        }
        selector.clear();
        if let Some((unit, anchor)) = self.visual {
            selector.begin(unit, End::under_cursor(anchor, unit, terminal.grid()));
            selector.extend(&End::under_cursor(self.cursor, unit, terminal.grid()));
        }
    }
}

const CTRL_B: char = '\x02';
const CTRL_D: char = '\x04';
const CTRL_E: char = '\x05';
const CTRL_F: char = '\x06';
const CTRL_U: char = '\x15';
const CTRL_V: char = '\x16';
const CTRL_Y: char = '\x19';

/// The character that vi would read for a key. Letters of other scripts count as the Latin ones in their place.
fn vi_key(event: &KeyEvent) -> Option<char> {
    let Key::Named(named) = event.key else {
        if let Some(letter) = control_letter(event) {
            return letter.is_ascii_lowercase().then(|| char::from(letter as u8 & 0x1f));
        }
        let typed = typed_text(event)?.chars().next()?;
        let shifted = event.modifiers.contains(Modifiers::SHIFT);
        let latin = event.base.map(|base| if shifted { base.to_ascii_uppercase() } else { base });
        return if typed.is_ascii() { Some(typed) } else { latin };
    };
    Some(match named {
        NamedKey::Left | NamedKey::Backspace => 'h',
        NamedKey::Down => 'j',
        NamedKey::Up => 'k',
        NamedKey::Right => 'l',
        NamedKey::Home => '0',
        NamedKey::End => '$',
        NamedKey::PageUp => CTRL_B,
        NamedKey::PageDown => CTRL_F,
        NamedKey::Enter => '\r',
        _ => return None,
    })
}

/// A copy of the row that holds `position`, and where it starts.
fn row_at(grid: &Grid, position: Position) -> (Position, Row) {
    let mut found = (position, Row::default());
    grid.rows_from(position, |start, row| {
        found = (start, row.clone());
        ControlFlow::Break(())
    });
    found
}

/// Where `find` leads, given the text of `position`'s line and the byte of that at `position`.
fn in_line(
    grid: &Grid,
    position: Position,
    find: impl FnOnce(&str, usize) -> Option<usize>,
) -> Option<Position> {
    let passage = Passage::around(grid, position);
    let line = passage.lines().next()?.1;
    let byte = find(line, passage.byte_at(position).min(line.len()))?;
    Some(passage.cells(byte..byte + 1).start)
}

fn find_character(line: &str, from: usize, wanted: char, forwards: bool, stops_short: bool) -> Option<usize> {
    if forwards {
        let mut ahead = line[from..].char_indices().skip(1 + usize::from(stops_short));
        ahead
            .find(|(_, character)| *character == wanted)
            .map(|(byte, _)| from + byte - usize::from(stops_short))
    } else {
        let mut behind = line[..from].char_indices().rev().skip(usize::from(stops_short));
        let found = behind.find(|(_, character)| *character == wanted)?.0;
        Some(found + if stops_short { wanted.len_utf8() } else { 0 })
    }
}

/// The partner of the first bracket at or after `from`.
fn matching_bracket(line: &str, from: usize) -> Option<usize> {
    const BRACKETS: &[u8] = b"()[]{}";
    let bytes = line.as_bytes();
    let (start, kind) =
        (from..bytes.len()).find_map(|byte| Some((byte, memchr::memchr(bytes[byte], BRACKETS)?)))?;
    let mut depth = 0;
    let closes = |byte: &usize| {
        depth += i32::from(bytes[*byte] == BRACKETS[kind]) - i32::from(bytes[*byte] == BRACKETS[kind ^ 1]);
        depth == 0
    };
    if kind.is_multiple_of(2) { (start..bytes.len()).find(closes) } else { (0..=start).rfind(closes) }
}
