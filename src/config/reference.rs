//! The documents that are generated from the schema: the commented default file and the reference.

use serde_json::Value;

use super::action::Action;
use super::bindings::Bindings;
use super::check::{describe_type, json_schema};

const COMMENT_WIDTH: usize = 100;

/// A table of settings.
pub struct Table {
    /// Its dotted name, which is empty for the top of the file.
    pub name: String,
    /// What it is for.
    pub description: String,
    /// Its settings, without the tables within it.
    pub keys: Vec<Key>,
}

/// One setting.
pub struct Key {
    /// Its name within its table.
    pub name: String,
    /// The values that it takes, in words.
    pub takes: String,
    /// Its default as TOML, or `None` if it is unset.
    pub default: Option<String>,
    /// What it does. Code is in backquotes.
    pub description: String,
    example: String,
}

/// One action.
pub struct Command {
    /// How it is written.
    pub usage: String,
    /// What it does.
    pub description: &'static str,
    /// Its default keys.
    pub chords: Vec<String>,
}

/// Every table, in the order of the default file.
pub fn tables() -> Vec<Table> {
    let mut tables = Vec::new();
    add_table(String::new(), json_schema(), &mut tables);
    tables
}

fn add_table(name: String, schema: &Value, tables: &mut Vec<Table>) {
    let description = |schema: &Value| schema["description"].as_str().unwrap_or_default().replace('\n', " ");
    let properties = schema["properties"].as_object().into_iter().flatten();
    let (inner, keys): (Vec<_>, Vec<_>) = properties.partition(|(_, schema)| schema["type"] == "object");
    let keys = keys.into_iter().map(|(name, schema)| Key {
        name: name.clone(),
        takes: describe_type(schema),
        default: as_toml(&schema["default"]),
        description: description(schema),
        example: as_toml(&schema["examples"][0]).unwrap_or_else(|| "\"#808080\"".into()),
    });
    tables.push(Table { name: name.clone(), description: description(schema), keys: keys.collect() });
    for (child, schema) in inner {
        add_table(format!("{name}.{child}").trim_start_matches('.').into(), schema, tables);
    }
}

fn as_toml(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        // The settings are `f32`, whose widening would show as 0.15000000596046448.
        Value::Number(number) if number.is_f64() => Some(format!("{:?}", number.as_f64()? as f32)),
        Value::Array(items) => {
            Some(format!("[{}]", items.iter().filter_map(as_toml).collect::<Vec<_>>().join(", ")))
        }
        _ => Some(value.to_string()),
    }
}

/// Every action, with its default keys.
pub fn commands() -> Vec<Command> {
    let bindings = Bindings::default();
    let command = |name: &str, usage, description| {
        let bound = bindings.iter().filter(|(_, action)| action.name() == name);
        Command { usage, description, chords: bound.map(|(chord, _)| chord.to_string()).collect() }
    };
    let plain =
        Action::PLAIN.iter().map(|action| command(action.name(), action.name().into(), action.description()));
    let others = Action::WITH_ARGUMENT.iter();
    plain
        .chain(others.map(|(name, argument, text)| command(name, format!("{name}:{argument}"), text)))
        .collect()
}

/// The text of `config/quadrat.toml`.
pub fn default_file() -> String {
    let mut text = comment(
        "The default configuration of quadrat. Save what you change as ~/.config/quadrat/quadrat.toml: \
         it applies at once. Settings that are commented out are unset, and show an example.",
    );
    for table in tables() {
        if !table.name.is_empty() {
            text += &format!("\n{}[{}]\n", comment(&table.description), table.name);
        }
        for key in table.keys {
            // The name of a colour says all that its description would.
            if !key.description.trim_end_matches('.').eq_ignore_ascii_case(&key.name) {
                let choices = key.takes.strip_prefix("one of").map(|words| format!(" One of{words}."));
                text += &format!("\n{}", comment(&(key.description + &choices.unwrap_or_default())));
            }
            text += &match key.default {
                Some(default) => format!("{} = {default}\n", key.name),
                None => format!("# {} = {}\n", key.name, key.example),
            };
        }
    }
    text
}

fn comment(text: &str) -> String {
    let mut lines = vec![String::from("#")];
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < COMMENT_WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("# {word}")),
        }
    }
    lines.join("\n") + "\n"
}

/// The text of `docs/reference.md`.
pub fn markdown() -> String {
    let row = |cells: [&str; 3]| format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
    let code = |text: &str| if text.contains('`') { format!("`` {text} ``") } else { format!("`{text}`") };
    let mut text = String::from(
        "# Settings and actions\n\n`quadrat config reference` generates this page from the schema. \
         [Configuration](configuration.md) says where the file goes and how it is read.\n",
    );
    for table in tables() {
        text += &match table.name.as_str() {
            "" => "\n## The top of the file\n".into(),
            name => format!("\n## `[{name}]`\n\n{}\n", table.description),
        };
        if !table.keys.is_empty() {
            text += "\n| Key | Default | Meaning |\n|---|---|---|\n";
        }
        for key in table.keys {
            let default = key.default.as_deref().map_or("unset".into(), code);
            text += &row([&code(&key.name), &default, &format!("{} Takes {}.", key.description, key.takes)]);
        }
    }
    text += "\n## Actions\n\n| Action | Default keys | Meaning |\n|---|---|---|\n";
    for command in commands() {
        let chords: Vec<_> = command.chords.iter().map(|chord| code(chord)).collect();
        text += &row([&code(&command.usage), &chords.join(" "), command.description]);
    }
    text
}
