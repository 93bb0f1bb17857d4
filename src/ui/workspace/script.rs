//! What a script can do and a user cannot: name panes, run other programs in them, and never be asked.

use std::ffi::OsString;
use std::path::PathBuf;

use super::Workspace;
use crate::grid::Size;
use crate::input::KeyEvent;
use crate::pty::{Session, Tap};
use crate::ui::event::{Launch, PaneId};
use crate::ui::pane::Pane;
use crate::ui::tabs::Axis;

/// Where a new pane goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// In a tab of its own.
    Tab,
    /// To the right of the current pane.
    Right,
    /// Below the current pane.
    Below,
}

impl Workspace {
    /// Shows `tap` all that the first program prints. Call it before [`Self::set_geometry`].
    pub fn tap_first_pane(&mut self, tap: Box<dyn Tap>) {
        if let Some(first) = &mut self.first {
            first.tap = Some(tap);
        }
    }

    /// Every pane, with the index of its tab.
    pub fn sessions(&self) -> impl Iterator<Item = (usize, PaneId, &Session)> {
        let tabs = self.tabs.all().iter().enumerate();
        tabs.flat_map(|(index, tab)| tab.panes().iter().map(move |pane| (index, pane.id, pane.session())))
    }

    /// The pane that keys go to.
    pub fn current_pane(&self) -> Option<PaneId> {
        self.tabs.current_pane().map(|pane| pane.id)
    }

    /// Whether the window has the keyboard.
    pub fn is_focused(&self) -> bool {
        self.context.focused
    }

    /// Makes `id` the current pane, and its tab the current one.
    pub fn focus_pane(&mut self, id: PaneId) {
        let Some((index, ..)) = self.sessions().find(|(_, pane, _)| *pane == id) else { return };
        self.tabs.select(index);
        self.tabs.all_mut()[index].focus(id);
        self.rearrange();
        self.report_focus();
    }

    /// Sends a key to the program in `id`, whatever it is bound to.
    pub fn send_key(&mut self, id: PaneId, event: &KeyEvent) {
        self.needs_redraw |= self.tabs.pane_mut(id).is_some_and(|pane| pane.send_key(event));
    }

    /// Sends `bytes` to the program in `id`.
    pub fn send_bytes(&mut self, id: PaneId, bytes: &[u8]) {
        self.tabs.pane_mut(id).into_iter().for_each(|pane| pane.send(bytes));
        self.needs_redraw = true;
    }

    /// Opens a pane that runs `command`, or else the shell, in `directory`, or else where the current pane is.
    pub fn open_pane(
        &mut self,
        placement: Placement,
        command: Option<Vec<OsString>>,
        directory: Option<PathBuf>,
    ) -> anyhow::Result<PaneId> {
        let launch =
            Launch { command, directory: directory.or(self.launch_here().directory), ..Launch::default() };
        match placement {
            Placement::Tab => self.open_tab(launch, None),
            Placement::Right => self.split(Axis::Horizontal, launch),
            Placement::Below => self.split(Axis::Vertical, launch),
        }
    }

    /// The size that a pane has when it fills its tab.
    pub fn grid_size(&self) -> Size {
        Pane::size_in(self.area_for_panes(self.tabs.all().len()), &self.context)
    }

    /// The window's size in pixels at which [`Self::grid_size`] is `size`.
    pub fn window_size_for(&self, size: Size) -> (u32, u32) {
        self.size_around(size, self.context.geometry)
    }

    /// Closes the window without asking.
    pub fn quit(&mut self) {
        self.close(&self.tabs.panes().map(|pane| pane.id).collect::<Vec<_>>());
    }
}
