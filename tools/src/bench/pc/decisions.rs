//! Counts the instructions of `hard`'s decisions, in games for eight. `tests/pc/decide.rs` makes them.

use std::path::Path;

use anyhow::Result;

use super::{boot, cost, late_game, report, with_save};
use crate::build::dist::read_elf;
use crate::build::floppy::Image;
use crate::build::link::{self, Format};
use crate::harness::emulator::{Emulator, Qemu};
use crate::monopoly::arena::Match;

const MEDIAN_BUDGET: u64 = 1_000_000;
const WORST_BUDGET: u64 = 3_000_000;
const GAMES: usize = 8;
/// The median is of the major decisions alone. Most others take next to no time, and would lower it.
const MAJOR_DECISIONS_PER_GAME: usize = 75;

pub(super) fn run(image: &Image, floppy: &Path) -> Result<()> {
    let mut image = image.clone();
    image.add("MONOPOLY.EXE", &link::image(&read_elf("decide")?, Format::Exe)?)?;
    let is_between_steps =
        |game: &Match| game.session().question().is_some_and(|question| !question.kind.is_interruption());
    let mut all = Vec::new();
    let mut major = Vec::new();
    for game in (0..).filter_map(|seed| late_game(seed, is_between_steps)).take(GAMES) {
        let qemu = &mut boot(&with_save(&image, &game)?, floppy)?;
        qemu.press("1", "Question 1 is")?;
        qemu.wait_on("a halt", Qemu::is_halted)?;
        let wanted = major.len() + MAJOR_DECISIONS_PER_GAME;
        for next in 2.. {
            let is_major = qemu.screen()?.says("is major");
            if is_major && major.len() == wanted {
                break;
            }
            let count = cost(qemu, " ", &format!("Question {next} is"))?;
            all.push(count);
            if is_major {
                major.push(count);
            }
        }
    }
    all.sort_unstable();
    major.sort_unstable();
    let median = format!("the median of {} major decisions by the hard level, with eight players", major.len());
    report(major[major.len() / 2], MEDIAN_BUDGET, &median);
    report(all[all.len() - 1], WORST_BUDGET, &format!("the slowest of all its {} decisions there", all.len()));
    Ok(())
}
