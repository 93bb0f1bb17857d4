//! A bad or oversized image is refused, takes no memory, and leaves the text after it intact.

use miniz_oxide::deflate::compress_to_vec_zlib;
use quadrat::term::{Event, Options};

use super::{
    CELL, answers, base64, command, in_each_protocol, iterm, kitty, png, snapshot, terminal, terminal_with,
    view,
};

/// A whole PNG header for an image of this size, with the start of its data.
fn png_header(width: u32, height: u32) -> Vec<u8> {
    let mut file = Vec::new();
    png::Encoder::new(&mut file, width, height)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, b"x\x01")
        .unwrap();
    file
}

#[test]
fn kitty_says_why() {
    let bomb = base64(compress_to_vec_zlib(&[0; 1 << 20], 1));
    for (keys, error) in [
        ("s=4294967295,v=4294967295;AAAA".to_owned(), "EFBIG"),
        ("s=16385,v=1;AAAA".into(), "EFBIG"),
        ("s=1,v=1;AAAAAAAAAAAA".into(), "EFBIG"),
        (format!("s=9,v=9,o=z;{bomb}"), "EFBIG"),
        (format!("f=100;{}", base64(png_header(100_000, 100_000))), "EFBIG"),
        (format!("f=100;{}", base64(png_header(9, 9))), "EINVAL"),
        ("s=9,v=9;AAAA".into(), "ENODATA"),
        ("s=1,v=1,o=z;AAAA".into(), "EINVAL"),
        ("s=1,v=1,f=24;A中A".into(), "EINVAL"),
        ("s=1,v=1,f=8;AAAA".into(), "EINVAL"),
        ("s=99999999999,v=1;AAAA".into(), "EINVAL"),
        (";AAAA".into(), "EINVAL"),
    ] {
        let mut terminal = terminal("");
        let answer = answers(&mut terminal, &format!("a{}b", command(&format!("a=T,i=1,{keys}"))));
        assert!(answer.starts_with(&format!("\x1b_Gi=1;{error}:")), "{keys:.40} got {answer:?}");
        assert_eq!((view(&terminal).as_str(), terminal.image_bytes()), ("ab", 0), "{keys:.40}");
    }
}

#[test]
fn the_other_protocols_tell_the_user() {
    let jpeg = b"\xff\xd8\xff\xc0\0\x0b\x08\xff\xff\xff\xff\x01\x01\x11\0\xff\xda\0\x08\x01\x01\0\0\x3f\0";
    for (output, cause) in [
        ("\x1bPq\"1;1;60000;60000~\x1b\\".to_owned(), "too large"),
        ("\x1bPq!99999999999999999999~\x1b\\".into(), "too large"),
        (iterm("", &png_header(100_000, 100_000)), "too large"),
        (iterm("", jpeg), "too large"),
        (
            iterm("", b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\x80\0\0\0\0\0\0\x02\x02D\x01\0;"),
            "too large",
        ),
        (iterm("", &png("R", CELL)[..50]), "damaged"),
        (iterm("", b"II*\0\xff\xff\xff\xff"), "damaged"),
        (iterm("", b""), "damaged"),
    ] {
        let mut terminal = terminal(&format!("a{output}b"));
        assert_eq!((view(&terminal).as_str(), terminal.image_bytes()), ("ab", 0), "{output:?}");
        let events = terminal.take_events();
        assert!(
            matches!(events[..], [Event::Notice(notice)] if notice.contains(cause)),
            "{output:?} gave {events:?}"
        );
    }
}

#[test]
fn an_image_that_is_cut_short_or_over_the_quota_shows_nothing() {
    for image in in_each_protocol("RG") {
        let unended = image.trim_end_matches(['\x07', '\x1b', '\\']);
        for interruption in ["\x18", "\x1b[m"] {
            assert_eq!(view(&terminal(&format!("a{unended}{interruption}b"))), "ab");
        }
        assert_eq!(
            view(&terminal_with(
                Options { image_quota_bytes: 95, ..Options::default() },
                &format!("a{image}b")
            )),
            "ab"
        );
    }
}

#[test]
fn huge_placements_and_piles_are_bounded() {
    let image = kitty("i=1,q=2", "R");
    let tall = terminal(&(image.clone() + &command("a=p,i=1,c=4294967295,r=4294967295")));
    assert!(tall.grid().history_len() < 2048);
    let children = command("a=p,i=1,P=1,Q=1,c=8,r=4").repeat(1000);
    let pile = terminal(
        &[image, command("a=p,i=1,C=1,c=8,r=4").repeat(300), command("a=p,i=1,p=1,C=1"), children].concat(),
    );
    assert_eq!((view(&pile).len(), snapshot(&pile).images.len()), (35, 16 * 4));
}
