//! What the table says of a character, in one byte. The build script shares this file.

/// A character's part in grapheme clusters (UAX #29), with the emoji and Indic conjunct properties folded in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Other,
    Pictographic,
    Consonant,
    SyllableLv,
    SyllableLvt,
    // Those above never join one another.
    JamoL,
    JamoV,
    JamoT,
    Extend,
    /// U+200C, which extends a cluster but prevents a conjunct.
    NonJoiner,
    Joiner,
    /// A virama or the like that forms conjuncts. Those with no width also extend a cluster.
    Linker,
    SpacingMark,
    Prepend,
    Regional,
    Control,
}

/// The class is the top four bits; the width in cells is the bottom two.
pub const CLASS_AT: u32 = 4;
pub const WIDTH_MASK: u8 = 3;
/// With a width of one, U+FE0F widens it. With a width of two, U+FE0E narrows it.
pub const VARIABLE: u8 = 1 << 2;
/// It has no width of its own, but takes room beside its base (general category Mc).
pub const SPACING: u8 = 1 << 3;
/// The table is in pages of this many characters, of which equal ones are stored once.
pub const PAGE: usize = 256;
