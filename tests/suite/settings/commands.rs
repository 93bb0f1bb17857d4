//! `quadrat config` and `quadrat themes`.

use std::fs;

use super::{quadrat, run};

#[test]
fn check_fails_on_an_unknown_key_and_on_a_missing_file() {
    let home = tempfile::tempdir().unwrap();
    let check =
        |args: &[&str]| run(quadrat(&["config", "check"]).args(args).env("XDG_CONFIG_HOME", home.path()));
    assert!(check(&[]).0);
    assert!(!check(&["/nonexistent.toml"]).0);

    let file = home.path().join("quadrat/quadrat.toml");
    fs::create_dir(file.parent().unwrap()).unwrap();
    fs::write(&file, run(&mut quadrat(&["config", "default"])).1).unwrap();
    assert_eq!(check(&[]), (true, format!("{}: no problems\n", file.display()), String::new()));

    fs::write(&file, "[scrollback]\nline = 5\n").unwrap();
    let problem =
        format!("{}:2: scrollback.line: unknown key; did you mean `scrollback.lines`?\n", file.display());
    assert_eq!(check(&[]), (false, String::new(), problem));
}

#[test]
fn the_schema_describes_each_key() {
    let schema: serde_json::Value =
        serde_json::from_str(&run(&mut quadrat(&["config", "schema"])).1).unwrap();
    let font = &schema["properties"]["font"];
    assert_eq!(font["additionalProperties"], false);
    assert_eq!(font["properties"]["size"]["default"], 11.0);
}

#[test]
fn import_translates_alacritty_and_lists_the_rest() {
    let directory = tempfile::tempdir().unwrap();
    let theirs = r#"
        general.import = ["theme.toml"]
        env = { TERM = "alacritty", EDITOR = "vi" }
        terminal.shell = { program = "fish", args = ["-l"] }
        window = { padding = { x = 6, y = 6 }, decorations = "None", blur = true }
        font = { size = 13, normal = { family = "Hack", style = "Regular" } }
        cursor.style = { shape = "Beam", blinking = "On" }
        scrolling.history = 5000
        keyboard.bindings = [
            { key = "N", mods = "Control|Shift", action = "SpawnNewInstance" },
            { key = "Return", mods = "Shift", chars = "\u001b\r" },
            { key = "Key2", mods = "Super", action = "SelectTab2" },
            { key = "J", mode = "Vi", action = "Down" },
        ]
    "#;
    fs::write(directory.path().join("a.toml"), theirs).unwrap();
    fs::write(directory.path().join("theme.toml"), "[colors.primary]\nbackground = '0x101010'").unwrap();
    let (succeeded, ours, left_out) = run(quadrat(&["config", "import", "a.toml"]).current_dir(&directory));
    let expected = r#"
        colors.background = "0x101010"
        env.EDITOR = "vi"
        shell = { program = "fish", args = ["-l"] }
        window = { padding = 6, decorations = false }
        font = { size = 13, family = "Hack" }
        cursor = { shape = "bar", blink = true }
        scrollback.lines = 5000
        keys = { "ctrl+shift+n" = "new_window", "shift+enter" = "send_text:\u001b\r", "super+2" = "goto_tab:2" }
    "#;
    assert!(succeeded);
    assert_eq!(ours.parse::<toml::Table>().unwrap(), expected.parse().unwrap());
    assert_eq!(
        left_out,
        "not carried over: a.toml:3: env.TERM: quadrat sets TERM itself\n\
         not carried over: a.toml:5: window.blur: quadrat has no such setting\n\
         not carried over: a.toml:9: keyboard.bindings: J: bindings cannot be limited to the mode `Vi`\n"
    );
    fs::write(directory.path().join("ours.toml"), ours).unwrap();
    assert!(run(quadrat(&["config", "check", "ours.toml"]).current_dir(&directory)).0);
}

#[test]
fn themes_are_listed_and_previewed() {
    let (_, names, _) = run(&mut quadrat(&["themes"]));
    assert!(names.lines().count() >= 20 && names.lines().any(|name| name == "dracula"));
    let (_, preview, _) = run(&mut quadrat(&["themes", "dracula"]));
    assert!(preview.contains("Zeno Rocha") && preview.contains("48;2;40;42;54m"));
    let (succeeded, _, error) = run(&mut quadrat(&["themes", "drakula"]));
    assert!(!succeeded && error.contains("did you mean `dracula`?"));
}
