//! How the computer players treat a person: few offers, fair ones, and prices that stand.

use game_night::games::monopoly::computer::{
    self, Answer as Opinion, Character, ComputerPlayer, Idea, Level, Strategy,
};
use game_night::games::monopoly::rules::{Deal, Event, Group, Money, PlayerId, Reason, Side, Square, Squares};
use game_night::games::monopoly::session::game::Game;
use game_night::games::monopoly::session::{Action, Answer, Options, QuestionKind, Session, View};
use proptest::prelude::*;
use xtask::monopoly::arena::{Preset, stand_in};

use super::computers::{SWAP, against};
use super::properties::any_rules;
use super::{SAVE, saved_game, scenario_game};

const ANN: PlayerId = PlayerId::FIRST;

fn open_deal(session: &Session) -> Option<Deal> {
    match session.question()?.kind {
        QuestionKind::Offer { deal, .. } => Some(deal),
        _ => None,
    }
}

/// Lets the computer that is asked answer, and returns what it did.
fn computer_answers(session: &mut Session) -> Action {
    let question = *session.question().unwrap();
    let level = session.game().computer(question.seat).unwrap();
    let strategy = Strategy::of(level).with_character(Character::ALL[question.seat.index()]);
    let answer = computer::answer_question(&question, session.view(question.seat), &strategy);
    session.answer(&answer).unwrap();
    answer.action
}

fn ann_says(session: &mut Session, action: Action) {
    session.answer(&Answer { seat: ANN, action }).unwrap();
}

/// Bob is the computer.
fn game_against(level: Level, scenario: &str) -> Game {
    let mut game = scenario_game(scenario);
    game.computers[1] = Some(level);
    game
}

fn any_levels() -> impl proptest::strategy::Strategy<Value = Vec<Level>> {
    prop::collection::vec(prop::sample::select(&Level::ALL), 2..=5)
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn offers_to_a_person_are_rare_small_and_worth_taking(seed: u64, mut rules in any_rules(), levels in any_levels()) {
        rules.rounds = 60;
        let mut last_round = None;
        stand_in::play(rules, &levels, seed, |session| {
            let deal = open_deal(session).unwrap();
            let round = session.position().round();
            assert_ne!(last_round.replace(round), Some(round));
            assert!(deal.offers().iter().all(|offer| offer.deeds.len() <= 3), "{deal:?}");
            assert_eq!(ComputerPlayer::adviser(session.view(ANN)).answer(&deal, Idea::Theirs), Opinion::Accept);
        });
    }

    #[test]
    fn a_computer_holds_its_price_and_accepts_its_own_offer(seed: u64, mut rules in any_rules(), levels in any_levels()) {
        rules.rounds = 60;
        stand_in::play(rules, &levels, seed, |session| {
            let offer = open_deal(session).unwrap();
            // Ann asks for more, three times, and then names the computer's own terms.
            for extra in [500, 50, 10] {
                let greedy = offer.with_price(offer.price() + extra).reversed();
                if session.position().check_deal(&greedy).is_ok() {
                    ann_says(session, Action::Counter(greedy));
                    assert_eq!(computer_answers(session), Action::Counter(offer));
                }
            }
            let with_a_tip = offer.with_price(offer.price() - 1).reversed();
            if session.position().check_deal(&with_a_tip).is_ok() {
                ann_says(session, Action::Counter(with_a_tip));
                assert_eq!(computer_answers(session), Action::Accept);
            }
        });
    }
}

#[test]
fn a_person_who_refuses_everything_gets_a_few_offers_and_never_the_same_deeds_twice() {
    let mut counts = Vec::new();
    for seed in 0..15 {
        let mut seen: Vec<(Squares, Vec<Squares>)> = Vec::new();
        stand_in::play(Preset::Official.rules(), &[Level::Hard, Level::Normal, Level::Easy], seed, |session| {
            let deeds = open_deal(session).unwrap().deeds();
            let position = session.position();
            let owners = position.seats().map(|seat| position.player(seat).deeds & deeds.with_whole_groups()).collect();
            let offer = (deeds, owners);
            assert!(!seen.contains(&offer), "{offer:?}");
            seen.push(offer);
        });
        counts.push(seen.len());
    }
    counts.sort_unstable();
    assert!((1..=12).contains(&counts[counts.len() / 2]), "{counts:?}");
}

#[test]
fn a_deed_that_is_not_for_sale_is_never_asked_for_and_offers_can_be_turned_off() {
    let offers_after = |action: &dyn Fn(Squares) -> Action| {
        let mut later = Vec::new();
        for seed in 0..6 {
            let mut marked = None;
            stand_in::play(Preset::Official.rules(), &[Level::Normal; 3], seed, |session| match marked {
                Some(deeds) => later.push(open_deal(session).unwrap().responder.deeds & deeds),
                None => {
                    let deeds = session.position().player(ANN).deeds;
                    marked = Some(deeds);
                    ann_says(session, action(deeds));
                }
            });
        }
        later
    };
    assert!(offers_after(&|_| Action::WantOffers(true)).iter().any(|deeds| !deeds.is_empty()));
    assert!(
        offers_after(&|deeds| Action::SetForSale { deeds, is_for_sale: false }).iter().all(|deeds| deeds.is_empty())
    );
    assert_eq!(offers_after(&|_| Action::WantOffers(false)), []);
}

