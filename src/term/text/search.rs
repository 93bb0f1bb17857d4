//! Searching all of a grid in short steps, while its text changes.
//!
//! The text is cut into slices, and only each slice's count of matches is kept: memory does not depend on
//! how many there are. A step copies one slice under the terminal's lock, and matches it outside.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Passage, Pattern};
use crate::grid::{Grid, Position};

/// About a tenth of a millisecond of copying.
const SLICE_CELLS: usize = 64 << 10;

/// Which way to look for the next match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Up, into history.
    Older,
    /// Down.
    Newer,
}

impl Direction {
    /// The other way.
    pub fn reversed(self) -> Self {
        if self == Self::Older { Self::Newer } else { Self::Older }
    }
}

#[derive(Debug)]
struct Slice {
    range: Range<Position>,
    /// How many matches start in `range`, once that is known.
    count: Option<usize>,
}

/// A request for the nearest match that starts before `from`, or else at or after it.
#[derive(Clone, Copy, Debug)]
struct Seek {
    from: Position,
    direction: Direction,
    wrapped: bool,
    /// How many matches to pass over.
    skip: usize,
}

/// A search in progress.
#[derive(Debug)]
pub struct Search {
    pattern: Pattern,
    /// They tile the grid. All but the last lie in history, whose text does not change.
    slices: VecDeque<Slice>,
    /// The slices from this index on are counted.
    counted_from: usize,
    seek: Option<Seek>,
    /// The current match, and how many of its slice's come after it.
    current: Option<(Range<Position>, usize)>,
}

impl Search {
    /// A search for `pattern` that has read nothing yet.
    pub fn new(pattern: Pattern, grid: &Grid) -> Self {
        let mut search =
            Self { pattern, slices: VecDeque::new(), counted_from: 0, seek: None, current: None };
        search.follow(grid);
        search
    }

    /// What is searched for.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// Takes note of new, changed and discarded text.
    pub fn follow(&mut self, grid: &Grid) {
        let start = grid.start();
        self.slices.pop_back();
        while self.slices.pop_back_if(|slice| slice.range.end > grid.screen_start()).is_some() {}
        while self.slices.pop_front_if(|slice| slice.range.end <= start).is_some() {}
        if let Some(first) = self.slices.front_mut().filter(|first| first.range.start != start) {
            *first = Slice { range: start..first.range.end, count: None };
        }
        let mut from = self.slices.back().map_or(start, |slice| slice.range.end);
        let rows = SLICE_CELLS.div_ceil(grid.size().columns);
        // A match may run on from history into the screen, so the last slice starts well above that.
        let last_cut = grid.history_len().saturating_sub(rows / 8);
        for row in (grid.history_above(from) + rows..last_cut).step_by(rows) {
            let end = grid.history_position(row);
            self.slices.push_back(Slice { range: std::mem::replace(&mut from, end)..end, count: None });
        }
        self.slices.push_back(Slice { range: from..grid.end(), count: None });
        self.counted_from = self.slices.len();
        self.current.take_if(|(cells, _)| cells.start < start);
    }

    /// Asks for the nearest match that starts past `from`, going round the end, to become the current one.
    pub fn seek(&mut self, from: Position, direction: Direction) {
        let from = from.plus(usize::from(direction == Direction::Newer));
        self.seek = Some(Seek { from, direction, wrapped: false, skip: 0 });
    }

    /// Asks for the match after the current one, or after `origin` if there is none.
    pub fn seek_next(&mut self, direction: Direction, origin: Position) {
        match &mut self.seek {
            // Keys can come faster than matches are found.
            Some(seek) if seek.direction == direction => seek.skip += 1,
            _ => self.seek(self.current().map_or(origin, |cells| cells.start), direction),
        }
    }

    /// Whether there is nothing left for [`Self::step`] to do.
    pub fn is_done(&self) -> bool {
        self.seek.is_none() && self.counted_from == 0
    }

