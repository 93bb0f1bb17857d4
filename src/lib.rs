//! quadrat, a GPU terminal emulator.
//!
//! Each module uses only those listed before it; `docs/architecture.md` gives the reasons.

pub mod unicode;

pub mod vt;

pub mod grid;

pub mod image;

pub mod term;

pub mod input;

pub mod config;

pub mod pty;

pub mod font;

pub mod render;

pub mod ui;

pub mod control;

pub mod app;

pub mod cli;
