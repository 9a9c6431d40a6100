//! What things cost on the PC, counted in QEMU, beside their budgets.

mod decisions;
pub(super) mod long_list;
mod unpacking;

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, anyhow};
use game_night::games::manifest;
use game_night::games::monopoly::computer::{Level, Strategy};
use game_night::games::monopoly::session::game::{Game, GameId, Name};
use game_night::storage::records;

use crate::build::dist::Dist;
use crate::build::floppy::{Image, KERNEL};
use crate::build::memory::{self, DATA_SEGMENT_BUDGET, DOS_FREE_MEMORY, KB, PC_MEMORY};
use crate::harness::emulator::{Emulator, Pc, Qemu};
use crate::harness::scripted::Disk;
use crate::monopoly::arena::{Match, Preset, Seat, new_game};

// The budgets, in instructions.
const ECHO: u64 = 50_000;
const SCREEN: u64 = 175_000;
/// It works out the chances of winning.
const STANDINGS: u64 = 1_500_000;
/// It stores two files before it draws.
const ENDING: u64 = 600_000;
const UNPACKING: u64 = 5_000_000;
const IDLE_SECOND: u64 = 100_000;

/// The bytes on a track of a 1.44 MB floppy.
const TRACK: usize = 18 * 512;

/// Keys, a text that shows when they have been taken, and what to call them with its budget.
type Step = (&'static str, &'static str, Option<(&'static str, u64)>);

const MENUS_AND_WORDS: &[Step] = &[
    ("{Down}", "", Some(("an arrow in the launcher", ECHO))),
    ("2", "H A N G M A N", None),
    ("{Down}", "", Some(("an arrow in Hangman's menu", ECHO))),
    ("2", "How many players", Some(("Hangman's first form", SCREEN))),
    ("2\nA\nB\ny", "mystery words", None),
    ("x", "[*", Some(("a letter of a mystery word", ECHO))),
    ("\n\ny", "Press any key", None),
    (" ", "Type a letter", Some(("the gallows", SCREEN))),
    ("{Esc}m", "H A N G M A N", None),
    ("lkthe great wall of china\n\ny", "not finished", None),
    ("y", "Red team, your", None),
    ("t", "Blue team, your", Some(("a guess in class mode, with 23 large letters", SCREEN))),
    ("{Esc}m6", "What shall we play?", None),
    ("3", "Password", None),
    ("mysticalninja\n", "Your text", None),
    ("{F3}a", "Opened", None),
    ("{PgDn}{PgDn}{PgDn}", "", None),
    ("x", "", Some(("a letter at the end of 1,000 in Elite", ECHO))),
    ("{Esc}y", "What shall we play?", None),
    ("1", "(H)all of fame", None),
    ("o", "Options for new games", Some(("the Options page", SCREEN))),
    ("{Down}", "", Some(("an arrow there", ECHO))),
    ("{Esc}", "(H)all of fame", Some(("Monopoly's title page", SCREEN))),
    ("n4", "first name?", None),
    ("A", "[A ", Some(("a letter of a name", ECHO))),
    ("nn\nBob\nCy\nDee\n", "Free Parking (Y/N)?", None),
    ("n", "press Enter to roll", Some(("the board, at the start of a game", SCREEN))),
    ("o", "Other Business", Some(("Other Business", SCREEN))),
    ("g", "Unsold properties", Some(("a list of 28 deeds", SCREEN))),
    (" c", "press Enter to roll", None),
    ("\n", "Ann rolled", Some(("a roll", SCREEN))),
    ("{F1}", "Help:", Some(("a help page", SCREEN))),
];

const LATE_GAME: &[Step] = &[
    ("1", "(H)all of fame", None),
    ("y", "Resumed", None),
    ("{F6}21\na{F6}32\na{F6}43\na{F6}54\na{F3}", "What has happened", None),
    ("{Esc}", "Deal:", Some(("a turn with four headlines", SCREEN))),
    ("o", "Other Business", Some(("Other Business, late in a game for eight", SCREEN))),
    ("{Esc}", "'s turn", None),
    ("\n", "rolled", Some(("a roll, late in a game for eight", SCREEN))),
    ("{F7}", "Look around", Some(("looking around", SCREEN))),
    ("{Left}", "", Some(("a step of its cursor", SCREEN))),
    ("{Esc}", "'s turn", Some(("going back to the turn", SCREEN))),
    ("{F3}", "What has happened", Some(("the log", SCREEN))),
    ("{Esc}", "'s turn", None),
    ("{F10}", "Whole groups", Some(("the standings, with each player's chances", STANDINGS))),
    ("{Down}", "", Some(("an arrow there", SCREEN))),
    ("{Esc}", "'s turn", None),
    ("{F5}", "'s estate", Some(("the estate screen", SCREEN))),
    ("m", "", Some(("a mortgage there", SCREEN))),
    ("{Esc}y{F6}8", "Pick what each", None),
    ("5", "$5 of", Some(("a digit on the trade screen", SCREEN))),
    ("{Esc}y{Esc}ey", "Save it first", None),
    ("n", "Final tally", Some(("ending the game: storing it and the hall of fame, and then the tally", ENDING))),
    ("\n\n{Esc}", "Everyone's worth", None),
    ("\n", "The deeds and the dice", Some(("the deeds and the dice", SCREEN))),
    ("{Esc}", "Everyone's worth", Some(("the chart", SCREEN))),
    ("{Esc}", "Final tally", Some(("the tally alone, with the whole board around it", SCREEN))),
];

fn report(count: impl Into<u64>, budget: u64, what: &str) {
    let count = count.into();
    println!("{count:>9} {budget:>9}  {what}{}", if count > budget { "  OVER BUDGET" } else { "" });
}

/// Returns a PC that counts its instructions.
fn counting_pc() -> Pc {
    Pc::with_options(&["-icount", "shift=3,sleep=on"])
}

fn boot(image: &Image, floppy: &Path) -> Result<Qemu> {
    fs::write(floppy, &image.0)?;
    let mut qemu = counting_pc().boot(floppy)?;
    qemu.wait_for("What shall we play?")?;
    Ok(qemu)
}

/// Returns the instructions from a key's press to the next wait, BIOS included.
fn cost(qemu: &mut Qemu, keys: &str, then: &str) -> Result<u64> {
    qemu.wait_on("a halt", Qemu::is_halted)?;
    let before = qemu.instructions()?;
    qemu.press(keys, then)?;
    sleep(Duration::from_millis(40));
    qemu.wait_on("a halt", Qemu::is_halted)?;
    Ok(qemu.instructions()? - before)
}

/// Returns eight hard players' game at the end of a turn, once every deed is sold, with all eight still in and people in their seats.
fn late_game(seed: u64, is_wanted: impl Fn(&Match) -> bool) -> Option<Game> {
    let seats = [Seat::Computer(Strategy::of(Level::Hard)); 8];
    let mut game = new_game(Preset::Official.rules(), seats.len(), seed);
    let mut game = Match::new(&mut game, &seats);
    while !(game.position().unsold().is_empty() && is_wanted(&game)) {
        if game.step().is_some() || game.position().solvent_players().count() < 8 {
            return None;
        }
    }
    let names =
        "ABCDEFGH".chars().filter_map(|letter| Name::try_from(format!("{letter}lexandra").as_str()).ok()).collect();
    Some(Game::new(game.position().clone(), names, GameId { seed, serial: 1 })).filter(|game| game.check().is_ok())
}

fn with_save(image: &Image, game: &Game) -> Result<Image> {
    let (mut image, disk) = (image.clone(), &mut Disk::default());
    records::store(disk, "GAME", 1, game).map_err(|fault| anyhow!("{fault}"))?;
    image.add("MONOPLY.GAM", &disk.get("GAME").unwrap_or_default()).map(|()| image)
}

pub(super) fn run(dist: &Dist, image: &Image, floppy: &Path) -> Result<()> {
    use game_night::games::monopoly::rules::Decision::Roll;
    println!("\n  counted    budget  instructions");
    report(unpacking::cost(dist, &manifest::MONOPOLY.program, floppy)?, UNPACKING, "checking and unpacking Monopoly");
    let mut words = image.clone();
    words.add("A.TXT", "A thousand characters. ".repeat(44).as_bytes())?;
    let is_built_up = |game: &Match| {
        game.position().built().len() > 8
            && game.position().turn().index() == 0
            && game.position().player(game.position().turn()).deeds.len() > 3
    };
    let late = (0..).find_map(|seed| {
        late_game(seed, |game| is_built_up(game) && matches!(game.position().decision(), Roll { .. }))
    });
    for (image, steps) in [(words, MENUS_AND_WORDS), (with_save(image, &late.unwrap_or_default())?, LATE_GAME)] {
        let qemu = &mut boot(&image, floppy)?;
        for &(keys, then, what) in steps {
            let count = cost(qemu, keys, then)?;
            if let Some((what, budget)) = what {
                report(count, budget, what);
            }
        }
    }

    decisions::run(image, floppy)?;

    let qemu = &mut boot(image, floppy)?;
    qemu.press("1", "(H)all of fame")?;
    let calls = qemu.disk_work()?.calls;
    let before = (qemu.instructions()?, qemu.ticks()?);
    sleep(Duration::from_secs(2));
    report(
        (qemu.instructions()? - before.0) * 182 / 10 / u64::from(qemu.ticks()? - before.1),
        IDLE_SECOND,
        "each second of waiting for a key",
    );
    let loaded: usize =
        [KERNEL, "GAMES.COM", "MONOPOLY.EXE"].iter().map(|name| Ok(image.file(name)?.len())).sum::<Result<_>>()?;
    report(calls, loaded.div_ceil(TRACK) as u64 + 40, "INT 13h calls from power-on to Monopoly's title page");
    qemu.press("n2A\nB\nn{F2}", "Saved in")?;
    qemu.press("\n", "A rolled")?;
    let before = qemu.disk_work()?.sectors_written;
    qemu.press("{F2}", "Saved in")?;
    report(qemu.disk_work()?.sectors_written - before, 8, "sectors written to save over a game");
    let to_boot = memory::needed_to_boot(dist.kernel_memory, dist.program_memory);
    report(
        to_boot.div_ceil(KB),
        (PC_MEMORY / KB).into(),
        "KB of memory for the largest game, kernel and menu included",
    );
    let under_dos = memory::needed_under_dos(dist.program_memory);
    report(under_dos.div_ceil(KB), (DOS_FREE_MEMORY / KB).into(), "KB that must be free under DOS, menu included");
    report(
        dist.fullest_data_segment,
        DATA_SEGMENT_BUDGET.into(),
        "bytes of data and stack in the fullest data segment",
    );
    Ok(())
}
