//! The terminal's final state as JSON. `docs/replay.md` describes the fields.

use std::io::{self, Write};
use std::ops::ControlFlow;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::grid::{Color, Flags, Grid, Pen, Row, Underline};
use crate::term::Terminal;

#[derive(Serialize)]
struct State<'a> {
    columns: usize,
    rows: usize,
    cursor: Value,
    screen: Vec<String>,
    #[serde(serialize_with = "history")]
    history: &'a Grid,
    title: &'a str,
    replies: &'a str,
    alternate_screen: bool,
    spans: Vec<Value>,
}

pub(super) fn write(terminal: &Terminal, replies: &[u8], out: &mut impl Write) -> io::Result<()> {
    let (grid, cursor) = (terminal.grid(), terminal.cursor());
    let rows = || grid.screen_rows().map(|(_, row)| row);
    let state = State {
        columns: grid.size().columns,
        rows: grid.size().rows,
        cursor: json!({ "row": cursor.row + 1, "column": cursor.column + 1 }),
        screen: rows().map(Row::text).collect(),
        history: grid,
        title: terminal.title(),
        replies: &String::from_utf8_lossy(replies),
        alternate_screen: terminal.input_modes().alternate_screen,
        spans: rows().enumerate().flat_map(|(index, row)| spans(terminal, index, row)).collect(),
    };
    serde_json::to_writer(&mut *out, &state)?;
    writeln!(out)
}

/// Written row by row, since history may be far larger as text than as it is stored.
fn history<S: Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    use serde::ser::SerializeSeq;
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
