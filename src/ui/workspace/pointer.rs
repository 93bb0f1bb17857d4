//! Who gets the mouse: an overlay, then the banner, the tab bar and the dividers, then a pane.

use std::time::{Duration, Instant};

use cursor_icon::CursorIcon;

use super::Workspace;
use crate::config::Action;
use crate::input::{Modifiers, MouseButton};
use crate::ui::event::{PaneId, Pixel, Request, Wheel};
use crate::ui::overlay::Verdict;
use crate::ui::pane::Steps;
use crate::ui::tabs::{Axis, Bar, Part};

const DOUBLE_CLICK: Duration = Duration::from_millis(400);
/// How near, in logical pixels, counts as the same place, or as on a divider.
const REACH: f32 = 3.0;
/// A touchpad zooms one step in this many rows of scrolling.
const ROWS_A_ZOOM_STEP: usize = 3;

/// What is under the pointer, or has held it since a button went down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Target {
    Overlay,
    Bar(Part),
    Divider(usize, Axis),
    Pane(PaneId),
}

#[derive(Debug, Default)]
pub(super) struct Pointer {
    at: Pixel,
    is_inside: bool,
    is_hidden: bool,
    grab: Option<Target>,
    held: Vec<MouseButton>,
    /// The last press, and how many in a row it made.
    last_press: Option<(MouseButton, Pixel, Instant, u32)>,
    notches: Steps,
    /// The shape that the owner was last asked for.
    requested: Option<Option<CursorIcon>>,
}

impl Pointer {
    /// Where the pointer is, if the user can see it in the window.
    pub fn shown(&self) -> Option<Pixel> {
        (self.is_inside && !self.is_hidden).then_some(self.at)
    }

    pub fn leave(&mut self) {
        self.is_inside = false;
    }

    pub fn hide(&mut self) {
        self.is_hidden = self.grab.is_none();
    }

    /// Whether it has left the place of the last press.
    fn has_travelled(&self, reach: i32) -> bool {
        self.last_press
            .is_none_or(|(_, at, ..)| (at.x - self.at.x).abs().max((at.y - self.at.y).abs()) > reach)
    }

    /// Counts a press: 1, 2, 3, and then 1 again.
    fn count_press(&mut self, button: MouseButton, now: Instant, reach: i32) -> u32 {
        let is_near = !self.has_travelled(reach);
        let repeated = self
            .last_press
            .filter(|(last, _, time, _)| is_near && *last == button && now - *time < DOUBLE_CLICK);
        let clicks = repeated.map_or(1, |(.., clicks)| clicks % 3 + 1);
        self.last_press = Some((button, self.at, now, clicks));
        clicks
    }
}

impl Workspace {
    fn target(&self) -> Option<Target> {
        if self.pointer.grab.is_some() || self.context.overlay.is_some() {
            return self.pointer.grab.or(Some(Target::Overlay));
        }
        let (at, arrangement) = (self.pointer.at, self.tabs.current()?.arrangement());
        let divider = || {
            let index = arrangement.divider_at(at, self.context.geometry.pixels(REACH))?;
            Some(Target::Divider(index, arrangement.dividers[index].axis))
        };
        let bar = Bar::of(&self.tabs, &self.context).and_then(|bar| bar.part_at(at));
        bar.map(Target::Bar).or_else(divider).or_else(|| arrangement.pane_at(at).map(Target::Pane))
    }

    /// The pane that the pointer shows over, with nothing in between.
    pub(super) fn hovered_pane(&self) -> Option<PaneId> {
        match self.pointer.shown().and_then(|_| self.target()) {
            Some(Target::Pane(id)) if self.context.overlay.is_none() => Some(id),
            _ => None,
        }
    }

    pub(super) fn pointer_moved(&mut self, x: f32, y: f32) {
        let at = Pixel { x: x.floor() as i32, y: y.floor() as i32 };
        // Window systems repeat the position for reasons of their own, which should not bring the pointer back.
        if std::mem::replace(&mut self.pointer.is_inside, true) && at == self.pointer.at {
            return;
        }
        (self.pointer.at, self.pointer.is_hidden) = (at, false);
        let (is_grabbed, target) = (self.pointer.grab.is_some(), self.target());
        match target {
            _ if let Some(overlay) = &mut self.context.overlay => overlay.hover(at, &self.context.geometry),
            Some(Target::Pane(id)) if let Some(pane) = self.tabs.pane_mut(id) => {
                pane.pointer_moved(at, &self.context)
            }
            Some(Target::Divider(index, axis)) if is_grabbed && let Some(tab) = self.tabs.current_mut() => {
                tab.move_divider(index, if axis == Axis::Horizontal { at.x } else { at.y }, &self.context);
                self.rearrange();
            }
            Some(Target::Bar(Part::Tab(_)))
                if is_grabbed && let Some(bar) = Bar::of(&self.tabs, &self.context) =>
            {
                self.tabs.move_to(bar.index_at(at.x));
            }
            _ => {}
        }
    }

