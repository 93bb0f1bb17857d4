//! Images follow their text, and their memory is freed when they go.

use quadrat::grid::Size;
use quadrat::term::{Options, Scroll};

use super::{
    answers, base64, command, in_each_protocol, iterm, kitty, png, sixel, snapshot, terminal, terminal_with,
    then, view,
};

#[test]
fn images_scroll_into_history_and_back() {
    for image in in_each_protocol("RG|BW") {
        let mut terminal = terminal(&format!("a\r\n{image}\r\nb"));
        assert_eq!(then(&mut terminal, "\r\n\n"), "BW|b");
        terminal.feed("\n".repeat(1000).as_bytes());
        terminal.resize(Size::new(9, 4));
        terminal.scroll_view(Scroll::Top);
        assert_eq!(view(&terminal), "a|RG|BW|b");
    }
}

#[test]
fn an_image_taller_than_the_screen_is_whole_in_history() {
    for image in in_each_protocol("R|G|B|W|K|R") {
        let mut terminal = terminal(&image);
        assert_eq!(view(&terminal), "B|W|K|R");
        terminal.scroll_view(Scroll::Top);
        assert_eq!(view(&terminal), "R|G|B|W");
    }
}

#[test]
fn a_region_scrolls_and_clips_them() {
    for image in in_each_protocol("R|G") {
        let mut terminal = terminal(&format!("a\r\n{image}\r\nb"));
        assert_eq!(then(&mut terminal, "\x1b[2;3r\x1b[S"), "a|G||b");
    }
}

#[test]
fn they_survive_reflow() {
    for image in in_each_protocol("RGBWK") {
        let mut terminal = terminal(&format!("abcdef\r\n{image}\r\nx"));
        terminal.resize(Size::new(3, 4));
        assert_eq!(view(&terminal), "abc|def|RGB|x");
        terminal.resize(Size::new(8, 4));
        assert_eq!(view(&terminal), "abcdef|RGBWK|x");
    }
}

#[test]
fn clearing_hides_and_frees_them() {
    for image in in_each_protocol("R|G") {
        for (before, clear) in [
            ("", "\x1bc"),
            ("", "\x1b[2J"),
            ("\n\n\n", "\x1b[2J\x1b[3J"),
            ("", "\x1b[?1049h\x1b[?1049l\x1b[2J"),
        ] {
            let mut terminal = terminal(&format!("{image}{before}"));
            assert!(terminal.image_bytes() > 0);
            assert_eq!((then(&mut terminal, clear).as_str(), terminal.image_bytes()), ("", 0), "{clear:?}");
        }
    }
}

#[test]
fn they_are_freed_as_history_drops_them() {
    let mut terminal =
        terminal_with(Options { scrollback_lines: 10, ..Options::default() }, &kitty("a=T", "R"));
    let each = terminal.image_bytes();
    terminal.feed(format!("\r\n{}", kitty("a=T", "G")).repeat(1000).as_bytes());
    assert!(terminal.image_bytes() < 100 * each);
    terminal.scroll_view(Scroll::Top);
    assert_eq!(view(&terminal), "G|G|G|G");
}

#[test]
fn a_video_holds_no_more_than_a_few_frames() {
    // None ends on the edge of a cell, and half let the frame before show through.
    let large = |art| base64(png(art, (301, 601)));
    for frame in [
        command(&format!("a=T,f=100,C=1;{}", large("RG"))),
        command(&format!("a=T,f=100,C=1;{}", large("R."))),
        command(&format!("a=T,f=100,C=1,i=1,q=2;{}", large("R."))),
        iterm("", &png("R.", (301, 601))),
        "\x1bPq\"1;1;601;601#1~\x1b\\".into(),
        "\x1bP;1q\"1;1;601;601#1~\x1b\\".into(),
    ] {
        let mut terminal = terminal("");
        terminal.resize(Size::new(400, 120));
        terminal.feed(format!("\x1b[H{frame}").repeat(6).as_bytes());
        assert!(
            (1 << 20..3 << 20).contains(&terminal.image_bytes()),
            "{} for {frame:.30?}",
            terminal.image_bytes()
        );
        assert_eq!(snapshot(&terminal).images.len(), 101);
    }
}

#[test]
fn merged_frames_look_as_they_would_stacked() {
    let frames = ["RRR|RRR", ".G.|...", "..B|W.."];
    for frames in [frames.map(|art| sixel("0;1", art)), frames.map(|art| kitty("a=T", art))] {
        let terminal = terminal(&frames.join("\x1b[H"));
        assert_eq!((view(&terminal).as_str(), snapshot(&terminal).images.len()), ("RGB|WRR", 2));
    }
}

#[test]
fn an_image_with_an_id_uncovers_what_it_hid() {
    let mut terminal = terminal(&(kitty("a=T,C=1", "R") + &kitty("a=T,C=1,i=1", "G")));
    assert_eq!(then(&mut terminal, &command("a=d,d=i,i=1")), "R");
}

#[test]
fn the_quota_evicts_the_oldest_but_first_the_unplaced() {
    let each = terminal(&kitty("i=1", "R")).image_bytes();
    let options = |images: usize| Options { image_quota_bytes: images * each, ..Options::default() };
    let mut terminal =
        terminal_with(options(3), &[kitty("a=T", "R"), kitty("i=1", "K"), kitty("a=T", "G")].concat());
    assert_eq!(then(&mut terminal, &kitty("a=T", "B")), "RGB");
    assert!(answers(&mut terminal, &command("a=p,i=1")).contains("ENOENT"));
    assert_eq!(then(&mut terminal, &kitty("a=T,i=2", "W")), ".GBW");
    terminal.set_options(options(1));
    assert_eq!((view(&terminal).as_str(), terminal.image_bytes()), ("...W", each));
    assert!(answers(&mut terminal, &kitty("a=f,i=2", "R")).contains("ENOSPC"));
}
