//! Tests: fonts.
