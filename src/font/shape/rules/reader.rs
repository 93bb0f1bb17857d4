//! Reads a font's substitution and positioning tables as rules about ASCII.
//!
//! Everything here returns `None` at anything that it cannot vouch for.

use harfrust::Tag;
use rustc_hash::FxHashSet;
use skrifa::raw::tables::gpos::{MarkBasePos, MarkLigPos, MarkMarkPos, PositionSubtables, SinglePos};
use skrifa::raw::tables::gsub::{
    AlternateSubst, LigatureSubst, MultipleSubst, SingleSubst, SubstitutionSubtables,
};
use skrifa::raw::tables::layout::{
    ChainedSequenceContext, ClassDef, CoverageTable, LookupFlag, SequenceContext, SequenceLookupRecord,
};
use skrifa::raw::types::BigEndian;
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{GlyphId, GlyphId16};

use super::features::lookups;
use super::{Rules, Set};
use crate::font::face::{OpenType, Shaping};

/// Lookups can share tables, so a small font could otherwise take very long to read.
const MAX_RULES_READ: usize = 100_000;

type Coverage<'a> = Result<CoverageTable<'a>, ReadError>;

pub fn read(font: &OpenType) -> Option<Rules> {
    let charmap = font.font.charmap();
    let mut glyphs: Vec<_> =
        (b' '..=b'~').map(|byte| (charmap.map_unicode(byte).unwrap_or_default(), byte)).collect();
    glyphs.sort_unstable();
    let mut reader = Reader {
        glyphs,
        rules: Rules::none(),
        distinctions: FxHashSet::default(),
        changed: 1 << b' ',
        is_nested: false,
        nested: Vec::new(),
        rules_read: 0,
    };
    reader.font(font)?;

    let Reader { mut rules, distinctions, changed, .. } = reader;
    for byte in (b'!'..=b'~').filter(|byte| changed >> byte & 1 == 0) {
        let side = |set: &Set| if set >> byte & 1 != 0 { *set } else { !set };
        let alike = distinctions.iter().fold(!changed, |alike, set| alike & side(set));
        let first =
            (b'!'..byte).find(|&other| alike >> other & 1 != 0 && charmap.map_unicode(other).is_some());
        rules.stand_ins[usize::from(byte)] = first.unwrap_or(byte);
    }
    Some(rules)
}

struct Reader {
    /// The printable characters, sorted by their glyphs.
    glyphs: Vec<(GlyphId, u8)>,
    rules: Rules,
    /// Every set that some rule tests for.
    distinctions: FxHashSet<Set>,
    /// The characters that can have no stand-in, because a rule may replace or move them.
    changed: Set,
    /// Whether the lookup in hand runs only when another calls it.
    is_nested: bool,
    /// The lookups that have been called and not yet read.
    nested: Vec<u16>,
    rules_read: usize,
}

impl Reader {
    fn font(&mut self, font: &OpenType) -> Option<()> {
        let tables = font.tables()?;
        let has = |tag| tables.table_data(Tag::new(tag)).is_some();
        if [b"morx", b"mort", b"trak"].into_iter().any(has) {
            return None;
        }
        // Lookups may skip ligatures and marks, and marks lose their advance.
        if let Some(classes) = tables.gdef().ok().and_then(|gdef| gdef.glyph_class_def()) {
            let classes = classes.ok()?;
            self.change(&[self.set(|glyph| matches!(classes.get(glyph), 2 | 3))])?;
        }
        let features = font.features(Shaping::Cells);
        let chosen = font.font.feature_variations();
        if has(b"GSUB") {
            let gsub = tables.gsub().ok()?;
            let varied = gsub.feature_variations().transpose().ok()?.map(|all| (all, chosen.gsub));
            let list = gsub.lookup_list().ok()?.lookups();
            let first = lookups(gsub.script_list().ok()?, gsub.feature_list().ok()?, varied, &features)?;
            self.each_lookup(&first, |reader, index| {
                let lookup = list.get(index).ok()?;
                sees_letters(lookup.lookup_flag())?;
                reader.substitution(lookup.subtables().ok()?)
            })?;
        }
        if has(b"GPOS") {
            let gpos = tables.gpos().ok()?;
            let varied = gpos.feature_variations().transpose().ok()?.map(|all| (all, chosen.gpos));
            let list = gpos.lookup_list().ok()?.lookups();
            let first = lookups(gpos.script_list().ok()?, gpos.feature_list().ok()?, varied, &features)?;
            self.each_lookup(&first, |reader, index| {
                let lookup = list.get(index).ok()?;
                match lookup.subtables().ok()? {
                    // These skip letters as a matter of course, and have no context to get wrong.
                    subtables @ (PositionSubtables::Single(_) | PositionSubtables::MarkToMark(_)) => {
                        reader.positioning(subtables)
                    }
                    subtables => {
                        sees_letters(lookup.lookup_flag()).and_then(|()| reader.positioning(subtables))
                    }
                }
            })?;
        }
        Some(())
    }

