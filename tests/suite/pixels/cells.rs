//! Colours, attributes, cursors, highlights and preedit text.

use quadrat::grid::Rgb;
use quadrat::render::{Cursor, Highlight, Look, Preedit, Rect};
use quadrat::term::CursorShape;

use super::rig::*;

#[test]
fn backgrounds_fill_exactly_their_cells_and_the_padding_follows_the_default() {
    on_both(|api| {
        let mut rig = Rig::new(api, 6, 2);
        let picture = rig.show("\x1b[101m  \x1b[48;5;46m \x1b[m\r\n \x1b[48;2;0;0;255m\x1b[K");
        assert_eq!(picture.bounds(|pixel| pixel == RED), rig.cells(0..2, 0..1));
        assert_eq!(picture.bounds(|pixel| pixel == GREEN), rig.cells(2..3, 0..1));
        assert_eq!(picture.bounds(|pixel| pixel == BLUE), rig.cells(1..6, 1..2));
        assert!(picture.is_all(rig.cells(1..6, 1..2), BLUE));
        let recoloured = rig.show("\x1b]11;#123456\x07");
        assert!(recoloured.is_all(recoloured.whole(), [0x12, 0x34, 0x56, 255]));
    });
}

#[test]
fn attributes_change_the_colours() {
    on_both(|api| {
        let mut rig = Rig::new(api, 4, 1);
        let (cell, nothing) = (rig.cells(0..1, 0..1), rig.show(""));
        assert!(rig.show("\x1b[91;104;7m ").is_all(cell, RED));
        assert!(rig.show("\x1b[2m█").is_all(cell, [155, 155, 155, 255]));
        assert_same(&rig.show("\x1b[8;4;9mW"), &nothing, "hidden");
        assert!(rig.show("\x1b[1mW").weight() > rig.show("W").weight() * 1.1);
        let (over, through) = (rig.show("\x1b[53m  ").ink(), rig.show("\x1b[9m  ").ink());
        assert_eq!((over.y, over.width, through.width), (cell.y, 2 * cell.width, 2 * cell.width));
        assert!(cell.inset(0, cell.height / 3).contains(through.x, through.y));
    });
}

#[test]
fn blinking_hides_only_the_text_that_blinks() {
    on_both(|api| {
        let mut rig = Rig::new(api, 4, 3);
        let (steady, shown) = (rig.show("a"), rig.show("a\r\n\x1b[5mb"));
        assert!(steady != shown);
        assert_same(&rig.draw_with(|scene| scene.blink_on = false), &steady, "blink-off");
        assert_eq!(rig.stats().rows_remade, 1);
        assert_same(&rig.draw(), &shown, "blink-on");
    });
}

#[test]
fn five_underlines_differ_and_run_on_across_cells_in_their_own_colour() {
    on_both(|api| {
        let mut rig = Rig::new(api, 6, 1);
        let (cells, mut seen) = (rig.cells(0..6, 0..1), Vec::new());
        for style in 1..=5 {
            let picture = rig.show(&format!("\x1b[4:{style};58;2;0;255;0m   \x1b[91m   "));
            assert!(picture.pixels(picture.whole()).iter().all(|[red, _, blue, _]| red | blue == 0));
            assert!(cells.covers(picture.ink()) && picture.ink().y > cells.y + cells.height / 2);
            let is_inked = |x| !picture.is_all(Rect { x, width: 1, ..cells }, BLACK);
            let inked = (cells.x..cells.right()).filter(|x| is_inked(*x)).count() as i32;
            assert!(if style <= 3 {
                inked == cells.width
            } else {
                (cells.width / 3..cells.width).contains(&inked)
            });
            assert!(!seen.contains(&picture));
            seen.push(picture);
        }
    });
}

