//! What each command does. This runs on the connection's thread.

use std::fmt::Write;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, ensure};
use serde::Serialize;
use serde_json::json;

use super::desk::{self, Desk, Window};
use super::protocol::{Command, Program, Request};
use super::{dump, wait};
use crate::config::Action;
use crate::grid::Size;
use crate::input::{Chord, Key, KeyEvent, KeyState, Modifiers};
use crate::pty::{Observer, Session};
use crate::term::Terminal;
use crate::term::text::Selection;
use crate::ui::{Input, PaneId, Placement};
use crate::unicode::text_width;

/// How long a window manager gets to resize the window.
const RESIZE_TIMEOUT: Duration = Duration::from_secs(3);

/// Returns what the client prints or saves.
pub(super) fn run(request: Request, desk: &Desk, client: &UnixStream) -> Result<Vec<u8>> {
    let target = Target { desk, pane: request.pane.map(PaneId) };
    match request.command {
        Command::SendText { text } => target.send_text(text)?,
        Command::SendKeys { keys } => target.send_keys(&keys)?,
        Command::Resize { size } => target.resize(size.parse().map_err(Error::msg)?)?,
        Command::WaitFor { regex, timeout } => wait::for_match(&target.observer()?, &regex, timeout, client)?,
        Command::Action { name } => target.act(name.parse().map_err(Error::msg)?)?,
        Command::Quit => desk.post(desk::quit),
        Command::GetText { history, last_output, json } => {
            return target.get_text(history, last_output, json);
        }
        Command::Screenshot { .. } => return target.screenshot(),
        Command::List { json } => return list(desk, json),
        Command::NewTab(program) => return target.open(Placement::Tab, program),
        Command::Split { down: false, program } => return target.open(Placement::Right, program),
        Command::Split { down: true, program } => return target.open(Placement::Below, program),
    }
    Ok(Vec::new())
}

/// The pane that a command names, or else the one that has the keyboard.
struct Target<'a> {
    desk: &'a Desk,
    pane: Option<PaneId>,
}

impl Target<'_> {
    fn observer(&self) -> Result<Observer> {
        self.desk.run_on(self.pane, observer_of)
    }

    /// An observer, once the program has finished any update that it asked not to be shown half done.
    fn settled_observer(&self) -> Result<Observer> {
        let observer = self.observer()?;
        if let Some(longest) = observer.read(Terminal::synchronized_for) {
            // An update that never ends shows as it is.
            let _ = observer.wait(Instant::now() + longest, |terminal| terminal.synchronized_for().is_none());
        }
        Ok(observer)
    }

    fn send_text(&self, text: String) -> Result<()> {
        self.desk.run_on(self.pane, move |window, id| {
            window.workspace().send_bytes(id, text.as_bytes());
            Ok(())
        })
    }

    /// Keys take the user's way, past the bindings and whatever is open, unless they are for a named pane.
    fn send_keys(&self, keys: &[String]) -> Result<()> {
        let presses = keys.iter().map(|key| press(key)).collect::<Result<Vec<_>>>()?;
        // A job each, so that what one key asks of the window is done before the next.
        let mut sent = presses.into_iter().map(|press| self.send_key(press));
        sent.next().transpose()?;
        // A key may end the program, and the rest then go nowhere, as a user's would.
        let _ = sent.try_for_each(|outcome| outcome);
        Ok(())
    }

    fn send_key(&self, press: KeyEvent) -> Result<()> {
        let (named, release) =
            (self.pane, KeyEvent { state: KeyState::Release, text: None, ..press.clone() });
        self.desk.run_on(named, move |window, _| {
            for event in [press, release] {
                match named {
                    Some(id) => window.workspace().send_key(id, &event),
                    None => window.workspace().handle(Input::Key(event), Instant::now()),
                }
            }
            Ok(())
        })
    }

    fn resize(&self, size: Size) -> Result<()> {
        let pending = self.desk.run_on(self.pane, move |window, id| {
            // A pane that does not show keeps its size.
            let shown = window.workspace().current_pane().unwrap_or(id);
            let observer = observer_of(window, shown)?;
            let before = observer.read(Terminal::size);
            let (width, height) = window.workspace().window_size_for(size);
            window.resize(width, height);
            Ok((window.workspace().grid_size() != size).then_some((id, observer, before)))
        })?;
        let Some((id, observer, before)) = pending else { return Ok(()) };
        let _ = observer.wait(Instant::now() + RESIZE_TIMEOUT, |terminal| terminal.size() != before);
        let granted = self.desk.run_on(Some(id), |window, _| Ok(window.workspace().grid_size()))?;
        ensure!(granted == size, "the window manager keeps the window at {granted}");
        Ok(())
    }

    fn get_text(&self, history: bool, last_output: bool, json: bool) -> Result<Vec<u8>> {
        self.settled_observer()?.read(|terminal| {
            let mut text = Vec::new();
            match (last_output, json) {
                (true, _) => return describe_last_command(terminal, json),
                (false, true) => dump::write_json(terminal, history, None, &mut text)?,
                (false, false) => dump::write_text(terminal, history, &mut text)?,
            }
            Ok(text)
        })
    }

    fn screenshot(&self) -> Result<Vec<u8>> {
        self.settled_observer()?;
        let picture = self.desk.run_on(self.pane, |window, _| {
            window.workspace().update(Instant::now());
            window.screenshot()
        })?;
        picture.to_png()
    }

    fn open(&self, placement: Placement, Program { working_directory, command }: Program) -> Result<Vec<u8>> {
        let opened = self.desk.run_on(self.pane, move |window, id| {
            let workspace = window.workspace();
            workspace.focus_pane(id);
            workspace.open_pane(placement, Some(command).filter(|it| !it.is_empty()), working_directory)
        })?;
        Ok(format!("{}\n", opened.0).into())
    }

    fn act(&self, action: Action) -> Result<()> {
        self.desk.run_on(self.pane, move |window, id| {
            let workspace = window.workspace();
            workspace.update(Instant::now());
            workspace.focus_pane(id);
            ensure!(workspace.run(&action), "`{}` has nothing to act on", action.name());
            Ok(())
        })
    }
}

