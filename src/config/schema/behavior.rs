//! The tables that say how the terminal treats programs, the mouse and the desktop.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config::value::choice;

section! {
    /// The program that a new pane runs.
    Shell {
        /// The program. Unset, it is `$SHELL`, or else your login shell.
        #[schemars(example = &"/usr/bin/fish")]
        program: Option<String> = None,
        /// Its arguments.
        args: Vec<String> = Vec::new(),
        /// Whether to start it as a login shell.
        login: bool = false,
        /// Where the first pane starts. Unset, it is the directory that quadrat was started in.
        #[schemars(example = &"~/src")]
        working_directory: Option<PathBuf> = None,
        /// Whether bash, zsh and fish mark their prompts and report their directory.
        integration: bool = true,
        /// The program that `page_output` runs, and its arguments.
        #[schemars(length(min = 1))]
        pager: Vec<String> = vec!["less".into(), "-R".into()],
    }
}

section! {
    /// What programs may do.
    Terminal {
        /// Whether programs may set the clipboard (OSC 52). They can never read it.
        clipboard_write: bool = true,
        /// Whether text that programs mark as blinking blinks.
        text_blink: bool = true,
        /// Whether programs may ask for checksums of the screen (DECRQCRA), and so read it. Test suites need this.
        screen_readback: bool = false,
    }
}

section! {
    /// Images that programs show.
    Images {
        /// Whether programs may send an image by naming a file or shared memory. That lets a remote program learn
        /// which files exist.
        local_files: bool = false,
        /// The memory for each pane's images, in MiB. Past it, the oldest go.
        #[schemars(range(min = 0, max = 65_536))]
        quota_mb: usize = 320,
    }
}

section! {
    /// Selecting, copying and pasting.
    Selection {
        /// The characters, besides white space, at which a double click stops.
        word_separators: String = ",;:\"'`|│()[]{}<>".into(),
        /// Whether selecting also sets the clipboard. It always sets the primary selection.
        copy_on_select: bool = false,
        /// Whether to ask before pasting several lines to a program that would run them at once.
        confirm_paste: bool = true,
    }
}

section! {
    /// The mouse.
    Mouse {
        /// The rows that one notch of the wheel scrolls.
        #[schemars(range(min = 0, max = 100))]
        scroll_lines: f32 = 3.0,
        /// Whether the pointer hides while you type.
        hide_while_typing: bool = true,
    }
}

section! {
    /// Links.
    Links {
        /// Whether URLs in plain text are links too.
        detect: bool = true,
        /// The program that opens a link, and its arguments. The target follows as one more.
        #[schemars(length(min = 1))]
        opener: Vec<String> = vec!["xdg-open".into()],
    }
}

section! {
    /// Picking text on the screen by keyboard.
    Hints {
        /// The characters that labels are made of.
        #[schemars(length(min = 2))]
        alphabet: String = "jfkdlsahgurieowpq".into(),
        /// Your own patterns, as in `[{ name = "ticket", regex = 'BUG-\d+', action = "copy" }]`. Bind a key to
        /// `hint:ticket` to use that one. The action is `"copy"`, `"paste"` or `"open"`.
        patterns: Vec<HintPattern> = Vec::new(),
    }
}

/// A kind of text that can be picked by keyboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HintPattern {
    /// The name by which `hint:NAME` asks for it.
    pub name: String,
    /// A regular expression.
    pub regex: String,
    /// What happens to the match that is picked.
    #[serde(default = "copy")]
    pub action: HintAction,
}

fn copy() -> HintAction {
    HintAction::Copy
}

choice! {
    /// What happens to the match that is picked.
    HintAction {
        /// It goes to the clipboard.
        Copy = "copy",
        /// It is pasted.
        Paste = "paste",
        /// It is opened as a link.
        Open = "open",
    }
}

section! {
    /// Desktop notifications.
    Notifications {
        /// Whether programs may send them (OSC 9, 99 and 777).
        from_programs: bool = true,
        /// Notify when a command that ran this many seconds ends in a window without the focus; 0 never does.
        #[schemars(range(min = 0, max = 1_000_000))]
        long_command_seconds: f32 = 10.0,
    }
}

section! {
    /// Scripting with `quadrat ctl`.
    Control {
        /// The path of a socket to listen on. Unset, there is none.
        #[schemars(example = &"~/.quadrat.sock")]
        socket: Option<PathBuf> = None,
    }
}
