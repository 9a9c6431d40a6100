//! Hints: what a good player would do in a person's place, and why.

use core::fmt::{self, Formatter};

use crate::games::monopoly::computer::{ComputerPlayer, Intent};
use crate::games::monopoly::rules::{
    Deal, Decision, HouseRule, Money, Move, Plan, PlayerId, Position, Rules, Side, Square, TaxChoice,
};
use crate::games::monopoly::screens::board::deeds::{self, group_name};
use crate::games::monopoly::screens::board::sentences::{with_single_periods, write_sentence};
use crate::games::monopoly::screens::trade::summary::contents;
use crate::games::monopoly::session::Session;
use crate::games::monopoly::session::game::Game;
use crate::ui::Console;

#[inline(never)] // Keeps its plans and deals off the stack under other screens.
pub(super) fn show(console: &mut Console, session: &Session, player: PlayerId) {
    let position = session.position();
    let adviser = ComputerPlayer::adviser(session.view(player));
    let intent = adviser.intent();
    let decision = position.decision();
    let deed_value = match decision {
        Decision::Purchase { square, .. } => adviser.value_of(square),
        _ => Money::ZERO,
    };
    let is_safer_in_jail = adviser.is_safer_in_jail();
    let advice = fmt::from_fn(|f| match (&intent, decision) {
        (Intent::Roll, Decision::Roll { .. }) if position.player(player).is_in_jail() => {
            let reason =
                if is_safer_in_jail { text!("In jail you pay no rent.") } else { text!("You cannot pay the fine.") };
            write_text!(f, "try for doubles. {reason}")
        }
        (Intent::Roll, _) => write_text!(f, "roll. You can build and trade after your move."),
        (Intent::Make(chosen), Decision::Purchase { square, .. }) => {
            describe_purchase(f, position, player, square, chosen, deed_value)
        }
        (Intent::Make(chosen), _) => describe_move(f, position, player, chosen),
        (Intent::Offer(deal), _) => describe_offer(f, session.game(), deal),
        (Intent::Finish(plan), _) => describe_plan(f, position, plan),
    });
    // Translators: the advice is one of the texts that start with a small letter, such as "pay. You have enough now."
    console.announce(with_single_periods(&text!("Hint: {advice}")));
}

/// `value` is the most that the adviser would pay.
fn describe_purchase(
    f: &mut Formatter,
    position: &Position,
    player: PlayerId,
    square: Square,
    chosen: &Move,
    value: Money,
) -> fmt::Result {
    match chosen {
        Move::Buy => write_text!(f, "buy it. You could pay up to {value} for it."),
        Move::Rearrange(plan) => {
            write_text!(f, "mortgage {} to buy it.", deeds::names(plan.mortgaged - position.mortgaged()))
        }
        _ if square.price() <= value && square.price() > position.player(player).cash => {
            write_text!(f, "say no. You do not have the cash for it.")
        }
        _ if square.price() <= value => write_text!(f, "auction it. You may get it for less."),
        _ => write_text!(f, "say no. You can spare only {value} for it."),
    }
}

fn describe_move(f: &mut Formatter, position: &Position, player: PlayerId, chosen: &Move) -> fmt::Result {
    let ten_percent = position.worth(player).gross().tenth();
    match chosen {
        Move::PayFine | Move::UseJailCard if position.rules().has(HouseRule::NoRentInJail) => {
            write_text!(f, "get out now. In jail you collect no rent.")
        }
        Move::PayFine | Move::UseJailCard => write_text!(f, "get out now. It is still safe to move around."),
        Move::Tax(TaxChoice::Flat) => {
            write_text!(f, "pay {}. The 10% tax would be {ten_percent}.", Rules::FLAT_INCOME_TAX)
        }
        Move::Tax(TaxChoice::TenPercent) => write_text!(f, "pay 10%. That is only {ten_percent}."),
        Move::Pay => write_text!(f, "pay. You have enough now."),
        Move::Rearrange(_) => write_text!(f, "press F5, for the way to pay that loses the least rent."),
        _ => write_text!(f, "only a deal can save you. All that you own is not enough."),
    }
}

fn describe_offer(f: &mut Formatter, game: &Game, deal: &Deal) -> fmt::Result {
    let position = game.position();
    let partner = game.name(deal.responder.player);
    let [gives, gets] = deal.offers().map(contents);
    write_sentence(f, &text!("offer {partner} {gives} for {gets}."))?;
    match position.groups_completed(deal, Side::Proposer).next() {
        Some(group) => write_text!(f, "It completes {}.", group_name(group)),
        None if position.hopeless_debt().is_some() => write_text!(f, "Then you can pay your debt."),
        None => write_text!(f, "It raises your chance to win."),
    }
}

fn describe_plan(f: &mut Formatter, position: &Position, plan: &Plan) -> fmt::Result {
    let to_mortgage = plan.mortgaged - position.mortgaged();
    let to_unmortgage = position.mortgaged() - plan.mortgaged;
    if *plan == Plan::of(position, plan.owner) {
        write_text!(f, "end your turn, and keep your cash for now.")
    } else if let Some(group) = plan.building_sites(position).first().and_then(|street| street.group()) {
        write_text!(f, "build on {} (F5). Houses raise the rent a lot.", group_name(group))
    } else if !to_mortgage.is_empty() {
        write_text!(f, "mortgage {} (F5), for cash to bid with at auctions.", deeds::names(to_mortgage))
    } else {
        write_text!(f, "lift the mortgage on {}. You have cash to spare.", deeds::names(to_unmortgage))
    }
}
