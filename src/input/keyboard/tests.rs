use super::*;
use crate::input::{Chord, Key, Location, Modifiers};

fn press(chord: &str) -> KeyEvent {
    chord.parse::<Chord>().unwrap().press()
}

fn keypad(chord: &str) -> KeyEvent {
    let event = press(chord);
    KeyEvent { location: Location::Keypad, base: None, ..event }
}

/// A key of another layout: what it types here, what it types unshifted, and its place on a US keyboard.
fn foreign(modifiers: Modifiers, typed: char, unshifted: char, base: char) -> KeyEvent {
    let (key, unshifted) = (Key::Char(typed), Key::Char(unshifted));
    KeyEvent { key, unshifted, base: Some(base), text: Some(typed.into()), modifiers, ..press("a") }
}

fn kitty(flags: u8) -> InputModes {
    InputModes { kitty: KittyFlags::from_bits_truncate(flags), ..InputModes::default() }
}

fn other_keys(level: u8) -> InputModes {
    InputModes { modify_other_keys: level, ..InputModes::default() }
}

/// What is sent, with ESC shown as `⎋`.
fn sent(event: &KeyEvent, modes: &InputModes) -> String {
    String::from_utf8(encode_key(event, modes)).unwrap().replace('\x1b', "⎋")
}

#[track_caller]
fn check<const N: usize>(modes: [InputModes; N], table: &[(&str, [&str; N])]) {
    for (chord, expected) in table {
        assert_eq!(modes.each_ref().map(|modes| sent(&press(chord), modes)), *expected, "{chord}");
    }
}

/// As xterm 379 sends them, with `metaSendsEscape`.
#[test]
fn ordinary_keys_at_each_level_of_modify_other_keys() {
    check(
        [0, 1, 2].map(other_keys),
        &[
            ("a", ["a", "a", "a"]),
            ("shift+a", ["A", "A", "⎋[27;2;65~"]),
            ("shift+1", ["!", "!", "!"]),
            ("shift+space", [" ", " ", "⎋[27;2;32~"]),
            ("alt+a", ["⎋a", "⎋a", "⎋[27;3;97~"]),
            ("alt+shift+a", ["⎋A", "⎋A", "⎋[27;4;65~"]),
            ("ctrl+a", ["\x01", "\x01", "⎋[27;5;97~"]),
            ("ctrl+shift+a", ["\x01", "\x01", "⎋[27;6;65~"]),
            ("ctrl+alt+a", ["⎋\x01", "⎋\x01", "⎋[27;7;97~"]),
            ("ctrl+space", ["\0", "\0", "⎋[27;5;32~"]),
            ("ctrl+1", ["1", "⎋[27;5;49~", "⎋[27;5;49~"]),
            ("ctrl+2", ["\0", "\0", "⎋[27;5;50~"]),
            ("ctrl+3", ["⎋", "⎋", "⎋[27;5;51~"]),
            ("ctrl+6", ["\x1e", "\x1e", "⎋[27;5;54~"]),
            ("ctrl+8", ["\x7f", "\x7f", "⎋[27;5;56~"]),
            ("ctrl+/", ["\x1f", "\x1f", "⎋[27;5;47~"]),
            ("ctrl+?", ["\x7f", "⎋[27;6;63~", "⎋[27;6;63~"]),
            ("ctrl+_", ["\x1f", "\x1f", "⎋[27;6;95~"]),
            ("ctrl+;", [";", "⎋[27;5;59~", "⎋[27;5;59~"]),
            ("ctrl+[", ["⎋", "⎋", "⎋[27;5;91~"]),
            ("enter", ["\r", "\r", "\r"]),
            ("shift+enter", ["\r", "⎋[27;2;13~", "⎋[27;2;13~"]),
            ("ctrl+enter", ["\r", "⎋[27;5;13~", "⎋[27;5;13~"]),
            ("alt+enter", ["⎋\r", "⎋\r", "⎋[27;3;13~"]),
            ("shift+tab", ["⎋[Z", "⎋[Z", "⎋[Z"]),
            ("ctrl+tab", ["\t", "⎋[27;5;9~", "⎋[27;5;9~"]),
            ("ctrl+shift+tab", ["⎋[Z", "⎋[Z", "⎋[27;6;9~"]),
            ("backspace", ["\x7f", "\x7f", "\x7f"]),
            ("ctrl+backspace", ["\x08", "\x08", "\x08"]),
            ("alt+backspace", ["⎋\x7f", "⎋\x7f", "⎋[27;3;127~"]),
            ("escape", ["⎋", "⎋", "⎋"]),
            ("alt+escape", ["⎋⎋", "⎋⎋", "⎋[27;3;27~"]),
        ],
    );
}

