//! The session: who may answer what.

mod properties;

use game_night::games::monopoly::rules::{
    Deal, IllegalMove, Money, Move, Plan, PlayerId, Position, Rules, Seats, Square, TaxChoice,
};
use game_night::games::monopoly::session::{
    Action, Answer, Bid, MAX_OFFERS_PER_TURN, MAX_UNDOS, Options, QUIET_ROUNDS, Question, QuestionKind, Session,
    SessionError,
};
use xtask::harness::monkey::Monkey;

use super::properties::dealt_game;
use super::scenario_game;

/// The first few seats.
fn seats<const N: usize>() -> [PlayerId; N] {
    std::array::from_fn(|index| PlayerId::try_from(index as u8).unwrap())
}

fn act(session: &mut Session, seat: PlayerId, action: Action) -> Result<(), SessionError> {
    session.answer(&Answer { seat, action })
}

fn square(index: u8) -> Square {
    Square::new(index).unwrap()
}

/// Returns an action that the session must accept, and that brings the game nearer to its next turn.
fn passive_action(question: &Question, position: &Position) -> Action {
    match question.kind {
        QuestionKind::OpeningRoll | QuestionKind::Roll | QuestionKind::UtilityRoll => Action::Roll,
        QuestionKind::DrawCard => Action::DrawCard,
        QuestionKind::Purchase(_) => Action::Decline,
        QuestionKind::Tax => Action::PayTax(TaxChoice::Flat),
        QuestionKind::Debt(debt) if position.player(debt.debtor).cash >= debt.amount => Action::PayDebt,
        QuestionKind::Debt(_) => Action::GoBankrupt,
        QuestionKind::EndTurn => Action::EndTurn,
        QuestionKind::StartAuction(_) => Action::StartAuction,
        QuestionKind::Bid { .. } | QuestionKind::AuctionResult(_) | QuestionKind::BuildOutOfTurn => Action::Pass,
        QuestionKind::ConfirmBid { .. } | QuestionKind::Offer { .. } | QuestionKind::AgreeToEnd => Action::Refuse,
        QuestionKind::Shortage(_) => Action::WantBuildings(0),
        QuestionKind::PlaceBuilding { sites, .. } => Action::PlaceBuilding(sites.first().unwrap()),
    }
}

fn answer_passively(session: &mut Session) {
    let question = *session.question().unwrap();
    session.answer(&question.answer(passive_action(&question, session.position()))).unwrap();
}

#[test]
fn a_seat_cannot_act_for_another() {
    let [ann, bob, cy] = seats();
    let mut game = scenario_game("players Ann Bob Cy; cash Ann 10; at Ann 36; own Ann 1; own Bob 39; play; roll 1 2");
    let session = &mut Session::new(&mut game, Options::default());
    assert_eq!(act(session, bob, Action::GoBankrupt), Err(SessionError::NotAsked));
    assert_eq!(act(session, bob, Action::Mortgage(square(1))), Err(IllegalMove::NotOwned(square(1)).into()));
    let anns_plan = Plan::of(session.position(), ann);
    assert_eq!(act(session, bob, Action::Rearrange(anns_plan)), Err(SessionError::NotYours));
    let gift = Deal::between(bob, ann).with_price(500);
    assert_eq!(act(session, ann, Action::Offer(gift)), Err(SessionError::NotYours));
    for not_the_creditor in [ann, cy] {
        assert_eq!(act(session, not_the_creditor, Action::ForgiveDebt), Err(SessionError::NotYours));
    }
    assert_eq!(act(session, bob, Action::ForgiveDebt), Ok(()));
}

#[test]
fn a_deal_is_made_only_when_the_responder_accepts_the_latest_offer() {
    let [ann, bob, cy] = seats();
    let mut game = scenario_game("players Ann Bob Cy; play");
    let session = &mut Session::new(&mut game, Options::default());
    act(session, ann, Action::Offer(Deal::between(ann, bob).with_price(-100))).unwrap();
    for seat in [ann, cy] {
        assert_eq!(act(session, seat, Action::Accept), Err(SessionError::NotAsked));
    }
    let with_someone_else = Deal::between(bob, cy).with_price(5);
    assert_eq!(act(session, bob, Action::Counter(with_someone_else)), Err(SessionError::NotYours));
    act(session, bob, Action::Counter(Deal::between(bob, ann).with_price(5))).unwrap();
    assert_eq!(act(session, bob, Action::Accept), Err(SessionError::NotAsked));
    act(session, ann, Action::Accept).unwrap();
    assert_eq!(session.position().player(ann).cash, Money(1505));
}

