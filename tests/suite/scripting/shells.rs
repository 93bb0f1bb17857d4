//! The marks that bash, zsh and fish make, and their prompts under a resize.

use quadrat::grid::Size;
use quadrat::term::{Options, Terminal};
use serde_json::json;

use super::{SHELLS, Shell, home, on_each_shell};

#[test]
fn commands_have_their_text_output_and_status() {
    on_each_shell(|_, shell| {
        assert!(shell.refusal(&["get-text", "--last-output"]).contains("no command is marked"));
        let command = shell.run("sh -c 'seq 3; exit 7'");
        assert_eq!((&command["output"], &command["status"]), (&json!("1\n2\n3\n"), &json!(7)));
        assert_eq!(command["command"], "sh -c 'seq 3; exit 7'");
        shell.wait_for(r"prompt \[7\]\n2> ");
        assert_eq!(shell.run(""), command, "an empty line is no command");

        assert_eq!(shell.run("printf unfinished")["output"], "unfinished");
        assert_eq!(shell.run("true")["output"], "");
        assert_eq!(shell.run("echo 'two\rlines'")["output"], "two\nlines\n");
        shell.run("seq 500");
        let numbers: String = (1..=500).map(|number| format!("{number}\n")).collect();
        assert_eq!(shell.ctl(&["get-text", "--last-output"]), numbers);

        shell.enter("sh -c 'echo so far; exec cat'");
        shell.wait_for("^so far$");
        let running = shell.json(&["get-text", "--last-output"]);
        assert_eq!((&running["output"], &running["running"]), (&json!("so far\n"), &json!(true)));
        shell.ctl(&["send-keys", "ctrl+c"]);
        shell.next_prompt();
        assert_eq!(shell.json(&["get-text", "--last-output"])["status"], 130);
    });
}

#[test]
fn a_command_after_clearing_the_screen_is_marked() {
    on_each_shell(|_, shell| {
        shell.run("echo before");
        shell.ctl(&["send-keys", "ctrl+l"]);
        shell.settle("a clear screen", |screen| !screen.contains("before") && screen.contains("2>"));
        assert_eq!(shell.run("echo after")["output"], "after\n");
    });
}

#[test]
fn resizing_at_a_prompt_neither_repeats_it_nor_eats_output() {
    on_each_shell(|_, shell| {
        shell.run("seq 101 103");
        let typed = "echo a-command-line-that-is-long-enough-to-wrap";
        shell.ctl(&["send-text", typed]);
        shell.wait_for(typed);
        let mut line = typed.to_owned();
        for (columns, letter) in [(45, "a"), (30, "b"), (18, "c"), (70, "d"), (25, "e"), (60, "f")] {
            shell.ctl(&["resize", &format!("{columns}x20")]);
            // The shell has dealt with the signal by the time that it has drawn two more keys.
            for _ in 0..2 {
                shell.ctl(&["send-text", letter]);
                line += letter;
                shell.settle("the line", |screen| screen.replace(['\n', ' '], "").contains(&line[5..]));
            }
            let text = shell.ctl(&["get-text", "--history"]);
            let joined = text.replace('\n', "");
            assert!(text.contains("\n101\n102\n103\n"), "at {columns} columns:\n{text}");
            let counts = ["2>", "a-command", "prompt [0]"].map(|part| joined.matches(part).count());
            assert_eq!(counts, [1, 1, 2], "at {columns} columns:\n{text}");
        }
        let screen = shell.screen();
        assert!(screen.contains("103\na-rather-long-first-line-of-prompt [0]\n2> echo"), "{screen}");
        assert_eq!(shell.run("")["output"], format!("{}\n", &line[5..]));
    });
}

#[test]
fn the_directory_is_reported_whatever_its_name() {
    for name in SHELLS {
        let sandbox = home();
        let odd = "odd 100%;é\x07\x1b]0;x\n'";
        sandbox.write(&format!("{odd}/file"), "");
        let terminal = super::Headless::start(&sandbox, &["--record", "shell.cast", "-e", name]);
        let mut shell = Shell { terminal, prompts: 0 };
        shell.next_prompt();
        shell.run("cd odd*");
        shell.ctl(&["quit"]);

        let mut terminal = Terminal::new(Size::new(60, 20), Options::default());
        terminal.feed(super::record::output(&sandbox.read("shell.cast")).as_bytes());
        let host = rustix::system::uname().nodename().to_str().unwrap().to_owned();
        assert_eq!(terminal.working_directory(), Some((&*host, &*sandbox.path(odd))), "in {name}");
    }
}

#[test]
fn it_can_be_turned_off() {
    for name in SHELLS {
        let sandbox = home();
        let mut shell = Shell::start(&sandbox, name, &["shell.integration=false"]);
        shell.enter("echo hello");
        shell.next_prompt();
        assert!(shell.refusal(&["get-text", "--last-output"]).contains("no command is marked"), "in {name}");
    }
}

#[test]
fn erasing_after_a_full_row_spares_its_last_cell_only_at_a_prompt() {
    let first_row = |mark| {
        let mut terminal = Terminal::new(Size::new(4, 2), Options::default());
        terminal.feed(format!("\x1b]133;{mark}\x07full\x1b[K").as_bytes());
        terminal.grid().row(0).text()
    };
    assert_eq!(["A", "C"].map(first_row), ["full", "ful"]);
}

#[test]
fn output_below_a_prompt_is_not_cut_with_it() {
    let from_background = "\x1b]133;A\x07$ \x1b]133;B\x07\r\nlate output\r\n";
    let mark_erased = "\x1b]133;A\x07$ x\r\n\x1b]133;C\x07late output\r\n\r\n\x1b]133;A\x07\x1b[A\x1b[J$ ";
    for output in [from_background, mark_erased] {
        let mut terminal = Terminal::new(Size::new(20, 8), Options::default());
        terminal.feed(output.as_bytes());
        [5, 20].into_iter().for_each(|columns| terminal.resize(Size::new(columns, 8)));
        assert_eq!(terminal.grid().row(1).text(), "late output");
    }
}
