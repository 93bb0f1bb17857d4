//! Sixel: where its images go, its modes, and XTSMGRAPHICS.

use super::Graphics;
use super::layout::Layout;
use super::pin::{Beneath, Motion};
use crate::grid::Point;
use crate::image::{Sixel, SixelDecoder, SixelPalette};
use crate::term::Terminal;
use crate::term::reply::reply;
use crate::term::sequences::Modes;
use crate::vt::Sequence;

#[derive(Debug, Default)]
pub(super) struct Receiver {
    arriving: Option<(SixelDecoder, Beneath)>,
    /// The colours that images hand on while mode 1070 is reset.
    shared_palette: Option<SixelPalette>,
}

impl Receiver {
    pub fn push(&mut self, data: &str) {
        if let Some((decoder, _)) = &mut self.arriving {
            decoder.push(data.as_bytes());
        }
    }
}

impl Terminal {
    /// `DCS ASPECT ; BACKGROUND q`.
    pub(in crate::term) fn open_sixel(&mut self, header: &Sequence) {
        // A VT340 makes the default 2 as well, but today's programs count on square pixels.
        let aspect = match header.get(0) {
            2 => 5,
            3 | 4 => 3,
            5 | 6 => 2,
            _ => 1,
        };
        let beneath = if header.get(1) == 1 { Beneath::TextErased } else { Beneath::Erased };
        let Graphics { sixel: receiver, budget, .. } = &mut *self.graphics;
        let shared =
            receiver.shared_palette.as_ref().filter(|_| !self.modes.contains(Modes::SIXEL_PRIVATE_COLORS));
        let decoder = SixelDecoder::new(shared.cloned().unwrap_or_default(), aspect, budget);
        receiver.arriving = Some((decoder, beneath));
    }

    pub(super) fn close_sixel(&mut self, cancelled: bool) {
        let Some((decoder, beneath)) = self.graphics.sixel.arriving.take() else { return };
        // Even a cancelled image is paid for.
        let (image, palette) = decoder.finish(&mut self.graphics.budget);
        if cancelled {
            return;
        }
        if !self.modes.contains(Modes::SIXEL_PRIVATE_COLORS) {
            self.graphics.sixel.shared_palette = Some(palette);
        }
        match image {
            Ok(Some(sixel)) => self.show_sixel(sixel, beneath),
            Ok(None) => {}
            Err(error) => self.notify_refusal(error),
        }
    }

    fn show_sixel(&mut self, Sixel { pixels, aspect, last_band }: Sixel, beneath: Beneath) {
        let layout =
            Layout::new(pixels.region(), (0, 0), (pixels.width(), pixels.height() * aspect), self.cell_size);
        if self.modes.contains(Modes::SIXEL_DISPLAY) {
            let cursor = self.cursor;
            self.cursor.move_to(Point::default());
            self.show_inline(pixels.into(), layout, beneath, Motion::Stay);
            self.cursor = cursor;
        } else if self.modes.contains(Modes::SIXEL_CURSOR_RIGHT) {
            self.show_inline(pixels.into(), layout, beneath, Motion::Past);
        } else {
            self.show_inline(pixels.into(), layout, beneath, Motion::Down);
            // The cursor follows a closing graphics newline that leaves the image's last row.
            if last_band * aspect / self.cell_size.1 >= layout.size.rows {
                self.step_down();
            }
        }
    }

    /// XTSMGRAPHICS. The limits are fixed: a request to change one is answered with what it stays at.
    pub(in crate::term) fn report_graphics_limits(&mut self, sequence: &Sequence) {
        const LARGEST: usize = SixelDecoder::MAX_SQUARE;
        let (item, size, cell) = (sequence.get(0), self.size(), self.cell_size);
        match (item, sequence.get(1)) {
            (1, 1..=4) => reply!(self, "\x1b[?1;0;", SixelPalette::REGISTERS, "S"),
            (2, 1..=3) => {
                let (width, height) = (size.columns * cell.0, size.rows * cell.1);
                let height = height.min(LARGEST * LARGEST / width);
                reply!(self, "\x1b[?2;0;", width, ";", height, "S");
            }
            (2, 4) => reply!(self, "\x1b[?2;0;", LARGEST, ";", LARGEST, "S"),
            (1 | 2, _) => reply!(self, "\x1b[?", item, ";2;0S"),
            _ => reply!(self, "\x1b[?", item, ";1;0S"),
        }
    }
}
