//! What users wait for inside a window, each at its usual size and at ten times that.
//!
//! It drives a real workspace with real children, and leaves out only fonts, GL and the desktop.

mod timing;

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use quadrat::config::{Action, Config, Source};
use quadrat::input::Chord;
use quadrat::ui::{Geometry, Input, Launch, Request, Workspace};
use timing::{median, report, time};

const ROUNDS: usize = 5;
/// Says when it is ready, and then reads all that it is given.
const SINK: &str = r"stty raw -echo; printf '\033[?2004h\033]2;ready\007'; exec cat >/dev/null";

fn main() {
    let mut histories = [100_000, 1_000_000].map(with_history);
    println!("100,000 lines of history, and a million");
    for (name, query) in [("rare word", "needle"), ("one letter", "e"), ("absent word", "zebra")] {
        let times = histories.each_mut().map(|workspace| median(ROUNDS, |_| search(workspace, query)));
        report(&format!("search, {name}: all counted"), times.map(|(total, _)| total));
        report(&format!("search, {name}: longest turn"), times.map(|(_, longest)| longest));
    }
    let mut measure = |name, work: fn(&mut Workspace)| {
        report(name, histories.each_mut().map(|workspace| median(ROUNDS, |_| time(|| work(workspace)))));
    };
    measure("select all", |workspace| run(workspace, &Action::SelectAll));
    measure("copy all", |workspace| run(workspace, &Action::Copy));
    measure("resize, there and back", |workspace| {
        [97, 120].into_iter().for_each(|columns| resize(workspace, columns))
    });
    measure("page up", |workspace| run(workspace, &Action::ScrollPageUp));

    println!("10 MB of text, and 100");
    let pastes = [10, 100].map(|megabytes| median(ROUNDS, |_| paste(megabytes * 1_000_000)));
    report("paste: window blocked", pastes.map(|(_, blocked)| blocked));
    report("paste: all read by the program", pastes.map(|(total, _)| total));

    println!("5 tabs, and 50");
    let mut windows = [5, 50].map(|tabs| (open(SINK), tabs));
    let opening = windows
        .each_mut()
        .map(|(workspace, tabs)| time(|| (1..*tabs).for_each(|_| run(workspace, &Action::NewTab))));
    report("open them all (one round)", opening);
    report(
        "switch tabs",
        windows
            .each_mut()
            .map(|(workspace, _)| median(ROUNDS, |_| time(|| run(workspace, &Action::NextTab)))),
    );
    report(
        "build a frame",
        windows.each_mut().map(|(workspace, _)| median(ROUNDS, |_| time(|| turn(workspace)))),
    );
    let reloads = windows.each_mut().map(|(workspace, _)| median(ROUNDS, |round| reload(workspace, round)));
    report("reload the configuration, with a new background", reloads);
}

/// A window of 120 by 40 cells whose panes run `script`, once that has set the title to `ready`.
fn open(script: &str) -> Workspace {
    let mut config = Config::default();
    (config.shell.program, config.shell.args) = (Some("sh".into()), vec!["-c".into(), script.into()]);
    (config.scrollback.lines, config.window.padding) = (1_000_000, 0.0);
    let mut workspace =
        Workspace::new(Arc::new(config), Launch::default(), Arc::new(|| {})).expect("sh starts");
    resize(&mut workspace, 120);
    wait_for_title(&mut workspace, "ready");
    workspace
}

fn wait_for_title(workspace: &mut Workspace, title: &str) {
    while workspace.title() != title {
        std::thread::sleep(Duration::from_micros(200));
        workspace.update(Instant::now());
    }
}

fn with_history(lines: usize) -> Workspace {
    let workspace = open(SINK);
    let mut terminal = workspace.session().expect("a pane is open").lock();
    for number in 0..lines {
        let word = if number % 10_000 == 0 { "needle" } else { "served" };
        let line = format!(
            "12:00:{:02} \x1b[32mINFO\x1b[m request {number} {word} from the cache in {} ms\r\n",
            number % 60,
            number % 977
        );
        terminal.feed(line.as_bytes());
    }
    drop(terminal);
    workspace
}

/// All that happens between an event and the renderer.
fn turn(workspace: &mut Workspace) {
    let now = Instant::now();
    workspace.update(now);
    black_box(workspace.scene(now, &mut |text, _| text.len() as f32 * 10.0));
    std::iter::from_fn(|| workspace.next_request()).for_each(|request: Request| drop(black_box(request)));
}

fn run(workspace: &mut Workspace, action: &Action) {
    assert!(workspace.run(action), "{action} had nothing to act on");
    turn(workspace);
}

fn resize(workspace: &mut Workspace, columns: u32) {
    workspace.set_geometry(Geometry {
        width: columns * 10,
        height: 800,
        cell_width: 10,
        cell_height: 20,
        scale: 1.0,
    });
    turn(workspace);
}

/// The time until every match is counted, and the longest that a key would have waited meanwhile.
fn search(workspace: &mut Workspace, query: &str) -> (Duration, Duration) {
    run(workspace, &Action::Search);
    let mut turns = vec![time(|| workspace.handle(Input::Commit(query.into()), Instant::now()))];
    while workspace.deadline().is_some() {
        turns.push(time(|| turn(workspace)));
    }
    let escape: Chord = "escape".parse().expect("a key's name");
    workspace.handle(Input::Key(escape.press()), Instant::now());
    run(workspace, &Action::ScrollToBottom);
    (turns.iter().sum(), turns.into_iter().max().unwrap_or_default())
}

/// The time until the program has read it all, and the part of that in which the window could do nothing else.
fn paste(bytes: usize) -> (Duration, Duration) {
    let line = format!("{}\n", "x".repeat(79));
    let text = line.repeat(bytes / line.len());
    let read = format!(r"head -c {} >/dev/null; printf '\033]2;done\007'; exec cat", text.len());
    let mut workspace = open(&SINK.replace("exec cat", &read));
    let blocked = time(|| workspace.handle(Input::Paste(text), Instant::now()));
    (blocked + time(|| wait_for_title(&mut workspace, "done")), blocked)
}

/// Reads the example configuration and applies it to every tab.
fn reload(workspace: &mut Workspace, round: usize) -> Duration {
    let file = Some(concat!(env!("CARGO_MANIFEST_DIR"), "/config/quadrat.toml").into());
    let source = Source { file, overrides: vec![format!("colors.background='#0000{round:02}'")] };
    time(|| {
        let loaded = source.load();
        assert!(loaded.problems.is_empty(), "{:?}", loaded.problems);
        workspace.set_config(Arc::new(loaded.config));
        turn(workspace);
    })
}
