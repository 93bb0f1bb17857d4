//! Where a face is, and which style is wanted of it.

use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use damascene_fonts_jetbrains_mono::{JETBRAINS_MONO_VARIABLE, JETBRAINS_MONO_VARIABLE_ITALIC};
use memmap2::Mmap;

use crate::font::FontStyle;

/// A font file's contents.
pub type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum BuiltIn {
    Roman,
    Italic,
    Symbols,
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Location {
    BuiltIn(BuiltIn),
    File(PathBuf),
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Source {
    pub location: Location,
    /// Which face of a collection.
    pub index: u32,
    /// Which named instance of a variable font.
    pub instance: Option<u32>,
}

impl Source {
    /// The path, if it is that of a BMFont.
    pub fn bmfont(&self) -> Option<&Path> {
        let Location::File(path) = &self.location else { return None };
        path.extension()?.eq_ignore_ascii_case("fnt").then_some(path)
    }

    pub fn bytes(&self) -> Result<Bytes> {
        Ok(match &self.location {
            Location::BuiltIn(BuiltIn::Roman) => Arc::new(JETBRAINS_MONO_VARIABLE),
            Location::BuiltIn(BuiltIn::Italic) => Arc::new(JETBRAINS_MONO_VARIABLE_ITALIC),
            Location::BuiltIn(BuiltIn::Symbols) => Arc::new(iced_fonts::NERD_FONT_BYTES),
            Location::File(path) => Arc::new(map(path)?),
        })
    }
}

/// Maps a file, so that only the pages in use take memory: a CJK font has tens of megabytes.
pub fn map(path: &Path) -> Result<Mmap> {
    // Opening a pipe would block.
    ensure!(fs::metadata(path)?.is_file(), "not a file");
    // SAFETY: sound while nobody rewrites the file in place. Package managers replace fonts by renaming,
    // which is what FreeType and every program using it rely on too.
    Ok(unsafe { Mmap::map(&File::open(path)?) }?)
}

impl From<BuiltIn> for Source {
    fn from(font: BuiltIn) -> Self {
        Self { location: Location::BuiltIn(font), index: 0, instance: None }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (&self.location, self.index) {
            (Location::BuiltIn(_), _) => write!(formatter, "built in"),
            (Location::File(path), 0) => write!(formatter, "{}", path.display()),
            (Location::File(path), index) => write!(formatter, "{}#{index}", path.display()),
        }
    }
}

/// A face that has not been opened, with what is needed to choose it from its family.
#[derive(Clone)]
pub struct Member {
    pub source: Source,
    /// 400 is regular, and 700 bold.
    pub weight: u16,
    /// In percent of normal.
    pub width: u16,
    pub italic: bool,
}

impl Member {
    pub fn regular(source: Source) -> Self {
        Self { source, weight: 400, width: 100, italic: false }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Request {
    pub source: Source,
    pub style: FontStyle,
    /// Whether to make up for a style that the face lacks.
    pub synthesize: bool,
}
