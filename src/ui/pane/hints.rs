//! Keyboard hints: each match in the view gets a short label, and typing a label picks its match.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use super::links;
use super::view::View;
use crate::config::{HintAction, Theme};
use crate::grid::Position;
use crate::input::{Chord, Key, KeyEvent, NamedKey};
use crate::pty::Session;
use crate::render::{Highlight, Look};
use crate::term::text::{Passage, Pattern};
use crate::ui::field::{is_cancel, typed_text};
use crate::ui::paint::{Ink, Painter, keep_inside, mix, readable_on};
use crate::unicode::text_width;

/// Where a match is, and the text that picking it gives.
pub type Target = (Range<Position>, String);

/// The matches of `pattern` in the view.
pub fn matches(pattern: &Pattern, view: &View, session: &Session) -> Vec<Target> {
    let mut targets = Vec::new();
    for stretch in view.stretches() {
        let passage = Passage::read(session.lock().grid(), stretch.clone());
        let shown = pattern
            .find(&passage)
            .filter(|(cells, _)| cells.end > stretch.start && cells.start < stretch.end);
        targets
            .extend(shown.map(|(cells, text)| (cells.start.max(stretch.start)..cells.end, text.to_owned())));
    }
    targets
}

/// The links in the view. Where a marked link's text looks like a URL, its real target counts.
pub fn links(view: &View, session: &Session) -> Vec<Target> {
    let mut detected = matches(Pattern::urls(), view, session);
    let terminal = session.lock();
    let with_target = |(cells, id)| Some((cells, terminal.link_target(id)?.to_owned()));
    let mut targets: Vec<Target> = links::marked(view).into_iter().filter_map(with_target).collect();
    detected.retain(|(cells, _)| {
        let next = targets.get(targets.partition_point(|(marked, _)| marked.end <= cells.start));
        next.is_none_or(|(marked, _)| marked.start >= cells.end)
    });
    targets.append(&mut detected);
    targets.sort_by_key(|(cells, _)| cells.start);
    targets
}

/// What came of a key.
pub enum Pick {
    Pending,
    Cancelled,
    Picked(HintAction, String),
}

#[derive(Debug)]
pub struct Hints {
    labelled: Vec<(String, Target)>,
    typed: String,
    action: HintAction,
}

impl Hints {
    /// Labels `targets`. Equal texts share a label, and the newest get the shortest.
    pub fn new(targets: Vec<Target>, alphabet: &str, action: HintAction) -> Self {
        let mut numbers = HashMap::new();
        for (_, text) in targets.iter().rev() {
            let next = numbers.len();
            numbers.entry(text.clone()).or_insert(next);
        }
        let labels = labels(alphabet, numbers.len());
        let labelled =
            targets.into_iter().filter_map(|target| Some((labels.get(numbers[&target.1])?.clone(), target)));
        Self { labelled: labelled.collect(), typed: String::new(), action }
    }

    pub fn key(&mut self, event: &KeyEvent) -> Pick {
        if is_cancel(event) {
            return Pick::Cancelled;
        }
        if event.key == Key::Named(NamedKey::Backspace) {
            self.typed.pop();
        }
        let Some(text) = typed_text(event) else { return Pick::Pending };
        // The labels may be in another script than the layout.
        let letters = Chord::candidates(event).filter_map(|chord| match chord.key {
            Key::Char(letter) => Some(letter),
            _ => None,
        });
        let mut attempts = text.chars().chain(letters).map(|letter| format!("{}{letter}", self.typed));
        let fits = |typed: &String| self.labelled.iter().any(|(label, _)| label.starts_with(typed));
        if let Some(typed) = attempts.find(fits) {
            self.typed = typed;
        }
        let picked = self.labelled.iter().find(|(label, _)| *label == self.typed);
        picked.map_or(Pick::Pending, |(_, (_, text))| Pick::Picked(self.action, text.clone()))
    }

    /// The targets that are still in the running, each with what is left to type.
    fn remaining(&self) -> impl Iterator<Item = (&str, &Range<Position>)> {
        self.labelled.iter().filter_map(|(label, (cells, _))| Some((label.strip_prefix(&self.typed)?, cells)))
    }

    pub fn highlights(&self, view: &View, theme: &Theme) -> impl Iterator<Item = Highlight> {
        let background = mix(view.snapshot.palette.background, theme.hint, 0.2);
        let look = Look::Colors { foreground: None, background };
        self.remaining().flat_map(move |(_, cells)| view.highlights(cells.clone(), look))
    }

    pub fn paint(&self, painter: &mut Painter, view: &View, theme: &Theme) {
        for (label, cells) in self.remaining() {
            let Some(point) = view.snapshot.point_of(cells.start) else { continue };
            let area = view.cells(point, text_width(label)).inset(-painter.geometry.pixels(2.0), 0);
            let area = keep_inside(area, view.area);
            painter.rounded(area, theme.hint, painter.geometry.pixels(3.0));
            painter.text(area, label, Ink::new(readable_on(theme.hint)).bold().centered());
        }
    }
}

/// At least `count` labels, shortest first, of which none starts another. An alphabet of one letter gives one.
fn labels(alphabet: &str, count: usize) -> Vec<String> {
    let first_of_its_kind = |(byte, letter): &(usize, char)| !alphabet[..*byte].contains(*letter);
    let letters: Vec<_> =
        alphabet.char_indices().filter(first_of_its_kind).map(|(_, letter)| letter).collect();
    // The letters that come last are the first to become prefixes.
    let mut labels: VecDeque<_> = letters.iter().rev().map(char::to_string).collect();
    while labels.len() < count && letters.len() > 1 {
        let prefix = labels.pop_front().unwrap_or_default();
        labels.extend(letters.iter().rev().map(|letter| format!("{prefix}{letter}")));
    }
    let mut labels: Vec<_> = labels.into_iter().rev().collect();
    labels.sort_by_key(|label| label.chars().count());
    labels
}
