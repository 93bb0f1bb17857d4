//! A pane's part of a frame.

use super::commands::FoldLabel;
use super::scroll::Scrollbar;
use super::{Mode, Pane, timestamps};
use crate::grid::Flags;
use crate::render::{self, Cursor, Preedit, Rect};
use crate::ui::context::Context;
use crate::ui::event::Pixel;
use crate::ui::paint::{Ink, Painter, keep_inside, readable_on, translucent};

/// How much of the user's attention a pane has.
#[derive(Clone, Copy)]
pub struct Attention<'a> {
    /// Whether it is its tab's current pane.
    pub is_current: bool,
    /// Whether keys would reach it.
    pub has_keyboard: bool,
    /// The pointer, if it shows and is over this pane.
    pub pointer: Option<Pixel>,
    pub preedit: Option<&'a Preedit>,
    pub blink_on: bool,
}

impl Pane {
    /// Brings the view up to date. This is all that a frame needs the terminal's lock for, unless a search
    /// is open or the pointer is on text.
    pub fn refresh(&mut self, context: &Context) {
        let mut terminal = self.session.lock();
        terminal.snapshot(&mut self.view.snapshot);
        self.selector.follow(&terminal);
        self.margin.update(&self.view, &terminal);
        let wait = terminal.synchronized_for().or(self.view.snapshot.next_image_frame);
        self.redraw_at = wait.map(|wait| context.now + wait);
        if !self.view.snapshot.scrolled_back {
            self.view.offset = 0;
        }
    }

    pub fn has_blinking_cursor(&self) -> bool {
        self.is_typing()
            && self.exit_status.is_none()
            && self.view.snapshot.cursor.is_some_and(|cursor| cursor.blinking)
    }

    pub fn has_blinking_text(&self) -> bool {
        let flags =
            self.view.snapshot.rows.iter().flat_map(|shown| shown.row.styles()).map(|style| style.flags());
        flags.fold(Flags::empty(), Flags::union).contains(Flags::BLINK)
    }

    /// Draws what lies over the cells. Returns the pane for the scene, and where text is being typed.
    pub fn frame(
        &self,
        attention: Attention,
        context: &Context,
        painter: &mut Painter,
    ) -> (render::Pane<'_>, Option<Rect>) {
        let (view, theme, pointer) = (&self.view, &context.theme, attention.pointer);
        let mut pane = render::Pane::new(self.id.0, &view.snapshot, view.area, view.grid);
        pane.scroll_offset = view.offset;
        pane.cursor = self.cursor(attention);
        pane.cursor_text = theme.cursor_text;
        pane.dim = if attention.is_current { 0.0 } else { context.config.window.dim_unfocused };
        pane.preedit = attention.preedit.filter(|_| attention.has_keyboard && self.is_typing()).cloned();
        let mut caret = view.snapshot.cursor.map(|cursor| view.cells(cursor.at, 1));

        if self.flash_until.is_some() {
            painter.fill(view.area, translucent(view.snapshot.palette.foreground, 0.1));
        }
        FoldLabel::paint_all(painter, view, pointer);
        if self.timestamps {
            timestamps::paint(painter, view, pointer);
        }
        self.margin.paint(painter, view, pointer.filter(|_| !self.mouse.is_dragging()));
        self.paint_scrollbar(painter, pointer, context);
        if let Some(search) = &self.search {
            pane.highlights = search.highlights(view, &self.session, theme);
            let has_keyboard = attention.has_keyboard && search.editing;
            let preedit = has_keyboard.then(|| attention.preedit.map_or("", |preedit| &preedit.text));
            caret = Some(search.paint(painter, view, pointer, preedit)).filter(|_| has_keyboard).or(caret);
        }
        pane.highlights.extend(self.selector.highlights(view, theme));
        if let Mode::Hints(hints) = &self.mode {
            pane.highlights.extend(hints.highlights(view, theme));
            hints.paint(painter, view, theme);
        }
        if let Some((at, link)) = pointer.and_then(|at| Some((at, self.link_at(at, context)?))) {
            pane.highlights.extend(link.highlights(view));
            link.paint(painter, view, at);
        }
        self.paint_badge(painter);
        (pane, caret)
    }

    fn cursor(&self, attention: Attention) -> Cursor {
        match &self.mode {
            Mode::Copy(copy_mode) if attention.has_keyboard => copy_mode.cursor(&self.view),
            _ if self.exit_status.is_some() && self.hold => Cursor::Hidden,
            _ if !attention.has_keyboard || !self.is_typing() => Cursor::Unfocused,
            _ if self.has_blinking_cursor() && !attention.blink_on && attention.preedit.is_none() => {
                Cursor::Hidden
            }
            _ => Cursor::Focused,
        }
    }

    fn paint_scrollbar(&self, painter: &mut Painter, pointer: Option<Pixel>, context: &Context) {
        let is_hovered =
            !self.mouse.is_dragging() && pointer.is_some_and(|at| self.scrollbar_at(at, context).is_some());
        let in_use = is_hovered || self.mouse.holds_scrollbar();
        if let Some(scrollbar) =
            Scrollbar::of(&self.view, context).filter(|_| in_use || self.view.snapshot.scrolled_back)
        {
            scrollbar.paint(painter, in_use);
        }
    }

    /// Says, in the bottom right corner, why keys do not reach a program.
    fn paint_badge(&self, painter: &mut Painter) {
        let (colors, geometry) = (painter.colors, painter.geometry);
        let (text, color) = match (&self.mode, self.exit_status.filter(|_| self.hold)) {
            (Mode::Copy(copy_mode), _) => (copy_mode.name().to_owned(), colors.accent),
            (_, Some(status)) => (
                format!("Exited with status {status}"),
                if status == 0 { colors.border } else { colors.error },
            ),
            _ => return,
        };
        let bounds = self.view.area.inset(geometry.gap() * 3 / 2, geometry.gap());
        let (width, height) =
            (painter.width(&text) + 2 * geometry.gap(), geometry.rows(1) + geometry.gap() / 2);
        let area = keep_inside(Rect::new(bounds.right(), bounds.bottom(), width, height), bounds);
        painter.chip(area, color);
        painter.text(area, &text, Ink::new(readable_on(color)).bold().centered());
    }
}
