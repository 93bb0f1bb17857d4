//! OSC 133: a shell's marks around prompts and commands.

use std::mem::discriminant;
use std::time::Duration;

use super::prompt::{Prompt, Redraw};
use super::recovery::Origin;
use crate::grid::{Mark, MarkKind, Point};
use crate::term::{Event, Terminal};

/// What the shell is doing, as far as its marks tell.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::term) enum Shell {
    #[default]
    Unknown,
    /// It shows a prompt.
    Prompting(Prompt),
    /// It has run a command since this time.
    Running { since: u64 },
}

impl Terminal {
    pub(super) fn shell_mark(&mut self, text: &str) {
        let mut fields = text.split(';');
        let option = |name| text.split(';').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
        let origin = if option("aid") == Some("quadrat") { Origin::Own } else { Origin::Foreign };
        match (fields.next(), option("k")) {
            // Continuation lines and right-hand prompts belong to the prompt before.
            (Some("A" | "P"), Some("s" | "c")) => self.continue_prompt(),
            (Some("A" | "P"), Some("r")) => {}
            (Some("A" | "P"), _) => self.start_prompt(match option("redraw") {
                Some("0") => Redraw::Nothing,
                Some("last") => Redraw::FromInput,
                _ => Redraw::All,
            }),
            (Some("B"), _) => self.pin_at_cursor(MarkKind::Input),
            (Some("C"), _) => self.start_command(origin, option("cmdline_url")),
            (Some("D"), _) => {
                let status = fields.next().and_then(|status| status.parse().ok());
                self.recover(origin, status, option("stopped").and_then(|job| job.parse().ok()));
                // zsh reports the end twice, and only the second time is the screen sure to be the shell's.
                if !self.is_alternate_screen_left_over() {
                    self.end_command(status);
                }
            }
            _ => {}
        }
    }

    /// Whether the shell has marked a prompt and not yet a command.
    pub fn is_at_prompt(&self) -> bool {
        matches!(self.shell, Shell::Prompting(_))
    }

    fn start_command(&mut self, origin: Origin, encoded_command: Option<&str>) {
        self.mark_cleared_prompt();
        if let Some(encoded) = encoded_command {
            self.mark_input(&percent_encoding::percent_decode_str(encoded).decode_utf8_lossy());
        }
        self.pin_at_cursor(MarkKind::Output { time: self.clock });
        // bash marks each command of several that were entered at once.
        if origin == Origin::Foreign || !matches!(self.shell, Shell::Running { .. }) {
            self.shell = Shell::Running { since: self.clock };
        }
        self.prepare_recovery(origin);
    }

    fn end_command(&mut self, status: Option<i32>) {
        if let Shell::Running { since } = std::mem::take(&mut self.shell) {
            self.pin_at_cursor(MarkKind::End { time: self.clock, status });
            let duration = Duration::from_millis(self.clock.saturating_sub(since));
            self.emit(Event::CommandEnded { status, duration });
        }
    }

    pub(super) fn pin_at_cursor(&mut self, kind: MarkKind) {
        let Point { row, column } = self.cursor.at;
        self.pin(Point { row, column: column + usize::from(self.cursor.pending_wrap) }, kind);
    }

    /// A prompt that is drawn again marks its row again, so a row has one mark of each kind.
    pub(super) fn pin(&mut self, Point { row, column }: Point, kind: MarkKind) {
        let row = self.screen.grid.row_mut(row);
        row.retain_marks(|mark| discriminant(&mark.kind) != discriminant(&kind));
        row.add_mark(Mark { column, kind });
    }
}
