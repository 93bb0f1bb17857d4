//! The whole terminal with no display: one [`Workspace`], drawn only when a script asks for its pixels.

use std::process::ExitCode;
use std::slice;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Control, Options, Window};
use crate::config::{Action, Config, Source, warn_of};
use crate::font::Fonts;
use crate::render::{Offscreen, Picture};
use crate::ui::{Clipboard, Geometry, Input, Launch, Request, Waker, Workspace};

/// Output is looked at no more often than a display would, so that a flood has the terminal's lock to itself.
const PACE: Duration = Duration::from_millis(8);
/// Longer than anything blinks, so that a screenshot never depends on when it was taken.
const STEADY_MS: u64 = 60 * 60 * 1000;

#[derive(Clone, Copy, PartialEq)]
enum Wake {
    Output,
    Script,
}

/// Runs until the last pane has closed, and ends with that one's exit status.
pub fn run_headless(options: &Options, source: Source, launch: Launch) -> Result<ExitCode> {
    let (sender, wakes) = mpsc::channel();
    let waker = |wake| -> Waker {
        let sender = sender.clone();
        Arc::new(move || _ = sender.send(wake))
    };
    let config = load(&source);
    let mut control = Control::start(options, &config, waker(Wake::Script))?;
    let workspace = control.open_workspace(Arc::clone(&config), launch, waker(Wake::Output))?;
    let mut window = Headless::new(workspace, config, source);
    let status = loop {
        if let Some(status) = window.update() {
            break status;
        }
        let (updated, mut due) = (Instant::now(), window.workspace.deadline());
        while let Some(wake) = match due {
            Some(due) => wakes.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
            None => wakes.recv().ok(),
        } && wake == Wake::Output
        {
            due = due.into_iter().chain([updated + PACE]).min();
        }
        control.serve(slice::from_mut(&mut window));
    };
    drop(window);
    control.finish(status)
}

fn load(source: &Source) -> Arc<Config> {
    let mut loaded = source.load();
    warn_of(&loaded.problems);
    loaded.config.cursor.blink_interval_ms = STEADY_MS;
    Arc::new(loaded.config)
}

fn load_fonts(config: &Config) -> Fonts {
    let fonts = Fonts::new(&config.font, 1.0);
    warn_of(fonts.problems());
    fonts
}

/// A window that is on no display.
struct Headless {
    workspace: Workspace,
    source: Source,
    config: Arc<Config>,
    fonts: Fonts,
    size: (u32, u32),
    /// Made for the first screenshot: all else works without GL.
    offscreen: Option<Offscreen>,
    clipboard: String,
    primary: String,
}

impl Headless {
    fn new(workspace: Workspace, config: Arc<Config>, source: Source) -> Self {
        let fonts = load_fonts(&config);
        let size = workspace.window_size(fonts.metrics().cell_width, fonts.metrics().cell_height, 1.0);
        let (clipboard, primary) = Default::default();
        let mut window = Self { workspace, source, config, fonts, size, offscreen: None, clipboard, primary };
        window.lay_out();
        window
    }

    fn lay_out(&mut self) {
        self.fonts.set_size(self.workspace.font_size(), 1.0);
        let ((width, height), metrics) = (self.size, self.fonts.metrics());
        let (cell_width, cell_height) = (metrics.cell_width, metrics.cell_height);
        self.workspace.set_geometry(Geometry { width, height, cell_width, cell_height, scale: 1.0 });
    }

    /// Does what is due, and what the workspace asks. Returns the exit status once it has closed.
    fn update(&mut self) -> Option<u8> {
        self.workspace.update(Instant::now());
        while let Some(request) = self.workspace.next_request() {
            match request {
                Request::Close { status } => return Some(status),
                Request::Copy(which, text) => *self.clipboard(which) = text,
                Request::ReadClipboard(which) => {
                    let text = self.clipboard(which).clone();
                    self.workspace.handle(Input::Paste(text), Instant::now());
                }
                Request::FontSize(_) => self.lay_out(),
                Request::NewWindow { .. } => _ = self.workspace.run(&Action::NewTab),
                Request::ReloadConfig => {
                    self.config = load(&self.source);
                    (self.fonts, self.offscreen) = (load_fonts(&self.config), None);
                    self.workspace.set_config(Arc::clone(&self.config));
                    self.lay_out();
                }
                Request::Title(_)
                | Request::Pointer(_)
                | Request::ImeArea(_)
                | Request::Open(_)
                | Request::Notify { .. }
                | Request::Urgent
                | Request::ToggleFullscreen => {}
            }
        }
        None
    }

    fn clipboard(&mut self, which: Clipboard) -> &mut String {
        if which == Clipboard::Primary { &mut self.primary } else { &mut self.clipboard }
    }
}

impl Window for Headless {
    fn workspace(&mut self) -> &mut Workspace {
        &mut self.workspace
    }

    fn resize(&mut self, width: u32, height: u32) {
        self.size = (width, height);
        self.lay_out();
    }

    fn screenshot(&mut self) -> Result<Picture> {
        let offscreen = match &mut self.offscreen {
            Some(offscreen) => offscreen,
            absent => absent.insert(Offscreen::new(&self.config)?),
        };
        let scene =
            self.workspace.scene(Instant::now(), &mut |text, bold| self.fonts.label_width(text, bold));
        offscreen.render(&scene, &mut self.fonts)
    }
}
