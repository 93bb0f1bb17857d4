//! The program that runs inside the terminal being measured.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::time::Instant;

use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};

use crate::support::wait_until;

/// As `cat` writes.
const BLOCK: usize = 128 << 10;

/// Leaves `ready`, waits for `go`, writes `file`, and leaves in `done` the seconds until all was parsed.
/// A NUL in the file is not sent: there the writer waits for the terminal to catch up.
pub fn run(file: &Path) -> std::io::Result<()> {
    let text = fs::read(file)?;
    let parts: Vec<_> = text.split(|&byte| byte == 0).collect();
    let mut terminal = File::from(std::io::stdout().as_fd().try_clone_to_owned()?);
    let mut modes = tcgetattr(&terminal)?;
    modes.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
    tcsetattr(&terminal, OptionalActions::Now, &modes)?;

    catch_up(&mut terminal)?;
    fs::write("ready", "")?;
    wait_until("the word to go", || Path::new("go").exists());
    let start = Instant::now();
    for part in parts {
        part.chunks(BLOCK).try_for_each(|block| terminal.write_all(block))?;
        catch_up(&mut terminal)?;
    }
    fs::write("done", format!("{}\n", start.elapsed().as_secs_f64()))?;
    // Stays until the terminal closes.
    terminal.read(&mut [0]).map(drop)
}

/// The answer to a cursor report proves that all before it has been parsed.
fn catch_up(terminal: &mut File) -> std::io::Result<()> {
    terminal.write_all(b"\x1b[6n")?;
    let mut reply = [0; 64];
    loop {
        let length = terminal.read(&mut reply)?;
        if length == 0 || reply[..length].ends_with(b"R") {
            return Ok(());
        }
    }
}
