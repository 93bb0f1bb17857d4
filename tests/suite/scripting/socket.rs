//! The socket's life: when it exists, who may use it, and what it refuses.

use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::{UnixListener, UnixStream};

use rustix::process::Signal;

use super::{Headless, Remote, failure};
use crate::support::{QUADRAT, Running, Sandbox};

#[test]
fn there_is_none_unless_it_is_asked_for() {
    let mut sandbox = Sandbox::new();
    assert!(failure(sandbox.command(QUADRAT).args(["ctl", "list"])).contains("no socket"));
    sandbox.set_env("QUADRAT_SOCKET", sandbox.path("outer"));
    let script = r"stty raw; printf '\033[5n'; head -c 4; { ls -l /proc/$PPID/fd; env; } >found";
    assert!(
        sandbox.command(QUADRAT).args(["--headless", "-e", "sh", "-c", script]).status().unwrap().success()
    );
    let found = sandbox.read("found");
    assert!(found.contains("/dev/pts/") && !found.contains("QUADRAT_SOCKET"), "{found}");
    let own = |line: &&str| ![" 0 ->", " 1 ->", " 2 ->"].iter().any(|inherited| line.contains(inherited));
    assert!(!found.lines().filter(own).any(|line| line.contains("socket:")), "{found}");
}

#[test]
fn the_setting_makes_one_for_each_process() {
    let sandbox = Sandbox::new();
    sandbox.write_config("[control]\nsocket = '~/{pid}.sock'");
    let script = r#"echo "$QUADRAT_SOCKET" >found; "$0" ctl quit"#;
    let mut process =
        Running::spawn(sandbox.command(QUADRAT).args(["--headless", "-e", "sh", "-c", script, QUADRAT]));
    assert!(process.wait().success());
    assert_eq!(sandbox.read("found"), format!("{}/{}.sock\n", sandbox.path("").display(), process.id()));
}

#[test]
fn it_is_private_under_any_umask_and_goes_with_a_signal() {
    let sandbox = Sandbox::new();
    let script = r#"umask 0; exec "$0" --headless --socket socket -e cat"#;
    let mut process = Running::spawn(sandbox.command("sh").args(["-c", script, QUADRAT]));
    Remote(&sandbox).wait_for("");
    assert_eq!(sandbox.path("socket").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    process.signal(Signal::TERM);
    assert_eq!(process.wait().code(), Some(143));
    assert!(!sandbox.path("socket").exists());
    assert!(Remote(&sandbox).refusal(&["list"]).contains("no terminal listens on socket"));
}

#[test]
fn only_a_dead_socket_is_replaced_and_only_its_own_is_removed() {
    let sandbox = Sandbox::new();
    let (path, refusal) =
        (sandbox.path("socket"), || failure(&mut Headless::command(&sandbox, &["-e", "true"])));
    sandbox.write("socket", "precious");
    assert!(refusal().contains("it exists, and is not a socket"));
    assert_eq!(sandbox.read("socket"), "precious");

    fs::remove_file(&path).unwrap();
    let mut killed = Headless::script(&sandbox, "exec cat");
    assert!(refusal().contains("another program is listening"));
    killed.ctl(&["list"]);
    killed.process.signal(Signal::KILL);
    killed.process.wait();

    fs::rename(&path, sandbox.path("stale")).unwrap();
    symlink("stale", &path).unwrap();
    assert!(refusal().contains("is not a socket"));
    fs::rename(sandbox.path("stale"), &path).unwrap();
    let successor = Headless::script(&sandbox, "exec cat");

    fs::remove_file(&path).unwrap();
    let _other = UnixListener::bind(&path).unwrap();
    drop(successor);
    assert!(path.exists());
}

#[test]
fn bad_requests_are_refused_and_silent_clients_hold_up_nobody() {
    let sandbox = Sandbox::new();
    let terminal = Headless::script(&sandbox, "exec cat");
    let connect = || UnixStream::connect(sandbox.path("socket")).unwrap();
    let answer = |request: &[u8]| {
        let (mut stream, mut answer) = (connect(), Vec::new());
        // Both end in an error where the terminal has stopped reading.
        let _ = (stream.write_all(request), stream.read_to_end(&mut answer));
        String::from_utf8(answer).unwrap()
    };
    let mut silent = vec![connect()];
    assert!(answer(b"\xff nonsense\n").starts_with(r#"{"error":"not a request"#));
    assert!(answer(&vec![b' '; 10 << 20]).contains("longer than 1 MiB"));
    assert_eq!(answer(b"{\"command\":{\"send-text\":{\"text\":\"raw\"}}}\n"), "{\"bytes\":0}\n");
    terminal.wait_for("raw");

    silent.extend((0..128).map(|_| connect()));
    assert!(answer(b"").contains("128 commands are running already"));
}
