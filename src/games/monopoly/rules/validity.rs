//! Setting up a position by hand, and checking that a position could come up in play.

use core::fmt;

use super::position::Stage;
use super::{
    Debt, Group, HOTEL, HouseRule, Money, Party, Player, PlayerId, Position, Rules, Square, SquareKind, Squares,
};

fn require(condition: bool, error: InvalidPosition) -> Result<(), InvalidPosition> {
    if condition { Ok(()) } else { Err(error) }
}

/// These bypass the rules. Call [`Position::check`] afterward.
impl Position {
    pub fn arrange_player(&mut self, player: PlayerId) -> &mut Player {
        self.player_mut(player)
    }

    pub fn arrange_buildings(&mut self, square: Square, count: u8) {
        self.buildings[square] = count;
    }

    pub fn arrange_mortgage(&mut self, square: Square) {
        self.mortgaged.insert(square);
    }

    pub fn arrange_pot(&mut self, pot: Money) {
        self.rules = self.rules.with(HouseRule::FreeParkingPot, true);
        self.pot = pot;
    }
}

impl Position {
    /// Checks that play can continue from a position, such as one read from a file.
    pub fn check(&self) -> Result<(), InvalidPosition> {
        require(self.rules.is_legal(), InvalidPosition::Rules)?;
        require(self.players.len() >= 2, InvalidPosition::TooFewPlayers)?;
        require(self.first.index() < self.players.len(), InvalidPosition::NoFirstPlayer)?;
        require(self.solvent_players().next().is_some(), InvalidPosition::AllBankrupt)?;
        require(
            self.pot <= Money::MAX && (self.rules.has(HouseRule::FreeParkingPot) || self.pot == Money::ZERO),
            InvalidPosition::Pot,
        )?;
        self.check_players()?;
        self.check_buildings()?;
        self.check_turn()?;
        self.charges.iter().try_for_each(|debt| self.check_charge(debt))
    }

    fn check_players(&self) -> Result<(), InvalidPosition> {
        let mut held = Squares::NONE;
        for player in &self.players {
            require(player.cash <= Money::MAX, InvalidPosition::TooMuchCash)?;
            require(player.deeds.iter().all(|square| square.deed().is_some()), InvalidPosition::NotADeed)?;
            require(!held.intersects(player.deeds), InvalidPosition::TwoOwners)?;
            held |= player.deeds;
            let has_nothing = player.deeds.is_empty() && player.cash == Money::ZERO;
            require(!player.bankrupt || has_nothing, InvalidPosition::BankruptOwner)?;
            let is_valid_jail_state = |failed| failed < Rules::ROLL_LIMIT && player.square == Square::JAIL;
            require(player.jailed.is_none_or(is_valid_jail_state), InvalidPosition::Jail)?;
        }
        let may_hold_card = |&holder: &PlayerId| self.rules.has(HouseRule::KeepJailCards) && self.is_playing(holder);
        require(self.jail_cards.iter().flatten().all(may_hold_card), InvalidPosition::JailCard)?;
        require(held.contains_all(self.mortgaged), InvalidPosition::UnownedMortgage)?;
        require(self.mortgaged.contains_all(self.interest_paid), InvalidPosition::InterestWithoutMortgage)?;
        require(self.unsold().contains_all(self.for_auction), InvalidPosition::AuctionOfOwnedDeed)
    }

    fn check_buildings(&self) -> Result<(), InvalidPosition> {
        let built = self.built();
        for street in built.iter() {
            require(street.is_street(), InvalidPosition::BuildingsOffStreet)?;
            let group = street.group_squares();
            require(self.buildings(street) <= HOTEL, InvalidPosition::OverfullStreet)?;
            let is_whole = self.owner(street).is_some_and(|owner| self.player(owner).deeds.contains_all(group));
            require(is_whole, InvalidPosition::BuildingsWithoutGroup)?;
            require(!group.intersects(self.mortgaged), InvalidPosition::BuildingsWithMortgage)?;
        }
        let (houses, hotels) = self.count_buildings(built);
        let in_stock = houses <= Rules::HOUSES && hotels <= Rules::HOTELS;
        require(in_stock || !self.rules.has(HouseRule::BuildingLimit), InvalidPosition::TooManyBuildings)
    }

