//! A frame that paints only what changed has the pixels of one that paints everything.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config as Cases, RngAlgorithm, TestRng, TestRunner};
use quadrat::config::{Config, Subpixel};
use quadrat::grid::Rgb;
use quadrat::render::{Cursor, Highlight, Label, Look, Offscreen, Preedit, Rect, Rgba, Scene, Shape};

use super::images::image;
use super::rig::*;

const COLUMNS: usize = 24;
const ROWS: usize = 10;

fn output() -> impl Strategy<Value = String> {
    let words = [
        "ab",
        "Wjf",
        "=>",
        "===",
        "!",
        "=",
        " ",
        "日本",
        "🦀",
        "Å\u{301}\u{302}",
        "g\u{323}",
        "╭─█",
        "\u{f121}",
    ];
    let controls = [
        "\r\n",
        "\x1b[K",
        "\x1b[2P",
        "\x1b[@",
        "\x1b[L",
        "\x1b[?25h",
        "\x1b[?25l",
        "\x1b[6 q",
        "\x1b[2 q",
        "\x1b[2J",
    ];
    let renditions =
        ["0", "1", "2", "3", "4:3", "5", "7", "9", "31", "44", "49", "58;5;2", "48;2;200;190;10"];
    prop_oneof![
        16 => select(words.to_vec()).prop_map(String::from),
        6 => select(controls.to_vec()).prop_map(String::from),
        8 => select(renditions.to_vec()).prop_map(|rendition| format!("\x1b[{rendition}m")),
        10 => (1..=ROWS, 1..=COLUMNS).prop_map(|(row, column)| format!("\x1b[{row};{column}H")),
        1 => (1..3, -1..1, any::<u8>()).prop_map(|(id, z, shade)| {
            image(5, 7, &format!(",i={id},c=5,r=2,z={z}"), |x, y| [shade, 50 * x as u8, 40 * y as u8, 200])
        }),
    ]
}

/// A change to what lies over the cells, which lasts until a later one of its kind.
#[derive(Clone, Debug)]
enum Overlay {
    Selection(usize, usize),
    Panel(i32, i32),
    Blink(bool),
    Focus(bool),
    Preedit(usize),
    Scroll(i32),
    Zoom(f32),
}

fn overlay() -> impl Strategy<Value = Overlay> {
    prop_oneof![
        (0..ROWS, 0..COLUMNS).prop_map(|(row, end)| Overlay::Selection(row, end)),
        (-20..200, -10..180).prop_map(|(x, y)| Overlay::Panel(x, y)),
        any::<bool>().prop_map(Overlay::Blink),
        any::<bool>().prop_map(Overlay::Focus),
        (0..3usize).prop_map(Overlay::Preedit),
        select(vec![0, 0, 7]).prop_map(Overlay::Scroll),
        select(vec![1.0, 1.0, 1.2]).prop_map(Overlay::Zoom),
    ]
}

fn apply(overlay: &Overlay, scene: &mut Scene) {
    let (pane, blue) = (&mut scene.panes[0], Rgb::from_hex(0x3050a0));
    match *overlay {
        Overlay::Selection(row, end) => {
            let look = Look::Colors { foreground: None, background: blue };
            pane.highlights = vec![Highlight { row, columns: end / 2..end, look }];
        }
        Overlay::Panel(x, y) => {
            let (area, text) = (Rect::new(x, y, 60, 24), x.to_string());
            let label = Label { text, x, y, color: Rgb::from_hex(0xffffff), bold: false, clip: area };
            scene.shapes = vec![
                Shape::Rect { area, color: Rgba { rgb: blue, alpha: 160 }, radius: 6 },
                Shape::Label(label),
            ];
        }
        Overlay::Blink(on) => scene.blink_on = on,
        Overlay::Focus(on) => {
            (pane.cursor, pane.dim) = if on { (Cursor::Focused, 0.0) } else { (Cursor::Unfocused, 0.2) }
        }
        Overlay::Preedit(length) => {
            pane.preedit = (length > 0).then(|| Preedit { text: "に".repeat(length), cursor: Some(3..3) })
        }
        Overlay::Scroll(offset) => pane.scroll_offset = offset,
        Overlay::Zoom(zoom) => scene.zoom = zoom,
    }
}

