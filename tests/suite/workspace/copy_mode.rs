//! Moving and selecting with vi's keys.

use quadrat::render::Cursor;
use quadrat::ui::Clipboard;

use super::rig::Rig;

#[test]
fn motions_select_what_they_do_in_vi() {
    let mut rig = Rig::new();
    rig.print(
        "first line\n  let f = a.b(漢字, [1]);\nx\nthe last line, which is so long that it has to wrap\n",
    );
    for (keys, expected) in [
        ("ggvey", "first"),
        ("ggwv$y", "line"),
        ("ggj^v2ey", "let f"),
        ("ggj4Wvy", "a"),
        ("ggj6wvEy", "b(漢字,"),
        ("ggjf(v%y", "(漢字, [1])"),
        ("ggjf漢lvhhy", "(漢字"),
        ("ggjvtf;y", "  let "),
        ("ggj$vT(y", "漢字, [1]);"),
        ("gg7ljjjvy", "t"),
        ("k$v2by", "to wrap"),
        ("kyy", "the last line, which is so long that it has to wrap"),
        ("ggjVjy", "  let f = a.b(漢字, [1]);\nx"),
        ("ggwveoby", "first line"),
        ("Hv10ly", "first line"),
    ] {
        rig.keys("ctrl+shift+space");
        rig.type_text(keys);
        assert_eq!(rig.copied(Clipboard::Clipboard).as_deref(), Some(expected), "after {keys}");
    }
    rig.keys("ctrl+shift+space g g l l ctrl+v j l enter");
    assert_eq!(rig.copied(Clipboard::Clipboard).as_deref(), Some("rs\nle"));
    rig.keys("ctrl+shift+space");
    rig.drag(rig.cell(0, 0), rig.cell(0, 3));
    rig.keys("y");
    assert_eq!((rig.copied(Clipboard::Clipboard).as_deref(), rig.input()), (Some("fir"), String::new()));
}

#[test]
fn the_view_follows_the_cursor_and_returns_at_the_end() {
    let mut rig = Rig::new();
    rig.print_lines(100);
    rig.keys("ctrl+shift+space");
    rig.type_text("12k");
    assert!(matches!(rig.pane().cursor, Cursor::At { row: 0, column: 0, .. }));
    assert_eq!(rig.top_row(), "line 88");
    rig.keys("ctrl+b ctrl+u");
    assert_eq!(rig.top_row(), "line 73");
    rig.keys("v escape");
    assert!(rig.shows("COPY"));
    rig.keys("escape");
    assert_eq!((rig.top_row(), rig.pane().cursor), ("line 91", Cursor::Focused));
}

#[test]
fn searching_moves_the_cursor() {
    let mut rig = Rig::new();
    rig.print_lines(100);
    rig.keys("ctrl+shift+space");
    rig.type_text("?ne 4");
    rig.keys("enter");
    rig.type_text("nnNv$y");
    assert_eq!(rig.copied(Clipboard::Clipboard).as_deref(), Some("ne 48"));
}
