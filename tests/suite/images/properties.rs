//! What must hold for any mixture of images, text and sizes.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quadrat::grid::Size;
use quadrat::term::{Options, Terminal};

use super::{CELL, command, iterm, kitty, png, sixel, snapshot, terminal_with, view};

const QUOTA: usize = 2000;

fn output() -> impl Strategy<Value = String> {
    let art = || "[RG.]{2}(\\|[RG.]{2}){0,2}";
    let keys = || "(i=[12],)?([ipPQ]=[12],|[xywhXYcrUCsv]=[0-3],|[zHV]=-?[0-2],|[xywcrX]=4294967295,){0,4}";
    prop_oneof![
        3 => ("[TTf]", keys(), art()).prop_map(|(action, keys, art)| kitty(&format!("a={action},{keys}"), &art)),
        4 => ("a=[ppac]|a=d,d=[aAiIfFcPrRxYZ]", keys()).prop_map(|(action, keys)| command(&format!("{action},{keys}"))),
        2 => ("0;[01]", art()).prop_map(|(parameters, art)| sixel(&parameters, &art)),
        1 => ("(width=[0-9]{1,2}(px|%)?)?", art()).prop_map(|(arguments, art)| iterm(&arguments, &png(&art, CELL))),
        4 => "[a中\n]{1,4}|\x1b\\[[0-3]?(;[1-4])?[HJKLMPSTXr@]|\x1b\\[\\?(80|1049|8452)[hl]|\x1b\\[38;5;1m\u{10eeee}{1,3}",
    ]
}

fn small_terminal() -> Terminal {
    terminal_with(Options { image_quota_bytes: QUOTA, scrollback_lines: 5, ..Options::default() }, "")
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn pieces_stay_in_bounds_however_output_is_cut(
        steps in prop::collection::vec((output(), prop::option::weighted(0.1, (1..9usize, 1..6usize))), 1..30),
        cut in 1..9usize,
    ) {
        let (mut whole, mut in_parts) = (small_terminal(), small_terminal());
        for (output, size) in steps {
            whole.feed(output.as_bytes());
            output.as_bytes().chunks(cut).for_each(|part| in_parts.feed(part));
            for terminal in [&mut whole, &mut in_parts] {
                size.into_iter().for_each(|(columns, rows)| terminal.resize(Size::new(columns, rows)));
            }
            whole.check();
            prop_assert!(whole.image_bytes() <= QUOTA);
            prop_assert_eq!((view(&whole), whole.take_replies()), (view(&in_parts), in_parts.take_replies()));
            let snapshot = snapshot(&whole);
            prop_assert!(snapshot.images.is_sorted_by_key(|piece| piece.layer));
            for piece in snapshot.images {
                let (place, source) = (piece.place, piece.source);
                prop_assert!(place.left >= 0.0 && place.right <= snapshot.size.columns as f32, "{piece:?}");
                prop_assert!(place.top >= 0.0 && place.bottom <= 1.0, "{piece:?}");
                prop_assert!(source.right < piece.pixels.width() as f32 + 0.01, "{piece:?}");
                prop_assert!(source.bottom < piece.pixels.height() as f32 + 0.01, "{piece:?}");
            }
        }
    }
}
