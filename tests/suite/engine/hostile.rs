//! Output that is out to do harm is capped, and the terminal carries on.

use quadrat::grid::{Cell, LinkId};

use super::{screen, terminal};

#[test]
fn an_oversized_string_is_dropped_whole() {
    for opening in ["\x1b]2;", "\x1b]52;c;", "\x1bP$q", "\x1bP+q", "\x1b_", "\x1b^"] {
        let mut terminal = terminal(9, 2, opening);
        (0..17).for_each(|_| terminal.feed(&[b'A'; 1 << 20]));
        terminal.feed(b"\x1b\\after");
        assert_eq!((screen(&terminal).as_str(), terminal.title()), ("after", ""), "{opening:?}");
        assert_eq!((terminal.take_replies(), terminal.take_events()), (vec![], vec![]), "{opening:?}");
    }
}

#[test]
fn a_cluster_stops_growing() {
    let terminal = terminal(9, 2, &format!("e{}x", "\u{301}".repeat(10_000)));
    assert_eq!(screen(&terminal), format!("e{}x", "\u{301}".repeat((Cell::MAX_CLUSTER_BYTES - 1) / 2)));
}

#[test]
fn overwritten_clusters_are_collected() {
    // Without that, the text of the row's clusters would pass what a cell can refer to.
    let cluster = format!("e{}", "\u{20d0}".repeat(42));
    let terminal = terminal(9, 1, &format!("{cluster}{}", "\x1b[1;1;1;1;1;1;2;1$v".repeat(140_000)));
    assert_eq!(screen(&terminal), cluster.repeat(2));
}

#[test]
fn old_links_are_forgotten() {
    let output: String =
        (0..5000).map(|number| format!("\x1b]8;id={number};{number:04000}\x07\rx")).collect();
    let terminal = terminal(9, 1, &output);
    assert_eq!(terminal.link_target(LinkId(std::num::NonZeroU32::MIN)), None);
    assert!(
        terminal.link_target(terminal.grid().row(0).extra(0).link().unwrap()).unwrap().ends_with("04999")
    );
}

#[test]
fn replies_and_events_that_nobody_takes_stop_piling_up() {
    let notifications: String = (0..1000).map(|number| format!("\x1b]9;n{number}\x07")).collect();
    let mut terminal = terminal(9, 1, &("\x1b[c".repeat(100_000) + &notifications));
    let replies = terminal.take_replies();
    assert!(replies.len() < (1 << 20) + 100 && replies.ends_with(b"c"));
    assert_eq!(terminal.take_events().len(), 32);
}

#[test]
fn huge_counts_do_bounded_work() {
    for last in "@ABCDEFGILMPSTXZ`abde".chars() {
        let terminal = terminal(100, 2, &format!("x\x1b[99999999999{last}"));
        assert!(terminal.grid().history_len() < 100, "{last}");
    }
}

#[test]
fn random_bytes_break_no_invariant() {
    let mut state = 1u64;
    let mut terminal = terminal(80, 24, "");
    for _ in 0..64 {
        let bytes = [(); 16 << 10].map(|()| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 56) as u8
        });
        terminal.feed(&bytes);
    }
    terminal.feed(b"\x18\x1bcok");
    terminal.check();
    assert_eq!(screen(&terminal), "ok");
}
