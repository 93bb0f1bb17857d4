//! How a tab's area is divided among its panes.

use crate::render::Rect;
use crate::ui::event::{PaneId, Pixel};

/// The line along which a split's halves lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Side by side.
    Horizontal,
    /// One above the other.
    Vertical,
}

impl Axis {
    /// The start and length of `area` along this axis.
    pub fn extent(self, area: Rect) -> (i32, i32) {
        if self == Self::Horizontal { (area.x, area.width) } else { (area.y, area.height) }
    }

    fn with_extent(self, area: Rect, start: i32, length: i32) -> Rect {
        match self {
            Self::Horizontal => Rect { x: start, width: length, ..area },
            Self::Vertical => Rect { y: start, height: length, ..area },
        }
    }

    fn across(self) -> Self {
        if self == Self::Horizontal { Self::Vertical } else { Self::Horizontal }
    }
}

/// One of the four directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    pub axis: Axis,
    /// 1 is right or down, and -1 left or up.
    pub sign: i32,
}

impl Side {
    pub const LEFT: Self = Self { axis: Axis::Horizontal, sign: -1 };
    pub const RIGHT: Self = Self { axis: Axis::Horizontal, sign: 1 };
    pub const UP: Self = Self { axis: Axis::Vertical, sign: -1 };
    pub const DOWN: Self = Self { axis: Axis::Vertical, sign: 1 };
}

/// A tree of panes.
#[derive(Clone, Debug)]
pub enum Splits {
    Pane(PaneId),
    Split {
        axis: Axis,
        /// The first half's share of the room.
        share: f32,
        halves: Box<[Splits; 2]>,
    },
}

/// The line between a split's halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divider {
    pub axis: Axis,
    pub line: Rect,
    /// The area that it divides.
    whole: Rect,
}

/// Where everything in a tree is, in reading order, outer dividers before those within them.
#[derive(Clone, Debug, Default)]
pub struct Arrangement {
    pub panes: Vec<(PaneId, Rect)>,
    pub dividers: Vec<Divider>,
}

impl Splits {
    /// Gives the second half of `pane`'s room to `new`.
    pub fn split(&mut self, pane: PaneId, axis: Axis, new: PaneId) {
        match self {
            Self::Pane(id) if *id == pane => {
                *self =
                    Self::Split { axis, share: 0.5, halves: Box::new([Self::Pane(pane), Self::Pane(new)]) };
            }
            Self::Pane(_) => {}
            Self::Split { halves, .. } => halves.iter_mut().for_each(|half| half.split(pane, axis, new)),
        }
    }

    /// Gives `pane`'s room to the other half of its split. A tree keeps its last pane.
    pub fn remove(&mut self, pane: PaneId) {
        let Self::Split { halves, .. } = self else { return };
        match halves.iter().position(|half| matches!(half, Self::Pane(id) if *id == pane)) {
            Some(index) => *self = halves[1 - index].clone(),
            None => halves.iter_mut().for_each(|half| half.remove(pane)),
        }
    }

    /// The panes in reading order.
    pub fn panes(&self) -> Vec<PaneId> {
        self.arrange(Rect::default(), 0).panes.into_iter().map(|(id, _)| id).collect()
    }

    /// Makes panes that lie in a line equally long.
    pub fn equalize(&mut self) {
        if let Self::Split { axis, share, halves } = self {
            let [first, second] = halves.each_ref().map(|half| half.count_along(*axis) as f32);
            *share = first / (first + second);
            halves.iter_mut().for_each(Self::equalize);
        }
    }

    fn count_along(&self, along: Axis) -> i32 {
        let Self::Split { axis, halves, .. } = self else { return 1 };
        let [first, second] = halves.each_ref().map(|half| half.count_along(along));
        if *axis == along { first + second } else { first.max(second) }
    }

    /// Lays the tree out in `area`, with dividers `thickness` thick.
    pub fn arrange(&self, area: Rect, thickness: i32) -> Arrangement {
        let mut arrangement = Arrangement::default();
        self.arrange_into(area, thickness, &mut arrangement);
        arrangement
    }

    fn arrange_into(&self, area: Rect, thickness: i32, arrangement: &mut Arrangement) {
        match self {
            Self::Pane(id) => arrangement.panes.push((*id, area)),
            Self::Split { axis, share, halves } => {
                let (start, length) = axis.extent(area);
                let room = (length - thickness).max(0);
                let first = (room as f32 * share).round() as i32;
                let line = axis.with_extent(area, start + first, length - room);
                arrangement.dividers.push(Divider { axis: *axis, line, whole: area });
                halves[0].arrange_into(axis.with_extent(area, start, first), thickness, arrangement);
                let second = axis.with_extent(area, start + length - (room - first), room - first);
                halves[1].arrange_into(second, thickness, arrangement);
            }
        }
    }

    /// Moves `divider`, which is at `index` of the arrangement, towards the coordinate `to`, as far as leaves
    /// `least` pixels for each pane in line on either side.
    pub fn move_divider(&mut self, divider: &Divider, mut index: usize, to: i32, least: i32) {
        let Some(Self::Split { axis, share, halves }) = self.nth_split(&mut index) else { return };
        let (start, length) = axis.extent(divider.whole);
        let room = length - axis.extent(divider.line).1;
        let [before, after] = halves.each_ref().map(|half| half.count_along(*axis) * least);
        if before + after <= room {
            *share = (to - start).clamp(before, room - after) as f32 / room as f32;
        }
    }

    fn nth_split(&mut self, remaining: &mut usize) -> Option<&mut Self> {
        if *remaining == 0 && matches!(self, Self::Split { .. }) {
            return Some(self);
        }
        let Self::Split { halves, .. } = self else { return None };
        *remaining -= 1;
        halves.iter_mut().find_map(|half| half.nth_split(remaining))
    }
}

impl Arrangement {
    pub fn area(&self, pane: PaneId) -> Option<Rect> {
        self.panes.iter().find(|(id, _)| *id == pane).map(|(_, area)| *area)
    }

    pub fn pane_at(&self, at: Pixel) -> Option<PaneId> {
        self.panes.iter().find(|(_, area)| at.is_in(*area)).map(|(id, _)| *id)
    }

    /// The index of the divider that is within `reach` of `at`.
    pub fn divider_at(&self, at: Pixel, reach: i32) -> Option<usize> {
        self.dividers.iter().position(|divider| at.is_in(divider.line.inset(-reach, -reach)))
    }

    /// The index of the innermost divider along `axis` that has `pane` in one of its halves.
    pub fn divider_of(&self, pane: PaneId, axis: Axis) -> Option<usize> {
        let area = self.area(pane)?;
        self.dividers
            .iter()
            .rposition(|divider| divider.axis == axis && divider.whole.contains(area.x, area.y))
    }

    /// The panes that border on one `side` of `pane`.
    pub fn neighbours(&self, pane: PaneId, side: Side) -> Vec<PaneId> {
        let Some(own) = self.area(pane) else { return Vec::new() };
        let distance = |other: Rect| {
            let ((start, length), (own_start, own_length)) = (side.axis.extent(other), side.axis.extent(own));
            let distance =
                if side.sign > 0 { start - own_start - own_length } else { own_start - start - length };
            let abreast = side.axis.across().extent(own.intersection(other)).1 > 0;
            (abreast && distance >= 0).then_some(distance)
        };
        let nearest = self.panes.iter().filter_map(|(_, area)| distance(*area)).min();
        let bordering = self.panes.iter().filter(|(_, area)| nearest.is_some() && distance(*area) == nearest);
        bordering.map(|(id, _)| *id).collect()
    }
}
