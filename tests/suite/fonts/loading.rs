//! Families, files, styles and fallback.

use std::sync::{Arc, mpsc};

use quadrat::font::{FontStyle, Mode};

use super::builder::{FontFile, SQUARE, collection};
use super::sheet::{BOLD, ITALIC, Sheet, fonts, fonts_with, origin, shape};
use crate::support::{PATIENCE, Sandbox};

const REGULAR: FontStyle = FontStyle::REGULAR;
const DEJAVU_FILE: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf";

#[test]
fn a_family_is_found_in_any_letter_case_with_its_real_bold() {
    let mut fonts = fonts(Some("dejavu sans MONO"), 16.0);
    assert!(origin(&mut fonts, "a", REGULAR).starts_with("DejaVu Sans Mono (/"));
    assert!(origin(&mut fonts, "a", BOLD).starts_with("DejaVu Sans Mono Bold (/"));
    assert_eq!((fonts.metrics().cell_width, fonts.metrics().cell_height), (10, 19));
}

#[test]
fn missing_styles_are_synthesized() {
    let mut fonts = fonts(Some(DEJAVU_FILE), 30.0);
    let [plain, bold, italic] = [REGULAR, BOLD, ITALIC].map(|style| Sheet::styled(&mut fonts, "|", style));
    assert!(bold.ink() > plain.ink() * 1.3);
    let left_at = |sheet: &Sheet, y| (-10..30).find(|&x| sheet.alpha(x, y) > 127).unwrap();
    assert_eq!(left_at(&plain, 8), left_at(&plain, 28));
    assert_eq!(left_at(&italic, 8) - left_at(&italic, 28), 4);
}

#[test]
fn a_variable_font_is_varied_and_not_distorted() {
    let ink = |variations: &[&str], style| {
        let mut fonts =
            fonts_with(|config| config.variations = variations.iter().map(ToString::to_string).collect());
        assert_eq!(origin(&mut fonts, "H", style), "JetBrains Mono (built in)");
        Sheet::styled(&mut fonts, "Hamburg", style).ink()
    };
    let inks = [ink(&["wght=200"], REGULAR), ink(&[], REGULAR), ink(&["wght=200"], BOLD), ink(&[], BOLD)];
    assert!(inks.is_sorted_by(|a, b| a < b), "{inks:?}");
    assert_eq!(ink(&["wght=700"], REGULAR), ink(&[], BOLD));
}

#[test]
fn a_style_may_have_a_family_of_its_own() {
    let mut fonts = fonts_with(|config| config.italic = Some("DejaVu Serif".into()));
    assert!(origin(&mut fonts, "a", ITALIC).starts_with("DejaVu Serif"));
    assert!(origin(&mut fonts, "a", FontStyle { bold: true, italic: true }).starts_with("DejaVu Serif Bold"));
    assert!(origin(&mut fonts, "a", BOLD).starts_with("JetBrains Mono"));
}

#[test]
fn a_collection_gives_the_faces_of_one_family() {
    let face = |family, right| FontFile::new(family, &[('0', Some([0, 0, right, 500]))]);
    let sandbox = Sandbox::new();
    let file = collection(&[face("One", 200), face("Two", 400), face("One", 600).bold()]);
    let path = sandbox.write("all.ttc", file).display().to_string();
    let width = |name: &str, style| Sheet::styled(&mut fonts(Some(name), 20.0), "0", style).bounds()[2];
    assert_eq!([width(&path, REGULAR), width(&path, BOLD), width(&format!("{path}#1"), REGULAR)], [4, 12, 8]);
}

#[test]
fn a_missing_or_broken_font_gives_a_message_and_the_default() {
    let sandbox = Sandbox::new();
    let file = |name, bytes: &[u8]| sandbox.write(name, bytes).display().to_string();
    let expected = Sheet::of(&mut fonts_with(|_| ()), "text");
    for (name, cause) in [
        ("No Such Family".into(), "no such font is installed"),
        ("/no/such.ttf".into(), "No such file"),
        (sandbox.path("").display().to_string(), "not a file"),
        (file("empty.ttf", b""), "not a TrueType"),
        (file("page.ttf", b"<html>Not found</html>"), "not a TrueType"),
        (file("cut.ttf", &std::fs::read(DEJAVU_FILE).unwrap()[..30_000]), "damaged"),
        (format!("{DEJAVU_FILE}#3"), "no face 3"),
        (file("words.fnt", b"hello world"), "not a BMFont"),
    ] {
        let mut fonts = fonts_with(|config| config.family = Some(name.clone()));
        let [problem] = fonts.problems() else { panic!("{name}: {:?}", fonts.problems()) };
        assert!(
            problem.starts_with("font.family") && problem.contains(&name) && problem.contains(cause),
            "{problem}"
        );
        assert!(Sheet::of(&mut fonts, "text") == expected);
    }
}

#[test]
fn each_other_bad_setting_is_named() {
    let fonts = fonts_with(|config| {
        config.features = vec!["zero".into(), "slashed zero".into()];
        config.variations = vec!["wght".into()];
        config.bold = Some("Nobody".into());
        config.fallback = vec!["DejaVu Sans".into(), "Nothing".into()];
    });
    let keys: Vec<_> = fonts.problems().iter().map(|problem| problem.split(':').next().unwrap()).collect();
    assert_eq!(keys, ["font.features", "font.variations", "font.bold", "font.fallback"]);
}

