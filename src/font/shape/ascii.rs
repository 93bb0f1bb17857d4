//! Words of ASCII, a character to a cell: where programming ligatures form.

use harfrust::Script;

use super::cluster::Placer;
use super::rules::Rules;
use crate::font::collection::Collection;
use crate::font::face::{Run, Shaped, Shaping};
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
            let id = face.glyph(character).filter(|_| character.is_ascii_graphic())?;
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
            widen(glyph, shaped, length, &placer);
        }
        glyphs.append(&mut placed);
    }
    glyphs
}

/// Most programming fonts make a ligature of empty glyphs and one that reaches back over them. This gives
/// such a glyph all the cells that it covers, so that each can colour its part, and centres it on them.
fn widen(glyph: &mut Glyph, shaped: &Shaped, length: usize, placer: &Placer) {
    let Some(ink) = placer.face.ink(shaped.id, placer.metrics.size) else { return };
    if glyph.columns > 1 || shaped.advance <= 0.0 {
        return;
    }
    // Less than this much of a cell is mere overhang.
    let cells = |reach: f32| (reach / shaped.advance - 0.3).ceil().max(0.0) as u16;
    let before = cells(-ink.left).min(glyph.column);
    let after = cells(ink.left + ink.width - shaped.advance).min(length as u16 - glyph.column - 1);
    let slack = placer.metrics.span(1_u8) - shaped.advance;
    glyph.column -= before;
    glyph.columns += before + after;
    glyph.x +=
        (placer.metrics.span(before) + slack * (f32::from(after) - f32::from(before)) / 2.0).round() as i16;
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed, TestRunner};

    use super::*;
    use crate::config;

    fn fonts(family: Option<&str>, features: &[&str]) -> (Collection, Metrics) {
        let features = features.iter().map(ToString::to_string).collect();
        let config = config::Font { family: family.map(Into::into), features, ..Default::default() };
        let fonts = Collection::new(&config);
        assert_eq!(fonts.problems(), [""; 0]);
        let metrics = Metrics::new(fonts.primary(), &config, 11.0, 1.0);
        (fonts, metrics)
    }

    #[test]
    fn skipping_the_shaper_changes_nothing() {
        let cases: [(_, &[_]); 5] = [
            (None, &[]),
            (None, &["zero", "ss02", "-calt"]),
            (Some("DejaVu Sans Mono"), &[]),
            (Some("DejaVu Serif"), &["dlig"]),
            (Some("Noto Sans"), &["frac"]),
        ];
        for (family, features) in cases {
            let (fonts, metrics) = fonts(family, features);
            let fonts = std::cell::RefCell::new(fonts);
            for style in [FontStyle::REGULAR, FontStyle { bold: true, italic: true }] {
                let ascii = Ascii::new(&mut fonts.borrow_mut(), style, &metrics);
                let config = Config {
                    cases: 600,
                    rng_seed: RngSeed::Fixed(4),
                    failure_persistence: None,
                    ..Config::default()
                };
                let check = |text: String| {
                    let padded = format!(" {text} ");
                    if !ascii.may_change(padded.as_bytes()) {
                        let plain = (0..)
                            .zip(text.bytes())
                            .map(|(column, byte)| Glyph { column, ..ascii.plain(byte).unwrap() });
                        let shaped = word(&mut fonts.borrow_mut(), &padded, style, &metrics);
                        prop_assert_eq!(plain.collect::<Vec<_>>(), shaped, "{:?}", family);
                    }
                    Ok(())
                };
                TestRunner::new(config).run(&"[!-~]{1,8}|[-=<>!:/*.|&+#_0-9Axfil]{1,5}", check).unwrap();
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
}
