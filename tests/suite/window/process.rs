//! The command line, the child, and how the program ends.

use std::fs::File;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::FILL_RED;
use crate::support::*;

/// Runs `command`, which must fail with one line, and returns that line.
#[track_caller]
fn complaint(command: &mut Command) -> String {
    let output = finish(command);
    let errors = String::from_utf8(output.stderr).unwrap();
    // Drivers print warnings of their own.
    let lines: Vec<_> = errors.lines().filter(|line| line.starts_with("quadrat: ")).collect();
    assert!(output.status.code() == Some(1) && lines.len() == 1 && !errors.contains("panicked"), "{errors}");
    lines[0].into()
}

#[test]
fn the_shell_runs_what_is_typed_and_gives_its_exit_status() {
    on_both_displays(|desktop| {
        let mut window = desktop.open(&[]);
        desktop.type_text(&format!("printf '{FILL_RED}'\n"));
        desktop.wait_for_pixels("the shell's output", |image| image.pixel(window.cell(20, 70)) == RED);
        desktop.type_text("exit 42\n");
        assert_eq!(window.process.wait().code(), Some(42));
    });
}

#[test]
fn a_program_that_ends_at_once_gives_its_exit_status() {
    on_both_displays(|desktop| {
        for (script, code) in [("exit 0", 0), ("exit 3", 3), ("kill $$", 143)] {
            let mut quadrat = Running::spawn(desktop.quadrat().args(["-e", "sh", "-c", script]));
            assert_eq!(quadrat.wait().code(), Some(code));
        }
    });
}

#[test]
fn hold_shows_the_last_output_until_the_window_is_closed() {
    on_both_displays(|desktop| {
        // An unfinished synchronized update shows when the program has ended, which is what to wait for.
        let script = format!(r"seq 50000; printf '\033[?2026h{FILL_RED}'; exit 5");
        let mut window = desktop.open(&["--hold", "-e", "sh", "-c", &script]);
        desktop.wait_for_pixels("held output", |image| image.pixel(window.cell(10, 40)) == RED);
        desktop.server().close(window.toplevel.id);
        assert_eq!(window.process.wait().code(), Some(5));
    });
}

#[test]
fn flags_set_title_class_and_directory() {
    on_both_displays(|desktop| {
        desktop.write("some where/.keep", "");
        let flags = ["-T", "Tïtle", "--class", "my.class", "--working-directory", "some where"];
        let window = desktop.open(&[&flags[..], &["-e", "sh", "-c", "pwd >../pwd; exec cat"]].concat());
        assert_eq!((window.toplevel.title.as_str(), window.toplevel.class.as_str()), ("Tïtle", "my.class"));
        desktop.expect_file("pwd", &format!("{}\n", desktop.path("some where").display()));
    });
}

#[test]
fn a_program_sets_the_title() {
    on_both_displays(|desktop| {
        let _window = desktop.shell(r"printf '\033]2;漢 title\007'; exec cat");
        wait_until("the title", || desktop.toplevels()[0].title == "漢 title");
    });
}

