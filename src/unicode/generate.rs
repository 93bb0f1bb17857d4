//! The build script: writes the table of widths and cluster classes from the Unicode data crates.

mod properties;

use std::path::PathBuf;
use std::{env, fs, io};

use icu_properties::props::{BinaryProperty, EnumeratedProperty};
use icu_properties::props::{
    DefaultIgnorableCodePoint, EastAsianWidth, Emoji, EmojiPresentation, ExtendedPictographic,
    GeneralCategory, GraphemeClusterBreak, HangulSyllableType, IndicConjunctBreak, IndicSyllabicCategory,
};
use properties::{CLASS_AT, Class, PAGE, SPACING, VARIABLE, WIDTH_MASK};
use unicode_width::UnicodeWidthStr;

fn class(character: char) -> Class {
    match (GraphemeClusterBreak::for_char(character), IndicConjunctBreak::for_char(character)) {
        (_, IndicConjunctBreak::Linker) => Class::Linker,
        (_, IndicConjunctBreak::Consonant) => Class::Consonant,
        (GraphemeClusterBreak::ZWJ, _) => Class::Joiner,
        (GraphemeClusterBreak::Extend, IndicConjunctBreak::Extend) => Class::Extend,
        (GraphemeClusterBreak::Extend, _) => Class::NonJoiner,
        (GraphemeClusterBreak::SpacingMark, _) => Class::SpacingMark,
        (GraphemeClusterBreak::Prepend, _) => Class::Prepend,
        (GraphemeClusterBreak::RegionalIndicator, _) => Class::Regional,
        (GraphemeClusterBreak::L, _) => Class::JamoL,
        (GraphemeClusterBreak::V, _) => Class::JamoV,
        (GraphemeClusterBreak::T, _) => Class::JamoT,
        (GraphemeClusterBreak::LV, _) => Class::SyllableLv,
        (GraphemeClusterBreak::LVT, _) => Class::SyllableLvt,
        (GraphemeClusterBreak::Control | GraphemeClusterBreak::CR | GraphemeClusterBreak::LF, _) => {
            Class::Control
        }
        _ if ExtendedPictographic::for_char(character) => Class::Pictographic,
        _ => Class::Other,
    }
}

fn width(character: char) -> u8 {
    use GeneralCategory as Category;
    let invisible = matches!(
        Category::for_char(character),
        Category::Control
            | Category::Format
            | Category::NonspacingMark
            | Category::SpacingMark
            | Category::EnclosingMark
            | Category::LineSeparator
            | Category::ParagraphSeparator
    ) || DefaultIgnorableCodePoint::for_char(character);
    let wide =
        matches!(EastAsianWidth::for_char(character), EastAsianWidth::Wide | EastAsianWidth::Fullwidth);
    match (character, HangulSyllableType::for_char(character)) {
        // The soft hyphen, and signs such as the Arabic number sign, are format characters that show.
        ('\u{ad}', _) => 1,
        _ if class(character) == Class::Prepend => 1,
        // So do the spacing marks that UAX #29 starts a cluster with, such as Myanmar's long vowel.
        _ if class(character) == Class::Other && Category::for_char(character) == Category::SpacingMark => 1,
        // A syllable spelt in jamo is as wide as its first, even if that is the filler.
        (_, HangulSyllableType::LeadingJamo) => 2,
        (_, HangulSyllableType::VowelJamo | HangulSyllableType::TrailingJamo) => 0,
        _ if invisible => 0,
        _ if wide || EmojiPresentation::for_char(character) => 2,
        _ => 1,
    }
}

fn entry(character: char) -> u8 {
    let width = width(character);
    let class = match class(character) {
        // It joins the cell before it, as a mark does. This leaves the first classes to plain characters.
        Class::Other if width == 0 => Class::SpacingMark,
        class => class,
    };
    assert!(width > 0 || class as u8 > Class::SyllableLvt as u8);
    // ICU does not list emoji variation sequences. unicode-width knows them, but keeps the East Asian ones wide.
    let variable = Emoji::for_char(character)
        && match width {
            1 => format!("{character}\u{fe0f}").width() == 2,
            _ if !EmojiPresentation::for_char(character) || matches!(character, '🈚' | '🈯') => true,
            _ => class != Class::Regional && format!("{character}\u{fe0e}").width() == 1,
        };
    // A few viramas are spacing marks, but like the others they take no cell.
    let spacing = GeneralCategory::for_char(character) == GeneralCategory::SpacingMark
        && IndicSyllabicCategory::for_char(character) != IndicSyllabicCategory::Virama;
    (class as u8) << CLASS_AT
        | (u8::from(spacing) * SPACING)
        | (u8::from(variable) * VARIABLE)
        | (width & WIDTH_MASK)
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/unicode/generate.rs");
    println!("cargo::rerun-if-changed=src/unicode/properties.rs");
    let entries: Vec<u8> =
        (0..=u32::from(char::MAX)).map(|code| char::from_u32(code).map_or(0, entry)).collect();
    let (mut index, mut pages) = (Vec::new(), Vec::<&[u8]>::new());
    for page in entries.chunks(PAGE) {
        let number = pages.iter().position(|known| *known == page).unwrap_or_else(|| {
            pages.push(page);
            pages.len() - 1
        });
        index.push(u8::try_from(number).expect("at most 256 distinct pages"));
    }
    // Padded so that any byte of the index is in bounds, and look-ups need no check.
    let mut pages = pages.concat();
    pages.resize(256 * PAGE, 0);
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(folder.join("unicode_index"), index)?;
    fs::write(folder.join("unicode_pages"), pages)
}
