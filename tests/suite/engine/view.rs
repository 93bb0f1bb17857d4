//! Snapshots: scrolling back, folding, synchronized output and commands.

use std::time::Duration;

use quadrat::grid::{Position, Size};
use quadrat::term::{Options, Scroll, Snapshot, Terminal};

use super::{numbered_lines, terminal, terminal_with};

fn text_of(snapshot: &Snapshot) -> String {
    snapshot.rows[..snapshot.size.rows].iter().map(|row| row.row.text()).collect::<Vec<_>>().join("|")
}

fn shown(terminal: &mut Terminal) -> String {
    let mut snapshot = Snapshot::default();
    terminal.snapshot(&mut snapshot);
    text_of(&snapshot)
}

#[test]
fn the_view_stays_on_its_text() {
    let mut terminal = terminal(4, 2, &numbered_lines(1000));
    for (scroll, expected) in [
        (Scroll::Rows(-600), "399|400"),
        (Scroll::Rows(300), "699|700"),
        (Scroll::Top, "0|1"),
        (Scroll::Rows(-1), "0|1"),
        (Scroll::Rows(5000), "999|"),
        (Scroll::Fraction(0.5), "500|501"),
        (Scroll::Reveal(Position::line_start(501)), "500|501"),
        (Scroll::Reveal(Position::line_start(123)), "122|123"),
    ] {
        terminal.scroll_view(scroll);
        assert_eq!(shown(&mut terminal), expected, "{scroll:?}");
    }
    terminal.feed(numbered_lines(500).as_bytes());
    assert_eq!(shown(&mut terminal), "122|123");
    terminal.resize(Size::new(2, 3));
    assert_eq!(shown(&mut terminal), "12|2|12");
    terminal.scroll_view(Scroll::Rows(-1));
    assert_eq!(shown(&mut terminal), "1|12|2");
}

#[test]
fn a_view_whose_text_is_gone_shows_the_oldest() {
    let mut terminal =
        terminal_with(Options { scrollback_lines: 5, ..Options::default() }, 4, 2, &numbered_lines(9));
    terminal.scroll_view(Scroll::Top);
    terminal.feed(numbered_lines(600).as_bytes());
    assert_eq!(shown(&mut terminal), "594|595");
}

#[test]
fn only_changed_rows_get_a_new_revision() {
    let (mut terminal, mut snapshot) = (terminal(5, 3, "a\r\nb\r\nc"), Snapshot::default());
    terminal.snapshot(&mut snapshot);
    let before: Vec<_> = snapshot.rows.iter().map(|row| row.revision).collect();
    terminal.feed(b"\x1b[Ha\x1b[2H\x1b[31mb");
    terminal.snapshot(&mut snapshot);
    let changed: Vec<_> =
        snapshot.rows.iter().zip(before).map(|(row, revision)| row.revision != revision).collect();
    assert_eq!(changed, [false, true, false]);
}

#[test]
fn synchronized_updates_show_whole_even_back_to_back() {
    let (mut terminal, mut snapshot) = (terminal(9, 1, "old"), Snapshot::default());
    for (clock, output, expected) in [
        (0, "", "old"),
        (1, "\x1b[?2026h\r\x1b[Kha", "old"),
        (2, "lf\x1b[?2026l\x1b[?2026h\r\x1b[Kne", "half"),
        (900, "\x1b[?2026hxt", "half"),
        (1002, "", "next"),
    ] {
        terminal.set_clock(clock);
        terminal.feed(output.as_bytes());
        terminal.snapshot(&mut snapshot);
        assert_eq!(text_of(&snapshot), expected, "at {clock} ms");
    }
}

#[test]
fn folded_lines_are_stepped_over() {
    let mut terminal = terminal(4, 4, &numbered_lines(20));
    terminal.fold(3..19);
    assert_eq!(shown(&mut terminal), "1|2|19|");
    terminal.feed(numbered_lines(5).as_bytes());
    terminal.scroll_view(Scroll::Rows(-4));
    assert_eq!(shown(&mut terminal), "2|19|0|1");
    terminal.scroll_view(Scroll::Rows(1));
    assert_eq!(shown(&mut terminal), "19|0|1|2");
    terminal.scroll_view(Scroll::Reveal(Position::line_start(10)));
    assert_eq!(shown(&mut terminal), "8|9|10|11");
}

#[test]
fn commands_are_found_in_history_after_reflow() {
    let prompt = "\x1b]133;A\x07$ \x1b]133;B\x07";
    let mut terminal = terminal(9, 3, &format!("{prompt}seq\r\n\x1b]133;C\x07{}", numbered_lines(600)));
    terminal.set_clock(1500);
    terminal.feed(format!("\x1b]133;D;3\x07{prompt}\r\n\x1b]133;D;0\x07{prompt}").as_bytes());
    terminal.resize(Size::new(2, 3));
    let command = terminal.last_command().unwrap();
    assert_eq!((command.status, command.duration), (Some(3), Some(Duration::from_millis(1500))));
    assert_eq!(command.input, Some(Position { line: 0, offset: 2 }));
    assert_eq!(terminal.output_of(&command), Some(Position::line_start(1)..Position::line_start(601)));
    assert_eq!(terminal.command_at(Position::line_start(300)), Some(command));
}
