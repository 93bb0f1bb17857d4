//! The commands that need no window: `config`, `themes`, `bench` and those for installing.

mod bench;
mod commands;
mod doctor;
mod install;
mod watch;

use std::process::Command;

/// The program, with no configuration file of the user's.
fn quadrat(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadrat"));
    command.args(args).env("XDG_CONFIG_HOME", "/nonexistent");
    command
}

/// Whether a command succeeded, its output, and its standard error.
fn run(command: &mut Command) -> (bool, String, String) {
    let output = command.output().unwrap();
    (
        output.status.success(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}
