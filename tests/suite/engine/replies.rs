//! What the terminal answers, and what it refuses to.

use quadrat::grid::{Rgb, Size};
use quadrat::term::{Options, Palette};

use super::{terminal, terminal_with};

fn replies(output: &str) -> String {
    String::from_utf8(terminal(20, 5, output).take_replies()).unwrap()
}

#[test]
fn questions_get_their_answers() {
    for (output, expected) in [
        ("\x1b[5n", "\x1b[0n"),
        ("\x1b[3;4H\x1b[6n", "\x1b[3;4R"),
        ("\x1b[2;4r\x1b[?6h\x1b[2;2H\x1b[6n", "\x1b[2;2R"),
        ("\x1b[18t\x1b[16t\x1b[14t", "\x1b[8;5;20t\x1b[6;20;10t\x1b[4;100;200t"),
        (
            "\x1b[?2027$p\x1b[?2004$p\x1b[?9999$p\x1b[4$p",
            "\x1b[?2027;1$y\x1b[?2004;2$y\x1b[?9999;0$y\x1b[4;2$y",
        ),
        ("\x1b[?7s\x1b[?7l\x1b[?7r\x1b[?7$p", "\x1b[?7;1$y"),
        ("\x1b[1;4:3;91;48;2;1;2;3m\x1bP$qm\x1b\\", "\x1bP1$r0;1;4:3;91;48:2::1:2:3m\x1b\\"),
        ("\x1b[2;4r\x1bP$qr\x1b\\\x1b[5 q\x1bP$q q\x1b\\", "\x1bP1$r2;4r\x1b\\\x1bP1$r5 q\x1b\\"),
        ("\x1bP+q436f\x1b\\", "\x1bP1+r436F=323536\x1b\\"),
        ("\x1b]4;1;#102030;1;?\x07", "\x1b]4;1;rgb:1010/2020/3030\x07"),
        ("\x1b]11;rgb:f/80/0\x07\x1b]11;?\x1b\\", "\x1b]11;rgb:ffff/8080/0000\x1b\\"),
        ("\x1b]11;#fff\x07\x1b]111\x07\x1b]11;?\x07", "\x1b]11;rgb:0000/0000/0000\x07"),
        ("\x1b[>1u\x1b[>3u\x1b[=8;2u\x1b[?u\x1b[<u\x1b[?u", "\x1b[?11u\x1b[?1u"),
        ("\x1b[>1u\x1b[?1049h\x1b[?u", "\x1b[?0u"),
        ("\x1b[>4;2m\x1b[?4m", "\x1b[>4;2m"),
    ] {
        assert_eq!(replies(output), expected, "{output:?}");
    }
}

#[test]
fn no_reply_holds_text_that_the_output_chose() {
    for (output, expected) in [
        ("\x1b]2;secret\x07\x1b[20t\x1b[21t\x05", ""),
        ("\x1b]52;c;aGk=\x07\x1b]52;c;?\x07", ""),
        ("x\x1b[1;1;1;1;1;1*y", ""),
        ("\x1b[13t\x1b[8;9;9t\x1b[3;0;0t", ""),
        ("\x1b]4;rm;?\x07\x1b]50;?\x07\x1b]99;i=rm:p=?;\x07", ""),
        ("\x1bP$qrm -rf\x1b\\", "\x1bP0$r\x1b\\"),
        ("\x1bP+q726d;rm\x1b\\", "\x1bP0+r\x1b\\\x1bP0+r\x1b\\"),
    ] {
        assert_eq!(replies(output), expected, "{output:?}");
    }
}

#[test]
fn the_screen_can_be_read_back_when_allowed() {
    let options = Options { screen_readback: true, ..Options::default() };
    assert_eq!(terminal_with(options, 5, 2, "ab\x1b[7;1;1;1;1;2*y").take_replies(), b"\x1bP7!~00C3\x1b\\");
}

#[test]
fn subscribers_hear_of_resizes_and_themes() {
    let mut terminal = terminal(20, 5, "\x1b[?2031;2048h\x1b]4;1;#010203\x07");
    assert_eq!(terminal.take_replies(), b"\x1b[48;5;20;100;200t");
    terminal.resize(Size::new(10, 2));
    assert_eq!(terminal.take_replies(), b"\x1b[48;2;10;40;100t");
    let palette = Palette { background: Rgb::from_hex(0xffffff), ..Palette::default() };
    terminal.set_options(Options { palette, ..Options::default() });
    assert_eq!(terminal.take_replies(), b"\x1b[?997;2n");
    assert_eq!(terminal.palette().indexed[1], Rgb::new(1, 2, 3));
}
