//! The answering end of the socket: a thread that sleeps in `accept`, and one for each connection.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{mem, thread};

use anyhow::{Context, Result, anyhow, ensure};
use parking_lot::{Condvar, Mutex};

use super::commands;
use super::desk::Desk;
use super::protocol::{Command, MAX_REQUEST_BYTES, Reply, Request};
use super::socket::SocketFile;

const MAX_CONNECTIONS: usize = 128;
/// A client that neither writes nor reads for this long is dropped.
const CLIENT_TIMEOUT: Duration = Duration::from_secs(10);
/// How long the process stays for answers that are under way.
const LINGER: Duration = Duration::from_secs(1);
/// The rest after `accept` fails, as it does without a free descriptor.
const BACK_OFF: Duration = Duration::from_millis(100);

pub(super) struct Server {
    file: SocketFile,
    connections: Arc<Connections>,
}

#[derive(Default)]
struct Connections {
    count: Mutex<usize>,
    one_ended: Condvar,
}

/// Counts as a connection until it is dropped.
struct Ticket(Arc<Connections>);

impl Server {
    pub fn start(path: &Path, desk: Desk) -> Result<Self> {
        let (file, listener) = SocketFile::listen(path)?;
        let server = Self { file, connections: Arc::default() };
        let connections = Arc::clone(&server.connections);
        thread::Builder::new()
            .name("control".into())
            .spawn(move || accept(&listener, &connections, &desk))?;
        Ok(server)
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let Connections { count, one_ended } = &*self.connections;
        one_ended.wait_while_for(&mut count.lock(), |count| *count > 0, LINGER);
    }
}

impl Ticket {
    fn take(connections: &Arc<Connections>) -> Option<Self> {
        let mut count = connections.count.lock();
        (*count < MAX_CONNECTIONS).then(|| {
            *count += 1;
            Self(Arc::clone(connections))
        })
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        *self.0.count.lock() -= 1;
        self.0.one_ended.notify_all();
    }
}

// A client that has gone, or for which there is no thread, sees the connection close. Nobody else needs to know.
fn accept(listener: &UnixListener, connections: &Arc<Connections>, desk: &Desk) {
    for stream in listener.incoming() {
        match (stream, Ticket::take(connections)) {
            (Err(_), _) => thread::sleep(BACK_OFF),
            (Ok(stream), None) => {
                _ = answer(&stream, Err(anyhow!("{MAX_CONNECTIONS} commands are running already")));
            }
            (Ok(stream), Some(ticket)) => {
                let desk = desk.clone();
                _ = thread::Builder::new().name("client".into()).spawn(move || {
                    _ = converse(stream, &desk);
                    drop(ticket);
                });
            }
        }
    }
}

fn converse(stream: UnixStream, desk: &Desk) -> io::Result<()> {
    stream.set_read_timeout(Some(CLIENT_TIMEOUT))?;
    stream.set_write_timeout(Some(CLIENT_TIMEOUT))?;
    let request = read_request(&stream);
    let quits = matches!(request, Ok(Request { command: Command::Quit, .. }));
    answer(&stream, request.and_then(|request| commands::run(request, desk, &stream)))?;
    if quits {
        // Closes with the process, which tells the client that the socket is gone and the recording complete.
        mem::forget(stream);
    }
    Ok(())
}

fn read_request(stream: &UnixStream) -> Result<Request> {
    let mut line = Vec::new();
    let mut limited = BufReader::new(stream.take(MAX_REQUEST_BYTES as u64 + 1));
    limited.read_until(b'\n', &mut line).context("cannot read the request")?;
    ensure!(line.len() <= MAX_REQUEST_BYTES, "the request is longer than {} MiB", MAX_REQUEST_BYTES >> 20);
    serde_json::from_slice(&line).context("not a request")
}

fn answer(mut stream: &UnixStream, outcome: Result<Vec<u8>>) -> io::Result<()> {
    let (reply, bytes) = match outcome {
        Ok(bytes) => (Reply::Bytes(bytes.len()), bytes),
        Err(error) => (Reply::Error(format!("{error:#}")), Vec::new()),
    };
    stream.write_all((serde_json::to_string(&reply)? + "\n").as_bytes())?;
    stream.write_all(&bytes)
}
