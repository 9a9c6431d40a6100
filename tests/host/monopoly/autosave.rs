//! A game that is stopped dead loses nothing that it has shown.

use std::collections::BTreeSet;

use game_night::games::monopoly::computer::Level;
use game_night::games::monopoly::rules::Rules;
use game_night::machine::{FileError, Key, TICKS_PER_SECOND};
use game_night::storage::records;
use xtask::harness::monkey::Monkey;
use xtask::harness::scripted::ScriptedProgram;

use super::properties::dealt_game;
use super::saves::{play_on, play_to_round};
use super::{MIDDLE, SAVE, disk_with, new_disk, saved_game, start};

const AUTOSAVE: &str = "MONOPLY.AU1";
/// The row that lists the keys. It lacks Undo in a resumed game.
const KEYS_ROW: usize = 20;

/// Returns the screen with no message over it.
fn clean_screen(game: &mut ScriptedProgram) -> Vec<String> {
    let mut rows = game.press("{F1}{Esc}").screen().rows();
    rows.remove(KEYS_ROW);
    rows
}

/// Returns the kind of question, if the screen shows one of the session's and has nothing typed on it.
fn question_of(game: &ScriptedProgram) -> Option<&'static str> {
    let question = &game.prompt.question;
    let has_turn_keys = game.prompt.choices.iter().any(|choice| choice.key == Key::Function(2));
    if has_turn_keys && game.screen().says("'s turn ═") {
        return Some(if game.screen().says("║ ► ") { "headline" } else { "turn" });
    }
    let kinds = ["the least bid is", "what do you say", "Bid aloud"];
    let is_typing =
        game.prompt.field.as_ref().is_some_and(|typed| !typed.trim_matches(['$', '[', ']', ' ']).is_empty());
    kinds.into_iter().find(|kind| question.contains(kind) && !is_typing)
}

#[test]
fn a_game_that_is_stopped_dead_at_a_random_key_resumes_on_the_same_screen() {
    let mut kinds_seen = BTreeSet::new();
    for seed in 0..12 {
        let monkey = &mut Monkey::new(seed);
        let mut disk = new_disk();
        let rules = monkey.pick(&[Rules::TURBO, Rules::OFFICIAL]);
        let mut first = dealt_game(monkey, rules, 3);
        first.computers[1] = (seed % 3 != 0).then_some(Level::Hard);
        if seed % 2 == 0 {
            first = super::scenario_game("players Ann Bob Cy; own Ann 1 6 11; own Bob 3 8 9 13; own Cy 14; play");
            first.computers[1] = (seed % 3 != 0).then_some(Level::Hard);
        }
        records::store(&mut disk, SAVE, 1, &first).unwrap();
        let mut game = start(&disk);
        game.press("y");
        for count in 0..400 {
            game.type_ahead(vec![monkey.key(&game.prompt)]);
            if game.has_ended() || game.screen().says("Final tally") {
                break;
            }
            if let Some(kind) = question_of(&game).filter(|&kind| kind != "turn" || monkey.below(4) == 0) {
                kinds_seen.insert(kind);
                let mut resumed = start(&disk.copy());
                let [found, expected] = [resumed.press("y"), &mut game].map(|game| clean_screen(game).join("\n"));
                assert!(found == expected, "seed {seed}, key {count}:\n{found}\nshould be\n{expected}");
            }
        }
    }
    assert_eq!(kinds_seen, ["turn", "headline", "the least bid is", "what do you say", "Bid aloud"].into());
}

#[test]
fn a_resumed_game_has_its_long_log() {
    let disk = new_disk();
    let mut game = play_to_round(&disk, 4, 9).0;
    let mut resumed = start(&disk.copy());
    let first_page = format!("{{F3}}{}", "{PgUp}".repeat(30));
    assert_eq!(resumed.press("y").press(&first_page).sees("Round 1 ").screen(), game.press(&first_page).screen());
}

