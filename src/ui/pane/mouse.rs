//! The mouse in a pane: the program's if it asked for it and Shift is up, and otherwise the user's.

use std::time::{Duration, Instant};

use cursor_icon::CursorIcon;

use super::commands::FoldLabel;
use super::links::Link;
use super::scroll::{self, Scrollbar, Steps};
use super::select::{End, Unit};
use super::{Mode, Pane};
use crate::input::{self, Modifiers, MouseAction, MouseButton, MouseEvent};
use crate::term::{Clipboard, MouseEncoding, MouseTracking, Scroll};
use crate::ui::context::Context;
use crate::ui::event::{Pixel, Request, Wheel};

/// How often the view scrolls while a selection is dragged past its edge.
const EDGE_SCROLL: Duration = Duration::from_millis(30);

/// What the buttons that are down are doing.
#[derive(Debug)]
enum Drag {
    /// They are the program's, in the order in which they went down.
    Reporting(Vec<MouseButton>),
    Selecting {
        at: Pixel,
        /// When to scroll next, while the pointer is above or below the text.
        scroll_at: Option<Instant>,
    },
    Scrollbar {
        grip: i32,
    },
}

#[derive(Debug, Default)]
pub struct Mouse {
    drag: Option<Drag>,
    /// The cell, or the pixel, that the program last heard of.
    reported: Option<(u32, u32)>,
    sideways: Steps,
    rows: Steps,
    pixels: Steps,
}

impl Mouse {
    pub fn deadline(&self) -> Option<Instant> {
        match self.drag {
            Some(Drag::Selecting { scroll_at, .. }) => scroll_at,
            _ => None,
        }
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn holds_scrollbar(&self) -> bool {
        matches!(self.drag, Some(Drag::Scrollbar { .. }))
    }
}

impl Pane {
    /// Whether the program gets the mouse. History that the user has scrolled to is not the program's screen.
    pub fn reports_mouse(&self, context: &Context) -> bool {
        self.modes.mouse_tracking != MouseTracking::Off
            && !context.modifiers.contains(Modifiers::SHIFT)
            && !self.view.snapshot.scrolled_back
            && matches!(self.mode, Mode::Program)
            && self.exit_status.is_none()
    }

    fn report(&mut self, action: MouseAction, at: Pixel, context: &Context) {
        let ((x, y), (width, height)) = (self.view.inside(at), self.view.cell);
        let [column, row, x, y] = [x / width, y / height, x, y].map(i32::unsigned_abs);
        let place =
            if self.modes.mouse_encoding == MouseEncoding::SgrPixels { (x, y) } else { (column, row) };
        let has_moved = self.mouse.reported.replace(place) != Some(place);
        if has_moved || !matches!(action, MouseAction::Move(_)) {
            let event = MouseEvent { action, modifiers: context.modifiers, column, row, x, y };
            let report = input::encode_mouse(&event, &self.modes);
            if !report.is_empty() {
                self.session.write(&report);
            }
        }
    }

    /// A program may have asked for the mouse since the last poll.
    fn read_modes(&mut self) {
        self.modes = self.session.lock().input_modes();
    }

    pub(super) fn scrollbar_at(&self, at: Pixel, context: &Context) -> Option<Scrollbar> {
        Scrollbar::of(&self.view, context).filter(|bar| bar.contains(at) && !self.reports_mouse(context))
    }

    fn is_on_search_bar(&self, at: Pixel, context: &Context) -> bool {
        self.search.as_ref().is_some_and(|search| at.is_in(search.area(&self.view, &context.geometry)))
    }

    pub(super) fn link_at(&self, at: Pixel, context: &Context) -> Option<Link> {
        let is_free =
            !self.reports_mouse(context) && !self.mouse.is_dragging() && !self.is_on_search_bar(at, context);
        is_free.then(|| Link::at(at, &self.view, &self.session, context.config.links.detect))?
    }

