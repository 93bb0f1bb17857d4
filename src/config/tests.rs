use std::fs;
use std::path::Path;

use super::*;
use crate::grid::Rgb;
use crate::input::{Chord, Key, KeyEvent, Modifiers};

/// Loads the first of some files, and gives the problems with the directory left out.
fn load_files(files: &[(&str, &str)], overrides: &[&str]) -> (Config, Vec<String>) {
    let directory = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = directory.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let overrides = overrides.iter().map(ToString::to_string).collect();
    let loaded = Source { file: Some(directory.path().join(files[0].0)), overrides }.load();
    let prefix = format!("{}/", directory.path().display());
    (loaded.config, loaded.problems.iter().map(|problem| problem.to_string().replace(&prefix, "")).collect())
}

fn load(text: &str) -> (Config, Vec<String>) {
    load_files(&[("q.toml", text)], &[])
}

#[track_caller]
fn clean((config, problems): (Config, Vec<String>)) -> Config {
    assert_eq!(problems, [""; 0]);
    config
}

#[test]
fn the_default_file_holds_the_defaults() {
    assert_eq!(clean(load(include_str!("../../config/quadrat.toml"))), Config::default());
}

#[test]
fn generated_files_are_current() {
    let advice = "is out of date: write it again with `quadrat config";
    assert!(include_str!("../../config/quadrat.toml") == reference::default_file(), "file {advice} default`");
    assert!(include_str!("../../docs/reference.md") == reference::markdown(), "page {advice} reference`");
}

#[test]
fn the_examples_in_the_default_file_are_valid() {
    let text = reference::default_file();
    let is_example = |line: &&str| line.split(' ').nth(1) == Some("=");
    let lines: Vec<_> =
        text.lines().map(|line| line.strip_prefix("# ").filter(is_example).unwrap_or(line)).collect();
    assert_eq!(clean(load(&lines.join("\n"))).font.family.as_deref(), Some("Fira Code"));
}

#[test]
fn a_file_as_people_save_it_equals_the_clean_one() {
    let tidy = "theme = 'gruvbox-dark'\n[font]\nsize = 14.0\n[window]\nrows = 40\n[cursor]\nshape = 'bar'\n\
                [colors]\nbackground = '#aabbcc'\n[keys]\n'ctrl+shift+pageup' = 'new_tab'\n";
    let expected = clean(load(tidy));
    assert_eq!((expected.font.size, expected.window.rows), (14.0, 40));
    for variant in [
        format!("\u{feff}{tidy}"),
        tidy.replace('\n', "\r\n"),
        tidy.replace("14.0", "14").replace("40", "40.0"),
        tidy.to_uppercase(),
        tidy.replace("#aabbcc", "0xAABBCC"),
        tidy.replace("#aabbcc", "#ABC"),
        tidy.replace("ctrl+shift+pageup", "Shift + Control + Page_Up").replace("new_tab", "NewTab"),
    ] {
        let config = clean(load(&variant));
        assert_eq!(Config { theme: expected.theme.clone(), ..config }, expected, "{variant}");
    }
}

#[test]
fn a_problem_names_its_file_line_key_and_remedy() {
    for (text, expected) in [
        ("[font]\n\nsiez = 3", "3: font.siez: unknown key; did you mean `font.size`?"),
        ("[fnot]\nsize = 3\nfamily = 'x'", "1: fnot: unknown key; did you mean `font`?"),
        ("font_size = 3", "1: font_size: unknown key; did you mean `font.size`?"),
        ("[font]\ntheme = 'nord'", "2: font.theme: unknown key; did you mean `theme`?"),
        ("[bell]\nxyz = 1", "2: bell.xyz: unknown key; expected one of visual, urgent"),
        ("font.size = 'big'", "1: font.size: expected a number from 1 to 500, found \"big\""),
        (
            "font.size = nan",
            "1: font.size: expected a number from 1 to 500, found a number that is not finite",
        ),
        ("font.size.x = 1", "1: font.size: expected a number from 1 to 500, found a table"),
        ("window.rows = 0", "1: window.rows: expected a whole number from 1 to 1000, found 0"),
        ("bell = false", "1: bell: expected a table (visual, urgent), found false"),
        (
            "colors.indexed.256 = '#fff'",
            "1: colors.indexed.256: expected the number of a colour, from 0 to 255",
        ),
        ("shell.args = [1]", "1: shell.args: expected a list of strings, found [1]"),
        ("links.opener = []", "1: links.opener: the list is empty"),
        (
            "cursor.shape = 'x'",
            "1: cursor.shape: expected one of \"block\", \"bar\", \"underline\", found \"x\"",
        ),
        ("colors.hint = 'red'", "1: colors.hint: expected a colour such as \"#1e90ff\", found \"red\""),
        ("theme = 'dracla'", "1: theme: unknown theme `dracla`; did you mean `dracula`?"),
        ("keys.f1 = 'nwe_tab'", "1: keys.f1: unknown action `nwe_tab`; did you mean `new_tab`?"),
        ("keys.f1 = 'goto_tab:0'", "1: keys.f1: expected `goto_tab:NUMBER`"),
        ("keys.entr = 'copy'", "1: keys.entr: unknown key `entr`; did you mean `enter`?"),
        ("env.'A=B' = 'c'", "1: env.A=B: a variable needs a name without `=`, and cannot hold a NUL"),
        (
            "hints.patterns = [{ name = 'a', regex = '(' }]",
            "1: hints.patterns: the regex of `a` is wrong: unclosed group",
        ),
        ("include = 'q.toml'", "1: include: cannot read q.toml: it includes itself"),
    ] {
        assert_eq!(load(text), (Config::default(), vec![format!("q.toml:{expected}")]));
    }
}

