//! Smooth zooming and outlines.

use quadrat::config::HexColor;
use quadrat::grid::Rgb;

use super::rig::*;

#[test]
fn zooming_scales_text_with_no_rasterizing_for_each_step_and_settles_on_hinted_glyphs() {
    on_both(|api| {
        let mut rig = Rig::new(api, 20, 3);
        let hinted = rig.show("Zoom");
        let (mut glyphs, mut last_weight) = (None, 0.0);
        for zoom in (0..16).map(|step| 0.75 + step as f32 * 0.11) {
            let picture = rig.draw_with(|scene| scene.zoom = zoom);
            assert_eq!(rig.stats().glyphs, *glyphs.get_or_insert(rig.stats().glyphs));
            let right = |ink: quadrat::render::Rect| (ink.right() - PADDING) as f32;
            assert!((right(picture.ink()) - right(hinted.ink()) * zoom).abs() <= 1.0 + zoom, "at {zoom}");
            let share = picture.weight() / hinted.weight() / f64::from(zoom * zoom);
            assert!((0.75..1.2).contains(&share) && picture.weight() > last_weight, "{share} at {zoom}");
            last_weight = picture.weight();
        }
        assert_same(&rig.draw(), &hinted, "settled");
    });
}

#[test]
fn enlarged_text_keeps_sharp_edges() {
    on_both(|api| {
        let picture = Rig::new(api, 8, 6).feed("H").draw_with(|scene| scene.zoom = 5.0);
        let (ink, row) = (picture.ink(), picture.ink().y + 8);
        let across: Vec<_> = (ink.x..ink.right()).map(|x| picture.at(x, row)).collect();
        let soft = across.iter().filter(|pixel| ![BLACK, WHITE].contains(pixel)).count();
        assert!(soft <= 8 && across.iter().filter(|pixel| **pixel == WHITE).count() >= 8, "{across:?}");
    });
}

#[test]
fn an_outline_surrounds_glyphs_at_its_width_and_covers_none_of_them() {
    on_both(|api| {
        let outlined = |width| {
            Rig::with(api, 4, 1, |config| {
                (config.window.opacity, config.font.size) = (0.0, 18.0);
                (config.font.outline.width, config.font.outline.color) =
                    (width, HexColor(Rgb::from_hex(0xff0000)));
            })
        };
        let bare = outlined(0.0).show("WHM");
        let ink = bare.bounds(|[.., alpha]| alpha > 127);
        for width in [1, 3] {
            let picture = outlined(width as f32).show("WHM");
            let (reach, wanted) = (picture.bounds(|[.., alpha]| alpha > 127), ink.inset(-width, -width));
            assert!(
                reach.edges().iter().zip(wanted.edges()).all(|(a, b)| a.abs_diff(b) <= 1),
                "{reach:?}, {wanted:?}"
            );
            assert!(wanted.inset(-2, -2).covers(picture.bounds(|[.., alpha]| alpha > 0)));
            assert!(points(bare.whole()).all(|(x, y)| picture.at(x, y)[1] == bare.at(x, y)[1]));
            assert!(width == 1 || picture.count(reach, RED) > 100);
        }
    });
}
