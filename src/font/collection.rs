//! The loaded faces, and which of them draws a cluster.
//!
//! The answer depends only on the cluster, its style, the settings and what is installed: never on what
//! was asked before.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

use super::face::{BuiltIn, Face, Member, Options, Request, is_ignorable};
use super::family::Family;
use super::fontconfig::Catalogue;
use super::glyph::FaceId;
use super::{BUILT_IN_FAMILY, FontStyle, contain};
use crate::config;

/// The system's fonts are still being listed, so the answer is not known yet.
pub struct Pending;

/// A place in the order of fallback.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    /// The family configured for the style.
    Styled,
    /// The regular face, with the style synthesized: bold and italic faces often have fewer characters.
    Regular,
    /// An entry of `font.fallback`.
    Listed(usize),
    /// The family of an entry in the catalogue.
    System(usize),
    /// That entry alone, with the style synthesized.
    SystemRegular(usize),
    BuiltIn,
    Symbols,
}

pub struct Collection {
    options: Options,
    family: Family,
    /// By [`FontStyle::index`], the families that the settings name for one style alone.
    style_families: [Option<Family>; 4],
    listed: Vec<Family>,
    /// The first is the regular face of `family`.
    faces: Vec<Face>,
    by_request: FxHashMap<Request, FaceId>,
    by_slot: FxHashMap<(Slot, FontStyle), Option<FaceId>>,
    catalogue: Arc<OnceLock<Option<Catalogue>>>,
    waker: Option<Arc<dyn Fn() + Send + Sync>>,
    listing: bool,
    generation: Arc<AtomicU64>,
    problems: Vec<String>,
}

impl Collection {
    pub fn new(config: &config::Font) -> Self {
        let mut problems = Vec::new();
        let mut this = Self {
            options: Options::new(config, &mut problems),
            family: Family::built_in(),
            style_families: Default::default(),
            listed: Vec::new(),
            faces: Vec::new(),
            by_request: FxHashMap::default(),
            by_slot: FxHashMap::default(),
            catalogue: Arc::default(),
            waker: None,
            listing: false,
            generation: Arc::new(next_generation().into()),
            problems,
        };
        if let Some(name) = &config.family {
            let found = Family::find(name).and_then(|family| this.adopt(family));
            if let Err(error) = found {
                this.problems.push(format!("font.family: {name:?}: {error:#}; using {BUILT_IN_FAMILY}"));
            }
        }
        if this.faces.is_empty() {
            this.adopt(Family::built_in()).expect("the built-in font loads");
        }
        let styles =
            [("bold", &config.bold), ("italic", &config.italic), ("bold_italic", &config.bold_italic)];
        for (index, (key, name)) in (1..).zip(styles) {
            this.style_families[index] = name.as_ref().and_then(|name| this.find(key, name));
        }
        this.listed = config.fallback.iter().filter_map(|name| this.find("fallback", name)).collect();
        this
    }

    /// Makes `family` the main one, if its regular face can be measured and drawn with.
    fn adopt(&mut self, family: Family) -> Result<()> {
        let member = family.nearest(FontStyle::REGULAR).context("it has no faces")?;
        let request = Request { source: member.source.clone(), style: FontStyle::REGULAR, synthesize: true };
        let face = Face::open(&request, &self.options)?;
        // Every glyph is tried, so that measuring the cell later cannot fail.
        let usable =
            contain(|| face.line(16.0).advance > 0.0 && ('!'..='~').filter(|&c| face.draws(c)).count() > 0);
        anyhow::ensure!(usable == Some(true), "it has no letters or digits that can be drawn");
        self.faces.push(face);
        self.by_request.insert(request, 0);
        self.family = family;
        Ok(())
    }

    fn find(&mut self, key: &str, name: &str) -> Option<Family> {
        Family::find(name)
            .map_err(|error| self.problems.push(format!("font.{key}: {name:?}: {error:#}")))
            .ok()
    }

    pub fn problems(&self) -> &[String] {
        &self.problems
    }

    pub fn set_waker(&mut self, waker: Arc<dyn Fn() + Send + Sync>) {
        self.waker = Some(waker);
    }

    pub fn generation(&self) -> u64 {
        self.generation.load(Ordering::Acquire)
    }

    pub fn renew_generation(&self) {
        self.generation.store(next_generation(), Ordering::Release);
    }

    /// The face that sets the size of a cell.
    pub fn primary(&self) -> &Face {
        &self.faces[0]
    }

    pub fn get(&self, id: FaceId) -> Option<&Face> {
        self.faces.get(usize::from(id))
    }

    /// The face with an id that this collection gave out.
    pub fn face(&mut self, id: FaceId) -> &mut Face {
        &mut self.faces[usize::from(id)]
    }

    /// The face that is tried first for a style.
    pub fn styled(&mut self, style: FontStyle) -> FaceId {
        self.load(Slot::Styled, style).or_else(|| self.load(Slot::Regular, style)).unwrap_or(0)
    }

