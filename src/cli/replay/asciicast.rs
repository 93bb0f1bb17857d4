//! Playing asciicast v2 and v3: a JSON header, and then one JSON event a line.

use std::io::{BufRead, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use super::Player;
use crate::grid::Size;

const MAX_LINE_BYTES: u64 = 256 << 20;

#[derive(Deserialize)]
struct Header {
    version: u8,
    width: Option<usize>,
    height: Option<usize>,
    term: Option<Term>,
    /// When the recording began, in Unix seconds.
    timestamp: Option<f64>,
}

#[derive(Deserialize)]
struct Term {
    cols: usize,
    rows: usize,
}

/// A recording whose header has been read.
struct Recording {
    /// Version 3 gives each event's time since the one before; version 2, since the start.
    times_are_intervals: bool,
    started: f64,
    elapsed: f64,
}

/// Plays the recording's output and, with `resize`, takes its sizes.
pub(super) fn play(mut input: impl BufRead, player: &mut Player, resize: bool) -> Result<()> {
    let (mut recording, mut line) = (None, String::new());
    for number in 1.. {
        line.clear();
        let len = input
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_line(&mut line)
            .with_context(|| format!("line {number}"))?;
        ensure!((len as u64) < MAX_LINE_BYTES, "line {number} is longer than {} MiB", MAX_LINE_BYTES >> 20);
        let text = line.trim_start_matches('\u{feff}').trim();
        let size = match &mut recording {
            _ if len == 0 => break,
            _ if text.is_empty() || text.starts_with('#') => continue,
            None => Recording::open(text).map(|(opened, size)| {
                recording = Some(opened);
                Some(size)
            }),
            Some(recording) => recording.play_event(text, player),
        };
        if let Some(size) = size.with_context(|| format!("line {number}"))?.filter(|_| resize) {
            player.resize(size);
        }
    }
    recording.map(drop).context("it has no asciicast header")
}

impl Recording {
    fn open(line: &str) -> Result<(Self, Size)> {
        let header: Header = serde_json::from_str(line).context("not the header of an asciicast v2 or v3")?;
        let (columns, rows) = match header {
            Header { version: 2, width: Some(columns), height: Some(rows), .. } => (columns, rows),
            Header { version: 3, term: Some(Term { cols, rows }), .. } => (cols, rows),
            Header { version: 2 | 3, .. } => bail!("the header gives no size"),
            Header { version, .. } => bail!("asciicast v{version} is not supported, only v2 and v3"),
        };
        let recording = Self {
            times_are_intervals: header.version == 3,
            started: header.timestamp.unwrap_or(0.0),
            elapsed: 0.0,
        };
        Ok((recording, parse_size(&Size { columns, rows }.to_string())?))
    }

    /// Returns the new size, if the event is a resize.
    fn play_event(&mut self, line: &str, player: &mut Player) -> Result<Option<Size>> {
        let (time, code, data): (f64, String, serde_json::Value) =
            serde_json::from_str(line).context("not an asciicast event")?;
        self.elapsed = if self.times_are_intervals { self.elapsed + time } else { time };
        player.terminal.set_clock(((self.started + self.elapsed) * 1000.0) as u64);
        match (code.as_str(), data.as_str()) {
            ("o", Some(output)) => player.feed(output.as_bytes()),
            ("r", Some(size)) => return parse_size(size).map(Some),
            ("o" | "r", None) => bail!("the event's data is not a string"),
            _ => {}
        }
        Ok(None)
    }
}

fn parse_size(text: &str) -> Result<Size> {
    text.parse().map_err(|problem: String| anyhow!(problem))
}
