//! Each command of `quadrat ctl`, against a headless terminal.

use std::fs;
use std::process::Stdio;

use serde_json::json;

use super::{Headless, Remote};
use crate::support::{Image, Running, Sandbox, wait_until};

#[test]
fn keys_go_through_the_encoder_in_the_programs_modes() {
    let sandbox = Sandbox::new();
    let script =
        r"stty raw -echo; printf '\033[?1hready'; head -c 19 >legacy; printf '\033[>3u kitty'; cat >kitty";
    let terminal = Headless::script(&sandbox, script);
    terminal.wait_for("ready");
    assert!(terminal.refusal(&["send-keys", "a", "entr"]).contains("did you mean `enter`?"));
    terminal.ctl(&["send-keys", "enter", "ctrl+c", "up", "G", "É", "+", "alt+x", "space"]);
    terminal.ctl(&["send-text", "-\\né\n"]);
    terminal.ctl(&["send-keys", "-"]);
    sandbox.expect_file("legacy", "\r\x03\x1bOAGÉ+\x1bx -\\né\n-");
    terminal.wait_for("kitty");
    terminal.ctl(&["send-keys", "escape"]);
    sandbox.expect_file("kitty", "\x1b[27u\x1b[27;1:3u");
}

#[test]
fn wait_for_matches_the_screen_and_then_whatever_passes_it() {
    let sandbox = Sandbox::new();
    let long = "w".repeat(70);
    let script = format!("printf 'first\n{long}\n$ '; while read x; do seq 5000; done; echo last; exit 3");
    let mut terminal = Headless::script(&sandbox, &script);
    [r"^\$ $", r"^\$$", "^first\nw{70}$"].into_iter().for_each(|regex| terminal.wait_for(regex));
    terminal.ctl(&["wait-for", "first", "--timeout", "0"]);
    let timeout = terminal.refusal(&["wait-for", "absent", "--timeout", "0.05"]);
    assert!(timeout.contains("timed out after 0.05 s") && timeout.contains("\nfirst\n"), "{timeout}");
    assert!(terminal.refusal(&["wait-for", "(", "--timeout", "1"]).contains("unclosed group"));
    assert!(terminal.refusal(&["wait-for", "x", "--timeout", "nan"]).contains("a timeout is from 0"));

    let wait = |regex| {
        Running::spawn(terminal.command(&["wait-for", regex, "--timeout", "60"]).stderr(Stdio::null()))
    };
    let [mut passing, mut last, mut never] = ["^2500$", "^last$", "never"].map(wait);
    wait_until("three waits", || sleeping_clients(&terminal.process) == 3);
    wait_until("a line that scrolls past to be seen", || {
        terminal.ctl(&["send-keys", "enter"]);
        !passing.is_running()
    });
    assert!(passing.wait().success());
    terminal.ctl(&["send-keys", "ctrl+d"]);
    assert!(last.wait().success(), "the last output of a program counts");
    assert_eq!(never.wait().code(), Some(1));
    assert_eq!(terminal.process.wait().code(), Some(3));
}

/// The `status` of each of the process's threads.
fn threads(process: &Running) -> impl Iterator<Item = String> {
    let tasks = fs::read_dir(format!("/proc/{}/task", process.id())).unwrap();
    tasks.filter_map(|task| fs::read_to_string(task.ok()?.path().join("status")).ok())
}

fn sleeping_clients(process: &Running) -> usize {
    threads(process).filter(|status| status.contains("Name:\tclient") && status.contains("State:\tS")).count()
}

#[test]
fn a_waiting_terminal_does_not_wake() {
    let sandbox = Sandbox::new();
    let terminal = Headless::script(&sandbox, "echo ready; exec cat");
    terminal.wait_for("ready");
    let _waiting = Running::spawn(&mut terminal.command(&["wait-for", "never", "--timeout", "600"]));
    wait_until("the wait", || sleeping_clients(&terminal.process) == 1);
    let switches = || -> Vec<String> {
        let count = |status: String| status.lines().filter(|line| line.contains("ctxt_switches")).collect();
        threads(&terminal.process).map(count).collect()
    };
    wait_until("a second in which no thread runs", || {
        let before = switches();
        std::thread::sleep(std::time::Duration::from_secs(1));
        switches() == before
    });
}

