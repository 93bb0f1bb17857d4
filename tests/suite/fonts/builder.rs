//! Writes small fonts whose glyphs are rectangles: 1,000 units to the em and to every advance.

use std::collections::BTreeMap;

/// Left, bottom, right and top.
pub type Rectangle = [i32; 4];

pub const SQUARE: Rectangle = [0, -200, 1000, 800];

/// Big-endian 16-bit words.
pub fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect()
}

/// Big-endian 32-bit words.
pub fn longs(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u32).to_be_bytes()).collect()
}

/// An RGBA PNG.
pub fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let data: Vec<_> = (0..width * height).flat_map(|index| pixel(index % width, index / width)).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    file
}

pub struct FontFile(BTreeMap<[u8; 4], Vec<u8>>);

impl FontFile {
    /// Glyphs are numbered from 1, in the order given. One with no rectangle is empty.
    pub fn new(family: &str, glyphs: &[(char, Option<Rectangle>)]) -> Self {
        let count = glyphs.len() as i32 + 1;
        let (mut glyf, mut loca, mut hmtx) = (Vec::new(), vec![0, 0], vec![1000, 0]);
        for (_, rectangle) in glyphs {
            if let &Some([left, bottom, right, top]) = rectangle {
                glyf.extend(words(&[1, left, bottom, right, top, 3, 0, 0x0101, 0x0101]));
                glyf.extend(words(&[left, 0, right - left, 0, bottom, top - bottom, 0, bottom - top]));
            }
            loca.push(glyf.len());
            hmtx.extend([1000, rectangle.map_or(0, |rectangle| rectangle[0])]);
        }
        let mapped: BTreeMap<_, _> = glyphs.iter().map(|glyph| glyph.0 as usize).zip(1..).collect();
        let groups: Vec<_> = mapped.into_iter().flat_map(|(code, glyph)| [code, code, glyph]).collect();
        let cmap = longs(&[1, 0x0003_000a, 12, 12 << 16, 16 + 4 * groups.len(), 0, groups.len() / 3]);
        let name: Vec<_> = family.encode_utf16().map(i32::from).collect();
        let head = [
            1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, -200, 1000, 800, 0, 8, 2,
            1, 0,
        ];
        Self(BTreeMap::from([
            (*b"head", words(&head)),
            (*b"hhea", words(&[1, 0, 800, -200, 0, 1000, 0, 0, 1000, 1, 0, 0, 0, 0, 0, 0, 0, count])),
            (*b"maxp", words(&[1, 0, count, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0])),
            (*b"hmtx", words(&hmtx)),
            (*b"cmap", [cmap, longs(&groups)].concat()),
            (*b"name", [words(&[0, 1, 18, 3, 1, 0x409, 1, 2 * name.len() as i32, 0]), words(&name)].concat()),
            (*b"loca", longs(&loca)),
            (*b"glyf", glyf),
        ]))
    }

    pub fn with(mut self, tag: &[u8; 4], table: Vec<u8>) -> Self {
        self.0.insert(*tag, table);
        self
    }

    pub fn bold(mut self) -> Self {
        self.0.get_mut(b"head").unwrap()[45] = 1;
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.bytes_at(0)
    }

    fn bytes_at(&self, start: usize) -> Vec<u8> {
        let mut directory = words(&[1, 0, self.0.len() as i32, 0, 0, 0]);
        let mut tables = Vec::new();
        for (tag, table) in &self.0 {
            directory.extend(tag);
            directory.extend(longs(&[0, start + 12 + 16 * self.0.len() + tables.len(), table.len()]));
            tables.extend(table);
            tables.resize(tables.len().next_multiple_of(4), 0);
        }
        [directory, tables].concat()
    }
}

pub fn collection(fonts: &[FontFile]) -> Vec<u8> {
    let mut header = [b"ttcf".to_vec(), longs(&[1 << 16, fonts.len()])].concat();
    let mut body = Vec::new();
    for font in fonts {
        let start = 12 + 4 * fonts.len() + body.len();
        header.extend(longs(&[start]));
        body.extend(font.bytes_at(start));
    }
    [header, body].concat()
}
