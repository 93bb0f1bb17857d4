//! Images in the same draw as the text.

use base64::prelude::*;
use quadrat::render::Rect;

use super::rig::*;

/// kitty's command to show a picture at the cursor, which stays where it is.
pub fn image(width: i32, height: i32, keys: &str, pixel: impl Fn(i32, i32) -> Pixel) -> String {
    let bytes: Vec<u8> = points(Rect::new(0, 0, width, height)).flat_map(|(x, y)| pixel(x, y)).collect();
    format!("\x1b_Ga=T,q=2,C=1,f=32,s={width},v={height}{keys};{}\x1b\\", BASE64_STANDARD.encode(bytes))
}

#[test]
fn at_its_own_size_an_image_is_exact_across_tiles_and_rows() {
    let noise = |x: i32, y: i32| [(x * 7 + y * 13) as u8, (x ^ y) as u8, (x * y) as u8, 255];
    on_both(|api| {
        let picture = Rig::new(api, 125, 30).show(&image(1100, 523, "", noise));
        let area = Rect::new(PADDING, PADDING, 1100, 523);
        assert_eq!(picture.ink(), area);
        assert_eq!(points(area).find(|&(x, y)| picture.at(x, y) != noise(x - PADDING, y - PADDING)), None);
    });
}

#[test]
fn enlarging_is_filtered_with_no_seam_and_no_dark_fringe() {
    on_both(|api| {
        let mut rig = Rig::new(api, 200, 3);
        // A ramp that passes from one tile to the next.
        let ramp =
            rig.show(&image(600, 2, ",c=200,r=3", |x, _| [((x - 495).clamp(0, 31) * 8) as u8, 255, 0, 255]));
        let area = rig.cells(0..200, 0..3);
        let reds: Vec<_> = ramp.pixels(Rect { height: 1, ..area }).iter().map(|pixel| pixel[0]).collect();
        assert!(
            reds.is_sorted()
                && reds.windows(2).all(|pair| pair[1] - pair[0] <= 4)
                && reds.last() == Some(&248)
        );
        assert!(points(area).all(|(x, y)| is_near(
            ramp.at(x, y),
            [reds[(x - area.x) as usize], 255, 0, 255],
            1
        )));

        let dot = image(3, 3, ",c=6,r=3", |x, y| if (x, y) == (1, 1) { WHITE } else { [0; 4] });
        let picture = rig.show(&format!("\x1b]11;#ff0000\x07{dot}"));
        assert!(
            picture.weight() > 100.0 && picture.pixels(picture.whole()).iter().all(|pixel| pixel[0] >= 254)
        );
    });
}

#[test]
fn shrinking_averages_every_pixel() {
    on_both(|api| {
        let mut rig = Rig::new(api, 8, 3);
        let picture =
            rig.show(&image(400, 400, ",c=5,r=2", |x, y| if (x + y) % 2 == 0 { WHITE } else { BLACK }));
        assert!(picture.pixels(rig.cells(0..5, 0..2)).iter().all(|pixel| is_near(
            *pixel,
            [128, 128, 128, 255],
            2
        )));
    });
}

#[test]
fn z_order_puts_an_image_under_backgrounds_under_text_or_over_both() {
    on_both(|api| {
        let mut rig = Rig::new(api, 4, 1);
        for (z, expected) in
            [(-2_000_000_000, [WHITE, RED, GREEN]), (-1, [WHITE, GREEN, GREEN]), (0, [GREEN; 3])]
        {
            let picture = rig.show(&format!(
                "█\x1b[101m \x1b[m\r{}",
                image(1, 1, &format!(",c=3,r=1,z={z}"), |_, _| GREEN)
            ));
            for (column, color) in (0..).zip(expected) {
                assert!(
                    picture.is_all(rig.cells(column..column + 1, 0..1), color),
                    "column {column} at z={z}"
                );
            }
        }
    });
}

#[test]
fn the_cursor_shows_over_an_image_that_is_under_the_text() {
    on_both(|api| {
        let mut rig = Rig::new(api, 3, 1);
        let picture = rig.show(&format!("\x1b[?25h{}", image(1, 1, ",c=3,r=1,z=-1", |_, _| GREEN)));
        assert!(picture.is_all(rig.cells(0..1, 0..1), WHITE) && picture.is_all(rig.cells(1..3, 0..1), GREEN));
    });
}

#[test]
fn an_image_is_clipped_to_its_pane() {
    on_both(|api| {
        let area = Rect::new(PADDING + 3, PADDING + 2, 31, 25);
        let picture = Rig::new(api, 8, 3)
            .feed(&image(1, 1, ",c=8,r=3", |_, _| GREEN))
            .draw_with(|scene| scene.panes[0].area = area);
        assert!(picture.ink() == area && picture.is_all(area, GREEN));
    });
}

#[test]
fn a_video_reuses_its_tiles_and_gives_them_back() {
    on_both(|api| {
        let mut rig = Rig::new(api, 70, 8);
        for shade in 1..=6 {
            let picture = rig.feed(&image(600, 30, ",i=1,p=1", |_, _| [shade, 0, 0, 255])).draw();
            assert!(picture.is_all(Rect::new(PADDING, PADDING, 600, 30), [shade, 0, 0, 255]));
            assert_eq!(rig.stats().image_layers, 1);
        }
        assert!(rig.show("").ink().is_empty() && rig.stats().image_layers == 0);
    });
}
