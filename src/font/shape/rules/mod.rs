//! What a font's layout rules can do to words of ASCII, so that the shaper is seldom needed.
//!
//! The first change that shaping makes to a word must come from a rule that matches its plain glyphs.
//! So a word that no acting rule matches comes out plain. Of the other words, those that differ only in
//! characters which no rule changes or tells apart are shaped alike, and share one entry in the cache:
//! every time of day, say. Whatever is not understood counts as matching everything, which costs only time.

mod features;
mod reader;

use crate::font::face::OpenType;

/// A set of ASCII characters, a bit for each.
type Set = u128;

/// Past this, trying the rules would be slower than shaping.
const MAX_RULES: usize = 4096;

struct Rule {
    /// What must be at each place, in reading order.
    places: Box<[Set]>,
    /// How many places come before the one where the rule applies.
    before: usize,
}

#[derive(Clone, Default)]
struct Trigger {
    /// The neighbours that any of `rules` allows, to reject most places at once.
    previous: Set,
    next: Set,
    rules: Vec<u16>,
}

pub struct Rules {
    rules: Vec<Rule>,
    /// By the character at which a rule applies.
    triggers: Box<[Trigger; 128]>,
    stand_ins: [u8; 128],
}

impl Rules {
    pub fn none() -> Self {
        Self {
            rules: Vec::new(),
            triggers: Box::new(std::array::from_fn(|_| Trigger::default())),
            stand_ins: std::array::from_fn(|byte| byte as u8),
        }
    }

    pub fn new(font: &OpenType) -> Self {
        reader::read(font).unwrap_or_else(|| {
            let mut everything = Self::none();
            everything.add(&[], &[Set::MAX]);
            everything
        })
    }

    /// The one character that stands for all those which the rules treat like `byte`, and leave alone.
    #[inline]
    pub fn stand_in(&self, byte: u8) -> u8 {
        self.stand_ins[usize::from(byte % 128)]
    }

    #[inline]
    pub fn may_apply(&self, word: &[u8]) -> bool {
        let has = |set: Set, byte: u8| set >> (byte % 128) & 1 != 0;
        word.iter().enumerate().any(|(at, &byte)| {
            let trigger = &self.triggers[usize::from(byte % 128)];
            // Beyond the word stands NUL, which only a rule that does not look there allows.
            let neighbour = |at: usize| word.get(at).copied().unwrap_or(0);
            !trigger.rules.is_empty()
                && has(trigger.next, neighbour(at + 1))
                && has(trigger.previous, neighbour(at.wrapping_sub(1)))
                && trigger.rules.iter().any(|&rule| {
                    let Rule { places, before } = &self.rules[usize::from(rule)];
                    let text =
                        at.checked_sub(*before).and_then(|start| word.get(start..start + places.len()));
                    text.is_some_and(|text| places.iter().zip(text).all(|(&set, &byte)| has(set, byte)))
                })
        })
    }

    /// Adds a rule, unless it needs a glyph that is not plain ASCII. `behind` runs backward, as fonts have it.
    fn add(&mut self, behind: &[Set], ahead: &[Set]) -> Option<()> {
        if behind.contains(&0) || ahead.contains(&0) {
            return Some(());
        }
        let first = *ahead.first()?;
        for (_, trigger) in self.triggers.iter_mut().enumerate().filter(|(byte, _)| first >> byte & 1 != 0) {
            trigger.previous |= behind.first().copied().unwrap_or(Set::MAX);
            trigger.next |= ahead.get(1).copied().unwrap_or(Set::MAX);
            trigger.rules.push(self.rules.len() as u16);
        }
        let places = behind.iter().rev().chain(ahead).copied().collect();
        self.rules.push(Rule { places, before: behind.len() });
        (self.rules.len() < MAX_RULES).then_some(())
    }
}
