//! The installed fonts and the user's preferences, from fontconfig.
//!
//! The library is loaded at run time. Without it, there are simply no installed fonts.

use std::collections::BTreeSet;
use std::ffi::{CStr, CString, OsStr, c_int};
use std::os::unix::ffi::OsStrExt;
use std::ptr::{self, NonNull};

use fontconfig_sys::constants::*;
use fontconfig_sys::statics::{LIB, LIB_RESULT};
use fontconfig_sys::{FcCharSet, FcConfig, FcFontSet, FcMatchFont, FcMatchPattern, FcPattern, FcResultMatch};

use super::BUILT_IN_FAMILY;
use super::face::{Location, Member, Source};
use crate::config::{Hinting, Subpixel};

/// Stands for the process's own configuration, which fontconfig loads on first use.
const CURRENT: *mut FcConfig = ptr::null_mut();

/// Fontconfig's weights, each with its OpenType equal.
const WEIGHTS: [(c_int, u16); 9] =
    [(0, 100), (40, 200), (50, 300), (80, 400), (100, 500), (180, 600), (200, 700), (205, 800), (210, 900)];

pub fn is_available() -> bool {
    LIB_RESULT.is_ok()
}

/// The faces of an installed family. `name` may also be an alias, such as `monospace`, or one face's name.
pub fn family(name: &str) -> Vec<Member> {
    let members = |object: &CStr, name: &CStr| {
        let fonts = Pattern::with(object, name)?.list()?;
        Some(fonts.iter().filter_map(Font::member).collect::<Vec<_>>()).filter(|found| !found.is_empty())
    };
    let search = || {
        let name = CString::new(name).ok()?;
        let mut request = Pattern::with(FC_FAMILY, &name)?;
        // SAFETY: the library is loaded, since a pattern exists. This finds fonts installed since start-up.
        unsafe { (LIB.FcInitBringUptoDate)() };
        let direct =
            [FC_FAMILY, FC_FULLNAME, FC_POSTSCRIPT_NAME].iter().find_map(|object| members(object, &name));
        direct.or_else(|| {
            // Rules put what they prefer before the name asked for, and mere stand-ins after it.
            request.substitute(CURRENT);
            let families: Vec<_> = request.font().strings(FC_FAMILY).collect();
            let asked =
                families.iter().position(|family| family.to_bytes().eq_ignore_ascii_case(name.as_bytes()));
            let preferred = &families[..asked.unwrap_or(1).min(families.len())];
            preferred.iter().find_map(|family| members(FC_FAMILY, family))
        })
    };
    search().unwrap_or_default()
}

/// The names of the installed fixed-width families, sorted.
pub fn monospace_families() -> Vec<String> {
    let Some(fonts) = Pattern::new().and_then(|all| all.list()) else { return Vec::new() };
    let fixed = fonts.iter().filter(|font| {
        // A few glyphs of another width, such as ligatures, make fontconfig call a font proportional.
        let is_named_so =
            |name: &CStr| name.to_bytes().split(|&byte| byte == b' ').any(|word| word == b"Mono");
        (font.integer(FC_SPACING).is_some_and(|spacing| spacing >= FC_DUAL)
            || font.strings(FC_FAMILY).any(is_named_so))
            && font.boolean(FC_COLOR) != Some(true)
            && font.has('m')
            && font.member().is_some()
    });
    let names = fixed.filter_map(|font| Some(font.strings(FC_FAMILY).next()?.to_string_lossy().into_owned()));
    names.collect::<BTreeSet<_>>().into_iter().collect()
}

/// The hinting and subpixel order that the user's rules give an installed family, or else the built-in one.
pub fn rendering(installed: Option<&str>) -> Option<(Hinting, Subpixel)> {
    let name = CString::new(installed.unwrap_or(BUILT_IN_FAMILY)).ok()?;
    let (mut request, chosen) = (Pattern::with(FC_FAMILY, &name)?, Pattern::with(FC_FAMILY, &name)?);
    // SAFETY: the library is loaded and both patterns are live; a private configuration is destroyed after
    // its last use. It holds rules alone, so that the built-in font never waits for a scan of the disk.
    unsafe {
        let config =
            if installed.is_some() { CURRENT } else { NonNull::new((LIB.FcInitLoadConfig)())?.as_ptr() };
        request.substitute(config);
        (LIB.FcConfigSubstituteWithPat)(config, chosen.0.as_ptr(), request.0.as_ptr(), FcMatchFont);
        if config != CURRENT {
            (LIB.FcConfigDestroy)(config);
        }
    }
    let integer = |object| chosen.font().integer(object).or(request.font().integer(object));
    let hinted = chosen.font().boolean(FC_HINTING).or(request.font().boolean(FC_HINTING));
    let hinting = match (hinted, integer(FC_HINT_STYLE)) {
        (Some(false), _) | (_, Some(FC_HINT_NONE)) => Hinting::None,
        (_, Some(FC_HINT_MEDIUM | FC_HINT_FULL)) => Hinting::Full,
        _ => Hinting::Slight,
    };
    let subpixel = match integer(FC_RGBA) {
        Some(FC_RGBA_RGB) => Subpixel::Rgb,
        Some(FC_RGBA_BGR) => Subpixel::Bgr,
        _ => Subpixel::None,
    };
    Some((hinting, subpixel))
}

