//! What is inside a window.
