//! Links in the view: those that programs mark with OSC 8, and URLs in plain text.

use std::ops::Range;

use super::view::View;
use crate::grid::{LinkId, Point, Position};
use crate::pty::Session;
use crate::render::{Highlight, Look};
use crate::term::text::{Passage, Pattern};
use crate::ui::event::Pixel;
use crate::ui::paint::{Painter, printable};

#[derive(Clone, Debug)]
pub struct Link {
    /// A marked link may lie in several pieces.
    cells: Vec<Range<Position>>,
    pub target: String,
}

impl Link {
    /// The link at `at`. With `detect`, a URL in plain text counts.
    pub fn at(at: Pixel, view: &View, session: &Session, detect: bool) -> Option<Self> {
        let point = at.is_in(view.grid).then(|| view.point_at(at))?;
        let row = &view.snapshot.rows[point.row].row;
        if let Some(id) = row.extra(point.column).link() {
            let target = session.lock().link_target(id)?.to_owned();
            let cells = marked(view).into_iter().filter(|(_, other)| *other == id).map(|(cells, _)| cells);
            return Some(Self { cells: cells.collect(), target });
        }
        if !detect || point.column >= row.len() {
            return None;
        }
        let position = view.position_of(point);
        let passage = Passage::around(session.lock().grid(), position);
        // Most lines are settled here, before the pattern has even been compiled.
        if !passage.text().contains(':') {
            return None;
        }
        let (cells, url) = Pattern::urls().find(&passage).find(|(cells, _)| cells.contains(&position))?;
        Some(Self { cells: vec![cells], target: url.to_owned() })
    }

    pub fn highlights(&self, view: &View) -> impl Iterator<Item = Highlight> {
        self.cells.iter().flat_map(|cells| view.highlights(cells.clone(), Look::Underline))
    }

    /// Shows the target in a corner of the pane, away from the `pointer`.
    pub fn paint(&self, painter: &mut Painter, view: &View, pointer: Pixel) {
        let (margin, line) = (painter.geometry.gap() / 2, painter.geometry.line());
        let bounds = view.area.inset(margin, margin);
        let y = if pointer.y > bounds.bottom() - 2 * line { bounds.y } else { bounds.bottom() };
        painter.tooltip(&printable(&self.target, 2 * view.snapshot.size.columns), bounds.x, y, bounds);
    }
}

/// Each run of cells in the view that a program has marked as a link.
pub fn marked(view: &View) -> Vec<(Range<Position>, LinkId)> {
    let mut runs: Vec<(Range<Position>, LinkId)> = Vec::new();
    for (row, shown) in view.snapshot.rows.iter().enumerate() {
        for column in 0..shown.row.len() {
            let Some(id) = shown.row.extra(column).link() else { continue };
            let position = view.position_of(Point { row, column });
            match runs.last_mut() {
                Some((cells, last)) if *last == id && cells.end == position => cells.end = position.plus(1),
                _ => runs.push((position..position.plus(1), id)),
            }
        }
    }
    runs
}
