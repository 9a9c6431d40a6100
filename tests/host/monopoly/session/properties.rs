//! What must hold whatever any seat answers.

use std::collections::BTreeSet;

use game_night::games::monopoly::computer::{Level, Strategy, answer_question};
use game_night::games::monopoly::rules::{Deal, MAX_PLAYERS, Money, Plan, Position, Rules, Square};
use game_night::games::monopoly::session::game::Game;
use game_night::games::monopoly::session::{
    Action, Answer, Bid, Options, Question, QuestionKind, Session, SessionError,
};
use game_night::storage::records;
use proptest::prelude::*;
use xtask::harness::monkey::Monkey;
use xtask::harness::scripted::Disk;

use super::{act, answer_passively, passive_action, seats, square};
use crate::monopoly::properties::{any_rules, dealt_game};
use crate::monopoly::{SAVE, SHORTAGE, saved_game, scenario_game};

/// Returns any answer at all. It is often from the seat that is asked, and often nearly legal.
fn wild_answer(monkey: &mut Monkey, question: &Question, position: &Position) -> Answer {
    let all_seats = seats::<MAX_PLAYERS>();
    let seat = if monkey.below(2) == 0 { question.seat } else { monkey.pick(&all_seats) };
    let other = monkey.pick(&all_seats[..position.seats().count().min(MAX_PLAYERS - 1) + 1]);
    let street = square(monkey.below(Square::COUNT) as u8);
    let price = Money(monkey.pick(&[0, 1, 60, 200, 400, u32::MAX]));
    let count = monkey.pick(&[0, 1, 1, 2, 255]);

    let mut deal = Deal::between(monkey.pick(&[seat, seat, other]), other);
    deal.proposer.cash = price;
    deal.responder.deeds = position.owner(street).filter(|&owner| owner == other).map(|_| street).into_iter().collect();
    let mut plan = Plan::of(position, monkey.pick(&[seat, seat, other]));
    for street in street.group().iter().flat_map(|group| group.squares().iter()) {
        plan.set_buildings(street, plan.buildings(street).saturating_add(count));
    }
    let rare = if monkey.below(30) == 0 { Action::Resign } else { Action::ProposeEnding };
    let action = monkey.pick(&[
        Action::Roll,
        Action::PayFine,
        Action::UseJailCard,
        Action::DrawCard,
        Action::Buy,
        Action::PayDebt,
        Action::EndTurn,
        Action::RearrangeAndEndTurn(plan),
        Action::StartAuction,
        Action::Build { street, count },
        Action::Sell { street, count },
        Action::SellGroup(street),
        Action::Mortgage(street),
        Action::Unmortgage(street),
        Action::Rearrange(plan),
        Action::Offer(deal),
        Action::Offer(deal),
        Action::AskPrice(deal),
        Action::SetForSale { deeds: street.into(), is_for_sale: count == 1 },
        Action::WantOffers(count > 0),
        Action::ForgiveDebt,
        Action::PlayOn,
        Action::Accept,
        Action::Accept,
        Action::RefuseAndAskForQuiet,
        Action::Counter(deal),
        Action::Bid(price),
        Action::NameWinner(Bid { bidder: other, price }),
        Action::NameWinner(Bid { bidder: seat, price }),
        Action::BidInTurn,
        Action::CallOffAuction,
        Action::WantBuildings(count),
        Action::PlaceBuilding(street),
        rare,
    ]);
    Answer { seat, action }
}

/// Returns the deal that an answer accepts, if it is the responder's answer to an open offer.
fn accepted_deal(question: &Question, answer: &Answer) -> Option<Deal> {
    let QuestionKind::Offer { deal, .. } = question.kind else { return None };
    let accepts = answer.action == Action::Accept || answer.action == Action::Counter(deal.reversed());
    (accepts && answer.seat == deal.responder.player).then_some(deal)
}

/// Checks one answer that the session took. `proposed` is the latest deal that its own proposer put forward.
fn check_accepted(before: &Game, question: &Question, answer: &Answer, proposed: Option<Deal>, after: &Game) {
    assert_eq!(after.check(), Ok(()));
    let deal = accepted_deal(question, answer);
    assert!(deal.is_none() || deal == proposed, "{deal:?} was never offered");
    // Apart from a deal, a deed goes from one player to another only in a bankruptcy.
    for square in Square::all() {
        if let (Some(old), Some(new)) = (before.position().owner(square), after.position().owner(square))
            && old != new
        {
            let is_bankruptcy = answer == &Answer { seat: old, action: Action::GoBankrupt };
            assert!(
                is_bankruptcy || deal.is_some_and(|deal| deal.deeds().contains(square)),
                "{answer:?} took {square}"
            );
        }
    }
    // A bid stands until it is beaten, or the lot is sold for at least that much.
    if let Some(Bid { bidder, price }) = before.auction().and_then(|auction| auction.highest) {
        let has_paid =
            |player, least| before.position().player(player).cash >= after.position().player(player).cash + least;
        let still_stands = after.auction().and_then(|auction| auction.highest).is_some_and(|bid| bid.price >= price);
        assert!(still_stands || has_paid(bidder, price) || has_paid(answer.seat, price), "{answer:?} undid a bid");
    }
}

