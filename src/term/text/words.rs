//! Words: those that a double click selects, and those that vi's motions step over.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::Passage;
use crate::grid::{Grid, Position};

/// How many rows a motion looks across for the next word.
const MOTION_ROWS: isize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Space,
    Punctuation,
    Word,
}

/// The cells that a double click at `position` selects: a word, a run of spaces, or one of `separators`.
pub fn word_at(grid: &Grid, position: Position, separators: &str) -> Range<Position> {
    let class = |character: char| match character {
        '\n' => Class::Punctuation,
        _ if character.is_whitespace() => Class::Space,
        _ if separators.contains(character) => Class::Punctuation,
        _ => Class::Word,
    };
    let passage = Passage::around(grid, position);
    let (before, after) = passage.text().split_at(passage.byte_at(position));
    let Some(first) = after.chars().next().filter(|first| *first != '\n') else { return position..position };
    if class(first) == Class::Punctuation {
        return passage.cells(before.len()..before.len() + 1);
    }
    let alike = |character| class(character) == class(first);
    let end = passage.text().len() - after.trim_start_matches(alike).len();
    passage.cells(before.trim_end_matches(alike).len()..end)
}

/// One of vi's word motions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordMotion {
    /// `w`: to the next start of a word.
    NextStart,
    /// `e`: to the next end of a word.
    NextEnd,
    /// `b`: to the previous start of a word.
    PreviousStart,
}

impl WordMotion {
    /// Where the motion leads from `position`. With `only_spaces`, punctuation does not end a word.
    pub fn apply(self, grid: &Grid, position: Position, only_spaces: bool) -> Option<Position> {
        let class = |cluster: &str| match cluster.chars().next() {
            Some(first) if first.is_whitespace() => Class::Space,
            Some(first) if only_spaces || first.is_alphanumeric() || first == '_' => Class::Word,
            _ => Class::Punctuation,
        };
        let range = match self {
            Self::PreviousStart => grid.step(position, -MOTION_ROWS)..position,
            _ => position..grid.step(position, MOTION_ROWS).max(position),
        };
        let passage = Passage::read(grid, range);
        let (text, here) = (passage.text(), passage.byte_at(position));
        let classed = |(byte, cluster)| (byte, class(cluster));
        let ahead =
            || text[here..].grapheme_indices(true).map(classed).map(|(byte, class)| (here + byte, class));
        let byte = match self {
            Self::NextStart => {
                let mut pairs = ahead().zip(ahead().skip(1));
                pairs.find(|(last, next)| next.1 != last.1 && next.1 != Class::Space).map(|(_, next)| next.0)
            }
            Self::NextEnd => far_end_of_word(ahead().skip(1)),
            Self::PreviousStart => far_end_of_word(text[..here].grapheme_indices(true).rev().map(classed)),
        }?;
        Some(passage.cells(byte..byte + 1).start)
    }
}

/// The last cluster of the first word among `clusters`.
fn far_end_of_word(clusters: impl Iterator<Item = (usize, Class)>) -> Option<usize> {
    let mut word = clusters.skip_while(|(_, class)| *class == Class::Space).peekable();
    let first = word.peek()?.1;
    word.take_while(|(_, class)| *class == first).last().map(|(byte, _)| byte)
}
