//! The questions for a new game: how many play, their names, and the Free Parking pot. A rematch asks none.

use core::ops::RangeInclusive;

use super::{backdrop, slots};
use crate::dos::far::Text;
use crate::games::monopoly::computer::Character;
use crate::games::monopoly::rules::{HouseRule, MAX_PLAYERS, PlayerId, Position, Rules};
use crate::games::monopoly::save::SaveIndex;
use crate::games::monopoly::save::line_of_play::LineOfPlay;
use crate::games::monopoly::save::preferences::Preferences;
use crate::games::monopoly::screens::background::Ui;
use crate::games::monopoly::screens::board;
use crate::games::monopoly::screens::input::ask_level;
use crate::games::monopoly::session::BoardName;
use crate::games::monopoly::session::game::{Computers, Game, GameId, MAX_NAME_LENGTH, Name, Names, check_name};
use crate::games::shared;
use crate::machine::Key;
use crate::storage::records::Ancestors;
use crate::text;
use crate::ui::{Button, Field, Ink, Rect, Surface, UiResult, prompt};

const WINDOW: Rect = Rect::new(13, 10, 54, 13);
const NAMES_PER_COLUMN: usize = 4;
const COLUMN_WIDTH: usize = 25;
const USUAL_OPPONENTS: usize = 3;

/// The answers to the questions.
pub(crate) struct NewGame {
    rules: Rules,
    board: BoardName,
    player_count: usize,
    /// Until the last question, this can hold names beyond the count, which were typed before going back.
    names: Names,
    computers: Computers,
    has_quick_turns: bool,
}

#[derive(Clone, Copy)]
enum Step {
    Count,
    Name { seat: usize },
    Pot,
}

#[derive(Clone, Copy)]
enum NameChoice {
    Accept,
    Computer,
    Back,
}

impl NewGame {
    /// Asks the questions, where Esc goes back one. Returns `None` if the players go back from the first.
    pub(super) fn ask(ui: &mut Ui, preferences: &Preferences) -> UiResult<Option<Self>> {
        let mut answers = Self { computers: preferences.computers, ..Self::new(preferences) };
        // No name is asked for a seat that the Options page gives to the computer.
        let is_asked = |seat: usize| preferences.computers[seat].is_none();
        let step_before =
            |seat: usize| (0..seat).rfind(|&seat| is_asked(seat)).map_or(Step::Count, |seat| Step::Name { seat });

        let mut step = Step::Count;
        loop {
            answers.draw(ui);
            step = match step {
                Step::Count => {
                    let question = text!("How many are playing, computers included?");
                    let Some(count) = ask_count(ui, question, 2..=MAX_PLAYERS, None)? else { return Ok(None) };
                    answers.player_count = count;
                    Step::Name { seat: 0 }
                }
                Step::Name { seat } => {
                    let name = if is_asked(seat) {
                        answers.ask_name(ui, seat)?
                    } else {
                        Some(computer_name(&answers.names[..seat]))
                    };
                    match name {
                        Some(name) => {
                            answers.set_name(seat, name);
                            if seat + 1 < answers.player_count { Step::Name { seat: seat + 1 } } else { Step::Pot }
                        }
                        None => step_before(seat),
                    }
                }
                Step::Pot => match ask_about_pot(ui, &preferences.rules)? {
                    Some(rules) => {
                        answers.rules = rules;
                        answers.names.truncate(answers.player_count);
                        answers.computers[answers.player_count..].fill(None);
                        return Ok(Some(answers));
                    }
                    None => step_before(answers.player_count),
                },
            };
        }
    }

    /// Asks one person only for a name, a number of opponents and their level. Returns `None` if they go back.
    pub(super) fn ask_for_one_person(ui: &mut Ui, preferences: &Preferences) -> UiResult<Option<Self>> {
        let mut answers = Self { has_quick_turns: true, ..Self::new(preferences) };
        let mut field = Field::new(MAX_NAME_LENGTH);
        loop {
            answers.player_count = 0;
            answers.draw(ui);
            let Some(name) = field.read(ui, text!("What is your first name?"), |typed| check_name(typed, &[]))? else {
                return Ok(None);
            };
            answers.seat_person_and_characters(name);
            loop {
                answers.player_count = 1;
                answers.draw(ui);
                let question = text!("How many computer players do you want to play against?");
                let Some(opponents) = ask_count(ui, question, 1..=MAX_PLAYERS - 1, Some(USUAL_OPPONENTS))? else {
                    break;
                };
                answers.player_count = 1 + opponents;
                answers.draw(ui);
                if let Some(level) = ask_level(ui)? {
                    answers.names.truncate(answers.player_count);
                    answers.computers[1..answers.player_count].fill(Some(level));
                    return Ok(Some(answers));
                }
            }
            field.select_all();
        }
    }

    /// Asks nothing. Every seat is a person's.
    pub(crate) fn with_names(preferences: &Preferences, names: &Names) -> Self {
        Self { player_count: names.len(), names: names.clone(), ..Self::new(preferences) }
    }

    fn new(preferences: &Preferences) -> Self {
        let Preferences { rules, board, .. } = *preferences;
        Self {
            rules,
            board,
            player_count: 0,
            names: Names::new(),
            computers: Computers::default(),
            has_quick_turns: false,
        }
    }

    /// Fills every seat. A character with the person's initial is left out, so that each token is an initial.
    fn seat_person_and_characters(&mut self, person: Name) {
        self.names.clear();
        self.set_name(0, person);
        let token = board::token(&self.names, PlayerId::FIRST);
        for (seat, name) in (1..MAX_PLAYERS).zip(character_names().filter(|name| !name.starts_with(token))) {
            self.set_name(seat, name);
        }
    }

