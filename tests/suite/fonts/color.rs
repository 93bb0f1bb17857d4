//! Emoji in each colour format.

use quadrat::font::{FontStyle, Format, Mode};

use super::builder::{FontFile, SQUARE, longs, png, words};
use super::sheet::{Sheet, bitmap, fonts, fonts_with, origin, shape};
use crate::support::Sandbox;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Glyph 1 is the emoji, 2 a square and 3 the square's upper half. The palette is red, then blue.
fn emoji_font() -> FontFile {
    let palette = [words(&[0, 2, 1, 2, 0, 14, 0]), vec![0, 0, 255, 255, 255, 0, 0, 255]].concat();
    FontFile::new(
        "Test Emoji",
        &[('😀', None), ('\u{e000}', Some(SQUARE)), ('\u{e001}', Some([0, 300, 1000, 800]))],
    )
    .with(b"CPAL", palette)
}

/// The emoji's colour at fractions of its width and height. It is 36 pixels square.
fn painted(font: FontFile) -> impl Fn(f32, f32) -> [u8; 4] {
    let sandbox = Sandbox::new();
    let path = sandbox.write("emoji.ttf", font.bytes()).display().to_string();
    let mut fonts = fonts_with(|config| (config.fallback, config.size) = (vec![path], 22.5));
    assert!(origin(&mut fonts, "😀", FontStyle::REGULAR).starts_with("Test Emoji"));
    let sheet = Sheet::of(&mut fonts, "😀");
    assert_eq!(sheet.bounds(), [0, 2, 36, 38]);
    move |x, y| sheet.pixel((x * 36.0) as i32, 2 + (y * 36.0) as i32)
}

fn colr_v1(paint: Vec<u8>) -> FontFile {
    let header = [words(&[1, 0, 0, 0, 0, 0, 0]), longs(&[34, 0, 0, 0, 0])].concat();
    emoji_font().with(b"COLR", [header, longs(&[1]), words(&[1]), longs(&[10]), paint].concat())
}

/// A paint table whose child follows its fields.
fn parent(format: u8, fields: &[i32], child: Vec<u8>) -> Vec<u8> {
    [vec![format, 0, 0, 4 + 2 * fields.len() as u8], words(fields), child].concat()
}

fn solid(glyph: i32, entry: i32, alpha: i32) -> Vec<u8> {
    parent(10, &[glyph], [vec![2], words(&[entry, alpha])].concat())
}

/// The square, filled from red to blue.
fn gradient(format: u8, fields: &[i32]) -> Vec<u8> {
    parent(10, &[2], parent(format, fields, [vec![0], words(&[2, 0, 0, 0x4000, 0x4000, 1, 0x4000])].concat()))
}

fn is_reddish(pixel: [u8; 4]) -> bool {
    pixel[0] > 200 && pixel[2] < 55
}

fn is_bluish(pixel: [u8; 4]) -> bool {
    pixel[2] > 200 && pixel[0] < 55
}

#[test]
fn colr_v0_stacks_its_layers() {
    let at = painted(emoji_font().with(b"COLR", words(&[0, 1, 0, 14, 0, 20, 2, 1, 0, 2, 2, 0, 3, 1])));
    assert_eq!([at(0.5, 0.25), at(0.5, 0.75)], [BLUE, RED]);
}

#[test]
fn colr_v1_paints_gradients() {
    let at = painted(colr_v1(gradient(4, &[0, 0, 1000, 0, 0, 1000])));
    assert!(is_reddish(at(0.05, 0.5)) && is_bluish(at(0.95, 0.5)) && at(0.5, 0.5)[0].abs_diff(128) < 10);

    let at = painted(colr_v1(gradient(6, &[500, 300, 0, 500, 300, 500])));
    assert!(is_reddish(at(0.5, 0.5)) && is_bluish(at(0.02, 0.02)));

    // A whole turn, anticlockwise from the right.
    let at = painted(colr_v1(gradient(8, &[500, 300, -0x4000, 0x4000])));
    assert!(is_reddish(at(0.95, 0.4)) && is_bluish(at(0.95, 0.6)), "{:?}", at(0.95, 0.4));
}

#[test]
fn colr_v1_transforms_and_composites() {
    // Half-transparent blue, moved to the lower half and painted over red.
    let (source, backdrop) = (parent(14, &[0, -500], solid(3, 1, 0x2000)), solid(2, 0, 0x4000));
    let at =
        painted(colr_v1([vec![32, 0, 0, 8, 3, 0, 0, 8 + source.len() as u8], source, backdrop].concat()));
    assert_eq!(at(0.5, 0.25), RED);
    assert!(matches!(at(0.5, 0.75), [127 | 128, 0, 127 | 128, 255]));
}

#[test]
fn sbix_is_scaled_without_a_dark_fringe() {
    // White, with a hole of transparent black.
    let picture =
        png(101, 101, |x, y| if (30..70).contains(&x) && (20..50).contains(&y) { [0; 4] } else { [255; 4] });
    let glyph = [words(&[0, 0]), b"png ".to_vec(), picture].concat();
    let end = 24 + glyph.len();
    let table = [words(&[1, 1]), longs(&[1, 12]), words(&[100, 72]), longs(&[24, 24, end, end, end]), glyph];
    let at = painted(emoji_font().with(b"sbix", table.concat()));
    assert_eq!([at(0.5, 0.35), at(0.5, 0.75)], [[0; 4], [255; 4]]);
    let across: Vec<_> = (0..36).map(|x| at((x as f32 + 0.5) / 36.0, 0.35)).collect();
    assert!(across.iter().any(|pixel| (1..255).contains(&pixel[3])));
    assert!(across.iter().all(|pixel| *pixel == [pixel[3]; 4]));
}

#[test]
fn cbdt_sequences_are_one_picture_within_two_cells() {
    let mut fonts = fonts(None, 20.0);
    let metrics = fonts.metrics();
    let mut seen = Vec::new();
    for emoji in ["👍", "👍🏽", "👨", "👨‍👩‍👧", "🇯🇵", "🇫🇷", "❤️", "1️⃣", "⚡", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "🏴"]
    {
        let picture = bitmap(&mut fonts, emoji, Mode::Sdf);
        assert_eq!(picture.format, Format::Color, "{emoji}");
        assert!(picture.left >= 0 && picture.left as u32 + picture.width <= 2 * metrics.cell_width);
        assert!(picture.top >= 0 && picture.top as u32 + picture.height <= metrics.cell_height);
        assert!(picture.data.chunks(4).all(|pixel| pixel[..3].iter().all(|&channel| channel <= pixel[3])));
        assert!(!seen.contains(&picture), "{emoji} looks like another");
        assert_eq!(shape(&mut fonts, emoji, FontStyle::REGULAR)[0].columns, 2);
        seen.push(picture);
    }
}

#[test]
fn symbols_are_text_unless_they_ask_for_colour() {
    let mut fonts = fonts(None, 20.0);
    for text in ["❤", "✔", "©", "1", "⚡\u{fe0e}"] {
        assert_eq!(bitmap(&mut fonts, text, Mode::Grey).format, Format::Mask, "{text}");
    }
}
