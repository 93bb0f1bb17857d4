//! COLR glyphs of both versions: skrifa walks the paint graph, and tiny-skia paints it.

use skrifa::color::{Brush, Color as Entry, ColorPainter, ColorStop, CompositeMode, Extend};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::types::BoundingBox;
use skrifa::{GlyphId, MetadataProvider, OutlineGlyphCollection};
use tiny_skia::{
    BlendMode, Color, FillRule, GradientStop, LinearGradient, Mask, Paint, Path, PathBuilder, Pixmap,
    PixmapPaint, Point, RadialGradient, Rect, Shader, SpreadMode, SweepGradient, Transform,
};

use crate::font::face::OpenType;
use crate::font::{Bitmap, Format};

/// Stands in for the text's colour, which a picture kept in the atlas cannot follow.
const FOREGROUND: [u8; 4] = [128, 128, 128, 255];

/// Paints a glyph as large as fits in `room`. `None` if it has no COLR entry.
pub fn paint(font: &OpenType, id: u16, room: (f32, f32)) -> Option<Bitmap> {
    let tables = font.tables()?;
    let glyph = tables.color_glyphs().get(id.into())?;
    let em = f32::from(font.font.units_per_em());
    let ink = font.ink(id, em)?;
    // Going by the em as well as the ink keeps a small emoji smaller than the others.
    let scale = (room.0 / ink.width.max(em)).min(room.1 / ink.height.max(em));
    let [width, height] = [ink.width, ink.height].map(|side| ((side * scale).round() as u32).max(1));
    let (across, down) = (width as f32 / ink.width, height as f32 / ink.height);

    let palettes = tables.color_palettes();
    let palette = palettes.get(0);
    let location = LocationRef::new(font.font.normalized_coords());
    let mut painter = Painter {
        outlines: tables.outline_glyphs(),
        location,
        palette: palette.as_ref().map_or(&[], |palette| palette.colors()),
        transforms: vec![Transform::from_row(across, 0.0, 0.0, -down, -ink.left * across, ink.top * down)],
        clips: Vec::new(),
        blank: Pixmap::new(width, height)?,
        layers: vec![Pixmap::new(width, height)?],
    };
    glyph.paint(location, &mut painter).ok()?;
    Some(Bitmap { format: Format::Color, left: 0, top: 0, width, height, data: painter.layers.pop()?.take() })
}

struct Painter<'a> {
    outlines: OutlineGlyphCollection<'a>,
    location: LocationRef<'a>,
    palette: &'a [Entry],
    /// Each is combined with those before it, as each of `clips` is.
    transforms: Vec<Transform>,
    clips: Vec<Mask>,
    blank: Pixmap,
    layers: Vec<Pixmap>,
}

impl Painter<'_> {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    /// Narrows the clip to `path`, or to nothing.
    fn clip(&mut self, path: Option<Path>) {
        let Some(mut mask) = Mask::new(self.blank.width(), self.blank.height()) else { return };
        if let Some(path) = path {
            mask.fill_path(&path, FillRule::Winding, true, self.transform());
        }
        if let Some(outer) = self.clips.last() {
            for (inner, &outer) in mask.data_mut().iter_mut().zip(outer.data()) {
                *inner = (u16::from(*inner) * u16::from(outer) / 255) as u8;
            }
        }
        self.clips.push(mask);
    }

    fn color(&self, index: u16, opacity: f32) -> Color {
        let entry = self.palette.get(usize::from(index));
        let [red, green, blue, alpha] =
            entry.map_or(FOREGROUND, |entry| [entry.red, entry.green, entry.blue, entry.alpha]);
        let mut color = Color::from_rgba8(red, green, blue, alpha);
        color.apply_opacity(opacity);
        color
    }

    fn shader(&self, brush: Brush) -> Option<Shader<'static>> {
        let stops = |stops: &[ColorStop]| {
            stops
                .iter()
                .map(|stop| GradientStop::new(stop.offset, self.color(stop.palette_index, stop.alpha)))
                .collect()
        };
        let spread = |extend| match extend {
            Extend::Repeat => SpreadMode::Repeat,
            Extend::Reflect => SpreadMode::Reflect,
            _ => SpreadMode::Pad,
        };
        let point = |point: skrifa::raw::types::Point<f32>| Point::from_xy(point.x, point.y);
        let transform = self.transform();
        match brush {
            Brush::Solid { palette_index, alpha } => {
                Some(Shader::SolidColor(self.color(palette_index, alpha)))
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                LinearGradient::new(point(p0), point(p1), stops(color_stops), spread(extend), transform)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let (stops, spread) = (stops(color_stops), spread(extend));
                RadialGradient::new(point(c0), r0.max(0.0), point(c1), r1.max(0.0), stops, spread, transform)
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // skrifa's angles run clockwise, and with y upward tiny-skia's run the other way.
                let mirrored = transform.pre_translate(c0.x, c0.y).pre_scale(1.0, -1.0);
                SweepGradient::new(
                    Point::zero(),
                    start_angle,
                    end_angle,
                    stops(color_stops),
                    spread(extend),
                    mirrored,
                )
            }
        }
    }
}

