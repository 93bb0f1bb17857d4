//! The scanner against vte alone.
