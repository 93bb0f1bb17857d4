//! Keys, layouts and input methods, judged by the bytes that a program reads.

use crate::support::*;

/// X key codes, so that a test presses a place on the keyboard whatever the layout puts there.
mod place {
    pub const Q: &str = "24";
    pub const E: &str = "26";
    pub const Y: &str = "29";
    pub const I: &str = "31";
    pub const BRACKET_LEFT: &str = "34";
    pub const A: &str = "38";
    pub const C: &str = "54";
    pub const V: &str = "55";
    pub const PERIOD: &str = "60";
    pub const DIGIT_0: &str = "19";
    pub const EQUAL: &str = "21";
    pub const CTRL: &str = "37";
    pub const SHIFT: &str = "50";
    pub const RIGHT_ALT: &str = "108";
    pub const NUM_LOCK: &str = "77";
    pub const KEYPAD_5: &str = "84";
    pub const KEYPAD_8: &str = "80";
}
use place::*;

/// An X server with a layout, a recorder, and `pasted` on the clipboard.
fn with_layout(setxkbmap: &[&str], modes: &str) -> (Window, Running, Desktop) {
    let desktop = Desktop::x11();
    // The first key from xdotool switches the server to the layout of xdotool's own keyboard.
    desktop.keys("shift");
    desktop.run("setxkbmap", setxkbmap);
    let owner = desktop.offer(Selection::Clipboard, "pasted");
    (desktop.open_recorder(&[], modes), owner, desktop)
}

#[test]
fn the_usual_keys_send_what_xterm_sends() {
    on_both_displays(|desktop| {
        let _window = desktop.open_recorder(&[], "");
        desktop.type_text("aZ ~\t\n");
        desktop
            .keys("BackSpace Escape ctrl+a ctrl+space alt+x shift+Tab Up ctrl+Left Home Delete F1 shift+F5");
        desktop.expect_file(
            "input",
            "aZ ~\t\r\x7f\x1b\x01\0\x1bx\x1b[Z\x1b[A\x1b[1;5D\x1b[H\x1b[3~\x1bOP\x1b[15;2~",
        );
    });
}

#[test]
fn the_kitty_protocol_sees_releases_and_modifier_keys() {
    on_both_displays(|desktop| {
        let _window = desktop.open_recorder(&[], r"\033[>31u");
        desktop.keys("shift+a");
        let input = desktop.wait_for_file("input", |input| input.matches(":3u").count() == 2);
        assert!(input.starts_with("\x1b[57441;2u\x1b[97:65;2;65u"), "{input:?}");
        assert!(input.contains("\x1b[57441;1:3u"), "{input:?}");
    });
}

#[test]
fn a_held_key_repeats() {
    on_both_displays(|desktop| {
        let _window = desktop.open_recorder(&[], r"\033[>10u");
        desktop.holding("a", || _ = desktop.wait_for_file("input", |input| input.contains("\x1b[97;1:2u")));
    });
}

#[test]
fn the_keypad_follows_num_lock() {
    let (_window, _owner, desktop) = with_layout(&["us"], "");
    desktop.keys(&format!("{KEYPAD_8} {KEYPAD_5} {NUM_LOCK} {KEYPAD_8} {KEYPAD_5}"));
    desktop.expect_file("input", "\x1b[A\x1b[E85");
}

#[test]
fn keypad_enter_follows_num_lock_in_application_mode() {
    let (_window, _owner, desktop) = with_layout(&["us"], r"\033=");
    desktop.keys(&format!("{KEYPAD_8} KP_Enter {NUM_LOCK} KP_Enter"));
    desktop.wait_for_file("input", |input| input.ends_with("\x1bOM\r"));
}

#[test]
fn russian_types_cyrillic_and_keeps_latin_chords() {
    let (_window, _owner, desktop) = with_layout(&["ru"], "");
    desktop.keys(&format!("{C} {SHIFT}+{C} {CTRL}+{C} {CTRL}+{BRACKET_LEFT} {CTRL}+{SHIFT}+{V} {A}"));
    desktop.expect_file("input", "сС\x03\x1bpastedф");
}

