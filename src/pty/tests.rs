//! Sessions with real programs on real pseudo-terminals.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tempfile::TempDir;

use super::*;
use crate::grid::Size;
use crate::term::{Options, Terminal};

const SIZE: Size = Size { columns: 80, rows: 24 };
/// Leaves input exactly as it was sent, and says so.
const RAW: &str = "stty raw -echo; printf ready;";

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting");
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[derive(Clone, Default)]
struct Transcript(Arc<Mutex<Vec<u8>>>);

impl Tap for Transcript {
    fn output(&mut self, bytes: &[u8]) {
        self.0.lock().extend(bytes);
    }

    fn resize(&mut self, size: Size) {
        self.output(format!("<{}x{}>", size.columns, size.rows).as_bytes());
    }
}

/// A shell script in a directory of its own.
struct Script {
    session: Session,
    transcript: Transcript,
    wakes: Arc<AtomicUsize>,
    directory: TempDir,
}

impl Script {
    fn start(script: &str) -> Self {
        let arguments = vec!["-c".into(), script.into()];
        Self::launch(Launch { program: Some("sh".into()), arguments, ..Launch::default() })
    }

    fn launch(launch: Launch) -> Self {
        let (directory, transcript) = (TempDir::new().unwrap(), Transcript::default());
        let child =
            Child::spawn(&Launch { directory: Some(directory.path().into()), ..launch }, SIZE).unwrap();
        let wakes = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&wakes);
        let waker = Arc::new(move || _ = counter.fetch_add(1, Ordering::SeqCst));
        let terminal = Terminal::new(SIZE, Options::default());
        let session = Session::start(child, terminal, waker, Some(Box::new(transcript.clone()))).unwrap();
        Self { session, transcript, wakes, directory }
    }

    fn output(&self) -> String {
        String::from_utf8_lossy(&self.transcript.0.lock()).into_owned()
    }

    #[track_caller]
    fn wait_for(&self, text: &str) {
        wait_until(|| self.output().contains(text));
    }

    #[track_caller]
    fn finish(&self) -> u8 {
        wait_until(|| self.session.exit_code().is_some());
        self.session.exit_code().unwrap()
    }

    fn file(&self, name: &str) -> Vec<u8> {
        fs::read(self.directory.path().join(name)).unwrap_or_default()
    }

    /// Lets a script get past [`Self::GATE`].
    fn open_gate(&self) {
        fs::write(self.directory.path().join("gate"), "").unwrap();
    }

    const GATE: &str = "until [ -e gate ]; do sleep 0.01; done;";
}

#[test]
fn the_exit_code_comes_after_all_the_output() {
    for _ in 0..10 {
        let script = Script::start(r"head -c 100000 /dev/zero; printf '\033]2;last\007'; exit 7");
        assert_eq!(script.finish(), 7);
        assert_eq!(script.output().len(), 100_009);
        assert_eq!(script.session.lock().title(), "last");
    }
}

#[test]
fn a_killed_child_gives_128_plus_the_signal() {
    assert_eq!(Script::start("kill -KILL $$").finish(), 137);
}

#[test]
fn a_background_job_does_not_hide_the_end() {
    for job in ["cat", "yes"] {
        assert_eq!(Script::start(&format!("trap '' HUP; {job} </dev/tty & sleep 0.05; exit 3")).finish(), 3);
    }
}

#[test]
fn a_child_may_close_its_terminal_and_open_it_again() {
    let script = Script::start("exec <&- >&- 2>&-; sleep 0.05; echo back >/dev/tty");
    assert_eq!((script.finish(), script.output().as_str()), (0, "back\r\n"));
}

#[test]
fn a_failed_start_names_its_cause() {
    let folder = TempDir::new().unwrap();
    let orphan = folder.path().join("orphan");
    let make = format!("echo '#!/no/such/interpreter' >{0}; chmod +x {0}", orphan.display());
    assert_eq!(Script::start(&make).finish(), 0);
    let failure = |program: &Path, directory: &Path| {
        let launch =
            Launch { program: Some(program.into()), directory: Some(directory.into()), ..Launch::default() };
        Child::spawn(&launch, SIZE).err().unwrap().to_string()
    };
    for program in [Path::new("no-such-program"), &orphan, folder.path()] {
        assert!(failure(program, folder.path()).starts_with(&format!("cannot run {}: ", program.display())));
    }
    for directory in [Path::new("/no/such/directory"), &orphan] {
        assert!(
            failure("sh".as_ref(), directory)
                .starts_with(&format!("cannot start in {}: ", directory.display()))
        );
    }
}

#[test]
fn a_login_shell_has_a_dash_and_configured_variables_win() {
    let script = Script::launch(Launch {
        program: Some("/bin/sh".into()),
        arguments: vec!["-c".into(), "echo $0 $TERM $COLORTERM".into()],
        login: true,
        integration: false,
        environment: vec![("TERM".into(), "vt100".into()), ("HOME".into(), "/nonexistent".into())],
        directory: None,
    });
    script.wait_for("-sh vt100 truecolor");
}

#[test]
fn erasing_removes_a_whole_character() {
    let script = Script::start("head -n 1 >line");
    script.session.write("a漢\x7fb\r".as_bytes());
    script.finish();
    assert_eq!(script.file("line"), b"ab\n");
}

