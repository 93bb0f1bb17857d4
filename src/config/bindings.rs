//! Which keys do what.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::action::Action;
use super::value::same_word;
use crate::input::{Chord, KeyEvent};

/// Where kitty, Ghostty and Alacritty agree, these follow them. An action's main key comes first.
const DEFAULTS: &[(&str, &str)] = &[
    ("ctrl+shift+c", "copy"),
    ("ctrl+insert", "copy"),
    ("copy", "copy"),
    ("ctrl+shift+v", "paste"),
    ("paste", "paste"),
    ("shift+insert", "paste_primary"),
    ("ctrl+shift+a", "select_all"),
    ("ctrl+shift+f", "search"),
    ("ctrl+shift+space", "copy_mode"),
    ("ctrl+shift+l", "hint_urls"),
    ("ctrl+shift+y", "hint_paths"),
    ("ctrl+shift+h", "hint_hashes"),
    ("ctrl+shift+p", "command_palette"),
    ("ctrl+shift+n", "new_window"),
    ("ctrl+shift+q", "close_window"),
    ("ctrl+shift+f11", "toggle_fullscreen"),
    ("ctrl+shift+t", "new_tab"),
    ("ctrl+tab", "next_tab"),
    ("ctrl+shift+right", "next_tab"),
    ("ctrl+pagedown", "next_tab"),
    ("ctrl+shift+tab", "previous_tab"),
    ("ctrl+shift+left", "previous_tab"),
    ("ctrl+pageup", "previous_tab"),
    ("ctrl+shift+,", "move_tab_left"),
    ("ctrl+shift+.", "move_tab_right"),
    ("alt+1", "goto_tab:1"),
    ("alt+2", "goto_tab:2"),
    ("alt+3", "goto_tab:3"),
    ("alt+4", "goto_tab:4"),
    ("alt+5", "goto_tab:5"),
    ("alt+6", "goto_tab:6"),
    ("alt+7", "goto_tab:7"),
    ("alt+8", "goto_tab:8"),
    ("alt+9", "last_tab"),
    ("ctrl+shift+o", "split_right"),
    ("ctrl+shift+enter", "split_right"),
    ("ctrl+shift+e", "split_down"),
    ("ctrl+shift+w", "close_pane"),
    ("ctrl+shift+]", "next_pane"),
    ("ctrl+shift+[", "previous_pane"),
    ("ctrl+alt+left", "focus_left"),
    ("ctrl+alt+right", "focus_right"),
    ("ctrl+alt+up", "focus_up"),
    ("ctrl+alt+down", "focus_down"),
    ("ctrl+alt+shift+left", "resize_left"),
    ("ctrl+alt+shift+right", "resize_right"),
    ("ctrl+alt+shift+up", "resize_up"),
    ("ctrl+alt+shift+down", "resize_down"),
    ("ctrl+shift+m", "toggle_pane_zoom"),
    ("ctrl+shift+up", "scroll_line_up"),
    ("ctrl+shift+down", "scroll_line_down"),
    ("shift+pageup", "scroll_page_up"),
    ("ctrl+shift+pageup", "scroll_page_up"),
    ("shift+pagedown", "scroll_page_down"),
    ("ctrl+shift+pagedown", "scroll_page_down"),
    ("shift+home", "scroll_to_top"),
    ("ctrl+shift+home", "scroll_to_top"),
    ("shift+end", "scroll_to_bottom"),
    ("ctrl+shift+end", "scroll_to_bottom"),
    ("ctrl+shift+z", "previous_prompt"),
    ("ctrl+shift+x", "next_prompt"),
    ("ctrl+shift+g", "page_output"),
    ("ctrl+shift+s", "select_output"),
    ("ctrl+shift+d", "toggle_fold"),
    ("ctrl+shift+i", "toggle_timestamps"),
    ("ctrl+plus", "increase_font_size"),
    ("ctrl+=", "increase_font_size"),
    ("ctrl+minus", "decrease_font_size"),
    ("ctrl+0", "reset_font_size"),
    ("ctrl+shift+backspace", "reset_font_size"),
    ("ctrl+shift+k", "clear_history"),
    ("ctrl+shift+delete", "reset"),
    ("ctrl+shift+f5", "reload_config"),
    ("ctrl+shift+f12", "toggle_debug_atlas"),
];

static PARSED_DEFAULTS: LazyLock<Vec<(Chord, Action)>> = LazyLock::new(|| {
    let parse = |&(chord, action): &(&str, &str)| Ok::<_, String>((chord.parse()?, action.parse()?));
    DEFAULTS.iter().map(parse).collect::<Result<_, _>>().expect("the default bindings are valid")
});

/// The word that unbinds a key.
pub(super) const UNBOUND: &str = "none";

/// The user's bindings, over the default ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bindings {
    /// `None` hides a default binding.
    own: BTreeMap<Chord, Option<Action>>,
}

impl Bindings {
    /// The action that a key is bound to, on whatever layout.
    pub fn action(&self, event: &KeyEvent) -> Option<&Action> {
        let own = Chord::candidates(event).find_map(|chord| self.own.get(&chord));
        let default =
            |chord| PARSED_DEFAULTS.iter().find(|(bound, _)| *bound == chord).map(|(_, action)| action);
        own.map_or_else(|| Chord::candidates(event).find_map(default), Option::as_ref)
    }

    /// Every binding in force, the user's own first.
    pub fn iter(&self) -> impl Iterator<Item = (Chord, &Action)> {
        let own = self.own.iter().filter_map(|(chord, action)| Some((*chord, action.as_ref()?)));
        let defaults = PARSED_DEFAULTS.iter().filter(|(chord, _)| !self.own.contains_key(chord));
        own.chain(defaults.map(|(chord, action)| (*chord, action)))
    }

    /// The keys that are bound to an action, the one to show first.
    pub fn chords(&self, action: &Action) -> impl Iterator<Item = Chord> {
        self.iter().filter(move |(_, bound)| *bound == action).map(|(chord, _)| chord)
    }
}

impl Serialize for Bindings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = |action: &Option<Action>| action.as_ref().map_or(UNBOUND.into(), Action::to_string);
        serializer.collect_map(self.own.iter().map(|(chord, action)| (chord.to_string(), name(action))))
    }
}

impl<'de> Deserialize<'de> for Bindings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parse = |(chord, action): (String, String)| {
            let action = if same_word(&action, UNBOUND) { None } else { Some(action.parse()?) };
            Ok::<_, String>((chord.parse()?, action))
        };
        let written = BTreeMap::<String, String>::deserialize(deserializer)?;
        Ok(Self { own: written.into_iter().map(parse).collect::<Result<_, _>>().map_err(de::Error::custom)? })
    }
}

impl JsonSchema for Bindings {
    fn schema_name() -> Cow<'static, str> {
        "Bindings".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let plain: Vec<_> = Action::PLAIN.iter().map(Action::name).chain([UNBOUND]).collect();
        let others: Vec<_> = Action::WITH_ARGUMENT.iter().map(|(name, ..)| *name).collect();
        json_schema!({
            "type": "object",
            "additionalProperties": {
                "type": "string",
                "anyOf": [{ "enum": plain }, { "pattern": format!("^({}):", others.join("|")) }],
            },
        })
    }
}
