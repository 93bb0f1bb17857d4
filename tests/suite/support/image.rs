//! Screenshots.

use std::fs::File;
use std::path::Path;

use super::server::Point;

/// Red, green and blue.
pub type Color = [u8; 3];

pub const BLACK: Color = [0, 0, 0];
pub const RED: Color = [255, 0, 0];
pub const GREEN: Color = [0, 255, 0];
pub const BLUE: Color = [0, 0, 255];
pub const WHITE: Color = [255, 255, 255];

#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    /// Row by row from the top.
    pub pixels: Vec<Color>,
}

impl Image {
    /// From the layout that both display servers use: blue, green, red and a spare byte.
    pub(super) fn from_bgrx(width: usize, bytes: &[u8]) -> Self {
        let pixels: Vec<Color> = bytes.as_chunks().0.iter().map(|&[b, g, r, _]| [r, g, b]).collect();
        Self { width, height: pixels.len() / width, pixels }
    }

    /// Reads an 8-bit RGB or RGBA file, ignoring opacity.
    pub fn from_png(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut samples).unwrap();
        let pixels = samples.chunks(info.color_type.samples()).map(|p| [p[0], p[1], p[2]]).collect();
        Self { width: info.width as usize, height: info.height as usize, pixels }
    }

    pub fn pixel(&self, (x, y): Point) -> Color {
        self.pixels[y as usize * self.width + x as usize]
    }

    pub fn count(&self, color: Color) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == color).count()
    }

    pub fn contains(&self, color: Color) -> bool {
        self.pixels.contains(&color)
    }

    /// Whether every pixel has the same colour.
    pub fn is_blank(&self) -> bool {
        self.pixels.iter().all(|&pixel| pixel == self.pixels[0])
    }

    /// The first pixel of `color`, in reading order.
    pub fn find(&self, color: Color) -> Option<Point> {
        let index = self.pixels.iter().position(|&pixel| pixel == color)?;
        Some(((index % self.width) as i32, (index / self.width) as i32))
    }

    pub fn crop(&self, (x, y): Point, (width, height): Point) -> Self {
        let rows = self.pixels.chunks(self.width).skip(y as usize).take(height as usize);
        let pixels = rows.flat_map(|row| &row[x as usize..][..width as usize]).copied().collect();
        Self { width: width as usize, height: height as usize, pixels }
    }

    pub fn save(&self, path: &Path) {
        let mut encoder =
            png::Encoder::new(File::create(path).unwrap(), self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
    }
}
