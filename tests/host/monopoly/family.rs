//! The screens beyond the original's: estate, trade, bidding, undo, looking around, and the ending.

use game_night::games::monopoly::computer::raise_cash;
use game_night::games::monopoly::rules::{Decision, Money};
use proptest::prelude::*;
use xtask::harness::monkey::Monkey;

use super::properties::{any_rules, dealt_game, step};
use super::{MIDDLE, SAVE, SHORTAGE, disk_with, resume, saved_game, start};
use crate::snapshot;

#[test]
fn the_estate_screen_shows_cost_and_rents_before_anything_is_done() {
    let mut game = resume("rules official; players Ann Bob; own Ann 5 12 16 18 19; own Bob 39; mortgaged 12; play");
    game.press("{F5}+++++-{Up}m{Up}m");
    snapshot!("monopoly-estate", game);
    game.sees("This costs $383, and leaves $1,117.")
        .press("{Tab}")
        .sees("Confirm these changes first")
        .press("{Esc}y")
        .sees("Ann $1,500");
    game.press("{F5}++++\n")
        .sees("Ann $1,100")
        .press("{F5}m")
        .sees("This raises $290")
        .press("m{Esc}y{F5}{Tab}+")
        .sees("whole color group");
    game.press("m\n").sees("Bob mortgaged Boardwalk").press("{F4}{F4}").sees("Ann $1,500").sees("Bob $1,500");
}

#[test]
fn a_debtor_is_offered_the_least_painful_way() {
    let mut game = resume(
        "players Ann Bob; cash Ann 10; own Ann 1 12 16 18 19; houses 16 3; houses 18 3; houses 19 3; at Ann 35; play; roll 1 2",
    );
    game.press("a")
        .sees("This raises $75")
        .press("\n")
        .sees("Ann mortgaged Electric Company")
        .press("c")
        .sees("Ann $10");
}

#[test]
fn a_deal_is_drawn_up_countered_and_accepted() {
    let mut game = resume(&format!(
        "rules official; {}",
        MIDDLE.replace("own Bob 1 3 25 32 39", "own Bob 1 3 25 32 37").replace("9 11 28 37", "9 11 28 39")
    ));
    game.press("{F6}3{Down} {Right}9999").press("\n").sees("Not enough cash").press("{Back}{Back}{Up} ");
    snapshot!("monopoly-trade", game);
    game.press("\n");
    snapshot!("monopoly-offer", game);
    game.press("\n")
        .sees("what do you say")
        .press("c{Back}\n")
        .sees("A counter-offer")
        .sees("Cy gives $9 and:")
        .press("a")
        .sees("Cy now owns St. James Place");
    game.press("{F4}").sees("Undid the deal").sees("Ann $1,240");
}

#[test]
fn bids_go_around_until_one_is_left() {
    let mut game = resume("players Ann Bob Cy; cash Cy 55; play; roll 1 2");
    game.press("nt")
        .sees("Bob, the least bid is $1")
        .press("3t56\n")
        .sees("Not enough cash")
        .press("t50\n")
        .sees("at least $51")
        .press("1");
    snapshot!("monopoly-bidding", game);
    game.press("{Esc}n2p").sees("Ann won Baltic Avenue at auction for $61").press("{F4}").sees("Nothing to undo");
}

#[test]
fn the_last_house_is_auctioned_only_if_another_wants_it() {
    resume(SHORTAGE).press("ob10\n1\n").sees("Bob, do you want to bid").press("n").sees("Ann paid $200:");
    let mut game = resume(SHORTAGE);
    game.press("ob10\n1\ny")
        .sees("Bob, the least bid is $100")
        .press("1t250\np")
        .sees("Where, Ann?")
        .press("1\n")
        .sees("Ann paid $250:");
    game.sees("Virginia has 4 houses").sees("■ 0");
}

