//! Decoding and storing images.
