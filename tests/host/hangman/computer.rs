//! The computer as setter and as guesser.

use std::collections::HashSet;

use game_night::games::hangman::bank::Level;
use game_night::games::hangman::game::{Format, Game, Rules, Words};
use game_night::games::hangman::name::Name;
use game_night::games::hangman::puzzle::{Guess, RepeatRule, State, USUAL_MISSES};
use game_night::games::hangman::setter::{self, ListId, Setter, WordCounts};
use game_night::games::hangman::word::Word;
use game_night::games::hangman::{Candidates, Familiarity};
use game_night::text::Language;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128StarStar;
use xtask::harness::monkey::Monkey;
use xtask::harness::scripted::Disk;
use xtask::harness::words::{Guesser, alphabet, shipped_words, word_languages};

use super::{numbered_words, start};
use crate::snapshot;

fn word(text: &str) -> Word {
    Word::new(text.as_bytes()).unwrap()
}

#[test]
fn a_damaged_word_file_is_named() {
    for length in [100, 3000] {
        let disk = Disk::default();
        disk.put("HANGMAN2.DAT", &Disk::with_assets().get("HANGMAN2.DAT").unwrap()[..length]);
        start(&disk).press("a").sees("HANGMAN2.DAT").sees("damaged");
    }
}

#[test]
fn no_word_repeats_until_its_list_is_used_up() {
    for count in [1, 2, 12, 60, 97] {
        let generator = &mut Xoshiro128StarStar::seed_from_u64(count as u64);
        let list: Vec<Word> = numbered_words(count).lines().map(word).collect();
        let mut totals = WordCounts::default();
        for word in &list {
            totals[setter::group_of(word) as usize] += 1;
        }
        let mut setter = Setter::default();
        for _ in 0..2 {
            let mut draw = |_| {
                let mut words = Words::new();
                let mut selection = setter.select(ListId::of_list("A.LST"), totals, Level::Adult, 1, generator);
                for word in &list {
                    selection.offer(word, setter::group_of(word), generator, &mut words);
                }
                words[0].clone()
            };
            let drawn: Vec<Word> = (0..count).map(&mut draw).collect();
            assert_eq!(drawn.iter().map(Word::as_bytes).collect::<HashSet<_>>().len(), count);
            assert!(drawn.is_sorted_by_key(|word| std::cmp::Reverse(setter::group_of(word) as u8)));
        }
    }
}

#[test]
fn a_level_that_is_used_up_starts_over_and_never_gets_harder() {
    let easy = |entry: &xtask::harness::words::ShippedWord| entry.category == "COLORS" && entry.level == Level::Age6;
    let colors: Vec<String> =
        shipped_words(Language::ENGLISH).into_iter().filter(easy).map(|entry| format!(":{} ", entry.word)).collect();
    let mut game = start(&Disk::with_assets());
    game.press("ccfw12\n").sees("Colors");
    for _ in 0..3 {
        game.press("y {Esc}y");
        assert_eq!(colors.iter().filter(|color| game.screen().says(color)).count(), 12);
        game.press("\nc");
    }
}

#[test]
fn a_mixed_game_repeats_no_word_from_one_run_to_the_next() {
    let disk = Disk::default();
    disk.put("A.LST", "ant,bee").put("B.LST", "cow,dog,emu,fox,gnu,hen,ibis");
    start(&disk).press("ccbv\nccv\nca{Esc}");
    let tables: String = (0..3).map(|_| start(&disk).press("cy {Esc}y").screen().to_string()).collect();
    for word in ["ANT", "BEE", "COW", "DOG", "EMU", "FOX", "GNU", "HEN", "IBIS"] {
        assert_eq!(tables.matches(&format!(":{word}")).count(), 1, "{tables}");
    }
}

#[test]
fn one_can_play_alone_or_everyone_can_guess() {
    let mut game = start(&Disk::with_assets());
    game.press("cc");
    snapshot!("hangman_categories", game);
    game.press("cdw13\n").sees("from 1 to 12").press("2\n");
    snapshot!("hangman_order", game);
    game.press("y").sees("Player 1 of 1").press(" ").sees("Animals").sees("word number 1 of 2").press("{Esc}y\n");
    game.press("cp15\n").press(&"\n".repeat(15)).press("yw12\ns").sees("Sly can keep track of 3 words");
    game.press("sw12\ny").press(&" {Esc}y".repeat(15)).sees("Word setter....").sees("Player 14....").sees("L:");
}

#[test]
fn a_mixed_game_does_without_a_list_that_cannot_be_used() {
    let disk = Disk::default();
    disk.put("A.LST", "ant").put("B.LST", "").put("C.LST", "cow");
    let mut game = start(&disk);
    game.press("ccbv\ncdv\ncay").sees("B.LST cannot be used").press("\n").sees("Words to guess: 2");
    game.press(" {Esc}y").sees(":ANT").sees(":COW");
}

