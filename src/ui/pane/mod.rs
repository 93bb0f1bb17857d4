//! One pane: a program's session, the view of it, and the features that work on that view.

mod actions;
mod commands;
mod copy_mode;
mod frame;
mod hints;
mod keyboard;
mod links;
mod menu;
mod mouse;
mod program;
mod scroll;
mod search;
mod select;
mod timestamps;
mod view;

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use commands::Margin;
use copy_mode::CopyMode;
use cursor_icon::CursorIcon;
pub(super) use frame::Attention;
use hints::Hints;
use mouse::Mouse;
pub(super) use program::Started;
pub(super) use scroll::Steps;
use search::SearchBar;
use select::Selector;
use view::View;

use super::context::Context;
use super::event::{PaneId, Request};
use crate::grid::Size;
use crate::pty::Session;
use crate::render::Rect;
use crate::term::{Event, InputModes, Scroll, Terminal};

/// A pane that nobody sees is looked at no more often than this, however much it prints.
const HIDDEN_POLL: Duration = Duration::from_millis(100);
/// How often a growing count of matches is drawn. A frame for each turn would take longer than the search.
const SEARCH_PROGRESS: Duration = Duration::from_millis(50);
/// How long after output a pane is described again: a command starts a moment after its line is echoed.
const REDESCRIBE: Duration = Duration::from_millis(200);
const FLASH: Duration = Duration::from_millis(100);

/// What has the keyboard, unless the search bar has.
enum Mode {
    Program,
    Copy(CopyMode),
    Hints(Hints),
}

/// What happened in a pane since it was last polled.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct News {
    /// It may look different.
    pub changed: bool,
    /// Its name changed.
    pub renamed: bool,
    pub output: bool,
    pub bell: bool,
}

pub(super) struct Pane {
    pub id: PaneId,
    session: Session,
    view: View,
    mode: Mode,
    selector: Selector,
    search: Option<SearchBar>,
    mouse: Mouse,
    margin: Margin,
    timestamps: bool,
    /// What the terminal said when it was last polled, for use without its lock.
    title: String,
    modes: InputModes,
    pointer: Option<CursorIcon>,
    feeds: u64,
    epoch: u64,
    /// What to call the pane while it has no title, once that has been asked.
    description: Option<String>,
    redescribe_at: Option<Instant>,
    exit_status: Option<u8>,
    hold: bool,
    flash_until: Option<Instant>,
    /// When an animation or the end of a synchronized update changes the picture with no output.
    redraw_at: Option<Instant>,
    rests_until: Option<Instant>,
    _input: Option<File>,
}

impl Pane {
    pub fn start(
        Started { id, child, size, hold, input, tap }: Started,
        context: &Context,
    ) -> io::Result<Self> {
        let cell = (context.geometry.columns(1), context.geometry.rows(1));
        let mut terminal = Terminal::new(size, context.config.terminal_options(context.appearance));
        terminal.set_cell_size(cell.0 as usize, cell.1 as usize);
        Ok(Self {
            id,
            modes: terminal.input_modes(),
            session: Session::start(child, terminal, context.waker.clone(), tap)?,
            view: View { cell, grid: Rect::new(0, 0, cell.0, cell.1), ..View::default() },
            mode: Mode::Program,
            selector: Selector::default(),
            search: None,
            mouse: Mouse::default(),
            margin: Margin::default(),
            timestamps: false,
            title: String::new(),
            pointer: None,
            feeds: 0,
            epoch: 0,
            description: None,
            redescribe_at: None,
            exit_status: None,
            hold,
            flash_until: None,
            redraw_at: None,
            rests_until: None,
            _input: input,
        })
    }

    /// How many cells fit in `area`.
    pub fn size_in(area: Rect, context: &Context) -> Size {
        let (geometry, padding) = (&context.geometry, context.geometry.pixels(context.config.window.padding));
        let room = area.inset(padding, padding);
        let count = |length: i32, cell: i32| (length / cell).max(0) as usize;
        Size::new(count(room.width, geometry.columns(1)), count(room.height, geometry.rows(1)))
    }

    /// Gives the pane `area`, and its terminal the size that fits.
    pub fn place(&mut self, area: Rect, context: &Context) {
        let (geometry, padding) = (&context.geometry, context.geometry.pixels(context.config.window.padding));
        let gutter = if self.timestamps { geometry.columns(timestamps::COLUMNS) } else { 0 };
        let size = Self::size_in(Rect { width: area.width - gutter, ..area }, context);
        let grid = Rect::new(
            area.x + padding,
            area.y + padding,
            geometry.columns(size.columns),
            geometry.rows(size.rows),
        );
        let cell = (geometry.columns(1), geometry.rows(1));
        if (area, grid, cell) != (self.view.area, self.view.grid, self.view.cell) {
            (self.view.area, self.view.grid, self.view.cell, self.view.offset) = (area, grid, cell, 0);
            self.session.resize(size, cell.0 as u16, cell.1 as u16);
            if let Some(search) = &mut self.search {
                search.follow(&self.session.lock());
            }
        }
    }