#[test]
fn russian_reports_the_base_layout_key() {
    let (_window, _owner, desktop) = with_layout(&["ru"], r"\033[>5u");
    desktop.keys(&format!("{CTRL}+{C}"));
    desktop.expect_file("input", "\x1b[1089::99;5u");
}

#[test]
fn german_has_altgr_dead_keys_and_its_own_z() {
    let (_window, _owner, desktop) = with_layout(&["de"], "");
    desktop.keys(&format!("{Y} {CTRL}+{Y} {RIGHT_ALT}+{Q} {RIGHT_ALT}+{E} {EQUAL} {E} {BRACKET_LEFT}"));
    desktop.keys(&format!("{CTRL}+{SHIFT}+{V}"));
    desktop.expect_file("input", "z\x1a@€éüpasted");
}

#[test]
fn french_has_altgr_dead_keys_and_its_own_a() {
    let (_window, _owner, desktop) = with_layout(&["fr"], "");
    desktop.keys(&format!("{Q} {CTRL}+{Q} {DIGIT_0} {SHIFT}+{DIGIT_0} {RIGHT_ALT}+{DIGIT_0}"));
    desktop.keys(&format!("{BRACKET_LEFT} {E} {SHIFT}+{BRACKET_LEFT} {I} {CTRL}+{SHIFT}+{V}"));
    desktop.expect_file("input", "a\x01à0@êïpasted");
}

#[test]
fn dvorak_chords_follow_the_letters() {
    let (_window, _owner, desktop) = with_layout(&["us", "-variant", "dvorak"], "");
    desktop.keys(&format!("{I} {CTRL}+{I} {CTRL}+{C} {CTRL}+{SHIFT}+{PERIOD}"));
    desktop.expect_file("input", "c\x03\npasted");
}

#[test]
fn compose_commits_once() {
    let (_window, _owner, desktop) = with_layout(&["us", "-option", "compose:ralt"], "");
    desktop.keys(&format!("{RIGHT_ALT} o c {RIGHT_ALT} apostrophe e x"));
    desktop.expect_file("input", "©éx");
}

#[test]
fn layouts_and_dead_keys_work_on_wayland() {
    let desktop = Desktop::wayland();
    let _window = desktop.open_recorder(&[], "");
    for (layout, keys) in
        [("ru", "c ctrl+c"), ("de", "y ctrl+y equal e equal space"), ("us(dvorak)", "i ctrl+i")]
    {
        desktop.sway().seat.borrow_mut().set_layout(layout);
        desktop.keys(keys);
    }
    desktop.expect_file("input", "с\x03z\x1aé'c\x03");
}

#[test]
fn an_input_method_shows_its_preedit_at_the_cursor_and_commits_once() {
    let desktop = Desktop::wayland();
    let window = desktop.open_recorder(&[], r"\033[6;11H");
    // Above the underline, and clear of the caret.
    let shows_preedit =
        |image: &Image| !image.crop(window.cell(5, 12), (2 * window.cell_size().0, 2)).is_blank();
    let compose = |committed, preedit| desktop.sway().seat.borrow_mut().compose(committed, preedit);

    compose("", "にほん");
    desktop.wait_for_pixels("the preedit", shows_preedit);
    assert_eq!(desktop.read("input"), "");
    compose("日本", "");
    desktop.wait_for_pixels("the preedit to go", |image| !shows_preedit(image));
    desktop.type_text(".");
    desktop.expect_file("input", "日本.");
}

#[test]
fn focus_is_reported() {
    on_both_displays(|desktop| {
        let window = desktop.open_recorder(&[], r"\033[?1004h");
        let _other = desktop.shell("exec cat");
        desktop.wait_for_file("input", |input| input.ends_with("\x1b[O"));
        desktop.server().focus(window.toplevel.id);
        desktop.wait_for_file("input", |input| input.ends_with("\x1b[O\x1b[I"));
    });
}
