//! Text to glyphs, and glyphs to pixels. No GL.
//!
//! `collection` decides which `face` draws a cluster, `shape` places that face's glyphs on cells, and
//! `raster` and `drawn` turn a [`GlyphKey`] into a [`Bitmap`].

mod bitmap;
mod collection;
mod drawn;
mod face;
mod family;
mod fontconfig;
mod glyph;
mod metrics;
mod raster;
mod shape;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

pub use bitmap::{Bitmap, Format};
pub use fontconfig::monospace_families;
pub use glyph::{Decoration, FontStyle, Glyph, GlyphKey, Mode};
pub use metrics::Metrics;

use crate::config::{self, Hinting, Subpixel};
use crate::grid::Row;
use collection::Collection;
use glyph::Picture;
use raster::Rasterizer;
use shape::Shaper;

/// The family that is built in, and used when `font.family` is unset.
pub const BUILT_IN_FAMILY: &str = "JetBrains Mono";

/// The configured fonts and their fallbacks, at one size.
pub struct Fonts {
    config: config::Font,
    scale: f32,
    shaper: Shaper,
    rasterizer: Rasterizer,
}

impl Fonts {
    /// Loads the fonts for a display with this scale factor. What cannot be loaded is replaced by the
    /// built-in font and listed in [`Self::problems`].
    pub fn new(config: &config::Font, scale: f32) -> Self {
        let collection = Collection::new(config);
        let (hinting, subpixel) = rendering(config);
        let metrics = Metrics::new(collection.primary(), config, config.size, scale);
        let mut rasterizer = Rasterizer::new(hinting, subpixel);
        rasterizer.resize(&metrics, config.outline.width * scale);
        Self { config: config.clone(), scale, shaper: Shaper::new(collection, metrics), rasterizer }
    }

    /// Changes the size and scale factor, keeping the fonts loaded.
    pub fn set_size(&mut self, points: f32, scale: f32) {
        let metrics = Metrics::new(self.shaper.collection.primary(), &self.config, points, scale);
        if (metrics, scale) != (self.metrics(), self.scale) {
            self.scale = scale;
            self.rasterizer.resize(&metrics, self.config.outline.width * scale);
            self.shaper.resize(metrics);
        }
    }

    /// Stops shaping from waiting for the system's list of fonts. Characters that need it are left out
    /// until it is read; then the generation changes and `waker` is called.
    pub fn set_waker(&mut self, waker: Arc<dyn Fn() + Send + Sync>) {
        self.shaper.collection.set_waker(waker);
    }

    /// The settings that could not be followed, one message each.
    pub fn problems(&self) -> &[String] {
        self.shaper.collection.problems()
    }

    /// Unique in the process, and changed whenever earlier keys and shaped rows go stale.
    pub fn generation(&self) -> u64 {
        self.shaper.collection.generation()
    }

    /// Whether the settings, or else fontconfig, ask for [`Mode::Lcd`].
    pub fn wants_lcd(&self) -> bool {
        self.rasterizer.has_subpixels()
    }

    /// The cell's measurements.
    pub fn metrics(&self) -> Metrics {
        self.shaper.metrics
    }

    /// Appends a row's glyphs. The cell at `cursor` takes no part in a ligature.
    pub fn shape_row(&mut self, row: &Row, cursor: Option<usize>, glyphs: &mut Vec<Glyph>) {
        self.shaper.line(row, cursor, glyphs);
    }

    /// Appends the glyphs that `text` would have at the start of a row, and returns its columns.
    pub fn shape_text(&mut self, text: &str, style: FontStyle, glyphs: &mut Vec<Glyph>) -> usize {
        self.shaper.text(text, style, glyphs)
    }

    /// Appends the glyphs of a label, spaced by the font's advances and kerning, and returns its width.
    /// One wider than `max_width` pixels is cut short with an ellipsis.
    pub fn shape_label(&mut self, text: &str, bold: bool, max_width: f32, glyphs: &mut Vec<Glyph>) -> f32 {
        self.shaper.label(text, FontStyle { bold, italic: false }, max_width, glyphs)
    }

    /// The width in pixels of a whole label.
    pub fn label_width(&mut self, text: &str, bold: bool) -> f32 {
        self.shape_label(text, bold, f32::INFINITY, &mut Vec::new())
    }

    /// Draws a glyph. One that its font cannot draw comes back empty.
    pub fn rasterize(&mut self, key: GlyphKey, mode: Mode) -> Bitmap {
        let Shaper { collection, metrics, .. } = &self.shaper;
        let mask = match key.picture() {
            Picture::Glyph(glyph) => {
                let draw = || self.rasterizer.glyph(collection.get(glyph.face)?, glyph, metrics, mode);
                return contain(draw).flatten().unwrap_or_default();
            }
            Picture::Symbol(character) => drawn::symbol(character, metrics),
            Picture::Decoration(decoration, columns) => drawn::decoration(decoration, columns, metrics),
            Picture::Missing(columns) => drawn::missing(columns, metrics),
        };
        self.rasterizer.pixels(mask, mode)
    }

    /// Says, for people, where a glyph comes from.
    pub fn describe(&self, key: GlyphKey) -> String {
        match key.picture() {
            Picture::Glyph(glyph) => {
                self.shaper.collection.get(glyph.face).map(ToString::to_string).unwrap_or_default()
            }
            Picture::Symbol(_) | Picture::Decoration(..) => "drawn to the cell".into(),
            Picture::Missing(_) => "no font has it".into(),
        }
    }
}

/// The hinting and subpixel order to use, with `auto` answered by fontconfig.
fn rendering(config: &config::Font) -> (Hinting, Subpixel) {
    let (mut hinting, mut subpixel) = (config.hinting, config.subpixel);
    if hinting == Hinting::Auto || subpixel == Subpixel::Auto {
        let installed = config.family.as_deref().filter(|name| !family::is_path(name));
        let preferred = fontconfig::rendering(installed).unwrap_or((Hinting::Slight, Subpixel::None));
        if hinting == Hinting::Auto {
            hinting = preferred.0;
        }
        if subpixel == Subpixel::Auto {
            subpixel = preferred.1;
        }
    }
    (hinting, subpixel)
}

/// Runs code that reads a font. Some fonts make the font libraries panic, which must cost no more than
/// the glyph or face concerned. Every scratch buffer is cleared before use, so none is left invalid.
fn contain<T>(read_font: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(read_font)).ok()
}
