//! PNG, in any colour type and depth, decoded as it arrives.

use std::collections::VecDeque;
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom};
use std::sync::Arc;

use parking_lot::Mutex;
use png::{Decoder, DecodingError, InterlaceInfo, Reader, Transformations};

use crate::image::pixels::append_pixels;
use crate::image::{Budget, Error, MAX_DATA_BYTES, Pixel, Pixels, Sink};

const SIGNATURE_BYTES: usize = 8;
/// A chunk's length, type and checksum.
const FRAMING_BYTES: usize = 12;
/// The most that waits in the queue once rows are being decoded.
const PART_BYTES: usize = 64 << 10;

/// Bytes on their way to the library's reader, which owns its source and resumes after running dry.
#[derive(Clone, Default)]
struct Queue(Arc<Mutex<VecDeque<u8>>>);

impl Read for Queue {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.lock().read(buffer)
    }
}

/// The reader asks for this, and does not use it.
impl Seek for Queue {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(ErrorKind::Unsupported.into())
    }
}

enum Stage {
    /// The reader cannot resume before the first image data, so all up to there is queued for it.
    Header {
        next_chunk: usize,
    },
    Rows(Box<Reader<BufReader<Queue>>>),
    Done,
}

pub(super) struct PngDecoder {
    stage: Stage,
    queue: Queue,
    received: usize,
    width: usize,
    pixels: Vec<Pixel>,
}

impl PngDecoder {
    pub fn new() -> Self {
        let stage = Stage::Header { next_chunk: SIGNATURE_BYTES };
        Self { stage, queue: Queue::default(), received: 0, width: 0, pixels: Vec::new() }
    }

    pub fn finish(self) -> Result<Pixels, Error> {
        if matches!(self.stage, Stage::Done) {
            Ok(Pixels::new(self.width, self.pixels))
        } else {
            Err(Error::Malformed)
        }
    }

    fn has_header(&mut self) -> bool {
        let (Stage::Header { next_chunk }, mut queue) = (&mut self.stage, self.queue.0.lock()) else {
            return false;
        };
        while let Some([a, b, c, d, kind @ ..]) =
            queue.make_contiguous().get(*next_chunk..).and_then(<[u8]>::first_chunk::<8>)
        {
            if kind == b"IDAT" {
                return true;
            }
            *next_chunk = next_chunk
                .saturating_add(FRAMING_BYTES)
                .saturating_add(u32::from_be_bytes([*a, *b, *c, *d]) as usize);
        }
        false
    }

    fn read_header(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let mut decoder = Decoder::new(BufReader::new(self.queue.clone()));
        decoder.set_transformations(Transformations::normalize_to_color8());
        // Both may be compressed, and neither is used.
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info()?.size();
        let count = budget.claim(width as usize, height as usize)?;
        let reader = decoder.read_info()?;
        if reader.info().frame_control.is_some_and(|frame| (frame.width, frame.height) != (width, height)) {
            return Err(Error::Malformed);
        }
        self.pixels =
            if reader.info().interlaced { vec![Pixel::default(); count] } else { Vec::with_capacity(count) };
        (self.width, self.stage) = (width as usize, Stage::Rows(Box::new(reader)));
        Ok(())
    }

    fn read_rows(&mut self) -> Result<(), Error> {
        let mut scattered = Vec::new();
        while let Stage::Rows(reader) = &mut self.stage {
            let channels = reader.output_color_type().0.samples();
            match reader.next_interlaced_row() {
                Ok(Some(row)) => match row.interlace() {
                    InterlaceInfo::Null(_) => append_pixels(&mut self.pixels, channels, row.data()),
                    InterlaceInfo::Adam7(pass) => {
                        scattered.clear();
                        append_pixels(&mut scattered, channels, row.data());
                        let (image, stride) =
                            (self.pixels.as_flattened_mut(), self.width * size_of::<Pixel>());
                        png::expand_interlaced_row(image, stride, scattered.as_flattened(), pass, 32);
                    }
                },
                Ok(None) => self.stage = Stage::Done,
                Err(DecodingError::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }
}

impl Sink for PngDecoder {
    fn push(&mut self, bytes: &[u8], budget: &mut Budget) -> Result<(), Error> {
        self.received += bytes.len();
        if self.received > MAX_DATA_BYTES {
            return Err(Error::TooLarge);
        }
        for part in bytes.chunks(PART_BYTES) {
            if !matches!(self.stage, Stage::Done) {
                self.queue.0.lock().extend(part);
            }
            if self.has_header() {
                self.read_header(budget)?;
            }
            self.read_rows()?;
        }
        Ok(())
    }
}

impl From<DecodingError> for Error {
    fn from(error: DecodingError) -> Self {
        if matches!(error, DecodingError::LimitsExceeded) { Self::TooLarge } else { Self::Malformed }
    }
}