#[test]
fn closing_hangs_up_types_nothing_and_leaves_no_zombie() {
    let script = Script::start("trap 'echo >hung-up' HUP; printf ready; cat >typed; echo >done");
    script.wait_for("ready");
    script.session.write(b"rm -r half-typed");
    script.wait_for("half-typed");
    let process = format!("/proc/{}", script.session.shared.child.id);
    let Script { session, directory, .. } = script;
    drop(session);
    wait_until(|| !Path::new(&process).exists());
    assert!(directory.path().join("hung-up").exists());
    assert_eq!(fs::read(directory.path().join("typed")).unwrap(), b"");
}

#[test]
fn queries_are_answered_with_no_one_watching() {
    let script = Script::start(r"stty raw -echo; printf 'abc\033[6n'; head -c 6 >reply");
    script.finish();
    assert_eq!(script.file("reply"), b"\x1b[1;4R");
}

#[test]
fn only_one_wake_up_is_ever_pending() {
    let script = Script::start("seq 20000; read line; echo more");
    script.wait_for("20000");
    wait_until(|| script.wakes.load(Ordering::SeqCst) > 0);
    assert_eq!(script.wakes.load(Ordering::SeqCst), 1);
    assert!(script.session.take_wake());
    script.session.write(b"\r");
    script.finish();
    wait_until(|| script.wakes.load(Ordering::SeqCst) == 2);
}

#[test]
fn a_large_paste_arrives_whole_with_replies_and_keys_after_it() {
    let text = b"0123456789".repeat(1_000_000);
    let expected = [b"\x1b[200~", &text[..], b"\x1b[201~k\x1b[0n"].concat();
    let script =
        Script::start(&format!(r"{RAW} {} printf '\033[5n'; head -c {} >got", Script::GATE, expected.len()));
    script.wait_for("ready");
    script.session.paste(text, true).unwrap();
    script.session.write(b"k");
    script.open_gate();
    script.finish();
    assert!(script.file("got") == expected);
}

#[test]
fn an_interrupt_drops_the_rest_of_a_paste_and_closes_the_bracket() {
    let script = Script::start(&format!("{RAW} {} cat >got", Script::GATE));
    script.wait_for("ready");
    script.session.paste(vec![b'x'; 5_000_000], true).unwrap();
    script.session.interrupt(b"\x03");
    script.open_gate();
    wait_until(|| script.file("got").ends_with(b"x\x1b[201~\x03"));
    assert!(script.file("got").len() < 200_000);
}

#[test]
fn an_interrupt_reaches_programs_that_flood_or_do_not_read() {
    for program in ["yes", "sleep 600", r#"yes "$(printf '\033[6n')""#] {
        let script = Script::start(&format!("stty -echo; printf ready; exec {program}"));
        script.wait_for("ready");
        script.session.paste(b"line\r".repeat(200_000), false).unwrap();
        script.session.interrupt(b"\x03");
        assert_eq!(script.finish(), 130, "{program}");
    }
}

#[test]
fn a_resize_reaches_the_child_and_the_tap_once() {
    let script = Script::start("trap 'stty size; exit' WINCH; printf ready; while :; do sleep 0.01; done");
    script.wait_for("ready");
    for _ in 0..2 {
        script.session.resize(Size { columns: 50, rows: 10 }, 8, 16);
    }
    script.finish();
    assert_eq!(script.output(), "ready<50x10>10 50\r\n");
    let told = rustix::termios::tcgetwinsize(&script.session.shared.child.master).unwrap();
    assert_eq!((told.ws_xpixel, told.ws_ypixel), (400, 160));
}

#[test]
fn the_foreground_is_the_job_with_the_keyboard() {
    let script = Script::start("set -m; printf ready; read line; cd /; sleep 600; exit");
    script.wait_for("ready");
    let shell = script.session.foreground().unwrap();
    let directory = script.directory.path().canonicalize().ok();
    assert_eq!((shell.name.as_str(), shell.is_child, shell.directory), ("sh", true, directory));

    script.session.write(b"\r");
    wait_until(|| script.session.foreground().unwrap().name == "sleep");
    let job = script.session.foreground().unwrap();
    assert_eq!((job.is_child, job.directory), (false, Some("/".into())));
}

#[test]
fn a_pipeline_stays_in_the_foreground_after_its_first_program_ends() {
    let script = Script::start("set -m; true | sleep 600; exit");
    wait_until(|| script.session.foreground().unwrap().name == "sleep");
}

#[test]
fn a_panic_costs_neither_this_program_nor_another() {
    let scripts = [(); 2].map(|()| Script::start(r"printf '\033]2;a\007'; read line; printf '\033]2;b\007'"));
    scripts.iter().for_each(|script| script.wait_for("a"));
    let shared = &scripts[0].session.shared;
    shared.contain(&mut shared.screen.lock(), |_| panic!("a fault in the parser"));

    assert_eq!(scripts.each_ref().map(|script| script.session.take_fault()), [true, false]);
    assert_eq!(scripts.each_ref().map(|script| script.session.lock().title() == "a"), [false, true]);
    for script in &scripts {
        script.session.write(b"\r");
        assert_eq!(script.finish(), 0);
        assert_eq!(script.session.lock().title(), "b");
    }
}
