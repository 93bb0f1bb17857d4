//! A frame as an ordered list of quads, in batches that are shared with the frame before.

use std::rc::Rc;

use super::geometry::Rect;
use super::quad::{Quad, bounds};

/// When more than this many quads of a batch change, finding their bounds would seldom save any painting.
const FEW_QUADS: usize = 64;

/// Quads that are made together. Copies share them, which also shows at once that two are equal.
#[derive(Clone, Default)]
pub struct Quads {
    list: Option<Rc<[Quad]>>,
    bounds: Rect,
}

impl Quads {
    /// Takes what is in `buffer`, leaving it to be used again.
    pub fn drain(buffer: &mut Vec<Quad>) -> Self {
        let quads = Self { list: (!buffer.is_empty()).then(|| buffer[..].into()), bounds: bounds(buffer) };
        buffer.clear();
        quads
    }

    fn as_slice(&self) -> &[Quad] {
        self.list.as_deref().unwrap_or_default()
    }
}

/// Quads at a place in the window.
#[derive(Clone, Default)]
pub struct Batch {
    pub quads: Quads,
    /// Where the quads are measured from.
    pub origin: (i32, i32),
    /// Nothing is drawn outside this.
    pub clip: Rect,
}

impl Batch {
    fn in_window(&self, area: Rect) -> Rect {
        area.offset(self.origin.0, self.origin.1).intersection(self.clip)
    }

    /// A rectangle outside which the two draw the same.
    fn difference(&self, other: &Self) -> Rect {
        let (ours, theirs) = (self.quads.as_slice(), other.quads.as_slice());
        let whole = || self.in_window(self.quads.bounds).union(other.in_window(other.quads.bounds));
        if (self.origin, self.clip) != (other.origin, other.clip) {
            return whole();
        }
        if std::ptr::eq(ours, theirs) {
            return Rect::default();
        }
        let same = |(one, other): &(&Quad, &Quad)| one == other;
        let head = ours.iter().zip(theirs).take_while(same).count();
        let (ours, theirs) = (&ours[head..], &theirs[head..]);
        let tail = ours.iter().rev().zip(theirs.iter().rev()).take_while(same).count();
        if ours.len() - tail > FEW_QUADS {
            return whole();
        }
        self.in_window(bounds(&ours[..ours.len() - tail]).union(bounds(&theirs[..theirs.len() - tail])))
    }
}

/// What the fragment shader must be able to do. Software GL pays for every branch at every pixel, and for
/// every program at start-up, so a program is made for each set of these, when a frame first needs it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features {
    /// Coverage differs between the channels.
    pub lcd: bool,
    /// Distance fields, and colour glyphs that are not at their own size.
    pub scaling: bool,
    pub images: bool,
}

impl Features {
    /// Whether every quad maps texels to pixels one to one, so that cutting it changes no pixel.
    pub fn is_unscaled(self) -> bool {
        !self.scaling && !self.images
    }
}

/// All that is drawn.
#[derive(Default)]
pub struct Frame {
    pub window: Rect,
    /// Premultiplied colours that replace what is under them, before any quad. The first covers the window.
    pub grounds: Vec<(Rect, [u8; 4])>,
    pub batches: Vec<Batch>,
    pub features: Features,
}

impl Frame {
    /// Adds a ground, unless it would change nothing. Those after the first must not overlap.
    pub fn add_ground(&mut self, area: Rect, color: [u8; 4]) {
        if area.covers(self.window) {
            self.grounds.clear();
        }
        if self.grounds.first().is_none_or(|(_, below)| *below != color) {
            self.grounds.push((area.intersection(self.window), color));
        }
    }

    /// Reports rectangles outside which the two frames have the same pixels, given the same textures.
    pub fn compare(&self, earlier: &Self, mut damage: impl FnMut(Rect)) {
        // Two programs may round differently.
        if (self.window, self.features) != (earlier.window, earlier.features)
            || self.grounds != earlier.grounds
        {
            return damage(self.window);
        }
        let absent = Batch::default();
        for index in 0..self.batches.len().max(earlier.batches.len()) {
            let [ours, theirs] = [self, earlier].map(|frame| frame.batches.get(index).unwrap_or(&absent));
            damage(ours.difference(theirs));
        }
    }

    /// Appends, in order, the quads that touch `area`. Unless they are `cut` to it, they may reach outside.
    pub fn quads_in(&self, area: Rect, cut: bool, quads: &mut Vec<Quad>) {
        for batch in &self.batches {
            if batch.in_window(batch.quads.bounds).intersection(area).is_empty() {
                continue;
            }
            let (x, y) = batch.origin;
            let wanted = batch.clip.intersection(area).offset(-x, -y);
            let clip = if cut { wanted } else { batch.clip.offset(-x, -y) };
            let all = batch.quads.as_slice().iter();
            if wanted.covers(batch.quads.bounds) {
                quads.extend(all.map(|quad| quad.offset(x, y)));
            } else {
                let touching = all.filter(|quad| !quad.area().intersection(wanted).is_empty());
                quads.extend(touching.filter_map(|quad| Some(quad.clipped(clip)?.offset(x, y))));
            }
        }
    }
}
