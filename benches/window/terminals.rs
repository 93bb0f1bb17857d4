//! The terminals to compare: the same font, grid and history, no blinking, and otherwise their defaults.

use std::process::{Command, Stdio};

use crate::support::{Desktop, QUADRAT};

pub const COLUMNS: u16 = 120;
pub const ROWS: u16 = 40;
const FONT: &str = "DejaVu Sans Mono";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Terminal {
    Quadrat,
    Alacritty,
    Kitty,
    Foot,
    Xterm,
    /// No terminal: a reader that does nothing else
    Pty,
}

impl Terminal {
    pub fn name(self) -> &'static str {
        ["quadrat", "alacritty", "kitty", "foot", "xterm", "bare PTY"][self as usize]
    }

    /// The one that cargo has just built, unless `QUADRAT` names another.
    fn program(self) -> String {
        match self {
            Self::Quadrat => std::env::var("QUADRAT").unwrap_or(QUADRAT.into()),
            Self::Pty => std::env::current_exe().unwrap().display().to_string(),
            peer => peer.name().into(),
        }
    }

    /// `None` if it is not installed.
    pub fn version(self) -> Option<String> {
        if self == Self::Pty {
            return Some(self.name().into());
        }
        let flag = if self == Self::Xterm { "-version" } else { "--version" };
        let output = Command::new(self.program()).arg(flag).output().ok()?;
        Some(String::from_utf8_lossy(&output.stdout).trim().into())
    }

    pub fn runs_on(self, desktop: &Desktop) -> bool {
        self != if desktop.is_wayland() { Self::Xterm } else { Self::Foot }
    }

    /// The program to run in it is still to be added.
    pub fn command(self, desktop: &Desktop, history: usize) -> Command {
        let line = match self {
            Self::Quadrat => format!(
                "-o window.columns={COLUMNS} -o window.rows={ROWS} -o 'font.family=\"{FONT}\"' -o font.size=11 \
                 -o cursor.blink=false -o scrollback.lines={history} -e"
            ),
            Self::Alacritty => format!(
                "-o window.dimensions.columns={COLUMNS} -o window.dimensions.lines={ROWS} \
                 -o 'font.normal.family=\"{FONT}\"' -o font.size=11 -o scrolling.history={history} -e"
            ),
            Self::Kitty => format!(
                "-o remember_window_size=no -o initial_window_width={COLUMNS}c -o initial_window_height={ROWS}c \
                 -o 'font_family={FONT}' -o font_size=11 -o cursor_blink_interval=0 -o scrollback_lines={history}"
            ),
            Self::Foot => format!("-W {COLUMNS}x{ROWS} -f '{FONT}:size=11' -o scrollback.lines={history}"),
            Self::Pty => "--bare".into(),
            Self::Xterm => format!("-geometry {COLUMNS}x{ROWS} -fa '{FONT}' -fs 11 -sl {history} -e"),
        };
        let mut command = desktop.command(self.program());
        command.args(shlex::split(&line).unwrap()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }
}
