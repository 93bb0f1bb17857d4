//! The real window, driven by keyboard and mouse, and judged by pixels, clipboards and what programs read.

use crate::support::{
    BLUE, Button, COLUMNS, Desktop, GREEN, Image, RED, ROWS, Selection, Window, on_both_displays, wait_until,
};

/// Colours that nothing else has, so that a test can look for them.
const COLORS: &str = "colors = { selection_background = '#0000ff', search_match = '#00ff00', \
                      search_current = '#ff0000', hint = '#00ff00' }\n";

/// A window that shows `output`, and records its program's input.
fn showing(desktop: &Desktop, output: &str) -> Window {
    desktop.write_config(COLORS);
    let window =
        desktop.open_recorder(&[], &format!(r"{output}\033[s\033[24;80H\033[48;2;255;255;255m \033[m\033[u"));
    desktop
        .wait_for_pixels("the output", |image| image.pixel(window.cell(ROWS - 1, COLUMNS - 1)) == [255; 3]);
    window
}

/// A point just inside a cell's left edge.
fn edge(window: &Window, row: i32, column: i32) -> (i32, i32) {
    let (x, y) = window.cell(row, column);
    (x - window.cell_size().0 / 2 + 1, y)
}

fn wait_for_change(desktop: &Desktop, what: &str, action: impl FnOnce()) -> Image {
    let before = desktop.screenshot();
    action();
    desktop.wait_for_pixels(what, |image| *image != before)
}

fn wait_for_title(desktop: &Desktop, title: &str) {
    wait_until(title, || desktop.toplevels()[0].title == title);
}

#[test]
fn text_is_selected_copied_and_pasted() {
    on_both_displays(|desktop| {
        let window = showing(desktop, r"one two\r\nthree four");
        desktop.drag(edge(&window, 0, 4), edge(&window, 1, 5));
        desktop.wait_for_pixels("a selection", |image| image.pixel(window.cell(0, 40)) == BLUE);
        desktop.expect_selection(Selection::Primary, "two\nthree");
        desktop.keys("ctrl+shift+c");
        desktop.expect_selection(Selection::Clipboard, "two\nthree");

        wait_for_change(desktop, "a question about the paste", || desktop.keys("ctrl+shift+v"));
        desktop.keys("Return");
        desktop.expect_file("input", "two\rthree");

        desktop.holding("alt", || desktop.drag(edge(&window, 0, 1), edge(&window, 1, 3)));
        desktop.expect_selection(Selection::Primary, "ne\nhr");
        desktop.click(Button::Right, window.cell(5, 5));
        desktop.wait_for_pixels("the menu", |image| {
            image.pixel(window.cell(8, 8)) != image.pixel(window.cell(8, 70))
        });
        desktop.click(Button::Left, window.cell(6, 8));
        desktop.expect_selection(Selection::Clipboard, "ne\nhr");
    });
}

#[test]
fn history_is_scrolled_searched_and_copied_with_vi_keys() {
    on_both_displays(|desktop| {
        let lines = "\\r\\n".repeat(100);
        let window =
            showing(desktop, &format!(r"\033[48;2;0;0;255m \033[m top needle-1{lines}needle-2 needle-3"));
        desktop.drag(window.cell(ROWS - 2, COLUMNS - 1), window.cell(0, COLUMNS - 1));
        desktop.wait_for_pixels("the top of history", |image| image.pixel(window.cell(0, 0)) == BLUE);
        desktop.wheel(window.cell(5, 5), -1);
        desktop.wait_for_pixels("the view moving down", |image| !image.contains(BLUE));

        desktop.keys("shift+End ctrl+shift+f");
        desktop.type_text("needle");
        desktop.wait_for_pixels("two matches", |image| {
            let has = |column, color| window.cells(image, ROWS - 1, column, 6).contains(color);
            has(0, GREEN) && has(9, RED)
        });
        desktop.keys("Return Return");
        desktop.wait_for_pixels("the oldest match", |image| window.cells(image, 0, 6, 6).contains(RED));
        desktop.keys("ctrl+shift+space");
        desktop.type_text("bv2Ey");
        desktop.expect_selection(Selection::Clipboard, "top needle-1");
        desktop.type_text("x");
        desktop.expect_file("input", "x");
    });
}

#[test]
fn a_touchpad_moves_the_text_by_pixels() {
    let desktop = Desktop::wayland();
    let window = showing(&desktop, &format!(r"{}\033[48;2;0;0;255m \033[m\r\n\r\n\r\n", "\\r\\n".repeat(50)));
    let (x, y) = desktop.screenshot().find(BLUE).unwrap();
    desktop.move_pointer(window.cell(5, 5));
    desktop.sway().seat.borrow_mut().swipe(7.0);
    desktop.wait_for_pixels("a shift of seven pixels", |image| image.find(BLUE) == Some((x, y + 7)));
}

