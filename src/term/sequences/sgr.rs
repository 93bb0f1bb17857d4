//! SGR: colours and attributes.

use crate::grid::{Color, Flags, PenChange, Rgb, Style, Underline};
use crate::term::Terminal;
use crate::term::reply::Part;
use crate::vt::{Sequence, Spelling};

/// The numbers that turn each flag on and off.
const FLAGS: [(Flags, usize, usize); 8] = [
    (Flags::BOLD, 1, 22),
    (Flags::DIM, 2, 22),
    (Flags::ITALIC, 3, 23),
    (Flags::BLINK, 5, 25),
    (Flags::INVERSE, 7, 27),
    (Flags::HIDDEN, 8, 28),
    (Flags::STRIKE, 9, 29),
    (Flags::OVERLINE, 53, 55),
];

/// For each number, the flags that it turns on and those that it turns off.
static FLAG_CHANGES: [(Flags, Flags); 56] = {
    let mut changes = [(Flags::empty(), Flags::empty()); 56];
    let mut index = 0;
    while index < FLAGS.len() {
        let (flag, on, off) = FLAGS[index];
        changes[on].0 = flag;
        changes[off].1 = changes[off].1.union(flag);
        index += 1;
    }
    changes[6].0 = Flags::BLINK;
    changes
};

/// Programs use the same few renditions over and over, in an order that the CPU cannot predict. Looking up what
/// one did last time takes half as long as reading it again.
#[derive(Debug)]
pub(in crate::term) struct KnownRenditions(Box<[Known; 256]>);

/// One line of the processor's cache.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Known(Spelling, PenChange);

impl Default for KnownRenditions {
    fn default() -> Self {
        Self(Box::new([Default::default(); _]))
    }
}

impl Terminal {
    #[inline(always)]
    pub(super) fn select_graphic_rendition(&mut self, sequence: &Sequence) {
        let change = pen_change(sequence);
        self.cursor.pen = change.applied_to(self.cursor.pen);
        if let Some(spelling) = sequence.spelling {
            self.renditions.0[usize::from(spelling.hash())] = Known(spelling, change);
        }
    }

    /// Does what an SGR with this spelling did before, if that is still known.
    #[inline(always)]
    pub(super) fn repeat_rendition(&mut self, spelling: Spelling) -> bool {
        let Known(known, change) = &self.renditions.0[usize::from(spelling.hash())];
        if *known == spelling {
            self.cursor.pen = change.applied_to(self.cursor.pen);
        }
        *known == spelling
    }

    /// The parameters of an SGR that would set the current pen.
    pub(super) fn rendition(&self) -> Vec<Part> {
        let (style, mut parts) = (self.cursor.pen.style, vec![Part::Number(0)]);
        let mut numbers: Vec<_> =
            FLAGS.iter().filter(|(flag, ..)| style.flags().contains(*flag)).map(|(_, on, _)| *on).collect();
        numbers.extend((style.underline() != Underline::None).then_some(4));
        numbers.sort_unstable();
        for number in numbers {
            parts.extend([";".into(), Part::Number(number)]);
            if number == 4 && style.underline() != Underline::Single {
                parts.extend([":".into(), Part::Number(style.underline() as usize)]);
            }
        }
        for (color, base) in [
            (style.foreground(), 30),
            (style.background(), 40),
            (self.cursor.pen.extra().underline_color(), 50),
        ] {
            let number = |value: u8| Part::Number(value.into());
            parts.extend(match color {
                Color::Default => vec![],
                Color::Indexed(index @ 0..8) if base < 50 => vec![";".into(), number(base + index)],
                Color::Indexed(index @ 8..16) if base < 50 => vec![";".into(), number(base + 52 + index)],
                Color::Indexed(index) => vec![";".into(), number(base + 8), ":5:".into(), number(index)],
                Color::Rgb(Rgb { r, g, b }) => {
                    vec![
                        ";".into(),
                        number(base + 8),
                        ":2::".into(),
                        number(r),
                        ":".into(),
                        number(g),
                        ":".into(),
                        number(b),
                    ]
                }
            });
        }
        parts
    }
}

#[inline(always)]
fn pen_change(sequence: &Sequence) -> PenChange {
    let (values, mut change, mut index) = (sequence.values(), PenChange::default(), 0);
    while let Some(&number) = values.get(index) {
        let subparameters = sequence.subparameters(index);
        index += 1;
        let mut taken = subparameters;
        match number {
            0 => {
                change.restyle(|style| Style::DEFAULT.with_flags(style.flags() & Flags::PROTECTED, true));
                change.set_underline_color(Color::Default);
            }
            38 | 48 | 58 => {
                let color;
                (color, taken) = extended_color(&values[index..], subparameters);
                match (number, color) {
                    (38, Some(color)) => change.set_foreground(color),
                    (48, Some(color)) => change.set_background(color),
                    (_, Some(color)) => change.set_underline_color(color),
                    (_, None) => {}
                }
            }
            4 if subparameters > 0 => {
                let underline = Underline::from_number(sequence.get(index)).unwrap_or(Underline::Single);
                change.restyle(|style| style.with_underline(underline));
            }
            59 => change.set_underline_color(Color::Default),
            _ => change.restyle(|style| with_attribute(style, number)),
        }
        index += taken;
    }
    change
}

/// Applies a number that takes no arguments.
#[inline(always)]
fn with_attribute(style: Style, number: u16) -> Style {
    let indexed = |first: u16| Color::Indexed((number - first) as u8);
    match number {
        30..=37 => style.with_foreground(indexed(30)),
        90..=97 => style.with_foreground(indexed(82)),
        40..=47 => style.with_background(indexed(40)),
        100..=107 => style.with_background(indexed(92)),
        39 => style.with_foreground(Color::Default),
        49 => style.with_background(Color::Default),
        4 => style.with_underline(Underline::Single),
        21 => style.with_underline(Underline::Double),
        24 => style.with_underline(Underline::None),
        _ => FLAG_CHANGES
            .get(usize::from(number))
            .map_or(style, |(on, off)| style.with_flags(*on, true).with_flags(*off, false)),
    }
}

/// Reads the colour that follows 38, 48 or 58, and says how many values it takes.
#[inline(always)]
fn extended_color(values: &[u16], subparameters: usize) -> (Option<Color>, usize) {
    let values = if subparameters > 0 { &values[..subparameters] } else { values };
    let direct = |r: u16, g: u16, b: u16| {
        ((r | g | b) < 256).then_some(Color::Rgb(Rgb::new(r as u8, g as u8, b as u8)))
    };
    let (color, taken) = match *values {
        // With colons, a colour space may come first.
        [2, _, r, g, b, ..] if subparameters > 0 => (direct(r, g, b), 5),
        [2, r, g, b, ..] => (direct(r, g, b), 4),
        [5, index, ..] => (u8::try_from(index).ok().map(Color::Indexed), 2),
        _ => (None, values.len()),
    };
    (color, taken.max(subparameters))
}