#[test]
fn nothing_is_written_when_nothing_has_changed() {
    let disk = disk_with(MIDDLE);
    let mut game = start(&disk);
    for keys in ["y", "\n"] {
        let before = disk.contents();
        game.press(keys);
        assert_eq!(disk.contents() == before, keys == "y");
        let before = disk.contents();
        game.press("{F3}{Esc}{F4}{F10}{Esc}{Esc}{Esc}").idle(10 * TICKS_PER_SECOND);
        assert!(disk.contents() == before);
    }
    let before = disk.contents();
    game.interrupt();
    assert!(disk.contents() == before);
}

#[test]
fn a_floppy_is_written_at_each_round_and_after_a_pause_under_any_page() {
    let disk = new_disk().into_floppy();
    let (mut game, mut player) = play_to_round(&disk, 2, 1);
    game.press(&player.next_keys().unwrap());
    assert_eq!(disk.get(AUTOSAVE), None);
    play_on(&mut game, &mut player, 2);
    assert_eq!(saved_game(&disk, AUTOSAVE), player.game);

    game.press(&player.next_keys().unwrap()).press("{F3}").idle(2 * TICKS_PER_SECOND);
    assert_ne!(saved_game(&disk, AUTOSAVE), player.game);
    game.idle(TICKS_PER_SECOND).sees("What has happened");
    assert_eq!(saved_game(&disk, AUTOSAVE), player.game);
}

#[test]
fn a_failure_under_a_page_is_a_warning_until_the_page_is_closed() {
    let disk = disk_with(MIDDLE).into_floppy();
    disk.set_fault(Some(FileError::WriteProtected));
    let mut game = start(&disk);
    game.press("y\n{F1}").idle(3 * TICKS_PER_SECOND).sees("Not saved: the disk is write-protected").sees("Help:");
    game.press("{Esc}").sees("put in another disk");
    disk.set_fault(None);
    game.press("r").lacks("saved");
    assert!(disk.get(AUTOSAVE).is_some());
}

#[test]
fn a_win_is_in_the_hall_of_fame_as_soon_as_it_is_shown() {
    for disk in [new_disk(), new_disk().into_floppy()] {
        let lost = super::scenario_game("players Ann Bob; cash Ann 1; at Ann 36; own Bob 39; play; roll 1 2");
        records::store(&mut disk.clone(), SAVE, 1, &lost).unwrap();
        start(&disk).press("ydy").sees("R.I.P.");
        start(&disk.copy()).press("h").sees(" 1. Bob");
    }
}

#[test]
fn an_agreed_winner_is_in_the_hall_of_fame_only_until_the_game_is_played_on() {
    let disk = disk_with(MIDDLE);
    let mut game = start(&disk);
    game.press("y{Esc}eyn").sees("Final tally");
    start(&disk.copy()).lacks("autosave,").press("h").sees(" 1. Cy");
    start(&disk.copy()).press("l7").sees("Final tally").press("{Esc}").sees("press Enter to roll");
    game.press("{Esc}");
    start(&disk.copy()).sees("autosave,").press("h").sees("Nobody yet");
}

#[test]
fn two_windows_on_one_game_each_keep_their_own_without_a_question() {
    let disk = new_disk();
    let (mut first, mut player) = play_to_round(&disk, 2, 3);
    let mut second = start(&disk);
    second.press("y");
    let mut second_player = xtask::harness::monopoly_player::KeyboardPlayer { game: player.game.clone() };
    for round in 4..6 {
        play_on(&mut first, &mut player, round + 3);
        play_on(&mut second, &mut second_player, round);
    }
    assert_eq!([AUTOSAVE, "MONOPLY.AU2"].map(|file| saved_game(&disk, file)), [player.game, second_player.game]);
}

#[test]
fn an_option_is_stored_before_its_page_is_left() {
    let disk = new_disk();
    start(&disk).press("oo");
    start(&disk.copy()).sees("Official rules");
}

#[test]
fn a_save_with_an_open_offer_and_a_log_opens_whole() {
    let disk = new_disk();
    disk.put(AUTOSAVE, include_bytes!("../../fixtures/monopoly-2-offer.AU1"));
    let mut game = start(&disk);
    game.press("y").sees("Ann gives $2.").sees("Bob, what do you say to Ann?");
    game.press("r").sees("Deal: Ann got nothing. Bob got $1.").press("{F3}").sees("Round 1 ──");
}
