//! What output leaves on the screen.

use quadrat::grid::{Color, Flags, Rgb, Style, Underline};
use quadrat::term::{Clipboard, Event, Options};

use super::{cursor, everything, numbered_lines, screen, terminal, terminal_with};

/// Each case runs on 5 by 3 cells, and gives the screen and the cursor.
#[track_caller]
fn check(cases: &[(&str, &str, (usize, usize))]) {
    for (output, expected, at) in cases {
        let terminal = terminal(5, 3, output);
        assert_eq!((screen(&terminal).as_str(), cursor(&terminal)), (*expected, *at), "{output:?}");
    }
}

#[test]
fn a_wrap_waits_for_the_next_character() {
    check(&[
        ("ABCDE", "ABCDE", (1, 5)),
        ("ABCDEF", "ABCDE|F", (2, 2)),
        ("ABCDE\r\nF", "ABCDE|F", (2, 2)),
        ("ABCDE\x1b[mF", "ABCDE|F", (2, 2)),
        ("ABCDE\x1b7\x1b[H\x1b8F", "ABCDE|F", (2, 2)),
        ("ABCDE\tF", "ABCDE|F", (2, 2)),
        ("\x1b[?41hABCDE\tF", "ABCDE|    F", (2, 5)),
        ("\x1b[?7lABCDEFG", "ABCDG", (1, 5)),
    ]);
}

#[test]
fn moving_and_editing_cancel_a_pending_wrap() {
    for sequence in
        ["\x1b[5G", "\x1b[1;5H", "\x1b[C", "\x1b[A", "\x1b[K", "\x1b[J", "\x1b[X", "\x1b[P", "\x1b[@"]
    {
        check(&[(&format!("ABCDE{sequence}X"), "ABCDX", (1, 5))]);
    }
}

#[test]
fn wide_characters_are_never_left_in_halves() {
    check(&[
        ("ABCD中", "ABCD|中", (2, 3)),
        ("中文\x1b[2GX", " X文", (1, 3)),
        ("中文\x1b[3GX", "中X", (1, 4)),
        ("中文\x1b[2G字", " 字", (1, 4)),
        ("中文\x1b[2G\x1b[X", "  文", (1, 2)),
        ("中文\x1b[4G\x1b[K", "中", (1, 4)),
        ("中文\x1b[3G\x1b[1K", "", (1, 3)),
        ("中文\x1b[H\x1b[P", " 文", (1, 1)),
        ("中文\x1b[2G\x1b[@", "   文", (1, 2)),
        ("ABC中\r\x1b[4hX", "XABC", (1, 2)),
        ("\x1b[?7lABCD中", "ABCD", (1, 5)),
    ]);
}

#[test]
fn clusters_take_one_cell_or_two() {
    check(&[
        ("ABCDe\u{301}", "ABCDe\u{301}", (1, 5)),
        ("e\x1b[1m\u{301}x", "e\u{301}x", (1, 3)),
        ("ABCD❤\u{fe0f}", "ABCD|❤\u{fe0f}", (2, 3)),
        ("ABC❤\u{fe0f}x", "ABC❤\u{fe0f}|x", (2, 2)),
        ("ABC⌚\u{fe0e}x", "ABC⌚\u{fe0e}x", (1, 5)),
        ("👩\u{200d}💻x", "👩\u{200d}💻x", (1, 4)),
        ("🇯🇵🇫", "🇯🇵🇫", (1, 5)),
        ("\u{301}x", "x", (1, 2)),
        ("\x1b[?2027l👩\u{200d}💻", "👩\u{200d}💻", (1, 5)),
        ("\x1b[?2027l❤\u{fe0f}", "❤\u{fe0f}", (1, 2)),
        ("a\u{9b}2J", "a2J", (1, 4)),
    ]);
}

#[test]
fn margins_confine_scrolling_and_editing() {
    let full = "abcde\r\nfghij\r\nklmno";
    for (sequence, expected, at) in [
        ("\x1b[2;3r\x1b[S", "abcde|klmno", (1, 1)),
        ("\x1b[1;2r\x1bM", "|abcde|klmno", (1, 1)),
        ("\x1b[2H\x1b[L", "abcde||fghij", (2, 1)),
        ("\x1b[1;3H\x1b[M", "fghij|klmno", (1, 1)),
        ("\x1b[?69h\x1b[2;3s\x1b[S", "aghde|flmij|k  no", (1, 1)),
        ("\x1b[?69h\x1b[2;4s\x1b[1;2H\x1b[P", "acd e|fghij|klmno", (1, 2)),
        ("\x1b[?69h\x1b[2;3s\x1b[1;2HXYZ", "aXYde|fZhij|klmno", (2, 3)),
        ("\x1b[1;2H\x1b['}", "a bcd|f ghi|k lmn", (1, 2)),
        ("\x1b[2 @", "cde|hij|mno", (3, 5)),
        ("\x1b[2;3r\x1b[?6h\x1b[9;9HX", "abcde|fghij|klmnX", (3, 5)),
        ("\x1b[1;2;2;3$z", "a  de|f  ij|klmno", (3, 5)),
        ("\x1b[35;2;4;9;9$x", "abcde|fgh##|klm##", (3, 5)),
        ("\x1b[1;1;2;2;1;2;2;1$v", "abcde|fabij|kfgno", (3, 5)),
    ] {
        check(&[(&format!("{full}{sequence}"), expected, at)]);
    }
}

