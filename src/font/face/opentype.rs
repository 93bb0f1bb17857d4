//! TrueType and OpenType faces: variation, measurement and shaping.

use anyhow::{Context, Result, ensure};
use harfrust::font::attribute::Style;
use harfrust::font::name::NameId;
use harfrust::font::variation::Variation;
use harfrust::{
    Buffer, BufferFlags, Direction, Feature, Font, GlyphId, Script, ShapeOptions, ShapePlan, ShaperFont, Tag,
};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};

use super::source::Bytes;
use super::{Ink, Line, Member, Options, Request, Run, Shaped, Shaping, Source, nominal};
use crate::font::FontStyle;

const WEIGHT: Tag = Tag::new(b"wght");
/// The least weight that passes for bold.
const SEMIBOLD: f32 = 600.0;

type PlanKey = (Option<Script>, Direction, Shaping);

pub struct OpenType {
    /// The instance in use, if the font is variable.
    pub font: Font,
    bytes: Bytes,
    index: u32,
    has_color: bool,
    options: Options,
    plans: Vec<(PlanKey, ShapePlan)>,
    buffer: Buffer,
}

impl OpenType {
    /// Opens a face, as near to the requested style as its axes go. Also returns the style that it has.
    pub fn open(request: &Request, options: &Options) -> Result<(Box<Self>, FontStyle)> {
        let bytes = request.source.bytes()?;
        let font = parse(&bytes, request.source.index)?;
        let (font, has) = vary(&font, request, &options.variations);
        let tables = FontRef::from_index((*bytes).as_ref(), request.source.index).ok().context(NOT_A_FONT)?;
        let has_color =
            [b"COLR", b"CBDT", b"sbix"].iter().any(|tag| tables.table_data(Tag::new(tag)).is_some());
        let (index, options) = (request.source.index, options.clone());
        let face = Self { font, bytes, index, has_color, options, plans: Vec::new(), buffer: Buffer::new() };
        Ok((Box::new(face), has))
    }

    /// The font, if all that it has is monochrome bitmaps.
    pub fn into_strikes(self: Box<Self>) -> Result<Font, Box<Self>> {
        let is_bitmap = !self.has_color
            && !self.font.bitmap_strikes().is_empty()
            && self.tables().is_some_and(|tables| {
                tables.cff().is_err()
                    && tables.table_data(Tag::new(b"glyf")).is_none_or(|glyf| glyf.len() < 256)
            });
        if is_bitmap { Ok(self.font) } else { Err(self) }
    }

    pub fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index((*self.bytes).as_ref(), self.index).ok()
    }

    pub fn for_swash(&self) -> Option<swash::FontRef<'_>> {
        swash::FontRef::from_index((*self.bytes).as_ref(), self.index as usize)
    }

    pub fn name(&self) -> String {
        let name = name(&self.font, &[NameId::FULL_NAME, NameId::FAMILY_NAME]);
        // A variable font's full name is that of its default instance.
        if self.font.axes().is_empty() { name } else { family_name(&self.font) }
    }

    pub fn has_color(&self) -> bool {
        self.has_color
    }

    /// Whether its glyphs carry TrueType hints.
    pub fn has_instructions(&self) -> bool {
        self.tables().is_some_and(|tables| tables.table_data(Tag::new(b"fpgm")).is_some())
    }

    pub fn is_color(&self, id: u16) -> bool {
        self.has_color
            && (self.font.bitmap_strikes().select_bitmap(id.into(), None).is_some()
                || self.tables().is_some_and(|tables| tables.color_glyphs().get(id.into()).is_some()))
    }

    /// Pixels to a font unit.
    pub fn scale(&self, size: f32) -> f32 {
        size / f32::from(self.font.units_per_em())
    }

    pub fn line(&self, size: f32) -> Line {
        let pixels = |units: skrifa::raw::types::F48Dot16| units.to_f64() as f32 * self.scale(size);
        let stated = self.font.metrics().h_line().filter(|line| line.ascender > line.descender);
        let (ascent, descent, gap) = stated.map_or((size * 0.95, size * 0.25, 0.0), |line| {
            (pixels(line.ascender), pixels(line.descender).abs(), pixels(line.line_gap).max(0.0))
        });
        let height = |letter| Some(self.ink(nominal(&self.font, letter)?, size)?.top);
        // Digits are of one width in nearly every font, and in a proportional one a fair average.
        let sample = ('0'..='~').find_map(|character| nominal(&self.font, character));
        Line {
            size,
            advance: sample.map_or(0.0, |id| self.advance(id, size)),
            ascent,
            descent,
            gap,
            underline: self.font.style_metrics().underline.map(|line| -pixels(line.position)),
            x_height: height('x'),
            cap_height: height('H'),
        }
    }

    pub fn advance(&self, id: u16, size: f32) -> f32 {
        // In whole units, as the shaper has it.
        self.font.glyph_metrics().h_advance(id.into()).round() * self.scale(size)
    }

    pub fn ink(&self, id: u16, size: f32) -> Option<Ink> {
        let extents = self.font.glyph_metrics().extents(GlyphId::from(id))?;
        let scale = self.scale(size);
        Some(Ink {
            left: extents.x_bearing * scale,
            top: extents.y_bearing * scale,
            width: extents.width * scale,
            height: extents.height.abs() * scale,
        })
    }

    pub fn features(&self, shaping: Shaping) -> Vec<Feature> {
        self.options.features(shaping)
    }

    pub fn shape(&mut self, run: Run, size: f32) -> Vec<Shaped> {
        let scale = self.scale(size);
        let direction = if run.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let Self { font, buffer, plans, options, .. } = self;
        buffer.reset();
        buffer.push_str(run.text);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.set_direction(direction);
        buffer.set_script(run.script);
        buffer.guess_segment_properties();

        let key = (buffer.script(), direction, run.shaping);
        let known = plans.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            plans.push((key, ShapePlan::new(font, direction, key.0, None, &options.features(run.shaping))));
            plans.len() - 1
        });
        if harfrust::shape(&ShaperFont::new(font), buffer, ShapeOptions::new().plan(Some(&plans[known].1)))
            .is_err()
        {
            return Vec::new();
        }
        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        glyphs
            .map(|(info, position)| Shaped {
                id: u16::try_from(info.glyph_id).unwrap_or(0),
                cluster: info.cluster as usize,
                advance: position.x_advance as f32 * scale,
                x: position.x_offset as f32 * scale,
                y: position.y_offset as f32 * scale,
            })
            .collect()
    }
}

