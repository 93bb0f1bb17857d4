//! How a cell looks, apart from its text.

use std::num::NonZeroU32;

use bytemuck::{Pod, Zeroable};

use super::Color;

bitflags::bitflags! {
    /// The attributes that are either on or off.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u16 {
        /// SGR 1.
        const BOLD = 1;
        /// SGR 2.
        const DIM = 1 << 1;
        /// SGR 3.
        const ITALIC = 1 << 2;
        /// SGR 5 and 6.
        const BLINK = 1 << 3;
        /// SGR 7.
        const INVERSE = 1 << 4;
        /// SGR 8.
        const HIDDEN = 1 << 5;
        /// SGR 9.
        const STRIKE = 1 << 6;
        /// SGR 53.
        const OVERLINE = 1 << 7;
        /// Spared by selective erasing.
        const PROTECTED = 1 << 8;
        /// The cell has an [`Extra`]. Without this flag, that plane is neither written nor read.
        const EXTRA = 1 << 9;
    }
}

/// The line under a cell, in the order of `SGR 4:n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Underline {
    /// No line.
    #[default]
    None,
    /// One straight line.
    Single,
    /// Two straight lines.
    Double,
    /// A wave.
    Curly,
    /// Dots.
    Dotted,
    /// Dashes.
    Dashed,
}

impl Underline {
    /// The style that `SGR 4:number` selects.
    #[inline]
    pub fn from_number(number: usize) -> Option<Self> {
        [Self::None, Self::Single, Self::Double, Self::Curly, Self::Dotted, Self::Dashed].get(number).copied()
    }
}

/// Colours and attributes in one word, so that cells hold them inline. The default is all zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Style(u64);

impl Style {
    /// Default colours and no attributes.
    pub const DEFAULT: Self = Self(0);

    const BACKGROUND_AT: u32 = Color::BITS;
    const UNDERLINE_AT: u32 = 2 * Color::BITS;
    const UNDERLINE_BITS: u32 = 3;
    const FLAGS_AT: u32 = Self::UNDERLINE_AT + Self::UNDERLINE_BITS;

    /// The text's colour, before [`Flags::INVERSE`].
    #[inline]
    pub const fn foreground(self) -> Color {
        Color::unpack(self.0 as u32)
    }

    /// The colour behind the text, before [`Flags::INVERSE`].
    #[inline]
    pub const fn background(self) -> Color {
        Color::unpack((self.0 >> Self::BACKGROUND_AT) as u32)
    }

    /// The line under the text.
    #[inline]
    pub fn underline(self) -> Underline {
        let number = (self.0 >> Self::UNDERLINE_AT) as usize % (1 << Self::UNDERLINE_BITS);
        Underline::from_number(number).unwrap_or_default()
    }

    /// The attributes that are on.
    #[inline]
    pub const fn flags(self) -> Flags {
        Flags::from_bits_retain((self.0 >> Self::FLAGS_AT) as u16)
    }

    /// This style with another text colour.
    #[inline(always)]
    pub const fn with_foreground(self, color: Color) -> Self {
        self.with_field(0, Color::BITS, color.pack())
    }

    /// This style with another background.
    #[inline(always)]
    pub const fn with_background(self, color: Color) -> Self {
        self.with_field(Self::BACKGROUND_AT, Color::BITS, color.pack())
    }

    /// This style with another underline.
    #[inline]
    pub const fn with_underline(self, underline: Underline) -> Self {
        self.with_field(Self::UNDERLINE_AT, Self::UNDERLINE_BITS, underline as u32)
    }

    /// This style with `flags` turned on or off.
    #[inline]
    pub const fn with_flags(self, flags: Flags, on: bool) -> Self {
        let bits = (flags.bits() as u64) << Self::FLAGS_AT;
        Self(if on { self.0 | bits } else { self.0 & !bits })
    }

    /// The style of cells erased while this one is current: its background alone.
    #[inline]
    pub const fn erased(self) -> Self {
        Self(self.0 & ((1 << Color::BITS) - 1) << Self::BACKGROUND_AT)
    }

    #[inline]
    const fn with_field(self, at: u32, bits: u32, value: u32) -> Self {
        Self(self.0 & !(((1 << bits) - 1) << at) | (value as u64) << at)
    }
}

/// Names a hyperlink's target in the terminal's table. Cells with equal ids are one link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LinkId(pub NonZeroU32);

/// The attributes that are too rare to widen every cell for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Extra {
    underline_color: u32,
    link: u32,
}

impl Extra {
    /// `Color::Default` underlines in the text's colour.
    pub fn new(underline_color: Color, link: Option<LinkId>) -> Self {
        Self { underline_color: underline_color.pack(), link: link.map_or(0, |link| link.0.get()) }
    }

    /// The underline's colour; `Color::Default` is the text's.
    pub fn underline_color(self) -> Color {
        Color::unpack(self.underline_color)
    }

    /// The hyperlink that the cell is part of.
    pub fn link(self) -> Option<LinkId> {
        NonZeroU32::new(self.link).map(LinkId)
    }
}

/// All that is written with a cell's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pen {
    /// Has [`Flags::EXTRA`] exactly when `extra` is not the default.
    pub style: Style,
    pub(super) extra: Extra,
}

impl Pen {
    /// A pen that writes `style` and `extra`.
    #[inline]
    pub fn new(style: Style, extra: Extra) -> Self {
        Self { style: style.with_flags(Flags::EXTRA, extra != Extra::default()), extra }
    }

    /// The underline colour and link.
    #[inline]
    pub fn extra(self) -> Extra {
        self.extra
    }
}

/// Edits to a pen's style and underline colour, worked out once so that applying them takes no branch.
#[derive(Clone, Copy, Debug)]
pub struct PenChange {
    /// What the edits make of a pen of all ones, and of one of all zeros. A bit that differs is left alone.
    from_ones: (Style, u32),
    from_zeros: (Style, u32),
}

impl Default for PenChange {
    /// No change.
    #[inline]
    fn default() -> Self {
        Self { from_ones: (Style(u64::MAX), u32::MAX), from_zeros: (Style::DEFAULT, 0) }
    }
}

impl PenChange {
    /// Adds an edit, which must set each field either to a constant or to itself.
    #[inline(always)]
    pub fn restyle(&mut self, edit: impl Fn(Style) -> Style) {
        (self.from_ones.0, self.from_zeros.0) = (edit(self.from_ones.0), edit(self.from_zeros.0));
    }

    /// Adds a change of the text's colour.
    #[inline(always)]
    pub fn set_foreground(&mut self, color: Color) {
        self.restyle(
            #[inline(always)]
            |style| style.with_foreground(color),
        );
    }

    /// Adds a change of the background.
    #[inline(always)]
    pub fn set_background(&mut self, color: Color) {
        self.restyle(
            #[inline(always)]
            |style| style.with_background(color),
        );
    }

    /// Adds a change of the underline's colour.
    #[inline]
    pub fn set_underline_color(&mut self, color: Color) {
        (self.from_ones.1, self.from_zeros.1) = (color.pack(), color.pack());
    }

    /// `pen` after the edits.
    #[inline(always)]
    pub fn applied_to(&self, pen: Pen) -> Pen {
        let underline_color = pen.extra.underline_color & self.from_ones.1 | self.from_zeros.1;
        Pen::new(
            Style(pen.style.0 & self.from_ones.0.0 | self.from_zeros.0.0),
            Extra { underline_color, ..pen.extra },
        )
    }
}
