//! `quadrat replay`: recorded output through the engine and renderer, with no window.

mod asciicast;

use std::cell::LazyCell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::output::write_to;
use crate::config::{Appearance, Source, warn_of};
use crate::control::dump;
use crate::font::Fonts;
use crate::grid::Size;
use crate::render;
use crate::term::{Options, Snapshot, Terminal};

const DEFAULT_SIZE: Size = Size { columns: 80, rows: 24 };
/// As much as the window's terminal is fed at once.
const FEED_BYTES: usize = 64 << 10;
const READ_BYTES: usize = 128 << 10;
/// Past this, later replies are left out of the JSON.
const MAX_REPLY_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// Terminal output, or an asciicast if the name ends in .cast; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    input: PathBuf,
    /// The screen's size [default: the asciicast's, or 80x24]
    #[arg(long, value_name = "COLSxROWS")]
    size: Option<Size>,
    /// Take LF as it is, not as CR LF
    #[arg(long)]
    raw: bool,
    /// What to make of the final screen
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,
    /// Write here, not to standard output
    #[arg(long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// With text, print the history before the screen
    #[arg(long)]
    history: bool,
    #[command(flatten)]
    source: Source,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// The screen's rows
    Text,
    /// Rows, cursor, title, replies and styles
    Json,
    /// The screen as the window would draw it
    Png,
}

/// A terminal whose child is a recording, and so never reads its replies.
struct Player {
    terminal: Terminal,
    replies: Vec<u8>,
}

impl Player {
    fn feed(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(FEED_BYTES) {
            self.terminal.feed(piece);
            self.collect_replies();
        }
    }

    fn resize(&mut self, size: Size) {
        self.terminal.resize(size);
        self.collect_replies();
    }

    fn collect_replies(&mut self) {
        let replies = self.terminal.take_replies();
        if self.replies.len() < MAX_REPLY_BYTES {
            self.replies.extend(replies);
        }
    }

    fn play_output(&mut self, mut input: impl BufRead) -> io::Result<()> {
        while let bytes @ [_, ..] = input.fill_buf()? {
            let len = bytes.len();
            self.feed(bytes);
            input.consume(len);
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let loaded = args.source.load();
    warn_of(&loaded.problems);
    let options =
        Options { local_image_files: false, ..loaded.config.terminal_options(Appearance::default()) };
    let mut player =
        Player { terminal: Terminal::new(args.size.unwrap_or(DEFAULT_SIZE), options), replies: Vec::new() };
    let mut fonts = LazyCell::new(|| Fonts::new(&loaded.config.font, 1.0));
    if args.format == Format::Png {
        warn_of(fonts.problems());
        player
            .terminal
            .set_cell_size(fonts.metrics().cell_width as usize, fonts.metrics().cell_height as usize);
    }
    play(&args, &mut player).with_context(|| format!("cannot replay {}", args.input.display()))?;

    let (output, Player { terminal, replies }) = (args.output.as_deref(), &mut player);
    match args.format {
        Format::Text => write_to(output, |out| dump::write_text(terminal, args.history, out))?,
        Format::Json => write_to(output, |out| dump::write_json(terminal, true, Some(replies), out))?,
        Format::Png => {
            let mut snapshot = Snapshot::default();
            terminal.capture(&mut snapshot);
            let png = render::snapshot_to_png(&snapshot, &loaded.config, &mut fonts)?;
            write_to(output, |out| out.write_all(&png))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn play(args: &Args, player: &mut Player) -> Result<()> {
    let input: Box<dyn Read> =
        if args.input == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(&args.input)?) };
    let input = BufReader::with_capacity(READ_BYTES, input);
    if args.input.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cast")) {
        asciicast::play(input, player, args.size.is_none())
    } else {
        player.terminal.set_newline_translation(!args.raw);
        Ok(player.play_output(input)?)
    }
}
