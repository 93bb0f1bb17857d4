//! The program in a pane: starting it, and telling what it is and where.

use std::ffi::OsString;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::config::Config;
use crate::grid::Size;
use crate::pty::{self, Child, Process, Session, Tap};
use crate::ui::context::Context;
use crate::ui::event::{Launch, PaneId};

/// A pane whose foreground program is one of these, or the configured shell, has nothing to lose by closing.
const SHELLS: &[&str] =
    &["sh", "ash", "bash", "csh", "dash", "elvish", "fish", "ksh", "mksh", "nu", "tcsh", "xonsh", "zsh"];

static LAST_ID: AtomicU64 = AtomicU64::new(0);

/// A program that has started, and has no terminal to write to yet.
pub struct Started {
    pub id: PaneId,
    pub child: Child,
    pub size: Size,
    pub hold: bool,
    /// A file that the program reads, which lives as long as its pane.
    pub input: Option<File>,
    pub tap: Option<Box<dyn Tap>>,
}

impl Started {
    pub fn spawn(context: &Context, launch: Launch, size: Size) -> std::io::Result<Self> {
        let mut process = pty::Launch::from_config(&context.config);
        if let Some((program, arguments)) = launch.command.as_deref().and_then(<[OsString]>::split_first) {
            (process.program, process.arguments, process.login) =
                (Some(program.clone()), arguments.to_vec(), false);
        }
        process.directory = launch.directory.or(process.directory);
        let id = PaneId(LAST_ID.fetch_add(1, Ordering::Relaxed) + 1);
        if let Some(socket) = &context.socket {
            process.environment.push(("QUADRAT_SOCKET".into(), socket.into()));
            process.environment.push(("QUADRAT_PANE".into(), id.0.to_string().into()));
        }
        Ok(Self { id, child: Child::spawn(&process, size)?, size, hold: launch.hold, input: None, tap: None })
    }
}

fn is_shell(process: &Process, config: &Config) -> bool {
    let is_configured = || {
        let configured = pty::Launch::from_config(config).resolved_program();
        Path::new(&configured).file_name().is_some_and(|name| *name == *process.name)
    };
    process.is_child && (SHELLS.contains(&process.name.as_str()) || is_configured())
}

/// The name of the program that closing the pane would interrupt.
pub fn running(session: &Session, config: &Config) -> Option<String> {
    session.foreground().filter(|process| !is_shell(process, config)).map(|process| process.name)
}

/// What to call a pane that has no title: its program or, at a prompt, its directory.
pub fn describe(session: &Session, config: &Config) -> Option<String> {
    let process = session.foreground()?;
    let Some(directory) = process.directory.as_ref().filter(|_| is_shell(&process, config)) else {
        return Some(process.name);
    };
    let name = directory.file_name().map_or(directory.as_path(), Path::new).display();
    Some(if std::env::home_dir().as_ref() == Some(directory) { "~".into() } else { name.to_string() })
}

/// The pane's directory. The shell's own report keeps symbolic links as the user typed them, but it may be
/// stale, or from another machine, or forged; so it counts only where it names the directory the kernel does.
pub fn directory(session: &Session) -> Option<PathBuf> {
    let actual = session.foreground()?.directory;
    let reported = session.lock().working_directory().map(|(_, path)| path.to_owned());
    reported.filter(|path| actual.is_some() && path.canonicalize().ok() == actual).or(actual)
}

/// `path` as one word for a shell, in characters that a paste may hold.
pub fn quote(path: &Path) -> String {
    let plain = path.to_str().filter(|text| !text.contains(char::is_control));
    plain.and_then(|text| shlex::try_quote(text).ok()).map_or_else(
        || format!("$'{}'", path.as_os_str().as_bytes().escape_ascii()),
        |quoted| quoted.into_owned(),
    )
}
