//! Which characters share a cell, and how wide that cell is.
//!
//! These are the extended grapheme clusters of UAX #29, with two departures that a grid needs: a character
//! with no width always joins the cell before it, and ASCII always starts a cell.

use super::{Class, Properties};

/// Whether `next` belongs in the cell that holds `cluster`.
pub fn joins(cluster: &str, next: char) -> bool {
    use Class::*;
    let properties = Properties::of(next);
    let mut before = cluster.chars().rev().map(|character| Properties::of(character).class());
    let Some(last) = before.next().filter(|_| !next.is_ascii()) else { return false };
    match (last, properties.class()) {
        _ if properties.width() == 0 => true,
        (Control, _) | (_, Control) => false,
        (JamoL, JamoL | SyllableLv | SyllableLvt) | (JamoL | JamoV | SyllableLv, JamoV) => true,
        (_, Extend | SpacingMark) | (Prepend, _) | (Linker, Consonant) => true,
        (Extend | Joiner, Consonant) => {
            before.find(|class| !matches!(class, Extend | Joiner)) == Some(Linker)
        }
        (Joiner, Pictographic) => {
            before.find(|class| !matches!(class, Extend | NonJoiner | Linker)) == Some(Pictographic)
        }
        (Regional, Regional) => before.next() != Some(Regional),
        _ => false,
    }
}

/// The width of `cluster`, now `width` cells, once `next` has joined it.
pub fn joined_width(cluster: &str, width: usize, next: char) -> usize {
    let properties = Properties::of(next);
    let mut characters = cluster.chars();
    let variable_base = characters.next_back().map(Properties::of).filter(|base| base.is_variable());
    match (next, variable_base.map(Properties::width)) {
        ('\u{fe0f}', Some(1)) => 2,
        ('\u{fe0e}', Some(2)) if characters.next().is_none() => 1,
        _ if properties.width() > 0 || properties.is_spacing() => 2,
        _ => width,
    }
}

/// Splits text as the grid would, giving each cell's text and width.
pub fn clusters(mut text: &str) -> impl Iterator<Item = (&str, usize)> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let (mut end, mut width) =
            (first.len_utf8(), Properties::of(first).unclustered_width().max(Properties::of(first).width()));
        while let Some(next) = text[end..].chars().next().filter(|next| joins(&text[..end], *next)) {
            width = joined_width(&text[..end], width, next);
            end += next.len_utf8();
        }
        let cluster;
        (cluster, text) = text.split_at(end);
        Some((cluster, width))
    })
}

/// The cells that `text` takes on one row.
pub fn text_width(text: &str) -> usize {
    clusters(text).map(|(_, width)| width).sum()
}
