//! The statements before `play`.

use anyhow::{Context, Result, anyhow, bail, ensure};
use game_night::games::monopoly::rules::{Card, Deck, HouseRule, MAX_PLAYERS, Money, Player, Position, Rules, Square};
use game_night::games::monopoly::session::game::{Game, GameId, Names, check_name};

use super::words::Words;

/// A change to the position. These are kept until `play`, so that the statements may come in any order.
type Change = Box<dyn Fn(&mut Position)>;

#[derive(Default)]
pub(super) struct Setup {
    preset: Rules,
    house_rules: Vec<(HouseRule, bool)>,
    starting_cash: Option<Money>,
    rounds: u16,
    names: Names,
    top_cards: Vec<Card>,
    changes: Vec<Change>,
}

impl Setup {
    pub(super) fn read_statement(&mut self, keyword: &str, words: &mut Words) -> Result<()> {
        match keyword {
            "rules" => self.preset = words.one_of(&[("turbo", Rules::TURBO), ("official", Rules::OFFICIAL)])?,
            "switch" => {
                let names = HouseRule::ALL.map(|rule| (rule.name().to_string().to_lowercase().replace(' ', "-"), rule));
                let rule = words.one_of(&names.each_ref().map(|(name, rule)| (name.as_str(), *rule)))?;
                self.house_rules.push((rule, words.one_of(&[("on", true), ("off", false)])?));
            }
            "stake" => self.starting_cash = Some(words.money()?),
            "rounds" => self.rounds = words.number()?,
            "players" => self.read_players(words)?,
            "top" => {
                let deck = words.deck()?;
                self.top_cards.push(words.read("a card from 1 to 16", |word| Card::new(deck, word.parse().ok()?))?);
            }
            "cash" => self.change_player(words, Words::money, |player, &cash| player.cash = cash)?,
            "at" => self.change_player(words, Words::square, |player, &square| player.square = square)?,
            "jailed" => self.change_player(words, Words::number, |player, &failed| {
                player.square = Square::JAIL;
                player.jailed = Some(failed);
            })?,
            "own" => self.change_player(
                words,
                |words| words.several(Words::square),
                |player, squares| {
                    player.deeds |= squares.iter().copied().collect();
                },
            )?,
            "mortgaged" => {
                let squares = words.several(Words::square)?;
                self.change(move |position| {
                    for &square in &squares {
                        position.arrange_mortgage(square);
                    }
                });
            }
            "houses" => {
                let street = words.square()?;
                let count = words.number()?;
                self.change(move |position| position.arrange_buildings(street, count));
            }
            "pot" => {
                let pot = words.money()?;
                self.change(move |position| position.arrange_pot(pot));
            }
            _ => bail!("expected a line of the position, or `play`, found `{keyword}`"),
        }
        Ok(())
    }

    fn read_players(&mut self, words: &mut Words) -> Result<()> {
        ensure!(self.names.is_empty(), "expected one `players` line, found a second");
        for name in words.several(|words| words.read("a name", Some))? {
            let name = check_name(name, &self.names).with_context(|| name.to_string())?;
            self.names
                .push(name)
                .ok()
                .with_context(|| format!("expected {MAX_PLAYERS} players at most, found more"))?;
        }
        Ok(())
    }

    fn change(&mut self, change: impl Fn(&mut Position) + 'static) {
        self.changes.push(Box::new(change));
    }

    fn change_player<'a, T: 'static>(
        &mut self,
        words: &mut Words<'a>,
        read: impl FnOnce(&mut Words<'a>) -> Result<T>,
        change: fn(&mut Player, &T),
    ) -> Result<()> {
        let player = words.player(&self.names)?;
        let value = read(words)?;
        self.change(move |position| change(position.arrange_player(player), &value));
        Ok(())
    }

    /// Returns the game for `play`. Each deck is in order of number, unless `top` says otherwise.
    pub(super) fn play(&self) -> Result<Game> {
        let first_cards = Deck::BOTH.into_iter().filter_map(|deck| Card::new(deck, 1));
        self.make_game(first_cards.chain(self.top_cards.iter().copied()))
    }

    /// Returns the game for `begin`, which deals the deeds and rolls for the start if its rules say so.
    pub(super) fn begin(&self) -> Result<Game> {
        let mut game = self.make_game(self.top_cards.iter().copied())?;
        game.begin();
        Ok(game)
    }

    fn make_game(&self, top_cards: impl Iterator<Item = Card>) -> Result<Game> {
        let mut rules = self.preset;
        for &(rule, on) in &self.house_rules {
            rules = rules.with(rule, on);
        }
        rules.starting_cash = self.starting_cash.unwrap_or(rules.starting_cash);
        rules.rounds = self.rounds;

        let mut position = Position::new(rules, self.names.len());
        for change in &self.changes {
            change(&mut position);
        }
        let mut game = Game::new(position, self.names.clone(), GameId { seed: 0, serial: 0 });
        for card in top_cards {
            game.arrange_deck(card);
        }
        game.check().map_err(|error| anyhow!("expected a legal position, found that {error}"))?;
        Ok(game)
    }
}
