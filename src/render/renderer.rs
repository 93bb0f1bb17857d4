//! From a scene to a frame, and from a frame to the one draw call.

use std::time::{Duration, Instant};

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::atlas::Atlas;
use super::brush::{Brush, Ink, TextLook};
use super::color::to_byte;
use super::damage::Damage;
use super::frame::{Batch, Features, Frame, Quads};
use super::geometry::{Rect, Rgba};
use super::gpu::{Gpu, Pass, Target};
use super::images::Images;
use super::pane::PaneCache;
use super::picture::Picture;
use super::quad::Quad;
use super::row::RowBuilder;
use super::scene::{Scene, Shape};
use super::{debug, shapes};
use crate::config::Config;
use crate::font::{FontStyle, Fonts, Mode};
use crate::grid::Rgb;

/// What the last frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    /// Shaping, rasterizing and making quads.
    pub prepare_time: Duration,
    /// Handing the frame to GL, which may finish it later.
    pub draw_time: Duration,
    /// Rows whose quads were made again.
    pub rows_remade: usize,
    /// Quads drawn.
    pub instances: usize,
    /// Draw calls made.
    pub draw_calls: u64,
    /// The atlas's width and height, in texels of four bytes.
    pub atlas_side: u32,
    /// Pictures in the atlas.
    pub glyphs: usize,
    /// Layers of 1 MiB that hold images.
    pub image_layers: usize,
}

/// The part of the configuration that the renderer reads.
struct Settings {
    opacity: u8,
    minimum_contrast: f32,
    /// Its width in ems, so that it follows the display's scale and the font's size.
    outline: Option<(f32, Rgb)>,
}

impl From<&Config> for Settings {
    fn from(Config { window, font, .. }: &Config) -> Self {
        Self {
            opacity: to_byte(window.opacity),
            minimum_contrast: font.minimum_contrast,
            outline: (font.outline.width > 0.0)
                .then_some((font.outline.width / (font.size * 96.0 / 72.0), font.outline.color.0)),
        }
    }
}

/// Quads kept from the last frame. They point into the atlas, and hold for one [`TextLook`].
#[derive(Default)]
struct Kept {
    look: Option<TextLook>,
    panes: FxHashMap<u64, PaneCache>,
    shapes: (Vec<Shape>, Rgb, Quads),
}

/// Draws scenes on one GL context, which must be current for all but preparing and settings.
/// Its GL objects go with that context.
pub struct Renderer {
    gpu: Gpu,
    settings: Settings,
    atlas: Atlas,
    /// The generation of the fonts whose glyphs the atlas holds.
    generation: Option<u64>,
    images: Images,
    kept: Kept,
    builder: RowBuilder,
    frame: Frame,
    damage: Damage,
    instances: Vec<Quad>,
    /// What the first pane's plain text is drawn in.
    usual_ink: Option<Ink>,
    stats: Stats,
}

impl Renderer {
    /// Needs OpenGL 3.3 or OpenGL ES 3.0.
    pub fn new(gl: glow::Context, config: &Config) -> Result<Self> {
        let gpu = Gpu::new(gl)?;
        Ok(Self {
            atlas: Atlas::new(gpu.max_texture_side()),
            gpu,
            settings: config.into(),
            generation: None,
            images: Images::default(),
            kept: Kept::default(),
            builder: RowBuilder::default(),
            frame: Frame::default(),
            damage: Damage::default(),
            instances: Vec::new(),
            usual_ink: None,
            stats: Stats::default(),
        })
    }

    /// Takes new settings, for the next [`Self::prepare`].
    pub fn configure(&mut self, config: &Config) {
        self.settings = config.into();
    }

    /// Makes the next frame paint the whole window, whose content was lost.
    pub fn invalidate(&mut self) {
        self.damage.add(self.frame.window);
    }

