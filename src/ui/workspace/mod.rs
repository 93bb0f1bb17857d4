//! The workspace: its state, and the calls that its owner makes.

mod actions;
mod frame;
mod keyboard;
mod panes;
mod pointer;
mod script;

use std::sync::Arc;
use std::time::Instant;

use frame::Blinking;
use pointer::Pointer;
pub use script::Placement;

use super::blink::Blink;
use super::context::Context;
use super::echo::Echo;
use super::event::{Geometry, Input, Launch, PaneId, Request};
use super::pane::Started;
use super::tabs::{Alert, Bar, Tabs};
use super::zoom::Zoom;
use crate::config::{Appearance, Config};
use crate::grid::Size;
use crate::input::{Key, Location};
use crate::pty::{Session, Waker};
use crate::render::{Preedit, Rect};

/// All that is in one window.
///
/// Its owner calls [`Self::update`] after input, after the waker has been called, and at [`Self::deadline`];
/// then draws [`Self::scene`] if [`Self::needs_redraw`]; and takes [`Self::next_request`] after either.
pub struct Workspace {
    context: Context,
    /// The first program, until the size of a cell is known. Its output waits in the kernel.
    first: Option<Started>,
    tabs: Tabs,
    pointer: Pointer,
    /// The keys whose presses went to a program, which therefore gets their releases.
    held_keys: Vec<((Key, Location), PaneId)>,
    echo: Echo,
    preedit: Option<Preedit>,
    /// The pane that was last told that it has the focus.
    focused_pane: Option<PaneId>,
    blink: Blink,
    blinking: Blinking,
    zoom: Zoom,
    show_atlas: bool,
    needs_redraw: bool,
    default_title: String,
    /// What the owner was last asked for.
    title: String,
    ime_area: Option<Rect>,
}

impl Workspace {
    /// Starts the first program, at the configured size. `waker` is called, from any thread, when there is news.
    pub fn new(config: Arc<Config>, launch: Launch, waker: Waker) -> anyhow::Result<Self> {
        let size = Size::new(config.window.columns.into(), config.window.rows.into());
        let default_title = launch.title.clone().unwrap_or_else(|| env!("CARGO_PKG_NAME").into());
        let context = Context::new(config, launch.socket.clone(), waker);
        let first = Started::spawn(&context, launch, size)?;
        Ok(Self {
            focused_pane: Some(first.id),
            first: Some(first),
            tabs: Tabs::default(),
            pointer: Pointer::default(),
            held_keys: Vec::new(),
            echo: Echo::default(),
            preedit: None,
            blink: Blink::starting(context.now),
            blinking: Blinking::default(),
            zoom: Zoom::new(context.config.font.size),
            show_atlas: false,
            needs_redraw: true,
            title: default_title.clone(),
            default_title,
            ime_area: None,
            context,
        })
    }

    /// The window's title at present.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The size in pixels of a window that holds the configured columns and rows.
    pub fn window_size(&self, cell_width: u32, cell_height: u32, scale: f32) -> (u32, u32) {
        let window = &self.context.config.window;
        let size = Size { columns: window.columns.into(), rows: window.rows.into() };
        self.size_around(size, Geometry { width: 0, height: 0, cell_width, cell_height, scale })
    }

    fn size_around(&self, size: Size, geometry: Geometry) -> (u32, u32) {
        let window = &self.context.config.window;
        let padding = 2 * geometry.pixels(window.padding);
        let bar = Bar::height(self.tabs.all().len(), window.tab_bar, &geometry);
        let (width, height) = (geometry.columns(size.columns), geometry.rows(size.rows));
        ((width + padding).unsigned_abs(), (height + padding + bar).unsigned_abs())
    }

    /// Lays the window out anew. The first call also begins to read the first program's output.
    pub fn set_geometry(&mut self, geometry: Geometry) {
        self.context.geometry = geometry;
        if let Some(first) = self.first.take() {
            self.start_first(first);
        }
        self.rearrange();
    }

    /// Applies new settings to the window and to every pane.
    pub fn set_config(&mut self, config: Arc<Config>) {
        if config.font.size != self.context.config.font.size {
            self.zoom = Zoom::new(config.font.size);
        }
        self.context.config = config;
        self.restyle();
        self.rearrange();
    }

    /// The font size in points: the configured one, unless the user has zoomed.
    pub fn font_size(&self) -> f32 {
        self.zoom.settled()
    }

    /// Says whether the desktop is dark or light.
    pub fn set_appearance(&mut self, appearance: Appearance) {
        self.context.appearance = appearance;
        self.restyle();
    }

    fn restyle(&mut self) {
        self.context.restyle();
        self.tabs.panes().for_each(|pane| pane.configure(&self.context));
        self.needs_redraw = true;
    }

