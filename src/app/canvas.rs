//! A window's GL surface, and the renderer that draws on it.

use std::num::NonZeroU32;

use anyhow::{Context, Result, ensure};
use glow::HasContext;
use glutin::context::{NotCurrentContext, PossiblyCurrentContext};
use glutin::display::GetGlDisplay;
use glutin::error::ErrorKind;
use glutin::prelude::*;
use glutin::surface::{self, Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use raw_window_handle::HasWindowHandle;
use winit::window::Window;

use super::gl::Format;
use crate::config::Config;
use crate::font::Fonts;
use crate::render::{Picture, Rect, Renderer, Scene};

/// Parts of the names by which software rasterizers introduce themselves.
const SOFTWARE_RENDERERS: [&str; 3] = ["llvmpipe", "softpipe", "SwiftShader"];

/// Must be dropped before its window.
pub struct Canvas {
    renderer: Renderer,
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    format: Format,
    size: (u32, u32),
    just_resized: bool,
    software: bool,
}

impl Canvas {
    pub fn new(window: &Window, format: Format, context: NotCurrentContext, config: &Config) -> Result<Self> {
        let size: (u32, u32) = window.inner_size().into();
        let handle = window.window_handle()?.as_raw();
        let attributes =
            SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, nonzero(size.0), nonzero(size.1));
        // SAFETY: the owner drops the canvas before the window.
        let surface = unsafe { format.config.display().create_window_surface(&format.config, &attributes) }
            .context("cannot draw on the window")?;
        let (context, gl) = activate(context, &surface)?;
        // SAFETY: the context is current.
        let name = unsafe { gl.get_parameter_string(glow::RENDERER) };
        let software = SOFTWARE_RENDERERS.iter().any(|part| name.contains(part));
        Ok(Self {
            renderer: Renderer::new(gl, config)?,
            context,
            surface,
            format,
            size,
            just_resized: false,
            software,
        })
    }

    pub fn is_software(&self) -> bool {
        self.software
    }

    /// Whether the last frame should be drawn once more. A driver that has already taken a buffer of the old
    /// size gives it up only at a swap, so the first frame after a resize may be cut off.
    pub fn take_doubt(&mut self) -> bool {
        std::mem::take(&mut self.just_resized)
    }

    /// For the calls that need no current context.
    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// Draws and presents `scene`, unless the window shows it already. Returns whether it did.
    pub fn show(&mut self, window: &Window, scene: &Scene, fonts: &mut Fonts) -> Result<bool> {
        match self.try_to_show(window, scene, fonts) {
            Err(error) if is_context_lost(&error) => {
                self.replace_context()?;
                self.try_to_show(window, scene, fonts)
            }
            outcome => outcome,
        }
    }

    /// Draws `scene` off the screen, and reads it back.
    pub fn capture(&mut self, scene: &Scene, fonts: &mut Fonts) -> Result<Picture> {
        self.make_current()?;
        self.renderer.capture(scene, fonts)
    }

    fn try_to_show(&mut self, window: &Window, scene: &Scene, fonts: &mut Fonts) -> Result<bool> {
        self.make_current()?;
        ensure!(!self.renderer.context_lost(), glutin::error::Error::from(ErrorKind::ContextLost));
        if !self.renderer.prepare(scene, fonts) {
            return Ok(false);
        }
        let size = (scene.width, scene.height);
        self.just_resized = std::mem::replace(&mut self.size, size) != size;
        let age = if self.just_resized {
            self.surface.resize(&self.context, nonzero(size.0), nonzero(size.1));
            0
        } else {
            self.surface.buffer_age()
        };
        let damage = self.renderer.draw(age)?;
        window.pre_present_notify();
        match (&self.surface, &self.context) {
            (Surface::Egl(surface), PossiblyCurrentContext::Egl(context)) => {
                let from_bottom = |area: &Rect| {
                    surface::Rect::new(area.x, size.1 as i32 - area.bottom(), area.width, area.height)
                };
                surface
                    .swap_buffers_with_damage(context, &damage.iter().map(from_bottom).collect::<Vec<_>>())?;
            }
            (surface, context) => surface.swap_buffers(context)?,
        }
        Ok(true)
    }

    fn make_current(&self) -> Result<()> {
        if !self.context.is_current() {
            self.context.make_current(&self.surface)?;
        }
        Ok(())
    }

    fn replace_context(&mut self) -> Result<()> {
        let context = self.format.create_context().context("the GPU was reset, and has not come back")?;
        let (context, gl) = activate(context, &self.surface)?;
        self.context = context;
        self.renderer.rebuild(gl)?;
        Ok(())
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        // Drivers keep a context and its surface, with all their memory, for as long as they are current.
        let _ = self.context.make_not_current_in_place();
    }
}

fn activate(
    context: NotCurrentContext,
    surface: &Surface<WindowSurface>,
) -> Result<(PossiblyCurrentContext, glow::Context)> {
    let context = context.make_current(surface).context("cannot use the GL context")?;
    // Frames are paced by a timer, since a swap that waited would hold up keys and other windows. A driver
    // that refuses only costs latency.
    let _ = surface.set_swap_interval(&context, SwapInterval::DontWait);
    let display = context.display();
    // SAFETY: the context is current, and the functions come from its display.
    let gl = unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) };
    Ok((context, gl))
}

fn is_context_lost(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<glutin::error::Error>()
        .is_some_and(|error| error.error_kind() == ErrorKind::ContextLost)
}

fn nonzero(length: u32) -> NonZeroU32 {
    NonZeroU32::new(length).unwrap_or(NonZeroU32::MIN)
}
