//! Tabs and splits.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quadrat::config::{Action, Appearance, Config};
use quadrat::input::{Chord, Modifiers, MouseButton};
use quadrat::render::Rect;
use quadrat::ui::{Input, Launch, Request, Wheel};

use super::rig::Rig;
use crate::support::wait_until;

/// Tabs with these titles, the last of them current.
fn with_tabs(titles: &[&str]) -> Rig {
    let mut rig = Rig::with("window = { columns = 80, confirm_close = false }");
    for (index, title) in titles.iter().enumerate() {
        if index > 0 {
            rig.keys("ctrl+shift+t");
        }
        rig.print(&format!("\x1b]2;{title}\x07{title}"));
    }
    rig
}

fn order(rig: &Rig) -> String {
    let titles = rig.frame.labels.iter().filter(|label| label.text.starts_with(char::is_alphabetic));
    titles.map(|label| label.text.as_str()).collect::<Vec<_>>().join(" ")
}

fn areas(rig: &Rig) -> Vec<Rect> {
    rig.frame.panes.iter().map(|pane| pane.area).collect()
}

fn current(rig: &Rig) -> usize {
    rig.frame.panes.iter().position(|pane| pane.dim == 0.0).unwrap()
}

#[test]
fn tabs_are_chosen_moved_and_closed_by_key() {
    let mut rig = with_tabs(&["one", "two", "three"]);
    for (keys, shown) in
        [("ctrl+tab", "one"), ("ctrl+shift+tab", "three"), ("alt+2", "two"), ("alt+9", "three")]
    {
        rig.keys(keys);
        assert_eq!((rig.top_row(), rig.workspace.title()), (shown, shown));
    }
    rig.keys("ctrl+shift+,");
    assert_eq!(order(&rig), "one three two");
    rig.keys("ctrl+shift+w");
    assert_eq!((order(&rig).as_str(), rig.top_row()), ("one two", "one"));
    rig.run("close_tab");
    assert_eq!((order(&rig).as_str(), areas(&rig)), ("", vec![Rect::new(0, 0, 800, 200)]));
}

#[test]
fn tabs_are_chosen_moved_opened_and_closed_by_mouse() {
    let mut rig = with_tabs(&["one", "two", "three"]);
    rig.click(rig.label("two"));
    assert_eq!(rig.top_row(), "two");
    rig.drag(rig.label("one"), rig.label("three"));
    assert_eq!((order(&rig).as_str(), rig.top_row()), ("two three one", "one"));
    rig.click(rig.label("×"));
    rig.click_with(MouseButton::Middle, rig.label("two"), 1);
    assert_eq!((order(&rig).as_str(), rig.top_row()), ("", "three"));
    rig.keys("ctrl+shift+t");
    rig.click(rig.label("+"));
    assert!(rig.shows("3"));
}

#[test]
fn a_full_bar_scrolls_to_the_current_tab_and_no_further() {
    let mut rig = with_tabs(&["a", "b", "c", "d", "e", "f", "g", "h"]);
    assert_eq!(order(&rig), "c d e f g h");
    rig.click(rig.label("c"));
    assert_eq!((order(&rig).as_str(), rig.top_row()), ("c d e f g h", "c"));
    rig.wheel(1.0);
    assert_eq!(order(&rig), "b c d e f g");
}

#[test]
fn signs_lead_to_the_tabs_out_of_sight_and_tell_of_their_bells() {
    let mut rig = with_tabs(&["a", "b", "c", "d", "e", "f", "g", "h"]);
    let last = rig.recorder();
    assert!(rig.shows("‹") && !rig.shows("›"));
    for title in ["b", "a"] {
        rig.click(rig.label("‹"));
        assert_eq!(rig.top_row(), title);
    }
    assert!(!rig.shows("‹"));
    rig.print_from(last, "\x07");
    let yellow = Config::default().theme(Appearance::Dark).palette.indexed[3];
    rig.until("the bell", |rig| rig.frame.labels.iter().any(|sign| sign.text == "›" && sign.color == yellow));
    rig.click(rig.label("›"));
    assert_eq!(rig.top_row(), "g");
}

