//! A shell with the integration behaves as it does without.

use super::{Headless, SHELLS, Shell, home};
use crate::support::Sandbox;

/// What `line` writes to the file `found`, first with the integration and then without.
fn with_and_without(sandbox: &Sandbox, name: &str, setting: &str, line: &str) -> [String; 2] {
    [true, false].map(|on| {
        let mut shell = Shell::start(sandbox, name, &[setting, &format!("shell.integration={on}")]);
        for line in ["true last-word; sh -c 'exit 3' | sh -c 'exit 4'", line] {
            shell.enter(line);
            shell.next_prompt();
        }
        assert_eq!(shell.json(&["list"])[0]["at_prompt"], on, "in {name} with {setting}");
        shell.ctl(&["quit"]);
        sandbox.read("found")
    })
}

fn append(sandbox: &Sandbox, name: &str, text: &str) {
    sandbox.write(name, sandbox.read(name) + text + "\n");
}

#[test]
fn start_up_files_options_and_environment_are_the_same() {
    for (name, login) in SHELLS.into_iter().flat_map(|name| [(name, false), (name, true)]) {
        let mut sandbox = home();
        sandbox.set_env("ENV", "/the/$user's");
        for file in [".bashrc", ".bash_login", ".profile", ".zshenv", ".zprofile", ".zshrc", ".zlogin"] {
            append(&sandbox, file, &format!("export READ=\"$READ {file}\""));
        }
        append(&sandbox, ".bash_login", ". ~/.bashrc");
        append(&sandbox, ".bashrc", "export PS1; trap : USR1");
        append(&sandbox, ".zshrc", "export PS1; trap : USR1");
        append(&sandbox, ".config/fish/config.fish", "set -x READ config.fish");
        let state = match name {
            "bash" => {
                "echo $? ${PIPESTATUS[*]} $_ $0 $- $HISTFILE $MAILCHECK; shopt; set -o; trap; history 2|cut -c7-"
            }
            "zsh" => "echo $? $pipestatus $_ $0 $- $ZDOTDIR; setopt; trap; fc -l",
            _ => "echo $status $pipestatus; status is-login && echo login; functions fish_prompt",
        };
        let (open, close) = if name == "fish" { ("begin;", "end") } else { ("{", "}") };
        let line = format!("{open} {state}; env | sort; {close} >found");
        let [with, without] = with_and_without(&sandbox, name, &format!("shell.login={login}"), &line);
        assert!(with.starts_with("4 3 4") && with.contains("READ="), "in {name}: {with}");
        let difference = with.lines().zip(without.lines()).find(|(with, without)| with != without);
        assert_eq!((difference, with.len()), (None, without.len()), "in {name}, login: {login}");
    }
}

#[test]
fn zsh_finds_the_users_own_zdotdir() {
    let mut sandbox = home();
    sandbox.set_env("ZDOTDIR", sandbox.path("first"));
    sandbox.write("first/.zshenv", "ZDOTDIR=~/second");
    sandbox.write("second/.zshrc", "source ~/.zshrc; precmd_functions=(); setopt ksh_arrays no_unset");
    let [with, without] = with_and_without(&sandbox, "zsh", "shell.login=false", "env | sort >found");
    assert!(with.contains("/second\n"), "{with}");
    assert_eq!(with, without);
}

#[test]
fn prompts_that_a_hook_sets_anew_are_marked() {
    let sandbox = home();
    append(
        &sandbox,
        ".bashrc",
        r#"set -u; theme() { PS1="$? ${PIPESTATUS[*]}\n$((++n))> "; }; n=0; PROMPT_COMMAND=theme"#,
    );
    append(&sandbox, ".zshrc", r#"theme() { PS1="$? $pipestatus"$'\n'"$n> " }; precmd_functions+=(theme)"#);
    for name in ["bash", "zsh"] {
        let mut shell = Shell::start(&sandbox, name, &[]);
        shell.run(&format!("source ~/.{name}rc; n=1"));
        shell.run("true");
        let command = shell.run("true | false");
        assert_eq!(
            (command["command"].as_str(), command["status"].as_i64()),
            (Some("true | false"), Some(1))
        );
        shell.wait_for("^1 0 1\n4> ");
        shell.ctl(&["quit"]);
    }
}

#[test]
fn the_hooks_show_neither_in_traces_nor_in_a_prompt_that_is_exported_later() {
    for name in ["bash", "zsh"] {
        let sandbox = home();
        let mut shell = Shell::start(&sandbox, name, &[]);
        shell.run(r#"PS1="(venv) $PS1"; export PS1; set -x"#);
        let exported = shell.run("printenv PS1")["output"].to_string();
        assert!(exported.contains("(venv) a-rather") && !exported.contains("133"), "in {name}: {exported}");
        assert!(!shell.screen().contains("_quadrat"), "{}", shell.screen());
    }
}

#[test]
fn a_debug_trap_in_bash_still_sees_the_users_command_first() {
    let sandbox = home();
    let hooks =
        r#"trap '[[ $armed ]] && armed= && echo "$BASH_COMMAND" >>seen' DEBUG; PROMPT_COMMAND+='; armed=1'"#;
    append(&sandbox, ".bashrc", hooks);
    let mut shell = Shell::start(&sandbox, "bash", &[]);
    assert_eq!(shell.run("echo one")["output"], "one\n");
    assert_eq!(shell.run("false")["status"], 1);
    assert_eq!(sandbox.read("seen"), "echo one\nfalse\n");
}

#[test]
fn bash_takes_an_rcfile_and_scripts_are_left_alone() {
    let sandbox = home();
    sandbox.write("other", "source ~/.bashrc; n=40");
    let terminal = Headless::start(&sandbox, &["-e", "bash", "--rcfile", "other", "-i"]);
    let mut shell = Shell { terminal, prompts: 40 };
    shell.next_prompt();
    assert_eq!(shell.run("echo marked")["output"], "marked\n");
    shell.ctl(&["quit"]);

    let terminal =
        Headless::start(&sandbox, &["--hold", "-e", "bash", "-c", r#"echo "<$0 $QUADRAT_START>""#]);
    terminal.wait_for("<bash >");
}

#[test]
fn it_loads_with_an_unusable_cache_and_from_an_odd_one() {
    for (name, cache) in
        SHELLS.into_iter().flat_map(|name| [(name, ".bashrc/cache"), (name, r"it's $a `b` \c")])
    {
        let mut sandbox = home();
        sandbox.write(".profile", ". ~/.bashrc");
        sandbox.set_env("XDG_CACHE_HOME", sandbox.path(cache));
        let mut shell = Shell::start(&sandbox, name, &["shell.login=true"]);
        assert_eq!(shell.run("echo marked")["output"], "marked\n", "in {name} with {cache}");
    }
}

#[test]
fn the_scripts_can_be_sourced_by_hand() {
    for name in SHELLS {
        let sandbox = home();
        let mut shell = Shell::start(&sandbox, name, &["shell.integration=false"]);
        shell.enter(&format!("source {}/config/shell/quadrat.{name}", env!("CARGO_MANIFEST_DIR")));
        shell.next_prompt();
        assert_eq!(shell.run("echo marked")["output"], "marked\n", "in {name}");
    }
}
