//! AngelCode BMFont files, in their text, XML and binary forms, with PNG pages.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;

use super::source::map;
use crate::font::{Bitmap, FontStyle, Format};

/// Of all pages together. Even a full CJK font at a large size needs less.
const MAX_PIXELS: usize = 8192 * 8192;
const MAX_LINE_HEIGHT: i32 = 2000;

#[derive(Default)]
pub struct BmFont {
    pub name: String,
    pub style: FontStyle,
    /// Pixels to the em.
    pub size: i32,
    pub line_height: i32,
    /// From the top of a line to the baseline.
    pub base: i32,
    /// Sorted by character; a glyph's id is its place here.
    sprites: Vec<Sprite>,
    kerning: FxHashMap<(u32, u32), i32>,
    page_files: Vec<(i32, String)>,
    pages: FxHashMap<i32, Page>,
}

struct Sprite {
    character: u32,
    x: u32,
    y: u32,
    width: u32,
    height: u32,
    left: i32,
    top: i32,
    advance: i32,
    page: i32,
    /// 1, 2, 4 or 8 for a glyph packed into the blue, green, red or alpha channel.
    channel: i32,
}

impl Sprite {
    /// From the fields of a `char` line, in the order of [`SPRITE_FIELDS`].
    fn new([id, x, y, width, height, left, top, advance, page, channel]: [i32; 10]) -> Self {
        let [x, y, width, height] = [x, y, width, height].map(|field| field.clamp(0, u16::MAX.into()) as u32);
        let [left, top, advance] =
            [left, top, advance].map(|field| field.clamp(i16::MIN.into(), i16::MAX.into()));
        Self { character: id as u32, x, y, width, height, left, top, advance, page, channel }
    }
}

const SPRITE_FIELDS: [&str; 10] =
    ["id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl"];

struct Page {
    /// With straight alpha.
    pixels: Bitmap,
    ink: PageInk,
}

/// How a page holds its glyphs.
#[derive(Clone, Copy, PartialEq)]
enum PageInk {
    /// One colour, of varying opacity.
    Alpha,
    /// Light on dark.
    Grey,
    /// Pictures, which keep their colours.
    Color,
}

impl Page {
    fn new(pixels: Bitmap) -> Self {
        let mut colors = pixels.data.chunks_exact(4).filter(|pixel| pixel[3] > 0).map(|pixel| &pixel[..3]);
        let first = colors.clone().next();
        let ink = if colors.clone().all(|color| Some(color) == first) {
            PageInk::Alpha
        } else if colors.all(|color| color[0] == color[1] && color[1] == color[2]) {
            PageInk::Grey
        } else {
            PageInk::Color
        };
        Self { pixels, ink }
    }
}

impl BmFont {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = map(path)?;
        let mut font = Self::default();
        match bytes.strip_prefix(b"BMF") {
            Some([3, blocks @ ..]) => font.read_binary(blocks).context(super::DAMAGED)?,
            Some(_) => bail!("only version 3 of binary BMFont files is supported"),
            None => font.read_text(&encoding_rs::UTF_8.decode(&bytes).0)?,
        }
        ensure!(!font.sprites.is_empty(), "not a BMFont file: it lists no characters");
        ensure!(
            (1..=MAX_LINE_HEIGHT).contains(&font.line_height),
            "its lineHeight is missing or out of range"
        );
        font.base = font.base.clamp(0, font.line_height);
        // A negative size is how BMFont says that it measured the em and not the line.
        font.size =
            if font.size == 0 { font.line_height } else { font.size.saturating_abs().min(MAX_LINE_HEIGHT) };
        font.sprites.sort_by_key(|sprite| sprite.character);

