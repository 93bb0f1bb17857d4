//! One font in one style, whatever its format. Measurements are in pixels, with y upward.

mod bmfont;
mod opentype;
mod options;
mod pixel;
mod source;

use std::fmt;

use anyhow::{Context, Result, ensure};
use harfrust::Script;

pub use opentype::OpenType;
pub use options::{Options, Shaping};
pub use pixel::{PixelFont, strike_bitmap};
pub use source::{BuiltIn, Location, Member, Request, Source};

use super::contain;
use bmfont::BmFont;

const DAMAGED: &str = "the file is damaged";

pub struct Face {
    pub kind: Kind,
    name: String,
    source: Source,
    synthesis: Synthesis,
}

pub enum Kind {
    /// Outlines, or colour pictures that may be drawn at any size.
    Scalable(Box<OpenType>),
    /// Pixels, magnified only by whole numbers.
    Pixel(PixelFont),
}

/// The parts of a style that the font lacks, and that are made by distorting it.
#[derive(Clone, Copy)]
pub struct Synthesis {
    pub bold: bool,
    pub italic: bool,
}

/// What a face says of its lines.
pub struct Line {
    /// The size at which it is really drawn: a pixel font has only some.
    pub size: f32,
    pub advance: f32,
    pub ascent: f32,
    /// Positive below the baseline, as `underline` is.
    pub descent: f32,
    pub gap: f32,
    pub underline: Option<f32>,
    pub x_height: Option<f32>,
    pub cap_height: Option<f32>,
}

/// The box around a glyph's ink, from its origin.
#[derive(Clone, Copy)]
pub struct Ink {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

/// Text of one script for one face.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub text: &'a str,
    /// Found from the text if `None`.
    pub script: Option<Script>,
    pub right_to_left: bool,
    pub shaping: Shaping,
}

/// A glyph out of the shaper.
#[derive(Clone, Copy)]
pub struct Shaped {
    pub id: u16,
    /// The offset in the run's text of its first character.
    pub cluster: usize,
    pub advance: f32,
    pub x: f32,
    pub y: f32,
}

impl Face {
    pub fn open(request: &Request, options: &Options) -> Result<Self> {
        contain(|| Self::read(request, options)).context(DAMAGED)?
    }

    fn read(request: &Request, options: &Options) -> Result<Self> {
        let (kind, name, has) = if let Some(path) = request.source.bmfont() {
            let font = BmFont::open(path)?;
            let (name, has) = (font.name.clone(), font.style);
            (Kind::Pixel(PixelFont::Baked(font)), name, has)
        } else {
            let (font, has) = OpenType::open(request, options)?;
            let name = font.name();
            match font.into_strikes() {
                Ok(strikes) => (Kind::Pixel(PixelFont::Strikes(strikes)), name, has),
                Err(font) => (Kind::Scalable(font), name, has),
            }
        };
        let mut face = Self {
            kind,
            name,
            source: request.source.clone(),
            synthesis: Synthesis { bold: false, italic: false },
        };
        if request.synthesize && !face.has_color() {
            face.synthesis = Synthesis {
                bold: request.style.bold && !has.bold,
                italic: request.style.italic && !has.italic,
            };
        }
        Ok(face)
    }

    pub fn synthesis(&self) -> Synthesis {
        self.synthesis
    }

    pub fn scalable(&self) -> Option<&OpenType> {
        match &self.kind {
            Kind::Scalable(font) => Some(font),
            Kind::Pixel(_) => None,
        }
    }

    pub fn has_color(&self) -> bool {
        self.scalable().is_some_and(OpenType::has_color)
    }

    /// Whether a glyph is a colour picture, to be fitted to its cells.
    pub fn is_emoji(&self, id: u16) -> bool {
        self.scalable().is_some_and(|font| font.is_color(id))
    }

    pub fn glyph(&self, character: char) -> Option<u16> {
        match &self.kind {
            Kind::Scalable(font) => nominal(&font.font, character),
            Kind::Pixel(font) => font.glyph(character),
        }
    }

    /// Whether it has a glyph with ink for `character`. Many fonts claim characters and leave them empty.
    pub fn draws(&self, character: char) -> bool {
        self.glyph(character).is_some_and(|id| self.is_emoji(id) || self.ink(id, 16.0).is_some())
    }

    /// Whether it can draw every visible part of a cluster.
    pub fn covers(&self, cluster: &str) -> bool {
        let has_all = |text: &str| {
            let mut visible = text.chars().filter(|&character| !is_ignorable(character));
            visible
                .next()
                .is_some_and(|base| self.draws(base) || base.is_whitespace() && self.glyph(base).is_some())
                && visible.all(|mark| self.glyph(mark).is_some())
        };
        has_all(cluster) || cluster.chars().nth(1).is_some() && has_all(&composed(cluster))
    }

    pub fn line(&self, size: f32) -> Line {
        match &self.kind {
            Kind::Scalable(font) => font.line(size),
            Kind::Pixel(font) => font.line(size),
        }
    }

    pub fn advance(&self, id: u16, size: f32) -> f32 {
        match &self.kind {
            Kind::Scalable(font) => font.advance(id, size),
            Kind::Pixel(font) => font.advance(id, size),
        }
    }

    /// `None` for a glyph with no ink.
    pub fn ink(&self, id: u16, size: f32) -> Option<Ink> {
        let ink = match &self.kind {
            Kind::Scalable(font) => font.ink(id, size),
            Kind::Pixel(font) => font.ink(id, size),
        };
        ink.filter(|ink| ink.width > 0.0 && ink.height > 0.0)
    }

    /// The glyphs of a run, from left to right.
    pub fn shape(&mut self, run: Run, size: f32) -> Vec<Shaped> {
        match &mut self.kind {
            Kind::Scalable(font) => font.shape(run, size),
            Kind::Pixel(font) => font.shape(run, size),
        }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let bold = if self.synthesis.bold { ", emboldened" } else { "" };
        let italic = if self.synthesis.italic { ", slanted" } else { "" };
        write!(formatter, "{}{bold}{italic} ({})", self.name, self.source)
    }
}

/// The faces in a file that are of one family with the face that `source` names.
pub fn members(source: Source) -> Result<Vec<Member>> {
    let members = match source.bmfont() {
        Some(path) => BmFont::open(path).map(|_| vec![Member::regular(source.clone())])?,
        None => contain(|| opentype::members(&source)).context(DAMAGED)??,
    };
    ensure!(!members.is_empty(), DAMAGED);
    Ok(members)
}

/// Whether a character has no glyph of its own: Unicode's default-ignorable code points.
pub fn is_ignorable(character: char) -> bool {
    matches!(character,
        '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}'
        | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{e0000}'..='\u{e0fff}')
}

fn nominal(font: &harfrust::Font, character: char) -> Option<u16> {
    u16::try_from(font.charmap().map_unicode(character)?.to_u32()).ok().filter(|&id| id != 0)
}

/// `text` with each mark merged into the character before it, where Unicode has one for the pair.
fn composed(text: &str) -> String {
    let mut result = String::new();
    for character in text.chars() {
        let pair = result.chars().next_back().and_then(|last| compose(last, character));
        if pair.is_some() {
            result.pop();
        }
        result.push(pair.unwrap_or(character));
    }
    result
}

fn compose(base: char, mark: char) -> Option<char> {
    harfrust::unicode::compose(base.into(), mark.into()).and_then(char::from_u32)
}
