//! An offer and its answers, whoever makes them: accept, refuse or counter.

use core::fmt::{self, Display};

use super::{consequences, contents};
use crate::dos::far::Text;
use crate::games::monopoly::computer::{Answer, Level, Objection};
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Deal, Move, Side};
use crate::games::monopoly::screens::board::deeds::group_name;
use crate::games::monopoly::screens::game_screen::{GameScreen, page};
use crate::machine::Key;
use crate::ui::{Button, Ink, Rect, prompt};

/// How long a person who asks for peace is left in it.
const QUIET_ROUNDS: u32 = 5;

#[derive(Clone, Copy)]
enum Reply {
    Accept,
    Refuse,
    Counter,
    Quiet,
    Hint,
}

fn reason(objection: Objection) -> impl Display {
    fmt::from_fn(move |f| match objection {
        Objection::BreaksMyGroup(group) => {
            write_text!(f, "you cannot pay enough to break up my {} group.", group_name(group))
        }
        Objection::CompletesYourGroup(group) => {
            write_text!(f, "{} would be worth more to you than you can pay.", group_name(group))
        }
        Objection::NotWorthAnyPrice => write_text!(f, "no price that you can pay makes it worth my while."),
        Objection::CouldNotPayDebt => write_text!(f, "I still could not pay my debt."),
        Objection::GetsItAllAnyway => write_text!(f, "you cannot pay me, so I expect to get it all anyway."),
    })
}

impl GameScreen<'_, '_> {
    /// The first of a deal's players offers it, and the rules allow it. Says whether any deal was made.
    pub(crate) fn negotiate(&mut self, first: Deal) -> bool {
        let (mut deal, mut is_counter) = (first, false);
        loop {
            let [proposer, responder] = deal.players();
            let counter =
                match self.game.computer(responder).map(|level| self.computer_player(level, responder).answer(&deal)) {
                    Some(Answer::Accept) => break,
                    // Two computers stop at one counter-offer.
                    Some(Answer::Counter(counter)) if !is_counter || self.game.computer(proposer).is_none() => {
                        Some(counter)
                    }
                    Some(Answer::Refuse(objection)) if self.game.computer(proposer).is_none() => {
                        self.ui.warn(text!("{} says no: {}", self.game.name(responder), reason(objection)));
                        None
                    }
                    Some(_) => None,
                    None if !is_counter && self.game.computer(proposer).is_some() && self.suppress_offer(&deal) => None,
                    None => match self.ask_about(&deal, is_counter) {
                        Ok(()) => break,
                        Err(counter) => counter,
                    },
                };
            if self.game.computer(responder).is_some() {
                self.undo.seal();
            }
            let Some(counter) = counter else { return false };
            (deal, is_counter) = (counter, true);
        }
        let made = self.make(Move::Trade(deal));
        for player in deal.players() {
            if self.game.computer(player).is_some() {
                self.undo.seal();
                self.build_out_of_turn(player);
            }
        }
        made
    }

    /// A person hears no offer while asking for quiet, and at most one a round that completes no group.
    fn suppress_offer(&mut self, deal: &Deal) -> bool {
        let (position, seat) = (self.game.position(), deal.responder.player.index());
        let is_minor = Side::BOTH.into_iter().all(|side| position.groups_completed(deal, side).next().is_none());
        position.round() < self.quiet_until[seat]
            || is_minor && core::mem::replace(&mut self.pestered_in[seat], position.round()) == position.round()
    }

    pub(crate) fn draw_deal(&mut self, title: Text, deal: &Deal) {
        let game = &*self.game;
        let mut body = page(self.ui, self.board_cache, game, title);
        for (side, offer) in deal.offers().iter().enumerate() {
            let text = text!("{} gives {}.", game.name(offer.player), contents(offer));
            body.part(Rect::new(0, 4 * side, 50, 4)).paragraph_that_fits(Ink::Strong, &text);
        }
    }

    pub(crate) fn draw_whole_deal(&mut self, title: Text, deal: &Deal) {
        self.draw_deal(title, deal);
        self.ui.body().part(Rect::new(0, 8, 50, 5)).paragraph_that_fits(Ink::Key, &consequences(self.game, deal));
    }

    /// Asks the second of a deal's players, who may give a counter-offer.
    fn ask_about(&mut self, deal: &Deal, is_counter: bool) -> Result<(), Option<Deal>> {
        let [proposer, responder] = deal.players();
        // No default: a stray Enter should neither make the deal nor throw it away.
        let choices = [
            (Button::new(text!("(A)ccept")), Reply::Accept),
            (Button::new(text!("(R)efuse")), Reply::Refuse),
            (Button::new(text!("(C)ounter")), Reply::Counter),
            (Button::legend(Key::Escape, text!("Refuse")), Reply::Refuse),
            (Button::legend(Key::Function(8), text!("Hint")), Reply::Hint),
            (Button::new(text!("(Q)uiet, please")), Reply::Quiet),
        ];
        let choices = &choices[..5 + usize::from(self.game.computer(proposer).is_some() && !is_counter)];
        loop {
            self.draw_whole_deal(if is_counter { text!("A counter-offer") } else { text!("An offer") }, deal);
            self.ui.set_help(Topic::TradeScreen);
            let question = text!("{}, what do you say to {}?", self.game.name(responder), self.game.name(proposer));
            match prompt::ask(self.ui, question, choices) {
                Reply::Accept => return Ok(()),
                Reply::Refuse => return Err(None),
                Reply::Counter => match self.edit_deal(deal.reversed()) {
                    Some(counter) if counter == deal.reversed() => return Ok(()),
                    Some(counter) => return Err(Some(counter)),
                    None => {}
                },
                Reply::Quiet => {
                    self.quiet_until[responder.index()] = self.game.position().round().saturating_add(QUIET_ROUNDS);
                    self.ui.announce(text!("No more offers from the computer for {QUIET_ROUNDS} rounds."));
                    return Err(None);
                }
                Reply::Hint => match self.computer_player(Level::Hard, responder).answer(deal) {
                    Answer::Accept => {
                        self.ui.announce(text!("Hint: accept. It raises your chances by a fair share of theirs."))
                    }
                    Answer::Counter(Deal { proposer: gives, responder: gets })
                        if gets.cash.0 > 0 || gives.cash.0 == 0 =>
                    {
                        self.ui.announce(text!("Hint: too cheap. Counter, asking {} in cash.", gets.cash));
                    }
                    Answer::Counter(Deal { proposer: gives, .. }) => {
                        self.ui.announce(text!("Hint: too dear. Counter, paying {}.", gives.cash))
                    }
                    Answer::Refuse(_) => self.ui.announce(text!("Hint: refuse. No price that they can pay is enough.")),
                },
            }
        }
    }
}
