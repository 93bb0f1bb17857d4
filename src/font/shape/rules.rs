//! Which words of ASCII a font's layout rules could change.
//!
//! The first change that shaping makes to a word must come from a rule that matches its plain glyphs.
//! So a word that no acting rule matches comes out plain, and need not be shaped. Whatever is not
//! understood here counts as matching everything, which costs only time.

use harfrust::{Feature, Tag};
use skrifa::raw::tables::gpos::{MarkBasePos, MarkLigPos, MarkMarkPos, PositionSubtables, SinglePos};
use skrifa::raw::tables::gsub::{
    AlternateSubst, LigatureSubst, MultipleSubst, SingleSubst, SubstitutionSubtables,
};
use skrifa::raw::tables::layout::{
    ChainedSequenceContext, ClassDef, CoverageTable, FeatureList, FeatureVariations, LookupFlag, ScriptList,
    SequenceContext,
};
use skrifa::raw::types::BigEndian;
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{FontRef, GlyphId, GlyphId16};

use crate::font::face::{OpenType, Shaping};

/// A set of ASCII characters, a bit for each.
type Set = u128;

/// What the shaper applies to Latin text unless told otherwise.
const DEFAULT_FEATURES: [&[u8; 4]; 22] = [
    b"abvm", b"blwm", b"calt", b"ccmp", b"clig", b"curs", b"dist", b"kern", b"liga", b"locl", b"ltra",
    b"ltrm", b"mark", b"mkmk", b"rand", b"rclt", b"rlig", b"rvrn", b"Buzz", b"BUZZ", b"Harf", b"HARF",
];
/// The shaper takes the first of these that the font has.
const SCRIPTS: [&[u8; 4]; 3] = [b"latn", b"DFLT", b"dflt"];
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
}

impl Rules {
    pub fn none() -> Self {
        Self { rules: Vec::new(), triggers: Box::new(std::array::from_fn(|_| Trigger::default())) }
    }

