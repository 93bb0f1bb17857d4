//! DECRQSS: the sequence that would restore a setting.

use crate::grid::Flags;
use crate::term::reply::{Part, reply};
use crate::term::{CursorShape, Terminal};

impl Terminal {
    pub(super) fn report_setting(&mut self, name: &str) {
        let number = |value: usize, name: &'static str| vec![value.into(), name.into()];
        let pair = |first: usize, second: usize, name: &'static str| {
            vec![first.into(), ";".into(), second.into(), name.into()]
        };
        let (rows, columns) = (&self.margins.rows, &self.margins.columns);
        let setting: Vec<Part> = match name {
            "m" => [self.rendition(), vec!["m".into()]].concat(),
            "r" => pair(rows.start + 1, rows.end, "r"),
            "s" => pair(columns.start + 1, columns.end, "s"),
            "t" => number(self.size().rows, "t"),
            "$|" => number(self.size().columns, "$|"),
            "*|" => number(self.size().rows, "*|"),
            "$}" => number(0, "$}"),
            "$~" => number(0, "$~"),
            "*x" => number(self.settings.restyle_extent, "*x"),
            "\"p" => pair(self.conformance(), 1, "\"p"),
            "\"q" => number(self.cursor.pen.style.flags().contains(Flags::PROTECTED).into(), "\"q"),
            ">4m" => vec![">4;".into(), usize::from(self.settings.modify_other_keys).into(), "m".into()],
            " q" => {
                let (shape, blinking) = self.cursor_look();
                let steady = match shape {
                    CursorShape::Block => 2,
                    CursorShape::Underline => 4,
                    CursorShape::Bar => 6,
                };
                number(steady - usize::from(blinking), " q")
            }
            _ => return reply!(self, "\x1bP0$r\x1b\\"),
        };
        self.replies.send(&[&["\x1bP1$r".into()], &setting[..], &["\x1b\\".into()]].concat());
    }
}
