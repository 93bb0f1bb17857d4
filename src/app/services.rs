//! What all windows share: the settings, and the desktop beyond the display.

use std::process::{Command, Stdio};
use std::sync::Arc;

use anyhow::{Context, Result};
use winit::event_loop::ActiveEventLoop;

use super::clipboard::Clipboards;
use super::dbus::{self, Notifier};
use super::mailbox::{Mailbox, Message};
use crate::config::{Appearance, Config, Loaded, Source, Watcher, warn_of};
use crate::control::{self, Control};
use crate::pty::spawn_detached;

pub struct Services {
    pub source: Source,
    pub config: Arc<Config>,
    /// What was wrong at the last load.
    pub problems: Vec<String>,
    pub appearance: Appearance,
    pub class: String,
    pub mailbox: Mailbox,
    pub notifier: Notifier,
    pub control: Control,
    clipboards: Option<Clipboards>,
    /// The first load, until the watcher starts from it.
    unwatched: Option<Loaded>,
    watcher: Option<Watcher>,
    following_desktop: bool,
}

impl Services {
    /// Only loads the settings, and opens what `scripting` asks for; all else waits for the first frame.
    pub fn new(source: Source, class: String, scripting: &control::Options) -> Result<Self> {
        let loaded = source.load();
        let problems: Vec<_> = loaded.problems.iter().map(ToString::to_string).collect();
        warn_of(&problems);
        let mailbox = Mailbox::default();
        let sender = mailbox.clone();
        let control =
            Control::start(scripting, &loaded.config, Arc::new(move || sender.post(Message::Wake)))?;
        Ok(Self {
            source,
            config: Arc::new(loaded.config.clone()),
            problems,
            appearance: Appearance::Dark,
            class,
            mailbox,
            control,
            notifier: Notifier::default(),
            clipboards: None,
            unwatched: Some(loaded),
            watcher: None,
            following_desktop: false,
        })
    }

    /// Starts what the first frame did not need. Does nothing after the first call.
    pub fn finish_starting(&mut self, event_loop: &ActiveEventLoop) {
        let Some(loaded) = self.unwatched.take() else { return };
        let mailbox = self.mailbox.clone();
        let on_change = move |loaded| mailbox.post(Message::Config(Box::new(loaded)));
        self.watcher = Some(Watcher::spawn(self.source.clone(), &loaded, on_change));
        self.follow_desktop();
        // On Wayland a copy must cite the key or click that caused it, so this listens from the start.
        // A failure is reported when a clipboard is wanted.
        let _ = self.clipboards(event_loop);
    }

    /// Begins to follow light and dark, once the settings have a use for that.
    pub fn follow_desktop(&mut self) {
        if self.config.follows_desktop() && !self.following_desktop {
            self.following_desktop = true;
            dbus::follow_appearance(self.mailbox.clone());
        }
    }

    pub fn clipboards(&mut self, event_loop: &ActiveEventLoop) -> Result<&Clipboards> {
        Ok(match &mut self.clipboards {
            Some(clipboards) => clipboards,
            none => none.insert(Clipboards::new(event_loop, self.mailbox.clone()).context("no clipboard")?),
        })
    }

    /// Hands `target` to the configured opener as one argument, with no shell.
    pub fn open_link(&self, target: &str) -> Result<()> {
        let (program, arguments) = self.config.links.opener.split_first().context("links.opener is empty")?;
        let mut command = Command::new(program);
        // Only a path can begin with a dash, and it must not pass for an option.
        command.args(arguments).arg(if target.starts_with('-') {
            format!("./{target}")
        } else {
            target.into()
        });
        spawn_detached(command, Stdio::null()).with_context(|| format!("cannot run {program}"))
    }
}
