//! `wait-for`: sleeping until output makes the screen match.

use std::ops::ControlFlow;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use regex_automata::meta::Regex;
use regex_automata::util::syntax;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::grid::Position;
use crate::pty::{Observer, Unseen};
use crate::term::Terminal;

const LONGEST: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// The timeout that the user gave.
pub(super) fn duration(seconds: f64) -> Result<Duration> {
    let duration = Duration::try_from_secs_f64(seconds).ok().filter(|duration| *duration <= LONGEST);
    duration.with_context(|| format!("a timeout is from 0 to {} seconds", LONGEST.as_secs()))
}

/// A failure shows the screen, which in a test's log is what one wants to know.
pub(super) fn for_match(observer: &Observer, pattern: &str, seconds: f64, client: &UnixStream) -> Result<()> {
    let deadline = Instant::now() + duration(seconds)?;
    let mut matcher = Matcher::new(pattern)?;
    let cause = match observer.wait(deadline, |terminal| matcher.sees(terminal) || has_gone(client)) {
        Ok(()) => return Ok(()),
        Err(Unseen::TimedOut) => format!("timed out after {seconds} s"),
        Err(Unseen::Closed) => "the pane closed while".into(),
    };
    bail!("{cause} waiting for `{pattern}`; the screen shows:\n{}", matcher.trimmed.trim_end())
}

fn has_gone(client: &UnixStream) -> bool {
    // A hang-up is reported whatever is asked for.
    poll(&mut [PollFd::new(client, PollFlags::empty())], Some(&Timespec::default())) == Ok(1)
}

struct Matcher {
    regex: Regex,
    /// The terminal's epoch and the screen's start at the last look. What has scrolled away since counts too.
    last_look: Option<(u64, Position)>,
    /// The text with the blanks that programs wrote at the ends of lines, as after a prompt, and without.
    written: String,
    trimmed: String,
}

impl Matcher {
    fn new(pattern: &str) -> Result<Self> {
        let regex = Regex::builder().syntax(syntax::Config::new().multi_line(true)).build(pattern);
        let regex = regex.map_err(|error| match error.syntax_error() {
            Some(mistake) => anyhow!("{mistake}"),
            None => anyhow!("the regular expression is too large"),
        })?;
        Ok(Self { regex, last_look: None, written: String::new(), trimmed: String::new() })
    }

    fn sees(&mut self, terminal: &Terminal) -> bool {
        let (epoch, top) = (terminal.epoch(), terminal.grid().screen_start());
        let earlier = self.last_look.replace((epoch, top)).filter(|(then, _)| *then == epoch);
        self.written.clear();
        terminal.grid().rows_from(earlier.map_or(top, |(_, start)| start.min(top)), |_, row| {
            row.push_text(0..row.len(), &mut self.written);
            self.written.extend((!row.wrapped()).then_some('\n'));
            ControlFlow::Continue(())
        });
        self.trimmed.clear();
        self.trimmed.extend(self.written.lines().flat_map(|line| [line.trim_end_matches(' '), "\n"]));
        self.regex.is_match(&self.trimmed)
            || (self.written.len() != self.trimmed.len() && self.regex.is_match(&self.written))
    }
}