#[test]
fn function_keys_in_both_cursor_modes() {
    check(
        [InputModes::default(), InputModes { application_cursor: true, ..InputModes::default() }],
        &[
            ("up", ["⎋[A", "⎋OA"]),
            ("left", ["⎋[D", "⎋OD"]),
            ("home", ["⎋[H", "⎋OH"]),
            ("ctrl+end", ["⎋[1;5F"; 2]),
            ("alt+shift+right", ["⎋[1;4C"; 2]),
            ("delete", ["⎋[3~"; 2]),
            ("ctrl+pagedown", ["⎋[6;5~"; 2]),
            ("f1", ["⎋OP"; 2]),
            ("shift+f3", ["⎋[1;2R"; 2]),
            ("f5", ["⎋[15~"; 2]),
            ("f12", ["⎋[24~"; 2]),
            ("f13", ["⎋[1;2P"; 2]),
            ("f29", ["⎋[15;5~"; 2]),
            ("menu", ["⎋[29~"; 2]),
            ("pause", [""; 2]),
        ],
    );
}

#[test]
fn modes_change_enter_and_backspace() {
    let base = InputModes::default();
    assert_eq!(sent(&press("enter"), &InputModes { newline: true, ..base }), "\r\n");
    let swapped = InputModes { backspace_sends_bs: true, ..base };
    check([swapped], &[("backspace", ["\x08"]), ("ctrl+backspace", ["\x7f"])]);
    let full_screen = InputModes { alternate_screen: true, ..base };
    check([full_screen], &[("shift+enter", ["⎋[27;2;13~"]), ("enter", ["\r"])]);
}

#[test]
fn num_lock_overrides_the_application_keypad() {
    let application = InputModes { application_keypad: true, ..InputModes::default() };
    for (chord, numeric, expected) in
        [("enter", "\r", "⎋OM"), ("minus", "-", "⎋Om"), ("ctrl+enter", "\r", "⎋O5M"), ("ctrl+8", "8", "8")]
    {
        let mut event = keypad(chord);
        assert_eq!(sent(&event, &InputModes::default()), numeric);
        assert_eq!(sent(&event, &application), expected);
        event.modifiers |= Modifiers::NUM_LOCK;
        assert_eq!(sent(&event, &application), numeric);
    }
}

#[test]
fn control_chords_work_on_other_layouts() {
    let (none, ctrl, shift) = (Modifiers::empty(), Modifiers::CTRL, Modifiers::SHIFT);
    for (name, event, expected) in [
        ("Russian", foreign(none, 'с', 'с', 'c'), "с"),
        ("Russian Ctrl+C", foreign(ctrl, 'с', 'с', 'c'), "\x03"),
        ("Russian Ctrl+Shift+C", foreign(ctrl | shift, 'С', 'с', 'c'), "\x03"),
        ("Russian Ctrl+[", foreign(ctrl, 'х', 'х', '['), "⎋"),
        ("Russian Alt", foreign(Modifiers::ALT, 'и', 'и', 'b'), "⎋и"),
        ("German Ctrl+Z", foreign(ctrl, 'z', 'z', 'y'), "\x1a"),
        ("German AltGr+Q", foreign(none, '@', 'q', 'q'), "@"),
        ("German Ctrl+AltGr+9", foreign(ctrl, ']', '9', '9'), "\x1d"),
        ("German Ctrl+AltGr+ß", foreign(ctrl, '\\', 'ß', '-'), "\x1c"),
        ("French Ctrl+A", foreign(ctrl, 'a', 'a', 'q'), "\x01"),
        ("Dvorak Ctrl+C", foreign(ctrl, 'c', 'c', 'i'), "\x03"),
    ] {
        assert_eq!(sent(&event, &InputModes::default()), expected, "{name}");
    }
    assert_eq!(sent(&foreign(ctrl, 'с', 'с', 'c'), &other_keys(2)), "⎋[27;5;99~");
    assert_eq!(sent(&foreign(ctrl, 'с', 'с', 'c'), &kitty(5)), "⎋[1089::99;5u");
    assert_eq!(sent(&foreign(ctrl | shift, 'С', 'с', 'c'), &kitty(5)), "⎋[1089:1057:99;6u");
    assert_eq!(sent(&foreign(none, '@', 'q', 'q'), &kitty(1)), "@");
}

#[test]
fn composing_sends_only_its_result() {
    let dead = KeyEvent { key: Key::Other, text: None, ..press("'") };
    let halfway = KeyEvent { text: None, ..press("o") };
    let result = KeyEvent { text: Some("É".into()), ..press("shift+e") };
    for modes in [other_keys(0), other_keys(2), kitty(1), kitty(7)] {
        assert_eq!([&dead, &halfway, &result].map(|event| sent(event, &modes)), ["", "", "É"]);
    }
}

