//! What is measured, all from outside the terminal's process.

use std::io::IoSlice;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};
use std::{env, fs};

use x11rb::connection::{Connection, RequestConnection};

use crate::support::{Desktop, Image, PATIENCE, RED, Running, wait_for, wait_until};
use crate::terminals::Terminal;

const USUAL_HISTORY: usize = 10_000;
const FULL_HISTORY: usize = 100_000;
/// Lets a new window finish what it does in the background.
const SETTLE: Duration = Duration::from_millis(500);
/// Linux's input code for the key A.
const KEY: u8 = 30;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Measure {
    Flood,
    Replies,
    Latency,
    Startup,
    Memory,
}

pub type Figures = Vec<(String, f64)>;

/// One terminal on one display.
pub struct Rig<'a> {
    pub desktop: &'a Desktop,
    pub terminal: Terminal,
}

impl Rig<'_> {
    pub fn flood(&self, name: &str, text: &[u8]) -> Figures {
        self.set_refresh_rate(60);
        let process = self.ready_to_pour(text, USUAL_HISTORY);
        // The bare PTY has no window, but is watched like one, since watching takes processor time too.
        let (left, top) = self.desktop.toplevels().first().map_or((0, 0), |window| window.origin);
        let strip = || self.desktop.server().capture((left, top + 200), (600, 20));
        let (cpu, mut frames, mut last) = (cpu_seconds(&process), 0.0, strip());
        let seconds = self.pour(|| {
            let seen = strip();
            frames += f64::from(std::mem::replace(&mut last, seen) != last);
        });
        let megabytes = text.len() as f64 / 1e6;
        let mut figures = vec![
            (format!("MB/s, {name}"), megabytes / seconds),
            (format!("CPU ms/MB, {name}"), (cpu_seconds(&process) - cpu) * 1000.0 / megabytes),
        ];
        figures.extend(self.in_window(|| vec![(format!("frames/s, {name}"), frames / seconds)]));
        figures
    }

    /// Figures that only a terminal with a window has.
    pub fn in_window(&self, measure: impl FnOnce() -> Figures) -> Figures {
        if self.terminal == Terminal::Pty { Figures::new() } else { measure() }
    }

    /// A program that waits for an answer after every ten lines.
    pub fn replies(&self, lines: &[&[u8]]) -> Figures {
        self.set_refresh_rate(60);
        let parts: Vec<_> = lines.chunks(10).take(2000).map(<[_]>::concat).collect();
        let _process = self.ready_to_pour(&parts.join(&0), USUAL_HISTORY);
        vec![("round trips/s".into(), parts.len() as f64 / self.pour(|| {}))]
    }

    /// From a key press to its echo on the screen, above a screenful of text.
    pub fn latency(&self, lines: &[&[u8]]) -> Figures {
        self.set_refresh_rate(1000);
        self.desktop.write("page", [&lines[..100].concat(), &b"\x1b[H\x1b[K"[..]].concat());
        let _process = self.shell("cat page; exec cat >/dev/null");
        let window = wait_for("a window", || self.desktop.toplevels().pop());
        self.desktop.server().focus(window.id);
        sleep(3 * SETTLE);
        let (left, top) = self.desktop.toplevels()[0].origin;
        let top_row = || self.desktop.server().capture((left, top + 8), (500, 4));
        let mut times: Vec<_> = (0..40)
            .map(|count| {
                // Uneven, so as not to fall in step with a timer.
                sleep(Duration::from_millis(50 + count % 7 * 3));
                let (before, start) = (top_row(), Instant::now());
                self.tap_key();
                milliseconds_until(start, || top_row() != before)
            })
            .collect();
        times.sort_by(f64::total_cmp);
        vec![("key to pixel ms, median".into(), times[20]), ("key to pixel ms, p95".into(), times[37])]
    }

    /// From starting the terminal to its program's first output on the screen.
    pub fn startup(&self) -> Figures {
        self.set_refresh_rate(1000);
        let probe = || -> Image { self.desktop.server().capture((400, 400), (1, 1)) };
        let once = |_| {
            wait_until("the last window to go", || !probe().contains(RED));
            let start = Instant::now();
            let _process = self.shell(r"printf '\033[48;2;255;0;0m\033[2J'; exec cat");
            ("start-up ms".into(), milliseconds_until(start, || probe().contains(RED)))
        };
        (0..5).map(once).collect()
    }

    pub fn memory(&self, lines: &[&[u8]]) -> Figures {
        let text = lines.iter().cycle().take(FULL_HISTORY).copied().collect::<Vec<_>>().concat();
        let process = self.ready_to_pour(&text, FULL_HISTORY);
        let folder = Path::new("/proc").join(process.id().to_string());
        let megabytes = || status(&folder, &["RssAnon", "RssShmem"]) * 1024.0 / 1e6;
        let wake_ups = || -> f64 {
            let threads = fs::read_dir(folder.join("task")).unwrap().flatten();
            threads.map(|thread| status(&thread.path(), &["voluntary_ctxt_switches"])).sum()
        };
        let new = megabytes();
        self.pour(|| {});
        sleep(3 * SETTLE);
        let (full, before) = (megabytes(), wake_ups());
        sleep(Duration::from_secs(2));
        vec![
            ("memory MB, new window".into(), new),
            ("memory MB, 100,000 lines".into(), full),
            ("idle wake-ups/s".into(), (wake_ups() - before) / 2.0),
        ]
    }

    fn shell(&self, script: &str) -> Running {
        Running::spawn(self.terminal.command(self.desktop, USUAL_HISTORY).args(["sh", "-c", script]))
    }

    fn ready_to_pour(&self, text: &[u8], history: usize) -> Running {
        for name in ["ready", "go", "done"] {
            let _ = fs::remove_file(self.desktop.path(name));
        }
        let mut command = self.terminal.command(self.desktop, history);
        command.arg(env::current_exe().unwrap()).arg("--pour").arg(self.desktop.write("text", text));
        let process = Running::spawn(&mut command);
        self.desktop.wait_for_file("ready", |_| true);
        sleep(SETTLE);
        process
    }

    /// Returns the seconds that the writer took, calling `watch` about twice a refresh meanwhile.
    fn pour(&self, mut watch: impl FnMut()) -> f64 {
        self.desktop.write("go", "");
        let start = Instant::now();
        while !self.desktop.read("done").ends_with('\n') {
            assert!(start.elapsed() < 4 * PATIENCE, "{} did not finish", self.terminal.name());
            sleep(Duration::from_millis(8));
            watch();
        }
        self.desktop.read("done").trim().parse().unwrap()
    }

    /// Sway shows a frame only at a refresh, so times are measured at a rate that adds little to them.
    fn set_refresh_rate(&self, hertz: u32) {
        if self.desktop.is_wayland() {
            self.desktop.sway().message(&["--", &format!("output * mode --custom 1400x1000@{hertz}Hz")]);
        }
    }

    /// On X11 through XTEST directly, since starting xdotool would take longer than what is measured.
    fn tap_key(&self) {
        if self.desktop.is_wayland() {
            return self.desktop.keys("a");
        }
        let x11 = &self.desktop.xvfb().connection;
        let xtest = x11.extension_information("XTEST").unwrap().unwrap().major_opcode;
        for event in [x11rb::protocol::xproto::KEY_PRESS_EVENT, x11rb::protocol::xproto::KEY_RELEASE_EVENT] {
            let (fake_input, [low, high]) = (2, 9u16.to_ne_bytes());
            let mut request = [0; 36];
            request[..6].copy_from_slice(&[xtest, fake_input, low, high, event, KEY + 8]);
            x11.send_request_without_reply(&[IoSlice::new(&request)], Vec::new()).unwrap();
        }
        x11.flush().unwrap();
    }
}

fn milliseconds_until(start: Instant, mut condition: impl FnMut() -> bool) -> f64 {
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "the screen did not change");
        // Often enough to add little, and seldom enough to take little from the terminal.
        sleep(Duration::from_micros(100) + start.elapsed() / 50);
    }
    start.elapsed().as_secs_f64() * 1000.0
}

fn cpu_seconds(process: &Running) -> f64 {
    /// The unit of `/proc/PID/stat` on every architecture that Linux still supports.
    const TICKS_PER_SECOND: f64 = 100.0;
    let stat = fs::read_to_string(format!("/proc/{}/stat", process.id())).unwrap();
    let fields = stat.rsplit_once(')').unwrap().1.split_whitespace();
    fields.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / TICKS_PER_SECOND
}

/// The sum of some fields of a process's or a thread's `status`.
fn status(folder: &Path, keys: &[&str]) -> f64 {
    let text = fs::read_to_string(folder.join("status")).unwrap_or_default();
    let values = text.lines().filter_map(|line| line.split_once(':')).filter(|(key, _)| keys.contains(key));
    values.map(|(_, value)| value.split_whitespace().next().unwrap().parse::<f64>().unwrap()).sum()
}
