//! What indexed and default colours look like.

use crate::grid::{Color, Rgb};

/// The colours behind [`Color::Default`] and [`Color::Indexed`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    /// Default text.
    pub foreground: Rgb,
    /// Default background.
    pub background: Rgb,
    /// The cursor; without one, it takes the colour of the text under it.
    pub cursor: Option<Rgb>,
    /// 16 named colours, a 6x6x6 cube and 24 greys.
    pub indexed: [Rgb; 256],
}

impl Palette {
    /// What `color` looks like, given what the default looks like where it is used.
    #[inline]
    pub fn resolve(&self, color: Color, default: Rgb) -> Rgb {
        match color {
            Color::Default => default,
            Color::Indexed(index) => self.indexed[usize::from(index)],
            Color::Rgb(rgb) => rgb,
        }
    }
}

impl Default for Palette {
    /// xterm's colours, light on black.
    fn default() -> Self {
        const NAMED: [u32; 16] = [
            0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f,
            0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
        ];
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        let indexed = std::array::from_fn(|index| match index as u8 {
            0..16 => Rgb::from_hex(NAMED[index]),
            cube @ 16..232 => {
                Rgb::new(level((cube - 16) / 36), level((cube - 16) / 6 % 6), level((cube - 16) % 6))
            }
            grey => Rgb::from_hex(0x010101 * u32::from(8 + 10 * (grey - 232))),
        });
        Self { foreground: indexed[7], background: indexed[0], cursor: None, indexed }
    }
}
