//! A display server with a sandbox, and quadrat's windows on it.

use std::fs::{self, File};
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::image::Image;
use super::process::{Running, finish, output_of, poll, wait_for};
use super::sandbox::{QUADRAT, Sandbox};
use super::server::{Button, Point, Server, Toplevel};
use super::sway::Sway;
use super::xvfb::Xvfb;

/// The grid of the windows that [`Desktop::open`] makes.
pub const COLUMNS: i32 = 80;
pub const ROWS: i32 = 24;

/// Runs `test` on X11, then on Wayland.
pub fn on_both_displays(test: impl Fn(&mut Desktop)) {
    for start in [Desktop::x11, Desktop::wayland] {
        let mut desktop = start();
        eprintln!("on {}", if desktop.is_wayland() { "Wayland" } else { "X11" });
        test(&mut desktop);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Clipboard,
    Primary,
}

enum Display {
    X11(Box<Xvfb>),
    Wayland(Box<Sway>),
}

/// A private display server. It is also a [`Sandbox`], whose commands connect to that server.
pub struct Desktop {
    display: Display,
    sandbox: Sandbox,
}

/// A quadrat process and its first window.
pub struct Window {
    pub process: Running,
    /// As it was when it opened, at the screen's origin.
    pub toplevel: Toplevel,
}

impl Window {
    /// In the display server's units. The grid must be [`COLUMNS`] by [`ROWS`].
    pub fn cell_size(&self) -> Point {
        (self.toplevel.size.0 / COLUMNS, self.toplevel.size.1 / ROWS)
    }

    /// The centre of a cell, counted from 0, while there is no tab bar.
    pub fn cell(&self, row: i32, column: i32) -> Point {
        let (width, height) = self.cell_size();
        (column * width + width / 2, row * height + height / 2)
    }

    /// The part of `image` that shows `count` cells.
    pub fn cells(&self, image: &Image, row: i32, column: i32, count: i32) -> Image {
        let (width, height) = self.cell_size();
        image.crop((column * width, row * height), (count * width, height))
    }
}

impl Desktop {
    /// Xvfb with no window manager.
    pub fn x11() -> Self {
        let mut sandbox = Sandbox::new();
        Self { display: Display::X11(Xvfb::start(&mut sandbox).into()), sandbox }
    }

    /// Xvfb with openbox, which fullscreen needs.
    pub fn x11_with_window_manager() -> Self {
        let mut sandbox = Sandbox::new();
        let mut xvfb = Xvfb::start(&mut sandbox);
        xvfb.start_window_manager(&sandbox);
        Self { display: Display::X11(xvfb.into()), sandbox }
    }

    /// Headless sway, where windows float.
    pub fn wayland() -> Self {
        let mut sandbox = Sandbox::new();
        Self { display: Display::Wayland(Sway::start(&mut sandbox).into()), sandbox }
    }

    pub fn is_wayland(&self) -> bool {
        matches!(self.display, Display::Wayland(_))
    }

    pub fn xvfb(&self) -> &Xvfb {
        let Display::X11(xvfb) = &self.display else { panic!("this is not X11") };
        xvfb
    }

    pub fn sway(&self) -> &Sway {
        let Display::Wayland(sway) = &self.display else { panic!("this is not Wayland") };
        sway
    }

    pub fn server(&self) -> &dyn Server {
        match &self.display {
            Display::X11(xvfb) => &**xvfb,
            Display::Wayland(sway) => &**sway,
        }
    }

    pub fn kill_server(&mut self) {
        match &mut self.display {
            Display::X11(xvfb) => xvfb.kill(),
            Display::Wayland(sway) => sway.kill(),
        }
    }

    /// quadrat with a known grid, no padding and a steady cursor. Later `-o` flags win over these.
    pub fn quadrat(&self) -> Command {
        let mut command = self.command(QUADRAT);
        let grid = [format!("window.columns={COLUMNS}"), format!("window.rows={ROWS}")];
        for setting in grid.iter().map(String::as_str).chain(["window.padding=0", "cursor.blink=false"]) {
            command.args(["-o", setting]);
        }
        command
    }

    /// Runs [`Self::quadrat`] with `arguments`, and waits until its window has the keyboard.
    #[track_caller]
    pub fn open(&self, arguments: &[&str]) -> Window {
        self.open_command(self.quadrat().args(arguments))
    }

    /// Opens a window that runs `script` in `sh`.
    #[track_caller]
    pub fn shell(&self, script: &str) -> Window {
        self.open(&["-e", "sh", "-c", script])
    }

    /// Opens a window whose program prints `output` (a `printf` format), then copies every byte of its
    /// input to the file `input`. Returns once the terminal has parsed `output`.
    #[track_caller]
    pub fn open_recorder(&self, arguments: &[&str], output: &str) -> Window {
        let _ = fs::remove_file(self.path("input"));
        let script = r#"stty raw -echo; printf "$0\033[5n"; head -c 4 >/dev/null; exec cat >input"#;
        let window = self.open(&[arguments, &["-e", "sh", "-c", script, output]].concat());
        self.wait_for_file("input", |_| true);
        window
    }

    /// Runs `command`, whose errors go to the file `stderr`, and waits until its window has the keyboard.
    #[track_caller]
    pub fn open_command(&self, command: &mut Command) -> Window {
        let mut process = Running::spawn(command.stderr(File::create(self.path("stderr")).unwrap()));
        let mut toplevel = wait_for("a window", || {
            assert!(process.is_running(), "{command:?} ended: {}", self.read("stderr"));
            self.toplevels().into_iter().find(|toplevel| toplevel.pid == process.id())
        });
        // Newer versions of sway centre a new window whatever the rules say.
        if self.is_wayland() && std::mem::take(&mut toplevel.origin) != (0, 0) {
            self.sway().message(&[&format!("[con_id={}] move position 0 0", toplevel.id)]);
        }
        self.server().focus(toplevel.id);
        Window { process, toplevel }
    }

    /// The visible windows, oldest first.
    pub fn toplevels(&self) -> Vec<Toplevel> {
        self.server().toplevels()
    }

    /// Types `text` on a US keyboard; a newline is the Enter key.
    pub fn type_text(&self, text: &str) {
        self.server().type_text(text);
    }

    /// Taps chords that are parted by spaces, with X keysym names: `ctrl+shift+c Return Page_Up`.
    pub fn keys(&self, chords: &str) {
        self.server().tap_chords(&chords.split_whitespace().collect::<Vec<_>>());
    }

    /// Runs `action` with a key such as `ctrl` held down.
    pub fn holding(&self, key: &str, action: impl FnOnce()) {
        self.server().set_key(key, true);
        action();
        self.server().set_key(key, false);
    }

    pub fn move_pointer(&self, to: Point) {
        self.server().move_pointer(to);
    }

    pub fn click(&self, button: Button, at: Point) {
        self.move_pointer(at);
        self.server().set_button(button, true);
        self.server().set_button(button, false);
    }

    /// Drags with the left button.
    pub fn drag(&self, from: Point, to: Point) {
        self.move_pointer(from);
        self.server().set_button(Button::Left, true);
        self.move_pointer(to);
        self.server().set_button(Button::Left, false);
    }

    /// Turns the wheel over `at`; positive is up.
    pub fn wheel(&self, at: Point, notches: i32) {
        self.move_pointer(at);
        self.server().turn_wheel(notches);
    }

    /// The screen from its origin to the far corner of the farthest window.
    pub fn screenshot(&self) -> Image {
        let size = self.toplevels().iter().fold((1, 1), |(right, bottom), Toplevel { origin, size, .. }| {
            (right.max(origin.0 + size.0), bottom.max(origin.1 + size.1))
        });
        let (width, height) = super::server::SCREEN;
        self.server().capture((0, 0), (size.0.min(width), size.1.min(height)))
    }

    /// Returns the first screenshot that satisfies `condition`. On failure, saves the last one.
    ///
    /// With `QUADRAT_SCREENSHOTS=1` it saves those that pass too, under `target/tmp/screenshots`.
    #[track_caller]
    pub fn wait_for_pixels(&self, what: &str, condition: impl Fn(&Image) -> bool) -> Image {
        let Some(image) = poll(|| Some(self.screenshot()).filter(&condition)) else {
            let path = self.save(&self.screenshot(), what);
            panic!("gave up waiting for {what}; see {}\n{}", path.display(), self.read("stderr"));
        };
        if std::env::var_os("QUADRAT_SCREENSHOTS").is_some() {
            self.save(&image, what);
        }
        image
    }

    fn save(&self, image: &Image, what: &str) -> PathBuf {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screenshots");
        fs::create_dir_all(&folder).unwrap();
        let display = if self.is_wayland() { "wayland" } else { "x11" };
        let path =
            folder.join(format!("{display}-{}.png", what.replace(|c: char| !c.is_alphanumeric(), "-")));
        image.save(&path);
        path
    }

    /// Offers `text` through xclip or wl-copy, for as long as the returned process lives.
    #[must_use]
    pub fn offer(&self, selection: Selection, text: &str) -> Running {
        let mut command = self.clipboard_tool(selection, ["wl-copy", "--foreground"], "-quiet");
        command.stdin(File::open(self.write("offered", text)).unwrap());
        let owner = Running::spawn(command.stdout(Stdio::null()).stderr(Stdio::null()));
        self.expect_selection(selection, text);
        owner
    }

    /// What xclip or wl-paste reads; empty if nothing is on offer.
    pub fn selection(&self, selection: Selection) -> String {
        let output = finish(&mut self.clipboard_tool(selection, ["wl-paste", "--no-newline"], "-out"));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// Waits until `selection` holds `expected`.
    #[track_caller]
    pub fn expect_selection(&self, selection: Selection, expected: &str) {
        if poll(|| (self.selection(selection) == expected).then_some(())).is_none() {
            assert_eq!(self.selection(selection), expected, "in {selection:?}");
        }
    }

    fn clipboard_tool(&self, selection: Selection, [wayland, flag]: [&str; 2], xclip_flag: &str) -> Command {
        let primary = selection == Selection::Primary;
        let mut command = self.command(if self.is_wayland() { wayland } else { "xclip" });
        if self.is_wayland() {
            command.args([flag, "--type", "text/plain;charset=utf-8"]).args(primary.then_some("--primary"));
        } else {
            command.args([xclip_flag, "-selection", if primary { "primary" } else { "clipboard" }]);
        }
        command
    }

    /// Runs a tool in the sandbox to its end, and returns what it printed.
    #[track_caller]
    pub fn run(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        output_of(self.command(program).args(arguments))
    }
}

impl Deref for Desktop {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

impl DerefMut for Desktop {
    fn deref_mut(&mut self) -> &mut Sandbox {
        &mut self.sandbox
    }
}
