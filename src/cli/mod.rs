//! The command line: one file a command.

pub mod bench;
mod config;
mod ctl;
mod doctor;
mod fonts;
mod manual;
mod output;
mod replay;
mod themes;
mod window;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// A GPU terminal emulator. With no command, opens a window with your shell.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Run recorded output through the terminal, with no window, and print the result
    Replay(replay::Args),
    /// Drive a running terminal through its socket
    Ctl(ctl::Args),
    /// Measure scroll throughput
    Bench(bench::Args),
    /// Check, print or import configuration
    Config(config::Args),
    /// Preview the colour themes
    Themes(themes::Args),
    /// List monospace families, or say which font draws each character
    Fonts(fonts::Args),
    /// Report the display, GL renderer, fonts and configuration problems
    Doctor(doctor::Args),
    /// Make manual pages or shell completions
    Generate(manual::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => window::run(cli.window),
        Some(Command::Replay(args)) => replay::run(args),
        Some(Command::Ctl(args)) => ctl::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Config(args)) => config::run(args),
        Some(Command::Themes(args)) => themes::run(args),
        Some(Command::Fonts(args)) => fonts::run(args),
        Some(Command::Doctor(args)) => doctor::run(args),
        Some(Command::Generate(args)) => manual::run(args, Cli::command()),
    };
    outcome.unwrap_or_else(|error| {
        // A reader such as `head` has seen all it wants.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        eprintln!("quadrat: {error:#}");
        ExitCode::FAILURE
    })
}
