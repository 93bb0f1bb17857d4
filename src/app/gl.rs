//! Finding OpenGL: EGL or else GLX, and OpenGL 3.3 or else OpenGL ES 3.0.

use anyhow::{Context, Result};
use glutin::config::{Api, Config, ConfigTemplateBuilder};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, NotCurrentContext, Robustness, Version,
};
use glutin::display::{Display, DisplayApiPreference, DisplayFeatures, GetGlDisplay};
use glutin::platform::x11::X11GlConfigExt;
use glutin::prelude::*;
use raw_window_handle::{RawDisplayHandle, XlibDisplayHandle};
use winit::platform::x11::register_xlib_error_hook;

/// Names one way to OpenGL, for drivers on which the first that seems to work does not.
const CHOICE_VARIABLE: &str = "QUADRAT_GL";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Route {
    Egl,
    Glx,
    EglEs,
}

/// In order of preference. EGL starts sooner and knows about damage; some NVIDIA set-ups have only GLX.
const ROUTES: [(&str, Route); 3] = [("egl", Route::Egl), ("glx", Route::Glx), ("gles", Route::EglEs)];

/// A pixel format for which contexts can be made.
pub struct Format {
    pub config: Config,
    route: Route,
}

impl Format {
    /// Finds the first route that yields a context. `display` must stay connected while the result lives.
    pub fn find(display: RawDisplayHandle, alpha: bool) -> Result<(Self, NotCurrentContext)> {
        let choice = std::env::var(CHOICE_VARIABLE).unwrap_or_default();
        let (mut failures, mut opaque) = (Vec::new(), None);
        for (name, route) in ROUTES {
            let possible = route != Route::Glx || matches!(display, RawDisplayHandle::Xlib(_));
            if possible && (choice.is_empty() || choice.eq_ignore_ascii_case(name)) {
                match Self::by_route(display, route, alpha) {
                    // On X11, Mesa 22's EGL has no translucent format, while its GLX has.
                    Ok(found) if alpha && found.0.config.supports_transparency() == Some(false) => {
                        opaque.get_or_insert(found);
                    }
                    Ok(found) => return Ok(found),
                    Err(error) => failures.push(format!("{name}: {error:#}")),
                }
            }
        }
        if failures.is_empty() {
            failures.push(format!("{CHOICE_VARIABLE} must be egl, gles or, on X11, glx"));
        }
        opaque
            .with_context(|| format!("found neither OpenGL 3.3 nor OpenGL ES 3.0 ({})", failures.join("; ")))
    }

    /// The first route alone, through a connection to X11 that the driver opens for itself.
    pub fn find_opaque_on_own_connection(screen: i32) -> Option<(Self, NotCurrentContext)> {
        let display = XlibDisplayHandle::new(None, screen).into();
        std::env::var_os(CHOICE_VARIABLE)
            .is_none()
            .then(|| Self::by_route(display, Route::Egl, false).ok())?
    }

    fn by_route(display: RawDisplayHandle, route: Route, alpha: bool) -> Result<(Self, NotCurrentContext)> {
        let preference = match route {
            Route::Glx => DisplayApiPreference::Glx(Box::new(register_xlib_error_hook)),
            Route::Egl | Route::EglEs => DisplayApiPreference::Egl,
        };
        let template = ConfigTemplateBuilder::new()
            .with_api(if route == Route::EglEs { Api::GLES3 } else { Api::OPENGL })
            .with_alpha_size(if alpha { 8 } else { 0 })
            .with_depth_size(0)
            .with_stencil_size(0);
        // SAFETY: the caller of `find` keeps the display connected, and the template names no window.
        let config = unsafe {
            let display = Display::new(display, preference)?;
            display.find_configs(template.build())?.min_by_key(|config| unfitness(config, alpha))
        };
        let format = Self { config: config.context("no pixel format")?, route };
        let context = format.create_context()?;
        Ok((format, context))
    }

    pub fn create_context(&self) -> Result<NotCurrentContext> {
        let display = self.config.display();
        let attributes = |robustness| {
            let builder = ContextAttributesBuilder::new().with_robustness(robustness);
            match self.route {
                Route::EglEs => builder.with_context_api(ContextApi::Gles(Some(Version::new(3, 0)))),
                Route::Egl | Route::Glx => builder
                    .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
                    .with_profile(GlProfile::Core),
            }
            .build(None)
        };
        // SAFETY: the attributes name no window.
        let create = |robustness| unsafe { display.create_context(&self.config, &attributes(robustness)) };
        // Only a robust context tells when the GPU has been reset.
        let robust = display.supported_features().contains(DisplayFeatures::CONTEXT_ROBUSTNESS);
        let context = robust.then(|| create(Robustness::RobustLoseContextOnReset).ok()).flatten();
        Ok(context.map_or_else(|| create(Robustness::NotRobust), Ok)?)
    }

    /// The visual that an X11 window needs to take this format.
    pub fn x11_visual(&self) -> Option<u32> {
        match &self.config {
            Config::Egl(config) => Some(config.native_visual()),
            glx => glx.x11_visual().map(|visual| visual.visual_id() as u32),
        }
    }
}

/// Lower is better: eight bits a channel, translucent only if asked, and nothing else to clear or resolve.
fn unfitness(config: &Config, alpha: bool) -> impl Ord + use<> {
    let eight_bits = glutin::config::ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 };
    (
        config.color_buffer_type() != Some(eight_bits),
        config.supports_transparency().is_some_and(|translucent| translucent != alpha),
        config.num_samples(),
        config.depth_size() + config.stencil_size(),
        config.alpha_size(),
    )
}