#[test]
fn other_movements_and_modes() {
    check(&[
        ("ABCDE\r\tX", "ABCDX", (1, 5)),
        ("\x1b[3G\x1bH\r\tX\x1b[ZY", "  Y", (1, 4)),
        ("\x1b[?45hABCDEF\x08\x08X", "ABCDX|F", (1, 5)),
        ("\x1b[?45hA\r\n\x08X", "A|X", (2, 2)),
        ("\x1b(0lq\x1b(Bq\x1b*0\x1bNqq", "┌─q─q", (1, 5)),
        ("a\x1b[3b", "aaaa", (1, 5)),
        ("a\x1b[1\"qb\x1b[0\"qc\x1b[?2K", " b", (1, 4)),
        ("a\x1b[1\"qb\x1b[0\"qc\x1b[2K", "", (1, 4)),
        ("ab\x1b[?1049hXYZ\x1b[?1049lc", "abc", (1, 4)),
        ("\x1b[4h\x1b[2;3rab\x1bcc", "c", (1, 2)),
    ]);
}

#[test]
fn history_keeps_exactly_its_limit() {
    for limit in [0, 1, 255, 256, 257, 700] {
        let options = Options { scrollback_lines: limit, ..Options::default() };
        let expected: Vec<_> = (999 - limit..1000).map(|number| number.to_string()).collect();
        assert_eq!(
            everything(&terminal_with(options.clone(), 5, 2, &numbered_lines(1000))),
            expected.join("|")
        );
        let endless = terminal_with(options, 5, 2, &"x".repeat(50_000));
        assert_eq!(everything(&endless).split('|').count(), limit + 2);
    }
}

#[test]
fn only_the_top_of_the_primary_screen_feeds_history() {
    for (output, expected) in [
        ("1\r\n2\r\n3\x1b[S\x1b[T", "1||2|3"),
        ("1\r\n2\r\n3\x1b[1;2r\x1b[2H\n", "1|2||3"),
        ("1\r\n2\r\n3\x1b[2;3r\x1b[3H\n", "1|3"),
        ("1\x1b[?1049h\n\n\n\n\x1b[?1049l", "1"),
        ("1\r\n2\r\n3\r\n4\x1b[3J", "2|3|4"),
    ] {
        assert_eq!(everything(&terminal(5, 3, output)), expected, "{output:?}");
    }
}

#[test]
fn renditions_are_read_in_every_form() {
    let (plain, orange) = (Style::DEFAULT, Color::Rgb(Rgb::new(255, 128, 0)));
    for (parameters, expected) in [
        ("1;3;53", plain.with_flags(Flags::BOLD | Flags::ITALIC | Flags::OVERLINE, true)),
        ("1;2;22", plain),
        ("31;104", plain.with_foreground(Color::Indexed(1)).with_background(Color::Indexed(12))),
        ("38;5;208;4", plain.with_foreground(Color::Indexed(208)).with_underline(Underline::Single)),
        ("38;2;255;128;0", plain.with_foreground(orange)),
        ("48:2:255:128:0", plain.with_background(orange)),
        ("48:2::255:128:0;4:3", plain.with_background(orange).with_underline(Underline::Curly)),
        ("38;2;256;0;0;7", plain.with_flags(Flags::INVERSE, true)),
        ("1;;3", plain.with_flags(Flags::ITALIC, true)),
    ] {
        assert_eq!(
            terminal(5, 1, &format!("\x1b[{parameters}mx")).grid().row(0).style(0),
            expected,
            "{parameters}"
        );
    }
}

#[test]
fn erasing_uses_the_current_background_alone() {
    let red = Style::DEFAULT.with_background(Color::Indexed(1));
    for erase in ["\x1b[K", "\x1b[2J", "\x1b[9X", "\x1b[9P", "\x1b[9@", "\x1b[L", "\x1b[2S"] {
        let terminal = terminal(5, 2, &format!("abc\r\x1b[4;7;32;41m{erase}"));
        assert!((0..5).all(|column| terminal.grid().row(0).style(column) == red), "{erase:?}");
    }
}

#[test]
fn links_outlast_renditions_and_join_by_id() {
    let terminal =
        terminal(9, 1, "\x1b]8;id=1;http://a/;b\x07x\x1b[mx\x1b]8;;\x07-\x1b]8;id=1;http://a/;b\x07x");
    let link = |column| terminal.grid().row(0).extra(column).link();
    assert_eq!(terminal.link_target(link(0).unwrap()), Some("http://a/;b"));
    assert_eq!([link(1), link(2), link(3)], [link(0), None, link(0)]);
}

#[test]
fn requests_become_events_and_state() {
    let note = |title: &str, body: &str| Event::Notification { title: title.into(), body: body.into() };
    for (output, expected) in [
        ("\x07\x07", vec![Event::Bell]),
        ("\x1b]52;c;eA\x07\x1b]52;c;aGk=\x07", vec![Event::Copy(Clipboard::Clipboard, "hi".into())]),
        ("\x1b]9;done\x07\x1b]9;4;1;50\x07", vec![note("", "done")]),
        ("\x1b]777;notify;a;b;c\x07", vec![note("a", "b;c")]),
        ("\x1b]99;i=1:d=0;a\x07\x1b]99;i=1:p=body:e=1;G2I=\x07", vec![note("a", "b")]),
    ] {
        assert_eq!(terminal(5, 1, output).take_events(), expected, "{output:?}");
    }
    let terminal = terminal(
        5,
        1,
        "\x1b]2;✳ a\u{202e}\x07\x1b[22t\x1b]0;b\x07\x1b[23t\x1b]7;file://h/a%20b\x07\x1b]22;xterm\x07",
    );
    assert_eq!(terminal.title(), "✳ a");
    assert_eq!(terminal.working_directory(), Some(("h", "/a b".as_ref())));
    assert_eq!(terminal.pointer(), Some(cursor_icon::CursorIcon::Text));
}
