//! Times scripting against a real headless terminal: `cargo bench --bench control`.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command as Process, Stdio};
use std::time::Instant;

use quadrat::control::{Command, Request, call};

const QUADRAT: &str = env!("CARGO_BIN_EXE_quadrat");

struct Terminal {
    process: Child,
    socket: PathBuf,
}

impl Terminal {
    fn start(home: &Path, arguments: &[&str]) -> Self {
        let socket = home.join("socket");
        let mut command = Process::new(QUADRAT);
        command.env_clear().env("HOME", home).env("PATH", std::env::var_os("PATH").unwrap_or_default());
        command.current_dir(home).args([OsStr::new("--headless"), "--socket".as_ref(), socket.as_ref()]);
        command.args(["-o", "window.columns=120", "-o", "window.rows=40", "-o", "scrollback.lines=1000000"]);
        Self { process: command.args(arguments).spawn().unwrap(), socket }
    }

    /// Waits for the program to end by itself.
    fn finish(mut self) {
        assert!(self.process.wait().unwrap().success());
    }

    fn call(&self, command: Command) -> Vec<u8> {
        call(&self.socket, &Request { pane: None, command }).unwrap()
    }

    fn wait_for(&self, regex: &str) {
        self.call(Command::WaitFor { regex: regex.into(), timeout: 60.0 });
    }

    fn get_text(&self, history: bool) {
        self.call(Command::GetText { history, last_output: false, json: false });
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.process.try_wait().unwrap().is_none() {
            self.call(Command::Quit);
        }
        self.process.wait().unwrap();
    }
}

/// Prints the median of `rounds` runs. What `work` returns is dropped outside the timing.
fn time<T>(name: &str, rounds: usize, mut work: impl FnMut(usize) -> T) {
    let mut times: Vec<_> = (0..rounds)
        .map(|round| {
            let start = Instant::now();
            let _kept = work(round);
            start.elapsed()
        })
        .collect();
    times.sort();
    println!("{name:<48} {:>9.3} ms", times[rounds / 2].as_secs_f64() * 1e3);
}

fn round_trips(home: &Path) {
    time("start to first answer", 21, |_| {
        let terminal = Terminal::start(home, &["-e", "cat"]);
        terminal.wait_for("");
        terminal
    });
    let terminal = Terminal::start(home, &["-e", "cat"]);
    time("send-text and wait-for its echo", 1001, |round| {
        terminal.call(Command::SendText { text: format!("line {round}\r") });
        terminal.wait_for(&format!("^line {round}$"));
    });
    time("get-text", 1001, |_| terminal.get_text(false));
    time("get-text, as a process", 101, |_| {
        let mut ctl = Process::new(QUADRAT);
        ctl.args(["ctl", "get-text", "--socket"]).arg(&terminal.socket).stdout(Stdio::null());
        assert!(ctl.status().unwrap().success());
    });
    time("screenshot, the first", 1, |_| terminal.call(Command::Screenshot { file: PathBuf::new() }));
    time("screenshot", 21, |_| terminal.call(Command::Screenshot { file: PathBuf::new() }));
}

fn floods(home: &Path) {
    for lines in [100_000, 1_000_000] {
        let text: String =
            (0..lines).map(|line| format!("{line:>7} {:-<60}\n", "a line of a log ")).collect();
        fs::write(home.join("log"), text).unwrap();
        time(&format!("{lines} lines"), 3, |_| Terminal::start(home, &["-e", "cat", "log"]).finish());
        let recorded = ["--record", "log.cast", "-e", "cat", "log"];
        time(&format!("{lines} lines, recorded"), 3, |_| Terminal::start(home, &recorded).finish());
        let mut last = None;
        time(&format!("{lines} lines, under wait-for"), 1, |_| {
            let terminal = last.insert(Terminal::start(home, &["--hold", "-e", "cat", "log"]));
            terminal.wait_for(&format!("{} a line", lines - 1));
        });
        time(&format!("{lines} lines, get-text --history"), 3, |_| last.as_ref().unwrap().get_text(true));
    }
}

fn shells(home: &Path) {
    fs::create_dir_all(home.join(".local/share/fish/generated_completions")).unwrap();
    fs::create_dir_all(home.join(".config/fish")).unwrap();
    fs::write(home.join(".config/fish/config.fish"), "function fish_prompt; echo 'ready> '; end").unwrap();
    [".bashrc", ".zshrc"].iter().for_each(|name| fs::write(home.join(name), "PS1='ready> '").unwrap());
    for shell in ["bash", "zsh", "fish"] {
        for setting in ["shell.integration=false", "shell.integration=true"] {
            time(&format!("start to prompt, {shell}, {setting}"), 41, |_| {
                let terminal = Terminal::start(home, &["-o", setting, "-e", shell]);
                terminal.wait_for("ready>");
                terminal
            });
        }
    }
}

fn main() {
    let home = tempfile::tempdir().unwrap();
    round_trips(home.path());
    floods(home.path());
    shells(home.path());
}
