//! Text composed from shaped and rasterized glyphs, as the renderer would, but with no GL.

use quadrat::config;
use quadrat::font::{Bitmap, FontStyle, Fonts, Format, Glyph, Mode};

pub const BOLD: FontStyle = FontStyle { bold: true, italic: false };
pub const ITALIC: FontStyle = FontStyle { bold: false, italic: true };

/// Fonts whose settings differ from the default by `adjust`, whatever the machine's preferences.
pub fn fonts_with(adjust: impl FnOnce(&mut config::Font)) -> Fonts {
    let mut config = config::Font {
        hinting: config::Hinting::Slight,
        subpixel: config::Subpixel::None,
        ..config::Font::default()
    };
    adjust(&mut config);
    Fonts::new(&config, 1.0)
}

/// A family or file that must load, at this many pixels to the em.
pub fn fonts(family: Option<&str>, pixels: f32) -> Fonts {
    let fonts = fonts_with(|config| (config.family, config.size) = (family.map(Into::into), pixels * 0.75));
    assert_eq!(fonts.problems(), [""; 0]);
    fonts
}

pub fn shape(fonts: &mut Fonts, text: &str, style: FontStyle) -> Vec<Glyph> {
    let mut glyphs = Vec::new();
    fonts.shape_text(text, style, &mut glyphs);
    glyphs
}

/// Where the first glyph of `text` comes from.
pub fn origin(fonts: &mut Fonts, text: &str, style: FontStyle) -> String {
    let key = shape(fonts, text, style)[0].key;
    fonts.describe(key)
}

/// The bitmap of the only glyph of `text`.
pub fn bitmap(fonts: &mut Fonts, text: &str, mode: Mode) -> Bitmap {
    let [glyph] = shape(fonts, text, FontStyle::REGULAR)[..] else { panic!("{text:?} is not one glyph") };
    fonts.rasterize(glyph.key, mode)
}

/// White text on nothing, premultiplied. Ink may lie anywhere, inside the cells or not.
#[derive(Debug, Default, PartialEq)]
pub struct Sheet(pub std::collections::BTreeMap<(i32, i32), [u8; 4]>);

impl Sheet {
    pub fn of(fonts: &mut Fonts, text: &str) -> Self {
        Self::styled(fonts, text, FontStyle::REGULAR)
    }

    pub fn styled(fonts: &mut Fonts, text: &str, style: FontStyle) -> Self {
        let mut sheet = Self::default();
        for (row, line) in (0..).zip(text.lines()) {
            let glyphs = shape(fonts, line, style);
            sheet.draw(fonts, &glyphs, row);
        }
        sheet
    }

    pub fn draw(&mut self, fonts: &mut Fonts, glyphs: &[Glyph], row: i32) {
        let metrics = fonts.metrics();
        for glyph in glyphs {
            let bitmap = fonts.rasterize(glyph.key, Mode::Grey);
            let left = i32::from(glyph.column) * metrics.cell_width as i32 + i32::from(glyph.x) + bitmap.left;
            let top = row * metrics.cell_height as i32 + i32::from(glyph.y) + bitmap.top;
            for (index, pixel) in (0..).zip(bitmap.data.chunks_exact(bitmap.format.channels())) {
                let source =
                    if bitmap.format == Format::Mask { [pixel[0]; 4] } else { pixel.try_into().unwrap() };
                if source[3] > 0 {
                    let at = (left + index % bitmap.width as i32, top + index / bitmap.width as i32);
                    for (under, over) in self.0.entry(at).or_default().iter_mut().zip(source) {
                        *under =
                            over.saturating_add((u32::from(*under) * u32::from(255 - source[3]) / 255) as u8);
                    }
                }
            }
        }
    }

    pub fn pixel(&self, x: i32, y: i32) -> [u8; 4] {
        self.0.get(&(x, y)).copied().unwrap_or_default()
    }

    pub fn alpha(&self, x: i32, y: i32) -> u8 {
        self.pixel(x, y)[3]
    }

    /// The area covered, in pixels.
    pub fn ink(&self) -> f32 {
        self.0.values().map(|pixel| f32::from(pixel[3]) / 255.0).sum()
    }

    /// The left, top, right and bottom of what is at least a quarter covered; the last two exclusive.
    pub fn bounds(&self) -> [i32; 4] {
        let inked =
            self.0.iter().filter(|(_, pixel)| pixel[3] >= 64).map(|(&(x, y), _)| [x, y, x + 1, y + 1]);
        inked.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]).expect("no ink")
    }

    /// How many separate shapes the pixels that are at least a quarter covered make.
    pub fn shapes(&self) -> usize {
        let mut left: std::collections::BTreeSet<_> =
            self.0.iter().filter(|(_, pixel)| pixel[3] >= 64).map(|(&at, _)| at).collect();
        let mut count = 0;
        while let Some(seed) = left.pop_first() {
            count += 1;
            let mut edge = vec![seed];
            while let Some((x, y)) = edge.pop() {
                edge.extend((0..9).map(|n| (x + n % 3 - 1, y + n / 3 - 1)).filter(|at| left.remove(at)));
            }
        }
        count
    }

    /// The rows of the top left corner, with `#` for full coverage, `.` for none and `+` for the rest.
    pub fn art(&self, width: i32, height: i32) -> Vec<String> {
        let mark = |x, y| match self.alpha(x, y) {
            0 => '.',
            255 => '#',
            _ => '+',
        };
        (0..height).map(|y| (0..width).map(|x| mark(x, y)).collect()).collect()
    }
}
