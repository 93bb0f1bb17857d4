//! The VT420's operations on rectangles.

use fearless_simd::{Level, dispatch};

use super::Margins;
use crate::grid::{Cell, Flags, Pen, Row, Style, Underline};
use crate::term::Terminal;
use crate::term::reply::{Part, reply};
use crate::unicode::Properties;
use crate::vt::Sequence;

impl Terminal {
    /// The area that four parameters from `first` on give as top, left, bottom and right. Either range may be
    /// empty or backwards.
    fn area(&self, sequence: &Sequence, first: usize) -> Margins {
        let Margins { rows, columns } = self.addressable();
        let [rows, columns] = [(rows, first), (columns, first + 1)].map(|(bounds, index)| {
            let edge = |index, default| bounds.start + sequence.get_or(index, default).min(bounds.len());
            edge(index, 1) - 1..edge(index + 2, bounds.len())
        });
        Margins { rows, columns }
    }

    fn rectangle(&self, sequence: &Sequence, first: usize) -> Option<Margins> {
        Some(self.area(sequence, first)).filter(|area| !area.rows.is_empty() && !area.columns.is_empty())
    }

    /// DECERA and DECSERA.
    pub(super) fn erase_rectangle(&mut self, sequence: &Sequence, selective: bool) {
        if let Some(Margins { rows, columns }) = self.rectangle(sequence, 0) {
            let spare_protected = selective && self.settings.protection == super::Protection::Dec;
            rows.for_each(|row| self.erase_cells(row, columns.clone(), spare_protected));
        }
    }

    /// DECFRA.
    pub(super) fn fill_rectangle(&mut self, sequence: &Sequence) {
        let fits_a_cell = |character: &char| Properties::of(*character).width() == 1;
        let character = char::from_u32(sequence.get(0) as u32).filter(fits_a_cell);
        if let (Some(character), Some(area)) = (character, self.rectangle(sequence, 1)) {
            let character = self.cursor.charsets.translate(character);
            self.fill_area(area, character, self.cursor.pen);
        }
    }

    /// DECALN.
    pub(super) fn alignment_pattern(&mut self) {
        self.margins = Margins::whole(self.size());
        self.cursor.origin_mode = false;
        self.clear_rows(self.margins.rows.clone());
        self.fill_area(self.margins.clone(), 'E', Pen::default());
        self.go_to(0, 0);
    }

    fn fill_area(&mut self, area: Margins, character: char, pen: Pen) {
        let cells = vec![Cell::from(character); area.columns.len()];
        for row in area.rows {
            let row = self.screen.grid.row_mut(row);
            dispatch!(Level::new(), simd => row.write(simd, area.columns.start, cells[..].into(), pen, self.clock_seconds));
        }
    }

    /// DECCRA. There is one page.
    pub(super) fn copy_rectangle(&mut self, sequence: &Sequence) {
        let Some(source) = self.rectangle(sequence, 0) else { return };
        let (corner, bounds) = (self.area(sequence, 5), self.addressable());
        let width = source.columns.len().min(bounds.columns.end - corner.columns.start);
        let columns = source.columns.start..source.columns.start + width;
        let mut moves: Vec<_> = source.rows.clone().zip(corner.rows.start..bounds.rows.end).collect();
        if corner.rows.start > source.rows.start {
            moves.reverse();
        }
        let mut lifted = Row::default();
        for (from, to) in moves {
            lifted.copy_from(self.grid().row(from));
            self.screen.grid.row_mut(to).copy_cells(corner.columns.start, &lifted, columns.clone());
        }
    }

    /// DECCARA and, with `toggle`, DECRARA. Unless DECSACE says rectangle, the area runs on as text does.
    pub(super) fn restyle_rectangle(&mut self, sequence: &Sequence, toggle: bool) {
        let (area, edge) = (self.area(sequence, 0), self.size().columns);
        let as_stream = self.settings.restyle_extent != 2;
        let numbers = sequence.values().get(4..).filter(|numbers| !numbers.is_empty()).unwrap_or(&[0]);
        for row in area.rows.clone() {
            let start = if as_stream && row > area.rows.start { 0 } else { area.columns.start };
            let end = if as_stream && row + 1 < area.rows.end { edge } else { area.columns.end };
            if start < end {
                let change =
                    |style| numbers.iter().fold(style, |style, number| restyled(style, *number, toggle));
                self.screen.grid.row_mut(row).restyle(start..end, change);
            }
        }
    }

    /// DECRQCRA: the plain sum, as test suites expect. It reads the screen a cell at a time, so it is off unless allowed.
    pub(super) fn report_checksum(&mut self, sequence: &Sequence) {
        if !self.options.screen_readback {
            return;
        }
        let area = self.area(sequence, 2);
        let mut sum = 0u16;
        for row in area.rows.map(|row| self.grid().row(row)) {
            for column in area.columns.clone() {
                let style = row.style(column);
                let weights = [(Flags::BOLD, 0x80), (Flags::BLINK, 0x40), (Flags::INVERSE, 0x20)];
                let flags = weights
                    .into_iter()
                    .filter(|(flag, _)| style.flags().contains(*flag))
                    .map(|(_, weight)| weight);
                let underline = (style.underline() != Underline::None).then_some(0x10);
                let mut buffer = [0; 4];
                let text = row.content(column).as_str(&mut buffer).chars().map(|character| character as u16);
                sum = text.chain(flags).chain(underline).fold(sum, u16::wrapping_add);
            }
        }
        reply!(self, "\x1bP", sequence.get(0), "!~", Part::UpperHex(sum), "\x1b\\");
    }
}

/// Applies one attribute of DECCARA or DECRARA.
fn restyled(style: Style, number: u16, toggle: bool) -> Style {
    let on = |is_on: bool| if toggle { !is_on } else { number < 20 };
    let flag = match number {
        0 if toggle => {
            return [1, 4, 5, 7].into_iter().fold(style, |style, number| restyled(style, number, true));
        }
        0 => {
            return [22, 24, 25, 27, 28]
                .into_iter()
                .fold(style, |style, number| restyled(style, number, false));
        }
        20.. if toggle => return style,
        4 | 24 if on(style.underline() != Underline::None) => return style.with_underline(Underline::Single),
        4 | 24 => return style.with_underline(Underline::None),
        1 | 22 => Flags::BOLD,
        5 | 25 => Flags::BLINK,
        7 | 27 => Flags::INVERSE,
        8 | 28 => Flags::HIDDEN,
        _ => return style,
    };
    style.with_flags(flag, on(style.flags().contains(flag)))
}
