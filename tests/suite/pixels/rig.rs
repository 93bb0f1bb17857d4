//! A terminal drawn by the real renderer on real GL, with every draw call counted as it reaches the driver.

use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use quadrat::config::{Appearance, Config};
use quadrat::font::Fonts;
use quadrat::grid::{Rgb, Size};
use quadrat::render::{Api, Headless, Offscreen, Picture, Rect, Scene, Stats};
use quadrat::term::{Options, Palette, Snapshot, Terminal};

pub const PADDING: i32 = 6;
pub const BLACK: Pixel = [0, 0, 0, 255];
pub const WHITE: Pixel = [255; 4];
pub const RED: Pixel = [255, 0, 0, 255];
pub const GREEN: Pixel = [0, 255, 0, 255];
pub const BLUE: Pixel = [0, 0, 255, 255];

pub type Pixel = [u8; 4];

/// Runs `test` on OpenGL 3.3, then on OpenGL ES 3.0.
pub fn on_both(test: impl Fn(Api)) {
    for api in [Api::Gl, Api::Gles] {
        println!("on {api:?}");
        test(api);
    }
}

thread_local!(static DRAW_CALLS: Cell<u32> = const { Cell::new(0) });

type DrawArraysInstanced = unsafe extern "system" fn(u32, i32, i32, i32);
type GetString = unsafe extern "system" fn(u32, u32) -> *const u8;

/// EGL's addresses are the same for every context.
static REAL_DRAW: OnceLock<DrawArraysInstanced> = OnceLock::new();
static REAL_GET_STRING: OnceLock<GetString> = OnceLock::new();

unsafe extern "system" fn counted_draw(mode: u32, first: i32, vertices: i32, instances: i32) {
    DRAW_CALLS.set(DRAW_CALLS.get() + 1);
    // SAFETY: the caller's own call, passed on.
    unsafe { REAL_DRAW.get().unwrap()(mode, first, vertices, instances) }
}

unsafe extern "system" fn without_dual_source(name: u32, index: u32) -> *const u8 {
    // SAFETY: the caller's own call, passed on. GL answers with a C string.
    let text = unsafe { CStr::from_ptr(REAL_GET_STRING.get().unwrap()(name, index).cast()) };
    if text == c"GL_EXT_blend_func_extended" { c"GL_none" } else { text }.as_ptr().cast()
}

/// A context on which the one way to draw is counted. The others are left unloaded, so using one panics.
pub fn context(api: Api, dual_source: bool) -> (glow::Context, Headless) {
    let headless = Headless::new(&[api]).unwrap();
    let load = |name: &CStr| {
        let address = headless.function(name);
        match name.to_str().unwrap() {
            "glDrawArraysInstanced" => {
                // SAFETY: this is the function's type in the specification.
                REAL_DRAW.get_or_init(|| unsafe {
                    std::mem::transmute::<*const c_void, DrawArraysInstanced>(address)
                });
                counted_draw as *const c_void
            }
            "glGetStringi" if !dual_source => {
                // SAFETY: as above.
                REAL_GET_STRING
                    .get_or_init(|| unsafe { std::mem::transmute::<*const c_void, GetString>(address) });
                without_dual_source as *const c_void
            }
            other if other.contains("Draw") || other.contains("Blit") => std::ptr::null(),
            _ => address,
        }
    };
    // SAFETY: the context is current, and each address has its name's type.
    let gl = unsafe { glow::Context::from_loader_function_cstr(load) };
    assert_eq!(glow::HasContext::version(&gl).is_embedded, api == Api::Gles);
    (gl, headless)
}

/// White on black, with the cursor hidden.
pub struct Rig {
    pub api: Api,
    pub config: Config,
    pub fonts: Fonts,
    pub terminal: Terminal,
    pub snapshot: Snapshot,
    pub offscreen: Offscreen,
}

impl Rig {
    pub fn new(api: Api, columns: usize, rows: usize) -> Self {
        Self::with(api, columns, rows, |_| {})
    }

    pub fn with(api: Api, columns: usize, rows: usize, configure: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config::default();
        config.font.subpixel = quadrat::config::Subpixel::None;
        configure(&mut config);
        let fonts = Fonts::new(&config.font, 1.0);
        assert_eq!(fonts.problems(), [""; 0]);
        let palette = Palette { foreground: Rgb::from_hex(0xffffff), ..Palette::default() };
        let options = Options { palette, ..config.terminal_options(Appearance::Dark) };
        let (gl, headless) = context(api, true);
        let offscreen = Offscreen::on(gl, headless, &config).unwrap();
        let terminal = Terminal::new(Size::new(columns, rows), options);
        let mut rig = Self { api, config, fonts, terminal, snapshot: Snapshot::default(), offscreen };
        let (width, height) = rig.cell();
        rig.terminal.set_cell_size(width as _, height as _);
        rig.feed("\x1b[?25l");
        rig
    }