    pub fn pointer_icon(&self, at: Pixel, context: &Context) -> CursorIcon {
        let is_on_control = self.scrollbar_at(at, context).is_some() || self.is_on_search_bar(at, context);
        let opens_link =
            || context.modifiers.contains(Modifiers::CTRL) && self.link_at(at, context).is_some();
        match &self.mouse.drag {
            Some(Drag::Selecting { .. }) => CursorIcon::Text,
            Some(Drag::Scrollbar { .. }) => CursorIcon::Default,
            None if is_on_control => CursorIcon::Default,
            None if FoldLabel::at(at, &self.view, context.geometry).is_some() || opens_link() => {
                CursorIcon::Pointer
            }
            _ if self.reports_mouse(context) => self.pointer.unwrap_or_default(),
            _ => self.pointer.unwrap_or(CursorIcon::Text),
        }
    }

    /// A button went down, for the `clicks`th time in a row.
    pub fn press(&mut self, button: MouseButton, at: Pixel, clicks: u32, context: &mut Context) {
        self.read_modes();
        if self.mouse.drag.is_none() && !self.press_on_search_bar(at, context) {
            if self.reports_mouse(context) {
                self.selector.clear();
                self.mouse.drag = Some(Drag::Reporting(Vec::new()));
            } else if button == MouseButton::Left {
                self.press_left(at, clicks, context);
            } else if button == MouseButton::Middle {
                context.request(Request::ReadClipboard(Clipboard::Primary));
            } else if button == MouseButton::Right {
                context.show(self.menu(at, context));
            }
        }
        if let Some(Drag::Reporting(held)) = &mut self.mouse.drag {
            held.retain(|other| *other != button);
            held.push(button);
            self.report(MouseAction::Press(button), at, context);
        }
    }

    /// The search bar has the keyboard exactly if the press was on it. Returns whether it was.
    fn press_on_search_bar(&mut self, at: Pixel, context: &Context) -> bool {
        let is_on_bar = self.is_on_search_bar(at, context);
        if let Some(search) = &mut self.search {
            search.editing = is_on_bar;
            if let Some(control) = search.control_at(at, &self.view, &context.geometry) {
                self.control_search(control, context);
            }
        }
        is_on_bar
    }

    fn press_left(&mut self, at: Pixel, clicks: u32, context: &mut Context) {
        let modifiers = context.modifiers;
        if let Some(scrollbar) = self.scrollbar_at(at, context) {
            let grip = scrollbar.grip(at);
            self.mouse.drag = Some(Drag::Scrollbar { grip });
            if let Some(scroll) = scrollbar.jump(at) {
                self.scroll(scroll);
            }
            return;
        }
        if let Some(label) = FoldLabel::at(at, &self.view, context.geometry) {
            self.session.lock().unfold(label.line);
            return;
        }
        if let Some(link) = modifiers.contains(Modifiers::CTRL).then(|| self.link_at(at, context)).flatten() {
            // A double click is still one wish.
            if clicks == 1 {
                context.open(link.target);
            }
            return;
        }
        let position = self.view.position_at(at);
        match &mut self.mode {
            Mode::Copy(copy_mode) => copy_mode.place(position, &mut self.session.lock(), &mut self.selector),
            mode => *mode = Mode::Program,
        }
        self.mouse.drag = Some(Drag::Selecting { at, scroll_at: None });
        // Where Shift is what takes the mouse from the program, it cannot also mean "extend".
        let may_extend =
            modifiers.contains(Modifiers::SHIFT) && self.modes.mouse_tracking == MouseTracking::Off;
        if may_extend && clicks == 1 && self.selector.unit().is_some() {
            self.selector.anchor_opposite(position);
            return self.select_to(at, context);
        }
        let unit = match clicks {
            1 if modifiers.intersects(Modifiers::ALT | Modifiers::CTRL) => Unit::Block,
            1 => Unit::Cell,
            2 => Unit::Word,
            _ => Unit::Line,
        };
        self.selector.begin(unit, self.end_at(at, unit, context));
    }

    fn end_at(&self, at: Pixel, unit: Unit, context: &Context) -> End {
        let separators = &context.config.selection.word_separators;
        End::under_pointer(at, unit, &self.view, self.session.lock().grid(), separators)
    }

    fn select_to(&mut self, at: Pixel, context: &Context) {
        if let Some(unit) = self.selector.unit() {
            self.selector.extend(&self.end_at(at, unit, context));
        }
    }

