//! BMFont and bitmap-only OpenType fonts.

use quadrat::font::{FontStyle, Fonts};

use super::builder::png;
use super::sheet::{BOLD, Sheet, fonts, fonts_with, origin};
use crate::support::Sandbox;

const TEXT: &str = r#"info face="Tiny Font" size=-5 bold=0 italic=0 charset="" padding=0,0,0,0 spacing=1,1
common lineHeight=5 base=4 scaleW=4 scaleH=3 pages=1 packed=0
page id=0 file="tiny page.png"
chars count=2
char id=86   x=2     y=0     width=2     height=3     xoffset=0     yoffset=2     xadvance=4     page=0  chnl=15
char id=65   x=0     y=0     width=2     height=3     xoffset=1     yoffset=1     xadvance=4     page=0  chnl=15
kernings count=1
kerning first=65 second=86 amount=-1
"#;

const XML: &str = r#"<?xml version="1.0"?>
<font><info face="Tiny Font" size="5"/><common lineHeight="5" base="4"/>
  <pages><page id="0" file="tiny page.png" /></pages>
  <chars count="2">
    <char id="65" x="0" y="0" width="2" height="3" xoffset="1" yoffset="1" xadvance="4" page="0" chnl="15" />
    <char id="86" x="2" y="0" width="2" height="3" xoffset="0" yoffset="2" xadvance="4" page="0" chnl="15"/>
  </chars>
  <kernings count="1"><kerning first="65" second="86" amount="-1"/></kernings>
</font>"#;

const PAGE: [&str; 3] = ["#.##", "##.#", ".##."];
const DRAWN: [&str; 5] = ["........", ".#......", ".##.##..", "..#..#..", "....#..."];

fn binary() -> Vec<u8> {
    let shorts = |values: &[i16]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
    let block =
        |kind: u8, body: Vec<u8>| [vec![kind], (body.len() as u32).to_le_bytes().to_vec(), body].concat();
    [
        b"BMF\x03".to_vec(),
        block(1, [shorts(&[5, 0, 100, 1, 0, 0, 0]), b"Tiny Font\0".to_vec()].concat()),
        block(2, [shorts(&[5, 4, 4, 3, 1]), vec![0; 5]].concat()),
        block(3, b"tiny page.png\0".to_vec()),
        block(4, shorts(&[65, 0, 0, 0, 2, 3, 1, 1, 4, 0x0f00, 86, 0, 2, 0, 2, 3, 0, 2, 4, 0x0f00])),
        block(5, shorts(&[65, 0, 86, 0, -1])),
    ]
    .concat()
}

/// Loads a font whose page has these colours for ink and paper.
fn baked(name: &str, description: &[u8], [ink, paper]: [[u8; 4]; 2], pixels: f32) -> Fonts {
    let sandbox = Sandbox::new();
    sandbox.write(
        "tiny page.png",
        png(4, 3, |x, y| if PAGE[y as usize].as_bytes()[x as usize] == b'#' { ink } else { paper }),
    );
    let mut fonts = fonts(Some(&sandbox.write(name, description).display().to_string()), pixels);
    // Opens the bold face while the files are there.
    origin(&mut fonts, "A", BOLD);
    fonts
}

const WHITE_ON_CLEAR: [[u8; 4]; 2] = [[255; 4], [0; 4]];

#[test]
fn every_form_of_bmfont_gives_the_same_pixels_and_kerning() {
    let windows = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
    for (name, description) in [
        ("a.fnt", TEXT.as_bytes()),
        ("A.FNT", windows.as_bytes()),
        ("a.fnt", XML.as_bytes()),
        ("a.fnt", &binary()),
    ] {
        let mut fonts = baked(name, description, WHITE_ON_CLEAR, 5.0);
        assert_eq!(Sheet::of(&mut fonts, "AV").art(8, 5), DRAWN);
        assert_eq!([fonts.label_width("AV", false), fonts.label_width("VA", false)], [7.0, 8.0]);
        assert!(origin(&mut fonts, "A", FontStyle::REGULAR).starts_with("Tiny Font ("));
    }
}

#[test]
fn a_page_may_be_opaque_black_packed_or_coloured() {
    let packed = TEXT.replace("chnl=15", "chnl=2");
    for (description, colors) in [
        (TEXT, [[255; 4], [0, 0, 0, 255]]),
        (TEXT, [[0, 0, 0, 255], [0; 4]]),
        (&packed, [[0, 255, 9, 0], [255, 0, 0, 255]]),
    ] {
        assert_eq!(
            Sheet::of(&mut baked("a.fnt", description.as_bytes(), colors, 5.0), "AV").art(8, 5),
            DRAWN
        );
    }
    let mut coloured = baked("a.fnt", TEXT.as_bytes(), [[255, 0, 0, 255], [0, 0, 255, 128]], 5.0);
    assert_eq!(
        [1, 2].map(|x| Sheet::of(&mut coloured, "A").pixel(x, 1)),
        [[255, 0, 0, 255], [0, 0, 128, 128]]
    );
}

#[test]
fn a_bmfont_is_magnified_by_whole_numbers_and_falls_back() {
    let mut fonts = baked("a.fnt", TEXT.as_bytes(), WHITE_ON_CLEAR, 14.0);
    assert_eq!((fonts.metrics().cell_width, fonts.metrics().cell_height), (12, 15));
    let tripled = DRAWN.map(|row| row.chars().flat_map(|pixel| [pixel; 3]).collect::<String>());
    assert_eq!(
        Sheet::of(&mut fonts, "AV").art(24, 15),
        tripled.map(|row| [row.clone(), row.clone(), row]).concat()
    );
    assert!(Sheet::styled(&mut fonts, "A", BOLD).ink() == 7.0 * 9.0);
    assert!(
        Sheet::of(&mut fonts, "z").ink() > 0.0
            && !origin(&mut fonts, "z", FontStyle::REGULAR).contains("Tiny")
    );
}

#[test]
fn a_faulty_bmfont_names_its_fault() {
    let sandbox = Sandbox::new();
    for (description, cause) in [
        (TEXT.as_bytes(), "tiny page.png: No such file"),
        (TEXT.replace("base=4", "base=four").as_bytes(), r#"base="four""#),
        (TEXT.replace("lineHeight=5", "").as_bytes(), "lineHeight"),
        (&binary()[..70], "damaged"),
    ] {
        let path = sandbox.write("a.fnt", description).display().to_string();
        let problems = fonts_with(|config| config.family = Some(path)).problems().concat();
        assert!(problems.contains(cause), "{problems}");
    }
}

#[test]
fn terminus_is_exact_at_each_strike_and_at_multiples() {
    for (pixels, cell) in
        [(12.0, (6, 12)), (14.7, (8, 14)), (16.0, (8, 16)), (32.0, (16, 32)), (64.0, (32, 64))]
    {
        let mut fonts = fonts(Some("Terminus"), pixels);
        assert_eq!((fonts.metrics().cell_width, fonts.metrics().cell_height), cell);
        for style in [FontStyle::REGULAR, BOLD] {
            assert!(
                Sheet::styled(&mut fonts, "Text e\u{301} Ж", style).0.values().all(|pixel| pixel[3] == 255)
            );
        }
    }
    let mut fonts = fonts(Some("Terminus"), 12.0);
    let stem = ["..#..."; 7];
    assert_eq!(
        Sheet::of(&mut fonts, "T").art(6, 11),
        [&["......", "......", "#####."], &stem[..], &["......"]].concat()
    );
    assert!(origin(&mut fonts, "漢", FontStyle::REGULAR).contains("CJK"));
}
