//! The table: the loop that asks whoever must decide, and what all its pages share.

use core::fmt::Display;
use core::ops::ControlFlow;

use heapless::Vec;

use super::board::Board;
use super::log;
use super::scene::{self, Exhibit, Scene};
use crate::machine::Key;
use crate::monopoly::game::Game;
use crate::monopoly::rules::{Decision, Dice, Event, Move, Position};
use crate::monopoly::save::Autosaver;
use crate::ui::{Button, CENTRE, Ink, Pane, Rect, Surface, Ui};

/// `Break` leaves the program.
pub(super) type Flow<T = ()> = ControlFlow<(), T>;
pub(super) const STAY: Flow = ControlFlow::Continue(());
pub(super) const LEAVE: Flow = ControlFlow::Break(());

pub(super) struct Table<'t, 'm> {
    pub(super) ui: &'t mut Ui<'m>,
    pub(super) game: &'t mut Game,
    pub(super) autosaver: Autosaver,

    /// A key has skipped the animation, until the next question.
    pub(super) skipping: bool,
    pub(super) prayers: usize,
}

/// A choice of the screen's own, or one of those that every question of a turn has.
#[derive(Clone, Copy)]
enum Answer<T> {
    Own(T),
    Menu,
    Save,
    Log,
}

impl<'t, 'm> Table<'t, 'm> {
    pub(super) fn new(ui: &'t mut Ui<'m>, game: &'t mut Game) -> Self {
        Self { ui, game, autosaver: Autosaver::default(), skipping: false, prayers: 0 }
    }

    pub(super) fn play(&mut self) {
        let mut round = self.game.position().round();
        while self.decide().is_continue() {
            let position = self.game.position();
            if position.round() != round && position.winner().is_none() {
                round = position.round();
                self.autosave();
            }
        }
    }

    /// Takes one step. Asking again must always be safe, as a step may change nothing.
    fn decide(&mut self) -> Flow {
        match self.game.position().decision() {
            Decision::Roll { player } => self.offer_roll(player),
            Decision::UtilityThrow { player } => self.offer_throw(player),
            Decision::Draw { .. } => {
                self.take_chance();
                STAY
            }
            Decision::Purchase { player, square } => self.offer_deed(player, square),
            Decision::Auction { square } => self.auction_for_bank(square),
            Decision::Tax { player } => self.offer_tax(player),
            Decision::Debt(debt) => self.trouble(debt),
            Decision::EndTurn { player } => self.offer_business(player),
            Decision::Over { .. } => self.final_tally(),
        }
    }

    /// Makes a move and shows it, or says why it cannot be made.
    #[inline(never)] // Or every caller's frame would hold a position.
    pub(super) fn make(&mut self, chosen: Move) -> bool {
        let (before, mut events) = (self.game.position().clone(), 0);
        let made = self.game.apply(&chosen, &mut |_| events += 1);
        match made {
            Ok(()) => self.animate(&before, events),
            Err(refusal) => self.ui.hint(refusal),
        }
        made.is_ok()
    }

    /// Says whether a move could be made, and if not, why.
    #[inline(never)] // As for `make`.
    pub(super) fn allows(&mut self, chosen: Move) -> bool {
        self.game.position().allows(&chosen).map_err(|refusal| self.ui.hint(refusal)).is_ok()
    }

    pub(super) fn take_chance(&mut self) {
        if let Some(chance) = self.game.chance_move() {
            self.make(chance);
        }
    }

    /// The dice as they lie.
    pub(super) fn dice(&self) -> Option<Dice> {
        match self.game.log().get(log::latest_roll(self.game.log())) {
            Some(&Event::Rolled { dice, .. }) => Some(dice),
            _ => None,
        }
    }

    /// Draws the board and the turn, leaving room for a prompt.
    pub(super) fn draw_turn(&mut self, question: &dyn Display) {
        let (game, position) = (&*self.game, self.game.position());
        let since_roll = &game.log()[log::latest_roll(game.log())..];
        let card = since_roll.iter().rev().find_map(|event| match *event {
            Event::Drew { player, card } if player == position.turn() && !position.turn_is_fresh() => Some(card),
            _ => None,
        });
        let here = position.player(position.turn()).at;
        let exhibit = match (position.decision(), card) {
            (Decision::Purchase { square, .. } | Decision::Auction { square }, _) => Exhibit::Square(square),
            (_, Some(card)) => Exhibit::Card(card),
            _ => Exhibit::Square(here),
        };
        let dice = self.dice().filter(|_| !position.turn_is_fresh()).map_or([0; 2], Dice::faces);

        Board { position, names: game.names(), walking: None }.draw(self.ui);
        let mut body = turn_window(self.ui, game, position);
        Scene { position, dice, exhibit }.draw(&mut body);
        let prompt_rows = body.rows_for(question) + 1;
        scene::draw_log(&mut body, game, game.log().len(), prompt_rows);
    }

    /// Asks one of a turn's questions. Gives `None` if the players did something else instead.
    pub(super) fn ask_in_turn<T: Copy>(&mut self, question: impl Display, own: &[(Button, T)]) -> Flow<Option<T>> {
        self.draw_turn(&question);
        self.ask_or_pause(None, question, own)
    }

    /// Asks a question that cannot be backed out of, in a row or in a menu, so Esc pauses the game.
    pub(super) fn ask_or_pause<T: Copy>(
        &mut self,
        menu: Option<Rect>,
        question: impl Display,
        own: &[(Button, T)],
    ) -> Flow<Option<T>> {
        self.skipping = false;
        let mut choices: Vec<_, 13> = own.iter().map(|&(button, value)| (button, Answer::Own(value))).collect();
        choices.extend([
            (Button::legend(Key::Escape, "Menu"), Answer::Menu),
            (Button::legend(Key::Function(2), "Save"), Answer::Save),
            (Button::legend(Key::Function(3), "Log"), Answer::Log),
        ]);
        let answer = match menu {
            Some(area) => self.ui.menu(area, question, &choices),
            None => self.ui.ask(question, &choices),
        };
        match answer {
            Answer::Own(value) => return Flow::Continue(Some(value)),
            Answer::Menu => self.pause_menu()?,
            Answer::Save => self.save_and_continue(),
            Answer::Log => self.show_log(),
        }
        Flow::Continue(None)
    }
}

/// Draws the board, and opens a page in its middle.
pub(super) fn page<'u>(ui: &'u mut Ui, game: &Game, title: impl Display) -> Pane<'u> {
    Board { position: game.position(), names: game.names(), walking: None }.draw(ui);
    window(ui, game.position(), title)
}

pub(super) fn turn_window<'u>(ui: &'u mut Ui, game: &Game, position: &Position) -> Pane<'u> {
    window(ui, position, format_args!("{}'s turn", game.name(position.turn())))
}

fn window<'u>(ui: &'u mut Ui, position: &Position, title: impl Display) -> Pane<'u> {
    ui.window(CENTRE, Surface::Panel, title);
    match position.decision() {
        Decision::Debt(debt) => {
            ui.corner(Ink::Key, format_args!("Needs {}", position.player(debt.debtor).cash.short_of(debt.amount)));
        }
        _ => ui.corner(Ink::Plain, format_args!("Round {}", position.round())),
    }
    ui.body()
}
