//! One game between programs. A move that the rules refuse is a fault in a player, and panics.

use game_night::games::monopoly::computer::{Answer, ComputerPlayer, Intent, Level, Weights};
use game_night::games::monopoly::rules::{
    Building, Deal, Decision, Money, Move, Plan, PlayerId, Position, Rules, Seats, Square,
};
use game_night::games::monopoly::session::dice_and_decks::DiceAndDecks;
use game_night::games::monopoly::session::shortage::{self, Host};

use super::baseline::{Baseline, Yardstick};
use super::swindler;

const MAX_OFFERS: u8 = 3;

#[derive(Clone, Copy)]
pub enum Seat<'a> {
    Computer(&'a Weights),
    Baseline(Baseline),
    Swindler,
}

enum Player<'a> {
    ComputerPlayer(ComputerPlayer<'a>),
    Yardstick(Yardstick<'a>),
}

pub struct Match<'a> {
    pub position: Position,
    dice_and_decks: DiceAndDecks,
    seats: Vec<Seat<'a>>,
}

impl<'a> Match<'a> {
    pub fn new(rules: Rules, seats: Vec<Seat<'a>>, seed: u64) -> Self {
        let mut position = Position::new(rules, seats.len());
        let mut dice_and_decks = DiceAndDecks::new(&position, seed);
        dice_and_decks.begin(&mut position);
        Self { position, dice_and_decks, seats }
    }