fn observer_of(window: &mut dyn Window, id: PaneId) -> Result<Observer> {
    let found = window.workspace().sessions().find(|(_, pane, _)| *pane == id);
    Ok(found.context("the pane has closed")?.2.observer())
}

/// A character alone is typed as it is, so that `G` is a capital. In a chord, case means nothing.
fn press(key: &str) -> Result<KeyEvent> {
    let chord = match key.parse() {
        Ok(character) if !char::is_control(character) => {
            Chord { key: Key::Char(character), modifiers: Modifiers::empty() }
        }
        _ => key.parse().map_err(Error::msg)?,
    };
    Ok(chord.press())
}

fn describe_last_command(terminal: &Terminal, json: bool) -> Result<Vec<u8>> {
    let command = terminal.last_command().context(
        "no command is marked on this screen: that takes a shell with integration, and a command that has run",
    )?;
    let text = |range| Selection::new(range).text(terminal.grid());
    let output = terminal.output_of(&command).map(text).unwrap_or_default();
    if !json {
        return Ok(output.into());
    }
    let typed = command.input.zip(command.output).map(|(start, end)| {
        let room = terminal.size().columns.saturating_sub(start.offset);
        without_right_prompt(&text(start..end), room)
    });
    let description = json!({
        "command": typed,
        "output": output,
        "running": command.end.is_none(),
        "status": command.status,
        "milliseconds": command.duration.map(|duration| duration.as_millis() as u64),
    });
    Ok(format!("{description}\n").into())
}

/// A right-hand prompt follows a gap, and ends within a cell of the edge, which is `room` cells away.
fn without_right_prompt(typed: &str, room: usize) -> String {
    let (first, rest) = typed.split_once('\n').unwrap_or((typed, ""));
    let reaches_edge = (room.saturating_sub(1)..=room).contains(&text_width(first));
    let first = first.split_once("   ").filter(|_| reaches_edge).map_or(first, |(command, _)| command);
    format!("{first}\n{rest}").trim().into()
}

#[derive(Serialize)]
struct Listed {
    pane: u64,
    window: usize,
    tab: usize,
    active: bool,
    columns: usize,
    rows: usize,
    title: String,
    program: Option<String>,
    pid: Option<u32>,
    directory: Option<String>,
    at_prompt: bool,
    exit_status: Option<u8>,
}

impl Listed {
    fn new(id: PaneId, (window, tab): (usize, usize), active: bool, session: &Session) -> Self {
        let (process, terminal) = (session.foreground(), session.lock());
        let directory = process.as_ref().and_then(|process| process.directory.as_ref());
        Self {
            pane: id.0,
            window: window + 1,
            tab: tab + 1,
            active,
            columns: terminal.size().columns,
            rows: terminal.size().rows,
            title: terminal.title().into(),
            directory: directory.map(|path| path.display().to_string()),
            pid: process.as_ref().map(|process| process.id),
            program: process.map(|process| process.name),
            at_prompt: terminal.is_at_prompt(),
            exit_status: session.exit_code(),
        }
    }
}

fn list(desk: &Desk, json: bool) -> Result<Vec<u8>> {
    let mut panes = desk.run(|windows| {
        let (active, mut panes) = (desk::active_pane(windows), Vec::new());
        for (index, window) in windows.iter_mut().enumerate() {
            let sessions = window.workspace().sessions();
            panes.extend(sessions.map(|(tab, id, it)| Listed::new(id, (index, tab), active == Some(id), it)));
        }
        Ok(panes)
    })?;
    panes.sort_by_key(|listed| (listed.window, listed.tab, listed.pane));
    if json {
        return Ok((serde_json::to_string(&panes)? + "\n").into());
    }
    let mut table =
        format!("  {:<5} {:<6} {:<4} {:<9} {:<15} TITLE\n", "PANE", "WINDOW", "TAB", "SIZE", "PROGRAM");
    for Listed { pane, window, tab, active, columns, rows, title, program, .. } in panes {
        // A program can give itself any name.
        let program = program.unwrap_or_else(|| "-".into()).replace(char::is_control, "?");
        let (mark, size) = (if active { '*' } else { ' ' }, Size { columns, rows }.to_string());
        let line = format!("{mark} {pane:<5} {window:<6} {tab:<4} {size:<9} {program:<15} {title}");
        writeln!(table, "{}", line.trim_end())?;
    }
    Ok(table.into())
}
