//! The computer's players, in the arena and on the screens.

use game_night::games::monopoly::computer::{Answer, ComputerPlayer, Intent, Level};
use game_night::games::monopoly::rules::{Deal, Position};
use game_night::games::monopoly::session::{MAX_OFFERS_PER_TURN, QuestionKind};
use game_night::storage::records;
use proptest::prelude::*;
use xtask::harness::scripted::{Disk, ScriptedProgram};
use xtask::monopoly::arena::{Arena, Match, Name, Preset, Seat, new_game};

use super::properties::any_rules;
use super::{SAVE, new_disk, saved_game, scenario_game, start};
use crate::snapshot;

/// Bob is the computer.
fn against(level: Level, scenario: &str) -> (Disk, ScriptedProgram) {
    let mut disk = new_disk();
    let mut game = scenario_game(scenario);
    game.computers[1] = Some(level);
    records::store(&mut disk, SAVE, 1, &game).unwrap();
    let mut session = start(&disk);
    session.press("y");
    (disk, session)
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    /// The arena panics at a refused move.
    #[test]
    fn no_player_is_refused_stalls_or_repeats_an_offer(
        seed: u64,
        mut rules in any_rules(),
        names in prop::collection::vec(prop::sample::select(&[Name::Hard, Name::Hard, Name::Normal, Name::Easy, Name::Steady, Name::Haggler, Name::Eager]), 2..=8),
    ) {
        rules.rounds = 100;
        let seats: Vec<Seat> = names.iter().map(|name| name.seat()).collect();
        let mut game = new_game(rules, seats.len(), seed);
        play_and_check(Match::new(&mut game, &seats));
    }
}

fn play_and_check(mut game: Match) {
    const MAX_STEPS_PER_TURN: u32 = 150;
    let mut turn = game.position().turn();
    let mut steps = 0;
    while game.step().is_none() {
        let position = game.position();
        let question = game.session().question().map(|question| question.kind);
        if position.turn() != turn {
            turn = position.turn();
            steps = 0;
        }
        // An auction or a negotiation counts as one step. The session's own tests show that those end.
        if !question.is_some_and(|kind| kind.is_interruption()) {
            steps += 1;
        }
        assert!(steps < MAX_STEPS_PER_TURN);
        assert_eq!(position.check(), Ok(()));
        let hard = ComputerPlayer { weights: Level::Hard.weights(), position, me: turn };
        if question == Some(QuestionKind::EndTurn)
            && let Intent::Offer(deal) = hard.intent()
        {
            assert_is_a_new_offer(position, &deal);
        }
    }
}

fn assert_is_a_new_offer(position: &Position, deal: &Deal) {
    assert!(position.offers_this_turn(deal.responder.player) < MAX_OFFERS_PER_TURN);
    let price = deal.proposer.cash.0 as i32 - deal.responder.cash.0 as i32;
    for old in position.rejected_offers() {
        if [old.proposer, old.responder] == deal.players() && old.deeds == deal.deeds() {
            assert!(i32::from(old.price) < price);
        }
    }
}

#[test]
fn a_counter_offer_is_one_that_it_would_accept() {
    let game = xtask::monopoly::referee::play("players Ann Bob Cy\nown Ann 16 18\nown Bob 19\nplay").unwrap();
    let position = game.position();
    let bob = game.position().seats().nth(1).unwrap();
    let mut deal = Deal::between(position.turn(), bob).with_price(200);
    deal.responder.deeds = position.player(bob).deeds;
    let computer_player = ComputerPlayer { weights: Level::Hard.weights(), position, me: bob };
    let Answer::Counter(counter) = computer_player.answer(&deal) else {
        panic!("it sold the orange group for its printed price, or not at all")
    };
    assert_eq!(computer_player.answer(&counter.reversed()), Answer::Accept);
}

#[test]
fn the_arena_gives_the_same_results_on_any_number_of_threads_and_hard_is_strongest() {
    let players = vec![Name::Hard, Name::Normal, Name::Easy, Name::Steady];
    let wins = |threads| {
        Arena {
            rules: Preset::Official,
            games: 300,
            seed: 7,
            players: players.clone(),
            threads: Some(threads),
            json: false,
        }
        .play()
        .unwrap()
        .wins
    };
    let one = wins(1);
    let three = wins(3);
    assert_eq!(one, three);
    assert!(one[&Name::Hard] > one[&Name::Normal] && one[&Name::Normal] > one[&Name::Easy], "{one:?}");
}

#[test]
fn it_answers_an_offer_with_a_reason_or_a_counter_and_its_answer_is_final() {
    let (_, mut game) = against(Level::Hard, "players Ann Bob Cy; cash Ann 60; own Ann 16 18 5; own Bob 19; play");
    game.press("{F6}2{Right}{Down} \n").sees("Bob says no: orange would be worth more to you");
    let (_, mut game) = against(Level::Hard, "players Ann Bob Cy; own Ann 16 18; own Bob 19; play");
    game.press("oh2221\nn")
        .sees("A counter-offer")
        .press("{F8}")
        .sees("Hint:")
        .press("a")
        .sees("Ann now owns New York")
        .press("{F4}")
        .sees("Nothing to undo");
}

#[test]
fn it_makes_offers_and_can_be_asked_for_quiet() {
    let (_, mut game) =
        against(Level::Hard, "players Ann Bob Cy; own Ann 19 21 23; own Bob 16 18 24; play; roll 4 6; end; roll 4 6");
    snapshot!("monopoly-computer-offer", game);
    game.press("q").sees("Cy, press Enter to roll");
}

#[test]
fn its_turns_need_no_key_and_it_resumes_from_a_save() {
    let disk = new_disk();
    let mut game = start(&disk);
    game.press("n3{Tab}h{Tab}eAnn\nn");
    assert!(game.screens.iter().any(|screen| screen.says("The computer is playing")));
    while game.screen().says("the least bid") {
        game.press("p");
    }
    game.sees("Ann, press Enter to roll").press("{F2}");
    assert_eq!(saved_game(&disk, SAVE).computers[..3], [Some(Level::Hard), Some(Level::Easy), None]);
    assert_eq!(start(&disk).press("y{Esc}l3ch").screen(), game.press("{Esc}l3ch").screen());
    game.sees("wins!");
}

#[test]
fn a_game_of_computers_can_be_paused_and_stopped() {
    let mut game = start(&new_disk());
    game.press("o12{Esc}n2");
    game.type_ahead(xtask::harness::keys::parse("ns{Esc}"));
    game.sees("The game can wait").sees("speed: fast").press("eyn").sees("Final tally");
}

#[test]
fn a_hint_says_what_and_why() {
    for (scenario, hint) in [
        ("play; roll 1 2", "buy it. To you it is worth about"),
        ("play; roll 1 3", "pay 10%"),
        ("jailed Ann 0; play", "get out now"),
        ("own Ann 16 18 19; play; roll 4 6", "build on orange"),
        ("cash Ann 5; own Ann 39; at Ann 35; play; roll 1 2", "press F5"),
    ] {
        against(Level::Easy, &format!("players Ann Bob; {scenario}")).1.press("{F8}").sees(hint);
    }
}

#[test]
fn a_long_hint_is_shown_to_its_end() {
    let scenario = "players Ann Alexandria Cy; cash Ann 20; own Ann 19 21 23 1 6 11 12 26 31 37;\
        own Alexandria 16 18 24 5 15 25; play; roll 4 6";
    snapshot!("monopoly-long-hint", against(Level::Easy, scenario).1.press("{F8}").sees("It completes"));
}
