//! Symbols, underlines and cursors that are drawn to the cell.

use std::collections::BTreeSet;

use quadrat::font::{Decoration, Fonts, Glyph, GlyphKey};

use super::sheet::{Sheet, fonts};

/// Runs `check` with the cell's width and height, at sizes that give odd and even ones of each.
fn at_every_size(check: impl Fn(&mut Fonts, i32, i32)) {
    let mut fonts = fonts(None, 16.0);
    for points in [7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.75, 15.0, 17.0, 22.0, 31.0] {
        fonts.set_size(points, 1.0);
        let metrics = fonts.metrics();
        check(&mut fonts, metrics.cell_width as i32, metrics.cell_height as i32);
    }
}

fn decorated(fonts: &mut Fonts, decoration: Decoration, cells: u16, columns: u8) -> Sheet {
    let key = GlyphKey::decoration(decoration, columns);
    let starts = (0..cells).step_by(columns.into());
    let glyphs: Vec<_> =
        starts.map(|column| Glyph { key, column, columns: columns.into(), x: 0, y: 0 }).collect();
    let mut sheet = Sheet::default();
    sheet.draw(fonts, &glyphs, 0);
    sheet
}

#[test]
fn boxes_are_closed() {
    at_every_size(|fonts, _, _| {
        for (drawing, shapes) in [
            ("┌─┬┐\n│ ││\n├─┼┤\n└─┴┘", 1),
            ("┏━┳┓\n┣━╋┫\n┗━┻┛", 1),
            ("╭─╮\n│ │\n╰─╯", 1),
            ("╔═╦╗\n╠═╬╣\n╚═╩╝", 5),
            ("╒╤╕\n╞╪╡\n╘╧╛", 1),
            ("╱╲\n╲╱", 1),
        ] {
            assert_eq!(Sheet::of(fonts, drawing).shapes(), shapes, "{drawing}");
        }
    });
}

#[test]
fn every_arm_meets_its_neighbour_exactly() {
    at_every_size(|fonts, width, height| {
        let edges = |fonts: &mut Fonts, character: char| {
            let sheet = Sheet::of(fonts, &character.to_string());
            let row = |y| (0..width).map(|x| sheet.alpha(x, y) > 127).collect::<Vec<_>>();
            let column = |x| (0..height).map(|y| sheet.alpha(x, y) > 127).collect::<Vec<_>>();
            [row(0), row(height - 1), column(0), column(width - 1)]
        };
        let straight: BTreeSet<_> = "│┃║─━═".chars().flat_map(|character| edges(fonts, character)).collect();
        for character in ('┌'..='╋').chain('═'..='╰').chain('╴'..='╿') {
            assert!(
                edges(fonts, character).iter().all(|edge| straight.contains(edge)),
                "{character} at {width}x{height}"
            );
        }
    });
}

#[test]
fn junctions_have_their_shapes() {
    let mut fonts = fonts(None, 12.0);
    let mut middle = |text| Sheet::of(&mut fonts, text).art(7, 10).split_off(5);
    assert_eq!(middle("╔"), [".......", "..#####", "..#....", "..#.###", "..#.#.."]);
    assert_eq!(middle("╤"), [".......", "#######", ".......", "#######", "...#..."]);
    assert_eq!(middle("╢"), ["..#.#..", "..#.#..", "###.#..", "..#.#..", "..#.#.."]);
    assert_eq!(middle("┱"), [".......", "#####..", "#######", "#####..", "..###.."]);
}

#[test]
fn blocks_and_their_complements_tile_the_cell() {
    at_every_size(|fonts, width, height| {
        for parts in ["█", "▀▄", "▌▐", "▚▞", "▛▗", "▔▇", "▉▕", "🬀🬻", "🬁🬺", "🮂▆", "▍🮉", "\u{1cd00}\u{1cde3}"]
        {
            let sheets: Vec<_> = parts.chars().map(|part| Sheet::of(fonts, &part.to_string())).collect();
            for (x, y) in (0..width * height).map(|index| (index % width, index / width)) {
                let total: u32 = sheets.iter().map(|sheet| u32::from(sheet.alpha(x, y))).sum();
                assert_eq!(total, 255, "{parts} at {x}, {y} of {width}x{height}");
            }
        }
        let shades = ["░", "▒", "▓"]
            .map(|shade| (Sheet::of(fonts, shade).ink() / (width * height) as f32 * 4.0).round());
        assert_eq!(shades, [1.0, 2.0, 3.0]);
    });
}