    /// Replaces `game` with the new one.
    #[inline(never)] // Holds a second game.
    pub(crate) fn start(self, id: GameId, game: &mut Game) {
        *game = Game::new(Position::new(self.rules, self.player_count), self.names, id);
        game.computers = self.computers;
        game.board = self.board;
        game.has_quick_turns = self.has_quick_turns;
        game.begin();
    }

    fn draw(&self, ui: &mut Ui) {
        backdrop::draw(ui);
        let mut body = ui.window(WINDOW, Surface::Panel, text!("A new game"));
        // Translators: at most 50 columns.
        body.put(0, 0, Ink::Plain, text!("The players take their turns in this order:"));
        for (player, name) in PlayerId::first_seats(self.player_count).zip(&self.names) {
            let x = player.index() / NAMES_PER_COLUMN * COLUMN_WIDTH;
            let y = 2 + player.index() % NAMES_PER_COLUMN;
            let end = board::draw_player(&mut body, x, y, &self.names, player, name);
            if let Some(level) = self.computers[player.index()] {
                body.put(end + 1, y, Ink::Plain, level.name());
            }
        }
    }

    fn set_name(&mut self, seat: usize, name: Name) {
        match self.names.get_mut(seat) {
            Some(old) => *old = name,
            None => assert!(self.names.push(name).is_ok(), "there is room for every seat"),
        }
    }

    /// Asks for a person's name, or gives the seat to the computer. Returns `None` on Esc.
    fn ask_name(&mut self, ui: &mut Ui, seat: usize) -> UiResult<Option<Name>> {
        let mut field = Field::new(MAX_NAME_LENGTH);
        let was_person = self.computers[seat].take().is_none();
        if was_person && let Some(name) = self.names.get(seat) {
            field.prefill(name);
        }
        let choices = [
            (Field::ACCEPT, NameChoice::Accept),
            (Button::legend(Key::Tab, text!("Computer")), NameChoice::Computer),
            (Button::BACK, NameChoice::Back),
        ];
        loop {
            match field.edit(ui, text!("What is player {}'s first name?", seat + 1), &choices)? {
                NameChoice::Accept => match check_name(field.text().trim(), &self.names[..seat]) {
                    Ok(name) => return Ok(Some(name)),
                    Err(error) => ui.warn(error),
                },
                NameChoice::Computer => {
                    if let Some(level) = ask_level(ui)? {
                        self.computers[seat] = Some(level);
                        return Ok(Some(computer_name(&self.names[..seat])));
                    }
                }
                NameChoice::Back => return Ok(None),
            }
            field.select_all();
        }
    }
}

/// Replaces `game` with a new one for the same players, rules and board, and returns its line of play.
#[inline(never)] // Holds an index of the saves.
pub(crate) fn rematch(ui: &mut Ui, fixed_seed: Option<u64>, game: &mut Game, ancestors: Ancestors) -> LineOfPlay {
    let mut index = SaveIndex::new();
    slots::read_index(ui, &mut index);
    // With a fixed seed, a rematch must still have other dice.
    let seed = shared::new_seed(ui, fixed_seed.map(|_| game.id().seed.wrapping_add(1)));
    let same_again = NewGame {
        rules: *game.position().rules(),
        board: game.board,
        player_count: game.names().len(),
        names: game.names().clone(),
        computers: game.computers,
        has_quick_turns: game.has_quick_turns,
    };
    same_again.start(GameId { seed, serial: index.next_number() }, game);
    LineOfPlay::with_ancestors(&index, ancestors)
}

/// Returns a name for a computer that sits after these players.
pub(crate) fn computer_name(taken: &[Name]) -> Name {
    let mut names = character_names().cycle().skip(taken.len());
    names.find(|name| check_name(name, taken).is_ok()).expect("there are as many characters as seats")
}

fn character_names() -> impl Iterator<Item = Name> + Clone {
    Character::ALL.into_iter().map(|character| text::format(character.name()))
}

/// Asks for one of seven numbers of players. Returns `None` on Esc.
fn ask_count(
    ui: &mut Ui,
    question: Text,
    counts: RangeInclusive<usize>,
    usual: Option<usize>,
) -> UiResult<Option<usize>> {
    #[rustfmt::skip]
    const LABELS: [Text; MAX_PLAYERS] =
        [text!("(1)"), text!("(2)"), text!("(3)"), text!("(4)"), text!("(5)"), text!("(6)"), text!("(7)"), text!("(8)")];
    let mut choices = [(Button::BACK, None); MAX_PLAYERS];
    for (choice, count) in choices.iter_mut().zip(counts) {
        *choice = (Button::new(LABELS[count - 1]).preselected_if(Some(count) == usual), Some(count));
    }
    prompt::ask(ui, question, &choices)
}

/// Returns the rules with or without the Free Parking pot, or `None` on Esc.
fn ask_about_pot(ui: &mut Ui, rules: &Rules) -> UiResult<Option<Rules>> {
    // Once the players have changed any rule on the Options page, Enter takes what that page says.
    let has_default = *rules != Rules::TURBO;
    let choice = |label: Text, has_pot: bool| {
        let chosen = rules.with(HouseRule::FreeParkingPot, has_pot);
        (Button::new(label).preselected_if(has_default && chosen == *rules), Some(chosen))
    };
    prompt::ask(
        ui,
        text!("Put taxes and fines into a pot, for whoever lands on Free Parking (Y/N)?"),
        &[choice(text!("(Y)es"), true), choice(text!("(N)o"), false), (Button::BACK, None)],
    )
}
