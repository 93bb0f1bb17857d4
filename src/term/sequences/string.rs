//! Collecting control strings, and sending each where it belongs.

use crate::term::Terminal;
use crate::term::graphics::{ITERM_PREFIX, Protocol};
use crate::vt::{Payload, StringKind, Terminator};

/// Enough for OSC 52 to copy 12 MiB.
const MAX_OSC_BYTES: usize = 16 << 20;
const MAX_QUERY_BYTES: usize = 4 << 10;

#[derive(Clone, Copy, Debug, Default)]
enum Purpose {
    #[default]
    Unknown,
    Osc,
    SettingQuery,
    CapabilityQuery,
    Image(Protocol),
}

/// The string that is arriving.
#[derive(Debug, Default)]
pub(in crate::term) struct OpenString {
    purpose: Purpose,
    payload: Payload,
}

impl Terminal {
    pub(super) fn open_string(&mut self, kind: StringKind) {
        self.string.purpose = match kind {
            StringKind::Osc => Purpose::Osc,
            StringKind::Dcs(header) => match (header.marker, header.intermediate, header.last) {
                (0, b'$', b'q') => Purpose::SettingQuery,
                (0, b'+', b'q') => Purpose::CapabilityQuery,
                (0, 0, b'q') => {
                    self.open_sixel(header);
                    Purpose::Image(Protocol::Sixel)
                }
                _ => Purpose::Unknown,
            },
            StringKind::Apc => Purpose::Image(Protocol::Kitty),
        };
    }

    pub(super) fn extend_string(&mut self, data: &str) {
        match self.string.purpose {
            Purpose::Osc => {
                let unseen = self.string.payload.text().and_then(|seen| ITERM_PREFIX.strip_prefix(seen));
                if let Some(rest) = unseen.and_then(|unseen| data.strip_prefix(unseen)) {
                    self.string.purpose = Purpose::Image(Protocol::Iterm);
                    self.extend_string(rest);
                } else {
                    self.string.payload.push(data, MAX_OSC_BYTES);
                }
            }
            Purpose::Image(protocol) => self.extend_image_string(protocol, data),
            Purpose::SettingQuery | Purpose::CapabilityQuery => {
                self.string.payload.push(data, MAX_QUERY_BYTES)
            }
            Purpose::Unknown => {}
        }
    }

    pub(super) fn close_string(&mut self, terminator: Terminator) {
        let OpenString { purpose, mut payload } = std::mem::take(&mut self.string);
        let cancelled = terminator == Terminator::Cancelled;
        if let Purpose::Image(protocol) = purpose {
            self.close_image_string(protocol, cancelled);
        } else if let Some(text) = payload.text().filter(|_| !cancelled) {
            match purpose {
                Purpose::Osc => self.operating_system_command(text, terminator),
                Purpose::SettingQuery => self.report_setting(text),
                Purpose::CapabilityQuery => self.report_capabilities(text),
                Purpose::Image(_) | Purpose::Unknown => {}
            }
        }
        payload.clear();
        self.string.payload = payload;
    }
}