#[test]
fn the_child_inherits_no_signal_descriptor_or_stale_variable() {
    let desktop = Desktop::x11();
    let report = "env >env; exec cat";
    let mut command = desktop.command("sh");
    command.args(["-c", r#"trap '' INT TSTP USR1 CHLD; exec "$@" 7</dev/null"#, "sh", QUADRAT]);
    command.args(["-o", "env.MINE='yes'", "-e", "sh", "-c", &format!("echo $$ >pid; {report}")]);
    command.envs([("TMUX", "x"), ("KITTY_WINDOW_ID", "1"), ("TERM_PROGRAM", "other"), ("COLUMNS", "9")]);
    let _window = desktop.open_command(&mut command);

    let process = format!("/proc/{}", desktop.wait_for_file("pid", |text| text.ends_with('\n')).trim());
    desktop.wait_for_file(&format!("{process}/comm"), |name| name == "cat\n");
    desktop.wait_for_file(&format!("{process}/stat"), |stat| stat.contains("(cat) S"));
    assert_eq!(desktop.run("ls", &[&format!("{process}/fd")]), b"0\n1\n2\n");
    let status = desktop.read(&format!("{process}/status"));
    for mask in ["SigIgn", "SigBlk"] {
        assert!(status.contains(&format!("{mask}:\t0000000000000000")), "{status}");
    }
    let environment = desktop.read("env");
    for wanted in ["TERM=xterm-256color", "COLORTERM=truecolor", "TERM_PROGRAM=quadrat", "MINE=yes"] {
        assert!(environment.lines().any(|line| line == wanted), "{wanted} in {environment}");
    }
    for stale in ["TMUX=", "KITTY_", "COLUMNS="] {
        assert!(!environment.lines().any(|line| line.starts_with(stale)), "{stale} in {environment}");
    }
}

#[test]
fn closing_the_window_does_not_run_a_half_typed_line() {
    on_both_displays(|desktop| {
        let script = "trap '' HUP; echo >ready; cat >typed; echo >ended";
        let mut window = desktop.open(&["-o", "window.confirm_close=false", "-e", "sh", "-c", script]);
        desktop.wait_for_file("ready", |_| true);
        desktop.type_text("rm x");
        desktop.wait_for_pixels("the echo", |image| !window.cells(image, 0, 3, 1).is_blank());
        desktop.server().close(window.toplevel.id);
        window.process.wait();
        desktop.wait_for_file("ended", |_| true);
        assert_eq!(desktop.read("typed"), "");
    });
}

#[test]
fn ctrl_c_stops_a_flood() {
    on_both_displays(|desktop| {
        let mut window = desktop.open(&["-e", "yes"]);
        desktop.wait_for_pixels("a flood", |image| !window.cells(image, 20, 0, 1).is_blank());
        desktop.keys("ctrl+c");
        assert_eq!(window.process.wait().code(), Some(130));
    });
}

#[test]
fn a_stopped_child_does_not_keep_the_window_from_closing() {
    let desktop = Desktop::x11();
    let script = "echo $$ >pid; exec cat";
    let mut window = desktop.open(&["-o", "window.confirm_close=false", "-e", "sh", "-c", script]);
    let child = desktop.wait_for_file("pid", |text| text.ends_with('\n')).trim().parse().unwrap();
    kill_process(Pid::from_raw(child).unwrap(), Signal::STOP).unwrap();
    desktop.server().close(window.toplevel.id);
    window.process.wait();
    wait_until("the child to end", || !desktop.read(&format!("/proc/{child}/stat")).contains(") T"));
}

#[test]
fn a_background_job_does_not_keep_the_window_open() {
    let desktop = Desktop::x11();
    let script = "trap '' HUP; cat </dev/tty & exit 6";
    assert_eq!(finish(desktop.quadrat().args(["-e", "sh", "-c", script])).status.code(), Some(6));
}

#[test]
fn it_can_be_the_only_client_of_an_x_server_that_resets() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("Xvfb");
    command.args(["-displayfd", "1", "-nolisten", "tcp", "-terminate"]).stderr(Stdio::null());
    let _server = Running::spawn(command.stdout(File::create(sandbox.path("display")).unwrap()));
    let display = format!(":{}", sandbox.wait_for_file("display", |text| text.ends_with('\n')).trim());
    let output = finish(sandbox.command(QUADRAT).env("DISPLAY", display).args(["-e", "sh", "-c", "exit 6"]));
    assert_eq!(output.status.code(), Some(6), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn a_missing_display_is_one_clear_message() {
    let sandbox = Sandbox::new();
    let touch = || {
        let mut command = sandbox.command(QUADRAT);
        command.args(["-e", "touch", "ran"]);
        command
    };
    assert!(complaint(&mut touch()).contains("neither WAYLAND_DISPLAY nor DISPLAY is set"));
    for variable in ["WAYLAND_DISPLAY", "DISPLAY"] {
        let message = complaint(touch().env(variable, "nonsense"));
        assert!(message.contains(&format!("cannot open the display {variable}=nonsense")), "{message}");
    }
}

#[test]
fn a_missing_program_directory_or_gl_is_one_clear_message() {
    on_both_displays(|desktop| {
        let message = complaint(desktop.quadrat().args(["-e", "no-such-program"]));
        assert!(message.contains("cannot run no-such-program: No such file"), "{message}");
        let message = complaint(desktop.quadrat().args(["--working-directory", "nowhere"]));
        assert!(message.contains("cannot start in nowhere: No such file"), "{message}");
        let old_driver = [("MESA_GL_VERSION_OVERRIDE", "2.1"), ("MESA_GLES_VERSION_OVERRIDE", "2.0")];
        let message = complaint(desktop.quadrat().envs(old_driver));
        assert!(message.contains("neither OpenGL 3.3 nor OpenGL ES 3.0"), "{message}");
    });
}

#[test]
fn a_killed_display_server_ends_the_program_and_its_child() {
    on_both_displays(|desktop| {
        let script = "trap 'echo >hung-up; exit' HUP; while echo flood; do :; done; read x";
        let mut window = desktop.open(&["--socket", "socket", "-e", "sh", "-c", script]);
        assert!(desktop.path("socket").exists());
        desktop.wait_for_pixels("output", |image| !window.cells(image, 20, 0, 1).is_blank());
        desktop.kill_server();
        assert_eq!(window.process.wait().code(), Some(1));
        desktop.wait_for_file("hung-up", |_| true);
        let errors = desktop.read("stderr");
        // On X11 the message and the exit are Xlib's.
        assert!(errors.contains("quadrat: lost the connection") || errors.contains("broken"), "{errors}");
        assert!(!errors.contains("panicked"), "{errors}");
        assert!(!desktop.path("socket").exists());
    });
}
