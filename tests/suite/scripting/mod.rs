//! Headless mode, `quadrat ctl`, recording, and the integration of real shells.

mod commands;
mod example;
mod record;
mod recovery;
mod shells;
mod socket;
mod start_up;
mod window;

use std::fs::File;
use std::ops::Deref;
use std::process::{Command, Output};

use serde_json::Value;

use crate::support::{QUADRAT, Running, Sandbox, wait_for};

/// Drives the terminal whose socket is `socket` in a sandbox.
struct Remote<'a>(&'a Sandbox);

impl Remote<'_> {
    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.0.command(QUADRAT);
        command.args(["ctl", "--socket", "socket"]).args(arguments);
        command
    }

    /// What a command that succeeds prints.
    #[track_caller]
    fn ctl(&self, arguments: &[&str]) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        let (stderr, terminal) = (String::from_utf8_lossy(&stderr), self.0.read("stderr"));
        assert!(status.success(), "{arguments:?}: {stderr}{terminal}");
        String::from_utf8(stdout).unwrap()
    }

    /// What a command that fails says.
    #[track_caller]
    fn refusal(&self, arguments: &[&str]) -> String {
        failure(&mut self.command(arguments))
    }

    #[track_caller]
    fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.ctl(&[arguments, &["--json"]].concat())).unwrap()
    }

    #[track_caller]
    fn wait_for(&self, regex: &str) {
        self.ctl(&["wait-for", regex, "--timeout", "30"]);
    }

    /// The screen, without the empty rows at its end.
    fn screen(&self) -> String {
        self.ctl(&["get-text"]).trim_end().into()
    }
}

#[track_caller]
fn failure(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{command:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// A headless terminal of 60 by 20 cells.
struct Headless<'a> {
    process: Running,
    remote: Remote<'a>,
}

impl<'a> Headless<'a> {
    fn command(sandbox: &Sandbox, arguments: &[&str]) -> Command {
        let mut command = sandbox.command(QUADRAT);
        command.args(["--headless", "--socket", "socket", "-o", "window.columns=60", "-o", "window.rows=20"]);
        command.args(arguments);
        command
    }

    /// Returns once it answers.
    #[track_caller]
    fn start(sandbox: &'a Sandbox, arguments: &[&str]) -> Self {
        let stderr = File::create(sandbox.path("stderr")).unwrap();
        let process = Running::spawn(Self::command(sandbox, arguments).stderr(stderr));
        Remote(sandbox).wait_for("");
        Self { process, remote: Remote(sandbox) }
    }

    #[track_caller]
    fn script(sandbox: &'a Sandbox, script: &str) -> Self {
        Self::start(sandbox, &["-e", "sh", "-c", script])
    }
}

impl<'a> Deref for Headless<'a> {
    type Target = Remote<'a>;

    fn deref(&self) -> &Remote<'a> {
        &self.remote
    }
}

/// A real shell whose prompt has two lines, shows the last status, counts itself, and has a right-hand part
/// where the shell can draw one.
struct Shell<'a> {
    terminal: Headless<'a>,
    prompts: usize,
}

const SHELLS: [&str; 3] = ["bash", "zsh", "fish"];

fn on_each_shell(test: impl Fn(&str, &mut Shell)) {
    for name in SHELLS {
        eprintln!("in {name}");
        let sandbox = home();
        test(name, &mut Shell::start(&sandbox, name, &[]));
    }
}

/// A home directory with the start-up files of all three shells.
fn home() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write(".bashrc", "PS1='a-rather-long-first-line-of-prompt [$?]\\n$n> '\nPROMPT_COMMAND='((++n))'\n");
    sandbox.write(
        ".zshrc",
        "setopt prompt_subst\nprecmd() { ((++n)) }\nRPROMPT=right\n\
         PROMPT=$'a-rather-long-first-line-of-prompt [%?]\\n$n> '\n",
    );
    sandbox.write(
        ".config/fish/config.fish",
        "set fish_greeting; set fish_autosuggestion_enabled 0; set n 0\n\
         function count_prompt --on-event fish_prompt; set n (math $n + 1); end\n\
         function fish_prompt; printf 'a-rather-long-first-line-of-prompt [%s]\\n%s> ' $status $n; end\n\
         function fish_right_prompt; echo right; end\n",
    );
    // Or fish would start parsing every manual page in the background.
    sandbox.write(".local/share/fish/generated_completions/none", "");
    sandbox
}

impl<'a> Shell<'a> {
    #[track_caller]
    fn start(sandbox: &'a Sandbox, name: &str, settings: &[&str]) -> Self {
        let program = format!("shell.program={name}");
        let settings = settings.iter().copied().chain([program.as_str()]);
        let arguments: Vec<_> = settings.flat_map(|setting| ["-o", setting]).collect();
        let mut shell = Self { terminal: Headless::start(sandbox, &arguments), prompts: 0 };
        shell.next_prompt();
        shell
    }

    #[track_caller]
    fn next_prompt(&mut self) {
        self.prompts += 1;
        self.wait_for(&format!("^{}> ", self.prompts));
    }

    fn enter(&self, line: &str) {
        self.ctl(&["send-text", &format!("{line}\r")]);
    }

    /// Runs `line` to the next prompt, and returns what is known of the command.
    #[track_caller]
    fn run(&mut self, line: &str) -> Value {
        self.enter(line);
        self.next_prompt();
        self.json(&["get-text", "--last-output"])
    }

    /// Waits until the screen is as `condition` wants it.
    #[track_caller]
    fn settle(&self, what: &str, condition: impl Fn(&str) -> bool) -> String {
        wait_for(what, || Some(self.screen()).filter(|screen| condition(screen)))
    }
}

impl<'a> Deref for Shell<'a> {
    type Target = Remote<'a>;

    fn deref(&self) -> &Remote<'a> {
        &self.terminal
    }
}