    /// Reads the lookups in `first`, and then once each those that they call.
    fn each_lookup(&mut self, first: &[u16], read: impl Fn(&mut Self, usize) -> Option<()>) -> Option<()> {
        self.is_nested = false;
        first.iter().try_for_each(|&index| read(self, index.into()))?;
        self.is_nested = true;
        let mut seen: FxHashSet<_> = first.iter().copied().collect();
        while let Some(index) = self.nested.pop() {
            if seen.insert(index) {
                read(self, index.into())?;
            }
        }
        Some(())
    }

    fn substitution(&mut self, subtables: SubstitutionSubtables) -> Option<()> {
        match subtables {
            SubstitutionSubtables::Single(tables) => {
                tables.iter().try_for_each(|table| match table.ok()? {
                    SingleSubst::Format1(table) => self.anywhere(table.coverage()),
                    SingleSubst::Format2(table) => self.anywhere(table.coverage()),
                    _ => None,
                })
            }
            SubstitutionSubtables::Multiple(tables) => {
                tables.iter().try_for_each(|table| match table.ok()? {
                    MultipleSubst::Format1(table) => self.anywhere(table.coverage()),
                    _ => None,
                })
            }
            SubstitutionSubtables::Alternate(tables) => {
                tables.iter().try_for_each(|table| match table.ok()? {
                    AlternateSubst::Format1(table) => self.anywhere(table.coverage()),
                    _ => None,
                })
            }
            SubstitutionSubtables::Ligature(tables) => {
                tables.iter().try_for_each(|table| self.ligatures(table.ok()?))
            }
            SubstitutionSubtables::Contextual(tables) => {
                tables.iter().try_for_each(|table| self.context(table.ok()?))
            }
            SubstitutionSubtables::ChainContextual(tables) => {
                tables.iter().try_for_each(|table| self.chain(table.ok()?))
            }
            _ => None,
        }
    }

    fn positioning(&mut self, subtables: PositionSubtables) -> Option<()> {
        match subtables {
            PositionSubtables::Single(tables) => tables.iter().try_for_each(|table| match table.ok()? {
                SinglePos::Format1(table) => self.anywhere(table.coverage()),
                SinglePos::Format2(table) => self.anywhere(table.coverage()),
                _ => None,
            }),
            PositionSubtables::MarkToBase(tables) => {
                tables.iter().try_for_each(|table| match table.ok()? {
                    MarkBasePos::Format1(table) => self.attachment(table.mark_coverage()),
                    _ => None,
                })
            }
            PositionSubtables::MarkToLig(tables) => tables.iter().try_for_each(|table| match table.ok()? {
                MarkLigPos::Format1(table) => self.attachment(table.mark_coverage()),
                _ => None,
            }),
            PositionSubtables::MarkToMark(tables) => {
                tables.iter().try_for_each(|table| match table.ok()? {
                    MarkMarkPos::Format1(table) => self.attachment(table.mark1_coverage()),
                    _ => None,
                })
            }
            PositionSubtables::Contextual(tables) => {
                tables.iter().try_for_each(|table| self.context(table.ok()?))
            }
            PositionSubtables::ChainContextual(tables) => {
                tables.iter().try_for_each(|table| self.chain(table.ok()?))
            }
            _ => None,
        }
    }

    /// Notes a rule that replaces or moves a sequence, wherever it is.
    fn change(&mut self, sequence: &[Set]) -> Option<()> {
        self.changed = sequence.iter().fold(self.changed, |all, set| all | set);
        self.rule(&[], sequence, true)
    }

    /// Notes a rule that calls other lookups. With none, it only stops later rules from applying.
    fn call(&mut self, behind: &[Set], ahead: &[Set], calls: &[SequenceLookupRecord]) -> Option<()> {
        self.distinctions.extend(behind.iter().chain(ahead));
        self.nested.extend(calls.iter().map(SequenceLookupRecord::lookup_list_index));
        self.rule(behind, ahead, !calls.is_empty())
    }

    fn rule(&mut self, behind: &[Set], ahead: &[Set], acts: bool) -> Option<()> {
        self.rules_read += 1;
        if acts && !self.is_nested {
            self.rules.add(behind, ahead)?;
        }
        (self.rules_read < MAX_RULES_READ).then_some(())
    }

    fn anywhere(&mut self, coverage: Coverage) -> Option<()> {
        self.change(&[self.covered(coverage)?])
    }

    /// Notes a rule whose outcome may depend on any character near those covered.
    fn opaque(&mut self, coverage: Coverage) -> Option<()> {
        self.changed = Set::MAX;
        self.anywhere(coverage)
    }

    fn attachment(&mut self, marks: Coverage) -> Option<()> {
        if self.covered(marks.clone())? == 0 { Some(()) } else { self.opaque(marks) }
    }

    fn ligatures(&mut self, table: LigatureSubst) -> Option<()> {
        let LigatureSubst::Format1(table) = table else { return None };
        for (first, set) in table.coverage().ok()?.iter().zip(table.ligature_sets().iter()) {
            for ligature in set.ok()?.ligatures().iter() {
                let rest = self.sets(ligature.ok()?.component_glyph_ids());
                self.change(&[vec![self.characters(first)], rest].concat())?;
            }
        }
        Some(())
    }

