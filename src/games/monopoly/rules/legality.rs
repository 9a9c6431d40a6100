//! Setting up a position by hand, and telling whether a position could come up in play.

use super::position::Stage;
use super::{Debt, Group, HOTEL, HouseRule, Kind, Money, Party, Player, PlayerId, Position, Rules, Square, Squares};

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// These skip the rules. Call [`Position::check`] afterwards.
impl Position {
    pub fn arrange_player(&mut self, player: PlayerId) -> &mut Player {
        self.player_mut(player)
    }

    pub fn arrange_buildings(&mut self, square: Square, count: u8) {
        self.set_buildings(square, count);
    }

    pub fn arrange_mortgage(&mut self, square: Square) {
        self.mortgaged = self.mortgaged.with(square);
    }

    pub fn arrange_pot(&mut self, pot: Money) {
        (self.rules, self.pot) = (self.rules.with(HouseRule::FreeParkingPot, true), pot);
    }
}

impl Position {
    /// Says what is wrong with a position, such as one read from a file, if play could not go on from it.
    pub fn check(&self) -> Result<(), &'static str> {
        require(self.rules.is_legal(), "there are no such rules")?;
        require(self.players.len() >= 2, "a game has at least two players")?;
        require(self.first.index() < self.players.len(), "nobody starts the round")?;
        require(self.solvent_players().next().is_some(), "everyone is bankrupt")?;
        require(
            self.pot <= Money::MOST && (self.rules.has(HouseRule::FreeParkingPot) || self.pot == Money::ZERO),
            "the pot is impossible",
        )?;
        self.check_players()?;
        self.check_deeds()?;
        self.check_turn()?;
        self.charges.iter().try_for_each(|debt| self.check_charge(debt))
    }

    fn check_players(&self) -> Result<(), &'static str> {
        let mut held = Squares::NONE;
        for player in &self.players {
            require(player.cash <= Money::MOST, "a player has more cash than there is")?;
            require(player.deeds.iter().all(|square| square.deed().is_some()), "an owned square is not a deed")?;
            require(held.and(player.deeds).is_empty(), "a deed has two owners")?;
            held = held.or(player.deeds);
            let has_nothing = player.deeds.is_empty() && player.cash == Money::ZERO;
            require(!player.bankrupt || has_nothing, "a bankrupt owns something")?;
            let in_cell = |failed| failed < Rules::ROLL_LIMIT && player.at == Square::JAIL;
            require(
                player.jailed.is_none_or(in_cell),
                "a jailed player is on square 10, after two failed rolls at most",
            )?;
        }
        let may_hold_card = |&holder: &PlayerId| self.rules.has(HouseRule::KeepJailCards) && self.is_playing(holder);
        require(self.jail_cards.iter().flatten().all(may_hold_card), "nobody can hold that jail card")?;
        require(held.includes(self.mortgaged), "a mortgaged square has no owner")?;
        require(self.mortgaged.includes(self.interest_paid), "interest was paid on a deed with no mortgage")?;
        require(self.unsold().includes(self.for_auction), "what is for auction is not the bank's")
    }

    fn check_deeds(&self) -> Result<(), &'static str> {
        let built = self.built();
        for street in built.iter() {
            let group =
                street.group().filter(|group| group.has_streets()).ok_or("only a street takes buildings")?.squares();
            require(self.buildings(street) <= HOTEL, "a street takes five buildings at most")?;
            let whole = self.owner(street).is_some_and(|owner| self.player(owner).deeds.includes(group));
            require(whole, "buildings stand in a group that one player does not own whole")?;
            require(group.and(self.mortgaged).is_empty(), "buildings stand in a group with a mortgage")?;
        }
        let (houses, hotels) = self.count_buildings(built);
        let in_stock = houses <= Rules::HOUSES && hotels <= Rules::HOTELS;
        require(in_stock || !self.rules.has(HouseRule::BuildingLimit), "there are more buildings than the bank has")
    }

    fn check_turn(&self) -> Result<(), &'static str> {
        let player = self.players.get(self.turn.index()).ok_or("it is nobody's turn")?;
        let interrupted = !self.charges.is_empty() || !self.for_auction.is_empty();
        require(!player.bankrupt || (interrupted && self.stage == Stage::Moved), "it is a bankrupt's turn")?;
        require(
            self.doubles < Rules::ROLL_LIMIT && (self.doubles == 0 || player.jailed.is_none()),
            "too many doubles",
        )?;
        let owner = self.owner(player.at);
        let suits_square = match self.stage {
            // Someone may have resigned before the roll.
            Stage::Roll => self.doubles == 0 && self.charges.is_empty(),
            Stage::Moved => true,
            Stage::LeavingJail(_) => player.jailed.is_some() && self.charges.len() == 1,
            _ if interrupted => false,
            Stage::Opening(opening) => {
                let mut rollers = opening.waiting.iter().chain(opening.leaders.iter());
                opening.waiting.contains(self.turn) && rollers.all(|player| self.is_playing(player))
            }
            Stage::Draw => matches!(player.at.kind(), Kind::Card(_)),
            Stage::Tax => *player.at.kind() == Kind::IncomeTax,
            Stage::Purchase => player.at.deed().is_some() && owner.is_none(),
            Stage::UtilityThrow => {
                player.at.group() == Some(Group::Utility) && owner.is_some_and(|owner| owner != self.turn)
            }
        };
        require(suits_square, "the turn does not suit the square")?;
        require(self.charges.len() < self.players.len(), "there are too many charges")
    }

    fn check_charge(&self, debt: &Debt) -> Result<(), &'static str> {
        let can_be_paid = match debt.creditor {
            Party::Bank => true,
            Party::Pot => self.rules.has(HouseRule::FreeParkingPot),
            Party::Player(creditor) => creditor != debt.debtor && self.is_playing(creditor),
        };
        require(can_be_paid && self.is_playing(debt.debtor) && debt.amount <= Money::MOST, "a debt is impossible")
    }
}
