//! The tab bar.

use std::ops::Range;

use super::{Alert, Tab, Tabs};
use crate::config::TabBar;
use crate::grid::Rgb;
use crate::render::Rect;
use crate::ui::context::Context;
use crate::ui::event::{Geometry, Pixel};
use crate::ui::paint::{Colors, Ink, Painter, mix, printable, take_right};

/// The widths of a tab, in cells. Tabs that do not fit at the least scroll out of sight.
const WIDEST: usize = 28;
const NARROWEST: usize = 11;

/// Something in the bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Tab(usize),
    Close(usize),
    /// The sign that leads to this tab, the nearest of those out of sight.
    More(usize),
    New,
    Blank,
}

/// Where the parts of the bar are.
pub struct Bar {
    area: Rect,
    geometry: Geometry,
    tab_width: i32,
    /// The room at each end of the tabs for the sign that more are out of sight: zero if all fit.
    sign_width: i32,
    /// The indices of the tabs in sight.
    shown: Range<usize>,
    count: usize,
    current: usize,
}

impl Bar {
    /// The bar's height in a window with `count` tabs: zero if it does not show.
    pub fn height(count: usize, setting: TabBar, geometry: &Geometry) -> i32 {
        let shows = setting == TabBar::Always || (setting == TabBar::Auto && count > 1);
        if shows { geometry.line() + geometry.gap() } else { 0 }
    }

    pub fn of(tabs: &Tabs, context: &Context) -> Option<Self> {
        let (geometry, count, current) = (context.geometry, tabs.all().len(), tabs.index());
        let area = Rect {
            height: Self::height(count, context.config.window.tab_bar, &geometry),
            ..geometry.window()
        };
        let room = area.width - area.height - geometry.gap() / 2;
        let overflows = count > 1 && count as i32 * geometry.columns(NARROWEST) > room;
        let sign_width = if overflows { geometry.columns(2) } else { 0 };
        let room = room - 2 * sign_width;
        let fitting = count.min((room / geometry.columns(NARROWEST)).max(1) as usize).max(1);
        let tab_width = (room / fitting as i32).clamp(1, geometry.columns(WIDEST));
        let first = tabs.first_in_bar.clamp((current + 1).saturating_sub(fitting), current);
        let first = first.min(count.saturating_sub(fitting));
        let shown = first..count.min(first + fitting);
        (!area.is_empty()).then_some(Self { area, geometry, tab_width, sign_width, shown, count, current })
    }

    fn tab(&self, index: usize) -> Rect {
        let margin = self.geometry.gap() / 2;
        let x = margin + self.sign_width + (index - self.shown.start) as i32 * self.tab_width;
        Rect::new(x, margin, self.tab_width - margin / 2, self.geometry.line())
    }

    /// A narrow tab has no room for a close button, unless it is the current one.
    fn close_button(&self, index: usize) -> Option<Rect> {
        let has_room = index == self.current || self.tab_width >= self.geometry.columns(WIDEST / 2);
        let inset = self.geometry.pixels(4.0);
        has_room.then(|| take_right(&mut self.tab(index), self.geometry.line()).inset(inset, inset))
    }

    fn new_button(&self) -> Rect {
        Rect { width: self.geometry.line(), ..self.tab(self.shown.end) }.offset(self.sign_width, 0)
    }

    /// The signs before and after the tabs in sight, each with the tabs that it stands for.
    fn signs(&self) -> impl Iterator<Item = (Rect, &'static str, Range<usize>)> {
        let beside = |index| Rect { width: self.sign_width, ..self.tab(index) };
        let before = (beside(self.shown.start).offset(-self.sign_width, 0), "‹", 0..self.shown.start);
        let after = (beside(self.shown.end), "›", self.shown.end..self.count);
        [before, after].into_iter().filter(|(.., hidden)| !hidden.is_empty())
    }

    /// The tab whose place is nearest to `x`.
    pub fn index_at(&self, x: i32) -> usize {
        let slot = ((x - self.tab(self.shown.start).x) / self.tab_width).max(0) as usize;
        (self.shown.start + slot).min(self.shown.end.saturating_sub(1))
    }

