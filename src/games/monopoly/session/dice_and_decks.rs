//! What the players cannot see: the dice to come, and the order of the decks.

use heapless::Vec;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;
use serde::{Deserialize, Serialize};

use crate::games::monopoly::rules::{Card, CardEffect, Decision, Deck, Dice, HouseRule, Move, Position, Square};
use crate::games::random;

/// The order in which the cards of either deck come round, by their numbers, unless they are shuffled.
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

    /// Deals the deeds and calls for the opening roll, if the rules of a new position say so.
    pub fn begin(&mut self, position: &mut Position) {
        if position.rules().has(HouseRule::DealtDeeds) {
            let mut deeds: Vec<Square, { Square::COUNT }> = position.unsold().iter().collect();
            random::shuffle(&mut self.generator, &mut deeds);
            // Any odd ones go to the last seats, which move last.
            let seats = position.seats().rev().cycle();
            deeds
                .into_iter()
                .zip(seats)
                .for_each(|(deed, seat)| position.arrange_player(seat).deeds = position.player(seat).deeds.with(deed));
        }
        if position.rules().has(HouseRule::OpeningRoll) {
            position.start_opening_rolls();
        }
    }

    pub fn pile(&self, deck: Deck) -> &[Card] {
        &self.piles[deck as usize]
    }

    /// Stacks a deck in order of number, with this card on top.
    pub fn arrange_deck(&mut self, top: Card) {
        let pile = &mut self.piles[top.deck() as usize];
        *pile = top.deck().cards().collect();
        pile.rotate_left(top.index() % Deck::SIZE);
    }

    /// The roll or the card that is due, if one is. It is used up only by [`follow`](Self::follow).
    pub fn next_move(&self, decision: Decision) -> Option<Move> {
        match decision {
            Decision::Roll { .. } | Decision::OpeningRoll { .. } | Decision::UtilityRoll { .. } => {
                Some(Move::Roll(throw(&mut self.generator.clone())))
            }
            Decision::Draw { deck, .. } => self.piles[deck as usize].first().copied().map(Move::Draw),
            _ => None,
        }
    }

    /// Keeps in step with a move that has led to this position.
    pub fn follow(&mut self, made: &Move, position: &Position) {
        match *made {
            Move::Roll(_) => _ = throw(&mut self.generator),
            Move::Draw(card) => {
                let pile = &mut self.piles[card.deck() as usize];
                pile.retain(|&other| other != card);
                pile.extend((!is_held(card, position)).then_some(card));
            }
            // A card goes under its deck as soon as nobody holds it.
            Move::UseJailCard | Move::GoBankrupt | Move::Resign(_) => {
                for deck in Deck::BOTH {
                    let returned = self.card_astray(deck, position);
                    self.piles[deck as usize].extend(returned);
                }
            }
            _ => {}
        }
    }

    fn card_astray(&self, deck: Deck, position: &Position) -> Option<Card> {
        deck.cards().find(|card| !is_held(*card, position) && !self.piles[deck as usize].contains(card))
    }

    pub(crate) fn has_each_card_once(&self, position: &Position) -> bool {
        Deck::BOTH.into_iter().all(|deck| {
            let held = usize::from(position.jail_card_holder(deck).is_some());
            self.card_astray(deck, position).is_none() && self.piles[deck as usize].len() + held == Deck::SIZE
        })
    }
}

fn is_held(card: Card, position: &Position) -> bool {
    card.effect() == CardEffect::JailFree && position.jail_card_holder(card.deck()).is_some()
}

fn throw(generator: &mut impl Rng) -> Dice {
    let faces = [(); 2].map(|()| 1 + random::below(generator, 6) as u8);
    Dice::try_from(faces).unwrap_or_else(|_| unreachable!("each face is from 1 to 6"))
}
