//! The bell, notifications, configuration problems and the command palette.

use quadrat::config::Action;
use quadrat::ui::{Clipboard, Input, Request};

use super::rig::{CELL, Rig};

#[test]
fn the_bell_flashes_briefly_and_calls_only_to_an_unfocused_window() {
    let mut rig = Rig::new();
    rig.print("\x07");
    assert_eq!(rig.frame.rects[0].0, rig.pane().area);
    rig.pass(150);
    rig.print("\x07");
    assert_eq!((rig.frame.rects.len(), rig.workspace.deadline()), (0, None), "it does not flicker");
    assert!(!rig.has_asked(&Request::Urgent));
    rig.send(Input::Focus(false));
    rig.pass(1000);
    rig.print("\x07");
    assert!(rig.has_asked(&Request::Urgent));
}

#[test]
fn a_notice_leaves_the_modes_badge_in_sight() {
    let mut rig = Rig::new();
    rig.keys("ctrl+shift+l ctrl+shift+space");
    assert!(rig.label("Nothing").1 + CELL.1 <= rig.label("COPY").1);
}

#[test]
fn a_flood_of_notifications_is_cut_to_a_few() {
    let mut rig = Rig::new();
    (0..10).for_each(|number| rig.print(&format!("\x1b]777;notify;title;{number}\x07")));
    assert_eq!(rig.notifications(), ["0", "1", "2"].map(|body| ("title".into(), body.into())));
    rig.pass(5000);
    rig.print("\x1b]9;one\x07\x1b]9;two\x07");
    assert_eq!(rig.notifications().len(), 1);
}

#[test]
fn programs_notify_and_copy_only_where_that_is_allowed() {
    let output = "\x1b]9;hello\x07\x1b]52;c;aGk=\x07";
    let mut rig = Rig::new();
    rig.print(output);
    assert_eq!((rig.notifications().len(), rig.copied(Clipboard::Clipboard)), (1, Some("hi".into())));
    let mut rig = Rig::with("notifications.from_programs = false\nterminal.clipboard_write = false");
    rig.print(output);
    assert_eq!((rig.notifications().len(), rig.copied(Clipboard::Clipboard)), (0, None));
}

#[test]
fn problems_stay_whole_until_dismissed_and_notices_pass() {
    let mut rig = Rig::new();
    let problem = "/a/long/path/to/the/settings/quadrat.toml:3: font.sise: did you mean `size`?";
    rig.workspace.show_problems(vec![problem.into()]);
    rig.workspace.notice("Hello".into());
    rig.turn();
    assert!(rig.shows("Hello"));
    rig.now = rig.workspace.deadline().unwrap();
    rig.turn();
    let shown: String = rig.frame.labels.iter().map(|label| label.text.replace(' ', "")).collect();
    assert!(shown.ends_with(&problem.replace(' ', "")), "{shown}");
    let (_, at_first) = rig.label("Problem");
    rig.print_lines(20);
    assert!(rig.label("Problem").1 < at_first, "the banner keeps off the cursor");
    rig.click(rig.label("font.sise"));
    assert_eq!(rig.frame.labels, []);
}

#[test]
fn the_palette_finds_every_action_by_its_name() {
    let mut rig = Rig::with("window = { columns = 90, rows = 20 }");
    for action in Action::PLAIN.iter().filter(|action| **action != Action::CommandPalette) {
        rig.keys("ctrl+shift+p");
        rig.send(Input::Commit(action.name().replace('_', " ")));
        let first = rig.frame.labels[1..].iter().find(|label| label.text.starts_with(char::is_uppercase));
        assert_eq!(first.unwrap().text, action.description());
        rig.keys("escape");
    }
}

#[test]
fn the_palette_shows_the_users_keys_and_runs_what_is_chosen() {
    let mut rig = Rig::with(
        "window = { columns = 90, rows = 20 }\nkeys = { f9 = 'toggle_fullscreen', f8 = 'send_text:hi' }",
    );
    rig.keys("ctrl+shift+p");
    rig.type_text("fulscrn");
    assert!(rig.shows("f9"));
    rig.keys("enter ctrl+shift+p");
    assert!(rig.has_asked(&Request::ToggleFullscreen));
    rig.type_text("send");
    rig.click(rig.label("Send \"hi\""));
    assert_eq!((rig.input(), rig.frame.labels.len()), ("hi".into(), 0));
}
