//! The stored images, the names that programs know them by, and their placements.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::layout::Layout;
use crate::image::{Animation, ImageKey, Store};

/// The most placements kept. Past it, the oldest go.
const MAX_PLACEMENTS: usize = 8192;

/// The z-index of an image that stands in for text: the cursor is drawn over it.
pub(super) const IN_TEXT: i32 = -1;

/// Names a placement. Newer ones have greater keys. Strips may outlive theirs, and then show nothing.
pub(super) type PlacementKey = u32;

/// What is known of an image besides its pixels.
#[derive(Debug, Default)]
pub(super) struct Label {
    /// Whether it belongs to the alternate screen. Each screen has ids of its own.
    pub alternate: bool,
    /// Whether it stands in for text, as the images of sixel and iTerm2 do.
    pub inline: bool,
    /// Zero if no program can refer to it. It then goes with its last placement.
    pub id: u32,
    /// The program's own number for it, or zero.
    pub number: u32,
    /// Each by whether it is virtual, and then by its id.
    pub placements: BTreeSet<(bool, u32, PlacementKey)>,
}

/// What decides where a placement shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Anchor {
    /// Strips pinned to rows.
    Rows {
        /// The last line of history known to hold one.
        history_line: Option<u64>,
    },
    /// Placeholder characters in the text.
    Placeholders,
    /// Another placement, and the distance in cells from its corner.
    Parent { parent: PlacementKey, columns: isize, rows: isize },
}

/// One showing of an image.
#[derive(Debug)]
pub(super) struct Placement {
    pub image: ImageKey,
    /// The program's id for it among its image's placements, or zero.
    pub id: u32,
    pub layout: Layout,
    pub z: i32,
    pub anchor: Anchor,
    /// The placements that are anchored to this one.
    pub children: Vec<PlacementKey>,
}

impl Placement {
    /// A placement that is yet to be pinned to rows.
    pub fn new(image: ImageKey, layout: Layout, z: i32) -> Self {
        Self { image, id: 0, layout, z, anchor: Anchor::Rows { history_line: None }, children: Vec::new() }
    }

    fn entry(&self, key: PlacementKey) -> (bool, u32, PlacementKey) {
        (self.anchor == Anchor::Placeholders, self.id, key)
    }

    pub fn parent(&self) -> Option<PlacementKey> {
        if let Anchor::Parent { parent, .. } = self.anchor { Some(parent) } else { None }
    }
}

/// Every key that it holds names something that it holds.
#[derive(Debug, Default)]
pub(super) struct Gallery {
    pub store: Store<Label>,
    pub placements: BTreeMap<PlacementKey, Placement>,
    by_id: BTreeMap<(bool, u32), ImageKey>,
    next_placement: PlacementKey,
    /// The last id that was chosen for a program.
    last_id: u32,
}

impl Gallery {
    /// Stores an image, in place of any with its id.
    pub fn add_image(&mut self, image: Animation, label: Label) -> ImageKey {
        let (alternate, id) = (label.alternate, label.id);
        if let Some(former) = self.with_id(alternate, id) {
            self.remove_image(former);
        }
        let key = self.store.insert(image, label);
        if id != 0 {
            self.by_id.insert((alternate, id), key);
        }
        key
    }

    /// An id that no image has.
    pub fn unused_id(&mut self, alternate: bool) -> u32 {
        loop {
            self.last_id = self.last_id.checked_add(1).unwrap_or(1);
            if self.with_id(alternate, self.last_id).is_none() {
                return self.last_id;
            }
        }
    }

    pub fn with_id(&self, alternate: bool, id: u32) -> Option<ImageKey> {
        self.by_id.get(&(alternate, id)).copied()
    }

    pub fn with_ids(&self, alternate: bool, ids: RangeInclusive<u32>) -> Vec<ImageKey> {
        let from_first = self.by_id.range((alternate, *ids.start())..);
        from_first.take_while(|(name, _)| **name <= (alternate, *ids.end())).map(|(_, key)| *key).collect()
    }

    /// The newest image with this number, which is not zero.
    pub fn with_number(&self, alternate: bool, number: u32) -> Option<ImageKey> {
        let found =
            self.store.labels().rfind(|(_, label)| (label.alternate, label.number) == (alternate, number));
        found.map(|(key, _)| key)
    }

    pub fn id_of(&self, image: ImageKey) -> u32 {
        self.store.label(image).map_or(0, |label| label.id)
    }

