//! What to run, where, and in which environment.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use portable_pty::CommandBuilder;

use super::integration::Integration;
use crate::config::Config;

/// Variables that describe the terminal or launcher that started quadrat, and would mislead the child.
const STALE_VARIABLES: &[&str] = &[
    "COLORFGBG",
    "COLUMNS",
    "DESKTOP_STARTUP_ID",
    "LC_TERMINAL",
    "LC_TERMINAL_VERSION",
    "LINES",
    "QUADRAT_PANE",
    "QUADRAT_SOCKET",
    "STY",
    "TERMCAP",
    "TERMINAL_EMULATOR",
    "TERM_SESSION_ID",
    "TMUX",
    "TMUX_PANE",
    "VTE_VERSION",
    "WINDOW",
    "WINDOWID",
    "WT_PROFILE_ID",
    "WT_SESSION",
    "XDG_ACTIVATION_TOKEN",
    "ZELLIJ",
    "ZELLIJ_PANE_ID",
    "ZELLIJ_SESSION_NAME",
];

/// The same, for terminals that leave a whole family of variables.
const STALE_PREFIXES: &[&str] = &[
    "ALACRITTY_",
    "GHOSTTY_",
    "GNOME_TERMINAL_",
    "ITERM_",
    "KITTY_",
    "KONSOLE_",
    "TERMINATOR_",
    "TILIX_",
    "WEZTERM_",
    "XTERM_",
];

/// A program to run in a terminal.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// A name to find on `PATH`, or a path. `None` is the user's shell.
    pub program: Option<OsString>,
    /// The arguments after the program's name.
    pub arguments: Vec<OsString>,
    /// Whether to put a dash before the program's name, which asks a shell to be a login shell.
    pub login: bool,
    /// Whether an interactive bash, zsh or fish loads the shell integration.
    pub integration: bool,
    /// Where to start. `None` is quadrat's own directory.
    pub directory: Option<PathBuf>,
    /// Set last, so these win over quadrat's own, such as `TERM`.
    pub environment: Vec<(OsString, OsString)>,
}

impl Launch {
    /// The configured shell.
    pub fn from_config(config: &Config) -> Self {
        Self {
            program: config.shell.program.as_ref().map(OsString::from),
            arguments: config.shell.args.iter().map(OsString::from).collect(),
            login: config.shell.login,
            integration: config.shell.integration,
            directory: config.shell.working_directory.clone(),
            environment: config.env.iter().map(|(name, value)| (name.into(), value.into())).collect(),
        }
    }

    /// The program that will run: the one named, or else `$SHELL`, or else the account's shell.
    pub fn resolved_program(&self) -> OsString {
        self.program.clone().unwrap_or_else(|| CommandBuilder::new_default_prog().get_shell().into())
    }

    pub(super) fn command(&self) -> io::Result<Command> {
        let program = self.resolved_program();
        let mut command = Command::new(&program);
        let integration = Integration::prepare(self, &program);
        command.args(integration.arguments);
        if self.login {
            let mut name = OsString::from("-");
            name.push(Path::new(&program).file_name().unwrap_or(&program));
            command.arg0(name);
        }
        for (name, _) in std::env::vars_os().filter(|(name, _)| is_stale(name)) {
            command.env_remove(name);
        }
        if let Some(directory) = &self.directory {
            // Checked here, because a failed spawn does not say whether program or directory was missing.
            let directory = enterable(directory).map_err(|error| {
                io::Error::new(error.kind(), format!("cannot start in {}: {error}", directory.display()))
            })?;
            // Shells take `PWD` as the way to spell their directory, which keeps symbolic links in it.
            command.env("PWD", &directory).current_dir(directory);
        }
        command
            .env("TERM", "xterm-256color")
            .env("COLORTERM", "truecolor")
            .env("TERM_PROGRAM", env!("CARGO_PKG_NAME"))
            .env("TERM_PROGRAM_VERSION", env!("CARGO_PKG_VERSION"))
            .envs(self.environment.iter().map(|(name, value)| (name, value)))
            .envs(integration.environment);
        Ok(command)
    }
}

fn enterable(directory: &Path) -> io::Result<PathBuf> {
    // Looking up `.` inside it takes exactly what entering it takes.
    directory.join(".").metadata()?;
    std::path::absolute(directory)
}

fn is_stale(name: &OsStr) -> bool {
    name.to_str().is_some_and(|name| {
        STALE_VARIABLES.contains(&name) || STALE_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
    })
}
