//! A finished frame in memory.

use anyhow::Result;

/// A frame's pixels.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// Row after row from the top: sRGB with premultiplied alpha, as a compositor gets it.
    pub rgba: Vec<u8>,
}

impl Picture {
    /// The pixel at `x`, `y`, which must lie inside.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.width);
        self.rgba.as_chunks().0[y as usize * self.width as usize + x as usize]
    }

    /// A PNG file, in which alpha is not multiplied in.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let straight: Vec<_> = self.rgba.as_chunks().0.iter().map(|pixel| unmultiplied(*pixel)).collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(straight.as_flattened())?;
        writer.finish()?;
        Ok(file)
    }
}

fn unmultiplied(pixel @ [red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    if matches!(alpha, 0 | u8::MAX) {
        return pixel;
    }
    let divided =
        |channel: u8| ((u32::from(channel) * 255 + u32::from(alpha / 2)) / u32::from(alpha)).min(255) as u8;
    [divided(red), divided(green), divided(blue), alpha]
}