/// The reference keeps no rows, as its pane's id changes with every frame, and always paints everything.
fn check_random_frames(name: &str, configure: fn(&mut Config)) {
    on_both(|api| {
        let rig = Rig::with(api, COLUMNS, ROWS, configure);
        let (gl, headless) = context(api, true);
        let reference = Offscreen::on(gl, headless, &rig.config).unwrap();
        let state = RefCell::new((rig, reference, 0));
        let step = (prop::collection::vec(output(), 0..4), prop::option::weighted(0.2, overlay()));
        let cases = Cases { cases: 8, max_shrink_iters: 0, failure_persistence: None, ..Cases::default() };
        let mut runner = TestRunner::new_with_rng(cases, TestRng::deterministic_rng(RngAlgorithm::default()));
        let outcome = runner.run(&prop::collection::vec(step, 40), |steps| {
            let (rig, reference, partial_frames) = &mut *state.borrow_mut();
            let mut overlays = Vec::new();
            for (id, (output, overlay)) in (0..).zip(steps) {
                rig.feed(&output.concat());
                overlays.extend(overlay);
                let mut scene = Scene::around(&rig.snapshot, &rig.fonts, PADDING as u32);
                overlays.iter().for_each(|overlay| apply(overlay, &mut scene));
                let repainted = render(&mut rig.offscreen, &scene, &mut rig.fonts);
                scene.panes[0].id = id;
                reference.renderer().invalidate();
                assert_same(&repainted, &render(reference, &scene, &mut rig.fonts), name);
                *partial_frames +=
                    usize::from(rig.stats().instances < reference.renderer().stats().instances);
            }
            Ok(())
        });
        assert!(outcome.is_ok(), "{name} failed");
        assert!(state.borrow().2 > 100, "few frames were partial");
    });
}

#[test]
fn under_random_output_with_overhanging_glyphs() {
    check_random_frames("damage", |config| (config.font.cell_width, config.font.cell_height) = (0.8, 0.7));
}

#[test]
fn under_random_output_with_lcd_text() {
    check_random_frames("damage-lcd", |config| config.font.subpixel = Subpixel::Rgb);
}

#[test]
fn under_random_output_in_a_translucent_window() {
    check_random_frames("damage-translucent", |config| config.window.opacity = 0.6);
}

#[test]
fn under_random_output_with_outlines() {
    check_random_frames("damage-outlined", |config| {
        (config.window.opacity, config.font.outline.width) = (0.6, 2.0)
    });
}

#[test]
fn one_cell_costs_one_row_and_a_few_quads_and_no_change_costs_no_draw() {
    on_both(|api| {
        let mut rig = Rig::new(api, 120, 40);
        rig.show(&"x".repeat(120 * 40));
        assert_eq!(rig.stats().instances, 2 * 120 * 40, "a quad for each cell, and one for each glyph");
        let paint = |rig: &mut Rig| {
            let scene = Scene::around(&rig.snapshot, &rig.fonts, PADDING as u32);
            rig.offscreen.draw(&scene, &mut rig.fonts).unwrap()
        };
        let painted = paint(rig.feed("\x1b[20;60Ho"));
        assert!(painted.len() == 1 && rig.cells(59..60, 19..20).inset(-1, 0).covers(painted[0]));
        assert!(rig.stats().rows_remade == 1 && rig.stats().instances <= 4);
        assert_eq!(paint(rig.feed("\x1b[1;1Ho\x1b[40;120Ho")).len(), 2);
        assert_eq!(paint(rig.feed("\x1b[1;1Ho")), []);
    });
}
