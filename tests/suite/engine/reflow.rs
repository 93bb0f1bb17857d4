//! Resizing.

use quadrat::grid::{Color, Size};
use quadrat::term::Terminal;

use super::{cursor, everything, screen, terminal};

fn resized(mut terminal: Terminal, columns: usize, rows: usize, then: &str) -> Terminal {
    terminal.resize(Size::new(columns, rows));
    terminal.feed(then.as_bytes());
    terminal.check();
    terminal
}

#[test]
fn text_and_cursors_follow_the_new_width() {
    for (output, columns, then, expected, at) in [
        ("ABCDEFG", 10, "X", "ABCDEFGX", (1, 9)),
        ("ABCDE\r\nFG", 10, "", "ABCDE|FG", (2, 3)),
        ("ABCDE", 10, "X", "ABCDEX", (1, 7)),
        ("ABCD", 4, "X", "ABCD|X", (2, 2)),
        ("ABCD", 2, "X", "AB|CD|X", (3, 2)),
        ("ABCDEFG\x1b7\x1b[H", 10, "\x1b8X", "ABCDEFGX", (1, 9)),
        ("ABC中\r\n", 4, "", "ABC|中", (3, 1)),
        ("ABCD中", 6, "", "ABCD中", (1, 6)),
        ("ABCDEFG\x1b[?1049h", 10, "\x1b[?1049lX", "ABCDEFGX", (1, 9)),
        ("\x1b[?1049hABCDEFG", 3, "", "ABC|FG", (2, 3)),
    ] {
        let terminal = resized(terminal(5, 4, output), columns, 4, then);
        assert_eq!(
            (screen(&terminal).as_str(), cursor(&terminal)),
            (expected, at),
            "{output:?} at {columns}"
        );
    }
}

#[test]
fn rows_go_into_history_and_come_back() {
    let narrow = resized(terminal(6, 3, "aaaaaa\r\nb中b\r\ncc"), 2, 2, "");
    assert_eq!((everything(&narrow).as_str(), screen(&narrow).as_str()), ("aa|aa|aa|b|中|b|cc", "b|cc"));
    let wide = resized(resized(narrow, 1, 1, ""), 6, 3, "c");
    assert_eq!(screen(&wide), "aaaaaa|b中b|ccc");
}

#[test]
fn a_cleared_screen_stays_clear() {
    let terminal = resized(terminal(5, 3, "1\r\n2\r\n3\r\n4\x1b[H\x1b[2J$"), 9, 6, "");
    assert_eq!((everything(&terminal).as_str(), screen(&terminal).as_str()), ("1|$", "$"));
}

#[test]
fn a_marked_prompt_is_not_duplicated() {
    let prompt = "\x1b]133;A\x07~/long/path$ \x1b]133;B\x07";
    let narrowed = resized(terminal(20, 6, &format!("out\r\n{prompt}")), 8, 6, &format!("\r\x1b[J{prompt}"));
    assert_eq!(everything(&narrowed), "out|~/long/p|ath$");
    let widened = resized(narrowed, 20, 6, &format!("\r\x1b[A\x1b[J{prompt}"));
    assert_eq!(everything(&widened), "out|~/long/path$");
}

#[test]
fn a_prompt_that_will_not_be_drawn_again_reflows() {
    for output in ["\x1b]133;A;redraw=0\x07$ command", "\x1b]133;A\x07$ command\x1b]133;C\x07"] {
        assert_eq!(everything(&resized(terminal(20, 3, output), 5, 3, "")), "$ com|mand");
    }
}

#[test]
fn blank_rows_keep_their_background() {
    for (columns, rows) in [(3, 2), (9, 6)] {
        let terminal = resized(terminal(5, 3, "\x1b[41m\x1b[2J"), columns, rows, "");
        assert!((0..rows).all(|row| terminal.grid().row(row).fill().background() == Color::Indexed(1)));
    }
}
