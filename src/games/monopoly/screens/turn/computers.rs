//! The computer's turns, its hints, and handing a seat over to it.

use core::fmt;

use heapless::Vec;

use crate::games::monopoly::computer::{ComputerPlayer, Intent, Level};
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Decision, MAX_PLAYERS, Move, Plan, PlayerId, Side, TaxChoice};
use crate::games::monopoly::save::preferences::Speed;
use crate::games::monopoly::screens::board::deeds::{self, group_name};
use crate::games::monopoly::screens::game_screen::{Flow, GameScreen, STAY, page};
use crate::games::monopoly::screens::trade::contents;
use crate::machine::Key;
use crate::ui::{Button, Ui, prompt};

/// Esc gives `None`.
pub(crate) fn ask_level(ui: &mut Ui) -> Option<Level> {
    let choices = [
        (Button::new(text!("(E)asy")), Some(Level::Easy)),
        (Button::new(text!("(N)ormal")).preselected(), Some(Level::Normal)),
        (Button::new(text!("(H)ard")), Some(Level::Hard)),
        (Button::BACK, None),
    ];
    prompt::ask(ui, text!("How well should the computer play?"), &choices)
}

impl GameScreen<'_, '_> {
    pub(crate) fn computer_player(&self, level: Level, me: PlayerId) -> ComputerPlayer<'_> {
        ComputerPlayer { weights: level.weights(), position: self.game.position(), me }
    }

    /// Takes one decision, and leaves it on the screen for a moment.
    #[inline(never)] // Its plans and deals must not stay on the stack under other screens.
    pub(crate) fn play_computer(&mut self, player: PlayerId, level: Level) -> Flow {
        let news = self.event_log.count();
        self.skipping |= self.preferences.speed >= Speed::Fast;
        match self.computer_player(level, player).intent() {
            Intent::Roll => self.take_chance(),
            Intent::Make(chosen) => _ = self.make(chosen),
            Intent::Offer(deal) => _ = self.negotiate(deal) || self.make(Move::Refuse(deal)),
            Intent::Finish(plan) => {
                self.carry_out_for_good(&plan);
                self.end_turn();
            }
        }
        self.undo.seal();
        if !self.game.position().is_playing(player) && self.game.people().next().is_some() {
            self.show_bankruptcy(player, Some(4 * self.preferences.speed.pause()));
        }
        let is_next = |player| self.game.computer(player).is_some();
        if self.event_log.count() == news || !self.game.position().decision().player().is_some_and(is_next) {
            self.ui.drop_kept_key();
            return STAY;
        }
        self.watch()
    }

    fn watch(&mut self) -> Flow {
        let speed = self.preferences.speed;
        self.draw_turn(&"", 0);
        self.ui.set_help(Topic::ComputerPlayers);
        let keys = [
            Button::legend(Key::Escape, text!("Pause")),
            Button::legend(Key::Char('S'), text!("Speed")),
            Button::legend(Key::Function(3), text!("Log")),
        ];
        let key =
            prompt::watch(self.ui, text!("The computer is playing, at {} speed.", speed.name()), &keys, speed.pause());
        self.skipping = false;
        match key {
            Some(Key::Escape) => return self.pause_menu(),
            Some(Key::Char('S' | 's')) => self.preferences.speed = speed.next(),
            Some(Key::Function(3)) => self.show_log(),
            _ => {}
        }
        STAY
    }

    fn carry_out_for_good(&mut self, plan: &Plan) {
        if *plan != Plan::of(self.game.position(), plan.owner) {
            self.carry_out(plan);
            self.undo.seal();
        }
    }

    pub(crate) fn end_turn(&mut self) {
        let (position, mover) = (self.game.position(), self.game.position().turn());
        let landlord = position.owner(position.player(mover).square).filter(|&owner| owner != mover);
        self.make(Move::EndTurn);
        landlord.into_iter().for_each(|landlord| self.build_out_of_turn(landlord));
    }

    /// After a deal or some rent.
    pub(crate) fn build_out_of_turn(&mut self, player: PlayerId) {
        if let Some(plan) =
            self.game.computer(player).and_then(|level| self.computer_player(level, player).plan_out_of_turn())
        {
            self.carry_out_for_good(&plan);
        }
    }

    /// Says what the hard level would do, and why.
    #[inline(never)] // As for `play_computer`.
    pub(crate) fn give_hint(&mut self, player: PlayerId) {
        let (game, position, computer_player) =
            (&*self.game, self.game.position(), self.computer_player(Level::Hard, player));
        let (intent, decision) = (computer_player.intent(), position.decision());
        let value = if let Decision::Purchase { square, .. } = decision {
            computer_player.value_of(square)
        } else {
            Default::default()
        };
        let reserve = computer_player.reserve();
        let advice = fmt::from_fn(|f| match intent {
            Intent::Roll if position.player(player).jailed.is_none() => {
                write_text!(f, "roll. Business can wait until you have moved.")
            }
            Intent::Roll => write_text!(f, "try for doubles. Jail is cheaper than the board just now."),
            Intent::Make(Move::PayFine | Move::UseJailCard) => {
                write_text!(f, "get out now. There is more to buy than to fear.")
            }
            Intent::Make(Move::Buy) => write_text!(f, "buy it. To you it is worth about {value}."),
            Intent::Make(Move::Decline)
                if position
                    .player(position.turn())
                    .square
                    .deed()
                    .is_some_and(|deed| deed.price() <= value.min(position.player(player).cash)) =>
            {
                write_text!(f, "auction it. The others are short of cash.")
            }
            Intent::Make(Move::Decline) => write_text!(f, "let it go. Just now you can spare about {value} for it."),
            Intent::Make(Move::Tax(TaxChoice::Flat)) => write_text!(f, "pay $200. You are worth $2,000 or more."),
            Intent::Make(Move::Tax(_)) => write_text!(f, "pay 10%. You are worth under $2,000."),
            Intent::Make(Move::Pay) => write_text!(f, "pay. You have enough now."),
            Intent::Make(Move::Rearrange(_)) if matches!(decision, Decision::Debt(_)) => {
                write_text!(f, "press F5, for the way to pay that gives up least rent.")
            }
            Intent::Make(Move::Rearrange(plan)) => {
                let aim = if matches!(decision, Decision::Purchase { .. }) {
                    text!("to buy this, which is worth more")
                } else {
                    text!("for cash to trade with")
                };
                write_text!(f, "mortgage {}, {aim}.", deeds::names(plan.mortgaged - position.mortgaged()))
            }
            Intent::Make(_) => write_text!(f, "only a deal can save you. Everything you own falls short."),
            Intent::Offer(deal) => {
                write_text!(
                    f,
                    "offer {} {} for {}",
                    game.name(deal.responder.player),
                    contents(&deal.proposer),
                    contents(&deal.responder)
                )?;
                match position.groups_completed(&deal, Side::Proposer).next() {
                    Some(group) => write_text!(f, ". It completes {}.", group_name(group)),
                    None => write_text!(f, ". You gain by it."),
                }
            }
            Intent::Finish(plan) if plan == Plan::of(position, player) => {
                write_text!(f, "end your turn. Nothing is worth spending on, with ${reserve} kept for rent.")
            }
            Intent::Finish(plan) => match plan.building_sites(position).first().and_then(|street| street.group()) {
                Some(group) => write_text!(
                    f,
                    "build on {} (F5). It pays best, and ${reserve} at hand covers the risk.",
                    group_name(group)
                ),
                None if !position.mortgaged().contains_all(plan.mortgaged) => write_text!(
                    f,
                    "mortgage {} (F5), for cash to bid with at auctions.",
                    deeds::names(plan.mortgaged - position.mortgaged())
                ),
                None => write_text!(
                    f,
                    "lift the mortgage on {}. You have cash to spare.",
                    deeds::names(position.mortgaged() - plan.mortgaged)
                ),
            },
        });
        self.ui.announce(text!("Hint: {advice}"));
    }

    /// Lets someone go home, or take a computer's seat.
    pub(crate) fn change_seats(&mut self) {
        self.ui.set_help(Topic::LeavingEarly);
        page(self.ui, self.board_cache, self.game, text!("Leave or join"));
        let players: Vec<PlayerId, MAX_PLAYERS> = self.game.position().solvent_players().collect();
        let Some(player) = self.pick_player(2, text!("Whose seat? Press the player's number."), &players) else {
            return;
        };
        let (name, is_person) = (self.game.names()[player.index()].clone(), self.game.computer(player).is_none());
        let choices = [
            (
                Button::new(if is_person { text!("(C)omputer takes over") } else { text!("(P)erson takes over") }),
                Some(true),
            ),
            (Button::new(text!("(R)esign")), Some(false)),
            (Button::BACK, None),
        ];
        match prompt::ask(self.ui, text!("What becomes of {name}'s seat?"), &choices) {
            Some(true) => {
                self.game.computers[player.index()] = is_person.then(|| ask_level(self.ui)).flatten();
                self.undo.seal();
            }
            Some(false) if self.game.position().check_move(&Move::Resign(player)).is_err() => {
                self.ui.warn(text!("Settle what is open first. One resigns between rolls."))
            }
            Some(false) if prompt::confirm(self.ui, text!("{name} leaves, and gives all back to the bank (Y/N)?")) => {
                _ = self.make(Move::Resign(player))
            }
            _ => {}
        }
    }
}
