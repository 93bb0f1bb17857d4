//! Decoding sixel data as it arrives.

mod canvas;
mod palette;

use canvas::{Canvas, MAX_PIXELS, paint};
pub use palette::SixelPalette;

use super::{Budget, Error, Pixels};

/// The sixel with no bit set. The rest follow it.
const BLANK: u8 = b'?';
/// Numbers stop growing here, which is past every limit.
const MAX_NUMBER: usize = 1 << 24;
/// How many sixels the repeats in one image may paint: the largest image, twenty-four times over.
const MAX_REPEATED: usize = 4 * MAX_PIXELS;
/// The most that a pixel is taller than wide.
const MAX_ASPECT: usize = 10;

/// A decoded image.
#[derive(Debug)]
pub struct Sixel {
    /// The picture, clear where nothing was painted.
    pub pixels: Pixels,
    /// How many times taller than wide each pixel shows.
    pub aspect: usize,
    /// The row of pixels at which the last band starts, painted or not.
    pub last_band: usize,
}

/// A command whose parameters are being read.
#[derive(Debug, Default)]
struct Command {
    introducer: u8,
    parameters: [usize; 5],
    /// Which is being read. It counts on past the last.
    index: usize,
}

/// Takes the data of one sixel string, cut anywhere.
#[derive(Debug)]
pub struct SixelDecoder {
    canvas: Canvas,
    palette: SixelPalette,
    command: Option<Command>,
    color: u32,
    x: usize,
    aspect: usize,
    repeated: usize,
    /// After an error, the rest is thrown away as it comes.
    error: Option<Error>,
}

impl SixelDecoder {
    /// The side of the largest square image.
    pub const MAX_SQUARE: usize = MAX_PIXELS.isqrt();

    /// A decoder whose pixels are `aspect` times taller than wide, unless the data says otherwise.
    pub fn new(palette: SixelPalette, aspect: usize, budget: &Budget) -> Self {
        // As on a VT340, data that picks no colour has the text's.
        let color = u32::from_ne_bytes(palette.get(7));
        Self {
            canvas: Canvas::new(budget.available()),
            palette,
            command: None,
            color,
            x: 0,
            aspect,
            repeated: 0,
            error: None,
        }
    }

    /// Takes more data.
    pub fn push(&mut self, mut data: &[u8]) {
        while !data.is_empty() && self.error.is_none() {
            if self.command.is_none() {
                data = &data[self.take_common(data)..];
            }
            if let Some(byte) = data.split_off_first() {
                self.error = self.take(*byte).err();
            }
        }
    }

    /// Ends the data. Returns the image, unless it has no size, and the colours as it left them.
    pub fn finish(mut self, budget: &mut Budget) -> (Result<Option<Sixel>, Error>, SixelPalette) {
        let outcome = self.error.map_or_else(|| self.take(b'$'), Err).and_then(|()| self.canvas.complete());
        budget.spend(self.canvas.written());
        let (aspect, last_band) = (self.aspect, self.canvas.top);
        (
            outcome.map(|()| self.canvas.into_pixels().map(|pixels| Sixel { pixels, aspect, last_band })),
            self.palette,
        )
    }

    /// Does what [`Self::take`] would, faster, for what nearly all data consists of: sixels, whole repeats and
    /// choices of colour, within the width so far. Returns how many bytes that was.
    fn take_common(&mut self, data: &[u8]) -> usize {
        let band = &mut self.canvas.band[..];
        let (mut at, mut x, mut color) = (0, self.x, self.color);
        // A command here has an introducer, up to four digits and the byte that ends them.
        while let Some(window) = data[at..].first_chunk::<8>() {
            let byte = window[0];
            if is_sixel(byte) {
                let Some(column) = band.get_mut(x) else { break };
                paint(column, byte - BLANK, color);
                (at, x) = (at + 1, x + 1);
            } else if byte == b'!' {
                let (count, digits) = short_number(window);
                let (sixel, end) = (window[digits + 1], x + count.max(1));
                if !is_sixel(sixel) || end > band.len() {
                    break;
                }
                if sixel != BLANK {
                    if self.repeated + count.saturating_sub(1) > MAX_REPEATED {
                        break;
                    }
                    self.repeated += count.saturating_sub(1);
                    band[x..end].iter_mut().for_each(|column| paint(column, sixel - BLANK, color));
                }
                (at, x) = (at + digits + 2, end);
            } else if byte == b'#' {
                let (register, digits) = short_number(window);
                if !matches!(window[digits + 1], b'!' | b'#' | b'$' | BLANK..=b'~') {
                    break;
                }
                color = u32::from_ne_bytes(self.palette.get(register));
                at += digits + 1;
            } else {
                break;
            }
        }
        (self.x, self.color) = (x, color);
        at
    }