    pub fn part_at(&self, at: Pixel) -> Option<Part> {
        if let Some((.., hidden)) = self.signs().find(|(area, ..)| at.is_in(*area)) {
            return Some(Part::More(self.current.clamp(hidden.start, hidden.end - 1)));
        }
        let index = self.index_at(at.x);
        at.is_in(self.area).then(|| match self.close_button(index) {
            Some(button) if at.is_in(button) => Part::Close(index),
            _ if at.x < self.new_button().x => Part::Tab(index),
            _ if at.x < self.new_button().right() => Part::New,
            _ => Part::Blank,
        })
    }

    pub fn paint(&self, painter: &mut Painter, tabs: &mut Tabs, pointer: Option<Pixel>, context: &Context) {
        let (colors, hovered) = (painter.colors, pointer.and_then(|at| self.part_at(at)));
        tabs.first_in_bar = self.shown.start;
        painter.fill(self.area, colors.sunken);
        for index in self.shown.clone() {
            let is_hovered = hovered == Some(Part::Tab(index)) || hovered == Some(Part::Close(index));
            if index == self.current || is_hovered {
                self.paint_ground(painter, self.tab(index), index == self.current);
                if let Some(button) = self.close_button(index) {
                    if hovered == Some(Part::Close(index)) {
                        painter.chip(button, colors.border);
                    }
                    painter.text(button, "×", Ink::new(colors.muted).centered());
                }
            }
            self.paint_name(painter, index, &mut tabs.all_mut()[index], context);
        }
        for (area, sign, hidden) in self.signs() {
            let alert = tabs.all()[hidden].iter().filter_map(|tab| tab.alert).max();
            let color = alert.map_or(colors.muted, |alert| alert_color(alert, colors));
            painter.text(area, sign, Ink::new(color).bold().centered());
        }
        if hovered == Some(Part::New) {
            self.paint_ground(painter, self.new_button(), false);
        }
        painter.text(self.new_button(), "+", Ink::new(colors.muted).centered());
    }

    fn paint_ground(&self, painter: &mut Painter, area: Rect, is_current: bool) {
        let colors = painter.colors;
        let color = match (is_current, colors.background.is_dark()) {
            (false, _) => mix(colors.sunken, colors.text, 0.07),
            (true, true) => mix(colors.background, colors.text, 0.11),
            (true, false) => colors.background,
        };
        painter.rounded(area, color, self.geometry.pixels(6.0));
    }

    /// A tab's number, its title, and after that the dot of its alert.
    fn paint_name(&self, painter: &mut Painter, index: usize, tab: &mut Tab, context: &Context) {
        let (colors, gap, dot) = (painter.colors, self.geometry.gap(), self.geometry.pixels(6.0));
        let (number_color, title_color) = if index == self.current {
            (colors.accent, colors.text)
        } else {
            (mix(colors.muted, colors.sunken, 0.3), colors.muted)
        };
        let area = self.tab(index).inset(gap, 0);
        let number = (index + 1).to_string();
        painter.text(area, &number, Ink::new(number_color));

        let left = area.x + painter.width(&number) + gap;
        let right = self.close_button(index).map_or(area.right(), |button| button.x);
        let right = right - if tab.alert.is_some() { dot + gap / 2 } else { 0 };
        let zoomed = if tab.is_zoomed() { "[zoomed] " } else { "" };
        let title = format!("{zoomed}{}", printable(tab.current_mut().name(context), 2 * WIDEST));
        painter.text(Rect::from_edges(left, area.y, right, area.bottom()), &title, Ink::new(title_color));
        if let Some(alert) = tab.alert {
            let x = (left + painter.width(&title) + gap).min(right + gap / 2);
            let color = alert_color(alert, colors);
            painter.rounded(Rect::new(x, area.y + (area.height - dot) / 2, dot, dot), color, dot);
        }
    }
}

fn alert_color(alert: Alert, colors: Colors) -> Rgb {
    if alert == Alert::Bell { colors.warning } else { colors.accent }
}
