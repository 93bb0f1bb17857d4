//! What must hold for any output and any sizes.

use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quadrat::grid::{Cell, Pen, Position, Size};
use quadrat::term::{Options, Scroll, Snapshot, Terminal};

#[derive(Clone, Debug)]
enum Step {
    Output(String),
    Resize(Size),
    Scroll(isize),
    Fold(u64, u64),
}

fn text() -> impl Strategy<Value = String> {
    prop_oneof![
        "[a-z]{1,40}",
        "([a-c中é]|e\u{301}|❤\u{fe0f}|⌚\u{fe0e}|👩\u{200d}💻|🇯🇵|क्षि){1,9}",
        "(\r\n){1,2}",
        "\x1b\\[(|1|31|4:3|58:5:9|59)m",
        "\x1b\\]8;;(|a|b)\x07",
    ]
}

fn output() -> impl Strategy<Value = String> {
    prop_oneof![
        4 => text(),
        1 => "[\x08\t\n\r\x0e\x0f\u{301}\u{fe0f}\u{200d}🇯]",
        1 => "(x\r\n){100,300}",
        1 => "\x1b([6-9DEHMNVWc]|#8|\\(0|\\(B)",
        4 => "\x1b\\[[0-9]?(;[0-9])?([@A-MPSTXZ`abdefgrsu]|'[}~]| [@A])",
        1 => "\x1b\\[(\\?[0-2][JK]|[01]\"q|!p|4[hl]|4[0-9]m|[12]\\*x)",
        2 => "\x1b\\[\\?(6|7|45|47|69|69|1045|1047|1049|2026|2027)[hhl]",
        1 => "\x1b\\[(65;)?([0-9];){4,7}\\$[rtvxz{]",
        1 => "\x1b\\]133;[A-D]\x07",
    ]
}

fn size() -> impl Strategy<Value = Size> {
    (1..12usize, 1..7usize).prop_map(|(columns, rows)| Size::new(columns, rows))
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        12 => output().prop_map(Step::Output),
        2 => size().prop_map(Step::Resize),
        1 => (-9..9isize).prop_map(Step::Scroll),
        1 => (0..9u64, 0..9u64).prop_map(|(back, len)| Step::Fold(back, len)),
    ]
}

/// Every cell that holds something, with its place and pen.
fn contents(terminal: &Terminal) -> Vec<(Position, String, Pen)> {
    let mut cells = Vec::new();
    terminal.grid().rows_from(Position::default(), |start, row| {
        let used = (0..row.len()).filter(|column| row.cell(*column) != Cell::BLANK);
        cells.extend(used.map(|column| {
            (start.plus(column), row.content(column).as_str(&mut [0; 4]).to_owned(), row.pen(column))
        }));
        ControlFlow::Continue(())
    });
    cells
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn invariants_hold(size in size(), limit in prop_oneof![0..9usize, Just(300)], steps in prop::collection::vec(step(), 0..60)) {
        let mut terminal = Terminal::new(size, Options { scrollback_lines: limit, ..Options::default() });
        let mut kept = Snapshot::default();
        for step in steps {
            match step {
                Step::Output(output) => terminal.feed(output.as_bytes()),
                Step::Resize(size) => terminal.resize(size),
                Step::Scroll(rows) => terminal.scroll_view(Scroll::Rows(rows)),
                Step::Fold(back, len) => {
                    let first = terminal.cursor_position().line.saturating_sub(back);
                    terminal.fold(first..first + len);
                }
            }
            terminal.check();
            let mut fresh = Snapshot::default();
            terminal.capture(&mut fresh);
            terminal.capture(&mut kept);
            prop_assert!(kept.rows.iter().map(|row| &row.row).eq(fresh.rows.iter().map(|row| &row.row)));
            prop_assert!(kept.rows.is_sorted_by(|above, below| above.start < below.start));
        }
    }

    #[test]
    fn where_reads_end_changes_nothing(size in size(), outputs in prop::collection::vec(output(), 0..40), piece in 1..9usize) {
        let output = outputs.concat();
        let (mut whole, mut pieces) = (Terminal::new(size, Options::default()), Terminal::new(size, Options::default()));
        whole.feed(output.as_bytes());
        output.as_bytes().chunks(piece).for_each(|piece| pieces.feed(piece));
        prop_assert_eq!((contents(&whole), whole.cursor()), (contents(&pieces), pieces.cursor()));
    }

    #[test]
    fn reflow_moves_no_text_from_its_position(first in size(), texts in prop::collection::vec(text(), 0..40), sizes in prop::collection::vec(size(), 1..5)) {
        let output = texts.concat() + "$";
        let mut terminal = Terminal::new(first, Options::default());
        terminal.feed(output.as_bytes());
        let mut unwrapped = Terminal::new(Size::new(2000, 1), Options::default());
        unwrapped.feed(output.as_bytes());
        for size in sizes {
            terminal.resize(size);
            prop_assert_eq!(contents(&terminal), contents(&unwrapped));
        }
        [&mut terminal, &mut unwrapped].into_iter().for_each(|terminal| terminal.feed(b"!"));
        prop_assert_eq!(contents(&terminal), contents(&unwrapped));
    }

    #[test]
    fn the_grid_clusters_as_the_plain_rules_do(text in "a[a中👩🏽❤⌚🇯कषा्ำ가\u{1100}\u{1161}\u{301}\u{200d}\u{fe0e}\u{fe0f}\u{600}]{1,20}") {
        let mut terminal = Terminal::new(Size::new(80, 1), Options::default());
        terminal.feed(text.as_bytes());
        let cells: Vec<_> = contents(&terminal).into_iter().map(|(_, text, _)| text).collect();
        let expected: Vec<_> = quadrat::unicode::clusters(&text).flat_map(|(cluster, width)| [cluster, ""].into_iter().take(width)).collect();
        prop_assert_eq!(cells, expected);
    }

    #[test]
    fn stepping_agrees_with_reading(first in size(), texts in prop::collection::vec(text(), 1..20), size in size()) {
        let mut terminal = Terminal::new(first, Options { scrollback_lines: 400, ..Options::default() });
        terminal.feed(texts.concat().repeat(30).as_bytes());
        terminal.resize(size);
        let (grid, mut starts) = (terminal.grid(), Vec::new());
        grid.rows_from(Position::default(), |start, _| {
            starts.push(start);
            ControlFlow::Continue(())
        });
        prop_assert!(grid.row_starts_back(grid.end()).eq(starts.iter().rev().copied()));
        prop_assert!(grid.row_starts_after(grid.start()).eq(starts[1..].iter().copied()));
    }
}
