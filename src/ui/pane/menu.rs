//! What the right-click menu offers at a place in a pane.

use super::{Pane, commands};
use crate::config::Action;
use crate::grid::Position;
use crate::ui::context::Context;
use crate::ui::event::Pixel;
use crate::ui::overlay::{Choice, Entry, Menu};

impl Pane {
    pub(super) fn menu(&self, at: Pixel, context: &Context) -> Menu {
        let entry = |label, action| Entry::action(label, action, &context.config.keys);
        let link = self.link_at(at, context).map_or_else(Vec::new, |link| link_entries(link.target));
        let edit = vec![
            entry("Copy", Action::Copy).enabled(self.selector.selection().is_some()),
            entry("Paste", Action::Paste),
            entry("Select all", Action::SelectAll),
            entry("Search", Action::Search),
        ];
        let output = self.output_entries(self.view.position_at(at));
        let panes = vec![
            entry("New tab", Action::NewTab),
            entry("Split right", Action::SplitRight),
            entry("Split down", Action::SplitDown),
            entry("Close pane", Action::ClosePane),
        ];
        Menu::new(at, [link, edit, output, panes, vec![entry("All commands", Action::CommandPalette)]])
    }

    /// The entries for the shell command at `position`, if there is one and it has output.
    fn output_entries(&self, position: Position) -> Vec<Entry> {
        let terminal = self.session.lock();
        let command = commands::meant(&terminal, Some(position));
        let Some(command) = command.filter(|command| commands::output(&terminal, command).is_some()) else {
            return Vec::new();
        };
        let fold = if commands::is_folded(&terminal, &command) { "Unfold output" } else { "Fold output" };
        vec![
            Entry::action_at("Copy output", Action::CopyOutput, position),
            Entry::action_at(fold, Action::ToggleFold, position),
        ]
    }
}

fn link_entries(target: String) -> Vec<Entry> {
    vec![Entry::new("Open link", Choice::Open(target.clone())), Entry::new("Copy link", Choice::Copy(target))]
}
