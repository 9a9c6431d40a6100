//! What the players cannot see: the dice to come, and the order of the decks.

use heapless::Vec;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;
use serde::{Deserialize, Serialize};

use crate::games::monopoly::rules::{Card, CardEffect, Decision, Deck, Dice, HouseRule, Move, Position, Square};
use crate::games::random;

/// The order of the card numbers in a deck that is not shuffled.
const CARD_CYCLE: [u8; Deck::SIZE] = [1, 14, 6, 12, 9, 3, 16, 11, 5, 13, 8, 10, 2, 15, 7, 4];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiceAndDecks {
    #[serde(with = "random::state")]
    generator: Xoshiro128StarStar,
    /// Each deck from the top, without any card that a player holds.
    piles: [Vec<Card, { Deck::SIZE }, u8>; 2],
}

impl DiceAndDecks {
    /// Cuts each deck at a random card, or shuffles it.
    pub fn new(position: &Position, seed: u64) -> Self {
        let mut generator = Xoshiro128StarStar::seed_from_u64(seed);
        let piles = Deck::BOTH.map(|deck| {
            let mut numbers = CARD_CYCLE;
            numbers.rotate_left(random::below(&mut generator, Deck::SIZE));
            if position.rules().has(HouseRule::ShuffledDecks) {
                random::shuffle(&mut generator, &mut numbers);
            }
            numbers.into_iter().filter_map(|number| Card::new(deck, number)).collect()
        });
        Self { generator, piles }
    }

    /// Returns dice and decks that depend only on what everyone can see.
    pub(super) fn without_secrets(position: &Position) -> Self {
        let mut public = Self::new(position, 0);
        for pile in &mut public.piles {
            pile.retain(|&card| !is_held(card, position));
        }
        public
    }

    /// Deals the deeds and starts the opening rolls, if the rules of a new game call for them.
    pub(super) fn begin(&mut self, position: &mut Position) {
        if position.rules().has(HouseRule::DealtDeeds) {
            let mut deeds: Vec<Square, { Square::COUNT }> = position.unsold().iter().collect();
            random::shuffle(&mut self.generator, &mut deeds);
            // Any extra deeds go to the last seats, which move last.
            for (deed, seat) in deeds.into_iter().zip(position.seats().rev().cycle()) {
                position.arrange_player(seat).deeds |= deed.into();
            }
        }
        if position.rules().has(HouseRule::OpeningRoll) {
            position.start_opening_rolls();
        }
    }

    /// Returns the cards of a deck, from the top.
    pub fn pile(&self, deck: Deck) -> &[Card] {
        &self.piles[deck as usize]
    }

    /// Stacks a deck in order of number, with this card on top.
    pub(super) fn arrange_deck(&mut self, top: Card) {
        let pile = &mut self.piles[top.deck() as usize];
        *pile = top.deck().cards().collect();
        pile.rotate_left(top.index() % Deck::SIZE);
    }

    /// Returns the next roll, without using it up.
    pub(super) fn next_roll(&self) -> Dice {
        roll(&mut self.generator.clone())
    }

    /// Returns the roll or the card that is due, if one is. It is used up only by [`follow`](Self::follow).
    pub(super) fn next_move(&self, decision: Decision) -> Option<Move> {
        match decision {
            Decision::Roll { .. } | Decision::OpeningRoll { .. } | Decision::UtilityRoll { .. } => {
                Some(Move::Roll(self.next_roll()))
            }
            Decision::Draw { deck, .. } => self.piles[deck as usize].first().copied().map(Move::Draw),
            _ => None,
        }
    }

    /// Updates the dice and the decks for a move that has just led to this position.
    pub(super) fn follow(&mut self, applied: &Move, position: &Position) {
        match *applied {
            Move::Roll(_) => {
                roll(&mut self.generator);
            }
            Move::Draw(card) => {
                self.piles[card.deck() as usize].retain(|&other| other != card);
                if !is_held(card, position) {
                    self.put_under_deck(card);
                }
            }
            // A card goes under its deck as soon as nobody holds it.
            Move::UseJailCard | Move::GoBankrupt | Move::Resign(_) => {
                for deck in Deck::BOTH {
                    if let Some(card) = self.missing_card(deck, position) {
                        self.put_under_deck(card);
                    }
                }
            }
            _ => {}
        }
    }

    fn put_under_deck(&mut self, card: Card) {
        self.piles[card.deck() as usize].push(card).expect("a deck has room for each of its cards");
    }

    /// Returns a card that is neither in its deck nor held by a player.
    fn missing_card(&self, deck: Deck, position: &Position) -> Option<Card> {
        deck.cards().find(|card| !is_held(*card, position) && !self.piles[deck as usize].contains(card))
    }

    pub(super) fn has_each_card_once(&self, position: &Position) -> bool {
        Deck::BOTH.into_iter().all(|deck| {
            let held = usize::from(position.jail_card_holder(deck).is_some());
            self.missing_card(deck, position).is_none() && self.piles[deck as usize].len() + held == Deck::SIZE
        })
    }
}

fn is_held(card: Card, position: &Position) -> bool {
    card.effect() == CardEffect::JailFree && position.jail_card_holder(card.deck()).is_some()
}

fn roll(generator: &mut impl Rng) -> Dice {
    let mut roll_one = || 1 + random::below(generator, 6) as u8;
    Dice::try_from([roll_one(), roll_one()]).expect("each face is from 1 to 6")
}
