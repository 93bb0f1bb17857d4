//! Which characters share a cell, and how wide that cell is.
//!
//! These are the extended grapheme clusters of UAX #29, with three departures that a grid needs: a character
//! with no width joins the cell before it, ASCII always starts a cell, and a skin tone that follows no
//! emoji is a swatch of its own, as UTS #51 has it.

use super::{Class, Properties};

/// Whether `next` belongs in the cell that holds `cluster`.
pub fn joins(cluster: &str, next: char) -> bool {
    use Class::*;
    let properties = Properties::of(next);
    let mut before = cluster.chars().rev().map(|character| Properties::of(character).class());
    let Some(last) = before.next().filter(|_| !next.is_ascii()) else { return false };
    match (last, properties.class()) {
        _ if properties.width() == 0 => true,
        (_, Extend) if properties.width() == 2 => starts_with_emoji(cluster),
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

fn starts_with_emoji(cluster: &str) -> bool {
    cluster.starts_with(|first| Properties::of(first).class() == Class::Pictographic)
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use unicode_segmentation::UnicodeSegmentation;

    use super::*;

    #[test]
    fn clusters_have_their_widths() {
        for (text, width) in [
            ("e\u{301}", 1),
            ("中", 2),
            ("👩\u{200d}💻", 2),
            ("🏳\u{fe0f}\u{200d}🌈", 2),
            ("🇯🇵", 2),
            ("🇯", 2),
            ("☝🏽", 2),
            ("❤\u{fe0f}", 2),
            ("1\u{fe0f}\u{20e3}", 2),
            ("⌚\u{fe0e}", 1),
            ("😀\u{fe0e}", 2),
            ("a\u{fe0f}", 1),
            ("क्षि", 2),
            ("का", 2),
            ("ꦏ꧀", 1),
            ("\u{1100}\u{1161}\u{11a8}", 2),
            ("a\u{200b}", 1),
            ("〰\u{fe0e}", 1),
        ] {
            assert_eq!(clusters(text).collect::<Vec<_>>(), [(text, width)]);
        }
        assert_eq!(clusters("ကာ").collect::<Vec<_>>(), [("က", 1), ("ာ", 1)]);
        assert_eq!(clusters("a🏽🏽").collect::<Vec<_>>(), [("a", 1), ("🏽", 2), ("🏽", 2)]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        /// The alphabet has every class. The departures from UAX #29 are applied to the reference's result.
        #[test]
        fn boundaries_are_those_of_uax_29(
            text in "([aé中👩💻🇯🇵कषा्ำ가각\u{1100}\u{1161}\u{11a8}\u{301}\u{200c}\u{200d}\u{fe0f}\u{600}\u{1cf5}\u{ad}\u{16d63}]| 👩🏽){1,10}",
        ) {
            let starts_cell = |(at, character): &(usize, char)| {
                let is_boundary = text.grapheme_indices(true).any(|(start, _)| start == *at);
                *at == 0 || character.is_ascii() || (is_boundary && Properties::of(*character).width() > 0)
            };
            let expected: Vec<_> = text.char_indices().filter(starts_cell).map(|(at, _)| at).collect();
            let found: Vec<_> = clusters(&text).map(|(cluster, _)| cluster.as_ptr().addr() - text.as_ptr().addr()).collect();
            prop_assert_eq!(found, expected);
        }
    }
}
