//! The look of the interface: its colours, which all come from the theme, and its few kinds of shape.

use super::event::Geometry;
use crate::config::Theme;
use crate::grid::Rgb;
use crate::render::{Label, Rect, Rgba, Shape, to_byte};

/// Gives the width in pixels of a line of text, in the bold face or the regular one.
pub type Measure<'a> = &'a mut dyn FnMut(&str, bool) -> f32;

const BLACK: Rgb = Rgb::new(0, 0, 0);

#[derive(Clone, Copy, Debug)]
pub(super) struct Colors {
    pub background: Rgb,
    pub text: Rgb,
    /// Text that matters less.
    pub muted: Rgb,
    /// Panels that float above the panes.
    pub surface: Rgb,
    /// What is chosen, or under the pointer, on a surface.
    pub raised: Rgb,
    /// The tab bar.
    pub sunken: Rgb,
    pub border: Rgb,
    pub accent: Rgb,
    pub warning: Rgb,
    pub error: Rgb,
}

impl Colors {
    pub fn new(theme: &Theme) -> Self {
        let (background, text) = (theme.palette.background, theme.palette.foreground);
        let [error, warning, accent] = [1, 3, 4].map(|index| theme.palette.indexed[index]);
        let surface = mix(background, text, if background.is_dark() { 0.07 } else { 0.03 });
        Self {
            background,
            text,
            muted: mix(background, text, if background.is_dark() { 0.62 } else { 0.75 }),
            surface,
            raised: mix(surface, accent, 0.24),
            sunken: mix(background, BLACK, if background.is_dark() { 0.35 } else { 0.07 }),
            border: mix(background, text, 0.2),
            accent,
            warning,
            error,
        }
    }
}

/// The colour that lies `share` of the way from `from` to `to`.
pub(super) fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    from.mixed(to, to_byte(share))
}

pub(super) fn translucent(rgb: Rgb, opacity: f32) -> Rgba {
    Rgba { rgb, alpha: to_byte(opacity) }
}

/// A colour for text that is readable on `background`.
pub(super) fn readable_on(background: Rgb) -> Rgb {
    Rgb::from_hex(if background.is_dark() { 0xffffff } else { 0x101010 })
}

/// At most `limit` characters of `text`, with a visible stand-in for those that could hide or reorder others.
pub(super) fn printable(text: &str, limit: usize) -> String {
    let visible = |character: char| match character {
        '\t' | '\n' | '\r' => ' ',
        '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => {
            '\u{fffd}'
        }
        _ if character.is_control() => '\u{fffd}',
        _ => character,
    };
    text.chars().take(limit).map(visible).collect()
}

/// The nearest place to `area` that lies within `bounds`, no larger than they are.
pub(super) fn keep_inside(area: Rect, bounds: Rect) -> Rect {
    let (width, height) = (area.width.min(bounds.width), area.height.min(bounds.height));
    let x = area.x.min(bounds.right() - width).max(bounds.x);
    Rect::new(x, area.y.min(bounds.bottom() - height).max(bounds.y), width, height)
}

/// Cuts `width` off the right of `area`, and returns that part.
pub(super) fn take_right(area: &mut Rect, width: i32) -> Rect {
    area.width -= width;
    Rect::new(area.right(), area.y, width, area.height)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Align {
    Left,
    Center,
    Right,
}

/// How text is set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ink {
    color: Rgb,
    bold: bool,
    align: Align,
}

impl Ink {
    pub fn new(color: Rgb) -> Self {
        Self { color, bold: false, align: Align::Left }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub fn centered(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }
}

/// Collects a frame's interface shapes.
pub(super) struct Painter<'a> {
    pub colors: Colors,
    pub geometry: Geometry,
    measure: Measure<'a>,
    shapes: Vec<Shape>,
}

