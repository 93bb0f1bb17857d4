//! One window: hands events to its workspace, carries out the workspace's requests, and draws it.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use std::{mem, vec};

use anyhow::Result;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, UserAttentionType, WindowId};

use super::canvas::Canvas;
use super::keys::Keyboard;
use super::opening::News;
use super::pacer::Pacer;
use super::queue::InputQueue;
use super::services::Services;
use super::{native, translate};
use crate::config::Config;
use crate::control;
use crate::font::{Fonts, Metrics};
use crate::input::KeyState;
use crate::render::Picture;
use crate::ui::{Geometry, Input, Launch, Request, Workspace};

/// Long enough for the first output to have shown, and too short for the first key.
const WARM_DELAY: Duration = Duration::from_millis(150);

/// What a window asks of the application.
pub enum Outcome {
    NewWindow(Launch),
    ReloadConfig,
    /// With its program's exit status, or because it can no longer be drawn.
    Closed(Result<u8>),
}

pub struct Window {
    canvas: Canvas,
    native: winit::window::Window,
    workspace: Workspace,
    config: Arc<Config>,
    fonts: Fonts,
    scale: f64,
    size: PhysicalSize<u32>,
    keyboard: Keyboard,
    inputs: InputQueue,
    news: News,
    pacer: Pacer,
    /// The fonts' generation at the last frame; `None` when the window has lost that frame.
    drawn_fonts: Option<u64>,
    /// The next `RedrawRequested` is the compositor's leave to draw, rather than news of damage.
    awaiting_compositor: bool,
    occluded: bool,
    /// When to rasterize the common glyphs, unless that is done.
    warm_at: Option<Instant>,
    outcomes: Vec<Outcome>,
}

/// The size at which the grid is the configured one.
pub fn natural_size(workspace: &Workspace, fonts: &Fonts, scale: f64) -> (u32, u32) {
    let metrics = fonts.metrics();
    workspace.window_size(metrics.cell_width, metrics.cell_height, scale as f32)
}

pub fn geometry(PhysicalSize { width, height }: PhysicalSize<u32>, fonts: &Fonts, scale: f64) -> Geometry {
    let Metrics { cell_width, cell_height, .. } = fonts.metrics();
    Geometry { width, height, cell_width, cell_height, scale: scale as f32 }
}

impl Window {
    /// `fonts` are at `scale`, for which the window was sized.
    pub fn new(
        native: winit::window::Window,
        canvas: Canvas,
        workspace: Workspace,
        fonts: Fonts,
        scale: f64,
        news: News,
        services: &Services,
    ) -> Self {
        let mut window = Self {
            pacer: Pacer::new(canvas.is_software(), Instant::now()),
            size: native.inner_size(),
            config: Arc::clone(&services.config),
            keyboard: Keyboard::default(),
            inputs: InputQueue::default(),
            drawn_fonts: None,
            awaiting_compositor: false,
            occluded: false,
            warm_at: Some(Instant::now() + WARM_DELAY),
            outcomes: Vec::new(),
            canvas,
            native,
            workspace,
            fonts,
            scale,
            news,
        };
        window.fonts.set_waker(Arc::clone(&window.news.waker));
        window.show_problems(services);
        window.follow_monitor();
        if let Some(size) = window.rescale(window.native.scale_factor()) {
            window.size = window.native.request_inner_size(size).unwrap_or(size);
        }
        window.lay_out();
        window
    }

    pub fn id(&self) -> WindowId {
        self.native.id()
    }

    pub fn reconfigure(&mut self, services: &Services) {
        let former = mem::replace(&mut self.config, Arc::clone(&services.config));
        self.workspace.set_appearance(services.appearance);
        self.workspace.set_config(Arc::clone(&self.config));
        if former.font != self.config.font {
            self.fonts = Fonts::new(&self.config.font, self.scale as f32);
            self.fonts.set_size(self.workspace.font_size(), self.scale as f32);
            self.fonts.set_waker(Arc::clone(&self.news.waker));
        }
        self.canvas.renderer().configure(&self.config);
        self.show_problems(services);
        native::reconfigure(&self.native, services);
        self.lay_out();
    }

    pub fn report(&mut self, error: &anyhow::Error) {
        self.workspace.notice(format!("{error:#}"));
        self.touch();
    }

    pub fn pasted(&mut self, text: Result<String>) {
        let text = text.map_err(|error| self.report(&error.context("cannot paste")));
        self.inputs.release(text.unwrap_or_default());
    }

