//! Commands, as the marks of shell integration describe them.

use std::ops::Range;
use std::time::Duration;

use super::Terminal;
use crate::grid::{MarkKind, Position};

/// One prompt and what followed it. Each later part is absent until the shell has marked it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// Where the prompt starts.
    pub prompt: Position,
    /// Where the command line starts.
    pub input: Option<Position>,
    /// Where the output starts.
    pub output: Option<Position>,
    /// Where the output ends.
    pub end: Option<Position>,
    /// The exit status.
    pub status: Option<i32>,
    /// How long it ran.
    pub duration: Option<Duration>,
}

impl Terminal {
    /// Where the prompts in `range` start, in order.
    pub fn prompts(&self, range: Range<Position>) -> impl DoubleEndedIterator<Item = Position> {
        self.grid().marks(range).filter(|(_, kind)| *kind == MarkKind::Prompt).map(|(position, _)| position)
    }

    /// The command whose prompt is the last to start at or before `position`.
    pub fn command_at(&self, position: Position) -> Option<Command> {
        let prompt = self.prompts(Position::default()..position.plus(1)).next_back()?;
        let mut command = Command { prompt, ..Command::default() };
        let mut started = None;
        for (position, kind) in self
            .grid()
            .marks(prompt..self.grid().end())
            .skip_while(|(_, kind)| *kind != MarkKind::Prompt)
            .skip(1)
        {
            match (kind, started) {
                (MarkKind::Input, None) => command.input = Some(position),
                (MarkKind::Output { time }, None) => (command.output, started) = (Some(position), Some(time)),
                (MarkKind::End { time, status }, Some(started)) => {
                    (command.end, command.status) = (Some(position), status);
                    command.duration = Some(Duration::from_millis(time.saturating_sub(started)));
                    break;
                }
                (MarkKind::Prompt, _) => {
                    command.end = command.output.and(Some(position));
                    break;
                }
                _ => {}
            }
        }
        Some(command)
    }

    /// The latest command that has run or is running.
    pub fn last_command(&self) -> Option<Command> {
        let prompts = self.prompts(Position::default()..self.grid().end()).rev();
        prompts.filter_map(|prompt| self.command_at(prompt)).find(|command| command.output.is_some())
    }

    /// Where `command`'s output lies: so far, if it is still running.
    pub fn output_of(&self, command: &Command) -> Option<Range<Position>> {
        let start = command.output?;
        Some(start..command.end.unwrap_or_else(|| self.cursor_position()).max(start))
    }
}
