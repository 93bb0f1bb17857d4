//! The `theme` key and the `colors` table, which is also all that a theme file holds.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config::theme::DEFAULT_THEME;
use crate::config::value::HexColor;

/// One theme, or a pair that follows the desktop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a name, or a table with a `light` and a `dark` one"
)]
pub enum ThemeChoice {
    /// The same theme at all times.
    One(String),
    /// A theme for each appearance.
    Pair {
        /// For a light desktop.
        #[serde(default = "default_light")]
        light: String,
        /// For a dark desktop, or one that does not say.
        #[serde(default = "default_dark")]
        dark: String,
    },
}

fn default_light() -> String {
    "quadrat-light".into()
}

fn default_dark() -> String {
    DEFAULT_THEME.into()
}

impl Default for ThemeChoice {
    fn default() -> Self {
        Self::One(default_dark())
    }
}

section! {
    /// Colours that replace the theme's.
    Colors {
        /// Text.
        foreground: Option<HexColor> = None,
        /// The background.
        background: Option<HexColor> = None,
        /// The cursor. Where nothing sets it, it takes the colour of the text under it.
        cursor: Option<HexColor> = None,
        /// Text under a block cursor.
        cursor_text: Option<HexColor> = None,
        /// Selected text. Where nothing sets it, the text keeps its colours.
        selection_foreground: Option<HexColor> = None,
        /// The background of selected text.
        selection_background: Option<HexColor> = None,
        /// The background of search matches.
        search_match: Option<HexColor> = None,
        /// The background of the current search match.
        search_current: Option<HexColor> = None,
        /// The background of hint labels.
        hint: Option<HexColor> = None,
        /// Colours 0 to 7.
        normal: AnsiColors = AnsiColors::default(),
        /// Colours 8 to 15.
        bright: AnsiColors = AnsiColors::default(),
        /// Any of the 256 colours by number, as in `16 = "#ff9e64"`.
        indexed: BTreeMap<u8, HexColor> = BTreeMap::new(),
    }
}

section! {
    /// Eight of the sixteen named colours.
    AnsiColors {
        /// Black.
        black: Option<HexColor> = None,
        /// Red.
        red: Option<HexColor> = None,
        /// Green.
        green: Option<HexColor> = None,
        /// Yellow.
        yellow: Option<HexColor> = None,
        /// Blue.
        blue: Option<HexColor> = None,
        /// Magenta.
        magenta: Option<HexColor> = None,
        /// Cyan.
        cyan: Option<HexColor> = None,
        /// White.
        white: Option<HexColor> = None,
    }
}

impl Colors {
    /// The palette entries that are set, the named ones first.
    pub(in crate::config) fn palette_entries(&self) -> impl Iterator<Item = (u8, HexColor)> {
        let named = [&self.normal, &self.bright]
            .into_iter()
            .flat_map(|c| [c.black, c.red, c.green, c.yellow, c.blue, c.magenta, c.cyan, c.white]);
        let named = (0..).zip(named).filter_map(|(index, color)| Some((index, color?)));
        named.chain(self.indexed.iter().map(|(&index, &color)| (index, color)))
    }
}