    pub fn handle(&mut self, event: WindowEvent, event_loop: &ActiveEventLoop, services: &mut Services) {
        match event {
            // Wayland can report zero, for "as you like".
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                self.size = size;
                self.lay_out();
                self.follow_monitor();
            }
            WindowEvent::ScaleFactorChanged { scale_factor, mut inner_size_writer } => {
                if let Some(size) = self.rescale(scale_factor) {
                    // Fails only once this event has been handled.
                    let _ = inner_size_writer.request_inner_size(size);
                }
            }
            WindowEvent::Moved(_) => self.follow_monitor(),
            WindowEvent::Occluded(occluded) => {
                self.occluded = occluded;
                self.touch();
            }
            WindowEvent::RedrawRequested if mem::take(&mut self.awaiting_compositor) => {
                let now = Instant::now();
                self.update(now, event_loop, services);
                self.draw(now);
            }
            WindowEvent::RedrawRequested => self.repaint(),
            WindowEvent::Destroyed => self.outcomes.push(Outcome::Closed(Ok(0))),
            event => {
                if let Some(input) = translate::input(event, &mut self.keyboard) {
                    self.inputs.push(input);
                    self.deliver_inputs(event_loop, services);
                }
            }
        }
    }

    /// Does all that is due. Called whenever the event loop is about to sleep.
    pub fn advance(
        &mut self,
        event_loop: &ActiveEventLoop,
        services: &mut Services,
    ) -> vec::IntoIter<Outcome> {
        self.deliver_inputs(event_loop, services);
        let now = Instant::now();
        if self.next_turn(now).is_some_and(|turn| turn <= now) {
            self.update(now, event_loop, services);
            if native::is_wayland(&self.native) && !self.pacer.is_hurried(now) && self.wants_frame() {
                // The compositor answers when it will show the frame, and not at all while the window is hidden.
                self.awaiting_compositor = true;
                self.native.request_redraw();
                self.pacer.deferred(now);
            } else {
                self.draw(now);
            }
        }
        if self.warm_at.take_if(|at| *at <= now).is_some() {
            self.canvas.renderer().warm(&mut self.fonts);
            native::release_free_memory();
        }
        self.serve_requests(event_loop, services);
        mem::take(&mut self.outcomes).into_iter()
    }

    /// When [`Self::advance`] next has work; `None` while the window is idle.
    pub fn next_turn(&self, now: Instant) -> Option<Instant> {
        let wanted = self.news.pending.load(Ordering::Acquire).then_some(now).or(self.workspace.deadline());
        let turn = wanted.map(|wanted| wanted.max(self.pacer.turn(now)));
        [turn, self.inputs.deadline(), self.warm_at].into_iter().flatten().min()
    }

    fn update(&mut self, now: Instant, event_loop: &ActiveEventLoop, services: &mut Services) {
        self.news.pending.swap(false, Ordering::AcqRel);
        self.workspace.update(now);
        self.serve_requests(event_loop, services);
    }

    fn deliver_inputs(&mut self, event_loop: &ActiveEventLoop, services: &mut Services) {
        let now = Instant::now();
        while let Some(input) = self.inputs.pop(now) {
            match &input {
                Input::Key(key) if key.state != KeyState::Release && !key.is_modifier() => {
                    self.pacer.hurry(now)
                }
                Input::Commit(_) | Input::Preedit { .. } => self.pacer.hurry(now),
                Input::Focus(true) => self.native.request_user_attention(None),
                _ => {}
            }
            self.workspace.handle(input, now);
            self.serve_requests(event_loop, services);
            self.touch();
        }
    }

    fn serve_requests(&mut self, event_loop: &ActiveEventLoop, services: &mut Services) {
        while let Some(request) = self.workspace.next_request() {
            if let Err(error) = self.serve(request, event_loop, services) {
                self.report(&error);
            }
        }
    }

    fn serve(
        &mut self,
        request: Request,
        event_loop: &ActiveEventLoop,
        services: &mut Services,
    ) -> Result<()> {
        match request {
            Request::Title(title) => self.native.set_title(&title),
            Request::Copy(which, text) => services.clipboards(event_loop)?.write(which, text),
            Request::ReadClipboard(which) => {
                services.clipboards(event_loop)?.read(which, self.id());
                self.inputs.hold_for_paste(Instant::now());
            }
            Request::Pointer(shape) => {
                shape.into_iter().for_each(|shape| self.native.set_cursor(shape));
                self.native.set_cursor_visible(shape.is_some());
            }
            Request::ImeArea(area) => {
                // X11 takes only a point, and puts the candidates below it.
                let top = if native::is_wayland(&self.native) { area.y } else { area.bottom() };
                let size = PhysicalSize::new(area.width, area.height);
                self.native.set_ime_cursor_area(PhysicalPosition::new(area.x, top), size);
            }
            Request::Open(target) => services.open_link(&target)?,
            Request::Notify { title, body } => services.notifier.notify(title, body),
            Request::Urgent => self.native.request_user_attention(Some(UserAttentionType::Informational)),
            Request::ToggleFullscreen => {
                let windowed = self.native.fullscreen().is_none();
                self.native.set_fullscreen(windowed.then_some(Fullscreen::Borderless(None)));
            }
            Request::FontSize(points) => {
                self.fonts.set_size(points, self.scale as f32);
                self.lay_out();
            }
            Request::NewWindow { directory } => {
                self.outcomes.push(Outcome::NewWindow(Launch { directory, ..Launch::default() }));
            }
            Request::ReloadConfig => self.outcomes.push(Outcome::ReloadConfig),
            Request::Close { status } => self.outcomes.push(Outcome::Closed(Ok(status))),
        }
        Ok(())
    }

    fn wants_frame(&self) -> bool {
        !self.occluded && (self.drawn_fonts != Some(self.fonts.generation()) || self.workspace.needs_redraw())
    }

    fn draw(&mut self, now: Instant) {
        if !self.wants_frame() {
            return self.pacer.glanced(now);
        }
        self.drawn_fonts = Some(self.fonts.generation());
        let scene = self.workspace.scene(now, &mut |text, bold| self.fonts.label_width(text, bold));
        match self.canvas.show(&self.native, &scene, &mut self.fonts) {
            Ok(true) => self.pacer.drew(now, now.elapsed()),
            Ok(false) => self.pacer.glanced(now),
            Err(error) => self.outcomes.push(Outcome::Closed(Err(error))),
        }
        if self.canvas.take_doubt() {
            self.repaint();
        }
    }

    /// The window's pixels are lost.
    fn repaint(&mut self) {
        self.canvas.renderer().invalidate();
        self.drawn_fonts = None;
        self.touch();
    }

    /// Takes a new scale. A window that the user has not resized keeps its grid, at the size returned.
    fn rescale(&mut self, scale: f64) -> Option<PhysicalSize<u32>> {
        if scale == self.scale {
            return None;
        }
        let natural = natural_size(&self.workspace, &self.fonts, self.scale);
        let untouched = self.size == natural.into() || self.size == native::whole_units(natural, self.scale);
        let logical = self.size.to_logical::<f64>(self.scale);
        self.scale = scale;
        self.fonts.set_size(self.workspace.font_size(), scale as f32);
        let wanted =
            untouched.then(|| native::whole_units(natural_size(&self.workspace, &self.fonts, scale), scale));
        // Until `Resized` tells the truth, so that the programs never see a grid of the old pixels in new cells.
        self.size = wanted.unwrap_or_else(|| logical.to_physical(scale));
        self.lay_out();
        wanted
    }

    fn lay_out(&mut self) {
        self.workspace.set_geometry(geometry(self.size, &self.fonts, self.scale));
        self.drawn_fonts = None;
        self.touch();
    }

    fn follow_monitor(&mut self) {
        if !native::is_wayland(&self.native) {
            self.pacer
                .set_refresh_rate(self.native.current_monitor().and_then(|it| it.refresh_rate_millihertz()));
        }
    }

    fn show_problems(&mut self, services: &Services) {
        self.workspace.show_problems([&services.problems, self.fonts.problems()].concat());
    }

    /// Asks for a turn.
    fn touch(&self) {
        self.news.pending.store(true, Ordering::Release);
    }
}

impl control::Window for Window {
    fn workspace(&mut self) -> &mut Workspace {
        self.touch();
        &mut self.workspace
    }

    fn resize(&mut self, width: u32, height: u32) {
        // Wayland answers at once, and sends no event.
        if let Some(size) = self.native.request_inner_size(native::whole_units((width, height), self.scale)) {
            self.size = size;
            self.lay_out();
        }
    }

    fn screenshot(&mut self) -> Result<Picture> {
        // The workspace will take this scene for drawn.
        self.drawn_fonts = None;
        let scene =
            self.workspace.scene(Instant::now(), &mut |text, bold| self.fonts.label_width(text, bold));
        self.canvas.capture(&scene, &mut self.fonts)
    }
}
