//! A game in progress: the position, and what the players cannot see or do not need the rules for.

use heapless::{String, Vec};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;
use serde::{Deserialize, Serialize};

use super::rules::{Card, Decision, Deck, Dice, Effect, Event, MOST_PLAYERS, Move, PlayerId, Position, Refusal};
use crate::chance;
use crate::text::cp437;

/// In characters.
pub const LONGEST_NAME: usize = 12;
pub const LOG_LENGTH: usize = 20;

/// Room for the longest name in accented letters.
pub type Name = String<{ 2 * LONGEST_NAME }>;
pub type Names = Vec<Name, MOST_PLAYERS>;

/// The order in which the cards of either deck come round, by their numbers.
const CARD_CYCLE: [u8; Deck::SIZE] = [1, 14, 6, 12, 9, 3, 16, 11, 5, 13, 8, 10, 2, 15, 7, 4];

/// Tells one game's saves from another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId {
    pub seed: u64,
    /// The disk's next save number when the game began, as `SEED` can give two games one seed.
    pub serial: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    position: Position,
    names: Names,
    id: GameId,
    #[serde(with = "chance::state")]
    generator: Xoshiro128StarStar,
    /// Each deck from the top, without any card that a player holds.
    piles: [Vec<Card, { Deck::SIZE }>; 2],
    /// The latest events, oldest first.
    log: Vec<Event, LOG_LENGTH>,
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::new(super::rules::Rules::TURBO, 2), Names::new(), GameId { seed: 0, serial: 0 })
    }
}

impl Game {
    /// Starts from a position, with each deck cut at a random card.
    pub fn new(position: Position, names: Names, id: GameId) -> Self {
        let mut generator = Xoshiro128StarStar::seed_from_u64(id.seed);
        let piles = Deck::BOTH.map(|deck| {
            let cycle = CARD_CYCLE.iter().cycle().skip(chance::below(&mut generator, Deck::SIZE));
            cycle.take(Deck::SIZE).filter_map(|&number| Card::new(deck, number)).collect()
        });
        Self { position, names, id, generator, piles, log: Vec::new() }
    }

    /// Stacks a deck in order of number, with this card on top.
    pub fn arrange_deck(&mut self, top: Card) {
        let pile = &mut self.piles[top.deck() as usize];
        *pile = top.deck().cards().collect();
        pile.rotate_left(top.index() % Deck::SIZE);
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    pub fn name(&self, player: PlayerId) -> &str {
        self.names.get(player.index()).map_or("?", Name::as_str)
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn log(&self) -> &[Event] {
        &self.log
    }

    /// The roll or the card that is due, if one is. It is drawn only when it is applied.
    pub fn chance_move(&self) -> Option<Move> {
        match self.position.decision() {
            Decision::Roll { .. } | Decision::UtilityThrow { .. } => {
                Some(Move::Roll(throw(&mut self.generator.clone())))
            }
            Decision::Draw { deck, .. } => self.piles[deck as usize].first().copied().map(Move::Draw),
            _ => None,
        }
    }

    /// Makes a move, and keeps the dice, the decks and the log in step with it.
    pub fn apply(&mut self, chosen: &Move, report: &mut dyn FnMut(Event)) -> Result<(), Refusal> {
        let log = &mut self.log;
        self.position.apply(chosen, &mut |event| {
            if log.is_full() {
                log.remove(0);
            }
            log.extend([event]);
            report(event);
        })?;
        match *chosen {
            Move::Roll(_) => _ = throw(&mut self.generator),
            Move::Draw(card) => self.piles[card.deck() as usize].retain(|&other| other != card),
            _ => {}
        }
        // A card goes under its deck as soon as nobody holds it.
        for deck in Deck::BOTH {
            if self.piles[deck as usize].len() < Deck::SIZE {
                let returned: Vec<Card, 2> = self.cards_astray(deck).take(2).collect();
                self.piles[deck as usize].extend(returned);
            }
        }
        Ok(())
    }

    fn is_held(&self, card: Card) -> bool {
        card.effect() == Effect::JailFree && self.position.jail_card_holder(card.deck()).is_some()
    }

    fn cards_astray(&self, deck: Deck) -> impl Iterator<Item = Card> {
        deck.cards().filter(move |card| !self.is_held(*card) && !self.piles[deck as usize].contains(card))
    }

    /// Says what is wrong with a game that play could not go on from.
    pub fn check(&self) -> Result<(), &'static str> {
        self.position.check()?;
        if self.names.len() != self.position.seats().count() {
            return Err("there is not one name for each player");
        }
        for (seat, name) in self.names.iter().enumerate() {
            check_name(name, &self.names[..seat])?;
        }
        for deck in Deck::BOTH {
            let held = usize::from(self.position.jail_card_holder(deck).is_some());
            if self.cards_astray(deck).next().is_some() || self.piles[deck as usize].len() + held != Deck::SIZE {
                return Err("a deck does not have each of its cards once");
            }
        }
        Ok(())
    }
}

fn throw(generator: &mut impl Rng) -> Dice {
    let faces = [(); 2].map(|()| 1 + chance::below(generator, 6) as u8);
    Dice::try_from(faces).unwrap_or_else(|_| unreachable!("each face is from 1 to 6"))
}

/// Says what is wrong with a name for the next player, after those taken.
pub fn check_name(name: &str, taken: &[Name]) -> Result<Name, &'static str> {
    let same = |other: &Name| other.chars().map(cp437::capital).eq(name.chars().map(cp437::capital));
    if name.trim().is_empty() {
        Err("Type a name first, then press Enter.")
    } else if taken.iter().any(same) {
        Err("That name is taken. Add an initial, perhaps.")
    } else if name.chars().any(|character| character.is_control() || cp437::encode(character).is_none()) {
        Err("The PC's screen cannot show that name.")
    } else {
        Name::try_from(name).ok().filter(|_| name.chars().count() <= LONGEST_NAME).ok_or("That name is too long.")
    }
}
