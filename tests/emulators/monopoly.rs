//! Monopoly by real keys. Every screen must match the one that the host shows for the same keys.

use std::fs;

use anyhow::{Context, Result, anyhow};
use game_night::games::monopoly;
use game_night::games::monopoly::session::game::Game;
use game_night::storage::records;
use xtask::harness::emulator::{Bochs, DosBox, Emulator, Pc, pitches};
use xtask::harness::monopoly_player::KeyboardPlayer;
use xtask::harness::scripted::{Disk, ScriptedProgram};

use crate::{Floppy, MENU, check_limits, host_disk, install};

/// This game is over in about 300 keys.
const SEED: u64 = 2;
const SETTINGS: &str = "SEED=2\r\nANIMATION=OFF\r\n";
const SAVE: &str = "MONOPLY.GAM";

/// Loads a save, without its time, which differs between machines.
pub(crate) fn game_in(save: Vec<u8>) -> Result<Game> {
    let mut disk = Disk::default();
    let mut game = Game::default();
    disk.put(SAVE, save);
    records::load(&mut disk, SAVE, &mut game).map_err(|fault| anyhow!("{fault}"))?;
    game.saved_at = None;
    Ok(game)
}

/// Starts Monopoly from the emulator's menu, and on the host.
pub(crate) fn start(emulator: &mut impl Emulator, disk: &Disk) -> Result<ScriptedProgram> {
    emulator.wait_for(MENU)?;
    emulator.press("1", "(H)all of fame")?;
    Ok(ScriptedProgram::start(disk, |machine| monopoly::run(machine, None)))
}

fn play_until(
    emulator: &mut impl Emulator,
    host: &mut ScriptedProgram,
    player: &mut KeyboardPlayer,
    done: impl Fn(&ScriptedProgram, &Game) -> bool,
) -> Result<()> {
    while !done(host, &player.game) {
        emulator.follow(host, &player.next_keys().context("the game ended too soon")?)?;
    }
    Ok(())
}

#[test]
fn a_game_is_saved_in_debt_switched_off_resumed_and_won_in_qemu_and_goes_on_in_dosbox() -> Result<()> {
    let floppy = Floppy::with_settings(SETTINGS)?;
    let disk = host_disk(SETTINGS);
    let mut qemu = floppy.boot()?;
    let (mut player, setup) = KeyboardPlayer::start(2, SEED);
    let host = &mut start(&mut qemu, &disk)?;
    qemu.follow(host, &setup)?;
    play_until(&mut qemu, host, &mut player, |host, _| host.screen().says("Player in Trouble"))?;
    qemu.follow(host, "sy ")?;
    qemu.wait_for(MENU)?;
    qemu.switch_off()?;
    let save = floppy.get(SAVE)?;
    let in_debt = player.game.clone();
    assert_eq!(game_in(save.clone())?, in_debt);

    let mut qemu = floppy.boot()?;
    let host = &mut start(&mut qemu, &disk)?;
    qemu.follow(host, "y")?;
    play_until(&mut qemu, host, &mut player, |host, _| host.screen().says("wins!"))?;
    qemu.press("q", MENU)?;
    qemu.switch_off()?;
    assert_eq!(game_in(floppy.get("MONOPLY.AU1")?)?, player.game);
    floppy.check()?;

    let folder = tempfile::tempdir()?;
    let disk = host_disk(SETTINGS);
    install(folder.path())?;
    fs::write(folder.path().join("GAMES.CFG"), SETTINGS)?;
    fs::write(folder.path().join(SAVE), &save)?;
    let mut dosbox = DosBox::start(folder.path(), &["GAMES"])?;
    let mut player = KeyboardPlayer { game: in_debt };
    let host = &mut start(&mut dosbox, disk.put(SAVE, save))?;
    let round = player.game.position().round();
    dosbox.follow(host, "y")?;
    play_until(&mut dosbox, host, &mut player, |_, game| game.position().round() > round)?;
    dosbox.follow(host, "{F2}")?;
    assert_eq!(game_in(fs::read(folder.path().join(SAVE))?)?, player.game);
    Ok(())
}

#[test]
fn bochs_plays_and_saves_without_leaving_a_segment() -> Result<()> {
    // With animation, so that its code runs here too.
    let floppy = Floppy::with_settings("SEED=2")?;
    let disk = host_disk("SEED=2");
    let mut bochs = Bochs::boot(&floppy.path())?;
    let (mut player, setup) = KeyboardPlayer::start(3, SEED);
    let host = &mut start(&mut bochs, &disk)?;
    bochs.follow(host, &setup)?;
    play_until(&mut bochs, host, &mut player, |_, game| game.position().round() == 3)?;
    bochs.follow(host, "{F1} og sy ")?;
    bochs.wait_for(MENU)?;
    check_limits(bochs)?;
    assert_eq!(game_in(floppy.get(SAVE)?)?, player.game);
    floppy.check()
}

#[test]
fn the_bankruptcy_tune_is_heard_unless_sound_is_off() -> Result<()> {
    const TOLERANCE_HERTZ: f64 = 4.0;
    let in_debt = xtask::monopoly::referee::play("players Ann Bob\ncash Ann 1\nat Ann 36\nown Bob 39\nplay\nroll 1 2")?;
    let mut disk = Disk::default();
    records::store(&mut disk, SAVE, 1, &in_debt).map_err(|fault| anyhow!("{fault}"))?;
    for (switch, tune) in [("", &[233.0, 277.0, 262.0, 233.0, 220.0, 233.0][..]), ("s", &[])] {
        let floppy = Floppy::with_settings("")?;
        floppy.put(SAVE, &disk.get(SAVE).context("it was saved")?)?;
        let mut qemu = floppy.boot_on(&Pc::on_its_own_clock())?;
        qemu.press(&format!("{switch}1"), "(H)all of fame")?;
        qemu.press("ydy", "R.I.P.")?;
        // The tune takes 90 ticks.
        let end = qemu.ticks()? + 110;
        qemu.wait_on("the tune's end", |qemu| Ok(qemu.ticks()? >= end))?;
        assert!(!qemu.is_sounding()?);
        let mut heard = pitches(&qemu.switch_off()?);
        heard.dedup_by(|one, other| (*one - *other).abs() < TOLERANCE_HERTZ);
        assert!(
            heard.len() == tune.len()
                && heard.iter().zip(tune).all(|(heard, note)| (heard - note).abs() < TOLERANCE_HERTZ),
            "{heard:?}"
        );
    }
    Ok(())
}

#[test]
fn a_move_is_stored_at_once_on_a_hard_disk_and_only_a_floppy_is_offered_to_be_changed() -> Result<()> {
    const NEW_GAME: &str = "n2Ann\nBob\nn";
    let folder = tempfile::tempdir()?;
    install(folder.path())?;
    fs::write(folder.path().join("GAMES.CFG"), SETTINGS)?;
    let mut dosbox = DosBox::start(folder.path(), &["GAMES"])?;
    start(&mut dosbox, &Disk::default())?;
    dosbox.press(NEW_GAME, "press Enter to roll")?;
    dosbox.press("\n", "Ann rolled")?;
    assert!(!game_in(fs::read(folder.path().join("MONOPLY.AU1"))?)?.log().is_empty());
    dosbox.press("{Esc}sy", "You can go on with it later")?;

    let floppy = Floppy::with_settings(SETTINGS)?;
    let mut qemu = floppy.boot()?;
    start(&mut qemu, &Disk::default())?;
    qemu.press(&format!("{NEW_GAME}{{Esc}}sy"), "another disk")?;
    Ok(())
}
