//! Selecting, copying, pasting and the right-click menu.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use quadrat::input::{Modifiers, MouseButton};
use quadrat::ui::{Clipboard, Input, Request};

use super::rig::Rig;

#[test]
fn clicks_select_characters_words_and_lines() {
    let mut rig = Rig::new();
    let long = format!("{} wraps/here (x)", "-".repeat(36));
    rig.print(&format!("one 漢字 three   \n{long}\nlast"));
    rig.drag(rig.cell(0, 1), rig.cell(0, 7));
    assert_eq!(rig.highlighted(), ["ne 漢字"]);
    assert_eq!(rig.copied(Clipboard::Primary).as_deref(), Some("ne 漢字"));
    assert_eq!(rig.copied(Clipboard::Clipboard), None);
    rig.drag(rig.cell(3, 2), rig.cell(0, 9));
    assert_eq!(rig.copy(), Some(format!("three\n{long}\nla")));
    rig.click_with(MouseButton::Left, rig.cell(2, 1), 2);
    assert_eq!(rig.copy().as_deref(), Some("wraps/here"));
    rig.click_with(MouseButton::Left, rig.cell(2, 1), 3);
    assert_eq!(rig.copy(), Some(long));
    rig.click(rig.cell(0, 0));
    assert_eq!(rig.copy(), None);
}

#[test]
fn a_selection_grows_by_its_unit_and_extends_with_shift() {
    let mut rig = Rig::with("selection = { copy_on_select = true, word_separators = '-' }");
    rig.print("alpha beta-gamma delta");
    rig.click(rig.cell(0, 7));
    rig.button(MouseButton::Left, true);
    rig.point(rig.cell(0, 13));
    rig.button(MouseButton::Left, false);
    assert_eq!(rig.copied(Clipboard::Clipboard).as_deref(), Some("beta-gamma"));
    rig.hold(Modifiers::SHIFT);
    rig.click(rig.cell(0, 2));
    assert_eq!(rig.copy().as_deref(), Some("alpha beta-gamma"));
}

#[test]
fn alt_selects_a_block() {
    let mut rig = Rig::new();
    rig.print("abcdef\ng\nh漢字i");
    rig.hold(Modifiers::ALT);
    rig.drag(rig.cell(2, 5), rig.cell(0, 3));
    assert_eq!(rig.copy().as_deref(), Some("de\n\n字"));
}

#[test]
fn a_selection_follows_its_text_through_output_and_reflow() {
    let mut rig = Rig::new();
    rig.print("the quick brown fox jumps over the lazy dog\n");
    rig.drag(rig.cell(0, 20), rig.cell(1, 3));
    rig.print_lines(500);
    rig.resize(130, 200);
    rig.keys("shift+home");
    assert_eq!(rig.highlighted().concat(), "jumps over the lazy dog");
    assert_eq!(rig.copy().as_deref(), Some("jumps over the lazy dog"));
}

#[test]
fn a_selection_goes_with_its_text() {
    for replacement in ["\x1b[H\x1b[2Jsecret", "\x1b[?1049h\x1b[Hsecret", "\x1b[H\x1b[Lsecret"] {
        let mut rig = Rig::new();
        rig.print("public");
        rig.drag(rig.cell(0, 0), rig.cell(0, 6));
        rig.print(replacement);
        assert_eq!(rig.copy(), None, "after {replacement:?}");
    }
}

#[test]
fn dragging_past_the_edge_scrolls_until_the_mouse_is_lost() {
    let mut rig = Rig::new();
    rig.print_lines(20);
    rig.point(rig.cell(0, 7));
    rig.button(MouseButton::Left, true);
    rig.point((0, -5));
    (0..3).for_each(|_| rig.pass(30));
    rig.send(Input::Focus(false));
    assert_eq!(rig.copy().as_deref(), Some("line 8\nline 9\nline 10\nline 11"));
    assert_eq!(rig.workspace.deadline(), None);
}

#[test]
fn select_all_takes_history_and_no_blank_rows() {
    let mut rig = Rig::new();
    rig.print_lines(12);
    rig.print("\n\n");
    rig.keys("ctrl+shift+a");
    assert_eq!(
        rig.copy(),
        Some((0..12).map(|number| format!("line {number}")).collect::<Vec<_>>().join("\n"))
    );
}

#[test]
fn several_lines_are_pasted_only_after_a_yes_or_in_brackets() {
    let mut rig = Rig::new();
    let paste = || Input::Paste("rm x\x1b[201~\nrm y".into());
    for (answer, pasted) in [("escape", ""), ("n", ""), ("tab enter", ""), ("x enter", "rm x[201~\rrm y")] {
        rig.send(paste());
        assert!(rig.shows("Paste 2 lines") && rig.shows("rm y"));
        rig.keys(answer);
        assert_eq!(rig.input(), pasted, "after {answer}");
    }
    rig.send(paste());
    rig.click(rig.label("Paste"));
    assert_eq!(rig.input(), "rm x[201~\rrm y");
    rig.print("\x1b[?2004h");
    rig.send(paste());
    assert_eq!(rig.input(), "\x1b[200~rm x[201~\rrm y\x1b[201~");
}

#[test]
fn a_dropped_file_is_one_word_to_the_shell() {
    let mut rig = Rig::new();
    for name in [&b"/plain"[..], b"/it's $(a) `b` !c", b"/two\nlines\x1b", b"/latin-\xe9'"] {
        rig.send(Input::DroppedFile(OsStr::from_bytes(name).into()));
        let script = format!("printf '<%s>' {}", rig.input());
        let read = rig.sandbox.command("bash").args(["-c", &script]).output().unwrap().stdout;
        assert_eq!(read, [b"<", name, b">"].concat(), "from {script}");
    }
}

#[test]
fn the_menu_works_by_mouse_and_by_keys() {
    let mut rig = Rig::with("window.rows = 20");
    rig.print("word");
    rig.click_with(MouseButton::Right, rig.cell(1, 1), 1);
    assert!(rig.shows("ctrl+shift+v"));
    rig.click(rig.label("Copy"));
    assert!(rig.shows("Copy"), "with no selection the entry does nothing");
    rig.click(rig.label("Select all"));
    rig.click_with(MouseButton::Right, rig.cell(1, 1), 1);
    rig.keys("down enter");
    assert_eq!(rig.copied(Clipboard::Clipboard).as_deref(), Some("word"));
    rig.button(MouseButton::Right, true);
    rig.point(rig.label("Paste"));
    rig.button(MouseButton::Right, false);
    assert!(rig.has_asked(&Request::ReadClipboard(Clipboard::Clipboard)));
    rig.click_with(MouseButton::Middle, rig.cell(1, 1), 1);
    assert!(rig.has_asked(&Request::ReadClipboard(Clipboard::Primary)));
    assert_eq!((rig.frame.labels.len(), rig.input()), (0, String::new()));
}

#[test]
fn the_menu_keeps_its_last_entry_in_a_low_window() {
    for rows in [4, 7, 12] {
        let mut rig = Rig::with(&format!("window.rows = {rows}\nwindow.columns = 80"));
        rig.click_with(MouseButton::Right, rig.cell(1, 1), 1);
        let last = rig.label("All commands");
        assert!(last.1 < rig.cell(rows, 0).1, "{last:?} in {rows} rows");
        rig.click(last);
        assert!(rig.shows("Type a command"));
    }
}
