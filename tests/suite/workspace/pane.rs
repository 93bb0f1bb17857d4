//! One pane: keys, mouse reports, scrolling, timers and the end of its program.

use cursor_icon::CursorIcon;
use quadrat::grid::Size;
use quadrat::input::{Chord, KeyEvent, KeyState, Location, Modifiers, MouseButton};
use quadrat::render::{Cursor, Rect};
use quadrat::ui::{Input, Launch, Request, Wheel};

use super::rig::{Rig, config};

fn running(script: &str, hold: bool) -> Rig {
    let command = Some(["sh", "-c", script].map(Into::into).into());
    Rig::launch("", Launch { command, hold, ..Launch::default() })
}

#[test]
fn keys_reach_the_program_unless_they_are_bound() {
    let mut rig =
        Rig::with(r#"keys = { "f5" = "send_text:make\r", "ctrl+shift+t" = "none", "ctrl+c" = "copy" }"#);
    rig.keys("a ctrl+shift+a enter f5 ctrl+shift+t");
    assert_eq!(rig.input(), "a\rmake\r\x14");
    rig.keys("ctrl+c ctrl+shift+c alt+1 ctrl+shift+m");
    assert_eq!(rig.input(), "\x03\x1b1", "with nothing to act on, only an unambiguous key is passed on");
}

#[test]
fn a_program_gets_the_releases_of_only_the_keys_that_it_got() {
    let mut rig = Rig::new();
    rig.print("\x1b[>10u");
    rig.keys("ctrl+shift+p a escape b");
    assert_eq!(rig.input(), "\x1b[98u\x1b[98;1:3u");

    let enter = "enter".parse::<Chord>().unwrap().press();
    for state in [KeyState::Press, KeyState::Release] {
        for location in [Location::Standard, Location::Keypad] {
            rig.send(Input::Key(KeyEvent { state, location, ..enter.clone() }));
        }
    }
    assert_eq!(rig.input(), "\x1b[13u\x1b[57414u\x1b[13;1:3u\x1b[57414;1:3u", "twin keys are held apart");
}

#[test]
fn a_key_causes_no_frame_before_its_echo() {
    let mut rig = Rig::new();
    rig.workspace.handle(Input::Key("a".parse::<Chord>().unwrap().press()), rig.now);
    rig.workspace.update(rig.now);
    assert!(!rig.workspace.needs_redraw());
}

#[test]
fn composed_text_shows_at_the_cursor_and_is_sent_once() {
    let mut rig = Rig::new();
    rig.print("ab");
    rig.send(Input::Preedit { text: "ni".into(), cursor: Some(2..2) });
    assert_eq!(rig.pane().preedit.as_ref().unwrap().text, "ni");
    assert!(rig.has_asked(&Request::ImeArea(Rect::new(20, 0, 10, 20))));
    rig.send(Input::Commit("你".into()));
    assert_eq!((rig.pane().preedit.clone(), rig.input()), (None, "你".into()));
}

#[test]
fn mouse_reports_allow_for_padding_and_drags_outside() {
    let mut rig = Rig::with("window.padding = 15");
    rig.print("\x1b[?1002;1006h");
    rig.drag((3, 3), (9000, -50));
    rig.point(rig.cell(2, 4));
    rig.wheel(-2.0);
    assert_eq!(rig.input(), "\x1b[<0;1;1M\x1b[<32;40;1M\x1b[<0;40;1m\x1b[<65;5;3M\x1b[<65;5;3M");

    rig.print("\x1b[?1003h");
    [(60, 20), (61, 21), (70, 20)].into_iter().for_each(|at| rig.point(at));
    assert_eq!(rig.input(), "\x1b[<35;5;1M\x1b[<35;6;1M", "one report for each cell");
    rig.print("\x1b[?1016h");
    [(60, 20), (61, 21)].into_iter().for_each(|at| rig.point(at));
    assert_eq!(rig.input(), "\x1b[<35;46;6M\x1b[<35;47;7M", "one report for each pixel");
}

#[test]
fn shift_takes_the_mouse_back() {
    let mut rig = Rig::new();
    rig.print("\x1b[?1003hsome text");
    rig.hold(Modifiers::SHIFT);
    rig.drag(rig.cell(0, 0), rig.cell(0, 4));
    assert_eq!((rig.copy().as_deref(), rig.input()), (Some("some"), String::new()));
}

#[test]
fn the_pointer_is_an_i_beam_that_hides_while_typing() {
    let mut rig = Rig::new();
    rig.point((50, 50));
    rig.keys("a");
    rig.point((50, 50));
    rig.point((60, 50));
    rig.print("\x1b[?1000h");
    rig.print("\x1b]22;wait\x07");
    let shapes = rig.take(|request| if let Request::Pointer(shape) = request { Some(*shape) } else { None });
    let [text, arrow, wait] = [CursorIcon::Text, CursorIcon::Default, CursorIcon::Wait].map(Some);
    assert_eq!(shapes, [text, None, text, arrow, wait]);
}

#[test]
fn the_view_stays_put_under_output_until_a_key_is_typed() {
    let mut rig = Rig::new();
    rig.print_lines(100);
    rig.wheel(2.0);
    assert_eq!(rig.top_row(), "line 85");
    rig.keys("shift+pageup");
    rig.print("more\n");
    assert_eq!(rig.top_row(), "line 75");
    rig.keys("shift+home");
    assert_eq!(rig.top_row(), "line 0");
    rig.keys("x");
    assert_eq!((rig.top_row().to_owned(), rig.input()), ("line 92".into(), "x".into()));
}

#[test]
fn on_the_alternate_screen_the_wheel_and_scroll_keys_are_the_programs() {
    let mut rig = Rig::new();
    rig.print("\x1b[?1049h");
    rig.wheel(1.0);
    rig.keys("shift+home");
    assert_eq!(rig.input(), "\x1b[A\x1b[A\x1b[A\x1b[1;2H");
}

#[test]
fn a_touchpad_scrolls_by_pixels_and_stops_at_both_ends() {
    let mut rig = Rig::new();
    rig.print_lines(30);
    let mut swipe = |y| {
        rig.send(Input::Wheel(Wheel::Pixels { x: 0.0, y }));
        (rig.top_row().to_owned(), rig.pane().scroll_offset)
    };
    assert_eq!(swipe(5.0), ("line 20".into(), 15));
    assert_eq!(swipe(42.0), ("line 18".into(), 13));
    assert_eq!(swipe(-7.0), ("line 19".into(), 0));
    assert_eq!(swipe(375.0), ("line 0".into(), 5));
    assert_eq!(swipe(9.0), ("line 0".into(), 0));
    assert_eq!(swipe(-431.0), ("line 21".into(), 0));
}

#[test]
fn the_scrollbar_shows_when_it_is_of_use_and_can_be_dragged() {
    let mut rig = Rig::new();
    rig.print_lines(1009);
    assert_eq!(rig.frame.rects, []);
    rig.drag((395, 186), (100, 100));
    assert_eq!(rig.top_row(), "line 500");
    assert_eq!(rig.frame.rects.last().map(|(thumb, _)| thumb.y + thumb.height / 2), Some(100));
    rig.drag((395, 100), (395, -300));
    assert_eq!(rig.top_row(), "line 0");
    rig.click((395, 199));
    assert_eq!((rig.top_row().to_owned(), rig.copy()), ("line 1000".into(), None));
}

#[test]
fn resizing_keeps_the_padding() {
    let mut rig = Rig::with("window.padding = 7");
    assert_eq!(rig.pane().grid, Rect::new(7, 7, 400, 200));
    rig.resize(333, 115);
    assert_eq!(rig.session().lock().size(), Size::new(31, 5));
    assert_eq!(rig.pane().area, Rect::new(0, 0, 333, 115));
}

#[test]
fn an_idle_window_has_no_timer() {
    let mut rig = Rig::new();
    rig.keys("a");
    rig.print("text");
    assert_eq!(rig.workspace.deadline(), None);

    rig.print("\x1b[1 q\x1b[5mblinks");
    let phase = |rig: &Rig| (rig.pane().cursor, rig.frame.blink_on);
    assert_eq!(phase(&rig), (Cursor::Focused, true));
    rig.pass(600);
    assert_eq!(phase(&rig), (Cursor::Hidden, false));
    rig.keys("a");
    assert_eq!(phase(&rig), (Cursor::Focused, true));
    while let Some(deadline) = rig.workspace.deadline() {
        rig.now = deadline;
        rig.turn();
    }
    assert_eq!(phase(&rig), (Cursor::Focused, true));

    rig.send(Input::Focus(false));
    assert_eq!((phase(&rig), rig.workspace.deadline()), ((Cursor::Unfocused, true), None));
}

#[test]
fn an_unfinished_update_shows_by_a_deadline() {
    let mut rig = Rig::new();
    rig.print("\x1b[?2026hlate");
    assert!(rig.top_row() == "late" || rig.workspace.deadline().is_some());
    rig.until("the timeout", |rig| rig.top_row() == "late");
    assert_eq!(rig.workspace.deadline(), None);
}

#[test]
fn zooming_glides_and_then_asks_for_one_new_size() {
    let mut rig = Rig::with("font.size = 10");
    let sizes = |rig: &mut Rig| {
        rig.take(|it| if let Request::FontSize(size) = it { Some(size.round()) } else { None })
    };
    rig.hold(Modifiers::CTRL);
    rig.wheel(1.0);
    rig.pass(30);
    assert!(1.0 < rig.frame.zoom && rig.frame.zoom < 1.1, "{}", rig.frame.zoom);
    rig.keys("ctrl+plus");
    rig.pass(100);
    assert_eq!(((rig.frame.zoom * 100.0).round(), sizes(&mut rig)), (121.0, vec![]));
    rig.pass(100);
    assert_eq!((rig.frame.zoom, sizes(&mut rig), rig.workspace.deadline()), (1.0, vec![12.0], None));
    rig.keys("ctrl+0");
    rig.pass(200);
    assert_eq!(sizes(&mut rig), [10.0]);
}

#[test]
fn new_settings_apply_to_running_panes() {
    let mut rig = Rig::new();
    rig.print_lines(50);
    let changed = "window.padding = 20\nscrollback.lines = 5\nkeys.f2 = 'toggle_debug_atlas'";
    rig.workspace.set_config(config(&rig.sandbox, changed));
    rig.keys("f2 shift+home");
    assert_eq!((rig.pane().grid, rig.top_row()), (Rect::new(20, 20, 360, 160), "line 38"));
    assert!(rig.frame.show_atlas);
}

#[test]
fn history_can_be_cleared_and_the_terminal_reset() {
    let mut rig = Rig::new();
    rig.print_lines(50);
    rig.print("\x1b[?1000h");
    rig.keys("ctrl+shift+k shift+home");
    assert_eq!(rig.top_row(), "line 41");
    rig.keys("ctrl+shift+delete");
    rig.click((5, 5));
    assert_eq!((rig.top_row().to_owned(), rig.input()), (String::new(), String::new()));
}

#[test]
fn the_window_closes_with_its_programs_status() {
    let mut rig = running(r"printf '\033]2;done\007'; exit 7", false);
    rig.until("the end", |rig| rig.has_asked(&Request::Close { status: 7 }));
}

#[test]
fn a_held_pane_stays_until_it_is_closed() {
    let mut rig = running(r"printf '\033]2;done\007last words'; exit 7", true);
    rig.until("the end", |rig| rig.shows("Exited with status 7"));
    assert_eq!(rig.top_row(), "last words");
    assert!(rig.has_asked(&Request::Title("done".into())) && !rig.has_asked(&Request::Close { status: 7 }));
    rig.click_with(MouseButton::Left, rig.cell(0, 1), 2);
    assert_eq!(rig.copy().as_deref(), Some("last"));
    rig.send(Input::CloseRequested);
    assert!(rig.has_asked(&Request::Close { status: 7 }));
}
