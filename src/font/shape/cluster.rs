//! One cluster, fitted to its cells.

use super::script;
use crate::font::collection::{Collection, Pending, is_private_use};
use crate::font::face::{Face, Run, Shaped, Shaping};
use crate::font::glyph::{FaceGlyph, FaceId, Fit, Picture};
use crate::font::{FontStyle, Glyph, GlyphKey, Metrics};

/// How much wider than its cells a glyph's ink may be before it is made smaller.
const OVERHANG: f32 = 1.12;

pub fn place(
    fonts: &mut Collection,
    text: &str,
    style: FontStyle,
    columns: u8,
    spare: bool,
    metrics: &Metrics,
) -> Result<Vec<Glyph>, Pending> {
    if script::is_blank(text) {
        return Ok(Vec::new());
    }
    let whole =
        |picture| vec![Glyph { key: GlyphKey::new(picture), column: 0, columns: columns.into(), x: 0, y: 0 }];
    let Some(id) = fonts.resolve(text, style, script::is_emoji(text, columns.into()))? else {
        return Ok(whole(Picture::Missing(columns)));
    };
    let is_fallback = id != fonts.styled(style);
    let face = fonts.face(id);
    let mut shaped =
        face.shape(Run { text, script: None, right_to_left: false, shaping: Shaping::Script }, metrics.size);
    if face.scalable().is_some() {
        // Marks that the face lacks are better left out than shown as boxes.
        shaped.retain(|glyph| glyph.id != 0);
    }
    let is_letter = text.starts_with(char::is_alphanumeric);
    let room = columns + u8::from(spare && !is_letter);
    // A sequence that the font does not know shows its first emoji.
    if let Some(emoji) = shaped.iter().find(|glyph| face.is_emoji(glyph.id)) {
        return Ok(whole(Picture::Glyph(FaceGlyph { face: id, id: emoji.id, fit: Fit::Cells(room) })));
    }
    let placer = Placer { face, id, metrics };
    Ok(if is_letter || face.scalable().is_none() {
        placer.letter(&shaped, columns.into())
    } else {
        placer.symbol(&shaped, columns.into(), room.into(), is_fallback && text.starts_with(is_private_use))
    })
}

/// Places the glyphs of one face.
pub struct Placer<'a> {
    pub face: &'a Face,
    pub id: FaceId,
    pub metrics: &'a Metrics,
}

/// The box around a cluster's ink.
struct Extent {
    left: f32,
    right: f32,
    top: f32,
    bottom: f32,
}

