//! Carrying out actions and choices.

use super::Workspace;
use crate::config::Action;
use crate::grid::Position;
use crate::term::Clipboard;
use crate::ui::event::{Launch, Request};
use crate::ui::overlay::{Choice, Palette, Verdict};
use crate::ui::pipe;
use crate::ui::tabs::{Axis, Side};

impl Workspace {
    /// Does `action`. Returns false if it had nothing to act on, as a tab action has with one tab.
    pub fn run(&mut self, action: &Action) -> bool {
        self.run_at(action, None)
    }

    fn run_at(&mut self, action: &Action, pointed: Option<Position>) -> bool {
        let acted = self.run_on_window(action, pointed)
            || self.run_on_tabs(action)
            || self.run_on_splits(action)
            || self.tabs.current_pane_mut().is_some_and(|pane| pane.run(action, pointed, &mut self.context));
        if acted {
            self.rearrange();
        }
        acted
    }

    fn run_on_window(&mut self, action: &Action, pointed: Option<Position>) -> bool {
        let context = &mut self.context;
        match action {
            Action::Paste => context.request(Request::ReadClipboard(Clipboard::Clipboard)),
            Action::PastePrimary => context.request(Request::ReadClipboard(Clipboard::Primary)),
            Action::ToggleFullscreen => context.request(Request::ToggleFullscreen),
            Action::ReloadConfig => context.request(Request::ReloadConfig),
            Action::CommandPalette => context.show(Palette::new(&context.config, &context.geometry)),
            Action::IncreaseFontSize => self.zoom.step(1.0, context.now),
            Action::DecreaseFontSize => self.zoom.step(-1.0, context.now),
            Action::ResetFontSize => self.zoom.glide_to(context.config.font.size, context.now),
            Action::ToggleDebugAtlas => self.show_atlas = !self.show_atlas,
            Action::NewWindow => {
                let directory = self.launch_here().directory;
                self.context.request(Request::NewWindow { directory });
            }
            Action::NewTab => self.attempt(|this| this.open_tab(this.launch_here(), None).map(drop)),
            Action::SplitRight => {
                self.attempt(|this| this.split(Axis::Horizontal, this.launch_here()).map(drop))
            }
            Action::SplitDown => {
                self.attempt(|this| this.split(Axis::Vertical, this.launch_here()).map(drop))
            }
            Action::PageOutput => self.with_output(pointed, |this, output| {
                let input = pipe::hold(output)?;
                let command = Some(pipe::reading(&input, &this.context.config.shell.pager));
                this.open_tab(Launch { command, ..this.launch_here() }, Some(input)).map(drop)
            }),
            Action::PipeOutput(command) => {
                self.with_output(pointed, |this, output| {
                    Ok(pipe::run(command, output, this.launch_here().directory)?)
                });
            }
            Action::ClosePane => self.close_current_pane(),
            Action::CloseTab => self.close_tab(self.tabs.index()),
            Action::CloseWindow => self.close_window(),
            _ => return false,
        }
        true
    }

    fn run_on_tabs(&mut self, action: &Action) -> bool {
        let tabs = &mut self.tabs;
        match action {
            Action::NextTab => tabs.select(tabs.further(1)),
            Action::PreviousTab => tabs.select(tabs.further(-1)),
            Action::LastTab => tabs.select(tabs.all().len().saturating_sub(1)),
            Action::GotoTab(number) => tabs.select(number.get() - 1),
            Action::MoveTabLeft => tabs.move_to(tabs.further(-1)),
            Action::MoveTabRight => tabs.move_to(tabs.further(1)),
            _ => false,
        }
    }

    fn run_on_splits(&mut self, action: &Action) -> bool {
        let area = self.area_for_panes(self.tabs.all().len());
        self.tabs.current_mut().is_some_and(|tab| match action {
            Action::NextPane => tab.focus_next(1),
            Action::PreviousPane => tab.focus_next(-1),
            Action::FocusLeft => tab.focus_side(Side::LEFT, area),
            Action::FocusRight => tab.focus_side(Side::RIGHT, area),
            Action::FocusUp => tab.focus_side(Side::UP, area),
            Action::FocusDown => tab.focus_side(Side::DOWN, area),
            Action::ResizeLeft => tab.resize(Side::LEFT, &self.context),
            Action::ResizeRight => tab.resize(Side::RIGHT, &self.context),
            Action::ResizeUp => tab.resize(Side::UP, &self.context),
            Action::ResizeDown => tab.resize(Side::DOWN, &self.context),
            Action::EqualizePanes => tab.equalize(),
            Action::TogglePaneZoom => tab.toggle_zoom(),
            _ => false,
        })
    }

    /// Does something that can fail, and tells the user if it does.
    fn attempt(&mut self, act: impl FnOnce(&mut Self) -> anyhow::Result<()>) {
        if let Err(error) = act(self) {
            self.context.notice(&format!("{error:#}"));
        }
    }

    fn with_output(
        &mut self,
        pointed: Option<Position>,
        act: impl FnOnce(&mut Self, &str) -> anyhow::Result<()>,
    ) {
        if let Some(output) =
            self.tabs.current_pane().and_then(|pane| pane.output(pointed, &mut self.context))
        {
            self.attempt(|this| act(this, &output));
        }
    }

    /// Closes the overlay if it is finished, and does what was chosen in it.
    pub(super) fn obey(&mut self, verdict: Verdict) {
        if verdict != Verdict::Stay {
            self.context.overlay = None;
        }
        let Verdict::Choose(choice) = verdict else { return };
        match choice {
            Choice::Run(action) => _ = self.run(&action),
            Choice::RunAt(action, position) => _ = self.run_at(&action, Some(position)),
            Choice::Copy(text) => self.context.copy(text),
            Choice::Open(target) => self.context.open(target),
            Choice::OpenConfirmed(target) => self.context.request(Request::Open(target)),
            Choice::PasteConfirmed(id, text) => {
                if let Some(pane) = self.tabs.pane_mut(id) {
                    pane.paste_confirmed(&text, &mut self.context);
                }
            }
            Choice::CloseConfirmed(panes) => self.close(&panes),
        }
    }
}
