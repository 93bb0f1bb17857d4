//! Signed distance fields from coverage, by Felzenszwalb and Huttenlocher's exact distance transform.

use crate::font::{Bitmap, Format};

/// Stands for "no edge here": far beyond any spread, and small enough to add squares to exactly.
const FAR: f32 = 1e6;

/// The field of a mask that was drawn at `scale` texels to a pixel, with a margin of `spread` texels.
pub fn field(mask: &Bitmap, scale: u8, spread: u8) -> Bitmap {
    if mask.is_empty() {
        return Bitmap::default();
    }
    let margin = usize::from(spread);
    let (width, height) = (mask.width as usize + 2 * margin, mask.height as usize + 2 * margin);
    let mut coverage = vec![0; width * height];
    for (row, from) in coverage.chunks_exact_mut(width).skip(margin).zip(mask.rows()) {
        row[margin..margin + from.len()].copy_from_slice(from);
    }
    let to_ink = distances(&coverage, width, |byte| byte);
    let to_paper = distances(&coverage, width, |byte| 255 - byte);
    let encode = |(ink, paper): (&f32, &f32)| (128.0 + (paper - ink) * 127.5 / f32::from(spread)) as u8;
    Bitmap {
        format: Format::Sdf { scale, spread },
        left: mask.left - i32::from(spread),
        top: mask.top - i32::from(spread),
        width: width as u32,
        height: height as u32,
        data: to_ink.iter().zip(&to_paper).map(encode).collect(),
    }
}

/// How far each texel's centre is from what `cover` counts as covered; zero inside it.
fn distances(coverage: &[u8], width: usize, cover: impl Fn(u8) -> u8) -> Vec<f32> {
    // A texel with cover `c` has its edge about `0.5 - c` from its centre. So do the texels beyond it, plus
    // their distance from it: find the nearest that is at least half covered, and carry its cover along.
    let height = coverage.len() / width;
    let mut texels: Vec<_> =
        coverage.iter().map(|&byte| (if cover(byte) >= 128 { 0.0 } else { FAR }, cover(byte))).collect();
    let mut envelope = Vec::new();
    for x in 0..width {
        transform(&mut texels[x..], width, height, &mut envelope);
    }
    for row in texels.chunks_exact_mut(width) {
        transform(row, 1, width, &mut envelope);
    }
    let beyond_centre = |cover: u8| f32::from(cover) / 255.0 - 0.5;
    let distance = |(&(square, nearest), &own): (&(f32, u8), &u8)| match cover(own) {
        128.. => 0.0,
        own @ 1.. if square <= 2.0 => -beyond_centre(own),
        _ => square.sqrt() - beyond_centre(nearest),
    };
    texels.iter().zip(coverage).map(distance).collect()
}

/// A parabola of the lower envelope, which is the lowest from `from` on.
struct Parabola {
    at: f32,
    from: f32,
    texel: (f32, u8),
}

/// Replaces each of `count` squared distances, `stride` apart, with the least reachable along their line.
fn transform(texels: &mut [(f32, u8)], stride: usize, count: usize, envelope: &mut Vec<Parabola>) {
    envelope.clear();
    for index in (0..count).filter(|index| texels[index * stride].0 < FAR) {
        let (at, texel) = (index as f32, texels[index * stride]);
        let mut from = f32::NEG_INFINITY;
        while let Some(last) = envelope.last() {
            from = (texel.0 - last.texel.0) / (2.0 * (at - last.at)) + (at + last.at) / 2.0;
            if from > last.from {
                break;
            }
            envelope.pop();
        }
        envelope.push(Parabola { at, from, texel });
    }
    let mut rest = &envelope[..];
    for index in 0..count {
        while rest.get(1).is_some_and(|next| next.from < index as f32) {
            rest = &rest[1..];
        }
        let Some(lowest) = rest.first() else { return };
        texels[index * stride] = (lowest.texel.0 + (index as f32 - lowest.at).powi(2), lowest.texel.1);
    }
}
