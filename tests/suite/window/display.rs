//! Frames, sizes, scales and ways to OpenGL.

use std::time::Duration;

use x11rb::protocol::xproto::ConnectionExt;

use super::{FILL_GREEN, FILL_RED};
use crate::support::*;

/// Writes the grid's size to the file `size` at the start and at every change.
const REPORT_SIZE: &str = "trap 'stty size >size' WINCH; stty size >size; while :; do sleep 0.02; done";

/// What `quadrat replay` draws for `output`, with the settings of the test windows.
fn replayed(desktop: &Desktop, output: &str) -> Image {
    desktop.write("output", output);
    let arguments = ["replay", "output", "--format", "png", "--output", "out.png", "-o", "window.padding=0"];
    desktop.run(QUADRAT, &arguments);
    Image::from_png(&std::fs::read(desktop.path("out.png")).unwrap())
}

#[test]
fn every_way_to_gl_shows_the_pixels_that_replay_draws() {
    let output = "\x1b[?25l\x1b[1;31mbold\x1b[m -> \x1b[3;4;44mitalic\x1b[m ┌─┐\n";
    on_both_displays(|desktop| {
        let (first, later) = (replayed(desktop, output), replayed(desktop, &format!("{output}typed")));
        desktop.write("output", output);
        let no_desktop_gl = ("MESA_GL_VERSION_OVERRIDE", "2.1");
        let no_egl = ("__EGL_VENDOR_LIBRARY_FILENAMES", "none");
        let ways = [("QUADRAT_GL", "egl"), no_desktop_gl, no_egl];
        for (name, value) in &ways[..if desktop.is_wayland() { 2 } else { 3 }] {
            let _window =
                desktop.open_command(desktop.quadrat().env(name, value).args(["-e", "cat", "output", "-"]));
            desktop.wait_for_pixels(&format!("a first frame with {name}"), |image| *image == first);
            desktop.type_text("typed");
            desktop.wait_for_pixels(&format!("a repaired frame with {name}"), |image| *image == later);
        }
    });
}

#[test]
fn a_resize_reaches_the_program_and_fills_the_window() {
    on_both_displays(|desktop| {
        let window = desktop.shell(&format!(r"printf '\033]11;#ff0000\007\033[?25l'; {REPORT_SIZE}"));
        desktop.wait_for_file("size", |size| size == "24 80\n");
        let (width, height) = window.cell_size();
        for (columns, rows) in [(100, 30), (20, 5)] {
            let size = (columns * width + 3, rows * height + 3);
            desktop.server().resize(window.toplevel.id, size);
            desktop.wait_for_file("size", |size| size == format!("{rows} {columns}\n"));
            desktop.wait_for_pixels("a full window", |image| image.count(RED) == (size.0 * size.1) as usize);
        }
    });
}

#[test]
fn an_uncovered_window_is_repainted() {
    let desktop = Desktop::x11();
    let _below = desktop.shell(&format!("printf '{FILL_RED}\\033[?25l'; exec cat"));
    let before = desktop.wait_for_pixels("the lower window", |image| image.is_blank() && image.contains(RED));
    let above = desktop.shell(&format!("printf '{FILL_GREEN}'; exec cat"));
    desktop.wait_for_pixels("the upper window", |image| !image.contains(RED) && image.contains(GREEN));
    drop(above);
    desktop.wait_for_pixels("the lower window again", |image| *image == before);
}

#[test]
fn a_scaled_display_gets_the_same_grid_in_larger_sharp_cells() {
    let script = format!(r"printf '\033[?25l\033[48;2;255;0;0m \033[48;2;0;255;0m '; {REPORT_SIZE}");
    on_both_displays(|desktop| {
        let (width, height) = desktop.shell("exec cat").cell_size();
        desktop.set_env("WINIT_X11_SCALE_FACTOR", "2");
        if desktop.is_wayland() {
            desktop.sway().message(&["output * scale 2"]);
        }
        let _window =
            desktop.open(&["-o", "window.columns=40", "-o", "window.rows=10", "-e", "sh", "-c", &script]);
        wait_until("cells of twice the size with no blur between them", || {
            let corner = desktop.server().capture((0, 0), (60, 60));
            let cell =
                (corner.find(GREEN).unwrap_or_default().0, corner.crop((0, 0), (1, 60)).count(RED) as i32);
            cell.0.abs_diff(2 * width) <= 1
                && cell.1.abs_diff(2 * height) <= 2
                && corner.pixel((cell.0 - 1, 0)) == RED
        });
        desktop.wait_for_file("size", |size| size == "10 40\n");
    });
}

#[test]
fn a_fractional_scale_keeps_the_grid() {
    let desktop = Desktop::wayland();
    desktop.sway().message(&["output * scale 1.5"]);
    let window = desktop.shell(&format!("printf '{FILL_RED}'; {REPORT_SIZE}"));
    desktop.wait_for_pixels("a scaled window", |image| image.pixel(window.cell(12, 40)) == RED);
    desktop.wait_for_file("size", |size| size == "24 80\n");
}

