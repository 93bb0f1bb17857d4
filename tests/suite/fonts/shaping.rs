//! Ligatures, marks, joining scripts, icons and labels.

use quadrat::font::{FontStyle, Fonts, Glyph, Mode};
use quadrat::grid::Size;
use quadrat::term::{Options, Terminal};

use super::sheet::{ITALIC, Sheet, fonts, fonts_with, shape};

const REGULAR: FontStyle = FontStyle::REGULAR;

fn shape_output(fonts: &mut Fonts, output: &str, cursor: Option<usize>) -> Vec<Glyph> {
    let mut terminal = Terminal::new(Size { columns: 40, rows: 2 }, Options::default());
    terminal.feed(output.as_bytes());
    let mut glyphs = Vec::new();
    fonts.shape_row(terminal.grid().row(0), cursor, &mut glyphs);
    glyphs
}

/// The first column and the number of columns of each glyph.
fn spans(glyphs: &[Glyph]) -> Vec<(u16, u16)> {
    glyphs.iter().map(|glyph| (glyph.column, glyph.columns)).collect()
}

#[test]
fn a_ligature_stands_for_all_its_cells_whatever_their_colours() {
    let mut fonts = fonts(None, 20.0);
    assert_eq!(spans(&shape_output(&mut fonts, "a=\x1b[31m==b ->", None)), [(0, 1), (1, 3), (4, 1), (6, 2)]);
    let arrow = Sheet::of(&mut fonts, "->");
    assert!(arrow.shapes() == 1 && arrow.bounds()[0] >= 0 && arrow.bounds()[2] <= 24);
}

#[test]
fn a_ligature_breaks_at_the_cursor_and_at_a_change_of_face() {
    let mut fonts = fonts(None, 20.0);
    assert_eq!(spans(&shape_output(&mut fonts, "-> ->", Some(1))), [(0, 1), (1, 1), (3, 2)]);
    assert_eq!(spans(&shape_output(&mut fonts, "-> ->", Some(3))), [(0, 2), (3, 1), (4, 1)]);
    assert_eq!(spans(&shape_output(&mut fonts, "-> ->", Some(2))), [(0, 2), (3, 2)]);
    assert_eq!(spans(&shape_output(&mut fonts, "-\x1b[1m>", None)), [(0, 1), (1, 1)]);
}

#[test]
fn ligatures_and_features_follow_the_settings() {
    let mut without = fonts_with(|config| config.ligatures = false);
    assert_eq!(spans(&shape(&mut without, "->", REGULAR)), [(0, 1), (1, 1)]);
    let mut slashed = fonts_with(|config| config.features = vec!["zero".into()]);
    assert!(Sheet::of(&mut slashed, "0") != Sheet::of(&mut without, "0"));
    assert!(Sheet::of(&mut slashed, "1") == Sheet::of(&mut without, "1"));
    assert!(Sheet::of(&mut without, "لا क्ष") == Sheet::of(&mut slashed, "لا क्ष"));
}

#[test]
fn a_row_is_shaped_as_its_text_is() {
    let mut fonts = fonts(None, 20.0);
    let text = "a != 漢e\u{301} 👍🏽 ┌─ سلام \u{f07b} नमस्ते";
    assert_eq!(shape_output(&mut fonts, text, None), shape(&mut fonts, text, REGULAR));
}

#[test]
fn blanks_and_image_placeholders_have_no_glyphs() {
    let text = " \u{a0}\u{3000}\u{3164}\u{10eeee}\u{305}\u{30d} \u{200d}";
    assert_eq!(shape_output(&mut fonts(None, 20.0), text, None), []);
}

#[test]
fn marks_sit_above_and_below_their_base() {
    let mut fonts = fonts(None, 40.0);
    assert!(Sheet::of(&mut fonts, "e\u{301}") == Sheet::of(&mut fonts, "é"));
    for base in ["x", "X"] {
        let [left, top, right, bottom] = Sheet::of(&mut fonts, base).bounds();
        let marked = Sheet::of(&mut fonts, &format!("{base}\u{323}\u{302}"));
        let bounds = marked.bounds();
        assert_eq!((marked.shapes(), bounds[0], bounds[2]), (3, left, right));
        assert!((4..14).contains(&(top - bounds[1])) && (4..14).contains(&(bounds[3] - bottom)));
    }
}

