//! Compares quadrat with whichever peers are installed, through a real PTY and a real window, on a private
//! Xvfb and a private headless sway: `cargo bench --bench window -- --help`. `tests/run` installs those two.

mod bare;
mod measures;
mod pour;
#[path = "../../tests/suite/support/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
mod support;
mod terminals;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use quadrat::cli::bench::workloads;
use quadrat::grid::Size;

use self::measures::{Figures, Measure, Rig};
use self::support::Desktop;
use self::terminals::{COLUMNS, ROWS, Terminal};

#[derive(Clone, Copy, ValueEnum)]
enum Display {
    X11,
    Wayland,
}

/// Each list is parted by commas, and is everything unless given. Prints the median of the rounds.
#[derive(Parser)]
struct Args {
    #[arg(long, value_delimiter = ',')]
    terminals: Vec<Terminal>,
    #[arg(long, value_delimiter = ',')]
    displays: Vec<Display>,
    #[arg(long, value_delimiter = ',')]
    measures: Vec<Measure>,
    /// Those of `quadrat bench`, or paths of files
    #[arg(long, value_delimiter = ',')]
    workloads: Vec<String>,
    /// The size of each generated workload
    #[arg(long, default_value_t = 16)]
    megabytes: usize,
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How this program runs itself inside a terminal
    #[arg(long, hide = true)]
    pour: Option<PathBuf>,
    /// How this program runs itself in place of a terminal
    #[arg(long, hide = true, num_args = 1.., allow_hyphen_values = true)]
    bare: Option<Vec<OsString>>,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

impl Args {
    /// With bare line feeds, as programs write them: the kernel adds the returns, which is much of its cost.
    fn workload(&self, name: &str) -> Vec<u8> {
        let Some(workload) = workloads::ALL.iter().find(|workload| workload.name == name) else {
            return std::fs::read(name)
                .unwrap_or_else(|error| panic!("{name} is no workload or file: {error}"));
        };
        let size = Size::new(COLUMNS.into(), ROWS.into());
        let text = workload.generate(size, self.megabytes * 1_000_000, self.seed);
        String::from_utf8_lossy(&text).replace("\r\n", "\n").into_bytes()
    }
}

fn main() -> anyhow::Result<()> {
    let mut args = Args::parse();
    if let Some(file) = &args.pour {
        return Ok(pour::run(file)?);
    }
    if let Some(command) = args.bare.take() {
        return bare::run(command);
    }
    if args.workloads.is_empty() {
        args.workloads = workloads::ALL.iter().map(|workload| workload.name.into()).collect();
    }
    let mut terminals = or_all(&args.terminals).to_vec();
    terminals.retain(|terminal| terminal.version().inspect(|version| println!("- {version}")).is_some());

    for display in or_all(&args.displays) {
        let (title, desktop) = match display {
            Display::X11 => ("X11", Desktop::x11()),
            Display::Wayland => ("Wayland", Desktop::wayland()),
        };
        let present = terminals.iter().filter(|terminal| terminal.runs_on(&desktop));
        let rigs: Vec<_> = present.map(|&terminal| Rig { desktop: &desktop, terminal }).collect();
        print_table(title, &rigs, &measure(&args, &rigs));
    }
    Ok(())
}

fn or_all<T: ValueEnum>(chosen: &[T]) -> &[T] {
    if chosen.is_empty() { T::value_variants() } else { chosen }
}

/// Terminals take turns, so that a change in the machine's mood falls on all of them.
fn measure(args: &Args, rigs: &[Rig]) -> Vec<Figures> {
    let mut samples = vec![Figures::new(); rigs.len()];
    let mut on_each = |take: &dyn Fn(&Rig) -> Figures| {
        for (rig, samples) in rigs.iter().zip(&mut samples) {
            samples.extend(take(rig));
        }
    };
    let colored = args.workload("color");
    let lines: Vec<_> = colored.split_inclusive(|&byte| byte == b'\n').collect();
    for round in 1..=args.rounds {
        eprintln!("round {round} of {}", args.rounds);
        for measure in or_all(&args.measures) {
            match measure {
                Measure::Flood => args.workloads.iter().for_each(|name| {
                    let text = args.workload(name);
                    on_each(&|rig| rig.flood(name, &text));
                }),
                Measure::Replies => on_each(&|rig| rig.replies(&lines)),
                Measure::Latency => on_each(&|rig| rig.in_window(|| rig.latency(&lines))),
                Measure::Startup => on_each(&|rig| rig.in_window(|| rig.startup())),
                Measure::Memory => on_each(&|rig| rig.in_window(|| rig.memory(&lines))),
            }
        }
    }
    samples
}

fn print_table(title: &str, rigs: &[Rig], samples: &[Figures]) {
    let names: Vec<_> = rigs.iter().map(|rig| rig.terminal.name()).collect();
    println!("\n| {title} | {} |\n|---|{}", names.join(" | "), "---:|".repeat(names.len()));
    let figures: std::collections::BTreeSet<_> = samples.iter().flatten().map(|(figure, _)| figure).collect();
    for figure in figures {
        let median = |samples: &Figures| {
            let mut values: Vec<_> = samples.iter().filter(|(name, _)| name == figure).map(|s| s.1).collect();
            values.sort_by(f64::total_cmp);
            values.get(values.len() / 2).map_or_else(String::new, |value| format!("{value:.1}"))
        };
        println!("| {figure} | {} |", samples.iter().map(median).collect::<Vec<_>>().join(" | "));
    }
}
