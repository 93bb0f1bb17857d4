//! Shell commands as objects: jumping between them, their output, their folds and their marks in the margin.

use std::ops::Range;
use std::time::Duration;

use super::view::View;
use crate::grid::{MarkKind, Point, Position};
use crate::render::Rect;
use crate::term::text::Selection;
use crate::term::{Command, Scroll, SnapshotRow, Terminal};
use crate::ui::event::{Geometry, Pixel};
use crate::ui::paint::{Ink, Painter, keep_inside};

/// How many rows above the view each frame looks for a prompt that reaches into it.
const TALLEST_PROMPT: isize = 8;

/// Brings the prompt above the view's top row to the top.
pub fn jump_back(terminal: &mut Terminal) {
    let top = terminal.grid().step(terminal.view_top(), 0);
    let prompt = terminal.prompts(terminal.grid().start()..top).next_back();
    if let Some(prompt) = prompt {
        terminal.scroll_view(Scroll::To(prompt));
    }
}

/// Brings the prompt below the view's top row to the top.
pub fn jump_forward(terminal: &mut Terminal) {
    let second_row = terminal.grid().step(terminal.view_top(), 1);
    let prompt = terminal.prompts(second_row..terminal.grid().end()).next();
    terminal.scroll_view(prompt.map_or(Scroll::Bottom, Scroll::To));
}

/// The command that an action is about: the one at `position` if the user pointed at any, or else the one
/// at the top of a view that is scrolled back, or else the latest.
pub fn meant(terminal: &Terminal, position: Option<Position>) -> Option<Command> {
    let top_row = || terminal.grid().step(terminal.view_top(), 0).plus(terminal.size().columns - 1);
    match position.or_else(|| terminal.is_scrolled_back().then(top_row)) {
        Some(position) => terminal.command_at(position).filter(|command| command.output.is_some()),
        None => terminal.last_command(),
    }
}

/// The output of `command`, without its last newline.
pub fn output(terminal: &Terminal, command: &Command) -> Option<Selection> {
    let Range { start, end } = terminal.output_of(command)?;
    let end =
        if end.offset == 0 { Position { line: end.line.checked_sub(1)?, offset: usize::MAX } } else { end };
    Some(Selection::new(start..end)).filter(|selection| !selection.is_empty())
}

/// The whole lines of `command`'s output.
fn foldable(terminal: &Terminal, command: &Command) -> Option<Range<u64>> {
    let Range { start, end } = terminal.output_of(command)?;
    let first = (start.line + u64::from(start.offset > 0)).max(command.prompt.line + 1);
    Some(first..end.line).filter(|lines| !lines.is_empty())
}

pub fn is_folded(terminal: &Terminal, command: &Command) -> bool {
    foldable(terminal, command).is_some_and(|lines| terminal.fold_at(lines.start).is_some())
}

pub fn set_folded(terminal: &mut Terminal, command: &Command, folded: bool) {
    match foldable(terminal, command) {
        Some(lines) if folded => terminal.fold(lines),
        Some(lines) => _ = terminal.unfold(lines.start),
        None => {}
    }
}

pub fn set_all_folded(terminal: &mut Terminal, folded: bool) {
    let prompts = terminal.prompts(terminal.grid().start()..terminal.grid().end());
    let mut commands: Vec<_> = prompts.filter_map(|prompt| terminal.command_at(prompt)).collect();
    // Folds are kept in order, and come and go cheaply only at the end.
    if !folded {
        commands.reverse();
    }
    commands.iter().for_each(|command| set_folded(terminal, command, folded));
}

/// The heading and text of the notification that the latest command to end has ended.
pub fn ending(terminal: &Terminal, status: Option<i32>, duration: Duration) -> (String, String) {
    let prompts = terminal.prompts(terminal.grid().start()..terminal.grid().end()).rev();
    let ended =
        prompts.filter_map(|prompt| terminal.command_at(prompt)).find(|command| command.duration.is_some());
    let typed = ended.and_then(|command| Some(command.input?..command.output?));
    // The first row is enough to know a command by.
    let first_row = typed.map(|typed| typed.start..typed.end.min(typed.start.plus(terminal.size().columns)));
    let typed = first_row.map(|range| Selection::new(range).text(terminal.grid())).unwrap_or_default();
    // After a wide gap comes the right-hand prompt.
    let typed = typed.split("   ").next().unwrap_or_default().trim();
    let title = if status.is_some_and(|status| status != 0) { "Command failed" } else { "Command finished" };
    (title.into(), format!("{typed}\n{}", summary(status, duration)).trim_start().into())
}

