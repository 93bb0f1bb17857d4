//! `quadrat bench`: the throughput of a terminal or of the engine, and the renderer's frame times.

mod frames;
mod host;
mod report;
pub mod workloads;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, ensure};
use clap::builder::PossibleValuesParser;

use self::host::{Host, Interrupted};
use self::report::{Figures, Report, Row};
use self::workloads::Workload;
use crate::config::{Appearance, Config, Source, warn_of};
use crate::grid::Size;
use crate::term::Terminal;

/// Larger than the caches nearest the CPU, and quick to make.
const WORKLOAD_BYTES: usize = 4 << 20;
/// As much as quadrat's own I/O thread feeds at once.
const CHUNK_BYTES: usize = 64 << 10;
/// A file is held in memory, so that the disk is not measured.
const MAX_FILE_BYTES: u64 = 1 << 30;
const DEFAULT_SIZE: Size = Size { columns: 120, rows: 40 };
/// How long the results so far stay up between two floods, as a part of the time that a flood takes.
const PAUSE: f32 = 0.25;

/// The command's arguments.
#[derive(clap::Args)]
#[command(
    after_help = "Without --engine or --frames, this measures the terminal that it runs in, whichever that \
                        is, and floods its history. The clock stops when the terminal answers a cursor report."
)]
pub struct Args {
    /// Files of terminal output to measure instead of the built-in workloads
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Measure quadrat's parser and grid alone
    #[arg(long, group = "offscreen")]
    engine: bool,
    /// Measure quadrat's renderer, with no window
    #[arg(long, group = "offscreen")]
    frames: bool,
    /// The screen for --engine and --frames [default: 120x40]
    #[arg(long, value_name = "COLSxROWS", requires = "offscreen")]
    size: Option<Size>,
    /// Run only these workloads
    #[arg(long, value_name = "NAME", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(workloads::ALL.iter().map(|workload| workload.name)))]
    workload: Vec<String>,
    /// How long to run each
    #[arg(long, default_value = "1.5", value_parser = seconds)]
    seconds: Duration,
    /// Generate different output of the same kinds
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number from 0.001 to 3600")
}

/// Something to measure with.
enum Input<'a> {
    Generated(&'static Workload),
    File(&'a Path, Vec<u8>),
}

/// Runs the command.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    // Files are read first, so that a wrong name costs neither the screen nor the wait.
    let is_wanted = |workload: &&Workload| match &args.workload[..] {
        [] => args.files.is_empty(),
        names => names.iter().any(|name| name.eq_ignore_ascii_case(workload.name)),
    };
    let mut inputs: Vec<_> = workloads::ALL.iter().filter(is_wanted).map(Input::Generated).collect();
    for path in &args.files {
        inputs.push(Input::File(path, read(path).with_context(|| format!("cannot use {}", path.display()))?));
    }
    let report = match measure_all(&args, inputs) {
        Ok(report) => report,
        Err(error) => return Ok(ExitCode::from(128 + error.downcast::<Interrupted>()?.0)),
    };
    io::stdout().write_all(if args.json { report.json()? } else { report.table() }.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

/// A file as a PTY would deliver it, with CR before each LF.
fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(length > 0, "it is empty");
    ensure!(length as u64 <= MAX_FILE_BYTES, "it is larger than 1 GiB");
    let mut translated = Vec::with_capacity(length + memchr::memchr_iter(b'\n', &bytes).count());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\n") {
            Some(text) => {
                translated.extend([text.strip_suffix(b"\r").unwrap_or(text), b"\r\n"].into_iter().flatten())
            }
            None => translated.extend(line),
        }
    }
    Ok(translated)
}

