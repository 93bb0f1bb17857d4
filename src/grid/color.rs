//! Colours, as programs name them and as the screen shows them.

/// An sRGB colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
}

impl Rgb {
    /// A colour from its channels.
    pub const fn new(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b }
    }

    /// A colour from `0xRRGGBB`.
    pub const fn from_hex(hex: u32) -> Self {
        Self::new((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
    }

    /// The colour as `0xRRGGBB`.
    pub const fn hex(self) -> u32 {
        (self.r as u32) << 16 | (self.g as u32) << 8 | self.b as u32
    }

    /// This colour, moved `share` 255ths of the way to `other`.
    #[inline]
    pub fn mixed(self, other: Self, share: u8) -> Self {
        let channel = |from: u8, to: u8| {
            ((u32::from(from) * u32::from(!share) + u32::from(to) * u32::from(share) + 127) / 255) as u8
        };
        Self::new(channel(self.r, other.r), channel(self.g, other.g), channel(self.b, other.b))
    }

    /// Whether light text reads better on this colour than dark text.
    pub const fn is_dark(self) -> bool {
        299 * self.r as u32 + 587 * self.g as u32 + 114 * self.b as u32 <= 127_500
    }
}

/// A colour as a program set it. Only the palette says what the first two look like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Color {
    /// The default foreground or background.
    #[default]
    Default,
    /// One of the palette's 256.
    Indexed(u8),
    /// A direct colour.
    Rgb(Rgb),
}

impl Color {
    /// The width of the packed form, in which the default colour is zero.
    pub(super) const BITS: u32 = 25;
    const INDEXED: u32 = 1 << 8;
    const DIRECT: u32 = 1 << 24;

    #[inline(always)]
    pub(super) const fn pack(self) -> u32 {
        match self {
            Self::Default => 0,
            Self::Indexed(index) => Self::INDEXED | index as u32,
            Self::Rgb(rgb) => Self::DIRECT | rgb.hex(),
        }
    }

    /// Ignores what lies above [`Self::BITS`].
    #[inline]
    pub(super) const fn unpack(bits: u32) -> Self {
        if bits & Self::DIRECT != 0 {
            Self::Rgb(Rgb::from_hex(bits))
        } else if bits & Self::INDEXED != 0 {
            Self::Indexed(bits as u8)
        } else {
            Self::Default
        }
    }
}
