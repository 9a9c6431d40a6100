//! Playing alone, class mode, the pictures, and a word that is only thought of.

use std::collections::HashSet;

use game_night::games::hangman::bank::Level;
use game_night::text::Language;
use xtask::harness::scripted::{Disk, ScriptedProgram};
use xtask::harness::words::{ShippedWord, shipped_words};

use super::{MENU, playing, start};
use crate::snapshot;

/// Returns a disk whose only list has been previewed and chosen.
fn disk_with_list(text: &str) -> Disk {
    let disk = Disk::with_assets();
    disk.put("A.CSV", text);
    start(&disk).press("ccbv\n{Esc}");
    disk
}

/// Guesses until the word is over, and returns it.
fn finish_word(game: &mut ScriptedProgram) -> String {
    for letter in "qzxjvkwyfbghmpduclsntoirae".chars() {
        if !game.screen().says("Press Enter") {
            game.press(&letter.to_string());
        }
    }
    let row: Vec<char> = game.screen().rows()[15].chars().collect();
    let word: String = row[6..74].iter().collect();
    word.trim().chars().step_by(2).collect()
}

#[test]
fn playing_alone_deals_at_once_and_only_words_of_the_level() {
    let shipped = shipped_words(Language::ENGLISH);
    let mut game = start(&Disk::with_assets());
    game.press("a").sees("Type a letter");
    for level in Level::ALL {
        let mut seen = HashSet::new();
        for _ in 0..8 {
            let word = finish_word(&mut game);
            let is_it = |known: &&ShippedWord| known.word.to_string() == word && known.level == level;
            game.sees(&shipped.iter().find(is_it).expect(&word).clue).press("\n");
            assert!(seen.insert(word));
        }
        game.press("{F3}dy");
    }
}

#[test]
fn streaks_and_best_scores_are_kept() {
    let disk = disk_with_list("ox,it pulls a cart");
    let mut game = start(&disk);
    game.press("aox").sees("1 (best 1)").sees("11 (best 11)").press("\nz?");
    snapshot!("hangman_alone", game);
    game.press("{Esc}");
    let mut game = start(&disk);
    game.press("a").sees("2 of 11").sees("it pulls a cart").press("ox").sees("longest streak").sees("20 (best 20)");
    // Skipping a word is free until a guess is made.
    game.press("\n{F2}").sees("2 (best 2)").press("o{F2}\n").sees("O _").press("{F2}y").sees("That word was OX");
    game.sees("0 (best 2)").press("{Esc}");
    let mut game = start(&disk);
    game.press("a{F6}");
    snapshot!("hangman_best_scores", game);
}

#[test]
fn the_word_of_the_day_is_the_same_for_everyone_and_comes_once() {
    let disk = Disk::with_assets();
    let mut game = start(&disk);
    let word = finish_word(game.press("a{F4}").sees("Word of the day").sees("2000-01-01"));
    game.press("{F4}").sees("A new one comes tomorrow");
    start(&disk).press("a{F4}").sees("A new one comes tomorrow");
    let mut other =
        ScriptedProgram::start(&Disk::with_assets(), |machine| game_night::games::hangman::run(machine, Some(9)));
    assert_eq!(finish_word(other.press("a{F2}{F4}")), word);
}

#[test]
fn a_match_is_scored_over_three_rounds_and_survives_a_restart() {
    let disk = disk_with_list("ox");
    let mut game = start(&disk);
    game.press("a{F5}\n").sees("Match: your turn");
    for round in 1..=3 {
        game.press("zox\nquiz\n");
        while game.screen().says("Next guess") {
            game.press("\n");
        }
        game.press("\n");
        if round == 1 {
            game = start(&disk);
            game.press("a").sees("Match: your turn").sees("1 miss");
        }
    }
    snapshot!("hangman_match", game);
    game.press("\n{F5}\n{F2}y{F6}").sees("Won: 1   Tied: 0   Lost: 1");
}

