//! Scripting: the control socket, recording, and the terminal with no display.
//!
//! Each connection has a thread, which does the waiting and the reading of text. Only what touches a
//! [`Workspace`] is passed to the thread that owns the windows, so a script never holds up a frame. Nothing
//! leads here from a program's output.

mod client;
mod commands;
mod desk;
pub mod dump;
mod headless;
mod protocol;
mod record;
mod server;
mod signals;
mod socket;
mod wait;

use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
pub use client::call;
pub use desk::Window;
use desk::{Desk, Inbox};
pub use headless::run_headless;
pub use protocol::{Command, Request};
use record::{Recorder, Recording};
use server::Server;
use signals::Signals;

use crate::config::Config;
use crate::grid::Size;
use crate::ui::{Launch, Waker, Workspace};

/// What the command line asks of this module.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "scripting")]
pub struct Options {
    /// Run with no display
    #[arg(long)]
    pub headless: bool,
    /// Listen here for `quadrat ctl`
    #[arg(long, value_name = "PATH")]
    pub socket: Option<PathBuf>,
    /// Save the first pane's output as an asciicast
    #[arg(long, value_name = "FILE.cast")]
    pub record: Option<PathBuf>,
}

/// The socket and the recording of one process. With neither, it holds no thread and no descriptor.
pub struct Control {
    // Dropped before `server`, which then has no connection waiting on it.
    inbox: Inbox,
    server: Option<Server>,
    recording: Option<Recording>,
    /// Waits for the first pane.
    recorder: Option<Recorder>,
    signals: Option<Signals>,
}

impl Control {
    /// Opens what was asked for. `waker` is called, from any thread, when [`Self::serve`] has work.
    pub fn start(options: &Options, config: &Config, waker: Waker) -> Result<Self> {
        let (desk, inbox) = Desk::new(waker);
        let socket = options.socket.clone().or_else(|| config.control.socket.as_deref().map(with_process_id));
        let has_files = socket.is_some() || options.record.is_some();
        let signals = has_files.then(|| Signals::catch(desk.clone())).transpose()?;
        let listen = |path: PathBuf| {
            Server::start(&path, desk.clone()).with_context(|| format!("cannot listen on {}", path.display()))
        };
        let server = socket.map(listen).transpose().or_else(|error| {
            // A setting must not keep the user from opening a second terminal.
            ensure!(options.socket.is_none() && !options.headless, error);
            desk.report(&error);
            Ok(None)
        })?;
        let size = Size::new(config.window.columns.into(), config.window.rows.into());
        let record = |path| Recording::start(path, size, desk);
        let (recording, recorder) = options.record.as_deref().map(record).transpose()?.unzip();
        Ok(Self { inbox, server, recording, recorder, signals })
    }

    /// Makes a window's workspace, whose programs know of the socket. The first one is recorded.
    pub fn open_workspace(&mut self, config: Arc<Config>, launch: Launch, waker: Waker) -> Result<Workspace> {
        let socket = self.server.as_ref().map(|server| server.path().to_owned());
        let mut workspace = Workspace::new(config, Launch { socket, ..launch }, waker)?;
        if let Some(recorder) = self.recorder.take() {
            workspace.tap_first_pane(Box::new(recorder));
        }
        Ok(workspace)
    }

    /// Does what scripts have asked of `windows`, oldest first. Update them afterwards.
    pub fn serve(&self, windows: &mut [impl Window]) {
        self.inbox.serve(windows);
    }

    /// Removes the socket and completes the recording, once the windows are gone. The exit code is `status`,
    /// unless a signal closed them.
    pub fn finish(self, status: u8) -> Result<ExitCode> {
        drop((self.inbox, self.server));
        self.recording.map(Recording::finish).transpose()?;
        Ok(self.signals.and_then(|signals| signals.exit_status()).unwrap_or(status).into())
    }
}

/// Replaces `{pid}`, so that one setting gives every process a socket of its own.
fn with_process_id(path: &Path) -> PathBuf {
    path.to_str().map_or_else(|| path.into(), |path| path.replace("{pid}", &process::id().to_string()).into())
}