impl ColorPainter for Painter<'_> {
    fn push_transform(&mut self, matrix: skrifa::color::Transform) {
        let inner = Transform::from_row(matrix.xx, matrix.yx, matrix.xy, matrix.yy, matrix.dx, matrix.dy);
        self.transforms.push(self.transform().pre_concat(inner));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, id: GlyphId) {
        let mut pen = Pen(PathBuilder::new());
        let drawn = self
            .outlines
            .get(id)
            .and_then(|glyph| glyph.draw((Size::unscaled(), self.location), &mut pen).ok());
        self.clip(drawn.and_then(|_| pen.0.finish()));
    }

    fn push_clip_box(&mut self, bounds: BoundingBox<f32>) {
        self.clip(
            Rect::from_ltrb(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max)
                .map(PathBuilder::from_rect),
        );
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        let all = Rect::from_xywh(0.0, 0.0, self.blank.width() as f32, self.blank.height() as f32);
        if let (Some(shader), Some(all), Some(layer)) = (self.shader(brush), all, self.layers.last_mut()) {
            layer.fill_rect(
                all,
                &Paint { shader, ..Paint::default() },
                Transform::identity(),
                self.clips.last(),
            );
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.layers.push(self.blank.clone());
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        if let (Some(source), Some(backdrop)) = (self.layers.pop(), self.layers.last_mut()) {
            let paint = PixmapPaint { blend_mode: blend_mode(mode), ..PixmapPaint::default() };
            backdrop.draw_pixmap(0, 0, source.as_ref(), &paint, Transform::identity(), None);
        }
    }
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    match mode {
        CompositeMode::Clear => BlendMode::Clear,
        CompositeMode::Src => BlendMode::Source,
        CompositeMode::Dest => BlendMode::Destination,
        CompositeMode::DestOver => BlendMode::DestinationOver,
        CompositeMode::SrcIn => BlendMode::SourceIn,
        CompositeMode::DestIn => BlendMode::DestinationIn,
        CompositeMode::SrcOut => BlendMode::SourceOut,
        CompositeMode::DestOut => BlendMode::DestinationOut,
        CompositeMode::SrcAtop => BlendMode::SourceAtop,
        CompositeMode::DestAtop => BlendMode::DestinationAtop,
        CompositeMode::Xor => BlendMode::Xor,
        CompositeMode::Plus => BlendMode::Plus,
        CompositeMode::Screen => BlendMode::Screen,
        CompositeMode::Overlay => BlendMode::Overlay,
        CompositeMode::Darken => BlendMode::Darken,
        CompositeMode::Lighten => BlendMode::Lighten,
        CompositeMode::ColorDodge => BlendMode::ColorDodge,
        CompositeMode::ColorBurn => BlendMode::ColorBurn,
        CompositeMode::HardLight => BlendMode::HardLight,
        CompositeMode::SoftLight => BlendMode::SoftLight,
        CompositeMode::Difference => BlendMode::Difference,
        CompositeMode::Exclusion => BlendMode::Exclusion,
        CompositeMode::Multiply => BlendMode::Multiply,
        CompositeMode::HslHue => BlendMode::Hue,
        CompositeMode::HslSaturation => BlendMode::Saturation,
        CompositeMode::HslColor => BlendMode::Color,
        CompositeMode::HslLuminosity => BlendMode::Luminosity,
        _ => BlendMode::SourceOver,
    }
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.0.quad_to(x0, y0, x, y);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.cubic_to(x0, y0, x1, y1, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
