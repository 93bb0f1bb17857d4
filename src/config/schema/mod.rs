//! Every setting, with its default and its limits.
//!
//! The comments on fields are the user's reference: they reach the JSON Schema, the manual page and
//! `docs/reference.md`. The loader enforces each `range`.

/// Defines a table of settings, each with its default beside it.
macro_rules! section {
    ($(#[$doc:meta])* $name:ident { $($(#[$attribute:meta])* $field:ident: $kind:ty = $default:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$attribute])* pub $field: $kind,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }
    };
}

mod behavior;
mod colors;
mod font;
mod window;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use behavior::*;
pub use colors::*;
pub use font::*;
pub use window::*;

use super::bindings::Bindings;
use super::theme::{Appearance, Theme, ThemeColors};
use crate::term;

section! {
    /// The settings of quadrat.
    Config {
        /// Files to read before this one, whose settings this one overrides. A path may start with `~/`, or be
        /// relative to this file.
        include: Vec<PathBuf> = Vec::new(),
        /// The colour theme: a name that `quadrat themes` lists, or the path of a theme file, which may be one of
        /// Alacritty's. `{ light = "...", dark = "..." }` follows the desktop.
        theme: ThemeChoice = ThemeChoice::default(),
        /// Colours that replace the theme's.
        colors: Colors = Colors::default(),
        /// The font.
        font: Font = Font::default(),
        /// The window.
        window: Window = Window::default(),
        /// The cursor. Programs can change it.
        cursor: Cursor = Cursor::default(),
        /// The history.
        scrollback: Scrollback = Scrollback::default(),
        /// The program that a new pane runs.
        shell: Shell = Shell::default(),
        /// Environment variables for the programs in the terminal, as in `EDITOR = "vim"`.
        env: BTreeMap<String, String> = BTreeMap::new(),
        /// What programs may do.
        terminal: Terminal = Terminal::default(),
        /// Images that programs show.
        images: Images = Images::default(),
        /// Selecting, copying and pasting.
        selection: Selection = Selection::default(),
        /// The mouse.
        mouse: Mouse = Mouse::default(),
        /// Links.
        links: Links = Links::default(),
        /// Picking text on the screen by keyboard.
        hints: Hints = Hints::default(),
        /// The bell.
        bell: Bell = Bell::default(),
        /// Desktop notifications.
        notifications: Notifications = Notifications::default(),
        /// Scripting with `quadrat ctl`.
        control: Control = Control::default(),
        /// Key bindings, added to the default ones, as in `"ctrl+shift+d" = "split_right"`. `"none"` gives a key
        /// back to the program.
        keys: Bindings = Bindings::default(),
        /// The colours that `theme` names, which the loader fills in.
        #[serde(skip)]
        theme_colors: ThemeColors = ThemeColors::default(),
    }
}

impl Config {
    /// The colours to draw with: the theme for this appearance, under the user's own `colors`.
    pub fn theme(&self, appearance: Appearance) -> Theme {
        Theme::layered([self.theme_colors.get(appearance), &self.colors])
    }

    /// Whether the colours depend on the desktop's appearance, so that it is worth asking for.
    pub fn follows_desktop(&self) -> bool {
        matches!(self.theme, ThemeChoice::Pair { .. })
    }

    /// The settings that a [`term::Terminal`] takes.
    pub fn terminal_options(&self, appearance: Appearance) -> term::Options {
        term::Options {
            scrollback_lines: self.scrollback.lines,
            palette: self.theme(appearance).palette,
            cursor_shape: match self.cursor.shape {
                CursorShape::Block => term::CursorShape::Block,
                CursorShape::Bar => term::CursorShape::Bar,
                CursorShape::Underline => term::CursorShape::Underline,
            },
            cursor_blink: self.cursor.blink,
            screen_readback: self.terminal.screen_readback,
            clipboard_write: self.terminal.clipboard_write,
            local_image_files: self.images.local_files,
            image_quota_bytes: self.images.quota_mb.saturating_mul(1 << 20),
        }
    }
}
