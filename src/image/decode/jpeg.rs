//! JPEG, turned the way that its camera was held.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::tiff;
use crate::image::{Budget, Error, Pixels};

pub(super) fn decode(data: &[u8], budget: &mut Budget) -> Result<Pixels, Error> {
    // Size is for the budget to judge.
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(data), options);
    decoder.decode_headers().map_err(|_| Error::Malformed)?;
    let (width, height) = decoder.output_dimensions().ok_or(Error::Malformed)?;
    let count = budget.claim(width, height)?;
    let bytes = decoder.decode().map_err(|_| Error::Malformed)?;
    let channels = decoder.output_colorspace().ok_or(Error::Malformed)?.num_components();
    if bytes.len() != count * channels {
        return Err(Error::Malformed);
    }
    let pixels = Pixels::from_channels(width, channels, &bytes);
    Ok(match decoder.exif().and_then(|exif| tiff::orientation(exif)) {
        Some(orientation @ 2..=8) => upright(&pixels, orientation),
        _ => pixels,
    })
}

/// Undoes an Exif orientation.
fn upright(stored: &Pixels, orientation: usize) -> Pixels {
    let (width, height, data) = (stored.width(), stored.height(), stored.data());
    let (transposed, mirrored, flipped) =
        (orientation >= 5, matches!(orientation, 2 | 3 | 7 | 8), matches!(orientation, 3 | 4 | 6 | 7));
    let (across, down) = if transposed { (height, width) } else { (width, height) };
    let mut turned = Vec::with_capacity(data.len());
    for row in 0..down {
        turned.extend((0..across).map(|column| {
            let (x, y) = if transposed { (row, column) } else { (column, row) };
            data[if flipped { height - 1 - y } else { y } * width + if mirrored { width - 1 - x } else { x }]
        }));
    }
    Pixels::new(across, turned)
}