#[test]
fn a_mistake_costs_only_its_own_setting() {
    for mistake in ["family = Fira Code", "family = 'open", "family = 3", "famly = 'x'", "family"] {
        let (config, problems) = load(&format!("[font]\nsize = 20\n{mistake}\n[window]\nrows = 7\n"));
        assert_eq!((config.font.size, config.font.family, config.window.rows), (20.0, None, 7), "{mistake}");
        assert!(matches!(&problems[..], [only] if only.starts_with("q.toml:3: ")), "{problems:?}");
    }
}

#[test]
fn later_sources_win() {
    let files = [
        ("q.toml", "font.size = 12\ninclude = ['sub/a.toml']\nkeys.'Ctrl+A' = 'copy'"),
        ("sub/a.toml", "include = ['b.toml']\nfont.size = 9\nwindow.rows = 9\nkeys.'ctrl+a' = 'paste'"),
        ("sub/b.toml", "window = { rows = 8, columns = 8, padding = 8 }\nfont.bold = './x.ttf'"),
    ];
    let overrides = ["window.padding=1", "font.family=Fira Code", "colors.hint=#123", "keys.ctrl+b=new_tab"];
    let Config { font, window, colors, keys, .. } = clean(load_files(&files, &overrides));
    assert_eq!((font.size, window.rows, window.columns, window.padding), (12.0, 9, 8, 1.0));
    assert_eq!(font.family.as_deref(), Some("Fira Code"));
    assert!(Path::new(&font.bold.unwrap()).ends_with("sub/x.ttf"));
    assert_eq!(colors.hint, Some(HexColor(Rgb::from_hex(0x112233))));
    assert_eq!(keys.action(&press("ctrl+a")), Some(&Action::Copy));
    assert_eq!(keys.action(&press("ctrl+b")), Some(&Action::NewTab));
}

#[test]
fn an_option_that_looks_like_a_number_can_be_a_string() {
    let config = clean(load_files(&[("q.toml", "")], &["font.family=3270", "env.DEBUG=true"]));
    assert_eq!((config.font.family.as_deref(), config.env["DEBUG"].as_str()), (Some("3270"), "true"));
}

#[test]
fn bad_options_and_endless_files_are_reported() {
    let (_, problems) = load_files(&[("q.toml", "")], &["font.siz=3", "nothing"]);
    let expected = "-o font.siz=3: font.siz: unknown key; did you mean `font.size`?";
    assert_eq!(problems, [expected, "-o nothing: expected KEY=VALUE"]);
    assert_eq!(
        load("include = '/dev/zero'").1,
        ["q.toml:1: include: cannot read /dev/zero: it is larger than 1 MiB"]
    );
}

#[test]
fn built_in_themes_are_complete_and_credited() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/config/themes")).unwrap();
    assert_eq!(files.count(), BuiltInTheme::ALL.len());
    let mut seen = Vec::new();
    for built_in in BuiltInTheme::ALL {
        let theme = Theme::load(built_in.name).unwrap();
        assert!(built_in.text.starts_with("# ") && !seen.contains(&theme), "{}", built_in.name);
        seen.push(theme);
    }
}

#[test]
fn a_pair_of_themes_lies_under_the_users_colours() {
    let config =
        clean(load("theme = { light = 'Solarized Light', dark = 'nord' }\ncolors.indexed.1 = '#010203'"));
    let [light, dark] =
        [Appearance::Light, Appearance::Dark].map(|appearance| config.theme(appearance).palette);
    assert!(config.follows_desktop());
    assert_eq!((light.background, dark.background), (Rgb::from_hex(0xfdf6e3), Rgb::from_hex(0x2e3440)));
    assert_eq!(
        (light.indexed[1], dark.indexed[1], dark.indexed[2]),
        (Rgb::from_hex(0x010203), Rgb::from_hex(0x010203), Rgb::from_hex(0xa3be8c))
    );
    let half = clean(load("theme.dark = 'nord'"));
    assert_eq!(half.theme(Appearance::Light), Theme::load("quadrat-light").unwrap());
}