    pub(super) fn press(&mut self, button: MouseButton) {
        let (at, geometry) = (self.pointer.at, self.context.geometry);
        let clicks = self.pointer.count_press(button, self.context.now, geometry.pixels(REACH));
        self.pointer.is_hidden = false;
        if self.target() != Some(Target::Overlay) && self.context.notices.dismiss_at(at, &geometry) {
            return;
        }
        let Some(target) = self.target() else { return };
        match (target, button) {
            (Target::Pane(id), _) => {
                if let Some(tab) = self.tabs.current_mut() {
                    tab.focus(id);
                }
                // A program hears that it has the focus before it hears of the click.
                self.report_focus();
                if let Some(pane) = self.tabs.pane_mut(id) {
                    pane.press(button, at, clicks, &mut self.context);
                }
            }
            (Target::Overlay, MouseButton::Right) => self.obey(Verdict::Cancel),
            (Target::Divider(..), MouseButton::Left) if clicks == 2 => _ = self.run(&Action::EqualizePanes),
            (Target::Bar(Part::Tab(index) | Part::More(index)), MouseButton::Left) => {
                self.tabs.select(index);
                self.rearrange();
            }
            (Target::Bar(Part::Close(index)), MouseButton::Left)
            | (Target::Bar(Part::Tab(index) | Part::Close(index)), MouseButton::Middle) => {
                self.close_tab(index)
            }
            (Target::Bar(Part::New), MouseButton::Left) => _ = self.run(&Action::NewTab),
            (Target::Bar(Part::Blank), MouseButton::Left) if clicks == 2 => _ = self.run(&Action::NewTab),
            _ => {}
        }
        if button == MouseButton::Left || matches!(target, Target::Pane(_)) {
            self.pointer.grab = Some(target);
            self.pointer.held.push(button);
        }
    }

    pub(super) fn release(&mut self, button: MouseButton) {
        let (at, grab) = (self.pointer.at, self.pointer.grab);
        self.pointer.held.retain(|other| *other != button);
        if self.pointer.held.is_empty() {
            self.pointer.grab = None;
        }
        if let Some(Target::Pane(id)) = grab
            && let Some(pane) = self.tabs.pane_mut(id)
        {
            pane.release(button, at, &mut self.context);
        }
        // A menu can also be used in one motion: press, move to an entry, release.
        let chooses = match (button, grab) {
            (MouseButton::Left, Some(Target::Overlay)) => true,
            (MouseButton::Right, Some(Target::Pane(_))) => {
                self.pointer.has_travelled(self.context.geometry.rows(1))
            }
            _ => false,
        };
        if let Some(overlay) = self.context.overlay.as_mut().filter(|_| chooses) {
            let verdict = overlay.click(at, &self.context.geometry);
            self.obey(verdict);
        }
    }

    /// Ends any drag: a window that has lost the focus may never hear of the release.
    pub(super) fn abandon_pointer(&mut self) {
        self.pointer.is_hidden = false;
        let (held, grab) = (std::mem::take(&mut self.pointer.held), self.pointer.grab.take());
        if let Some(Target::Pane(id)) = grab
            && let Some(pane) = self.tabs.pane_mut(id)
        {
            held.into_iter().for_each(|button| pane.release(button, self.pointer.at, &mut self.context));
        }
    }

    pub(super) fn wheel(&mut self, wheel: Wheel) {
        let notches = match wheel {
            Wheel::Lines { y, .. } => y,
            Wheel::Pixels { y, .. } => y / self.context.geometry.rows(ROWS_A_ZOOM_STEP) as f32,
        };
        let pane = match self.target() {
            _ if let Some(overlay) = &mut self.context.overlay => {
                return overlay.scroll(self.pointer.notches.add(notches));
            }
            Some(Target::Bar(_)) => {
                let index =
                    self.tabs.index().saturating_add_signed(-self.pointer.notches.add(notches) as isize);
                self.tabs.select(index);
                return self.rearrange();
            }
            Some(Target::Pane(id)) => self.tabs.pane_mut(id),
            _ => self.tabs.current_pane_mut(),
        };
        let Some(pane) = pane else { return };
        if self.context.modifiers.contains(Modifiers::CTRL) && !pane.reports_mouse(&self.context) {
            self.zoom.step(notches, self.context.now);
        } else {
            pane.wheel(wheel, self.pointer.at, &self.context);
        }
    }

    /// Asks for the shape that says what a click would do.
    pub(super) fn shape_pointer(&mut self) {
        let icon = (!self.pointer.is_hidden).then(|| match self.target() {
            _ if self.context.overlay.is_some() => CursorIcon::Default,
            Some(Target::Divider(_, Axis::Horizontal)) => CursorIcon::ColResize,
            Some(Target::Divider(_, Axis::Vertical)) => CursorIcon::RowResize,
            Some(Target::Pane(id)) if let Some(pane) = self.tabs.pane(id) => {
                pane.pointer_icon(self.pointer.at, &self.context)
            }
            _ => CursorIcon::Default,
        });
        if self.pointer.is_inside && self.pointer.requested.replace(icon) != Some(icon) {
            self.context.request(Request::Pointer(icon));
        }
    }
}
