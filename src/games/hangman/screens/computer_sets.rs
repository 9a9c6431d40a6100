//! Ordering words from the computer.

use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128StarStar;

use super::{Hangman, MENU, find_lists, page};
use crate::games::hangman::game::{Categories, MAX_SLY_ATTEMPTS, MAX_WORDS, Name, Names, Words};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::list::{self, Lists};
use crate::games::hangman::save::Order;
use crate::games::hangman::setter::{self, Difficulty, Setter};
use crate::games::shared;
use crate::games::shared::saving::{self, SaveStatus};
use crate::machine::FileError;
use crate::storage::records::AutosaveFile;
use crate::text;
use crate::ui::{Button, Field, Ink, Ui, dialog, picker, prompt};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Players,
    Category,
    Difficulty,
    Count,
    Sly,
    Start,
    Leave,
}

impl Hangman<'_, '_> {
    pub(super) fn computer_sets(&mut self) {
        let (words, categories) = (&mut Words::new(), &mut Categories::new());
        if self.take_order(words, categories) {
            let guessers = if self.save.order.for_everyone {
                self.save.roster.clone()
            } else {
                Names::from_array([Name::new("Player 1")])
            };
            self.start(&guessers, words, categories, self.save.order.is_sly);
            self.keep();
            self.play();
        }
    }

    /// Says whether there are words to play.
    #[inline(never)] // Or the lists would stay on the stack for the whole game.
    fn take_order(&mut self, words: &mut Words, categories: &mut Categories) -> bool {
        let (lists, mut line) = (&mut Lists::new(), Line::Start);
        if !find_lists(self.ui, lists) {
            return false;
        }
        loop {
            let order = &mut self.save.order;
            order.category.take_if(|category| !lists.contains(category));
            order.for_everyone &= !self.save.roster.is_empty();
            let guessers = if order.for_everyone { self.save.roster.len() } else { 1 };
            let most = if order.is_sly { MAX_WORDS.min(MAX_SLY_ATTEMPTS / guessers) } else { MAX_WORDS } as u8;
            if order.count > most {
                order.count = most;
                self.ui.warn(text!("For {guessers} players, Sly can keep track of {most} words."));
            }
            line = ask(self.ui, order, guessers, line);
            match line {
                Line::Players if self.save.roster.is_empty() => self.save.order.for_everyone = self.take_roster(),
                Line::Players => order.for_everyone ^= true,
                Line::Category => {
                    let name = |place: usize| list::title(place.checked_sub(1).map_or("MIXED", |place| &lists[place]));
                    if let Some(place) = picker::pick(self.ui, text!("Category"), lists.len() + 1, name) {
                        order.category = place.checked_sub(1).map(|place| lists[place].clone());
                    }
                }
                Line::Difficulty => {
                    order.difficulty = match order.difficulty {
                        Difficulty::Easy => Difficulty::Medium,
                        Difficulty::Medium => Difficulty::Hard,
                        Difficulty::Hard => Difficulty::Easy,
                    }
                }
                Line::Count => {
                    let hint = text!("Type a number from 1 to {most}.");
                    let parse = |typed: &str| typed.parse().ok().filter(|count| (1..=most).contains(count)).ok_or(hint);
                    let count = Field::new("", 2).read(self.ui, text!("How many words (1-{most})?"), parse);
                    order.count = count.unwrap_or(order.count);
                }
                Line::Sly => order.is_sly ^= true,
                Line::Start
                    if self.may_start_game()
                        && draw_words(
                            self.ui,
                            self.settings.seed,
                            &mut self.save_status,
                            &self.save.order,
                            lists,
                            words,
                            categories,
                        ) =>
                {
                    return true;
                }
                Line::Start => {}
                Line::Leave => return false,
            }
        }
    }
}

fn ask(ui: &mut Ui, order: &Order, guessers: usize, selected: Line) -> Line {
    ui.set_help(Topic::ComputersWords);
    let players = text::format::<24>(text!("All {guessers} of you"));
    let category = text::format::<24>(list::title(order.category.as_deref().unwrap_or("MIXED")));
    let count = text::format::<2>(order.count);
    let lines = [
        (
            Line::Players,
            text!("<P> Players"),
            if order.for_everyone { &players } else { "Just you" },
            text!("Play alone, or let everyone guess."),
        ),
        (Line::Category, text!("<C> Category"), &category, text!("Any .LST file on the disk.")),
        (
            Line::Difficulty,
            text!("<D> Difficulty"),
            ["Easy", "Medium", "Hard"][order.difficulty as usize],
            text!("Hard words have rare letters."),
        ),
        (Line::Count, text!("<W> Words"), &count, text!("How many each player gets.")),
        (
            Line::Sly,
            text!("<S> Sly"),
            if order.is_sly { "ON" } else { "OFF" },
            text!("It changes its word to dodge you."),
        ),
        (Line::Start, text!("<Y> Start"), "", text!("")),
    ];
    let mut body = page(ui, text!("The computer sets the words"));
    let mut choices = [(MENU, Line::Leave); 7];
    for (place, (line, label, value, about)) in lines.into_iter().enumerate() {
        let y = 2 + 2 * place + usize::from(line == Line::Start);
        body.put(18, y, Ink::Good, value);
        body.put(34, y, Ink::Plain, about);
        choices[place] = (Button::new(label).at(0, y, 16).preselected_if(line == selected), line);
    }
    prompt::ask(ui, text!("Press a letter to change that line, and Y to start."), &choices)
}

/// Says whether it found any. A list that fails is named, and a mixture does without it.
#[inline(never)] // As for `take_order`.
fn draw_words(
    ui: &mut Ui,
    seed: Option<u64>,
    save_status: &mut SaveStatus,
    order: &Order,
    lists: &mut Lists,
    words: &mut Words,
    categories: &mut Categories,
) -> bool {
    prompt::status(ui, text!("Choosing words..."));
    ui.show();
    let (setter, file) = (&mut Setter::default(), &mut AutosaveFile::new(setter::FILE));
    saving::load_or_warn(ui, file, setter);
    let generator = &mut Xoshiro128StarStar::seed_from_u64(shared::new_seed(ui, seed));
    let (wanted, is_mixed, mut has_reported) = (usize::from(order.count), order.category.is_none(), false);
    // Two lists may share a word, so a mixture is given some spare draws.
    let mut draws = if is_mixed { 2 * wanted } else { 1 };
    while draws > 0 && words.len() < wanted && !lists.is_empty() {
        let name = order
            .category
            .clone()
            .unwrap_or_else(|| lists[setter.pick_list(lists, order.difficulty, generator)].clone());
        match setter.draw(ui.files(), &name, (order.difficulty, if is_mixed { 1 } else { wanted }), generator, words) {
            Ok(Some(skipped)) if !core::mem::replace(&mut has_reported, true) => {
                dialog::notice(ui, &name, text!("{skipped}."))
            }
            Ok(_) => {}
            Err(list::Fault::File(error)) if error != FileError::BadDisk => {
                if shared::ask_for_game_disk(ui, text!("Word list"), text!("{name} was not read: {error}.")) {
                    continue;
                }
                break;
            }
            Err(fault) => {
                dialog::notice(ui, text!("Word list"), text!("{name} cannot be used: {fault}."));
                if !is_mixed {
                    break;
                }
                lists.retain(|other| *other != name);
                continue;
            }
        }
        let _ = categories.resize(words.len(), name);
        draws -= 1;
    }
    if !words.is_empty() {
        saving::save_or_prompt(ui, save_status, file, setter);
    }
    !words.is_empty()
}
