//! Collecting control strings, and sending each where it belongs.

use crate::term::Terminal;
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
                _ => Purpose::Unknown,
            },
            StringKind::Apc => Purpose::Unknown,
        };
    }

    pub(super) fn extend_string(&mut self, data: &str) {
        match self.string.purpose {
            Purpose::Osc => self.string.payload.push(data, MAX_OSC_BYTES),
            Purpose::SettingQuery | Purpose::CapabilityQuery => {
                self.string.payload.push(data, MAX_QUERY_BYTES)
            }
            Purpose::Unknown => {}
        }
    }

    pub(super) fn close_string(&mut self, terminator: Terminator) {
        let OpenString { purpose, mut payload } = std::mem::take(&mut self.string);
        if let Some(text) = payload.text().filter(|_| terminator != Terminator::Cancelled) {
            match purpose {
                Purpose::Osc => self.operating_system_command(text, terminator),
                Purpose::SettingQuery => self.report_setting(text),
                Purpose::CapabilityQuery => self.report_capabilities(text),
                Purpose::Unknown => {}
            }
        }
        payload.clear();
        self.string.payload = payload;
    }
}
