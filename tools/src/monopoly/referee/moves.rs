//! The statements that are moves.

use anyhow::{Context, Result, bail, ensure};
use game_night::games::monopoly::rules::{Deal, Dice, Move, Offer, TaxChoice};
use game_night::games::monopoly::session::game::Game;

use super::words::Words;

pub(super) fn parse(game: &Game, keyword: &str, words: &mut Words) -> Result<Move> {
    let count = |words: &mut Words| if words.peek().is_some() { words.number() } else { Ok(1) };
    Ok(match keyword {
        "roll" => Move::Roll(Dice::try_from([words.number()?, words.number()?]).context("a die shows 1 to 6")?),
        "buy" => Move::Buy,
        "decline" => Move::Decline,
        "sold" => Move::Sold { buyer: words.player(game.names())?, price: words.money()? },
        "unsold" => Move::Unsold,
        "tax" => Move::Tax(words.one_of(&[("flat", TaxChoice::Flat), ("percent", TaxChoice::TenPercent)])?),
        "fine" => Move::PayFine,
        "card" => Move::UseJailCard,
        "build" => Move::Build { street: words.square()?, count: count(words)? },
        "sell" => match words.square()? {
            street if words.skip("all") => Move::SellGroup(street),
            street => Move::Sell { street, count: count(words)? },
        },
        "mortgage" => Move::Mortgage(words.square()?),
        "unmortgage" => Move::Unmortgage(words.square()?),
        "trade" => {
            let proposer = parse_offer(game, words)?;
            ensure!(words.skip("for"), "expected `for`, found nothing");
            Move::Trade(Deal { proposer, responder: parse_offer(game, words)? })
        }
        "scarce" => Move::WinBuilding { street: words.square()?, price: words.money()? },
        "resign" => Move::Resign(words.player(game.names())?),
        "time" => Move::TimeUp,
        "pay" => Move::Pay,
        "forgive" => Move::Forgive,
        "bankrupt" => Move::GoBankrupt,
        "end" => Move::EndTurn,
        _ => bail!("expected a move or `expect`, found `{keyword}`"),
    })
}

fn parse_offer(game: &Game, words: &mut Words) -> Result<Offer> {
    let mut offer = Offer::nothing_from(words.player(game.names())?);
    while let Some(word) = words.peek().filter(|word| !word.eq_ignore_ascii_case("for")) {
        if words.skip("card") {
            offer.jail_cards = offer.jail_cards.saturating_add(1);
        } else if word.starts_with('$') {
            offer.cash += words.money()?;
        } else {
            offer.deeds.insert(words.square()?);
        }
    }
    Ok(offer)
}
