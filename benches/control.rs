//! Times scripting against a real headless terminal: `cargo bench --bench control`.

mod timing;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command as Process, Stdio};

use quadrat::control::{Command, Request, call};
use quadrat::grid::Size;
use timing::{median, report, time};

const QUADRAT: &str = env!("CARGO_BIN_EXE_quadrat");
/// 120 by 40 cells, and ten times as many.
const SIZES: [Size; 2] = [Size { columns: 120, rows: 40 }, Size { columns: 426, rows: 120 }];
const LINES: [usize; 2] = [100_000, 1_000_000];

struct Terminal {
    process: Child,
    socket: PathBuf,
}

impl Terminal {
    fn start(home: &Path, Size { columns, rows }: Size, arguments: &[&str]) -> Self {
        let socket = home.join(format!("socket-{rows}"));
        let mut command = Process::new(QUADRAT);
        command.env_clear().env("HOME", home).env("PATH", std::env::var_os("PATH").unwrap_or_default());
        command.current_dir(home).args([OsStr::new("--headless"), "--socket".as_ref(), socket.as_ref()]);
        command.args([format!("-owindow.columns={columns}"), format!("-owindow.rows={rows}")]);
        command.arg("-oscrollback.lines=1000000");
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

    fn screenshot(&self) {
        self.call(Command::Screenshot { file: PathBuf::new() });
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

fn write_log(home: &Path, lines: usize) {
    let text: String = (0..lines).map(|line| format!("{line:>7} {:-<60}\n", "a line of a log ")).collect();
    fs::write(home.join("log"), text).unwrap();
}

fn round_trips(home: &Path) {
    println!("A full screen of 120x40, and of 426x120");
    write_log(home, 200);
    let terminals = SIZES.map(|size| Terminal::start(home, size, &["-e", "cat", "log", "-"]));
    terminals.iter().for_each(|terminal| terminal.wait_for("199 a line"));
    let measure = |name, rounds, work: fn(&Terminal, usize)| {
        report(
            name,
            terminals.each_ref().map(|terminal| median(rounds, |round| time(|| work(terminal, round)))),
        );
    };
    measure("get-text", 1001, |terminal, _| terminal.get_text(false));
    measure("get-text, as a process", 101, |terminal, _| {
        let mut ctl = Process::new(QUADRAT);
        ctl.args(["ctl", "get-text", "--socket"]).arg(&terminal.socket).stdout(Stdio::null());
        assert!(ctl.status().unwrap().success());
    });
    measure("screenshot, the first", 1, |terminal, _| terminal.screenshot());
    measure("screenshot", 21, |terminal, _| terminal.screenshot());
    measure("send-text and wait-for its echo", 1001, |terminal, round| {
        terminal.call(Command::SendText { text: format!("line {round}\r") });
        terminal.wait_for(&format!("^line {round}$"));
    });
}

fn floods(home: &Path) {
    const NAMES: [&str; 6] = [
        "cat",
        "cat, recorded",
        "cat, under wait-for",
        "get-text --history",
        "replay to text",
        "replay to PNG",
    ];
    let start = |arguments: &[&str]| Terminal::start(home, SIZES[0], arguments);
    let replay = |format| {
        let mut replay = Process::new(QUADRAT);
        replay.env_clear().current_dir(home).args(["replay", "log.cast", "--format", format]);
        assert!(replay.stdout(Stdio::null()).status().unwrap().success());
    };
    println!("100,000 lines, and a million");
    let times = LINES.map(|lines| {
        write_log(home, lines);
        let plain = median(3, |_| time(|| start(&["-e", "cat", "log"]).finish()));
        let recorded = median(3, |_| time(|| start(&["--record", "log.cast", "-e", "cat", "log"]).finish()));
        let held = start(&["--hold", "-e", "cat", "log"]);
        let watched = time(|| held.wait_for(&format!("{} a line", lines - 1)));
        let history = median(3, |_| time(|| held.get_text(true)));
        let [text, png] = ["text", "png"].map(|format| median(3, |_| time(|| replay(format))));
        [plain, recorded, watched, history, text, png]
    });
    NAMES.iter().enumerate().for_each(|(index, name)| report(name, times.map(|times| times[index])));
}

fn start_up(home: &Path) {
    fs::create_dir_all(home.join(".local/share/fish/generated_completions")).unwrap();
    fs::create_dir_all(home.join(".config/fish")).unwrap();
    fs::write(home.join(".config/fish/config.fish"), "function fish_prompt; echo 'ready> '; end").unwrap();
    [".bashrc", ".zshrc"].iter().for_each(|name| fs::write(home.join(name), "PS1='ready> '").unwrap());
    let until = |regex, arguments: &[&str]| {
        let start = || {
            let terminal = Terminal::start(home, SIZES[0], arguments);
            terminal.wait_for(regex);
            terminal
        };
        [median(41, |_| time(start))]
    };
    println!("From the start");
    report("to the first answer", until("", &["-e", "cat"]));
    for shell in ["bash", "zsh", "fish"] {
        for setting in ["shell.integration=false", "shell.integration=true"] {
            report(
                &format!("to the prompt of {shell}, {setting}"),
                until("ready>", &["-o", setting, "-e", shell]),
            );
        }
    }
}

fn main() {
    let home = tempfile::tempdir().unwrap();
    round_trips(home.path());
    floods(home.path());
    start_up(home.path());
}
