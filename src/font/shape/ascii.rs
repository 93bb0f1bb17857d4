//! Words of ASCII, a character to a cell: where programming ligatures form.

use harfrust::Script;

use super::cluster::Placer;
use super::rules::Rules;
use crate::font::collection::Collection;
use crate::font::face::{Ink, Run, Shaped, Shaping};
use crate::font::{FontStyle, Glyph, Metrics, contain};

/// How one style's face draws ASCII.
pub struct Ascii {
    plain: [Option<Glyph>; 128],
    rules: Rules,
}

impl Ascii {
    #[cold]
    pub fn new(fonts: &mut Collection, style: FontStyle, metrics: &Metrics) -> Box<Self> {
        let id = fonts.styled(style);
        let face = &*fonts.face(id);
        let placer = Placer { face, id, metrics };
        let plain = |character: char| {
            let id =
                face.glyph(character).filter(|_| character.is_ascii_graphic() && face.draws(character))?;
            let shaped = Shaped { id, cluster: 0, advance: face.advance(id, metrics.size), x: 0.0, y: 0.0 };
            placer.letter(&[shaped], 1).pop()
        };
        let read = || Self {
            plain: std::array::from_fn(|byte| plain(char::from(byte as u8))),
            rules: face.scalable().map_or_else(Rules::none, Rules::new),
        };
        Box::new(contain(read).unwrap_or_else(|| Self { plain: [None; 128], rules: Rules::none() }))
    }

    /// The glyph that a character has where no rule applies. `None` for a space, and if the face lacks it.
    #[inline]
    pub fn plain(&self, byte: u8) -> Option<Glyph> {
        self.plain[usize::from(byte % 128)]
    }

    /// Whether shaping a word, given with a space at each end, could give other than its plain glyphs.
    #[inline]
    pub fn may_change(&self, word: &[u8]) -> bool {
        self.rules.may_apply(word)
    }

    /// Rewrites a word as the one that stands for all those that are shaped like it.
    pub fn generalize(&self, word: &mut [u8]) {
        word.iter_mut().for_each(|byte| *byte = self.rules.stand_in(*byte));
    }

    /// Undoes [`Self::generalize`] for a glyph of the shaped word, whose cell really holds `byte`.
    #[inline]
    pub fn restore(&self, glyph: &mut Glyph, byte: u8) {
        if glyph.columns == 1
            && self.rules.stand_in(byte) != byte
            && let Some(plain) = self.plain(byte)
        {
            *glyph = Glyph { column: glyph.column, ..plain };
        }
    }
}

/// Shapes a word, given with a space at each end.
pub fn word(fonts: &mut Collection, text: &str, style: FontStyle, metrics: &Metrics) -> Vec<Glyph> {
    let id = fonts.styled(style);
    let face = fonts.face(id);
    let run = Run { text, script: Some(Script::LATIN), right_to_left: false, shaping: Shaping::Cells };
    let shaped = face.shape(run, metrics.size);
    let placer = Placer { face, id, metrics };
    let length = text.len() - 2;

    let mut glyphs = Vec::with_capacity(length);
    let mut clusters = shaped.chunk_by(|a, b| a.cluster == b.cluster).peekable();
    while let Some(cluster) = clusters.next() {
        let offset = cluster[0].cluster;
        let start = offset.saturating_sub(1);
        let end = clusters.peek().map_or(length, |next| next[0].cluster.saturating_sub(1).min(length));
        if start >= end {
            continue;
        }
        let mut placed = placer.letter(cluster, (end - start) as u16);
        for glyph in &mut placed {
            glyph.column = start as u16;
        }
        if let ([shaped], [glyph]) = (cluster, &mut placed[..])
            && face.glyph(text.as_bytes()[offset].into()) != Some(shaped.id)
        {
            let Some(ink) = face.ink(shaped.id, metrics.size) else { continue };
            widen(glyph, shaped, ink, length, metrics);
        }
        glyphs.append(&mut placed);
    }
    glyphs
}

