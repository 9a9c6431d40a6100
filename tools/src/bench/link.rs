//! Linked games: two PCs in QEMU at 9,600 baud, and thousands in memory over bad cables.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use game_night::games::monopoly::computer::{self, Level, Strategy};
use game_night::games::monopoly::rules::{Position, Rules};
use game_night::games::monopoly::save::Slot;
use game_night::games::monopoly::session::game::{Game, GameId, Name};
use game_night::games::monopoly::session::statistics::MAX_SAMPLES;
use game_night::games::monopoly::session::{Action, Options, QuestionKind, Session};
use game_night::machine::{Key, TICKS_PER_SECOND};
use game_night::storage::records;
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;

use super::SETTINGS;
use crate::build::dist::Dist;
use crate::build::floppy::Image;
use crate::harness::emulator::{Emulator, NullModem, Pc, Qemu};
use crate::harness::screen::Screen;
use crate::harness::screen_player;
use crate::harness::scripted::Disk;
use crate::monopoly::linked::{fuzz, simulation};
use crate::run::setup::{self, QEMU};

const GAMES: u32 = 2000;
const ROUNDS: u16 = 100;
const FUZZ_SEEDS: u32 = 500;

/// Its place in a pair of machines.
const GUEST: usize = 1;
const MOVE_BUDGET: Duration = Duration::from_millis(300);
const JOIN_BUDGET: Duration = Duration::from_secs(5);
const MOVES_TIMED: usize = 40;
/// An instruction takes 256 ns, as on a 33 MHz 386, and QEMU waits for the real time to catch up.
const SPEED_OF_A_386: [&str; 2] = ["-icount", "shift=8,align=on"];
/// The longest names, which make the largest snapshot.
const NAMES: [&str; 8] = [
    "Alexandrina1",
    "Bartholomew2",
    "Christopher3",
    "Desideriusz4",
    "Evangelina55",
    "Fitzwilliam6",
    "Gwendolynne7",
    "Hieronymus88",
];

pub(super) fn run() -> Result<()> {
    on_two_pcs()?;
    in_memory()
}

fn in_memory() -> Result<()> {
    let games = (0..GAMES).into_par_iter().progress().map(|seed| simulation::play(seed.into(), ROUNDS));
    let totals = games.try_reduce(Default::default, |sum, game| Ok(sum + game))?;
    let simulation::Totals { steps, lost_connections, snapshots, snapshots_in_interruptions } = totals;
    println!("\n{GAMES} linked games over bad cables all ended, with every machine in the same position");
    println!("They had {steps} steps, {lost_connections} lost connections and {snapshots} snapshots");
    println!("{snapshots_in_interruptions} of those came in an auction, an offer or a vote");
    let runs = (0..FUZZ_SEEDS).into_par_iter().progress().map(|seed| fuzz::run(seed.into()));
    let totals = runs.try_reduce(Default::default, |sum, run| Ok(sum + run))?;
    println!("{} damaged frames and messages did no harm, and {} of them were still valid", totals.tried, totals.taken);
    Ok(())
}

fn on_two_pcs() -> Result<()> {
    setup::ensure(&[QEMU])?;
    let mut image = Dist::build()?.floppy;
    image.add("GAMES.CFG", SETTINGS.as_bytes())?;
    let scratch = tempfile::tempdir()?;
    time_late_game(&image, scratch.path())?;
    whole_game(&image, scratch.path())
}

/// Boots a host and a guest as far as Monopoly's title page.
fn boot_both(image: &Image, folder: &Path, options: &[&str]) -> Result<[Qemu; 2]> {
    let cable = NullModem::new()?;
    let boot = |name: &str| -> Result<Qemu> {
        let floppy = folder.join(name);
        fs::write(&floppy, &image.0)?;
        let mut qemu = Pc { com1: cable.qemu_device(), ..Pc::with_options(options) }.boot(&floppy)?;
        qemu.wait_for("What shall we play?")?;
        qemu.press("1", "(H)all of fame")?;
        Ok(qemu)
    };
    Ok([boot("host.img")?, boot("guest.img")?])
}

/// Returns a game for eight whose statistics are as long as they get, with the first seat about to roll.
fn late_game() -> Result<Game> {
    let names = NAMES.into_iter().map(Name::try_from).collect::<Result<_, _>>()?;
    let mut rules = Rules::TURBO;
    rules.starting_cash = Rules::MAX_STARTING_CASH;
    let position = Position::new(rules, NAMES.len());
    let mut game = Game::new(position, names, GameId { seed: 1, serial: 1 });
    game.begin();
    game.computers.fill(Some(Level::Easy));
    let mut session = Session::new(&mut game, Options::default());
    loop {
        let question = *session.question().context("the late game could not be set up")?;
        if session.game().statistics().sample_count() == MAX_SAMPLES && question.kind == QuestionKind::Roll {
            break;
        }
        // With no deals and no houses, nobody goes out.
        let answer = match question.kind {
            QuestionKind::EndTurn => question.answer(Action::EndTurn),
            QuestionKind::BuildOutOfTurn => question.answer(Action::Pass),
            QuestionKind::Roll => question.answer(Action::Roll),
            _ => computer::answer_question(&question, session.view(question.seat), &Strategy::of(Level::Easy)),
        };
        session.answer(&answer)?;
    }
    game.computers.fill(None);
    Ok(game)
}

