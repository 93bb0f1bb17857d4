//! Operating system commands: which is which, and the small ones.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use cursor_icon::CursorIcon;

use crate::grid::{Extra, Pen};
use crate::term::{Clipboard, Event, Terminal};
use crate::vt::Terminator;

/// The longest link, with its parameters, and the longest directory. Longer ones are dropped.
const MAX_URL_BYTES: usize = 8 << 10;

impl Terminal {
    pub(super) fn operating_system_command(&mut self, text: &str, terminator: Terminator) {
        let (number, rest) = text.split_once(';').unwrap_or((text, ""));
        match number.parse() {
            Ok(0 | 2) => self.titles.set(rest),
            Ok(4) => self.indexed_colors(rest, terminator),
            Ok(7) => self.set_working_directory(rest),
            Ok(8) => self.hyperlink(rest),
            Ok(9) => self.notify_plain(rest),
            Ok(number @ 10..=12) => self.dynamic_colors(number, rest, terminator),
            Ok(22) => self.pointer = pointer_named(rest.strip_prefix('=').unwrap_or(rest)),
            Ok(52) => self.copy(rest),
            Ok(99) => self.notify_in_parts(rest),
            Ok(104) => self.reset_indexed_colors(rest),
            Ok(number @ 110..=112) => self.reset_dynamic_color(number - 100),
            Ok(133) => self.shell_mark(rest),
            Ok(777) => self.notify_titled(rest),
            _ => {}
        }
    }

    /// OSC 7: `file://HOST/PATH` with percent escapes, or kitty's form without them.
    fn set_working_directory(&mut self, url: &str) {
        let Some((scheme, rest)) = url.split_once("://").filter(|_| url.len() <= MAX_URL_BYTES) else {
            return;
        };
        let Some((host, path)) = rest.find('/').map(|slash| rest.split_at(slash)) else { return };
        let path = match scheme {
            "file" => percent_encoding::percent_decode_str(path).collect(),
            "kitty-shell-cwd" => path.as_bytes().to_vec(),
            _ => return,
        };
        self.working_directory = Some((host.to_owned(), OsString::from_vec(path).into()));
    }

    /// OSC 8: `PARAMETERS;TARGET`. Anything but a good link closes the one that is open.
    fn hyperlink(&mut self, text: &str) {
        let (parameters, target) = text.split_once(';').unwrap_or_default();
        let name = parameters.split(':').find_map(|parameter| parameter.strip_prefix("id=")).unwrap_or("");
        let is_good =
            !target.is_empty() && text.len() <= MAX_URL_BYTES && !target.contains(super::title::is_deceptive);
        let link = if is_good { self.links.open(name, target) } else { None };
        let pen = self.cursor.pen;
        self.cursor.pen = Pen::new(pen.style, Extra::new(pen.extra().underline_color(), link));
    }

    /// OSC 52: `CLIPBOARDS;BASE64`. A request to read, `?`, is not base64, and so gets no answer.
    fn copy(&mut self, text: &str) {
        let Some((names, data)) = text.split_once(';').filter(|_| self.options.clipboard_write) else {
            return;
        };
        let Ok(bytes) = STANDARD_PAD_INDIFFERENT.decode(data) else { return };
        let text = String::from_utf8_lossy(&bytes);
        if names.is_empty() || names.contains(['c', 's']) {
            self.emit(Event::Copy(Clipboard::Clipboard, text.to_string()));
        }
        if names.contains('p') {
            self.emit(Event::Copy(Clipboard::Primary, text.into_owned()));
        }
    }
}

/// A pointer by its CSS name, or by the name that xterm takes.
fn pointer_named(name: &str) -> Option<CursorIcon> {
    use CursorIcon::{Crosshair, Default, EwResize, Help, Move, NsResize, Pointer, Text, Wait};
    let by_x11_name = || {
        [Default, Text, Pointer, Wait, Help, Crosshair, Move, EwResize, NsResize]
            .into_iter()
            .find(|icon| icon.alt_names().contains(&name))
    };
    name.parse().ok().or_else(by_x11_name)
}
