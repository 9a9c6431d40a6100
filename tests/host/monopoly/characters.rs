//! Each computer player has a habit, and makes a remark now and then.

use game_night::games::monopoly::computer::{Character, ComputerPlayer, Level, Strategy};
use game_night::games::monopoly::rules::{Event, Group, Money, Reason, Square};
use game_night::games::monopoly::session::View;
use xtask::monopoly::arena::{Preset, stand_in};

use super::computers::against;
use super::manners::{ANN, open_deal};
use super::scenario_game;

#[test]
fn each_character_shows_its_habit() {
    let game =
        scenario_game("players Ann Bob Cy; cash Ann 740; own Ann 16 18 19; own Bob 24; own Cy 21 23; play; roll 4 6");
    let view = View::new(ANN, game.position(), game.manners());
    let plain = Strategy::of(Level::Normal);
    let bid = |strategy: &Strategy, group: Group| {
        ComputerPlayer::new(view, strategy).value_of(group.squares().first().unwrap())
    };
    let houses = |strategy: &Strategy| -> u8 {
        let plan = ComputerPlayer::new(view, strategy).plan();
        Group::Orange.squares().iter().map(|street| plan.buildings(street)).sum()
    };
    for character in Character::ALL {
        let own = plain.with_character(character);
        let bids_more = |group| bid(&own, group) > bid(&plain, group);
        let shows = match character {
            Character::Ada => bids_more(Group::Railroad) && !bids_more(Group::Utility),
            Character::Blip => houses(&own) > houses(&plain),
            Character::Chip => bids_more(Group::Railroad) && bids_more(Group::Utility),
            Character::Dot => houses(&own) < houses(&plain),
            Character::Echo => does_only_echo_suggest_deals_for_no_group(),
            Character::Flop => bids_more(Group::LightBlue) && !bids_more(Group::Green),
            Character::Gizmo => bids_more(Group::Utility) && !bids_more(Group::Railroad),
            Character::Hex => bids_more(Group::Green) && !bids_more(Group::LightBlue),
        };
        assert!(shows, "{character:?}");
    }
}

/// Echo has the fifth seat.
fn does_only_echo_suggest_deals_for_no_group() -> bool {
    let mut by_seat = [0; 5];
    for seed in 0..8 {
        stand_in::play(Preset::Official.rules(), &[Level::Easy; 4], seed, |session| {
            let deal = open_deal(session).unwrap();
            let position = session.position();
            let adds_to_a_group = deal
                .sides()
                .iter()
                .any(|(gives, gets)| position.player(gives.player).deeds.intersects(gets.deeds.with_whole_groups()));
            if !adds_to_a_group && position.hopeless_debt().is_none() {
                by_seat[deal.proposer.player.index()] += 1;
            }
        });
    }
    by_seat[4] > 0 && by_seat[..4] == [0; 4]
}

#[test]
fn remarks_are_occasional_leave_the_game_alone_and_can_be_turned_off() {
    let rent = Event::Paid { from: ANN.into(), to: ANN.into(), amount: Money(500), reason: Reason::Rent(Square::GO) };
    let remarks = (0..400).filter_map(|number| Character::Dot.remark(ANN, rent, number)).count();
    assert!((60..140).contains(&remarks), "{remarks}");

    // Ann hands her seat to a computer, and the two play on by themselves.
    let play_on = |keys: &str| {
        let (_, mut game) =
            against(Level::Easy, "players Ann Bob; rounds 12; own Ann 21 23 24; own Bob 16 18 19; play");
        game.press(keys).press("{Esc}l1ce");
        let has_remark = game.screens.iter().any(|screen| screen.says("Bob: \"") || screen.says("Ann: \""));
        // A key clears the last remark.
        (has_remark, game.press("{Home}").screen().clone())
    };
    let (talked, with_remarks) = play_on("");
    let (still_talked, without_remarks) = play_on("{Esc}m{Esc}");
    assert!(talked && !still_talked);
    assert_eq!(with_remarks, without_remarks);
}
