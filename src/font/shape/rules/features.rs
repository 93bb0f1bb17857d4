//! Which of a font's lookups the shaper starts from.

use harfrust::{Feature, Tag};
use skrifa::raw::tables::layout::{FeatureList, FeatureVariations, ScriptList};

/// What the shaper applies to Latin text unless told otherwise.
const DEFAULT_FEATURES: [&[u8; 4]; 22] = [
    b"abvm", b"blwm", b"calt", b"ccmp", b"clig", b"curs", b"dist", b"kern", b"liga", b"locl", b"ltra",
    b"ltrm", b"mark", b"mkmk", b"rand", b"rclt", b"rlig", b"rvrn", b"Buzz", b"BUZZ", b"Harf", b"HARF",
];
/// The shaper takes the first of these that the font has.
const SCRIPTS: [&[u8; 4]; 3] = [b"latn", b"DFLT", b"dflt"];

/// The lookups that the shaper would run on Latin text. `None` if that cannot be told.
pub fn lookups(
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
