//! The pointer, the wheel and the touchpad.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT, SelectionNotifyEvent,
    WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::support::*;

/// Leaves one red row just above the screen.
const RED_IN_HISTORY: &str = r"seq 100; printf '\033[48;2;255;0;0m\033[K\033[m\n'; seq 23; exec cat";

#[test]
fn buttons_drags_and_the_wheel_are_reported() {
    on_both_displays(|desktop| {
        let window = desktop.open_recorder(&[], r"\033[?1002;1006h");
        desktop.click(Button::Right, window.cell(2, 4));
        desktop.holding("ctrl", || desktop.click(Button::Middle, window.cell(0, 0)));
        desktop.wheel(window.cell(5, 5), 1);
        // A drag that leaves the window stays at its edge.
        desktop.drag(window.cell(9, 9), (1390, 990));
        desktop.expect_file(
            "input",
            "\x1b[<2;5;3M\x1b[<2;5;3m\x1b[<17;1;1M\x1b[<17;1;1m\x1b[<64;6;6M\
             \x1b[<0;10;10M\x1b[<32;80;24M\x1b[<0;80;24m",
        );
    });
}

#[test]
fn pixel_reports_leave_out_the_padding() {
    on_both_displays(|desktop| {
        let _window = desktop.open_recorder(&["-o", "window.padding=10"], r"\033[?1000;1016h");
        desktop.click(Button::Left, (3, 3));
        desktop.click(Button::Left, (110, 60));
        let input = desktop.wait_for_file("input", |input| input.matches('m').count() == 2);
        assert_eq!(input, "\x1b[<0;1;1M\x1b[<0;1;1m\x1b[<0;101;51M\x1b[<0;101;51m");
    });
}

#[test]
fn shift_gives_the_mouse_back() {
    on_both_displays(|desktop| {
        let window = desktop.open_recorder(&[], r"\033[?1000hwords");
        desktop.holding("shift", || desktop.drag((1, 5), window.cell(0, 20)));
        desktop.expect_selection(Selection::Primary, "words");
        desktop.type_text(".");
        desktop.expect_file("input", ".");
    });
}

#[test]
fn the_wheel_and_keys_scroll_history_and_typing_returns() {
    on_both_displays(|desktop| {
        let window = desktop.shell(RED_IN_HISTORY);
        let at_bottom = |image: &Image| !image.contains(RED) && !window.cells(image, 22, 0, 1).is_blank();
        desktop.wait_for_pixels("the end of the output", at_bottom);
        desktop.wheel(window.cell(5, 5), 1);
        desktop.wait_for_pixels("three rows of history", |image| image.pixel(window.cell(2, 40)) == RED);
        desktop.type_text("x");
        desktop.wait_for_pixels("the bottom again", at_bottom);
        desktop.keys("ctrl+shift+Up");
        desktop.wait_for_pixels("one row of history", |image| image.pixel(window.cell(0, 40)) == RED);
    });
}

#[test]
fn a_touchpad_scrolls_by_pixels() {
    let desktop = Desktop::wayland();
    let window = desktop.shell(RED_IN_HISTORY);
    desktop.wait_for_pixels("the last line", |image| !window.cells(image, 22, 0, 1).is_blank());
    desktop.move_pointer(window.cell(5, 5));
    desktop.sway().seat.borrow_mut().swipe(2.0);
    desktop.wait_for_pixels("part of a row", |image| {
        let (x, row_height) = (window.cell(0, 40).0, window.cell_size().1);
        (1..row_height as usize).contains(&image.crop((x, 0), (1, 2 * row_height)).count(RED))
    });
}

#[test]
fn ctrl_click_opens_a_link_as_one_argument() {
    on_both_displays(|desktop| {
        desktop.install_script("xdg-open", r#"printf '%s\n' "$#" "$@" >"$HOME/opened""#);
        let link = "https://example.com/$(id);`id`&a='b'";
        desktop.write("link", format!("\x1b]8;;{link}\x1b\\click here\x1b]8;;\x1b\\"));
        let window = desktop.shell("cat link -");
        desktop.wait_for_pixels("a link", |image| !window.cells(image, 0, 8, 1).is_blank());
        desktop.holding("ctrl", || desktop.click(Button::Left, window.cell(0, 2)));
        desktop.expect_file("opened", &format!("1\n{link}\n"));
    });
}

/// Plays the source of a drag, by the XDND protocol.
#[test]
fn a_dropped_file_is_typed_in_quotes() {
    let desktop = Desktop::x11();
    let window = desktop.open_recorder(&[], "");
    let file = desktop.write("it's $HOME", "");
    let (xvfb, target) = (desktop.xvfb(), window.toplevel.id);
    let x11 = &xvfb.connection;
    let source = x11.generate_id().unwrap();
    x11.create_window(0, source, xvfb.root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default())
        .unwrap();
    x11.set_selection_owner(source, xvfb.atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
    let send = |name, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, target, xvfb.atom(name), data);
        x11.send_event(false, target, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    };

    send("XdndEnter", [source, 5 << 24, xvfb.atom("text/uri-list"), 0, 0]);
    send("XdndPosition", [source, 0, 20 << 16 | 20, 0, xvfb.atom("XdndActionCopy")]);
    let request = wait_for("a request for the file's name", || match x11.poll_for_event().unwrap()? {
        Event::SelectionRequest(request) => Some(request),
        _ => None,
    });
    let list = format!("file://{}\r\n", file.display()).replace(' ', "%20");
    x11.change_property8(PropMode::REPLACE, target, request.property, request.target, list.as_bytes())
        .unwrap();
    let answer = SelectionNotifyEvent {
        response_type: SELECTION_NOTIFY_EVENT,
        requestor: target,
        selection: request.selection,
        target: request.target,
        property: request.property,
        ..Default::default()
    };
    x11.send_event(false, target, EventMask::NO_EVENT, answer).unwrap();
    send("XdndDrop", [source, 0, 0, 0, 0]);

    let typed = desktop.wait_for_file("input", |input| input.contains("HOME"));
    assert_eq!(
        desktop.run("sh", &["-c", &format!("printf %s {typed}")]),
        file.as_os_str().as_encoded_bytes()
    );
}