#[test]
fn undo_goes_back_to_the_roll_and_the_dice_come_out_the_same() {
    let mut game = resume("players Ann Bob; play; roll 1 2");
    let asked = game.screen().clone();
    game.press("yn{F4}")
        .sees("Undid the end of the turn")
        .press("{F4}{F4}")
        .sees("Nothing to undo")
        .press("{F3}")
        .lacks("bought")
        .press("{Esc}");
    assert_eq!(game.screen(), &asked);
    assert_eq!(game.press("yn\n").screen(), resume("players Ann Bob; play; roll 1 2").press("yn\n").screen());
    resume("players Ann Bob; play; roll 1 3").press("p{F4}").sees("Nothing to undo");
}

#[test]
fn a_cursor_walks_the_board() {
    let mut game = resume(MIDDLE);
    game.press("{F7}").sees("3.09% of all rolls").sees("$800").press("{Up}{Right}");
    snapshot!("monopoly-look", game);
    game.press("{70,20}").sees("Boardwalk").press("{Down}").sees("Collect $200");
}

#[test]
fn someone_can_resign() {
    resume(MIDDLE).press("{Esc}l4ry").sees("Dee has left the game").sees("Bid aloud for Connecticut Avenue");
}

#[test]
fn each_kind_of_event_has_its_own_tune() {
    let cases = [
        ("play", "\n"),
        ("own Bob 3; cash Ann 1; own Ann 5; play; roll 1 2; mortgage 5", "c"),
        ("own Ann 1 3; play", "{F5}+\n"),
        ("play; roll 1 2", "y"),
        ("play", "{Esc}eyn"),
    ];
    let tunes = cases.map(|(scenario, keys)| resume(&format!("players Ann Bob; {scenario}")).press(keys).tones.clone());
    assert!(tunes.iter().all(|tune| !tune.is_empty() && tunes.iter().filter(|other| *other == tune).count() == 1));
    for (scenario, keys) in cases {
        assert!(
            start(disk_with(&format!("players Ann Bob; {scenario}")).put("GAMES.CFG", "SOUND=OFF"))
                .press("y")
                .press(keys)
                .tones
                .is_empty()
        );
    }
}

#[test]
fn the_ending_shows_statistics_and_a_game_enters_the_hall_once() {
    let disk = disk_with(&format!("{MIDDLE}; roll 1 3; end; roll 1 2; end; roll 4 6; buy; end"));
    for _ in 0..2 {
        let mut game = start(&disk);
        game.press("y{Esc}eyn\n").sees("Everyone's worth").press("\n");
        snapshot!("monopoly-facts", game);
        game.press("\n");
        snapshot!("monopoly-hall", game);
        assert!(game.lacks(" 2. ").press("\n").has_ended());
    }
    assert_eq!(saved_game(&disk, SAVE).statistics().rolls().iter().sum::<u32>(), 3);
}

#[test]
fn a_long_games_chart_is_thinned_evenly() {
    let mut game = xtask::monopoly::referee::play("players Ann Bob\nstake 9999\nplay").unwrap();
    game.begin();
    while game.position().round() < 200 {
        game.apply(&super::properties::always_legal_move(&game).unwrap(), &mut |_| {}).unwrap();
    }
    assert_eq!((game.statistics().sample_count(), game.statistics().round_of(49)), (50, 197));
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_debt_that_can_be_paid_has_a_plan_that_pays_it(seed: u64, rules in any_rules(), players in 2..=8_usize) {
        let monkey = &mut Monkey::new(seed);
        let mut game = dealt_game(monkey, rules, players);
        for _ in 0..600 {
            if let Decision::EndTurn { player } = game.position().decision() {
                let liquid = game.position().worth(player).liquid();
                let wanted = Money(monkey.below(liquid.0 as usize + 1) as u32);
                let plan = raise_cash::raise(game.position(), player, wanted).unwrap();
                prop_assert!(game.position().after_plan(&plan).unwrap().player(player).cash >= wanted);
                prop_assert_eq!(raise_cash::raise(game.position(), player, liquid + Money(1)), None);
            }
            step(monkey, &mut game);
        }
    }
}
