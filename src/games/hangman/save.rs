//! All that Hangman keeps from one night to the next, but for which words it has set.

use serde::{Deserialize, Serialize};

use super::game::{Game, MAX_WORDS, Name, Names};
use super::setter::Difficulty;
use crate::machine::FileName;
use crate::storage::records::{Body, SaveError, SaveFormat};

pub(super) const FILE: &str = "HANGMAN2.SAV";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Save {
    /// The one who sets the words comes first.
    pub(super) roster: Names,
    /// A repeated miss costs nothing.
    pub(super) forgiving: bool,
    pub(super) order: Order,
    /// The game in progress, or the last one with its scores.
    pub(super) game: Option<Game>,
}

/// What the computer is asked to set.
#[derive(Serialize, Deserialize)]
pub(super) struct Order {
    /// The whole roster guesses, and not one person alone.
    pub(super) for_everyone: bool,
    /// `None` mixes them all.
    pub(super) category: Option<FileName>,
    pub(super) difficulty: Difficulty,
    pub(super) count: u8,
    pub(super) is_sly: bool,
}

impl Default for Order {
    fn default() -> Self {
        Self { for_everyone: false, category: None, difficulty: Difficulty::Easy, count: 3, is_sly: false }
    }
}

impl SaveFormat for Save {
    const SIGNATURE: [u8; 8] = *b"GN-HANGM";
    const VERSION: u16 = 1;

    fn read(&mut self, body: &mut Body) -> Result<(), SaveError> {
        body.list(&mut self.roster)?;
        (self.forgiving, self.order) = body.take()?;
        self.game = None;
        if body.take()? {
            self.game.get_or_insert_default().read(body)?;
        }
        Ok(())
    }

    fn is_legal(&self) -> bool {
        self.roster.len() != 1
            && self.roster.iter().all(Name::is_legal)
            && (1..=MAX_WORDS).contains(&self.order.count.into())
            && self.order.category.iter().all(|file| file.chars().count() <= 12)
            && self.game.as_ref().is_none_or(Game::is_legal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::hangman::word::Word;

    #[test]
    fn the_largest_save_fits_a_record() {
        let roster: Names = (0..15).map(|_| Name::new(&"é".repeat(20))).collect();
        let (word, file) = (Word::new(&[b'A'; 24]).unwrap(), FileName::try_from("╔╔╔╔╔╔╔╔.LST").unwrap());
        for (guessers, words, is_sly) in [(15, 12, false), (15, 3, true), (12, 4, true), (4, 12, true)] {
            let mut game =
                Game::new(&roster[..guessers], &vec![word.clone(); words], &vec![file.clone(); words], is_sly);
            (0..guessers).for_each(|_| game.give_up());
            let order = Order { category: Some(file.clone()), ..Order::default() };
            let save = Save { roster: roster.clone(), forgiving: true, order, game: Some(game) };
            assert!(save.is_legal());
            assert!(postcard::to_slice(&save, &mut [0; crate::storage::records::BODY_SIZE]).is_ok());
        }
    }
}