impl<'a> Painter<'a> {
    pub fn new(colors: Colors, geometry: Geometry, measure: Measure<'a>) -> Self {
        Self { colors, geometry, measure, shapes: Vec::new() }
    }

    pub fn finish(self) -> Vec<Shape> {
        self.shapes
    }

    pub fn width(&mut self, text: &str) -> i32 {
        (self.measure)(text, false).ceil() as i32
    }

    pub fn fill(&mut self, area: Rect, color: impl Into<Rgba>) {
        self.rounded(area, color, 0);
    }

    pub fn rounded(&mut self, area: Rect, color: impl Into<Rgba>, radius: i32) {
        if !area.is_empty() {
            let radius = radius.min(area.width / 2).min(area.height / 2).unsigned_abs();
            self.shapes.push(Shape::Rect { area, color: color.into(), radius });
        }
    }

    /// The ground of a button, or of the chosen entry of a list.
    pub fn chip(&mut self, area: Rect, color: impl Into<Rgba>) {
        self.rounded(area, color, self.geometry.pixels(4.0));
    }

    /// A surface that floats above the panes.
    pub fn panel(&mut self, area: Rect) {
        self.outlined_panel(area, self.colors.border);
    }

    pub fn outlined_panel(&mut self, area: Rect, outline: Rgb) {
        let (radius, line) = (self.geometry.pixels(7.0), self.geometry.hairline());
        let darkness = if self.colors.background.is_dark() { 0.07 } else { 0.02 };
        for spread in [6.0, 4.0, 2.0].map(|spread| self.geometry.pixels(spread)) {
            let shadow = area.inset(-spread, -spread).offset(0, spread / 2);
            self.rounded(shadow, translucent(BLACK, darkness), radius + spread);
        }
        self.rounded(area, outline, radius);
        self.rounded(area.inset(line, line), self.colors.surface, radius - line);
    }

    /// Darkens the window behind something that must be answered first.
    pub fn veil(&mut self) {
        self.fill(self.geometry.window(), translucent(BLACK, 0.3));
    }

    /// One line of text on a panel of its own, as near to `x`, `y` as `bounds` allow.
    pub fn tooltip(&mut self, text: &str, x: i32, y: i32, bounds: Rect) {
        let gap = self.geometry.gap();
        let area = keep_inside(Rect::new(x, y, self.width(text) + 2 * gap, self.geometry.line()), bounds);
        self.panel(area);
        self.text(area.inset(gap, 0), text, Ink::new(self.colors.text));
    }

    /// One line of text, at half the height of `area`. What does not fit gives way to an ellipsis.
    pub fn text(&mut self, area: Rect, text: &str, ink: Ink) {
        let width = area.width.min((self.measure)(text, ink.bold).round() as i32);
        let x = match ink.align {
            Align::Left => area.x,
            Align::Center => area.x + (area.width - width) / 2,
            Align::Right => area.right() - width,
        };
        self.clipped_text(x, area.inset(-self.geometry.hairline(), 0), text.into(), ink);
    }

    /// One line of text from `x` on, of which only the part in `clip` shows.
    pub fn clipped_text(&mut self, x: i32, clip: Rect, text: String, ink: Ink) {
        if !text.is_empty() && !clip.is_empty() {
            let y = clip.y + (clip.height - self.geometry.rows(1)) / 2;
            self.shapes.push(Shape::Label(Label { text, x, y, color: ink.color, bold: ink.bold, clip }));
        }
    }
}

/// Breaks `text` into lines of at most `columns` characters, at spaces where it can.
pub(super) fn wrap(text: &str, columns: usize) -> Vec<&str> {
    let (mut lines, mut rest) = (Vec::new(), text);
    while let Some((limit, _)) = rest.char_indices().nth(columns.max(1)) {
        let (line, after) = rest.split_at(rest[..limit].rfind(' ').map_or(limit, |space| space + 1));
        lines.push(line);
        rest = after;
    }
    lines.push(rest);
    lines
}
