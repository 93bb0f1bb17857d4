//! Sixel's colour registers.

use crate::image::Pixel;

/// What a VT340 starts with, as percentages of red, green and blue.
const VT340: [[usize; 3]; 16] = [
    [0, 0, 0],
    [20, 20, 80],
    [80, 13, 13],
    [20, 80, 20],
    [80, 20, 80],
    [20, 80, 80],
    [80, 80, 20],
    [53, 53, 53],
    [26, 26, 26],
    [33, 33, 60],
    [60, 26, 26],
    [33, 60, 33],
    [60, 33, 60],
    [33, 60, 60],
    [60, 60, 33],
    [80, 80, 80],
];

/// The colours that an image picks from by number. Numbers wrap around.
#[derive(Clone, Debug)]
pub struct SixelPalette(Box<[Pixel; Self::REGISTERS]>);

impl Default for SixelPalette {
    fn default() -> Self {
        let mut palette = Self(Box::new([from_rgb([0; 3]); Self::REGISTERS]));
        palette.0[..VT340.len()].copy_from_slice(&VT340.map(from_rgb));
        palette
    }
}

impl SixelPalette {
    /// How many colours it holds.
    pub const REGISTERS: usize = 1024;

    #[inline]
    pub(super) fn get(&self, register: usize) -> Pixel {
        self.0[register % Self::REGISTERS]
    }

    /// Sets a register from coordinates in HLS (`space` 1) or RGB (2).
    pub(super) fn define(&mut self, register: usize, space: usize, coordinates: [usize; 3]) {
        match space {
            1 => self.0[register % Self::REGISTERS] = from_hls(coordinates),
            2 => self.0[register % Self::REGISTERS] = from_rgb(coordinates),
            _ => {}
        }
    }
}

fn from_rgb(percentages: [usize; 3]) -> Pixel {
    let [red, green, blue] = percentages.map(|percentage| ((percentage.min(100) * 255 + 50) / 100) as u8);
    [red, green, blue, u8::MAX]
}

/// On DEC's wheel blue is at 0 degrees, red at 120 and green at 240.
fn from_hls([hue, lightness, saturation]: [usize; 3]) -> Pixel {
    let [lightness, saturation] =
        [lightness, saturation].map(|percentage| percentage.min(100) as f32 / 100.0);
    let swing = saturation * lightness.min(1.0 - lightness);
    let [red, green, blue] = [120, 240, 0].map(|primary| {
        let angle = (hue % 360).abs_diff(primary);
        let nearness = ((90.0 - angle.min(360 - angle) as f32) / 30.0).clamp(-1.0, 1.0);
        ((lightness + swing * nearness) * 255.0).round() as u8
    });
    [red, green, blue, u8::MAX]
}
