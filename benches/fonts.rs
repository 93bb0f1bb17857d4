//! Times loading fonts, shaping screens that were never seen before, and rasterizing.

use std::hint::black_box;
use std::time::Instant;

use quadrat::config;
use quadrat::font::{FontStyle, Fonts, Glyph, Mode};
use quadrat::grid::{Row, Size};
use quadrat::term::{Options, Terminal};

const COLUMNS: usize = 120;
const ROWS: usize = 40;

type LineMaker = fn(u64) -> String;

const WORKLOADS: [(&str, LineMaker); 5] = [
    ("log", log),
    ("source code", code),
    ("random ASCII", |seed| random(seed, '!', 94, COLUMNS)),
    ("CJK", |seed| random(seed, '一', 5000, COLUMNS / 2)),
    ("Cyrillic", |seed| random(seed, 'а', 32, COLUMNS)),
];

fn main() {
    for family in [None, Some("DejaVu Sans Mono")] {
        println!("{}", family.unwrap_or("built-in font"));
        let config = config::Font { family: family.map(Into::into), ..Default::default() };
        let mut fonts = time("load", 1, || Fonts::new(&config, 1.0));
        let ascii: String = ('!'..='~').flat_map(|character| [character, ' ']).collect();
        time("first glyph", 1, || draw(&mut fonts, "x", Mode::Grey));
        for mode in [Mode::Grey, Mode::Lcd, Mode::Sdf] {
            time(&format!("ASCII as {mode:?}"), 1, || draw(&mut fonts, &ascii, mode));
        }
        time("first fallback", 1, || draw(&mut fonts, "漢", Mode::Grey));
        time("2,400 unseen CJK", 1, || {
            draw(&mut fonts, &('倀'..).take(2400).collect::<String>(), Mode::Grey)
        });
        time("80 unseen emoji", 1, || draw(&mut fonts, &('😀'..).take(80).collect::<String>(), Mode::Grey));
        for (name, line) in WORKLOADS {
            for screens in [20, 200] {
                let rows: Vec<_> =
                    (0..screens * ROWS).map(|index| row(&line((screens * ROWS + index) as u64))).collect();
                let mut glyphs = Vec::new();
                time(&format!("a screen of {name}, of {screens}"), screens, || {
                    for row in &rows {
                        glyphs.clear();
                        fonts.shape_row(row, None, black_box(&mut glyphs));
                    }
                });
            }
        }
        time("change of size", 1, || {
            fonts.set_size(12.0, 1.0);
            draw(&mut fonts, &ascii, Mode::Grey);
        });
    }
}

fn time<T>(name: &str, count: usize, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    println!("  {name:<34}{:>9.3} ms", start.elapsed().as_secs_f64() * 1e3 / count as f64);
    result
}

fn draw(fonts: &mut Fonts, text: &str, mode: Mode) {
    let mut glyphs: Vec<Glyph> = Vec::new();
    fonts.shape_text(text, FontStyle::REGULAR, &mut glyphs);
    for glyph in glyphs {
        black_box(fonts.rasterize(glyph.key, mode));
    }
}

fn row(text: &str) -> Row {
    let mut terminal = Terminal::new(Size { columns: COLUMNS, rows: 4 }, Options::default());
    terminal.feed(text.as_bytes());
    terminal.grid().row(0).clone()
}

fn hash(seed: u64) -> u64 {
    let mixed = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 20
}

fn random(seed: u64, first: char, count: u64, length: usize) -> String {
    let pick = |index| char::from_u32(u32::from(first) + (hash(seed * 1000 + index as u64) % count) as u32);
    (0..length).filter_map(pick).collect()
}

fn log(seed: u64) -> String {
    let n = hash(seed);
    let stamp = format!("2027-01-{:02}T{:02}:{:02}:{:02}.{:03}Z", n % 28, n % 24, n % 59, n % 61, n % 997);
    format!(
        "{stamp} INFO [worker-{}] GET https://example.org/api/{n:x} status=200 took {}ms",
        n % 16,
        n % 900
    )
}

fn code(seed: u64) -> String {
    let [a, b, c] = [0, 1, 2].map(|part| random(seed * 3 + part, 'a', 26, 7));
    format!(
        "    fn {a}(&self) -> Option<{b}::Item> {{ (self.{c} != 0).then(|| {b}::{a}(&self.{c}[..])) }} // {c}"
    )
}
