//! The kinds of value that settings have, each read as leniently as is unambiguous.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::grid::Rgb;

/// Whether two names differ only in letter case and in what parts their words.
pub(super) fn same_word(a: &str, b: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = u8> {
        word.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

/// Defines an enum that is written as one of a few words, in any letter case.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $word)] $variant,)*
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::config::value::choose(deserializer, &[$(($word, Self::$variant)),*])
            }
        }
    };
}
pub(super) use choice;

pub(super) fn choose<'de, D: Deserializer<'de>, T: Copy>(
    deserializer: D,
    choices: &[(&str, T)],
) -> Result<T, D::Error> {
    let value = serde_json::Value::deserialize(deserializer)?;
    let chosen = choices.iter().find(|(word, _)| value.as_str().is_some_and(|given| same_word(word, given)));
    chosen.map(|&(_, choice)| choice).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|(word, _)| format!("\"{word}\"")).collect();
        de::Error::custom(format!("expected one of {}, found {value}", words.join(", ")))
    })
}

/// A colour, written `"#rrggbb"`, `"#rgb"` or `"0xrrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HexColor(pub Rgb);

impl FromStr for HexColor {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = ["#", "0x", "0X"].iter().find_map(|prefix| text.strip_prefix(prefix)).unwrap_or(text);
        match (u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+')), digits.len()) {
            (Some(value), 6) => Ok(Self(Rgb::from_hex(value))),
            (Some(value), 3) => {
                Ok(Self(Rgb::from_hex(((value & 0xf00) << 8 | (value & 0xf0) << 4 | value & 0xf) * 0x11)))
            }
            _ => Err(format!("expected a colour such as \"#1e90ff\", found {text:?}")),
        }
    }
}

impl fmt::Display for HexColor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Rgb { r, g, b } = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

impl Serialize for HexColor {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for HexColor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl JsonSchema for HexColor {
    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "color", "pattern": "^(#|0[xX])?([0-9a-fA-F]{3}){1,2}$" })
    }
}
