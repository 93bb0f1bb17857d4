//! Shaped text, kept for the next time that it is seen.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::font::Glyph;

/// Room for some 18,000 words or characters: more than a 4K screen of distinct ones.
const BUDGET: usize = 2 << 20;
/// What the map and the allocator add to an entry.
const OVERHEAD: usize = 56;

/// Glyphs and their width in pixels, by a key of bytes. When full it starts afresh, which costs one
/// screen's shaping and spares every hit the bookkeeping of an eviction order.
#[derive(Default)]
pub struct Cache {
    entries: FxHashMap<Box<[u8]>, (Range<u32>, f32)>,
    glyphs: Vec<Glyph>,
    /// One character that makes one glyph is so common that it is worth a quicker key.
    characters: FxHashMap<u32, Glyph>,
    bytes: usize,
}

impl Cache {
    #[inline]
    pub fn get(&self, key: &[u8]) -> Option<(&[Glyph], f32)> {
        let (range, width) = self.entries.get(key)?;
        Some((&self.glyphs[range.start as usize..range.end as usize], *width))
    }

    #[inline]
    pub fn character(&self, key: u32) -> Option<Glyph> {
        self.characters.get(&key).copied()
    }

    pub fn insert_character(&mut self, key: u32, glyph: Glyph) {
        self.reserve(size_of::<(u32, Glyph)>() * 2);
        self.characters.insert(key, glyph);
    }

    pub fn insert(&mut self, key: &[u8], glyphs: &[Glyph], width: f32) {
        self.reserve(key.len() + size_of_val(glyphs) + OVERHEAD);
        let start = self.glyphs.len() as u32;
        self.glyphs.extend(glyphs);
        self.entries.insert(key.into(), (start..self.glyphs.len() as u32, width));
    }

    fn reserve(&mut self, bytes: usize) {
        if self.bytes + bytes > BUDGET {
            self.entries.clear();
            self.glyphs.clear();
            self.characters.clear();
            self.bytes = 0;
        }
        self.bytes += bytes;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::font::{Decoration, GlyphKey};

    #[test]
    fn endless_distinct_words_stay_within_the_budget() {
        let key = GlyphKey::decoration(Decoration::Underline, 1);
        let mut cache = Cache::default();
        for word in 0..200_000_u32 {
            let glyphs = [Glyph { key, column: word as u16, columns: 1, x: 0, y: 0 }; 4];
            cache.insert(&word.to_le_bytes(), &glyphs, 0.0);
            assert_eq!(cache.get(&word.to_le_bytes()).unwrap().0, glyphs);
            assert!(cache.entries.len() * OVERHEAD + size_of_val(&cache.glyphs[..]) <= BUDGET);
        }
    }
}
