//! Selection, search and links.
