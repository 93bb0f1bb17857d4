//! A workspace with real children and a clock that only the test moves.
//!
//! Each pane runs a program that records its input. The test prints by writing to that program's terminal.

use std::fs::OpenOptions;
use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use quadrat::config::{Config, Source};
use quadrat::input::{Chord, Key, KeyEvent, KeyState, Modifiers, MouseButton};
use quadrat::pty::Session;
use quadrat::render::{Cursor, Highlight, Label, Look, Preedit, Rect, Rgba, Shape};
use quadrat::ui::{Clipboard, Geometry, Input, Launch, Request, Wheel, Workspace};

use crate::support::{Sandbox, wait_for, wait_until};

pub const CELL: (i32, i32) = (10, 20);
/// Ends what [`Rig::input`] reads.
const SENTINEL: char = '\u{fff0}';

/// A pane, as a scene has it.
#[derive(Debug)]
pub struct Shown {
    pub id: u64,
    pub area: Rect,
    pub grid: Rect,
    pub rows: Vec<String>,
    pub highlights: Vec<Highlight>,
    /// The text under each highlight.
    pub highlighted: Vec<(Look, String)>,
    pub cursor: Cursor,
    pub preedit: Option<Preedit>,
    pub scroll_offset: i32,
    pub dim: f32,
}

#[derive(Debug, Default)]
pub struct Frame {
    pub panes: Vec<Shown>,
    pub labels: Vec<Label>,
    pub rects: Vec<(Rect, Rgba)>,
    pub zoom: f32,
    pub blink_on: bool,
    pub show_atlas: bool,
}

pub struct Rig {
    pub workspace: Workspace,
    pub now: Instant,
    pub frame: Frame,
    pub sandbox: Sandbox,
    requests: Vec<Request>,
}

pub fn config(sandbox: &Sandbox, toml: &str) -> Arc<Config> {
    let recorder = format!("stty raw -echo; exec cat >{}/input-$$", sandbox.path("").display());
    let base = format!(
        "window = {{ columns = 40, rows = 10, padding = 0 }}\n\
         shell = {{ program = 'sh', args = ['-c', '{recorder}'], working_directory = '.' }}"
    );
    sandbox.write("base.toml", base);
    let file = sandbox.write("test.toml", format!("include = ['base.toml']\n{toml}"));
    let loaded = Source { file: Some(file), overrides: Vec::new() }.load();
    assert_eq!(loaded.problems, []);
    Arc::new(loaded.config)
}

impl Rig {
    /// One pane of 40 by 10 cells, with no padding.
    pub fn new() -> Self {
        Self::with("")
    }

    pub fn with(toml: &str) -> Self {
        let rig = Self::launch(toml, Launch::default());
        rig.recorder();
        rig
    }

    pub fn launch(toml: &str, launch: Launch) -> Self {
        let sandbox = Sandbox::new();
        let workspace = Workspace::new(config(&sandbox, toml), launch, Arc::new(|| {})).unwrap();
        let (width, height) = workspace.window_size(CELL.0 as u32, CELL.1 as u32, 1.0);
        let (frame, requests) = (Frame::default(), Vec::new());
        let mut rig = Self { workspace, now: Instant::now(), frame, sandbox, requests };
        rig.resize(width as i32, height as i32);
        rig
    }

    pub fn resize(&mut self, width: i32, height: i32) {
        let [width, height, cell_width, cell_height] = [width, height, CELL.0, CELL.1].map(i32::unsigned_abs);
        self.workspace.set_geometry(Geometry { width, height, cell_width, cell_height, scale: 1.0 });
        self.turn();
    }

    pub fn session(&self) -> &Session {
        self.workspace.session().unwrap()
    }

    /// The process id of the current pane's recorder, once that is ready.
    pub fn recorder(&self) -> u32 {
        wait_for("the recorder", || self.session().foreground().filter(|process| process.name == "cat")).id
    }