fn time_late_game(image: &Image, folder: &Path) -> Result<()> {
    let game = late_game()?;
    let file = Slot::FIRST.file();
    let mut disk = Disk::with_assets();
    records::store(&mut disk, &file, 1, &game).map_err(|error| anyhow!("{error}"))?;
    let mut image = image.clone();
    image.add(&file, &disk.get(&file).context("the game was not saved")?)?;
    let [mut host, mut guest] = boot_both(&image, folder, &SPEED_OF_A_386)?;

    // The guest will have one seat, and the host all the others.
    let guest_seat = game.position().turn();
    host.press("{F5}1Host\n", "Press S when")?;
    host.press("l", "Resume which game?")?;
    host.press("1", "A saved game")?;
    for seat in game.position().seats().filter(|&seat| seat != guest_seat) {
        host.type_keys(&format!("p{}t", seat.index() + 1))?;
    }
    // It takes its seat and leaves, so that what is timed is coming back to a game that has begun.
    let joining_keys = format!("{{F6}}1{}", game.name(guest_seat));
    guest.press(&format!("{joining_keys}\n"), "You have joined")?;
    guest.press("{Esc}y", "Saved games")?;
    host.press("s", "who is not connected")?;
    guest.press(&joining_keys, game.name(guest_seat))?;
    let started = Instant::now();
    guest.send(Key::Enter)?;
    guest.wait_until("its turn", |screen| screen_player::next_key(screen).is_some())?;
    let join_time = started.elapsed();

    let mut machines = [host, guest];
    let mut times = Vec::new();
    while times.len() < MOVES_TIMED {
        times.extend(play_one_key(&mut machines)?.context("the game ended too soon")?);
    }
    times.sort();
    let slowest = times[times.len() - 1];
    println!(
        "\nTwo PCs about as fast as a 33 MHz 386, at 9,600 baud, in round {} of a game for eight:",
        game.position().round()
    );
    println!("{join_time:>8.2?} of {JOIN_BUDGET:?}: joining");
    println!(
        "{slowest:>8.2?} of {MOVE_BUDGET:?}: the slowest of {MOVES_TIMED} rolls, from the key to the other PC's screen"
    );
    println!("{:>8.2?}: the median", times[times.len() / 2]);
    ensure!(join_time <= JOIN_BUDGET && slowest <= MOVE_BUDGET, "the link is over its budget");
    Ok(())
}

/// Answers the next question on either machine. Returns `None` at the end of the game, and otherwise the time that it
/// took to show on the other machine, if it was a roll.
fn play_one_key(machines: &mut [Qemu; 2]) -> Result<Option<Option<Duration>>> {
    let [first, second] = machines;
    let mut screens = [Screen(Vec::new()), Screen(Vec::new())];
    first
        .wait_on("a question on either machine", |first| {
            let are_waiting = first.is_waiting_for_a_key()? && second.is_waiting_for_a_key()?;
            // Mail may wake a machine at any time, so a screen that is read only once may be half drawn.
            let earlier = std::mem::replace(&mut screens, [first.screen()?, second.screen()?]);
            let is_settled = are_waiting && earlier == screens;
            let is_asked = |asked: &Screen, other: &Screen| {
                screen_player::next_key(asked).is_some() && (other.says("Waiting for") || screen_player::is_over(other))
            };
            let is_over = screens.iter().all(screen_player::is_over);
            Ok(is_settled && (is_over || is_asked(&screens[0], &screens[1]) || is_asked(&screens[1], &screens[0])))
        })
        .with_context(|| format!("the guest's screen is:\n{}", screens[1]))?;
    let Some((index, key)) = (0..2).find_map(|index| Some((index, screen_player::next_key(&screens[index])?))) else {
        return Ok(None);
    };
    let started = Instant::now();
    machines[index].type_keys(key)?;
    let mut time = None;
    if key == "\n" {
        machines[1 - index].wait_until("the roll", |screen| *screen != screens[1 - index])?;
        time = Some(started.elapsed());
    }
    let machine = &mut machines[index];
    machine.wait_until("the key's effect", |screen| *screen != screens[index])?;
    // A guest keeps its question up for half a second, or until the host replies, and the key may only have cleared a
    // message. So the same question is a new one only after that time.
    let deadline = machine.ticks()? + if index == GUEST { TICKS_PER_SECOND } else { 0 };
    machine.wait_on("the host's reply", |machine| {
        Ok(screen_player::next_key(&machine.screen()?) != Some(key) || machine.ticks()? >= deadline)
    })?;
    Ok(Some(time))
}

/// Two people and a computer play from the lobby to the final tally, which must be the same on both machines.
fn whole_game(image: &Image, folder: &Path) -> Result<()> {
    let mut machines = boot_both(image, folder, &[])?;
    let [host, guest] = &mut machines;
    host.press("{F5}1Ann\n", "Press S when")?;
    guest.press("{F6}1Bob\n", "You have joined")?;
    // A limit of 30 rounds, and a computer that takes no time.
    host.press("on30\nrr{Esc}", "Press S when")?;
    host.type_keys("ces")?;
    let started = Instant::now();
    let mut key_count = 0;
    while play_one_key(&mut machines)?.is_some() {
        key_count += 1;
    }
    let [host, guest] = &mut machines;
    // A key clears any message.
    for machine in [&mut *host, &mut *guest] {
        machine.send(Key::Home)?;
    }
    guest.wait_on("the host's final tally", |guest| Ok(guest.screen()? == host.screen()?))?;
    println!("\nTwo PCs played a whole game over the cable: {key_count} keys in {} s", started.elapsed().as_secs());
    Ok(())
}
