//! Opening a window, in the order that shows its program's output soonest: the program starts first, and
//! fonts are found while GL starts.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::Result;
use glutin::context::NotCurrentContext;
use raw_window_handle::HasDisplayHandle;
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::platform::wayland::ActiveEventLoopExtWayland;
use winit::window::ActivationToken;
use x11rb::rust_connection::RustConnection;

use super::canvas::Canvas;
use super::gl::Format;
use super::mailbox::Message;
use super::native::{self, Blueprint};
use super::services::Services;
use super::window::{Window, geometry, natural_size};
use crate::font::Fonts;
use crate::pty::Waker;
use crate::ui::{Launch, Workspace};

/// Tells the event loop that a window has something new to show.
#[derive(Clone)]
pub struct News {
    pub pending: Arc<AtomicBool>,
    pub waker: Waker,
}

/// The part of a window that needs no display.
pub struct Opening {
    workspace: Workspace,
    fonts: JoinHandle<Fonts>,
    news: News,
    gl: Option<JoinHandle<Option<(Format, NotCurrentContext)>>>,
}

impl Opening {
    pub fn new(services: &mut Services, launch: Launch) -> Result<Self> {
        let pending = Arc::new(AtomicBool::new(true));
        let (flag, mailbox) = (Arc::clone(&pending), services.mailbox.clone());
        let waker: Waker = Arc::new(move || {
            if !flag.swap(true, Ordering::AcqRel) {
                mailbox.post(Message::Wake);
            }
        });
        let mut workspace =
            services.control.open_workspace(Arc::clone(&services.config), launch, Arc::clone(&waker))?;
        workspace.set_appearance(services.appearance);
        let config = Arc::clone(&services.config);
        let fonts =
            thread::Builder::new().name("fonts".into()).spawn(move || Fonts::new(&config.font, 1.0))?;
        Ok(Self { workspace, fonts, news: News { pending, waker }, gl: None })
    }

    /// Loading the GL driver is the longest step of all, and on X11 it need not wait for the event loop.
    ///
    /// Keep the connection that is returned until the event loop has its own: drivers connect and disconnect
    /// as they load, and an X server that loses its last client resets.
    pub fn start_gl_for_x11(&mut self, services: &Services) -> Option<RustConnection> {
        let (connection, screen) =
            x11rb::connect(None).ok().filter(|_| services.config.window.opacity >= 1.0)?;
        let find = move || Format::find_opaque_on_own_connection(screen as i32);
        self.gl = thread::Builder::new().name("gl".into()).spawn(find).ok();
        Some(connection)
    }

    pub fn open(
        self,
        event_loop: &ActiveEventLoop,
        services: &Services,
        token: Option<ActivationToken>,
    ) -> Result<Window> {
        let Self { mut workspace, fonts, news, gl } = self;
        let config = &services.config;
        // On Wayland an alpha channel is free, and lets the opacity change later; on X11 it costs a copy.
        let alpha = event_loop.is_wayland() || config.window.opacity < 1.0;
        let display = event_loop.display_handle()?.as_raw();
        let found = gl.is_none().then(|| Format::find(display, alpha)).transpose()?;

        let mut fonts = join(fonts);
        let scale = native::likely_scale(event_loop);
        fonts.set_size(config.font.size, scale as f32);
        let size = PhysicalSize::from(natural_size(&workspace, &fonts, scale));
        // This starts the parsing, so that the first frame has the first output.
        workspace.set_geometry(geometry(size, &fonts, scale));

        let (format, context) =
            found.or_else(|| join(gl?)).map_or_else(|| Format::find(display, alpha), Ok)?;
        let blueprint =
            Blueprint { title: workspace.title().into(), size, x11_visual: format.x11_visual(), token };
        let native = native::create(event_loop, services, blueprint)?;
        let canvas = Canvas::new(&native, format, context, config)?;
        Ok(Window::new(native, canvas, workspace, fonts, scale, news, services))
    }
}

fn join<T>(thread: JoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
}