#[test]
fn kitty_presses_under_each_flag() {
    check(
        [0b1, 0b101, 0b1001, 0b11111].map(kitty),
        &[
            ("a", ["a", "a", "⎋[97u", "⎋[97;;97u"]),
            ("shift+a", ["A", "A", "⎋[97;2u", "⎋[97:65;2;65u"]),
            ("ctrl+c", ["⎋[99;5u"; 4]),
            ("alt+[", ["⎋[91;3u"; 4]),
            ("super+a", ["⎋[97;9u"; 4]),
            ("ctrl+shift+=", ["⎋[61;6u", "⎋[61:43;6u", "⎋[61;6u", "⎋[61:43;6u"]),
            ("escape", ["⎋[27u"; 4]),
            ("enter", ["\r", "\r", "⎋[13u", "⎋[13u"]),
            ("backspace", ["\x7f", "\x7f", "⎋[127u", "⎋[127u"]),
            ("shift+enter", ["⎋[13;2u"; 4]),
            ("shift+tab", ["⎋[9;2u"; 4]),
            ("up", ["⎋[A"; 4]),
            ("ctrl+home", ["⎋[1;5H"; 4]),
            ("f1", ["⎋[P"; 4]),
            ("f3", ["⎋[13~"; 4]),
            ("shift+f5", ["⎋[15;2~"; 4]),
            ("f35", ["⎋[57398u"; 4]),
            ("menu", ["⎋[57363u"; 4]),
        ],
    );
    check([0b10, 0b100, 0b10000].map(kitty), &[("ctrl+c", ["\x03"; 3]), ("escape", ["⎋"; 3])]);
    check([kitty(0b10)], &[("ctrl+shift+b", ["⎋[98;6u"]), ("super+a", ["⎋[97;9u"])]);
}

#[test]
fn kitty_repeats_and_releases() {
    for (flags, chord, expected) in [
        (0, "up", ["⎋[A", ""]),
        (0b1, "ctrl+a", ["⎋[97;5u", ""]),
        (0b11, "ctrl+a", ["⎋[97;5:2u", "⎋[97;5:3u"]),
        (0b11, "a", ["a", "⎋[97;1:3u"]),
        (0b11, "up", ["⎋[1;1:2A", "⎋[1;1:3A"]),
        (0b11, "enter", ["\r", ""]),
        (0b1011, "enter", ["⎋[13;1:2u", "⎋[13;1:3u"]),
        (0b11011, "a", ["⎋[97;1:2;97u", "⎋[97;1:3u"]),
    ] {
        let events = [KeyState::Repeat, KeyState::Release].map(|state| KeyEvent { state, ..press(chord) });
        assert_eq!(events.map(|event| sent(&event, &kitty(flags))), expected, "{chord} under {flags:b}");
    }
}

#[test]
fn kitty_keypad_modifier_keys_and_locks() {
    assert_eq!(sent(&keypad("enter"), &kitty(1)), "⎋[57414u");
    assert_eq!(sent(&keypad("up"), &kitty(1)), "⎋[57419u");
    assert_eq!(sent(&keypad("up"), &kitty(0b10)), "⎋[A");
    assert_eq!(sent(&keypad("7"), &kitty(1)), "7");
    assert_eq!(sent(&keypad("7"), &kitty(8)), "⎋[57406u");

    let key = Key::Named(NamedKey::Control);
    let mut control = KeyEvent { key, unshifted: key, location: Location::Right, ..press("up") };
    assert_eq!(sent(&control, &kitty(0b11)), "");
    assert_eq!(sent(&control, &kitty(0b1011)), "⎋[57448;5u");
    (control.state, control.modifiers) = (KeyState::Release, Modifiers::CTRL);
    assert_eq!(sent(&control, &kitty(0b1011)), "⎋[57448;1:3u");

    let locked = |chord| KeyEvent { modifiers: Modifiers::NUM_LOCK, ..press(chord) };
    assert_eq!(sent(&locked("up"), &kitty(1)), "⎋[1;129A");
    assert_eq!(sent(&locked("enter"), &kitty(1)), "\r");
    assert_eq!(sent(&locked("up"), &kitty(0)), "⎋[A");
}

#[test]
fn text_from_an_input_method() {
    assert_eq!(encode_text("日本\x1b", &kitty(1)), "日本".as_bytes());
    assert_eq!(encode_text("日本", &kitty(0b11000)), b"\x1b[0;;26085:26412u");
}
