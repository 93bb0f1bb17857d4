//! The themes that are built in. Each is a file in `config/themes`, whose first line gives its credit.

use super::value::same_word;

/// A theme that is built in.
pub struct BuiltInTheme {
    /// The name that the `theme` setting takes.
    pub name: &'static str,
    /// The theme file.
    pub text: &'static str,
}

macro_rules! themes {
    ($($name:literal)*) => {
        &[$(BuiltInTheme { name: $name, text: include_str!(concat!("../../config/themes/", $name, ".toml")) }),*]
    };
}

impl BuiltInTheme {
    /// Every one, quadrat's own first.
    pub const ALL: &[Self] = themes! {
        "quadrat-dark" "quadrat-light"
        "ayu-dark" "ayu-light" "catppuccin-frappe" "catppuccin-latte" "catppuccin-macchiato"
        "catppuccin-mocha" "dracula" "everforest-dark" "everforest-light" "github-dark" "github-light"
        "gruvbox-dark" "gruvbox-light" "kanagawa" "monokai" "night-owl" "nord" "one-dark" "rose-pine"
        "rose-pine-dawn" "snazzy" "solarized-dark" "solarized-light" "tango-dark" "tokyo-night" "tomorrow"
        "tomorrow-night" "zenburn"
    };

    /// The theme with this name, in any letter case and with spaces or hyphens.
    pub fn find(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|theme| same_word(theme.name, name))
    }

    /// Whose work it is.
    pub fn credit(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}