        let mut total = 0;
        for (id, file) in std::mem::take(&mut font.page_files) {
            let file = path.with_file_name(file.replace('\\', "/"));
            let pixels = map(&file).and_then(|png| Bitmap::from_png(&png));
            let pixels = pixels.with_context(|| format!("its page {}", file.display()))?;
            total += pixels.data.len() / 4;
            ensure!(total <= MAX_PIXELS, "its pages have more than {MAX_PIXELS} pixels");
            font.pages.insert(id, Page::new(pixels));
        }
        Ok(font)
    }

    /// Reads the text and XML forms, which differ only in the punctuation around a tag and its fields.
    fn read_text(&mut self, text: &str) -> Result<()> {
        let is_xml = text.trim_start().starts_with('<');
        for record in text.split(if is_xml { '<' } else { '\n' }) {
            let Some((tag, rest)) = record.trim_start().split_once(char::is_whitespace) else { continue };
            let fields: Vec<_> = fields(rest).collect();
            let text =
                |key: &str| fields.iter().find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|field| field.1);
            let number = |key: &str| -> Result<i32> {
                text(key).map_or(Ok(0), |value| {
                    value.parse().with_context(|| format!("{tag} has {key}={value:?}"))
                })
            };
            match tag {
                "info" => {
                    self.name = text("face").unwrap_or("unnamed").replace(char::is_control, "");
                    self.size = number("size")?;
                    self.style = FontStyle { bold: number("bold")? != 0, italic: number("italic")? != 0 };
                }
                "common" => (self.line_height, self.base) = (number("lineHeight")?, number("base")?),
                "page" => {
                    let file = text("file").context("a page names no file")?;
                    let file = if is_xml { file.replace("&amp;", "&") } else { file.into() };
                    self.page_files.push((number("id")?, file));
                }
                "char" => {
                    let mut values = [0; 10];
                    for (value, key) in values.iter_mut().zip(SPRITE_FIELDS) {
                        *value = number(key)?;
                    }
                    self.sprites.push(Sprite::new(values));
                }
                "kerning" => {
                    self.kerning
                        .insert((number("first")? as u32, number("second")? as u32), number("amount")?);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_binary(&mut self, mut blocks: &[u8]) -> Option<()> {
        let short =
            |bytes: &[u8], at: usize| Some(i32::from(i16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
        let long = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
        let strings = |bytes: &[u8]| -> Vec<String> {
            String::from_utf8_lossy(bytes).split_terminator('\0').map(String::from).collect()
        };
        while let Some((&kind, rest)) = blocks.split_first() {
            let block;
            (block, blocks) = rest.get(4..)?.split_at_checked(long(rest, 0)? as usize)?;
            match kind {
                1 => {
                    self.size = short(block, 0)?;
                    self.name = strings(block.get(14..)?).concat().replace(char::is_control, "");
                    self.style = FontStyle { bold: block[2] & 0x10 != 0, italic: block[2] & 0x20 != 0 };
                }
                2 => (self.line_height, self.base) = (short(block, 0)?, short(block, 2)?),
                3 => self.page_files = (0..).zip(strings(block)).collect(),
                4 => {
                    for record in block.chunks_exact(20) {
                        self.sprites.push(Sprite::new(std::array::from_fn(|field| match field {
                            0 => long(record, 0).unwrap_or(0) as i32,
                            1..=7 => short(record, 2 + 2 * field).unwrap_or(0),
                            _ => record[10 + field].into(),
                        })));
                    }
                }
                5 => {
                    for record in block.chunks_exact(10) {
                        self.kerning.insert((long(record, 0)?, long(record, 4)?), short(record, 8)?);
                    }
                }
                _ => {}
            }
        }
        Some(())
    }

    pub fn glyph(&self, character: char) -> Option<u16> {
        self.sprites.binary_search_by_key(&character.into(), |sprite| sprite.character).ok()?.try_into().ok()
    }

    pub fn advance(&self, id: u16) -> Option<i32> {
        Some(self.sprites.get(usize::from(id))?.advance)
    }

    pub fn kerning(&self, first: u16, second: u16) -> i32 {
        let [first, second] = [first, second].map(|id| self.sprites[usize::from(id)].character);
        self.kerning.get(&(first, second)).copied().unwrap_or(0)
    }

    /// A glyph, placed from its origin on the baseline.
    pub fn bitmap(&self, id: u16) -> Option<Bitmap> {
        let sprite = self.sprites.get(usize::from(id))?;
        let page = self.pages.get(&sprite.page)?;
        let mut bitmap = page.pixels.cropped(sprite.x, sprite.y, sprite.width, sprite.height)?;
        (bitmap.left, bitmap.top) = (sprite.left, sprite.top - self.base);
        let channel = match (sprite.channel, page.ink) {
            (1, _) => 2,
            (2, _) => 1,
            (4, _) => 0,
            (8, _) | (_, PageInk::Alpha) => 3,
            (_, PageInk::Grey) => {
                bitmap = bitmap.premultiplied();
                0
            }
            (_, PageInk::Color) => return Some(bitmap.premultiplied()),
        };
        let data = bitmap.data.chunks_exact(4).map(|pixel| pixel[channel]).collect();
        Some(Bitmap { format: Format::Mask, data, ..bitmap })
    }
}

/// The `key=value` and `key="value"` pairs of a record.
fn fields(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (key, rest) = text.split_once('=')?;
        let value;
        (value, text) = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
        };
        Some((key.split_whitespace().next_back().unwrap_or_default(), value))
    })
}
