//! Panes, and the shapes over them.

use quadrat::grid::Rgb;
use quadrat::render::{Label, Pane, Rect, Rgba, Scene, Shape};
use quadrat::term::Scroll;

use super::rig::*;

#[test]
fn each_pane_keeps_to_its_area_with_its_own_background_and_dimming() {
    on_both(|api| {
        let mut rig = Rig::new(api, 30, 4);
        let first = rig.feed("\x1b]11;#0000ff\x07").feed(&"█".repeat(120)).snapshot.clone();
        rig.feed("\x1b]111\x07");
        let (left, right) = (Rect::new(0, 0, 50, 40), Rect::new(52, 0, 50, 40));
        let mut scene = Scene::new(110, 50, Rgb::from_hex(0xff0000));
        scene.panes.push(Pane::new(1, &first, left, left.inset(4, 4)));
        scene.panes.push(Pane { dim: 0.4, ..Pane::new(2, &rig.snapshot, right, right) });
        let picture = render(&mut rig.offscreen, &scene, &mut rig.fonts);
        assert_eq!(picture.bounds(|pixel| pixel == WHITE), Rect::from_edges(4, 4, 50, 40));
        assert_eq!(picture.bounds(|pixel| pixel == BLUE), left);
        assert!(picture.is_all(right, [153, 153, 153, 255]));
        assert_eq!(picture.count(picture.whole(), RED), 110 * 50 - 2 * 50 * 40);
    });
}

#[test]
fn smooth_scrolling_moves_rows_by_pixels_and_cuts_them_at_the_grid() {
    on_both(|api| {
        let mut rig = Rig::new(api, 2, 2);
        rig.feed("\x1b[101m  \r\n\x1b[102m  \r\n\x1b[48;5;21m  ").terminal.scroll_view(Scroll::Top);
        let grid = rig.cells(0..2, 0..2);
        assert_eq!(rig.feed("").draw().ink(), grid);
        let picture = rig.draw_with(|scene| scene.panes[0].scroll_offset = 5);
        assert_eq!(picture.ink(), grid);
        assert_eq!(picture.bounds(|pixel| pixel == GREEN), rig.cells(0..2, 1..2).offset(0, -5));
        assert_eq!(picture.bounds(|pixel| pixel == BLUE).height, 5);
    });
}

#[test]
fn a_rounded_translucent_rectangle_is_even_and_symmetric() {
    on_both(|api| {
        let (area, color) = (Rect::new(3, 5, 40, 21), Rgba { rgb: Rgb::from_hex(0x00ff00), alpha: 128 });
        let picture =
            Rig::new(api, 6, 2).draw_with(|scene| scene.shapes.push(Shape::Rect { area, color, radius: 8 }));
        assert_eq!((picture.ink(), picture.at(area.x, area.y)), (area, BLACK));
        assert!(
            [area.inset(3, 3), area.inset(8, 0), area.inset(0, 8)]
                .iter()
                .all(|part| picture.is_all(*part, [0, 128, 0, 255]))
        );
        assert!(picture.pixels(area).iter().eq(picture.pixels(area).iter().rev()));
    });
}

#[test]
fn labels_lie_in_order_within_their_clip_and_do_not_zoom() {
    on_both(|api| {
        let mut rig = Rig::new(api, 20, 2);
        let (clip, white) = (Rect::new(10, 12, 60, 6), Rgb::from_hex(0xffffff));
        let label = Shape::Label(Label {
            text: "A long title, cut short".into(),
            x: 10,
            y: 4,
            color: white,
            bold: true,
            clip,
        });
        let alone = rig.draw_with(|scene| scene.shapes = vec![label.clone()]);
        assert!(clip.covers(alone.ink()) && alone.ink().width > 40);
        assert_same(
            &rig.draw_with(|scene| (scene.shapes, scene.zoom) = (vec![label.clone()], 1.5)),
            &alone,
            "label",
        );
        let cover = Shape::Rect { area: clip, color: Rgb::from_hex(0xff0000).into(), radius: 0 };
        assert!(rig.draw_with(|scene| scene.shapes = vec![label, cover]).is_all(clip, RED));
    });
}

#[test]
fn a_capture_has_the_windows_pixels_and_leaves_the_next_frame_right() {
    on_both(|api| {
        let mut rig = Rig::new(api, 10, 2);
        rig.show("one");
        rig.feed(" two");
        let scene = Scene::around(&rig.snapshot, &rig.fonts, PADDING as u32);
        let captured = rig.offscreen.renderer().capture(&scene, &mut rig.fonts).unwrap();
        assert_same(&captured, &rig.draw(), "captured");
        assert_same(&captured, &rig.draw_afresh(|_| {}), "captured");
    });
}

#[test]
fn a_picture_too_large_for_the_gpu_is_refused() {
    on_both(|api| {
        let mut rig = Rig::new(api, 2, 1);
        let error = rig.offscreen.draw(&Scene::new(100_000, 10, Rgb::default()), &mut rig.fonts).unwrap_err();
        assert!(error.to_string().contains("100000x10"), "{error}");
        assert!(rig.show("█").is_all(rig.cells(0..1, 0..1), WHITE));
    });
}
