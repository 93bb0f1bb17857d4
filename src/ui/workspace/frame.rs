//! Putting a frame's scene together.

use std::time::{Duration, Instant};

use super::Workspace;
use crate::render::Scene;
use crate::ui::event::Request;
use crate::ui::paint::{Measure, Painter};
use crate::ui::pane::{Attention, Pane};
use crate::ui::tabs::Bar;

/// What the last scene had to do with blinking.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Blinking {
    /// Whether anything in it blinks. If not, no timer runs.
    is_used: bool,
    was_on: bool,
}

impl Blinking {
    pub fn has_changed(self, is_on: bool) -> bool {
        self.is_used && self.was_on != is_on
    }
}

impl Workspace {
    fn blink_interval(&self) -> Duration {
        Duration::from_millis(self.context.config.cursor.blink_interval_ms)
    }

    pub(super) fn is_blink_on(&self) -> bool {
        !self.context.focused || self.blink.is_on(self.context.now, self.blink_interval())
    }

    pub(super) fn blink_deadline(&self) -> Option<Instant> {
        self.blink.deadline(self.context.now, self.blink_interval()).filter(|_| self.blinking.is_used)
    }

    /// What the window shows at `now`. Only the visible panes are looked at.
    pub fn scene(&mut self, now: Instant, measure: Measure) -> Scene<'_> {
        (self.context.now, self.needs_redraw) = (now, false);
        let (geometry, colors, blink_on) = (self.context.geometry, self.context.colors, self.is_blink_on());
        let mut scene = Scene::new(geometry.width, geometry.height, colors.background);
        let mut painter = Painter::new(colors, geometry, measure);
        if let Some(bar) = Bar::of(&self.tabs, &self.context) {
            let pointer = self.pointer.shown().filter(|_| self.context.overlay.is_none());
            bar.paint(&mut painter, &mut self.tabs, pointer, &self.context);
        }
        if let Some(tab) = self.tabs.current_mut() {
            let shown = if self.echo.is_awaited() { 1 } else { tab.shown() };
            self.echo.note_frame(now);
            tab.panes_mut().iter_mut().rev().take(shown).for_each(|pane| pane.refresh(&self.context));
            tab.arrangement().dividers.iter().for_each(|divider| painter.fill(divider.line, colors.border));
        }

        let (hovered, current) = (self.hovered_pane(), self.tabs.current_pane());
        let has_keyboard = self.context.focused && self.context.overlay.is_none();
        let visible = self.tabs.current().into_iter().flat_map(|tab| tab.visible());
        let text_blinks =
            self.context.config.terminal.text_blink && visible.clone().any(Pane::has_blinking_text);
        let cursor_blinks = has_keyboard && current.is_some_and(Pane::has_blinking_cursor);
        self.blinking =
            Blinking { is_used: self.context.focused && (text_blinks || cursor_blinks), was_on: blink_on };
        let mut caret = None;
        for pane in visible {
            let is_current = current.is_some_and(|current| current.id == pane.id);
            let attention = Attention {
                is_current,
                has_keyboard: has_keyboard && is_current,
                pointer: self.pointer.shown().filter(|_| hovered == Some(pane.id)),
                preedit: self.preedit.as_ref(),
                blink_on,
            };
            let (pane, own_caret) = pane.frame(attention, &self.context, &mut painter);
            scene.panes.push(pane);
            caret = own_caret.filter(|_| is_current).or(caret);
        }
        self.context.notices.paint(&mut painter, caret);
        if let Some(overlay) = &self.context.overlay {
            caret = overlay.paint(&mut painter, self.preedit.as_ref().map_or("", |preedit| &preedit.text));
        }
        if let Some(area) = caret.filter(|area| self.ime_area.replace(*area) != Some(*area)) {
            self.context.request(Request::ImeArea(area));
        }
        let (shapes, zoom, show_atlas) = (painter.finish(), self.zoom.factor(now), self.show_atlas);
        Scene { shapes, zoom, show_atlas, blink_on: blink_on || !text_blinks, ..scene }
    }
}