    fn take(&mut self, byte: u8) -> Result<(), Error> {
        match (byte, &mut self.command) {
            (b'0'..=b'9', Some(Command { parameters, index, .. })) => {
                if let Some(number) = parameters.get_mut(*index) {
                    *number = (*number * 10 + usize::from(byte - b'0')).min(MAX_NUMBER);
                }
            }
            (b';', Some(command)) => command.index += 1,
            (b'!' | b'"' | b'#' | b'$' | b'-' | BLANK..=b'~', _) => {
                let count = self.end_command()?;
                match byte {
                    b'$' | b'-' => {
                        self.canvas.reach = self.canvas.reach.max(std::mem::take(&mut self.x));
                        if byte == b'-' {
                            self.canvas.next_band()?;
                        }
                    }
                    BLANK.. => self.paint_run(byte - BLANK, count)?,
                    introducer => self.command = Some(Command { introducer, ..Command::default() }),
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Carries out the command that was being read, and returns how often a sixel that follows is to repeat.
    fn end_command(&mut self) -> Result<usize, Error> {
        let Some(Command { introducer, parameters, index }) = self.command.take() else { return Ok(1) };
        match (introducer, parameters) {
            (b'!', [count, ..]) => return Ok(count.max(1)),
            (b'#', [register, space, coordinates @ ..]) => {
                if index > 0 {
                    self.palette.define(register, space, coordinates);
                }
                self.color = u32::from_ne_bytes(self.palette.get(register));
            }
            (_, [tall, wide, width, height, _]) => {
                self.aspect = (tall + wide / 2).checked_div(wide).unwrap_or(1).clamp(1, MAX_ASPECT);
                self.canvas.grow(width, height)?;
            }
        }
        Ok(1)
    }

    fn paint_run(&mut self, bits: u8, count: usize) -> Result<(), Error> {
        let columns = self.x..self.x + count;
        self.x = columns.end;
        self.canvas.grow(columns.end, 0)?;
        if bits != 0 {
            self.repeated += count - 1;
            if self.repeated > MAX_REPEATED {
                return Err(Error::TooLarge);
            }
            self.canvas.band[columns].iter_mut().for_each(|column| paint(column, bits, self.color));
        }
        Ok(())
    }
}

#[inline(always)]
fn is_sixel(byte: u8) -> bool {
    (BLANK..=b'~').contains(&byte)
}

/// The number of up to four digits after the window's first byte, and how many it has. The lengths of numbers
/// are unpredictable, so this does not branch on them.
#[inline(always)]
fn short_number(window: &[u8; 8]) -> (usize, usize) {
    let values = (u64::from_le_bytes(*window) >> 8) as u32 ^ 0x3030_3030;
    let not_digits = (values | values.wrapping_add(0x0606_0606)) & 0xf0f0_f0f0;
    let digits = not_digits.trailing_zeros() / 8;
    let aligned = ((u64::from(values) << 32) >> (8 * digits)) as u32;
    let pairs = (aligned * 10 + (aligned >> 8)) & 0x00ff_00ff;
    (((pairs & 0xff) * 100 + (pairs >> 16)) as usize, digits as usize)
}

#[cfg(test)]
mod tests;
