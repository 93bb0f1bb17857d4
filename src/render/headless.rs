//! A GL context with no window or display server, through EGL.

use std::ffi::{CStr, c_void};

use anyhow::{Context, Result, anyhow};
use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{self, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use glutin::prelude::*;

/// The two kinds of GL that the renderer runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    /// OpenGL 3.3, core profile.
    Gl,
    /// OpenGL ES 3.0.
    Gles,
}

/// A context that draws only to framebuffer objects.
pub struct Headless {
    context: PossiblyCurrentContext,
    display: Display,
}

impl Headless {
    /// Makes a context current on the first device that offers one of `apis`.
    pub fn new(apis: &[Api]) -> Result<Self> {
        let mut failure = anyhow!("EGL lists no device");
        for device in Device::query_devices().context("drawing needs EGL")? {
            for &api in apis {
                match Self::on(&device, api) {
                    Ok(headless) => return Ok(headless),
                    Err(error) => failure = error,
                }
            }
        }
        Err(failure.context("drawing needs OpenGL 3.3 or OpenGL ES 3.0 through EGL"))
    }

    fn on(device: &Device, api: Api) -> Result<Self> {
        let attributes = ContextAttributesBuilder::new();
        let (renderable, attributes) = match api {
            Api::Gl => {
                let api = ContextApi::OpenGl(Some(Version::new(3, 3)));
                (config::Api::OPENGL, attributes.with_context_api(api).with_profile(GlProfile::Core))
            }
            Api::Gles => {
                (config::Api::GLES3, attributes.with_context_api(ContextApi::Gles(Some(Version::new(3, 0)))))
            }
        };
        let template = ConfigTemplateBuilder::new()
            .with_surface_type(ConfigSurfaceTypes::empty())
            .with_api(renderable)
            .with_depth_size(0)
            .with_stencil_size(0);
        // SAFETY: these are unsafe for the native handles that they may be given, and none is.
        let (display, context) = unsafe {
            let display = Display::with_device(device, None)?;
            let config =
                display.find_configs(template.build())?.next().context("EGL has no fitting configuration")?;
            let context = display.create_context(&config, &attributes.build(None))?;
            (display, context)
        };
        Ok(Self { context: context.make_current_surfaceless()?, display })
    }

    /// The address of a GL function, or null.
    pub fn function(&self, name: &CStr) -> *const c_void {
        self.display.get_proc_address(name)
    }

    /// Loads the GL functions.
    pub fn load(&self) -> Result<glow::Context> {
        self.make_current()?;
        // SAFETY: the context is current, and the addresses are EGL's own.
        Ok(unsafe { glow::Context::from_loader_function_cstr(|name| self.function(name)) })
    }

    /// Makes this the calling thread's context.
    pub fn make_current(&self) -> Result<()> {
        if !self.context.is_current() {
            self.context.make_current_surfaceless()?;
        }
        Ok(())
    }
}

impl Drop for Headless {
    /// EGL keeps a context, with all its objects, for as long as it is current. Failing to let go only leaks.
    fn drop(&mut self) {
        if self.context.is_current() {
            let _ = self.context.make_not_current_in_place();
        }
    }
}