fn measure_all(args: &Args, inputs: Vec<Input>) -> anyhow::Result<Report> {
    let mut host = if args.engine || args.frames { None } else { Some(Host::open()?) };
    let size = host.as_ref().map_or(Ok(args.size.unwrap_or(DEFAULT_SIZE)), Host::size)?;
    let (mode, subject, config) = if host.is_some() {
        ("terminal", host_name(), Config::default())
    } else {
        let loaded = args.source.load();
        warn_of(&loaded.problems);
        (if args.frames { "frames" } else { "engine" }, "quadrat's parser and grid".into(), loaded.config)
    };
    let mut report = Report { mode, subject, columns: size.columns, rows: size.rows, results: Vec::new() };
    let count = inputs.len();
    for (index, input) in inputs.into_iter().enumerate() {
        let (name, description, output, is_whole) = match input {
            Input::Generated(workload) => (
                workload.name.into(),
                workload.description,
                workload.generate(size, WORKLOAD_BYTES, args.seed),
                false,
            ),
            Input::File(path, bytes) => (path.display().to_string(), "", bytes, true),
        };
        let flood = Flood { output: &output, budget: args.seconds, is_whole };
        let progress = format!("[{}/{count}] {}", index + 1, name.escape_debug());
        let figures = if let Some(host) = &mut host {
            host.show(&format!("{}\n{progress}   (Ctrl-C stops)\n", report.table()))?;
            thread::sleep(args.seconds.min(Duration::from_secs(2)).mul_f32(PAUSE));
            flood.pour(host)?
        } else {
            let _line = ProgressLine::show(&progress);
            if args.frames {
                let figures;
                (report.subject, figures) = frames::measure(&config, size, &output, args.seconds)?;
                figures
            } else {
                flood.pour(&mut Terminal::new(size, config.terminal_options(Appearance::Dark)))?
            }
        };
        report.results.push(Row { name, description, figures });
    }
    Ok(report)
}

fn host_name() -> String {
    env::var("TERM_PROGRAM").or_else(|_| env::var("TERM")).unwrap_or_else(|_| "this terminal".into())
}

/// A line on standard error, if that is a terminal, until this is dropped.
struct ProgressLine;

impl ProgressLine {
    fn show(text: &str) -> Option<Self> {
        io::stderr().is_terminal().then(|| eprint!("{text}")).map(|()| Self)
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        eprint!("\r\x1b[K");
    }
}

/// What output is poured into.
trait Sink {
    fn take(&mut self, bytes: &[u8]) -> anyhow::Result<()>;
    /// Returns when all that was taken has been processed.
    fn finish(&mut self) -> anyhow::Result<()>;
}

impl Sink for Host {
    fn take(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.write(bytes)
    }

    fn finish(&mut self) -> anyhow::Result<()> {
        self.synchronize()
    }
}

impl Sink for Terminal {
    fn take(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.feed(bytes);
        drop((self.take_replies(), self.take_events()));
        Ok(())
    }

    fn finish(&mut self) -> anyhow::Result<()> {
        Ok(())
    }
}

/// Output that repeats until its time is up.
struct Flood<'a> {
    output: &'a [u8],
    budget: Duration,
    /// Whether to stop only at the end of the output, whose parts may differ in cost.
    is_whole: bool,
}

impl Flood<'_> {
    fn pour(&self, sink: &mut impl Sink) -> anyhow::Result<Figures> {
        // Many small writes would measure the kernel.
        let repeated;
        let output = if self.output.len() < CHUNK_BYTES {
            repeated = self.output.repeat(CHUNK_BYTES / self.output.len());
            &repeated
        } else {
            self.output
        };
        let (start, mut bytes) = (Instant::now(), 0);
        for chunk in output.chunks(CHUNK_BYTES).cycle() {
            sink.take(chunk)?;
            bytes += chunk.len();
            if start.elapsed() >= self.budget && (!self.is_whole || bytes % output.len() == 0) {
                break;
            }
        }
        sink.finish()?;
        let seconds = start.elapsed().as_secs_f64();
        let count_lines = |bytes| memchr::memchr_iter(b'\n', bytes).count();
        let lines = bytes / output.len() * count_lines(output) + count_lines(&output[..bytes % output.len()]);
        let (mb_per_second, lines_per_second) = (bytes as f64 / 1e6 / seconds, lines as f64 / seconds);
        Ok(Figures::Throughput { bytes, seconds, mb_per_second, lines_per_second })
    }
}
