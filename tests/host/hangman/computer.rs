//! The computer as setter and as guesser.

use std::collections::HashSet;

use game_night::games::hangman::game::{Game, Words};
use game_night::games::hangman::name::Name;
use game_night::games::hangman::puzzle::{RepeatRule, State};
use game_night::games::hangman::setter::{Difficulty, Setter, WordRequest};
use game_night::games::hangman::word::{Letter, Word};
use game_night::games::hangman::{Candidates, ListCache};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128StarStar;
use xtask::harness::scripted::Disk;
use xtask::harness::words::Guesser;

use super::start;
use crate::monkey::Monkey;
use crate::snapshot;

fn numbered_words(count: usize) -> String {
    let word =
        |number: usize| (0..4).map(move |position| char::from(b'a' + (number / 26_usize.pow(position) % 26) as u8));
    (0..count).flat_map(|number| word(number).chain(['\n'])).collect()
}

#[test]
fn the_shipped_lists_hold_1500_different_words_in_three_difficulties() {
    let words = Guesser::default().shipped_words();
    assert!(words.len() >= 1500 && words.iter().map(Word::as_str).collect::<HashSet<_>>().len() == words.len());
    for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        assert!(words.iter().filter(|word| Difficulty::of(word) == difficulty).count() >= 500);
    }
}

#[test]
fn no_word_repeats_until_its_list_is_used_up() {
    for count in [1, 2, 12, 60, 97] {
        let disk = &mut Disk::default();
        let generator = &mut Xoshiro128StarStar::seed_from_u64(count as u64);
        disk.put("A.LST", numbered_words(count));
        let cache = &mut ListCache::default();
        let mut setter = Setter::default();
        for _ in 0..2 {
            let mut draw = |_| {
                let mut words = Words::new();
                let request = WordRequest { list: "A.LST", difficulty: Difficulty::Hard, count: 1 };
                setter.choose_words(disk, cache, request, generator, &mut words).unwrap();
                words[0].clone()
            };
            let drawn: Vec<Word> = (0..count).map(&mut draw).collect();
            assert_eq!(drawn.iter().map(Word::as_str).collect::<HashSet<_>>().len(), count);
            assert!(drawn.is_sorted_by_key(|word| std::cmp::Reverse(Difficulty::of(word) as u8)));
        }
    }
}

#[test]
fn a_mixed_game_repeats_no_word_from_one_run_to_the_next() {
    let disk = Disk::default();
    disk.put("A.LST", "ant,bee").put("B.LST", "cow,dog,emu,fox,gnu,hen,ibis");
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
fn a_players_own_list_is_a_category_and_its_problems_are_named() {
    let disk = Disk::default();
    start(&disk).press("c").sees("There is no word list here");
    disk.put("BIG.LST", numbered_words(60_000))
        .put("EMPTY.LST", "")
        .put("PETS.LST", "rex\nmr tibbs")
        .put("ZIP.LST", "PK\x03\x04");
    let mut game = start(&disk);
    game.press("cccy").sees("EMPTY.LST cannot be used: it is empty").press("\ncey").sees("it is a binary file");
    game.press("\ncdy").sees("1 entry cannot be played: \"mr tibbs\", on line 2").press("\n rex").sees("Solved");
    game.press("\n\nccbsy e").sees("_").sees("Big").press("{Esc}mgzzzz\n").sees("I try");
}

#[test]
fn a_mixed_game_does_without_a_list_that_cannot_be_used() {
    let disk = Disk::default();
    disk.put("A.LST", "ant").put("B.LST", "").put("C.LST", "cow");
    let mut game = start(&disk);
    game.press("cy").sees("B.LST cannot be used").press("\n").sees("Words to guess: 2");
    game.press(" {Esc}y").sees(":ANT").sees(":COW");
}

#[test]
fn sly_changes_its_word_but_never_contradicts_the_screen() {
    let words = Guesser::default().shipped_words();
    let mut monkey = Monkey::new(1);
    let mut swaps = 0;
    for _ in 0..300 {
        let mut game = Game::new(&[Name::new("Ann")], &[monkey.pick(&words)], &[], true);
        let mut views = vec![game.puzzle().unwrap().view()];
        let mut candidates = Candidates::default();
        for word in &words {
            candidates.add_if_fits(word, &views[0]);
        }
        for letter in Letter::by_frequency() {
            let Some(puzzle) = game.puzzle() else { break };
            candidates.narrow(&puzzle.view());
            let can_avoid = candidates.iter().any(|word| !word.contains(&letter.to_ascii()));
            if let Some(word) = candidates.harder_word(puzzle.word(), letter) {
                swaps += 1;
                game.replace_word(word);
            }
            let after = game.guess(letter, RepeatRule::Strict).unwrap().puzzle;
            assert_eq!(after.view().wrong_letters().contains(letter), can_avoid);
            assert_eq!(after.state() == State::InProgress, !game.is_over());
            views.push(after.view());
        }
        assert!(
            words.contains(&game.final_words(0)[0])
                && views.iter().all(|view| view.fits(game.final_words(0)[0].as_bytes()))
        );
    }
    assert!(swaps > 300);
}

#[test]
fn sly_shows_its_words_at_the_end() {
    let disk = Disk::default();
    disk.put("A.LST", "cat,cot,cut");
    let mut game = start(&disk);
    game.press("csw1\ny aouct").sees("C U T").sees("Solved with 2 misses").press("\n");
    snapshot!("hangman_sly", game);
    game.press("\n").sees("A:CUT").press("s").sees("Sly's secret");
}

#[test]
fn the_computer_guesses_words_that_it_knows_and_words_that_it_does_not() {
    let mut guesser = Guesser::default();
    let mut monkey = Monkey::new(1);
    let words = guesser.shipped_words();
    assert!((0..100).filter(|_| guesser.misses(&monkey.pick(&words)) <= 6).count() >= 95);
    for unknown in ["RESTARTING", "CONSIDERED", "NATIONS", "SECOND-RATE"] {
        assert!(guesser.misses(&Word::new(unknown.as_bytes()).unwrap()) < 11, "{unknown}");
    }
    let mut game = start(&Disk::with_assets());
    game.press("gwalrus").lacks("WALRUS").press("\n\n\n");
    snapshot!("hangman_computer_guesses", game);
    assert!((0..12).any(|_| game.press("\n").screen().says("Solved")));
    game.sees("W A L R U S").press("\n").sees("Your mystery word");
}
