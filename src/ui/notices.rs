//! Messages in the window: a banner of configuration problems that stays, and notices that pass.

use std::time::{Duration, Instant};

use super::event::{Geometry, Pixel};
use super::paint::{Ink, Painter, printable, take_right, wrap};
use crate::render::Rect;

const NOTICE_TIME: Duration = Duration::from_secs(4);
const MOST_NOTICES: usize = 3;
const MOST_PROBLEMS: usize = 4;
const LONGEST_MESSAGE: usize = 400;

#[derive(Debug, Default)]
pub(super) struct Notices {
    problems: Vec<String>,
    /// The banner is at the bottom, unless it would hide the cursor there.
    banner_at_top: bool,
    /// Oldest first, each with when it goes.
    passing: Vec<(String, Instant)>,
}

impl Notices {
    pub fn set_problems(&mut self, problems: &[String]) {
        let shown = problems.iter().take(MOST_PROBLEMS);
        self.problems = shown.map(|problem| printable(problem, LONGEST_MESSAGE)).collect();
        if problems.len() > MOST_PROBLEMS {
            let more = problems.len() - MOST_PROBLEMS;
            self.problems.push(format!("and {more} more: run `quadrat config check`"));
        }
    }

    pub fn push(&mut self, message: &str, now: Instant) {
        let message = printable(message, LONGEST_MESSAGE);
        self.passing.retain(|(other, _)| *other != message);
        self.passing.drain(..(self.passing.len() + 1).saturating_sub(MOST_NOTICES));
        self.passing.push((message, now + NOTICE_TIME));
    }

    pub fn expire(&mut self, now: Instant) {
        self.passing.retain(|(_, until)| now < *until);
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.passing.first().map(|(_, until)| *until)
    }

    /// Closes the banner if `at` is on it, and says whether it was.
    pub fn dismiss_at(&mut self, at: Pixel, geometry: &Geometry) -> bool {
        let hit = self.banner(geometry).is_some_and(|(area, _)| at.is_in(area));
        if hit {
            self.problems.clear();
        }
        hit
    }

    /// The banner's place, and its lines.
    fn banner(&self, geometry: &Geometry) -> Option<(Rect, Vec<&str>)> {
        let gap = geometry.gap();
        let room = geometry.window().inset(gap, gap);
        let columns = ((room.width - 3 * gap) / geometry.columns(1)).max(1) as usize;
        let lines: Vec<_> = self.problems.iter().flat_map(|problem| wrap(problem, columns)).collect();
        let height = geometry.line() + geometry.rows(lines.len()) + gap + gap / 2;
        let y = if self.banner_at_top { room.y } else { room.bottom() - height };
        (!lines.is_empty()).then_some((Rect { y, height, ..room }, lines))
    }

    pub fn paint(&mut self, painter: &mut Painter, cursor: Option<Rect>) {
        let (colors, geometry) = (painter.colors, painter.geometry);
        if let (Some((banner, _)), Some(cursor)) = (self.banner(&geometry), cursor) {
            let room_below = geometry.window().bottom() - cursor.bottom();
            self.banner_at_top = room_below < banner.height + geometry.gap() && cursor.y > room_below;
        }
        let gap = geometry.gap();
        let mut free = geometry.window().inset(gap, gap);
        if let Some((area, lines)) = self.banner(&geometry) {
            painter.outlined_panel(area, colors.error);
            let inner = area.inset(gap + gap / 2, gap / 2);
            let mut heading = Rect { height: geometry.line(), ..inner };
            painter.text(take_right(&mut heading, geometry.columns(1)), "×", Ink::new(colors.muted));
            painter.text(heading, "Problem in the configuration", Ink::new(colors.error).bold());
            for (index, line) in lines.into_iter().enumerate() {
                let row = Rect::new(
                    inner.x,
                    heading.bottom() + geometry.rows(index),
                    inner.width,
                    geometry.rows(1),
                );
                painter.text(row, line.trim_end(), Ink::new(colors.text));
            }
            if !self.banner_at_top {
                free.height -= area.height + gap;
            }
        }
        // The last row is where the user types, and where a pane shows its mode.
        free.height -= geometry.line();
        for (message, _) in self.passing.iter().rev() {
            painter.tooltip(message, free.right(), free.bottom(), free);
            free.height -= geometry.line() + gap / 2;
        }
    }
}
