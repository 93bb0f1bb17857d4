//! Text spaced by the font's own advances: labels, and words whose letters must touch.

use std::ops::Range;

use harfrust::Script;

use super::script;
use crate::font::collection::{Collection, Pending};
use crate::font::face::{Run, Shaping};
use crate::font::glyph::{FaceGlyph, FaceId, Fit, Picture};
use crate::font::{FontStyle, Glyph, GlyphKey, Metrics, drawn};
use crate::unicode;

/// The most that a word is widened to fill its cells, in 32nds.
const MAX_STRETCH: u8 = 36;

/// A picture at a distance from the start of the text.
struct Item {
    picture: Picture,
    x: f32,
    y: f32,
    advance: f32,
}

impl Item {
    /// The glyph with its origin `x` pixels into `column`.
    fn glyph(&self, column: u16, x: f32, width: u8) -> Glyph {
        let (picture, x) = match self.picture {
            Picture::Glyph(glyph) if glyph.fit == Fit::NATURAL => {
                let (x, fit) = Fit::pen(x, width);
                (Picture::Glyph(FaceGlyph { fit, ..glyph }), x)
            }
            picture => (picture, x.round() as i16),
        };
        Glyph { key: GlyphKey::new(picture), column, columns: 1, x, y: -self.y.round() as i16 }
    }
}

/// A label's glyphs and width.
pub fn label(
    fonts: &mut Collection,
    text: &str,
    style: FontStyle,
    metrics: &Metrics,
) -> Result<(Vec<Glyph>, f32), Pending> {
    let (items, width) = flow(fonts, text, style, metrics)?;
    Ok((items.iter().map(|item| item.glyph(0, item.x, Fit::WHOLE)).collect(), width))
}

/// Fits a word of a joining script to its cells as a whole. A glyph belongs to the cell that it lands on.
pub fn joined(
    fonts: &mut Collection,
    text: &str,
    style: FontStyle,
    columns: u16,
    metrics: &Metrics,
) -> Result<Vec<Glyph>, Pending> {
    let (items, natural) = flow(fonts, text, style, metrics)?;
    let room = metrics.span(columns);
    let width = ((room / natural * f32::from(Fit::WHOLE)) as u8).clamp(1, MAX_STRETCH);
    let scale = f32::from(width) / f32::from(Fit::WHOLE);
    let margin = ((room - natural * scale) / 2.0).floor();
    let place = |item: &Item| {
        let x = margin + item.x * scale;
        let middle = x + item.advance * scale / 2.0;
        let column = ((middle / metrics.span(1_u8)) as u16).min(columns - 1);
        item.glyph(column, x - metrics.span(column), width)
    };
    let mut glyphs: Vec<_> = items.iter().map(place).collect();
    glyphs.sort_by_key(|glyph| glyph.column);
    Ok(glyphs)
}

/// Clusters that are shaped together, or one that takes whole cells.
enum Span {
    Shaped { face: FaceId, script: Option<Script>, bytes: Range<usize> },
    Cells { picture: Option<Picture>, columns: usize },
}

fn spans(fonts: &mut Collection, text: &str, style: FontStyle) -> Result<Vec<Span>, Pending> {
    let mut spans = Vec::new();
    let mut start = 0;
    for (cluster, columns) in unicode::clusters(text) {
        let bytes = start..start + cluster.len();
        start = bytes.end;
        let first = cluster.chars().next().unwrap_or(' ');
        let joins = script::joining(first);
        let span = if cluster != " " && script::is_blank(cluster) {
            Span::Cells { picture: None, columns }
        } else if drawn::is_symbol(first) {
            Span::Cells { picture: Some(Picture::Symbol(first)), columns }
        } else {
            // A word stays in the face that it began in, for letters join only within a face.
            let same = match spans.last() {
                Some(&Span::Shaped { face, script, .. }) if joins.is_some() && script == joins => {
                    Some(face).filter(|&face| fonts.face(face).covers(cluster))
                }
                _ => None,
            };
            let color = script::is_emoji(cluster, columns);
            match same.map_or_else(|| fonts.resolve(cluster, style, color), |face| Ok(Some(face)))? {
                Some(face) => Span::Shaped { face, script: joins, bytes },
                None => Span::Cells { picture: Some(Picture::Missing(columns as u8)), columns },
            }
        };
        match (spans.last_mut(), &span) {
            (Some(Span::Shaped { face, script, bytes }), Span::Shaped { face: next, bytes: more, .. })
                if face == next && *script == joins =>
            {
                bytes.end = more.end;
            }
            _ => spans.push(span),
        }
    }
    let is_reversed = |span: &Span| matches!(span, Span::Shaped { script: Some(own), .. } if script::is_right_to_left(*own));
    spans.chunk_by_mut(|a, b| is_reversed(a) && is_reversed(b)).for_each(<[Span]>::reverse);
    Ok(spans)
}

/// The pictures of `text` from left to right, and its width.
fn flow(
    fonts: &mut Collection,
    text: &str,
    style: FontStyle,
    metrics: &Metrics,
) -> Result<(Vec<Item>, f32), Pending> {
    let mut items = Vec::new();
    let mut pen = 0.0;
    for span in spans(fonts, text, style)? {
        let (id, script, bytes) = match span {
            Span::Shaped { face, script, bytes } => (face, script, bytes),
            Span::Cells { picture, columns } => {
                let advance = metrics.span(columns as u32);
                items.extend(picture.map(|picture| Item { picture, x: pen, y: 0.0, advance }));
                pen += advance;
                continue;
            }
        };
        let face = fonts.face(id);
        let shaping = if script.is_some() || face.has_color() { Shaping::Script } else { Shaping::Label };
        let right_to_left = script.is_some_and(script::is_right_to_left);
        for glyph in face.shape(Run { text: &text[bytes], script, right_to_left, shaping }, metrics.size) {
            let picture = |fit| Picture::Glyph(FaceGlyph { face: id, id: glyph.id, fit });
            if face.is_emoji(glyph.id) {
                let advance = metrics.span(2_u8);
                items.push(Item { picture: picture(Fit::Cells(2)), x: pen, y: 0.0, advance });
                pen += advance;
                continue;
            }
            if face.ink(glyph.id, metrics.size).is_some() {
                items.push(Item {
                    picture: picture(Fit::NATURAL),
                    x: pen + glyph.x,
                    y: glyph.y,
                    advance: glyph.advance,
                });
            }
            pen += glyph.advance;
        }
    }
    Ok((items, pen))
}
