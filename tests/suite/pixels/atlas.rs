//! The atlas through growth, eviction, new fonts and a new context.

use quadrat::render::{Rect, Scene};

use super::rig::*;

fn ideographs(codes: std::ops::Range<u32>) -> String {
    codes.filter_map(char::from_u32).collect()
}

#[test]
fn growing_keeps_the_glyphs_that_are_there() {
    on_both(|api| {
        let mut rig = Rig::new(api, 60, 20);
        rig.show("kept\r\n");
        let first = rig.stats().atlas_side;
        rig.feed(&ideographs(0x4e00..0x5000)).offscreen.renderer().invalidate();
        let grown = rig.draw();
        assert!(rig.stats().atlas_side > first && rig.stats().rows_remade < 20);
        assert_same(&grown, &rig.draw_afresh(|_| {}), "grown");
    });
}

#[test]
fn after_every_ideograph_at_72_points_and_several_zooms_a_frame_equals_a_fresh_one() {
    on_both(|api| {
        let mut rig = Rig::with(api, 64, 16, |config| config.font.size = 72.0);
        let (mut evictions, mut held) = (0, 0);
        for start in (0x4e00..0xa000).step_by(512) {
            rig.feed("\x1b[H").feed(&ideographs(start..start + 512));
            // Only the atlas matters here, so all but a corner of the pane lies outside the window.
            rig.draw_with(|scene| (scene.width, scene.height) = (200, 200));
            assert!(rig.stats().atlas_side <= 4096);
            evictions += usize::from(rig.stats().glyphs < held);
            held = rig.stats().glyphs;
        }
        assert!(evictions >= 5, "{evictions}");
        for zoom in [0.9, 1.5, 1.0] {
            let corner = |scene: &mut Scene| {
                (scene.width, scene.height, scene.zoom) = (700, 400, zoom);
                scene.panes[0].area = Rect::new(0, 0, 700, 400);
            };
            let (used, fresh) = (rig.draw_with(corner), rig.draw_afresh(corner));
            // Filtering may round a distance the other way in another part of the atlas.
            let tolerance = if zoom == 1.0 { 0 } else { 16 };
            assert!(used.weight() > 10_000.0);
            let worst = used.rgba.iter().zip(&fresh.rgba).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(worst <= Some(tolerance), "{worst:?} at {zoom}");
        }
    });
}

#[test]
fn a_change_of_size_scale_or_font_leaves_nothing_stale() {
    on_both(|api| {
        let mut rig = Rig::new(api, 12, 2);
        let mut last = rig.show("Stale? 日本");
        let mut check = |rig: &mut Rig| {
            let picture = rig.draw();
            assert!(picture != std::mem::replace(&mut last, picture.clone()));
            assert_same(&picture, &rig.draw_afresh(|_| {}), "refonted");
        };
        // The first leaves the cell's size as it is.
        for (points, scale) in [(11.1, 1.0), (11.0, 1.25), (20.0, 2.0)] {
            rig.fonts.set_size(points, scale);
            check(&mut rig);
        }
        rig.config.font.family = Some("DejaVu Sans Mono".into());
        rig.fonts = quadrat::font::Fonts::new(&rig.config.font, 1.0);
        check(&mut rig);
    });
}

#[test]
fn after_warming_typing_rasterizes_nothing() {
    on_both(|api| {
        let mut rig = Rig::new(api, 100, 1);
        rig.show("$");
        assert_eq!(rig.stats().glyphs, 1);
        rig.offscreen.renderer().warm(&mut rig.fonts);
        rig.show("?");
        let (warmed, picture) =
            (rig.stats().glyphs, rig.show("The five boxing wizards jump quickly, 42 times."));
        assert_eq!(rig.stats().glyphs, warmed);
        assert_same(&picture, &rig.draw_afresh(|_| {}), "warmed");
    });
}

#[test]
fn a_new_context_gets_everything_again() {
    on_both(|api| {
        let mut rig = Rig::new(api, 12, 2);
        let before = rig.show("text 🦀\x1b_Ga=T,f=24,s=1,v=1,c=2,r=1;AP8A\x1b\\");
        assert!(!rig.offscreen.renderer().context_lost() && before.count(before.whole(), GREEN) > 100);
        let (gl, headless) = context(api, true);
        rig.offscreen.rebuild(gl, headless).unwrap();
        assert_same(&rig.draw(), &before, "rebuilt");
    });
}

#[test]
fn the_debug_view_shows_the_atlas_under_its_figures() {
    on_both(|api| {
        let mut rig = Rig::new(api, 50, 18);
        let plain = rig.show("text 🟩");
        let view = rig.draw_with(|scene| scene.show_atlas = true);
        save(&view, "atlas");
        let square = view.bounds(|[red, green, blue, _]| {
            green > red.saturating_add(30) && green > blue.saturating_add(30)
        });
        assert!(square.width > 10 && square.y >= 2 * rig.cell().1);
        assert!(view.bounds(|pixel| pixel[0] > 200).y < rig.cell().1);
        assert_eq!(rig.stats().draw_calls, 1);
        assert_same(&rig.draw(), &plain, "after-the-debug-view");
    });
}
