//! kitty's protocol: transfer, answers, placement and deletion.

use miniz_oxide::deflate::compress_to_vec_zlib;
use quadrat::term::{Area, ImageLayer};

use super::{CELL, answers, base64, command, kitty, png, rgba, shown, snapshot, terminal, then, view};

#[test]
fn every_format_gives_the_same_picture() {
    let (with_alpha, ..) = rgba("RG|BW", CELL);
    let rgb: Vec<u8> = with_alpha.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    for (format, data) in [(32, with_alpha), (24, rgb), (100, png("RG|BW", CELL))] {
        for (keys, data) in [("o=z", compress_to_vec_zlib(&data, 6)), ("", data)] {
            let output = command(&format!("a=T,f={format},s=4,v=12,{keys};{}", base64(data)));
            for size in [1, 5, 7, usize::MAX] {
                let mut terminal = terminal("");
                output.as_bytes().chunks(size).for_each(|part| terminal.feed(part));
                assert_eq!(view(&terminal), "RG|BW", "f={format},{keys} in parts of {size}");
            }
        }
    }
}

#[test]
fn a_long_zlib_stream_keeps_its_window() {
    let period = |index: usize| (index % 30_011 * (index % 30_011) / 7) as u8;
    let rgb: Vec<u8> =
        (0..600_000).map(|index| if index / 70_000 == 3 { 9 } else { period(index) }).collect();
    let chunks = compress_to_vec_zlib(&rgb, 6)
        .chunks(999)
        .map(|chunk| command(&format!("m=1;{}", base64(chunk))))
        .collect();
    let terminal = terminal(&[command("a=T,f=24,o=z,s=500,v=400,m=1"), chunks, command("m=0")].concat());
    assert!(snapshot(&terminal).images[0].pixels.data().iter().flat_map(|pixel| &pixel[..3]).eq(&rgb));
}

#[test]
fn alpha_is_multiplied_in() {
    let terminal = terminal(&command(&format!("a=T,s=1,v=1;{}", base64([200, 100, 0, 128]))));
    assert_eq!(snapshot(&terminal).images[0].pixels.data(), [[100, 50, 0, 128]]);
}

#[test]
fn chunks_show_at_the_last_ones_cursor_with_one_answer() {
    let data = rgba("RG", CELL).0;
    let mut terminal = terminal(&command("a=T,i=5,s=4,v=6,m=1"));
    for chunk in data.chunks(20) {
        assert_eq!(then(&mut terminal, &command(&format!("m=1;{}", base64(chunk)))), "");
    }
    assert_eq!(terminal.take_replies(), b"");
    assert_eq!(answers(&mut terminal, &format!("\r\nx{}", command("m=0"))), command("i=5;OK"));
    assert_eq!(view(&terminal), "|xRG");
}

#[test]
fn an_interrupted_transfer_does_not_spoil_the_next() {
    for interrupted in [command("a=T,s=9,v=9,m=1;AAAA"), "\x1b_Ga=T,s=2,v=6,m=1;AAAA\x1b[m".to_owned()] {
        assert_eq!(shown(&(interrupted + &kitty("a=T", "G"))), "G");
    }
}

#[test]
fn answers_follow_the_protocol() {
    let mut terminal = terminal("");
    for (output, answer) in [
        (kitty("a=q,i=1", "R"), "\x1b_Gi=1;OK"),
        (command("a=p,i=1"), "\x1b_Gi=1;ENOENT:"),
        (kitty("i=1", "R"), "\x1b_Gi=1;OK"),
        (command("a=p,i=1,p=7"), "\x1b_Gi=1,p=7;OK"),
        (kitty("I=9", "R"), "\x1b_Gi=2,I=9;OK"),
        (kitty("I=9", "G"), "\x1b_Gi=3,I=9;OK"),
        (command("a=p,I=9"), "\x1b_Gi=3,I=9;OK"),
        (kitty("i=1,I=9", "R"), "\x1b_Gi=1,I=9;EINVAL:"),
        (command("i=4,s=9,v=9,q=1;AAAA"), "\x1b_Gi=4;ENODATA:"),
        (command("i=4,a=p,x=rm -rf"), "\x1b_Gi=4;EINVAL:the keys are malformed\x1b\\"),
    ] {
        let got = answers(&mut terminal, &output);
        assert!(got.starts_with(answer), "{output:?} got {got:?}");
    }
    for silent in [
        kitty("", "R"),
        kitty("i=1,q=1", "R"),
        command("a=p,i=99,q=2"),
        command("a=d,d=i,i=1"),
        "\x1b_Xi=1\x1b\\".into(),
    ] {
        assert_eq!(answers(&mut terminal, &silent), "", "{silent:?}");
    }
}

