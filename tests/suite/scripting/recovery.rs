//! The prompt after a program that has left the terminal in a mess, and that program if it was only stopped.

use quadrat::grid::Size;
use quadrat::term::{InputModes, MouseTracking, Options, Snapshot, Terminal};

use super::{Shell, home, on_each_shell};
use crate::support::{Sandbox, wait_until};

/// Alternate screen, mouse, focus, hidden cursor, both keyboard protocols, and margins.
const MESS: &str = r"\033[>1u\033[?1049h\033[?1003;1006;1004h\033[?25l\033[>8u\033[>4;2m\033[3;15r\033[3H";
const SANE: &str = "1049;2 1003;2 1006;2 1004;2 25;1 0u 4;0m 1;20r";
const MESSY: &str = "1049;1 1003;1 1006;1 1004;1 25;2 8u 4;2m 3;15r";

/// `ask FILE` saves what the terminal says of its modes. `mess` makes them [`MESSY`], and obeys its input.
fn install(sandbox: &Sandbox) {
    sandbox.write(
        "ask",
        r#"read -rs -d c -p $'\e[?1049$p\e[?1003$p\e[?1006$p\e[?1004$p\e[?25$p\e[?u\e[?4m\eP$qr\e\\\e[c' all
           echo $(grep -oE '[0-9;]+(\$y|u|m|r)' <<<"${all//1\$r/}" | tr -d '$y') >"$1""#,
    );
    sandbox.install_script(
        "mess",
        &format!(r#"printf '{MESS}painted\r\n'; while read -r line; do eval "$line"; done"#),
    );
}

fn modes(shell: &mut Shell) -> String {
    shell.run("bash ask modes");
    shell.0.read("modes").trim().into()
}

fn start_mess(shell: &Shell) {
    install(shell.0);
    shell.enter("mess");
    shell.wait_for("^painted$");
}

#[test]
fn the_prompt_after_a_program_dies_is_sane() {
    on_each_shell(|_, shell| {
        shell.run("echo earlier");
        for (ending, status) in [("kill -KILL $$", 137), ("exit 0", 0), ("exit 255", 255)] {
            start_mess(shell);
            shell.enter(&format!(r"printf '\033(0\033[8m\033[?2026h\033]0;unfinished'; {ending}"));
            shell.next_prompt();
            assert_eq!(shell.json(&["get-text", "--last-output"])["status"], status);
            let state = shell.json(&["get-text", "--history"]);
            assert!(state.to_string().contains(r#""earlier""#), "{state}");
            assert_eq!(state.to_string().contains("painted"), status == 255, "{state}");
            assert!(!state.to_string().contains("hidden"), "{state}");
            assert_eq!(modes(shell), SANE, "after {ending}");
        }
    });
}

#[test]
fn a_program_that_fails_on_the_alternate_screen_leaves_its_last_words() {
    on_each_shell(|_, shell| {
        for ending in ["exit 101", "ulimit -c 0; kill -ABRT $$"] {
            start_mess(shell);
            shell.enter(&format!("echo last' 'words; {ending}"));
            shell.next_prompt();
            assert!(shell.ctl(&["get-text", "--last-output"]).contains("\nlast words\n"), "after {ending}");
            assert_eq!(modes(shell), SANE, "after {ending}");
        }
    });
}

#[test]
fn raw_mode_ends_with_a_program_that_is_killed() {
    for name in ["bash", "zsh"] {
        let sandbox = home();
        let mut shell = Shell::start(&sandbox, name, &[]);
        shell.0.install_script("killed", "stty raw -echo -iexten; kill -KILL $$");
        shell.run("killed");
        shell.run("stty -a >settings");
        let settings = shell.0.read("settings");
        for flag in ["opost", "icrnl", "isig", "icanon", "echo"] {
            assert!(settings.split_whitespace().any(|word| word == flag), "{name} has no {flag}: {settings}");
        }
    }
}

#[test]
fn a_stopped_program_comes_back_intact_past_a_sane_prompt() {
    on_each_shell(|_, shell| {
        start_mess(shell);
        shell.enter("kill -STOP $$");
        for (round, resume) in ["fg", "back"].into_iter().enumerate() {
            shell.next_prompt();
            assert!(!shell.screen().contains("painted"));
            assert_eq!(modes(shell), SANE);
            shell.run(r"alias back=fg; printf '\033[?1049hanother program\033[?1049l'");
            shell.enter(resume);
            shell.wait_for("^painted$");
            shell.enter(&format!("bash ask resumed{round}"));
            shell.0.expect_file(&format!("resumed{round}"), &format!("{MESSY}\n"));
            // As the kernel reads it, whatever the keyboard protocol.
            shell.ctl(&["send-text", if round == 0 { "\x1a" } else { "\x04" }]);
        }
        shell.next_prompt();
        assert_eq!(modes(shell), SANE);
    });
}

#[test]
fn a_crash_is_not_blamed_on_a_job_that_stopped_cleanly() {
    on_each_shell(|_, shell| {
        shell.0.write("text", "in the editor\n");
        shell.enter("vim -u NONE -i NONE -n text");
        shell.wait_for("^in the editor$");
        shell.ctl(&["send-keys", "ctrl+z"]);
        shell.next_prompt();
        start_mess(shell);
        shell.enter("kill -KILL $$");
        shell.next_prompt();
        shell.enter("fg");
        shell.wait_for("^in the editor$");
        shell.ctl(&["send-keys", "A", "!", "escape"]);
        shell.wait_for("^in the editor!$");
        shell.ctl(&["send-text", ":wq\r"]);
        shell.next_prompt();
        assert_eq!((shell.0.read("text"), modes(shell)), ("in the editor!\n".into(), SANE.into()));
    });
}

#[test]
fn a_job_that_prints_as_it_resumes_does_so_on_its_own_screen() {
    on_each_shell(|_, shell| {
        start_mess(shell);
        shell.enter(r"kill -STOP $$; printf 'at once\nand more\n'");
        shell.next_prompt();
        shell.ctl(&["resize", "50x18"]);
        shell.enter("fg");
        wait_until("the job's screen", || shell.json(&["get-text"])["alternate_screen"] == true);
        shell.wait_for("(?s)^painted$.*^at once\nand more$");
    });
}

const RUN: &str = "\x1b]133;A\x07$ x\r\n\x1b]133;C;aid=quadrat\x07";

fn after(output: &str) -> Terminal {
    let mut terminal = Terminal::new(Size::new(20, 5), Options::default());
    terminal.feed(output.as_bytes());
    terminal.check();
    terminal
}

#[test]
fn what_the_user_chose_stays_unless_the_program_was_killed() {
    let looks = |status| {
        let mut terminal =
            after(&format!("{RUN}\x1b]11;#123456\x07\x1b[?7l\x1b]133;D;{status};aid=quadrat\x07"));
        terminal.feed("w".repeat(21).as_bytes());
        (terminal.palette().background.hex() == 0x123456, terminal.cursor().row == 1)
    };
    assert_eq!([0, 1, 137].map(looks), [(true, true), (true, true), (false, false)]);

    let shells_own = after(&format!("\x1b[?1000h{RUN}\x1b[?1003h\x1b]133;D;1;aid=quadrat\x07"));
    assert_eq!(shells_own.input_modes().mouse_tracking, MouseTracking::Normal);
}

#[test]
fn a_remote_shells_marks_do_not_keep_the_local_one_from_recovering() {
    let remote = "\x1b]133;A\x07remote$ \x1b[?2004hvim\r\n\x1b]133;C\x07\x1b[?47h\x1b[?1002h\x1b[?25l\x1b[H";
    let mut terminal = after(&format!("{RUN}{remote}\x1b]133;D;148\x07"));
    assert!(terminal.input_modes().alternate_screen, "a remote job may only have stopped");
    terminal.feed(b"\x1b[?2026h\x1b]133;D;255;aid=quadrat\x07");
    assert_eq!(terminal.input_modes(), InputModes { alternate_scroll: true, ..InputModes::default() });
    assert_eq!((terminal.cursor().row, terminal.synchronized_for()), (2, None));
    let mut snapshot = Snapshot::default();
    terminal.snapshot(&mut snapshot);
    assert!(snapshot.cursor.is_some());
}

#[test]
fn forged_stops_keep_a_bounded_number_of_screens() {
    let stop = |job| format!("{RUN}\x1b[?1049h\x1b]133;D;148;aid=quadrat;stopped={job}\x07");
    let terminal = after(&(1..=100).map(stop).collect::<String>());
    assert_eq!(terminal.stopped_jobs().collect::<Vec<_>>(), (93..=100).collect::<Vec<_>>());
}
