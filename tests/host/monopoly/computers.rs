//! The computer's players, in the arena and on the screens.

use game_night::games::monopoly::computer::{self, Level, Strategy};
use game_night::games::monopoly::rules::{PlayerId, Position, Seats};
use game_night::games::monopoly::session::game::{Game, GameId, Names};
use game_night::games::monopoly::session::{Action, Question, QuestionKind};
use game_night::machine::TICKS_PER_MINUTE;
use game_night::storage::records;
use proptest::prelude::*;
use xtask::harness::scripted::{Disk, ScriptedProgram};
use xtask::monopoly::arena::{Arena, Match, Name, Preset, Seat, new_game};

use super::properties::any_rules;
use super::{SAVE, new_disk, saved_game, scenario_game, start};
use crate::snapshot;

/// It is the end of Bob's turn. He and Ann each have the street that the other lacks.
pub(super) const SWAP: &str = "players Ann Bob Cy; own Ann 19 21 23; own Bob 16 18 24; play; roll 4 6; end; roll 4 6";

/// Bob is the computer.
pub(super) fn against(level: Level, scenario: &str) -> (Disk, ScriptedProgram) {
    let mut disk = new_disk();
    let mut game = scenario_game(scenario);
    game.computers[1] = Some(level);
    records::store(&mut disk, SAVE, 1, &game).unwrap();
    let mut session = start(&disk);
    session.press("y");
    (disk, session)
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    /// The arena panics at a refused move.
    #[test]
    fn no_player_is_refused_or_stalls_and_each_computer_stands_by_its_offers(
        seed: u64,
        mut rules in any_rules(),
        names in prop::collection::vec(prop::sample::select(&[Name::Hard, Name::Hard, Name::Normal, Name::Easy, Name::Steady, Name::Haggler, Name::Eager, Name::Veteran, Name::Adviser, Name::Dumper, Name::Opportunist]), 2..=8),
        people_count in 0..=2_usize,
    ) {
        rules.rounds = 60;
        let seats: Vec<Seat> = names.iter().map(|name| name.seat()).collect();
        let mut game = new_game(rules, seats.len(), seed);
        let people: Seats = game.position().seats().take(people_count).collect();
        play_and_check(Match::with_people(&mut game, &seats, people), &seats);
    }
}

fn play_and_check(mut game: Match, seats: &[Seat]) {
    const MAX_STEPS_PER_TURN: u32 = 150;
    let mut turn = game.position().turn();
    let mut steps = 0;
    while let Some(answer) = game.next_answer() {
        if let (Seat::Computer(_) | Seat::Bargainer(_), Action::Offer(deal) | Action::Counter(deal)) =
            (&seats[answer.seat.index()], answer.action)
        {
            let is_own_idea = match game.session().question().unwrap().kind {
                QuestionKind::Offer { is_own_idea, .. } if matches!(answer.action, Action::Counter(_)) => is_own_idea,
                _ => true,
            };
            let deal = deal.reversed();
            let kind = QuestionKind::Offer {
                deal,
                is_counter: true,
                is_own_idea,
                may_counter: true,
                may_ask_for_quiet: false,
            };
            // It makes an offer only to give a person a chance before it accepts.
            let reply = game.answer(&Question { seat: answer.seat, kind }).action;
            assert!(matches!(reply, Action::Accept | Action::Offer(_)), "{deal:?} {reply:?}");
        }
        assert_eq!(game.submit(&answer), Ok(()), "{answer:?}");
        assert_eq!(game.position().check(), Ok(()));
        if game.position().turn() != turn {
            turn = game.position().turn();
            steps = 0;
        }
        // An auction counts as one step. The session's own tests show that it ends.
        if !game.session().question().is_some_and(|question| matches!(question.kind, QuestionKind::Bid { .. })) {
            steps += 1;
        }
        assert!(steps < MAX_STEPS_PER_TURN);
    }
}

fn wins(players: &[Name], games: u32, threads: u16) -> Vec<u32> {
    let results = Arena { threads: Some(threads), ..Arena::new(players.to_vec(), games, 7) }.play().unwrap();
    players.iter().map(|name| results.wins[name]).collect()
}

#[test]
fn the_arena_gives_the_same_results_on_any_number_of_threads() {
    let players = [Name::Hard, Name::Normal, Name::Easy, Name::Steady];
    assert_eq!(wins(&players, 12, 1), wins(&players, 12, 3));
}

/// The benchmark has the real targets. This notices a network that no longer fits its inputs.
#[test]
fn hard_beats_the_veteran_and_the_dumper() {
    for opponent in [Name::Veteran, Name::Dumper] {
        assert!(wins(&[Name::Hard, opponent], 40, 1)[0] >= 26, "{opponent}");
    }
}

#[test]
fn only_a_seat_that_is_named_as_a_person_is_approached_as_one() {
    let play = |computer, person: &[Name]| {
        Arena { person: person.to_vec(), ..Arena::new(vec![Name::Veteran, computer], 6, 7) }.play()
    };
    assert_eq!(play(Name::Hard, &[]).unwrap().approaches, 0.0);
    let as_person = play(Name::Hard, &[Name::Veteran]).unwrap();
    assert!((1.0..10.0).contains(&as_person.approaches), "{}", as_person.approaches);
    assert_eq!(play(Name::Polite, &[]).unwrap().approaches, as_person.approaches);
    let error = play(Name::Hard, &[Name::Steady]).err().unwrap();
    assert_eq!(error.to_string(), "--person names `steady`, but --players has no `steady`");
}

