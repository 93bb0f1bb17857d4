//! Shell commands as objects, and timestamps.

use quadrat::input::MouseButton;
use quadrat::ui::{Clipboard, Input};

use super::rig::Rig;

const PROMPT: &str = "\x1b]133;A\x07$ \x1b]133;B\x07";

/// What follows a prompt when the user runs `line`, up to the next one.
fn command(line: &str, output: &str, status: i32) -> String {
    format!("{line}\n\x1b]133;C\x07{output}\x1b]133;D;{status}\x07{PROMPT}")
}

fn three_commands(toml: &str) -> Rig {
    let mut rig = Rig::with(toml);
    let numbers: String = (1..=30).map(|number| format!("{number}\n")).collect();
    let commands =
        [command("echo", "first\n", 0), command("seq", &numbers, 0), command("make", "it\nbroke\n", 2)];
    rig.print(&(PROMPT.to_owned() + &commands.concat()));
    rig
}

#[test]
fn keys_jump_between_prompts_and_act_on_the_one_at_the_top() {
    let mut rig = three_commands("");
    rig.run("copy_output");
    assert_eq!(rig.copied(Clipboard::Clipboard).as_deref(), Some("it\nbroke"));
    for (keys, top) in [("ctrl+shift+z", "$ seq"), ("ctrl+shift+z", "$ echo"), ("ctrl+shift+z", "$ echo")] {
        rig.keys(keys);
        assert_eq!(rig.top_row(), top);
    }
    rig.keys("ctrl+shift+s");
    assert_eq!(rig.highlighted(), ["first"]);
    rig.keys("ctrl+shift+x");
    assert_eq!(rig.top_row(), "$ seq");
    rig.keys("ctrl+shift+x");
    assert_eq!((rig.top_row().to_owned(), rig.input()), ("25".into(), String::new()));
}

#[test]
fn without_marks_the_user_is_told_why_nothing_happens() {
    let mut rig = Rig::with("window.columns = 80");
    rig.keys("ctrl+shift+z ctrl+shift+g");
    assert!(rig.shows("shell integration"));
    assert_eq!(rig.input(), "");
}

#[test]
fn output_goes_to_a_command_and_to_the_pager() {
    let mut rig = three_commands("shell.pager = ['sh', '-c', 'tr a-z A-Z; exec sleep 600']");
    rig.run(&format!("pipe_output:tac > {}", rig.sandbox.path("piped").display()));
    rig.sandbox.expect_file("piped", "broke\nit\n");
    rig.keys("ctrl+shift+g");
    rig.until("the pager", |rig| rig.pane().rows[..2] == ["IT", "BROKE"]);
}

#[test]
fn only_a_failure_is_marked_and_hovering_tells_of_it() {
    let mut rig = three_commands("window.padding = 4");
    let marks: Vec<_> = rig.frame.rects.iter().map(|(mark, _)| (mark.right() <= 4, mark.y / 20)).collect();
    assert_eq!((marks, rig.pane().rows[6].as_str()), (vec![(true, 6)], "$ make"));
    rig.point((2, rig.cell(6, 0).1));
    assert!(rig.shows("Exit status 2 after "));
}

#[test]
fn a_failures_mark_stays_while_any_row_of_its_command_line_shows() {
    let mut rig = Rig::with("window.padding = 4");
    rig.print(&(PROMPT.to_owned() + &command("make \\\nall", &"error\n".repeat(8), 2)));
    assert_eq!((rig.top_row(), rig.frame.rects.len()), ("all", 1));
    rig.print("\n");
    assert_eq!((rig.top_row(), rig.frame.rects.len()), ("error", 0));
}

#[test]
fn folded_output_is_still_copied_and_found() {
    let mut rig = three_commands("window.columns = 60");
    rig.click_with(MouseButton::Right, rig.cell(1, 1), 1);
    rig.click(rig.label("Fold output"));
    assert!(rig.pane().rows.windows(2).any(|rows| rows == ["$ seq", "$ make"]));
    rig.keys("ctrl+shift+a");
    assert!(rig.copy().unwrap().contains("\n16\n17\n"));
    rig.click(rig.label("30 lines"));
    assert_eq!(rig.top_row(), "25");

    rig.run("fold_all");
    assert_eq!(rig.pane().rows[..4], ["$ echo", "$ seq", "$ make", "$"]);
    rig.keys("ctrl+shift+f 1 7");
    assert_eq!(rig.highlighted(), ["17"]);
    rig.keys("escape");
    rig.run("unfold_all");
    rig.keys("shift+end");
    assert_eq!(rig.pane().rows[7], "it");
}

#[test]
fn a_long_command_notifies_only_in_an_unfocused_window() {
    let run = |rig: &mut Rig| {
        rig.print("make all\n\x1b]133;C\x07");
        let started = std::time::Instant::now();
        crate::support::wait_until("some time to pass", || started.elapsed().as_millis() > 20);
        rig.print(&format!("\x1b]133;D;1\x07{PROMPT}"));
        rig.notifications()
    };
    let mut rig = Rig::with("notifications.long_command_seconds = 0.01");
    rig.print(PROMPT);
    assert_eq!(run(&mut rig), []);
    rig.send(Input::Focus(false));
    let [(title, body)] = &run(&mut rig)[..] else { panic!("not one notification") };
    assert!(title == "Command failed" && body.starts_with("make all\nExit status 1 after "), "{body}");

    let mut rig = Rig::with("notifications.long_command_seconds = 600");
    rig.send(Input::Focus(false));
    assert_eq!(run(&mut rig), []);
}

#[test]
fn timestamps_take_a_gutter_beside_the_text() {
    let mut rig = Rig::new();
    let before = jiff::Timestamp::now().as_second();
    rig.print("one\ntwo");
    let times = (before..=jiff::Timestamp::now().as_second())
        .map(|second| jiff::Timestamp::from_second(second).unwrap());
    let times: Vec<_> =
        times.map(|time| jiff::tz::TimeZone::system().to_datetime(time).strftime("%T").to_string()).collect();
    rig.keys("ctrl+shift+i");
    assert_eq!((rig.frame.labels.len(), rig.session().lock().size().columns), (2, 30));
    assert!(rig.frame.labels.iter().all(|label| times.contains(&label.text) && label.x >= 300));
    rig.keys("ctrl+shift+i");
    assert_eq!((rig.frame.labels.len(), rig.session().lock().size().columns), (0, 40));
}
