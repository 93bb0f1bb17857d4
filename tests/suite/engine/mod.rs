//! The terminal core, through its library interface and through `quadrat replay`.

mod hostile;
mod properties;
mod reflow;
mod replay;
mod replies;
mod screens;
mod view;

use std::ops::ControlFlow;

use quadrat::grid::{Position, Size};
use quadrat::term::{Options, Terminal};

/// A terminal that has been fed `output`.
fn terminal(columns: usize, rows: usize, output: &str) -> Terminal {
    terminal_with(Options::default(), columns, rows, output)
}

fn terminal_with(options: Options, columns: usize, rows: usize, output: &str) -> Terminal {
    let mut terminal = Terminal::new(Size::new(columns, rows), options);
    terminal.feed(output.as_bytes());
    terminal.check();
    terminal
}

/// The rows from `start` on, between bars, without the empty ones at the end.
fn rows_from(terminal: &Terminal, start: Position) -> String {
    let mut text = String::new();
    terminal.grid().rows_from(start, |_, row| {
        text += &(row.text() + "|");
        ControlFlow::Continue(())
    });
    text.trim_end_matches('|').to_owned()
}

fn screen(terminal: &Terminal) -> String {
    rows_from(terminal, terminal.grid().screen_start())
}

/// History and screen.
fn everything(terminal: &Terminal) -> String {
    rows_from(terminal, Position::default())
}

/// The cursor's row and column, from 1.
fn cursor(terminal: &Terminal) -> (usize, usize) {
    (terminal.cursor().row + 1, terminal.cursor().column + 1)
}

/// `count` lines that each hold their number.
fn numbered_lines(count: usize) -> String {
    (0..count).map(|number| format!("{number}\r\n")).collect()
}
