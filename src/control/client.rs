//! The asking end of the socket.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::protocol::{Command, Reply, Request};
use super::wait;

/// How long a terminal that a script has just started in the background gets to make its socket.
const START_UP: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(2);
/// A terminal that says nothing for this long, on top of any wait, is stopped or stuck.
const PATIENCE: Duration = Duration::from_secs(60);

/// Has the terminal at `socket` carry out `request`, and returns what there is to print or to save.
pub fn call(socket: &Path, request: &Request) -> Result<Vec<u8>> {
    let waits = match request.command {
        Command::WaitFor { timeout, .. } => wait::duration(timeout)?,
        _ => Duration::ZERO,
    };
    let stream = connect(socket, waits.max(START_UP))
        .with_context(|| format!("no terminal listens on {}", socket.display()))?;
    // In a shared directory, another user could have made the socket to collect what is typed.
    let (owner, user) = (rustix::net::sockopt::socket_peercred(&stream)?.uid, rustix::process::geteuid());
    ensure!(owner == user || user.is_root(), "{} belongs to another user", socket.display());
    stream.set_read_timeout(Some(waits + PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;

    let mut line = serde_json::to_vec(request)?;
    line.push(b'\n');
    // A terminal that refuses to read it all says why.
    let _ = (&stream).write_all(&line);
    let (mut answer, mut header) = (BufReader::new(&stream), String::new());
    answer.read_line(&mut header).context("the terminal did not answer")?;
    ensure!(!header.is_empty(), "the terminal closed before it answered");
    match serde_json::from_str(&header).context("the answer is not quadrat's")? {
        Reply::Error(message) => bail!(message),
        Reply::Bytes(length) => {
            // To the end, which after `quit` comes with the end of the process.
            let mut bytes = Vec::new();
            answer.read_to_end(&mut bytes).context("the terminal did not finish its answer")?;
            ensure!(bytes.len() == length, "the terminal closed before it finished its answer");
            Ok(bytes)
        }
    }
}

fn connect(socket: &Path, patience: Duration) -> io::Result<UnixStream> {
    let start = Instant::now();
    loop {
        match UnixStream::connect(socket) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::ConnectionRefused)
                    && start.elapsed() < patience =>
            {
                sleep(RETRY + start.elapsed() / 20);
            }
            outcome => return outcome,
        }
    }
}