    pub fn release(&mut self, button: MouseButton, at: Pixel, context: &mut Context) {
        match &mut self.mouse.drag {
            Some(Drag::Reporting(held)) if held.contains(&button) => {
                held.retain(|other| *other != button);
                if held.is_empty() {
                    self.mouse.drag = None;
                }
                self.read_modes();
                self.report(MouseAction::Release(button), at, context);
            }
            Some(Drag::Selecting { .. }) if button == MouseButton::Left => {
                self.mouse.drag = None;
                self.offer_selection(context);
            }
            Some(Drag::Scrollbar { .. }) if button == MouseButton::Left => self.mouse.drag = None,
            _ => {}
        }
    }

    /// The pointer moved: over the pane, or anywhere during a drag that began in it.
    pub fn pointer_moved(&mut self, to: Pixel, context: &Context) {
        let (is_past_edge, reports) = (self.rows_past_edge(to) != 0, self.reports_mouse(context));
        match &mut self.mouse.drag {
            Some(Drag::Selecting { at, scroll_at }) => {
                (*at, *scroll_at) =
                    (to, is_past_edge.then(|| scroll_at.unwrap_or(context.now + EDGE_SCROLL)));
                self.select_to(to, context);
            }
            Some(Drag::Scrollbar { grip }) => {
                if let Some(scrollbar) = Scrollbar::of(&self.view, context) {
                    let scroll = scrollbar.dragged(to, *grip);
                    self.scroll(scroll);
                }
            }
            Some(Drag::Reporting(held)) => {
                let action = MouseAction::Move(held.first().copied());
                self.report(action, to, context);
            }
            None if reports => self.report(MouseAction::Move(None), to, context),
            None => {}
        }
    }

    /// How many rows a drag at `at` scrolls at a time: more the further out it is. The outermost pixels
    /// count as outside, because in full screen the pointer can go no further.
    fn rows_past_edge(&self, at: Pixel) -> i32 {
        let inside = self.view.grid.intersection(self.view.area.inset(0, 2));
        let pixels = at.y - at.y.min(inside.bottom()).max(inside.y);
        pixels.signum() + pixels / self.view.cell.1
    }

    /// Scrolls on under a selection that is held past the edge, and says whether it did.
    pub(super) fn continue_drag(&mut self, context: &Context) -> bool {
        let Some(Drag::Selecting { at, scroll_at: Some(due) }) = &mut self.mouse.drag else { return false };
        if context.now < *due {
            return false;
        }
        *due = context.now + EDGE_SCROLL;
        let at = *at;
        self.scroll(Scroll::Rows(self.rows_past_edge(at) as isize));
        self.refresh(context);
        self.select_to(at, context);
        true
    }

    pub fn wheel(&mut self, wheel: Wheel, at: Pixel, context: &Context) {
        self.read_modes();
        let (width, height) = (self.view.cell.0 as f32, self.view.cell.1 as f32);
        let (notches, rows) = match wheel {
            Wheel::Lines { x, y } => ((x, y), y * context.config.mouse.scroll_lines),
            Wheel::Pixels { x, y } => ((x / width, y / height), y / height),
        };
        if self.reports_mouse(context) {
            let vertical = (self.mouse.rows.add(notches.1), MouseButton::WheelUp, MouseButton::WheelDown);
            let sideways =
                (self.mouse.sideways.add(notches.0), MouseButton::WheelLeft, MouseButton::WheelRight);
            for (count, positive, negative) in [vertical, sideways] {
                let action = MouseAction::Press(if count > 0 { positive } else { negative });
                (0..count.abs()).for_each(|_| self.report(action, at, context));
            }
        } else if self.modes.alternate_screen {
            self.session.write(&input::encode_alternate_scroll(self.mouse.rows.add(rows), &self.modes));
        } else if let Wheel::Pixels { y, .. } = wheel {
            scroll::by_pixels(&mut self.session.lock(), &mut self.view, -self.mouse.pixels.add(y));
        } else {
            let rows = self.mouse.rows.add(rows);
            self.scroll(Scroll::Rows(-rows as isize));
        }
        if let Some(Drag::Selecting { at, .. }) = self.mouse.drag {
            self.refresh(context);
            self.select_to(at, context);
        }
    }
}