    /// Shows what is wrong with the configuration, until it is dismissed or this is called again.
    pub fn show_problems(&mut self, problems: Vec<String>) {
        self.context.notices.set_problems(&problems);
        self.needs_redraw = true;
    }

    /// Shows a message for a few seconds.
    pub fn notice(&mut self, message: String) {
        self.context.notices.push(&message, Instant::now());
        self.needs_redraw = true;
    }

    /// The session of the pane that has the keyboard.
    pub fn session(&self) -> Option<&Session> {
        self.tabs.current_pane().map(|pane| pane.session())
    }

    /// Takes something that the user did.
    pub fn handle(&mut self, input: Input, now: Instant) {
        self.context.now = now;
        // A key for the program changes nothing until it is echoed, and a frame now would delay that one.
        self.needs_redraw |=
            !matches!(input, Input::Key(_) | Input::Modifiers(_)) || self.pointer.shown().is_some();
        match input {
            Input::Key(event) => self.key(&event),
            Input::Modifiers(modifiers) => self.context.modifiers = modifiers,
            Input::Preedit { text, cursor } => {
                self.preedit = (!text.is_empty()).then_some(Preedit { text, cursor })
            }
            Input::Commit(text) => self.commit(&text),
            Input::Paste(text) => self.paste(&text),
            Input::DroppedFile(path) => self.drop_file(&path),
            Input::PointerMoved { x, y } => self.pointer_moved(x, y),
            Input::PointerLeft => self.pointer.leave(),
            Input::Button { button, pressed: true } => self.press(button),
            Input::Button { button, pressed: false } => self.release(button),
            Input::Wheel(wheel) => self.wheel(wheel),
            Input::Focus(focused) => self.set_focused(focused),
            Input::CloseRequested => self.close_window(),
        }
        self.report_focus();
    }

    /// Takes in what the programs have done, and does whatever is due by `now`.
    pub fn update(&mut self, now: Instant) {
        let before = std::mem::replace(&mut self.context.now, now);
        let notices = self.context.notices.deadline();
        self.needs_redraw |= self.echo.expire(now);
        self.poll_panes();
        self.close_finished_panes();
        self.report_focus();
        self.context.notices.expire(now);
        self.needs_redraw |= self.context.notices.deadline() != notices
            || self.blinking.has_changed(self.is_blink_on())
            || self.zoom.deadline(before).is_some();
        if let Some(size) = self.zoom.settle(now) {
            self.context.request(Request::FontSize(size));
        }
        let title = self.tabs.current_pane().and_then(|pane| pane.title()).unwrap_or(&self.default_title);
        if title != self.title {
            title.clone_into(&mut self.title);
            self.context.request(Request::Title(self.title.clone()));
        }
        self.shape_pointer();
    }

    fn poll_panes(&mut self) {
        let current = self.tabs.index();
        let only = self.tabs.current_pane().filter(|_| self.echo.is_awaited()).map(|pane| pane.id);
        for (index, tab) in self.tabs.all_mut().iter_mut().enumerate() {
            let hidden = tab.panes().len() - if index == current { tab.shown() } else { 0 };
            let mut alert = tab.alert.filter(|_| index != current);
            for (place, pane) in tab.panes_mut().iter_mut().enumerate() {
                if only.is_some_and(|only| only != pane.id) {
                    continue;
                }
                let visible = place >= hidden;
                let news = pane.poll(visible, &mut self.context);
                self.needs_redraw |= news.renamed || (visible && news.changed);
                if visible && news.output {
                    self.blink.prolong(self.context.now);
                } else if index != current {
                    alert =
                        alert.max(news.output.then_some(Alert::Output)).max(news.bell.then_some(Alert::Bell));
                }
            }
            self.needs_redraw |= std::mem::replace(&mut tab.alert, alert) != alert;
        }
    }

    /// When [`Self::update`] is next needed even if nothing happens. An idle window has no deadline.
    pub fn deadline(&self) -> Option<Instant> {
        if self.echo.is_awaited() {
            return self.echo.deadline();
        }
        let (now, current) = (self.context.now, self.tabs.index());
        let panes = self.tabs.all().iter().enumerate().flat_map(|(index, tab)| {
            let shown = if index == current { tab.shown() } else { 0 };
            tab.panes().iter().rev().enumerate().map(move |(place, pane)| pane.deadline(place < shown, now))
        });
        panes
            .chain([self.blink_deadline(), self.zoom.deadline(now), self.context.notices.deadline()])
            .flatten()
            .min()
    }

    /// Whether the scene may differ from the last one.
    pub fn needs_redraw(&self) -> bool {
        self.needs_redraw
    }

    /// The oldest request that has not been taken.
    pub fn next_request(&mut self) -> Option<Request> {
        self.context.requests.pop_front()
    }
}
