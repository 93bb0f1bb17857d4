//! The targets of OSC 8 hyperlinks.
//!
//! Cells hold ids that are never reused, so the table needs no counts: it keeps the latest links, and the
//! text of an older one is simply no longer a link.

use std::collections::{HashMap, VecDeque};
use std::num::NonZeroU32;
use std::sync::Arc;

use super::Terminal;
use crate::grid::LinkId;

const MAX_LINKS: usize = 1 << 17;
const MAX_BYTES: usize = 16 << 20;

#[derive(Debug, Default)]
pub(super) struct Links {
    /// Oldest first, each as `NAME;TARGET`, where the name is what the program gave as `id`.
    entries: VecDeque<Arc<str>>,
    /// The id before the oldest entry's.
    forgotten: u32,
    bytes: usize,
    /// The entries that have a name: opening one again continues the same link.
    named: HashMap<Arc<str>, LinkId>,
}

impl Links {
    /// The id for a link that opens now. `name` has no semicolon, and may be empty.
    pub fn open(&mut self, name: &str, target: &str) -> Option<LinkId> {
        let entry: Arc<str> = [name, target].join(";").into();
        if let Some(id) = self.named.get(&entry) {
            return Some(*id);
        }
        let id = LinkId(NonZeroU32::new(self.forgotten.checked_add(self.entries.len() as u32 + 1)?)?);
        if !name.is_empty() {
            self.named.insert(entry.clone(), id);
        }
        self.bytes += entry.len();
        self.entries.push_back(entry);
        while self.entries.len() > MAX_LINKS || self.bytes > MAX_BYTES {
            let oldest = self.entries.pop_front()?;
            self.named.remove(&oldest);
            self.bytes -= oldest.len();
            self.forgotten += 1;
        }
        Some(id)
    }
}

impl Terminal {
    /// Where a link leads, unless it is too old. The target has no controls, but is otherwise the program's text.
    pub fn link_target(&self, id: LinkId) -> Option<&str> {
        let index = id.0.get().checked_sub(self.links.forgotten)?.checked_sub(1)?;
        Some(self.links.entries.get(index as usize)?.split_once(';')?.1)
    }
}