    /// Does what a window's owner does after each event, drawing only when it is told to.
    pub fn turn(&mut self) {
        loop {
            self.workspace.update(self.now);
            if self.workspace.needs_redraw() {
                self.draw();
            }
            self.requests.extend(std::iter::from_fn(|| self.workspace.next_request()));
            if self.workspace.deadline().is_none_or(|deadline| deadline > self.now) {
                return;
            }
        }
    }

    fn draw(&mut self) {
        let scene =
            self.workspace.scene(self.now, &mut |text, _| text.chars().count() as f32 * CELL.0 as f32);
        let (zoom, blink_on, show_atlas) = (scene.zoom, scene.blink_on, scene.show_atlas);
        self.frame = Frame { zoom, blink_on, show_atlas, ..Frame::default() };
        for pane in scene.panes {
            let text_under = |highlight: &Highlight| {
                let mut text = String::new();
                pane.snapshot.rows[highlight.row].row.push_text(highlight.columns.clone(), &mut text);
                (highlight.look, text)
            };
            self.frame.panes.push(Shown {
                id: pane.id,
                area: pane.area,
                grid: pane.grid,
                rows: pane.snapshot.rows.iter().map(|shown| shown.row.text()).collect(),
                highlighted: pane.highlights.iter().map(text_under).collect(),
                highlights: pane.highlights,
                cursor: pane.cursor,
                preedit: pane.preedit,
                scroll_offset: pane.scroll_offset,
                dim: pane.dim,
            });
        }
        for shape in scene.shapes {
            match shape {
                Shape::Label(label) => self.frame.labels.push(label),
                Shape::Rect { area, color, .. } => self.frame.rects.push((area, color)),
            }
        }
    }

    pub fn pass(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        self.turn();
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, condition: impl Fn(&Self) -> bool) {
        wait_until(what, || {
            self.pass(100);
            condition(self)
        });
    }

    /// Writes to the terminal of the recorder `process`, with LF as CR LF.
    pub fn print_from(&self, process: u32, text: &str) {
        let mut terminal = OpenOptions::new().write(true).open(format!("/proc/{process}/fd/2")).unwrap();
        terminal.write_all(text.replace('\n', "\r\n").as_bytes()).unwrap();
    }

    /// Prints in the current pane, and returns once the workspace has seen it.
    pub fn print(&mut self, text: &str) {
        // The second mark is read only after the wake-up for the first.
        for (text, host) in [(text, "first"), ("", "second")] {
            self.print_from(self.recorder(), &format!("{text}\x1b]7;file://{host}/\x07"));
            let reported = || self.session().lock().working_directory().map(|(host, _)| host.to_owned());
            wait_until("the output", || reported().as_deref() == Some(host));
        }
        self.turn();
    }

    pub fn print_lines(&mut self, count: usize) {
        self.print(&(0..count).map(|number| format!("line {number}\n")).collect::<String>());
    }

    /// What the current pane's program has read since the last call.
    pub fn input(&mut self) -> String {
        let file = format!("input-{}", self.recorder());
        let before = self.sandbox.read(&file).matches(SENTINEL).count();
        self.session().write(SENTINEL.to_string().as_bytes());
        let all = self.sandbox.wait_for_file(&file, |text| text.matches(SENTINEL).count() > before);
        all.split(SENTINEL).nth(before).unwrap().into()
    }

    pub fn send(&mut self, input: Input) {
        self.workspace.handle(input, self.now);
        self.turn();
    }

    pub fn run(&mut self, action: &str) {
        self.workspace.run(&action.parse().unwrap());
        self.turn();
    }

    fn tap(&mut self, press: KeyEvent) {
        self.send(Input::Key(press.clone()));
        self.send(Input::Key(KeyEvent { state: KeyState::Release, text: None, ..press }));
    }

