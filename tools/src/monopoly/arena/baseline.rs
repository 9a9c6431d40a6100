//! Three fixed players, modeled on public programs. The computer players are
//! measured against them, so nobody tunes them. docs/computer-players.md lists their policies.
//!
//! Sums are signed dollars here, since what a purchase would leave can be negative.

mod building;
mod trading;

use game_night::games::monopoly::rules::{
    Building, Debt, Group, HOTEL, Money, Plan, PlayerId, Position, Rules, Square, Squares, TaxChoice,
};
use game_night::games::monopoly::session::{Action, Answer, Lot, Question, QuestionKind, Session};

use Baseline::{Eager, Haggler, Steady};

/// The cash that `steady` and `haggler` keep for most purposes.
const USUAL_RESERVE: i32 = 200;
/// The cash that `eager` keeps when it buys or bids.
const EAGER_RESERVE: i32 = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Baseline {
    Steady,
    Haggler,
    Eager,
}

impl Baseline {
    pub(super) fn answer(self, question: &Question, session: &Session) -> Answer {
        let player = BaselinePlayer { baseline: self, position: session.position(), me: question.seat };
        question.answer(match question.kind {
            QuestionKind::OpeningRoll | QuestionKind::UtilityRoll => Action::Roll,
            QuestionKind::Roll => player.roll_or_leave_jail(),
            QuestionKind::DrawCard => Action::DrawCard,
            QuestionKind::Purchase(square) if player.buys(square) => Action::Buy,
            QuestionKind::Purchase(_) => Action::Decline,
            QuestionKind::Tax => Action::PayTax(player.cheaper_tax()),
            QuestionKind::Debt(debt) => player.meet_debt(debt),
            QuestionKind::EndTurn => match player.next_offer(session) {
                Some(deal) => Action::Offer(deal),
                None => player.plan().map_or(Action::EndTurn, Action::RearrangeAndEndTurn),
            },
            QuestionKind::StartAuction(_) => Action::StartAuction,
            QuestionKind::Bid { auction, min_bid, .. } => {
                player.bid(auction.lot, min_bid).map_or(Action::Pass, Action::Bid)
            }
            QuestionKind::Shortage(building) => {
                Action::WantBuildings(player.plan().map_or(0, |plan| plan.buildings_needed(player.position, building)))
            }
            QuestionKind::PlaceBuilding { building, .. } => Action::PlaceBuilding(
                player.site_for(building).expect("it bids only for a building that it has a site for"),
            ),
            QuestionKind::Offer { deal, .. } if player.accepts(&deal) => Action::Accept,
            QuestionKind::Offer { .. } | QuestionKind::ConfirmBid { .. } => Action::Refuse,
            QuestionKind::AuctionResult(_) => Action::BidInTurn,
            QuestionKind::BuildOutOfTurn => Action::Pass,
            QuestionKind::AgreeToEnd => Action::Accept,
        })
    }
}

/// One baseline's view of a position.
struct BaselinePlayer<'a> {
    baseline: Baseline,
    position: &'a Position,
    me: PlayerId,
}

fn dollars(sum: Money) -> i32 {
    sum.0 as i32
}

fn price(square: Square) -> i32 {
    dollars(square.price())
}

/// Returns each street that would complete a color group for the owner of these deeds.
fn completing_streets(deeds: Squares) -> Squares {
    let mut streets = Squares::NONE;
    for group in Group::STREETS {
        let missing = group.squares() - deeds;
        // This is faster than counting the set, which matters because it runs on every turn.
        let mut rest = missing.iter();
        if rest.next().is_some() && rest.next().is_none() {
            streets |= missing;
        }
    }
    streets
}

impl BaselinePlayer<'_> {
    fn deeds(&self) -> Squares {
        self.position.player(self.me).deeds
    }

    fn cash(&self) -> i32 {
        dollars(self.position.player(self.me).cash)
    }

    fn would_complete_group(&self, square: Square) -> bool {
        completing_streets(self.deeds()).contains(square)
    }

    fn roll_or_leave_jail(&self) -> Action {
        let Some(failed_rolls) = self.position.player(self.me).jailed else { return Action::Roll };
        let has_card = self.position.jail_cards(self.me) > 0;
        match self.baseline {
            Steady if has_card => Action::UseJailCard,
            Haggler if self.cash() >= USUAL_RESERVE && has_card => Action::UseJailCard,
            Haggler if self.cash() >= USUAL_RESERVE => Action::PayFine,
            Eager if has_card && failed_rolls + 1 == Rules::ROLL_LIMIT => Action::UseJailCard,
            _ => Action::Roll,
        }
    }

    fn buys(&self, square: Square) -> bool {
        let left = self.cash() - price(square);
        match self.baseline {
            Steady => left >= USUAL_RESERVE,
            Haggler => left >= USUAL_RESERVE || (left >= 0 && self.would_complete_group(square)),
            Eager => left > EAGER_RESERVE,
        }
    }

    fn cheaper_tax(&self) -> TaxChoice {
        let tenth = self.position.worth(self.me).gross().tenth();
        if tenth < Rules::FLAT_INCOME_TAX { TaxChoice::TenPercent } else { TaxChoice::Flat }
    }

    fn meet_debt(&self, debt: Debt) -> Action {
        if self.cash() >= dollars(debt.amount) {
            return Action::PayDebt;
        }
        let raise_cash = match self.baseline {
            Steady => self.sell_building().or_else(|| self.mortgage_cheapest()),
            Haggler | Eager => self.mortgage_cheapest().or_else(|| self.sell_building()),
        };
        raise_cash.unwrap_or(Action::GoBankrupt)
    }

    fn sell_building(&self) -> Option<Action> {
        let group = (self.deeds() & self.position.built()).first()?.group()?;
        let street = Plan::of(self.position, self.me).most_built(group.squares())?;
        let cannot_break_up_hotel = self.position.buildings(street) == HOTEL
            && self.position.bank_stock(Building::House).is_some_and(|houses| houses < HOTEL - 1);
        Some(if cannot_break_up_hotel { Action::SellGroup(street) } else { Action::Sell { street, count: 1 } })
    }

    /// Mortgages the cheapest deed whose group has no buildings.
    fn mortgage_cheapest(&self) -> Option<Action> {
        let built = self.position.built();
        let is_bare = |square: &Square| square.group().is_some_and(|group| (group.squares() & built).is_empty());
        let unmortgaged = self.deeds() - self.position.mortgaged();
        unmortgaged.iter().filter(is_bare).min_by_key(|&square| price(square)).map(Action::Mortgage)
    }

    /// For a deed it raises by the least allowed, up to its limit. For a building it bids the cost and no more.
    fn bid(&self, lot: Lot, min_bid: Money) -> Option<Money> {
        match lot {
            Lot::Deed(square) => (dollars(min_bid) <= self.bid_limit(square)).then_some(min_bid),
            Lot::Building(building) => self.site_for(building).map(Square::house_cost).filter(|&cost| cost >= min_bid),
        }
    }

    fn bid_limit(&self, square: Square) -> i32 {
        let price = price(square);
        let cash = self.cash();
        match self.baseline {
            Steady => price.min(cash - USUAL_RESERVE),
            Haggler if self.would_complete_group(square) => cash.min(price + (cash - price).max(0) / 2),
            Haggler => cash.min(price),
            Eager => (price * 3 / 2).min(cash - EAGER_RESERVE),
        }
    }
}
