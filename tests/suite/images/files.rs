//! Transfer by file and by shared memory.

use std::path::Path;

use quadrat::term::{Event, Options, Terminal};
use rustix::fs::{CWD, Mode};
use rustix::shm;

use super::{CELL, answers, base64, command, png, rgba, terminal, terminal_with, view};
use crate::support::{QUADRAT, Sandbox};

fn trusting() -> Terminal {
    terminal_with(Options { local_image_files: true, ..Options::default() }, "")
}

fn naming(keys: &str, path: impl AsRef<Path>) -> String {
    command(&format!("i=1,{keys};{}", base64(path.as_ref().as_os_str().as_encoded_bytes())))
}

#[test]
fn by_default_nothing_is_learnt_read_or_deleted() {
    let sandbox = Sandbox::new();
    let file = sandbox.write("tty-graphics-protocol.png", png("R", CELL));
    let mut terminal = terminal("");
    let refusal = answers(&mut terminal, &naming("a=q,f=100,t=t", sandbox.path("missing")));
    assert!(refusal.contains("EBADF"));
    assert_eq!(answers(&mut terminal, &naming("a=q,f=100,t=t", &file)), refusal);
    assert_eq!(terminal.take_events(), []);

    assert_eq!(answers(&mut terminal, &naming("a=T,f=100,t=t", &file)), refusal);
    assert!(
        matches!(terminal.take_events()[..], [Event::Notice(notice)] if notice.contains("images.local_files"))
    );
    assert!(view(&terminal).is_empty() && file.exists());
}

#[test]
fn replay_never_reads_files() {
    let sandbox = Sandbox::new();
    let recording = sandbox.write("log", naming("a=T,f=100,t=f", sandbox.write("red.png", png("R", CELL))));
    let arguments = ["replay", "--format=json", "-o", "images.local_files=true"];
    let output = sandbox.command(QUADRAT).args(arguments).arg(recording).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("EBADF"));
}

#[test]
fn only_a_temporary_file_with_the_agreed_name_is_deleted() {
    let sandbox = Sandbox::new();
    let elsewhere = tempfile::tempdir_in("/var/tmp").unwrap();
    for (medium, file, stays) in [
        ('f', sandbox.path("tty-graphics-protocol-1"), true),
        ('t', sandbox.path("tty-graphics-protocol-2"), false),
        ('t', sandbox.path("holiday.png"), true),
        ('t', elsewhere.path().join("tty-graphics-protocol-3"), true),
    ] {
        std::fs::write(&file, png("RG", CELL)).unwrap();
        let mut terminal = trusting();
        terminal.feed(naming(&format!("a=T,f=100,t={medium}"), &file).as_bytes());
        assert_eq!((view(&terminal).as_str(), file.exists()), ("RG", stays), "{file:?}");
    }
    let link = sandbox.path("tty-graphics-protocol-link");
    std::os::unix::fs::symlink(sandbox.path("holiday.png"), &link).unwrap();
    assert_eq!(answers(&mut trusting(), &naming("f=100,t=t", &link)), command("i=1;OK"));
    assert!(sandbox.path("holiday.png").exists());
}

#[test]
fn shared_memory_is_read_in_part_and_unlinked() {
    let name = format!("/quadrat-test-{}", std::process::id());
    let object = shm::open(&name, shm::OFlags::CREATE | shm::OFlags::RDWR, Mode::RWXU).unwrap();
    rustix::io::write(object, &rgba("R|G|B", CELL).0).unwrap();
    let mut terminal = trusting();
    terminal.feed(naming("a=T,s=2,v=6,t=s,O=48", &name).as_bytes());
    assert_eq!((shm::unlink(&name), view(&terminal).as_str()), (Err(rustix::io::Errno::NOENT), "G"));
}

#[test]
fn every_failure_gets_one_answer_at_once() {
    let sandbox = Sandbox::new();
    rustix::fs::mkfifoat(CWD, sandbox.path("fifo"), Mode::RWXU).unwrap();
    std::os::unix::fs::symlink("loop", sandbox.path("loop")).unwrap();
    sandbox.write("short", "x");
    let refusal = answers(&mut terminal(""), &naming("s=1,v=1,t=f", "x"));
    for name in ["missing", "fifo", "loop", "short", ".", "/dev/zero", "/proc/self/status"] {
        assert_eq!(answers(&mut trusting(), &naming("s=1,v=1,t=f", sandbox.path(name))), refusal, "{name}");
    }
}