    /// Whether a robust context has been reset, and needs replacing through [`Self::rebuild`].
    pub fn context_lost(&self) -> bool {
        self.gpu.is_lost()
    }

    /// Moves to a new context. A scene must be prepared again before the next draw.
    pub fn rebuild(&mut self, gl: glow::Context) -> Result<()> {
        self.gpu = Gpu::new(gl)?;
        (self.atlas, self.images) = (Atlas::new(self.gpu.max_texture_side()), Images::default());
        (self.kept, self.frame) = (Kept::default(), Frame::default());
        Ok(())
    }

    /// What the last frame took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Rasterizes printable ASCII as the last scene would show it, so that no key press waits for that.
    pub fn warm(&mut self, fonts: &mut Fonts) {
        let (Some(look), Some(ink)) = (self.kept.look, self.usual_ink) else { return };
        if self.generation == Some(fonts.generation()) {
            let (text, mut glyphs) =
                (('!'..='~').flat_map(|letter| [letter, ' ']).collect::<String>(), Vec::new());
            fonts.shape_text(&text, FontStyle::REGULAR, &mut glyphs);
            for glyph in glyphs {
                self.atlas.glyph(fonts, glyph.key, look.mode, ink.tone);
            }
        }
    }

    /// Makes the frame for `scene`, with no GL call. Returns whether it differs from the one last drawn.
    pub fn prepare(&mut self, scene: &Scene, fonts: &mut Fonts) -> bool {
        let start = Instant::now();
        if self.generation.replace(fonts.generation()).is_some_and(|known| known != fonts.generation()) {
            self.evict_glyphs();
        }
        self.images.retain(&scene.panes);
        let mut frame = self.compose(scene, fonts);
        let (glyphs_overflowed, images_overflowed) = self.take_overflows();
        if glyphs_overflowed {
            self.evict_glyphs();
        }
        if images_overflowed {
            self.images.tiles.retain(|_| false);
        }
        if glyphs_overflowed || images_overflowed {
            // What does not fit even now is left out.
            frame = self.compose(scene, fonts);
            self.take_overflows();
        }
        frame.compare(&self.frame, |area| self.damage.add(area));
        self.damage.add(std::mem::take(&mut self.images.damage));
        self.frame = frame;
        if scene.show_atlas {
            self.invalidate();
        }
        self.stats.prepare_time = start.elapsed();
        self.damage.settle()
    }

    /// Draws the prepared frame into the bound framebuffer, whose content is `buffer_age` frames old, or
    /// unknown if that is 0. Returns the rectangles that it painted.
    pub fn draw(&mut self, buffer_age: u32) -> Result<Vec<Rect>> {
        let (start, calls_before) = (Instant::now(), self.gpu.draw_calls());
        let Frame { window, features, .. } = self.frame;
        let mut areas = self.damage.take(buffer_age, window);
        let scissor = areas.iter().copied().fold(Rect::default(), Rect::union);
        // Cutting a scaled quad would round its source. The scissor does not, but it is one rectangle.
        if !features.is_unscaled() && areas.len() > 1 {
            areas = vec![scissor];
        }
        let mut clears = Vec::new();
        self.instances.clear();
        for &area in &areas {
            for &(ground, color) in &self.frame.grounds {
                match ground.intersection(area) {
                    part if part.is_empty() => {}
                    // Blending cannot lower alpha. Otherwise only a whole clear is faster than a quad.
                    part if part == window || color[3] < u8::MAX => clears.push((part, color)),
                    part => self.instances.push(self.atlas.solid(part, color)),
                }
            }
            self.frame.quads_in(area, features.is_unscaled(), &mut self.instances);
        }
        self.gpu.upload(&mut self.atlas, &mut self.images.tiles)?;
        self.gpu.draw(&Pass { window, features, clears: &clears, scissor, quads: &self.instances })?;
        self.stats = Stats {
            draw_time: start.elapsed(),
            instances: self.instances.len(),
            draw_calls: self.gpu.draw_calls() - calls_before,
            atlas_side: self.atlas.side() as u32,
            glyphs: self.atlas.count(),
            image_layers: self.images.tiles.layers(),
            ..self.stats
        };
        Ok(areas)
    }

