//! Where the keys are on a US keyboard, as Linux input codes.

/// Each row's first code, then its characters without and with Shift.
const ROWS: [(u32, &str, &str); 5] = [
    (2, "1234567890-=\x08\t", "!@#$%^&*()_+"),
    (16, "qwertyuiop[]\n", "QWERTYUIOP{}"),
    (30, "asdfghjkl;'`", "ASDFGHJKL:\"~"),
    (43, "\\zxcvbnm,./", "|ZXCVBNM<>?"),
    (57, " ", ""),
];

pub const SHIFT: u32 = 42;

/// The keys to hold, in order, to type `character`.
pub fn keys_for_character(character: char) -> Vec<u32> {
    let in_row = |&(first, plain, shifted): &(u32, &str, &str)| {
        let plain = plain.find(character).map(|at| vec![first + at as u32]);
        plain.or(shifted.find(character).map(|at| vec![SHIFT, first + at as u32]))
    };
    ROWS.iter().find_map(in_row).unwrap_or_else(|| panic!("no key types {character:?}"))
}

/// The keys to hold, in order, for an X keysym name or a single character.
pub fn keys_for_name(name: &str) -> Vec<u32> {
    let code = match name {
        "Escape" => 1,
        "BackSpace" => 14,
        "Tab" => 15,
        "Return" => 28,
        "ctrl" => 29,
        "shift" => SHIFT,
        "alt" => 56,
        "F11" => 87,
        "F12" => 88,
        "Home" => 102,
        "Up" => 103,
        "Page_Up" | "Prior" => 104,
        "Left" => 105,
        "Right" => 106,
        "End" => 107,
        "Down" => 108,
        "Page_Down" | "Next" => 109,
        "Insert" => 110,
        "Delete" => 111,
        "super" => 125,
        _ => match name.strip_prefix('F').and_then(|number| number.parse::<u32>().ok()) {
            Some(number) => 58 + number,
            None => return keys_for_character(character_named(name)),
        },
    };
    vec![code]
}

fn character_named(name: &str) -> char {
    match name {
        "space" => ' ',
        "plus" => '+',
        "minus" => '-',
        "equal" => '=',
        "comma" => ',',
        "period" => '.',
        "slash" => '/',
        "backslash" => '\\',
        "bracketleft" => '[',
        "bracketright" => ']',
        _ => name.parse().unwrap_or_else(|_| panic!("no key is called {name}")),
    }
}

/// The bit that a key sets in XKB's modifier mask.
pub fn modifier_bit(code: u32) -> u32 {
    match code {
        SHIFT => 1,
        29 => 4,
        56 => 8,
        125 => 64,
        _ => 0,
    }
}