    /// An image's placements: the one with this id, or all if it is zero.
    pub fn placements_of(&self, image: ImageKey, id: u32) -> impl Iterator<Item = PlacementKey> {
        self.placements_of_kind(image, id, true).chain(self.placements_of_kind(image, id, false))
    }

    /// Likewise, but only the virtual ones or only the rest. Among those with no id, the newest comes first.
    pub fn placements_of_kind(
        &self,
        image: ImageKey,
        id: u32,
        is_virtual: bool,
    ) -> impl Iterator<Item = PlacementKey> {
        let entries =
            (is_virtual, id, 0)..=(is_virtual, if id == 0 { u32::MAX } else { id }, PlacementKey::MAX);
        let found = self.store.label(image).map(|label| label.placements.range(entries));
        found.into_iter().flatten().rev().map(|(.., key)| *key)
    }

    /// The placement that a new one with this id would replace.
    pub fn namesake(&self, image: ImageKey, id: u32) -> Option<PlacementKey> {
        self.placements_of(image, id).next().filter(|_| id != 0)
    }

    /// Adds a placement in place of its namesake, whose children it takes over. Its parent must not be among those.
    pub fn add_placement(&mut self, mut placement: Placement) -> PlacementKey {
        let key = self.unused_placement_key();
        if let Some(former) =
            self.namesake(placement.image, placement.id).and_then(|former| self.detach(former))
        {
            placement.children = former.children;
        }
        for child in &placement.children {
            if let Some(Placement { anchor: Anchor::Parent { parent, .. }, .. }) =
                self.placements.get_mut(child)
            {
                *parent = key;
            }
        }
        if let Some(parent) = placement.parent().and_then(|parent| self.placements.get_mut(&parent)) {
            parent.children.push(key);
        }
        if let Some(label) = self.store.label_mut(placement.image) {
            label.placements.insert(placement.entry(key));
        }
        self.placements.insert(key, placement);
        key
    }

    /// Keys come round again after four thousand million.
    fn unused_placement_key(&mut self) -> PlacementKey {
        while self.placements.contains_key(&self.next_placement) {
            self.next_placement = self.next_placement.wrapping_add(1);
        }
        let key = self.next_placement;
        self.next_placement = key.wrapping_add(1);
        key
    }

    /// Removes a placement with all that are anchored to it. Their images go too if that leaves them unplaced;
    /// its own does if it has no id, or with `free`.
    pub fn remove_placement(&mut self, key: PlacementKey, free: bool) {
        let mut doomed = vec![(key, free)];
        while let Some((key, free)) = doomed.pop() {
            let Some(placement) = self.detach(key) else { continue };
            doomed.extend(placement.children.iter().map(|child| (*child, true)));
            if free || self.id_of(placement.image) == 0 {
                self.remove_if_unplaced(placement.image);
            }
        }
    }

    fn detach(&mut self, key: PlacementKey) -> Option<Placement> {
        let placement = self.placements.remove(&key)?;
        if let Some(label) = self.store.label_mut(placement.image) {
            label.placements.remove(&placement.entry(key));
        }
        if let Some(parent) = placement.parent().and_then(|parent| self.placements.get_mut(&parent)) {
            parent.children.retain(|other| *other != key);
        }
        Some(placement)
    }

    pub fn remove_if_unplaced(&mut self, image: ImageKey) {
        if self.store.label(image).is_some_and(|label| label.placements.is_empty()) {
            self.remove_image(image);
        }
    }

    /// Removes an image with its placements.
    pub fn remove_image(&mut self, image: ImageKey) {
        if let Some(label) = self.store.remove(image) {
            self.by_id.remove(&(label.alternate, label.id));
            label.placements.into_iter().for_each(|(.., key)| self.remove_placement(key, false));
        }
    }

    /// Removes the images that have no placement.
    pub fn remove_idle(&mut self) {
        let images: Vec<_> = self.store.labels().map(|(key, _)| key).collect();
        images.into_iter().for_each(|image| self.remove_if_unplaced(image));
    }

    /// Removes the oldest placements and images until all are within their limits.
    pub fn evict(&mut self, quota_bytes: usize) {
        while self.placements.len() > MAX_PLACEMENTS
            && let Some(&oldest) = self.placements.keys().next()
        {
            self.remove_placement(oldest, false);
        }
        while let Some(image) = self.store.surplus(quota_bytes, |label| label.placements.is_empty()) {
            self.remove_image(image);
        }
    }
}
