//! X11 selections. x11-clipboard serves ours; its reader sleeps 50 ms for every piece of a transfer, so
//! reading is done here.

use anyhow::{Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use x11_clipboard::{Atom, Atoms, Context};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, GetPropertyReply, PropMode, Property};
use x11rb::wrapper::ConnectionExt as _;

use crate::pty::PASTE_LIMIT;
use crate::term::Clipboard;

/// How long a selection's owner may stay silent.
const PATIENCE: Timespec = Timespec { tv_sec: 3, tv_nsec: 0 };

/// Connects at the first copy.
#[derive(Default)]
pub struct Selections(Option<Box<x11_clipboard::Clipboard>>);

impl Selections {
    pub fn write(&mut self, which: Clipboard, text: String) -> Result<()> {
        let server = match &mut self.0 {
            Some(server) => server,
            none => none.insert(x11_clipboard::Clipboard::new()?.into()),
        };
        let Context { connection, window, atoms, .. } = &*server.setter;
        let stored = server.store(selection(atoms, which), atoms.utf8_string, text);
        // While `store` waited for its replies it may have read a request for the text, of which the crate's
        // thread, asleep on the socket, would never hear. This causes an event, which wakes that thread.
        connection.change_property8(PropMode::REPLACE, *window, atoms.property, atoms.string, &[])?;
        connection.flush()?;
        Ok(stored?)
    }
}

/// Follows ICCCM section 2.4, and 2.7.2 for large texts.
pub fn read(which: Clipboard) -> Result<String> {
    // A connection of its own, so that the late end of an abandoned transfer cannot be taken for this one.
    let context = &Context::new(None)?;
    let Context { connection, window, atoms, .. } = context;
    connection.convert_selection(
        *window,
        selection(atoms, which),
        atoms.utf8_string,
        atoms.property,
        0u32,
    )?;
    wait_for(context, |event| matches!(event, Event::SelectionNotify(_)))?;

    let first = take_property(context)?;
    let mut bytes = if first.type_ == atoms.incr { Vec::new() } else { first.value };
    let mut more = first.type_ == atoms.incr;
    while more {
        wait_for(
            context,
            |event| matches!(event, Event::PropertyNotify(e) if e.state == Property::NEW_VALUE),
        )?;
        let piece = take_property(context)?.value;
        more = !piece.is_empty();
        bytes.extend(piece);
        ensure!(bytes.len() <= PASTE_LIMIT, "the text is larger than {} MiB", PASTE_LIMIT >> 20);
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn selection(atoms: &Atoms, which: Clipboard) -> Atom {
    match which {
        Clipboard::Clipboard => atoms.clipboard,
        Clipboard::Primary => atoms.primary,
    }
}

/// Reads and deletes, which asks the owner for the next piece. A refusal leaves no property, and reads as
/// empty.
fn take_property(Context { connection, window, atoms, .. }: &Context) -> Result<GetPropertyReply> {
    Ok(connection.get_property(true, *window, atoms.property, AtomEnum::ANY, 0, u32::MAX / 4)?.reply()?)
}

fn wait_for(Context { connection, .. }: &Context, wanted: impl Fn(&Event) -> bool) -> Result<()> {
    connection.flush()?;
    loop {
        match connection.poll_for_event()? {
            Some(event) if wanted(&event) => return Ok(()),
            Some(_) => {}
            None => {
                let mut sources = [PollFd::new(connection.stream(), PollFlags::IN)];
                let ready = rustix::io::retry_on_intr(|| poll(&mut sources, Some(&PATIENCE)))?;
                ensure!(ready > 0, "the program that holds the text does not answer");
            }
        }
    }
}
