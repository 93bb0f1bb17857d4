//! Panels that take all input until they close: questions, the right-click menu and the command palette.

mod dialog;
mod menu;
mod palette;

pub(super) use dialog::Dialog;
pub(super) use menu::{Entry, Menu};
pub(super) use palette::Palette;

use super::event::{Geometry, PaneId, Pixel};
use super::paint::Painter;
use crate::config::{Action, Bindings};
use crate::grid::Position;
use crate::input::KeyEvent;
use crate::render::Rect;

/// What the user can choose or confirm.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Choice {
    Run(Action),
    /// Run an action on the shell command that this position is part of.
    RunAt(Action, Position),
    Copy(String),
    /// Open a link, asking first if it is of an unusual kind.
    Open(String),
    OpenConfirmed(String),
    PasteConfirmed(PaneId, String),
    CloseConfirmed(Vec<PaneId>),
}

/// What becomes of an overlay after some input.
#[derive(Debug, PartialEq)]
pub(super) enum Verdict {
    Stay,
    Cancel,
    Choose(Choice),
}

pub(super) trait Overlay {
    /// A key went down or repeated.
    fn key(&mut self, event: &KeyEvent) -> Verdict;

    /// Text came from an input method or a clipboard.
    fn insert(&mut self, _text: &str) {}

    fn hover(&mut self, at: Pixel, geometry: &Geometry);

    /// The left button was clicked.
    fn click(&mut self, at: Pixel, geometry: &Geometry) -> Verdict;

    /// The wheel turned by `rows`, upwards if positive.
    fn scroll(&mut self, _rows: i32) {}

    /// Draws the overlay, and returns where its caret is if it has one.
    fn paint(&self, painter: &mut Painter, preedit: &str) -> Option<Rect>;
}

/// The main key for `action`, as it is written in the configuration; empty if it has none.
fn shortcut(bindings: &Bindings, action: &Action) -> String {
    bindings.chords(action).next().map(|chord| chord.to_string()).unwrap_or_default()
}
