//! What a cluster's characters ask of shaping.

use harfrust::Script;

use crate::font::face::is_ignorable;
use crate::term::IMAGE_PLACEHOLDER;

const RIGHT_TO_LEFT: [Script; 6] =
    [Script::ARABIC, Script::SYRIAC, Script::NKO, Script::MANDAIC, Script::ADLAM, Script::HANIFI_ROHINGYA];

const LEFT_TO_RIGHT: [Script; 14] = [
    Script::DEVANAGARI,
    Script::BENGALI,
    Script::GURMUKHI,
    Script::GUJARATI,
    Script::ORIYA,
    Script::TAMIL,
    Script::TELUGU,
    Script::KANNADA,
    Script::MALAYALAM,
    Script::SINHALA,
    Script::TIBETAN,
    Script::MYANMAR,
    Script::KHMER,
    Script::MONGOLIAN,
];

/// The script of a letter that connects to its neighbours, so that its word must be shaped and laid out whole.
#[inline]
pub fn joining(character: char) -> Option<Script> {
    match character {
        // The stretching stroke, which Unicode gives to no one script.
        '\u{640}' => Some(Script::ARABIC),
        // Not Arabic's presentation forms: programs that write those have joined and ordered them already.
        '\u{600}'..='\u{18af}' | '\u{10d00}'..='\u{10d3f}' | '\u{1e900}'..='\u{1e95f}'
            if !character.is_numeric() =>
        {
            let script = harfrust::unicode::script(character.into());
            (is_right_to_left(script) || LEFT_TO_RIGHT.contains(&script)).then_some(script)
        }
        _ => None,
    }
}

pub fn is_right_to_left(script: Script) -> bool {
    RIGHT_TO_LEFT.contains(&script)
}

/// Whether a cluster that is `columns` wide asks for a colour emoji rather than for text.
pub fn is_emoji(cluster: &str, columns: usize) -> bool {
    // Among symbols, exactly those that are emoji by default are wide.
    let by_default = |c| {
        matches!(c, '\u{1f1e6}'..='\u{1f1ff}')
            || columns > 1 && matches!(c, '\u{231a}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}')
    };
    cluster.contains('\u{fe0f}') || cluster.starts_with(by_default) && !cluster.contains('\u{fe0e}')
}

/// Whether a cluster leaves its cell empty.
pub fn is_blank(cluster: &str) -> bool {
    cluster.starts_with(IMAGE_PLACEHOLDER)
        || cluster.chars().all(|c| c.is_whitespace() || c.is_control() || is_ignorable(c))
}
