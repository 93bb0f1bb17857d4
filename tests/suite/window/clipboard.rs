//! Both selections, against xclip and wl-clipboard.

use rustix::process::Signal;

use crate::support::*;

#[test]
fn selecting_fills_the_primary_selection_and_copying_the_clipboard() {
    on_both_displays(|desktop| {
        let window = desktop.open_recorder(&[], "grüße 漢");
        desktop.drag((1, 5), window.cell(0, 30));
        desktop.expect_selection(Selection::Primary, "grüße 漢");
        assert_eq!(desktop.selection(Selection::Clipboard), "");
        desktop.keys("ctrl+shift+c");
        desktop.expect_selection(Selection::Clipboard, "grüße 漢");
        desktop.keys("ctrl+shift+v");
        desktop.expect_file("input", "grüße 漢");
    });
}

#[test]
fn pastes_lose_their_controls_and_keep_their_place_among_keys() {
    on_both_displays(|desktop| {
        let _owners =
            [desktop.offer(Selection::Clipboard, "é\x1b[201~\r\nb"), desktop.offer(Selection::Primary, "p")];
        let window = desktop.open_recorder(&[], r"\033[?2004h");
        desktop.keys("1 ctrl+shift+v 2 shift+Insert 3");
        desktop.click(Button::Middle, window.cell(3, 3));
        desktop.expect_file("input", "1\x1b[200~é[201~\rb\x1b[201~2\x1b[200~p\x1b[201~3\x1b[200~p\x1b[201~");
    });
}

#[test]
fn an_empty_clipboard_pastes_nothing() {
    on_both_displays(|desktop| {
        let _window = desktop.open_recorder(&[], r"\033[?2004h");
        desktop.keys("ctrl+shift+v x");
        desktop.expect_file("input", "x");
    });
}

#[test]
fn ten_megabytes_arrive_whole() {
    on_both_displays(|desktop| {
        let text = "0123456789abcdefghijklmnopqrstuvwxyz é\t".repeat(250_000);
        let _owner = desktop.offer(Selection::Clipboard, &text);
        let _window = desktop.open_recorder(&[], "");
        desktop.keys("ctrl+shift+v");
        assert!(desktop.wait_for_file("input", |input| input.len() >= text.len()) == text);
    });
}

#[test]
fn an_owner_that_does_not_answer_does_not_freeze_the_window() {
    on_both_displays(|desktop| {
        let mut owner = desktop.offer(Selection::Clipboard, "never");
        let _window = desktop.open_recorder(&[], "");
        owner.signal(Signal::STOP);
        desktop.keys("ctrl+shift+v x");
        desktop.expect_file("input", "x");
        owner.signal(Signal::KILL);
    });
}

#[test]
fn a_program_may_copy() {
    on_both_displays(|desktop| {
        let window = desktop.shell(r"printf '>'; read line; printf '\033]52;c;Y29waWVk\007'; exec cat");
        desktop.wait_for_pixels("a prompt", |image| !window.cells(image, 0, 0, 2).is_blank());
        desktop.type_text("\n");
        desktop.expect_selection(Selection::Clipboard, "copied");
    });
}
