//! The window's renderer, drawing into memory.

use anyhow::{Context, Result};

use super::geometry::Rect;
use super::gpu::Target;
use super::headless::{Api, Headless};
use super::picture::Picture;
use super::renderer::Renderer;
use super::scene::{Pane, Scene};
use crate::config::{Appearance, Config};
use crate::font::Fonts;
use crate::term::Snapshot;

/// A [`Renderer`] and a framebuffer. Like a window, it repaints only what changed.
pub struct Offscreen {
    renderer: Renderer,
    headless: Headless,
    target: Option<Target>,
}

impl Offscreen {
    /// On OpenGL, or else OpenGL ES.
    pub fn new(config: &Config) -> Result<Self> {
        let headless = Headless::new(&[Api::Gl, Api::Gles])?;
        Self::on(headless.load()?, headless, config)
    }

    /// On a context of the caller's choice, whose functions `gl` holds.
    pub fn on(gl: glow::Context, headless: Headless, config: &Config) -> Result<Self> {
        headless.make_current()?;
        Ok(Self { renderer: Renderer::new(gl, config)?, headless, target: None })
    }

    /// Moves to another context, as a window does when its own is lost.
    pub fn rebuild(&mut self, gl: glow::Context, headless: Headless) -> Result<()> {
        (self.headless, self.target) = (headless, None);
        self.headless.make_current()?;
        self.renderer.rebuild(gl)
    }

    /// For its settings and figures.
    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// The driver's names for the GPU and for its version of GL.
    pub fn description(&self) -> Result<String> {
        self.headless.make_current()?;
        Ok(self.renderer.gpu().description())
    }

    /// Draws `scene` and waits until the GPU is done. Returns the rectangles painted: none if nothing changed.
    pub fn draw(&mut self, scene: &Scene, fonts: &mut Fonts) -> Result<Vec<Rect>> {
        self.headless.make_current()?;
        let size = (scene.width, scene.height);
        if let Some(outgrown) = self.target.take_if(|target| target.size != size) {
            outgrown.release(self.renderer.gpu());
        }
        let is_new = self.target.is_none();
        if is_new {
            self.target = Some(Target::bind(self.renderer.gpu(), size)?);
        }
        if !self.renderer.prepare(scene, fonts) && !is_new {
            return Ok(Vec::new());
        }
        let painted = self.renderer.draw(u32::from(!is_new))?;
        self.renderer.gpu().finish()?;
        Ok(painted)
    }

    /// Draws `scene` and reads it back.
    pub fn render(&mut self, scene: &Scene, fonts: &mut Fonts) -> Result<Picture> {
        self.draw(scene, fonts)?;
        self.picture()
    }

    /// Reads back what was last drawn.
    pub fn picture(&self) -> Result<Picture> {
        self.headless.make_current()?;
        Ok(self.target.as_ref().context("nothing has been drawn")?.read(self.renderer.gpu()))
    }
}

impl<'a> Scene<'a> {
    /// A window that holds just `snapshot`, with `padding` pixels around its cells.
    pub fn around(snapshot: &'a Snapshot, fonts: &Fonts, padding: u32) -> Self {
        let metrics = fonts.metrics();
        let width = snapshot.size.columns as u32 * metrics.cell_width + 2 * padding;
        let height = snapshot.size.rows as u32 * metrics.cell_height + 2 * padding;
        let area = Rect::new(0, 0, width as i32, height as i32);
        let panes = vec![Pane::new(0, snapshot, area, area.inset(padding as i32, padding as i32))];
        Self { panes, ..Self::new(width, height, snapshot.palette.background) }
    }
}

/// A PNG file of `snapshot`, as a window of its size shows it at scale 1.
pub fn snapshot_to_png(snapshot: &Snapshot, config: &Config, fonts: &mut Fonts) -> Result<Vec<u8>> {
    let mut scene = Scene::around(snapshot, fonts, config.window.padding.round() as u32);
    scene.panes[0].cursor_text = config.theme(Appearance::default()).cursor_text;
    Offscreen::new(config)?.render(&scene, fonts)?.to_png()
}