    /// Fonts rarely use these for ASCII, so only their first glyph is looked at.
    fn context(&mut self, table: SequenceContext) -> Option<()> {
        match table {
            SequenceContext::Format1(table) => self.opaque(table.coverage()),
            SequenceContext::Format2(table) => self.opaque(table.coverage()),
            SequenceContext::Format3(table) => self.opaque(table.coverages().get(0)),
            _ => None,
        }
    }

    fn chain(&mut self, table: ChainedSequenceContext) -> Option<()> {
        match table {
            ChainedSequenceContext::Format1(table) => {
                for (first, set) in table.coverage().ok()?.iter().zip(table.chained_seq_rule_sets().iter()) {
                    let Some(set) = set else { continue };
                    for rule in set.ok()?.chained_seq_rules().iter() {
                        let rule = rule.ok()?;
                        let mut ahead = vec![self.characters(first)];
                        ahead.extend(self.sets(rule.input_sequence()));
                        ahead.extend(self.sets(rule.lookahead_sequence()));
                        self.call(&self.sets(rule.backtrack_sequence()), &ahead, rule.seq_lookup_records())?;
                    }
                }
                Some(())
            }
            ChainedSequenceContext::Format2(table) => {
                let covered = self.covered(table.coverage())?;
                let behind = self.classes(table.backtrack_class_def())?;
                let input = self.classes(table.input_class_def())?;
                let beyond = self.classes(table.lookahead_class_def())?;
                let members = |classes: &[Set], class: usize| classes.get(class).copied().unwrap_or(0);
                let sets = |classes: &[Set], sequence: &[BigEndian<u16>]| -> Vec<Set> {
                    sequence.iter().map(|class| members(classes, class.get().into())).collect()
                };
                for (class, set) in table.chained_class_seq_rule_sets().iter().enumerate() {
                    let Some(set) = set else { continue };
                    for rule in set.ok()?.chained_class_seq_rules().iter() {
                        let rule = rule.ok()?;
                        let mut ahead = vec![members(&input, class) & covered];
                        ahead.extend(sets(&input, rule.input_sequence()));
                        ahead.extend(sets(&beyond, rule.lookahead_sequence()));
                        self.call(
                            &sets(&behind, rule.backtrack_sequence()),
                            &ahead,
                            rule.seq_lookup_records(),
                        )?;
                    }
                }
                Some(())
            }
            ChainedSequenceContext::Format3(table) => {
                let behind = table.backtrack_coverages().iter().map(|coverage| self.covered(coverage));
                let behind = behind.collect::<Option<Vec<_>>>()?;
                let ahead = table.input_coverages().iter().chain(table.lookahead_coverages().iter());
                let ahead = ahead.map(|coverage| self.covered(coverage)).collect::<Option<Vec<_>>>()?;
                self.call(&behind, &ahead, table.seq_lookup_records())
            }
            _ => None,
        }
    }

    fn set(&self, wanted: impl Fn(GlyphId) -> bool) -> Set {
        self.glyphs.iter().filter(|(glyph, _)| wanted(*glyph)).fold(0, |set, (_, byte)| set | 1 << byte)
    }

    /// The characters whose plain glyph is `glyph`.
    fn characters(&self, glyph: GlyphId) -> Set {
        let from = &self.glyphs[self.glyphs.partition_point(|(own, _)| *own < glyph)..];
        from.iter().take_while(|(own, _)| *own == glyph).fold(0, |set, (_, byte)| set | 1 << byte)
    }

    fn sets(&self, glyphs: &[BigEndian<GlyphId16>]) -> Vec<Set> {
        glyphs.iter().map(|glyph| self.characters(glyph.get().into())).collect()
    }

    fn covered(&self, coverage: Coverage) -> Option<Set> {
        let coverage = coverage.ok()?;
        Some(if coverage.population() < self.glyphs.len() {
            coverage.iter().fold(0, |set, glyph| set | self.characters(glyph))
        } else {
            self.set(|glyph| coverage.get(glyph).is_some())
        })
    }

    /// The characters of each class. Without a definition, all are in class 0.
    fn classes(&self, definition: Result<ClassDef, ReadError>) -> Option<Vec<Set>> {
        let definition = match definition {
            Err(ReadError::NullOffset) => None,
            definition => Some(definition.ok()?),
        };
        let mut classes = Vec::new();
        for &(glyph, byte) in &self.glyphs {
            let class = definition.as_ref().map_or(0, |definition| definition.get(glyph) as usize);
            classes.resize(classes.len().max(class + 1), 0);
            *classes.get_mut(class)? |= 1 << byte;
        }
        Some(classes)
    }
}

/// A lookup that skips letters can match across any distance.
fn sees_letters(flag: LookupFlag) -> Option<()> {
    (!flag.contains(LookupFlag::IGNORE_BASE_GLYPHS)).then_some(())
}