#[test]
fn text_comes_with_or_without_history_and_follows_a_resize() {
    let sandbox = Sandbox::new();
    let terminal =
        Headless::script(&sandbox, r"seq 30; printf '\033[1mbold\033[m'; read x; stty size; exec cat");
    terminal.wait_for("bold");
    let lines = |first| (first..=30).map(|number| format!("{number}\n")).collect::<String>() + "bold\n";
    assert_eq!(terminal.ctl(&["get-text"]), lines(12));
    assert_eq!(terminal.ctl(&["get-text", "--history"]), lines(1));
    let state = terminal.json(&["get-text"]);
    assert_eq!((&state["cursor"], state.get("history")), (&json!({ "row": 20, "column": 5 }), None));
    assert_eq!(state["spans"], json!([{ "row": 20, "column": 1, "width": 4, "text": "bold", "bold": true }]));
    assert_eq!(terminal.json(&["get-text", "--history"])["history"][10], "11");

    assert!(terminal.refusal(&["resize", "0x5"]).contains("a size is COLSxROWS"));
    terminal.ctl(&["resize", "133x41"]);
    terminal.ctl(&["send-keys", "enter"]);
    terminal.wait_for("^41 133$");
}

#[test]
fn panes_are_opened_listed_and_named() {
    let sandbox = Sandbox::new();
    let mut terminal = Headless::script(&sandbox, r"printf '\033]2;first\007one'; exec cat");
    sandbox.write("elsewhere/file", "");
    let inside = r#"pwd; "$0" ctl --pane 1 send-text " from $QUADRAT_PANE"; exec cat"#;
    let split =
        ["split", "--down", "--working-directory", "elsewhere", "sh", "-c", inside, crate::support::QUADRAT];
    assert_eq!(terminal.ctl(&split), "2\n");
    terminal.wait_for("/elsewhere$");
    assert_eq!(terminal.ctl(&["new-tab"]), "3\n");
    terminal.ctl(&["--pane", "1", "wait-for", "one from 2", "--timeout", "30"]);
    terminal.ctl(&["send-keys", "--pane", "1", "!"]);
    terminal.ctl(&["wait-for", "--pane", "1", "2!", "--timeout", "30"]);

    let places = |remote: &Remote| -> Vec<_> {
        let panes = remote.json(&["list"]);
        let place = |pane: &serde_json::Value| json!([pane["pane"], pane["tab"], pane["active"]]);
        panes.as_array().unwrap().iter().map(place).collect()
    };
    assert_eq!(places(&terminal), [json!([1, 1, false]), json!([2, 1, false]), json!([3, 2, true])]);
    assert_eq!(terminal.json(&["list"])[2]["directory"], json!(sandbox.path("elsewhere")));
    terminal.ctl(&["action", "goto_tab:1"]);
    terminal.ctl(&["action", "focus_up"]);
    let table = terminal.ctl(&["list"]);
    assert!(
        table.lines().nth(1).is_some_and(|row| row.starts_with("* 1") && row.ends_with("first")),
        "{table}"
    );

    assert!(terminal.refusal(&["--pane", "9", "get-text"]).contains("there is no pane 9"));
    assert!(terminal.refusal(&["action", "next_tap"]).contains("next_tab"));
    assert!(terminal.refusal(&["action", "goto_tab:5"]).contains("nothing to act on"));
    assert!(terminal.refusal(&["new-tab", "no-such-program"]).contains("cannot run no-such-program"));
    terminal.ctl(&["quit"]);
    assert!(!sandbox.path("socket").exists());
    assert!(terminal.process.wait().success());
}

#[test]
fn bindings_and_the_clipboard_work_without_a_display() {
    let sandbox = Sandbox::new();
    let terminal = Headless::script(&sandbox, "printf word; exec cat");
    terminal.wait_for("word");
    terminal.ctl(&["action", "select_all"]);
    terminal.ctl(&["send-keys", "ctrl+shift+c", "ctrl+shift+v"]);
    terminal.wait_for("^wordword$");
}

#[test]
fn a_screenshot_has_the_screens_colours_at_its_size() {
    let sandbox = Sandbox::new();
    let script = r"while read x; do printf '\033[?25l\033[48;2;1;2;3m\033[H\033[2J\033[48;2;250;0;0m \033[8m%s' $x; done";
    let terminal = Headless::start(&sandbox, &["-o", "window.padding=0", "-e", "sh", "-c", script]);
    let areas = ["60x20", "30x10"].map(|size| {
        terminal.ctl(&["resize", size]);
        terminal.ctl(&["send-text", &format!("{size}\r")]);
        terminal.wait_for(&format!(r"\A {size}$"));
        terminal.ctl(&["screenshot", "shot.png"]);
        let image = Image::from_png(&fs::read(sandbox.path("shot.png")).unwrap());
        (image.count([250, 0, 0]), image.count([1, 2, 3]))
    });
    let cell = areas[0].0 / 6;
    assert!(cell > 0);
    assert_eq!(areas, [(6 * cell, (1200 - 6) * cell), (6 * cell, (300 - 6) * cell)]);
    assert!(terminal.refusal(&["screenshot", "missing/shot.png"]).contains("cannot write missing/shot.png"));
}
