//! The actions that concern one pane.

use super::copy_mode::CopyMode;
use super::hints::{self, Hints, Target};
use super::search::SearchBar;
use super::{Mode, Pane, commands};
use crate::config::{Action, HintAction};
use crate::grid::Position;
use crate::term::text::{Direction, Pattern, Selection};
use crate::term::{Clipboard, Command, Scroll, Terminal};
use crate::ui::context::Context;
use crate::ui::event::Request;

impl Pane {
    /// Does `action`, to the shell command at `pointed` if it is about one. Returns false if there was
    /// nothing to act on, or the action is not a pane's.
    pub fn run(&mut self, action: &Action, pointed: Option<Position>, context: &mut Context) -> bool {
        match action {
            Action::Copy => return self.copy(context),
            Action::SelectAll => {
                let all = Selection::all(self.session.lock().grid());
                self.select(all);
            }
            Action::SendText(text) => self.send(text.as_bytes()),
            Action::Search => self.open_search(),
            Action::CopyMode if matches!(self.mode, Mode::Copy(_)) => self.leave_copy_mode(),
            Action::CopyMode => self.enter_copy_mode(),
            Action::HintUrls => {
                self.refresh(context);
                self.offer_hints(hints::links(&self.view, &self.session), HintAction::Open, context);
            }
            Action::HintPaths => self.hint(Pattern::paths(), HintAction::Copy, context),
            Action::HintInsertPath => self.hint(Pattern::paths(), HintAction::Paste, context),
            Action::HintHashes => self.hint(Pattern::hashes(), HintAction::Copy, context),
            Action::Hint(name) => self.hint_by_name(name, context),
            Action::SelectOutput => {
                if let Some(output) =
                    self.with_command(pointed, context, |terminal, it| commands::output(terminal, it))
                {
                    self.scroll(Scroll::Reveal(output.range.start));
                    self.select(output);
                    self.offer_selection(context);
                }
            }
            Action::CopyOutput => {
                if let Some(text) = self.output(pointed, context) {
                    context.notice("Copied the command's output");
                    context.copy(text);
                }
            }
            Action::ToggleFold => {
                _ = self.with_command(pointed, context, |terminal, command| {
                    commands::set_folded(terminal, command, !commands::is_folded(terminal, command));
                    Some(())
                })
            }
            Action::FoldAll => commands::set_all_folded(&mut self.session.lock(), true),
            Action::UnfoldAll => commands::set_all_folded(&mut self.session.lock(), false),
            Action::ToggleTimestamps => {
                self.timestamps = !self.timestamps;
                self.place(self.view.area, context);
            }
            Action::ClearHistory => self.wipe(Terminal::clear_history),
            Action::Reset => self.wipe(Terminal::reset),
            _ => return self.move_view(action),
        }
        true
    }

    fn move_view(&mut self, action: &Action) -> bool {
        let mut terminal = self.session.lock();
        if terminal.input_modes().alternate_screen {
            return false;
        }
        let page = terminal.size().rows as isize;
        match action {
            Action::ScrollLineUp => terminal.scroll_view(Scroll::Rows(-1)),
            Action::ScrollLineDown => terminal.scroll_view(Scroll::Rows(1)),
            Action::ScrollPageUp => terminal.scroll_view(Scroll::Rows(-page)),
            Action::ScrollPageDown => terminal.scroll_view(Scroll::Rows(page)),
            Action::ScrollHalfPageUp => terminal.scroll_view(Scroll::Rows(-(page + 1) / 2)),
            Action::ScrollHalfPageDown => terminal.scroll_view(Scroll::Rows((page + 1) / 2)),
            Action::ScrollToTop => terminal.scroll_view(Scroll::Top),
            Action::ScrollToBottom => terminal.scroll_view(Scroll::Bottom),
            Action::PreviousPrompt => commands::jump_back(&mut terminal),
            Action::NextPrompt => commands::jump_forward(&mut terminal),
            _ => return false,
        }
        self.view.offset = 0;
        true
    }

