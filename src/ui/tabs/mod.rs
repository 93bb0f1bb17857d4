//! A window's tabs, and the panes in each.

mod bar;
mod splits;

pub(super) use bar::{Bar, Part};
use splits::Splits;
pub(super) use splits::{Arrangement, Axis, Side};

use super::context::Context;
use super::event::PaneId;
use super::pane::Pane;
use crate::render::Rect;

/// The least that a pane can be made by splitting or resizing, in cells.
const LEAST_COLUMNS: usize = 4;
const LEAST_ROWS: usize = 2;

/// What has happened in a tab since the user last saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Alert {
    Output,
    Bell,
}

pub(super) struct Tab {
    /// Never empty. In the order in which they last had the focus, so the current one is the last.
    panes: Vec<Pane>,
    splits: Splits,
    zoomed: bool,
    /// Where the visible panes were last placed.
    arrangement: Arrangement,
    pub alert: Option<Alert>,
}

impl Tab {
    fn new(pane: Pane) -> Self {
        let splits = Splits::Pane(pane.id);
        Self { panes: vec![pane], splits, zoomed: false, arrangement: Arrangement::default(), alert: None }
    }

    pub fn panes(&self) -> &[Pane] {
        &self.panes
    }

    pub fn panes_mut(&mut self) -> &mut [Pane] {
        &mut self.panes
    }

    /// How many of the last of [`Self::panes`] show, when the tab does.
    pub fn shown(&self) -> usize {
        if self.zoomed { 1 } else { self.panes.len() }
    }

    /// The panes that show when the tab does, in reading order.
    pub fn visible(&self) -> impl Iterator<Item = &Pane> + Clone {
        self.arrangement.panes.iter().filter_map(|(id, _)| self.panes.iter().find(|pane| pane.id == *id))
    }

    pub fn current(&self) -> &Pane {
        self.panes.last().expect("a tab has a pane")
    }

    pub fn current_mut(&mut self) -> &mut Pane {
        self.panes.last_mut().expect("a tab has a pane")
    }

    pub fn arrangement(&self) -> &Arrangement {
        &self.arrangement
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoomed
    }

    /// Places the visible panes in `area`.
    pub fn arrange(&mut self, area: Rect, context: &Context) {
        let splits = if self.zoomed { &Splits::Pane(self.current().id) } else { &self.splits };
        self.arrangement = splits.arrange(area, context.geometry.hairline());
        for pane in &mut self.panes {
            if let Some(area) = self.arrangement.area(pane.id) {
                pane.place(area, context);
            }
        }
    }

    /// The area that a new pane would get beside the current one, if there is room for both.
    pub fn room_to_split(&self, axis: Axis, whole: Rect, context: &Context) -> Option<Rect> {
        let (mut splits, new) = (self.splits.clone(), PaneId(u64::MAX));
        splits.split(self.current().id, axis, new);
        let area = splits.arrange(whole, context.geometry.hairline()).area(new)?;
        (axis.extent(area).1 >= least_length(axis, context)).then_some(area)
    }

    pub fn split(&mut self, axis: Axis, pane: Pane) {
        self.splits.split(self.current().id, axis, pane.id);
        self.panes.push(pane);
        self.zoomed = false;
    }

    pub fn focus(&mut self, id: PaneId) {
        if let Some(index) = self.panes.iter().position(|pane| pane.id == id) {
            self.zoomed &= index + 1 == self.panes.len();
            self.panes[index..].rotate_left(1);
        }
    }

    /// Focuses the pane that is `by` further in reading order. Returns false if there is no other.
    pub fn focus_next(&mut self, by: isize) -> bool {
        let order = self.splits.panes();
        let index = order.iter().position(|id| *id == self.current().id).unwrap_or(0);
        self.focus(order[(index as isize + by).rem_euclid(order.len() as isize) as usize]);
        order.len() > 1
    }

    /// Focuses the neighbour on `side` that last had the focus. Returns false if there is no other pane.
    pub fn focus_side(&mut self, side: Side, whole: Rect) -> bool {
        let neighbours = self.splits.arrange(whole, 0).neighbours(self.current().id, side);
        if let Some(pane) = self.panes.iter().rfind(|pane| neighbours.contains(&pane.id)) {
            self.focus(pane.id);
        }
        self.panes.len() > 1
    }

    /// Moves the current pane's divider by two columns or one row. Returns false if it has none that way.
    pub fn resize(&mut self, side: Side, context: &Context) -> bool {
        let Some(index) = self.arrangement.divider_of(self.current().id, side.axis) else { return false };
        let step = if side.axis == Axis::Horizontal {
            context.geometry.columns(2)
        } else {
            context.geometry.rows(1)
        };
        let (from, _) = side.axis.extent(self.arrangement.dividers[index].line);
        self.move_divider(index, from + side.sign * step, context);
        true
    }

