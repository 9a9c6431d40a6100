//! Turns the session's questions into a bot's JSON, and its replies into actions.

use anyhow::{Context, Result, bail};
use game_night::games::monopoly::rules::{Deal, Money, Offer, PlayerId, Position, Square, TaxChoice};
use game_night::games::monopoly::session::{Action, Lot, Question, QuestionKind, Session};
use serde::Deserialize;
use serde_json::{Value, json};

/// Returns a question as a bot sees it, or `None` for one that bots are not asked.
pub(super) fn message(question: &Question, session: &Session) -> Option<Value> {
    let position = session.position();
    let me = question.seat;
    let offers_left = || -> Vec<u8> {
        let left = |other| if other != me && position.is_playing(other) { session.offers_left(me, other) } else { 0 };
        position.seats().map(left).collect()
    };
    let mut message = match question.kind {
        QuestionKind::Roll if position.player(me).is_in_jail() => json!({ "question": "jail" }),
        QuestionKind::Purchase(square) => json!({ "question": "buy", "square": square.index() }),
        QuestionKind::Bid { auction, min_bid, .. } if let Lot::Deed(square) = auction.lot => {
            let high_bid = auction.highest.map_or(0, |bid| bid.price.0);
            json!({ "question": "bid", "square": square.index(), "high_bid": high_bid, "min_bid": min_bid.0 })
        }
        QuestionKind::Tax => json!({ "question": "tax" }),
        QuestionKind::EndTurn => json!({ "question": "business", "offers_left": offers_left() }),
        QuestionKind::Debt(debt) => {
            let creditor = debt.creditor.player().map(PlayerId::index);
            json!({ "question": "debt", "amount": debt.amount.0, "creditor": creditor, "offers_left": offers_left() })
        }
        QuestionKind::Offer { deal, is_counter, .. } => json!({
            "question": "offer",
            "from": deal.proposer.player.index(),
            "deal": { "give": side(&deal.responder), "get": side(&deal.proposer) },
            "counter": is_counter,
        }),
        _ => return None,
    };
    message["me"] = me.index().into();
    message["position"] = describe(position);
    Some(message)
}

fn side(offer: &Offer) -> Value {
    let deeds: Vec<usize> = offer.deeds.iter().map(Square::index).collect();
    json!({ "deeds": deeds, "cash": offer.cash.0, "cards": offer.jail_cards })
}

fn describe(position: &Position) -> Value {
    let player = |seat| {
        let player = position.player(seat);
        json!({
            "cash": player.cash.0,
            "at": player.square.index(),
            "jailed": player.is_in_jail(),
            "jail_cards": position.jail_cards(seat),
            "out": player.bankrupt,
        })
    };
    let square = |square| {
        let holding = position.holding(square);
        json!({ "owner": holding.owner.map(PlayerId::index), "buildings": holding.buildings, "mortgaged": holding.mortgaged })
    };
    let players: Vec<Value> = position.seats().map(player).collect();
    let squares: Vec<Value> = Square::all().map(square).collect();
    json!({ "round": position.round(), "players": players, "squares": squares })
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub(super) enum Reply {
    Default,
    Roll,
    Fine,
    Card,
    Buy,
    Decline,
    Bid {
        amount: Money,
    },
    Pass,
    Flat,
    Percent,
    Build {
        square: Square,
    },
    Sell {
        square: Square,
    },
    Mortgage {
        square: Square,
    },
    Unmortgage {
        square: Square,
    },
    Offer {
        /// A counter-offer may leave it out.
        to: Option<PlayerId>,
        #[serde(default)]
        give: Goods,
        #[serde(default)]
        get: Goods,
    },
    End,
    Pay,
    Bankrupt,
    Accept,
    Refuse,
}

/// One side of a deal. A misspelled field is refused, as it would otherwise change the deal unnoticed.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Goods {
    deeds: Vec<Square>,
    cash: Money,
    cards: u8,
}

impl Goods {
    fn given_by(self, player: PlayerId) -> Offer {
        Offer { player, cash: self.cash, deeds: self.deeds.into_iter().collect(), jail_cards: self.cards }
    }
}

impl Reply {
    pub(super) fn parse(reply: &Value) -> Result<Self> {
        Ok(Self::deserialize(reply)?)
    }

    /// Returns the action that it stands for, or `None` if the default player is to answer.
    pub(super) fn action(self, question: &Question) -> Result<Option<Action>> {
        use QuestionKind::{Debt, EndTurn};
        Ok(Some(match (self, question.kind) {
            (Self::Default, _) => return Ok(None),
            (Self::Roll, _) => Action::Roll,
            (Self::Fine, _) => Action::PayFine,
            (Self::Card, _) => Action::UseJailCard,
            (Self::Buy, _) => Action::Buy,
            (Self::Decline, _) => Action::Decline,
            (Self::Bid { amount }, _) => Action::Bid(amount),
            (Self::Pass, _) => Action::Pass,
            (Self::Flat, _) => Action::PayTax(TaxChoice::Flat),
            (Self::Percent, _) => Action::PayTax(TaxChoice::TenPercent),
            (Self::End, _) => Action::EndTurn,
            (Self::Pay, _) => Action::PayDebt,
            (Self::Bankrupt, _) => Action::GoBankrupt,
            (Self::Accept, _) => Action::Accept,
            (Self::Refuse, _) => Action::Refuse,
            (Self::Build { square }, EndTurn) => Action::Build { street: square, count: 1 },
            (Self::Unmortgage { square }, EndTurn) => Action::Unmortgage(square),
            (Self::Sell { square }, EndTurn | Debt(_)) => Action::Sell { street: square, count: 1 },
            (Self::Mortgage { square }, EndTurn | Debt(_)) => Action::Mortgage(square),
            (Self::Offer { to, give, get }, EndTurn | Debt(_)) => {
                let responder = to.context("an offer needs `to`")?;
                Action::Offer(Deal { proposer: give.given_by(question.seat), responder: get.given_by(responder) })
            }
            (Self::Offer { to, give, get }, QuestionKind::Offer { deal, .. }) => {
                let responder = to.unwrap_or(deal.proposer.player);
                Action::Counter(Deal { proposer: give.given_by(question.seat), responder: get.given_by(responder) })
            }
            _ => bail!("That does not answer the question."),
        }))
    }
}
