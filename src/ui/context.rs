//! What all the parts of a window share: the settings, the time, and their ways of reaching the user.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::event::{Geometry, Request};
use super::limiter::Limiter;
use super::notices::Notices;
use super::overlay::{Dialog, Overlay};
use super::paint::Colors;
use crate::config::{Appearance, Config, Theme};
use crate::input::Modifiers;
use crate::pty::Waker;
use crate::term::{Clipboard, DEFAULT_CELL_SIZE};

/// The kinds of link that open without a question.
const TRUSTED_SCHEMES: [&str; 3] = ["http", "https", "mailto"];
const NOTIFICATIONS: Limiter = Limiter::new(3, Duration::from_secs(5));
/// Well under three flashes a second, the accepted limit for photosensitive viewers.
const BELLS: Limiter = Limiter::new(1, Duration::from_millis(500));

pub(super) struct Context {
    pub config: Arc<Config>,
    pub appearance: Appearance,
    pub theme: Theme,
    pub colors: Colors,
    pub geometry: Geometry,
    pub socket: Option<PathBuf>,
    pub waker: Waker,
    pub now: Instant,
    pub modifiers: Modifiers,
    /// Whether the window has the keyboard.
    pub focused: bool,
    pub overlay: Option<Box<dyn Overlay>>,
    pub notices: Notices,
    pub requests: VecDeque<Request>,
    notifications: Limiter,
    bells: Limiter,
}

impl Context {
    pub fn new(config: Arc<Config>, socket: Option<PathBuf>, waker: Waker) -> Self {
        let appearance = Appearance::default();
        let theme = config.theme(appearance);
        let (cell_width, cell_height) = (DEFAULT_CELL_SIZE.0 as u32, DEFAULT_CELL_SIZE.1 as u32);
        Self {
            config,
            appearance,
            colors: Colors::new(&theme),
            theme,
            geometry: Geometry { width: 0, height: 0, cell_width, cell_height, scale: 1.0 },
            socket,
            waker,
            now: Instant::now(),
            modifiers: Modifiers::empty(),
            focused: true,
            overlay: None,
            notices: Notices::default(),
            requests: VecDeque::new(),
            notifications: NOTIFICATIONS,
            bells: BELLS,
        }
    }

    /// Derives the colours again, after `config` or `appearance` has changed.
    pub fn restyle(&mut self) {
        self.theme = self.config.theme(self.appearance);
        self.colors = Colors::new(&self.theme);
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    pub fn show(&mut self, overlay: impl Overlay + 'static) {
        self.overlay = Some(Box::new(overlay));
    }

    pub fn notice(&mut self, message: &str) {
        self.notices.push(message, self.now);
    }

    pub fn copy(&mut self, text: String) {
        self.request(Request::Copy(Clipboard::Clipboard, text));
    }

    /// Opens a link, after asking unless it is of a kind that a browser or mail program takes.
    pub fn open(&mut self, target: String) {
        let scheme = target.split_once(':').map_or("", |(scheme, _)| scheme);
        if TRUSTED_SCHEMES.iter().any(|trusted| trusted.eq_ignore_ascii_case(scheme)) {
            self.notice(&format!("Opening {target}"));
            self.request(Request::Open(target));
        } else if target.starts_with('-') {
            self.notice("Not opened: the link would be taken for an option");
        } else {
            self.show(Dialog::open(target));
        }
    }

    /// Sends a desktop notification, unless there have been too many.
    pub fn notify(&mut self, title: String, body: String) {
        if self.notifications.allow(self.now) {
            self.request(Request::Notify { title, body });
        }
    }

    /// Rings the bell, unless it has just rung. Returns whether the pane should flash.
    pub fn ring(&mut self) -> bool {
        let rings = self.bells.allow(self.now);
        if rings && self.config.bell.urgent && !self.focused {
            self.request(Request::Urgent);
        }
        rings && self.config.bell.visual
    }
}