#[test]
fn cursors_have_their_shapes_and_cover_a_wide_character() {
    on_both(|api| {
        let mut rig = Rig::new(api, 6, 2);
        let cell = rig.cells(1..2, 0..1);
        let block = rig.show("\x1b]12;#ff0000\x07\x1b[?25h ");
        assert!(block.ink() == cell && block.is_all(cell, RED));
        let hollow = rig.draw_with(|scene| scene.panes[0].cursor = Cursor::Unfocused);
        assert!(hollow.ink() == cell && hollow.is_all(cell.inset(2, 2), BLACK));
        let elsewhere = Cursor::At { row: 1, column: 3, shape: CursorShape::Block };
        assert_eq!(rig.draw_with(|scene| scene.panes[0].cursor = elsewhere).ink(), rig.cells(3..4, 1..2));

        let bar = rig.show("\x1b[6 q ").ink();
        assert!(bar.width <= 3 && bar == Rect { width: bar.width, ..cell });
        let line = rig.show("\x1b[4 q ").ink();
        assert!(
            line.height <= 3 && (line.x, line.width, line.bottom()) == (cell.x, cell.width, cell.bottom())
        );

        rig.feed("\x1b[2 q\r日\x1b[2G");
        let wide = rig.draw_with(|scene| scene.panes[0].cursor_text = Some(Rgb::from_hex(0x00ff00)));
        assert_eq!(wide.ink(), rig.cells(0..2, 0..1));
        let text = wide.bounds(|[_, green, ..]| green > 128);
        assert!(text.x < cell.x && text.right() > cell.x);
    });
}

#[test]
fn the_cursor_shows_even_on_its_own_colour() {
    on_both(|api| {
        let mut rig = Rig::new(api, 3, 1);
        let picture = rig.show("\x1b]12;#ff0000\x07\x1b[?25h\x1b[101m\x1b[K");
        assert!(picture.count(rig.cells(0..1, 0..1), RED) == 0 && picture.is_all(rig.cells(1..3, 0..1), RED));
    });
}

#[test]
fn text_stays_readable_under_a_highlight_of_its_own_colour() {
    on_both(|api| {
        let mut rig = Rig::new(api, 8, 2);
        let picture = rig.feed("\x1b[38;2;0;0;255;107m█\x1b[38;2;0;255;0m█").draw_with(|scene| {
            let look = Look::Colors { foreground: None, background: Rgb::from_hex(0x0000ff) };
            scene.panes[0].highlights = vec![Highlight { row: 0, columns: 0..2, look }];
        });
        assert!(!picture.is_all(rig.cells(0..1, 0..1), BLUE));
        assert!(picture.is_all(rig.cells(1..2, 0..1), GREEN));
    });
}

#[test]
fn later_highlights_win_and_may_pass_the_text() {
    on_both(|api| {
        let mut rig = Rig::new(api, 8, 2);
        let colors =
            |foreground, background| Look::Colors { foreground, background: Rgb::from_hex(background) };
        let picture = rig.feed("█\r\n█").draw_with(|scene| {
            scene.panes[0].highlights = [
                (1, 0..2, Look::Inverse),
                (0, 0..usize::MAX, colors(Some(Rgb::from_hex(0x00ff00)), 0xff0000)),
                (0, 3..5, colors(None, 0x0000ff)),
                (1, 4..6, Look::Underline),
                (9, 0..1, Look::Inverse),
            ]
            .map(|(row, columns, look)| Highlight { row, columns, look })
            .into();
        });
        let expected = [
            (0..1, 0, GREEN),
            (1..3, 0, RED),
            (3..5, 0, BLUE),
            (5..8, 0, RED),
            (0..1, 1, BLACK),
            (1..2, 1, WHITE),
        ];
        for (columns, row, color) in expected {
            assert!(picture.is_all(rig.cells(columns, row..row + 1), color), "{color:?}");
        }
        let link = rig.cells(4..6, 1..2);
        assert_eq!(picture.pixels(link), rig.show("\r\n    \x1b[4m  ").pixels(link));
    });
}

#[test]
fn preedit_text_covers_the_row_and_stays_inside_it() {
    on_both(|api| {
        let mut rig = Rig::new(api, 8, 1);
        let mut composing = |output: &str, text: &str| {
            let preedit = Preedit { text: text.into(), cursor: None };
            rig.feed("\x1b[m\r\x1b[K\x1b[?25h")
                .feed(output)
                .draw_with(|scene| scene.panes[0].preedit = Some(preedit))
        };
        let (middle, at_edge, long) =
            (composing("ab????\x1b[3G", "日本"), composing("\x1b[8G", "日本"), composing("", "0123456789"));
        rig.feed("\x1b[?25l");
        assert_same(&middle, &rig.show("ab\x1b[4m日本"), "preedit");
        assert_same(&at_edge, &rig.show("    \x1b[4m日本"), "preedit-at-edge");
        assert_same(&long, &rig.show("\x1b[4m23456789"), "preedit-long");
    });
}
