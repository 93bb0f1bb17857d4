//! The grid as text: passages, patterns and the search in slices.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quadrat::grid::{Grid, Position, Size};
use quadrat::term::text::{Direction, Passage, Pattern, PatternError, Search, Selection};
use quadrat::term::{Options, Terminal};

fn terminal(columns: usize, history: usize, text: &str) -> Terminal {
    let options = Options { scrollback_lines: history, ..Options::default() };
    let mut terminal = Terminal::new(Size::new(columns, 5), options);
    terminal.feed(text.replace('\n', "\r\n").as_bytes());
    terminal
}

/// The text of each match, as copying its cells gives it.
fn found(pattern: &Pattern, columns: usize, text: &str) -> Vec<String> {
    let terminal = terminal(columns, 1000, text);
    let grid = terminal.grid();
    let passage = Passage::read(grid, grid.start()..grid.end());
    pattern.find(&passage).map(|(cells, _)| Selection::new(cells).text(grid)).collect()
}

fn finish(search: &mut Search, grid: &Grid) -> usize {
    std::iter::from_fn(|| (!search.is_done()).then(|| search.step(|range| Passage::read(grid, range))))
        .count()
}

#[test]
fn urls_end_where_the_sentence_takes_over() {
    for (text, urls) in [
        ("see https://a.example/x?q=1&r=2#top.", &["https://a.example/x?q=1&r=2#top"][..]),
        ("(http://a.example/Rust_(language)), then", &["http://a.example/Rust_(language)"]),
        ("[a](https://a.example)[b](https://b.example)", &["https://a.example", "https://b.example"]),
        ("<HTTP://[::1]:80/> 'mailto:x@a.example'", &["HTTP://[::1]:80/", "mailto:x@a.example"]),
        ("│https://a.example/漢字。次│", &["https://a.example/漢字"]),
        ("https:// and http://. and mailto:, and xhttp://a.example", &[]),
    ] {
        assert_eq!(found(Pattern::urls(), 7, text), urls, "in {text}");
    }
}

#[test]
fn paths_and_hashes_are_found() {
    let text = "at src/ui/mod.rs:12:5, ~/.bashrc or Cargo.toml. Not https://a.example/b or 1.5, but ../é/x.";
    assert_eq!(found(Pattern::paths(), 9, text), ["src/ui/mod.rs:12:5", "~/.bashrc", "Cargo.toml", "../é/x"]);
    let text = "2cd76b6 abc12 x2cd76b6 123e4567-e89b-12d3-a456-426614174000";
    assert_eq!(found(Pattern::hashes(), 9, text), ["2cd76b6", "123e4567-e89b-12d3-a456-426614174000"]);
}

#[test]
fn a_query_ignores_case_until_it_has_a_capital() {
    let search = |query, is_regex| found(&Pattern::query(query, is_regex).unwrap(), 6, "Été a.c été\nabc");
    assert_eq!(search("été", false), ["Été", "été"]);
    assert_eq!(search("Été", false), ["Été"]);
    assert_eq!(search("a.c", false), ["a.c"]);
    assert_eq!(search("a.c", true), ["a.c", "abc"]);
    assert_eq!(search(r"é\Sé", true), ["Été", "été"]);
    assert_eq!(search("^a|é$", true), ["é", "a"]);
    assert_eq!(search(r"é\s+abc|x*", true), [""; 0]);
    assert_eq!(Pattern::query("(", true).unwrap_err(), PatternError::Invalid);
    assert_eq!(Pattern::query(r"(\w{100}){100}", true).unwrap_err(), PatternError::TooLarge);
}

#[test]
fn a_search_visits_each_match_once_in_either_direction() {
    let line = |number: usize| format!("{} needle {number}\n", "漢x".repeat(number % 50));
    let text: String =
        (0..6000).map(|number| if number % 100 == 7 { line(number) } else { "hay\n".into() }).collect();
    let terminal = terminal(61, 100_000, &text);
    let grid = terminal.grid();
    let mut search = Search::new(Pattern::query(r"needle \d+", true).unwrap(), grid);
    assert!(finish(&mut search, grid) > 4, "the text is too short to be cut into slices");
    assert_eq!(search.count(), 60);
    let older = (1..=60).chain([1]).map(|number| (Direction::Older, number));
    for (direction, number) in older.chain((1..=60).rev().map(|number| (Direction::Newer, number))) {
        search.seek_next(direction, grid.end());
        finish(&mut search, grid);
        assert_eq!(search.current_number(), Some(number));
        let text = Selection::new(search.current().unwrap().clone()).text(grid);
        assert_eq!(text, format!("needle {}", 6007 - 100 * number));
    }
}

#[test]
fn matches_in_an_endless_line_are_counted_once() {
    let terminal = terminal(97, 100_000, &"0123456789a".repeat(30_000));
    let mut search = Search::new(Pattern::query("456789a0123", false).unwrap(), terminal.grid());
    finish(&mut search, terminal.grid());
    assert_eq!(search.count(), 29_999);
}

#[test]
fn the_count_follows_output_eviction_and_reflow() {
    let mut terminal = terminal(300, 900, "");
    let mut search = Search::new(Pattern::query("needle", false).unwrap(), terminal.grid());
    for round in 0..30 {
        terminal.feed("a needle, a needle\r\nhay\r\n".repeat(round * 3).as_bytes());
        match round % 11 {
            4 => terminal.resize(Size::new(200 + round, 3 + round)),
            10 => terminal.clear_history(),
            _ => {}
        }
        let grid = terminal.grid();
        search.follow(grid);
        finish(&mut search, grid);
        assert_eq!(
            search.count(),
            Selection::all(grid).text(grid).matches("needle").count(),
            "round {round}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn copied_text_is_what_was_printed_at_any_width(
        lines in prop::collection::vec("((a|b| |漢|é|e\u{301}|👍🏽){0,30}x)?", 1..8),
        printed_at in 2..20_usize,
        copied_at in 2..20_usize,
    ) {
        let text = lines.join("\n") + "x";
        let mut terminal = terminal(printed_at, 1000, &text);
        terminal.resize(Size::new(copied_at, 5));
        let grid = terminal.grid();
        prop_assert_eq!(&Selection::all(grid).text(grid), &text);

        let passage = Passage::read(grid, Position::default()..grid.end());
        prop_assert_eq!(passage.text().trim_end(), &text);
        let mut byte = 0;
        for (cluster, _) in text.split_inclusive('\n').flat_map(quadrat::unicode::clusters) {
            let cells = passage.cells(byte..byte + cluster.len());
            prop_assert_eq!(passage.byte_at(cells.start), byte);
            if !cluster.trim().is_empty() {
                prop_assert_eq!(Selection::new(cells).text(grid), cluster);
            }
            byte += cluster.len();
        }
    }
}
