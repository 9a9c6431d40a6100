//! A trick that any person can play: offer each lone deed for all of an opponent's cash, and take any good counter-offer.
//!
//! In everything else it plays as `veteran`.

use game_night::games::monopoly::rules::{Deal, Group, PlayerId, Position, Side, Squares};
use game_night::games::monopoly::session::{Action, Answer, MAX_OFFERS_PER_TURN, Question, QuestionKind, Session};

use super::veteran;

/// It sells for this percentage of the printed price, or more.
const MIN_PRICE: u32 = 130;

pub(super) fn answer(question: &Question, session: &Session) -> Answer {
    let position = session.position();
    let me = question.seat;
    match question.kind {
        QuestionKind::EndTurn
            if let Some(deal) = position.opponents(me).find_map(|buyer| next_sale(session, me, buyer)) =>
        {
            question.answer(Action::AskPrice(deal))
        }
        QuestionKind::Offer { deal, is_own_idea: true, .. }
            if sales(position, me, deal.proposer.player).contains(&deal.reversed().with_price(0)) =>
        {
            let printed: u32 = deal.responder.deeds.iter().map(|square| square.price().0).sum();
            question.answer(if deal.proposer.cash.0 * 100 >= printed * MIN_PRICE {
                Action::Accept
            } else {
                Action::Refuse
            })
        }
        _ => veteran::answer(question, session),
    }
}

/// Returns a sale of each deed that is its only one in a group, and completes nothing for the buyer.
fn sales(position: &Position, me: PlayerId, buyer: PlayerId) -> Vec<Deal> {
    let holdings = Group::ALL.into_iter().map(|group| group.squares() & position.player(me).deeds);
    holdings
        .filter(|deeds| deeds.len() == 1)
        .map(|deed| Deal::between(me, buyer).with_deeds(deed, Squares::NONE))
        .filter(|deal| position.groups_completed(deal, Side::Responder).next().is_none())
        .collect()
}

/// If it has more lone deeds than a turn has offers, it goes on with the others in the next round.
fn next_sale(session: &Session, me: PlayerId, buyer: PlayerId) -> Option<Deal> {
    let position = session.position();
    let per_turn = usize::from(MAX_OFFERS_PER_TURN);
    let made = per_turn - usize::from(session.offers_left(me, buyer));
    let sales = sales(position, me, buyer);
    if made >= per_turn.min(sales.len()) {
        return None;
    }
    let deal = sales[(position.round() as usize * per_turn + made) % sales.len()];
    position.check_deal(&deal).is_ok().then_some(deal)
}