#[test]
fn placements_crop_and_scale() {
    for (keys, expected) in [
        ("x=2,y=6", "Wx"),
        ("w=2,h=99", "R|Bx"),
        ("c=4,r=2", "RRGG|BBWWx"),
        ("c=4", "RRGG|RRGG|BBWW|BBWWx"),
        ("r=1,h=6,C=1", "RG"),
        ("x=4", "x"),
    ] {
        assert_eq!(
            shown(&format!("{}{}x", kitty("i=1", "RG|BW"), command(&format!("a=p,i=1,{keys}")))),
            expected,
            "{keys}"
        );
    }
}

#[test]
fn an_offset_spills_into_further_cells() {
    let terminal = terminal(&kitty("a=T,X=1,Y=3", "R"));
    let pieces: Vec<_> =
        snapshot(&terminal).images.iter().map(|piece| (piece.row, piece.source, piece.place)).collect();
    let area = |left, top, right, bottom| Area { left, top, right, bottom };
    assert_eq!(
        pieces,
        [
            (0, area(0.0, 0.0, 2.0, 3.0), area(0.5, 0.5, 1.5, 1.0)),
            (1, area(0.0, 3.0, 2.0, 6.0), area(0.5, 0.0, 1.5, 0.5))
        ]
    );
    assert_eq!((terminal.cursor().row, terminal.cursor().column), (1, 2));
}

#[test]
fn the_edges_clip_and_text_goes_on_below() {
    assert_eq!(shown(&format!("\x1b[7G{}x", kitty("a=T", "RGB"))), "......RG|x");
    assert_eq!(shown(&format!("a\x1b[4H{}", kitty("a=T,C=1", "R|G"))), "a|||R");
}

#[test]
fn depth_orders_by_z_and_then_by_id() {
    let images = [("i=3,z=0", "B"), ("i=2,z=0", "GG"), ("i=9,z=-1", "RRR"), ("i=8,z=-1073741825", "WWWW")];
    let terminal = terminal(&images.map(|(keys, art)| kitty(&format!("a=T,C=1,{keys}"), art)).concat());
    assert_eq!(view(&terminal), "BGRW");
    let layers: Vec<_> = snapshot(&terminal).images.iter().map(|piece| piece.layer).collect();
    assert_eq!(
        layers,
        [ImageLayer::UnderBackgrounds, ImageLayer::UnderText, ImageLayer::OverText, ImageLayer::OverText]
    );
}

#[test]
fn ids_replace() {
    let mut terminal = terminal(&kitty("a=T,i=1,p=1", "R"));
    assert_eq!(then(&mut terminal, &command("a=p,i=1,p=1")), ".R");
    assert_eq!(then(&mut terminal, &command("a=p,i=1").repeat(2)), ".RRR");
    assert_eq!(then(&mut terminal, &kitty("i=1", "G")), "");
}

#[test]
fn each_screen_has_its_own_ids() {
    let mut terminal = terminal(&kitty("a=T,i=1", "R"));
    assert_eq!(then(&mut terminal, &format!("\x1b[?1049h{}", kitty("a=T,i=1", "G"))), ".G");
    assert_eq!(then(&mut terminal, &format!("{}\x1b[?1049l", command("a=d,d=Z"))), "R");
}

#[test]
fn only_clearing_the_screen_erases_a_placement() {
    let mut terminal = terminal(&format!("\n{}", kitty("a=T", "R|G")));
    assert_eq!(then(&mut terminal, "\r\x1b[2K\x1b[X\x1b[H\x1b[J\x1b[4H\x1b[1J"), "|R|G");
    assert_eq!(then(&mut terminal, "\x1b[2J"), "");
}

