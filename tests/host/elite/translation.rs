//! Into leet and back.

use game_night::games::elite::{Direction, Filter, Level};
use proptest::prelude::*;
use xtask::harness::words::translate;

use crate::seeded;

fn encode(text: &str, level: Level) -> String {
    String::from_utf8(translate(text, Direction::Encode(level))).unwrap()
}

fn decode(text: &str) -> String {
    String::from_utf8(translate(text, Direction::Decode)).unwrap()
}

#[test]
fn the_levels_are_those_that_the_help_shows() {
    let help = include_str!("../../../assets/ELITE.HLP");
    let wanted = ["Le@rn to $pe@k", "L3@rn t0 5p3@k", "L34rn t0 5p34|<", r"|_3/-\|2|\| 7() 5|*3/-\|<"];
    assert_eq!(Level::ALL.map(|level| encode("Learn to speak", level)), wanted);
    assert!(wanted.iter().all(|line| help.contains(line)));
    assert_eq!(encode("A a", Level::ALL[0]), "@ @");
}

#[test]
fn numbers_addresses_and_punctuation_survive() {
    for line in [
        "Room 101 costs $45 (a bargain!)",
        "I see it is 10:30am on the 21st, so 3.5kg at 221B is $1,000 - or 50% in the 1990s.",
        "Write to sam@example.org, or see https://example.org/a1 <3",
        "Say `a` and _me_ (or/and \"so\"), R2D2; it's 7 > 5.",
    ] {
        assert_eq!(decode(line), line);
        for level in Level::ALL {
            assert_eq!(decode(&encode(line, level)).to_lowercase(), line.to_lowercase());
        }
    }
}

#[test]
fn other_peoples_leet_is_understood() {
    assert_eq!(decode("l337 h4x0r 0wn5 7h3 w0rld, H3LL0"), "leet haxor owns the world, HELLO");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn words_come_back_from_every_level(text in "([(\"_]?([a-zA-Z]{1,12}|[aeiostbgc]{1,4}|\\$?[0-9]{1,4})[).,!?'é-]?[ \n]){1,12}") {
        for level in Level::ALL {
            prop_assert_eq!(decode(&encode(&text, level)).to_lowercase(), text.to_lowercase());
        }
    }

    #[test]
    fn characters_with_no_entry_pass_through(text in "[^a-zA-Z]{0,300}") {
        for level in Level::ALL {
            prop_assert_eq!(&encode(&text, level), &text);
        }
    }

    #[test]
    fn a_stream_may_be_cut_anywhere(text in "[ -~]{0,40}[a-z,]{0,500}\\PC{0,9}", piece in 1..300_usize, level in 0..4_usize) {
        let direction = Direction::Encode(Level::ALL[level]);
        let utf16 = |text: &str| -> Vec<u8> { format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect() };
        let bytes = utf16(&text);
        let mut result = Vec::new();
        let mut filter = Filter::new(direction, &bytes);
        for piece in bytes.chunks(piece) {
            filter.feed(piece, &mut |byte| result.push(byte));
        }
        filter.finish(&mut |byte| result.push(byte));
        prop_assert_eq!(result, utf16(&encode(&text, Level::ALL[level])));
    }
}
