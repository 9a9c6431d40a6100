//! Setting up a position by hand, and checking that a position could come up in play.

use super::position::Stage;
use super::{
    Debt, Group, HOTEL, HouseRule, Money, Party, Player, PlayerId, Position, Rules, Square, SquareKind, Squares,
};

/// The error says what is impossible. It is for whoever writes a scenario or a test, so it is not translated.
pub type Validity = Result<(), &'static str>;

#[inline(always)] // So the PC, which never shows the problem, does not contain it.
pub(crate) fn require(condition: bool, problem: &'static str) -> Validity {
    if condition { Ok(()) } else { Err(if cfg!(feature = "pc") { "" } else { problem }) }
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
    pub fn check(&self) -> Validity {
        require(self.rules.is_legal(), "there are no such rules")?;
        require(self.players.len() >= 2, "a game has at least two players")?;
        require(self.first.index() < self.players.len(), "nobody starts the round")?;
        require(self.solvent_players().next().is_some(), "everyone is bankrupt")?;
        require(
            self.pot <= Money::MAX && (self.rules.has(HouseRule::FreeParkingPot) || self.pot == Money::ZERO),
            "the pot is impossible",
        )?;
        self.check_players()?;
        self.check_buildings()?;
        self.check_turn()?;
        self.charges.iter().try_for_each(|debt| self.check_charge(debt))
    }

    fn check_players(&self) -> Validity {
        let mut held = Squares::NONE;
        for player in &self.players {
            require(player.cash <= Money::MAX, "a player has more cash than there is")?;
            require(player.deeds.iter().all(|square| square.deed().is_some()), "an owned square is not a deed")?;
            require(!held.intersects(player.deeds), "a deed has two owners")?;
            held |= player.deeds;
            let has_nothing = player.deeds.is_empty() && player.cash == Money::ZERO;
            require(!player.bankrupt || has_nothing, "a bankrupt owns something")?;
            let is_valid_jail_state = |failed| failed < Rules::ROLL_LIMIT && player.square == Square::JAIL;
            require(
                player.jailed.is_none_or(is_valid_jail_state),
                "a jailed player is on square 10, after two failed rolls at most",
            )?;
        }
        let may_hold_card = |&holder: &PlayerId| self.rules.has(HouseRule::KeepJailCards) && self.is_playing(holder);
        require(self.jail_cards.iter().flatten().all(may_hold_card), "nobody can hold that jail card")?;
        require(held.contains_all(self.mortgaged), "a mortgaged square has no owner")?;
        require(self.mortgaged.contains_all(self.interest_paid), "interest was paid on a deed with no mortgage")?;
        require(self.unsold().contains_all(self.for_auction), "what is for auction is not the bank's")
    }

    fn check_buildings(&self) -> Validity {
        let built = self.built();
        for street in built.iter() {
            require(street.is_street(), "only a street takes buildings")?;
            let group = street.group_squares();
            require(self.buildings(street) <= HOTEL, "a street takes five buildings at most")?;
            let is_whole = self.owner(street).is_some_and(|owner| self.player(owner).deeds.contains_all(group));
            require(is_whole, "buildings stand in a group that one player does not own whole")?;
            require(!group.intersects(self.mortgaged), "buildings stand in a group with a mortgage")?;
        }
        let (houses, hotels) = self.count_buildings(built);
        let in_stock = houses <= Rules::HOUSES && hotels <= Rules::HOTELS;
        require(in_stock || !self.rules.has(HouseRule::BuildingLimit), "there are more buildings than the bank has")
    }

    fn check_turn(&self) -> Validity {
        let player = self.players.get(self.turn.index()).ok_or("it is nobody's turn")?;
        let interrupted = !self.charges.is_empty() || !self.for_auction.is_empty();
        require(!player.bankrupt || (interrupted && self.stage == Stage::Moved), "it is a bankrupt's turn")?;
        require(
            self.doubles < Rules::ROLL_LIMIT && (self.doubles == 0 || player.jailed.is_none()),
            "too many doubles",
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
        require(stage_is_possible, "the stage of the turn is impossible on that square")?;
        require(self.charges.len() < self.players.len(), "there are too many charges")
    }

    fn check_charge(&self, debt: &Debt) -> Validity {
        let can_be_paid = match debt.creditor {
            Party::Bank => true,
            Party::Pot => self.rules.has(HouseRule::FreeParkingPot),
            Party::Player(creditor) => creditor != debt.debtor && self.is_playing(creditor),
        };
        require(can_be_paid && self.is_playing(debt.debtor) && debt.amount <= Money::MAX, "a debt is impossible")
    }
}
