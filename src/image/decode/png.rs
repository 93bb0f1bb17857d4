//! PNG, in any colour type and depth.

use std::io::Cursor;

use png::{Decoder, DecodingError, Transformations};

use crate::image::{Budget, Error, Pixels};

/// Decodes a PNG file.
pub fn decode_png(data: &[u8], budget: &mut Budget) -> Result<Pixels, Error> {
    let mut decoder = Decoder::new(Cursor::new(data));
    decoder.set_transformations(Transformations::normalize_to_color8());
    // Both may be compressed, and neither is used.
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info()?.size();
    let pixels = budget.claim(width as usize, height as usize)?;
    let mut reader = decoder.read_info()?;
    let channels = reader.output_color_type().0.samples();
    let mut bytes = vec![0; pixels * channels];
    let frame = reader.next_frame(&mut bytes)?;
    if (frame.width, frame.height) != (width, height) {
        return Err(Error::Malformed);
    }
    Ok(Pixels::from_channels(width as usize, channels, bytes))
}

impl From<DecodingError> for Error {
    fn from(error: DecodingError) -> Self {
        if matches!(error, DecodingError::LimitsExceeded) { Self::TooLarge } else { Self::Malformed }
    }
}