    pub fn feed(&mut self, output: &str) -> &mut Self {
        self.terminal.feed(output.as_bytes());
        self.terminal.capture(&mut self.snapshot);
        self
    }

    /// The screen with nothing but `output` on it.
    pub fn show(&mut self, output: &str) -> Picture {
        self.feed("\x1b[m\x1b[H\x1b[2J").feed(output).draw()
    }

    pub fn draw(&mut self) -> Picture {
        self.draw_with(|_| {})
    }

    /// Repaints what changed, and checks that it took one draw call.
    pub fn draw_with(&mut self, edit: impl FnOnce(&mut Scene)) -> Picture {
        let mut scene = Scene::around(&self.snapshot, &self.fonts, PADDING as u32);
        edit(&mut scene);
        render(&mut self.offscreen, &scene, &mut self.fonts)
    }

    /// Paints the whole scene with a renderer that has drawn nothing before.
    pub fn draw_afresh(&mut self, edit: impl FnOnce(&mut Scene)) -> Picture {
        let (gl, headless) = context(self.api, true);
        let used = std::mem::replace(&mut self.offscreen, Offscreen::on(gl, headless, &self.config).unwrap());
        let picture = self.draw_with(edit);
        self.offscreen = used;
        picture
    }

    pub fn stats(&mut self) -> Stats {
        self.offscreen.renderer().stats()
    }

    pub fn cell(&self) -> (i32, i32) {
        (self.fonts.metrics().cell_width as i32, self.fonts.metrics().cell_height as i32)
    }

    pub fn cells(&self, columns: Range<i32>, rows: Range<i32>) -> Rect {
        let (width, height) = self.cell();
        Rect::from_edges(columns.start * width, rows.start * height, columns.end * width, rows.end * height)
            .offset(PADDING, PADDING)
    }
}

/// Draws and reads back, checking for exactly one draw call if anything was painted, and none otherwise.
pub fn render(offscreen: &mut Offscreen, scene: &Scene, fonts: &mut Fonts) -> Picture {
    DRAW_CALLS.set(0);
    let painted = offscreen.draw(scene, fonts).unwrap();
    assert_eq!(DRAW_CALLS.get(), u32::from(!painted.is_empty()));
    offscreen.picture().unwrap()
}

/// Ways to look at a picture.
pub trait Inspect {
    fn at(&self, x: i32, y: i32) -> Pixel;
    fn whole(&self) -> Rect;

    fn pixels(&self, area: Rect) -> Vec<Pixel> {
        points(area).map(|(x, y)| self.at(x, y)).collect()
    }

    fn count(&self, area: Rect, color: Pixel) -> usize {
        self.pixels(area).into_iter().filter(|pixel| *pixel == color).count()
    }

    fn is_all(&self, area: Rect, color: Pixel) -> bool {
        !area.is_empty() && self.pixels(area).into_iter().all(|pixel| pixel == color)
    }

    /// The smallest rectangle around the pixels that pass `test`.
    fn bounds(&self, test: impl Fn(Pixel) -> bool) -> Rect {
        let passing = points(self.whole()).filter(|&(x, y)| test(self.at(x, y)));
        passing.map(|(x, y)| Rect::new(x, y, 1, 1)).fold(Rect::default(), Rect::union)
    }

    /// Around what is not black.
    fn ink(&self) -> Rect {
        self.bounds(|pixel| pixel != BLACK)
    }

    /// The sum of the green channel, in whole pixels.
    fn weight(&self) -> f64 {
        self.pixels(self.whole()).iter().map(|pixel| f64::from(pixel[1]) / 255.0).sum()
    }
}

impl Inspect for Picture {
    fn at(&self, x: i32, y: i32) -> Pixel {
        self.pixel(x as u32, y as u32)
    }

    fn whole(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }
}

pub fn points(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| (x, y)))
}

pub fn is_near(one: Pixel, other: Pixel, tolerance: u8) -> bool {
    one.iter().zip(other).all(|(one, other)| one.abs_diff(other) <= tolerance)
}

/// Keeps a picture in `target/tmp/screenshots`, to be looked at.
pub fn save(picture: &Picture, name: &str) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screenshots");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join(format!("pixels-{name}.png")), picture.to_png().unwrap()).unwrap();
}

#[track_caller]
pub fn assert_same(actual: &Picture, expected: &Picture, name: &str) {
    if actual != expected {
        save(actual, &format!("{name}-actual"));
        save(expected, &format!("{name}-expected"));
        let first = points(actual.whole()).find(|&(x, y)| actual.at(x, y) != expected.at(x, y));
        panic!("{name}: the pictures differ, first at {first:?}; both are in target/tmp/screenshots");
    }
}
