//! The statements that start with `expect`.

use std::fmt::Display;

use anyhow::{Result, bail, ensure};
use game_night::games::monopoly::rules::{Decision, Money, PlayerId};
use game_night::games::monopoly::session::game::Game;

use super::Words;

pub(super) fn check(game: &Game, words: &mut Words) -> Result<()> {
    let (position, names) = (game.position(), game.names());
    let name = |player: Option<PlayerId>, otherwise| player.map_or(otherwise, |player| game.name(player));
    let yes_or_no = |yes| if yes { "yes" } else { "no" };
    let answer = |words: &mut Words| words.one_of(&[("yes", "yes"), ("no", "no")]);
    match words.keyword().as_deref() {
        Some("cash") => same(position.player(words.player(names)?).cash, words.money()?),
        Some("at") => same(position.player(words.player(names)?).square.index(), words.square()?.index()),
        Some("owner") => {
            let owner = name(position.owner(words.square()?), "bank");
            same(owner, if words.take("bank") { "bank" } else { game.name(words.player(names)?) })
        }
        Some("houses") => same(position.buildings(words.square()?), words.number()?),
        Some("mortgaged") => same(yes_or_no(position.mortgaged().contains(words.square()?)), answer(words)?),
        Some("jailed") => same(yes_or_no(position.player(words.player(names)?).is_in_jail()), answer(words)?),
        Some("owes") => {
            let owed = match (position.decision(), words.player(names)?) {
                (Decision::Debt(debt), player) if debt.debtor == player => debt.amount,
                _ => Money::ZERO,
            };
            same(owed, words.money()?)
        }
        Some("out") => same(if position.is_playing(words.player(names)?) { "still playing" } else { "out" }, "out"),
        Some("turn") => same(game.name(position.turn()), game.name(words.player(names)?)),
        Some("deeds") => same(position.player(words.player(names)?).deeds.len(), words.number()?),
        Some("pile") => same(game.dice_and_decks().pile(words.deck()?).len(), words.number()?),
        Some("round") => same(position.round(), words.number()?),
        Some("pot") => same(position.pot(), words.money()?),
        Some("winner") => same(name(position.winner(), "no winner yet"), game.name(words.player(names)?)),
        other => bail!("expected something to check, found `{}`", other.unwrap_or_default()),
    }
}

fn same<T: PartialEq + Display>(found: T, expected: T) -> Result<()> {
    ensure!(found == expected, "expected {expected}, found {found}");
    Ok(())
}
