//! Alacritty's `keyboard.bindings`.

use serde_json::Value;

use crate::config::action::Action;
use crate::config::bindings::UNBOUND;
use crate::config::document::Setting;

/// The actions whose names differ by more than their letter case.
const RENAMED: &[(&str, &str)] = &[
    ("pasteselection", "paste_primary"),
    ("searchforward", "search"),
    ("searchbackward", "search"),
    ("togglevimode", "copy_mode"),
    ("spawnnewinstance", "new_window"),
    ("createnewwindow", "new_window"),
    ("createnewtab", "new_tab"),
    ("selectnexttab", "next_tab"),
    ("selectprevioustab", "previous_tab"),
    ("selectlasttab", "last_tab"),
    ("togglesimplefullscreen", "toggle_fullscreen"),
    ("quit", "close_window"),
    ("receivechar", UNBOUND),
    ("none", UNBOUND),
];

/// One setting in the `keys` table for each binding, or why there is none.
pub(super) fn translate(bindings: &Setting) -> Vec<Result<Setting, String>> {
    let translate_one = |binding: &Value| {
        let chord = chord(binding);
        let action = action(binding).map_err(|reason| format!("{chord}: {reason}"))?;
        let mut setting = bindings.rewritten("keys", action.into());
        setting.path.push(chord);
        Ok(setting)
    };
    bindings.value.as_array().into_iter().flatten().map(translate_one).collect()
}

fn chord(binding: &Value) -> String {
    let modifiers = binding["mods"].as_str().unwrap_or_default().split('|').map(str::trim);
    let modifiers = modifiers.filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case("none"));
    let key = binding["key"].as_str().map_or_else(|| format!("scancode {}", binding["key"]), String::from);
    let key = match key.strip_prefix("Key").unwrap_or(&key) {
        "NumpadAdd" => "plus",
        "NumpadSubtract" => "minus",
        key => key,
    };
    modifiers.chain([key]).collect::<Vec<_>>().join("+")
}

fn action(binding: &Value) -> Result<String, String> {
    // Here a binding applies everywhere but in copy mode and search, which take their own keys.
    let is_usual = |mode: &str| matches!(mode.trim().to_lowercase().as_str(), "~vi" | "~search" | "~alt");
    if let Some(mode) = binding["mode"].as_str().filter(|mode| !mode.split('|').all(is_usual)) {
        return Err(format!("bindings cannot be limited to the mode `{mode}`"));
    }
    if let Some(text) = binding["chars"].as_str() {
        return Ok(Action::SendText(text.into()).to_string());
    }
    let name = binding["action"].as_str().ok_or("bindings cannot run a command")?;
    let lower = name.to_lowercase();
    if let Some((_, ours)) = RENAMED.iter().find(|(theirs, _)| *theirs == lower) {
        return Ok((*ours).into());
    }
    let action = lower.replace("selecttab", "goto_tab:").parse::<Action>();
    action.map(|action| action.to_string()).map_err(|_| format!("quadrat has no action like `{name}`"))
}
