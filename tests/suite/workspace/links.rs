//! Links and keyboard hints.

use quadrat::input::{Modifiers, MouseButton};
use quadrat::render::Look;
use quadrat::ui::Clipboard;

use super::rig::Rig;

fn marked(target: &str, text: &str) -> String {
    format!("\x1b]8;;{target}\x1b\\{text}\x1b]8;;\x1b\\")
}

#[test]
fn a_wrapped_url_underlines_on_hover_and_opens_on_ctrl_click() {
    let mut rig = Rig::new();
    rig.print(&format!("{}(https://a.example/$(x);y).", " ".repeat(30)));
    rig.point(rig.cell(1, 2));
    let underlined = ["https://a", ".example/$(x);y"].map(|text| (Look::Underline, text.to_owned()));
    assert_eq!(rig.pane().highlighted, underlined);
    rig.click(rig.cell(1, 2));
    assert_eq!(rig.opened(), [""; 0]);
    rig.hold(Modifiers::CTRL);
    rig.click_with(MouseButton::Left, rig.cell(1, 2), 2);
    assert_eq!(rig.opened(), ["https://a.example/$(x);y"]);
    rig.print("\x1b[2J");
    assert_eq!(rig.highlighted(), [""; 0]);
}

#[test]
fn a_marked_link_shows_and_opens_its_real_target() {
    let mut rig = Rig::new();
    rig.print(&marked("https://real.example", "https://bank.example"));
    rig.point(rig.cell(0, 3));
    assert!(rig.shows("https://real.example"));
    rig.click_with(MouseButton::Right, rig.cell(0, 3), 1);
    rig.click(rig.label("Copy link"));
    assert_eq!(rig.copied(Clipboard::Clipboard).as_deref(), Some("https://real.example"));
    rig.keys("ctrl+shift+l j");
    assert_eq!(rig.opened(), ["https://real.example"]);
}

#[test]
fn unusual_links_ask_first_and_options_never_open() {
    let mut rig = Rig::new();
    rig.print(&[marked("file:///etc/passwd", "a"), marked("--help", "b"), marked("MAILTO:x", "c")].concat());
    rig.hold(Modifiers::CTRL);
    for (column, keys, opened) in [(0, "n", None), (0, "y", Some("file:///etc/passwd")), (1, "y", None)] {
        rig.click(rig.cell(0, column));
        assert_eq!(rig.opened(), [""; 0]);
        rig.keys(keys);
        assert_eq!(rig.opened().pop().as_deref(), opened);
    }
    rig.click(rig.cell(0, 2));
    assert_eq!(rig.opened(), ["MAILTO:x"]);
}

#[test]
fn every_hint_can_be_reached_with_a_small_alphabet() {
    let mut rig = Rig::with("hints.alphabet = 'abb'");
    let hashes: Vec<_> = (0..7).map(|number| format!("abcdef{number}")).collect();
    rig.print(&hashes.join("\n"));
    rig.keys("ctrl+shift+h");
    let labels: Vec<_> = rig.frame.labels.iter().map(|label| label.text.clone()).collect();
    assert_eq!(labels.len(), hashes.len());
    rig.keys("escape");
    for (label, hash) in labels.iter().zip(hashes) {
        rig.keys("ctrl+shift+h z");
        rig.type_text(label);
        assert_eq!(rig.copied(Clipboard::Clipboard), Some(hash));
    }
    assert_eq!(rig.input(), "");
}

#[test]
fn the_users_own_patterns_are_hints_too() {
    let mut rig = Rig::with(r"hints.patterns = [{ name = 'bug', regex = 'BUG-\d+', action = 'paste' }]");
    rig.run("hint:bug");
    assert!(rig.shows("Nothing of that kind"));
    rig.print("BUG-1 in src/a.rs, BUG-22");
    rig.run("hint:bug");
    rig.keys("f");
    rig.run("hint_insert_path");
    rig.keys("j");
    assert_eq!(rig.input(), "BUG-1src/a.rs");
}
