//! `quadrat bench`, with a real terminal on a real PTY where it needs one.

use std::sync::Arc;

use quadrat::grid::Size;
use quadrat::pty::{Child, Launch, Session};
use quadrat::term::{InputModes, Options, Terminal};
use serde_json::Value;

use super::{quadrat, run};
use crate::support::{QUADRAT, Sandbox, wait_until};

/// Runs a script in the sandbox, with the program as `$0`.
fn in_terminal(sandbox: &Sandbox, script: &str) -> Session {
    let launch = Launch {
        program: Some("sh".into()),
        arguments: ["-c", script, QUADRAT].map(Into::into).into(),
        directory: Some(sandbox.path("")),
        ..Launch::default()
    };
    let size = Size::new(80, 24);
    let terminal = Terminal::new(size, Options::default());
    Session::start(Child::spawn(&launch, size).unwrap(), terminal, Arc::new(|| {}), None).unwrap()
}

fn figures(json: &str, name: &str) -> Vec<f64> {
    let report: Value = serde_json::from_str(json).unwrap();
    report["results"].as_array().unwrap().iter().map(|row| row[name].as_f64().unwrap()).collect()
}

#[test]
fn the_engine_is_measured_on_workloads_and_on_whole_files() {
    let sandbox = Sandbox::new();
    let file = sandbox.write("mine.log", "12345678\n".repeat(10_000));
    let args = ["bench", "--engine", "--seconds=0.01", "--workload=log,video"];
    let (_, table, _) = run(&mut quadrat(&args));
    assert!(
        ["MB/s", "\nlog ", "\nvideo ", "\ngeometric mean "].iter().all(|part| table.contains(part)),
        "{table}"
    );

    let (_, json, _) = run(quadrat(&args).arg("--json").arg(file));
    let [bytes, seconds, speed, lines] =
        ["bytes", "seconds", "mb_per_second", "lines_per_second"].map(|name| figures(&json, name)[2]);
    assert_eq!(bytes % 100_000.0, 0.0, "each line gains a CR");
    assert!((speed * 1e6 * seconds - bytes).abs() < 1.0 && (lines * seconds * 10.0 - bytes).abs() < 1.0);
}

#[test]
fn a_file_that_cannot_be_used_is_named() {
    for (file, cause) in [("/nonexistent", "No such file"), ("/dev/null", "it is empty")] {
        let (succeeded, _, error) = run(&mut quadrat(&["bench", file]));
        assert!(!succeeded && error.contains(file) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_terminal_is_measured_even_with_a_file_that_asks_questions() {
    let sandbox = Sandbox::new();
    sandbox.write("asks", "\x1b[?1049h\x1b[?1003h\x1b[>1u\x1b[6n\x1b[c\x1b]0;cut short");
    let script =
        r#""$0" bench --json --seconds 0.05 --workload region asks >out; read -r line; echo "$line" >next"#;
    let session = in_terminal(&sandbox, script);
    let json = sandbox.wait_for_file("out", |text| text.ends_with("}\n"));
    assert!(matches!(figures(&json, "mb_per_second")[..], [first, second] if first > 0.0 && second > 0.0));
    session.write(b"typed\r");
    sandbox.expect_file("next", "typed\n");
    assert_eq!(session.lock().input_modes(), untouched_modes());
}

#[test]
fn control_c_restores_the_terminal() {
    let sandbox = Sandbox::new();
    let script = r#"trap : INT; stty -g >before; "$0" bench --seconds 600 --workload synchronized
                    status=$?; stty -g >after; echo $status >status; read -r _"#;
    let session = in_terminal(&sandbox, script);
    wait_until("the flood to start", || session.lock().grid().row(0).text().starts_with('╭'));
    session.interrupt(b"\x03");
    sandbox.expect_file("status", "130\n");
    assert_eq!(sandbox.read("after"), sandbox.read("before"));
    wait_until("a clear screen", || session.lock().grid().row(0).text().is_empty());
    assert_eq!(session.lock().input_modes(), untouched_modes());
}

fn untouched_modes() -> InputModes {
    Terminal::new(Size::new(1, 1), Options::default()).input_modes()
}