    fn check_turn(&self) -> Result<(), InvalidPosition> {
        let player = self.players.get(self.turn.index()).ok_or(InvalidPosition::NobodysTurn)?;
        let interrupted = !self.charges.is_empty() || !self.for_auction.is_empty();
        require(!player.bankrupt || (interrupted && self.stage == Stage::Moved), InvalidPosition::BankruptsTurn)?;
        require(
            self.doubles < Rules::ROLL_LIMIT && (self.doubles == 0 || player.jailed.is_none()),
            InvalidPosition::TooManyDoubles,
        )?;
        let owner = self.owner(player.square);
        let stage_is_possible = match self.stage {
            // Someone may have resigned before the roll.
            Stage::Roll => self.doubles == 0 && self.charges.is_empty(),
            Stage::Moved => true,
            Stage::LeavingJail(_) => player.is_in_jail() && self.charges.len() == 1,
            _ if interrupted => false,
            Stage::Opening(opening) => {
                let mut rollers = opening.waiting.iter().chain(opening.leaders.iter());
                opening.waiting.contains(self.turn) && rollers.all(|player| self.is_playing(player))
            }
            Stage::Draw => matches!(player.square.kind(), SquareKind::Card(_)),
            Stage::Tax => *player.square.kind() == SquareKind::IncomeTax,
            Stage::Purchase => player.square.deed().is_some() && owner.is_none(),
            Stage::UtilityRoll => {
                player.square.group() == Some(Group::Utility) && owner.is_some_and(|owner| owner != self.turn)
            }
        };
        require(stage_is_possible, InvalidPosition::Stage)?;
        require(self.charges.len() < self.players.len(), InvalidPosition::TooManyCharges)
    }

    fn check_charge(&self, debt: &Debt) -> Result<(), InvalidPosition> {
        let can_be_paid = match debt.creditor {
            Party::Bank => true,
            Party::Pot => self.rules.has(HouseRule::FreeParkingPot),
            Party::Player(creditor) => creditor != debt.debtor && self.is_playing(creditor),
        };
        require(can_be_paid && self.is_playing(debt.debtor) && debt.amount <= Money::MAX, InvalidPosition::Debt)
    }
}

/// Why a position could not come up in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InvalidPosition {
    Rules,
    TooFewPlayers,
    NoFirstPlayer,
    AllBankrupt,
    Pot,
    TooMuchCash,
    NotADeed,
    TwoOwners,
    BankruptOwner,
    Jail,
    JailCard,
    UnownedMortgage,
    InterestWithoutMortgage,
    AuctionOfOwnedDeed,
    BuildingsOffStreet,
    OverfullStreet,
    BuildingsWithoutGroup,
    BuildingsWithMortgage,
    TooManyBuildings,
    NobodysTurn,
    BankruptsTurn,
    TooManyDoubles,
    Stage,
    TooManyCharges,
    Debt,
}

impl fmt::Display for InvalidPosition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rules => english!("there are no such rules").fmt(f),
            Self::TooFewPlayers => english!("a game has at least two players").fmt(f),
            Self::NoFirstPlayer => english!("nobody starts the round").fmt(f),
            Self::AllBankrupt => english!("everyone is bankrupt").fmt(f),
            Self::Pot => english!("the pot is impossible").fmt(f),
            Self::TooMuchCash => english!("a player has more cash than there is").fmt(f),
            Self::NotADeed => english!("an owned square is not a deed").fmt(f),
            Self::TwoOwners => english!("a deed has two owners").fmt(f),
            Self::BankruptOwner => english!("a bankrupt owns something").fmt(f),
            Self::Jail => english!("a jailed player is on square 10, after two failed rolls at most").fmt(f),
            Self::JailCard => english!("nobody can hold that jail card").fmt(f),
            Self::UnownedMortgage => english!("a mortgaged square has no owner").fmt(f),
            Self::InterestWithoutMortgage => english!("interest was paid on a deed with no mortgage").fmt(f),
            Self::AuctionOfOwnedDeed => english!("what is for auction is not the bank's").fmt(f),
            Self::BuildingsOffStreet => english!("only a street takes buildings").fmt(f),
            Self::OverfullStreet => english!("a street takes five buildings at most").fmt(f),
            Self::BuildingsWithoutGroup => {
                english!("buildings stand in a group that one player does not own whole").fmt(f)
            }
            Self::BuildingsWithMortgage => english!("buildings stand in a group with a mortgage").fmt(f),
            Self::TooManyBuildings => english!("there are more buildings than the bank has").fmt(f),
            Self::NobodysTurn => english!("it is nobody's turn").fmt(f),
            Self::BankruptsTurn => english!("it is a bankrupt's turn").fmt(f),
            Self::TooManyDoubles => english!("too many doubles").fmt(f),
            Self::Stage => english!("the stage of the turn is impossible on that square").fmt(f),
            Self::TooManyCharges => english!("there are too many charges").fmt(f),
            Self::Debt => english!("a debt is impossible").fmt(f),
        }
    }
}

impl core::error::Error for InvalidPosition {}
