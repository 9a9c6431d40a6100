//! The state of a game that all the players can see, and queries on it.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::turn_order::Opening;
use super::{
    Decision, Deck, Dice, Ending, Event, Group, Holding, IllegalMove, MAX_PLAYERS, MAX_REJECTED_OFFERS, Money, Party,
    Player, PlayerId, Reason, RejectedOffer, Report, Rules, Seats, Square, SquareKind, SquareMap, Squares,
};
use crate::storage::records::{Body, SaveError};

/// Saves store the fields in this order, so any change needs a new version of the format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub(super) rules: Rules,
    pub(super) players: Vec<Player, MAX_PLAYERS>,
    /// Five is a hotel.
    pub(super) buildings: SquareMap<u8>,
    pub(super) mortgaged: Squares,
    /// Who holds each deck's jail card.
    pub(super) jail_cards: [Option<PlayerId>; 2],
    pub(super) pot: Money,
    pub(super) round: u32,
    pub(super) turn: PlayerId,
    pub(super) stage: Stage,
    /// Doubles rolled so far this turn.
    pub(super) doubles: u8,
    /// The payments that are due, in order. Between moves, the first is an open debt.
    pub(super) charges: Vec<Debt, MAX_PLAYERS>,
    pub(super) for_auction: Squares,
    /// Mortgaged deeds that have just changed hands, so that their interest is already paid.
    pub(super) interest_paid: Squares,
    /// Whose turn begins a round.
    pub(super) first: PlayerId,
    pub(super) time_is_up: bool,
    pub(super) ending: Option<Ending>,
    /// For each seat, how many deals it has made or turned down, or had turned down, this turn.
    pub(super) offers_this_turn: [u8; MAX_PLAYERS],
    pub(super) rejected_offers: Vec<RejectedOffer, MAX_REJECTED_OFFERS>,
}

/// The current step of the turn. Debts and auctions interrupt a turn without changing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Stage {
    Roll,
    Draw,
    UtilityRoll,
    Purchase,
    Tax,
    /// Holds the roll to move by once the fine is paid.
    LeavingJail(Dice),
    /// The roll has had all its effects.
    Moved,
    Opening(Opening),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Debt {
    pub debtor: PlayerId,
    pub creditor: Party,
    pub amount: Money,
    pub reason: Reason,
}

/// What a player has, with deeds at their printed price and buildings at cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Worth {
    pub cash: Money,
    pub deeds: Money,
    pub buildings: Money,
    pub mortgages: Money,
}

impl Worth {
    /// Returns what Income Tax counts.
    pub fn gross(&self) -> Money {
        self.cash + self.deeds + self.buildings
    }

    /// Returns what the final ranking counts.
    pub fn net(&self) -> Money {
        self.gross() - self.mortgages
    }

    /// Returns the cash that the player would have after selling and mortgaging everything.
    pub fn liquid(&self) -> Money {
        self.cash + self.deeds.half() + self.buildings.half() - self.mortgages
    }
}

impl Position {
    /// Returns the start of a game for two to eight players.
    pub fn new(rules: Rules, players: usize) -> Self {
        Self {
            rules,
            players: PlayerId::first_seats(players).map(|_| Player::with_cash(rules.starting_cash)).collect(),
            buildings: SquareMap::default(),
            mortgaged: Squares::NONE,
            jail_cards: [None; 2],
            pot: Money::ZERO,
            round: 1,
            turn: PlayerId::FIRST,
            stage: Stage::Roll,
            doubles: 0,
            charges: Vec::new(),
            for_auction: Squares::NONE,
            interest_paid: Squares::NONE,
            first: PlayerId::FIRST,
            time_is_up: false,
            ending: None,
            offers_this_turn: [0; MAX_PLAYERS],
            rejected_offers: Vec::new(),
        }
    }

    /// Reads the fields that version 1 of the save format had, into a new position.
    pub(in crate::games::monopoly) fn read_version_1(&mut self, body: &mut Body) -> Result<(), SaveError> {
        self.rules = Rules::from_version_1(body.take()?);
        body.read_into(&mut self.players)?;
        body.read_into(&mut self.buildings)?;
        body.read_into(&mut self.mortgaged)?;
        body.read_into(&mut self.jail_cards)?;
        body.read_into(&mut self.pot)?;
        body.read_into(&mut self.round)?;
        body.read_into(&mut self.turn)?;
        body.read_into(&mut self.stage)?;
        body.read_into(&mut self.doubles)?;
        body.read_into(&mut self.charges)?;
        body.read_into(&mut self.for_auction)?;
        body.read_into(&mut self.interest_paid)
    }

