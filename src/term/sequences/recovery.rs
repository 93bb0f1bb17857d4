//! Undoing what a command has left switched on, so that the next prompt is sane; and keeping that for a job
//! that is only stopped, until it runs again.
//!
//! Recovery only ever moves a mode back from a value that is neither its default nor the one that the shell had.

use std::collections::VecDeque;
use std::mem;
use std::ops::RangeInclusive;

use cursor_icon::CursorIcon;

use super::{Colors, Cursor, CursorStyle, KeyboardStack, Margins, Modes};
use crate::grid::{Grid, Pen, Point, Size};
use crate::term::{MouseEncoding, MouseTracking, Screen, Terminal, resize};

/// The modes that no shell works well under. People set the others on purpose, as with `tput rmam`.
const HARMFUL: Modes = Modes::INSERT
    .union(Modes::NEWLINE)
    .union(Modes::APPLICATION_CURSOR)
    .union(Modes::APPLICATION_KEYPAD)
    .union(Modes::CURSOR_VISIBLE)
    .union(Modes::SIDE_MARGINS)
    .union(Modes::FOCUS_REPORTS)
    .union(Modes::BRACKETED_PASTE)
    .union(Modes::THEME_REPORTS)
    .union(Modes::RESIZE_REPORTS);
/// Shells report a signal as 128 plus its number; ssh reports a lost connection as 255.
const SIGNALLED: RangeInclusive<i32> = 129..=192;
/// The signals that stop a job, on Linux and on the BSDs.
const STOPPED: RangeInclusive<i32> = 145..=150;
/// The signals by which a program falls over: ILL, TRAP, ABRT, BUS, FPE and SEGV.
const FAULTED: [i32; 6] = [132, 133, 134, 135, 136, 139];
/// Past this many, the job that stopped first is forgotten.
const MAX_STOPPED_JOBS: usize = 8;

/// Which shell a mark comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    /// The one that the terminal started, which names the jobs that stop.
    Own,
    /// One that runs inside it, perhaps on another machine.
    Foreign,
}

#[derive(Debug, Default)]
pub(in crate::term) struct Recovery {
    /// How each shell had the terminal when its running command began.
    own: Option<Setup>,
    foreign: Option<Setup>,
    stopped: VecDeque<StoppedJob>,
}

/// What decides whether a shell is usable.
#[derive(Clone, Debug, PartialEq)]
struct Protocols {
    harmful_modes: Modes,
    mouse: (MouseTracking, MouseEncoding),
    modify_other_keys: u8,
    /// The primary screen's.
    keyboard: KeyboardStack,
}

/// What a command may have changed on purpose, so that it is undone only after a mishap.
#[derive(Clone, Debug)]
struct Looks {
    other_modes: Modes,
    pen: Pen,
    cursor_style: CursorStyle,
    colors: Colors,
    pointer: Option<CursorIcon>,
}

#[derive(Clone, Debug)]
struct Setup {
    protocols: Protocols,
    looks: Looks,
}

#[derive(Debug)]
struct StoppedJob {
    /// Its process group.
    id: u32,
    setup: Setup,
    cursor: Cursor,
    margins: Margins,
    size: Size,
    alternate_screen: Option<Screen>,
}

impl Protocols {
    /// These, less what has been switched on since `before`.
    fn settled(&self, before: &Self) -> Self {
        fn settle<T: Clone + Default + PartialEq>(now: &T, before: &T) -> T {
            if *now == T::default() { now } else { before }.clone()
        }
        let defaults = Modes::default() & HARMFUL;
        Self {
            harmful_modes: defaults ^ ((self.harmful_modes ^ defaults) & (before.harmful_modes ^ defaults)),
            mouse: settle(&self.mouse, &before.mouse),
            modify_other_keys: settle(&self.modify_other_keys, &before.modify_other_keys),
            keyboard: settle(&self.keyboard, &before.keyboard),
        }
    }
}

impl Terminal {
    /// A command begins.
    pub(super) fn prepare_recovery(&mut self, origin: Origin) {
        let setup = self.setup();
        match origin {
            Origin::Own => {
                self.recovery.own.get_or_insert(setup);
                // fish 4 has just marked the same command by itself.
                self.recovery.foreign = None;
            }
            // On the alternate screen, the shell runs inside a full-screen program that is alive and well.
            Origin::Foreign => self.recovery.foreign = (!self.alternate).then_some(setup),
        }
        // A job that ends as soon as it resumes leaves the alternate screen before it has been given it back.
        if self.recovery.stopped.iter().any(|job| job.alternate_screen.is_some()) {
            self.save_cursor();
        }
    }

