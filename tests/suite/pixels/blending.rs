//! Premultiplied alpha, gamma, LCD text, opacity and contrast.

use quadrat::config::{Config, Subpixel};
use quadrat::render::{Api, Picture};

use super::rig::*;

const TEXT: &str = "Hamburgefonstiv 0123";

fn lcd(api: Api, order: Subpixel, opacity: f32) -> Rig {
    Rig::with(api, 24, 1, |config: &mut Config| {
        (config.font.subpixel, config.window.opacity) = (order, opacity)
    })
}

fn is_grey(picture: &Picture) -> bool {
    picture.pixels(picture.whole()).iter().all(|[red, green, blue, _]| red == green && green == blue)
}

#[test]
fn white_on_red_has_no_dark_fringe_and_nor_has_a_scaled_emoji() {
    on_both(|api| {
        for mut rig in [Rig::new(api, 24, 1), lcd(api, Subpixel::Rgb, 1.0)] {
            for zoom in [1.0, 1.3] {
                let picture =
                    rig.feed("\x1b]11;#ff0000\x07\r").feed(TEXT).draw_with(|scene| scene.zoom = zoom);
                assert!(picture.weight() > 200.0);
                assert!(
                    picture
                        .pixels(picture.whole())
                        .iter()
                        .all(|[red, _, _, alpha]| *red >= 254 && *alpha >= 254)
                );
                let picture = rig.feed("\r\x1b[K🟥🔴").draw_with(|scene| scene.zoom = zoom);
                let (darkest, middle) = (
                    picture.pixels(picture.whole()).iter().map(|pixel| pixel[0]).min(),
                    rig.cells(1..2, 0..1),
                );
                assert!(
                    picture.at(middle.x, middle.y + middle.height / 2) != RED && darkest > Some(190),
                    "{darkest:?}"
                );
            }
        }
    });
}

#[test]
fn light_on_dark_and_dark_on_light_have_about_the_same_weight() {
    let light = |picture: &Picture| -> Vec<f64> {
        picture.pixels(picture.whole()).iter().map(|pixel| (f64::from(pixel[1]) / 255.0).powf(2.2)).collect()
    };
    on_both(|api| {
        let mut rig = Rig::new(api, 24, 1);
        let (mut glyphs, white) = (Vec::new(), light(&rig.show(TEXT)).iter().sum::<f64>());
        let black: f64 = light(&rig.feed("\x1b[?5h").draw()).iter().map(|light| 1.0 - light).sum();
        // What blending the stored values with the font's coverage would give.
        rig.fonts.shape_row(&rig.snapshot.rows[0].row, None, &mut glyphs);
        let bitmaps =
            glyphs.iter().flat_map(|glyph| rig.fonts.rasterize(glyph.key, quadrat::font::Mode::Grey).data);
        let coverage: Vec<_> = bitmaps.map(|byte| f64::from(byte) / 255.0).collect();
        let uncorrected = coverage.iter().map(|share| 1.0 - (1.0 - share).powf(2.2)).sum::<f64>()
            / coverage.iter().map(|share| share.powf(2.2)).sum::<f64>();
        println!("dark over light: {:.2}, against {uncorrected:.2} uncorrected", black / white);
        assert!(uncorrected > 1.6 && (1.0..1.3).contains(&(black / white)));
    });
}

#[test]
fn lcd_text_blends_each_channel_in_the_panels_order() {
    on_both(|api| {
        let (rgb, bgr) = (lcd(api, Subpixel::Rgb, 1.0).show(TEXT), lcd(api, Subpixel::Bgr, 1.0).show(TEXT));
        assert!(!is_grey(&rgb));
        let swapped: Vec<_> = bgr.pixels(bgr.whole()).iter().map(|&[r, g, b, a]| [b, g, r, a]).collect();
        assert!(rgb.pixels(rgb.whole()) == swapped);
        // At a stem's left edge the rightmost subpixel has the most ink, whichever colour the ink is.
        let mut rig = lcd(api, Subpixel::Rgb, 1.0);
        let stem = rig.show("|");
        let (x, y) = (stem.ink().x, stem.ink().y + stem.ink().height / 2);
        let ([red, _, blue, _], [dark_red, _, dark_blue, _]) =
            (stem.at(x, y), rig.feed("\x1b[?5h").draw().at(x, y));
        assert!(blue > red && dark_blue < dark_red);
        // A colour glyph hides what is under it by its alpha, not by its colours.
        let mut grey = lcd(api, Subpixel::None, 1.0);
        assert_same(&rig.show("🦀"), &grey.feed("\x1b[?5h").show("🦀"), "lcd-emoji");
    });
}

#[test]
fn lcd_text_gives_way_to_greyscale_where_it_cannot_blend() {
    on_both(|api| assert!(is_grey(&lcd(api, Subpixel::Rgb, 0.9).show(TEXT))));
    let mut rig = lcd(Api::Gles, Subpixel::Rgb, 1.0);
    let (gl, headless) = context(Api::Gles, false);
    rig.offscreen.rebuild(gl, headless).unwrap();
    assert_same(&rig.show(TEXT), &lcd(Api::Gles, Subpixel::None, 1.0).show(TEXT), "no-dual-source");
}

#[test]
fn only_the_default_background_is_translucent_and_alpha_is_premultiplied() {
    on_both(|api| {
        let mut rig = lcd(api, Subpixel::None, 0.5);
        let picture = rig.show(&format!("\x1b]11;#ff0000\x07\x1b[48;2;0;0;255m \x1b[m█{TEXT}"));
        assert_eq!(picture.at(0, 0), [128, 0, 0, 128]);
        assert!(picture.is_all(rig.cells(0..1, 0..1), BLUE) && picture.is_all(rig.cells(1..2, 0..1), WHITE));
        // Both colours have full red, so any less than alpha would be a dark fringe.
        assert!(picture.pixels(rig.cells(2..24, 0..1)).iter().all(|[red, _, _, alpha]| red == alpha));
        let mut png = png::Decoder::new(std::io::Cursor::new(picture.to_png().unwrap())).read_info().unwrap();
        assert_eq!(png.next_row().unwrap().unwrap().data()[..4], [255, 0, 0, 128]);
    });
}

#[test]
fn minimum_contrast_lifts_faint_text_and_leaves_the_rest() {
    on_both(|api| {
        let (mut plain, mut lifted) =
            (Rig::new(api, 4, 1), Rig::with(api, 4, 1, |config| config.font.minimum_contrast = 7.0));
        let brightest =
            |picture: Picture| picture.pixels(picture.whole()).iter().map(|pixel| pixel[1]).max().unwrap();
        assert!(brightest(plain.show("\x1b[1;38;5;233mH")) <= 18);
        // 7 to 1 against black is a grey of 149.
        assert!((145..=151).contains(&brightest(lifted.show("\x1b[1;38;5;233mH"))));
        for unchanged in ["\x1b[92mH", "\x1b[38;5;233m▄\u{e0b0}", "\x1b[8mH"] {
            assert_same(&lifted.show(unchanged), &plain.show(unchanged), "contrast");
        }
    });
}