#[test]
fn sly_changes_its_word_but_never_contradicts_the_screen() {
    word_languages().for_each(check_sly);
}

fn check_sly(language: Language) {
    let alphabet = alphabet(language);
    let words: Vec<Word> = shipped_words(language).into_iter().map(|entry| entry.word).collect();
    let mut monkey = Monkey::new(1);
    let mut swaps = 0;
    for _ in 0..100 {
        let rules = Rules { format: Format::Sly, alphabet, ..Rules::default() };
        let mut game = Game::new(&[Name::new("Ann")], &[monkey.pick(&words)], &[], rules);
        let mut views = vec![game.puzzle().unwrap().view()];
        let mut candidates = Candidates::default();
        for word in &words {
            candidates.add_if_fits(word, Familiarity::Listed, &views[0]);
        }
        for letter in "EAÄÑRIOßTNÜSLCUDPMHGBFYWKVXZJQÖ".chars().filter_map(|key| alphabet.typed(key)) {
            let Some(puzzle) = game.puzzle() else { break };
            let view = puzzle.view();
            if view.tried.contains(letter) {
                continue;
            }
            let can_avoid = words.iter().any(|word| {
                view.fits(word.as_bytes())
                    && view.has_same_accents(word.as_bytes())
                    && !alphabet.letters_of(word.as_bytes()).contains(letter)
            });
            if let Some(word) = candidates.harder_word(&view, puzzle.word(), letter) {
                swaps += 1;
                game.replace_word(word);
            }
            let after = game.guess(&Guess::Letter(letter), RepeatRule::Strict).unwrap().puzzle;
            assert_eq!(after.view().wrong_letters().contains(letter), can_avoid);
            assert_eq!(after.state() == State::InProgress, !game.is_over());
            views.push(after.view());
        }
        assert!(
            words.contains(&game.final_words(0)[0])
                && views.iter().all(|view| view.fits(game.final_words(0)[0].as_bytes()))
        );
    }
    assert!(swaps > 100);
}

#[test]
fn sly_shows_its_words_at_the_end() {
    let disk = Disk::default();
    disk.put("A.LST", "cat,cot,cut");
    let mut game = start(&disk);
    game.press("csw1\ny\n aouct").sees("C U T").sees("Solved with 2 misses").press("\n");
    snapshot!("hangman_sly", game);
    game.press("\n").sees("A:CUT").press("s").sees("Sly's secret");
}

#[test]
fn sly_dodges_a_whole_word_but_keeps_a_word_whose_clue_is_shown() {
    let disk = Disk::default();
    disk.put("A.CSV", "cat,purrs\ncot,a bed");
    let mut game = start(&disk);
    game.press("csw1\ny\n {Tab}cat\n").sees("It is not CAT").press("{Esc}y\n\ncy ?");
    let word = if game.screen().says("purrs") { "cat" } else { "cot" };
    game.press(word).sees("Solved with 1 miss");
}

#[test]
fn sly_never_goes_back_to_a_word_that_it_has_denied() {
    // The words of the second pair take two slots each.
    for words in [["cat", "cot"], ["understandings", "understondings"]] {
        for [first, second] in [words, [words[1], words[0]]] {
            for interruption in ["", "{Esc}mr "] {
                let disk = Disk::default();
                disk.put("A.LST", words.join(","));
                let mut game = start(&disk);
                game.press(&format!("csw1\ny\n {{Tab}}{first}\n")).sees("It is not").press(interruption);
                game.press(&format!("{{Tab}}{second}\n")).sees("Solved with 1 miss");
            }
        }
    }

    let disk = Disk::default();
    disk.put("A.LST", "cat,cot");
    start(&disk).press("csw1\ny\n {Tab}cat\n").sees("It is not CAT").press("cot").sees("Solved with 1 miss");
}

#[test]
fn the_computer_guesses_words_that_it_knows_and_words_that_it_does_not() {
    let mut guesser = Guesser::new(Language::ENGLISH);
    let mut monkey = Monkey::new(1);
    let words: Vec<Word> = shipped_words(Language::ENGLISH).into_iter().map(|entry| entry.word).collect();
    assert!((0..100).filter(|_| guesser.misses(&monkey.pick(&words)) <= 6).count() >= 95);
    for unknown in ["RESTARTING", "CONSIDERED", "NATIONS", "SELF-CONTROL"] {
        assert!(guesser.misses(&word(unknown)) < USUAL_MISSES, "{unknown}");
    }
    let mut game = start(&Disk::with_assets());
    game.press("gwalrus").lacks("WALRUS").press("\n\n\n");
    snapshot!("hangman_computer_guesses", game);
    assert!((0..12).any(|_| game.press("\n").screen().says("Solved")));
    game.sees("W A L R U S").press("\n").sees("Your mystery word");
}
