//! What shaping and rasterizing hand to the renderer.

/// Which of a family's four faces to draw with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FontStyle {
    /// A heavier weight.
    pub bold: bool,
    /// A slanted or cursive form.
    pub italic: bool,
}

impl FontStyle {
    /// Neither bold nor italic.
    pub const REGULAR: Self = Self { bold: false, italic: false };

    /// A distinct number below four.
    pub(super) fn index(self) -> usize {
        usize::from(self.bold) | usize::from(self.italic) << 1
    }
}

/// A line or cursor that fills whole cells. Those of neighbouring cells join without a break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decoration {
    /// One straight underline.
    Underline,
    /// Two straight underlines.
    DoubleUnderline,
    /// A wave, one period a cell.
    CurlyUnderline,
    /// Square dots.
    DottedUnderline,
    /// One dash a cell.
    DashedUnderline,
    /// A line through the lower-case letters.
    Strikethrough,
    /// A line along the top of the cell.
    Overline,
    /// The whole cell.
    BlockCursor,
    /// A line along the left of the cell.
    BarCursor,
    /// A line along the bottom of the cell.
    UnderlineCursor,
    /// The cell's border.
    HollowCursor,
}

impl Decoration {
    /// In the order of declaration.
    const ALL: [Self; 11] = [
        Self::Underline,
        Self::DoubleUnderline,
        Self::CurlyUnderline,
        Self::DottedUnderline,
        Self::DashedUnderline,
        Self::Strikethrough,
        Self::Overline,
        Self::BlockCursor,
        Self::BarCursor,
        Self::UnderlineCursor,
        Self::HollowCursor,
    ];
}

/// Names one picture. Valid until [`Fonts::generation`](super::Fonts::generation) changes.
///
/// It is packed into one word, since the renderer hashes and compares one for every glyph that it draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphKey(u64);

impl GlyphKey {
    const PEN: u8 = 0;
    const SHRUNK: u8 = 1;
    const CELLS: u8 = 2;
    /// The kinds from here on are drawn.
    const SYMBOL: u8 = 3;
    const DECORATION: u8 = 4;
    const MISSING: u8 = 5;

    /// The key of `decoration` drawn over `columns` cells.
    pub fn decoration(decoration: Decoration, columns: u8) -> Self {
        Self::new(Picture::Decoration(decoration, columns))
    }

    /// Whether the picture is drawn to the cell's edges, to join its neighbours, rather than taken from a font.
    #[inline]
    pub fn is_drawn(self) -> bool {
        self.0 as u8 >= Self::SYMBOL
    }

    /// The lowest byte is the kind, the next two are small fields, and the upper half names the glyph.
    #[inline]
    pub(super) fn new(picture: Picture) -> Self {
        let ([kind, first, second], name) = match picture {
            Picture::Glyph(FaceGlyph { face, id, fit }) => {
                let fields = match fit {
                    Fit::Pen { phase, width } => [Self::PEN, phase, width],
                    Fit::Shrunk { phase, size } => [Self::SHRUNK, phase, size],
                    Fit::Cells(cells) => [Self::CELLS, cells, 0],
                };
                (fields, u32::from(face) << 16 | u32::from(id))
            }
            Picture::Symbol(symbol) => ([Self::SYMBOL, 0, 0], symbol.into()),
            Picture::Decoration(decoration, columns) => ([Self::DECORATION, decoration as u8, columns], 0),
            Picture::Missing(columns) => ([Self::MISSING, columns, 0], 0),
        };
        Self(u64::from(name) << 32 | u64::from(u32::from_le_bytes([kind, first, second, 0])))
    }

    pub(super) fn picture(self) -> Picture {
        let ([kind, first, second, ..], name) = (self.0.to_le_bytes(), (self.0 >> 32) as u32);
        let glyph = |fit| Picture::Glyph(FaceGlyph { face: (name >> 16) as u16, id: name as u16, fit });
        match kind {
            Self::PEN => glyph(Fit::Pen { phase: first, width: second }),
            Self::SHRUNK => glyph(Fit::Shrunk { phase: first, size: second }),
            Self::CELLS => glyph(Fit::Cells(first)),
            Self::SYMBOL => Picture::Symbol(char::from_u32(name).expect("it was packed from a character")),
            Self::DECORATION => Picture::Decoration(Decoration::ALL[usize::from(first)], second),
            _ => Picture::Missing(first),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Picture {
    Glyph(FaceGlyph),
    Symbol(char),
    Decoration(Decoration, u8),
    /// The box, this many cells wide, that stands for a character which no font has.
    Missing(u8),
}

/// A glyph of a loaded face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FaceGlyph {
    pub face: FaceId,
    pub id: u16,
    pub fit: Fit,
}

/// Where a face is in the list of loaded ones.
pub(super) type FaceId = u16;

/// How a glyph is sized and placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fit {
    /// On the baseline, `phase` quarters of a pixel to the right, at `width` 32nds of its width.
    Pen { phase: u8, width: u8 },
    /// Likewise, but unhinted and at `size` 32nds of its size.
    Shrunk { phase: u8, size: u8 },
    /// Scaled to this many cells and centred in them, as emoji are.
    Cells(u8),
}

impl Fit {
    pub const PHASES: u8 = 4;
    pub const WHOLE: u8 = 32;
    pub const NATURAL: Self = Self::Pen { phase: 0, width: Self::WHOLE };

    /// A distance as whole pixels and a phase.
    pub fn split(x: f32) -> (i16, u8) {
        let (steps, phases) = ((x * f32::from(Self::PHASES)).round() as i32, i32::from(Self::PHASES));
        (
            steps.div_euclid(phases).clamp(i16::MIN.into(), i16::MAX.into()) as i16,
            steps.rem_euclid(phases) as u8,
        )
    }

    /// The whole pixels and the fit of a glyph whose origin is at `x`.
    pub fn pen(x: f32, width: u8) -> (i16, Self) {
        let (x, phase) = Self::split(x);
        (x, Self::Pen { phase, width })
    }
}

/// A picture and its place in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// What to draw.
    pub key: GlyphKey,
    /// The first cell that it stands for. Zero in a label.
    pub column: u16,
    /// How many cells it stands for: several for a wide character or a ligature.
    pub columns: u16,
    /// Pixels to the right of that cell's left edge, added to the bitmap's `left`.
    pub x: i16,
    /// Pixels downward, added to the bitmap's `top`.
    pub y: i16,
}

/// The form in which the renderer wants a glyph. Colour glyphs come in colour whichever it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// A mask.
    Grey,
    /// Subpixel coverage for outlines; a mask for what is drawn or stored as pixels.
    Lcd,
    /// A distance field.
    Sdf,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_gives_back_its_picture() {
        let fits = [Fit::Pen { phase: 3, width: 255 }, Fit::Shrunk { phase: 1, size: 20 }, Fit::Cells(2)];
        let glyphs = fits.map(|fit| Picture::Glyph(FaceGlyph { face: 0xfedc, id: 0xba98, fit }));
        let decorations = Decoration::ALL.map(|decoration| Picture::Decoration(decoration, 2));
        for picture in
            [&glyphs[..], &decorations, &[Picture::Symbol('\u{1fb00}'), Picture::Missing(2)]].concat()
        {
            let key = GlyphKey::new(picture);
            assert_eq!((key.picture(), key.is_drawn()), (picture, !glyphs.contains(&picture)));
        }
    }
}