    /// A command has ended, or the job `stopped` has stopped.
    pub(super) fn recover(&mut self, origin: Origin, status: Option<i32>, stopped: Option<u32>) {
        let status = status.unwrap_or(0);
        let was_killed = status >= *SIGNALLED.start() && !STOPPED.contains(&status);
        let foreign = self.recovery.foreign.take();
        // A foreign shell's job may only have stopped, and nobody would say when it resumes.
        let before =
            if origin == Origin::Own { self.recovery.own.take() } else { foreign.filter(|_| was_killed) };
        let Some(before) = before else { return };

        self.end_update();
        let (left, size) = (self.setup(), self.size());
        let settled = left.protocols.settled(&before.protocols);
        let is_stuck = settled != left.protocols
            || self.alternate
            || self.margins != Margins::whole(size)
            || self.cursor.origin_mode
            || self.cursor.charsets != Default::default();
        if !is_stuck && !was_killed {
            return;
        }
        let cursor = self.cursor;
        let margins = mem::replace(&mut self.margins, Margins::whole(size));
        let alternate_screen = self.take_alternate_screen();
        (self.cursor.origin_mode, self.cursor.charsets) = Default::default();
        let has_failed = status != 0 && (!SIGNALLED.contains(&status) || FAULTED.contains(&status));
        if let Some(abandoned) = alternate_screen.as_ref().filter(|_| has_failed && stopped.is_none()) {
            self.keep_as_output(&abandoned.grid);
        }
        self.apply(Setup { protocols: settled, looks: before.looks });
        if let Some(id) = stopped {
            self.retain_stopped_jobs(|job| job != id);
            let jobs = &mut self.recovery.stopped;
            jobs.drain(..(jobs.len() + 1).saturating_sub(MAX_STOPPED_JOBS));
            jobs.push_back(StoppedJob { id, setup: left, cursor, margins, size, alternate_screen });
        }
    }

    /// Whether the alternate screen shows, and will be left when our own shell reports the command's end.
    pub(super) fn is_alternate_screen_left_over(&self) -> bool {
        self.alternate && self.recovery.own.is_some()
    }

    /// The process groups of the stopped jobs whose state is kept.
    pub fn stopped_jobs(&self) -> impl Iterator<Item = u32> {
        self.recovery.stopped.iter().map(|job| job.id)
    }

    /// Forgets the state of the stopped jobs that `keep` refuses.
    pub fn retain_stopped_jobs(&mut self, mut keep: impl FnMut(u32) -> bool) {
        self.recovery.stopped.retain(|job| keep(job.id));
    }

    /// Puts the terminal as the job `id` had it when it stopped.
    pub fn resume_job(&mut self, id: u32) {
        let jobs = &mut self.recovery.stopped;
        let Some(job) = jobs.iter().position(|job| job.id == id).and_then(|index| jobs.remove(index)) else {
            return;
        };
        // A key binding resumes a job with no mark.
        self.prepare_recovery(Origin::Own);
        let (size, mut cursor) = (self.size(), job.cursor);
        if let Some(mut screen) = job.alternate_screen {
            resize::crop(&mut screen, size, Some(&mut cursor));
            self.set_alternate_screen(1049, true);
            self.screen = screen;
        } else {
            cursor.move_to(self.cursor.at);
        }
        self.cursor = cursor;
        self.apply(job.setup);
        if job.size == size {
            self.margins = job.margins;
        } else {
            self.report_resize();
        }
    }

    fn setup(&self) -> Setup {
        let primary = if self.alternate { &self.other_screen } else { &self.screen };
        let protocols = Protocols {
            harmful_modes: self.modes & HARMFUL,
            mouse: (self.settings.mouse_tracking, self.settings.mouse_encoding),
            modify_other_keys: self.settings.modify_other_keys,
            keyboard: primary.keyboard.clone(),
        };
        let looks = Looks {
            other_modes: self.modes - HARMFUL,
            pen: self.cursor.pen,
            cursor_style: self.cursor_style,
            colors: self.colors.clone(),
            pointer: self.pointer,
        };
        Setup { protocols, looks }
    }

    fn apply(&mut self, Setup { protocols, looks }: Setup) {
        self.modes = protocols.harmful_modes | looks.other_modes;
        (self.settings.mouse_tracking, self.settings.mouse_encoding) = protocols.mouse;
        self.settings.modify_other_keys = protocols.modify_other_keys;
        self.primary_mut().keyboard = protocols.keyboard;
        (self.cursor.pen, self.cursor_style, self.pointer) = (looks.pen, looks.cursor_style, looks.pointer);
        self.restore_colors(looks.colors);
    }

    /// Copies the rows of `grid` that have text to the cursor: a program's last words are among them.
    fn keep_as_output(&mut self, grid: &Grid) {
        for (_, row) in grid.screen_rows().filter(|(_, row)| !row.text().is_empty()) {
            let copy = self.screen.grid.row_mut(self.cursor.at.row);
            copy.copy_cells(0, row, 0..row.len());
            if row.wrapped() {
                copy.wrap_after(row.len());
            }
            self.index();
        }
    }

    /// Goes to the primary screen, below its text. Mode 47 has saved no cursor to go back to.
    fn take_alternate_screen(&mut self) -> Option<Screen> {
        if !self.alternate {
            return None;
        }
        self.show_screen(false);
        let size = self.size();
        let is_used =
            |row: &usize| !self.grid().row(*row).is_empty() || !self.grid().row(*row).marks().is_empty();
        let row = (0..size.rows).rfind(is_used).unwrap_or(0);
        self.cursor = Cursor { at: Point { row, column: 0 }, ..Cursor::default() };
        if !self.grid().row(row).is_empty() {
            self.index();
        }
        Some(mem::replace(&mut self.other_screen, Screen::new(size, 0)))
    }
}
