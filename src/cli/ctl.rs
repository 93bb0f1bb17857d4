//! `quadrat ctl`: drives a running terminal through its socket.

use std::env;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::output::write_to;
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
    let file = if let Command::Screenshot { file } = &request.command { Some(file.as_path()) } else { None };
    write_to(file, |out| out.write_all(&bytes))?;
    Ok(ExitCode::SUCCESS)
}
