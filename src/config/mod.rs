//! Settings: their schema, how they are loaded and watched, themes and key bindings.

mod action;
mod alacritty;
mod bindings;
mod check;
mod document;
mod load;
mod problem;
pub mod reference;
mod schema;
#[cfg(test)]
mod tests;
mod theme;
mod themes;
mod value;
mod watch;

pub use action::Action;
pub use alacritty::Import;
pub use bindings::Bindings;
pub use check::json_schema;
pub use load::{Loaded, Source};
pub use problem::{Problem, warn_of};
pub use schema::*;
pub use theme::{Appearance, Theme};
pub use themes::BuiltInTheme;
pub use value::HexColor;
pub use watch::Watcher;
