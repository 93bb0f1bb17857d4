//! XTGETTCAP: terminfo capabilities, for programs that look past `TERM`.

use crate::term::Terminal;
use crate::term::reply::{Part, reply};

/// What `xterm-256color` does not say, or programs ask for all the same. An empty value is a flag.
const CAPABILITIES: &[(&str, &str)] = &[
    ("TN", "xterm-256color"),
    ("name", "xterm-256color"),
    ("Co", "256"),
    ("colors", "256"),
    ("RGB", "8"),
    ("Tc", ""),
    ("Su", ""),
    ("bce", ""),
    ("setrgbf", "\x1b[38:2::%p1%d:%p2%d:%p3%dm"),
    ("setrgbb", "\x1b[48:2::%p1%d:%p2%d:%p3%dm"),
    ("Smulx", "\x1b[4:%p1%dm"),
    ("Setulc", "\x1b[58:2::%p1%{65536}%/%d:%p1%{256}%/%{255}%&%d:%p1%{255}%&%dm"),
    ("Smol", "\x1b[53m"),
    ("smxx", "\x1b[9m"),
    ("rmxx", "\x1b[29m"),
    ("sitm", "\x1b[3m"),
    ("ritm", "\x1b[23m"),
    ("indn", "\x1b[%p1%dS"),
    ("Ss", "\x1b[%p1%d q"),
    ("Se", "\x1b[0 q"),
    ("Cs", "\x1b]12;%p1%s\x07"),
    ("Cr", "\x1b]112\x07"),
    ("Ms", "\x1b]52;%p1%s;%p2%s\x07"),
    ("Sync", "\x1b[?2026%?%p1%{1}%-%tl%eh%;"),
    ("BE", "\x1b[?2004h"),
    ("BD", "\x1b[?2004l"),
    ("PS", "\x1b[200~"),
    ("PE", "\x1b[201~"),
    ("fe", "\x1b[?1004h"),
    ("fd", "\x1b[?1004l"),
    ("kbs", "\x7f"),
];

impl Terminal {
    /// Answers for each name, in hexadecimal, in `names`. An unknown name is refused without being repeated.
    pub(super) fn report_capabilities(&mut self, names: &str) {
        for hex in names.split(';') {
            let byte = |at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok();
            let name: Option<Vec<u8>> = (0..hex.len()).step_by(2).map(byte).collect();
            match CAPABILITIES.iter().find(|(known, _)| name.as_deref() == Some(known.as_bytes())) {
                Some(&(name, "")) => reply!(self, "\x1bP1+r", Part::HexLiteral(name), "\x1b\\"),
                Some(&(name, value)) => {
                    reply!(self, "\x1bP1+r", Part::HexLiteral(name), "=", Part::HexLiteral(value), "\x1b\\")
                }
                None => reply!(self, "\x1bP0+r\x1b\\"),
            }
        }
    }
}