#[test]
fn a_tower_of_marks_stays_near_its_row() {
    let mut fonts = fonts(None, 20.0);
    let [_, top, _, bottom] = Sheet::of(&mut fonts, &format!("x{}", "\u{302}\u{323}".repeat(30))).bounds();
    assert!(top >= -26 && bottom <= 52, "{top} to {bottom}");
}

#[test]
fn arabic_joins_within_its_cells() {
    for family in [None, Some("Noto Naskh Arabic")] {
        let mut fonts = fonts_with(|config| {
            (config.fallback, config.size) = (family.into_iter().map(Into::into).collect(), 24.0)
        });
        assert_eq!(Sheet::of(&mut fonts, "م ح م د").shapes(), 4);
        let word = Sheet::of(&mut fonts, "محمد");
        assert_eq!(word.shapes(), 1);
        assert!(word.bounds()[0] >= -1 && word.bounds()[2] <= 4 * fonts.metrics().cell_width as i32 + 1);
        // The first letter, the only tall one, is on the right.
        let tall = Sheet::of(&mut fonts, "لمم");
        let (&(x, _), _) = tall.0.iter().min_by_key(|((_, y), _)| *y).unwrap();
        assert!(x > 2 * fonts.metrics().cell_width as i32);
    }
}

#[test]
fn indic_clusters_reorder_and_form_conjuncts() {
    let mut fonts = fonts(None, 32.0);
    assert_eq!(shape(&mut fonts, "क्ष", REGULAR).len(), 1);
    assert_eq!(Sheet::of(&mut fonts, "कमल").shapes(), 1);
    // The short i is written before its consonant, and the long one after.
    let [short, long] = ["कि", "की"].map(|text| shape(&mut fonts, text, REGULAR));
    let height = |fonts: &mut Fonts, glyph: Glyph| fonts.rasterize(glyph.key, Mode::Grey).height;
    assert!(height(&mut fonts, short[0]) > height(&mut fonts, short[1]));
    assert!(height(&mut fonts, long[0]) < height(&mut fonts, long[1]));
}

#[test]
fn icons_fit_their_cell_and_spread_into_a_blank() {
    for pixels in [11.0, 14.7, 29.0] {
        let mut fonts = fonts(Some("DejaVu Sans Mono"), pixels);
        let (width, height) = (fonts.metrics().cell_width as i32, fonts.metrics().cell_height as i32);
        for icon in ['\u{e5ff}', '\u{e7a8}', '\u{f07b}', '\u{f09b}', '\u{f120}', '\u{f0320}'] {
            for (after, columns) in [('\u{2800}', 1), (' ', 2)] {
                let [left, top, right, bottom] = Sheet::of(&mut fonts, &format!("{icon}{after}")).bounds();
                assert!(left >= 0 && top >= 0 && right <= columns * width && bottom <= height, "{icon:?}");
                assert!(right - left > (columns + 1) * width / 4, "{icon:?}");
            }
        }
    }
}

#[test]
fn italics_overhang_their_cell() {
    let mut fonts = fonts(None, 40.0);
    assert!(Sheet::styled(&mut fonts, "W", ITALIC).bounds()[2] > fonts.metrics().cell_width as i32);
}

#[test]
fn labels_use_advances_and_kerning_where_cells_do_not() {
    let mut fonts = fonts(Some("DejaVu Sans"), 40.0);
    let [a, v, both, narrow] = ["A", "V", "AV", "i"].map(|text| fonts.label_width(text, false));
    assert!(both < a + v - 1.0 && narrow < a / 2.0);
    assert_eq!(shape(&mut fonts, "AV", REGULAR)[1].x, shape(&mut fonts, "V", REGULAR)[0].x);
}

#[test]
fn a_long_label_ends_in_an_ellipsis() {
    let mut fonts = fonts(None, 20.0);
    let mut label = |text: &str, max_width| {
        let mut glyphs = Vec::new();
        (fonts.shape_label(text, false, max_width, &mut glyphs), glyphs)
    };
    assert_eq!(label("one two three", 65.0), label("one…", f32::INFINITY));
    assert_eq!(label("one", 36.0).0, 36.0);
    assert_eq!(label("one", 5.0), (0.0, Vec::new()));
    assert_eq!(label(&"é".repeat(100_000), 30.0), label("é…", f32::INFINITY));
}