#[test]
fn an_alacritty_theme_loads_as_a_theme_or_an_include() {
    let theirs = "[colors]\nindexed_colors = [{ index = 16, color = '0xFF9900' }]\n\
                  [colors.primary]\nbackground = '#101010'\nforeground = '#eeeeee'\ndim_foreground = '#888888'\n\
                  [colors.cursor]\ncursor = '#00ff00'\ntext = 'CellBackground'\n\
                  [colors.selection]\ntext = 'CellBackground'\nbackground = 'CellForeground'\n\
                  [colors.normal]\nred = '#ff0000'\n[colors.dim]\nred = '#880000'\n";
    for line in ["theme = 'a.toml'", "include = ['a.toml']"] {
        let theme = clean(load_files(&[("q.toml", line), ("a.toml", theirs)], &[])).theme(Appearance::Dark);
        assert_eq!(
            (theme.palette.background, theme.palette.cursor),
            (Rgb::from_hex(0x101010), Some(Rgb::from_hex(0x00ff00)))
        );
        assert_eq!(
            (theme.palette.indexed[1], theme.palette.indexed[16]),
            (Rgb::from_hex(0xff0000), Rgb::from_hex(0xff9900))
        );
        assert_eq!(
            (theme.selection_foreground, theme.selection_background),
            (Some(Rgb::from_hex(0x101010)), Rgb::from_hex(0xeeeeee))
        );
        assert_eq!(theme.cursor_text, None);
    }
}

fn press(chord: &str) -> KeyEvent {
    chord.parse::<Chord>().unwrap().press()
}

#[test]
fn keys_can_be_bound_unbound_and_send_text() {
    let text =
        "[keys]\n'ctrl+shift+t' = 'none'\n'ctrl++' = 'none'\nf2 = \"send_text: a:\\u001b\"\nf3 = 'copy'";
    let keys = clean(load(text)).keys;
    assert_eq!(keys.action(&press("ctrl+shift+t")), None);
    assert_eq!(keys.action(&press("ctrl+shift+=")), None);
    assert_eq!(keys.action(&press("f2")), Some(&Action::SendText(" a:\x1b".into())));
    assert_eq!(keys.action(&press("ctrl+shift+c")), Some(&Action::Copy));
    assert_eq!(keys.chords(&Action::Copy).next(), "f3".parse().ok());
    assert_eq!(keys.chords(&Action::NewTab).next(), None);
}

#[test]
fn every_default_binding_can_be_pressed_and_written_back() {
    let keys = Bindings::default();
    for (chord, action) in keys.iter() {
        assert_eq!(keys.action(&chord.press()), Some(action), "{chord}");
        assert_eq!((chord.to_string().parse(), action.to_string().parse()), (Ok(chord), Ok(action.clone())));
    }
    for chord in ["ctrl+c", "ctrl+_", "ctrl+^", "ctrl+@", "ctrl+left", "alt+b", "shift+enter", "f11"] {
        assert_eq!(keys.action(&press(chord)), None, "{chord} belongs to the program");
    }
}

#[test]
fn shortcuts_work_on_other_layouts() {
    let (ctrl, both) = (Modifiers::CTRL, Modifiers::CTRL | Modifiers::SHIFT);
    for (name, modifiers, [typed, unshifted, base], expected) in [
        ("Russian copy", both, ['С', 'с', 'c'], Some(Action::Copy)),
        ("Dvorak copy", both, ['C', 'c', 'i'], Some(Action::Copy)),
        ("Dvorak J, in the place of C", both, ['J', 'j', 'c'], None),
        ("German Z", both, ['Z', 'z', 'y'], Some(Action::PreviousPrompt)),
        ("German plus", ctrl, ['+', '+', ']'], Some(Action::IncreaseFontSize)),
        ("German Ctrl+AltGr+ß", ctrl, ['\\', 'ß', '-'], None),
        ("French A", both, ['A', 'a', 'q'], Some(Action::SelectAll)),
        ("French 0", ctrl, ['à', 'à', '0'], Some(Action::ResetFontSize)),
        ("French 1", Modifiers::ALT, ['&', '&', '1'], "goto_tab:1".parse().ok()),
        ("Caps Lock", both | Modifiers::CAPS_LOCK, ['v', 'v', 'v'], Some(Action::Paste)),
    ] {
        let (key, unshifted) = (Key::Char(typed), Key::Char(unshifted));
        let event = KeyEvent { key, unshifted, base: Some(base), modifiers, ..press("a") };
        assert_eq!(Bindings::default().action(&event), expected.as_ref(), "{name}");
    }
}
