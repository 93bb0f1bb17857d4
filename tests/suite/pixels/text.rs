//! Fonts, shaping, colour glyphs and drawn symbols, from a program's output to pixels.

use quadrat::config::Config;
use quadrat::font::{Format, Mode};
use quadrat::render::{Api, Picture, Rect};

use super::rig::*;

/// Checks a picture of white text against the fonts' own bitmaps, laid out here with no GL. Correcting for
/// gamma brightens partial coverage, so those pixels are only bounded.
fn assert_shows_the_bitmaps(rig: &mut Rig, picture: &Picture) {
    let (mut glyphs, mut expected) = (Vec::new(), std::collections::HashMap::<_, Vec<_>>::new());
    rig.fonts.shape_row(&rig.snapshot.rows[0].row, None, &mut glyphs);
    for glyph in glyphs {
        let bitmap = rig.fonts.rasterize(glyph.key, Mode::Grey);
        let cell = rig.cells(glyph.column.into()..0, 0..1).offset(glyph.x.into(), glyph.y.into());
        let area =
            Rect::new(cell.x + bitmap.left, cell.y + bitmap.top, bitmap.width as i32, bitmap.height as i32);
        for (point, texel) in points(area).zip(bitmap.data.chunks(bitmap.format.channels())) {
            if texel.iter().any(|byte| *byte > 0) {
                expected.entry(point).or_default().push((bitmap.format, texel.to_vec()));
            }
        }
    }
    assert!(expected.len() > 20, "there is next to no ink");
    for (x, y) in points(picture.whole()) {
        let actual = picture.at(x, y);
        match expected.get(&(x, y)).map_or(&[][..], |layers| layers) {
            [] => assert_eq!(actual, BLACK, "stray ink at {x}, {y}"),
            [(Format::Color, texel)] => assert_eq!(actual[..3], texel[..3], "at {x}, {y}"),
            [(_, coverage)] => {
                assert!(actual[1].checked_sub(coverage[0]).is_some_and(|gain| gain < 60), "at {x}, {y}")
            }
            _ => assert_ne!(actual, BLACK, "at {x}, {y}"),
        }
    }
}

fn with_family(api: Api, family: &str, size: f32) -> Rig {
    Rig::with(api, 40, 2, |config: &mut Config| {
        (config.font.family, config.font.size) = (Some(family.into()), size)
    })
}

#[test]
fn every_face_script_and_emoji_lands_where_the_font_puts_it() {
    let lines = [
        "regular \x1b[1mbold \x1b[3mboth \x1b[22mitalic Wjf/",
        "a != b <=> c -> d",
        "e\u{301}\u{323} x\u{302} مرحبا नमस्ते 日本語",
        "🦀 👩\u{200d}🚀 🇯🇵 \u{f121} \u{e702} \u{10fffd}",
    ];
    on_both(|api| {
        for mut rig in [Rig::new(api, 40, 2), with_family(api, "DejaVu Sans Mono", 13.5)] {
            for line in lines {
                let picture = rig.show(line);
                assert_shows_the_bitmaps(&mut rig, &picture);
            }
        }
    });
}

#[test]
fn an_emoji_keeps_its_colours_whatever_the_text_colour() {
    on_both(|api| {
        let mut rig = Rig::new(api, 4, 1);
        let crab = rig.show("🦀");
        assert!(
            crab.pixels(rig.cells(0..2, 0..1)).iter().filter(|[r, _, b, _]| *r > 200 && *b < 80).count() > 30
        );
        assert_same(&rig.show("\x1b[34m🦀"), &crab, "blue-crab");
    });
}