#[test]
fn each_deletion_picks_its_placements_and_a_capital_frees() {
    let scene = [
        kitty("a=T,i=1,p=1", "R"),
        command("a=p,i=1,p=2,z=5"),
        "\r\n".into(),
        kitty("a=T,i=7", "G"),
        kitty("a=T,I=4,z=5", "B"),
        "\x1b[2H".into(),
    ];
    for (letter, keys, left, freed) in [
        ('a', "", "", 3),
        ('i', "i=1", "|GB", 1),
        ('i', "i=1,p=2", "R|GB", 0),
        ('n', "I=4", "RR|G", 1),
        ('c', "", "RR|.B", 1),
        ('p', "x=2,y=1", "R|GB", 0),
        ('q', "x=2,y=2,z=5", "RR|G", 1),
        ('q', "x=2,y=2,z=4", "RR|GB", 0),
        ('r', "x=2,y=7", "RR", 2),
        ('r', "x=7,y=2", "RR|GB", 0),
        ('x', "x=1", ".R|.B", 1),
        ('y', "y=1", "|GB", 1),
        ('z', "z=5", "R|G", 1),
    ] {
        for (letter, freed) in [(letter, 0), (letter.to_ascii_uppercase(), freed)] {
            let mut terminal = terminal(&scene.concat());
            let each = terminal.image_bytes() / 3;
            assert_eq!(
                then(&mut terminal, &command(&format!("a=d,d={letter},{keys}"))),
                left,
                "{letter} {keys}"
            );
            assert_eq!(terminal.image_bytes(), (3 - freed) * each, "{letter} {keys}");
        }
    }
}

const P: char = '\u{10eeee}';

#[test]
fn placeholders_show_the_cells_that_they_name() {
    let image = kitty("a=T,U=1,i=42,c=2,r=2", "RG|BW") + &kitty("a=T,U=1,i=33554474,p=3,c=2,r=1", "GB");
    for (text, expected) in [
        (format!("{P}\u{305}\u{305}{P}\u{305}\u{30d}\r\n{P}\u{30d}\u{305}{P}\u{30d}\u{30d}"), "RG|BW"),
        (format!("{P}{P}{P}x{P}\u{30d}{P}"), "RG.xBW"),
        (format!("{P}\u{30d}\u{30d}{P}\u{305}\u{305}{P}\u{30d}"), "WRB"),
        (format!("\x1b[38;2;0;0;42m{P}\u{305}\u{305}\u{30e}{P}"), "GB"),
        (format!("\x1b[58;5;3m{P}\u{305}\u{305}\u{30e}\x1b[58;5;4m{P}\u{305}\u{30d}\u{30e}"), "G"),
        (format!("\x1b[38;5;43m{P}"), ""),
        (format!("{P}{}", command("a=d,d=A") + &command("a=d,d=z,z=-1")), "R"),
        (format!("{P}{}", command("a=d,d=i,i=42")), ""),
    ] {
        assert_eq!(shown(&format!("{image}\x1b[38;5;42m{text}")), expected, "{text:?}");
    }
}

#[test]
fn placeholders_keep_the_images_proportions() {
    assert_eq!(shown(&format!("{}\x1b[38;5;1m{P}{P}{P}{P}", kitty("a=T,U=1,i=1,c=4,r=1", "RG"))), ".RG");
}

#[test]
fn relative_placements_move_and_go_with_their_parent() {
    let mut terminal = terminal(&(kitty("a=T,i=1,p=1", "R") + &kitty("a=T,i=2,p=1,P=1,Q=1,H=2,V=1", "G")));
    assert_eq!(then(&mut terminal, &(kitty("a=T,i=3,p=1,P=2,Q=1,H=-3", "WB") + "x")), "Rx|B.G");
    assert_eq!(then(&mut terminal, &format!("\x1b[2;2H{}", command("a=p,i=1,p=1"))), ".x|.R|WB.G");
    for (keys, error) in [("P=3,Q=1", "ECYCLE"), ("P=3,Q=2", "ENOPARENT"), ("P=2,Q=1,U=1", "EINVAL")] {
        assert!(answers(&mut terminal, &command(&format!("a=p,i=1,p=1,{keys}"))).contains(error), "{keys}");
    }
    assert_eq!(then(&mut terminal, &command("a=d,d=I,i=1")), ".x");
    assert_eq!(terminal.image_bytes(), 0);
}

#[test]
fn a_relative_placement_follows_placeholders_and_chains_end() {
    let mut terminal = terminal(&(kitty("a=T,U=1,i=1,p=1", "R") + &kitty("a=T,i=2,p=1,P=1,Q=1,V=1", "G")));
    assert_eq!(then(&mut terminal, &format!("ab\x1b[38;5;1m{P}")), "abR|..G");
    let chain: String =
        (1..33).map(|last| command(&format!("a=p,i=2,q=1,p={},P=2,Q={last}", last + 1))).collect();
    assert!(answers(&mut terminal, &chain).starts_with("\x1b_Gi=2,p=33;ETOODEEP"));
}