    fn player(&self, me: PlayerId) -> Player<'_> {
        let position = &self.position;
        match self.seats[me.index()] {
            Seat::Computer(weights) => Player::ComputerPlayer(ComputerPlayer { weights, position, me }),
            Seat::Swindler => Player::ComputerPlayer(ComputerPlayer { weights: Level::Hard.weights(), position, me }),
            Seat::Baseline(baseline) => Player::Yardstick(Yardstick { baseline, position, me }),
        }
    }

    pub fn finish(&mut self) -> PlayerId {
        loop {
            if let Some(winner) = self.step() {
                return winner;
            }
        }
    }

    /// Takes one decision, or gives the winner.
    pub fn step(&mut self) -> Option<PlayerId> {
        let decision = self.position.decision();
        let me = match decision {
            Decision::Over { winner } => return Some(winner),
            Decision::Auction { square } => {
                self.auction_deed(square);
                return None;
            }
            _ => decision.player()?,
        };
        if self.swindle(decision) {
            return None;
        }
        if matches!((decision, self.seats[me.index()]), (Decision::EndTurn { .. }, Seat::Baseline(_))) {
            self.make_baseline_offers(me);
        }
        let intent = match self.player(me) {
            Player::ComputerPlayer(computer_player) => computer_player.intent(),
            Player::Yardstick(yardstick) => yardstick.intent(decision),
        };
        match intent {
            Intent::Roll => _ = self.make(self.dice_and_decks.next_move(decision)?),
            Intent::Make(chosen) => _ = self.make(chosen),
            Intent::Offer(deal) => _ = self.negotiate(deal) || self.make(Move::Refuse(deal)),
            Intent::Finish(plan) => {
                self.carry_out(&plan);
                let landlord = self.position.owner(self.position.player(me).square).filter(|&owner| owner != me);
                self.make(Move::EndTurn);
                landlord.into_iter().for_each(|landlord| self.build_out_of_turn(landlord));
            }
        }
        None
    }

    fn carry_out(&mut self, plan: &Plan) {
        if *plan != Plan::of(&self.position, plan.owner) {
            shortage::carry_out(self, plan);
        }
    }

    fn make_baseline_offers(&mut self, me: PlayerId) {
        for other in self.position.opponents(me).collect::<Seats>().iter() {
            if let Player::Yardstick(yardstick) = self.player(me)
                && let Some(deal) = yardstick.offer(other)
            {
                self.negotiate(deal);
            }
        }
    }

    pub fn answer(&self, deal: &Deal) -> Result<(), Option<Deal>> {
        match self.player(deal.responder.player) {
            Player::Yardstick(yardstick) => yardstick.accepts(deal).then_some(()).ok_or(None),
            Player::ComputerPlayer(computer_player) => match computer_player.answer(deal) {
                Answer::Accept => Ok(()),
                Answer::Counter(counter) => Err(Some(counter)),
                Answer::Refuse(_) => Err(None),
            },
        }
    }

    /// An offer may be countered once. Says whether a deal was made.
    fn negotiate(&mut self, offer: Deal) -> bool {
        assert_eq!(self.position.check_deal(&offer), Ok(()), "{offer:?}");
        let agreed = match self.answer(&offer) {
            Ok(()) => Some(offer),
            Err(counter) => counter.filter(|counter| self.answer(counter).is_ok()),
        };
        let Some(deal) = agreed else { return false };
        self.make(Move::Trade(deal));
        deal.offers().iter().for_each(|offer| self.build_out_of_turn(offer.player));
        true
    }

    /// After a deal or some rent. A baseline does its business only after its move.
    fn build_out_of_turn(&mut self, player: PlayerId) {
        if let Player::ComputerPlayer(computer_player) = self.player(player)
            && let Some(plan) = computer_player.plan_out_of_turn()
        {
            self.carry_out(&plan);
        }
    }

    /// A swindler tries everyone at the end of its turn, and anyone who is in debt. Says whether it made a deal.
    fn swindle(&mut self, decision: Decision) -> bool {
        let is_swindler = |player: &PlayerId| matches!(self.seats[player.index()], Seat::Swindler);
        let (me, victims) = match decision {
            Decision::EndTurn { player } if is_swindler(&player) => (player, self.position.opponents(player).collect()),
            Decision::Debt(debt) if let Some(me) = self.position.opponents(debt.debtor).find(is_swindler) => {
                (me, Seats::NONE.with(debt.debtor))
            }
            _ => return false,
        };
        let victims =
            Seats::iter(victims).filter(|&victim| self.position.offers_this_turn(victim) < MAX_OFFERS).collect();
        swindler::best_deal(self, me, victims).is_some_and(|deal| self.negotiate(deal))
    }

    /// The highest limit wins, for the second highest plus $1. A tie goes to the next in turn.
    fn highest<T>(&self, bid: impl Fn(PlayerId) -> Option<(T, Money)>) -> Option<(PlayerId, T, Money)> {
        let turn = self.position.turn();
        let bidders = self.position.opponents(turn).chain(self.position.is_playing(turn).then_some(turn));
        let mut bids: Vec<_> = bidders.filter_map(|bidder| Some((bidder, bid(bidder)?))).collect();
        bids.sort_by_key(|&(_, (_, limit))| std::cmp::Reverse(limit));
        let second = bids.get(1).map_or(Money::ZERO, |&(_, (_, limit))| limit);
        let (winner, (lot, limit)) = bids.into_iter().next().filter(|&(_, (_, limit))| limit > Money::ZERO)?;
        Some((winner, lot, limit.min(second + Money(1))))
    }

    fn auction_deed(&mut self, square: Square) {
        let limit = |bidder| match self.player(bidder) {
            Player::ComputerPlayer(computer_player) => Some(((), computer_player.bid_limit(square))),
            Player::Yardstick(yardstick) => Some(((), yardstick.bid_limit(square))),
        };
        self.make(self.highest(limit).map_or(Move::Unsold, |(buyer, (), price)| Move::Sold { buyer, price }));
    }
}

impl Host for Match<'_> {
    fn position(&self) -> &Position {
        &self.position
    }

    fn make(&mut self, chosen: Move) -> bool {
        if let Err(error) = self.position.apply(&chosen, &mut |_| {}) {
            panic!("{chosen:?} was refused: {error}\n{:?}", self.position);
        }
        self.dice_and_decks.follow(&chosen, &self.position);
        true
    }

    fn wants(&mut self, player: PlayerId, building: Building) -> u8 {
        match self.player(player) {
            Player::ComputerPlayer(computer_player) => computer_player.plan(),
            Player::Yardstick(yardstick) => yardstick.plan(),
        }
        .buildings_needed(&self.position, building)
    }

    fn auction(&mut self, building: Building, bidders: Seats) -> Option<Move> {
        let bid = |bidder| match bidders.contains(bidder).then(|| self.player(bidder))? {
            Player::ComputerPlayer(computer_player) => computer_player.building_bid(building),
            Player::Yardstick(yardstick) => yardstick.building_bid(building),
        };
        self.highest(bid).map(|(_, street, price)| Move::WinBuilding { street, price: price.max(street.house_cost()) })
    }
}
