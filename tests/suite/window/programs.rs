//! Full-screen programs, judged by the pixels that they cause.

use crate::support::*;

/// The eight colours as pure ones, so that a test can name them.
const PURE_COLORS: &str = "[colors]\nbackground = '#000000'\nforeground = '#ffffff'\n\
    [colors.normal]\nred = '#ff0000'\ngreen = '#00ff00'\nblue = '#0000ff'";

#[test]
fn vim_edits_saves_and_gives_the_screen_back() {
    on_both_displays(|desktop| {
        desktop.write_config(PURE_COLORS);
        let vim = "vim --clean -n -c 'set laststatus=2' -c 'highlight StatusLine cterm=NONE ctermbg=1' note";
        let window = desktop.shell(&format!(r"printf '\033[44m\033[K\033[m\n'; {vim}; exec cat"));
        desktop
            .wait_for_pixels("vim", |image| image.pixel(window.cell(22, 40)) == RED && !image.contains(BLUE));
        desktop.type_text("ione\ntwo");
        desktop.keys("Up Home");
        desktop.type_text("-> ");
        desktop.keys("Escape");
        desktop.type_text(":wq\n");
        desktop.expect_file("note", "-> one\ntwo\n");
        desktop.wait_for_pixels("the screen from before vim", |image| {
            image.pixel(window.cell(0, 40)) == BLUE && !image.contains(RED)
        });
    });
}

#[test]
fn htop_draws_its_header_and_quits_on_a_function_key() {
    on_both_displays(|desktop| {
        desktop.write_config(PURE_COLORS);
        let mut window = desktop.open(&["-e", "htop"]);
        desktop.wait_for_pixels("htop", |image| {
            let is_header = |row| window.cells(image, row, 0, COLUMNS).count(GREEN) > image.width * 5;
            (0..ROWS).any(is_header) && !window.cells(image, ROWS - 1, 0, 10).is_blank()
        });
        desktop.keys("F10");
        assert!(window.process.wait().success());
    });
}

#[test]
fn less_scrolls_with_the_wheel() {
    on_both_displays(|desktop| {
        desktop.write_config(PURE_COLORS);
        desktop.write(
            "text",
            format!("{}\x1b[41m          \x1b[m\n{}", "line\n".repeat(10), "line\n".repeat(99)),
        );
        let mut window = desktop.open(&["-e", "less", "-R", "text"]);
        desktop.wait_for_pixels("less", |image| image.pixel(window.cell(10, 5)) == RED);
        desktop.wheel(window.cell(5, 40), -2);
        desktop.wait_for_pixels("less six lines on", |image| image.pixel(window.cell(4, 5)) == RED);
        desktop.type_text("q");
        assert!(window.process.wait().success());
    });
}

#[test]
fn tmux_splits_and_passes_shift_enter_on() {
    on_both_displays(|desktop| {
        desktop.write_config(PURE_COLORS);
        desktop.write(
            ".tmux.conf",
            "set -s extended-keys on\nset -s exit-unattached on\nset -g assume-paste-time 0\nset -g status-style bg=blue",
        );
        let asker = r"stty raw -echo; printf '\033[>4;1m\033[41m\033[2J'; exec cat >input";
        let window = desktop.open(&["-e", "tmux", "new-session", asker]);
        desktop.wait_for_pixels("tmux", |image| {
            image.pixel(window.cell(ROWS - 1, 25)) == BLUE && image.pixel(window.cell(10, 70)) == RED
        });
        // Until tmux has had the terminal's answer about its name, it has not asked for extended keys.
        wait_until("Shift+Enter", || {
            desktop.keys("shift+Return");
            ["\x1b[13;2u", "\x1b[27;2;13~"].iter().any(|form| desktop.read("input").contains(form))
        });
        desktop.keys("ctrl+b shift+5");
        desktop.wait_for_pixels("a split in tmux", |image| {
            image.pixel(window.cell(10, 70)) == BLACK && window.cells(image, 20, 40, 1).contains(GREEN)
        });
    });
}
