//! The prompt that a shell is showing: which rows are its own, and the marks that the shell cannot give.

use super::Shell;
use crate::grid::{Mark, MarkKind, Point};
use crate::term::Terminal;
use crate::unicode::text_width;

/// What a shell draws again after a resize.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Redraw {
    Nothing,
    /// The line on which the prompt ends, and what has been typed.
    FromInput,
    /// The line that is being typed, after a continuation prompt.
    CursorLine,
    All,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::term) struct Prompt {
    redraw: Redraw,
    /// The grid's count when the prompt began, which tells whether the screen has been cleared since.
    disturbances: u64,
}

impl Terminal {
    pub(super) fn start_prompt(&mut self, redraw: Redraw) {
        self.screen.grid.start_line_at(self.cursor.at.row);
        self.pin_at_cursor(MarkKind::Prompt);
        self.shell = Shell::Prompting(Prompt { redraw, disturbances: self.grid().disturbances() });
    }

    pub(super) fn continue_prompt(&mut self) {
        if let Shell::Prompting(Prompt { redraw: redraw @ (Redraw::FromInput | Redraw::All), .. }) =
            &mut self.shell
        {
            *redraw = Redraw::CursorLine;
        }
    }

    /// On Ctrl+L a shell draws its prompt at the top, and one that marks it from a hook does not mark it again.
    pub(super) fn mark_cleared_prompt(&mut self) {
        if let Shell::Prompting(prompt) = self.shell
            && prompt.disturbances != self.grid().disturbances()
            && self.last_row_marked(MarkKind::Prompt).is_none()
        {
            self.pin(Point::default(), MarkKind::Prompt);
        }
    }

    /// Marks where `command` was typed, for a shell that names its commands but not the ends of its prompts.
    pub(super) fn mark_input(&mut self, command: &str) {
        let Some(first) = self.last_row_marked(MarkKind::Prompt).filter(|_| self.is_at_prompt()) else {
            return;
        };
        let Some(typed) = command.lines().next().map(str::trim).filter(|typed| !typed.is_empty()) else {
            return;
        };
        let found = (first..self.cursor.at.row).rev().find_map(|index| {
            let (row, mut text) = (self.grid().row(index), String::new());
            row.push_text(0..row.len(), &mut text);
            // Either the row holds it whole, or it wraps and the row ends with its beginning.
            let begins = |byte: &usize| row.wrapped() && typed.starts_with(&text[*byte..]);
            let byte =
                text.rfind(typed).or_else(|| text.char_indices().map(|(byte, _)| byte).find(begins))?;
            Some(Point { row: index, column: text_width(&text[..byte]) })
        });
        if let Some(point) = found.filter(|_| self.last_row_marked(MarkKind::Input) < Some(first)) {
            self.pin(point, MarkKind::Input);
        }
    }

    /// The first of the rows that the shell will draw again after a resize.
    pub(in crate::term) fn redrawn_prompt_row(&mut self) -> Option<usize> {
        self.mark_cleared_prompt();
        let Shell::Prompting(prompt) = self.shell else { return None };
        let first = self.last_row_marked(MarkKind::Prompt)?;
        let input = self.last_row_marked(MarkKind::Input).filter(|row| *row >= first);
        if self.has_output_below(first, input) {
            return None;
        }
        let row = match prompt.redraw {
            Redraw::Nothing => return None,
            Redraw::All => first,
            Redraw::FromInput => input.unwrap_or(self.cursor.at.row),
            Redraw::CursorLine => self.cursor.at.row,
        };
        Some((first..row).rfind(|above| !self.grid().row(*above).wrapped()).map_or(first, |above| above + 1))
    }

    /// Whether the rows after a prompt's are not the shell's, so that cutting them would lose text for good:
    /// the prompt is an older one, or a background job has printed whole lines since.
    fn has_output_below(&self, prompt: usize, input: Option<usize>) -> bool {
        let (grid, Point { row, column }) = (self.grid(), self.cursor.at);
        let starts_output = |mark: &Mark| matches!(mark.kind, MarkKind::Output { .. });
        (prompt + 1..=row).any(|index| grid.row(index).marks().iter().any(starts_output))
            || (column == 0
                && row > input.unwrap_or(prompt)
                && grid.row(row).is_empty()
                && !grid.row(row - 1).wrapped())
    }

    /// The nearest row, from the cursor's upwards, that has such a mark.
    fn last_row_marked(&self, kind: MarkKind) -> Option<usize> {
        (0..=self.cursor.at.row)
            .rfind(|row| self.grid().row(*row).marks().iter().any(|mark| mark.kind == kind))
    }
}