    /// Applies `wipe`, and drops what referred to the text that it removed.
    fn wipe(&mut self, wipe: fn(&mut Terminal)) {
        let mut terminal = self.session.lock();
        wipe(&mut terminal);
        terminal.title().clone_into(&mut self.title);
        (self.modes, self.pointer, self.epoch) =
            (terminal.input_modes(), terminal.pointer(), terminal.epoch());
        (self.mode, self.search) = (Mode::Program, None);
        self.selector.clear();
    }

    fn select(&mut self, selection: Selection) {
        self.selector.follow(&self.session.lock());
        self.selector.set(selection);
    }

    fn selected_text(&mut self) -> Option<String> {
        let terminal = self.session.lock();
        self.selector.follow(&terminal);
        Some(self.selector.selection()?.text(terminal.grid())).filter(|text| !text.is_empty())
    }

    /// Copies the selection, and says whether there is one.
    pub(super) fn copy(&mut self, context: &mut Context) -> bool {
        self.selected_text().map(|text| context.copy(text)).is_some()
    }

    /// Makes the finished selection the desktop's primary one.
    pub(super) fn offer_selection(&mut self, context: &mut Context) {
        let Some(text) = self.selected_text() else { return };
        if context.config.selection.copy_on_select {
            context.copy(text.clone());
        }
        context.request(Request::Copy(Clipboard::Primary, text));
    }

    fn open_search(&mut self) {
        let terminal = self.session.lock();
        let last_row = terminal.step_shown(terminal.view_top(), terminal.size().rows as isize - 1);
        let origin = last_row.plus(terminal.size().columns);
        self.search
            .get_or_insert_with(|| SearchBar::new(origin, Direction::Older, terminal.epoch()))
            .editing = true;
        if !matches!(self.mode, Mode::Copy(_)) {
            self.mode = Mode::Program;
            self.selector.clear();
        }
    }

    fn enter_copy_mode(&mut self) {
        let mut terminal = self.session.lock();
        let mut copy_mode = CopyMode::new(&terminal);
        if let Some(search) = &mut self.search {
            search.editing = false;
        }
        let found = self.search.as_ref().and_then(SearchBar::current).map(|cells| cells.start);
        copy_mode.place(found.unwrap_or(copy_mode.position()), &mut terminal, &mut self.selector);
        (self.mode, self.epoch) = (Mode::Copy(copy_mode), terminal.epoch());
    }

    fn hint_by_name(&mut self, name: &str, context: &mut Context) {
        let own = context.config.hints.patterns.iter().find(|pattern| pattern.name == name);
        match own.map(|own| (Pattern::regex(&own.regex), own.action)) {
            Some((Ok(pattern), action)) => self.hint(&pattern, action, context),
            Some((Err(error), _)) => context.notice(&format!("Hint `{name}`: {error}")),
            None => context.notice(&format!("`hints.patterns` has no `{name}`")),
        }
    }

    fn hint(&mut self, pattern: &Pattern, action: HintAction, context: &mut Context) {
        self.refresh(context);
        self.offer_hints(hints::matches(pattern, &self.view, &self.session), action, context);
    }

    fn offer_hints(&mut self, targets: Vec<Target>, action: HintAction, context: &mut Context) {
        if targets.is_empty() {
            return context.notice("Nothing of that kind is on the screen");
        }
        self.search = None;
        self.mode = Mode::Hints(Hints::new(targets, &context.config.hints.alphabet, action));
    }

    /// The output of the shell command that the user means.
    pub fn output(&self, pointed: Option<Position>, context: &mut Context) -> Option<String> {
        self.with_command(pointed, context, |terminal, command| {
            Some(commands::output(terminal, command)?.text(terminal.grid()))
        })
    }

    /// What `act` makes of the shell command that the user means. If that is nothing, the user is told why.
    fn with_command<T>(
        &self,
        pointed: Option<Position>,
        context: &mut Context,
        act: impl FnOnce(&mut Terminal, &Command) -> Option<T>,
    ) -> Option<T> {
        let cursor = if let Mode::Copy(copy_mode) = &self.mode { Some(copy_mode.position()) } else { None };
        let mut terminal = self.session.lock();
        let Some(command) = commands::meant(&terminal, pointed.or(cursor)) else {
            context.notice("No command here has been marked by shell integration");
            return None;
        };
        let result = act(&mut terminal, &command);
        if result.is_none() {
            context.notice("That command printed nothing");
        }
        result
    }
}