    /// The pixels of `scene`, drawn aside, so that the bound framebuffer is left as it is.
    pub fn capture(&mut self, scene: &Scene, fonts: &mut Fonts) -> Result<Picture> {
        let target = Target::bind(&self.gpu, (scene.width, scene.height))?;
        self.prepare(scene, fonts);
        let picture = self.draw(0).map(|_| target.read(&self.gpu));
        target.release(&self.gpu);
        self.invalidate();
        picture
    }

    pub(super) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    fn take_overflows(&mut self) -> (bool, bool) {
        (self.atlas.take_overflow(), self.images.tiles.take_overflow())
    }

    fn evict_glyphs(&mut self) {
        self.atlas.clear();
        self.kept = Kept::default();
        self.invalidate();
    }

    fn text_look(&self, scene: &Scene, fonts: &Fonts) -> TextLook {
        let metrics = fonts.metrics();
        // Subpixel coverage needs an alpha for each channel, which a compositor does not take.
        let is_lcd = fonts.wants_lcd() && self.gpu.has_dual_source() && self.settings.opacity == u8::MAX;
        TextLook {
            cell: (metrics.cell_width as i32, metrics.cell_height as i32),
            zoom: scene.zoom,
            mode: if is_lcd { Mode::Lcd } else { Mode::Grey },
            minimum_contrast: self.settings.minimum_contrast,
            outline: self.settings.outline.map(|(ems, color)| (ems * metrics.size, color)),
        }
    }

    fn compose(&mut self, scene: &Scene, fonts: &mut Fonts) -> Frame {
        let look = self.text_look(scene, fonts);
        if self.kept.look != Some(look) {
            self.kept = Kept { look: Some(look), ..Kept::default() };
        }
        let window = Rect::new(0, 0, scene.width as i32, scene.height as i32);
        let mut frame =
            Frame { window, batches: Vec::with_capacity(self.frame.batches.len()), ..Frame::default() };
        let ground = |rgb| Rgba { rgb, alpha: self.settings.opacity }.premultiplied();
        frame.add_ground(window, ground(scene.background));

        let mut brush = Brush { fonts, atlas: &mut self.atlas, look, row_height: look.cell.1 };
        self.kept.panes.retain(|id, _| scene.panes.iter().any(|pane| pane.id == *id));
        self.stats.rows_remade = 0;
        for pane in &scene.panes {
            frame.add_ground(pane.area, ground(pane.snapshot.palette.background));
            let cache = self.kept.panes.entry(pane.id).or_default();
            self.stats.rows_remade += cache.update(pane, scene.blink_on, &mut self.builder, &mut brush);
            cache.add_batches(pane, &mut self.images, &mut brush, &mut frame.batches);
        }
        let palette = scene.panes.first().map(|pane| &pane.snapshot.palette);
        self.usual_ink = palette.map(|palette| Ink::on(palette.foreground, palette.background));

        brush.look.zoom = 1.0;
        if (&self.kept.shapes.0, self.kept.shapes.1) != (&scene.shapes, scene.background) {
            let quads = shapes::quads(&scene.shapes, scene.background, &mut brush);
            self.kept.shapes = (scene.shapes.clone(), scene.background, quads);
        }
        frame.batches.push(Batch { quads: self.kept.shapes.2.clone(), origin: (0, 0), clip: window });
        if scene.show_atlas {
            frame.batches.extend(debug::batches(window, self.stats, &mut brush));
        }
        frame.features = Features {
            lcd: look.mode == Mode::Lcd,
            scaling: look.is_zoomed() || look.outline.is_some() || scene.show_atlas,
            images: self.images.tiles.layers() > 0,
        };
        frame
    }
}
