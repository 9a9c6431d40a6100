//! `cargo xtask referee`: plays scenario files on the real rules. docs/scenarios.md gives their form.

mod checks;
mod moves;
mod setting;
mod words;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use game_night::games::monopoly::rules::Decision;
use game_night::games::monopoly::session::game::Game;
use game_night::machine::{Access, File};
use game_night::text::TextReader;

use crate::harness::scripted::Disk;
use setting::Setting;
use words::Words;

pub fn judge_files(files: &[PathBuf]) -> Result<()> {
    let failures =
        files.iter().filter_map(|file| judge_file(file).err()).inspect(|error| println!("{error:#}")).count();
    println!("{} passed, {failures} failed", files.len() - failures);
    ensure!(failures == 0, "not every scenario holds");
    Ok(())
}

pub fn judge_file(path: &Path) -> Result<()> {
    let bytes = std::fs::read(path).with_context(|| format!("{} cannot be read", path.display()))?;
    let (_, checks) = run(&decode(bytes)).map_err(|error| anyhow!("{}:{error:#}", path.display()))?;
    ensure!(checks > 0, "{}: it has no `expect` or `refused` line, so it proves nothing", path.display());
    Ok(())
}

/// The game that a scenario ends in.
pub fn play(scenario: &str) -> Result<Game> {
    run(scenario).map(|(game, _)| game)
}

/// Reads text as the games do, however it was saved.
fn decode(bytes: Vec<u8>) -> String {
    let mut disk = Disk::default();
    disk.put("SCENARIO", bytes);
    let mut reader = TextReader::default();
    let read = File::with(&mut disk, "SCENARIO", Access::Read, |file| {
        std::iter::from_fn(|| reader.next(file).transpose()).collect()
    });
    read.expect("memory can be read")
}

/// Gives the game, and how many checks held. An error starts with its line's number.
fn run(scenario: &str) -> Result<(Game, usize)> {
    let (mut setting, mut game, mut checks) = (Setting::default(), None, 0);
    for (number, line) in (1..).zip(scenario.lines()) {
        let statement = line.split('#').next().unwrap_or_default().trim();
        let mut words = Words::of(statement);
        let result = match (words.keyword(), &mut game) {
            (None, _) => Ok(()),
            (Some(keyword), None) if keyword == "play" || keyword == "begin" => {
                setting.start(keyword == "begin").map(|started| game = Some(started))
            }
            (Some(keyword), None) => setting.take(&keyword, &mut words),
            (Some(keyword), Some(game)) => {
                checks += usize::from(matches!(&*keyword, "expect" | "refused"));
                step(game, &keyword, &mut words)
            }
        };
        result.and_then(|()| words.end()).with_context(|| format!("{number}: {statement}"))?;
    }
    Ok((game.with_context(|| format!("{}: expected a `play` line, found none", scenario.lines().count()))?, checks))
}

fn step(game: &mut Game, keyword: &str, words: &mut Words) -> Result<()> {
    match keyword {
        "expect" => checks::check(game, words),
        "refused" => {
            let keyword = words.keyword().context("expected a move, found nothing")?;
            let (chosen, before) = (moves::parse(game, &keyword, words)?, game.clone());
            ensure!(game.apply(&chosen, &mut |_| {}).is_err(), "expected a refusal, found the move allowed");
            ensure!(*game == before, "expected no change, found that the refused move changed the game");
            Ok(())
        }
        _ => {
            let chosen = moves::parse(game, keyword, words)?;
            words.end()?;
            let waiting = game.position().decision();
            if let Err(error) = game.apply(&chosen, &mut |_| {}) {
                bail!("expected the move to be allowed, found it refused: {error} (waiting for {})", awaited(waiting));
            }
            // Cards take effect at once.
            while let (Decision::Draw { .. }, Some(card)) = (game.position().decision(), game.chance_move()) {
                game.apply(&card, &mut |_| {}).map_err(|error| anyhow!("the card was refused: {error}"))?;
            }
            Ok(())
        }
    }
}

fn awaited(decision: Decision) -> &'static str {
    match decision {
        Decision::OpeningRoll { .. } | Decision::Roll { .. } | Decision::UtilityRoll { .. } => "`roll`",
        Decision::Draw { .. } => "a card",
        Decision::Purchase { .. } => "`buy` or `decline`",
        Decision::Auction { .. } => "`sold` or `unsold`",
        Decision::Tax { .. } => "`tax`",
        Decision::Debt(_) => "`pay`, `forgive` or `bankrupt`",
        Decision::EndTurn { .. } => "`end`",
        Decision::Over { .. } => "nothing",
    }
}
