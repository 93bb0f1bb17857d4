//! Fonts.

#[expect(dead_code, reason = "shaping and drawing are not connected yet")]
mod glyph;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use damascene_fonts_jetbrains_mono::JETBRAINS_MONO_VARIABLE;
use swash::scale::{Render, ScaleContext, Source};

pub use glyph::{Bitmap, Decoration, FontStyle, Format, Glyph, GlyphKey, Mode};

use crate::config;
use crate::grid::Row;
use glyph::Picture;

/// The cell's measurements, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metrics {
    /// Pixels to the em.
    pub size: f32,
    /// The cell's width.
    pub cell_width: u32,
    /// The cell's height.
    pub cell_height: u32,
    /// From the cell's top down to the baseline.
    pub baseline: u32,
}

/// The embedded font at one size.
pub struct Fonts {
    size: f32,
    generation: u64,
}

impl Fonts {
    /// Loads the fonts.
    pub fn new(config: &config::Font, scale: f32) -> Self {
        let mut fonts = Self { size: 0.0, generation: 0 };
        fonts.set_size(config.size, scale);
        fonts
    }

    /// Changes the size.
    pub fn set_size(&mut self, points: f32, scale: f32) {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        *self = Self { size: points * scale * 96.0 / 72.0, generation: NEXT.fetch_add(1, Ordering::Relaxed) };
    }

    /// Sets what to call when the generation changes by itself.
    pub fn set_waker(&mut self, _: Arc<dyn Fn() + Send + Sync>) {}

    /// What went wrong in loading.
    pub fn problems(&self) -> &[String] {
        &[]
    }

    /// Changes whenever earlier keys and shaped rows go stale.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Whether to ask for LCD glyphs.
    pub fn wants_lcd(&self) -> bool {
        false
    }

    /// The cell's measurements.
    pub fn metrics(&self) -> Metrics {
        let [cell_width, cell_height, baseline] = [0.6, 1.32, 1.02].map(|em| (em * self.size).round() as u32);
        Metrics { size: self.size, cell_width, cell_height, baseline }
    }

    /// Appends a row's glyphs.
    pub fn shape_row(&mut self, row: &Row, _cursor: Option<usize>, glyphs: &mut Vec<Glyph>) {
        let text: String = row.cells().iter().map(|cell| cell.char().unwrap_or(' ')).collect();
        self.shape_text(&text, FontStyle::REGULAR, glyphs);
    }

    /// Appends the glyphs of text laid on cells, and returns its columns.
    pub fn shape_text(&mut self, text: &str, _: FontStyle, glyphs: &mut Vec<Glyph>) -> usize {
        glyphs.extend(text.chars().zip(0..).filter(|&(c, _)| c != ' ').map(|(c, column)| Glyph {
            key: GlyphKey(Picture::Symbol(c)),
            column,
            columns: 1,
            x: 0,
            y: 0,
        }));
        text.chars().count()
    }

    /// Appends a label's glyphs, and returns its width.
    pub fn shape_label(&mut self, text: &str, bold: bool, _max_width: f32, glyphs: &mut Vec<Glyph>) -> f32 {
        let start = glyphs.len();
        self.shape_text(text, FontStyle::REGULAR, glyphs);
        for glyph in &mut glyphs[start..] {
            glyph.x = (std::mem::take(&mut glyph.column) as u32 * self.metrics().cell_width) as i16;
        }
        self.label_width(text, bold)
    }

    /// A label's width.
    pub fn label_width(&mut self, text: &str, _bold: bool) -> f32 {
        text.chars().count() as f32 * self.metrics().cell_width as f32
    }

    /// Draws a glyph.
    pub fn rasterize(&mut self, key: GlyphKey, _: Mode) -> Bitmap {
        let Picture::Symbol(character) = key.0 else { return Bitmap::default() };
        let font =
            swash::FontRef::from_index(JETBRAINS_MONO_VARIABLE, 0).expect("the embedded font is valid");
        let mut context = ScaleContext::new();
        let mut scaler = context.builder(font).size(self.size).build();
        let image = Render::new(&[Source::Outline])
            .render(&mut scaler, font.charmap().map(character))
            .unwrap_or_default();
        let swash::zeno::Placement { left, top, width, height } = image.placement;
        let top = self.metrics().baseline as i32 - top;
        Bitmap { format: Format::Mask, left, top, width, height, data: image.data }
    }
}
