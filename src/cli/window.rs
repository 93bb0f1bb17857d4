//! `quadrat` with no command: opens a window.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::app::{self, Options};
use crate::config::Source;
use crate::control;
use crate::ui::Launch;

#[derive(clap::Args)]
pub struct Args {
    /// Run this program in place of the shell; all that follows is its arguments
    #[arg(short = 'e', long, value_name = "CMD", num_args = 1.., allow_hyphen_values = true)]
    #[arg(value_hint = clap::ValueHint::CommandName)]
    command: Option<Vec<OsString>>,
    /// Start in this directory
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    working_directory: Option<PathBuf>,
    /// The window's title, until a program sets one
    #[arg(short = 'T', long)]
    title: Option<String>,
    /// The window's class on X11, and its app id on Wayland
    #[arg(long, default_value = "quadrat")]
    class: String,
    /// Keep the window open after the program ends
    #[arg(long)]
    hold: bool,
    #[command(flatten)]
    scripting: control::Options,
    #[command(flatten)]
    source: Source,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { command, working_directory, title, class, hold, scripting, source } = args;
    let launch = Launch { command, directory: working_directory, title, hold, ..Launch::default() };
    if scripting.headless {
        control::run_headless(&scripting, source, launch)
    } else {
        app::run(Options { source, launch, class, scripting })
    }
}
