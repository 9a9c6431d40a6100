//! The statements that start with `expect`.

use std::fmt::Display;

use anyhow::{Result, bail, ensure};
use game_night::games::monopoly::rules::{Decision, Money, PlayerId};
use game_night::games::monopoly::session::game::Game;

use super::words::Words;

pub(super) fn check(game: &Game, words: &mut Words) -> Result<()> {
    let position = game.position();
    let names = game.names();
    let name = |player: Option<PlayerId>, otherwise| player.map_or(otherwise, |player| game.name(player));
    let yes_or_no = |yes| if yes { "yes" } else { "no" };
    let answer = |words: &mut Words| words.one_of(&[("yes", "yes"), ("no", "no")]);
    match words.keyword().as_deref() {
        Some("cash") => expect_equal(position.player(words.player(names)?).cash, words.money()?),
        Some("at") => expect_equal(position.player(words.player(names)?).square.index(), words.square()?.index()),
        Some("owner") => {
            let owner = name(position.owner(words.square()?), "bank");
            expect_equal(owner, if words.skip("bank") { "bank" } else { game.name(words.player(names)?) })
        }
        Some("houses") => expect_equal(position.buildings(words.square()?), words.number()?),
        Some("mortgaged") => expect_equal(yes_or_no(position.mortgaged().contains(words.square()?)), answer(words)?),
        Some("jailed") => expect_equal(yes_or_no(position.player(words.player(names)?).is_in_jail()), answer(words)?),
        Some("owes") => {
            let owed = match (position.decision(), words.player(names)?) {
                (Decision::Debt(debt), player) if debt.debtor == player => debt.amount,
                _ => Money::ZERO,
            };
            expect_equal(owed, words.money()?)
        }
        Some("out") => {
            expect_equal(if position.is_playing(words.player(names)?) { "still playing" } else { "out" }, "out")
        }
        Some("turn") => expect_equal(game.name(position.turn()), game.name(words.player(names)?)),
        Some("deeds") => expect_equal(position.player(words.player(names)?).deeds.len(), words.number()?),
        Some("pile") => expect_equal(game.dice_and_decks().pile(words.deck()?).len(), words.number()?),
        Some("round") => expect_equal(position.round(), words.number()?),
        Some("pot") => expect_equal(position.pot(), words.money()?),
        Some("winner") => expect_equal(name(position.winner(), "no winner yet"), game.name(words.player(names)?)),
        other => bail!("expected something to check, found `{}`", other.unwrap_or_default()),
    }
}

fn expect_equal<T: PartialEq + Display>(found: T, expected: T) -> Result<()> {
    ensure!(found == expected, "expected {expected}, found {found}");
    Ok(())
}