fn summary(status: Option<i32>, duration: Duration) -> String {
    let time = match duration.as_secs() {
        0 => format!("{} ms", duration.as_millis()),
        1..60 => format!("{:.1} s", duration.as_secs_f32()),
        seconds @ 60..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    };
    status.map_or_else(|| format!("Took {time}"), |status| format!("Exit status {status} after {time}"))
}

/// The finished commands whose prompts are in the view, each with the rows of its prompt and command line.
#[derive(Debug, Default)]
pub struct Margin(Vec<(Range<usize>, Command)>);

impl Margin {
    pub fn update(&mut self, view: &View, terminal: &Terminal) {
        self.0.clear();
        let rows = &view.snapshot.rows;
        for (index, SnapshotRow { row, start, .. }) in rows.iter().enumerate() {
            let prompt = row.marks().iter().find(|mark| mark.kind == MarkKind::Prompt);
            let command = match prompt {
                Some(mark) => terminal.command_at(start.plus(mark.column)),
                None if index == 0 => Self::begun_above(*start, terminal),
                None => None,
            };
            if let Some(command @ Command { output: Some(output), duration: Some(_), .. }) = command {
                self.0.push((
                    index..rows.partition_point(|shown| shown.start < output).max(index + 1),
                    command,
                ));
            }
        }
    }

    /// The command whose prompt starts a few rows above `top`, and whose command line reaches into the view.
    fn begun_above(top: Position, terminal: &Terminal) -> Option<Command> {
        let prompt = terminal.prompts(terminal.grid().step(top, -TALLEST_PROMPT)..top).next_back()?;
        terminal.command_at(prompt).filter(|command| command.output.is_some_and(|output| top < output))
    }

    /// Marks the commands that failed, and tells of the one whose margin the `pointer` is in.
    pub fn paint(&self, painter: &mut Painter, view: &View, pointer: Option<Pixel>) {
        let (colors, geometry) = (painter.colors, painter.geometry);
        for (rows, command) in &self.0 {
            let first = view.cells(Point { row: rows.start, column: 0 }, 0);
            let reach = first.x + view.cell.0 / 2;
            let margin = Rect::from_edges(view.area.x, first.y, reach, first.y + geometry.rows(rows.len()));
            let hovered = pointer.is_some_and(|at| at.is_in(margin));
            let failed = command.status.is_some_and(|status| status != 0);
            if failed || hovered {
                let width = geometry.pixels(2.0);
                let x = (first.x - width - geometry.hairline()).max(view.area.x);
                let mark = Rect { x, width, ..margin.inset(0, geometry.hairline()) };
                painter.fill(
                    mark.intersection(view.beside_rows()),
                    if failed { colors.error } else { colors.muted },
                );
            }
            if hovered {
                let summary = summary(command.status, command.duration.unwrap_or_default());
                let above = margin.y - geometry.line() - geometry.gap() / 2;
                let y = if above < view.area.y { margin.bottom() + geometry.gap() / 2 } else { above };
                painter.tooltip(&summary, reach, y, view.area);
            }
        }
    }
}

/// The label that stands for a fold, at the end of the row before it.
pub struct FoldLabel {
    text: String,
    area: Rect,
    /// The first line that is folded away.
    pub line: u64,
}

impl FoldLabel {
    fn all(view: &View, geometry: Geometry) -> impl Iterator<Item = Self> {
        let rows = view.snapshot.rows.iter().enumerate().filter(|(_, shown)| shown.folded_lines > 0);
        rows.filter_map(move |(row, shown)| {
            let text =
                format!("… {} line{}", shown.folded_lines, if shown.folded_lines == 1 { "" } else { "s" });
            let cells = view.cells(Point { row, column: shown.row.len() + 1 }, text.chars().count() + 1);
            let area = keep_inside(cells, view.grid.inset(0, -geometry.rows(1))).intersection(view.grid);
            (area.height == cells.height).then_some(Self { text, area, line: shown.start.line + 1 })
        })
    }

    pub fn at(at: Pixel, view: &View, geometry: Geometry) -> Option<Self> {
        Self::all(view, geometry).find(|label| at.is_in(label.area))
    }

    pub fn paint_all(painter: &mut Painter, view: &View, pointer: Option<Pixel>) {
        let colors = painter.colors;
        for Self { text, area, .. } in Self::all(view, painter.geometry) {
            let hovered = pointer.is_some_and(|at| at.is_in(area));
            painter.chip(area.inset(0, 1), if hovered { colors.raised } else { colors.surface });
            painter.text(area, &text, Ink::new(if hovered { colors.text } else { colors.muted }).centered());
        }
    }
}
