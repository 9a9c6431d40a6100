//! `cargo xtask referee`: plays scenario files on the real rules. docs/scenarios.md describes them.

mod checks;
mod moves;
mod setup;
mod words;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use game_night::games::monopoly::rules::Decision;
use game_night::games::monopoly::session::game::Game;
use game_night::machine::{Access, File};
use game_night::text::TextReader;

use crate::harness::scripted::Disk;
use setup::Setup;
use words::Words;

/// Plays each file and prints its failure, if it has one. Returns an error unless all pass.
pub fn judge_files(files: &[PathBuf]) -> Result<()> {
    let mut failures = 0;
    for file in files {
        if let Err(error) = judge_file(file) {
            println!("{error:#}");
            failures += 1;
        }
    }
    println!("{} passed, {failures} failed", files.len() - failures);
    ensure!(failures == 0, "not every scenario holds");
    Ok(())
}

/// Plays one file. An error starts with the file's name and the line's number.
pub fn judge_file(path: &Path) -> Result<()> {
    let bytes = std::fs::read(path).with_context(|| format!("{} cannot be read", path.display()))?;
    let outcome = run(&decode(bytes)).map_err(|error| anyhow!("{}:{error:#}", path.display()))?;
    ensure!(outcome.checks > 0, "{}: it has no `expect` or `refused` line, so it proves nothing", path.display());
    Ok(())
}

/// Returns the game that a scenario ends in.
pub fn play(scenario: &str) -> Result<Game> {
    Ok(run(scenario)?.game)
}

/// Reads text as the games do, however it was saved.
fn decode(bytes: Vec<u8>) -> String {
    let mut disk = Disk::default();
    disk.put("SCENARIO", bytes);
    let mut reader = TextReader::default();
    let read = File::with(&mut disk, "SCENARIO", Access::Read, |file| {
        std::iter::from_fn(|| reader.read(file).transpose())
            .map(|read| Ok(read?.unwrap_or(char::REPLACEMENT_CHARACTER)))
            .collect()
    });
    read.expect("memory can be read")
}

/// A scenario's game so far.
struct Outcome {
    game: Game,
    /// How many `expect` and `refused` statements have passed.
    checks: usize,
}

/// Plays a scenario. An error starts with its line's number.
fn run(scenario: &str) -> Result<Outcome> {
    let mut setup = Setup::default();
    let mut outcome = None;
    for (number, line) in (1..).zip(scenario.lines()) {
        let statement = line.split_once('#').map_or(line, |(statement, _comment)| statement).trim();
        run_statement(statement, &mut setup, &mut outcome).with_context(|| format!("{number}: {statement}"))?;
    }
    outcome.with_context(|| format!("{}: expected a `play` line, found none", scenario.lines().count()))
}

/// `outcome` is `None` until the statement `play` or `begin`.
fn run_statement(statement: &str, setup: &mut Setup, outcome: &mut Option<Outcome>) -> Result<()> {
    let mut words = Words::of(statement);
    let Some(keyword) = words.keyword() else { return Ok(()) };
    match (keyword.as_str(), outcome.as_mut()) {
        ("play", None) => *outcome = Some(Outcome { game: setup.play()?, checks: 0 }),
        ("begin", None) => *outcome = Some(Outcome { game: setup.begin()?, checks: 0 }),
        (_, None) => setup.read_statement(&keyword, &mut words)?,
        ("expect", Some(outcome)) => {
            checks::check(&outcome.game, &mut words)?;
            outcome.checks += 1;
        }
        ("refused", Some(outcome)) => {
            check_refused(&mut outcome.game, &mut words)?;
            outcome.checks += 1;
        }
        (_, Some(outcome)) => make_move(&mut outcome.game, &keyword, &mut words)?,
    }
    words.end()
}

fn check_refused(game: &mut Game, words: &mut Words) -> Result<()> {
    let keyword = words.keyword().context("expected a move, found nothing")?;
    let chosen = moves::parse(game, &keyword, words)?;
    let before = game.clone();
    ensure!(game.apply(&chosen, &mut |_| {}).is_err(), "expected a refusal, found the move allowed");
    ensure!(*game == before, "expected no change, found that the refused move changed the game");
    Ok(())
}

fn make_move(game: &mut Game, keyword: &str, words: &mut Words) -> Result<()> {
    let chosen = moves::parse(game, keyword, words)?;
    words.end()?;
    let waiting_for = expected_moves(game.position().decision());
    if let Err(error) = game.apply(&chosen, &mut |_| {}) {
        bail!("expected the move to be allowed, found it refused: {error} (waiting for {waiting_for})");
    }
    // Cards take effect at once.
    while matches!(game.position().decision(), Decision::Draw { .. })
        && let Some(card) = game.chance_move()
    {
        game.apply(&card, &mut |_| {}).context("the card was refused")?;
    }
    Ok(())
}

fn expected_moves(decision: Decision) -> &'static str {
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
