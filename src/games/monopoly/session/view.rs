//! What one seat can know. A computer player is given this and nothing else.

use super::manners::Manners;
use super::offer_limits::MAX_OFFERS_PER_TURN;
use crate::games::monopoly::rules::{Deal, MAX_PLAYERS, PlayerId, Position, Seats};

/// It holds no future dice and no order of a deck.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub seat: PlayerId,
    pub position: &'a Position,
    pub manners: &'a Manners,
    /// The opponents toward whom this seat must keep the [`Manners`].
    pub people: Seats,
    /// How many more offers it may make to each seat this turn.
    pub offers_left: [u8; MAX_PLAYERS],
    /// While a computer asks a person for a better offer, the one that it has from another computer.
    pub rival_offer: Option<&'a Deal>,
}

impl<'a> View<'a> {
    /// Returns the view of a seat that has made no offer yet, and owes nobody any manners.
    pub fn new(seat: PlayerId, position: &'a Position, manners: &'a Manners) -> Self {
        let offers_left = [MAX_OFFERS_PER_TURN; MAX_PLAYERS];
        Self { seat, position, manners, people: Seats::NONE, offers_left, rival_offer: None }
    }
}
