//! Waiting, and processes that end with the test.

use std::os::unix::fs::FileExt;
use std::process::{Child, Command, ExitStatus, Output};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

/// Long enough for a loaded machine; only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// Polls until `probe` gives a value, or gives up after [`PATIENCE`].
pub fn poll<T>(mut probe: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match probe() {
            None if start.elapsed() < PATIENCE => sleep(Duration::from_millis(2) + start.elapsed() / 20),
            outcome => return outcome,
        }
    }
}

#[track_caller]
pub fn wait_for<T>(what: &str, probe: impl FnMut() -> Option<T>) -> T {
    let Some(value) = poll(probe) else { panic!("gave up waiting for {what}") };
    value
}

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    wait_for(what, || condition().then_some(()));
}

/// Like [`Command::output`], but fails rather than wait for ever.
#[track_caller]
pub fn finish(command: &mut Command) -> Output {
    let files = [(); 2].map(|()| tempfile::tempfile().unwrap());
    command.stdout(files[0].try_clone().unwrap()).stderr(files[1].try_clone().unwrap());
    let mut process = Running::spawn(command);
    let status = wait_for(&format!("the end of {command:?}"), || process.0.try_wait().unwrap());
    let [stdout, stderr] = files.map(|file| {
        let mut bytes = vec![0; file.metadata().unwrap().len() as usize];
        file.read_exact_at(&mut bytes, 0).unwrap();
        bytes
    });
    Output { status, stdout, stderr }
}

/// Runs a tool, which must succeed, and returns what it printed.
#[track_caller]
pub fn output_of(command: &mut Command) -> Vec<u8> {
    let output = finish(command);
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// A process that is stopped and reaped when dropped.
pub struct Running(pub Child);

impl Running {
    #[track_caller]
    pub fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")))
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn is_running(&mut self) -> bool {
        self.0.try_wait().unwrap().is_none()
    }

    pub fn signal(&mut self, signal: Signal) {
        if self.is_running() {
            kill_process(Pid::from_child(&self.0), signal).unwrap();
        }
    }

    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        wait_for("the process to end", || self.0.try_wait().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Asked first, so that servers remove their sockets.
        self.signal(Signal::TERM);
        if poll(|| self.0.try_wait().unwrap()).is_none() {
            self.signal(Signal::KILL);
            self.0.wait().unwrap();
        }
    }
}
