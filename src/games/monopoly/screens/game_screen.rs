//! The table: the loop that asks whoever must decide, and what all its pages share.

use core::fmt::Display;
use core::ops::ControlFlow;

use heapless::Vec;

use super::board::log::{self, EventLog};
use super::board::scene::{self, Exhibit, Scene};
use super::board::{self, Board, BoardCache, sounds};
use crate::games::monopoly::rules::{Decision, Dice, Event, MAX_PLAYERS, Move, Position, Seats};
use crate::games::monopoly::save::Autosaver;
use crate::games::monopoly::save::preferences::Preferences;
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::undo::Undo;
use crate::games::shared::saving::SaveStatus;
use crate::machine::Key;
use crate::storage::settings::Settings;
use crate::ui::{Button, CENTER, Countdown, Ink, Pane, Rect, Surface, Ui, prompt};

/// `Break` leaves the program.
pub(crate) type Flow<T = ()> = ControlFlow<(), T>;
pub(crate) const STAY: Flow = ControlFlow::Continue(());
pub(crate) const LEAVE: Flow = ControlFlow::Break(());

/// A game of computers alone is saved only this often, as a floppy is slower than they are.
const ROUNDS_UNWATCHED: u32 = 10;

pub(crate) struct GameScreen<'t, 'm> {
    pub(crate) ui: &'t mut Ui<'m>,
    pub(crate) game: &'t mut Game,
    pub(crate) preferences: &'t mut Preferences,
    pub(crate) undo: &'t mut Undo,
    pub(crate) event_log: &'t mut EventLog,
    pub(crate) board_cache: &'t mut BoardCache,
    pub(crate) autosaver: Autosaver,
    pub(crate) save_status: SaveStatus,
    pub(crate) has_animation: bool,
    /// A key has skipped the animation, until the next question.
    pub(crate) skipping: bool,
    pub(crate) prayers: usize,
    /// Those who have said that they want none of the scarce buildings in a plan.
    pub(crate) bystanders: Seats,
    /// For each seat, the round before which the computer's offers are refused unheard.
    pub(crate) quiet_until: [u32; MAX_PLAYERS],
    /// For each seat, the last round in which it heard a minor offer.
    pub(crate) pestered_in: [u32; MAX_PLAYERS],
}

/// What a function key does at every question of a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shortcut {
    Menu,
    Save,
    Log,
    Undo,
    Estate,
    Trade,
    Look,
    Hint,
    Rules,
}

const SHORTCUTS: [(Button, Shortcut); 9] = [
    (Button::legend(Key::Escape, text!("Menu")), Shortcut::Menu),
    (Button::legend(Key::Function(2), text!("Save")), Shortcut::Save),
    (Button::legend(Key::Function(3), text!("Log")), Shortcut::Log),
    (Button::legend(Key::Function(4), text!("Undo")), Shortcut::Undo),
    (Button::shortcut(Key::Function(5), text!("Estate")), Shortcut::Estate),
    (Button::shortcut(Key::Function(6), text!("Trade")), Shortcut::Trade),
    (Button::shortcut(Key::Function(7), text!("Look")), Shortcut::Look),
    (Button::shortcut(Key::Function(8), text!("Hint")), Shortcut::Hint),
    (Button::shortcut(Key::Function(9), text!("Rules")), Shortcut::Rules),
];

#[inline(never)] // Or all this would be on the stack under the title page.
pub(crate) fn play(
    ui: &mut Ui,
    settings: &Settings,
    save_status: SaveStatus,
    game: &mut Game,
    preferences: &mut Preferences,
) {
    let (undo, event_log) = (&mut Undo::default(), &mut EventLog::default());
    game.log().iter().for_each(|&event| event_log.add(event));
    ui.countdown = (game.position().rules().minutes > 0).then(|| Countdown::new(game.time_left));
    let (autosaver, quiet_until, pestered_in) = Default::default();
    let table = &mut GameScreen {
        ui,
        game,
        preferences,
        undo,
        event_log,
        board_cache: &mut BoardCache::new(),
        autosaver,
        save_status,
        has_animation: settings.animation,
        skipping: false,
        prayers: 0,
        bystanders: Seats::NONE,
        quiet_until,
        pestered_in,
    };
    let mut round = table.game.position().round();
    while table.decide().is_continue() {
        let position = table.game.position();
        if core::mem::replace(&mut round, position.round()) != round
            && position.winner().is_none()
            && (table.game.people().next().is_some() || round.is_multiple_of(ROUNDS_UNWATCHED))
        {
            table.autosave();
        }
    }
}

