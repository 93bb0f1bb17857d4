//! A question that is answered with yes or no.

use super::{Choice, Overlay, Verdict};
use crate::input::{Key, KeyEvent, KeyState, NamedKey};
use crate::render::Rect;
use crate::ui::event::{Geometry, PaneId, Pixel};
use crate::ui::field::{is_cancel, typed_text};
use crate::ui::paint::{Ink, Painter, keep_inside, printable, readable_on, wrap};

const COLUMNS: usize = 56;
const BUTTON_COLUMNS: usize = 10;
const MOST_LINES: usize = 6;

pub struct Dialog {
    question: String,
    details: Vec<String>,
    verb: &'static str,
    choice: Choice,
    /// Whether Enter cancels.
    on_cancel: bool,
}

struct Layout {
    panel: Rect,
    inner: Rect,
    cancel: Rect,
    accept: Rect,
}

impl Dialog {
    /// Asks before `text`, whose lines end in CR, goes to a program that would run each at once.
    pub fn paste(pane: PaneId, text: String) -> Self {
        let lines = text.split_terminator('\r');
        let question = match lines.clone().count() {
            1 => "Paste a line that may run at once?".into(),
            count => format!("Paste {count} lines that may run at once?"),
        };
        let details = excerpt(lines);
        Self {
            question,
            details,
            verb: "Paste",
            choice: Choice::PasteConfirmed(pane, text),
            on_cancel: false,
        }
    }

    /// Asks before closing `panes`, which make up a `what` and are running `programs`.
    pub fn close(what: &str, panes: Vec<PaneId>, programs: &[String]) -> Self {
        let verb = if programs.len() == 1 { "is" } else { "are" };
        let details = format!("{} {verb} still running.", programs.join(", "));
        let (question, details) = (format!("Close this {what}?"), excerpt(wrap(&details, COLUMNS)));
        Self { question, details, verb: "Close", choice: Choice::CloseConfirmed(panes), on_cancel: false }
    }

    /// Asks before handing an unusual kind of link to the desktop.
    pub fn open(target: String) -> Self {
        let (question, details) =
            ("Open this link with another program?".into(), excerpt(wrap(&target, COLUMNS)));
        Self { question, details, verb: "Open", choice: Choice::OpenConfirmed(target), on_cancel: false }
    }

    fn layout(&self, geometry: &Geometry) -> Layout {
        let (window, gap, line) = (geometry.window(), geometry.gap(), geometry.line());
        let width = geometry.columns(COLUMNS) + 4 * gap;
        let height = 2 * line + geometry.rows(self.details.len()) + 6 * gap;
        let centred = Rect::new((window.width - width) / 2, (window.height - height) * 2 / 5, width, height);
        let panel = keep_inside(centred, window);
        let inner = panel.inset(2 * gap, gap + gap / 2);
        let width = geometry.columns(BUTTON_COLUMNS);
        let accept = Rect::new(inner.right() - width, inner.bottom() - line, width, line);
        Layout { panel, inner, cancel: accept.offset(-width - gap, 0), accept }
    }

    fn answer(&self, accepted: bool) -> Verdict {
        if accepted { Verdict::Choose(self.choice.clone()) } else { Verdict::Cancel }
    }
}

/// The first few of `lines`, and a sign that there are more.
fn excerpt<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut lines = lines.into_iter().map(|line| printable(line, 2 * COLUMNS));
    let mut excerpt: Vec<_> = lines.by_ref().take(MOST_LINES).collect();
    excerpt.extend(lines.next().map(|_| "…".into()));
    excerpt
}

impl Overlay for Dialog {
    fn key(&mut self, event: &KeyEvent) -> Verdict {
        // A key that was already held when the question appeared is no answer to it.
        if event.state == KeyState::Repeat {
            return Verdict::Stay;
        }
        match (event.key, typed_text(event)) {
            (Key::Named(NamedKey::Enter), _) | (_, Some(" ")) => self.answer(!self.on_cancel),
            (_, Some("y" | "Y")) => self.answer(true),
            (_, Some("n" | "N")) => self.answer(false),
            (Key::Named(NamedKey::Tab | NamedKey::Left | NamedKey::Right), _) => {
                self.on_cancel = !self.on_cancel;
                Verdict::Stay
            }
            _ if is_cancel(event) => Verdict::Cancel,
            _ => Verdict::Stay,
        }
    }

    fn hover(&mut self, at: Pixel, geometry: &Geometry) {
        let Layout { cancel, accept, .. } = self.layout(geometry);
        self.on_cancel = at.is_in(cancel) || (self.on_cancel && !at.is_in(accept));
    }

    fn click(&mut self, at: Pixel, geometry: &Geometry) -> Verdict {
        let Layout { cancel, accept, .. } = self.layout(geometry);
        if at.is_in(cancel) || at.is_in(accept) { self.answer(at.is_in(accept)) } else { Verdict::Stay }
    }

    fn paint(&self, painter: &mut Painter, _preedit: &str) -> Option<Rect> {
        let (colors, geometry) = (painter.colors, painter.geometry);
        let Layout { panel, inner, cancel, accept } = self.layout(&geometry);
        painter.veil();
        painter.panel(panel);
        let heading = Rect { height: geometry.line(), ..inner };
        painter.text(heading, &self.question, Ink::new(colors.text).bold());
        for (index, line) in self.details.iter().enumerate() {
            let y = heading.bottom() + geometry.gap() + geometry.rows(index);
            if y + geometry.rows(1) <= accept.y {
                painter.text(
                    Rect { y, height: geometry.rows(1), ..inner },
                    line.trim_end(),
                    Ink::new(colors.muted),
                );
            }
        }
        for (area, label, chosen) in
            [(cancel, "Cancel", self.on_cancel), (accept, self.verb, !self.on_cancel)]
        {
            let text = if chosen { readable_on(colors.accent) } else { colors.text };
            painter.chip(area, if chosen { colors.accent } else { colors.border });
            painter.text(area, label, Ink::new(text).centered());
        }
        None
    }
}
