//! What passes over the socket: a line of JSON that asks, then a line of JSON and some bytes that answer.

use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// Several times the longest command line that Linux allows an argument.
pub(super) const MAX_REQUEST_BYTES: usize = 1 << 20;

/// One thing for a terminal to do.
#[derive(Clone, Debug, Serialize, Deserialize, clap::Args)]
pub struct Request {
    /// Act on this pane, not on the one that has the keyboard
    #[arg(long, global = true, value_name = "ID")]
    pub pane: Option<u64>,
    /// What to do.
    #[command(subcommand)]
    pub command: Command,
}

/// The commands of `quadrat ctl`.
#[derive(Clone, Debug, Serialize, Deserialize, clap::Subcommand)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Command {
    /// Type text, exactly as it is
    SendText {
        /// The text
        #[arg(allow_hyphen_values = true)]
        text: String,
    },
    /// Press and release keys
    SendKeys {
        /// Keys such as enter, ctrl+c, shift+f5 or G
        #[arg(value_name = "KEY", required = true)]
        keys: Vec<String>,
    },
    /// Resize the window to hold this many cells
    Resize {
        /// The size, such as 120x40
        #[arg(value_name = "COLSxROWS")]
        size: String,
    },
    /// Wait until the screen matches a regular expression
    WaitFor {
        /// ^ and $ match at each line
        #[arg(allow_hyphen_values = true)]
        regex: String,
        /// Fail after this long
        #[arg(long, value_name = "SECONDS", default_value_t = 10.0)]
        timeout: f64,
    },
    /// Print the screen
    GetText {
        /// Print the history before it
        #[arg(long, conflicts_with = "last_output")]
        history: bool,
        /// Print the output of the shell's last command instead
        #[arg(long)]
        last_output: bool,
        /// Print JSON, which says more
        #[arg(long)]
        json: bool,
    },
    /// Save the window's pixels
    Screenshot {
        /// Where to save them; - is standard output
        #[arg(value_name = "FILE.png")]
        #[serde(skip)]
        file: PathBuf,
    },
    /// List the panes
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Open a tab, and print its pane's id
    NewTab(Program),
    /// Split the pane, and print the new one's id
    Split {
        /// Put it below, not to the right
        #[arg(long)]
        down: bool,
        /// What it runs.
        #[command(flatten)]
        program: Program,
    },
    /// Do what a key can be bound to
    Action {
        /// An action, such as next_tab or goto_tab:2
        name: String,
    },
    /// Close every window without asking, and wait until the terminal has ended
    Quit,
}

/// What a new pane runs.
#[derive(Clone, Debug, Serialize, Deserialize, clap::Args)]
pub struct Program {
    /// Start in this directory, not in the current pane's
    #[arg(long, value_name = "DIR", value_parser = |path: &str| std::path::absolute(path))]
    pub working_directory: Option<PathBuf>,
    /// A program and its arguments, in place of the shell
    #[arg(value_name = "CMD", trailing_var_arg = true)]
    pub command: Vec<OsString>,
}

/// The first line of the answer.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Reply {
    /// This many bytes follow.
    Bytes(usize),
    Error(String),
}
