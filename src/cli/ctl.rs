//! `quadrat ctl`: drives a running terminal through its socket.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::config::Source;
use crate::control::{self, Command, Request};

#[derive(clap::Args)]
pub struct Args {
    /// The terminal's socket [default: $QUADRAT_SOCKET, or else the setting control.socket]
    #[arg(long, global = true, value_name = "PATH")]
    socket: Option<PathBuf>,
    #[command(flatten)]
    request: Request,
}

pub fn run(Args { socket, request }: Args) -> Result<ExitCode> {
    let inherited = || env::var_os("QUADRAT_SOCKET").filter(|path| !path.is_empty()).map(PathBuf::from);
    let socket = socket.or_else(inherited).or_else(|| Source::default().load().config.control.socket);
    let socket = socket.context("no socket: start quadrat with --socket PATH, and give ctl the same")?;
    let bytes = control::call(&socket, &request)?;
    match &request.command {
        Command::Screenshot { file } if file != Path::new("-") => {
            fs::write(file, bytes).with_context(|| format!("cannot write {}", file.display()))?;
        }
        _ => {
            let mut out = io::stdout().lock();
            out.write_all(&bytes)?;
            out.flush()?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
