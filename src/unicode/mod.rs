//! Cell widths and grapheme cluster boundaries, from a table that the build script generates.

mod cluster;
mod common;
mod properties;

pub use cluster::{clusters, joined_width, joins, text_width};
pub use common::common_widths;
use properties::{CLASS_AT, Class, PAGE, SPACING, VARIABLE, WIDTH_MASK};

static INDEX: &[u8; (char::MAX as usize + 1) / PAGE] =
    include_bytes!(concat!(env!("OUT_DIR"), "/unicode_index"));
static PAGES: &[u8; 256 * PAGE] = include_bytes!(concat!(env!("OUT_DIR"), "/unicode_pages"));

/// What layout needs to know of one character.
#[derive(Clone, Copy, Debug)]
pub struct Properties(u8);

impl Properties {
    /// Looks `character` up.
    #[inline(always)]
    pub fn of(character: char) -> Self {
        Self::of_code(character.into())
    }

    /// Looks up the character whose code point is `code`.
    #[inline(always)]
    pub fn of_code(code: u32) -> Self {
        let code = code as usize;
        Self(PAGES[usize::from(INDEX[code / PAGE]) * PAGE + code % PAGE])
    }

    /// The cells that it takes at the start of a cluster: 0, 1 or 2.
    #[inline(always)]
    pub fn width(self) -> usize {
        (self.0 & WIDTH_MASK).into()
    }

    /// The cells that it takes with clustering off, as the C library's `wcwidth` counts them.
    pub fn unclustered_width(self) -> usize {
        if self.is_spacing() || self.class() == Class::Regional { 1 } else { self.width() }
    }

    /// Whether it takes cells and, next to others of which this is true, is always a cluster of its own.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.0 >> CLASS_AT <= Class::SyllableLvt as u8
    }

    /// Whether `next`, which is plain, can join a cluster that ends in this character.
    #[inline(always)]
    pub fn may_hold(self, next: Self) -> bool {
        !self.is_plain()
            && match self.class() {
                Class::Linker | Class::Extend | Class::Joiner => next.class() != Class::Other,
                last => matches!(last, Class::Prepend | Class::JamoL),
            }
    }

    #[inline]
    fn class(self) -> Class {
        use Class::*;
        const CLASSES: [Class; 16] = [
            Other,
            Pictographic,
            Consonant,
            SyllableLv,
            SyllableLvt,
            JamoL,
            JamoV,
            JamoT,
            Extend,
            NonJoiner,
            Joiner,
            Linker,
            SpacingMark,
            Prepend,
            Regional,
            Control,
        ];
        const {
            let mut index = 0;
            while index < CLASSES.len() {
                assert!(CLASSES[index] as usize == index, "in the order of declaration");
                index += 1;
            }
        }
        CLASSES[usize::from(self.0 >> CLASS_AT)]
    }

    fn is_spacing(self) -> bool {
        self.0 & SPACING != 0
    }

    fn is_variable(self) -> bool {
        self.0 & VARIABLE != 0
    }
}
