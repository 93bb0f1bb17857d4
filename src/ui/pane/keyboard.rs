//! Keys, text and pastes: to the search bar or a mode if one has the keyboard, and else to the program.

use std::path::Path;

use super::copy_mode::Outcome;
use super::hints::Pick;
use super::search::{Control, SearchBar};
use super::{Mode, Pane, program};
use crate::config::HintAction;
use crate::grid::Position;
use crate::input::{self, KeyEvent, KeyState, Paste};
use crate::term::Scroll;
use crate::term::text::{Direction, Selection};
use crate::ui::context::Context;
use crate::ui::field::control_letter;
use crate::ui::overlay::Dialog;

impl Pane {
    /// Whether keys go to the program.
    pub fn is_typing(&self) -> bool {
        matches!(self.mode, Mode::Program) && !self.is_searching()
    }

    pub(super) fn is_searching(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.editing)
    }

    /// Sends a key to the program. Returns whether that changed the view: if not, the next frame can wait
    /// for the echo.
    pub fn send_key(&mut self, event: &KeyEvent) -> bool {
        let bytes = input::encode_key(event, &self.session.lock().input_modes());
        let is_typing = event.state != KeyState::Release && !event.is_modifier();
        if bytes.is_empty() {
            return false;
        } else if is_typing && control_letter(event) == Some('c') {
            self.session.interrupt(&bytes);
        } else {
            self.session.write(&bytes);
        }
        is_typing && self.return_to_prompt()
    }

    /// Sends bytes as if they had been typed.
    pub fn send(&mut self, bytes: &[u8]) {
        self.session.write(bytes);
        self.return_to_prompt();
    }

    /// Goes to the bottom and drops the selection. Returns whether there was any need.
    fn return_to_prompt(&mut self) -> bool {
        let mut terminal = self.session.lock();
        let changed = terminal.is_scrolled_back() || self.selector.selection().is_some();
        terminal.scroll_view(Scroll::Bottom);
        self.view.offset = 0;
        self.selector.clear();
        changed
    }

    pub fn report_focus(&self, focused: bool) {
        let modes = self.session.lock().input_modes();
        if let Some(report) = input::encode_focus(focused, &modes) {
            self.session.write(report);
        }
    }

    /// Takes text from an input method.
    pub fn commit(&mut self, text: &str) {
        if let Some(search) = self.search.as_mut().filter(|search| search.editing) {
            search.insert(text, &self.session);
        } else if self.is_typing() {
            let bytes = input::encode_text(text, &self.session.lock().input_modes());
            self.send(&bytes);
        }
    }

    /// Pastes `text`, after asking if a shell might run it at once.
    pub fn paste(&mut self, text: &str, context: &mut Context) {
        if self.is_searching() {
            return self.commit(text);
        }
        let modes = self.session.lock().input_modes();
        let paste = Paste::new(text, &modes);
        if paste.needs_confirmation() && context.config.selection.confirm_paste {
            context.show(Dialog::paste(self.id, paste.text));
        } else {
            self.send_paste(paste, context);
        }
    }

    pub fn paste_confirmed(&mut self, text: &str, context: &mut Context) {
        let modes = self.session.lock().input_modes();
        self.send_paste(Paste::new(text, &modes), context);
    }

    pub fn paste_path(&mut self, path: &Path, context: &mut Context) {
        self.paste(&format!("{} ", program::quote(path)), context);
    }

    fn send_paste(&mut self, Paste { text, bracketed }: Paste, context: &mut Context) {
        if text.is_empty() {
            return;
        }
        self.mode = Mode::Program;
        self.return_to_prompt();
        if let Err(error) = self.session.paste(text.into_bytes(), bracketed) {
            context.notice(&format!("Not pasted: {error}"));
        }
    }

    /// Takes a key that went down or repeated while the program does not have the keyboard.
    pub fn key(&mut self, event: &KeyEvent, context: &mut Context) {
        if let Some(search) = self.search.as_mut().filter(|search| search.editing) {
            if let Some(control) = search.key(event, &self.session) {
                self.control_search(control, context);
            }
            return;
        }
        match &mut self.mode {
            Mode::Program => {}
            Mode::Copy(copy_mode) => {
                let outcome = copy_mode.key(event, &mut self.session.lock(), &mut self.selector);
                let cursor = copy_mode.position();
                self.obey_copy_mode(outcome, cursor, context);
            }
            Mode::Hints(hints) => match hints.key(event) {
                Pick::Pending => {}
                Pick::Cancelled => self.mode = Mode::Program,
                Pick::Picked(action, text) => self.use_hint(action, text, context),
            },
        }
    }

    fn obey_copy_mode(&mut self, outcome: Outcome, cursor: Position, context: &mut Context) {
        self.view.offset = 0;
        match (outcome, &mut self.search) {
            (Outcome::Stay, _) | (Outcome::NextMatch(_), None) => {}
            (Outcome::Leave, _) => self.leave_copy_mode(),
            (Outcome::Yank, _) => {
                self.copy(context);
                self.leave_copy_mode();
            }
            (Outcome::Search(direction), search) => {
                *search = Some(SearchBar::new(cursor, direction, self.epoch))
            }
            (Outcome::NextMatch(reversed), Some(search)) => {
                let direction = if reversed { search.direction.reversed() } else { search.direction };
                search.step(direction, Some(cursor));
                // The next key may already be waiting, and should find the cursor on the match.
                self.continue_search(context.now);
            }
        }
    }

    pub(super) fn leave_copy_mode(&mut self) {
        (self.mode, self.search) = (Mode::Program, None);
        self.return_to_prompt();
    }

    pub(super) fn control_search(&mut self, control: Control, context: &Context) {
        // What was typed before this key may not have been searched for yet.
        self.continue_search(context.now);
        let Some(search) = &mut self.search else { return };
        match (control, &self.mode) {
            (Control::ToggleRegex, _) => search.toggle_regex(&self.session),
            (Control::Step(direction), _) => search.step(direction, None),
            (Control::Accept, Mode::Copy(_)) => search.editing = false,
            (Control::Accept, _) => search.step(Direction::Older, None),
            (Control::Close, mode) => {
                if let (Some(cells), Mode::Program) = (search.current(), mode) {
                    self.selector.set(Selection::new(cells));
                }
                self.search = None;
            }
        }
    }

    fn use_hint(&mut self, action: HintAction, text: String, context: &mut Context) {
        self.mode = Mode::Program;
        match action {
            HintAction::Copy => {
                context.notice(&format!("Copied {text}"));
                context.copy(text);
            }
            HintAction::Paste => self.paste(&text, context),
            HintAction::Open => {
                // The opener does not run in the pane's directory.
                let file =
                    self.directory().map(|directory| directory.join(&text)).filter(|file| file.exists());
                let file =
                    file.filter(|_| !text.contains("://")).and_then(|file| file.to_str().map(String::from));
                context.open(file.unwrap_or(text));
            }
        }
    }
}
