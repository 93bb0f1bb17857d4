//! Hinting, LCD filtering and distance fields.

use quadrat::config::{Hinting, Subpixel};
use quadrat::font::{Bitmap, Format, Mode};

use super::builder::FontFile;
use super::sheet::{Sheet, bitmap, fonts, fonts_with};
use crate::support::Sandbox;

/// A font whose `0` is a box from 2 to 10 pixels across at 20 pixels to the em, unhinted.
fn box_font(sandbox: &Sandbox, subpixel: Subpixel, outline: f32) -> quadrat::font::Fonts {
    let path = sandbox.write("box.ttf", FontFile::new("Box", &[('0', Some([100, 0, 500, 600]))]).bytes());
    fonts_with(|config| {
        (config.family, config.size) = (Some(path.display().to_string()), 15.0);
        (config.hinting, config.subpixel, config.outline.width) = (Hinting::None, subpixel, outline);
    })
}

#[test]
fn hinting_puts_the_tops_of_letters_on_whole_pixels() {
    for family in [None, Some("DejaVu Sans Mono")] {
        let top_row = |hinting| {
            let mut fonts = fonts_with(|config| {
                (config.family, config.hinting, config.size) = (family.map(Into::into), hinting, 12.0)
            });
            let letter = bitmap(&mut fonts, "T", Mode::Grey);
            letter.data[letter.width as usize / 2]
        };
        assert!(top_row(Hinting::None) < 200);
        assert!(top_row(Hinting::Slight) > 240 && top_row(Hinting::Full) > 240, "{family:?}");
    }
}

#[test]
fn lcd_coverage_is_filtered_and_in_the_panels_order() {
    let sandbox = Sandbox::new();
    let lcd = |subpixel| bitmap(&mut box_font(&sandbox, subpixel, 0.0), "0", Mode::Lcd);
    let (rgb, bgr) = (lcd(Subpixel::Rgb), lcd(Subpixel::Bgr));
    assert_eq!((rgb.format, rgb.left, rgb.width), (Format::Lcd, 1, 10));
    assert_eq!(rgb.data[..12], [0, 8, 85, 31, 170, 247, 255, 224, 255, 255, 255, 255]);
    assert_eq!(bgr.data[..12], [85, 8, 0, 31, 255, 247, 170, 224, 255, 255, 255, 255]);
    assert_eq!(lcd(Subpixel::None).format, Format::Mask);
}

#[test]
fn a_distance_field_holds_true_distances_past_the_outline() {
    let field = bitmap(&mut box_font(&Sandbox::new(), Subpixel::None, 3.0), "0", Mode::Sdf);
    let Format::Sdf { scale, spread } = field.format else { panic!("{:?}", field.format) };
    let (scale, spread) = (f32::from(scale), f32::from(spread));
    assert!(spread / scale > 3.0);
    for (index, &byte) in (0..).zip(&field.data) {
        let (x, y) = texel_centre(&field, index);
        let (across, down) = ((x - 6.0 * scale).abs() - 4.0 * scale, (y - 10.0 * scale).abs() - 6.0 * scale);
        let inside = -(across.max(0.0).hypot(down.max(0.0)) + across.max(down).min(0.0));
        let stored = (f32::from(byte) / 255.0 - 0.5) * 2.0 * spread;
        assert!((stored - inside.clamp(-spread, spread)).abs() < 0.3, "{stored} for {inside} at {x}, {y}");
    }
}

fn texel_centre(bitmap: &Bitmap, index: i32) -> (f32, f32) {
    let width = bitmap.width as i32;
    ((bitmap.left + index % width) as f32 + 0.5, (bitmap.top + index / width) as f32 + 0.5)
}

#[test]
fn a_distance_field_lies_where_the_mask_does() {
    let mut fonts = fonts(None, 15.0);
    for text in ["g", "@", "漢", "┼", "\u{f07b}"] {
        let (mask, field) = (bitmap(&mut fonts, text, Mode::Grey), bitmap(&mut fonts, text, Mode::Sdf));
        let Format::Sdf { scale, .. } = field.format else { panic!("{text} is {:?}", field.format) };
        // The area, and the centre of the ink, in pixels.
        let moments = |bitmap: &Bitmap, scale: f32, cover: fn(u8) -> f32| {
            let sums = (0..).zip(&bitmap.data).fold([0.0; 3], |[area, across, down], (index, &byte)| {
                let (x, y) = texel_centre(bitmap, index);
                [area + cover(byte), across + cover(byte) * x, down + cover(byte) * y]
            });
            [sums[0] / scale / scale, sums[1] / sums[0] / scale, sums[2] / sums[0] / scale]
        };
        let expected = moments(&mask, 1.0, |byte| f32::from(byte) / 255.0);
        let found = moments(&field, scale.into(), |byte| f32::from(byte >= 128));
        assert!((found[0] / expected[0] - 1.0).abs() < 0.1, "{text}: {found:?} {expected:?}");
        assert!(
            (found[1] - expected[1]).hypot(found[2] - expected[2]) < 0.25,
            "{text}: {found:?} {expected:?}"
        );
    }
}

#[test]
fn the_smallest_and_largest_sizes_draw() {
    for points in [1.0, 500.0] {
        let mut fonts = fonts_with(|config| config.size = points);
        for text in ["W", "╬", "⣿", "╭", "😀", "\u{378}"] {
            for mode in [Mode::Grey, Mode::Lcd] {
                assert!(points == 1.0 || !bitmap(&mut fonts, text, mode).is_empty(), "{text}");
            }
        }
        assert!(points > 1.0 || Sheet::of(&mut fonts, "W╬⣿╭😀\u{378}").ink() > 0.0);
    }
}