#[test]
fn marks_are_made_on_an_offer_are_saved_and_can_be_taken_back_on_the_trade_screen() {
    let (disk, mut game) = against(Level::Hard, SWAP);
    game.sees("An offer")
        .press("k")
        .sees("Not for sale: Kentucky Avenue and Indiana Avenue")
        .sees("Cy, press Enter to roll")
        .press("{F2}");
    assert_eq!(
        saved_game(&disk, SAVE).manners().not_for_sale().iter().map(Square::index).collect::<Vec<_>>(),
        [21, 23]
    );

    let (disk, mut game) = against(Level::Hard, SWAP);
    game.press("o").sees("No more offers in this game").press("{F2}");
    assert!(!saved_game(&disk, SAVE).manners().wants_offers(ANN));

    let (disk, mut game) = against(Level::Hard, "players Ann Bob; own Ann 19; play");
    game.press("{F6}k")
        .sees("one of your own deeds")
        .press("{Down}k")
        .sees("not for sale")
        .press("o")
        .sees("Turn offers on");
    game.press("ko{Esc}{F2}");
    assert_eq!(*saved_game(&disk, SAVE).manners(), Default::default());
}

#[test]
fn a_person_can_ask_a_price_and_is_bound_to_nothing() {
    let (_, mut game) = against(Level::Normal, "players Ann Bob Cy; own Bob 39; play");
    game.press("{F6}2p").sees("Move to a deed first").press("{Right}{Down}p").sees("Bob gives:").sees("Ann gives $");
    let asked = game.screen().clone();
    game.press("r").sees("Ask the price").press("p");
    assert_eq!(*game.screen(), asked);
    game.press("a").sees("Ann now owns Boardwalk");
}

#[test]
fn easy_and_normal_hand_back_what_is_too_much_unless_the_person_insists() {
    for level in Level::ALL {
        let mut game = game_against(level, "players Ann Bob Cy; own Bob 1; play");
        let session = &mut Session::new(&mut game, Options::default());
        let bob = session.position().opponents(ANN).next().unwrap();
        let rash =
            Deal::between(ANN, bob).with_deeds(Squares::NONE, session.position().player(bob).deeds).with_price(1200);
        ann_says(session, Action::Offer(rash));
        if level != Level::Hard {
            let Action::Counter(fair) = computer_answers(session) else { panic!("{level:?} took $1,200") };
            assert!(fair.responder.cash < Money(300), "{fair:?}");
            ann_says(session, Action::Counter(rash));
        }
        assert_eq!(computer_answers(session), Action::Accept);
    }
}

#[test]
fn no_level_asks_to_be_paid_for_taking_a_deed() {
    for level in Level::ALL {
        let mut game = game_against(level, "players Ann Bob Cy Dee; own Ann 1; own Cy 3; play");
        let session = &mut Session::new(&mut game, Options::default());
        let bob = session.position().opponents(ANN).next().unwrap();
        let gift = Deal::between(ANN, bob).with_deeds(session.position().player(ANN).deeds, Squares::NONE);
        ann_says(session, Action::Offer(gift));
        match computer_answers(session) {
            Action::Counter(fair) => assert_eq!(fair.responder.cash, Money::ZERO, "{level:?}"),
            answer => assert_eq!(answer, Action::Accept, "{level:?}"),
        }
    }
}

#[test]
fn a_computer_that_cannot_pay_sells_deeds_to_someone_before_it_goes_bankrupt() {
    for level in Level::ALL {
        // Bob owes Cy $600, and could raise $200. Ann lacks only his orange and his red.
        let scenario = "players Ann Bob Cy; cash Ann 3000; cash Bob 0; own Ann 16 18 21 23; own Bob 19 24; own Cy 37 39;\
            houses 37 2; houses 39 2; at Bob 36; play; roll 4 6; end; roll 1 2";
        let mut game = game_against(level, scenario);
        let session = &mut Session::new(&mut game, Options::default());
        let Action::Offer(sale) = computer_answers(session) else { panic!("{level:?} did not try a sale") };
        assert!(session.position().groups_completed(&sale, Side::Responder).next().is_some());
        ann_says(session, Action::Accept);
        while matches!(session.question().unwrap().kind, QuestionKind::Debt(_)) {
            computer_answers(session);
        }
        assert!(session.position().is_playing(sale.proposer.player));
    }
}

#[test]
fn each_character_shows_its_habit() {
    let game =
        scenario_game("players Ann Bob Cy; cash Ann 700; own Ann 16 18 19; own Bob 24; own Cy 21 23; play; roll 4 6");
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
            Character::Echo => does_echo_offer_more_than_dot(),
            Character::Flop => bids_more(Group::LightBlue) && !bids_more(Group::Green),
            Character::Gizmo => bids_more(Group::Utility) && !bids_more(Group::Railroad),
            Character::Hex => bids_more(Group::Green) && !bids_more(Group::LightBlue),
        };
        assert!(shows, "{character:?}");
    }
}

/// Echo has the fifth seat, and Dot the fourth.
fn does_echo_offer_more_than_dot() -> bool {
    let mut by_seat = [0; 5];
    for seed in 0..8 {
        stand_in::play(Preset::Official.rules(), &[Level::Easy; 4], seed, |session| {
            by_seat[open_deal(session).unwrap().proposer.player.index()] += 1;
        });
    }
    by_seat[4] > by_seat[3]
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
