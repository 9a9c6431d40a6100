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

fn decode_all(text: &str) -> String {
    String::from_utf8(translate(text, Direction::DecodeAll)).unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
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

#[test]
fn decoding_all_reads_digits_and_chooses_between_i_and_l() {
    for (leet, plain) in [
        ("7H15 15 4 7357. 17 W45 H4RD 70 R34D.", "this is a test. it was hard to read."),
        ("h3110 w0r1d, 1 4m 1337", "hello world, i am leet"),
        ("+he qu!ck", "the quick"),
        ("1'11 f411, 1 w111 n07 fa1l!!", "i'll fall, i will not fail!!"),
        ("H3!!0 from London, h4X0r! 1 + b|ue", "Hello from London, haxor! i + blue"),
        // None of these is an everyday word.
        ("f14m1n90 kr111 5w1rl", "flamingo krill swirl"),
        ("600d 1n 2026, see www.h4x.org", "good in 2026, see www.h4x.org"),
    ] {
        assert_eq!(decode_all(leet), plain);
    }
}

#[test]
fn plain_decoding_and_encoding_leave_names_and_code_alone() {
    let line = "@mum gr8 b4 l8r time.time() COM1 MP3 @bob_smith utf8 $HOME <div> a<b f () sam@example.de";
    assert_eq!(decode(line), line);
    for level in Level::ALL {
        assert_eq!(decode(&encode(line, level)), line);
    }
    assert_eq!(decode("@nd @ll @nimals rul3 $O"), "and all animals rule SO");
}

#[test]
fn names_with_digits_and_signs_come_back() {
    let line = "MP3s mp3s PS5s H5N1 W3C i18n C3PO Ke$ha A$AP A5 M3 US$5 iPhone15Pro 4WD 7Up {name} {H1N1} {h3ll0}";
    let line = format!("{line} l33t h3llo b4by n00b h2o r2d2 @nd ca$h");
    for level in Level::ALL {
        assert_eq!(decode(&encode(&line, level)).to_lowercase(), line.to_lowercase());
    }
    assert_eq!(encode("MP3s and H5N1 are l33t", Level::ALL[1]), "MP3s @nd {H5N1} @r3 {l33t}");
}

#[test]
fn a_terminals_color_codes_pass_through() {
    let text = "\x1B[1;32mTHE END\x1B[0m";
    assert_eq!(encode(text, Level::ALL[1]), "\x1B[1;32m7H3 3ND\x1B[0m");
    assert_eq!(decode(&encode(text, Level::ALL[3])), text);
    assert_eq!(decode_all("\x1B[31m1337\x1B[0m"), "\x1B[31mleet\x1B[0m");
}

#[test]
fn a_line_in_capitals_comes_back_in_capitals() {
    let text = format!("THIS IS A TEST\nbut not this\r\nTEST\nI SEE 5 CATS.\n{}", "HELLO WORLD ".repeat(99));
    for level in Level::ALL {
        assert_eq!(decode(&encode(&text, level)), text);
        assert_eq!(decode(&encode("I think so", level)), "I think so");
    }
    assert_eq!(decode("7H15 I5 @ T357"), "THIS IS A TEST");
}

#[test]
fn spanish_and_german_keep_their_letters() {
    let line = "¿El niño comió piña? ¡Sí, pingüino! Die Straße ist schön, für 5 € (Ärger).";
    let beyond_ascii = |text: &str| text.replace(|character: char| character.is_ascii(), "");
    for level in Level::ALL {
        assert_eq!(beyond_ascii(&encode(line, level)), beyond_ascii(line));
        assert_eq!(decode(&encode(line, level)).to_lowercase(), line.to_lowercase());
    }
}

#[test]
fn composed_and_decomposed_accents_give_the_same_result() {
    let decompose = |text: &str| text.replace('é', "e\u{301}").replace('É', "E\u{301}").replace('ï', "i\u{308}");
    let text = format!("the naïve café\nÉTÉ IS HOT\nc@fé 7été r35umé {}", "été, ".repeat(300));
    let directions = Level::ALL.map(Direction::Encode).into_iter().chain([Direction::Decode, Direction::DecodeAll]);
    for direction in directions {
        let expected = decompose(&String::from_utf8(translate(&text, direction)).unwrap());
        assert_eq!(String::from_utf8(translate(decompose(&text), direction)).unwrap(), expected);
        assert_eq!(translate(utf16(&decompose(&text)), direction), utf16(&expected));
    }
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
    fn any_name_with_a_digit_comes_back(text in "(\\{?[A-Z][a-zA-Z0-9$]{0,8}\\}? ){1,6}") {
        for level in Level::ALL {
            prop_assert_eq!(decode(&encode(&text, level)).to_lowercase(), text.to_lowercase());
        }
    }

    #[test]
    fn any_small_word_with_a_digit_comes_back(text in "([(\"]?([a-z0-9]{1,8}|[thlnrd01345]{2,4})[).,!]? ){1,6}") {
        for level in Level::ALL {
            prop_assert_eq!(decode(&encode(&text, level)).to_lowercase(), text.clone());
        }
    }

    #[test]
    fn capitals_come_back_from_every_level(text in "[A-Z]{2,9}([ ,.]{1,2}([A-Z]{1,9}|[AEIOST]{1,4})){0,8}") {
        for level in Level::ALL {
            prop_assert_eq!(&decode(&encode(&text, level)), &text);
        }
    }

    #[test]
    fn decoding_all_keeps_the_spaces_of_any_text(text in "([ -~]{0,30}|[1!|l]{0,120}|\\PC){0,6}") {
        prop_assert_eq!(decode_all(&text).matches(' ').count(), text.matches(' ').count());
    }

    #[test]
    fn characters_with_no_entry_pass_through(text in "[^a-zA-Z\\x00-\\x06\\x0E-\\x1F]{0,300}") {
        for level in Level::ALL {
            prop_assert_eq!(&encode(&text, level), &text);
        }
    }

    #[test]
    fn a_stream_may_be_cut_anywhere(text in "[ -~]{0,40}[a-z,]{0,500}\\PC{0,9}", piece in 1..300_usize, level in 0..4_usize) {
        let direction = Direction::Encode(Level::ALL[level]);
        let bytes = utf16(&text);
        let mut result = Vec::new();
        let mut filter = Filter::new(direction, &bytes);
        for piece in bytes.chunks(piece) {
            filter.feed(piece, &mut |byte| result.push(byte))?;
        }
        filter.finish(&mut |byte| result.push(byte))?;
        prop_assert_eq!(result, utf16(&encode(&text, Level::ALL[level])));
    }
}