    /// Moves a divider of the arrangement to a coordinate along its axis.
    pub fn move_divider(&mut self, index: usize, to: i32, context: &Context) {
        if let Some(divider) = self.arrangement.dividers.get(index) {
            self.splits.move_divider(divider, index, to, least_length(divider.axis, context));
        }
    }

    /// Returns false if there is only one pane.
    pub fn equalize(&mut self) -> bool {
        self.splits.equalize();
        self.panes.len() > 1
    }

    /// Returns false if there is only one pane.
    pub fn toggle_zoom(&mut self) -> bool {
        self.zoomed = !self.zoomed && self.panes.len() > 1;
        self.panes.len() > 1
    }
}

fn least_length(axis: Axis, context: &Context) -> i32 {
    let geometry = &context.geometry;
    let cells =
        if axis == Axis::Horizontal { geometry.columns(LEAST_COLUMNS) } else { geometry.rows(LEAST_ROWS) };
    cells + 2 * geometry.pixels(context.config.window.padding)
}

/// There are none before the first pane starts, and after the last has closed.
#[derive(Default)]
pub(super) struct Tabs {
    tabs: Vec<Tab>,
    current: usize,
    /// The first tab that the bar last had room for. It scrolls no further than it must.
    first_in_bar: usize,
}

impl Tabs {
    pub fn all(&self) -> &[Tab] {
        &self.tabs
    }

    pub fn all_mut(&mut self) -> &mut [Tab] {
        &mut self.tabs
    }

    pub fn index(&self) -> usize {
        self.current
    }

    pub fn current(&self) -> Option<&Tab> {
        self.tabs.get(self.current)
    }

    pub fn current_mut(&mut self) -> Option<&mut Tab> {
        self.tabs.get_mut(self.current)
    }

    pub fn panes(&self) -> impl Iterator<Item = &Pane> {
        self.tabs.iter().flat_map(Tab::panes)
    }

    pub fn pane(&self, id: PaneId) -> Option<&Pane> {
        self.panes().find(|pane| pane.id == id)
    }

    pub fn pane_mut(&mut self, id: PaneId) -> Option<&mut Pane> {
        self.tabs.iter_mut().flat_map(Tab::panes_mut).find(|pane| pane.id == id)
    }

    /// The current tab's current pane.
    pub fn current_pane(&self) -> Option<&Pane> {
        self.current().map(Tab::current)
    }

    pub fn current_pane_mut(&mut self) -> Option<&mut Pane> {
        self.current_mut().map(Tab::current_mut)
    }

    /// Adds a tab after the current one, and goes to it.
    pub fn open(&mut self, pane: Pane) {
        self.current = self.tabs.len().min(self.current + 1);
        self.tabs.insert(self.current, Tab::new(pane));
    }

    /// Returns false if there is no such tab, or no other.
    pub fn select(&mut self, index: usize) -> bool {
        let exists = index < self.tabs.len() && self.tabs.len() > 1;
        if exists {
            self.current = index;
        }
        exists
    }

    /// The index that is `by` further than the current one, going round the ends.
    pub fn further(&self, by: isize) -> usize {
        (self.current as isize + by).rem_euclid(self.tabs.len().max(1) as isize) as usize
    }

    /// Moves the current tab to `index`. Returns false if there is no other.
    pub fn move_to(&mut self, index: usize) -> bool {
        let from = self.current;
        let exists = self.select(index);
        if exists {
            let tab = self.tabs.remove(from);
            self.tabs.insert(index, tab);
        }
        exists
    }

    /// Takes a pane out, and its tab if it was alone there.
    pub fn remove(&mut self, id: PaneId) -> Option<Pane> {
        let place = |tab: &Tab| tab.panes.iter().position(|pane| pane.id == id);
        let (index, place) =
            self.tabs.iter().enumerate().find_map(|(index, tab)| Some((index, place(tab)?)))?;
        let tab = &mut self.tabs[index];
        let pane = tab.panes.remove(place);
        tab.splits.remove(id);
        tab.zoomed &= place < tab.panes.len() && tab.panes.len() > 1;
        if tab.panes.is_empty() {
            self.tabs.remove(index);
            // A tab opens after the one it came from, so closing it leads back there.
            self.current = self.current.saturating_sub(usize::from(index <= self.current));
        }
        Some(pane)
    }
}
