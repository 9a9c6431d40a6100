//! Plays Monopoly by keys, keeping its own copy of the game. If the screens and
//! the rules ever disagree, the program's saved game ends up unlike that copy.

use game_night::games::monopoly::rules::{
    Deal, Decision, Group, Money, Move, PlayerId, Position, Rules, Square, Squares, TaxChoice,
};
use game_night::games::monopoly::session::game::{Game, GameId, Name};

const NAMES: [&str; 4] = ["Ann", "Bob", "Cy", "Dee"];
/// Cash kept back from building.
const RESERVE: Money = Money(100);
const LONGEST_GAME: u32 = 300;

pub struct KeyboardPlayer {
    pub game: Game,
}

impl KeyboardPlayer {
    /// Gives the keys that start this game from the title page of a disk with no saves.
    pub fn start(players: usize, seed: u64) -> (Self, String) {
        let names = NAMES[..players].iter().filter_map(|&name| Name::try_from(name).ok()).collect();
        let mut game = Game::new(Position::new(Rules::TURBO, players), names, GameId { seed, serial: 1 });
        game.begin();
        (Self { game }, format!("n{players}{}\nn", NAMES[..players].join("\n")))
    }

    /// The keys for the next decision, or `None` at the final tally.
    pub fn next_keys(&mut self) -> Option<String> {
        let position = self.game.position().clone();
        assert!(position.round() < LONGEST_GAME, "this game does not end");
        let keys = match position.decision() {
            Decision::Over { .. } => return None,
            Decision::OpeningRoll { .. }
            | Decision::Roll { .. }
            | Decision::UtilityRoll { .. }
            | Decision::Draw { .. } => self.make(self.game.chance_move()?, "\n"),
            Decision::Purchase { .. } if position.check_move(&Move::Buy).is_ok() => self.make(Move::Buy, "y"),
            Decision::Purchase { player, square } => {
                // Someone who could never pay is taken straight to the auction.
                let is_asked = square.deed().is_some_and(|deed| position.worth(player).liquid() >= deed.price());
                self.make(Move::Decline, if is_asked { "n" } else { "" })
            }
            Decision::Auction { .. } => {
                let buyer = position.solvent_players().max_by_key(|&player| position.player(player).cash)?;
                match position.player(buyer).cash.min(Money(60)) {
                    Money::ZERO => self.make(Move::Unsold, "ny"),
                    price => self.make(Move::Sold { buyer, price }, format!("{}\n{}y", price.0, buyer.index() + 1)),
                }
            }
            Decision::Tax { .. } => self.make(Move::Tax(TaxChoice::TenPercent), "c"),
            Decision::Debt(debt) => self.meet_debt(&position, debt.debtor, debt.amount),
            Decision::EndTurn { player } => match self.complete_a_group(player) + &self.build(player) {
                business if business.is_empty() => self.make(Move::EndTurn, "n"),
                business => self.make(Move::EndTurn, format!("y{business}c")),
            },
        };
        while matches!(self.game.position().decision(), Decision::Draw { .. }) {
            self.make(self.game.chance_move()?, "");
        }
        Some(keys)
    }

    fn make(&mut self, chosen: Move, keys: impl Into<String>) -> String {
        self.game.apply(&chosen, &mut |_| {}).unwrap_or_else(|error| panic!("{chosen:?}: {error}"));
        keys.into()
    }

    fn meet_debt(&mut self, position: &Position, debtor: PlayerId, amount: Money) -> String {
        let unmortgaged = position.player(debtor).deeds - position.mortgaged();
        match unmortgaged.iter().min_by_key(|&square| position.forced_sale_proceeds(Squares::from(square))) {
            _ if position.check_move(&Move::Pay).is_ok() => self.make(Move::Pay, "c"),
            Some(square) if position.worth(debtor).liquid() >= amount => {
                let sale = if position.forced_sale_proceeds(Squares::from(square)) > Money::ZERO { "y" } else { "" };
                self.make(Move::Mortgage(square), format!("m{}\n{sale}y", number_in(unmortgaged, square)))
            }
            _ => self.make(Move::GoBankrupt, "dy "),
        }
    }

    /// Buys a street from someone with no more of its group, or else few games would ever end.
    fn complete_a_group(&mut self, player: PlayerId) -> String {
        let position = self.game.position().clone();
        let share = |player, square: Square| {
            square.group().map_or(0, |group| (group.squares() & position.player(player).deeds).len())
        };
        for square in Square::all().filter(|square| square.is_street()) {
            let (Some(seller), Some(deed)) = (position.owner(square), square.deed()) else { continue };
            if seller == player || share(player, square) < share(seller, square) {
                continue;
            }
            let mut deal = Deal::between(player, seller);
            (deal.proposer.cash, deal.responder.deeds) = (deed.price(), Squares::from(square));
            if position.check_move(&Move::Trade(deal)).is_ok() {
                let opponent = if position.opponents(player).count() > 1 {
                    (seller.index() + 1).to_string()
                } else {
                    String::new()
                };
                let number = number_in(position.player(seller).deeds, square);
                return self.make(Move::Trade(deal), format!("h{opponent}31{}\n2{number}\nny", deed.price().0));
            }
        }
        String::new()
    }

    fn build(&mut self, player: PlayerId) -> String {
        let streets = self.game.position().player(player).deeds.filter(Square::is_street);
        let mut keys = String::new();
        for street in streets.iter() {
            let position = self.game.position();
            let cost = street.group().map_or(Money::ZERO, Group::house_cost);
            let is_wise = |&count: &u8| cost * count + RESERVE <= position.player(player).cash;
            if let Some(count) =
                (1..=5).rev().filter(is_wise).find(|&count| position.check_move(&Move::Build { street, count }).is_ok())
            {
                keys +=
                    &self.make(Move::Build { street, count }, format!("b{}\n{count}\n", number_in(streets, street)));
            }
        }
        keys
    }
}

/// A deed's number in a list on screen, where groups come together.
fn number_in(list: Squares, square: Square) -> usize {
    let place = |square: Square| (square.group().map(|group| group as u8), square);
    list.iter().filter(|&other| place(other) <= place(square)).count()
}
