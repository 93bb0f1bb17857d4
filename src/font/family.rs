//! A name from the settings, resolved to faces, and the choice of one of them for a style.

use std::path::Path;

use anyhow::{Result, ensure};

use super::face::{self, BuiltIn, Location, Member, Source};
use super::{BUILT_IN_FAMILY, FontStyle, fontconfig};

const FILE_EXTENSIONS: [&str; 6] = ["ttf", "otf", "ttc", "otc", "otb", "fnt"];

/// Faces that differ only in style.
#[derive(Clone)]
pub struct Family(pub Vec<Member>);

impl Family {
    /// The built-in text font.
    pub fn built_in() -> Self {
        let italic = Member { italic: true, ..Member::regular(BuiltIn::Italic.into()) };
        Self(vec![Member::regular(BuiltIn::Roman.into()), italic])
    }

    /// Finds an installed family, or the faces in a file. `FILE#N` starts from face `N` of a collection.
    pub fn find(name: &str) -> Result<Self> {
        if is_path(name) {
            let (path, index) = split_index(name);
            return face::members(Source { location: Location::File(path.into()), index, instance: None })
                .map(Self);
        }
        let members = fontconfig::family(name.trim());
        if members.is_empty() && name.trim().eq_ignore_ascii_case(BUILT_IN_FAMILY) {
            return Ok(Self::built_in());
        }
        ensure!(
            fontconfig::is_available(),
            "fontconfig is not installed, so a font must be given by its path"
        );
        ensure!(!members.is_empty(), "no such font is installed (`quadrat fonts` lists them)");
        Ok(Self(members))
    }

    /// The face nearest to `style`. Ties go by file name, so that the order of listing does not matter.
    pub fn nearest(&self, style: FontStyle) -> Option<&Member> {
        let weight = if style.bold { 700 } else { 400 };
        self.0.iter().min_by_key(|member| {
            let Member { width, italic, source, .. } = member;
            (width.abs_diff(100), *italic != style.italic, member.weight.abs_diff(weight), source)
        })
    }
}

/// Whether a font's name in the settings is that of a file.
pub fn is_path(name: &str) -> bool {
    let extension = Path::new(split_index(name).0).extension().unwrap_or_default();
    name.contains('/') || FILE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn split_index(name: &str) -> (&str, u32) {
    name.rsplit_once('#').and_then(|(path, index)| Some((path, index.parse().ok()?))).unwrap_or((name, 0))
}
