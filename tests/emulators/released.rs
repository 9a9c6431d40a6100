//! The PC opens what earlier releases stored.

use anyhow::Result;
use xtask::harness::emulator::Emulator;
use xtask::harness::released::released_save;

use crate::Floppy;

/// Returns a floppy with some of the first release's saves, each under the name that its game gives it.
fn floppy_with(saves: &[(&str, &str)]) -> Result<Floppy> {
    let floppy = Floppy::with_settings("ANIMATION=OFF")?;
    for (name, save) in saves {
        floppy.put(name, &released_save(save)?)?;
    }
    Ok(floppy)
}

#[test]
fn monopolys_save_options_and_hall_of_fame_open() -> Result<()> {
    let floppy = floppy_with(&[
        ("MONOPLY.GAM", "purchase.GAM"),
        ("MONOPLY.OPT", "options.OPT"),
        ("MONOPLY.HOF", "hall-of-fame.HOF"),
    ])?;
    let mut qemu = floppy.boot()?;
    qemu.press("1", "(H)all of fame")?;
    qemu.press("h", "$6,090")?;
    qemu.press(" o", "$2,222")?;
    qemu.press("{Esc}y", "$1,181")?;
    qemu.press("y", "$1,041")?;
    Ok(())
}

#[test]
fn the_word_games_saves_open() -> Result<()> {
    let floppy =
        floppy_with(&[("HANGMAN2.SAV", "sly.SAV"), ("HANGMAN2.USE", "used-words.USE"), ("ELITE.SAV", "elite.SAV")])?;
    let mut qemu = floppy.boot()?;
    qemu.press("3", "Password")?;
    qemu.press("mysticalninja\nleet{F6}", " 24 ═╗")?;
    qemu.switch_off()?;

    let mut qemu = floppy.boot()?;
    qemu.press("2", "H A N G M A N")?;
    qemu.press("r\n", "_ A _ _ I _ A N")?;
    Ok(())
}
