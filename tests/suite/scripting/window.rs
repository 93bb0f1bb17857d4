//! `quadrat ctl` against a window on a real display server.

use std::fs;

use rustix::process::Signal;

use super::{Headless, Remote};
use crate::support::{Desktop, Image, on_both_displays};

const PICTURE: &str = r"printf '\033[1;31mbold\033[m -> 日本 ┌─┐ \033[4:3mcurly\033[m ready'; exec cat";

fn screenshot(remote: &Remote) -> Image {
    remote.ctl(&["screenshot", "shot.png"]);
    Image::from_png(&fs::read(remote.0.path("shot.png")).unwrap())
}

/// Fallback fonts arrive in the background, so the window may change between two pictures.
fn same_as_display(desktop: &Desktop, what: &str) -> Image {
    desktop.wait_for_pixels(what, |shown| *shown == screenshot(&Remote(desktop)))
}

#[test]
fn a_window_is_driven_and_its_screenshot_is_what_the_display_shows() {
    on_both_displays(|desktop| {
        let mut window =
            desktop.open(&["--socket", "socket", "--record", "out.cast", "-e", "sh", "-c", PICTURE]);
        let remote = Remote(desktop);
        remote.wait_for("ready");
        remote.ctl(&["resize", "60x20"]);
        assert_eq!(remote.json(&["get-text"])["columns"], 60);
        remote.ctl(&["split", "sh", "-c", PICTURE]);
        remote.wait_for("ready");
        remote.ctl(&["send-keys", "h", "i"]);
        remote.wait_for("readyhi");
        assert!(!same_as_display(desktop, "a scripted window").is_blank());

        remote.ctl(&["action", "new_window"]);
        remote.ctl(&["wait-for", "--pane", "3", "[$#] $", "--timeout", "30"]);
        assert_eq!(remote.json(&["list"])[2]["window"], 2);
        remote.ctl(&["quit"]);
        assert!(window.process.wait().success() && !desktop.path("socket").exists());
        assert!(super::record::output(&desktop.read("out.cast")).ends_with("ready"));
    });
}

#[test]
fn headless_pixels_are_the_windows() {
    let desktop = Desktop::x11();
    let headless = Headless::start(&desktop, &["-o", "window.padding=0", "-e", "sh", "-c", PICTURE]);
    headless.ctl(&["resize", "80x24"]);
    headless.wait_for("ready");
    let expected = screenshot(&headless);
    let _window = desktop.shell(PICTURE);
    desktop.wait_for_pixels("the headless terminal's pixels", |shown| *shown == expected);
}

#[test]
fn a_second_window_opens_without_the_configured_socket() {
    let desktop = Desktop::x11();
    desktop.write_config("[control]\nsocket = '~/socket'");
    let mut first = desktop.shell("exec cat");
    let second = desktop.shell(r#"echo "<$QUADRAT_SOCKET>" >found; exec cat"#);
    desktop.expect_file("found", "<>\n");
    assert!(desktop.read("stderr").contains("another program is listening"));
    drop(second);
    assert!(desktop.path("socket").exists());
    first.process.signal(Signal::TERM);
    assert_eq!(first.process.wait().code(), Some(143));
    assert!(!desktop.path("socket").exists());
}
