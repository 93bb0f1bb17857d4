use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::image::Pixel;

const CLEAR: Pixel = [0; 4];
const RED: Pixel = [255, 0, 0, 255];
const GREEN: Pixel = [0, 255, 0, 255];
const BLUE: Pixel = [0, 0, 255, 255];

fn decode_in_parts(data: &str, size: usize) -> Result<(usize, Vec<Pixel>), Error> {
    let mut budget = Budget::new(usize::MAX);
    let mut decoder = SixelDecoder::new(SixelPalette::default(), 1, &budget);
    data.as_bytes().chunks(size).for_each(|part| decoder.push(part));
    let image = decoder.finish(&mut budget).0?;
    Ok(image.map(|Sixel { pixels, .. }| (pixels.width(), pixels.data().to_vec())).unwrap_or_default())
}

fn decode(data: &str) -> Result<(usize, Vec<Pixel>), Error> {
    decode_in_parts(data, usize::MAX)
}

#[test]
fn colours_overprint_within_a_band() {
    let image = decode("#1;2;100;0;0!3B$#2;2;0;0;100?A");
    assert_eq!(image, Ok((3, vec![RED, RED, RED, RED, BLUE, RED])));
}

#[test]
fn hue_starts_at_blue() {
    let image = decode("#1;1;0;50;100@#1;1;120;50;100@#1;1;240;50;100@#1;1;180;50;100@#1;1;77;100;0@");
    assert_eq!(image, Ok((5, vec![BLUE, RED, GREEN, [255, 255, 0, 255], [255; 4]])));
}

#[test]
fn the_declared_size_is_a_minimum() {
    assert_eq!(decode("\"1;1;2;2#1;2;100;0;0@"), Ok((2, vec![RED, CLEAR, CLEAR, CLEAR])));
    assert_eq!(decode("\"1;1;1;1#1;2;100;0;0?A"), Ok((2, vec![CLEAR, CLEAR, CLEAR, RED])));
}

#[test]
fn later_bands_may_be_wider() {
    let (width, pixels) = decode("#1;2;100;0;0!8~-!9~--!5@").unwrap();
    let painted: Vec<_> =
        pixels.chunks(width).map(|row| row.iter().take_while(|pixel| **pixel == RED).count()).collect();
    assert_eq!(painted, [&[8; 6][..], &[9; 6], &[0; 6], &[5]].concat());
    assert_eq!(pixels.iter().filter(|pixel| **pixel != CLEAR).count(), painted.iter().sum::<usize>());
}

#[test]
fn limits_refuse() {
    let (tall, overdrawn) = ("~-".repeat(3000), "!9999~$".repeat(7000));
    for data in ["\"1;1;5000;5000", "\"1;1;99999999999999999999;1", "!16385~", &tall, &overdrawn] {
        assert_eq!(decode(data), Err(Error::TooLarge));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    /// Single bytes never reach the fast path.
    #[test]
    fn the_fast_path_agrees_with_the_plain_one(
        data in "(\"1;1;[0-9]{1,3};9)?([?-~]{1,5}|![0-9]{0,2}|!0{0,3}[0-9]{2}|#[0-9]{0,6}|#[0-9];[12](;[0-9]{2}){3}|[-$; :/é]){0,60}",
        size in 8..200usize,
    ) {
        prop_assert_eq!(decode_in_parts(&data, size), decode_in_parts(&data, 1));
    }
}
