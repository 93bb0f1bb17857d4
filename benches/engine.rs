//! Parser and grid beside `alacritty_terminal`, and the cost of a resize at several depths of history.
//!
//! `cargo bench --bench engine [-- FILE...]`; files hold raw terminal output.

use std::time::{Duration, Instant};
use std::{env, fs};

use alacritty_terminal::event::VoidListener;
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term};
use alacritty_terminal::vte::ansi::Processor;
use anyhow::Context;
use quadrat::cli::bench::workloads;
use quadrat::grid::Size;
use quadrat::term::{Options, Scroll, Snapshot, Terminal};

const SIZE: Size = Size { columns: 120, rows: 40 };
const HISTORY: usize = 10_000;
const SAMPLE_BYTES: usize = 8_000_000;
const ROUNDS: usize = 7;

fn main() -> anyhow::Result<()> {
    let read = |path: String| {
        fs::read(&path).with_context(|| format!("cannot read {path}")).map(|bytes| (path, bytes))
    };
    let mut inputs =
        env::args().skip(1).filter(|arg| !arg.starts_with("--")).map(read).collect::<Result<Vec<_>, _>>()?;
    if inputs.is_empty() {
        inputs.extend(
            workloads::ALL
                .iter()
                .map(|workload| (workload.name.to_owned(), workload.generate(SIZE, SAMPLE_BYTES, 1))),
        );
    }
    println!("| output | quadrat MB/s | alacritty_terminal MB/s | ratio |\n|---|---:|---:|---:|");
    for (name, sample) in inputs {
        let output = sample.repeat(SAMPLE_BYTES.div_ceil(sample.len().max(1)));
        let (ours, theirs) = (quadrat_speed(&output), alacritty_speed(&output));
        println!("| {name} | {ours:.0} | {theirs:.0} | {:.1} |", ours / theirs);
    }
    println!(
        "\n| rows of history | resize and snapshot, µs | the same, scrolled half way back |\n|---:|---:|---:|"
    );
    for rows in [1000, 100_000, 1_000_000] {
        let [bottom, middle] =
            [Scroll::Bottom, Scroll::Fraction(0.5)].map(|view| resize_time(rows, view).as_micros());
        println!("| {rows} | {bottom} | {middle} |");
    }
    Ok(())
}

fn fastest(mut work: impl FnMut()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..ROUNDS).map(time).min().expect("there are rounds")
}

/// Megabytes a second, fed in pieces as from a PTY.
fn speed(output: &[u8], mut feed: impl FnMut(&[u8])) -> f64 {
    output.len() as f64 / 1e6 / fastest(|| output.chunks(64 << 10).for_each(&mut feed)).as_secs_f64()
}

fn quadrat_speed(output: &[u8]) -> f64 {
    let mut terminal = Terminal::new(SIZE, Options { scrollback_lines: HISTORY, ..Options::default() });
    speed(output, |bytes| terminal.feed(bytes))
}

fn alacritty_speed(output: &[u8]) -> f64 {
    let config = Config { scrolling_history: HISTORY, ..Config::default() };
    let mut terminal = Term::new(config, &TermSize::new(SIZE.columns, SIZE.rows), VoidListener);
    let mut parser: Processor = Processor::new();
    speed(output, |bytes| parser.advance(&mut terminal, bytes))
}

fn resize_time(rows: usize, view: Scroll) -> Duration {
    let mut terminal = Terminal::new(SIZE, Options { scrollback_lines: rows, ..Options::default() });
    let log = workloads::ALL[0].generate(SIZE, SAMPLE_BYTES, 1);
    while terminal.grid().history_len() < rows {
        terminal.feed(&log);
    }
    terminal.scroll_view(view);
    let (mut snapshot, mut columns) = (Snapshot::default(), SIZE.columns);
    fastest(|| {
        columns -= 7;
        terminal.resize(Size { columns, ..SIZE });
        terminal.capture(&mut snapshot);
    })
}
