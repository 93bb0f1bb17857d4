//! The images of one terminal, and the memory that they take.

use std::collections::BTreeMap;

use super::Animation;

/// The most images kept, however small.
const MAX_IMAGES: usize = 8192;

/// Names an image in a [`Store`]. Newer images have greater keys, and no key is used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImageKey(u64);

/// Images, each with a label of the owner's.
#[derive(Debug, Default)]
pub struct Store<Label> {
    images: BTreeMap<ImageKey, (Animation, Label)>,
    last_key: ImageKey,
    bytes: usize,
}

impl<Label> Store<Label> {
    /// The memory that the pixels take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Adds an image. The owner is then to remove what [`Self::surplus`] names.
    pub fn insert(&mut self, image: Animation, label: Label) -> ImageKey {
        self.last_key.0 += 1;
        self.bytes += image.bytes();
        self.images.insert(self.last_key, (image, label));
        self.last_key
    }

    /// Frees an image.
    pub fn remove(&mut self, key: ImageKey) -> Option<Label> {
        let (image, label) = self.images.remove(&key)?;
        self.bytes -= image.bytes();
        Some(label)
    }

    /// An image.
    pub fn image(&self, key: ImageKey) -> Option<&Animation> {
        self.images.get(&key).map(|(image, _)| image)
    }

    /// Changes an image.
    pub fn edit<T>(&mut self, key: ImageKey, change: impl FnOnce(&mut Animation) -> T) -> Option<T> {
        let (image, _) = self.images.get_mut(&key)?;
        self.bytes -= image.bytes();
        let result = change(image);
        self.bytes += image.bytes();
        Some(result)
    }

    /// An image's label.
    pub fn label(&self, key: ImageKey) -> Option<&Label> {
        self.images.get(&key).map(|(_, label)| label)
    }

    /// An image's label, to change.
    pub fn label_mut(&mut self, key: ImageKey) -> Option<&mut Label> {
        self.images.get_mut(&key).map(|(_, label)| label)
    }

    /// All labels, oldest first.
    pub fn labels(&self) -> impl DoubleEndedIterator<Item = (ImageKey, &Label)> {
        self.images.iter().map(|(key, (_, label))| (*key, label))
    }

    /// The image to evict next, while the store is over `quota_bytes` or has too many: the oldest, or rather
    /// an idle one among the older half. A newer idle one is probably about to be used.
    pub fn surplus(&self, quota_bytes: usize, is_idle: impl Fn(&Label) -> bool) -> Option<ImageKey> {
        if self.bytes <= quota_bytes && self.images.len() <= MAX_IMAGES {
            return None;
        }
        let idle = self.labels().take(self.images.len() / 2).find(|(_, label)| is_idle(label));
        idle.or_else(|| self.labels().next()).map(|(key, _)| key)
    }
}
