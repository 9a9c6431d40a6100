//! The questions of an ordinary turn.

pub(crate) mod business;
pub(crate) mod computers;
pub(crate) mod saving;
pub(crate) mod trouble;
use core::fmt;

use heapless::Vec;

use super::game_screen::{Flow, GameScreen, STAY};
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Decision, Event, HouseRule, Money, Move, PlayerId, Rules, Square, TaxChoice};
use crate::machine::Key;
use crate::text;
use crate::ui::Button;

#[derive(Clone, Copy)]
enum BeforeRoll {
    Roll,
    LeaveJailBy(Move),
    Business,
}

#[derive(Clone, Copy)]
enum AtDeed {
    Buy,
    Decline,
    RaiseCash,
}

impl GameScreen<'_, '_> {
    pub(crate) fn offer_roll(&mut self, player: PlayerId) -> Flow {
        let (position, name) = (self.game.position(), self.game.name(player));
        let (jailed, fresh) = (position.player(player).jailed, position.is_start_of_turn());
        let question = text::format::<100>(fmt::from_fn(|f| match jailed {
            Some(failed) => write_text!(f, "{name} is in jail. Try {} of 3 for doubles?", failed + 1),
            None if fresh => write_text!(f, "{name}, press Enter to roll."),
            None => write_text!(f, "Doubles! {name}, Enter rolls again."),
        }));
        let mut choices = Vec::<_, 5>::from_array([(Button::new(text!("(R)oll")).preselected(), BeforeRoll::Roll)]);
        if jailed.is_some() {
            choices.extend([(Button::new(text!("(P)ay $50")), BeforeRoll::LeaveJailBy(Move::PayFine))]);
            let card = (Button::new(text!("(U)se card")), BeforeRoll::LeaveJailBy(Move::UseJailCard));
            choices.extend((position.jail_cards(player) > 0).then_some(card));
        }
        // Y opens other business after a move, so it does here too.
        choices.extend(
            [Button::new(text!("(O)ther business")), Button::unlisted(Key::Char('Y'))]
                .map(|button| (button, BeforeRoll::Business)),
        );

        self.ui.set_help(if jailed.is_some() { Topic::Jail } else { Topic::Turn });
        match self.ask_in_turn(&question, &choices)? {
            Some(BeforeRoll::Roll) => self.take_chance(),
            Some(BeforeRoll::LeaveJailBy(way)) if self.make(way) => self.take_chance(),
            Some(BeforeRoll::Business) => _ = self.other_business(player)?,
            Some(BeforeRoll::LeaveJailBy(_)) | None => {}
        }
        STAY
    }

    pub(crate) fn offer_throw(&mut self, player: PlayerId, purpose: Text) -> Flow {
        let question = text::format::<80>(text!("{}, press Enter to throw {purpose}.", self.game.name(player)));
        self.ui.set_help(if self.game.log().iter().any(|event| matches!(event, Event::Drew { .. })) {
            Topic::Rent
        } else {
            Topic::Turn
        });
        if self.ask_in_turn(&question, &[(Button::new(text!("(R)oll")).preselected(), ())])?.is_some() {
            self.take_chance();
        }
        STAY
    }

    pub(crate) fn offer_deed(&mut self, player: PlayerId, square: Square) -> Flow {
        let (worth, price) = (self.game.position().worth(player), square.price());
        self.ui.set_help(Topic::BuyingAndAuctions);
        let has_auctions = !self.game.position().rules().has(HouseRule::NoAuctions);
        if worth.liquid() < price && has_auctions {
            self.ui.warn(text!("{} cannot raise {price}, so it goes to auction.", self.game.name(player)));
            // Backing out leads to the usual question, for a player who hopes to trade for the cash.
            if self.auction(square) {
                return STAY;
            }
        }
        let short = worth.cash.short_of(price);
        let question = text::format::<100>(fmt::from_fn(|f| {
            write_text!(f, "Buy {square} for {price}?")?;
            if short > Money::ZERO { write_text!(f, " You are {short} short.") } else { Ok(()) }
        }));
        let choices = [
            (Button::new(text!("(Y)es")), AtDeed::Buy),
            (Button::new(if has_auctions { text!("(N)o, auction it") } else { text!("(N)o") }), AtDeed::Decline),
            (Button::new(text!("(R)aise cash")), AtDeed::RaiseCash),
        ];
        loop {
            match self.ask_in_turn(&question, &choices)? {
                Some(AtDeed::Buy) if self.make(Move::Buy) => return STAY,
                Some(AtDeed::Decline)
                    if (has_auctions && self.auction(square)) || (!has_auctions && self.make(Move::Decline)) =>
                {
                    return STAY;
                }
                // A shortcut may have changed the cash, the decision or whose it is.
                None if self.game.position().decision() != (Decision::Purchase { player, square })
                    || self.game.position().player(player).cash != worth.cash
                    || self.game.computer(player).is_some() =>
                {
                    return STAY;
                }
                Some(AtDeed::RaiseCash) => return self.other_business(player).map_continue(drop),
                _ => self.ui.set_help(Topic::BuyingAndAuctions),
            }
        }
    }

    pub(crate) fn offer_tax(&mut self, player: PlayerId) -> Flow {
        let question = text::format::<100>(text!("{}, which tax? Your choice is final.", self.game.name(player)));
        let choices = [
            (Button::new(text!("(P)ay $200")), TaxChoice::Flat),
            (Button::new(text!("(C)alculate 10% of worth")), TaxChoice::TenPercent),
        ];
        const { assert!(Rules::FLAT_INCOME_TAX.0 == 200 && Rules::JAIL_FINE.0 == 50, "the labels name these sums") };
        self.ui.set_help(Topic::TaxesAndCards);
        if let Some(choice) = self.ask_in_turn(&question, &choices)? {
            self.make(Move::Tax(choice));
        }
        STAY
    }

    pub(crate) fn offer_business(&mut self, player: PlayerId) -> Flow {
        let choices =
            [(Button::new(text!("(Y)es")), true), (Button::new(text!("(N)o, end the turn")).preselected(), false)];
        self.ui.set_help(Topic::Turn);
        if let Some(wanted) = self.ask_in_turn(&text!("Conduct other business (Y/N)?"), &choices)?
            && (!wanted || self.other_business(player)?)
        {
            self.end_turn();
        }
        STAY
    }
}