#[test]
fn mosaics_have_every_pattern_once() {
    let mut fonts = fonts(None, 20.0);
    let (width, height) = (fonts.metrics().cell_width as i32, fonts.metrics().cell_height as i32);
    let mut pattern = |character: char, rows: i32| {
        let sheet = Sheet::of(&mut fonts, &character.to_string());
        let is_set = |bit: &i32| {
            sheet.alpha(width * (bit % 2 * 2 + 1) / 4, height * (bit / 2 * 2 + 1) / (2 * rows)) > 127
        };
        (0..2 * rows).filter(is_set).map(|bit| 1 << bit).sum::<u32>()
    };
    let sextants: BTreeSet<_> = ('🬀'..='🬻').chain(" ▌▐█".chars()).map(|c| pattern(c, 3)).collect();
    assert_eq!(sextants.len(), 64);
    let older = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█▂▆🮂🮅\u{1cea0}\u{1cea3}\u{1cea8}\u{1ceab}\u{1fbe6}\u{1fbe7}";
    let octants: BTreeSet<_> =
        ('\u{1cd00}'..='\u{1cde5}').chain(older.chars()).map(|c| pattern(c, 4)).collect();
    assert_eq!(octants.len(), 256);
    // BLOCK OCTANT-3, -23 and -2345678; then the braille dots 1, 4, 7 and 8.
    assert_eq!(['\u{1cd00}', '\u{1cd01}', '\u{1cde5}'].map(|c| pattern(c, 4)), [0x04, 0x06, 0xfe]);
    assert_eq!(['⠁', '⠈', '⡀', '⢀'].map(|c| pattern(c, 4)), [0x01, 0x02, 0x40, 0x80]);
}

#[test]
fn braille_dots_stay_apart() {
    at_every_size(|fonts, _, _| assert_eq!(Sheet::of(fonts, "⣿⣿\n⣿⣿").shapes(), 32));
}

#[test]
fn powerline_separators_fill_the_edge_that_they_join() {
    at_every_size(|fonts, width, height| {
        for (separator, x) in
            [("\u{e0b0}", 0), ("\u{e0b4}", 0), ("\u{e0b2}", width - 1), ("\u{e0b6}", width - 1)]
        {
            let sheet = Sheet::of(fonts, separator);
            assert!((1..height - 1).all(|y| sheet.alpha(x, y) > 230), "{separator:?} at {width}x{height}");
            assert_eq!(sheet.alpha(width - 1 - x, 0), 0);
        }
    });
}

#[test]
fn underlines_run_on_across_cells_and_stay_inside_them() {
    use Decoration::{CurlyUnderline, DashedUnderline, DottedUnderline, DoubleUnderline, Underline};
    at_every_size(|fonts, width, height| {
        let dots = decorated(fonts, DottedUnderline, 1, 1).shapes();
        for (style, shapes) in [
            (Underline, 1),
            (DoubleUnderline, 2),
            (CurlyUnderline, 1),
            (DashedUnderline, 4),
            (DottedUnderline, 4 * dots),
        ] {
            let (narrow, wide) = (decorated(fonts, style, 4, 1), decorated(fonts, style, 4, 2));
            assert_eq!(narrow.shapes(), shapes, "{style:?} at {width}x{height}");
            assert!(
                narrow.bounds()[1] >= fonts.metrics().baseline as i32 - 1 && narrow.bounds()[3] <= height
            );
            assert!(wide.0.iter().all(|(&(x, y), pixel)| pixel[3].abs_diff(narrow.alpha(x, y)) < 8));
        }
        assert!(dots > 1);
    });
}

#[test]
fn cursors_have_their_shapes() {
    let mut fonts = fonts(None, 20.0);
    let mut cursor = |shape| decorated(&mut fonts, shape, 2, 2);
    assert_eq!(cursor(Decoration::BlockCursor).ink(), 24.0 * 26.0);
    assert_eq!(cursor(Decoration::BarCursor).bounds(), [0, 0, 2, 26]);
    assert_eq!(cursor(Decoration::UnderlineCursor).bounds(), [0, 24, 24, 26]);
    assert_eq!(cursor(Decoration::HollowCursor).ink(), 24.0 * 26.0 - 22.0 * 24.0);
}