#[test]
fn a_hidden_tab_costs_one_frame_to_show_its_activity() {
    let mut rig = with_tabs(&["one"]);
    let hidden = rig.recorder();
    rig.keys("ctrl+shift+t");
    rig.print("\x1b]2;two\x07");
    let shapes = rig.frame.rects.len();
    rig.print_from(hidden, "news");
    rig.until("the dot", |rig| rig.frame.rects.len() == shapes + 1);
    rig.print_from(hidden, "more news\x1b]9;read\x07");
    wait_until("the notification", || {
        rig.now += std::time::Duration::from_millis(100);
        rig.workspace.update(rig.now);
        assert!(!rig.workspace.needs_redraw());
        matches!(rig.workspace.next_request(), Some(Request::Notify { .. }))
    });
    rig.until("rest", |rig| rig.workspace.deadline().is_none());
    rig.keys("alt+1");
    assert_eq!((rig.top_row(), rig.frame.rects.len()), ("onenewsmore news", shapes));
}

#[test]
fn splits_nest_resize_and_zoom() {
    let mut rig = Rig::with("window.confirm_close = false");
    rig.resize(801, 401);
    rig.keys("ctrl+shift+o ctrl+shift+e");
    let thirds = [Rect::new(0, 0, 400, 401), Rect::new(401, 0, 400, 200), Rect::new(401, 201, 400, 200)];
    assert_eq!((areas(&rig), current(&rig)), (thirds.into(), 2));
    for (keys, pane) in [("ctrl+alt+left", 0), ("ctrl+alt+right", 2), ("ctrl+alt+up", 1), ("ctrl+shift+[", 0)]
    {
        rig.keys(keys);
        assert_eq!(current(&rig), pane, "after {keys}");
    }
    rig.keys("ctrl+alt+shift+left");
    rig.drag((600, 201), (600, 120));
    assert_eq!(areas(&rig)[1], Rect::new(381, 0, 420, 120));
    rig.drag((380, 300), (-50, 300));
    assert_eq!(rig.session().lock().size().columns, 4);
    rig.click((600, 300));
    let zoomed = rig.frame.panes[2].id;
    rig.keys("ctrl+shift+m");
    assert_eq!((areas(&rig), rig.pane().id), (vec![Rect::new(0, 0, 801, 401)], zoomed));
    rig.keys("ctrl+shift+m");
    rig.run("equalize_panes");
    assert_eq!(areas(&rig), thirds);
    rig.keys("ctrl+shift+w");
    assert_eq!((areas(&rig), current(&rig)), (vec![thirds[0], Rect::new(401, 0, 400, 401)], 0));
}

#[test]
fn an_echo_is_drawn_ahead_of_another_panes_output() {
    let mut rig = Rig::new();
    rig.keys("ctrl+shift+o");
    rig.recorder();
    rig.keys("ctrl+alt+left");
    rig.session().lock().feed(b"flood");
    rig.workspace.run(&Action::FocusRight);
    rig.workspace.handle(Input::Key("a".parse::<Chord>().unwrap().press()), rig.now);
    rig.session().lock().feed(b"a");
    let mut top_rows = || {
        rig.workspace.update(rig.now);
        assert!(rig.workspace.needs_redraw());
        let scene = rig.workspace.scene(rig.now, &mut |_, _| 0.0);
        scene.panes.iter().map(|pane| pane.snapshot.rows[0].row.text()).collect::<Vec<_>>()
    };
    assert_eq!(top_rows(), ["", "a"]);
    assert_eq!(top_rows(), ["flood", "a"]);
}

#[test]
fn a_tab_with_no_title_is_named_after_its_directory_or_program() {
    let (command, directory) = (Some(vec!["sh".into()]), Some("/usr/share".into()));
    let mut rig =
        Rig::launch("window.tab_bar = 'always'", Launch { command, directory, ..Launch::default() });
    rig.until("the directory", |rig| rig.shows("share"));
    rig.send(Input::Commit("sleep 600".into()));
    rig.keys("enter");
    // The name is looked up a while after output, and this test's clock outruns the shell.
    wait_until("sleep", || rig.session().foreground().is_some_and(|job| job.name == "sleep"));
    rig.keys("enter");
    rig.until("the program", |rig| rig.shows("sleep"));
}

#[test]
fn a_pane_is_not_split_into_nothing() {
    let mut rig = Rig::new();
    rig.keys("ctrl+shift+e ctrl+shift+e ctrl+shift+e");
    assert_eq!(rig.frame.panes.len(), 3);
    assert!(rig.shows("too small"));
}

#[test]
fn programs_hear_of_the_focus_moving_between_panes() {
    let mut rig = Rig::new();
    rig.print("\x1b[?1004h");
    rig.keys("ctrl+shift+o ctrl+alt+left");
    rig.send(Input::Focus(false));
    assert_eq!(rig.input(), "\x1b[O\x1b[I\x1b[O");
}

