//! Mixing, contrast, and the correction of coverage for gamma.

use std::sync::LazyLock;

use crate::grid::Rgb;

/// Text is blended as if in a space with this exponent. At 1, light text on dark looks thinner than dark on
/// light; at the display's 2.2 the eye, which spreads bright edges, sees the opposite.
const TEXT_GAMMA: f32 = 1.8;

/// An opaque colour as a quad holds it.
#[inline]
pub fn opaque(Rgb { r, g, b }: Rgb) -> [u8; 4] {
    [r, g, b, u8::MAX]
}

/// A fraction as 255ths.
pub fn to_byte(fraction: f32) -> u8 {
    (fraction * 255.0).round() as u8
}

/// Relative luminance, as WCAG 2 defines it.
fn luminance(Rgb { r, g, b }: Rgb) -> f32 {
    static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| match byte as f32 / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        })
    });
    0.2126 * LINEAR[usize::from(r)] + 0.7152 * LINEAR[usize::from(g)] + 0.0722 * LINEAR[usize::from(b)]
}

/// The contrast ratio of WCAG 2, from 1 to 21.
fn contrast(one: Rgb, other: Rgb) -> f32 {
    let ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
    ratio.max(ratio.recip())
}

/// `text`, lightened or darkened no further than it takes to reach `minimum` contrast with `background`.
#[inline]
pub fn with_contrast(text: Rgb, background: Rgb, minimum: f32) -> Rgb {
    let is_enough = minimum <= 1.0 || contrast(text, background) >= minimum;
    if is_enough { text } else { raise_contrast(text, background, minimum) }
}

fn raise_contrast(text: Rgb, background: Rgb, minimum: f32) -> Rgb {
    let (black, white) = (Rgb::from_hex(0), Rgb::from_hex(0xffffff));
    let (near, far) = if luminance(text) > luminance(background) { (white, black) } else { (black, white) };
    let stays_on_its_side = contrast(near, background) >= minimum.min(contrast(far, background));
    let extreme = if stays_on_its_side { near } else { far };
    // The greatest share that falls short, found a bit at a time.
    let falls_short = |share: &u8| contrast(text.mixed(extreme, *share), background) < minimum;
    let short =
        (0..8).rev().fold(0, |share, bit| Some(share | 1 << bit).filter(falls_short).unwrap_or(share));
    text.mixed(extreme, short.saturating_add(1))
}

/// How text stands against its background: from -2, much darker, to 2, much lighter.
///
/// GL blends the stored, non-linear values. The coverage that makes up for that depends only on the ratio of
/// the two colours' brightness, so a glyph is kept once for each tone that it is seen in, already corrected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tone(i8);

impl Tone {
    /// Leaves coverage as it is.
    pub const NEUTRAL: Self = Self(0);
    /// The darker colour's brightness over the lighter one's, for tones of 1 and 2.
    const RATIOS: [f32; 2] = [0.45, 0.12];

    #[inline]
    pub fn of(text: Rgb, background: Rgb) -> Self {
        // Squares stand in for linear light, which is near enough to choose among five.
        let light = |Rgb { r, g, b }: Rgb| {
            54 * u32::from(r).pow(2) + 183 * u32::from(g).pow(2) + 19 * u32::from(b).pow(2)
        };
        let (text, background) = (light(text), light(background));
        let (darker, lighter) = (text.min(background), text.max(background));
        let strength = i8::from(darker * 2 < lighter) + i8::from(darker * 12 < lighter);
        Self(if text > background { strength } else { -strength })
    }

    /// The corrected value of each coverage.
    pub fn curve(self) -> &'static [u8; 256] {
        static CURVES: LazyLock<[[u8; 256]; 5]> = LazyLock::new(|| {
            [-2, -1, 0, 1, 2]
                .map(|tone| std::array::from_fn(|byte| to_byte(Tone(tone).correct(byte as f32 / 255.0))))
        });
        &CURVES[(self.0 + 2) as usize]
    }

    /// How far the correction moves an edge outward, in pixels.
    pub fn growth(self) -> f32 {
        // The mean of a curve of this shape is about two thirds of its peak.
        (f32::from(self.curve()[128]) - 128.0) / 255.0 * 2.0 / 3.0
    }

    fn correct(self, coverage: f32) -> f32 {
        match self.0 {
            0 => coverage,
            ..0 => 1.0 - Self(-self.0).correct(1.0 - coverage),
            strength => {
                let dark = Self::RATIOS[strength as usize - 1];
                let light = coverage + (1.0 - coverage) * dark.powf(TEXT_GAMMA);
                (light.powf(TEXT_GAMMA.recip()) - dark) / (1.0 - dark)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_curve_rises_from_none_to_full() {
        for curve in (-2..=2).map(|tone| Tone(tone).curve()) {
            assert!(curve[0] == 0 && curve[255] == 255 && curve.is_sorted());
        }
    }

    #[test]
    fn the_default_themes_suit_the_colours_that_programs_pair() {
        let [black, green, blue, cyan, white, bright_white] = [0, 2, 4, 6, 7, 15];
        // As in htop, tmux, mc and dialog.
        let pairs = [(black, green), (black, cyan), (black, white), (white, blue), (bright_white, cyan)];
        for name in ["quadrat-dark", "quadrat-light"] {
            let palette = crate::config::Theme::load(name).unwrap().palette;
            for (text, behind) in pairs {
                let ratio = contrast(palette.indexed[text], palette.indexed[behind]);
                assert!(ratio >= 2.9, "{name}: {text} on {behind} has {ratio}");
            }
            for text in 1..=6 {
                assert!(contrast(palette.indexed[text], palette.background) >= 4.0, "{name}: {text}");
            }
        }
    }

    #[test]
    fn contrast_is_raised_to_the_minimum_and_no_further() {
        let colors = || (0..=0xffffff).step_by(0x061d33).map(Rgb::from_hex);
        for (text, background) in colors().flat_map(|text| colors().map(move |background| (text, background)))
        {
            let (before, raised) = (contrast(text, background), with_contrast(text, background, 4.5));
            if before >= 4.5 {
                assert_eq!(raised, text);
            } else {
                assert!((4.5..4.7).contains(&contrast(raised, background)), "{text:?} on {background:?}");
            }
        }
    }
}