    pub fn new(font: &OpenType) -> Self {
        let charmap = font.font.charmap();
        let mut glyphs: Vec<_> =
            (b' '..=b'~').map(|byte| (charmap.map_unicode(byte).unwrap_or_default(), byte)).collect();
        glyphs.sort_unstable();
        let mut reader = Reader { glyphs, rules: Self::none() };
        if font.tables().and_then(|tables| reader.font(font, &tables)).is_none() {
            reader.rules = Self::none();
            reader.rules.add([], [Set::MAX]);
        }
        reader.rules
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
    fn add(
        &mut self,
        behind: impl IntoIterator<Item = Set>,
        ahead: impl IntoIterator<Item = Set>,
    ) -> Option<()> {
        let inhabited = |set| (set != 0).then_some(set);
        let Some(mut places) = behind.into_iter().map(inhabited).collect::<Option<Vec<_>>>() else {
            return Some(());
        };
        let Some(ahead) = ahead.into_iter().map(inhabited).collect::<Option<Vec<_>>>() else {
            return Some(());
        };
        places.reverse();
        let first = *ahead.first()?;
        for (_, trigger) in self.triggers.iter_mut().enumerate().filter(|(byte, _)| first >> byte & 1 != 0) {
            trigger.previous |= places.last().copied().unwrap_or(Set::MAX);
            trigger.next |= ahead.get(1).copied().unwrap_or(Set::MAX);
            trigger.rules.push(self.rules.len() as u16);
        }
        let before = places.len();
        places.extend(ahead);
        self.rules.push(Rule { places: places.into(), before });
        (self.rules.len() < MAX_RULES).then_some(())
    }
}

/// Reads rules out of a font. Its methods return `None` at anything that they cannot vouch for.
struct Reader {
    /// The printable characters, sorted by their glyphs.
    glyphs: Vec<(GlyphId, u8)>,
    rules: Rules,
}

type Coverage<'a> = Result<CoverageTable<'a>, ReadError>;

impl Reader {
    fn font(&mut self, font: &OpenType, tables: &FontRef) -> Option<()> {
        let has = |tag| tables.table_data(Tag::new(tag)).is_some();
        if [b"morx", b"mort", b"trak"].into_iter().any(has) {
            return None;
        }
        // Lookups may skip ligatures and marks, and marks lose their advance.
        if let Some(classes) = tables.gdef().ok().and_then(|gdef| gdef.glyph_class_def()) {
            let classes = classes.ok()?;
            self.rules.add([], [self.set(|glyph| matches!(classes.get(glyph), 2 | 3))])?;
        }
        let features = font.features(Shaping::Cells);
        let chosen = font.font.feature_variations();
        if has(b"GSUB") {
            let gsub = tables.gsub().ok()?;
            let varied = gsub.feature_variations().transpose().ok()?.map(|all| (all, chosen.gsub));
            let list = gsub.lookup_list().ok()?.lookups();
            for index in lookups(gsub.script_list().ok()?, gsub.feature_list().ok()?, varied, &features)? {
                let lookup = list.get(index.into()).ok()?;
                if lookup.lookup_flag().contains(LookupFlag::IGNORE_BASE_GLYPHS) {
                    return None;
                }
                self.substitution(lookup.subtables().ok()?)?;
            }
        }
        if has(b"GPOS") {
            let gpos = tables.gpos().ok()?;
            let varied = gpos.feature_variations().transpose().ok()?.map(|all| (all, chosen.gpos));
            let list = gpos.lookup_list().ok()?.lookups();
            for index in lookups(gpos.script_list().ok()?, gpos.feature_list().ok()?, varied, &features)? {
                self.positioning(list.get(index.into()).ok()?.subtables().ok()?)?;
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
                    MarkBasePos::Format1(table) => self.anywhere(table.mark_coverage()),
                    _ => None,
                })
            }
            PositionSubtables::MarkToLig(tables) => tables.iter().try_for_each(|table| match table.ok()? {
                MarkLigPos::Format1(table) => self.anywhere(table.mark_coverage()),
                _ => None,
            }),
            PositionSubtables::MarkToMark(tables) => {
                tables.iter().try_for_each(|table| match table.ok()? {
                    MarkMarkPos::Format1(table) => self.anywhere(table.mark1_coverage()),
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

    /// Adds a rule that applies to the covered characters wherever they are.
    fn anywhere(&mut self, coverage: Coverage) -> Option<()> {
        self.rules.add([], [self.covered(coverage)?])
    }

    fn ligatures(&mut self, table: LigatureSubst) -> Option<()> {
        let LigatureSubst::Format1(table) = table else { return None };
        for (first, index) in self.indices(table.coverage())? {
            for ligature in table.ligature_sets().get(index).ok()?.ligatures().iter() {
                let rest = self.sets(ligature.ok()?.component_glyph_ids());
                self.rules.add([], [first].into_iter().chain(rest))?;
            }
        }
        Some(())
    }

    /// Fonts rarely use these for ASCII, so only their first glyph is looked at.
    fn context(&mut self, table: SequenceContext) -> Option<()> {
        match table {
            SequenceContext::Format1(table) => self.anywhere(table.coverage()),
            SequenceContext::Format2(table) => self.anywhere(table.coverage()),
            SequenceContext::Format3(table) => self.anywhere(table.coverages().get(0)),
            _ => None,
        }
    }

    /// A rule with no lookups of its own only stops later ones, so it can be left out.
    fn chain(&mut self, table: ChainedSequenceContext) -> Option<()> {
        match table {
            ChainedSequenceContext::Format1(table) => {
                for (first, index) in self.indices(table.coverage())? {
                    let Some(set) = table.chained_seq_rule_sets().get(index) else { continue };
                    for rule in set.ok()?.chained_seq_rules().iter() {
                        let rule = rule.ok()?;
                        if rule.seq_lookup_count() > 0 {
                            let ahead = [
                                vec![first],
                                self.sets(rule.input_sequence()),
                                self.sets(rule.lookahead_sequence()),
                            ];
                            self.rules.add(self.sets(rule.backtrack_sequence()), ahead.concat())?;
                        }
                    }
                }
            }
            ChainedSequenceContext::Format2(table) => {
                let covered = self.covered(table.coverage())?;
                let behind = self.classes(table.backtrack_class_def())?;
                let input = self.classes(table.input_class_def())?;
                let ahead = self.classes(table.lookahead_class_def())?;
                let sets = |classes: &[Set], sequence: &[BigEndian<u16>]| -> Vec<Set> {
                    sequence
                        .iter()
                        .map(|class| classes.get(usize::from(class.get())).copied().unwrap_or(0))
                        .collect()
                };
                for (set, &class) in table.chained_class_seq_rule_sets().iter().zip(&input) {
                    let Some(set) = set.filter(|_| class & covered != 0) else { continue };
                    for rule in set.ok()?.chained_class_seq_rules().iter() {
                        let rule = rule.ok()?;
                        if rule.seq_lookup_count() > 0 {
                            let rest = [
                                sets(&input, rule.input_sequence()),
                                sets(&ahead, rule.lookahead_sequence()),
                            ];
                            let ahead = [class & covered].into_iter().chain(rest.concat());
                            self.rules.add(sets(&behind, rule.backtrack_sequence()), ahead)?;
                        }
                    }
                }
            }
            ChainedSequenceContext::Format3(table) if table.seq_lookup_count() == 0 => {}
            ChainedSequenceContext::Format3(table) => {
                let behind = table.backtrack_coverages().iter().map(|coverage| self.covered(coverage));
                let ahead = table.input_coverages().iter().chain(table.lookahead_coverages().iter());
                let ahead = ahead.map(|coverage| self.covered(coverage)).collect::<Option<Vec<_>>>()?;
                self.rules.add(behind.collect::<Option<Vec<_>>>()?, ahead)?;
            }
            _ => return None,
        }
        Some(())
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

    /// The covered characters, each with its index in the coverage.
    fn indices(&self, coverage: Coverage) -> Option<Vec<(Set, usize)>> {
        let coverage = coverage.ok()?;
        Some(if coverage.population() < self.glyphs.len() {
            coverage
                .iter()
                .map(|glyph| self.characters(glyph))
                .zip(0..)
                .filter(|&(set, _)| set != 0)
                .collect()
        } else {
            self.glyphs
                .iter()
                .filter_map(|&(glyph, byte)| Some((1 << byte, coverage.get(glyph)? as usize)))
                .collect()
        })
    }

    fn covered(&self, coverage: Coverage) -> Option<Set> {
        Some(self.indices(coverage)?.iter().fold(0, |all, (set, _)| all | set))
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

/// The lookups that the shaper would run on Latin text.
fn lookups(
    scripts: ScriptList,
    list: FeatureList,
    varied: Option<(FeatureVariations, Option<u32>)>,
    settings: &[Feature],
) -> Option<Vec<u16>> {
    let script =
        |tag: &[u8; 4]| scripts.script_records().iter().find(|record| record.script_tag() == Tag::new(tag));
    let Some(script) = SCRIPTS.into_iter().find_map(script) else { return Some(Vec::new()) };
    let script = script.script(scripts.offset_data()).ok()?;
    if script.lang_sys_records().iter().any(|record| record.lang_sys_tag() == Tag::new(b"dflt")) {
        return None;
    }
    let Some(language) = script.default_lang_sys().transpose().ok()? else { return Some(Vec::new()) };
    let substitutes = match &varied {
        Some((all, _)) if all.lookup_variation_record_count().is_some_and(|count| count > 0) => return None,
        Some((all, Some(chosen))) => {
            let record = all.feature_variation_records().get(*chosen as usize)?;
            record.feature_table_substitution(all.offset_data()).transpose().ok()?
        }
        _ => None,
    };
    let is_on = |tag: Tag| match settings.iter().rfind(|setting| setting.tag == tag) {
        Some(setting) => setting.value != 0,
        None => DEFAULT_FEATURES.contains(&&tag.to_be_bytes()),
    };
    let required = language.required_feature_index();
    let mut lookups = Vec::new();
    for index in language.feature_indices().iter().map(|index| index.get()).chain([required]) {
        let Some(record) = list.feature_records().get(usize::from(index)) else { continue };
        if index == required || is_on(record.feature_tag()) {
            let substitute = substitutes.as_ref().and_then(|table| {
                let record = table.substitutions().iter().find(|record| record.feature_index() == index)?;
                Some(record.alternate_feature(table.offset_data()))
            });
            let feature = substitute.unwrap_or_else(|| record.feature(list.offset_data())).ok()?;
            lookups.extend(feature.lookup_list_indices().iter().map(|index| index.get()));
        }
    }
    lookups.sort_unstable();
    lookups.dedup();
    Some(lookups)
}
