//! Giving text to another program as its input. The text is never on disk, nor on a command line.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::process::Command;

use rustix::fs::{MemfdFlags, memfd_create};

use crate::pty;

/// A file without a name that holds `text` and a final newline. Unlike a pipe, it needs no thread to feed it.
pub(super) fn hold(text: &str) -> io::Result<File> {
    let mut file = File::from(memfd_create("output", MemfdFlags::CLOEXEC)?);
    file.write_all(text.as_bytes())?;
    file.write_all(b"\n")?;
    file.rewind()?;
    Ok(file)
}

/// The command line that runs `program` with `input`, which must stay open meanwhile, as its standard input.
///
/// A pane's child inherits no descriptor but its terminal, so it opens ours by name.
pub(super) fn reading(input: &File, program: &[String]) -> Vec<OsString> {
    let path = format!("/proc/{}/fd/{}", std::process::id(), input.as_raw_fd());
    let shell = ["sh", "-c", r#"exec "$@" < "$0""#, &path];
    shell.into_iter().chain(program.iter().map(String::as_str)).map(OsString::from).collect()
}

/// Runs the user's shell `command` in the background, with `text` as its input.
pub(super) fn run(command: &str, text: &str, directory: Option<PathBuf>) -> io::Result<()> {
    let mut shell = Command::new("sh");
    shell.args(["-c", command]);
    if let Some(directory) = directory {
        shell.current_dir(directory);
    }
    pty::spawn_detached(shell, hold(text)?.into())
}