#[test]
fn the_winner_of_bidding_aloud_must_confirm_it() {
    let [ann, bob] = seats();
    let mut game = scenario_game("players Ann Bob; play; roll 1 2");
    let session = &mut Session::new(&mut game, Options { bids_aloud: true, ..Options::default() });
    act(session, ann, Action::Decline).unwrap();
    act(session, ann, Action::NameWinner(Bid { bidder: bob, price: Money(1500) })).unwrap();
    assert_eq!(act(session, ann, Action::Accept), Err(SessionError::NotAsked));
    act(session, bob, Action::Refuse).unwrap();
    assert_eq!(session.question(), Some(&Question { seat: ann, kind: QuestionKind::AuctionResult(square(3)) }));
    assert_eq!(session.position().owner(square(3)), None);
}

#[test]
fn programs_have_a_limit_on_offers_and_counter_offers() {
    let [ann, bob] = seats();
    let mut game = scenario_game("players Ann Bob; play; roll 4 6");
    let session = &mut Session::new(&mut game, Options { bots: Seats::from(ann).with(bob), ..Options::default() });
    let offer = Action::Offer(Deal::between(ann, bob).with_price(1));
    for _ in 0..MAX_OFFERS_PER_TURN {
        act(session, ann, offer).unwrap();
        act(session, bob, Action::Counter(Deal::between(bob, ann).with_price(-2))).unwrap();
        let second_counter = Action::Counter(Deal::between(ann, bob).with_price(1));
        assert_eq!(act(session, ann, second_counter), Err(SessionError::NotAnAnswer));
        act(session, ann, Action::Refuse).unwrap();
    }
    assert_eq!(act(session, ann, offer), Err(SessionError::TooManyOffers));
    act(session, ann, Action::EndTurn).unwrap();
    assert_eq!(session.offers_left(ann, bob), MAX_OFFERS_PER_TURN);
}

#[test]
fn a_person_who_asks_for_quiet_gets_no_offer_for_some_rounds() {
    let [ann, bob] = seats();
    let mut game = scenario_game("players Ann Bob; play");
    let session = &mut Session::new(&mut game, Options { bots: bob.into(), ..Options::default() });
    let offer = Action::Offer(Deal::between(bob, ann).with_price(1));
    act(session, bob, offer).unwrap();
    act(session, ann, Action::RefuseAndAskForQuiet).unwrap();
    while !matches!(session.question().unwrap().kind, QuestionKind::Offer { .. }) {
        answer_passively(session);
        if session.question().unwrap().kind == QuestionKind::EndTurn {
            act(session, bob, offer).unwrap();
        }
    }
    assert_eq!(session.position().round(), 1 + QUIET_ROUNDS);
}

#[test]
fn ending_needs_everyone_and_can_be_withdrawn() {
    let [ann, bob, cy] = seats();
    let mut game = scenario_game("players Ann Bob Cy; play");
    let session = &mut Session::new(&mut game, Options::default());
    let roll = Question { seat: ann, kind: QuestionKind::Roll };
    for (last_answer, then) in [(Action::Refuse, Some(&roll)), (Action::Accept, None)] {
        act(session, bob, Action::ProposeEnding).unwrap();
        act(session, ann, Action::Accept).unwrap();
        act(session, cy, last_answer).unwrap();
        assert_eq!(session.question(), then);
    }
    assert_eq!(act(session, ann, Action::Roll), Err(IllegalMove::GameOver.into()));
    act(session, cy, Action::PlayOn).unwrap();
    assert_eq!(session.question(), Some(&roll));
}

#[test]
fn time_runs_out_only_in_a_game_with_a_limit() {
    for (minutes, is_up) in [(0, false), (5, true)] {
        let mut rules = Rules::TURBO;
        rules.minutes = minutes;
        let mut game = dealt_game(&mut Monkey::new(1), rules, 2);
        let mut session = Session::new(&mut game, Options::default());
        session.set_time_left(1);
        assert!(!session.position().time_is_up());
        session.set_time_left(0);
        assert_eq!(session.position().time_is_up(), is_up);
    }
}

#[test]
fn undo_restores_each_earlier_game_up_to_its_limit() {
    let [ann] = seats();
    let mut game = scenario_game("players Ann Bob; own Ann 5; play");
    let session = &mut Session::new(&mut game, Options::default());
    let mut earlier = Vec::new();
    for action in [Action::Mortgage(square(5)), Action::Unmortgage(square(5))].repeat(MAX_UNDOS) {
        earlier.push((session.game().clone(), session.log().total()));
        act(session, ann, action).unwrap();
    }
    for (game, event_count) in earlier.iter().rev().take(MAX_UNDOS) {
        assert!(matches!(session.undo(), Ok(Move::Mortgage(_) | Move::Unmortgage(_))));
        assert_eq!((session.game(), session.log().total()), (game, *event_count));
    }
    assert_eq!(session.undo(), Err(SessionError::NothingToUndo));
}
