//! From layers of optional colours to the colours that are drawn.

use super::schema::Colors;
use super::value::HexColor;
use crate::grid::Rgb;
use crate::term::Palette;

/// The theme that every other is laid over. It is code, so that starting with no file parses nothing.
pub(super) const DEFAULT_THEME: &str = "quadrat-dark";
const DEFAULT_FOREGROUND: Rgb = Rgb::from_hex(0xd8dce4);
const DEFAULT_BACKGROUND: Rgb = Rgb::from_hex(0x16181d);
/// Blue and cyan are mid-tones, because programs such as mc and dialog put white text on them.
const DEFAULT_ANSI: [u32; 16] = [
    0x22252d, 0xef6b73, 0x8fcb7b, 0xe9c46a, 0x3b78d8, 0xc792ea, 0x22a0a8, 0xd8dce4, //
    0x6b7385, 0xff8c92, 0xa9e096, 0xf7d98b, 0x7db4fa, 0xdbb0f7, 0x86e3e3, 0xf4f6fa,
];
/// A third: visible, while text that suits the background stays readable.
const SELECTION_TINT: u8 = 85;

/// Whether the desktop is dark or light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Appearance {
    /// Dark, or unknown.
    #[default]
    Dark,
    /// Light.
    Light,
}

/// The colours of the configured theme, for each appearance.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ThemeColors {
    pub(super) dark: Colors,
    pub(super) light: Colors,
}

impl ThemeColors {
    pub(super) fn get(&self, appearance: Appearance) -> &Colors {
        match appearance {
            Appearance::Dark => &self.dark,
            Appearance::Light => &self.light,
        }
    }
}

/// Every colour that is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    /// The colours that a terminal starts with, and that programs can change.
    pub palette: Palette,
    /// Text under a block cursor; `None` takes the cell's background.
    pub cursor_text: Option<Rgb>,
    /// Selected text; `None` keeps its colours.
    pub selection_foreground: Option<Rgb>,
    /// The background of selected text.
    pub selection_background: Rgb,
    /// The background of search matches.
    pub search_match: Rgb,
    /// The background of the current search match.
    pub search_current: Rgb,
    /// The background of hint labels.
    pub hint: Rgb,
}

impl Theme {
    /// The default theme under `layers`, of which the later win.
    pub(super) fn layered<const N: usize>(layers: [&Colors; N]) -> Self {
        let pick = |get: fn(&Colors) -> Option<HexColor>| {
            layers.iter().rev().find_map(|layer| get(layer)).map(|color| color.0)
        };
        let mut indexed = Palette::default().indexed;
        indexed[..16].copy_from_slice(&DEFAULT_ANSI.map(Rgb::from_hex));
        for (index, color) in layers.iter().flat_map(|layer| layer.palette_entries()) {
            indexed[usize::from(index)] = color.0;
        }
        let foreground = pick(|colors| colors.foreground).unwrap_or(DEFAULT_FOREGROUND);
        let background = pick(|colors| colors.background).unwrap_or(DEFAULT_BACKGROUND);
        let [yellow, blue, magenta, bright_yellow] = [3, 4, 5, 11].map(|index| indexed[index]);
        Self {
            palette: Palette { foreground, background, cursor: pick(|colors| colors.cursor), indexed },
            cursor_text: pick(|colors| colors.cursor_text),
            selection_foreground: pick(|colors| colors.selection_foreground),
            selection_background: pick(|colors| colors.selection_background)
                .unwrap_or(background.mixed(blue, SELECTION_TINT)),
            search_match: pick(|colors| colors.search_match).unwrap_or(yellow),
            search_current: pick(|colors| colors.search_current).unwrap_or(magenta),
            hint: pick(|colors| colors.hint).unwrap_or(bright_yellow),
        }
    }
}