/// Every installed font, in the order that fontconfig would try them for monospace text.
pub struct Catalogue {
    fonts: FontSet,
    /// The characters of all the fonts together.
    coverage: NonNull<FcCharSet>,
    /// The place and characters of each scalable font: those without colour, then those with.
    scalable: [Vec<(usize, NonNull<FcCharSet>)>; 2],
}

// SAFETY: nothing in a catalogue changes once it is made, and fontconfig counts references atomically.
unsafe impl Send for Catalogue {}
// SAFETY: as for `Send`.
unsafe impl Sync for Catalogue {}

impl Catalogue {
    /// Reads and sorts the list, which takes seconds if fontconfig's cache is stale.
    pub fn load() -> Option<Self> {
        let mut request = Pattern::with(FC_FAMILY, c"monospace")?;
        request.substitute(CURRENT);
        let (mut coverage, mut result) = (ptr::null_mut(), FcResultMatch);
        // SAFETY: the pattern is live, and the set and coverage that come back are the caller's to destroy.
        let fonts = unsafe {
            (LIB.FcDefaultSubstitute)(request.0.as_ptr());
            (LIB.FcFontSort)(CURRENT, request.0.as_ptr(), 0, &mut coverage, &mut result)
        };
        let fonts = FontSet(NonNull::new(fonts)?);
        let mut scalable = [Vec::new(), Vec::new()];
        for (place, font) in
            fonts.iter().enumerate().filter(|(_, font)| font.boolean(FC_SCALABLE) != Some(false))
        {
            let color = font.boolean(FC_COLOR) == Some(true);
            scalable[usize::from(color)].extend(font.characters().map(|set| (place, set)));
        }
        Some(Self { fonts, coverage: NonNull::new(coverage)?, scalable })
    }

    /// The places in the list of the scalable fonts, with or without colour, that claim all of `characters`.
    pub fn claiming(
        &self,
        characters: impl Iterator<Item = char> + Clone,
        color: bool,
    ) -> impl Iterator<Item = usize> {
        let claims = move |set: NonNull<FcCharSet>| {
            // SAFETY: every character set here lives as long as `self`.
            characters
                .clone()
                .all(|character| unsafe { (LIB.FcCharSetHasChar)(set.as_ptr(), character.into()) } != 0)
        };
        let candidates = if claims(self.coverage) { &self.scalable[usize::from(color)][..] } else { &[] };
        candidates.iter().filter(move |(_, set)| claims(*set)).map(|(place, _)| *place)
    }

    /// The font at `place`.
    pub fn member(&self, place: usize) -> Option<Member> {
        self.fonts.iter().nth(place)?.member()
    }

    /// All the faces of the family of the font at `place`.
    pub fn family(&self, place: usize) -> Vec<Member> {
        let name = self.fonts.iter().nth(place).and_then(|font| font.strings(FC_FAMILY).next());
        self.fonts
            .iter()
            .filter(|font| font.strings(FC_FAMILY).next() == name)
            .filter_map(Font::member)
            .collect()
    }
}

impl Drop for Catalogue {
    fn drop(&mut self) {
        // SAFETY: the coverage is owned, and not used again.
        unsafe { (LIB.FcCharSetDestroy)(self.coverage.as_ptr()) }
    }
}

/// An owned pattern. That one exists proves that the library is loaded.
struct Pattern(NonNull<FcPattern>);

impl Pattern {
    fn new() -> Option<Self> {
        let library = LIB_RESULT.as_ref().ok()?;
        // SAFETY: the call has no preconditions.
        NonNull::new(unsafe { (library.FcPatternCreate)() }).map(Self)
    }

    fn with(object: &CStr, value: &CStr) -> Option<Self> {
        let pattern = Self::new()?;
        // SAFETY: the pattern is live, and copies the strings.
        unsafe { (LIB.FcPatternAddString)(pattern.0.as_ptr(), object.as_ptr(), value.as_ptr().cast()) };
        Some(pattern)
    }

