//! `quadrat replay`, as users call it.

use std::process::{Command, Output};

use serde_json::{Value, json};

fn replay(name: &str, content: &str, args: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(name);
    std::fs::write(&file, content).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadrat"));
    command.env_clear().env("XDG_CONFIG_HOME", folder.path()).arg("replay").args(args);
    if name == "-" {
        command.stdin(std::fs::File::open(file).unwrap());
    } else {
        command.arg(file);
    }
    command.output().unwrap()
}

fn printed(name: &str, content: &str, args: &[&str]) -> String {
    let output = replay(name, content, args);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn state(name: &str, content: &str, args: &[&str]) -> Value {
    serde_json::from_str(&printed(name, content, &[args, &["--format", "json"]].concat())).unwrap()
}

#[test]
fn text_is_the_screen_after_the_history() {
    assert_eq!(printed("-", "a\nb\nc", &["--size", "9x2"]), "b\nc\n");
    assert_eq!(printed("log", "a\nb\nc", &["--size", "9x2", "--raw", "--history"]), "a\n b\n  c\n");
    assert_eq!(
        printed("log", "a\nb\nc", &["--size", "9x1", "--history", "-o", "scrollback.lines=1"]),
        "b\nc\n"
    );
    assert_eq!(printed("-", "", &[]), "\n".repeat(24));
}

#[test]
fn json_has_the_whole_state() {
    let output = "old\n\x1b]2;hi\x07a\x1b[1;38;2;0;0;255m中\x1b[m \x1b[6n";
    let expected = json!({
        "columns": 9, "rows": 1, "cursor": { "row": 1, "column": 5 }, "screen": ["a中"], "history": ["old"],
        "title": "hi", "replies": "\x1b[1;5R", "alternate_screen": false,
        "spans": [{ "row": 1, "column": 2, "width": 2, "text": "中", "foreground": "#0000ff", "bold": true }],
    });
    assert_eq!(state("-", output, &["--size", "9x1"]), expected);
}

#[test]
fn asciicasts_bring_their_sizes() {
    let events = "[0.1, \"o\", \"ABCDEFG\\nH\"]\n[0.2, \"i\", \"x\"]\n[0.3, \"r\", \"10x2\"]\n";
    let v2 = format!("{{\"version\": 2, \"width\": 5, \"height\": 3}}\n{events}");
    let v3 = format!(
        "{{\"version\": 3, \"term\": {{\"cols\": 5, \"rows\": 3}}}}\n# note\n{events}[0, \"x\", \"0\"]"
    );
    let resaved = format!("\u{feff}{}\r\n", v2.replace('\n', "\r\n"));
    for (name, content) in [("a.cast", &v2), ("a.cast", &v3), ("A.CAST", &resaved)] {
        assert_eq!(printed(name, content, &[]), "ABCDEFG\n  H\n", "{content}");
    }
    assert_eq!(state("a.cast", &v2, &["--size", "20x4"])["columns"], 20);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let header = "{\"version\": 2, \"width\": 5, \"height\": 3}\n";
    for (content, args, cause) in [
        ("", &[][..], "no asciicast header"),
        ("{\"version\": 1}", &[], "v1 is not supported"),
        ("{\"version\": 2, \"width\": 99999, \"height\": 3}", &[], "line 1: a size is"),
        (&format!("{header}[0, \"o\", \"cut"), &[], "line 2: not an asciicast event"),
        (header, &["--size", "0x5"], "a size is"),
        (header, &["--output", "/nonexistent/out"], "cannot write /nonexistent/out"),
        (header, &["--output", "/dev/full", "--format", "json"], "cannot write /dev/full: No space left"),
    ] {
        let output = replay("a.cast", content, args);
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}
