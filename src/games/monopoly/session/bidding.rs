//! Runs an auction, with bids in turn or aloud, and applies its result.
//!
//! The first bid makes an auction final. From then on it cannot be called off or
//! undone, and the [`Game`](super::game::Game) holds its state, so a save resumes it.

use serde::{Deserialize, Serialize};

use super::auction::{self, Auction, Bid, Lot};
use super::error::SessionError;
use super::questions::{Action, Question, QuestionKind};
use super::recorded_game::RecordedGame;
use crate::games::monopoly::rules::{Decision, HouseRule, IllegalMove, Move, PlayerId, Position, Square};

#[derive(Serialize, Deserialize)]
pub(super) struct Bidding {
    stage: Stage,
    /// The person who started the auction of a deed, until the first bid.
    may_call_off: Option<PlayerId>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Stage {
    InTurn(Auction),
    /// The players bid aloud, and `announcer` must enter the result.
    Aloud {
        square: Square,
        announcer: PlayerId,
    },
    /// The announcer named a winner, who must agree.
    Confirming {
        square: Square,
        announcer: PlayerId,
        bid: Bid,
    },
    Sold,
    Unsold,
}

pub(super) enum BiddingStep {
    Ask(Question),
    Sold,
    Unsold,
}

impl Bidding {
    pub(super) fn in_turn(auction: Auction) -> Self {
        Self { stage: Stage::InTurn(auction), may_call_off: None }
    }

    pub(super) fn for_deed(game: &RecordedGame, square: Square, starter: PlayerId) -> Self {
        let position = game.position();
        let stage = if game.can_bid_aloud() {
            Stage::Aloud { square, announcer: starter }
        } else {
            Stage::InTurn(deed_auction(position, square))
        };
        Self { stage, may_call_off: game.is_person(starter).then_some(starter) }
    }

    /// Continues the auction that was open when the game was saved, if there was one.
    pub(super) fn resume(game: &mut RecordedGame) -> Option<Self> {
        let auction = game.game().auction().filter(|auction| auction.can_resume(game.position()));
        game.game_mut().auction = auction;
        auction.map(Self::in_turn)
    }

    /// Returns whether a game could be waiting for a person at this point.
    pub(super) fn is_possible(&self, position: &Position, can_bid_aloud: bool) -> bool {
        let auction = match self.stage {
            Stage::InTurn(auction) => auction,
            Stage::Aloud { square, announcer } if can_bid_aloud && position.is_playing(announcer) => {
                deed_auction(position, square)
            }
            _ => return false,
        };
        let is_for_sale = match (auction.lot, position.decision()) {
            (Lot::Deed(deed), Decision::Auction { square }) => deed == square,
            (Lot::Deed(deed), Decision::Purchase { square, .. }) => {
                deed == square && !position.rules().has(HouseRule::NoAuctions)
            }
            (Lot::Deed(_), _) => false,
            (Lot::Building(building), _) => {
                position.shortage_bidders(building).is_some_and(|able| (auction.bidders - able).is_empty())
            }
        };
        let are_playing = (auction.entrants | auction.bidders).iter().all(|seat| position.is_playing(seat));
        is_for_sale && are_playing && (auction.highest.is_none() || auction.can_resume(position))
    }

    pub(super) fn check_call_off(&self, seat: PlayerId) -> Result<(), SessionError> {
        match self.stage {
            Stage::InTurn(Auction { highest: Some(_), .. }) => Err(SessionError::AuctionHasBids),
            _ if self.may_call_off != Some(seat) => Err(SessionError::NotYours),
            _ => Ok(()),
        }
    }

    /// Takes the answer of the seat that was asked.
    pub(super) fn answer(&mut self, game: &mut RecordedGame, action: &Action) -> Result<(), SessionError> {
        self.stage = match (self.stage, action) {
            (Stage::InTurn(auction), _) => self.answer_in_turn(game, auction, action)?,
            (Stage::Aloud { square, announcer }, &Action::NameWinner(bid)) => {
                game.position().check_bid(bid.bidder, bid.price)?;
                Stage::Confirming { square, announcer, bid }
            }
            (Stage::Aloud { .. }, Action::Pass) => sell_deed(game, None),
            (Stage::Aloud { square, .. }, Action::BidInTurn) => Stage::InTurn(deed_auction(game.position(), square)),
            (Stage::Confirming { bid, .. }, Action::Accept) => sell_deed(game, Some(bid)),
            (Stage::Confirming { square, announcer, .. }, Action::Refuse) => Stage::Aloud { square, announcer },
            _ => return Err(SessionError::NotAnAnswer),
        };
        Ok(())
    }

