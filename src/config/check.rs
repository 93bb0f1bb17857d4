//! Holding one setting against the schema, so that a mistake costs that setting alone.

use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::document::Setting;
use super::problem::{Problem, nearest};
use super::schema::Config;
use super::value::same_word;
use crate::input::Chord;

/// The JSON Schema of a configuration file.
pub fn json_schema() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
        // Draft 7 is what TOML language servers read.
        let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
        settings.into_generator().into_root_schema_for::<Config>().to_value()
    });
    &SCHEMA
}

/// The keys of a table, or `None` where any key will do.
fn properties(schema: &Value) -> Option<&Map<String, Value>> {
    let alternatives = schema["anyOf"].as_array().into_iter().flatten();
    [schema].into_iter().chain(alternatives).find_map(|schema| schema["properties"].as_object())
}

/// Checks a setting, and respells it as the schema does.
pub(super) fn check(setting: &mut Setting, origin: &str) -> Result<(), Problem> {
    let mut schema = json_schema();
    for depth in 0..setting.path.len() {
        let part = &setting.path[depth];
        let Some(known) = properties(schema) else {
            if schema["type"] != "object" && !schema.is_null() {
                let message = format!("expected {}, found a table", describe_type(schema));
                return Err(setting.problem_at(depth, origin, message));
            }
            schema = &schema["additionalProperties"];
            continue;
        };
        let Some((name, inner)) = known.iter().find(|(name, _)| same_word(name, part)) else {
            return Err(setting.problem_at(depth + 1, origin, unknown_key(&setting.path[..=depth], known)));
        };
        setting.path[depth].clone_from(name);
        schema = inner;
    }
    if let Some(value) = converted(setting, schema) {
        setting.value = value;
    }
    check_limits(&setting.value, schema)
        .and_then(|()| check_meaning(setting))
        .map_err(|message| setting.problem(origin, message))
}

/// The value in the type that the schema asks for, where that is plainly what was meant.
fn converted(setting: &Setting, schema: &Value) -> Option<Value> {
    let (value, is_option) = (&setting.value, setting.lines.is_empty());
    match type_name(schema)? {
        "integer" if value.is_f64() => {
            value.as_f64().filter(|number| number.fract() == 0.0).map(|whole| (whole as i64).into())
        }
        // The shell has eaten the quotation marks of `-o env.DEBUG="1"`.
        "string" if is_option && (value.is_i64() || value.is_boolean()) && schema["format"] != "color" => {
            Some(value.to_string().into())
        }
        "array" if value.is_string() && setting.path == ["include"] => Some(vec![value.clone()].into()),
        _ => None,
    }
}

fn unknown_key(path: &[String], siblings: &Map<String, Value>) -> String {
    let (name, parents) = path.split_last().expect("a key has a name");
    let mut keys = Vec::new();
    list_keys(json_schema(), "", &mut keys);
    // The right name in the wrong table, or `font_size` for `font.size`.
    let is_misplaced = |key: &&String| {
        same_word(&key.replace('.', ""), name)
            || key.rsplit('.').next().is_some_and(|last| same_word(last, name))
    };
    let sibling = nearest(name, siblings.keys().map(String::as_str));
    let sibling = sibling.map(|sibling| [parents, &[sibling.into()]].concat().join("."));
    match sibling
        .as_ref()
        .filter(|_| !parents.is_empty())
        .or(keys.iter().find(is_misplaced))
        .or(sibling.as_ref())
    {
        Some(key) => format!("unknown key; did you mean `{key}`?"),
        None => format!("unknown key; expected one of {}", names(siblings)),
    }
}

fn names(table: &Map<String, Value>) -> String {
    table.keys().map(String::as_str).collect::<Vec<_>>().join(", ")
}

fn list_keys(schema: &Value, prefix: &str, keys: &mut Vec<String>) {
    for (name, inner) in properties(schema).into_iter().flatten() {
        keys.push(format!("{prefix}{name}"));
        list_keys(inner, &format!("{prefix}{name}."), keys);
    }
}

