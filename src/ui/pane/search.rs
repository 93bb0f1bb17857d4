//! The search bar, and the marks on its matches.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::view::View;
use crate::config::Theme;
use crate::grid::{Point, Position};
use crate::input::{Key, KeyEvent, Modifiers, NamedKey};
use crate::pty::Session;
use crate::render::{Highlight, Look, Rect};
use crate::term::Terminal;
use crate::term::text::{Direction, Passage, Pattern, PatternError, Search};
use crate::ui::event::{Geometry, Pixel};
use crate::ui::field::{Field, control_letter, is_cancel};
use crate::ui::paint::{Ink, Painter, keep_inside, readable_on, take_right};

/// How long one turn of searching may hold up keys and frames.
const TURN: Duration = Duration::from_millis(3);
const COLUMNS: usize = 48;

/// Something to do with the search, by key or by button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    ToggleRegex,
    Step(Direction),
    /// Enter.
    Accept,
    Close,
}

const BUTTONS: [(&str, Control); 4] = [
    ("×", Control::Close),
    ("↓", Control::Step(Direction::Newer)),
    ("↑", Control::Step(Direction::Older)),
    (".*", Control::ToggleRegex),
];

#[derive(Debug)]
pub struct SearchBar {
    query: Field,
    is_regex: bool,
    /// Whether keys go to the query.
    pub editing: bool,
    /// As the query is typed, the nearest match in this direction from here becomes the current one.
    pub direction: Direction,
    origin: Position,
    /// `None` while the query is empty.
    search: Option<Result<Search, PatternError>>,
    epoch: u64,
}

impl SearchBar {
    pub fn new(origin: Position, direction: Direction, epoch: u64) -> Self {
        Self {
            query: Field::default(),
            is_regex: false,
            editing: true,
            direction,
            origin,
            search: None,
            epoch,
        }
    }

    fn running(&self) -> Option<&Search> {
        self.search.as_ref()?.as_ref().ok()
    }

    pub fn current(&self) -> Option<Range<Position>> {
        self.running()?.current().cloned()
    }

    pub fn is_busy(&self) -> bool {
        self.running().is_some_and(|search| !search.is_done())
    }

    pub fn insert(&mut self, text: &str, session: &Session) {
        self.query.insert(text);
        self.restart(session);
    }

    /// Edits the query, unless the key stands for a control.
    pub fn key(&mut self, event: &KeyEvent, session: &Session) -> Option<Control> {
        let shifted = event.modifiers.contains(Modifiers::SHIFT);
        match (event.key, control_letter(event)) {
            (Key::Named(NamedKey::Enter), _) if !shifted => Some(Control::Accept),
            (Key::Named(NamedKey::Up), _) | (_, Some('p')) => Some(Control::Step(Direction::Older)),
            (Key::Named(NamedKey::Down | NamedKey::Enter), _) | (_, Some('n')) => {
                Some(Control::Step(Direction::Newer))
            }
            (_, Some('r')) => Some(Control::ToggleRegex),
            _ if is_cancel(event) => Some(Control::Close),
            _ => {
                if self.query.edit(event) {
                    self.restart(session);
                }
                None
            }
        }
    }

    pub fn toggle_regex(&mut self, session: &Session) {
        self.is_regex = !self.is_regex;
        self.restart(session);
    }

    fn restart(&mut self, session: &Session) {
        let pattern =
            (!self.query.text().is_empty()).then(|| Pattern::query(self.query.text(), self.is_regex));
        self.search = pattern.map(|pattern| Ok(Search::new(pattern?, session.lock().grid())));
        if let Some(Ok(search)) = &mut self.search {
            search.seek(self.origin, self.direction);
        }
    }

    /// Goes to the next match past `from`, or else past the current one.
    pub fn step(&mut self, direction: Direction, from: Option<Position>) {
        if let Some(Ok(search)) = &mut self.search {
            match from {
                Some(from) => search.seek(from, direction),
                None => search.seek_next(direction, self.origin),
            }
        }
    }

    /// Takes note of new output.
    pub fn follow(&mut self, terminal: &Terminal) {
        let switched = std::mem::replace(&mut self.epoch, terminal.epoch()) != terminal.epoch();
        if switched {
            self.origin = terminal.grid().end();
        }
        match &mut self.search {
            Some(Ok(search)) if switched => *search = Search::new(search.pattern().clone(), terminal.grid()),
            Some(Ok(search)) => search.follow(terminal.grid()),
            _ => {}
        }
    }

