//! A terminal's state as text and as JSON, for `get-text` and `replay`. `docs/replay.md` describes the fields.

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::ControlFlow;

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::grid::{Color, Flags, Grid, Pen, Position, Row, Underline};
use crate::term::Terminal;

#[derive(Serialize)]
struct State<'a> {
    columns: usize,
    rows: usize,
    cursor: Value,
    screen: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<History<'a>>,
    title: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    replies: Option<Cow<'a, str>>,
    alternate_screen: bool,
    spans: Vec<Value>,
}

/// Writes the rows of the screen, a line each.
pub fn write_text(terminal: &Terminal, with_history: bool, out: &mut impl Write) -> io::Result<()> {
    let (grid, mut written) = (terminal.grid(), Ok(()));
    grid.rows_from(if with_history { Position::default() } else { grid.screen_start() }, |_, row| {
        written = writeln!(out, "{}", row.text());
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written
}

/// Writes the rows, the cursor, the title and the styles as one line of JSON.
pub fn write_json(
    terminal: &Terminal,
    with_history: bool,
    replies: Option<&[u8]>,
    out: &mut impl Write,
) -> io::Result<()> {
    let (grid, cursor) = (terminal.grid(), terminal.cursor());
    let rows = || grid.screen_rows().map(|(_, row)| row);
    let state = State {
        columns: grid.size().columns,
        rows: grid.size().rows,
        cursor: json!({ "row": cursor.row + 1, "column": cursor.column + 1 }),
        screen: rows().map(Row::text).collect(),
        history: with_history.then_some(History(grid)),
        title: terminal.title(),
        replies: replies.map(String::from_utf8_lossy),
        alternate_screen: terminal.input_modes().alternate_screen,
        spans: rows().enumerate().flat_map(|(index, row)| spans(terminal, index, row)).collect(),
    };
    serde_json::to_writer(&mut *out, &state)?;
    writeln!(out)
}

/// Written row by row, since history may be far larger as text than as it is stored.
struct History<'a>(&'a Grid);

impl Serialize for History<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let grid = self.0;
        let (mut rows, mut written) = (serializer.serialize_seq(None)?, Ok(()));
        grid.rows_from(grid.start(), |start, row| {
            if start >= grid.screen_start() || written.is_err() {
                return ControlFlow::Break(());
            }
            written = rows.serialize_element(&row.text());
            ControlFlow::Continue(())
        });
        written.and_then(|()| rows.end())
    }
}

/// The stretches of one row that have a style other than the default.
fn spans(terminal: &Terminal, index: usize, row: &Row) -> Vec<Value> {
    let columns: Vec<usize> = (0..terminal.size().columns).collect();
    let stretches = columns.chunk_by(|left, right| row.pen(*left) == row.pen(*right));
    let span = |columns: &[usize]| {
        let (start, mut text) = (columns[0], String::new());
        columns.iter().for_each(|column| text.push_str(row.content(*column).as_str(&mut [0; 4])));
        let mut span = json!({ "row": index + 1, "column": start + 1, "width": columns.len(), "text": text });
        attributes(terminal, row.pen(start)).for_each(|(name, value)| span[name] = value);
        span
    };
    stretches.filter(|columns| row.pen(columns[0]) != Pen::default()).map(span).collect()
}

fn attributes(terminal: &Terminal, pen: Pen) -> impl Iterator<Item = (String, Value)> {
    let color = |color| match color {
        Color::Default => None,
        Color::Indexed(index) => Some(json!(index)),
        Color::Rgb(rgb) => Some(json!(format!("#{:06x}", rgb.hex()))),
    };
    let underline = Some(pen.style.underline()).filter(|underline| *underline != Underline::None);
    let values = [
        ("foreground", color(pen.style.foreground())),
        ("background", color(pen.style.background())),
        ("underline", underline.map(|underline| json!(format!("{underline:?}").to_lowercase()))),
        ("underline_color", color(pen.extra().underline_color())),
        ("link", pen.extra().link().and_then(|link| terminal.link_target(link)).map(|target| json!(target))),
    ];
    let flags =
        (pen.style.flags() - Flags::EXTRA).iter_names().map(|(name, _)| (name.to_lowercase(), json!(true)));
    values.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).chain(flags)
}
