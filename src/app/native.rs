//! The window as the window system sees it.

use anyhow::{Context, Result};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::platform::startup_notify::WindowAttributesExtStartupNotify;
use winit::platform::wayland::{ActiveEventLoopExtWayland, WindowExtWayland};
use winit::platform::x11::WindowAttributesExtX11;
use winit::window::{ActivationToken, Fullscreen, ImePurpose, Theme, Window};

use super::services::Services;
use crate::config::StartupMode;

/// Small enough for anyone, and large enough to find again.
const SMALLEST: LogicalSize<u32> = LogicalSize::new(32, 16);

pub struct Blueprint {
    pub title: String,
    pub size: PhysicalSize<u32>,
    pub x11_visual: Option<u32>,
    /// Lets the window take the focus from the launcher.
    pub token: Option<ActivationToken>,
}

pub fn create(event_loop: &ActiveEventLoop, services: &Services, blueprint: Blueprint) -> Result<Window> {
    let settings = &services.config.window;
    let mut attributes = Window::default_attributes()
        .with_title(blueprint.title)
        .with_name(&services.class, &services.class)
        .with_inner_size(blueprint.size)
        .with_min_inner_size(SMALLEST)
        .with_decorations(settings.decorations)
        .with_transparent(settings.opacity < 1.0)
        .with_maximized(settings.startup_mode == StartupMode::Maximized)
        .with_fullscreen(
            (settings.startup_mode == StartupMode::Fullscreen).then_some(Fullscreen::Borderless(None)),
        )
        // Left to itself, the Wayland title bar would run a program to ask the desktop.
        .with_theme(Some(title_bar_theme(services)));
    if let Some(visual) = blueprint.x11_visual {
        attributes = attributes.with_x11_visual(visual);
    }
    if let Some(token) = blueprint.token {
        attributes = attributes.with_activation_token(token);
    }
    let window = event_loop.create_window(attributes).context("cannot open a window")?;
    window.set_ime_allowed(true);
    window.set_ime_purpose(ImePurpose::Terminal);
    Ok(window)
}

pub fn reconfigure(window: &Window, services: &Services) {
    window.set_decorations(services.config.window.decorations);
    window.set_transparent(services.config.window.opacity < 1.0);
    window.set_theme(Some(title_bar_theme(services)));
}

pub fn is_wayland(window: &Window) -> bool {
    window.xdg_toplevel().is_some()
}

/// The scale that a new window will likely have. A Wayland window starts at 1, and is then told.
pub fn likely_scale(event_loop: &ActiveEventLoop) -> f64 {
    if event_loop.is_wayland() {
        1.0
    } else {
        event_loop.primary_monitor().map_or(1.0, |monitor| monitor.scale_factor())
    }
}

/// The least size that holds `pixels` and is a whole number of logical units, as Wayland's sizes are.
pub fn whole_units((width, height): (u32, u32), scale: f64) -> PhysicalSize<u32> {
    let units = |length| (f64::from(length) / scale).ceil();
    LogicalSize::new(units(width), units(height)).to_physical(scale)
}

/// Starting GL and compiling shaders leave megabytes of freed heap, which glibc would keep.
pub fn release_free_memory() {
    #[cfg(target_env = "gnu")]
    // SAFETY: it takes no pointer, and locks the heaps that it trims.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Goes with the terminal's background.
fn title_bar_theme(services: &Services) -> Theme {
    if services.config.theme(services.appearance).palette.background.is_dark() {
        Theme::Dark
    } else {
        Theme::Light
    }
}
