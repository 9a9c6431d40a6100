//! Where the real rules' rolls end in the long run, against Truman Collins' table.

use anyhow::{Context, Result, ensure};
use game_night::games::monopoly::rules::{
    Card, Decision, Dice, HouseRule, Money, Move, Position, Rules, Square, TaxChoice,
};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;

use crate::shell::root;

const ROLLS: u32 = 40_000_000;
/// In percentage points.
const TOLERANCE: f64 = 0.03;
/// The table counts players in jail apart from those just visiting, after the 40 squares.
const IN_JAIL: usize = Square::COUNT;
/// Each player's cash is reset to this after every roll, so that nobody falls into debt.
const AMPLE_CASH: Money = Money(5000);

/// Counts where rolls end. As the table assumes, players leave jail at once, and each card is drawn from a whole deck.
fn count_landings() -> Result<[u32; Square::COUNT + 1]> {
    let mut position = Position::new(Rules::TURBO.with(HouseRule::NoAuctions, true), 2);
    let mut generator = Xoshiro128StarStar::seed_from_u64(1);
    let mut random_up_to = |max: u32| (generator.next_u32() % max + 1) as u8;
    let mut counts = [0; Square::COUNT + 1];
    let mut rolls = 0;
    // The player whose roll has not yet had all its effects.
    let mut mover = None;
    while rolls < ROLLS {
        let decision = position.decision();
        if let Some(mover) = mover.take_if(|_| matches!(decision, Decision::Roll { .. } | Decision::EndTurn { .. })) {
            let player = position.arrange_player(mover);
            counts[if player.is_in_jail() { IN_JAIL } else { player.square.index() }] += 1;
            player.cash = AMPLE_CASH;
            rolls += 1;
        }
        let chosen = match decision {
            Decision::Roll { player } if position.player(player).is_in_jail() => Move::PayFine,
            Decision::Roll { player } => {
                mover = Some(player);
                Move::Roll(Dice::try_from([random_up_to(6), random_up_to(6)])?)
            }
            Decision::Draw { deck, .. } => {
                Move::Draw(Card::new(deck, random_up_to(16)).context("a deck has 16 cards")?)
            }
            Decision::Purchase { .. } => Move::Decline,
            Decision::Tax { .. } => Move::Tax(TaxChoice::Flat),
            _ => Move::EndTurn,
        };
        position.apply(&chosen, &mut |_| {})?;
    }
    Ok(counts)
}

pub(super) fn run() -> Result<()> {
    let counts = count_landings()?;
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
