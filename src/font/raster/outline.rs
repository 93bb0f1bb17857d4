//! Glyph outlines, scaled and hinted.

use rustc_hash::FxHashMap;
use skrifa::MetadataProvider;
use skrifa::instance::Size;
use skrifa::outline::{Engine, GlyphStyles, HintingInstance, HintingOptions, OutlineGlyphFormat, SmoothMode};
use swash::scale::ScaleContext;

use super::path::Path;
use crate::config::Hinting;
use crate::font::face::OpenType;
use crate::font::glyph::{FaceGlyph, FaceId};

/// The automatic hinter first studies every glyph of a font, which for CJK would be a visible pause.
const MAX_AUTOHINTED_GLYPHS: u32 = 10_000;

pub struct Outlines {
    hinting: Hinting,
    context: ScaleContext,
    autohinters: FxHashMap<FaceId, (GlyphStyles, Option<HintingInstance>)>,
}

impl Outlines {
    pub fn new(hinting: Hinting) -> Self {
        Self { hinting, context: ScaleContext::new(), autohinters: FxHashMap::default() }
    }

    /// The outline in pixels, with y upward from the baseline.
    pub fn get(&mut self, font: &OpenType, glyph: FaceGlyph, size: f32, hinted: bool) -> Option<Path> {
        let hinted = hinted && self.hinting != Hinting::None;
        if hinted && let Some(path) = self.autohinted(font, glyph, size) {
            return Some(path);
        }
        let coords = font.font.normalized_coords().iter().map(|coord| coord.to_bits());
        // The id keeps swash's caches warm, and setting the coordinates drops those of the last face.
        let builder = self.context.builder_with_id(font.for_swash()?, [glyph.face.into(), 0]);
        let outline =
            builder.size(size).hint(hinted).normalized_coords(coords).build().scale_outline(glyph.id)?;
        Some(Path { points: outline.points().to_vec(), verbs: outline.verbs().to_vec() })
    }

    /// Hints vertically without the font's instructions, which swash cannot be asked to do. `None` where
    /// the font's own hints should be used: CFF's are vertical anyway, and TrueType's are for full hinting.
    fn autohinted(&mut self, font: &OpenType, glyph: FaceGlyph, size: f32) -> Option<Path> {
        let outlines = font.tables()?.outline_glyphs();
        let wanted = self.hinting == Hinting::Slight || !font.has_instructions();
        if !wanted
            || outlines.format() != Some(OutlineGlyphFormat::Glyf)
            || outlines.require_interpreter()
            || font.font.num_glyphs() > MAX_AUTOHINTED_GLYPHS
        {
            return None;
        }
        let (styles, instance) =
            self.autohinters.entry(glyph.face).or_insert_with(|| (GlyphStyles::new(&outlines), None));
        let size = Size::new(size);
        if instance.as_ref().is_none_or(|instance| instance.size() != size) {
            let options = HintingOptions {
                engine: Engine::Auto(Some(styles.clone())),
                target: SmoothMode::Light.into(),
            };
            *instance = HintingInstance::new(&outlines, size, font.font.normalized_coords(), options).ok();
        }
        let mut path = Path::default();
        outlines.get(glyph.id.into())?.draw(instance.as_ref()?, &mut path).ok()?;
        Some(path)
    }
}
