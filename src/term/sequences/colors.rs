//! Setting, asking for and resetting the palette: OSC 4, 10 to 12, 104 and 110 to 112.

use std::collections::BTreeMap;

use super::Modes;
use crate::grid::Rgb;
use crate::term::reply::{Part, reply};
use crate::term::{Palette, Terminal};
use crate::vt::Terminator;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Slot {
    Indexed(u8),
    Foreground,
    Background,
    Cursor,
}

impl Slot {
    /// The colour that OSC `number` sets.
    fn dynamic(number: usize) -> Option<Self> {
        [Self::Foreground, Self::Background, Self::Cursor].get(number.checked_sub(10)?).copied()
    }
}

/// The user's palette under a program's changes, which outlast a change of theme.
#[derive(Clone, Debug)]
pub(in crate::term) struct Colors {
    palette: Palette,
    changes: BTreeMap<Slot, Rgb>,
}

impl Colors {
    pub fn new(palette: &Palette) -> Self {
        Self { palette: palette.clone(), changes: BTreeMap::new() }
    }

    fn get(&self, slot: Slot) -> Rgb {
        match slot {
            Slot::Indexed(index) => self.palette.indexed[usize::from(index)],
            Slot::Foreground => self.palette.foreground,
            Slot::Background => self.palette.background,
            Slot::Cursor => self.palette.cursor.unwrap_or(self.palette.foreground),
        }
    }

    fn set(&mut self, slot: Slot, color: Rgb) {
        self.changes.insert(slot, color);
        match slot {
            Slot::Indexed(index) => self.palette.indexed[usize::from(index)] = color,
            Slot::Foreground => self.palette.foreground = color,
            Slot::Background => self.palette.background = color,
            Slot::Cursor => self.palette.cursor = Some(color),
        }
    }

    /// Starts again from `base`, with the changes that `keep` accepts.
    fn rebuild(&mut self, base: &Palette, keep: impl Fn(Slot) -> bool) {
        let former = std::mem::replace(self, Self::new(base));
        former
            .changes
            .into_iter()
            .filter(|(slot, _)| keep(*slot))
            .for_each(|(slot, color)| self.set(slot, color));
    }
}

impl Terminal {
    /// The user's colours, with the program's changes.
    pub fn palette(&self) -> &Palette {
        &self.colors.palette
    }

    /// Goes back to the changes that `former` had.
    pub(super) fn restore_colors(&mut self, former: Colors) {
        self.colors = former;
        self.colors.rebuild(&self.options.palette, |_| true);
    }

    /// Follows a change of the user's palette.
    pub(in crate::term) fn rebase_colors(&mut self) {
        self.colors.rebuild(&self.options.palette, |_| true);
        if self.modes.contains(Modes::THEME_REPORTS) {
            self.report_theme();
        }
    }

    /// OSC 4: `INDEX;COLOUR`, any number of times.
    pub(super) fn indexed_colors(&mut self, text: &str, terminator: Terminator) {
        let mut fields = text.split(';');
        while let (Some(Ok(index)), Some(color)) = (fields.next().map(str::parse), fields.next()) {
            self.set_or_report_color(Slot::Indexed(index), color, ("\x1b]4;", index.into()), terminator);
        }
    }

    /// OSC 10 to 12. Each further field is for the next number.
    pub(super) fn dynamic_colors(&mut self, first: usize, text: &str, terminator: Terminator) {
        for (number, color) in (first..).zip(text.split(';')) {
            let Some(slot) = Slot::dynamic(number) else { break };
            self.set_or_report_color(slot, color, ("\x1b]", number), terminator);
        }
    }

    fn set_or_report_color(
        &mut self,
        slot: Slot,
        text: &str,
        (opening, number): (&'static str, usize),
        terminator: Terminator,
    ) {
        if text == "?" {
            let Rgb { r, g, b } = self.colors.get(slot);
            let [r, g, b] = [r, g, b].map(|channel| Part::Hex(u16::from(channel) * 0x101));
            let closing = if terminator == Terminator::Bell { "\x07" } else { "\x1b\\" };
            reply!(self, opening, number, ";rgb:", r, "/", g, "/", b, closing);
        } else if let Some(color) = parse_color(text) {
            self.colors.set(slot, color);
        }
    }

    /// OSC 104: the indices given, or all.
    pub(super) fn reset_indexed_colors(&mut self, text: &str) {
        let mut listed = [text.is_empty(); 256];
        text.split(';')
            .filter_map(|index| index.parse::<u8>().ok())
            .for_each(|index| listed[usize::from(index)] = true);
        self.colors.rebuild(
            &self.options.palette,
            |slot| !matches!(slot, Slot::Indexed(index) if listed[usize::from(index)]),
        );
    }

    /// OSC 110 to 112, given as the number that sets the colour.
    pub(super) fn reset_dynamic_color(&mut self, number: usize) {
        self.colors.rebuild(&self.options.palette, |slot| Some(slot) != Slot::dynamic(number));
    }
}

/// Reads X11's numeric forms: `rgb:R/G/B`, whose channels are scaled, and `#RGB`, whose digits are the top bits.
fn parse_color(text: &str) -> Option<Rgb> {
    let hex = |digits: &str| {
        let is_good =
            (1..=4).contains(&digits.len()) && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        Some((u32::from_str_radix(digits, 16).ok().filter(|_| is_good)?, 4 * digits.len()))
    };
    let channels: Option<Vec<u32>> = if let Some(digits) =
        text.strip_prefix('#').filter(|digits| digits.len() % 3 == 0)
    {
        let each = digits.len() / 3;
        (0..3)
            .map(|index| {
                hex(digits.get(index * each..(index + 1) * each)?).map(|(value, bits)| value << (16 - bits))
            })
            .collect()
    } else {
        let (_, digits) = text.split_once(':').filter(|(space, _)| space.eq_ignore_ascii_case("rgb"))?;
        digits
            .splitn(4, '/')
            .map(|digits| hex(digits).map(|(value, bits)| value * 0xffff / ((1 << bits) - 1)))
            .collect()
    };
    let [r, g, b] = <[u32; 3]>::try_from(channels?).ok()?.map(|channel| (channel >> 8) as u8);
    Some(Rgb::new(r, g, b))
}