impl GameScreen<'_, '_> {
    /// Takes one step. Asking again must always be safe, as a step may change nothing.
    #[inline(never)] // Or each screen's frame would be part of the loop's.
    fn decide(&mut self) -> Flow {
        let decision = self.game.position().decision();
        if let Some((player, level)) = decision.player().and_then(|player| Some((player, self.game.computer(player)?)))
        {
            return self.play_computer(player, level);
        }
        match decision {
            Decision::OpeningRoll { player } => self.offer_throw(player, text!("to see who starts")),
            Decision::Roll { player } => self.offer_roll(player),
            Decision::UtilityRoll { player } => self.offer_throw(player, text!("for the rent")),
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
    pub(crate) fn make(&mut self, chosen: Move) -> bool {
        if self.ui.countdown.as_ref().is_some_and(|clock| clock.left == 0)
            && self.game.position().check_move(&Move::TimeUp).is_ok()
        {
            self.apply(&Move::TimeUp);
        }
        // Dice and cards come from the game itself.
        let is_allowed = matches!(chosen, Move::Roll(_) | Move::Draw(_)) || self.allows(chosen);
        if is_allowed {
            self.apply(&chosen);
        }
        is_allowed
    }

    #[inline(never)] // Or every caller's frame would hold a position.
    fn apply(&mut self, chosen: &Move) {
        let (before, count) = (self.game.position().clone(), self.event_log.count());
        self.undo.note(self.game, chosen);
        self.game.apply(chosen, &mut |event| self.event_log.add(event)).expect("the move is allowed");
        let first = self.game.log().len().saturating_sub(self.event_log.count() - count);
        if matches!(chosen, Move::Roll(_)) {
            self.ui.play(sounds::DICE);
        }
        self.animate(&before, first);
        sounds::of(&self.game.log()[first..]).into_iter().for_each(|tune| self.ui.play(tune));
    }

    /// Says whether a move could be made, and if not, why.
    #[inline(never)] // As for `apply`.
    pub(crate) fn allows(&mut self, chosen: Move) -> bool {
        self.game.position().check_move(&chosen).map_err(|error| self.ui.warn(error)).is_ok()
    }

    pub(crate) fn take_chance(&mut self) {
        if let Some(chance) = self.game.chance_move() {
            self.make(chance);
        }
    }

    #[inline(never)] // As for `apply`.
    fn take_back(&mut self) {
        let Some((taken, events)) = self.undo.take_back(self.game) else {
            return self
                .ui
                .warn(text!("Nothing to undo. Dice, cards, tax, auctions and a computer's answer are final."));
        };
        self.event_log.forget(events);
        let what = match taken {
            Move::EndTurn => text!("the end of the turn"),
            Move::Buy => text!("the purchase"),
            Move::Trade(_) => text!("the deal"),
            Move::Pay | Move::PayFine => text!("the payment"),
            Move::Build { .. } | Move::Sell { .. } | Move::Mortgage(_) | Move::Unmortgage(_) | Move::Rearrange(_) => {
                text!("the change to the estate")
            }
            _ => text!("the last decision"),
        };
        self.ui.announce(text!("Undid {what}."));
    }

    /// The dice as they lie.
    pub(crate) fn dice(&self) -> Option<Dice> {
        match self.game.log().get(log::latest_roll(self.game.log())) {
            Some(&Event::Rolled { dice, .. }) => Some(dice),
            _ => None,
        }
    }

    /// Draws the board and the turn, leaving room for a prompt and its answers.
    pub(crate) fn draw_turn(&mut self, question: &dyn Display, answer_rows: usize) {
        let (game, position) = (&*self.game, self.game.position());
        let since_roll = &game.log()[log::latest_roll(game.log())..];
        let card = since_roll.iter().rev().find_map(|event| match *event {
            Event::Drew { player, card } if player == position.turn() && !position.is_start_of_turn() => Some(card),
            _ => None,
        });
        let here = position.player(position.turn()).square;
        let exhibit = match (position.decision(), card) {
            (Decision::Purchase { square, .. } | Decision::Auction { square }, _) => Exhibit::Square(square),
            (_, Some(card)) => Exhibit::Card(card),
            _ => Exhibit::Square(here),
        };
        let dice = Some(self.dice().filter(|_| !position.is_start_of_turn()).map_or([0; 2], Dice::faces));
        let mut body = page(self.ui, self.board_cache, game, text!("{}'s turn", game.name(position.turn())));
        Scene { position, dice, exhibit }.draw(&mut body);
        let prompt_rows = body.rows_for(question).max(1) + answer_rows;
        scene::draw_log(&mut body, game, game.log().len(), prompt_rows);
    }

    /// Asks one of a turn's questions. Gives `None` if the players did something else instead.
    pub(crate) fn ask_in_turn<T: Copy>(&mut self, question: &dyn Display, own: &[(Button, T)]) -> Flow<Option<T>> {
        self.draw_turn(question, 1);
        self.ask_or_pause(None, question, own)
    }

    /// Asks a question that cannot be backed out of, in a row or in a menu, so Esc pauses the game.
    pub(crate) fn ask_or_pause<T: Copy>(
        &mut self,
        menu: Option<Rect>,
        question: &dyn Display,
        own: &[(Button, T)],
    ) -> Flow<Option<T>> {
        let buttons = &mut own.iter().map(|choice| choice.0);
        Flow::Continue(self.choose_or_pause(menu, question, buttons)?.map(|place| own[place].1))
    }

    fn choose_or_pause(
        &mut self,
        menu: Option<Rect>,
        question: &dyn Display,
        own: &mut dyn Iterator<Item = Button>,
    ) -> Flow<Option<usize>> {
        self.skipping = false;
        let answer = ask_with_shortcuts(self.ui, menu, question, own);
        match answer {
            Ok(place) => return Flow::Continue(Some(place.into())),
            Err(Shortcut::Menu) => self.pause_menu()?,
            Err(shortcut) => self.follow(shortcut),
        }
        Flow::Continue(None)
    }

    pub(crate) fn follow(&mut self, shortcut: Shortcut) {
        let decider = self.game.position().decision().player().filter(|&player| self.game.computer(player).is_none());
        let person = decider.or(self.game.people().next());
        match (shortcut, person) {
            (Shortcut::Menu, _) => {}
            (Shortcut::Save, _) => self.save_and_continue(false),
            (Shortcut::Log, _) => self.show_log(),
            (Shortcut::Undo, _) => self.take_back(),
            (Shortcut::Look, _) => self.look_around(),
            (Shortcut::Rules, _) => self.show_rules(),
            (Shortcut::Estate, Some(player)) => self.plan_estate(player),
            (Shortcut::Trade, Some(player)) => self.trade(player),
            (Shortcut::Hint, Some(player)) if decider.is_some() => self.give_hint(player),
            _ => self.ui.warn(text!("That is for a person whose turn it is.")),
        }
    }
}

/// Gives the place of one of the screen's own buttons, or else a shortcut.
#[inline(never)] // Or its buttons would stay on the stack under whatever a shortcut opens.
fn ask_with_shortcuts(
    ui: &mut Ui,
    menu: Option<Rect>,
    question: &dyn Display,
    own: &mut dyn Iterator<Item = Button>,
) -> Result<u8, Shortcut> {
    let mut choices: Vec<_, 20> = own.zip(0..).map(|(button, place)| (button, Ok(place))).collect();
    choices.extend(SHORTCUTS.iter().map(|&(button, shortcut)| (button, Err(shortcut))));
    match menu {
        Some(area) => prompt::menu(ui, area, question, &choices),
        None => prompt::ask(ui, question, &choices),
    }
}

/// Draws the board, and opens a page in its middle.
pub(crate) fn page<'u>(ui: &'u mut Ui, cache: &mut BoardCache, game: &Game, title: impl Display) -> Pane<'u> {
    page_of(ui, cache, game, game.position(), &title)
}

/// As `page`, of a position that is past or only planned.
pub(crate) fn page_of<'u>(
    ui: &'u mut Ui,
    cache: &mut BoardCache,
    game: &Game,
    position: &Position,
    title: &dyn Display,
) -> Pane<'u> {
    Board { position, names: game.names(), walking: None }.draw(ui, cache);
    window(ui, position, title)
}

pub(crate) fn window<'u>(ui: &'u mut Ui, position: &Position, title: &dyn Display) -> Pane<'u> {
    if let Some(clock) = &mut ui.countdown {
        clock.place = Some((board::CLOCK, Surface::ShadedPaper));
    }
    ui.window(CENTER, Surface::Panel, title);
    match (position.decision(), position.rules().rounds) {
        (Decision::Debt(debt), _) if position.player(debt.debtor).cash < debt.amount => {
            ui.corner(Ink::Key, text!("Needs {}", position.player(debt.debtor).cash.short_of(debt.amount)))
        }
        _ if position.is_last_round() => ui.corner(Ink::Key, text!("Last round")),
        (_, 0) => ui.corner(Ink::Plain, text!("Round {}", position.round())),
        (_, limit) => ui.corner(Ink::Plain, text!("Round {}/{limit}", position.round())),
    }
    ui.body()
}
