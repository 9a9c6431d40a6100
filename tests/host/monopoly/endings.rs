//! The quick start, rematches, and the shorter ways to a game's end.

use game_night::games::monopoly::computer::Level;
use game_night::games::monopoly::rules::{Deal, Decision, HouseRule, Move, Rules};
use game_night::games::monopoly::session::game::Game;
use game_night::games::monopoly::session::{BoardName, stalemate};
use game_night::storage::records;
use xtask::harness::keys;
use xtask::harness::scripted::{Disk, ScriptedProgram};

use super::properties::always_legal_move;
use super::{MIDDLE, SAVE, disk_with, new_disk, saved_game, scenario_game, start};
use crate::snapshot;

fn disk_of(game: &Game) -> Disk {
    let mut disk = new_disk();
    records::store(&mut disk, SAVE, 1, game).unwrap();
    disk
}

#[test]
fn four_keys_and_a_name_start_a_game_against_three_computers() {
    let disk = new_disk();
    let mut game = start(&disk);
    game.press("pBob\n\n");
    snapshot!("monopoly-quick-start", game);
    game.press("\n").sees("Bob, press Enter to roll").press("{F2}");
    let saved = saved_game(&disk, SAVE);
    assert_eq!(saved.names(), &["Bob", "Ada", "Chip", "Dot"]);
    assert_eq!(saved.computers[..5], [None, Some(Level::Normal), Some(Level::Normal), Some(Level::Normal), None]);
}

#[test]
fn the_quick_start_can_go_back_and_follows_the_options() {
    let disk = new_disk();
    let mut game = start(&disk);
    game.press("ohw{Esc}p\n").sees("Type a name first").press("{Esc}").sees("(H)all of fame");
    game.press("pAda\n1{Esc}{Esc}").sees("[Ada").press("\n7h").sees("Mayfair").press("{F2}");
    let saved = saved_game(&disk, SAVE);
    assert_eq!((saved.names().len(), saved.computers[7]), (8, Some(Level::Hard)));
    assert!(saved.position().rules().has(HouseRule::NoAuctions));
}

#[test]
fn a_rematch_has_the_same_players_rules_and_board_but_other_dice() {
    let mut first = scenario_game("players Ann Bob; rounds 30; cash Ann 1; at Ann 36; own Bob 39; play; roll 1 2");
    first.board = BoardName::of_file("LONDON.BRD");
    first.computers[1] = Some(Level::Easy);
    for keys in ["r", "\n\nr"] {
        let disk = disk_of(&first);
        let mut game = start(&disk);
        game.press("ydy ").sees("Bob wins!").press(keys).sees("Round 1/30").sees("Mayfair").sees("Ann £1,500");
        // The first game's save is not replaced without a question.
        game.press("{F2}").sees("holds another game").press("y");
        let second = saved_game(&disk, SAVE);
        assert_eq!((second.names(), second.computers, second.board), (first.names(), first.computers, first.board));
        assert!(second.position().unsold().len() == 28 && second.id().seed != first.id().seed);
    }
}

#[test]
fn a_rematch_after_an_early_end_keeps_the_winner_in_the_hall() {
    let disk = disk_with(MIDDLE);
    start(&disk).press("y{Esc}eynr").sees("Cy $1,500");
    start(&disk).press("h").sees(" 1. Cy");
}

/// Ann cannot pay. The two computers then play until the round limit, unless one goes bankrupt first.
fn last_person_goes_bankrupt(disk: &Disk) -> ScriptedProgram {
    let mut game = scenario_game("players Ann Bob Cy; rounds 8; cash Ann 1; at Ann 36; own Bob 39; play; roll 1 2");
    game.computers[1..3].fill(Some(Level::Normal));
    records::store(&mut disk.clone(), SAVE, 1, &game).unwrap();
    let mut game = start(disk);
    game.press("ydy ").sees("Only computer players are left.");
    game
}

#[test]
fn skipping_to_the_result_ends_the_game_as_watching_it_does() {
    let [watched, skipped] = [new_disk(), new_disk()];
    let shows_turns =
        |game: &ScriptedProgram| game.screens.iter().any(|screen| screen.says("'s turn ═") && !screen.says("Saving"));
    let mut game = last_person_goes_bankrupt(&watched);
    snapshot!("monopoly-last-person-out", game);
    assert!(shows_turns(game.press("\n").sees("Press W, S or A").press("w").sees("Final tally")));
    assert!(!shows_turns(last_person_goes_bankrupt(&skipped).press("s").sees("Final tally")));
    assert_eq!(saved_game(&skipped, "MONOPLY.AU1"), saved_game(&watched, "MONOPLY.AU1"));
}