    /// Returns what the game is waiting for.
    pub fn decision(&self) -> Decision {
        if let Some(winner) = self.winner() {
            return Decision::Over { winner };
        }
        if let Some(&debt) = self.charges.first() {
            return Decision::Debt(debt);
        }
        if let Some(square) = self.for_auction.first() {
            return Decision::Auction { square };
        }
        let player = self.turn;
        let square = self.player(player).square;
        match (self.stage, square.kind()) {
            (Stage::Draw, &SquareKind::Card(deck)) => Decision::Draw { player, deck },
            (Stage::UtilityRoll, _) => Decision::UtilityRoll { player },
            (Stage::Purchase, _) => Decision::Purchase { player, square },
            (Stage::Opening(_), _) => Decision::OpeningRoll { player },
            (Stage::Tax, _) => Decision::Tax { player },
            (Stage::Moved, _) if self.doubles == 0 => Decision::EndTurn { player },
            _ => Decision::Roll { player },
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn turn(&self) -> PlayerId {
        self.turn
    }

    /// Returns whether the current player has not rolled yet in this turn.
    pub fn is_start_of_turn(&self) -> bool {
        self.stage == Stage::Roll
    }

    pub fn pot(&self) -> Money {
        self.pot
    }

    pub fn player(&self, player: PlayerId) -> &Player {
        &self.players[player.index()]
    }

    pub fn seats(&self) -> impl DoubleEndedIterator<Item = PlayerId> + Clone + use<> {
        PlayerId::first_seats(self.players.len())
    }

    pub fn is_playing(&self, player: PlayerId) -> bool {
        self.players.get(player.index()).is_some_and(|player| !player.bankrupt)
    }

    /// Returns the players who are still in the game.
    pub fn solvent_players(&self) -> impl Iterator<Item = PlayerId> + Clone {
        self.seats().filter(|&player| self.is_playing(player))
    }

    /// Returns the others who are still in the game, in turn order after this player.
    pub fn opponents(&self, player: PlayerId) -> impl Iterator<Item = PlayerId> + Clone {
        let after = (1..self.players.len()).map(move |places| player.ahead(places, self.players.len()));
        after.filter(|&other| self.is_playing(other))
    }

    pub fn owner(&self, square: Square) -> Option<PlayerId> {
        self.seats().find(|&player| self.player(player).deeds.contains(square))
    }

    /// Returns the deeds that the bank holds.
    pub fn unsold(&self) -> Squares {
        let all: Squares = Group::ALL.into_iter().map(Group::squares).collect();
        self.players.iter().fold(all, |unsold, player| unsold - player.deeds)
    }

    pub fn buildings(&self, square: Square) -> u8 {
        self.buildings[square]
    }

    /// Returns the streets that have buildings.
    pub fn built(&self) -> Squares {
        Square::all().filter(|&square| self.buildings(square) > 0).collect()
    }

    pub fn mortgaged(&self) -> Squares {
        self.mortgaged
    }

    pub fn holding(&self, square: Square) -> Holding {
        Holding {
            owner: self.owner(square),
            buildings: self.buildings(square),
            mortgaged: self.mortgaged.contains(square),
        }
    }

    pub fn jail_card_holder(&self, deck: Deck) -> Option<PlayerId> {
        self.jail_cards[deck as usize]
    }

    pub fn jail_cards(&self, player: PlayerId) -> u8 {
        self.jail_cards.iter().filter(|&&holder| holder == Some(player)).count() as u8
    }

    pub fn worth(&self, player: PlayerId) -> Worth {
        let Player { cash, deeds, .. } = *self.player(player);
        Worth {
            cash,
            deeds: deeds.iter().map(Square::price).sum(),
            buildings: self.cost_of_buildings(deeds),
            mortgages: (deeds & self.mortgaged).iter().map(Square::mortgage_value).sum(),
        }
    }

    /// Returns everyone, from the richest down to the bankrupt.
    pub fn ranking(&self) -> Vec<PlayerId, MAX_PLAYERS> {
        let net_worths = self.net_worths();
        let mut ranking = Vec::<PlayerId, MAX_PLAYERS>::new();
        for player in self.seats() {
            let place =
                ranking.iter().take_while(|&&other| net_worths[other.index()] >= net_worths[player.index()]).count();
            ranking.insert(place, player).expect("there is a place for each seat");
        }
        ranking
    }

    /// Returns who would win, or share the win, if the game ended now.
    pub fn leaders(&self) -> Seats {
        let net_worths = self.net_worths();
        self.seats().filter(|player| net_worths.iter().all(|other| *other <= net_worths[player.index()])).collect()
    }

    /// Returns each seat's net worth, or `None` for one that is out of the game.
    fn net_worths(&self) -> [Option<Money>; MAX_PLAYERS] {
        let mut net_worths = [None; MAX_PLAYERS];
        for player in self.solvent_players() {
            net_worths[player.index()] = Some(self.worth(player).net());
        }
        net_worths
    }

    pub(super) fn player_mut(&mut self, player: PlayerId) -> &mut Player {
        &mut self.players[player.index()]
    }

    pub(super) fn require_cash(&self, player: PlayerId, cost: Money) -> Result<(), IllegalMove> {
        let cash = self.player(player).cash;
        if cost <= cash { Ok(()) } else { Err(IllegalMove::CannotAfford { cost, cash }) }
    }

    /// Makes a payment. All money moves through here, and the payer must have enough.
    pub(super) fn transfer(&mut self, from: Party, to: Party, amount: Money, reason: Reason, report: Report) {
        if amount == Money::ZERO {
            return;
        }
        if let Some(cash) = self.cash_mut(from) {
            *cash -= amount;
        }
        if let Some(cash) = self.cash_mut(to) {
            *cash += amount;
        }
        report(Event::Paid { from, to, amount, reason });
    }

    fn cash_mut(&mut self, party: Party) -> Option<&mut Money> {
        match party {
            Party::Bank => None,
            Party::Pot => Some(&mut self.pot),
            Party::Player(player) => Some(&mut self.player_mut(player).cash),
        }
    }
}
