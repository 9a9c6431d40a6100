//! A trick for a game with a limit, which the richest player wins: on its last turn it asks the price of its deeds, and
//! takes whatever beats their printed value.
//!
//! In everything else it plays as `adviser`.

use game_night::games::monopoly::computer::ComputerPlayer;
use game_night::games::monopoly::rules::{Deal, Group, PlayerId, Position, Squares};
use game_night::games::monopoly::session::{Action, Answer, Question, QuestionKind};

use super::Match;

pub(super) fn answer(question: &Question, game: &Match) -> Answer {
    if question.kind == QuestionKind::EndTurn
        && game.position().is_last_round()
        && let Some(sale) = best_sale(game, question.seat)
    {
        return question.answer(Action::Offer(sale));
    }
    question.answer(ComputerPlayer::adviser(game.session().view(question.seat)).action(&question.kind))
}

/// Returns the sale of one deed, or of its deeds in one group, that adds most to its net worth.
fn best_sale(game: &Match, me: PlayerId) -> Option<Deal> {
    let position = game.position();
    let deeds = position.player(me).deeds;
    let bundles = deeds.iter().map(Squares::from).chain(Group::ALL.map(|group| group.squares() & deeds));
    let buyers = position.opponents(me).filter(|&buyer| game.session().offers_left(me, buyer) > 0);
    buyers
        .flat_map(|buyer| bundles.clone().map(move |bundle| Deal::between(me, buyer).with_deeds(bundle, Squares::NONE)))
        .filter_map(|sale| at_highest_price(game, &sale))
        .filter(|sale| profit(position, sale) > 0)
        .max_by_key(|sale| profit(position, sale))
}

/// Asks for all of the buyer's cash, and returns the sale at the price that the buyer then names.
fn at_highest_price(game: &Match, sale: &Deal) -> Option<Deal> {
    let position = game.position();
    let greedy = sale.with_price(*position.payable_prices(sale).start());
    if sale.deeds().is_empty() || position.check_deal(&greedy).is_err() {
        return None;
    }
    match game.reply_to(&greedy) {
        Action::Accept => Some(greedy),
        Action::Counter(counter) => Some(counter.reversed()),
        _ => None,
    }
}

fn profit(position: &Position, sale: &Deal) -> i32 {
    let deeds = sale.proposer.deeds;
    -sale.price() - (position.printed_value(deeds) + position.forced_sale_proceeds(deeds)).dollars()
}
