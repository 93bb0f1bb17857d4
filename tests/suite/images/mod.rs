//! Images in all three protocols: as snapshots list them, and as real programs' output is drawn.
//!
//! Pictures are written as art: a letter for the colour of each cell, a dot for none, and bars between rows.

mod animation;
mod clients;
mod files;
mod iterm;
mod kitty;
mod lifetime;
mod properties;
mod refusals;
mod sixel;

use base64::Engine;
use quadrat::grid::Size;
use quadrat::image::Pixel;
use quadrat::term::{Options, Snapshot, Terminal};

/// A row is one band of sixels high.
const CELL: (usize, usize) = (2, 6);
const COLORS: [(char, Pixel); 6] = [
    ('.', [0; 4]),
    ('R', [255, 0, 0, 255]),
    ('G', [0, 255, 0, 255]),
    ('B', [0, 0, 255, 255]),
    ('W', [255; 4]),
    ('K', [0, 0, 0, 255]),
];

/// A terminal of 8 columns and 4 rows that has been fed `output`.
fn terminal(output: &str) -> Terminal {
    terminal_with(Options::default(), output)
}

fn terminal_with(options: Options, output: &str) -> Terminal {
    let mut terminal = Terminal::new(Size::new(8, 4), options);
    terminal.set_cell_size(CELL.0, CELL.1);
    terminal.feed(output.as_bytes());
    terminal.check();
    terminal
}

fn snapshot(terminal: &Terminal) -> Snapshot {
    let mut snapshot = Snapshot::default();
    terminal.capture(&mut snapshot);
    snapshot
}

/// The view as art: the topmost colour in the middle of each cell, or else its text if that is ASCII.
fn view(terminal: &Terminal) -> String {
    let snapshot = snapshot(terminal);
    let letter = |row: usize, column: usize| {
        let (x, y) = (column as f32 + 0.49, 0.49);
        let mut pixels = snapshot.images.iter().rev().filter_map(|piece| {
            let (place, source) = (piece.place, piece.source);
            let across = (x - place.left) / (place.right - place.left);
            let down = (y - place.top) / (place.bottom - place.top);
            (piece.row == row && (0.0..1.0).contains(&across) && (0.0..1.0).contains(&down)).then(|| {
                let x = source.left + across * (source.right - source.left);
                let y = source.top + down * (source.bottom - source.top);
                piece.pixels.data()[y as usize * piece.pixels.width() + x as usize]
            })
        });
        let near =
            |one: Pixel, other: Pixel| one.iter().zip(other).all(|(one, other)| one.abs_diff(other) < 40);
        match pixels.find(|pixel| pixel[3] != 0) {
            Some(pixel) => {
                COLORS.iter().find(|(_, color)| near(*color, pixel)).map_or('?', |(letter, _)| *letter)
            }
            None => snapshot.rows[row].row.cell(column).char().filter(char::is_ascii).unwrap_or('.'),
        }
    };
    let row = |row| (0..snapshot.size.columns).map(|column| letter(row, column)).collect::<String>();
    let rows: Vec<_> =
        (0..snapshot.size.rows).map(|index| row(index).trim_end_matches('.').to_owned()).collect();
    rows.join("|").trim_end_matches('|').to_owned()
}

/// The view after `output`.
fn shown(output: &str) -> String {
    view(&terminal(output))
}

/// Feeds more, and gives the view.
fn then(terminal: &mut Terminal, output: &str) -> String {
    terminal.feed(output.as_bytes());
    view(terminal)
}

/// What `output` is answered with.
fn answers(terminal: &mut Terminal, output: &str) -> String {
    terminal.take_replies();
    terminal.feed(output.as_bytes());
    String::from_utf8(terminal.take_replies()).unwrap()
}

fn base64(bytes: impl AsRef<[u8]>) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

/// Art as straight RGBA, with its width and height.
fn rgba(art: &str, cell: (usize, usize)) -> (Vec<u8>, usize, usize) {
    let color = |letter| COLORS.iter().find(|(other, _)| *other == letter).unwrap().1.repeat(cell.0);
    let rows: Vec<Vec<u8>> = art.split('|').map(|row| row.chars().flat_map(color).collect()).collect();
    (rows.iter().flat_map(|row| row.repeat(cell.1)).collect(), rows[0].len() / 4, rows.len() * cell.1)
}

fn png(art: &str, cell: (usize, usize)) -> Vec<u8> {
    let ((bytes, width, height), mut file) = (rgba(art, cell), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
    file
}

/// A kitty command with no data.
fn command(keys: &str) -> String {
    format!("\x1b_G{keys}\x1b\\")
}

/// A kitty command that carries `art`.
fn kitty(keys: &str, art: &str) -> String {
    let (bytes, width, height) = rgba(art, CELL);
    command(&format!("s={width},v={height},{keys};{}", base64(bytes)))
}

/// A sixel string that paints `art`.
fn sixel(parameters: &str, art: &str) -> String {
    let cell = |letter| match COLORS
        .iter()
        .find(|(other, _)| *other == letter)
        .unwrap()
        .1
        .map(|channel| channel / 255 * 100)
    {
        [_, _, _, 0] => "??".to_owned(),
        [red, green, blue, _] => format!("#1;2;{red};{green};{blue}!2~"),
    };
    let bands: Vec<String> = art.split('|').map(|row| row.chars().map(cell).collect()).collect();
    format!("\x1bP{parameters}q\"1;1;1;{}{}\x1b\\", bands.len() * CELL.1, bands.join("-"))
}

fn iterm(arguments: &str, file: &[u8]) -> String {
    format!("\x1b]1337;File=inline=1;{arguments}:{}\x07", base64(file))
}

/// `art` in each protocol.
fn in_each_protocol(art: &str) -> [String; 3] {
    [kitty("a=T", art), sixel("", art), iterm("", &png(art, CELL))]
}
