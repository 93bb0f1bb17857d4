//! How other threads have work done on the thread that owns the windows.

use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::{Context, Result};

use crate::render::Picture;
use crate::ui::{PaneId, Waker, Workspace};

/// What scripts need of a window, whether or not it is on a display.
pub trait Window {
    /// All that is in it.
    fn workspace(&mut self) -> &mut Workspace;
    /// Asks for a size in pixels, which may come later, or never.
    fn resize(&mut self, width: u32, height: u32);
    /// Draws what it shows now.
    fn screenshot(&mut self) -> Result<Picture>;
}

type Job = Box<dyn FnOnce(&mut [&mut dyn Window]) + Send>;

/// Takes jobs.
#[derive(Clone)]
pub(super) struct Desk {
    jobs: Sender<Job>,
    waker: Waker,
}

/// Where they arrive.
pub(super) struct Inbox(Receiver<Job>);

impl Desk {
    pub fn new(waker: Waker) -> (Self, Inbox) {
        let (jobs, inbox) = mpsc::channel();
        (Self { jobs, waker }, Inbox(inbox))
    }

    /// Has `job` done, unless the windows have closed, and does not wait.
    pub fn post(&self, job: impl FnOnce(&mut [&mut dyn Window]) + Send + 'static) {
        if self.jobs.send(Box::new(job)).is_ok() {
            (self.waker)();
        }
    }

    /// Has `job` done, and waits for its result.
    pub fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut [&mut dyn Window]) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (done, result) = mpsc::channel();
        self.post(move |windows| _ = done.send(job(windows)));
        result.recv().ok().context("the terminal has closed")?
    }

    /// Has `job` done on `pane`, or else on the one that has the keyboard, and on its window.
    pub fn run_on<T: Send + 'static>(
        &self,
        pane: Option<PaneId>,
        job: impl FnOnce(&mut dyn Window, PaneId) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run(move |windows| {
            let id = pane.or_else(|| active_pane(windows)).context("the terminal has closed")?;
            let holds =
                |window: &mut &mut dyn Window| window.workspace().sessions().any(|(_, it, _)| it == id);
            let index =
                windows.iter_mut().position(holds).with_context(|| format!("there is no pane {}", id.0))?;
            job(windows[index], id)
        })
    }

    /// Tells the user of something that the terminal goes on without.
    pub fn report(&self, error: &anyhow::Error) {
        let message = format!("{error:#}");
        eprintln!("quadrat: {message}");
        self.post(move |windows| windows.iter_mut().for_each(|it| it.workspace().notice(message.clone())));
    }
}

/// The current pane of the window that has the keyboard, or else of the oldest.
pub(super) fn active_pane(windows: &mut [&mut dyn Window]) -> Option<PaneId> {
    let focused = windows.iter_mut().position(|window| window.workspace().is_focused());
    windows.get_mut(focused.unwrap_or(0))?.workspace().current_pane()
}

/// Closes every window without asking.
pub(super) fn quit(windows: &mut [&mut dyn Window]) {
    windows.iter_mut().for_each(|window| window.workspace().quit());
}

impl Inbox {
    /// Does the jobs that wait. One that arrives meanwhile waits, so that a script's next step finds the windows
    /// updated.
    pub fn serve(&self, windows: &mut [impl Window]) {
        for job in self.0.try_iter().collect::<Vec<_>>() {
            job(&mut windows.iter_mut().map(|window| window as &mut dyn Window).collect::<Vec<_>>());
        }
    }
}