    pub fn configure(&self, context: &Context) {
        self.session.lock().set_options(context.config.terminal_options(context.appearance));
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The title that the program has set, if any.
    pub fn title(&self) -> Option<&str> {
        Some(self.title.as_str()).filter(|title| !title.is_empty())
    }

    /// The title, or failing that what runs in the pane.
    pub fn name(&mut self, context: &Context) -> &str {
        if !self.title.is_empty() {
            return &self.title;
        }
        let describe =
            || program::describe(&self.session, &context.config).unwrap_or_else(|| "exited".into());
        self.description.get_or_insert_with(describe)
    }

    pub fn directory(&self) -> Option<PathBuf> {
        program::directory(&self.session)
    }

    /// The name of the program that closing the pane would interrupt.
    pub fn running_program(&self, context: &Context) -> Option<String> {
        program::running(&self.session, &context.config)
    }

    pub fn exit_status(&self) -> Option<u8> {
        self.exit_status
    }

    /// Whether the program has ended, and the pane should go with it.
    pub fn is_finished(&self) -> bool {
        self.exit_status.is_some() && !self.hold
    }

    /// Takes in what the program has done, and does what is due.
    pub fn poll(&mut self, visible: bool, context: &mut Context) -> News {
        let now = context.now;
        self.rests_until.take_if(|until| visible || *until <= now);
        let mut news = News::default();
        if self.rests_until.is_none() && self.session.take_wake() {
            news = self.take_news(context);
            self.rests_until = (!visible).then(|| now + HIDDEN_POLL);
        }
        for timer in [&mut self.flash_until, &mut self.redraw_at] {
            news.changed |= timer.take_if(|due| *due <= now).is_some();
        }
        if self.redescribe_at.take_if(|due| *due <= now).is_some() {
            let former = self.description.take();
            news.renamed |= former.as_deref() != Some(self.name(context));
        }
        if visible {
            news.changed |= self.continue_search(now) | self.continue_drag(context);
        }
        news
    }

    fn take_news(&mut self, context: &mut Context) -> News {
        // Read first, so that the events below include the program's last.
        self.exit_status = self.session.exit_code();
        if self.session.take_fault() {
            context.notice("The terminal hit an internal error and was reset");
        }
        let mut terminal = self.session.lock();
        if self.exit_status.is_some() {
            terminal.end_update();
        }
        let renamed = terminal.title() != self.title;
        terminal.title().clone_into(&mut self.title);
        (self.modes, self.pointer) = (terminal.input_modes(), terminal.pointer());
        if !self.title.is_empty() {
            self.description = None;
        } else if self.description.is_some() {
            self.redescribe_at.get_or_insert(context.now + REDESCRIBE);
        }
        if std::mem::replace(&mut self.epoch, terminal.epoch()) != self.epoch {
            self.mode = Mode::Program;
        }
        self.selector.follow(&terminal);
        if let Some(search) = &mut self.search {
            search.follow(&terminal);
        }
        let output = std::mem::replace(&mut self.feeds, terminal.feeds()) != self.feeds;
        let mut news = News { changed: true, renamed, output, bell: false };
        let settings = context.config.notifications.clone();
        for event in terminal.take_events() {
            match event {
                Event::Bell => {
                    news.bell = true;
                    self.flash_until = context.ring().then(|| context.now + FLASH).or(self.flash_until);
                }
                Event::Copy(clipboard, text) => context.request(Request::Copy(clipboard, text)),
                Event::Notice(message) => context.notice(message),
                Event::Notification { title, body } if settings.from_programs => context.notify(title, body),
                Event::CommandEnded { status, duration }
                    if !context.focused
                        && (f32::MIN_POSITIVE..=duration.as_secs_f32())
                            .contains(&settings.long_command_seconds) =>
                {
                    let (title, body) = commands::ending(&terminal, status, duration);
                    context.notify(title, body);
                }
                Event::Notification { .. } | Event::CommandEnded { .. } => {}
            }
        }
        news
    }

    /// Searches for one turn, if there is need. Returns whether that calls for a frame.
    fn continue_search(&mut self, now: Instant) -> bool {
        let Some(search) = self.search.as_mut().filter(|search| search.is_busy()) else { return false };
        let Some(found) = search.work(&self.session) else {
            self.redraw_at.get_or_insert(now + SEARCH_PROGRESS);
            return !search.is_busy();
        };
        self.scroll(Scroll::Reveal(found.start));
        if let Mode::Copy(copy_mode) = &mut self.mode {
            copy_mode.place(found.start, &mut self.session.lock(), &mut self.selector);
        }
        true
    }

    pub fn deadline(&self, visible: bool, now: Instant) -> Option<Instant> {
        let search = self.search.as_ref().is_some_and(SearchBar::is_busy).then_some(now);
        let for_show = [search, self.flash_until, self.redraw_at, self.mouse.deadline()];
        for_show.into_iter().filter(|_| visible).chain([self.rests_until, self.redescribe_at]).flatten().min()
    }

    fn scroll(&mut self, scroll: Scroll) {
        self.session.lock().scroll_view(scroll);
        self.view.offset = 0;
    }
}
