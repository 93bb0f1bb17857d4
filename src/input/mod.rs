//! Keys, mouse and paste to bytes.