#[test]
fn damage_anywhere_in_a_font_is_survived() {
    let sandbox = Sandbox::new();
    let whole = FontFile::new("Fragile", &[('0', Some(SQUARE)), ('x', Some([100, 0, 900, 500]))]).bytes();
    let mut loaded = 0;
    for at in 0..whole.len() {
        let mut bytes = whole.clone();
        bytes[at] ^= [0xff, 0x80, 0x03][at % 3];
        let path = sandbox.write(&format!("{at}.ttf"), bytes).display().to_string();
        let mut fonts = fonts_with(|config| config.family = Some(path));
        fonts.set_waker(Arc::new(|| ()));
        loaded += usize::from(fonts.problems().is_empty());
        for glyph in shape(&mut fonts, "0", BOLD) {
            let bitmap = fonts.rasterize(glyph.key, Mode::Grey);
            assert_eq!(bitmap.data.len(), (bitmap.width * bitmap.height) as usize * bitmap.format.channels());
        }
    }
    assert!((whole.len() / 4..whole.len()).contains(&loaded));
}

#[test]
fn fallback_goes_in_order_and_passes_over_empty_glyphs() {
    let sandbox = Sandbox::new();
    let file =
        |name, glyphs: &[_]| sandbox.write(name, FontFile::new(name, glyphs).bytes()).display().to_string();
    let first = file("first.ttf", &[('一', Some(SQUARE)), ('二', None), ('三', None)]);
    let second = file("second.ttf", &[('一', Some(SQUARE)), ('二', Some(SQUARE))]);
    let mut fonts = fonts_with(|config| config.fallback = vec![first, second]);
    assert!(origin(&mut fonts, "一", REGULAR).starts_with("first"));
    assert!(origin(&mut fonts, "二", REGULAR).starts_with("second"));
    assert!(origin(&mut fonts, "三", REGULAR).contains("CJK"));
    assert!(origin(&mut fonts, "三", BOLD).contains("Bold"));
}

#[test]
fn fallback_does_not_depend_on_what_came_first() {
    let texts = ["漢", "。", "か", "한", "①", "★", "❤", "❤️", "ก", "॥", "क", "ক", "؟", "ب", "ℵ", "\u{f07b}"];
    let (mut forward, mut backward) = (fonts(None, 16.0), fonts(None, 16.0));
    let mut first: Vec<_> = texts.iter().map(|text| Sheet::of(&mut forward, text)).collect();
    first.reverse();
    for (text, expected) in texts.iter().rev().zip(first) {
        assert!(expected.ink() > 0.0 && Sheet::of(&mut backward, text) == expected, "{text}");
    }
}

#[test]
fn with_a_waker_text_does_not_wait_for_fallback() {
    let mut waiting = fonts(None, 16.0);
    let (sender, woken) = mpsc::channel();
    waiting.set_waker(Arc::new(move || sender.send(()).unwrap()));
    let generation = waiting.generation();
    // Which of the two this gives depends on how soon the list is read.
    let early = Sheet::of(&mut waiting, "a漢");
    woken.recv_timeout(PATIENCE).unwrap();
    assert_ne!(waiting.generation(), generation);
    let [part, whole] = ["a", "a漢"].map(|text| Sheet::of(&mut fonts(None, 16.0), text));
    assert!(early == part || early == whole);
    assert!(Sheet::of(&mut waiting, "a漢") == whole);
}

#[test]
fn a_new_size_equals_a_fresh_load() {
    let mut resized = fonts(None, 12.0);
    Sheet::of(&mut resized, "a->漢─");
    let generation = resized.generation();
    resized.set_size(9.0, 1.0);
    assert_eq!(resized.generation(), generation);
    resized.set_size(9.0, 2.0);
    assert_ne!(resized.generation(), generation);
    assert!(Sheet::of(&mut resized, "a->漢─") == Sheet::of(&mut fonts(None, 24.0), "a->漢─"));
}

#[test]
fn adjustments_resize_the_cell_and_keep_the_text_centred() {
    let mut plain = fonts(None, 20.0);
    let mut adjusted = fonts_with(|config| {
        (config.size, config.cell_width, config.cell_height, config.baseline) = (15.0, 1.5, 2.0, 3.0);
    });
    assert_eq!((plain.metrics().cell_width, plain.metrics().cell_height), (12, 26));
    assert_eq!((adjusted.metrics().cell_width, adjusted.metrics().cell_height), (18, 53));
    let [left, top, right, bottom] = Sheet::of(&mut plain, "H").bounds();
    assert_eq!(Sheet::of(&mut adjusted, "H").bounds(), [left + 3, top + 11, right + 3, bottom + 11]);
}

#[test]
fn an_underscore_stays_in_its_cell() {
    for family in [None, Some("DejaVu Sans Mono")] {
        let mut fonts = fonts(family, 16.0);
        for half_points in 14..48 {
            fonts.set_size(half_points as f32 / 2.0, 1.0);
            let bottom = Sheet::of(&mut fonts, "_").bounds()[3];
            assert!(bottom <= fonts.metrics().cell_height as i32, "{family:?} {:?}", fonts.metrics());
        }
    }
}
