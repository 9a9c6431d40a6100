//! Counts the instructions of `hard`'s decisions, in games for eight. `tests/pc/decide.rs` makes them.

use std::path::Path;

use anyhow::Result;

use super::{boot, cost, late_game, report, with_save};
use crate::build::dist::read_elf;
use crate::build::floppy::Image;
use crate::build::link::{self, Format};
use crate::harness::emulator::Emulator;
use crate::monopoly::arena::Match;

const MEDIAN_BUDGET: u64 = 1_000_000;
const WORST_BUDGET: u64 = 3_000_000;
const GAMES: usize = 8;
const DECISIONS_PER_GAME: usize = 75;

pub(super) fn run(image: &Image, floppy: &Path) -> Result<()> {
    let mut image = image.clone();
    image.add("MONOPOLY.EXE", &link::image(&read_elf("decide")?, Format::Exe)?)?;
    let is_between_steps =
        |game: &Match| game.session().question().is_some_and(|question| !question.kind.is_interruption());
    let mut counts = Vec::new();
    for game in (0..).filter_map(|seed| late_game(seed, is_between_steps)).take(GAMES) {
        let qemu = &mut boot(&with_save(&image, &game)?, floppy)?;
        qemu.press("1", "Made 0 decisions")?;
        for made in 1..=DECISIONS_PER_GAME {
            counts.push(cost(qemu, " ", &format!("Made {made} decisions"))?);
        }
    }
    counts.sort_unstable();
    let what = format!("of {} decisions by the hard level, with eight players", counts.len());
    report(counts[counts.len() / 2], MEDIAN_BUDGET, &format!("the median {what}"));
    report(counts[counts.len() - 1], WORST_BUDGET, &format!("the slowest {what}"));
    Ok(())
}