impl Placer<'_> {
    /// Centres a cluster on its cells. One too wide is condensed, which keeps the height of the text.
    pub fn letter(&self, shaped: &[Shaped], columns: u16) -> Vec<Glyph> {
        let room = self.metrics.span(columns);
        match self.overflow(shaped, room).filter(|_| self.face.scalable().is_some()) {
            Some(ink) => {
                let width = thirty_seconds(room / (ink.right - ink.left));
                let scale = f32::from(width) / f32::from(Fit::WHOLE);
                let x = (room - (ink.left + ink.right) * scale) / 2.0;
                self.lay(shaped, columns, (x, 0.0), (scale, 1.0), |x| Fit::pen(x, width))
            }
            None => self.centred(shaped, columns),
        }
    }

    /// Centres a symbol on its cells. One too wide spreads over `room` cells, and shrinks if that is not enough.
    /// An icon has no meaningful advance or baseline, so it is always placed by its ink.
    fn symbol(&self, shaped: &[Shaped], columns: u16, room: u16, is_icon: bool) -> Vec<Glyph> {
        let (own, room) = (self.metrics.span(columns), self.metrics.span(room));
        let ink = if is_icon { self.extent(shaped) } else { self.overflow(shaped, own) };
        let Some(ink) = ink else { return self.centred(shaped, columns) };
        let height = self.metrics.cell_height as f32;
        let size = thirty_seconds((room / (ink.right - ink.left)).min(height / (ink.top - ink.bottom)));
        let scale = f32::from(size) / f32::from(Fit::WHOLE);

        let x = ((own - (ink.right - ink.left) * scale) / 2.0).max(0.0) - ink.left * scale;
        let middle = (ink.top + ink.bottom) / 2.0;
        let wanted = if is_icon { self.metrics.cap_height as f32 / 2.0 } else { middle };
        // As near to there as stays inside the cell.
        let ascent = self.metrics.baseline as f32;
        let y =
            (wanted - middle * scale).min(ascent - ink.top * scale).max(ascent - height - ink.bottom * scale);
        self.lay(shaped, columns, (x, y), (scale, scale), |x| {
            let (x, phase) = Fit::split(x);
            (x, Fit::Shrunk { phase, size })
        })
    }

    fn centred(&self, shaped: &[Shaped], columns: u16) -> Vec<Glyph> {
        let room = self.metrics.span(columns);
        let x = match advance(shaped) {
            0.0 => self.extent(shaped).map_or(0.0, |ink| (room - ink.left - ink.right) / 2.0),
            advance => (room - advance) / 2.0,
        };
        // A whole pixel, so that a letter has one picture wherever it is.
        self.lay(shaped, columns, (x.round(), 0.0), (1.0, 1.0), |x| Fit::pen(x, Fit::WHOLE))
    }

    /// The ink of a cluster that does not fit in `room`. What overhangs a fitting advance does so by design.
    fn overflow(&self, shaped: &[Shaped], room: f32) -> Option<Extent> {
        let too_wide = |width: f32| width > room * OVERHANG;
        too_wide(advance(shaped))
            .then(|| self.extent(shaped))
            .flatten()
            .filter(|ink| too_wide(ink.right - ink.left))
    }

    fn extent(&self, shaped: &[Shaped]) -> Option<Extent> {
        let boxes = pens(shaped).filter_map(|(pen, glyph)| {
            let ink = self.face.ink(glyph.id, self.metrics.size)?;
            let (left, top) = (pen + ink.left, glyph.y + ink.top);
            Some(Extent { left, right: left + ink.width, top, bottom: top - ink.height })
        });
        boxes.reduce(|a, b| Extent {
            left: a.left.min(b.left),
            right: a.right.max(b.right),
            top: a.top.max(b.top),
            bottom: a.bottom.min(b.bottom),
        })
    }

    /// The glyphs, scaled and then moved to `origin`.
    fn lay(
        &self,
        shaped: &[Shaped],
        columns: u16,
        origin: (f32, f32),
        scale: (f32, f32),
        fit: impl Fn(f32) -> (i16, Fit),
    ) -> Vec<Glyph> {
        let place = |(pen, glyph): (f32, &Shaped)| {
            let (x, y, fit) = if self.face.is_emoji(glyph.id) {
                (0, 0, Fit::Cells(columns.min(u8::MAX.into()) as u8))
            } else {
                let (x, fit) = fit(origin.0 + pen * scale.0);
                (x, -(origin.1 + glyph.y * scale.1).round() as i16, fit)
            };
            let key = GlyphKey::new(Picture::Glyph(FaceGlyph { face: self.id, id: glyph.id, fit }));
            Glyph { key, column: 0, columns, x, y }
        };
        // A tower of marks must not cover other rows' text.
        let is_near = |(_, glyph): &(f32, &Shaped)| glyph.y.abs() < self.metrics.cell_height as f32;
        pens(shaped).filter(is_near).map(place).collect()
    }
}

fn advance(shaped: &[Shaped]) -> f32 {
    shaped.iter().map(|glyph| glyph.advance).sum()
}

/// Each glyph with its distance from the start of the run.
fn pens(shaped: &[Shaped]) -> impl Iterator<Item = (f32, &Shaped)> {
    shaped.iter().scan(0.0, |pen, glyph| {
        let at = *pen + glyph.x;
        *pen += glyph.advance;
        Some((at, glyph))
    })
}

/// A reduction in the steps that keys hold, rounded down so that what it scales fits.
fn thirty_seconds(scale: f32) -> u8 {
    ((scale * f32::from(Fit::WHOLE)) as u8).clamp(1, Fit::WHOLE)
}