/// Most programming fonts make a ligature of empty glyphs and one that reaches back over them. This gives
/// such a glyph all the cells that it covers, so that each can colour its part, and centres it on them.
fn widen(glyph: &mut Glyph, shaped: &Shaped, ink: Ink, length: usize, metrics: &Metrics) {
    if glyph.columns > 1 || shaped.advance <= 0.0 {
        return;
    }
    // Less than this much of a cell is mere overhang.
    let cells = |reach: f32| (reach / shaped.advance - 0.3).ceil().max(0.0) as u16;
    let before = cells(-ink.left).min(glyph.column);
    let after = cells(ink.left + ink.width - shaped.advance).min(length as u16 - glyph.column - 1);
    let slack = metrics.span(1_u8) - shaped.advance;
    glyph.column -= before;
    glyph.columns += before + after;
    glyph.x += (metrics.span(before) + slack * (f32::from(after) - f32::from(before)) / 2.0).round() as i16;
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed, TestRunner};

    use super::*;
    use crate::config;
    use crate::font::shape::Shaper;

    fn fonts(family: Option<&str>, features: &[&str]) -> (Collection, Metrics) {
        let features = features.iter().map(ToString::to_string).collect();
        let config = config::Font { family: family.map(Into::into), features, ..Default::default() };
        let fonts = Collection::new(&config);
        assert_eq!(fonts.problems(), [""; 0]);
        let metrics = Metrics::new(fonts.primary(), &config, 11.0, 1.0);
        (fonts, metrics)
    }

    #[test]
    fn the_short_cuts_equal_the_shaper() {
        let cases: [(_, &[_]); 5] = [
            (None, &[]),
            (None, &["zero", "ss02", "-calt"]),
            (Some("DejaVu Sans Mono"), &[]),
            (Some("DejaVu Serif"), &["dlig"]),
            (Some("Noto Sans"), &["frac"]),
        ];
        for (family, features) in cases {
            let (fonts, metrics) = fonts(family, features);
            let shaper = RefCell::new(Shaper::new(fonts, metrics));
            for style in [FontStyle::REGULAR, FontStyle { bold: true, italic: true }] {
                let config = Config {
                    cases: 1500,
                    rng_seed: RngSeed::Fixed(4),
                    failure_persistence: None,
                    ..Config::default()
                };
                let check = |text: String| {
                    let (mut shaper, mut quick) = (shaper.borrow_mut(), Vec::new());
                    shaper.text(&text, style, &mut quick);
                    let shaped = word(&mut shaper.collection, &format!(" {text} "), style, &metrics);
                    prop_assert_eq!(quick, shaped, "{:?}", family);
                    Ok(())
                };
                TestRunner::new(config)
                    .run(
                        &"[!-~]{1,8}|[-=<>!:/*.|&+#_07AQbxfil]{1,7}|[-=<>:/(\\[]{1,3}[0-z][-=<>:/)]{1,3}",
                        check,
                    )
                    .unwrap();
            }
        }
    }

    #[test]
    fn ordinary_words_skip_the_shaper() {
        for family in [None, Some("DejaVu Sans Mono")] {
            let (mut fonts, metrics) = fonts(family, &[]);
            let ascii = Ascii::new(&mut fonts, FontStyle::REGULAR, &metrics);
            for word in [" Compiling ", " src/main.rs ", " user_id=42, ", " well-known ", " v1.2.3 "] {
                assert!(!ascii.may_change(word.as_bytes()), "{word} in {family:?}");
            }
        }
    }

    #[test]
    fn all_times_of_day_share_an_entry_in_the_cache() {
        let (mut fonts, metrics) = fonts(None, &[]);
        let ascii = Ascii::new(&mut fonts, FontStyle::REGULAR, &metrics);
        let mut times = [*b" 12:34:56 ", *b" 21:47:39 "];
        times.iter_mut().for_each(|time| ascii.generalize(time));
        assert_eq!(times[0], times[1]);
    }
}