#[test]
fn a_clue_costs_a_miss_but_never_the_last() {
    let mut game = start(&disk_with_list("ox,it pulls a cart"));
    game.press("cy ").lacks("cart").press("?").sees("it pulls a cart").sees("1 of 11").press("?").sees("1 of 11");
    game.press("ox\n\nom3\n{Esc}cy zq?").sees("would lose the word").lacks("cart").sees("2 of 3");
    playing(&Disk::default(), "ox").lacks("Clue").press("?").sees("0 of 11");
}

#[test]
fn phrases_and_accents_show_and_the_whole_word_can_be_guessed() {
    let mut game = playing(&Disk::default(), "el año\nit's");
    game.sees("_ _   _ _ _").press("n").sees("_ _   _ Ñ _").press("{Tab}el mono\n").sees("the word has 5");
    game.press("{Esc}{Tab}\n").sees("0 of 11").press("{Tab}un ano\n").sees("It is not UN ANO").sees("1 of 11");
    game.press("{Tab}elano\n").sees("E L   A Ñ O").sees("Solved with 1 miss").press("\n").sees("_ _ ' _");
}

#[test]
fn every_miss_changes_the_snowman_and_nobody_is_hanged() {
    let disk = Disk::default();
    start(&disk).press("op{Esc}");
    let mut game = playing(&disk, "cat");
    let picture = |game: &ScriptedProgram| -> String {
        game.screen().rows()[3..14].iter().flat_map(|row| row.chars().skip(24).take(32)).collect()
    };
    snapshot!("hangman_snowman", game);
    let mut pictures = HashSet::from([picture(&game)]);
    for letter in "bdfghijklmn".chars() {
        assert!(pictures.insert(picture(game.press(&letter.to_string()))));
    }
    game.sees("Melted!").lacks("Hanged");
}

#[test]
fn the_misses_allowed_can_be_chosen_and_a_game_keeps_its_own() {
    let disk = Disk::default();
    start(&disk).press("om2\n").sees("from 3 to 20").press("4\n{Esc}");
    let mut game = playing(&disk, "cat");
    game.press("zq{Esc}mom20\n{Esc}r j").sees("3 of 4").press("k").sees("Hanged").press("\n cat\n");
    game.sees("Ann...................   4")
        .press("\n1cat\n\ny bdefghijklmnopqrsuv")
        .sees("19 of 20")
        .press("w")
        .sees("Hanged");
}

#[test]
fn a_class_shares_each_word_and_its_teams_guess_in_turn_for_points() {
    let disk = Disk::with_assets();
    let mut game = start(&disk);
    game.press("lt");
    snapshot!("hangman_class_options", game);
    game.press("kpiña\nthe great wall of china\n\ny").sees("Red team, your guess!").lacks("look away");
    game.press("n").sees("Blue team, your").press("z").sees("Green team, your").press("n").sees("Green team, your");
    snapshot!("hangman_class", game);
    game.press("{Tab}pina\n").sees("Green team solved it!").press("\n").sees("Red team, your").press("{37,13}t");
    snapshot!("hangman_class_phrase", game);
    game.press("{Esc}m");
    let mut game = start(&disk);
    game.press("r").sees("Green team, your").press("{Esc}y").sees("Green team wins! Points: 6");
    game.sees("Red team..............   1   3").sees("Blue team.............   0   2");
}

#[test]
fn mixed_gives_a_class_40_different_words_each_with_its_category_and_clue() {
    let shipped = shipped_words(Language::ENGLISH);
    let disk = Disk::with_assets();
    start(&disk).press("lw40\ny");
    let mut game = start(&disk);
    game.press("r");
    let mut seen = HashSet::new();
    for number in 1..=40 {
        game.sees(&format!("Word {number} of 40")).press("?");
        let text = game.screen().to_string().to_uppercase();
        let is_shown = |known: &&ShippedWord| {
            known.level == Level::Age6 && text.contains(&known.category) && game.screen().says(&known.clue)
        };
        let word = shipped.iter().find(is_shown).expect(&text).word.to_string();
        game.press(&format!("{{Tab}}{word}\n")).sees("solved it!").press("\n");
        assert!(seen.insert(word));
    }
}