const NOT_A_FONT: &str = "not a TrueType, OpenType or BMFont file";

fn parse(bytes: &Bytes, index: u32) -> Result<Font> {
    ensure!(skrifa::raw::FileRef::new((**bytes).as_ref()).is_ok(), NOT_A_FONT);
    let font = Font::new(bytes.clone(), index).with_context(|| format!("it has no face {index}"))?;
    ensure!(font.num_glyphs() > 0 && font.charmap().unicodes().next().is_some(), super::DAMAGED);
    Ok(font)
}

/// See [`super::members`].
pub fn members(source: &Source) -> Result<Vec<Member>> {
    let bytes = source.bytes()?;
    let family = family_name(&parse(&bytes, source.index)?);
    let fonts = (source.index..).map_while(|index| Some((index, parse(&bytes, index).ok()?)));
    // The bound is for a file that answers to every index.
    let related = fonts.take(1024).filter(|(_, font)| family_name(font) == family);
    let member = |(index, font): (u32, Font)| {
        let attributes = font.default_attributes();
        Member {
            source: Source { index, ..source.clone() },
            weight: attributes.weight.value() as u16,
            width: attributes.width.percentage() as u16,
            italic: attributes.style != Style::Normal,
        }
    };
    Ok(related.map(member).collect())
}

/// Sets the axes of a variable font for a style, and says which style that comes to.
fn vary(font: &Font, request: &Request, configured: &[Variation]) -> (Font, FontStyle) {
    let attributes = font.default_attributes();
    let mut has =
        FontStyle { bold: attributes.weight.value() >= SEMIBOLD, italic: attributes.style != Style::Normal };
    let axes = font.axes();
    if axes.is_empty() {
        return (font.clone(), has);
    }
    let instance = request.source.instance.and_then(|index| font.named_instances().get(index));
    let mut settings: Vec<_> = instance.iter().flat_map(|instance| instance.variations()).collect();
    let last = |settings: &[Variation], tag| Some(settings.iter().rfind(|setting| setting.tag == tag)?.value);
    let named = last(&settings, WEIGHT);
    settings.extend(configured);

    if let Some(axis) = axes.get_by_tag(WEIGHT) {
        let regular = last(&settings, WEIGHT).unwrap_or(400.0);
        let weight = match named {
            Some(named) if request.style.bold && !request.synthesize => named,
            // Bold keeps its distance from a configured weight.
            _ if request.style.bold && last(configured, WEIGHT).is_some() => regular + 300.0,
            _ if request.style.bold && regular < SEMIBOLD => 700.0,
            _ => regular,
        };
        has.bold = axis.max_value() >= SEMIBOLD;
        settings.push(Variation::new(WEIGHT, weight));
    }
    if request.style.italic && !has.italic {
        for (tag, value) in [(b"ital", 1.0), (b"slnt", -12.0)] {
            if axes.get_by_tag(Tag::new(tag)).is_some() {
                settings.push(Variation::new(Tag::new(tag), value));
                has.italic = true;
            }
        }
    }
    (font.instance_builder().variations(settings).build(), has)
}

fn family_name(font: &Font) -> String {
    name(font, &[NameId::TYPOGRAPHIC_FAMILY_NAME, NameId::FAMILY_NAME])
}

/// The first of these names that the font has.
fn name(font: &Font, ids: &[NameId]) -> String {
    let name = ids.iter().find_map(|&id| font.names().get(id)?.english_or_first());
    name.map_or_else(|| "unnamed".into(), |name| name.name().chars().filter(|c| !c.is_control()).collect())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::font::face::Kind;
    use crate::font::{FontStyle, Fonts, Mode};

    /// Stands for a font that makes a library panic.
    struct Trap;

    impl AsRef<[u8]> for Trap {
        fn as_ref(&self) -> &[u8] {
            panic!("a fault in a font")
        }
    }

    #[test]
    fn a_panic_in_a_font_costs_only_its_own_glyphs() {
        let mut fonts = Fonts::new(&Default::default(), 1.0);
        let is_inked = |fonts: &mut Fonts, text, italic| {
            let mut glyphs = Vec::new();
            fonts.shape_text(text, FontStyle { bold: false, italic }, &mut glyphs);
            glyphs.iter().any(|glyph| !fonts.rasterize(glyph.key, Mode::Grey).is_empty())
        };
        assert!(is_inked(&mut fonts, "a", false));
        let Kind::Scalable(regular) = &mut fonts.shaper.collection.face(0).kind else { unreachable!() };
        regular.bytes = Arc::new(Trap);

        assert!(!is_inked(&mut fonts, "a", false));
        fonts.set_size(20.0, 1.0);
        fonts.label_width("a -> é", false);
        assert!(is_inked(&mut fonts, "a", true) && is_inked(&mut fonts, "─", false));
    }
}