    fn answer_in_turn(
        &mut self,
        game: &mut RecordedGame,
        mut auction: Auction,
        action: &Action,
    ) -> Result<Stage, SessionError> {
        match (auction.next_bidder(), auction.highest, action) {
            (Some(bidder), highest, &Action::Bid(price)) => {
                auction.bid(game.position(), Bid { bidder, price })?;
                if highest.is_none() {
                    self.may_call_off = None;
                    make_final(game);
                }
            }
            (Some(bidder), _, Action::Pass) => auction.pass(bidder),
            (None, Some(bid), &Action::PlaceBuilding(street)) if let Lot::Building(building) = auction.lot => {
                if !auction::sites_for(game.position(), building, bid).contains(street) {
                    return Err(SessionError::NotAnAnswer);
                }
                return Ok(place_building(game, street, bid)?);
            }
            _ => return Err(SessionError::NotAnAnswer),
        }
        Ok(Stage::InTurn(auction))
    }

    /// Takes every step that needs no answer.
    pub(super) fn advance(&mut self, game: &mut RecordedGame) -> BiddingStep {
        let ask = |seat, kind| BiddingStep::Ask(Question { seat, kind });
        loop {
            let auction = match &mut self.stage {
                Stage::InTurn(auction) => auction,
                &mut Stage::Aloud { square, announcer } => return ask(announcer, QuestionKind::AuctionResult(square)),
                &mut Stage::Confirming { square, bid, .. } => {
                    return ask(bid.bidder, QuestionKind::ConfirmBid { square, price: bid.price });
                }
                Stage::Sold => return BiddingStep::Sold,
                Stage::Unsold => return BiddingStep::Unsold,
            };
            game.game_mut().auction = auction.highest.map(|_| *auction);

            if let Some(bidder) = auction.next_bidder() {
                let min_bid = auction.min_bid(game.position(), bidder);
                if game.position().player(bidder).cash >= min_bid {
                    return ask(
                        bidder,
                        QuestionKind::Bid { auction: *auction, min_bid, may_call_off: self.may_call_off },
                    );
                }
                auction.pass(bidder);
                continue;
            }
            self.stage = match (auction.lot, auction.highest) {
                (Lot::Deed(_), highest) => sell_deed(game, highest),
                (Lot::Building(_), None) => Stage::Unsold,
                (Lot::Building(building), Some(bid)) => {
                    let sites = auction::sites_for(game.position(), building, bid);
                    match sites.first() {
                        Some(street) if sites.len() == 1 => {
                            place_building(game, street, bid).expect("the bid and the site were checked")
                        }
                        _ => return ask(bid.bidder, QuestionKind::PlaceBuilding { building, sites }),
                    }
                }
            };
        }
    }
}

fn deed_auction(position: &Position, square: Square) -> Auction {
    Auction::new(position, Lot::Deed(square), position.solvent_players().collect())
}

/// Ends the chance to buy the deed at its printed price, and to undo what led to the auction.
fn make_final(game: &mut RecordedGame) {
    if matches!(game.position().decision(), Decision::Purchase { .. }) {
        game.apply_final(&Move::Decline).expect("a purchase can always be declined");
    }
    game.forbid_undo();
}

fn sell_deed(game: &mut RecordedGame, winning_bid: Option<Bid>) -> Stage {
    make_final(game);
    let (result, stage) = match winning_bid {
        Some(Bid { bidder, price }) => (Move::Sold { buyer: bidder, price }, Stage::Sold),
        None => (Move::Unsold, Stage::Unsold),
    };
    game.apply_final(&result).expect("the bid was checked");
    game.game_mut().auction = None;
    stage
}

fn place_building(game: &mut RecordedGame, street: Square, bid: Bid) -> Result<Stage, IllegalMove> {
    game.apply_final(&Move::WinBuilding { street, price: bid.price })?;
    game.game_mut().auction = None;
    Ok(Stage::Sold)
}
