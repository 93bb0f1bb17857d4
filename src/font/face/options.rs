//! The OpenType features and variation axes that the settings ask for.

use harfrust::font::variation::Variation;
use harfrust::{Feature, Tag};

use crate::config;

const LIGATURES: [&[u8; 4]; 3] = [b"calt", b"liga", b"clig"];

/// What a run is shaped for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shaping {
    /// A word with a letter to a cell: no kerning, and ligatures as configured.
    Cells,
    /// A label: kerning, and ligatures as configured.
    Label,
    /// A cluster or a word of a joining script, whose ligatures are part of its spelling.
    Script,
}

#[derive(Clone)]
pub struct Options {
    ligatures: bool,
    features: Vec<Feature>,
    pub variations: Vec<Variation>,
}

impl Options {
    /// Leaves out each setting that cannot be read, and adds a message for it to `problems`.
    pub fn new(config: &config::Font, problems: &mut Vec<String>) -> Self {
        let mut options = Self { ligatures: config.ligatures, features: Vec::new(), variations: Vec::new() };
        for text in &config.features {
            match text.parse::<Feature>() {
                Ok(feature) => options.features.push(Feature::new(feature.tag, feature.value, ..)),
                Err(_) => problems
                    .push(format!(r#"font.features: {text:?} is not like "zero", "-liga" or "cv01=2""#)),
            }
        }
        for text in &config.variations {
            match variation(text) {
                Some(variation) => options.variations.push(variation),
                None => problems.push(format!(r#"font.variations: {text:?} is not like "wght=450""#)),
            }
        }
        options
    }

    /// What to tell the shaper. Of two settings for one feature, the later holds.
    pub fn features(&self, shaping: Shaping) -> Vec<Feature> {
        let off = |tag| Feature::new(Tag::new(tag), 0, ..);
        let mut features = Vec::new();
        if !self.ligatures && shaping != Shaping::Script {
            features.extend(LIGATURES.map(off));
        }
        features.extend(&self.features);
        if shaping == Shaping::Cells {
            features.push(off(b"kern"));
        }
        features
    }
}

fn variation(text: &str) -> Option<Variation> {
    let (tag, value) = text.split_once('=')?;
    let value = value.trim().parse().ok().filter(|value: &f32| value.is_finite())?;
    Some(Variation::new(tag.trim().parse().ok()?, value))
}
