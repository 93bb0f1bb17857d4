//! `quadrat doctor`.

use super::run;
use crate::support::{QUADRAT, Sandbox, on_both_displays};

#[test]
fn a_working_system_has_no_problems() {
    on_both_displays(|desktop| {
        let (succeeded, report, _) = run(desktop.command(QUADRAT).arg("doctor"));
        let display = if desktop.is_wayland() { "\n  Wayland, " } else { "\n  X11, " };
        let expected =
            [display, "through EGL", "text: JetBrains Mono", "emoji: Noto Color Emoji", "quadrat.toml"];
        assert!(succeeded && expected.iter().all(|part| report.contains(part)), "{report}");
    });
}

#[test]
fn each_problem_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write_config("font.family = 'No Such Family'\nfont.siez = 3");
    let (succeeded, report, _) = run(sandbox.command(QUADRAT).arg("doctor"));
    let problems: Vec<_> = report.lines().filter(|line| line.contains("PROBLEM")).collect();
    assert!(!succeeded && problems.len() == 3, "{report}");
    for (problem, cause) in problems.iter().zip(["DISPLAY", "No Such Family", "quadrat.toml:2: font.siez"]) {
        assert!(problem.contains(cause), "{report}");
    }
}
