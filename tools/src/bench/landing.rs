//! Where the real rules' rolls end in the long run, against Truman Collins' table.

use anyhow::{Context, Result, ensure};
use game_night::games::monopoly::rules::{
    Card, Decision, Dice, HouseRule, Money, Move, Position, Rules, Square, TaxChoice,
};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;

use crate::shell::root;

const ROLLS: u32 = 40_000_000;
const TOLERANCE: f64 = 0.03;

/// As the table assumes, players leave jail at once, and each card is drawn from a whole deck.
pub(super) fn run() -> Result<()> {
    let (mut position, mut generator) =
        (Position::new(Rules::TURBO.with(HouseRule::NoAuctions, true), 2), Xoshiro128StarStar::seed_from_u64(1));
    let mut up_to = |most: u32| (generator.next_u32() % most + 1) as u8;
    // The last count is of those in jail, and not just visiting.
    let (mut counts, mut rolls, mut mover) = ([0_u32; Square::COUNT + 1], 0, None);
    while rolls < ROLLS {
        let decision = position.decision();
        if let Some(mover) = mover.take_if(|_| matches!(decision, Decision::Roll { .. } | Decision::EndTurn { .. })) {
            let player = position.arrange_player(mover);
            counts[if player.is_in_jail() { Square::COUNT } else { player.square.index() }] += 1;
            (player.cash, rolls) = (Money(5000), rolls + 1);
        }
        let chosen = match decision {
            Decision::Roll { player } if position.player(player).is_in_jail() => Move::PayFine,
            Decision::Roll { player } => {
                mover = Some(player);
                Move::Roll(Dice::try_from([up_to(6), up_to(6)]).ok().context("a die has six faces")?)
            }
            Decision::Draw { deck, .. } => Move::Draw(Card::new(deck, up_to(16)).context("a deck has 16 cards")?),
            Decision::Purchase { .. } => Move::Decline,
            Decision::Tax { .. } => Move::Tax(TaxChoice::Flat),
            _ => Move::EndTurn,
        };
        ensure!(position.apply(&chosen, &mut |_| {}).is_ok(), "{chosen:?} was refused");
    }
    let table = std::fs::read_to_string(root().join("tests/fixtures/landing.csv"))?;
    let mut worst = 0.0_f64;
    for (line, count) in table.lines().skip(1).zip(counts) {
        let published: f64 = line.split(',').nth(2).context("a line lacks its share")?.parse()?;
        worst = worst.max((100.0 * f64::from(count) / f64::from(ROLLS) - published).abs());
    }
    println!(
        "\nOver {ROLLS} rolls, every square's share is within {worst:.4} points of the table (target {TOLERANCE})"
    );
    ensure!(worst <= TOLERANCE, "the landing shares do not agree");
    Ok(())
}
