//! A gutter that says when each line arrived.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::view::View;
use crate::grid::Point;
use crate::render::Rect;
use crate::ui::event::Pixel;
use crate::ui::paint::{Ink, Painter, mix};

/// The cells that the gutter takes from the terminal, so that it hides no text.
pub const COLUMNS: usize = 10;

/// Draws the times at the right of the grid, and the full date of the one under the `pointer`.
pub fn paint(painter: &mut Painter, view: &View, pointer: Option<Pixel>) {
    let (colors, geometry, zone) = (painter.colors, painter.geometry, TimeZone::system());
    let gutter =
        Rect { x: view.grid.right() + view.cell.0 / 2, width: geometry.columns(COLUMNS), ..view.grid };
    let gutter = gutter.intersection(view.area);
    painter.fill(Rect { width: geometry.hairline(), ..gutter }, colors.surface);
    let (mut above, mut hovered) = (0, None);
    for (row, shown) in view.snapshot.rows.iter().enumerate() {
        let seconds = shown.row.time();
        let Ok(time) = Timestamp::from_second(seconds.into()) else { continue };
        let area = Rect {
            x: gutter.x + view.cell.0,
            width: gutter.width - view.cell.0,
            ..view.cells(Point { row, column: 0 }, 0)
        };
        if seconds == 0 || shown.row.is_empty() || area.intersection(gutter) != area {
            continue;
        }
        // A time that only repeats the one above recedes, so that the gaps in the output stand out.
        let fade = if std::mem::replace(&mut above, seconds) == seconds { 0.55 } else { 0.0 };
        let time = zone.to_datetime(time);
        painter.text(
            area,
            &time.strftime("%H:%M:%S").to_string(),
            Ink::new(mix(colors.muted, colors.background, fade)),
        );
        if pointer.is_some_and(|at| at.is_in(area)) {
            hovered = Some((time, area));
        }
    }
    if let Some((time, area)) = hovered {
        let text = time.strftime("%A %Y-%m-%d %H:%M:%S").to_string();
        let x = gutter.x - painter.width(&text) - 3 * geometry.gap();
        painter.tooltip(&text, x, area.y - geometry.gap() / 2, view.area);
    }
}
