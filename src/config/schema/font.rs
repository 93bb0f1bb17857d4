//! The `font` table.

use crate::config::value::{HexColor, choice};
use crate::grid::Rgb;

section! {
    /// The font.
    Font {
        /// A family name, or the path of a font file or of a BMFont `.fnt`. Unset, it is the built-in JetBrains Mono.
        #[schemars(example = &"Fira Code")]
        family: Option<String> = None,
        /// The family or file for bold text. Unset, it is the bold face of `family`.
        #[schemars(example = &"Fira Code SemiBold")]
        bold: Option<String> = None,
        /// The family or file for italic text.
        #[schemars(example = &"Victor Mono")]
        italic: Option<String> = None,
        /// The family or file for bold italic text.
        #[schemars(example = &"Victor Mono")]
        bold_italic: Option<String> = None,
        /// Families or files to try, in order, for characters that `family` lacks, before the system's.
        fallback: Vec<String> = Vec::new(),
        /// The size in points, at 96 dpi times the display's scale factor.
        #[schemars(range(min = 1, max = 500))]
        size: f32 = 11.0,
        /// Whether to draw programming ligatures.
        ligatures: bool = true,
        /// OpenType features, as in `["zero", "-liga", "cv01=2"]`.
        features: Vec<String> = Vec::new(),
        /// Axes of a variable font, as in `["wght=450"]`.
        variations: Vec<String> = Vec::new(),
        /// How strongly outlines are fitted to the pixel grid.
        hinting: Hinting = Hinting::Auto,
        /// LCD subpixel text. A translucent window always gets greyscale.
        subpixel: Subpixel = Subpixel::Auto,
        /// The cell's width, as a multiple of the font's own.
        #[schemars(range(min = 0.5, max = 3))]
        cell_width: f32 = 1.0,
        /// The cell's height, as a multiple of the font's own.
        #[schemars(range(min = 0.5, max = 3))]
        cell_height: f32 = 1.0,
        /// How far to raise the text in its cell, in pixels at scale 1.
        #[schemars(range(min = -100, max = 100))]
        baseline: f32 = 0.0,
        /// The least contrast ratio between text and its background: 1 changes nothing, and 4.5 is easy to read.
        #[schemars(range(min = 1, max = 21))]
        minimum_contrast: f32 = 1.0,
        /// A line around each glyph, which keeps text readable on a translucent background.
        outline: Outline = Outline::default(),
    }
}

section! {
    /// A line around each glyph.
    Outline {
        /// Its width in pixels at scale 1, or 0 for none.
        #[schemars(range(min = 0, max = 8))]
        width: f32 = 0.0,
        /// Its colour.
        color: HexColor = HexColor(Rgb::from_hex(0x000000)),
    }
}

choice! {
    /// How strongly outlines are fitted to the pixel grid.
    Hinting {
        /// As fontconfig says.
        Auto = "auto",
        /// Not at all.
        None = "none",
        /// Vertically only.
        Slight = "slight",
        /// As far as the font's instructions go.
        Full = "full",
    }
}

choice! {
    /// The order of a display's subpixels.
    Subpixel {
        /// As fontconfig says.
        Auto = "auto",
        /// Greyscale text.
        None = "none",
        /// Red on the left.
        Rgb = "rgb",
        /// Blue on the left.
        Bgr = "bgr",
    }
}
