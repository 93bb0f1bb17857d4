//! Sixel: the cursor, the modes, and what becomes of the cells beneath.

use super::{answers, shown, sixel, terminal, then};

#[test]
fn it_is_announced_with_its_limits() {
    let mut terminal = terminal("");
    assert!(answers(&mut terminal, "\x1b[c").split(';').any(|feature| feature == "4"));
    for (question, answer) in [
        ("1;1", "1;0;1024"),
        ("1;3;16", "1;0;1024"),
        ("2;1", "2;0;16;24"),
        ("2;4", "2;0;4096;4096"),
        ("2;9", "2;2;0"),
        ("3;1", "3;1;0"),
    ] {
        assert_eq!(answers(&mut terminal, &format!("\x1b[?{question}S")), format!("\x1b[?{answer}S"));
    }
}

#[test]
fn modes_decide_the_place_and_the_cursor() {
    let image = sixel("", "RG|BW");
    assert_eq!(shown(&format!("\x1b[4Ha{image}x")), "||aRG|.xW");
    assert_eq!(shown(&format!("a{}x", image.replace("\x1b\\", "-\x1b\\"))), "aRG|.BW|.x");
    assert_eq!(shown(&format!("\x1b[?8452ha{image}x")), "aRG|.BWx");
    assert_eq!(shown(&format!("\x1b[?80h\x1b[4Ha{image}x")), "RG|BW||ax");
}

#[test]
fn colours_are_handed_on_only_without_mode_1070() {
    let output = "\x1bPq#0;2;0;100;0\x1b\\\x1bPq#0~~\x1b\\";
    assert_eq!(shown(output), "K");
    assert_eq!(shown(&format!("\x1b[?1070l{output}")), "G");
}

#[test]
fn pixels_may_be_tall() {
    assert_eq!(shown("\x1bPq\"2;1#0~~\x1b\\"), "K|K");
    assert_eq!(shown("\x1bP3q#0~~\x1b\\"), "K|K|K");
}

#[test]
fn only_a_transparent_image_lets_an_earlier_one_through() {
    for first in ["RRR", "RRRR"] {
        let first = sixel("", first) + "\x1b[3Gx\r";
        assert!(shown(&(first.clone() + &sixel("0;1", "G.."))).starts_with("GR"));
        assert!(!shown(&(first.clone() + &sixel("0;1", "G.."))).starts_with("GRR"));
        assert!(!shown(&(first + &sixel("0;0", "G.."))).starts_with("GR"));
    }
}

#[test]
fn text_and_erasing_take_cells_from_it() {
    let mut terminal = terminal(&format!("abcde\r{}", sixel("", "RGBW|RGBW")));
    assert_eq!(then(&mut terminal, ""), "RGBWe|RGBW");
    assert_eq!(then(&mut terminal, "\x1b[1;2Hx \x1b[2;2H\x1b[X"), "Rx We|R.BW");
    assert_eq!(then(&mut terminal, "\x1b[1;2H\x1b[K\x1b[2;4H\x1b[J"), "R|R.B");
}
