//! Plays Monopoly by keys, keeping its own copy of the game. If the screens and
//! the rules ever disagree, the program's saved game ends up unlike that copy.

use game_night::games::monopoly::rules::{
    Deal, Decision, HOTEL, Money, Move, PlayerId, Position, Rules, Square, Squares, TaxChoice,
};
use game_night::games::monopoly::session::game::{Game, GameId, Name};
use game_night::games::monopoly::session::stalemate;

const NAMES: [&str; 4] = ["Ann", "Bob", "Cy", "Dee"];
/// The cash that it keeps when it builds.
const RESERVE: Money = Money(100);
/// The richest player wins every auction, for this much if they have it.
const AUCTION_PRICE: Money = Money(60);
const MAX_ROUNDS: u32 = 300;

pub struct KeyboardPlayer {
    pub game: Game,
}

impl KeyboardPlayer {
    /// Returns a player, and the keys that start its game from the title page of a disk with no saves.
    pub fn start(players: usize, seed: u64) -> (Self, String) {
        let names = NAMES[..players].iter().filter_map(|&name| Name::try_from(name).ok()).collect();
        let mut game = Game::new(Position::new(Rules::TURBO, players), names, GameId { seed, serial: 1 });
        game.begin();
        (Self { game }, format!("n{players}{}\nn", NAMES[..players].join("\n")))
    }

    /// Returns the keys for the next decision, or `None` at the final tally.
    pub fn next_keys(&mut self) -> Option<String> {
        let position = self.game.position().clone();
        assert!(position.round() < MAX_ROUNDS, "this game does not end");
        let mut keys = match position.decision() {
            Decision::Over { .. } => return None,
            Decision::OpeningRoll { .. }
            | Decision::Roll { .. }
            | Decision::UtilityRoll { .. }
            | Decision::Draw { .. } => self.make(self.game.chance_move()?, "\n"),
            Decision::Purchase { .. } if position.check_move(&Move::Buy).is_ok() => self.make(Move::Buy, "y"),
            Decision::Purchase { player, square } => {
                // Someone who could never pay is taken straight to the auction.
                let is_asked = position.worth(player).liquid() >= square.price();
                self.make(Move::Decline, if is_asked { "n" } else { "" })
            }
            Decision::Auction { .. } => {
                let buyer = position.solvent_players().max_by_key(|&player| position.player(player).cash)?;
                match position.player(buyer).cash.min(AUCTION_PRICE) {
                    Money::ZERO => self.make(Move::Unsold, "ny"),
                    price => self.make(Move::Sold { buyer, price }, format!("{}\n{}y", price.0, buyer.index() + 1)),
                }
            }
            Decision::Tax { .. } => self.make(Move::Tax(TaxChoice::TenPercent), "c"),
            Decision::Debt(debt) => self.meet_debt(&position, debt.debtor, debt.amount),
            Decision::EndTurn { player } => {
                let business = self.complete_a_group(player) + &self.build(player);
                self.make(Move::EndTurn, if business.is_empty() { "n".into() } else { format!("y{business}c") })
            }
        };
        while matches!(self.game.position().decision(), Decision::Draw { .. }) {
            self.make(self.game.chance_move()?, "");
        }
        if self.game.position().round() > position.round() && stalemate::is_going_nowhere(&self.game) {
            // It declines the offer to end the game.
            keys.push('n');
        }
        Some(keys)
    }

    /// Applies a move to its own copy of the game, and returns the keys that make that move on the screens.
    fn make(&mut self, chosen: Move, keys: impl Into<String>) -> String {
        self.game.apply(&chosen, &mut |_| {}).unwrap_or_else(|error| panic!("{chosen:?}: {error}"));
        keys.into()
    }

    fn meet_debt(&mut self, position: &Position, debtor: PlayerId, amount: Money) -> String {
        if position.check_move(&Move::Pay).is_ok() {
            return self.make(Move::Pay, "c");
        }
        let unmortgaged = position.player(debtor).deeds - position.mortgaged();
        match unmortgaged.iter().min_by_key(|&square| position.forced_sale_proceeds(Squares::from(square))) {
            Some(square) if position.worth(debtor).liquid() >= amount => {
                let sale = if position.forced_sale_proceeds(Squares::from(square)) > Money::ZERO { "y" } else { "" };
                self.make(Move::Mortgage(square), format!("m{}\n{sale}y", number_in(unmortgaged, square)))
            }
            _ => self.make(Move::GoBankrupt, "dy "),
        }
    }

    /// Buys a street from someone who has no more of its group than the player. Without trades, few games would end.
    fn complete_a_group(&mut self, player: PlayerId) -> String {
        let position = self.game.position().clone();
        let share = |player, square: Square| {
            square.group().map_or(0, |group| (group.squares() & position.player(player).deeds).len())
        };
        for square in Square::all().filter(|square| square.is_street()) {
            let Some(seller) = position.owner(square) else { continue };
            if seller == player || share(player, square) < share(seller, square) {
                continue;
            }
            let price = square.price().0;
            let deal = Deal::between(player, seller).with_price(price as i32).with_deeds(Squares::NONE, square.into());
            if position.check_move(&Move::Trade(deal)).is_ok() {
                let opponent = if position.opponents(player).count() > 1 {
                    (seller.index() + 1).to_string()
                } else {
                    String::new()
                };
                let number = number_in(position.player(seller).deeds, square);
                return self.make(Move::Trade(deal), format!("h{opponent}31{price}\n2{number}\nny"));
            }
        }
        String::new()
    }

    fn build(&mut self, player: PlayerId) -> String {
        let streets = self.game.position().player(player).deeds.filter(Square::is_street);
        let mut keys = String::new();
        for street in streets.iter() {
            let position = self.game.position();
            let cost = street.house_cost();
            let keeps_reserve = |&count: &u8| cost * count + RESERVE <= position.player(player).cash;
            if let Some(count) = (1..=HOTEL)
                .rev()
                .filter(keeps_reserve)
                .find(|&count| position.check_move(&Move::Build { street, count }).is_ok())
            {
                keys +=
                    &self.make(Move::Build { street, count }, format!("b{}\n{count}\n", number_in(streets, street)));
            }
        }
        keys
    }
}

/// Returns a deed's number in a list on the screen, which is sorted by group.
fn number_in(list: Squares, square: Square) -> usize {
    let place = |square: Square| (square.group().map(|group| group as u8), square);
    list.iter().filter(|&other| place(other) <= place(square)).count()
}
