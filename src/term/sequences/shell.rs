//! OSC 133: a shell's marks around prompts and commands.

use std::mem::discriminant;
use std::time::Duration;

use crate::grid::{Mark, MarkKind, Point};
use crate::term::{Event, Terminal};

/// What the shell is doing, as far as its marks tell.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::term) enum Shell {
    #[default]
    Unknown,
    /// It shows a prompt, and says whether it draws that again after a resize.
    Prompting { redraws: bool },
    /// It has run a command since this time.
    Running { since: u64 },
}

impl Terminal {
    pub(super) fn shell_mark(&mut self, text: &str) {
        let mut fields = text.split(';');
        let has = |option: &str| text.split(';').any(|field| field == option);
        match (fields.next(), self.shell) {
            // Continuation lines and right-hand prompts belong to the prompt before.
            (Some("A" | "P"), _) if has("k=s") || has("k=c") || has("k=r") => {}
            (Some("A" | "P"), _) => {
                self.screen.grid.start_line_at(self.cursor.at.row);
                self.pin(MarkKind::Prompt);
                self.shell = Shell::Prompting { redraws: !has("redraw=0") };
            }
            (Some("B"), _) => self.pin(MarkKind::Input),
            (Some("C"), _) => {
                self.pin(MarkKind::Output { time: self.clock });
                self.shell = Shell::Running { since: self.clock };
            }
            (Some("D"), former) => {
                let status = fields.next().and_then(|status| status.parse().ok());
                self.shell = Shell::Unknown;
                if let Shell::Running { since } = former {
                    self.pin(MarkKind::End { time: self.clock, status });
                    self.emit(Event::CommandEnded {
                        status,
                        duration: Duration::from_millis(self.clock.saturating_sub(since)),
                    });
                }
            }
            _ => {}
        }
    }

    /// Whether the shell has marked a prompt and not yet a command.
    pub fn is_at_prompt(&self) -> bool {
        matches!(self.shell, Shell::Prompting { .. })
    }

    /// Marks the cursor's place. A prompt that is drawn again marks its row again, so a row has one of each kind.
    fn pin(&mut self, kind: MarkKind) {
        let Point { row, column } = self.cursor.at;
        let row = self.screen.grid.row_mut(row);
        row.retain_marks(|mark| discriminant(&mark.kind) != discriminant(&kind));
        row.add_mark(Mark { column: column + usize::from(self.cursor.pending_wrap), kind });
    }

    /// The first row on the screen of a prompt that the shell will draw again after a resize.
    pub(in crate::term) fn redrawn_prompt_row(&self) -> Option<usize> {
        let Shell::Prompting { redraws: true } = self.shell else { return None };
        (0..=self.cursor.at.row)
            .rfind(|row| self.grid().row(*row).marks().iter().any(|mark| mark.kind == MarkKind::Prompt))
    }
}
