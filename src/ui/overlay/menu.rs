//! The right-click menu.

use super::{Choice, Overlay, Verdict, shortcut};
use crate::config::{Action, Bindings};
use crate::grid::Position;
use crate::input::{Key, KeyEvent, NamedKey};
use crate::render::Rect;
use crate::ui::event::{Geometry, Pixel};
use crate::ui::field::is_cancel;
use crate::ui::paint::{Ink, Painter, keep_inside, mix};

pub struct Entry {
    label: &'static str,
    shortcut: String,
    /// `None` greys the entry out.
    choice: Option<Choice>,
    starts_group: bool,
}

impl Entry {
    pub fn new(label: &'static str, choice: Choice) -> Self {
        Self { label, shortcut: String::new(), choice: Some(choice), starts_group: false }
    }

    pub fn action(label: &'static str, action: Action, bindings: &Bindings) -> Self {
        Self { shortcut: shortcut(bindings, &action), ..Self::new(label, Choice::Run(action)) }
    }

    /// An entry for an action on the shell command at `position`.
    pub fn action_at(label: &'static str, action: Action, position: Position) -> Self {
        Self::new(label, Choice::RunAt(action, position))
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { choice: self.choice.filter(|_| enabled), ..self }
    }
}

pub struct Menu {
    corner: Pixel,
    entries: Vec<Entry>,
    chosen: Option<usize>,
}

impl Menu {
    /// A menu at `corner`, with a line between its groups.
    pub fn new(corner: Pixel, groups: impl IntoIterator<Item = Vec<Entry>>) -> Self {
        let mut entries = Vec::new();
        for mut group in groups {
            if let Some(first) = group.first_mut() {
                first.starts_group = !entries.is_empty();
            }
            entries.append(&mut group);
        }
        Self { corner, entries, chosen: None }
    }

    /// The width of an entry that shows its key.
    fn full_width(&self, geometry: &Geometry) -> i32 {
        let columns = self.entries.iter().map(|entry| entry.label.len() + 3 + entry.shortcut.len()).max();
        geometry.columns(columns.unwrap_or(0)) + 2 * geometry.gap()
    }

    /// The panel, and each entry in it. In a low window entries close ranks, and then go on in more columns.
    fn layout(&self, geometry: &Geometry) -> (Rect, Vec<Rect>) {
        let (gap, window) = (geometry.gap(), geometry.window());
        let between = gap * (1 + self.entries.iter().filter(|entry| entry.starts_group).count() as i32);
        let count = self.entries.len().max(1) as i32;
        let line = ((window.height - between) / count).clamp(geometry.rows(1), geometry.line());
        let (mut places, mut column, mut bottom, mut height) = (Vec::new(), 0, 0, 0);
        for entry in &self.entries {
            let mut top = bottom + if entry.starts_group { gap } else { 0 };
            if bottom > 0 && top + line + gap > window.height {
                (column, top) = (column + 1, 0);
            }
            places.push((column, top));
            bottom = top + line;
            height = height.max(bottom + gap);
        }
        let width = (column + 1) * self.full_width(geometry) + gap;
        let panel = keep_inside(Rect::new(self.corner.x + 1, self.corner.y + 1, width, height), window);
        let first = Rect::new(panel.x + gap / 2, panel.y + gap / 2, (panel.width - gap) / (column + 1), line);
        (panel, places.into_iter().map(|(column, top)| first.offset(column * first.width, top)).collect())
    }

    fn step(&mut self, forwards: bool) {
        let count = self.entries.len();
        let from = self.chosen.unwrap_or(if forwards { count - 1 } else { 0 });
        let mut order =
            (1..=count).map(|steps| (from + if forwards { steps } else { count - steps }) % count);
        self.chosen = order.find(|index| self.entries[*index].choice.is_some());
    }

    fn verdict(&self) -> Verdict {
        self.chosen
            .and_then(|index| self.entries[index].choice.clone())
            .map_or(Verdict::Stay, Verdict::Choose)
    }
}

impl Overlay for Menu {
    fn key(&mut self, event: &KeyEvent) -> Verdict {
        match event.key {
            Key::Named(NamedKey::Enter) | Key::Char(' ') => return self.verdict(),
            Key::Named(NamedKey::Down | NamedKey::Tab) => self.step(true),
            Key::Named(NamedKey::Up) => self.step(false),
            _ if is_cancel(event) => return Verdict::Cancel,
            _ => {}
        }
        Verdict::Stay
    }

    fn hover(&mut self, at: Pixel, geometry: &Geometry) {
        let under = self.layout(geometry).1.iter().position(|row| at.is_in(*row));
        self.chosen = under.filter(|index| self.entries[*index].choice.is_some());
    }

    fn click(&mut self, at: Pixel, geometry: &Geometry) -> Verdict {
        self.hover(at, geometry);
        if at.is_in(self.layout(geometry).0) { self.verdict() } else { Verdict::Cancel }
    }

    fn paint(&self, painter: &mut Painter, _preedit: &str) -> Option<Rect> {
        let (colors, geometry) = (painter.colors, painter.geometry);
        let ((panel, rows), gap) = (self.layout(&geometry), geometry.gap());
        let has_room_for_keys = rows.iter().all(|row| row.width >= self.full_width(&geometry));
        painter.panel(panel);
        for (index, (entry, row)) in self.entries.iter().zip(rows).enumerate() {
            if entry.starts_group && row.y > panel.y + gap {
                let line = Rect { y: row.y - gap / 2, height: geometry.hairline(), ..row.inset(-gap / 2, 0) };
                painter.fill(line, colors.border);
            }
            if self.chosen == Some(index) {
                painter.chip(row, colors.raised);
            }
            let fade = if entry.choice.is_some() { 0.0 } else { 0.55 };
            let ink = |color| Ink::new(mix(color, colors.surface, fade));
            painter.text(row.inset(gap, 0), entry.label, ink(colors.text));
            if has_room_for_keys {
                painter.text(row.inset(gap, 0), &entry.shortcut, ink(colors.muted).right());
            }
        }
        None
    }
}
