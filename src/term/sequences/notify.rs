//! Desktop notifications, in the three forms that programs send.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;

use super::title::displayable;
use crate::term::{Event, Terminal};

/// The parts of an OSC 99 notification that have come so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    id: String,
    title: String,
    body: String,
}

impl Terminal {
    /// OSC 9. Where a number comes first it is one of ConEmu's commands, such as a progress report.
    pub(super) fn notify_plain(&mut self, text: &str) {
        if text.split(';').next().is_none_or(|first| first.parse::<u8>().is_err()) {
            self.notify("", text);
        }
    }

    /// OSC 777: `notify;TITLE;BODY`.
    pub(super) fn notify_titled(&mut self, text: &str) {
        if let Some(text) = text.strip_prefix("notify;") {
            let (title, body) = text.split_once(';').unwrap_or((text, ""));
            self.notify(title, body);
        }
    }

    /// OSC 99: `KEY=VALUE:...;TEXT`. Nothing is reported back, since that would repeat the program's id.
    pub(super) fn notify_in_parts(&mut self, text: &str) {
        let Some((keys, text)) = text.split_once(';') else { return };
        let value = |key: &str| keys.split(':').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
        let (draft, id) = (&mut self.settings.notification, displayable(value("i").unwrap_or("")));
        if draft.id != id {
            *draft = Draft { id, ..Draft::default() };
        }
        let bytes = if value("e") == Some("1") {
            STANDARD_PAD_INDIFFERENT.decode(text).unwrap_or_default()
        } else {
            text.into()
        };
        let part = match value("p") {
            None | Some("title") => Some(&mut draft.title),
            Some("body") => Some(&mut draft.body),
            Some(_) => None,
        };
        if let Some(part) = part {
            *part = displayable(&[part.as_str(), &String::from_utf8_lossy(&bytes)].concat());
        }
        if value("d") != Some("0") {
            let Draft { title, body, .. } = std::mem::take(draft);
            self.notify(&title, &body);
        }
    }

    fn notify(&mut self, title: &str, body: &str) {
        let (title, body) = (displayable(title), displayable(body));
        if !(title.is_empty() && body.is_empty()) {
            self.emit(Event::Notification { title, body });
        }
    }
}
