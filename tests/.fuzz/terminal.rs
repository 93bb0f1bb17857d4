//! Any output, mixed with resizes, scrolling and folding, must leave the terminal's invariants whole.
#![no_main]

use quadrat::grid::Size;
use quadrat::term::{Options, Scroll, Snapshot, Terminal};

/// Never part of UTF-8. The two bytes after it say what the user does.
const USER: u8 = 0xff;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let options = Options {
        scrollback_lines: 270,
        screen_readback: true,
        image_quota_bytes: 1 << 20,
        ..Options::default()
    };
    let (mut terminal, mut snapshot) = (Terminal::new(Size::new(10, 4), options), Snapshot::default());
    for step in input.split(|byte| *byte == USER) {
        let [action, amount, output @ ..] = step else { continue };
        match action % 4 {
            0 => terminal.resize(Size::new(usize::from(amount % 48), usize::from(action / 32))),
            1 => terminal.scroll_view(Scroll::Rows(amount.cast_signed().into())),
            2 => terminal.fold(u64::from(action / 4)..u64::from(*amount)),
            _ => terminal.set_clock(u64::from(*amount) * 100),
        }
        terminal.feed(output);
        terminal.check();
        terminal.snapshot(&mut snapshot);
    }
});