    /// Taps chords that are parted by spaces, such as `ctrl+shift+c enter`.
    pub fn keys(&mut self, chords: &str) {
        chords.split(' ').for_each(|chord| self.tap(chord.parse::<Chord>().unwrap().press()));
    }

    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            let press = Chord { key: Key::Char(character), modifiers: Modifiers::empty() }.press();
            self.tap(KeyEvent { key: Key::Char(character), text: Some(character.into()), ..press });
        }
    }

    pub fn hold(&mut self, modifiers: Modifiers) {
        self.send(Input::Modifiers(modifiers));
    }

    /// A point in the left half of a cell of the first pane.
    pub fn cell(&self, row: i32, column: i32) -> (i32, i32) {
        let grid = self.pane().grid;
        (grid.x + column * CELL.0 + 2, grid.y + row * CELL.1 + CELL.1 / 2)
    }

    pub fn point(&mut self, (x, y): (i32, i32)) {
        self.send(Input::PointerMoved { x: x as f32, y: y as f32 });
    }

    pub fn button(&mut self, button: MouseButton, pressed: bool) {
        self.send(Input::Button { button, pressed });
    }

    /// Clicks `times` in a row, long after any other click.
    pub fn click_with(&mut self, button: MouseButton, at: (i32, i32), times: usize) {
        self.pass(500);
        self.point(at);
        for _ in 0..times {
            self.button(button, true);
            self.button(button, false);
        }
    }

    pub fn click(&mut self, at: (i32, i32)) {
        self.click_with(MouseButton::Left, at, 1);
    }

    pub fn drag(&mut self, from: (i32, i32), to: (i32, i32)) {
        self.pass(500);
        self.point(from);
        self.button(MouseButton::Left, true);
        self.point(to);
        self.button(MouseButton::Left, false);
    }

    pub fn wheel(&mut self, notches: f32) {
        self.send(Input::Wheel(Wheel::Lines { x: 0.0, y: notches }));
    }

    pub fn pane(&self) -> &Shown {
        &self.frame.panes[0]
    }

    pub fn top_row(&self) -> &str {
        &self.pane().rows[0]
    }

    pub fn highlighted(&self) -> Vec<&str> {
        self.pane().highlighted.iter().map(|(_, text)| text.as_str()).collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.frame.labels.iter().any(|label| label.text.contains(text))
    }

    /// A point on the last label that holds `text`.
    #[track_caller]
    pub fn label(&self, text: &str) -> (i32, i32) {
        let label = self.frame.labels.iter().rfind(|label| label.text.contains(text));
        let label = label.unwrap_or_else(|| panic!("no {text:?} among {:#?}", self.frame.labels));
        (label.x + CELL.0 / 2, label.y + CELL.1 / 2)
    }

    /// Takes the requests so far that `wanted` makes something of.
    pub fn take<T>(&mut self, wanted: impl Fn(&Request) -> Option<T>) -> Vec<T> {
        let taken = self.requests.extract_if(.., |request| wanted(request).is_some());
        taken.filter_map(|request| wanted(&request)).collect()
    }

    pub fn has_asked(&self, request: &Request) -> bool {
        self.requests.contains(request)
    }

    /// The last text that was put on `clipboard` since the last call.
    pub fn copied(&mut self, clipboard: Clipboard) -> Option<String> {
        let mut texts = self.take(|request| match request {
            Request::Copy(to, text) if *to == clipboard => Some(text.clone()),
            _ => None,
        });
        texts.pop()
    }

    /// What the copy action gives.
    pub fn copy(&mut self) -> Option<String> {
        self.run("copy");
        self.copied(Clipboard::Clipboard)
    }

    pub fn opened(&mut self) -> Vec<String> {
        self.take(|request| if let Request::Open(target) = request { Some(target.clone()) } else { None })
    }

    pub fn notifications(&mut self) -> Vec<(String, String)> {
        self.take(|request| match request {
            Request::Notify { title, body } => Some((title.clone(), body.clone())),
            _ => None,
        })
    }
}
