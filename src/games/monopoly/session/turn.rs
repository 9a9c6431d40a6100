//! The questions of an uninterrupted turn, and who may answer them with what.

use super::error::SessionError;
use super::game::Game;
use super::negotiation::Opening;
use super::questions::{Action, Answer, Question, QuestionKind};
use super::recorded_game::RecordedGame;
use crate::games::monopoly::rules::{Deal, Decision, HouseRule, IllegalMove, Move, Plan, Square};

/// What an answer asks the session to do. The seat is entitled to ask it, but the rules may still refuse.
pub(super) enum Request<'a> {
    Move(Move),
    Plan(Plan),
    EndTurn(Option<&'a Plan>),
    /// Turns down a deed, which is then auctioned.
    Decline(Square),
    Auction(Square),
    Negotiation(Opening, &'a Deal),
    Ending,
}

/// Returns the question for the rules' decision, or `None` if the game is won.
pub(super) fn question(game: &RecordedGame, decision: Decision) -> Option<Question> {
    let (seat, kind) = match decision {
        Decision::OpeningRoll { player } => (player, QuestionKind::OpeningRoll),
        Decision::Roll { player } => (player, QuestionKind::Roll),
        Decision::UtilityRoll { player } => (player, QuestionKind::UtilityRoll),
        Decision::Draw { player, .. } => (player, QuestionKind::DrawCard),
        Decision::Purchase { player, square } => (player, QuestionKind::Purchase(square)),
        Decision::Tax { player } => (player, QuestionKind::Tax),
        Decision::Debt(debt) => (debt.debtor, QuestionKind::Debt(debt)),
        Decision::EndTurn { player } => (player, QuestionKind::EndTurn),
        Decision::Auction { square } => {
            // A person is asked if there is one, which gives them a chance to save or undo first.
            let mut players = game.position().solvent_players();
            let seat = players.clone().find(|&seat| game.is_person(seat)).or_else(|| players.next())?;
            (seat, QuestionKind::StartAuction(square))
        }
        Decision::Over { .. } => return None,
    };
    Some(Question { seat, kind })
}

/// Checks that a seat is entitled to give an answer, and returns what the answer asks for.
pub(super) fn interpret<'a>(game: &Game, question: &Question, answer: &'a Answer) -> Result<Request<'a>, SessionError> {
    let position = game.position();
    let seat = answer.seat;
    let require_owner = |square| {
        if position.player(seat).deeds.contains(square) { Ok(square) } else { Err(IllegalMove::NotOwned(square)) }
    };
    let chosen = match &answer.action {
        &Action::Build { street, count } => {
            position.check_move(&Move::Build { street: require_owner(street)?, count })?;
            // It becomes a plan, because others may want the same houses.
            let mut plan = Plan::of(position, seat);
            plan.set_buildings(street, plan.buildings(street) + count);
            return Ok(Request::Plan(plan));
        }
        &Action::Sell { street, count } => Move::Sell { street: require_owner(street)?, count },
        &Action::SellGroup(street) => Move::SellGroup(require_owner(street)?),
        &Action::Mortgage(square) => Move::Mortgage(require_owner(square)?),
        &Action::Unmortgage(square) => Move::Unmortgage(require_owner(square)?),
        Action::Rearrange(plan) if plan.owner == seat => return Ok(Request::Plan(*plan)),
        Action::Offer(deal) if deal.proposer.player == seat => return Ok(Request::Negotiation(Opening::Offer, deal)),
        Action::AskPrice(deal) if deal.proposer.player == seat => {
            return Ok(Request::Negotiation(Opening::PriceQuestion, deal));
        }
        Action::ForgiveDebt if matches!(question.kind, QuestionKind::Debt(debt) if debt.creditor == seat.into()) => {
            Move::Forgive
        }
        Action::Rearrange(_) | Action::Offer(_) | Action::AskPrice(_) | Action::ForgiveDebt => {
            return Err(SessionError::NotYours);
        }
        Action::Resign => Move::Resign(seat),
        Action::ProposeEnding => return Ok(Request::Ending),
        _ if seat != question.seat => return Err(SessionError::NotAsked),
        _ => return interpret_step(game, question, &answer.action),
    };
    Ok(Request::Move(chosen))
}

/// Interprets an action that only the seat that is asked may take.
fn interpret_step<'a>(game: &Game, question: &Question, action: &'a Action) -> Result<Request<'a>, SessionError> {
    let has_auctions = !game.position().rules().has(HouseRule::NoAuctions);
    let chosen = match (&question.kind, action) {
        (QuestionKind::OpeningRoll | QuestionKind::Roll | QuestionKind::UtilityRoll, Action::Roll) => {
            Move::Roll(game.dice_and_decks().next_roll())
        }
        (QuestionKind::DrawCard, Action::DrawCard) => game.chance_move().ok_or(IllegalMove::NotNow)?,
        (QuestionKind::Roll, Action::PayFine) => Move::PayFine,
        (QuestionKind::Roll, Action::UseJailCard) => Move::UseJailCard,
        (QuestionKind::Purchase(_), Action::Buy) => Move::Buy,
        (&QuestionKind::Purchase(square), Action::Decline) if has_auctions => return Ok(Request::Decline(square)),
        (QuestionKind::Purchase(_), Action::Decline) => Move::Decline,
        (&QuestionKind::StartAuction(square), Action::StartAuction) => return Ok(Request::Auction(square)),
        (QuestionKind::Tax, &Action::PayTax(choice)) => Move::Tax(choice),
        (QuestionKind::Debt(_), Action::PayDebt) => Move::Pay,
        (QuestionKind::Debt(_), Action::GoBankrupt) => Move::GoBankrupt,
        (QuestionKind::EndTurn, Action::EndTurn) => return Ok(Request::EndTurn(None)),
        (QuestionKind::EndTurn, Action::RearrangeAndEndTurn(plan)) if plan.owner == question.seat => {
            return Ok(Request::EndTurn(Some(plan)));
        }
        _ => return Err(SessionError::NotAnAnswer),
    };
    Ok(Request::Move(chosen))
}