#[test]
fn fifteen_players_fit_in_class_mode() {
    let mut game = ScriptedProgram::start_short(&Disk::with_assets(), super::program);
    game.press("lp15\n").press(&"\n".repeat(15)).press("yw12\ny?").sees("Word setter, your guess!").sees("1 of 11");
    game.press("aeiou{Esc}");
    while !game.screen().says("The most points win") {
        game.press(if game.screen().says("(Y)es") { "y" } else { "\n{Esc}" });
    }
    game.sees("Player 14...");
}

#[test]
fn the_scores_say_plainly_how_a_game_ended() {
    let alone = |keys: &str| {
        let mut game = start(&Disk::default());
        game.press("12\nSam\nAnn\nyox\ncat\n\ny ").press(keys).lacks("wins!");
        game
    };
    alone("ox\ncat\n").sees("Ann solved 2 of 2. Misses: 0");
    alone("zox\n{Esc}y").sees("Ann solved 1 of 2. Misses: 12");
    alone("{Esc}y").sees("No word was solved this time.");
    playing(&Disk::default(), "ox").press("zox\n {Esc}y").sees("Ann wins! Misses: 1");
    playing(&Disk::default(), "ox").press("{Esc}y {Esc}y").sees("No word was solved this time.");
}

/// Answers the computer's questions about a word until it has finished, and lies about one letter.
fn answer(game: &mut ScriptedProgram, word: &str, denied: char) {
    game.press(&format!("{}\n", word.len()));
    while let Some(letter) = ('A'..='Z').find(|letter| game.screen().says(&format!("your word have {letter}?"))) {
        let places = word.match_indices(letter).filter(|_| letter != denied);
        let keys: String = places.map(|(index, _)| (index + 1).to_string()).collect();
        game.press(&keys).press(if keys.is_empty() { "n" } else { "\n" });
    }
}

#[test]
fn the_computer_finds_everyday_words_that_are_only_thought_of() {
    let mut game = start(&Disk::with_assets());
    game.press("t");
    for word in ["SCHOOL", "BABY", "SUN"] {
        answer(&mut game, word, ' ');
        game.sees("I have found your word").press("\n");
    }
    game.press("6\nn{Right} {38,15}");
    snapshot!("hangman_thinking", game);
    game.press("{Esc}").sees(MENU);
}

#[test]
fn the_computer_notices_answers_that_contradict_each_other() {
    let mut game = start(&Disk::with_assets());
    game.press("t5\n\n").sees("press N if there is none").sees("0 of 11");
    game.press("2\n2").sees("But you said that letter 2 is E.").press("{Back}").sees("_ _ _ _ _");
    while !game.screen().says("A word needs one of them") {
        game.press("n");
    }
    game.press("\n").sees("Does your word have").press("{F2}y");
    answer(&mut game, "SCHOOL", 'O');
    game.press("school\n").sees("But you said that letter 4 is not O.").press("sun\n").sees("you said 6 letters");
}

#[test]
fn the_computer_learns_a_word_that_beat_it() {
    let disk = Disk::with_assets();
    let mut game = start(&disk);
    answer(game.press("t"), "JUKU", ' ');
    game.press("juku\n").sees("I will remember JUKU").press("{Esc}gvyx\n");
    while game.screen().says("Next guess") {
        game.press("\n");
    }
    game.sees("You win");
    assert_eq!(disk.get("HANGMAN2.LRN").unwrap(), b"\r\nJUKU\r\nVYX");
    let mut game = start(&disk);
    game.press("t");
    for word in ["JUKU", "VYX"] {
        answer(&mut game, word, ' ');
        game.sees("I have found your word").press("\n");
    }
}
