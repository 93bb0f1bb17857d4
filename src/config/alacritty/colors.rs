//! Alacritty's `colors` table, which is how most themes are published.

use serde_json::Value;

use crate::config::document::Setting;

const RENAMED: &[(&str, &str)] = &[
    ("colors.primary.foreground", "colors.foreground"),
    ("colors.primary.background", "colors.background"),
    ("colors.cursor.cursor", "colors.cursor"),
    ("colors.cursor.text", "colors.cursor_text"),
    ("colors.cursor.background", "colors.cursor"),
    ("colors.cursor.foreground", "colors.cursor_text"),
    ("colors.selection.foreground", "colors.selection_foreground"),
    ("colors.selection.text", "colors.selection_foreground"),
    ("colors.selection.background", "colors.selection_background"),
    ("colors.search.matches.background", "colors.search_match"),
    ("colors.search.focused_match.background", "colors.search_current"),
    ("colors.hints.start.background", "colors.hint"),
];

/// Keys under `colors` that only Alacritty has. What is not renamed in them has no counterpart here.
const FOREIGN: &[&str] = &[
    "primary",
    "selection",
    "search",
    "hints",
    "dim",
    "vi_mode_cursor",
    "line_indicator",
    "footer_bar",
    "transparent_background_colors",
    "draw_bold_text_with_bright_colors",
    "name",
    "author",
];

/// Renames Alacritty's colour settings and passes all others through. Those without a counterpart come second.
pub(in crate::config) fn translate_colors(settings: Vec<Setting>) -> (Vec<Setting>, Vec<Setting>) {
    let value_of =
        |key| settings.iter().find(|setting| setting.key() == key).map(|setting| setting.value.clone());
    let (foreground, background) =
        (value_of("colors.primary.foreground"), value_of("colors.primary.background"));
    let (mut kept, mut dropped) = (Vec::new(), Vec::new());
    for setting in settings {
        let key = setting.key();
        if let Some(&(_, ours)) = RENAMED.iter().find(|(theirs, _)| *theirs == key) {
            let value = match (setting.value.as_str().map(str::to_lowercase).as_deref(), ours) {
                // Unset, these follow the cell already.
                (Some("cellforeground"), "colors.cursor" | "colors.selection_foreground")
                | (Some("cellbackground"), "colors.cursor_text")
                | (Some("none"), _) => continue,
                (Some("cellforeground"), _) => foreground.clone(),
                (Some("cellbackground"), _) => background.clone(),
                _ => Some(setting.value.clone()),
            };
            match value {
                Some(value) => kept.push(setting.rewritten(ours, value)),
                None => dropped.push(setting),
            }
        } else if let ("colors.indexed_colors", Value::Array(entries)) = (key.as_str(), &setting.value) {
            let indexed =
                |entry: &Value| (format!("colors.indexed.{}", entry["index"]), entry["color"].clone());
            kept.extend(entries.iter().map(indexed).map(|(key, color)| setting.rewritten(&key, color)));
        } else if is_foreign(&key, &setting.value) {
            dropped.push(setting);
        } else {
            kept.push(setting);
        }
    }
    (kept, dropped)
}

fn is_foreign(key: &str, value: &Value) -> bool {
    match key.strip_prefix("colors.").map(|rest| rest.split_once('.').unwrap_or((rest, ""))) {
        // As a single colour, these are one of quadrat's keys or a slip for one.
        Some(("selection" | "search" | "hints" | "primary" | "cursor", "")) => value.is_object(),
        Some((table, _)) => FOREIGN.contains(&table),
        None => false,
    }
}