/// Checks that a saved game comes back at the same question of its auction.
fn check_resumes(game: &Game, question: Option<&Question>) {
    let disk = &mut Disk::default();
    records::store(disk, SAVE, 1, game).unwrap();
    let mut loaded = saved_game(disk, SAVE);
    assert_eq!(Session::new(&mut loaded, Options::default()).question(), question);
}

/// Plays with a mix of wild, passive and computer answers. Returns the kinds of question that came up.
fn play_wildly(monkey: &mut Monkey, mut game: Game) -> BTreeSet<String> {
    let mut options = Options { bids_aloud: monkey.below(2) == 0, ..Options::default() };
    for seat in game.position().seats() {
        match monkey.below(6) {
            0 => game.computers[seat.index()] = Some(monkey.pick(&Level::ALL)),
            1 => options.bots |= seat.into(),
            _ => {}
        }
    }
    let session = &mut Session::new(&mut game, options);
    let mut kinds_seen = BTreeSet::new();
    let mut proposed = None;
    let mut opened_with_question = false;
    for _ in 0..600 {
        let Some(&question) = session.question() else {
            let first = session.position().solvent_players().next().unwrap();
            let has_winner = session.position().winner().is_some();
            assert_eq!(act(session, first, Action::PlayOn).is_err(), has_winner);
            if has_winner {
                return kinds_seen;
            }
            continue;
        };
        kinds_seen.insert(format!("{:?}", question.kind).chars().take_while(char::is_ascii_alphabetic).collect());
        let before = session.game().clone();
        let event_count = session.log().total();
        let position = before.position();
        let (answer, must_be_taken) = match monkey.below(8) {
            0 => (question.answer(passive_action(&question, position)), true),
            1 | 2 => {
                let answer = answer_question(&question, session.view(question.seat), &Strategy::of(Level::Hard));
                (answer, true)
            }
            _ => (wild_answer(monkey, &question, position), false),
        };
        assert_survives_serialization(&question);
        assert_survives_serialization(&answer);

        if let Err(error) = session.answer(&answer) {
            assert!(!must_be_taken, "{answer:?} to {question:?} was refused: {error}");
            assert_eq!(session.game(), &before);
            assert_eq!(session.question(), Some(&question));
            assert_eq!(session.log().total(), event_count);
            continue;
        }
        // Accepting a question about the price only makes that price an offer. A computer may have the last word too.
        let is_still_open = session.question().is_some_and(|next| matches!(next.kind, QuestionKind::Offer { .. }));
        if let QuestionKind::Offer { is_counter: false, .. } = question.kind
            && (opened_with_question || is_still_open)
            && let Some(deal) = accepted_deal(&question, &answer)
        {
            assert_eq!(session.position(), before.position());
            proposed = Some(deal.reversed());
            continue;
        }
        check_accepted(&before, &question, &answer, proposed, session.game());
        if let Action::Offer(_) | Action::AskPrice(_) = answer.action {
            opened_with_question = matches!(answer.action, Action::AskPrice(_));
        }
        if let Action::Offer(deal) | Action::Counter(deal) = answer.action {
            assert_eq!(deal.proposer.player, answer.seat);
            proposed = Some(deal);
        }
        if session.game().auction().is_some() {
            assert_eq!(session.undo(), Err(SessionError::Interrupted));
            check_resumes(session.game(), session.question());
        } else if monkey.below(20) == 0 && session.undo().is_ok() {
            assert_eq!(session.game().check(), Ok(()));
        }
    }
    assert_turn_can_end(session);
    kinds_seen
}

/// Whatever has gone before, passive answers soon lead to another player's turn.
fn assert_turn_can_end(session: &mut Session) {
    // Enough for every player to pass on every deed.
    const MAX_ANSWERS: usize = 400;
    let turn = session.position().turn();
    for _ in 0..MAX_ANSWERS {
        if session.question().is_none() || session.position().turn() != turn {
            return;
        }
        answer_passively(session);
    }
    panic!("the game is stuck at {:?}", session.question());
}

fn assert_survives_serialization<T>(value: &T)
where
    T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
{
    let mut buffer = [0; 128];
    let bytes = postcard::to_slice(value, &mut buffer).unwrap();
    assert_eq!(&postcard::from_bytes::<T>(bytes).unwrap(), value);
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn no_answer_from_any_seat_breaks_a_promise(seed: u64, rules in any_rules(), players in 2..=MAX_PLAYERS) {
        let monkey = &mut Monkey::new(seed);
        let game = dealt_game(monkey, rules, players);
        play_wildly(monkey, game);
    }
}

#[test]
fn wild_games_meet_every_kind_of_question() {
    const KINDS_OF_QUESTION: usize = 17;
    let mut kinds = BTreeSet::new();
    for seed in 0..60 {
        let monkey = &mut Monkey::new(seed);
        let game = if seed % 2 == 0 { scenario_game(SHORTAGE) } else { dealt_game(monkey, Rules::OFFICIAL, 3) };
        kinds.extend(play_wildly(monkey, game));
    }
    assert_eq!(kinds.len(), KINDS_OF_QUESTION, "{kinds:?}");
}