#[test]
fn computers_make_one_another_one_offer_a_turn_and_ask_no_prices() {
    let mut deals = 0;
    for seed in 0..3 {
        let seats = [Name::Hard.seat(); 3];
        let mut game = new_game(Preset::Official.rules(), seats.len(), seed);
        let mut game = Match::new(&mut game, &seats);
        while let Some(answer) = game.next_answer() {
            match answer.action {
                Action::AskPrice(deal) => panic!("{deal:?}"),
                Action::Offer(deal) => assert_eq!(game.session().offers_left(answer.seat, deal.responder.player), 3),
                Action::Accept => deals += 1,
                _ => {}
            }
            game.submit(&answer).unwrap();
        }
    }
    assert!(deals >= 3, "{deals}");
}

#[test]
fn the_last_turn_sale_gains_a_program_something_and_a_person_nothing() {
    let wins = |name, is_person| {
        let person = if is_person { vec![name] } else { Vec::new() };
        Arena { person, rounds: 12, ..Arena::new(vec![name, Name::Normal, Name::Normal], 30, 7) }.play().unwrap().wins
            [&name]
    };
    assert!(wins(Name::Opportunist, false) >= wins(Name::Adviser, false) + 3);
    assert_eq!(wins(Name::Opportunist, true), wins(Name::Adviser, true));
}

#[test]
fn the_chances_go_over_to_the_richest_as_a_limit_comes_closer() {
    // Bob has the better deeds, but Ann is $500 richer.
    let game_with =
        |limit: &str| scenario_game(&format!("players Ann Bob; {limit} cash Ann 2560; own Bob 16 18 19; play"));
    let anns_chance = |limit| computer::winning_chances(&game_with(limit))[0];
    let chances = ["", "rounds 30;", "rounds 5;", "rounds 1;"].map(anns_chance);
    assert!(chances.is_sorted() && chances[0] < 50 && chances[3] >= 99, "{chances:?}");

    let mut rules = Preset::Turbo.rules();
    rules.minutes = 30;
    let mut position = Position::new(rules, 2);
    position.arrange_player(PlayerId::FIRST).cash.0 += 500;
    let mut timed = Game::new(position, Names::new(), GameId { seed: 0, serial: 0 });
    let at_the_start = computer::winning_chances(&timed)[0];
    timed.time_left = TICKS_PER_MINUTE;
    assert!(at_the_start < 80 && computer::winning_chances(&timed)[0] >= 99, "{at_the_start}");
}

#[test]
fn the_swindler_fleeces_the_veteran() {
    assert!(wins(&[Name::Swindler, Name::Veteran], 4, 1)[0] >= 3);
}

/// A change to these numbers means that a baseline has moved, or that the rules have.
#[test]
fn the_veteran_is_frozen() {
    assert_eq!(wins(&[Name::Veteran, Name::Steady, Name::Haggler, Name::Eager], 100, 1), [91, 3, 3, 3]);
}

#[test]
fn easy_buys_nearly_every_deed_that_it_lands_on_and_builds() {
    let mut bought = 0;
    let mut declined = 0;
    let mut games_with_houses = 0;
    for seed in 0..20 {
        let seats = [Seat::Computer(Strategy::of(Level::Easy)); 3];
        let mut game = new_game(Preset::Official.rules(), seats.len(), seed);
        let mut game = Match::new(&mut game, &seats);
        while let Some(answer) = game.next_answer()
            && game.position().built().is_empty()
        {
            bought += u32::from(answer.action == Action::Buy);
            declined += u32::from(answer.action == Action::Decline);
            game.submit(&answer).unwrap();
        }
        games_with_houses += u32::from(!game.position().built().is_empty());
    }
    assert!(bought > 6 * declined && games_with_houses >= 18, "{bought} {declined} {games_with_houses}");
}

#[test]
fn a_save_from_the_first_release_plays_on_with_its_computers() {
    let disk = new_disk();
    disk.put(SAVE, &include_bytes!("../../fixtures/monopoly-2.GAM")[..]);
    let mut game = saved_game(&disk, SAVE);
    let levels = game.computers;
    assert!(levels.iter().any(Option::is_some));
    let seats: Vec<Seat> = game
        .position()
        .seats()
        .map(|seat: PlayerId| Seat::Computer(Strategy::of(levels[seat.index()].unwrap_or(Level::Normal))))
        .collect();
    play_and_check(Match::new(&mut game, &seats), &seats);
    assert!(game.position().winner().is_some());
}

#[test]
fn it_answers_an_offer_with_a_reason_or_a_counter_and_its_answer_is_final() {
    let (_, mut game) = against(Level::Hard, "players Ann Bob Cy; cash Ann 60; own Ann 16 18 5; own Bob 19; play");
    game.press("{F6}2{Right}{Down} \n").sees("Bob says no: It would give you all the oranges.");
    let (_, mut game) = against(Level::Hard, "players Ann Bob Cy; own Ann 16 18; own Bob 19; play");
    game.press("oh2221\nn")
        .sees("A counter-offer")
        .sees("Bob: \"It would give you all the oranges.\"")
        .press("{F8}")
        .sees("Hint:")
        .press("a")
        .sees("Ann now owns New York")
        .press("{F4}")
        .sees("Nothing to undo");
}

#[test]
fn it_makes_offers_and_can_be_asked_for_quiet() {
    let (_, mut game) = against(Level::Hard, SWAP);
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
        ("play; roll 1 2", "buy it. You could pay up to"),
        ("play; roll 1 3", "pay 10%. That is only $150."),
        ("cash Ann 1995; play; roll 1 3", "pay $200. The 10% tax would be $200."),
        ("cash Ann 20; jailed Ann 0; play", "You cannot pay the fine."),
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
