//! The frames that cost most, from the grid to finished pixels, with real fonts and GL but no window.
//!
//! Each is drawn at 120 by 40 cells, and at 426 by 120, which fills a 4K display with ten times as many.

mod timing;

use std::time::Duration;

use quadrat::config::Config;
use quadrat::font::Fonts;
use quadrat::grid::Size;
use quadrat::render::{Offscreen, Scene};
use quadrat::term::{Options, Snapshot, Terminal};
use timing::{median, report, time};

const SIZES: [Size; 2] = [Size { columns: 120, rows: 40 }, Size { columns: 426, rows: 120 }];
/// Of what can be done only once in a window, and of what can be repeated.
const WINDOWS: usize = 5;
const FRAMES: usize = 41;

struct Window {
    offscreen: Offscreen,
    fonts: Fonts,
    terminal: Terminal,
    snapshot: Snapshot,
    zoom: f32,
    /// Counts what has been made up, so that no two words are alike.
    serial: u32,
}

impl Window {
    /// One that has already compiled its shaders and shown a screen of source code.
    fn open(size: Size) -> Self {
        let config = Config::default();
        let mut window = Self {
            offscreen: Offscreen::new(&config).expect("GL starts"),
            fonts: Fonts::new(&config.font, 1.0),
            terminal: Terminal::new(size, Options::default()),
            snapshot: Snapshot::default(),
            zoom: 1.0,
            serial: 0,
        };
        window.print(size.rows, code);
        window
    }

    /// Scrolls by `rows` lines, each filled with the `word`s of new numbers, and times the frame.
    fn print(&mut self, rows: usize, word: fn(u32) -> String) -> Duration {
        let last_row = self.terminal.size().rows - 1;
        for _ in 0..rows {
            self.terminal.feed(format!("\x1b[{}H\n\x1b[?7l", last_row + 1).as_bytes());
            while self.terminal.cursor().column + 1 < self.terminal.size().columns {
                self.serial += 1;
                self.terminal.feed(word(self.serial).as_bytes());
            }
        }
        self.frame()
    }

    fn frame(&mut self) -> Duration {
        time(|| {
            self.terminal.capture(&mut self.snapshot);
            let scene = Scene { zoom: self.zoom, ..Scene::around(&self.snapshot, &self.fonts, 0) };
            let painted = self.offscreen.draw(&scene, &mut self.fonts).expect("GL draws");
            assert!(!painted.is_empty(), "nothing had changed");
        })
    }

    /// The first frame of a glide, a later one, and the sharp one at the new size.
    fn zoom(&mut self) -> [Duration; 3] {
        let mut glide = |step: usize| {
            self.zoom = 1.01 + step as f32 / 100.0;
            self.frame()
        };
        let (first, later) = (glide(0), median(9, |step| glide(step + 1)));
        self.zoom = 1.0;
        let resizing = time(|| self.fonts.set_size(Config::default().font.size * 1.1, 1.0));
        [first, later, resizing + self.frame()]
    }
}

fn main() {
    println!("A frame at 120x40, and at 426x120");
    let mut windows = SIZES.map(Window::open);
    let mut repeated = |name, frame: fn(&mut Window, usize) -> Duration| {
        report(name, windows.each_mut().map(|window| median(FRAMES, |round| frame(window, round))));
    };
    repeated("ligatures, scrolled a line", |window, _| window.print(1, code));
    repeated("ligatures, scrolled a screen", |window, _| window.print(window.terminal.size().rows, code));
    repeated("one cell", |window, round| {
        window.terminal.feed(format!("\x1b[H{}", round % 10).as_bytes());
        window.frame()
    });

    let once = |frame: &dyn Fn(&mut Window) -> Duration| {
        SIZES.map(|size| median(WINDOWS, |_| frame(&mut Window::open(size))))
    };
    let screen_of = |word| move |window: &mut Window| window.print(window.terminal.size().rows, word);
    report("a screen of CJK, every character unseen", once(&screen_of(ideograph)));
    report("a screen of emoji, 80 of them unseen", once(&screen_of(emoji)));
    for (index, name) in ["zoom, the first frame", "zoom, gliding", "zoom, sharp again"].iter().enumerate() {
        report(name, once(&|window| window.zoom()[index]));
    }
}

/// A new name, and an operator that the built-in font joins.
fn code(serial: u32) -> String {
    const OPERATORS: [&str; 9] = ["->", "=>", "!=", "::", "<=", "===", "|>", "&&", "..="];
    format!("{:x} {} ", serial.wrapping_mul(0x9e37_79b9) >> 8, OPERATORS[serial as usize % OPERATORS.len()])
}

fn ideograph(serial: u32) -> String {
    pick('一', 20_900, serial)
}

fn emoji(serial: u32) -> String {
    pick('😀', 80, serial)
}

fn pick(first: char, count: u32, serial: u32) -> String {
    char::from_u32(u32::from(first) + serial % count).into_iter().collect()
}