#[test]
fn links_open_by_mouse_and_by_hint_as_one_argument() {
    on_both_displays(|desktop| {
        desktop.install_script("xdg-open", r#"printf '<%s>' "$@" >>"$HOME/opened""#);
        let window = showing(
            desktop,
            r"https://a.example/$(id);x\r\n\033]8;;ssh://host/a b\007text\033]8;;\007 1234abcd",
        );
        let before = desktop.screenshot();
        desktop.move_pointer(window.cell(0, 3));
        desktop.wait_for_pixels("an underlined link", |image| {
            window.cells(image, 0, 20, 3) != window.cells(&before, 0, 20, 3)
        });
        desktop.holding("ctrl", || desktop.click(Button::Left, window.cell(0, 3)));
        desktop.expect_file("opened", "<https://a.example/$(id);x>");

        desktop.keys("ctrl+shift+l");
        desktop.wait_for_pixels("hints", |image| window.cells(image, 1, 0, 1).contains(GREEN));
        desktop.keys("j n ctrl+shift+l j y");
        desktop.expect_file("opened", "<https://a.example/$(id);x><ssh://host/a b>");
        desktop.keys("ctrl+shift+h j");
        desktop.expect_selection(Selection::Clipboard, "1234abcd");
    });
}

#[test]
fn tabs_and_splits_open_here_and_ask_before_closing() {
    on_both_displays(|desktop| {
        let mut window = desktop.open(&[]);
        let paint = |color: &str, title: &str| {
            desktop.type_text(&format!("printf '\\033]11;#{color}\\007\\033]2;{title}\\007'\n"));
            wait_for_title(desktop, title);
        };
        desktop.type_text("mkdir here; cd here\n");
        paint("ff0000", "first");
        desktop.keys("ctrl+shift+t");
        paint("00ff00", "second");
        desktop.keys("ctrl+shift+o");
        desktop.type_text("echo split >file\n");
        desktop.expect_file("here/file", "split\n");
        paint("0000ff", "third");
        let is_blue = |image: &Image, column| image.pixel(window.cell(20, column)) == BLUE;
        desktop.wait_for_pixels("a split", |image| is_blue(image, 41) && !is_blue(image, 38));
        desktop.drag(edge(&window, 20, 40), edge(&window, 20, 20));
        desktop.wait_for_pixels("the divider moved", |image| is_blue(image, 21) && !is_blue(image, 18));
        desktop.keys("ctrl+shift+m");
        desktop.wait_for_pixels("a zoomed pane", |image| is_blue(image, 0));
        desktop.click(Button::Left, window.cell(1, 3));
        desktop.wait_for_pixels("the first tab", |image| image.contains(RED) && !image.contains(BLUE));

        desktop.type_text("sh -c 'printf \"\\033]2;busy\\007\"; exec sleep 600'\n");
        wait_for_title(desktop, "busy");
        desktop.keys("ctrl+shift+w");
        desktop.wait_for_pixels("a question about closing", |image| image.pixel(window.cell(22, 70)) != RED);
        desktop.keys("Return");
        wait_for_title(desktop, "third");
        desktop.keys("ctrl+shift+q");
        assert!(window.process.wait().success());
    });
}

#[test]
fn typing_works_beside_a_flood() {
    let desktop = Desktop::x11();
    let window = desktop.open(&["-e", "yes"]);
    desktop.keys("ctrl+shift+o");
    desktop.type_text("printf '\\033]11;#0000ff\\007'\n");
    desktop.wait_for_pixels("the command's effect", |image| image.pixel(window.cell(20, 70)) == BLUE);
}

#[test]
fn zooming_settles_on_a_new_grid_and_comes_back() {
    let desktop = Desktop::x11();
    let window =
        desktop.shell(r"trap 'stty size >size' WINCH; printf '\033[?25ltext'; while :; do sleep 0.02; done");
    let before = desktop.wait_for_pixels("the text", |image| !window.cells(image, 0, 1, 3).is_blank());
    desktop.holding("ctrl", || desktop.wheel(window.cell(5, 5), 4));
    desktop.wait_for_file("size", |size| {
        size.split(' ').next().and_then(|rows| rows.parse().ok()) < Some(ROWS) && size.ends_with('\n')
    });
    desktop.keys("ctrl+0");
    desktop.wait_for_file("size", |size| size == "24 80\n");
    desktop.wait_for_pixels("the first picture again", |image| *image == before);
}

#[test]
fn the_palette_runs_a_users_binding_and_a_bad_setting_shows() {
    let desktop = Desktop::x11();
    desktop.write_config("keys.f7 = 'send_text:hello'\ncolors.normal.red = '#ff0000'\nfont.sise = 3");
    let window = desktop.open_recorder(&[], "");
    desktop.wait_for_pixels("a problem in the configuration", |image| image.contains(RED));
    desktop.click(Button::Left, window.cell(ROWS - 2, 10));
    desktop.wait_for_pixels("the problem dismissed", |image| !image.contains(RED));
    wait_for_change(&desktop, "the palette", || desktop.keys("ctrl+shift+p"));
    desktop.type_text("send\n");
    desktop.keys("F7");
    desktop.expect_file("input", "hellohello");
}

#[test]
fn a_failed_command_is_marked_folded_and_copied() {
    let desktop = Desktop::x11();
    desktop.write_config("colors.normal.red = '#ff0000'");
    let output = r"\033]133;A\007$ make\r\n\033]133;C\007\033[48;2;0;0;255mbroken\033[m\r\n\033]133;D;2\007\033]133;A\007$ ";
    let window = desktop.open_recorder(&[], output);
    desktop.wait_for_pixels("a mark", |image| {
        window.cells(image, 0, 0, 1).contains(RED) && image.contains(BLUE)
    });
    desktop.keys("ctrl+shift+d");
    desktop.wait_for_pixels("a fold", |image| !image.contains(BLUE));
    desktop.keys("ctrl+shift+s");
    desktop.expect_selection(Selection::Primary, "broken");
}
