//! `quadrat config`: check, print and import configuration.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use crate::config::{Import, Problem, Source, json_schema, reference};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Report every mistake in a configuration, and fail if there is one
    Check {
        /// The file to check instead of your own
        #[arg(value_name = "FILE", conflicts_with = "file")]
        path: Option<PathBuf>,
        #[command(flatten)]
        source: Source,
    },
    /// Print the default configuration, with comments
    Default,
    /// Print the JSON Schema of the configuration, for editors
    Schema,
    /// Print every setting and action, as Markdown
    Reference,
    /// Print the equivalent of an alacritty.toml, and list on standard error what does not carry over
    Import {
        /// Alacritty's configuration
        file: PathBuf,
    },
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (text, problems) = match args.command {
        Command::Check { path, source } => check(&Source { file: path.or(source.file), ..source }),
        Command::Default => (reference::default_file(), Vec::new()),
        Command::Schema => (format!("{:#}\n", json_schema()), Vec::new()),
        Command::Reference => (reference::markdown(), Vec::new()),
        Command::Import { file } => import(&file)?,
    };
    io::stdout().write_all(text.as_bytes())?;
    for problem in &problems {
        writeln!(io::stderr(), "{problem}")?;
    }
    Ok(if problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn check(source: &Source) -> (String, Vec<Problem>) {
    let problems = source.load().problems;
    let verdict = match source.path().filter(|_| problems.is_empty()) {
        Some(path) if path.exists() => format!("{}: no problems\n", path.display()),
        Some(path) => format!("{} does not exist, so the defaults apply\n", path.display()),
        None => String::new(),
    };
    (verdict, problems)
}

fn import(file: &Path) -> anyhow::Result<(String, Vec<Problem>)> {
    anyhow::ensure!(
        !file.extension().is_some_and(|extension| extension == "yml" || extension == "yaml"),
        "{} is YAML; `alacritty migrate` converts it to the TOML that this reads",
        file.display()
    );
    let import = Import::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    for left_out in &import.left_out {
        writeln!(io::stderr(), "not carried over: {left_out}")?;
    }
    Ok((import.to_toml()?, import.problems))
}
