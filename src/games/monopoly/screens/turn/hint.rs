//! Hints: what the hard computer would do in a person's place, and why.

use core::fmt::{self, Formatter};

use crate::games::monopoly::computer::{ComputerPlayer, Intent, Level};
use crate::games::monopoly::rules::{Deal, Decision, Money, Move, Plan, PlayerId, Position, Rules, Side, TaxChoice};
use crate::games::monopoly::screens::board::deeds::{self, group_name};
use crate::games::monopoly::screens::trade::summary::contents;
use crate::games::monopoly::session::game::Game;
use crate::ui::Ui;

#[inline(never)] // Keeps its plans and deals off the stack under other screens.
pub(super) fn show(ui: &mut Ui, game: &Game, player: PlayerId) {
    let position = game.position();
    let adviser = ComputerPlayer { weights: Level::Hard.weights(), position, me: player };
    let intent = adviser.intent();
    let deed_value = match position.decision() {
        Decision::Purchase { square, .. } => adviser.value_of(square),
        _ => Money::ZERO,
    };
    let reserve = adviser.reserve();
    let advice = fmt::from_fn(|f| match &intent {
        Intent::Roll if position.player(player).is_in_jail() => {
            write_text!(f, "try for doubles. Jail is cheaper than the board just now.")
        }
        Intent::Roll => write_text!(f, "roll. Business can wait until you have moved."),
        Intent::Make(chosen) => describe_move(f, position, player, chosen, deed_value),
        Intent::Offer(deal) => describe_offer(f, game, deal),
        Intent::Finish(plan) => describe_plan(f, position, plan, reserve),
    });
    ui.announce(text!("Hint: {advice}"));
}

fn describe_move(
    f: &mut Formatter,
    position: &Position,
    player: PlayerId,
    chosen: &Move,
    deed_value: Money,
) -> fmt::Result {
    let tax = Rules::FLAT_INCOME_TAX;
    let spendable = deed_value.min(position.player(player).cash);
    match (chosen, position.decision()) {
        (Move::PayFine | Move::UseJailCard, _) => write_text!(f, "get out now. There is more to buy than to fear."),
        (Move::Buy, _) => write_text!(f, "buy it. To you it is worth about {deed_value}."),
        (Move::Decline, Decision::Purchase { square, .. }) if square.price() <= spendable => {
            write_text!(f, "auction it. The others are short of cash.")
        }
        (Move::Decline, _) => write_text!(f, "let it go. Just now you can spare about {deed_value} for it."),
        (Move::Tax(TaxChoice::Flat), _) => write_text!(f, "pay {tax}. You are worth {} or more.", tax * 10),
        (Move::Tax(TaxChoice::TenPercent), _) => write_text!(f, "pay 10%. You are worth under {}.", tax * 10),
        (Move::Pay, _) => write_text!(f, "pay. You have enough now."),
        (Move::Rearrange(_), Decision::Debt(_)) => {
            write_text!(f, "press F5, for the way to pay that gives up least rent.")
        }
        (Move::Rearrange(plan), decision) => {
            let purpose = match decision {
                Decision::Purchase { .. } => text!("to buy this, which is worth more"),
                _ => text!("for cash to trade with"),
            };
            write_text!(f, "mortgage {}, {purpose}.", deeds::names(plan.mortgaged - position.mortgaged()))
        }
        _ => write_text!(f, "only a deal can save you. Everything you own falls short."),
    }
}

fn describe_offer(f: &mut Formatter, game: &Game, deal: &Deal) -> fmt::Result {
    let partner = game.name(deal.responder.player);
    write_text!(f, "offer {partner} {} for {}. ", contents(&deal.proposer), contents(&deal.responder))?;
    match game.position().groups_completed(deal, Side::Proposer).next() {
        Some(group) => write_text!(f, "It completes {}.", group_name(group)),
        None => write_text!(f, "You gain by it."),
    }
}

/// `reserve` is the dollars that the adviser would keep for rent.
fn describe_plan(f: &mut Formatter, position: &Position, plan: &Plan, reserve: i32) -> fmt::Result {
    let reserve = Money(reserve.max(0).unsigned_abs());
    let to_mortgage = plan.mortgaged - position.mortgaged();
    let to_unmortgage = position.mortgaged() - plan.mortgaged;
    if *plan == Plan::of(position, plan.owner) {
        write_text!(f, "end your turn. Nothing is worth spending on, with {reserve} kept for rent.")
    } else if let Some(group) = plan.building_sites(position).first().and_then(|street| street.group()) {
        write_text!(f, "build on {} (F5). It pays best, and {reserve} at hand covers the risk.", group_name(group))
    } else if !to_mortgage.is_empty() {
        write_text!(f, "mortgage {} (F5), for cash to bid with at auctions.", deeds::names(to_mortgage))
    } else {
        write_text!(f, "lift the mortgage on {}. You have cash to spare.", deeds::names(to_unmortgage))
    }
}