    /// Examines one slice, which `read` fetches with [`Passage::read`]. Returns the match that a
    /// [`Self::seek`] asked for, at the step that finds it.
    pub fn step(&mut self, read: impl FnOnce(Range<Position>) -> Passage) -> Option<Range<Position>> {
        if let Some(seek) = self.seek.take() {
            return self.advance(seek, read);
        }
        let uncounted = self.slices.range(..self.counted_from).rposition(|slice| slice.count.is_none());
        self.counted_from = uncounted.unwrap_or(0);
        let index = uncounted?;
        self.examine(index, &read(self.slices[index].range.clone()));
        None
    }

    fn advance(
        &mut self,
        seek: Seek,
        read: impl FnOnce(Range<Position>) -> Passage,
    ) -> Option<Range<Position>> {
        let Seek { from, direction, wrapped, skip } = seek;
        let ahead = match direction {
            Direction::Older => Position::default()..from,
            Direction::Newer => from..Position::line_start(u64::MAX),
        };
        let promising = |slice: &Slice| {
            slice.count != Some(0) && slice.range.start < ahead.end && slice.range.end > ahead.start
        };
        let index = match direction {
            Direction::Older => self.slices.iter().rposition(promising),
            Direction::Newer => self.slices.iter().position(promising),
        };
        let Some(index) = index else {
            let from = Position::line_start(if direction == Direction::Older { u64::MAX } else { 0 });
            self.seek = (!wrapped).then_some(Seek { from, wrapped: true, ..seek });
            self.current.take_if(|_| wrapped);
            return None;
        };
        let range = self.slices[index].range.clone();
        let passage = read(range.clone());
        let matches = self.examine(index, &passage);
        let newest_first = matches.into_iter().rev().map(|bytes| passage.cells(bytes)).enumerate();
        let mut candidates = newest_first.filter(|(_, cells)| ahead.contains(&cells.start));
        let found = if direction == Direction::Older { candidates.next() } else { candidates.next_back() };
        let Some((later, cells)) = found else {
            self.seek = Some(match direction {
                Direction::Older => Seek { from: range.start, ..seek },
                Direction::Newer => Seek { from: range.end, ..seek },
            });
            return None;
        };
        self.current = Some((cells.clone(), later));
        if let Some(skip) = skip.checked_sub(1) {
            self.seek(cells.start, direction);
            self.seek = self.seek.map(|seek| Seek { skip, ..seek });
        }
        Some(cells)
    }

    /// Counts the matches that start in a slice, and returns their bytes in `passage`.
    fn examine(&mut self, index: usize, passage: &Passage) -> Vec<Range<usize>> {
        let slice = &mut self.slices[index];
        let own = passage.byte_at(slice.range.start)..passage.byte_at(slice.range.end);
        let matches: Vec<_> =
            self.pattern.find_bytes(passage).filter(|bytes| own.contains(&bytes.start)).collect();
        slice.count = Some(matches.len());
        if let Some((cells, _)) = self.current.take_if(|(cells, _)| slice.range.contains(&cells.start)) {
            let start = passage.byte_at(cells.start);
            let later = matches.iter().rev().position(|bytes| bytes.start == start);
            self.current = later.map(|later| (cells, later));
        }
        matches
    }

    /// The cells of the current match.
    pub fn current(&self) -> Option<&Range<Position>> {
        self.current.as_ref().map(|(cells, _)| cells)
    }

    /// The current match's number, counting from 1 at the newest.
    pub fn current_number(&self) -> Option<usize> {
        let (cells, later) = self.current.as_ref()?;
        let newer = self.slices.iter().rev().take_while(|slice| slice.range.start > cells.start);
        Some(1 + later + newer.filter_map(|slice| slice.count).sum::<usize>())
    }

    /// How many matches have been found so far.
    pub fn count(&self) -> usize {
        self.slices.iter().filter_map(|slice| slice.count).sum()
    }
}
