//! Each player's chance of winning, now and after a deal.
//!
//! The network gives each player a score, and the chances are in proportion to e to the power of those scores.
//! A deal changes the deeds and money of only two players, so the others' sums are kept from the position before it.

use heapless::Vec;

use super::dollars;
use super::estate::{Estate, Ownership};
use super::inputs::{self, FIRST_MONEY_INPUT, FIRST_RIVAL_INPUT, Prospects, Totals};
use super::network::{self, Network, Sums, WIDTH};
use crate::games::monopoly::rules::{Deal, MAX_PLAYERS, PlayerId, Position, Side, Square};

/// The chance of a certain win.
pub const WIN: i32 = 1 << 16;
/// What a jail card is worth, in dollars.
const JAIL_CARD_VALUE: i32 = 30;

/// Estimates the players' chances in one position.
pub struct Evaluator<'a, const W: usize = WIDTH> {
    network: &'a Network<W>,
    ownership: Ownership<'a>,
    /// The sums of the inputs about the game.
    game_sums: Sums<W>,
    /// The players who are still in the game.
    players: Vec<Standing<W>, MAX_PLAYERS>,
    opponents: i32,
    chances: [i32; MAX_PLAYERS],
}

/// A player's deeds, before any price is known.
struct Holdings<const W: usize> {
    player: PlayerId,
    estate: Estate,
    /// The sums of the inputs about the game and about deeds.
    sums: Sums<W>,
}

/// A player's deeds and money.
struct Standing<const W: usize> {
    player: PlayerId,
    prospects: Prospects,
    /// The sums of all the inputs but those about rivals.
    sums: Sums<W>,
}

/// A change to two players' deeds, at a price that is not fixed yet.
pub struct Appraisal<'a, const W: usize = WIDTH> {
    evaluator: &'a Evaluator<'a, W>,
    payer: Holdings<W>,
    payee: Holdings<W>,
    /// If so, the payee is only the player whose gain is reported.
    bank_is_paid: bool,
}

/// How much each side's chance of winning rises, in parts of [`WIN`].
#[derive(Clone, Copy, Debug)]
pub struct Gains {
    pub payer: i32,
    pub payee: i32,
}

impl Gains {
    /// Returns the gains of the same deal with its sides exchanged.
    pub(super) fn reversed(self) -> Self {
        Self { payer: self.payee, payee: self.payer }
    }
}

impl<const W: usize> Appraisal<'_, W> {
    /// Returns the gains at a price in dollars. The payee pays a negative price.
    pub fn gains(&self, price: i32) -> Gains {
        let evaluator = self.evaluator;
        let chances = evaluator.chances_with(&[
            evaluator.standing(&self.payer, -price),
            evaluator.standing(&self.payee, if self.bank_is_paid { 0 } else { price }),
        ]);
        let gain = |player: PlayerId| chances[player.index()] - evaluator.chance(player);
        Gains { payer: gain(self.payer.player), payee: gain(self.payee.player) }
    }
}

impl<'a, const W: usize> Evaluator<'a, W> {
    pub fn new(position: &'a Position, network: &'a Network<W>) -> Self {
        let mut evaluator = Self {
            network,
            ownership: Ownership::of(position),
            game_sums: [0; W],
            players: Vec::new(),
            opponents: position.solvent_players().count() as i32 - 1,
            chances: [0; MAX_PLAYERS],
        };
        network.add_all(&mut evaluator.game_sums, 0, &inputs::game_inputs(&evaluator.ownership));
        for player in position.solvent_players() {
            let standing = evaluator.standing(&evaluator.holdings(&evaluator.ownership, player), 0);
            evaluator.players.push(standing).ok().expect("there is room for every player");
        }
        evaluator.chances = evaluator.chances_with(&[]);
        evaluator
    }

    /// Returns a seat's chance of winning, in parts of [`WIN`].
    pub fn chance(&self, player: PlayerId) -> i32 {
        self.chances[player.index()]
    }

    /// Appraises a deal without its cash. The proposer is the payer.
    pub fn deal(&self, deal: &Deal) -> Appraisal<'_, W> {
        let position = self.ownership.position;
        let after = self.ownership.after_deal(deal);
        let holdings_of = |side: Side| {
            let gives = &deal[side];
            let gets = &deal[side.other()];
            let mut holdings = self.holdings(&after, gives.player);
            let cash = &mut holdings.estate.cash;
            if after.built != self.ownership.built {
                *cash += dollars(position.forced_sale_proceeds(gives.deeds));
            }
            *cash -= dollars(position.interest_on_receiving(gets.deeds));
            *cash += JAIL_CARD_VALUE * (i32::from(gets.jail_cards) - i32::from(gives.jail_cards));
            holdings
        };
        Appraisal {
            evaluator: self,
            payer: holdings_of(Side::Proposer),
            payee: holdings_of(Side::Responder),
            bank_is_paid: false,
        }
    }

    /// Appraises a purchase from the bank. The gain of `onlooker` is reported as the payee's.
    pub(super) fn purchase(&self, buyer: PlayerId, onlooker: PlayerId, square: Square) -> Appraisal<'_, W> {
        let after = self.ownership.after_purchase(buyer, square);
        Appraisal {
            evaluator: self,
            payer: self.holdings(&after, buyer),
            payee: self.holdings(&after, onlooker),
            bank_is_paid: true,
        }
    }

    fn holdings(&self, ownership: &Ownership, player: PlayerId) -> Holdings<W> {
        let mut holdings = Holdings { player, estate: Estate::new(ownership, player), sums: self.game_sums };
        let sums = &mut holdings.sums;
        inputs::deed_inputs(ownership, player, &holdings.estate, &mut |input, value| {
            self.network.add(sums, input, value)
        });
        holdings
    }

    fn standing(&self, holdings: &Holdings<W>, added_cash: i32) -> Standing<W> {
        let prospects = Prospects::new(&holdings.estate, added_cash);
        let mut standing = Standing { player: holdings.player, prospects, sums: holdings.sums };
        self.network.add_all(&mut standing.sums, FIRST_MONEY_INPUT, &prospects.money_inputs(self.opponents));
        standing
    }

    /// Returns each seat's chance of winning, with some of the players' standings replaced.
    fn chances_with(&self, changed: &[Standing<W>]) -> [i32; MAX_PLAYERS] {
        let standings =
            self.players.iter().map(|old| changed.iter().find(|new| new.player == old.player).unwrap_or(old));
        let mut totals = Totals::default();
        for standing in standings.clone() {
            totals.add(&standing.prospects);
        }

        let mut scores = [0; MAX_PLAYERS];
        let mut top_score = i32::MIN;
        for standing in standings {
            let mut sums = standing.sums;
            self.network.add_all(&mut sums, FIRST_RIVAL_INPUT, &totals.rival_inputs(&standing.prospects));
            let score = self.network.score(&sums);
            scores[standing.player.index()] = score;
            top_score = top_score.max(score);
        }

        let mut odds = [0; MAX_PLAYERS];
        for standing in &self.players {
            let seat = standing.player.index();
            odds[seat] = network::exp(scores[seat] - top_score);
        }
        chances_from(odds)
    }
}

/// Shares [`WIN`] out in proportion to odds that come from [`network::exp`].
pub(super) fn chances_from(odds: [u32; MAX_PLAYERS]) -> [i32; MAX_PLAYERS] {
    let total: u32 = odds.iter().sum();
    odds.map(|odds| (odds * WIN as u32 / total) as i32)
}