    /// The face for a cluster: the first that has all of it, or failing that its first character.
    /// `color` says which of colour and monochrome fonts to try first.
    pub fn resolve(
        &mut self,
        cluster: &str,
        style: FontStyle,
        color: bool,
    ) -> Result<Option<FaceId>, Pending> {
        let Some(first) = cluster.chars().next() else { return Ok(None) };
        let base = &cluster[..first.len_utf8()];
        for text in [cluster].into_iter().chain((base != cluster).then_some(base)) {
            for (color, strict) in [(color, color), (!color, false)] {
                let accepts = |face: &Face| (!strict || face.has_color()) && face.covers(text);
                if let Some(id) = self.search(text, style, color, accepts)? {
                    return Ok(Some(id));
                }
            }
        }
        Ok(None)
    }

    fn search(
        &mut self,
        text: &str,
        style: FontStyle,
        color: bool,
        accepts: impl Fn(&Face) -> bool,
    ) -> Result<Option<FaceId>, Pending> {
        let attempt = |this: &mut Self, slot| {
            this.load(slot, style).filter(|&id| contain(|| accepts(this.face(id))) == Some(true))
        };
        let mut configured = [Slot::Styled, Slot::Regular]
            .into_iter()
            .chain((0..self.listed.len()).map(Slot::Listed))
            .chain(text.starts_with(is_private_use).then_some(Slot::Symbols));
        if let Some(id) = configured.find_map(|slot| attempt(self, slot)) {
            return Ok(Some(id));
        }
        self.await_catalogue()?;
        let catalogue = Arc::clone(&self.catalogue);
        let visible = || text.chars().filter(|&character| !is_ignorable(character));
        let places = catalogue.get().into_iter().flatten().flat_map(|all| all.claiming(visible(), color));
        let system = places.flat_map(|place| [Slot::System(place), Slot::SystemRegular(place)]);
        Ok(system.chain([Slot::BuiltIn, Slot::Symbols]).find_map(|slot| attempt(self, slot)))
    }

    /// Has the catalogue read: on a thread if there is a waker, and otherwise now.
    fn await_catalogue(&mut self) -> Result<(), Pending> {
        if let Some(waker) = self.waker.take() {
            let (catalogue, generation) = (Arc::clone(&self.catalogue), Arc::clone(&self.generation));
            let list = move || {
                catalogue.get_or_init(Catalogue::load);
                generation.store(next_generation(), Ordering::Release);
                waker();
            };
            self.listing = thread::Builder::new().name("font list".into()).spawn(list).is_ok();
        }
        if !self.listing {
            self.catalogue.get_or_init(Catalogue::load);
        }
        self.catalogue.get().map(|_| ()).ok_or(Pending)
    }

    /// The face in a slot, opened on first use. `None` if it cannot be.
    fn load(&mut self, slot: Slot, style: FontStyle) -> Option<FaceId> {
        if let Some(&known) = self.by_slot.get(&(slot, style)) {
            return known;
        }
        let id = self.request(slot, style).and_then(|request| {
            if let Some(&id) = self.by_request.get(&request) {
                return Some(id);
            }
            let id = FaceId::try_from(self.faces.len()).ok()?;
            self.faces.push(Face::open(&request, &self.options).ok()?);
            self.by_request.insert(request, id);
            Some(id)
        });
        self.by_slot.insert((slot, style), id);
        id
    }

    fn request(&self, slot: Slot, style: FontStyle) -> Option<Request> {
        let request =
            |member: &Member, synthesize| Request { source: member.source.clone(), style, synthesize };
        let nearest = |family: &Family| Some(request(family.nearest(style)?, true));
        let catalogue = || self.catalogue.get()?.as_ref();
        match slot {
            Slot::Styled => match &self.style_families[style.index()] {
                // A face that was chosen for a style is used as it is.
                Some(family) => Some(request(family.nearest(style)?, false)),
                None if style.italic => nearest(self.style_families[2].as_ref().unwrap_or(&self.family)),
                None => nearest(&self.family),
            },
            Slot::Regular => Some(request(self.family.nearest(FontStyle::REGULAR)?, true)),
            Slot::Listed(index) => nearest(&self.listed[index]),
            Slot::System(place) => nearest(&Family(catalogue()?.family(place))),
            Slot::SystemRegular(place) => Some(request(&catalogue()?.member(place)?, true)),
            Slot::BuiltIn => nearest(&Family::built_in()),
            Slot::Symbols => Some(Request {
                source: BuiltIn::Symbols.into(),
                style: FontStyle::REGULAR,
                synthesize: false,
            }),
        }
    }
}

/// Whether `character` is in the areas where icon fonts put their icons.
pub fn is_private_use(character: char) -> bool {
    matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..)
}

fn next_generation() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