#[test]
fn new_panes_and_windows_open_in_the_current_directory() {
    let mut rig = Rig::launch("", Launch { directory: Some("/usr/share".into()), ..Launch::default() });
    rig.print("");
    rig.keys("ctrl+shift+t ctrl+shift+o ctrl+shift+n");
    assert_eq!(rig.session().foreground().unwrap().directory, Some("/usr/share".into()));
    assert!(rig.has_asked(&Request::NewWindow { directory: Some("/usr/share".into()) }));
}

#[test]
fn closing_asks_only_while_a_program_runs() {
    let mut rig = Rig::new();
    rig.send(Input::CloseRequested);
    assert!(rig.shows("cat is still running"));
    rig.click(rig.label("Cancel"));
    assert!(!rig.has_asked(&Request::Close { status: 0 }));
    rig.keys("ctrl+shift+w enter");
    assert!(rig.has_asked(&Request::Close { status: 0 }));

    let mut rig = Rig::launch("", Launch { command: Some(vec!["sh".into()]), ..Launch::default() });
    rig.until("the prompt", |rig| !rig.top_row().is_empty());
    rig.send(Input::CloseRequested);
    assert!(rig.has_asked(&Request::Close { status: 0 }));
}

#[derive(Clone, Debug)]
enum Step {
    Run(Action),
    Type(&'static str),
    Send(Input),
    Feed(&'static str),
    Resize(i32, i32),
}

fn step() -> impl Strategy<Value = Step> {
    let buttons = prop::sample::select(&[MouseButton::Left, MouseButton::Left, MouseButton::Right][..]);
    let keys =
        ["j", "k", "w", "b", "e", "v", "V", "$", "%", "gg", "G", "h", "l", "Ta", "/a", "n", "y", "99k"];
    let outputs = [
        "a 漢字 https://a.example/(b) é src/a.rs\r\n\n\n",
        "\x1b]133;A\x07$ \x1b]133;C\x07\r\na\r\nb\r\n\x1b]133;D;1\x07",
        "\x1b[?1049h",
        "\x1b[?1049l",
        "\x1b[3J",
        "\x1bc",
    ];
    prop_oneof![
        3 => prop::sample::select(Action::PLAIN).prop_map(Step::Run),
        1 => Just(Step::Run(Action::CopyMode)),
        4 => prop::sample::select(keys.to_vec()).prop_map(Step::Type),
        1 => Just(Step::Send(Input::Key("escape".parse::<Chord>().unwrap().press()))),
        3 => (-20..420_i16, -20..220_i16).prop_map(|(x, y)| Step::Send(Input::PointerMoved { x: x.into(), y: y.into() })),
        3 => (buttons, any::<bool>()).prop_map(|(button, pressed)| Step::Send(Input::Button { button, pressed })),
        1 => (0..8_u8).prop_map(|bits| Step::Send(Input::Modifiers(Modifiers::from_bits_truncate(bits)))),
        1 => (-90..90_i8).prop_map(|y| Step::Send(Input::Wheel(Wheel::Pixels { x: 0.0, y: y.into() }))),
        4 => prop::sample::select(outputs.to_vec()).prop_map(Step::Feed),
        1 => (0..500, 0..300).prop_map(|(width, height)| Step::Resize(width, height)),
        1 => (0..40, 0..40).prop_map(|(width, height)| Step::Resize(width, height)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, max_shrink_iters: 200, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_the_user_does_panes_stay_apart_and_highlights_inside(steps in prop::collection::vec(step(), 300)) {
        let mut rig = Rig::with("window.padding = 3\nscrollback.lines = 30");
        for step in steps {
            let Some(session) = rig.workspace.session() else { break };
            match step {
                Step::Run(action) => _ = rig.workspace.run(&action),
                Step::Type(keys) => rig.type_text(keys),
                Step::Send(input) => rig.send(input),
                Step::Feed(output) => session.lock().feed(output.as_bytes()),
                Step::Resize(width, height) => rig.resize(width, height),
            }
            rig.pass(40);
            for (index, pane) in rig.frame.panes.iter().enumerate() {
                prop_assert!(areas(&rig)[..index].iter().all(|other| other.intersection(pane.area).is_empty()));
                prop_assert!(pane.highlights.iter().all(|highlight| highlight.row < pane.rows.len()));
            }
        }
    }
}
