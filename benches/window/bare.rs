//! A terminal that parses and draws nothing, which shows what the kernel's PTY can carry.

use std::ffi::OsString;
use std::io::{Read, Write};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::terminals::{COLUMNS, ROWS};

const QUESTION: &[u8] = b"\x1b[6n";

/// Reads all that `command` writes, and answers when that ends in a request for the cursor's position.
pub fn run(command: Vec<OsString>) -> anyhow::Result<()> {
    let pty = native_pty_system().openpty(PtySize { cols: COLUMNS, rows: ROWS, ..PtySize::default() })?;
    let mut command = CommandBuilder::from_argv(command);
    command.cwd(std::env::current_dir()?);
    pty.slave.spawn_command(command)?;
    drop(pty.slave);
    let (mut output, mut input) = (pty.master.try_clone_reader()?, pty.master.take_writer()?);
    let (mut buffer, mut tail) = (vec![0; 64 << 10], Vec::<u8>::new());
    while let Ok(count @ 1..) = output.read(&mut buffer) {
        tail.extend(&buffer[count.saturating_sub(QUESTION.len())..count]);
        tail.drain(..tail.len().saturating_sub(QUESTION.len()));
        if tail == QUESTION {
            input.write_all(b"\x1b[1;1R")?;
        }
    }
    Ok(())
}