    fn font(&self) -> Font<'_> {
        Font(&self.0)
    }

    /// Applies the rules for requests.
    fn substitute(&mut self, config: *mut FcConfig) {
        // SAFETY: the pattern is live, and callers pass a live configuration or `CURRENT`.
        unsafe { (LIB.FcConfigSubstitute)(config, self.0.as_ptr(), FcMatchPattern) };
    }

    fn list(&self) -> Option<FontSet> {
        // SAFETY: the pattern is live, and a null object set asks for every property.
        NonNull::new(unsafe { (LIB.FcFontList)(CURRENT, self.0.as_ptr(), ptr::null_mut()) }).map(FontSet)
    }
}

impl Drop for Pattern {
    fn drop(&mut self) {
        // SAFETY: the pattern is owned, and not used again.
        unsafe { (LIB.FcPatternDestroy)(self.0.as_ptr()) }
    }
}

struct FontSet(NonNull<FcFontSet>);

impl FontSet {
    fn iter(&self) -> impl Iterator<Item = Font<'_>> {
        // SAFETY: a live set holds `nfont` non-null patterns, in an array that may be null only when empty.
        let fonts: &[NonNull<FcPattern>] = unsafe {
            let set = self.0.as_ref();
            if set.nfont > 0 { std::slice::from_raw_parts(set.fonts.cast(), set.nfont as usize) } else { &[] }
        };
        fonts.iter().map(Font)
    }
}

impl Drop for FontSet {
    fn drop(&mut self) {
        // SAFETY: the set is owned, and not used again.
        unsafe { (LIB.FcFontSetDestroy)(self.0.as_ptr()) }
    }
}

/// A borrowed pattern, to read.
#[derive(Clone, Copy)]
struct Font<'a>(&'a NonNull<FcPattern>);

impl<'a> Font<'a> {
    fn strings(self, object: &'static CStr) -> impl Iterator<Item = &'a CStr> {
        (0..).map_while(move |nth| {
            let mut value = ptr::null_mut();
            // SAFETY: on a match the string is terminated, and lives as long as the pattern.
            unsafe {
                let result = (LIB.FcPatternGetString)(self.0.as_ptr(), object.as_ptr(), nth, &mut value);
                (result == FcResultMatch).then(|| CStr::from_ptr(value.cast()))
            }
        })
    }

    fn integer(self, object: &CStr) -> Option<c_int> {
        let mut value = 0;
        // SAFETY: the pattern is live.
        let result = unsafe { (LIB.FcPatternGetInteger)(self.0.as_ptr(), object.as_ptr(), 0, &mut value) };
        (result == FcResultMatch).then_some(value)
    }

    fn boolean(self, object: &CStr) -> Option<bool> {
        let mut value = 0;
        // SAFETY: the pattern is live.
        let result = unsafe { (LIB.FcPatternGetBool)(self.0.as_ptr(), object.as_ptr(), 0, &mut value) };
        (result == FcResultMatch).then_some(value != 0)
    }

    /// The set lives as long as the pattern.
    fn characters(self) -> Option<NonNull<FcCharSet>> {
        let mut set = ptr::null_mut();
        // SAFETY: the pattern is live. Without a match, `set` stays null.
        unsafe { (LIB.FcPatternGetCharSet)(self.0.as_ptr(), FC_CHARSET.as_ptr(), 0, &mut set) };
        NonNull::new(set)
    }

    fn has(self, character: char) -> bool {
        // SAFETY: the set is live, as the pattern is.
        self.characters()
            .is_some_and(|set| unsafe { (LIB.FcCharSetHasChar)(set.as_ptr(), character.into()) } != 0)
    }

    /// `None` for formats other than OpenType, and for the entry that stands for a whole variable font,
    /// whose weight is a range: its named instances are listed too.
    fn member(self) -> Option<Member> {
        self.strings(FC_FONTFORMAT).next().filter(|&format| format == c"TrueType" || format == c"CFF")?;
        let path = OsStr::from_bytes(self.strings(FC_FILE).next()?.to_bytes());
        let index = self.integer(FC_INDEX)? as u32;
        let weight = self.integer(FC_WEIGHT)?;
        Some(Member {
            source: Source {
                location: Location::File(path.into()),
                index: index & 0xffff,
                instance: (index >> 16).checked_sub(1),
            },
            weight: WEIGHTS.iter().min_by_key(|(own, _)| own.abs_diff(weight))?.1,
            width: self.integer(FC_WIDTH).unwrap_or(FC_WIDTH_NORMAL) as u16,
            italic: self.integer(FC_SLANT).is_some_and(|slant| slant != FC_SLANT_ROMAN),
        })
    }
}