#[test]
fn a_skip_can_be_stopped_and_started_again_from_the_pause_menu() {
    let mut game = last_person_goes_bankrupt(&new_disk());
    game.type_ahead(keys::parse("s{Esc}"));
    assert!(game.screens.iter().any(|screen| screen.says("The computer is playing")));
    let mut game = last_person_goes_bankrupt(&new_disk());
    game.type_ahead(keys::parse("w{Esc}"));
    game.press("t").sees("Final tally");
}

#[test]
fn starting_again_brings_the_person_back_and_reuses_the_autosave() {
    let disk = new_disk();
    let mut game = start(&disk);
    game.press("oh{Esc}");
    let mut lost =
        scenario_game("players Ann Bob Cy; switch no-auctions on; cash Ann 1; at Ann 36; own Bob 39; play; roll 1 2");
    lost.computers[1..3].fill(Some(Level::Easy));
    records::store(&mut disk.clone(), "MONOPLY.AU1", 1, &lost).unwrap();
    game.press("ydy a").sees("Ann, press Enter to roll").sees("Ann $1,500");
    while !game.screen().says("Round 2 ═") {
        let keys = [("which tax", "p"), ("(R)aise cash", "y"), ("what do you say", "r")];
        let key = keys.into_iter().find(|(prompt, _)| game.screen().says(prompt)).map_or("\n", |(_, key)| key);
        game.press(key);
    }
    assert_ne!(saved_game(&disk, "MONOPLY.AU1").id(), lost.id());
    assert_eq!(disk.get("MONOPLY.AU2"), None);
}

#[test]
fn handing_the_last_seat_to_the_computer_asks_nothing() {
    let mut game = scenario_game("players Ann Bob; rounds 2; play");
    game.computers[1] = Some(Level::Easy);
    start(&disk_of(&game)).press("y{Esc}l1ce").sees("Final tally");
}

/// Plays a game in which nobody buys anything, up to the last move before a round. `each_turn` may add a move.
fn idle_game(rules: Rules, round: u32, each_turn: impl Fn(&Game) -> Option<Move>) -> Game {
    let mut game = xtask::monopoly::arena::new_game(rules.with(HouseRule::NoAuctions, true), 2, 1);
    game = Game::new(game.position().clone(), scenario_game("players Ann Bob; play").names().clone(), game.id());
    game.begin();
    loop {
        if let Decision::EndTurn { player } = game.position().decision() {
            if player.index() == 1 && game.position().round() == round - 1 {
                return game;
            }
            if let Some(extra) = each_turn(&game) {
                game.apply(&extra, &mut |_| {}).unwrap();
            }
        }
        game.apply(&always_legal_move(&game).unwrap(), &mut |_| {}).unwrap();
    }
}

#[test]
fn a_game_that_is_going_nowhere_offers_to_end() {
    let disk = disk_of(&idle_game(Rules::TURBO, 60, |_| None));
    let mut game = start(&disk);
    game.press("yn");
    snapshot!("monopoly-going-nowhere", game);
    game.press("\n").sees("Press Y or N").press("n").sees("Ann, press Enter to roll");
    let mut game = start(&disk);
    game.press("1ny").sees("so the richest wins").press("{Esc}").sees("Ann, press Enter to roll");
}

#[test]
fn it_does_not_offer_early_or_every_round_or_with_a_limit_or_while_someone_is_losing() {
    let is_offered = |mut game: Game| {
        game.apply(&Move::EndTurn, &mut |_| {}).unwrap();
        stalemate::is_going_nowhere(&game)
    };
    assert_eq!(
        [40, 60, 61, 80].map(|round| is_offered(idle_game(Rules::TURBO, round, |_| None))),
        [false, true, false, true]
    );
    let mut limited = Rules::TURBO;
    limited.rounds = 100;
    assert!(!is_offered(idle_game(limited, 60, |_| None)));
    let ann_pays_bob = |game: &Game| {
        let [ann, bob] = [0, 1].map(|seat| game.position().seats().nth(seat).unwrap());
        (game.position().round() > 45).then(|| Move::Trade(Deal::between(ann, bob).with_price(80)))
    };
    assert!(!is_offered(idle_game(Rules::TURBO, 60, ann_pays_bob)));
}