#[test]
fn the_first_window_can_be_fullscreen() {
    for desktop in [Desktop::x11_with_window_manager(), Desktop::wayland()] {
        let settings = ["-o", "window.startup_mode='fullscreen'", "-o", "colors.background='#ff0000'"];
        let _window = desktop.open(&[&settings[..], &["-e", "cat"]].concat());
        desktop.wait_for_pixels("a full screen", |image| image.count(RED) > 1390 * 990);
    }
}

#[test]
fn fullscreen_comes_and_goes() {
    for desktop in [Desktop::x11_with_window_manager(), Desktop::wayland()] {
        let window = desktop.shell(REPORT_SIZE);
        desktop.wait_for_file("size", |size| size == "24 80\n");
        desktop.keys("ctrl+shift+F11");
        let (width, height) = window.cell_size();
        desktop.wait_for_file("size", |size| size == format!("{} {}\n", 1000 / height, 1400 / width));
        desktop.keys("ctrl+shift+F11");
        desktop.wait_for_file("size", |size| size == "24 80\n");
    }
}

#[test]
fn a_second_window_has_its_own_shell_in_the_same_directory() {
    on_both_displays(|desktop| {
        desktop.write("inner/.keep", "");
        let mut first = desktop.open(&[]);
        desktop.type_text(&format!("cd inner; printf '{FILL_RED}'\n"));
        desktop.wait_for_pixels("the first window", |image| image.contains(RED));
        desktop.keys("ctrl+shift+n");
        let second = wait_for("a second window", || desktop.toplevels().into_iter().nth(1));
        desktop.server().focus(second.id);
        desktop.type_text(&format!("echo >here; printf '{FILL_GREEN}'\n"));
        desktop.wait_for_pixels("the second window", |image| image.contains(GREEN));
        assert!(desktop.path("inner/here").exists());

        desktop.server().focus(first.toplevel.id);
        desktop.type_text("exit 9\n");
        wait_until("the first window to close", || desktop.toplevels().len() == 1);
        desktop.server().focus(second.id);
        desktop.type_text(&format!("printf '{FILL_RED}'\n"));
        desktop.wait_for_pixels("the second window alone", |image| {
            image.contains(RED) && !image.contains(GREEN)
        });
        desktop.type_text("exit\n");
        assert_eq!(first.process.wait().code(), Some(9));
    });
}

#[test]
fn a_translucent_window_shows_what_is_behind_it() {
    let arguments = ["-o", "window.opacity=0.5", "-o", "colors.background='#0000ff'", "-e", "cat"];
    let desktop = Desktop::wayland();
    let _behind = desktop.shell(&format!("printf '{FILL_RED}'; exec cat"));
    let window = desktop.open(&arguments);
    desktop.wait_for_pixels("half red and half blue", |image| {
        matches!(image.pixel(window.cell(10, 10)), [126..=129, 0, 126..=129])
    });

    // Blending on X11 is a compositor's work, for which the window needs an alpha channel.
    let desktop = Desktop::x11();
    let depth = |window: Window| {
        desktop.xvfb().connection.get_geometry(window.toplevel.id).unwrap().reply().unwrap().depth
    };
    assert_eq!([depth(desktop.open(&arguments)), depth(desktop.open(&[]))], [32, 24]);
}

#[test]
fn the_title_bar_works_where_the_compositor_draws_none() {
    let desktop = Desktop::wayland();
    let script = format!("printf '{FILL_RED}'; exec cat");
    let mut window = desktop.open(&["-o", "window.confirm_close=false", "-e", "sh", "-c", &script]);
    desktop.sway().message(&["border csd, move position 0 0"]);
    let image = desktop.wait_for_pixels("a title bar", |image| {
        image.find(RED).is_some_and(|(_, top)| top > 20 && !image.crop((99, 5), (400, top - 9)).is_blank())
    });
    desktop.click(Button::Left, (image.width as i32 - 18, 18));
    window.process.wait();
}

#[test]
fn a_window_on_a_hidden_workspace_still_reads_and_ends() {
    let desktop = Desktop::wayland();
    let mut window = desktop.shell("until [ -e go ]; do sleep 0.01; echo; done; seq 100000; exit 4");
    desktop.sway().message(&["workspace 2"]);
    desktop.write("go", "");
    assert_eq!(window.process.wait().code(), Some(4));
}

#[test]
fn an_idle_window_never_wakes() {
    on_both_displays(|desktop| {
        let window = desktop.shell(&format!("printf '{FILL_RED}'; exec cat"));
        desktop.type_text("x");
        desktop.wait_for_pixels("an idle window", |image| image.contains(RED));
        let wake_ups = || {
            let threads = std::fs::read_dir(format!("/proc/{}/task", window.process.id())).unwrap();
            let statuses = threads.flat_map(|thread| std::fs::read_to_string(thread?.path().join("status")));
            statuses
                .filter_map(|status| {
                    status.lines().find(|line| line.starts_with("voluntary")).map(String::from)
                })
                .collect::<Vec<_>>()
        };
        wait_until("a second with no wake-up", || {
            let before = wake_ups();
            std::thread::sleep(Duration::from_secs(1));
            wake_ups() == before
        });
    });
}
