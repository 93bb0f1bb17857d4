//! Who gets the keyboard: an overlay, then the bindings, then the current pane.

use std::path::Path;

use super::Workspace;
use crate::config::Action;
use crate::input::{Key, KeyEvent, KeyState, Modifiers};
use crate::ui::blink::Blink;

impl Workspace {
    pub(super) fn key(&mut self, event: &KeyEvent) {
        let identity = (event.unshifted, event.location);
        if event.state == KeyState::Release {
            let held = self.held_keys.extract_if(.., |(key, _)| *key == identity).last();
            if let Some(pane) = held.and_then(|(_, id)| self.tabs.pane_mut(id)) {
                pane.send_key(event);
            }
            return;
        }
        if !event.is_modifier() {
            self.note_typing();
            if self.intercept(event) {
                self.needs_redraw = true;
                return;
            }
            if self.tabs.current().is_some_and(|tab| tab.shown() > 1) {
                self.echo.expect(self.context.now);
            }
        }
        if let Some(pane) =
            self.tabs.current_pane_mut().filter(|pane| pane.is_typing() && self.context.overlay.is_none())
        {
            self.needs_redraw |= pane.send_key(event);
            self.held_keys.retain(|(key, _)| *key != identity);
            self.held_keys.push((identity, pane.id));
        }
    }

    /// Gives a key to whatever comes before the program, and says whether it was taken.
    fn intercept(&mut self, event: &KeyEvent) -> bool {
        let action = self.context.config.keys.action(event).cloned();
        if let Some(overlay) = &mut self.context.overlay {
            if let Some(paste @ (Action::Paste | Action::PastePrimary)) = action {
                return self.run(&paste);
            }
            let verdict = overlay.key(event);
            self.obey(verdict);
            return true;
        }
        if let Some(action) = action {
            // A key with nothing to act on is the program's. But most programs would read Ctrl+Shift+C as
            // Ctrl+C, and the like, which is never what was meant.
            let is_ambiguous = matches!(event.key, Key::Char(_))
                && event.modifiers.contains(Modifiers::CTRL | Modifiers::SHIFT);
            if self.run(&action) || is_ambiguous {
                return true;
            }
        }
        let pane = self.tabs.current_pane_mut().filter(|pane| !pane.is_typing());
        pane.map(|pane| pane.key(event, &mut self.context)).is_some()
    }

    fn note_typing(&mut self) {
        self.blink = Blink::starting(self.context.now);
        if self.context.config.mouse.hide_while_typing {
            self.pointer.hide();
        }
    }

    pub(super) fn commit(&mut self, text: &str) {
        self.preedit = None;
        self.note_typing();
        match (&mut self.context.overlay, self.tabs.current_pane_mut()) {
            (Some(overlay), _) => overlay.insert(text),
            (None, Some(pane)) => pane.commit(text),
            (None, None) => {}
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        match (&mut self.context.overlay, self.tabs.current_pane_mut()) {
            (Some(overlay), _) => overlay.insert(text),
            (None, Some(pane)) => pane.paste(text, &mut self.context),
            (None, None) => {}
        }
    }

    pub(super) fn drop_file(&mut self, path: &Path) {
        if let Some(pane) = self.tabs.current_pane_mut() {
            pane.paste_path(path, &mut self.context);
        }
    }

    pub(super) fn set_focused(&mut self, focused: bool) {
        self.context.focused = focused;
        self.blink = Blink::starting(self.context.now);
        if !focused {
            self.abandon_pointer();
        }
    }

    /// Tells the programs that asked when the focus has moved, between windows, tabs or panes.
    pub(super) fn report_focus(&mut self) {
        let Some(current) = self.tabs.current_pane() else { return };
        let focused = self.context.focused.then_some(current.id);
        let former = std::mem::replace(&mut self.focused_pane, focused);
        if former != focused {
            for (id, gained) in [(former, false), (focused, true)] {
                if let Some(pane) = id.and_then(|id| self.tabs.pane(id)) {
                    pane.report_focus(gained);
                }
            }
        }
    }
}
