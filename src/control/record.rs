//! Saving a pane's output as an asciicast v2, the version that every asciinema plays.

use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Decoder, UTF_8};
use serde_json::json;

use super::desk::Desk;
use crate::grid::Size;
use crate::pty::Tap;

/// How many reads may wait for the disk. Past that the program waits too, and nothing is left out.
const QUEUE: usize = 256;
/// Events that are waiting are written together, up to about this much.
const BATCH_BYTES: usize = 256 << 10;
const OWNER_ONLY: u32 = 0o600;

enum Event {
    Output(Vec<u8>),
    Resize(Size),
    End,
}

/// The end of the queue that a pane has.
#[derive(Clone)]
pub(super) struct Recorder {
    started: Instant,
    events: SyncSender<(Duration, Event)>,
}

/// The thread that encodes and writes, so that neither happens under the terminal's lock.
pub(super) struct Recording {
    path: PathBuf,
    recorder: Recorder,
    /// Says whether all was written.
    writer: JoinHandle<bool>,
}

impl Recording {
    pub fn start(path: &Path, size: Size, desk: Desk) -> Result<(Self, Recorder)> {
        let cast =
            Cast::create(path, size).with_context(|| format!("cannot record to {}", path.display()))?;
        let (events, queue) = mpsc::sync_channel(QUEUE);
        let stopped = format!("stopped recording to {}", path.display());
        let writer = thread::Builder::new().name("recorder".into()).spawn(move || {
            cast.write_all(queue).context(stopped).inspect_err(|it| desk.report(it)).is_ok()
        })?;
        let recorder = Recorder { started: Instant::now(), events };
        Ok((Self { path: path.into(), recorder: recorder.clone(), writer }, recorder))
    }

    pub fn finish(self) -> Result<()> {
        self.recorder.send(Event::End);
        ensure!(self.writer.join().unwrap_or(false), "the recording {} is incomplete", self.path.display());
        Ok(())
    }
}

impl Recorder {
    fn send(&self, event: Event) {
        // Fails once the writer has given up, which it has said.
        let _ = self.events.send((self.started.elapsed(), event));
    }
}

impl Tap for Recorder {
    fn output(&mut self, bytes: &[u8]) {
        self.send(Event::Output(bytes.to_vec()));
    }

    fn resize(&mut self, size: Size) {
        self.send(Event::Resize(size));
    }
}

struct Cast {
    file: File,
    /// The length of the lines that have been written whole.
    length: u64,
    lines: Vec<u8>,
    /// Keeps the start of a character until the read that ends it.
    decoder: Decoder,
}

impl Cast {
    fn create(path: &Path, size: Size) -> io::Result<Self> {
        // Without blocking, a pipe that nobody reads is an error and not a frozen terminal.
        let file = File::options()
            .write(true)
            .create(true)
            .mode(OWNER_ONLY)
            .custom_flags(libc::O_NONBLOCK)
            .open(path)?;
        if file.metadata()?.is_file() {
            file.set_permissions(Permissions::from_mode(OWNER_ONLY))?;
            file.set_len(0)?;
        }
        let header = json!({
            "version": 2,
            "width": size.columns,
            "height": size.rows,
            "timestamp": SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
            "env": { "TERM": "xterm-256color" },
        });
        let (lines, decoder) = (format!("{header}\n").into(), UTF_8.new_decoder_without_bom_handling());
        let mut cast = Self { file, length: 0, lines, decoder };
        cast.flush()?;
        Ok(cast)
    }

    /// Never sleeps on lines that are not in the file, so even a killed terminal leaves a full recording.
    fn write_all(mut self, queue: Receiver<(Duration, Event)>) -> io::Result<()> {
        while let Ok(first) = queue.recv() {
            for (time, event) in [first].into_iter().chain(queue.try_iter()) {
                match event {
                    Event::Output(bytes) => self.add_output(time, &bytes)?,
                    Event::Resize(size) => self.add(time, "r", &size.to_string())?,
                    Event::End => return self.flush(),
                }
            }
            self.flush()?;
        }
        Ok(())
    }

    fn add_output(&mut self, time: Duration, bytes: &[u8]) -> io::Result<()> {
        let room = self.decoder.max_utf8_buffer_length(bytes.len()).expect("one read is small");
        let mut text = String::with_capacity(room);
        let _ = self.decoder.decode_to_string(bytes, &mut text, false);
        if text.is_empty() { Ok(()) } else { self.add(time, "o", &text) }
    }

    fn add(&mut self, time: Duration, code: &str, data: &str) -> io::Result<()> {
        write!(self.lines, "[{:.6}, \"{code}\", ", time.as_secs_f64())?;
        serde_json::to_writer(&mut self.lines, data)?;
        self.lines.extend(b"]\n");
        if self.lines.len() < BATCH_BYTES { Ok(()) } else { self.flush() }
    }

    /// If that fails, takes back the part that was written, so that the file still plays.
    fn flush(&mut self) -> io::Result<()> {
        self.file.write_all(&self.lines).inspect_err(|_| _ = self.file.set_len(self.length))?;
        self.length += self.lines.len() as u64;
        self.lines.clear();
        Ok(())
    }
}
