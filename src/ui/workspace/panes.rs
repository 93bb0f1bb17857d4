//! Opening, placing and closing panes.

use std::collections::BTreeSet;
use std::fs::File;

use anyhow::Context as _;

use super::Workspace;
use crate::render::Rect;
use crate::ui::event::{Launch, PaneId, Request};
use crate::ui::overlay::Dialog;
use crate::ui::pane::{Pane, Started};
use crate::ui::tabs::{Axis, Bar};

impl Workspace {
    /// The window less the bar that it has with `tabs` tabs.
    pub(super) fn area_for_panes(&self, tabs: usize) -> Rect {
        let geometry = &self.context.geometry;
        let (window, bar) =
            (geometry.window(), Bar::height(tabs, self.context.config.window.tab_bar, geometry));
        Rect::from_edges(0, bar, window.right(), window.bottom())
    }

    /// Places the visible panes. The hidden ones keep their sizes until they show again.
    pub(super) fn rearrange(&mut self) {
        let area = self.area_for_panes(self.tabs.all().len());
        if let Some(tab) = self.tabs.current_mut() {
            tab.arrange(area, &self.context);
        }
        self.needs_redraw = true;
    }

    pub(super) fn start_first(&mut self, first: Started) {
        match Pane::start(first, &self.context) {
            Ok(pane) => self.tabs.open(pane),
            Err(error) => {
                eprintln!("quadrat: cannot read the program's output: {error}");
                self.context.request(Request::Close { status: 1 });
            }
        }
    }

    /// The shell, in the current pane's directory.
    pub(super) fn launch_here(&self) -> Launch {
        Launch { directory: self.tabs.current_pane().and_then(Pane::directory), ..Launch::default() }
    }

    fn start_pane(&self, launch: Launch, area: Rect, input: Option<File>) -> anyhow::Result<Pane> {
        let started = Started::spawn(&self.context, launch, Pane::size_in(area, &self.context))?;
        Ok(Pane::start(Started { input, ..started }, &self.context)?)
    }

    pub(super) fn open_tab(&mut self, launch: Launch, input: Option<File>) -> anyhow::Result<PaneId> {
        let pane = self.start_pane(launch, self.area_for_panes(self.tabs.all().len() + 1), input)?;
        let id = pane.id;
        self.tabs.open(pane);
        self.rearrange();
        Ok(id)
    }

    pub(super) fn split(&mut self, axis: Axis, launch: Launch) -> anyhow::Result<PaneId> {
        let whole = self.area_for_panes(self.tabs.all().len());
        let area = self.tabs.current().and_then(|tab| tab.room_to_split(axis, whole, &self.context));
        let pane = self.start_pane(launch, area.context("The pane is too small to split")?, None)?;
        let id = pane.id;
        self.tabs.current_mut().context("The window has closed")?.split(axis, pane);
        self.rearrange();
        Ok(id)
    }

    pub(super) fn close_current_pane(&mut self) {
        self.ask_and_close("pane", self.tabs.current_pane().map(|pane| pane.id).into_iter().collect());
    }

    pub(super) fn close_tab(&mut self, index: usize) {
        let panes = self.tabs.all().get(index).into_iter().flat_map(|tab| tab.panes());
        self.ask_and_close("tab", panes.map(|pane| pane.id).collect());
    }

    pub(super) fn close_window(&mut self) {
        if self.first.take().is_some() {
            self.context.request(Request::Close { status: 0 });
        }
        self.ask_and_close("window", self.tabs.panes().map(|pane| pane.id).collect());
    }

    fn ask_and_close(&mut self, what: &str, panes: Vec<PaneId>) {
        let running = panes.iter().filter_map(|id| self.tabs.pane(*id)?.running_program(&self.context));
        let running = Vec::from_iter(BTreeSet::from_iter(running));
        if running.is_empty() || !self.context.config.window.confirm_close {
            self.close(&panes);
        } else {
            self.context.show(Dialog::close(what, panes, &running));
        }
    }

    pub(super) fn close_finished_panes(&mut self) {
        let finished: Vec<_> =
            self.tabs.panes().filter(|pane| pane.is_finished()).map(|pane| pane.id).collect();
        self.close(&finished);
    }

    /// Hangs up on `panes`. The window closes with its last pane, and with that one's exit status.
    pub(super) fn close(&mut self, panes: &[PaneId]) {
        let closed: Vec<_> = panes.iter().filter_map(|id| self.tabs.remove(*id)).collect();
        if closed.is_empty() {
            return;
        }
        if self.tabs.all().is_empty() {
            self.context
                .request(Request::Close { status: closed.iter().find_map(Pane::exit_status).unwrap_or(0) });
        }
        self.rearrange();
    }
}
