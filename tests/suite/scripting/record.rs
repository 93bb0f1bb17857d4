//! `--record`, and the two players of what it saves.

use std::os::unix::fs::PermissionsExt;

use super::{Headless, failure};
use crate::support::{QUADRAT, Sandbox};

/// Each event's code and data. Times must not go backwards.
fn events(cast: &str) -> Vec<(String, String)> {
    let events: Vec<(f64, String, String)> =
        cast.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(events.is_sorted_by_key(|(time, ..)| *time));
    events.into_iter().map(|(_, code, data)| (code, data)).collect()
}

pub fn output(cast: &str) -> String {
    events(cast).into_iter().filter(|(code, _)| code == "o").map(|(_, data)| data).collect()
}

#[test]
fn a_recording_is_private_and_plays_as_it_was_seen() {
    let sandbox = Sandbox::new();
    let path = sandbox.write("out.cast", "an older and much longer recording\n".repeat(100));
    let script = r#"stty -echo; printf 'half \346\227'; read x; printf '\245 "\\ \377\n%070d end'; exec cat"#;
    let terminal = Headless::start(&sandbox, &["--record", "out.cast", "-e", "sh", "-c", script]);
    terminal.wait_for("half");
    terminal.ctl(&["resize", "40x10"]);
    terminal.ctl(&["send-text", "secret\r"]);
    terminal.wait_for("end");
    let screen = terminal.ctl(&["get-text"]);
    terminal.ctl(&["quit"]);

    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let (cast, printed) = (sandbox.read("out.cast"), format!("half 日 \"\\ \u{fffd}\r\n{:070} end", 0));
    assert!(cast.starts_with(r#"{"version":2,"width":60,"height":20,"#), "{cast}");
    assert_eq!(events(&cast)[..2], [("o".into(), "half ".into()), ("r".into(), "40x10".into())]);
    assert_eq!(output(&cast), printed);
    let replayed = sandbox.command(QUADRAT).args(["replay", "out.cast"]).output().unwrap();
    assert_eq!(String::from_utf8(replayed.stdout).unwrap(), screen);

    let player = Headless::start(&sandbox, &["--hold", "-e", "asciinema", "play", "-i", "0.01", "out.cast"]);
    player.wait_for("half 日 \"\\\\ \u{fffd}\n0{70} end");
}

#[test]
fn a_flood_is_recorded_whole() {
    let sandbox = Sandbox::new();
    let mut command = Headless::command(&sandbox, &["--record", "out.cast", "-e", "seq", "100000"]);
    assert!(command.status().unwrap().success());
    assert_eq!(sandbox.path("out.cast").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(
        output(&sandbox.read("out.cast")) == (1..=100_000).map(|n| format!("{n}\r\n")).collect::<String>()
    );
}

#[test]
fn a_full_disk_ends_the_recording_clearly_and_not_the_program() {
    let sandbox = Sandbox::new();
    let refusal = failure(&mut Headless::command(&sandbox, &["--record", "missing/out.cast", "-e", "true"]));
    assert!(refusal.contains("cannot record to missing/out.cast"), "{refusal}");
    assert!(!sandbox.path("socket").exists());

    // A limit on the size of files fails a write part of the way, as a full disk does.
    let script =
        r#"ulimit -f 100; exec "$0" --headless --record out.cast -e sh -c 'seq 200000; : >finished'"#;
    let message = failure(sandbox.command("sh").args(["-c", script, QUADRAT]));
    assert!(message.contains("stopped recording to out.cast: File too large"), "{message}");
    assert!(sandbox.path("finished").exists());
    let numbers: String = (1..=200_000).map(|number| format!("{number}\r\n")).collect();
    let cast = sandbox.read("out.cast");
    assert!(cast.ends_with('\n') && numbers.starts_with(&output(&cast)));
}