/// The type that a schema asks for. That of an optional setting is followed by "null".
fn type_name(schema: &Value) -> Option<&str> {
    schema["type"].as_str().or(schema["type"][0].as_str())
}

fn is_of_type(value: &Value, schema: &Value) -> bool {
    match type_name(schema) {
        Some("boolean") => value.is_boolean(),
        Some("integer") => value.is_i64(),
        Some("number") => value.is_number(),
        Some("string") => value.is_string(),
        Some("array") => {
            value.as_array().is_some_and(|all| all.iter().all(|one| is_of_type(one, &schema["items"])))
        }
        Some("object") => value.is_object(),
        _ => true,
    }
}

/// What a schema takes, in words.
pub(super) fn describe_type(schema: &Value) -> String {
    let kind = match type_name(schema) {
        Some("boolean") => "true or false",
        Some("integer") => "a whole number",
        Some("number") => "a number",
        Some("string") if schema["format"] == "color" => "a colour such as \"#1e90ff\"",
        Some("string") => "a string",
        Some("array") if schema["items"]["type"] == "object" => "a list of tables",
        Some("array") => "a list of strings",
        Some(_) => match properties(schema) {
            Some(known) => return format!("a table ({})", names(known)),
            None => "a table",
        },
        None => {
            let choices = schema["oneOf"].as_array().into_iter().flatten();
            let words: Vec<_> = choices.map(|choice| choice["const"].to_string()).collect();
            return if words.is_empty() {
                "a string or a table".into()
            } else {
                format!("one of {}", words.join(", "))
            };
        }
    };
    match (schema["minimum"].as_f64(), schema["maximum"].as_f64()) {
        (Some(least), Some(most)) => format!("{kind} from {least} to {most}"),
        _ => kind.into(),
    }
}

fn check_limits(value: &Value, schema: &Value) -> Result<(), String> {
    let range =
        schema["minimum"].as_f64().unwrap_or(f64::MIN)..=schema["maximum"].as_f64().unwrap_or(f64::MAX);
    if !is_of_type(value, schema) || value.as_f64().is_some_and(|number| !range.contains(&number)) {
        // JSON has no infinity and no NaN.
        let found = if value.is_null() { "a number that is not finite".into() } else { value.to_string() };
        return Err(format!("expected {}, found {found}", describe_type(schema)));
    }
    match (value, schema["minItems"].as_u64(), schema["minLength"].as_u64()) {
        (Value::Array(items), Some(1), _) if items.is_empty() => Err("the list is empty".into()),
        (Value::String(text), _, Some(least)) if (text.chars().count() as u64) < least => {
            Err(format!("expected at least {least} characters"))
        }
        _ => Ok(()),
    }
}

/// What the schema cannot say.
fn check_meaning(setting: &mut Setting) -> Result<(), String> {
    if setting.key().strip_prefix("colors.indexed.").is_some_and(|index| index.parse::<u8>().is_err()) {
        return Err("expected the number of a colour, from 0 to 255".into());
    }
    let mut alone = Value::Object(Map::new());
    setting.store(&mut alone);
    let config = Config::deserialize(alone).map_err(|error| error.to_string())?;
    if config
        .env
        .iter()
        .any(|(name, value)| name.is_empty() || name.contains(['=', '\0']) || value.contains('\0'))
    {
        return Err("a variable needs a name without `=`, and cannot hold a NUL".into());
    }
    for pattern in &config.hints.patterns {
        regex_automata::util::syntax::parse(&pattern.regex).map_err(|error| {
            // The lines before the last draw the pattern, with a caret under the fault.
            let text = error.to_string();
            let cause = text.lines().last().unwrap_or_default().trim_start_matches("error: ");
            format!("the regex of `{}` is wrong: {cause}", pattern.name)
        })?;
    }
    // One spelling for each chord, so that the later of two bindings wins.
    if let [table, chord] = setting.path.as_mut_slice()
        && table == "keys"
    {
        *chord = chord.parse::<Chord>()?.to_string();
    }
    Ok(())
}
