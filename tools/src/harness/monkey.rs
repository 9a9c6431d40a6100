//! Seeded random choices, and a player that makes them. It reads only the prompt, so it plays in any language.

use std::collections::{HashMap, VecDeque};

use game_night::machine::{ChoiceKind, Key};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;

use super::keys;
use super::scripted::{AskedChoice, AskedPrompt};

const NUMBERS: [&str; 12] = ["1", "1", "2", "2", "3", "4", "8", "10", "62", "200", "1500", "99999999"];

pub struct Monkey {
    generator: Xoshiro128StarStar,
    /// What it types into a field, besides numbers. Each is a [script](keys::parse).
    pub words: &'static [&'static str],
    /// Of every hundred keys, how many are Enter where a button is selected. That moves a game on.
    pub haste: usize,
    /// The rest of a word.
    typing: VecDeque<Key>,
    /// By the keys that a prompt offers, and the index of the one that was taken.
    times_taken: HashMap<(String, usize), u32>,
}

impl Monkey {
    pub fn new(seed: u64) -> Self {
        Self {
            generator: Xoshiro128StarStar::seed_from_u64(seed),
            words: &["Ann"],
            haste: 50,
            typing: VecDeque::new(),
            times_taken: HashMap::new(),
        }
    }

    /// Returns a random number less than `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.generator.next_u32() as usize % bound
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Returns a key for a prompt: usually the choice that it has taken least, and now and then any key at all.
    pub fn key(&mut self, prompt: &AskedPrompt) -> Key {
        let has_selection = prompt.choices.iter().any(|choice| choice.kind == ChoiceKind::SelectedButton);
        let takes_text = prompt.takes_text();
        if !takes_text {
            self.typing.clear();
        } else if self.typing.is_empty() && self.below(4) < if prompt.field.is_some() { 3 } else { 1 } {
            let words = self.pick(&[self.words, &NUMBERS]);
            self.typing = keys::parse(self.pick(words)).into();
            self.typing.push_back(Key::Enter);
        }
        match self.typing.pop_front() {
            Some(key) => key,
            None if prompt.choices.is_empty() || self.below(12) == 0 => self.any_key(takes_text),
            None if has_selection && self.below(100) < self.haste => Key::Enter,
            None => self.choose(&prompt.choices),
        }
    }

    fn any_key(&mut self, takes_text: bool) -> Key {
        match self.below(8) {
            0..4 => self.pick(&keys::special().collect::<Vec<_>>()),
            4 => Key::Click { column: self.below(80) as u8, row: self.below(25) as u8 },
            // Letters could spell an English word.
            5..7 if !takes_text => Key::Char((b' ' + self.below(95) as u8).into()),
            _ => Key::Char(self.pick(&['é', 'Ñ', '║', '€', '\0', ' ', '?', '7'])),
        }
    }

    fn choose(&mut self, choices: &[AskedChoice]) -> Key {
        // A grid has many cells, and a game may need them all.
        let grid = choices.iter().find(|choice| matches!(choice.kind, ChoiceKind::Grid { .. }));
        let choice = match grid {
            Some(grid) if self.below(100) < self.haste => grid,
            _ => &choices[self.least_taken(choices)],
        };
        match choice.kind {
            ChoiceKind::Grid { columns, rows } => Key::Click {
                column: choice.place.x + self.below(columns.max(1).into()) as u8 * choice.place.width,
                row: choice.place.y + self.below(rows.max(1).into()) as u8,
            },
            // On a screen that is typed on, only a click presses a button.
            ChoiceKind::Button if self.below(4) == 0 => Key::Click { column: choice.place.x, row: choice.place.y },
            _ => choice.key,
        }
    }

    /// Returns the index of the least taken of three choices, so that the order varies.
    fn least_taken(&mut self, choices: &[AskedChoice]) -> usize {
        let offered: String = choices.iter().map(|choice| format!("{:?}", choice.key)).collect();
        let candidates = [(); 3].map(|()| (offered.clone(), self.below(choices.len())));
        let least = candidates.into_iter().min_by_key(|candidate| self.times_taken.get(candidate).copied());
        let least = least.expect("there are three");
        let index = least.1;
        *self.times_taken.entry(least).or_default() += 1;
        index
    }
}