    /// Searches for one turn. Returns the match that became the current one, if one did.
    pub fn work(&mut self, session: &Session) -> Option<Range<Position>> {
        let search = self.search.as_mut()?.as_mut().ok()?;
        let (started, mut found) = (Instant::now(), None);
        while !search.is_done() && started.elapsed() < TURN {
            found = search.step(|range| Passage::read(session.lock().grid(), range)).or(found);
        }
        found
    }

    pub fn highlights(&self, view: &View, session: &Session, theme: &Theme) -> Vec<Highlight> {
        let Some(search) = self.running() else { return Vec::new() };
        let mut highlights = Vec::new();
        for stretch in view.stretches() {
            let passage = Passage::read(session.lock().grid(), stretch);
            for (cells, _) in search.pattern().find(&passage) {
                let is_current = search.current() == Some(&cells);
                let background = if is_current { theme.search_current } else { theme.search_match };
                let look = Look::Colors { foreground: Some(readable_on(background)), background };
                highlights.extend(view.highlights(cells, look));
            }
        }
        highlights
    }

    /// The bar is at the pane's top right, unless it would hide the current match there.
    pub fn area(&self, view: &View, geometry: &Geometry) -> Rect {
        let (gap, bounds) = (geometry.gap(), view.area.inset(geometry.gap() * 3 / 2, geometry.gap()));
        let at = |y| {
            keep_inside(
                Rect::new(bounds.right(), y, geometry.columns(COLUMNS), geometry.line() + gap),
                bounds,
            )
        };
        let mut current = self.current().into_iter().flat_map(|cells| view.highlights(cells, Look::Inverse));
        let hides = current.any(|Highlight { row, columns, .. }| {
            let cells = view.cells(Point { row, column: columns.start }, columns.len());
            !cells.intersection(at(bounds.y)).is_empty()
        });
        at(if hides { bounds.bottom() } else { bounds.y })
    }

    /// The place of each button, and what is left for text.
    fn layout(&self, view: &View, geometry: &Geometry) -> ([Rect; 4], Rect) {
        let mut rest = self.area(view, geometry).inset(geometry.gap() / 2, geometry.gap() / 2);
        let buttons = BUTTONS.map(|_| take_right(&mut rest, geometry.line()));
        (buttons, rest.inset(geometry.gap() * 3 / 4, 0))
    }

    pub fn control_at(&self, at: Pixel, view: &View, geometry: &Geometry) -> Option<Control> {
        let (buttons, _) = self.layout(view, geometry);
        buttons.iter().position(|button| at.is_in(*button)).map(|index| BUTTONS[index].1)
    }

    /// The count of matches or the pattern's fault, and whether that is bad news.
    fn status(&self) -> (String, bool) {
        match &self.search {
            None => (String::new(), false),
            Some(Err(error)) => (error.to_string(), true),
            Some(Ok(search)) => {
                let more = if search.is_done() { "" } else { "+" };
                match (search.current_number(), search.count()) {
                    (_, 0) if search.is_done() => ("no matches".into(), true),
                    (Some(number), count) => (format!("{number}/{}{more}", count.max(number)), false),
                    (None, count) => (format!("{count}{more}"), false),
                }
            }
        }
    }

    /// Returns where the caret is. A `preedit` is given only while the bar has the keyboard.
    pub fn paint(
        &self,
        painter: &mut Painter,
        view: &View,
        pointer: Option<Pixel>,
        preedit: Option<&str>,
    ) -> Rect {
        let (colors, geometry) = (painter.colors, painter.geometry);
        painter.outlined_panel(
            self.area(view, &geometry),
            if preedit.is_some() { colors.accent } else { colors.border },
        );
        let (buttons, mut rest) = self.layout(view, &geometry);
        for ((label, control), area) in BUTTONS.into_iter().zip(buttons) {
            let is_on = control == Control::ToggleRegex && self.is_regex;
            if is_on || pointer.is_some_and(|at| at.is_in(area)) {
                painter.chip(area, if is_on { colors.accent } else { colors.raised });
            }
            painter.text(
                area,
                label,
                Ink::new(if is_on { readable_on(colors.accent) } else { colors.muted }).centered(),
            );
        }
        let (status, is_bad) = self.status();
        let width = (painter.width(&status) + geometry.gap()).min(rest.width * 2 / 3);
        let ink = Ink::new(if is_bad { colors.error } else { colors.muted });
        painter.text(take_right(&mut rest, width), &status, ink.right());
        self.query.paint(painter, rest, "Search", preedit)
    }
}
