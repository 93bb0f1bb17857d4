//! The whole parser, fed in random pieces, against vte alone on whole input.

use fearless_simd::{Level, dispatch};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::adapter::Adapter;
use super::*;

/// Writes down what it is told, in a form that does not depend on where text was cut.
#[derive(Default)]
struct Log(String);

fn describe(sequence: &Sequence) -> String {
    let subparameters: Vec<_> =
        (0..sequence.values().len()).map(|index| sequence.subparameters(index)).collect();
    format!("{:?}", (sequence.marker, sequence.values(), subparameters, sequence.intermediate, sequence.last))
}

impl Handler for Log {
    fn ascii(&mut self, input: &[u8], len: usize) {
        let text = &input[..len];
        assert!(text.iter().all(|byte| (b' '..=b'~').contains(byte)));
        self.0.extend(text.iter().map(|byte| char::from(*byte)));
    }

    fn text(&mut self, codes: &[u32], len: usize) {
        assert!(codes.len() >= len + 16);
        let text: String = codes[..len].iter().map(|code| char::from_u32(*code).unwrap()).collect();
        assert!(!text.contains(|character: char| character.is_ascii_control()));
        self.0.push_str(&text);
    }

    fn control(&mut self, byte: u8) {
        self.0 += &format!("<{byte}>");
    }

    fn escape(&mut self, intermediate: u8, last: u8) {
        // vte reports the terminator of a string as a sequence of its own.
        if (intermediate, last) != (0, b'\\') {
            self.0 += &format!("<ESC {intermediate} {last}>");
        }
    }

    fn csi(&mut self, sequence: &Sequence) {
        self.0 += &format!("<CSI {}>", describe(sequence));
    }

    fn string_start(&mut self, kind: StringKind) {
        self.0 += &match kind {
            StringKind::Osc => "<OSC ".to_owned(),
            StringKind::Dcs(header) => format!("<DCS {}", describe(header)),
            StringKind::Apc => "<APC ".to_owned(),
        };
    }

    fn string_data(&mut self, data: &str) {
        self.0.push_str(data);
    }

    fn string_end(&mut self, terminator: Terminator) {
        self.0 += if terminator == Terminator::Cancelled { " cancelled>" } else { ">" };
    }
}

/// vte with nothing in front of it.
struct Alone<'a>(Adapter<'a, Log>);

impl vte::Perform for Alone<'_> {
    fn print(&mut self, character: char) {
        self.0.handler.0.extend(Some(character).filter(|character| *character != '\x7f'));
    }

    fn execute(&mut self, byte: u8) {
        self.0.execute(byte);
    }

    fn csi_dispatch(&mut self, parameters: &vte::Params, collected: &[u8], overflowed: bool, last: char) {
        self.0.csi_dispatch(parameters, collected, overflowed, last);
    }

    fn esc_dispatch(&mut self, intermediates: &[u8], overflowed: bool, last: u8) {
        self.0.esc_dispatch(intermediates, overflowed, last);
    }

    fn hook(&mut self, parameters: &vte::Params, collected: &[u8], overflowed: bool, last: char) {
        self.0.hook(parameters, collected, overflowed, last);
    }

    fn put(&mut self, byte: u8) {
        self.0.handler.0.extend(Some(char::from(byte)).filter(|_| self.0.hooked));
    }

    fn unhook(&mut self) {
        if std::mem::take(&mut self.0.hooked) {
            self.0.handler.string_end(Terminator::St);
        }
    }

    fn osc_dispatch(&mut self, fields: &[&[u8]], _bell: bool) {
        self.0.handler.0 += &format!("<OSC {}>", String::from_utf8_lossy(&fields.join(&b';')));
    }
}

fn parse_in_pieces(mut bytes: &[u8], lengths: &[usize]) -> String {
    let (mut parser, mut log) = (Parser::default(), Log::default());
    for len in lengths.iter().cycle() {
        let Some(piece) = bytes.split_off(..bytes.len().min(*len)).filter(|piece| !piece.is_empty()) else {
            break;
        };
        dispatch!(Level::new(), simd => parser.feed(simd, piece, &mut log));
    }
    log.0
}

/// Output that avoids only what vte gets wrong: APC, cancelled strings, and invalid UTF-8.
fn output() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        "[ -~]{1,70}",
        "[a-z é中😀\u{301}\u{10ffff}]{1,140}",
        "[\x00-\x1a\x1c-\x1f\x7f]",
        "\x1b\\[[?>]?([0-9]{0,6}[;:]){0,6}[0-9]{0,3}[ $]?[@-~]",
        "\x1b\\[([0-9];){29,34}m",
        "\x1b\\[[ -?\n\x18\x7fé]{0,8}[@-~]?",
        "\x1b[\r\x18]?[ -/]{0,3}[0-OQ-W`-~]",
        "\x1b\\][0-9]{1,3};[a-z;é✳\n]{0,14}(\x07|\x1b\\\\)",
        "\x1bP[0-9;?$]{0,5}[@-~][ -~]{0,50}\x1b\\\\",
        "\x1b[X^][ -~]{0,9}\x1b\\\\",
    ];
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn agrees_with_vte_wherever_reads_end(output in output(), lengths in prop::collection::vec(1..90usize, 1..6)) {
        let mut expected = Log::default();
        vte::Parser::new().advance(&mut Alone(Adapter { handler: &mut expected, hooked: false }), output.as_bytes());
        prop_assert_eq!(&parse_in_pieces(output.as_bytes(), &lengths), &expected.0);
        prop_assert_eq!(&parse_in_pieces(output.as_bytes(), &[usize::MAX]), &expected.0);
    }

    #[test]
    fn invalid_utf8_is_replaced_as_the_standard_library_does(
        mut bytes in prop::collection::vec(prop_oneof![b'a'..=b'c', 0x80..=0xffu8, 0x80..=0xbfu8], 0..700),
        lengths in prop::collection::vec(1..600usize, 1..6),
    ) {
        bytes.push(b'.');
        prop_assert_eq!(parse_in_pieces(&bytes, &lengths), String::from_utf8_lossy(&bytes));
        prop_assert_eq!(parse_in_pieces(&bytes, &[1]), String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn strings_are_right_where_vte_is_not() {
    for (output, expected) in [
        ("\x1b_Gdata\x1b\\x", "<APC Gdata>x"),
        ("\x1b]2;title\x18x", "<OSC 2;title cancelled><24>x"),
        ("\x1b]2;title\x1b7x", "<OSC 2;title cancelled><ESC 0 55>x"),
        ("\x1b_é\x07é\x1b\\", "<APC éé>"),
        ("\x1b]1;2;3;4;5;6;7;8;9;0;1;2;3;4;5;6;7;8\x07", "<OSC 1;2;3;4;5;6;7;8;9;0;1;2;3;4;5;6;7;8>"),
    ] {
        assert_eq!(parse_in_pieces(output.as_bytes(), &[1]), expected);
        assert_eq!(parse_in_pieces(output.as_bytes(), &[usize::MAX]), expected);
    }
}
