//! How the computer players treat a person: few offers, fair ones, and prices that stand.

use game_night::games::monopoly::computer::{
    self, Answer as Opinion, Character, ComputerPlayer, Idea, Level, Motive, Objection, Strategy,
};
use game_night::games::monopoly::rules::{Deal, Group, Money, PlayerId, Position, Side, Square, Squares};
use game_night::games::monopoly::session::game::{Game, GameId, Names};
use game_night::games::monopoly::session::{Action, Answer, Options, QuestionKind, Session, View};
use proptest::prelude::*;
use xtask::monopoly::arena::{Preset, stand_in};

use super::computers::{SWAP, against};
use super::properties::any_rules;
use super::{SAVE, saved_game, scenario_game};

pub(super) const ANN: PlayerId = PlayerId::FIRST;

pub(super) fn open_deal(session: &Session) -> Option<Deal> {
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
    prop::collection::vec(prop::sample::select(&Level::ALL), 1..=5)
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
            // A rival's offer sets the price of a chance to beat it, which may be too high.
            if session.view(ANN).rival_offer.is_none() {
                assert_eq!(ComputerPlayer::adviser(session.view(ANN)).answer(&deal, Idea::Theirs), Opinion::Accept);
            }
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
        .sees("Not for sale: New York Avenue")
        .sees("Cy, press Enter to roll")
        .press("{F2}");
    assert_eq!(saved_game(&disk, SAVE).manners().not_for_sale().iter().map(Square::index).collect::<Vec<_>>(), [19]);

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

fn deeds(squares: &[usize]) -> Squares {
    Square::all().filter(|square| squares.contains(&square.index())).collect()
}

fn seat(index: u8) -> PlayerId {
    PlayerId::try_from(index).unwrap()
}

/// Returns Bob's answer when Ann asks him for some deeds and offers others, at the best price for her.
fn bobs_price(game: &Game, strategy: &Strategy, gives: &[usize], gets: &[usize]) -> Result<(i32, Motive), Objection> {
    let deal = Deal::between(ANN, seat(1)).with_deeds(deeds(gives), deeds(gets));
    let deal = deal.with_price(*game.position().payable_prices(&deal).start());
    let bob = ComputerPlayer::new(
        View { people: ANN.into(), ..View::new(seat(1), game.position(), game.manners()) },
        strategy,
    );
    match bob.answer(&deal, Idea::Theirs) {
        Opinion::Accept => Ok((deal.price(), bob.motive(&deal))),
        Opinion::Counter(counter) => Ok((-counter.price(), bob.motive(&counter.reversed()))),
        Opinion::Refuse(objection) => Err(objection),
    }
}

#[test]
fn each_price_has_its_reason() {
    use Group::{Orange, Red};
    let cases: [(&str, &[usize], &[usize], Motive); 13] = [
        ("own Ann 21 23; own Bob 24", &[], &[24], Motive::CompletesYourGroup(Red)),
        ("own Bob 21 23 24", &[], &[24], Motive::BreaksMyGroup(Red)),
        ("own Ann 19 21 23; own Bob 16 18 24", &[19], &[24], Motive::CompletesBoth { mine: Orange, yours: Red }),
        ("own Ann 19; own Bob 16 18", &[19], &[], Motive::CompletesMyGroup(Orange)),
        ("cash Bob 30; own Ann 19; own Bob 16 18", &[19], &[], Motive::AllMyCash),
        ("own Ann 1; mortgaged 1", &[1], &[], Motive::NoUse),
        ("own Bob 24; own Cy 21 23", &[], &[24], Motive::Blocks(seat(2))),
        ("own Bob 23 24", &[], &[24], Motive::Collecting(Red)),
        ("own Ann 21; own Bob 24", &[], &[24], Motive::HelpsYourGroup(Red)),
        ("own Bob 6", &[], &[6], Motive::WouldRatherKeep),
        // A swap within a group brings neither side closer to all of it.
        ("own Ann 21; own Bob 24", &[21], &[24], Motive::WouldRatherKeep),
        ("own Ann 21; own Bob 23 24", &[21], &[24], Motive::WouldRatherKeep),
        ("rounds 20; own Ann 19; own Bob 16 18", &[19], &[], Motive::RichestWins),
    ];
    for (scenario, gives, gets, expected) in cases {
        let game = scenario_game(&format!("players Ann Bob Cy; cash Ann 3000; {scenario}; play"));
        let (Ok((_, motive)) | Err(Objection::CannotPayEnough(motive))) =
            bobs_price(&game, &Strategy::of(Level::Hard), gives, gets)
        else {
            panic!("{scenario}")
        };
        assert_eq!(motive, expected, "{scenario}");
    }
    let game = scenario_game("players Ann Bob Cy; own Bob 5; play");
    let easy = Strategy::of(Level::Easy);
    assert_eq!(bobs_price(&game, &easy, &[], &[5]), Ok((200, Motive::PrintedPrices)));
    assert_eq!(bobs_price(&game, &easy.with_character(Character::Ada), &[], &[5]), Ok((260, Motive::Favorite)));
}

#[test]
fn a_person_in_debt_who_offers_a_deed_is_never_told_that_they_cannot_pay_for_it() {
    for level in Level::ALL {
        for cash in [0, 40, 500] {
            for mortgaged in ["", "mortgaged 1;"] {
                // Ann owes Cy $600.
                let game = scenario_game(&format!(
                    "players Ann Bob Cy; cash Ann {cash}; own Ann 1 5; {mortgaged} own Cy 37 39; houses 37 2;\
                     houses 39 2; at Ann 36; play; roll 1 2"
                ));
                let answer = bobs_price(&game, &Strategy::of(level), &[1], &[]);
                assert!(
                    matches!(answer, Ok(_) | Err(Objection::NoUse | Objection::YourDebtComesFirst)),
                    "{level:?} {cash} {answer:?}"
                );
            }
        }
    }
}

#[test]
fn in_a_game_with_a_limit_no_level_pays_a_person_more_than_the_printed_price() {
    for level in Level::ALL {
        let paid = |rounds, minutes| {
            let mut rules = Preset::Official.rules();
            (rules.rounds, rules.minutes) = (rounds, minutes);
            let mut position = Position::new(rules, 3);
            position.arrange_player(ANN).deeds = deeds(&[19]);
            position.arrange_player(seat(1)).deeds = deeds(&[16, 18]);
            let game = Game::new(position, Names::new(), GameId { seed: 0, serial: 0 });
            -bobs_price(&game, &Strategy::of(level), &[19], &[]).unwrap().0
        };
        assert!(paid(0, 0) > 200 && paid(999, 0) > 200, "{level:?}");
        assert_eq!([paid(1, 0), paid(25, 0), paid(0, 30)], [200; 3], "{level:?}");
    }
}

/// Bob and Cy are computers. It is the end of the turn of the one who is named, and Ann has started the reds.
fn deal_between_computers(mover: &str) -> Game {
    let turns = if mover == "Bob" { "roll 4 6; end" } else { "roll 4 6; end; roll 4 6; end" };
    let scenario =
        format!("players Ann Bob Cy; cash Ann 3000; own Ann 21; own Bob 23; own Cy 24; play; {turns}; roll 4 6");
    let mut game = game_against(Level::Hard, &scenario);
    game.computers[2] = Some(Level::Hard);
    game
}

#[test]
fn a_seller_asks_a_person_for_a_better_offer_before_it_deals_with_a_computer() {
    let (bob, cy) = (seat(1), seat(2));
    let sale = Deal::between(bob, cy).with_deeds(deeds(&[23]), Squares::NONE).with_price(-700);
    // Either computer may have thought of the deal.
    for (mover, offer) in [("Bob", sale), ("Cy", sale.reversed())] {
        for reply in [Action::Accept, Action::Refuse, Action::RefuseAndAskForQuiet, Action::WantOffers(false)] {
            let mut game = deal_between_computers(mover);
            let session = &mut Session::new(&mut game, Options::default());
            let make_offer = |session: &mut Session| {
                session.answer(&Answer { seat: offer.proposer.player, action: Action::Offer(offer) }).unwrap();
                if mover == "Bob" {
                    session.answer(&Answer { seat: cy, action: Action::Accept }).unwrap();
                }
                computer_answers(session)
            };
            let Action::Offer(chance) = make_offer(session) else { panic!("Ann was not asked") };
            assert_eq!((chance.responder.player, chance.deeds()), (ANN, sale.deeds()));
            assert_eq!(session.view(ANN).rival_offer, Some(&sale.reversed()));
            assert_eq!(session.offers_left(offer.proposer.player, offer.responder.player), 3);

            // Less than its price would not be a better offer.
            ann_says(session, Action::Counter(chance.with_price(chance.price() + 10).reversed()));
            assert_eq!(computer_answers(session), Action::Counter(chance));
            if reply == Action::Accept {
                ann_says(session, reply);
                assert!(session.position().player(ANN).deeds.contains_all(sale.deeds()));
                continue;
            }

            let mut game = deal_between_computers(mover);
            let session = &mut Session::new(&mut game, Options::default());
            make_offer(session);
            ann_says(session, reply);
            assert_eq!(make_offer(session), Action::Accept);
            assert_eq!(session.position().player(cy).deeds, deeds(&[23, 24]));
        }
    }
}

#[test]
fn one_on_one_a_computer_suggests_a_swap_that_completes_a_group_for_both() {
    for level in [Level::Normal, Level::Hard] {
        let mut game = game_against(level, &SWAP.replace(" Cy", ""));
        let session = &mut Session::new(&mut game, Options::default());
        let Action::Offer(swap) = computer_answers(session) else { panic!("{level:?} made no offer") };
        assert!(Side::BOTH.into_iter().all(|side| session.position().groups_completed(&swap, side).count() == 1));
        assert_eq!(ComputerPlayer::adviser(session.view(ANN)).answer(&swap, Idea::Theirs), Opinion::Accept);
    }
}

#[test]
fn one_on_one_the_railroads_count_as_a_group_to_complete() {
    let scenario = "players Ann Bob; own Ann 3 5 15 25; own Bob 1 35; play; roll 4 6; end; roll 4 6";
    let mut game = game_against(Level::Hard, scenario);
    let session = &mut Session::new(&mut game, Options::default());
    let Action::Offer(swap) = computer_answers(session) else { panic!("no offer") };
    assert_eq!(swap.deeds(), deeds(&[3, 35]));
    assert_eq!(ComputerPlayer::adviser(session.view(ANN)).answer(&swap, Idea::Theirs), Opinion::Accept);
}