#[test]
fn bitmap_fonts_are_exact_at_whole_scales() {
    let folder = tempfile::tempdir().unwrap();
    let checks = (0..64).flat_map(|index| if (index / 8 + index % 3) % 2 == 0 { WHITE } else { [0; 4] });
    let page = Picture { width: 8, height: 8, rgba: checks.collect() };
    std::fs::write(folder.path().join("page.png"), page.to_png().unwrap()).unwrap();
    let font = folder.path().join("checks.fnt");
    let description = "info face=\"Checks\" size=8\ncommon lineHeight=8 base=7 scaleW=8 scaleH=8 pages=1\n\
        page id=0 file=\"page.png\"\nchars count=1\n\
        char id=77 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 page=0 chnl=15\n";
    std::fs::write(&font, description).unwrap();
    on_both(|api| {
        for scale in [1, 2, 3] {
            let mut rig = with_family(api, font.to_str().unwrap(), 6.0 * scale as f32);
            let (picture, cell) = (rig.show("M"), rig.cells(0..1, 0..1));
            assert_eq!(rig.cell(), (8 * scale, 8 * scale));
            for (x, y) in points(cell) {
                let is_ink = page.at((x - cell.x) / scale, (y - cell.y) / scale) == WHITE;
                assert_eq!(picture.at(x, y), if is_ink { WHITE } else { BLACK });
            }
        }
        let mut rig = with_family(api, "Terminus", 12.0);
        let picture = rig.show("Sphinx of quartz");
        assert_shows_the_bitmaps(&mut rig, &picture);
        assert!(picture.pixels(picture.whole()).iter().all(|pixel| [BLACK, WHITE].contains(pixel)));
    });
}

#[test]
fn a_ligature_takes_each_cells_colour_and_breaks_at_the_cursor() {
    on_both(|api| {
        let mut rig = Rig::new(api, 8, 1);
        let (joined, striped) = (rig.show("==="), rig.show("\x1b[91m=\x1b[92m=\x1b[91m="));
        for (column, channel) in [(0, 0), (1, 1), (2, 0)] {
            for (x, y) in points(rig.cells(column..column + 1, 0..1)) {
                let mut expected = BLACK;
                expected[channel] = joined.at(x, y)[channel];
                assert_eq!(striped.at(x, y), expected, "at {x}, {y}");
            }
        }
        let apart = Rig::with(api, 8, 1, |config| config.font.ligatures = false).show("===");
        assert!(apart != joined);
        rig.feed("\x1b[m\r===\x1b[2G\x1b[?25h");
        let blinked_off = rig.draw_with(|scene| scene.panes[0].cursor = quadrat::render::Cursor::Hidden);
        assert_same(&blinked_off, &apart, "broken-ligature");
    });
}

#[test]
fn overhang_is_not_clipped_by_the_cells_around_or_by_the_padding() {
    on_both(|api| {
        let mut rig = Rig::with(api, 3, 3, |config| config.font.cell_height = 0.6);
        let mut weights = Vec::new();
        for (column, row) in [(1, 1), (2, 0)] {
            let letter = format!("\x1b[{};{}H\x1b[0;1;3mŴ", row + 1, column + 1);
            let (alone, cell) = (rig.show(&letter), rig.cells(column..column + 1, row..row + 1));
            assert!(alone.ink().y < cell.y && alone.ink().right() > cell.right(), "{:?}", alone.ink());
            // Explicit black, so that every other cell has a quad.
            assert_same(&rig.show(&format!("\x1b[40m\x1b[2J{letter}")), &alone, "overhang");
            weights.push(alone.weight());
        }
        assert_eq!(weights[0], weights[1]);
    });
}

#[test]
fn drawn_symbols_join_at_every_size_and_while_zooming() {
    on_both(|api| {
        let mut rig = Rig::new(api, 8, 6);
        for (points, scale, zoom) in
            [(7.0, 1.0, 1.0), (11.0, 1.25, 1.0), (10.5, 2.0, 1.0), (11.0, 1.0, 0.83), (11.0, 1.0, 1.41)]
        {
            rig.fonts.set_size(points, scale);
            for (output, is_long) in [
                ("████\r\n████\r\n████", (true, true)),
                ("▄▄▄▄\r\n████\r\n▀▀▀▀", (true, true)),
                ("────", (true, false)),
                ("│\r\n│\r\n│", (false, true)),
            ] {
                let picture = rig.feed("\x1b[H\x1b[2J").feed(output).draw_with(|scene| scene.zoom = zoom);
                let (ink, (width, height)) = (picture.ink(), rig.cell());
                assert!(
                    picture.is_all(ink, WHITE),
                    "{output} has a gap at {points} points, zoomed by {zoom}"
                );
                assert_eq!((ink.width > 3 * width, ink.height > height * 3 / 2), is_long);
            }
        }
    });
}
