//! The words of one statement.

use std::str::FromStr;

use anyhow::{Context, Result, bail};
use game_night::games::monopoly::rules::{Deck, Money, PlayerId, Square};
use game_night::games::monopoly::session::game::Names;

pub(super) struct Words<'a>(std::iter::Peekable<std::str::SplitWhitespace<'a>>);

impl<'a> Words<'a> {
    pub(super) fn of(statement: &'a str) -> Self {
        Self(statement.split_whitespace().peekable())
    }

    pub(super) fn peek(&mut self) -> Option<&'a str> {
        self.0.peek().copied()
    }

    /// Returns the next word, in lowercase.
    pub(super) fn keyword(&mut self) -> Option<String> {
        self.0.next().map(str::to_lowercase)
    }

    /// Skips the next word if it is this one, and returns whether it did.
    pub(super) fn skip(&mut self, word: &str) -> bool {
        self.0.next_if(|next| next.eq_ignore_ascii_case(word)).is_some()
    }

    /// Reads the next word with `parse`, or fails with a message that names what was `wanted`.
    pub(super) fn read<T>(&mut self, wanted: &str, parse: impl FnOnce(&'a str) -> Option<T>) -> Result<T> {
        let word = self.0.next().with_context(|| format!("expected {wanted}, found nothing"))?;
        parse(word).with_context(|| format!("expected {wanted}, found `{word}`"))
    }

    pub(super) fn one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T> {
        let wanted = game_night::text::or_list(choices.iter().map(|(name, _)| format!("`{name}`"))).to_string();
        self.read(&wanted, |word| {
            choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, value)| value)
        })
    }

    pub(super) fn number<T: FromStr>(&mut self) -> Result<T> {
        self.read("a number that is in range", |word| word.parse().ok())
    }

    pub(super) fn money(&mut self) -> Result<Money> {
        self.read("whole dollars", |word| word.trim_start_matches('$').parse().ok().map(Money))
    }

    pub(super) fn square(&mut self) -> Result<Square> {
        self.read("a square from 0 to 39", |word| Square::new(word.parse().ok()?))
    }

    pub(super) fn deck(&mut self) -> Result<Deck> {
        self.one_of(&[("chance", Deck::Chance), ("chest", Deck::Chest)])
    }

    pub(super) fn player(&mut self, names: &Names) -> Result<PlayerId> {
        let mut seats = PlayerId::first_seats(names.len());
        self.read("one of the players", |word| {
            seats.find(|seat| names[seat.index()].to_lowercase() == word.to_lowercase())
        })
    }

    /// Reads at least one of something, up to the end of the statement.
    pub(super) fn several<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut all = vec![read(self)?];
        while self.peek().is_some() {
            all.push(read(self)?);
        }
        Ok(all)
    }

    /// Checks that no word is left.
    pub(super) fn end(&mut self) -> Result<()> {
        match self.peek() {
            Some(word) => bail!("expected the end of the line, found `{word}`"),
            None => Ok(()),
        }
    }
}
