//! The grid's content as text: selecting and copying it, searching it, and finding words and links in it.

mod passage;
mod pattern;
mod search;
mod selection;
mod words;

pub use passage::Passage;
pub use pattern::{Pattern, PatternError};
pub use search::{Direction, Search};
pub use selection::{Selection, columns_in_row};
pub use words::{WordMotion, word_at};
