//! The packed catalogs. A PC must show what the host shows from the `.PO` files.

use std::fs;

use anyhow::Result;
use game_night::games::manifest::GAMES;
use game_night::machine::Language;
use game_night::text::translation::is_for_a_language;
use game_night::text::translation::packed_file_name;
use xtask::build::media::Medium;
use xtask::build::translations;
use xtask::harness::emulator::{Bochs, DosBox, Emulator, Qemu};
use xtask::harness::scripted::ScriptedProgram;

use crate::{DIST, Floppy, MENU, check_limits, host_disk, install};

/// For each game, keys that do the same in every language, and that open its help.
const SCRIPTS: [&str; 3] = ["{F1}{Right}{Esc}\n\n\n", "{F1}{Left}{Esc}3\n{F1}", "mysticalninja\nabc{F1}{Right}"];

fn settings(language: Language) -> String {
    format!("LANGUAGE={language}\r\nSEED=1\r\nANIMATION=OFF\r\n")
}

fn menu_title(language: Language) -> Result<String> {
    use game_night::dos::far::catalog::Translations;
    Ok(translations::read(language)?.get(MENU).unwrap_or(MENU).into())
}

fn play_as_on_the_host(pc: &mut impl Emulator, language: Language, index: usize, script: &str) -> Result<()> {
    pc.wait_for(&menu_title(language)?)?;
    pc.press(&(index + 1).to_string(), "")?;
    let mut host =
        ScriptedProgram::start(&host_disk(&settings(language)), move |machine| (GAMES[index].run)(machine, None));
    pc.follow(&mut host, script)
}

#[test]
fn every_game_shows_each_language_as_the_host_does() -> Result<()> {
    for language in translations::languages()? {
        for (index, script) in SCRIPTS.into_iter().enumerate() {
            let floppy = Floppy::with_settings(&settings(language))?;
            play_as_on_the_host(&mut Qemu::boot(&floppy.path())?, language, index, script)?;
        }
    }
    Ok(())
}

#[test]
fn a_catalog_stays_within_its_segments() -> Result<()> {
    let language = translations::languages()?[0];
    let floppy = Floppy::with_settings(&settings(language))?;
    let mut bochs = Bochs::boot(&floppy.path())?;
    play_as_on_the_host(&mut bochs, language, 0, "{F1}{Esc}\nAnn\n")?;
    check_limits(bochs)
}

#[test]
fn the_menu_goes_through_every_language_and_back_whatever_its_switch_says() -> Result<()> {
    let folder = tempfile::tempdir()?;
    install(folder.path())?;
    let languages = translations::languages()?;
    let mut dosbox = DosBox::start(folder.path(), &[&format!("GAMES /LANGUAGE={}", languages[0])])?;
    dosbox.wait_for(&menu_title(languages[0])?)?;
    for &language in languages[1..].iter().chain([&Language::ENGLISH]) {
        dosbox.press("l", &if language == Language::ENGLISH { MENU.into() } else { menu_title(language)? })?;
    }
    dosbox.press("1", "(H)all of fame")?;
    assert_eq!(fs::read_to_string(folder.path().join("GAMES.CFG"))?, "LANGUAGE=EN\r\n");
    Ok(())
}

#[test]
fn a_damaged_catalog_is_named_and_ignored() -> Result<()> {
    let language = translations::languages()?[0];
    let name = packed_file_name("MONOPOLY", language);
    let whole = DIST.floppy.file(&name)?;
    let mut one_bit_wrong = whole.clone();
    one_bit_wrong[9000] ^= 4;
    let of_another_program = DIST.floppy.file(&packed_file_name("ELITE", language))?;
    for damaged in [one_bit_wrong, whole[..9000].into(), of_another_program, Vec::new()] {
        let floppy = Floppy::with_settings(&settings(language))?;
        floppy.put(&name, &damaged)?;
        let mut qemu = Qemu::boot(&floppy.path())?;
        qemu.wait_for(&menu_title(language)?)?;
        qemu.press("1", &format!("This is in English, because {name} is damaged"))?;
        qemu.press("{F1}", "Help: ")?;
    }
    Ok(())
}

#[test]
fn only_the_720k_floppy_lacks_the_languages() -> Result<()> {
    let names: Vec<_> = DIST.dos_files.iter().map(|(name, _)| name).filter(|name| is_for_a_language(name)).collect();
    assert!(["ES.LNG", "MONOPOLY.DE", "WORDS.ES"].iter().all(|name| names.iter().any(|other| other == name)));
    for medium in Medium::ALL {
        let image = DIST.image(medium)?;
        for name in &names {
            assert_eq!(image.file(name).is_ok(), medium != Medium::Floppy720, "{name} on {}", medium.file_name());
        }
    }
    Ok(())
}
